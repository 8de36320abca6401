//! Loads a level from files that the page hands over as they turn out to be needed.

use std::path::{Path, PathBuf};

use pixelstep_levels::{Downloads, Error, ErrorKind, Level, Options};
use pixelstep_stage::Settings;

pub(crate) enum Progress {
    /// With a warning, if it is not the file's first level.
    Loaded(Box<Level>, Option<String>),
    Needs(Vec<PathBuf>),
}

/// Where no level is named and the first does not load, this takes the first that does. A title
/// screen, or a level file that has yet to be dropped, then does not hide the rest.
pub(crate) fn load(files: &Downloads, path: &Path, how: &Settings) -> Result<Progress, Error> {
    let options = how.options();
    let error = match files.level(path, &options) {
        Ok(level) => return Ok(Progress::Loaded(level.into(), None)),
        Err(error) => error,
    };
    match error.kind() {
        ErrorKind::Pending => return Ok(Progress::Needs(error.unread_files().into())),
        ErrorKind::NoCollision | ErrorKind::Unreadable | ErrorKind::Invalid
            if !names_a_level(how) => {}
        _ => return Err(error),
    }
    match files.project(path, &options) {
        Ok(project) => {
            let warning = format!("the first level was passed over: {error}");
            let level = project.into_levels().swap_remove(0);
            Ok(Progress::Loaded(level.into(), Some(warning)))
        }
        Err(more) if more.kind() == ErrorKind::Pending => {
            Ok(Progress::Needs(more.unread_files().into()))
        }
        Err(_) => Err(error),
    }
}

fn names_a_level(how: &Settings) -> bool {
    is_set(how, "level.level") || is_set(how, "level.whole_world")
}

fn is_set(how: &Settings, name: &str) -> bool {
    how.get(name)
        .is_ok_and(|value| !value.is_null() && *value != false)
}

/// The level that is named in a whole world, by itself. One with no ground has no place for a hero.
pub(crate) fn picked_in_world(files: &Downloads, path: &Path, how: &Settings) -> Option<Level> {
    let is_picked = is_set(how, "level.level") && is_set(how, "level.whole_world");
    let alone = is_picked.then(|| how.options().with_whole_world(false))?;
    files.level(path, &alone).ok()
}

/// Tells a text map from a README.
pub(crate) fn is_text_map(file: &[u8]) -> bool {
    Level::read("map.txt", &Options::default(), |_| Ok(file.into())).is_ok()
}
