//! Moving several colliders at once: riders, rows and stacks.
//!
//! Everything here goes a pixel at a time and changes the world as it goes. A journal takes back
//! the part of a step that turns out not to work.

mod leader;
mod sideways;
mod vertical;

pub(crate) use self::leader::Leader;
use crate::collider::Kinds;
use crate::view::{Column, View};
use crate::world::{Entry, Few, Footing, Role, Slot};
use crate::{Id, Kind, Point, World};

/// The most bodies that one sideways step passes through, pushing and carrying. A longer row
/// does not move, and the top of a taller stack is left behind.
pub const MAX_CHAIN: usize = 256;

struct Undo {
    slot: Slot,
    position: Point,
    footing: Footing,
    role: Role,
}

#[derive(Clone, Copy)]
struct Checkpoint {
    journal: usize,
    sinks: usize,
}

/// What sets bodies moving.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Force {
    /// A body, which moves only its riders and pushable bodies.
    Body,
    /// A platform, which moves any body.
    Platform,
}

pub(crate) struct Crowd<'w> {
    pub world: &'w mut World,
    /// The body whose own move this is, if any.
    leader: Option<Slot>,
    journal: Few<Undo>,
    /// Bodies that have crossed and have yet to sink, which they do once all have crossed.
    sinks: Few<(Slot, i32)>,
    /// Bodies that could not step. Not asking them again keeps tangled piles from taking
    /// exponential time.
    refused: Few<(Slot, Force)>,
}

impl<'w> Crowd<'w> {
    pub(crate) fn new(world: &'w mut World) -> Self {
        Self {
            world,
            leader: None,
            journal: Few::new(),
            sinks: Few::new(),
            refused: Few::new(),
        }
    }

    /// Ends a one-pixel step.
    pub(crate) fn commit(&mut self) {
        for index in 0..self.sinks.len() {
            let (slot, depth) = self.sinks[index];
            (0..depth).all(|_| self.lower(slot));
        }
        for undo in &self.journal {
            self.world.entries[undo.slot].role = Role::Idle;
        }
        self.journal.clear();
        self.sinks.clear();
        self.refused.clear();
    }

    fn checkpoint(&self) -> Checkpoint {
        Checkpoint {
            journal: self.journal.len(),
            sinks: self.sinks.len(),
        }
    }

    fn roll_back(&mut self, to: Checkpoint) {
        self.sinks.truncate(to.sinks);
        for Undo {
            slot,
            position,
            footing,
            role,
        } in self.journal.drain(to.journal..).rev()
        {
            let entry = self.world.place(slot, position);
            (entry.motion.footing, entry.role) = (footing, role);
        }
    }

    fn entry(&self, slot: Slot) -> &Entry {
        &self.world.entries[slot]
    }

    fn change(&mut self, slot: Slot) -> &mut Entry {
        let entry = &mut self.world.entries[slot];
        self.journal.push(Undo {
            slot,
            position: entry.position,
            footing: entry.motion.footing,
            role: entry.role,
        });
        entry
    }

    fn displace(&mut self, slot: Slot, dx: i32, dy: i32) {
        let position = self.change(slot).position.plus(dx, dy);
        self.world.place(slot, position);
    }

    /// What blocks a body `dx`, `dy` from where it is.
    fn blockers(&self, slot: Slot, dx: i32, dy: i32) -> Few<&Entry> {
        let body = self.entry(slot);
        self.world
            .overlapped(body, body.kind.blockers(), body.placed().shifted(dx, dy))
    }

    fn is_stuck(&self, slot: Slot) -> bool {
        let body = self.entry(slot);
        let placed = body.placed();
        self.world
            .any_near(body, body.kind.blockers(), placed.frame, |other| {
                placed.overlaps(other.placed())
            })
    }

    /// A plain body walks out from under a crate, but takes it along when it is itself moved.
    fn carries(&self, slot: Slot) -> bool {
        self.entry(slot).kind != Kind::Body
            || self.leader != Some(slot) && self.world.grid.has_any(Kinds::SOLID_BODIES)
    }

    /// The bodies that a collider holds, whether they ride it or not.
    fn load(&self, slot: Slot) -> Few<Slot> {
        let carrier = self.entry(slot);
        let mut load = Few::new();
        self.world.visit_near(
            carrier,
            Kinds::BODIES,
            carrier.placed().frame.shifted(0, -1),
            |body| {
                if carrier.holds(body) {
                    load.push(body);
                }
            },
        );
        in_order(load)
    }

    /// The bodies that ride a collider. Each remembers it, so that none is carried twice in a tick.
    fn riders(&mut self, slot: Slot) -> Few<Slot> {
        let id = self.entry(slot).id;
        let mut riders = if self.carries(slot) {
            self.load(slot)
        } else {
            Few::new()
        };
        riders.retain(|&mut body| {
            let footing = self.entry(body).motion.footing;
            if footing == Footing::On(id) {
                return true;
            }
            let rides = self.world.ridden_by(self.entry(body)) == Some(id);
            if rides {
                self.change(body).motion.footing = Footing::On(id);
            }
            rides
        });
        riders
    }
}

/// The broad phase's order depends on its history, which a loaded snapshot does not share.
fn in_order(mut entries: Few<&Entry>) -> Few<Slot> {
    entries.sort_unstable_by_key(|entry| entry.order);
    entries.iter().map(|entry| entry.id.slot).collect()
}

impl World {
    /// A body rides its floor for as long as that holds it, and then whatever else does.
    pub(crate) fn ridden_by(&self, body: &Entry) -> Option<Id> {
        match body.motion.footing {
            Footing::Airborne => None,
            Footing::On(floor) if self.entry(floor).is_ok_and(|floor| floor.holds(body)) => {
                Some(floor)
            }
            _ => {
                let mut view = View::new(self, body);
                view.spot(body.position)
                    .is(Column::held)
                    .then(|| view.holder(body.position))?
            }
        }
    }
}
