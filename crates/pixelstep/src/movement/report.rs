//! What moves return.

use alloc::vec::Vec;

use crate::hint::seldom;
use crate::{Id, Point, Side, World};

/// What stopped a body.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Hit {
    /// The collider in the way; of several, the one that most of the body's pixels ran into.
    pub id: Id,
    /// The side of the body that touches it.
    pub side: Side,
}

/// The result of moving a body.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Moved {
    /// Where the body is now.
    pub position: Point,
    /// What it stood on when the move ended. `None` in the air, while going up, and while sliding
    /// down a steep face. [`World::floor`](crate::World::floor) says what it rides by now.
    pub floor: Option<Id>,
    /// What stopped it along the world's `x`, or would have if the velocity had been enough for a pixel.
    pub blocked_x: Option<Hit>,
    /// As `blocked_x`, along the world's `y`. Landing exactly on a floor is not a block.
    pub blocked_y: Option<Hit>,
    /// It stopped [at a ledge](crate::Rules::with_stop_at_ledges). The blocked axis then names
    /// its floor.
    pub at_ledge: bool,
    /// It began inside a solid. See [`World::unstick`](crate::World::unstick).
    pub stuck: bool,
    /// The sensors that it overlapped anywhere from the start of the move to the end, in the order
    /// in which it reached them.
    pub sensors: Vec<Id>,
    /// What the bodies that it pushed or carried met, in the order in which they were added.
    pub encounters: Vec<Encounter>,
}

/// The result of moving a platform.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct PlatformMoved {
    /// Where the platform is now.
    pub position: Point,
    /// The bodies that it overlapped during the move because they had nowhere to go, in the order
    /// in which they were added.
    pub crushed: Vec<Id>,
    /// What the bodies that it pushed or carried met, in the order in which they were added. A
    /// moving sensor also lists each body that it overlapped anywhere on its way.
    pub encounters: Vec<Encounter>,
}

/// What a body met during the move of another collider. A body that met nothing has none.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Encounter {
    /// The body.
    pub body: Id,
    /// The first thing that kept it from going along with what it rides or is attached to.
    pub blocked: Option<Hit>,
    /// The sensors that it overlapped, in the order in which it reached them.
    pub sensors: Vec<Id>,
}

impl Moved {
    /// Takes out what a move may or may not meet.
    #[cfg_attr(not(pixelstep_small), inline(always))]
    pub(super) fn clear(&mut self) {
        (self.blocked_x, self.blocked_y, self.at_ledge) = (None, None, false);
        self.sensors.clear();
        if !self.encounters.is_empty() {
            seldom();
            self.encounters.clear();
        }
    }

    /// Makes it the report of itself and then `next`, as one move.
    pub(super) fn merge(&mut self, next: Self, world: &World) {
        (self.position, self.floor, self.at_ledge) = (next.position, next.floor, next.at_ledge);
        self.blocked_x = next.blocked_x.or(self.blocked_x);
        self.blocked_y = next.blocked_y.or(self.blocked_y);
        self.stuck |= next.stuck;
        add_new(&mut self.sensors, next.sensors);
        merge_encounters(&mut self.encounters, next.encounters, world);
    }
}

impl PlatformMoved {
    /// Adds what one of its parts did.
    pub(super) fn merge(&mut self, part: Self, world: &World) {
        for body in part.crushed {
            if let Err(index) =
                (self.crushed).binary_search_by_key(&age(world, body), |&it| age(world, it))
            {
                self.crushed.insert(index, body);
            }
        }
        merge_encounters(&mut self.encounters, part.encounters, world);
    }
}

fn merge_encounters(all: &mut Vec<Encounter>, later: Vec<Encounter>, world: &World) {
    for next in later {
        match all.binary_search_by_key(&age(world, next.body), |it| age(world, it.body)) {
            Ok(index) => {
                all[index].blocked = all[index].blocked.or(next.blocked);
                add_new(&mut all[index].sensors, next.sensors);
            }
            Err(index) => all.insert(index, next),
        }
    }
}

fn add_new(all: &mut Vec<Id>, later: Vec<Id>) {
    for id in later {
        if !all.contains(&id) {
            all.push(id);
        }
    }
}

fn age(world: &World, id: Id) -> u64 {
    world.entries[id.slot].order
}
