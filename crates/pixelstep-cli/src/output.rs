//! Files that appear whole or not at all, and never in place of an input.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use tempfile::TempPath;

/// The files that a command reads or writes.
pub(crate) struct Claims {
    inputs: Vec<PathBuf>,
    outputs: Vec<PathBuf>,
}

impl Claims {
    pub(crate) fn new<'a>(inputs: impl IntoIterator<Item = &'a PathBuf>) -> Self {
        Self {
            inputs: inputs.into_iter().cloned().collect(),
            outputs: Vec::new(),
        }
    }

    /// Starts an output if one is asked for, so that a bad path fails before any work is done.
    pub(crate) fn output(&mut self, path: Option<&PathBuf>) -> Result<Option<Output>> {
        path.map(|path| self.claim(path).with_context(|| cannot_write(path)))
            .transpose()
    }

    fn claim(&mut self, path: &Path) -> Result<Output> {
        let existing = fs::metadata(path).ok();
        if let Some(existing) = &existing {
            ensure!(!existing.is_dir(), "it is a directory");
            if !existing.is_file() {
                // Such as /dev/stdout, which must be written to and not replaced.
                let file = BufWriter::new(File::options().write(true).open(path)?);
                return Ok(Output {
                    name: path.into(),
                    file,
                    staging: None,
                });
            }
            let is_this = |input: &PathBuf| {
                input.is_file() && same_file::is_same_file(input, path).unwrap_or(false)
            };
            ensure!(!self.inputs.iter().any(is_this), "it is also an input");
            ensure!(!existing.permissions().readonly(), "it is read-only");
        }
        let target = resolve(path)?;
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
            name: path.into(),
            file: BufWriter::new(file),
            staging: Some((temporary, target)),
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
    file: BufWriter<File>,
    /// Where the bytes go for now, and where they end up.
    staging: Option<(TempPath, PathBuf)>,
}

impl Output {
    fn named(&self, error: io::Error) -> io::Error {
        io::Error::new(
            error.kind(),
            format!("{}: {error}", cannot_write(&self.name)),
        )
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
        }
        crate::terminal::note(format_args!("wrote {}", self.name.display()));
        Ok(())
    }
}

/// Errors name the file.
impl Write for Output {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.file.write(bytes).map_err(|error| self.named(error))
    }

    fn flush(&mut self) -> io::Result<()> {
        self.file.flush().map_err(|error| self.named(error))
    }
}

fn cannot_write(path: &Path) -> String {
    format!("{}: cannot write", path.display())
}
