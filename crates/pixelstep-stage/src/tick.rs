//! One tick: the lifts, the crates, each hero, and then the rooms.

use pixelstep::{Filter, Id, Input, Point, Velocity};
use pixelstep_levels::Object;

use crate::hero::{Checkpoint, Life};
use crate::heroes::no_such_hero;
use crate::room::{Origin, Source, shifted};
use crate::streaming::only_in;
use crate::{Error, Event, EventKind, Hero, Role, Stage};

/// How fast a crate speeds up and falls among 16 px tiles, in 1/65536 px a tick.
const CRATE_GRAVITY: i32 = Velocity::ONE_PIXEL / 4;
const CRATE_FALL_SPEED: i32 = 3 * Velocity::ONE_PIXEL;
/// A crate stops this far past the edge of the level, in pixels.
const CRATE_MARGIN: u32 = 64;

/// What a tick has seen so far.
#[derive(Default)]
struct Log {
    events: Vec<Event>,
    /// Each hero's body that a lift has crushed, with that lift.
    crushes: Vec<(Id, Id)>,
    /// Each body that has met a sensor other than by its own move, with that sensor.
    touches: Vec<(Id, Id)>,
}

impl Stage {
    /// Runs one tick, and returns its [events](EventKind).
    ///
    /// `inputs` has each hero's input at its number. A hero with none presses nothing. The lifts
    /// move first, then the crates, and then the heroes. Move the game's own bodies after it.
    ///
    /// # Errors
    /// If there are more inputs than heroes, or the game has removed a hero's body from the world.
    /// Nothing changes then. The world may also refuse a move, as past the range of coordinates.
    pub fn tick(&mut self, inputs: &[Input]) -> Result<Vec<Event>, Error> {
        if inputs.len() > self.heroes.len() {
            return Err(no_such_hero(inputs.len() - 1));
        }
        for hero in self.heroes.iter().flatten() {
            self.world.collider(hero.body())?;
        }
        let mut log = Log::default();
        self.ticks = self.ticks.saturating_add(1);
        self.move_lifts(&mut log)?;
        self.move_crates(&mut log)?;
        for number in 0..self.heroes.len() {
            self.play(
                number,
                inputs.get(number).copied().unwrap_or_default(),
                &mut log,
            )?;
        }
        if self.rooms.all.len() > 1 {
            self.report_rooms(&mut log);
        }
        Ok(log.events)
    }

    /// The object that an event's collider was made from, with its name and its properties.
    pub fn object(&self, event: &Event) -> Option<&Object> {
        let (room, origin) = (event.room, Origin::Object(event.object?));
        self.rooms.object(Source { room, origin })
    }

    fn move_lifts(&mut self, log: &mut Log) -> Result<(), Error> {
        for (lift, route) in &self.things.lifts {
            if !self.world.contains(*lift) {
                continue;
            }
            let moved = (self.world).move_platform_to(*lift, route.exact_position(self.ticks))?;
            log.note(&moved.encounters);
            for body in moved.crushed {
                if self.heroes().any(|(_, hero)| hero.body() == body) {
                    log.crushes.push((body, *lift));
                } else {
                    let at = self.world.position(body)?;
                    let room = self.room_at(at).unwrap_or(self.rooms.first);
                    log.events
                        .push(self.event(EventKind::Crushed, Some(body), room, at));
                }
            }
        }
        Ok(())
    }

    fn move_crates(&mut self, log: &mut Log) -> Result<(), Error> {
        let scale = self.character().scale as i32;
        for &id in &self.things.crates {
            let Ok(body) = self.world.collider(id) else {
                continue;
            };
            let (at, down) = (body.position(), body.down());
            let room = self.room_at(at.offset(0, -1));
            // With its room unloaded, it would fall through where the floor was.
            if room.is_some_and(|room| !self.things.loaded.contains(&room))
                || self.has_fallen_out(at, down, CRATE_MARGIN)
                || self.character().rules.is_top_down()
            {
                continue;
            }
            let (Point { x, y }, [vx, vy]) = (down.unit(), self.world.velocity(id)?.to_bits());
            let fall = (vx * x + vy * y + CRATE_GRAVITY * scale).min(CRATE_FALL_SPEED * scale);
            let moved = self
                .world
                .move_body(id, Velocity::from_bits(fall * x, fall * y))?;
            log.note(&moved.encounters);
        }
        Ok(())
    }

