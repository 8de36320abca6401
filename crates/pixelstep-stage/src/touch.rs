//! What sensors do to a hero.

use pixelstep::{Collider, Filter, Id, Point};
use smallvec::SmallVec;

use crate::hero::Checkpoint;
use crate::log::{Log, object_number};
use crate::room::{Piece, Source, shifted};
use crate::{Error, Event, EventKind, Hero, Role, Stage};

/// A hero may come back at most this many times its height above the ground.
const SAFE_FALL: i32 = 8;

impl Stage {
    /// Acts on every sensor that the hero has met in this tick, up to a hazard, which it returns.
    pub(crate) fn touch_sensors(
        &mut self,
        number: usize,
        log: &mut Log,
    ) -> Result<Option<Id>, Error> {
        let hero = self.hero(number)?;
        let carried = log.touches.iter().filter(|&&(body, _)| body == hero.body());
        let met: SmallVec<[Id; 8]> = (carried.map(|&(_, sensor)| sensor))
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

        self.leave_sensors(number, log).map(|()| None)
    }

    fn leave_sensors(&mut self, number: usize, log: &mut Log) -> Result<(), Error> {
        let hero = self.hero(number)?;
        // One pixel settles it on most ticks, and costs far less than a query.
        let (body, pixel) = (
            self.world.collider(hero.body())?,
            hero.position().offset(0, -1),
        );
        let has_pixel =
            |it: &Collider| it.is_enabled() && it.shape().contains(pixel - it.position());
        let is_plainly_in = |id: &Id| {
            hero.moved.sensors.contains(id) && self.world.collider(*id).is_ok_and(has_pixel)
        };
        if has_pixel(body) && hero.inside.iter().all(is_plainly_in) {
            return Ok(());
        }
        let still = self.world.overlaps(hero.body(), Filter::SENSORS)?;
        for &sensor in hero.inside.iter().filter(|it| !still.contains(it)) {
            self.report(log, EventKind::Left, number, Some(sensor));
        }
        self.hero_mut(number)?
            .inside
            .retain(|it| still.contains(it));
        Ok(())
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

    /// Takes a key, and returns the locks that it opens.
    fn take_key(&mut self, key: Source) -> Vec<Source> {
        let rooms = self.rooms.clone();
        let is_open = |held: &[Source], piece: &Piece| {
            let mut keys = piece
                .keys
                .keys
                .iter()
                .map(|&key| held.contains(&rooms.keys[key]));
            if piece.keys.needs_all {
                keys.all(|is_held| is_held)
            } else {
                keys.any(|is_held| is_held)
            }
        };
        let held = &mut self.things_mut().keys;
        let mut locks: Vec<_> = rooms
            .with_role(Role::Lock)
            .filter(|(_, it)| !is_open(held, it))
            .collect();
        held.push(key);
        locks.retain(|(_, piece)| is_open(held, piece));
        locks.into_iter().map(|(source, _)| source).collect()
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
        let area = flag.frame();
        let touches_it = |feet| {
            shifted(self.character().shape.frame(), feet)
                .intersection(area)
                .is_some()
        };
        let [floor, old_floor] =
            [hero.room, hero.checkpoint.room].map(|it| self.rooms.all[it].floor);
        if floor == old_floor && touches_it(hero.checkpoint.feet) {
            return Ok(());
        }
        if let Some(feet) = self
            .safe_place_at(hero, id)?
            .filter(|&feet| touches_it(feet))
        {
            let event = self.event(EventKind::Checkpoint, Some(id), hero.room, feet);
            let (down, room) = (
                hero.controller.down(),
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

    /// Where a hero that has touched a checkpoint should come back: at its foot, if the hero fits
    /// there and comes down on safe ground. One that hangs over a pit would kill it for ever.
    fn safe_place_at(&self, hero: &Hero, checkpoint: Id) -> Result<Option<Point>, Error> {
        let (world, shape) = (&self.world, &self.character().shape);
        let (flag, body) = (
            world.collider(checkpoint)?.frame(),
            world.collider(hero.body())?,
        );
        let is_hazard = |id: Id| self.role(id) == Some(Role::Hazard);
        for feet in [
            Point::new(flag.x + flag.width as i32 / 2, flag.bottom()),
            hero.position(),
        ] {
            if !world
                .overlaps_shape(shape, feet, Filter::SOLIDS)?
                .is_empty()
            {
                continue;
            }
            for fall in 0..SAFE_FALL * shape.height() as i32 {
                let at = feet + body.down().unit() * fall;
                if (world
                    .overlaps_rect(shifted(shape.frame(), at), Filter::SENSORS)?
                    .into_iter())
                .any(is_hazard)
                {
                    break;
                }
                match world.floor_at(hero.body(), at)? {
                    Some(floor) if self.lifts().any(|(lift, _)| lift == floor) => break,
                    None if !body.rules().is_top_down() => {}
                    _ => return Ok(Some(feet)),
                }
            }
        }
        Ok(None)
    }
}
