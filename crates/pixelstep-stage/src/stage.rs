//! Making a stage, and reaching what is on it.

use std::fmt;
use std::sync::Arc;

use pixelstep::{Collider, Id, Kind, MAX_SHAPE_SIZE, Point, Rect, Shape, World};
use pixelstep_levels::{Level, Object, Part, Route};
use rustc_hash::FxHashMap;

use crate::error::quoted;
use crate::room::{Rooms, Source, shifted};
use crate::settings::Play;
use crate::{Character, Error, ErrorKind, Hero, Role, Settings, Value, clock};

/// How far above a level a hero may start, and its walls go, in pixels.
const SKY: u32 = 1024;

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

/// A lock that is still closed, from [`Stage::locks`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Lock {
    /// Its collider.
    pub id: Id,
    /// Those of its keys that are lying in the loaded rooms.
    pub keys: Vec<Id>,
    /// How many more of its keys it takes: one, or all that it refers to.
    pub needs: usize,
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

impl Stage {
    /// Sets up a level that was loaded with [`Settings::options`], with hero 0 at its spawn. A hero
    /// that does not fit there starts at the nearest place where it does.
    ///
    /// # Errors
    /// If neither the level nor the settings have a spawn, or there is no room near it.
    pub fn new(level: &Level, settings: &Settings) -> Result<Self, Error> {
        let mut stage = Self::set_up(vec![(level, Point::default())], 0, settings)?;
        let feet = stage.add_first_hero()?;
        let soles = shifted(stage.character().shape.frame(), feet);
        stage.bounds = stage
            .bounds
            .union(Rect::new(soles.x, feet.y - 1, soles.width, 1));
        stage.add_walls()?;
        Ok(stage)
    }

    /// As [`new`](Self::new) with no hero, for a game that [adds](Self::add_hero) its own.
    ///
    /// # Errors
    /// If the level is past a limit.
    pub fn without_heroes(level: &Level, settings: &Settings) -> Result<Self, Error> {
        let mut stage = Self::set_up(vec![(level, Point::default())], 0, settings)?;
        stage.add_walls()?;
        Ok(stage)
    }

    /// Sets up the [levels of a project](pixelstep_levels::Project::levels) as rooms, each at its
    /// place in its world. Only the rooms near a hero's are in the world at any time.
    ///
    /// Hero 0 starts in the room that `level.level` names, or else in the first that has a spawn.
    ///
    /// # Errors
    /// As for [`new`](Self::new), or if there is no room of that name.
    pub fn with_rooms(levels: &[Level], settings: &Settings) -> Result<Self, Error> {
        let first = match settings.get("level.level")?.as_str() {
            Some(name) => room_named(levels.iter(), name)?,
            None if levels.is_empty() => {
                return Err(Error::new(ErrorKind::NoSuchRoom, "there are no rooms"));
            }
            None => levels
                .iter()
                .position(|it| it.spawn().is_some())
                .unwrap_or(0),
        };
        let placed = levels.iter().map(|level| (level, level.world_position()));
        let mut stage = Self::set_up(placed.collect(), first, settings)?;
        stage.add_first_hero()?;
        // The first tick tells the game of each room that it starts with.
        stage.things_mut().reported.clear();
        Ok(stage)
    }

    fn set_up(
        levels: Vec<(&Level, Point)>,
        first: usize,
        settings: &Settings,
    ) -> Result<Self, Error> {
        let setup = Setup::new(settings.clone(), levels[first].0)?;
        let frames = levels
            .iter()
            .map(|&(level, at)| shifted(level.solid().frame(), at));
        let mut stage = Self {
            bounds: frames.reduce(Rect::union).unwrap_or_default(),
            rooms: Arc::new(Rooms::new(levels, first, &settings.roles())?),
            setup: Arc::new(setup),
            things: Arc::default(),
            world: World::new(),
            heroes: Vec::new(),
            ticks: 0,
        };
        let room = &stage.rooms.all[first];
        stage.load_rooms_near(&[(room.floor, room.bounds)])?;
        stage.things_mut().reported = stage.things.loaded.clone();
        Ok(stage)
    }

    fn add_first_hero(&mut self) -> Result<Point, Error> {
        let room = &self.rooms.all[self.rooms.first];
        let Some(Point { x, y }) = self.character().spawn else {
            let cause =
                "the level has no spawn: name an object \"player\", or set spawn under [hero]";
            return Err(Error::new(ErrorKind::NoPlace, cause));
        };
        let area = room.level.solid().frame();
        let is_inside = (area.x..=area.right()).contains(&x)
            && (area.y - SKY as i32..=area.bottom()).contains(&y);
        if !is_inside && !self.settings().get("spawn")?.is_null() {
            let (left, top, right, bottom) = (area.x, area.y, area.right(), area.bottom());
            return Err(Error::settings(format!(
                "the spawn {x},{y} is outside the level, which runs from {left},{top} to {right},{bottom}"
            )));
        }
        let hero = self.add_hero_in(self.rooms.first, room.offset.offset(x, y))?;
        Ok(self.hero(hero)?.position())
    }

