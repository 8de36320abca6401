use std::collections::{BTreeSet, HashMap};
use std::io;
use std::path::{Path, PathBuf};

use super::{Project, load_level};
use crate::classify::options::Options;
use crate::error::Error;
use crate::level::Level;
use crate::source::files::{Files, Listing};

/// Holds a level's files as they arrive, for a program that has to wait for them, such as one in a
/// browser.
///
/// A load that lacks files fails with [`ErrorKind::Pending`](crate::ErrorKind::Pending), and
/// [`Error::unread_files`] lists the ones that it knows about so far. Insert those and load again.
/// However many files a map has, it needs one round for its tilesets and templates, one for the
/// files that those name, and one for its images.
///
/// ```
/// use pixelstep_levels::{Downloads, ErrorKind, Options};
///
/// let fetch = |_: &std::path::Path| Ok(b"@.\n##".to_vec());
/// let mut downloads = Downloads::default();
/// let level = loop {
///     match downloads.level("cave.txt", &Options::default()) {
///         Err(error) if error.kind() == ErrorKind::Pending => {
///             for path in error.unread_files() {
///                 downloads.insert(path, fetch(path));
///             }
///         }
///         result => break result?,
///     }
/// };
/// assert_eq!(level.solid().pixel_count(), 128);
/// # Ok::<(), pixelstep_levels::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Downloads {
    files: HashMap<PathBuf, Result<Vec<u8>, String>>,
    /// What is known to be in each folder, whether or not it has been fetched.
    folders: HashMap<PathBuf, BTreeSet<PathBuf>>,
    /// The folders of which that is all.
    whole: BTreeSet<PathBuf>,
}

impl Downloads {
    /// Stores a file's bytes, or the reason why it could not be fetched.
    ///
    /// You can also store files that no load has asked for. The loader looks among them for a
    /// `.tiled-project`, for the maps that a Tiled world names by a pattern, and for a GameMaker
    /// asset whose path is in another case.
    pub fn insert(&mut self, path: impl Into<PathBuf>, file: Result<Vec<u8>, String>) {
        let path = path.into();
        if file.is_ok() {
            self.note(&path);
        }
        self.files.insert(path, file);
    }

    /// Says which files and folders `folder` has, by their paths, if you can list it. The loader
    /// looks among them as it does among stored files, and asks for those that it needs.
    pub fn insert_listing(
        &mut self,
        folder: impl Into<PathBuf>,
        paths: impl IntoIterator<Item = PathBuf>,
    ) {
        paths.into_iter().for_each(|path| self.note(&path));
        self.whole.insert(folder.into());
    }

    fn note(&mut self, path: &Path) {
        for (path, folder) in path.ancestors().zip(path.ancestors().skip(1)) {
            self.folders
                .entry(folder.into())
                .or_default()
                .insert(path.into());
        }
    }

    /// Loads a level from the files that are stored so far.
    ///
    /// # Errors
    /// As for [`Level::open`], or if files have yet to be fetched.
    pub fn level(&self, path: impl AsRef<Path>, options: &Options) -> Result<Level, Error> {
        self.load(path.as_ref(), options, load_level)
    }

    /// Loads all the levels of a project from the files that are stored so far.
    ///
    /// # Errors
    /// As for [`Project::open`], or if files have yet to be fetched.
    pub fn project(&self, path: impl AsRef<Path>, options: &Options) -> Result<Project, Error> {
        self.load(path.as_ref(), options, Project::load)
    }

    fn load<T>(
        &self,
        path: &Path,
        options: &Options,
        load: for<'a> fn(&Path, &'a Options, Files<'a>) -> T,
    ) -> T {
        let mut read = |path: &Path| match self.files.get(path) {
            Some(file) => file.clone().map_err(io::Error::other),
            None => Err(io::ErrorKind::WouldBlock.into()),
        };
        let list = |folder: &Path| Listing {
            paths: self
                .folders
                .get(folder)
                .into_iter()
                .flatten()
                .cloned()
                .collect(),
            is_whole: self.whole.contains(folder),
        };
        load(path, options, Files::new(&mut read, Some(&list)))
    }
}
