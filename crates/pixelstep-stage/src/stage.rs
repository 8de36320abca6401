//! A stage's state.

use std::fmt;
use std::sync::Arc;

use pixelstep::{Id, Rect, World};
use pixelstep_levels::{Level, Route};
use rustc_hash::FxHashMap;

use crate::room::{Rooms, Source};
use crate::settings::Play;
use crate::{Character, Error, Hero, Role, Settings};

/// A level that runs.
///
/// A clone shares the level's pixels and continues identically, so it serves as a snapshot for
/// rollback. All positions are in world pixels, which for one level are its map pixels.
#[derive(Clone)]
pub struct Stage {
    pub(crate) rooms: Arc<Rooms>,
    pub(crate) setup: Arc<Setup>,
    pub(crate) things: Arc<Things>,
    pub(crate) world: World,
    /// One that was removed leaves a gap, so that the others keep their numbers.
    pub(crate) heroes: Vec<Option<Hero>>,
    pub(crate) ticks: u64,
    pub(crate) bounds: Rect,
}

/// The settings, and what follows from them.
pub(crate) struct Setup {
    pub settings: Settings,
    pub character: Character,
    pub play: Play,
}

/// What the stage knows besides the world. Few ticks change it, so clones share it. Nothing
/// may depend on the order of its maps.
#[derive(Clone, Default)]
pub(crate) struct Things {
    pub known: FxHashMap<Id, Thing>,
    /// In the order in which they move.
    pub lifts: Vec<(Id, Arc<Route>)>,
    pub crates: Vec<Id>,
    /// Whether there may be any. If not, a tick need not look up the floor.
    pub has_ice: bool,
    /// In the order of their numbers.
    pub loaded: Vec<usize>,
    /// The rooms that the last tick's events left loaded.
    pub reported: Vec<usize>,
    /// The keys that heroes have taken, in that order.
    pub keys: Vec<Source>,
    /// What a room is not to give as its level has it: what is on the shelf, and with `None` what is
    /// gone or has been pushed elsewhere.
    pub changed: FxHashMap<Source, Option<Id>>,
    pub shelf: World,
}

#[derive(Clone, Copy, Default)]
pub(crate) struct Thing {
    pub role: Option<Role>,
    /// What the game added has none.
    pub source: Option<Source>,
}

impl Stage {
    /// All the colliders, to query and to draw.
    pub fn world(&self) -> &World {
        &self.world
    }

    /// To add and move the game's own bodies, between ticks. The game may also carve, change or
    /// remove any of the level's colliders, and the change outlasts the unloading of their room.
    pub fn world_mut(&mut self) -> &mut World {
        &mut self.world
    }

    /// How many ticks have run, which is what lifts go by.
    pub fn ticks(&self) -> u64 {
        self.ticks
    }

    /// The extent of all the rooms.
    pub fn bounds(&self) -> Rect {
        self.bounds
    }

    pub(crate) fn things_mut(&mut self) -> &mut Things {
        Arc::make_mut(&mut self.things)
    }
}

impl Setup {
    pub(crate) fn new(settings: Settings, level: &Level) -> Result<Self, Error> {
        Ok(Self {
            character: settings.character(level)?,
            play: Play::of(&settings),
            settings,
        })
    }
}

impl Things {
    pub(crate) fn note(&mut self, id: Id, role: Option<Role>, source: Option<Source>) {
        self.known.insert(id, Thing { role, source });
        self.has_ice |= role == Some(Role::Ice);
        self.crates
            .extend((role == Some(Role::Crate)).then_some(id));
    }
}

impl fmt::Debug for Stage {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        (f.debug_struct("Stage"))
            .field("ticks", &self.ticks)
            .field("heroes", &self.heroes)
            .finish_non_exhaustive()
    }
}
