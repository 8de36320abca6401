//! Hashes that are the same on every processor. Saves hold them, so they must never change.

use pixelstep::{Point, World};
use pixelstep_levels::Route;

use crate::hero::Life;
use crate::room::{Origin, Rooms, Source, objects};
use crate::{Error, Stage};

#[derive(Default)]
struct Hash(u64);

impl Hash {
    fn add(&mut self, words: impl IntoIterator<Item = u64>) {
        for word in words {
            let mixed = (self.0 ^ word)
                .wrapping_add(1)
                .wrapping_mul(0x9e37_79b9_7f4a_7c15);
            self.0 = mixed ^ mixed >> 29;
        }
    }

    fn add_in_any_order<T>(&mut self, items: impl Iterator<Item = T>, add: impl Fn(&mut Self, T)) {
        let hashes = items.map(|item| {
            let mut hash = Self::default();
            add(&mut hash, item);
            hash.0
        });
        self.add([hashes.fold(0, u64::wrapping_add)]);
    }

    fn add_point(&mut self, Point { x, y }: Point) {
        self.add([x as u64, y as u64]);
    }

    fn add_text(&mut self, text: &str) {
        self.add(text.bytes().map(u64::from).chain([u64::MAX]));
    }

    fn add_route(&mut self, route: &Route) {
        self.add([route.speed().to_bits().into(), route.is_loop().into()]);
        route
            .points()
            .iter()
            .for_each(|&point| self.add_point(point));
    }

    fn add_source(&mut self, Source { room, origin }: Source) {
        let words = match origin {
            Origin::Part(part) => [room, 0, part, 0],
            Origin::Patch(part, patch) => [room, 1, part, patch],
            Origin::Object(object) => [room, 2, object, 0],
        };
        self.add(words.map(|word| word as u64));
    }
}

impl Stage {
    /// A hash of the world, the heroes, the clock and all that has been taken or opened. It is the
    /// same on every processor, in a clone and in a loaded save, and quick enough for every tick.
    pub fn checksum(&self) -> u64 {
        let (mut hash, things, play) = (Hash::default(), &*self.things, self.setup.play);
        hash.add([self.world.checksum(), things.shelf.checksum(), self.ticks]);
        hash.add([
            play.respawn_ticks.into(),
            play.ice_ticks.into(),
            play.room_margin.into(),
        ]);
        for (number, hero) in self.heroes() {
            let life = match hero.life {
                Life::Alive => 0,
                Life::Doomed => 1,
                Life::Dead(ticks) => 2 + u64::from(ticks),
            };
            let floor = hero.moved.floor.map_or(0, |floor| floor.to_bits());
            let (feel, home) = (hero.feel(), hero.checkpoint);
            let grip = [
                Some(feel.ticks_to_run()),
                feel.ticks_to_stop(),
                feel.ticks_to_turn(),
            ];
            hash.add([
                number as u64,
                hero.controller.checksum(),
                life,
                floor,
                hero.room as u64,
            ]);
            hash.add([hero.deaths.into(), hero.pickups.into(), home.room as u64]);
            hash.add(grip.map(|ticks| ticks.map_or(u64::MAX, u64::from)));
            hash.add_point(home.feet);
            hash.add_point(home.down.unit());
            hash.add(hero.inside.iter().map(|id| id.to_bits()));
        }
        let known = things
            .known
            .iter()
            .filter(|&(&id, _)| self.world.contains(id));
        hash.add_in_any_order(known, |hash, (id, thing)| {
            hash.add([
                id.to_bits(),
                thing.role.map_or(u64::MAX, |role| role as u64),
            ]);
        });
        for (id, route) in self.lifts() {
            hash.add([id.to_bits()]);
            hash.add_route(route);
        }
        things.keys.iter().for_each(|&key| hash.add_source(key));
        hash.add_in_any_order(things.changed.iter(), |hash, (&source, shelved)| {
            hash.add_source(source);
            hash.add([shelved.map_or(0, |id| id.to_bits())]);
        });
        hash.0
    }
}

impl Rooms {
    /// A hash of all in the levels that a save relies on. Their art can change.
    pub(crate) fn fingerprint(&self) -> Result<u64, Error> {
        let mut hash = Hash::default();
        for room in &self.all {
            let mut world = World::new();
            for part in room.level.parts() {
                world.add(part.collider())?;
                hash.add_text(part.name());
                hash.add_text(part.material().unwrap_or_default());
                part.route().inspect(|route| hash.add_route(route));
            }
            hash.add([world.checksum()]);
            hash.add_point(room.offset);
            for object in objects(&room.level) {
                hash.add_text(&object.class);
                hash.add_text(&object.name);
                hash.add_point(Point::new(object.bounds.x, object.bounds.y));
                hash.add([object.bounds.width.into(), object.bounds.height.into()]);
            }
        }
        Ok(hash.0)
    }
}
