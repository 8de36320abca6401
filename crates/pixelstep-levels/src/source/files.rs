//! Files, read through the caller's function.

use std::collections::{BTreeSet, HashMap};
use std::io::{self, Read};
use std::path::{Component, Path, PathBuf};

use crate::error::{Error, ErrorKind, Result};
use crate::source::gather;
use crate::source::limits::{Budget, FILE_BYTES};

pub(crate) type ReadFn<'a> = &'a mut dyn FnMut(&Path) -> io::Result<Vec<u8>>;
pub(crate) type ListFn<'a> = &'a dyn Fn(&Path) -> Listing;

/// The files and folders in a folder.
pub(crate) struct Listing {
    pub(crate) paths: Vec<PathBuf>,
    /// Whether there can be no others.
    pub(crate) is_whole: bool,
}

pub(crate) struct Files<'a> {
    read: ReadFn<'a>,
    /// A caller that can list folders knows what there is, so what it cannot read is missing.
    /// Any other may be waiting to hear what to fetch.
    pub(crate) list: Option<ListFn<'a>>,
    /// Those that were read.
    pub(crate) paths: Vec<PathBuf>,
    /// Those that were asked for. To read one again is not to have one more.
    asked: BTreeSet<PathBuf>,
    /// The folders that `is_listed` has looked in.
    folders: HashMap<PathBuf, BTreeSet<PathBuf>>,
    /// Those for which the read function would have had to wait.
    pending: Vec<PathBuf>,
    /// Why the first file that was done without could not be read.
    pub(crate) skipped: Option<Error>,
}

impl<'a> Files<'a> {
    pub(crate) fn new(read: ReadFn<'a>, list: Option<ListFn<'a>>) -> Self {
        Self {
            read,
            list,
            paths: Vec::new(),
            asked: BTreeSet::new(),
            folders: HashMap::new(),
            pending: Vec::new(),
            skipped: None,
        }
    }

    /// Reads `path`; `what` is how an error speaks of it.
    ///
    /// After an error of the kind `Pending`, go on without the file if that can find others that
    /// are needed. The load fails in the end, with all of them.
    pub(crate) fn read(&mut self, path: &Path, what: &str, budget: &mut Budget) -> Result<Vec<u8>> {
        let is_new = self.asked.insert(path.to_owned());
        budget.files.spend(is_new.into())?;
        let describe = |cause: &dyn std::fmt::Display| {
            if self.paths.is_empty() {
                format!("cannot read the {what}: {cause}")
            } else {
                format!("cannot read the {what} {}: {cause}", path.display())
            }
        };
        let bytes = (self.read)(path).map_err(|cause| {
            let kind = match cause.kind() {
                io::ErrorKind::WouldBlock => ErrorKind::Pending,
                io::ErrorKind::FileTooLarge => ErrorKind::Limit,
                _ => ErrorKind::Unreadable,
            };
            if kind == ErrorKind::Pending && is_new {
                self.pending.push(path.to_owned());
            }
            Error::of_kind(kind, describe(&cause)).with_unread(vec![path.to_owned()])
        })?;
        if bytes.len() as u64 > FILE_BYTES {
            return Err(Error::limit(describe(&too_big())));
        }
        budget.file_bytes.spend(bytes.len() as u64)?;
        if is_new {
            self.paths.push(path.to_owned());
        }
        Ok(bytes)
    }

    /// Whether its folder is known to have a file of exactly this name.
    pub(crate) fn is_listed(&mut self, path: &Path) -> bool {
        let (Some(list), Some(folder)) = (self.list, path.parent()) else {
            return false;
        };
        let paths = self.folders.entry(folder.to_owned());
        paths
            .or_insert_with(|| gather(list(folder).paths))
            .contains(path)
    }

    /// Fails if any file has yet to be fetched.
    pub(crate) fn check_complete(&self) -> Result<()> {
        let Some(first) = self.pending.first() else {
            return Ok(());
        };
        let cause = format!("cannot read {}: it has yet to be fetched", first.display());
        Err(Error::of_kind(ErrorKind::Pending, cause).with_unread(self.pending.clone()))
    }
}

/// Nothing in place of a file that has yet to be fetched.
pub(crate) fn unless_pending<T>(result: Result<T>) -> Result<Option<T>> {
    match result {
        Err(error) if error.kind() == ErrorKind::Pending => Ok(None),
        result => result.map(Some),
    }
}

pub(crate) fn list_on_disk(folder: &Path) -> Listing {
    let entries = std::fs::read_dir(Path::new(".").join(folder));
    let entries = entries.into_iter().flatten().flatten();
    Listing {
        paths: entries
            .map(|entry| folder.join(entry.file_name()))
            .collect(),
        is_whole: true,
    }
}

fn too_big() -> io::Error {
    let cause = format!("it is over the limit of {} MiB", FILE_BYTES >> 20);
    io::Error::new(io::ErrorKind::FileTooLarge, cause)
}

/// Like `fs::read`, but a level that names a pipe, a device or a huge file cannot stall it.
pub(crate) fn read_from_disk(path: &Path) -> io::Result<Vec<u8>> {
    let metadata = std::fs::metadata(path)?;
    if metadata.is_dir() {
        return Err(io::Error::other("it is a directory"));
    }
    if !metadata.is_file() {
        return Err(io::Error::other("it is not a regular file"));
    }
    if metadata.len() > FILE_BYTES {
        return Err(too_big());
    }
    let mut bytes = Vec::with_capacity(metadata.len() as usize);
    std::fs::File::open(path)?
        .take(FILE_BYTES + 1)
        .read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// A text file, decoded.
pub(crate) struct Document {
    pub(crate) path: PathBuf,
    pub(crate) text: String,
}

impl Document {
    /// Accepts UTF-8, and UTF-16 with a byte order mark. Any other byte becomes U+FFFD.
    pub(crate) fn new(path: &Path, bytes: &[u8]) -> Self {
        Self {
            path: path.to_owned(),
            text: encoding_rs::UTF_8.decode(bytes).0.into_owned(),
        }
    }

    /// Places `error` at a byte offset of this file.
    pub(crate) fn locate(&self, offset: usize, error: Error) -> Error {
        let before = self.text.get(..offset).unwrap_or_default();
        let line = before.matches('\n').count() + 1;
        let column = before.chars().rev().take_while(|&c| c != '\n').count() + 1;
        error.at_line(line, Some(column)).in_file(&self.path)
    }

    pub(crate) fn folder(&self) -> &Path {
        self.path.parent().unwrap_or(Path::new(""))
    }

    /// The path of a file that this one names. `..` is resolved by name, as the editors do, so
    /// that a read function sees one spelling of each path.
    pub(crate) fn resolve(&self, reference: &str) -> Result<PathBuf> {
        if reference.len() > 4096 {
            return Err(Error::limit("a path is over the limit of 4096 bytes"));
        }
        let mut path = PathBuf::new();
        for part in self
            .folder()
            .join(reference.replace('\\', "/"))
            .components()
        {
            match part {
                Component::CurDir => {}
                Component::ParentDir if path.file_name().is_some() => _ = path.pop(),
                part => path.push(part),
            }
        }
        Ok(path)
    }
}
