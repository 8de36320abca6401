//! Who rides what.

use super::map::SlotSet;
use super::{Change, Crowd};
use crate::Kind;
use crate::world::{Few, Footing, Kinds, Slot};

impl Crowd<'_> {
    /// The bodies that ride a body.
    pub(super) fn riders(&mut self, slot: Slot) -> Few<Slot> {
        let (carrier, mut riders) = (self.entry(slot), Few::new());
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
    pub(super) fn stack(&mut self, carrier: Slot, riders: Few<Slot>) -> Few<Slot> {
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
}
