//! Adding and placing heroes.

use pixelstep::{Collider, Controller, Feel, Id, Point, Side, Velocity};

use crate::character::saturate;
use crate::hero::{Checkpoint, Life, slippery, standing_at};
use crate::{Error, ErrorKind, Hero, Role, Stage};

impl Stage {
    /// Adds a hero with its feet at `feet`, or at the nearest place where it fits. Returns its
    /// number, which is the lowest that is free.
    ///
    /// # Errors
    /// If there is no room within three times its height.
    pub fn add_hero(&mut self, feet: impl Into<Point>) -> Result<usize, Error> {
        let (mut new, feet) = (self.clone(), feet.into());
        let room = self.room_at(feet.offset(0, -1)).unwrap_or(self.rooms.first);
        let number = new.add_hero_in(room, feet)?;
        *self = new;
        Ok(number)
    }

    pub(crate) fn add_hero_in(&mut self, room: usize, feet: Point) -> Result<usize, Error> {
        let character = self.character().clone();
        let body = Collider::body(character.shape).with_rules(character.rules);
        let mut controller =
            Controller::new(self.world.add(body.at(feet))?).with_feel(character.feel);
        controller.set_crouch(character.crouch);
        controller.set_ladders(Role::Ladder.tag().filter(|_| character.ladders));
        controller.set_water(Role::Water.tag().filter(|_| self.has_water()));
        let down = Side::Bottom;
        let hero = Hero::new(controller, Checkpoint { feet, down, room });

        let number = (self.heroes.iter().position(Option::is_none)).unwrap_or(self.heroes.len());
        self.heroes.resize(self.heroes.len().max(number + 1), None);
        self.heroes[number] = Some(hero);
        let feet = self.settle(number, room, feet)?;
        self.hero_mut(number)?.set_checkpoint(feet);
        Ok(number)
    }

    /// Without any, heroes are spared a look for it on every tick.
    fn has_water(&self) -> bool {
        self.rooms.with_role(Role::Water).next().is_some()
            || self.with_role(Role::Water).next().is_some()
    }

    /// Takes a hero and its body off the stage. The others keep their numbers.
    ///
    /// # Errors
    /// If there is no such hero.
    pub fn remove_hero(&mut self, hero: usize) -> Result<(), Error> {
        let body = self.hero(hero)?.body();
        // The game may have removed it already.
        _ = self.world.remove(body);
        self.heroes[hero] = None;
        self.stream()
    }

    /// The hero with this number. The first is 0.
    ///
    /// # Errors
    /// If there is none.
    #[inline]
    pub fn hero(&self, hero: usize) -> Result<&Hero, Error> {
        (self.heroes.get(hero).and_then(Option::as_ref)).ok_or_else(|| no_such_hero(hero))
    }

    /// As [`hero`](Self::hero), to change it.
    ///
    /// # Errors
    /// If there is none.
    #[inline]
    pub fn hero_mut(&mut self, hero: usize) -> Result<&mut Hero, Error> {
        (self.heroes.get_mut(hero).and_then(Option::as_mut)).ok_or_else(|| no_such_hero(hero))
    }

    /// Every hero, with its number.
    pub fn heroes(&self) -> impl Iterator<Item = (usize, &Hero)> {
        (self.heroes.iter().enumerate()).filter_map(|(number, hero)| Some((number, hero.as_ref()?)))
    }

    /// [Hooks](Controller::hook) a hero's rope to the pixel `at` of `anchor`. To let go, call its
    /// controller's `unhook`. A death or a teleport lets go too.
    ///
    /// # Errors
    /// If there is no such hero, or its controller refuses.
    pub fn hook(&mut self, hero: usize, anchor: Id, at: impl Into<Point>) -> Result<(), Error> {
        let found = self.heroes.get_mut(hero).and_then(Option::as_mut);
        let controller = &mut found.ok_or_else(|| no_such_hero(hero))?.controller;
        Ok(controller.hook(&self.world, anchor, at)?)
    }