    fn play(&mut self, number: usize, input: Input, log: &mut Log) -> Result<(), Error> {
        let Some(hero) = &self.heroes[number] else {
            return Ok(());
        };
        if let Life::Dead(ticks) = hero.life {
            return self.wait_to_respawn(number, ticks, log);
        }
        let ice_ticks = self.ice_ticks(hero.moved.floor);
        let Some(hero) = &mut self.heroes[number] else {
            return Ok(());
        };
        hero.set_ice(ice_ticks);
        hero.moved = hero.controller.update(&mut self.world, input)?;
        log.note(&hero.moved.encounters);

        let is_near_sensors =
            !(hero.moved.sensors.is_empty() && hero.inside.is_empty() && log.touches.is_empty());
        let is_quiet = !is_near_sensors
            && !hero.moved.stuck
            && hero.life == Life::Alive
            && hero.controller.events() == pixelstep::Events::default();
        let (feet, room, is_settled) =
            (hero.position(), hero.room, hero.room == hero.reported_room);
        // Most ticks end here.
        if is_quiet
            && is_settled
            && self.rooms.all[room]
                .bounds
                .contains(self.middle_above(feet))
        {
            return Ok(());
        }
        self.face_outcome(number, is_near_sensors, log)
    }

    /// All that follows from a hero's move.
    #[inline(never)]
    fn face_outcome(
        &mut self,
        number: usize,
        is_near_sensors: bool,
        log: &mut Log,
    ) -> Result<(), Error> {
        self.report_controller(number, log)?;
        let hazard = if is_near_sensors {
            self.touch_sensors(number, log)?
        } else {
            None
        };
        let hero = self.hero(number)?;
        // One that got out from under the lift in its own move is spared.
        let crusher = (log.crushes.iter())
            .find_map(|&(body, lift)| (body == hero.body() && hero.moved.stuck).then_some(lift));
        if crusher.is_some() {
            self.report(log, EventKind::Crushed, number, crusher);
        }
        let (down, height) = (
            self.world.collider(hero.body())?.down(),
            self.character().height(),
        );
        let killer = crusher.or(hazard);
        if killer.is_some()
            || hero.life == Life::Doomed
            || self.has_fallen_out(hero.position(), down, height)
        {
            return self.die(number, killer, log);
        }
        self.follow_into_room(number, log)
    }

    fn wait_to_respawn(&mut self, number: usize, ticks: u16, log: &mut Log) -> Result<(), Error> {
        let hero = self.hero_mut(number)?;
        if ticks > 1 {
            hero.life = Life::Dead(ticks - 1);
            return Ok(());
        }
        let (body, Checkpoint { feet, down, room }) = (hero.body(), hero.checkpoint);
        self.put_down(number, room, feet)?;
        self.world.set_down(body, down)?;
        self.report(log, EventKind::Respawned, number, None);
        self.follow_into_room(number, log)
    }

    fn die(&mut self, number: usize, killer: Option<Id>, log: &mut Log) -> Result<(), Error> {
        let ticks = self.setup.play.respawn_ticks;
        let hero = self.hero_mut(number)?;
        (hero.life, hero.deaths) = (Life::Dead(ticks), hero.deaths.saturating_add(1));
        let (body, inside) = (hero.body(), std::mem::take(&mut hero.inside));
        self.world.set_enabled(body, false)?;
        for sensor in inside {
            self.report(log, EventKind::Left, number, Some(sensor));
        }
        self.report(log, EventKind::Died, number, killer);
        Ok(())
    }

