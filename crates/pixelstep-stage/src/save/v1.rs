//! Version 1 of a save. These types *are* the format, so never edit them: add a version.

use std::collections::BTreeMap;
use std::sync::Arc;

use pixelstep::{Controller, Id, Point, Rect, Side};
use pixelstep_levels::Route;
use serde::{Deserialize, Serialize};

use super::pixels::WorldV1;
use crate::hero::{Checkpoint, Life};
use crate::room::{Origin, Rooms, Source};
use crate::stage::{Setup, Thing, Things};
use crate::{Error, ErrorKind, Hero, Role, Settings, Stage};

#[derive(Serialize, Deserialize)]
pub(super) struct StageV1 {
    pub level: String,
    pub fingerprint: u64,
    pub checksum: u64,
    /// As a settings file.
    settings: String,
    ticks: u64,
    bounds: (i32, i32, u32, u32),
    world: WorldV1,
    shelf: WorldV1,
    heroes: Vec<Option<HeroV1>>,
    /// Each with the number of its role.
    known: Vec<(Id, Option<u8>, Option<SourceV1>)>,
    lifts: Vec<LiftV1>,
    crates: Vec<Id>,
    loaded: Vec<usize>,
    reported: Vec<usize>,
    keys: Vec<SourceV1>,
    changed: Vec<(SourceV1, Option<Id>)>,
}

#[derive(Serialize, Deserialize)]
struct HeroV1 {
    controller: Controller,
    position: [i32; 2],
    floor: Option<Id>,
    room: usize,
    reported_room: usize,
    checkpoint: ([i32; 2], Side, usize),
    is_doomed: bool,
    dead_for: Option<u16>,
    inside: Vec<Id>,
    /// On ice: its own ticks to run, to stop and to turn.
    grip: Option<(u8, Option<u8>, Option<u8>)>,
    deaths: u32,
    pickups: u32,
}

#[derive(Serialize, Deserialize)]
struct LiftV1 {
    id: Id,
    points: Vec<[i32; 2]>,
    speed: f32,
    is_loop: bool,
}

/// The first number is the room's.
#[derive(Clone, Copy, Serialize, Deserialize)]
enum SourceV1 {
    Part(usize, usize),
    Patch(usize, usize, usize),
    Object(usize, usize),
}

impl StageV1 {
    pub(super) fn of(stage: &Stage) -> Result<Self, Error> {
        let (things, rooms, bounds) = (&*stage.things, &*stage.rooms, stage.bounds);
        let known = BTreeMap::from_iter(&things.known).into_iter();
        let known = known.filter(|&(&id, _)| stage.is_remembered(id));
        let shelved = shelved(things);
        Ok(Self {
            level: stage.level_name().into(),
            fingerprint: rooms.fingerprint()?,
            checksum: stage.checksum(),
            settings: stage
                .settings()
                .clone()
                .with_options_of(&Settings::default())
                .to_string(),
            ticks: stage.ticks,
            bounds: (bounds.x, bounds.y, bounds.width, bounds.height),
            world: WorldV1::of(&stage.world, |id| {
                original(rooms, things.known.get(&id)?.source?)
            })?,
            shelf: WorldV1::of(&things.shelf, |id| original(rooms, *shelved.get(&id)?))?,
            heroes: stage
                .heroes
                .iter()
                .map(|it| it.as_ref().map(HeroV1::of))
                .collect(),
            known: known
                .map(|(&id, it)| {
                    (
                        id,
                        it.role.map(|role| role as u8),
                        it.source.map(Into::into),
                    )
                })
                .collect(),
            lifts: stage.lifts().map(LiftV1::of).collect(),
            crates: things.crates.clone(),
            loaded: things.loaded.clone(),
            reported: things.reported.clone(),
            keys: things.keys.iter().map(|&key| key.into()).collect(),
            changed: BTreeMap::from_iter(&things.changed)
                .into_iter()
                .map(|(&it, &id)| (it.into(), id))
                .collect(),
        })
    }