    /// Has a hero die in the next tick, as when an enemy catches it. A dead one stays as it is.
    ///
    /// # Errors
    /// If there is no such hero.
    pub fn kill(&mut self, hero: usize) -> Result<(), Error> {
        let hero = self.hero_mut(hero)?;
        if hero.is_alive() {
            hero.life = Life::Doomed;
        }
        Ok(())
    }

    /// Puts a hero at `feet`, alive, at rest and off any rope, whether or not it fits there. Its
    /// checkpoint stays where it was.
    ///
    /// # Errors
    /// If there is no such hero, or the place is out of the world's range. Nothing changes then.
    pub fn teleport(&mut self, hero: usize, feet: impl Into<Point>) -> Result<(), Error> {
        let (feet, from) = (feet.into(), self.hero(hero)?.room);
        let room = self.room_beside(from, feet.offset(0, -1)).unwrap_or(from);
        self.put_down(hero, room, feet)
    }

    /// As [`teleport`](Self::teleport), into any room, as a door or a staircase does. `feet` is in
    /// that room's own map pixels, like its objects.
    ///
    /// # Errors
    /// As for `teleport`, or if there is no such room.
    pub fn enter_room(
        &mut self,
        hero: usize,
        room: usize,
        feet: impl Into<Point>,
    ) -> Result<(), Error> {
        let Point { x, y } = self.room_offset(room)?;
        self.put_down(hero, room, feet.into().offset(x, y))
    }

    /// The feel that a hero has after a move that ends on `floor`, for looking ahead.
    ///
    /// # Errors
    /// If there is no such hero.
    pub fn feel_on(&self, hero: usize, floor: Option<Id>) -> Result<Feel, Error> {
        let feel = self.hero(hero)?.feel();
        Ok(self
            .ice_ticks(floor)
            .map_or(feel, |ticks| slippery(feel, ticks)))
    }

    #[inline]
    pub(crate) fn ice_ticks(&self, floor: Option<Id>) -> Option<u8> {
        let floor = floor.filter(|_| self.things.has_ice)?;
        (self.role(floor)? == Role::Ice).then_some(self.setup.play.ice_ticks)
    }

    pub(crate) fn put_down(&mut self, hero: usize, room: usize, feet: Point) -> Result<(), Error> {
        self.place(hero, room, feet)?;
        let controller = &mut self.hero_mut(hero)?.controller;
        controller.unhook();
        Ok(controller.set_velocity(Velocity::ZERO)?)
    }

    /// Puts a hero at the free place nearest to `feet`.
    fn settle(&mut self, hero: usize, room: usize, feet: Point) -> Result<Point, Error> {
        self.place(hero, room, feet)?;
        let body = self.hero(hero)?.body();
        let free = self
            .world
            .unstick(body, saturate(3 * self.character().height()))?;
        // The nearest way out of the ground can be through the bottom of the level.
        let Some(free) = free.filter(|free| free.y <= self.bounds.bottom().max(feet.y)) else {
            let cause = format!("the hero fits nowhere near {},{}", feet.x, feet.y);
            return Err(Error::new(ErrorKind::NoPlace, cause));
        };
        self.place(hero, room, free)?;
        Ok(free)
    }

    /// Puts a hero exactly at `feet`, alive, with the rooms round it loaded.
    fn place(&mut self, hero: usize, room: usize, feet: Point) -> Result<(), Error> {
        let body = self.hero(hero)?.body();
        self.world.teleport(body, feet)?;
        self.world.set_enabled(body, true)?;
        let hero = self.hero_mut(hero)?;
        (hero.moved, hero.room, hero.life) = (standing_at(feet), room, Life::Alive);
        self.stream()
    }
}

#[cold]
pub(crate) fn no_such_hero(hero: usize) -> Error {
    Error::new(ErrorKind::NoSuchHero, format!("there is no hero {hero}"))
}