    fn report_controller(&self, number: usize, log: &mut Log) -> Result<(), Error> {
        let hero = self.hero(number)?;
        let did = hero.controller.events();
        let kinds = [
            (EventKind::Jumped, did.jumped.is_some(), None),
            (EventKind::Dashed, did.dashed, None),
            (EventKind::Dropped, did.dropped, None),
            (EventKind::Grabbed, did.grabbed.is_some(), did.grabbed),
            (EventKind::Bumped, did.bumped.is_some(), did.bumped),
            (EventKind::Landed, did.landed.is_some(), hero.moved.floor),
        ];
        for (kind, _, collider) in kinds.into_iter().filter(|&(_, happened, _)| happened) {
            self.report(log, kind, number, collider);
        }
        Ok(())
    }

    /// Acts on every sensor that the hero has met in this tick, up to a hazard, which it returns.
    fn touch_sensors(&mut self, number: usize, log: &mut Log) -> Result<Option<Id>, Error> {
        let hero = self.hero(number)?;
        let carried = log.touches.iter().filter(|&&(body, _)| body == hero.body());
        let met: Vec<_> = (carried.map(|&(_, sensor)| sensor))
            .chain(hero.moved.sensors.iter().copied())
            .collect();
        for (index, &sensor) in met.iter().enumerate() {
            if met[..index].contains(&sensor) || !self.world.contains(sensor) {
                continue;
            }
            let inside = &mut self.hero_mut(number)?.inside;
            let is_new = !inside.contains(&sensor);
            if is_new {
                inside.push(sensor);
                self.report(log, EventKind::Entered, number, Some(sensor));
            }
            match self.role(sensor) {
                Some(Role::Hazard) => return Ok(Some(sensor)),
                Some(Role::Pickup | Role::Key) => self.collect(number, sensor, log)?,
                Some(Role::Checkpoint) => self.reach_checkpoint(number, sensor, log)?,
                Some(Role::Exit) if is_new => {
                    self.report(log, EventKind::Finished, number, Some(sensor))
                }
                _ => {}
            }
        }

        let hero = self.hero(number)?;
        let still = self.world.overlaps(hero.body(), Filter::SENSORS)?;
        let mut is_any_left = false;
        for &sensor in hero.inside.iter().filter(|it| !still.contains(it)) {
            self.report(log, EventKind::Left, number, Some(sensor));
            is_any_left = true;
        }
        if is_any_left {
            self.hero_mut(number)?
                .inside
                .retain(|it| still.contains(it));
        }
        Ok(None)
    }

    fn collect(&mut self, number: usize, id: Id, log: &mut Log) -> Result<(), Error> {
        let (hero, thing) = (Some(number), self.things.known[&id]);
        let (room, at) = (self.hero(number)?.room, self.world.remove(id)?.position());
        log.events.push(Event {
            hero,
            ..self.event(EventKind::Collected, Some(id), room, at)
        });
        match (thing.role, thing.source) {
            (Some(Role::Key), Some(key)) => {
                let ids = self.ids_by_source();
                for lock in self.take_key(key) {
                    let opened = self.open(lock, ids.get(&lock).copied())?;
                    log.events
                        .extend(opened.map(|event| Event { hero, ..event }));
                }
            }
            (Some(Role::Key), None) => {}
            _ => {
                let hero = self.hero_mut(number)?;
                hero.pickups = hero.pickups.saturating_add(1);
            }
        }
        Ok(())
    }

    /// Removes a lock, unless the game has. It has a collider if its room is loaded.
    fn open(&mut self, lock: Source, id: Option<Id>) -> Result<Option<Event>, Error> {
        let is_loaded = self.things.loaded.contains(&lock.room);
        let collider = match id {
            Some(id) => Some(self.world.remove(id)?),
            None if is_loaded => None,
            None => match self.things_mut().changed.insert(lock, None) {
                Some(Some(shelved)) => Some(self.things_mut().shelf.remove(shelved)?),
                Some(None) => None,
                None => self
                    .rooms
                    .with_role(Role::Lock)
                    .find_map(|(it, piece)| (it == lock).then(|| piece.collider.clone())),
            },
        };
        Ok(collider.map(|collider| Event {
            role: Some(Role::Lock),
            object: object_number(lock),
            ..self.event(EventKind::Opened, id, lock.room, collider.position())
        }))
    }