    /// Walls off both ends, from well above the level to its bottom.
    fn add_walls(&mut self) -> Result<(), Error> {
        let bounds = self.bounds;
        let height = bounds.height.saturating_add(SKY).min(MAX_SHAPE_SIZE);
        let wall = Collider::solid(Shape::rect(1, height)?);
        for x in [bounds.x - 1, bounds.right()]
            .into_iter()
            .filter(|_| self.setup.play.walls)
        {
            self.world
                .add(wall.clone().at((x, bounds.bottom() - height as i32)))?;
        }
        Ok(())
    }

    /// All the colliders, to query and to draw.
    pub fn world(&self) -> &World {
        &self.world
    }

    /// To add and move the game's own bodies, between ticks. The game may also carve, change or
    /// remove any of the level's colliders, and the change outlasts the unloading of their room.
    pub fn world_mut(&mut self) -> &mut World {
        &mut self.world
    }

    /// Adds a collider that the stage treats as it does the level's own of that role. It belongs to
    /// no room. A key or a lock that is added so is paired with nothing.
    ///
    /// # Errors
    /// If the world refuses it, or it is of the wrong kind: a crate is a body, ice and a lock
    /// are solid or one-way, and all else is a sensor.
    pub fn add(&mut self, collider: Collider, role: Role) -> Result<Id, Error> {
        let id = self.world.add(ready_for(collider, Some(role))?)?;
        self.note_added(id, Some(role));
        Ok(id)
    }

    /// Adds a solid, a one-way or a sensor that follows `route`, from where it is on the present
    /// tick. With a role, it can be a moving hazard, ladder or sheet of ice.
    ///
    /// # Errors
    /// If the world refuses it, or it is a body, or of the wrong kind for its role.
    pub fn add_lift(
        &mut self,
        collider: Collider,
        route: Route,
        role: Option<Role>,
    ) -> Result<Id, Error> {
        if collider.kind().is_body() {
            return Err(Error::new(ErrorKind::WrongKind, "a lift cannot be a body"));
        }
        let id = clock::add_lift(
            &mut self.world,
            ready_for(collider, role)?,
            &route,
            self.ticks,
        )?;
        self.note_added(id, role);
        self.things_mut().lifts.push((id, route.into()));
        Ok(id)
    }

    fn note_added(&mut self, id: Id, role: Option<Role>) {
        // A game may add and remove such things for ever, as it does bullets.
        if self.things.known.len().is_power_of_two() {
            self.forget_removed();
        }
        self.things_mut().note(id, role, None);
    }

    /// What the stage does with a collider, if anything.
    pub fn role(&self, id: Id) -> Option<Role> {
        self.thing(id)?.role
    }

    /// The colliders in the world that have a role, in the order in which they were added.
    pub fn with_role(&self, role: Role) -> impl Iterator<Item = Id> {
        let ids = self.world.colliders().map(|(id, _)| id);
        ids.filter(move |&id| self.role(id) == Some(role))
    }

    /// The part of a level that a collider was made from, with its name and its material.
    pub fn part_of(&self, id: Id) -> Option<&Part> {
        self.rooms.part(self.thing(id)?.source?)
    }

    /// The object that a collider was made from, with its name and its properties.
    pub fn object_of(&self, id: Id) -> Option<&Object> {
        self.rooms.object(self.thing(id)?.source?)
    }

    /// The lifts that are in the world, in the order in which they move.
    pub fn lifts(&self) -> impl Iterator<Item = (Id, &Route)> {
        let lifts = self.things.lifts.iter().map(|(id, route)| (*id, &**route));
        lifts.filter(|&(id, _)| self.world.contains(id))
    }

    /// The locks that are in the world.
    pub fn locks(&self) -> Vec<Lock> {
        let ids = self.ids_by_source();
        let lock = |(source, piece): (Source, &crate::room::Piece)| {
            let keys = piece.keys.keys.iter().map(|&key| self.rooms.keys[key]);
            let missing = keys.filter(|key| !self.things.keys.contains(key));
            Some(Lock {
                id: *ids.get(&source)?,
                needs: if piece.keys.needs_all {
                    missing.clone().count()
                } else {
                    1
                },
                keys: missing.filter_map(|key| ids.get(&key).copied()).collect(),
            })
        };
        self.rooms.with_role(Role::Lock).filter_map(lock).collect()
    }

