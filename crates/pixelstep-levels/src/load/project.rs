use std::io;
use std::path::Path;

use super::{Levels, load};
use crate::classify::options::Options;
use crate::error::Error;
use crate::level::Level;
use crate::source::files::{Files, list_on_disk, read_from_disk};

/// All the levels of an LDtk or GameMaker project or a Tiled world, read in one pass. Any other file
/// is a project of one level.
///
/// ```no_run
/// use pixelstep::World;
/// use pixelstep_levels::{Options, Project};
///
/// let project = Project::open("game.ldtk", &Options::default())?;
/// let mut world = World::new();
/// let cave = project.level("Cave").ok_or("no cave")?;
/// let ids = cave.add_at(&mut world, cave.world_position())?;
/// // When the hero has left it behind:
/// ids.remove_from(&mut world);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Project {
    levels: Vec<Level>,
    left_out: Vec<(String, Error)>,
}

impl Project {
    /// Loads every level from disk. [`Options::with_level`] and [`Options::with_whole_world`] have
    /// no effect here. It is enough for a selector to match in one of the levels.
    ///
    /// # Errors
    /// As for [`Level::open`], but one bad level is not an error: it is [left out](Self::left_out).
    /// The call does fail if no level loads, or if the levels together are over a limit.
    pub fn open(path: impl AsRef<Path>, options: &Options) -> Result<Self, Error> {
        Self::load(
            path.as_ref(),
            options,
            Files::new(&mut read_from_disk, Some(&list_on_disk)),
        )
    }

    /// Loads every level through `read`, which works as it does for [`Level::read`].
    ///
    /// # Errors
    /// As for [`open`](Self::open).
    pub fn read(
        path: impl AsRef<Path>,
        options: &Options,
        mut read: impl FnMut(&Path) -> io::Result<Vec<u8>>,
    ) -> Result<Self, Error> {
        Self::load(path.as_ref(), options, Files::new(&mut read, None))
    }

    pub(super) fn load<'a>(
        path: &Path,
        options: &'a Options,
        files: Files<'a>,
    ) -> Result<Self, Error> {
        let pick = |levels: &mut Levels| {
            let indices = (0..levels.names.len().max(1)).collect();
            Self::new(levels.each(indices, |levels, index| levels.build_alone(index))?)
        };
        load(path, options, files, pick, |project| &mut project.levels)
    }

    pub(super) fn new(results: Vec<(String, Result<Level, Error>)>) -> Result<Self, Error> {
        let (mut levels, mut left_out) = (Vec::new(), Vec::new());
        for (name, result) in results {
            match result {
                Ok(level) => levels.push(level),
                Err(error) => left_out.push((name, error)),
            }
        }
        match left_out.first() {
            Some((_, error)) if levels.is_empty() => Err(error.clone()),
            _ => Ok(Self { levels, left_out }),
        }
    }

    /// The levels that loaded, in the file's order. There is at least one.
    pub fn levels(&self) -> &[Level] {
        &self.levels
    }

    /// Takes the [levels](Self::levels) out of the project.
    pub fn into_levels(self) -> Vec<Level> {
        self.levels
    }

    /// The level with exactly this [name](Level::name), such as the name in a
    /// [`Neighbour`](crate::Neighbour) or a [`Reference`](crate::Reference).
    pub fn level(&self, name: &str) -> Option<&Level> {
        self.levels.iter().find(|level| level.name() == name)
    }

    /// The name of each level that did not load, and why. A title screen with no collision ends up
    /// here, for example.
    pub fn left_out(&self) -> impl Iterator<Item = (&str, &Error)> {
        self.left_out
            .iter()
            .map(|(name, error)| (name.as_str(), error))
    }
}