    fn reach_checkpoint(&mut self, number: usize, id: Id, log: &mut Log) -> Result<(), Error> {
        let (hero, flag) = (self.hero(number)?, self.world.collider(id)?);
        let (area, body) = (flag.frame(), self.world.collider(hero.body())?);
        let touches_it = |feet| {
            shifted(self.character().shape.frame(), feet)
                .intersection(area)
                .is_some()
        };
        if touches_it(hero.checkpoint.feet) {
            return Ok(());
        }
        if let Some(feet) = self
            .safe_place_at(hero, id)?
            .filter(|&feet| touches_it(feet))
        {
            let event = self.event(EventKind::Checkpoint, Some(id), hero.room, feet);
            let (down, room) = (
                body.down(),
                self.room_beside(hero.room, feet.offset(0, -1))
                    .unwrap_or(hero.room),
            );
            self.hero_mut(number)?.checkpoint = Checkpoint { feet, down, room };
            log.events.push(Event {
                hero: Some(number),
                ..event
            });
        }
        Ok(())
    }

    fn follow_into_room(&mut self, number: usize, log: &mut Log) -> Result<(), Error> {
        if self.rooms.all.len() == 1 {
            return Ok(());
        }
        let hero = self.hero(number)?;
        let room = self.room_beside(hero.room, self.middle_above(hero.position()));
        if room == Some(hero.room) && hero.room == hero.reported_room {
            return Ok(());
        }
        let hero = self.hero_mut(number)?;
        hero.room = room.unwrap_or(hero.room);
        if std::mem::replace(&mut hero.reported_room, hero.room) != hero.room {
            self.report(log, EventKind::ChangedRoom, number, None);
        }
        self.stream()
    }

    /// Rooms also come and go between ticks, as after a teleport, so this compares.
    fn report_rooms(&mut self, log: &mut Log) {
        let (loaded, reported) = (&self.things.loaded, &self.things.reported);
        if loaded == reported {
            return;
        }
        let gone = only_in(reported, loaded).map(|room| (EventKind::RoomUnloaded, room));
        let come = only_in(loaded, reported).map(|room| (EventKind::RoomLoaded, room));
        for (kind, room) in gone.chain(come) {
            let bounds = self.rooms.all[room].bounds;
            log.events
                .push(self.event(kind, None, room, Point::new(bounds.x, bounds.y)));
        }
        self.things_mut().reported = self.things.loaded.clone();
    }

    fn report(&self, log: &mut Log, kind: EventKind, number: usize, collider: Option<Id>) {
        if let Some(Hero { room, moved, .. }) = &self.heroes[number] {
            let event = self.event(kind, collider, *room, moved.position);
            log.events.push(Event {
                hero: Some(number),
                ..event
            });
        }
    }

    fn event(&self, kind: EventKind, collider: Option<Id>, room: usize, position: Point) -> Event {
        let thing = collider
            .and_then(|id| self.things.known.get(&id).copied())
            .unwrap_or_default();
        Event {
            kind,
            hero: None,
            collider,
            role: thing.role,
            room: thing.source.map_or(room, |source| source.room),
            object: thing.source.and_then(object_number),
            position,
        }
    }
}

impl Log {
    #[inline]
    fn note(&mut self, encounters: &[pixelstep::Encounter]) {
        for encounter in encounters {
            (self.touches).extend(
                encounter
                    .sensors
                    .iter()
                    .map(|&sensor| (encounter.body, sensor)),
            );
        }
    }
}

fn object_number(source: Source) -> Option<usize> {
    match source.origin {
        Origin::Object(number) => Some(number),
        _ => None,
    }
}
