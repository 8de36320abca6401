//! Files that appear whole or not at all, and never in place of an input or of a level's art.

use std::cell::OnceCell;
use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io::{self, BufWriter, ErrorKind, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use same_file::Handle;
use tempfile::TempPath;

/// The files that a command reads or writes.
pub(crate) struct Claims {
    inputs: Vec<PathBuf>,
    /// All that the inputs name. Finding them takes a while, so it waits for an output.
    named: OnceCell<BTreeSet<PathBuf>>,
    outputs: Vec<PathBuf>,
}

impl Claims {
    pub(crate) fn new<'a>(inputs: impl IntoIterator<Item = &'a PathBuf>) -> Self {
        Self {
            inputs: inputs.into_iter().cloned().collect(),
            named: OnceCell::new(),
            outputs: Vec::new(),
        }
    }

    /// Starts an output if one is asked for, so that a bad path fails before any work is done.
    pub(crate) fn output(&mut self, path: Option<&PathBuf>) -> Result<Option<Output>> {
        path.map(|path| self.claim(path).with_context(|| cannot_write(path)))
            .transpose()
    }

    /// Fails if the output, which `is_it` recognises, is an input or is named by one.
    fn refuse_own(&self, is_it: impl Fn(&PathBuf) -> bool) -> Result<()> {
        ensure!(!self.inputs.iter().any(&is_it), "it is also an input");
        let named = (self.named).get_or_init(|| pixelstep_levels::named_files(&self.inputs));
        ensure!(
            !named.iter().any(is_it),
            "it is one of the files of the level or its project"
        );
        Ok(())
    }

    fn claim(&mut self, path: &Path) -> Result<Output> {
        let existing = fs::metadata(path).ok();
        if let Some(existing) = &existing {
            ensure!(!existing.is_dir(), "it is a directory");
            if existing.is_file() {
                self.refuse_own(|own| {
                    own.is_file() && same_file::is_same_file(own, path).unwrap_or(false)
                })?;
            }
            if let Some(stream) = Output::stream(path, existing.is_file())? {
                return Ok(stream);
            }
            ensure!(!existing.permissions().readonly(), "it is read-only");
        }
        let target = resolve(path)?;
        // A picture in the place of missing art would pass for that art.
        self.refuse_own(|own| {
            own.file_name() == target.file_name() && resolve(own).is_ok_and(|own| own == target)
        })?;
        ensure!(
            !self.outputs.contains(&target),
            "it is named for two outputs"
        );

        let folder = target.parent().context("it has no folder")?;
        let create = |path: &Path| File::create_new(path);
        let (file, temporary) = tempfile::Builder::new()
            .prefix(".pixelstep-")
            .make_in(folder, create)?
            .into_parts();
        crate::interrupt::would_remove(&temporary);
        if let Some(existing) = existing {
            file.set_permissions(existing.permissions())?;
        }
        self.outputs.push(target.clone());
        Ok(Output {
            staging: Some((temporary, target)),
            ..Output::new(path, file)
        })
    }
}

/// The one spelling of a path whose file may not exist yet.
fn resolve(path: &Path) -> Result<PathBuf> {
    if let Ok(existing) = path.canonicalize() {
        return Ok(existing);
    }
    ensure!(
        !path.to_string_lossy().ends_with(std::path::is_separator),
        "it is not a file's name"
    );
    let path = std::path::absolute(path)?;
    let (folder, name) = path
        .parent()
        .zip(path.file_name())
        .context("it is not a file's name")?;
    Ok(folder
        .canonicalize()
        .context("cannot find its folder")?
        .join(name))
}

/// A file being written. Dropping it leaves whatever was at its path.
pub(crate) struct Output {
    name: PathBuf,
    file: BufWriter<Box<dyn Write>>,
    is_stdout: bool,
    /// Whether it is a pipe that its reader has closed, as `head` does.
    is_closed: bool,
    /// Where the bytes go for now, and where they end up.
    staging: Option<(TempPath, PathBuf)>,
}

impl Output {
    fn new(name: &Path, file: impl Write + 'static) -> Self {
        Self {
            name: name.into(),
            file: BufWriter::new(Box::new(file)),
            is_stdout: false,
            is_closed: false,
            staging: None,
        }
    }

    /// The output for what must be added to and never replaced: a device, a pipe, or a file that
    /// the shell has opened for the program, as in `--trace /dev/stdout >> log.txt`.
    fn stream(path: &Path, is_file: bool) -> io::Result<Option<Self>> {
        let is_open = is_descriptor(path);
        let file = match File::options().append(true).open(path) {
            Ok(file) => file,
            Err(_) if is_file && !is_open => return Ok(None),
            Err(error) => return Err(error),
        };
        let handle = Handle::from_file(file.try_clone()?).ok();
        let is = |standard: io::Result<Handle>| handle.is_some() && handle == standard.ok();
        // These go through the program's own streams, which know how far the file is written.
        Ok(if is(Handle::stdout()) {
            Some(Self {
                is_stdout: true,
                ..Self::new(path, io::stdout())
            })
        } else if is(Handle::stderr()) {
            Some(Self::new(path, io::stderr()))
        } else {
            (is_open || !is_file).then(|| Self::new(path, file))
        })
    }

    /// Whether this is standard output, and nobody reads that any more.
    pub(crate) fn is_closed_stdout(&self) -> bool {
        self.is_stdout && self.is_closed
    }

    /// Names the file in an error. A reader that has gone away is no error.
    fn attempt(&mut self, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
        if self.is_closed {
            return Ok(());
        }
        write(&mut self.file).or_else(|error| {
            self.is_closed = error.kind() == ErrorKind::BrokenPipe;
            let named = format!("{}: {error}", cannot_write(&self.name));
            (self.is_closed.then_some(())).ok_or(io::Error::new(error.kind(), named))
        })
    }

    /// Puts the file in its place.
    pub(crate) fn commit(mut self) -> Result<()> {
        self.flush()?;
        drop(self.file);
        if let Some((temporary, target)) = self.staging {
            temporary
                .persist(target)
                .map_err(|failure| failure.error)
                .with_context(|| cannot_write(&self.name))?;
            crate::terminal::note(format_args!("wrote {}", self.name.display()));
        }
        Ok(())
    }
}

impl Write for Output {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.attempt(|file| file.write_all(bytes))?;
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.attempt(|file| file.flush())
    }
}

/// Whether the path is one such as `/dev/fd/3`.
fn is_descriptor(path: &Path) -> bool {
    ["/dev/fd", "/proc/self/fd"]
        .iter()
        .any(|folder| path.starts_with(folder))
}

fn cannot_write(path: &Path) -> String {
    format!("{}: cannot write", path.display())
}
