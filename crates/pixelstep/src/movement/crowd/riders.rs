//! Who rides what.

use super::map::SlotSet;
use super::{Change, Crowd, Role, Slots};
use crate::world::{Footing, Kinds, Slot};
use crate::{Kind, Side};

impl Crowd<'_> {
    /// The bodies that ride a body.
    pub(super) fn riders(&mut self, slot: Slot) -> Slots {
        let (carrier, mut riders) = (self.entry(slot), Slots::new());
        // A plain body walks out from under a crate, but takes it along when it is itself moved.
        let carries = carrier.kind != Kind::Body
            || self.leader != Some(slot) && self.world.grid.has_any(Kinds::SOLID_BODIES);
        if carries {
            let above = carrier.placed().frame.towards(carrier.down, -1);
            self.world
                .visit_near(carrier, carrier.kind.stopped_bodies(), above, |body| {
                    if carrier.can_carry(body) && carrier.holds(body) {
                        riders.push(body.id.slot);
                    }
                });
            self.sort_by_age(&mut riders);
            riders.retain(|&mut body| self.boards(body, slot));
        }
        riders
    }

    /// Whether a body rides a collider that holds it. If so it remembers that, so that it is not
    /// carried twice in a tick.
    pub(super) fn boards(&mut self, slot: Slot, carrier: Slot) -> bool {
        let (body, id) = (self.entry(slot), self.entry(carrier).id);
        let (attachments, footing) = (&self.world.attachments, body.motion.footing);
        let rides = body.may_ride()
            && attachments
                .anchor_of(slot)
                .is_none_or(|anchor| anchor == id)
            && attachments.anchor_of(carrier) != Some(body.id)
            && (footing == Footing::On(id) || self.world.ridden_by(body) == Some(id));
        if rides && footing != Footing::On(id) {
            self.journal.push((slot, Change::Footing(footing)));
            self.world.entries[slot].motion.footing = Footing::On(id);
        }
        rides
    }

    /// The `riders` of `carrier`, their riders, and so on.
    pub(super) fn stack(&mut self, carrier: Slot, riders: Slots) -> Slots {
        if riders.is_empty() || !self.world.grid.has_any(Kinds::SOLID_BODIES) {
            return riders;
        }
        let mut stack = SlotSet::new();
        riders.iter().for_each(|&rider| _ = stack.insert(rider));
        let mut next = 0;
        while let Some(&member) = stack.list.get(next) {
            next += 1;
            for rider in self.riders(member) {
                if rider != carrier {
                    stack.insert(rider);
                }
            }
        }
        stack.list
    }

    /// Marks a collider as about to step, and its whole stack as waiting, so that a rider high up
    /// is not mistaken for an obstacle. Leaves in `riders` those that it will take along.
    pub(super) fn lead(&mut self, carrier: Slot, riders: &mut Slots) {
        self.set_role(carrier, Role::Leading);
        riders.retain(|&mut rider| self.role(rider) != Role::Leading);
        let mut unmarked = Slots::from_slice(riders);
        while let Some(rider) = unmarked.pop() {
            if self.role(rider) == Role::Idle {
                self.set_role(rider, Role::Waiting);
                unmarked.extend_from_slice(&self.riders(rider));
            }
        }
    }

    /// Notes a rider that has been asked to come along, if it has not.
    pub(super) fn note_if_left_behind(&mut self, rider: Slot, side: Side) {
        if self.role(rider).is_yet_to_step() {
            self.journal.push((rider, Change::Stopped(side)));
        }
    }
}
