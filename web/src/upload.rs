//! Loads a level from files that the page hands over one at a time, as they turn out to be needed.

use std::collections::BTreeMap;
use std::io;
use std::path::PathBuf;

use pixelstep_levels::{Level, Options};
use serde::Deserialize;

use crate::Result;

/// Which level to load, and how.
#[derive(Deserialize)]
pub(crate) struct Choice {
    path: PathBuf,
    /// These three are empty for the default.
    level: String,
    solid: String,
    one_way: String,
}

/// The files so far, each as its bytes or as the reason why there are none.
#[derive(Default)]
pub(crate) struct Upload(BTreeMap<PathBuf, std::result::Result<Vec<u8>, String>>);

pub(crate) enum Progress {
    Loaded(Box<Level>),
    Needs(PathBuf),
}

impl Upload {
    pub(crate) fn add(&mut self, path: PathBuf, bytes: &[u8], error: Option<String>) {
        self.0
            .insert(path, error.map_or_else(|| Ok(bytes.to_vec()), Err));
    }

    pub(crate) fn load(&mut self, choice: &Choice) -> Result<Progress> {
        let mut needed = None;
        let level = Level::read(&choice.path, &choice.options()?, |path| {
            match self.0.get(path) {
                Some(file) => file.clone().map_err(io::Error::other),
                None => {
                    needed.get_or_insert_with(|| path.to_owned());
                    Err(io::ErrorKind::WouldBlock.into())
                }
            }
        });
        if let Some(path) = needed {
            return Ok(Progress::Needs(path));
        }
        self.0.clear();
        Ok(Progress::Loaded(Box::new(level?)))
    }
}

impl Choice {
    fn options(&self) -> Result<Options> {
        let mut options = Options::default();
        if !self.level.is_empty() {
            options = options.with_level(&self.level);
        }
        if !self.solid.is_empty() {
            options = options.with_solid(self.solid.parse()?);
        }
        if !self.one_way.is_empty() {
            options = options.with_one_way(self.one_way.parse()?);
        }
        Ok(options)
    }
}
