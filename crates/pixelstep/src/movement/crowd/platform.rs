//! A platform's move among bodies.

use super::turn::Push;
use super::{Change, Crowd, Force, Role, Slots};
use crate::world::{Entry, Slot};
use crate::{Kind, PlatformMoved, Point, Side};

impl Crowd<'_> {
    /// Takes a vehicle to `moved.position`, and fills in the rest of `moved`. Its first part is the
    /// one that was moved. `near` has the bodies that it could touch, if none of them were moved.
    #[inline(never)]
    pub(crate) fn drive(&mut self, mut parts: Slots, mut near: Slots, moved: &mut PlatformMoved) {
        let (platform, mut crushed) = (parts[0], Slots::new());
        let axes = self.entry(platform).axes();
        self.crusher = (self.entry(platform).kind == Kind::Solid).then_some(platform);
        self.sort_by_age(&mut parts);
        self.sort_by_age(&mut near);
        near.dedup();
        self.note_overlaps(&parts, &near, &near, &mut crushed);
        loop {
            let way = axes.to_own(moved.position.minus(self.entry(platform).position));
            let side = match (way.x, way.y) {
                (0, 0) => break,
                (dx, 0) => Side::along_x(dx),
                (_, dy) => Side::along_y(dy),
            };
            self.journal.clear();
            let in_the_way = self.platform_step(&parts, axes.to_world(side), &near);
            self.finish_step();
            self.add_moved_bodies(&mut near);
            self.note_overlaps(&parts, &near, &in_the_way, &mut crushed);
        }
        self.report(crushed, moved);
    }

    pub(crate) fn report(&mut self, mut crushed: Slots, moved: &mut PlatformMoved) {
        if !crushed.is_empty() {
            self.sort_by_age(&mut crushed);
            crushed.dedup();
            moved.crushed = crushed.iter().map(|&body| self.entry(body).id).collect();
        }
        moved.encounters = self.log.take();
    }

    /// A solid crushes the bodies that it overlaps, and a sensor is reported for them. No step
    /// takes a body into a solid, so only those `in_the_way` can be crushed.
    pub(super) fn note_overlaps(
        &mut self,
        parts: &[Slot],
        near: &[Slot],
        in_the_way: &[Slot],
        crushed: &mut Slots,
    ) {
        let (entries, known) = (&self.world.entries, crushed.len());
        for part in parts.iter().map(|&part| &entries[part]) {
            let bodies = match part.kind {
                Kind::Solid => in_the_way,
                Kind::Sensor => near,
                _ => continue,
            };
            for body in bodies.iter().map(|&body| &entries[body]) {
                match part.kind {
                    _ if !(part.meets(body) && part.placed().overlaps(body.placed())) => {}
                    Kind::Sensor => self.log.touch(body, part.id),
                    _ => crushed.push(body.id.slot),
                }
            }
        }
        // Each pixel of a long move lists them again.
        if crushed.len() > known.max(near.len()) {
            self.sort_by_age(crushed);
            crushed.dedup();
        }
    }

    /// A body that was moved from afar may now be in the way.
    fn add_moved_bodies(&self, near: &mut Slots) {
        for &(slot, change) in &self.journal {
            let body = self.entry(slot);
            if matches!(change, Change::Went(_))
                && body.kind.is_body()
                && let Err(index) =
                    near.binary_search_by_key(&body.order, |&it| self.entry(it).order)
            {
                near.insert(index, slot);
            }
        }
    }

    /// Moves a vehicle one pixel, and returns the bodies that were in its way.
    ///
    /// What the step is for each body depends on that body's down: it is lifted, pressed or
    /// lowered, or it takes a sideways step of its own.
    fn platform_step(&mut self, parts: &[Slot], side: Side, near: &[Slot]) -> Slots {
        let (mut in_the_way, mut riders) = (Slots::new(), Slots::new());
        for &slot in near {
            let body = self.entry(slot);
            let is_lifted = body.down == side.opposite() && !body.rules.is_top_down();
            // A one-way pushes nothing.
            let is_in_way = |part: &Entry| {
                (is_lifted && !body.drops_through(part) || part.kind == Kind::Solid)
                    && part.stops(body, body.position, side.opposite())
            };
            if parts.iter().any(|&part| is_in_way(self.entry(part))) {
                in_the_way.push(slot);
            }
            if !is_lifted && body.may_ride() {
                let rides = |&part: &Slot| {
                    self.entry(part).holds(self.entry(slot)) && self.boards(slot, part)
                };
                if { parts.iter() }.any(rides) {
                    riders.push(slot);
                }
            }
        }
        if in_the_way.is_empty() && riders.is_empty() {
            parts.iter().for_each(|&part| self.displace(part, side, 1));
        } else {
            self.move_bodies_and_parts(parts, side, &in_the_way, &riders);
        }
        in_the_way
    }

    #[inline(never)]
    fn move_bodies_and_parts(
        &mut self,
        parts: &[Slot],
        side: Side,
        in_the_way: &[Slot],
        riders: &[Slot],
    ) {
        let steps = |&body: &Slot| {
            let body = self.entry(body);
            body.rules.is_top_down() || body.down.is_vertical() != side.is_vertical()
        };
        let split = |bodies: &[Slot]| -> (Slots, Slots) { bodies.iter().copied().partition(steps) };
        let ((pushed, shoved), (carried, lowered)) = (split(in_the_way), split(riders));
        let lowered = self.stack(parts[0], lowered);
        let (shoved, lowered) = (self.pending(&shoved), self.pending(&lowered));
        if !(pushed.is_empty() && carried.is_empty()) {
            self.push_and_carry(parts, side, pushed, carried);
        }
        parts.iter().for_each(|&part| self.displace(part, side, 1));
        for &(body, was) in &shoved {
            let is_lifted = self.entry(body).down != side;
            let force = match self.would_overlap(parts, Point::default(), body) {
                true => Force::Solid,
                false => Force::OneWay,
            };
            if self.entry(body).position == was && !self.shove(body, side, force) && is_lifted {
                self.journal.push((body, Change::Stopped(side)));
            }
        }
        self.follow(lowered);
    }

    fn push_and_carry(&mut self, parts: &[Slot], side: Side, mut pushed: Slots, mut riders: Slots) {
        let carry = Push::by_body(side);
        let push = Push {
            force: Force::Solid,
            ..carry
        };
        parts
            .iter()
            .for_each(|&part| self.set_role(part, Role::Leading));
        self.mark_waiting(&mut riders);
        self.sort_front_last(&mut pushed, side);
        for &body in pushed.iter().rev() {
            if self.would_overlap(parts, side.unit(), body)
                && !self.pass_on(body, push)
                && !self.is_stuck(body)
            {
                _ = self.press_through_gate(body, side) || self.wedge(parts, side, body);
            }
        }
        self.sort_front_last(&mut riders, side);
        for &rider in riders.iter().rev() {
            self.pass_on(rider, carry);
            self.note_if_left_behind(rider, side);
        }
    }

    /// A one-way never crushes, so a row that only one-ways stop is pressed through them.
    fn press_through_gate(&mut self, body: Slot, side: Side) -> bool {
        let row = self.row(body, side).unwrap_or_default();
        let is_gated = row.iter().any(|&member| self.is_at_one_way(member, side));
        if is_gated {
            for member in row {
                self.displace(member, side, 1);
                self.set_role(member, Role::Stepped);
            }
        }
        is_gated
    }

    /// Lifts a body that cannot be pushed just clear of the vehicle, if a slope's worth does it.
    fn wedge(&mut self, parts: &[Slot], side: Side, body: Slot) -> bool {
        let (rules, up) = (self.entry(body).rules, self.entry(body).down.opposite());
        let checkpoint = self.checkpoint();
        for _ in 0..rules.slope_max {
            if rules.is_top_down() || !self.shove(body, up, Force::Solid) {
                break;
            }
            if !self.would_overlap(parts, side.unit(), body) {
                return true;
            }
        }
        self.roll_back(checkpoint);
        false
    }

    /// Whether a body would be in a solid part that had gone so far.
    fn would_overlap(&self, parts: &[Slot], Point { x, y }: Point, body: Slot) -> bool {
        let body = self.entry(body);
        parts.iter().map(|&part| self.entry(part)).any(|part| {
            part.kind == Kind::Solid
                && part.meets(body)
                && part.placed().shifted(x, y).overlaps(body.placed())
        })
    }
}
