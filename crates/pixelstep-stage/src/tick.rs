//! One tick: the lifts, the crates, each hero, and then the rooms.

use pixelstep::{Id, Input, Point, Velocity};

use crate::hero::{Checkpoint, Life};
use crate::heroes::no_such_hero;
use crate::log::Log;
use crate::{Error, Event, EventKind, Stage};

/// How fast a crate speeds up and falls among 16 px tiles, in 1/65536 px a tick.
const CRATE_GRAVITY: i32 = Velocity::ONE_PIXEL / 4;
const CRATE_FALL_SPEED: i32 = 3 * Velocity::ONE_PIXEL;
/// A crate stops this far past the edge of the level, in pixels.
const CRATE_MARGIN: u32 = 64;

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
        if !(self.things.lifts.is_empty() && self.things.crates.is_empty()) {
            self.move_lifts(&mut log)?;
            self.move_crates(&mut log)?;
        }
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

    #[inline(never)]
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

    #[inline(never)]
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

    #[inline]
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
        let (down, height) = (hero.controller.down(), self.character().height());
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
        hero.controller.unhook();
        let (body, inside) = (hero.body(), std::mem::take(&mut hero.inside));
        self.world.set_enabled(body, false)?;
        for sensor in inside {
            self.report(log, EventKind::Left, number, Some(sensor));
        }
        self.report(log, EventKind::Died, number, killer);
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
}
