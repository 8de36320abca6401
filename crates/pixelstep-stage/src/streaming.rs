//! Keeping the rooms near the heroes in the world.

use pixelstep::{Collider, Id, Point, Rect, Side};
use pixelstep_levels::Level;

use crate::error::quoted;
use crate::room::{Piece, Room, Source, gap, shifted};
use crate::{Error, ErrorKind, Role, Stage, clock};

impl Stage {
    /// The level of each room, in the order of their numbers.
    pub fn rooms(&self) -> impl ExactSizeIterator<Item = &Level> {
        self.rooms.all.iter().map(|room| &room.level)
    }

    /// The number of the room with exactly this [name](Level::name).
    ///
    /// # Errors
    /// If there is none.
    pub fn room_named(&self, name: &str) -> Result<usize, Error> {
        room_named(self.rooms(), name)
    }

    /// Where a room's (0, 0) is in the world. Add it to the positions of its objects and its art.
    ///
    /// # Errors
    /// If there is no such room.
    pub fn room_offset(&self, room: usize) -> Result<Point, Error> {
        let missing = || Error::new(ErrorKind::NoSuchRoom, format!("there is no room {room}"));
        Ok(self.rooms.all.get(room).ok_or_else(missing)?.offset)
    }

    /// The numbers of the rooms whose colliders are in the world.
    pub fn loaded_rooms(&self) -> impl Iterator<Item = usize> {
        self.things.loaded.iter().copied()
    }

    /// The number of the room that has a pixel. Where rooms lie over each other, as floors do, it is
    /// one on the floor of the first hero.
    pub fn room_at(&self, pixel: impl Into<Point>) -> Option<usize> {
        let here = self
            .heroes()
            .next()
            .map_or(self.rooms.first, |(_, hero)| hero.room);
        self.room_beside(here, pixel.into())
    }

    /// The room that has a pixel, among `room` and the others of its floor.
    #[inline]
    pub(crate) fn room_beside(&self, room: usize, pixel: Point) -> Option<usize> {
        let (all, own) = (&self.rooms.all, &self.rooms.all[room]);
        if own.bounds.contains(pixel) {
            return Some(room);
        }
        all.iter()
            .position(|it| it.floor == own.floor && it.bounds.contains(pixel))
    }

    /// Whether a body at `feet` has fallen `margin` past all that it could land on.
    #[inline]
    pub(crate) fn has_fallen_out(&self, feet: Point, down: Side, margin: u32) -> bool {
        match down {
            Side::Bottom => feet.y > self.bounds.bottom().saturating_add_unsigned(margin),
            Side::Top => feet.y < self.bounds.y.saturating_sub_unsigned(margin),
            Side::Right => feet.x > self.bounds.right().saturating_add_unsigned(margin),
            Side::Left => feet.x < self.bounds.x.saturating_sub_unsigned(margin),
        }
    }

    /// Loads and unloads rooms to suit where the heroes are. With no hero, they stay as they are.
    pub(crate) fn stream(&mut self) -> Result<(), Error> {
        let mut centres = Vec::new();
        for (_, hero) in self.heroes() {
            let room = &self.rooms.all[hero.room];
            centres.push((room.floor, room.bounds));
            // It may be falling through a gap, towards a room that is far from its last.
            if !room.bounds.contains(self.middle_above(hero.position())) {
                centres.push((
                    room.floor,
                    shifted(self.character().shape.frame(), hero.position()),
                ));
            }
        }
        if centres.is_empty() {
            return Ok(());
        }
        self.load_rooms_near(&centres)
    }

    /// The pixel by which a hero is in a room.
    #[inline]
    pub(crate) fn middle_above(&self, feet: Point) -> Point {
        feet.offset(0, -(self.character().height().div_ceil(2) as i32))
    }

    /// `centres` are areas, each on a floor.
    pub(crate) fn load_rooms_near(&mut self, centres: &[(usize, Rect)]) -> Result<(), Error> {
        let is_near = |room: &Room, &(floor, area): &(usize, Rect)| {
            floor == room.floor && gap(room.bounds, area) <= self.setup.play.room_margin.into()
        };
        let (mut wanted, loaded) = (Vec::new(), self.things.loaded.clone());
        for (number, room) in self.rooms.all.iter().enumerate() {
            wanted.extend(centres.iter().any(|it| is_near(room, it)).then_some(number));
        }
        only_in(&loaded, &wanted).try_for_each(|room| self.unload_room(room))?;
        only_in(&wanted, &loaded).try_for_each(|room| self.load_room(room))?;
        if wanted != loaded {
            self.things_mut().loaded = wanted;
        }
        Ok(())
    }

