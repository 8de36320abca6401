//! Making a stage.

use std::sync::Arc;

use pixelstep::{Collider, MAX_SHAPE_SIZE, Point, Rect, Shape, World};
use pixelstep_levels::Level;

use crate::room::{Rooms, shifted};
use crate::stage::Setup;
use crate::streaming::room_named;
use crate::{Error, ErrorKind, Settings, Stage};

/// How far above a level a hero may start, and its walls go, in pixels.
const SKY: u32 = 1024;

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
}
