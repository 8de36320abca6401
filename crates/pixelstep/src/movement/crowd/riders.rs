//! Who rides what.

use super::map::SlotSet;
use super::{Change, Crowd, Role, Slots};
use crate::short::copy_of;
use crate::world::{Footing, Kinds, Slot};
use crate::{Kind, Side};

impl Crowd<'_> {
    /// The bodies that ride a body, and have its down.
    pub(super) fn riders(&mut self, slot: Slot) -> Slots {
        // A plain body walks out from under a crate, but takes it along when it is itself moved.
        if self.entry(slot).kind == Kind::Body && self.leader == Some(slot) && !self.is_lifting {
            return Slots::new();
        }
        self.hold_clingers(slot);
        let (down, mut riders) = (self.entry(slot).down, Slots::new());
        self.find_held(slot, down, &mut riders);
        if riders.is_empty() {
            return riders;
        }
        if self.is_lifting && self.leader == Some(slot) {
            // It cannot prise up what also rests on the ground.
            let scenery = Kinds::of(&[Kind::Solid, Kind::OneWay]);
            riders.retain_mut(|&mut body| {
                let body = self.entry(body);
                !self.world.is_stopped(body, body.position, down, scenery)
            });
        }
        riders.retain_mut(|&mut body| self.boards(body, slot));
        riders
    }

    /// Adds the bodies with that `down` that a body holds, in the order of adding.
    fn find_held(&self, slot: Slot, down: Side, held: &mut Slots) {
        let carrier = self.entry(slot);
        if carrier.can_carry() {
            let above = carrier.placed().frame.towards(down, -1);
            (self.world).visit_near(carrier, carrier.kind.stopped_bodies(), above, |body| {
                if body.down == down && carrier.holds(body) {
                    held.push(body.id.slot);
                }
            });
            self.sort_by_age(held);
        }
    }

    /// A *clinger* rides a solid body that has another down. What is sideways for one is up or down
    /// for the other, so it goes along as an attached body does, and is one until the step ends.
    pub(super) fn hold_clingers(&mut self, slot: Slot) {
        let (carrier, mut held) = (self.entry(slot), Slots::new());
        if !self.world.has_turned_bodies || !Kinds::SOLID_BODIES.has(carrier.kind) {
            return;
        }
        for down in [Side::Left, Side::Right, Side::Top, Side::Bottom] {
            if down != carrier.down {
                self.find_held(slot, down, &mut held);
            }
        }
        // Two solid bodies with opposite downs are each other's floor, and neither gives way.
        held.retain_mut(|&mut body| {
            self.entry(body).kind == Kind::Body || self.entry(body).down != carrier.down.opposite()
        });
        for body in held {
            let is_free = self.world.attachments.anchor_of(body).is_none();
            if is_free && self.leader != Some(body) && self.boards(body, slot) {
                (self.world.attachments).set(body, Some(self.world.entries[slot].id));
                self.clingers.push(body);
            }
        }
    }

    pub(super) fn release_clingers(&mut self) {
        for body in self.clingers.drain(..) {
            self.world.attachments.set(body, None);
        }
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
        if !riders.is_empty() {
            self.mark_waiting(riders);
        }
    }

    pub(super) fn mark_waiting(&mut self, riders: &mut Slots) {
        riders.retain_mut(|&mut rider| self.role(rider) != Role::Leading);
        let mut unmarked: Slots = copy_of(riders);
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