    fn load_room(&mut self, room: usize) -> Result<(), Error> {
        let rooms = self.rooms.clone();
        for piece in &rooms.all[room].pieces {
            let source = Source {
                room,
                origin: piece.origin,
            };
            let collider = match self.things.changed.get(&source) {
                None => piece.collider.clone(),
                Some(Some(_)) if piece.role != Some(Role::Crate) => self.take_from_shelf(source)?,
                Some(_) => continue,
            };
            let id = match &piece.route {
                Some(route) => clock::add_lift(&mut self.world, collider, route, self.ticks)?,
                None => self.world.add(collider)?,
            };
            let things = self.things_mut();
            things.changed.remove(&source);
            things.note(id, piece.role, Some(source));
            things
                .lifts
                .extend(piece.route.clone().map(|route| (id, route)));
        }
        for (source, _) in rooms.with_role(Role::Crate) {
            if let Some(&Some(shelved)) = self.things.changed.get(&source)
                && self.room_of_crate(source, self.things.shelf.collider(shelved)?) == room
            {
                let body = self.take_from_shelf(source)?;
                let id = self.world.add(body)?;
                self.things_mut().note(id, Some(Role::Crate), Some(source));
            }
        }
        Ok(())
    }

    fn unload_room(&mut self, room: usize) -> Result<(), Error> {
        let (rooms, ids) = (self.rooms.clone(), self.ids_by_source());
        for piece in &rooms.all[room].pieces {
            let source = Source {
                room,
                origin: piece.origin,
            };
            match ids.get(&source) {
                Some(&id) if piece.role != Some(Role::Crate) => {
                    self.straighten(id)?;
                    let left = self.world.remove(id)?;
                    if !is_unchanged(&left, piece) {
                        self.shelve(source, left)?;
                    }
                }
                _ => _ = self.things_mut().changed.entry(source).or_default(),
            }
        }
        for (source, _) in rooms.with_role(Role::Crate) {
            if let Some(&id) = ids.get(&source)
                && self.room_of_crate(source, self.world.collider(id)?) == room
            {
                let left = self.world.remove(id)?;
                self.shelve(source, left)?;
            }
        }
        self.forget_removed();
        Ok(())
    }

    /// A collider keeps no angle outside a world, so later turns would add to its present one.
    fn straighten(&mut self, id: Id) -> Result<(), Error> {
        if self.world.angle(id)? != 0.0 {
            let is_enabled = self.world.collider(id)?.is_enabled();
            self.world.set_enabled(id, false)?;
            self.world.turn_platform_to(id, 0.0)?;
            self.world.set_enabled(id, is_enabled)?;
        }
        Ok(())
    }

    /// A crate comes and goes with the room that it has been pushed into.
    fn room_of_crate(&self, Source { room, .. }: Source, body: &Collider) -> usize {
        (self.room_beside(room, body.position().offset(0, -1))).unwrap_or(room)
    }

    fn shelve(&mut self, source: Source, collider: Collider) -> Result<(), Error> {
        let things = self.things_mut();
        things
            .changed
            .insert(source, Some(things.shelf.add(collider)?));
        Ok(())
    }

    /// Its room will not give it again.
    fn take_from_shelf(&mut self, source: Source) -> Result<Collider, Error> {
        let things = self.things_mut();
        let shelved = things.changed.insert(source, None).flatten();
        Ok(things
            .shelf
            .remove(shelved.expect("the caller has looked"))?)
    }
}

/// The rooms of one sorted list that another lacks.
pub(crate) fn only_in(rooms: &[usize], others: &[usize]) -> impl Iterator<Item = usize> {
    (rooms.iter().copied()).filter(|room| others.binary_search(room).is_err())
}

/// A lift is put back by the clock, wherever it was.
fn is_unchanged(left: &Collider, piece: &Piece) -> bool {
    let start = piece.collider.position();
    (piece.route.is_some() || left.position() == start) && left.clone().at(start) == piece.collider
}

pub(crate) fn room_named<'a>(
    mut levels: impl Iterator<Item = &'a Level>,
    name: &str,
) -> Result<usize, Error> {
    let cause = || format!("there is no room named {}", quoted(name));
    (levels.position(|level| level.name() == name))
        .ok_or_else(|| Error::new(ErrorKind::NoSuchRoom, cause()))
}
