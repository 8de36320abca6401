//! A platform's move among bodies.

use super::turn::Push;
use super::{Change, Crowd, Force, Role, Slots};
use crate::world::{Entry, Slot};
use crate::{Kind, PlatformMoved, Side};

impl Crowd<'_> {
    /// Takes a platform to `moved.position`, and fills in the rest of `moved`. `near` has the
    /// bodies that it could touch on the way, if none of them were moved.
    #[inline(never)]
    pub(crate) fn drive(&mut self, platform: Slot, mut near: Slots, moved: &mut PlatformMoved) {
        let (axes, mut crushed) = (self.entry(platform).axes(), Slots::new());
        let is_solid = self.entry(platform).kind == Kind::Solid;
        self.crusher = is_solid.then_some(platform);
        self.sort_by_age(&mut near);
        self.note_overlaps(platform, &near, &mut crushed);
        loop {
            let way = axes.to_own(moved.position.minus(self.entry(platform).position));
            let side = match (way.x, way.y) {
                (0, 0) => break,
                (dx, 0) => Side::along_x(dx),
                (_, dy) => Side::along_y(dy),
            };
            self.journal.clear();
            let in_the_way = self.platform_step(platform, axes.to_world(side), &near);
            self.finish_step();
            self.add_moved_bodies(platform, &mut near);
            // No step takes a body into a solid, so only those in the way can be crushed.
            self.note_overlaps(
                platform,
                if is_solid { &in_the_way } else { &near },
                &mut crushed,
            );
        }
        if !crushed.is_empty() {
            moved.crushed = crushed.iter().map(|&body| self.entry(body).id).collect();
        }
        moved.encounters = self.log.take();
    }

    /// A solid crushes the bodies that it overlaps, and a sensor is reported for them.
    fn note_overlaps(&mut self, platform: Slot, bodies: &[Slot], crushed: &mut Slots) {
        let (entries, known) = (&self.world.entries, crushed.len());
        let platform = &entries[platform];
        for body in bodies.iter().map(|&body| &entries[body]) {
            match platform.kind {
                Kind::OneWay => return,
                _ if !platform.placed().overlaps(body.placed()) => {}
                Kind::Sensor => self.log.touch(body, platform.id),
                _ => crushed.push(body.id.slot),
            }
        }
        if crushed.len() > known.max(1) {
            self.sort_by_age(crushed);
            crushed.dedup();
        }
    }

    /// A body that was moved from afar may now be in the platform's way.
    fn add_moved_bodies(&self, platform: Slot, near: &mut Slots) {
        for &(slot, change) in &self.journal {
            let body = self.entry(slot);
            if matches!(change, Change::Went(_))
                && body.meets(self.entry(platform))
                && let Err(index) =
                    near.binary_search_by_key(&body.order, |&it| self.entry(it).order)
            {
                near.insert(index, slot);
            }
        }
    }

    /// Moves a platform one pixel, and returns the bodies that were in its way.
    ///
    /// What the step is for each body depends on that body's down: it is lifted, pressed or
    /// lowered, or it takes a sideways step of its own.
    fn platform_step(&mut self, slot: Slot, side: Side, near: &[Slot]) -> Slots {
        let (mut in_the_way, mut held) = (Slots::new(), Slots::new());
        let platform = self.entry(slot);
        for body in near.iter().map(|&body| self.entry(body)) {
            let is_lifted = body.down == side.opposite() && !body.rules.is_top_down();
            // A one-way pushes nothing.
            if (is_lifted || platform.kind == Kind::Solid)
                && platform.stops(body, body.position, side.opposite())
            {
                in_the_way.push(body.id.slot);
            }
            if !is_lifted && body.may_ride() && platform.holds(body) {
                held.push(body.id.slot);
            }
        }
        if in_the_way.is_empty() && held.is_empty() {
            self.displace(slot, side, 1);
        } else {
            held.retain(|&mut body| self.boards(body, slot));
            self.move_bodies_and_platform(slot, side, &in_the_way, &held);
        }
        in_the_way
    }

    #[inline(never)]
    fn move_bodies_and_platform(
        &mut self,
        platform: Slot,
        side: Side,
        in_the_way: &[Slot],
        riders: &[Slot],
    ) {
        let steps = |body: &Entry| {
            body.rules.is_top_down() || body.down.is_vertical() != side.is_vertical()
        };
        let split = |bodies: &[Slot]| {
            let (mut across, mut along) = (Slots::new(), Slots::new());
            for &body in bodies {
                (if steps(self.entry(body)) {
                    &mut across
                } else {
                    &mut along
                })
                .push(body);
            }
            (across, along)
        };
        let ((pushed, shoved), (carried, lowered)) = (split(in_the_way), split(riders));
        let lowered = self.stack(platform, lowered);
        let (shoved, lowered) = (self.pending(&shoved), self.pending(&lowered));
        if !(pushed.is_empty() && carried.is_empty()) {
            self.push_and_carry(platform, side, pushed, carried);
        }
        self.displace(platform, side, 1);
        let force = match self.entry(platform).kind {
            Kind::Solid => Force::Solid,
            _ => Force::OneWay,
        };
        for &(body, was) in &shoved {
            let is_lifted = self.entry(body).down != side;
            if self.entry(body).position == was && !self.shove(body, side, force) && is_lifted {
                self.journal.push((body, Change::Stopped(side)));
            }
        }
        self.follow(lowered);
    }

    fn push_and_carry(&mut self, platform: Slot, side: Side, mut pushed: Slots, mut riders: Slots) {
        let carry = Push::by_body(side);
        let push = Push {
            force: Force::Solid,
            ..carry
        };
        self.lead(platform, &mut riders);
        self.sort_front_last(&mut pushed, side);
        for &body in pushed.iter().rev() {
            if self.would_overlap(platform, side, body)
                && !self.pass_on(body, push)
                && !self.is_stuck(body)
            {
                _ = self.press_through_gate(body, side) || self.wedge(platform, side, body);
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

    /// Lifts a body that cannot be pushed just clear of the platform, if a slope's worth does it.
    fn wedge(&mut self, platform: Slot, side: Side, body: Slot) -> bool {
        let (rules, up) = (self.entry(body).rules, self.entry(body).down.opposite());
        let checkpoint = self.checkpoint();
        for _ in 0..rules.slope_max {
            if rules.is_top_down() || !self.shove(body, up, Force::Solid) {
                break;
            }
            if !self.would_overlap(platform, side, body) {
                return true;
            }
        }
        self.roll_back(checkpoint);
        false
    }

    fn would_overlap(&self, platform: Slot, side: Side, body: Slot) -> bool {
        let body = self.entry(body);
        self.entry(platform)
            .stops(body, body.position, side.opposite())
    }
}