    /// The saved stage, in the rooms of `stage`.
    pub(super) fn onto(self, stage: &Stage) -> Result<Stage, Error> {
        let settings = self
            .settings
            .parse::<Settings>()?
            .with_options_of(stage.settings());
        let first = stage.room_named(&self.level).unwrap_or(stage.rooms.first);
        let setup = Setup::new(settings, &stage.rooms.all[first].level)?;
        // The saved settings may give other roles than this stage's.
        let levels = stage
            .rooms
            .all
            .iter()
            .map(|room| (&room.level, room.offset));
        let rooms = Rooms::new(levels.collect(), first, &setup.settings.roles())?;

        let heroes = self.heroes.iter().flatten();
        let mut numbers = (heroes.flat_map(|it| [it.room, it.reported_room, it.checkpoint.2]))
            .chain(self.loaded.iter().chain(&self.reported).copied());
        numbers.try_for_each(|room| stage.room_offset(room).map(drop))?;

        let thing = |(id, role, source): (Id, Option<u8>, Option<SourceV1>)| {
            let role = role.and_then(|number| Role::all().nth(number.into()));
            (
                id,
                Thing {
                    role,
                    source: source.map(Into::into),
                },
            )
        };
        let mut things = Things {
            known: self.known.into_iter().map(thing).collect(),
            lifts: self
                .lifts
                .into_iter()
                .map(LiftV1::load)
                .collect::<Result<_, _>>()?,
            crates: self.crates,
            has_ice: true,
            loaded: self.loaded,
            reported: self.reported,
            keys: self.keys.into_iter().map(Into::into).collect(),
            changed: self
                .changed
                .into_iter()
                .map(|(it, id)| (it.into(), id))
                .collect(),
            shelf: Default::default(),
        };
        let shelved = shelved(&things);
        things.shelf = self
            .shelf
            .restore(|id| original(&rooms, *shelved.get(&id)?))?;
        let (x, y, width, height) = self.bounds;
        Ok(Stage {
            world: self
                .world
                .restore(|id| original(&rooms, things.known.get(&id)?.source?))?,
            heroes: self
                .heroes
                .into_iter()
                .map(|it| it.map(HeroV1::load))
                .collect(),
            ticks: self.ticks,
            bounds: Rect::new(x, y, width, height),
            things: Arc::new(things),
            rooms: Arc::new(rooms),
            setup: Arc::new(setup),
        })
    }
}

/// The shape that the level has for a whole part.
fn original(rooms: &Rooms, source: Source) -> Option<&pixelstep::Shape> {
    let part = rooms
        .part(source)
        .filter(|_| matches!(source.origin, Origin::Part(_)));
    Some(part?.shape())
}

fn shelved(things: &Things) -> BTreeMap<Id, Source> {
    let changed = things.changed.iter();
    changed
        .filter_map(|(&source, &id)| Some((id?, source)))
        .collect()
}

impl HeroV1 {
    fn of(hero: &Hero) -> Self {
        let (at, home) = (hero.position(), hero.checkpoint);
        Self {
            controller: hero.controller.clone(),
            position: [at.x, at.y],
            floor: hero.moved.floor,
            room: hero.room,
            reported_room: hero.reported_room,
            checkpoint: ([home.feet.x, home.feet.y], home.down, home.room),
            is_doomed: hero.life == Life::Doomed,
            dead_for: match hero.life {
                Life::Dead(ticks) => Some(ticks),
                _ => None,
            },
            inside: hero.inside.clone(),
            grip: (hero.dry_feel)
                .map(|it| (it.ticks_to_run(), it.ticks_to_stop(), it.ticks_to_turn())),
            deaths: hero.deaths,
            pickups: hero.pickups,
        }
    }

    fn load(self) -> Hero {
        let (feet, down, room) = self.checkpoint;
        let mut hero = Hero::new(
            self.controller,
            Checkpoint {
                feet: feet.into(),
                down,
                room,
            },
        );
        (hero.moved.position, hero.moved.floor) = (self.position.into(), self.floor);
        (hero.room, hero.reported_room) = (self.room, self.reported_room);
        (hero.inside, hero.deaths, hero.pickups) = (self.inside, self.deaths, self.pickups);
        hero.life = match self.dead_for {
            Some(ticks) => Life::Dead(ticks),
            None if self.is_doomed => Life::Doomed,
            None => Life::Alive,
        };
        hero.dry_feel = self.grip.map(|(run, stop, turn)| {
            let feel = pixelstep::Feel::default().with_ticks_to_run(run);
            let feel = stop.map_or(feel, |ticks| feel.with_ticks_to_stop(ticks));
            turn.map_or(feel, |ticks| feel.with_ticks_to_turn(ticks))
        });
        hero
    }
}

impl LiftV1 {
    fn of((id, route): (Id, &Route)) -> Self {
        Self {
            id,
            points: route.points().iter().map(|it| [it.x, it.y]).collect(),
            speed: route.speed(),
            is_loop: route.is_loop(),
        }
    }

    fn load(self) -> Result<(Id, Arc<Route>), Error> {
        let points = self.points.into_iter().map(Point::from);
        let route = match self.is_loop {
            true => Route::looping(points, self.speed),
            false => Route::back_and_forth(points, self.speed),
        };
        let route = route.map_err(|error| Error::new(ErrorKind::BadSave, error.to_string()))?;
        Ok((self.id, route.into()))
    }
}

impl From<Source> for SourceV1 {
    fn from(Source { room, origin }: Source) -> Self {
        match origin {
            Origin::Part(part) => Self::Part(room, part),
            Origin::Patch(part, patch) => Self::Patch(room, part, patch),
            Origin::Object(object) => Self::Object(room, object),
        }
    }
}

impl From<SourceV1> for Source {
    fn from(saved: SourceV1) -> Self {
        let (room, origin) = match saved {
            SourceV1::Part(room, part) => (room, Origin::Part(part)),
            SourceV1::Patch(room, part, patch) => (room, Origin::Patch(part, patch)),
            SourceV1::Object(room, object) => (room, Origin::Object(object)),
        };
        Self { room, origin }
    }
}
