//! Notices when a level's files are saved.

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant, SystemTime};

const INTERVAL: Duration = Duration::from_millis(150);

/// When a file was changed and how long it is, if it exists.
type Stamp = Option<(SystemTime, u64)>;

/// Polls, which sees an editor that saves by renaming and a network drive alike.
pub(crate) struct Watch {
    files: Vec<(PathBuf, Stamp)>,
    polled: Instant,
    is_changing: bool,
}

impl Watch {
    pub(crate) fn new(files: &[PathBuf]) -> Self {
        let mut watch = Self {
            files: Vec::new(),
            polled: Instant::now(),
            is_changing: false,
        };
        files.iter().for_each(|file| watch.add(file));
        watch
    }

    pub(crate) fn add(&mut self, file: &Path) {
        if self.files.iter().all(|(known, _)| known != file) {
            self.files.push((file.into(), stamp(file)));
        }
    }

    /// True once for each save, when the files have stopped changing.
    pub(crate) fn was_saved(&mut self) -> bool {
        if self.polled.elapsed() < INTERVAL {
            return false;
        }
        self.polled = Instant::now();
        let was_changing = std::mem::take(&mut self.is_changing);
        for (file, known) in &mut self.files {
            let now = stamp(file);
            self.is_changing |= std::mem::replace(known, now) != now;
        }
        was_changing && !self.is_changing
    }
}

fn stamp(file: &Path) -> Stamp {
    let metadata = file.metadata().ok()?;
    Some((metadata.modified().ok()?, metadata.len()))
}
