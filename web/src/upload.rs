//! Loads a level from files that the page hands over one at a time, as they turn out to be needed.

use std::path::PathBuf;

use pixelstep_levels::{Downloads, ErrorKind, Level, Options};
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

#[derive(Default)]
pub(crate) struct Upload {
    files: Downloads,
    /// What the last try lacked. All of it is asked for before the next.
    wanted: Vec<PathBuf>,
}

pub(crate) enum Progress {
    Loaded(Box<Level>),
    Needs(PathBuf),
}

impl Upload {
    pub(crate) fn add(&mut self, path: PathBuf, bytes: &[u8], error: Option<String>) {
        self.wanted.retain(|wanted| *wanted != path);
        self.files
            .insert(path, error.map_or_else(|| Ok(bytes.to_vec()), Err));
    }

    pub(crate) fn load(&mut self, choice: &Choice) -> Result<Progress> {
        loop {
            if let Some(path) = self.wanted.first() {
                return Ok(Progress::Needs(path.clone()));
            }
            match self.files.level(&choice.path, &choice.options()?) {
                Err(error) if error.kind() == ErrorKind::Pending => {
                    self.wanted = error.unread_files().to_vec();
                }
                level => {
                    *self = Self::default();
                    return Ok(Progress::Loaded(Box::new(level?)));
                }
            }
        }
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