    /// The objects of the keys that have been taken, in that order. Keys are shared by all heroes, and are kept
    /// through deaths.
    pub fn keys(&self) -> impl Iterator<Item = &Object> {
        self.things
            .keys
            .iter()
            .filter_map(|&key| self.rooms.object(key))
    }

    /// How many ticks have run, which is what lifts go by.
    pub fn ticks(&self) -> u64 {
        self.ticks
    }

    /// The extent of all the rooms.
    pub fn bounds(&self) -> Rect {
        self.bounds
    }

    /// What is set.
    pub fn settings(&self) -> &Settings {
        &self.setup.settings
    }

    /// What a new hero is like.
    pub fn character(&self) -> &Character {
        &self.setup.character
    }

    /// The value of a [setting](Settings) that is in force, whether it was set or follows the level.
    ///
    /// # Errors
    /// If no setting has this name.
    pub fn get(&self, name: &str) -> Result<Value, Error> {
        let level = &self.rooms.all[self.rooms.first].level;
        Ok(self.settings().filled_in(level)?.get(name)?.clone())
    }

    /// Changes one setting: see [`set_settings`](Self::set_settings).
    ///
    /// # Errors
    /// As for [`Settings::set`] and `set_settings`.
    pub fn set(&mut self, name: &str, value: impl Into<Value>) -> Result<(), Error> {
        let mut settings = self.settings().clone();
        settings.set(name, value)?;
        self.set_settings(settings)
    }

    /// Changes the settings in play. Where that changes the shape, the rules or the feel, every hero
    /// gets the new one. A new `spawn` moves nobody.
    ///
    /// # Errors
    /// If a hero has no room for its new shape, or the change is to `walls`, `[level]` or `[roles]`,
    /// which take a new stage. Nothing changes then.
    pub fn set_settings(&mut self, settings: Settings) -> Result<(), Error> {
        let old = self.settings();
        let is_refused =
            |(name, _): &(&str, _)| Settings::is_fixed(name) && old.get(name) != settings.get(name);
        if let Some((name, _)) = settings.iter().chain(old.iter()).find(is_refused) {
            return Err(Error::settings(format!(
                "{name} cannot change on a running stage"
            )));
        }
        let mut new = self.clone();
        new.setup = Setup::new(settings, &self.rooms.all[self.rooms.first].level)?.into();
        new.refit_heroes(self.character())?;
        new.stream()?;
        *self = new;
        Ok(())
    }

    fn thing(&self, id: Id) -> Option<&Thing> {
        (self.things.known.get(&id)).filter(|_| self.world.contains(id))
    }

    /// Whether a collider is in the world, or a hero has yet to be told that it has left it.
    pub(crate) fn is_remembered(&self, id: Id) -> bool {
        self.world.contains(id) || self.heroes().any(|(_, hero)| hero.inside.contains(&id))
    }

    pub(crate) fn things_mut(&mut self) -> &mut Things {
        Arc::make_mut(&mut self.things)
    }

    /// The level's things that are in the world.
    pub(crate) fn ids_by_source(&self) -> FxHashMap<Source, Id> {
        let mut ids = FxHashMap::default();
        for (&id, thing) in self
            .things
            .known
            .iter()
            .filter(|&(&id, _)| self.world.contains(id))
        {
            thing.source.map(|source| ids.insert(source, id));
        }
        ids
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

fn ready_for(collider: Collider, role: Option<Role>) -> Result<Collider, Error> {
    let Some(role) = role else {
        return Ok(collider);
    };
    let class = |kind: Kind| (kind.is_body(), kind == Kind::Sensor);
    if class(collider.kind()) != class(role.kind()) {
        let cause = format!("a {} cannot have the role {}", collider.kind(), role.name());
        return Err(Error::new(ErrorKind::WrongKind, cause));
    }
    let tag = role.tag().unwrap_or(collider.tag());
    Ok(collider.with_tag(tag))
}

pub(crate) fn room_named<'a>(
    mut levels: impl Iterator<Item = &'a Level>,
    name: &str,
) -> Result<usize, Error> {
    let cause = || format!("there is no room named {}", quoted(name));
    (levels.position(|level| level.name() == name))
        .ok_or_else(|| Error::new(ErrorKind::NoSuchRoom, cause()))
}

impl fmt::Debug for Stage {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        (f.debug_struct("Stage"))
            .field("ticks", &self.ticks)
            .field("heroes", &self.heroes)
            .finish_non_exhaustive()
    }
}
