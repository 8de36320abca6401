//! Moving stacks straight: lifting, pressing and lowering them.

use super::map::SlotSet;
use super::{Change, Crowd, Force, Role, Slots};
use crate::short::copy_of;
use crate::world::{Few, Slot};
use crate::{Point, Side};

/// Bodies, each with where it was before the step: one that has left there has had its move.
pub(super) type Pending = Few<(Slot, Point)>;

impl Crowd<'_> {
    /// Those of `bodies` that can be moved at all.
    pub(super) fn pending(&self, bodies: &[Slot]) -> Pending {
        let mut pending = Pending::new();
        for &body in bodies {
            if self.role(body) != Role::Leading && !self.is_stuck(body) {
                pending.push((body, self.entry(body).position));
            }
        }
        pending
    }

    /// Moves a body a pixel straight towards `side`, with the bodies in its way. All move or none.
    pub(super) fn shove(&mut self, body: Slot, side: Side, force: Force) -> bool {
        let Some(row) = self.row(body, side) else {
            return false;
        };
        let moves = (force == Force::Solid
            || !row.iter().any(|&member| self.is_at_one_way(member, side)))
            && (force > Force::Body || self.takes_along(body, &row[1..]));
        if moves {
            row.iter().for_each(|&member| self.hold_clingers(member));
            row.iter()
                .for_each(|&member| self.displace(member, side, 1));
        }
        moves
    }

    /// A body, the bodies that block its way towards `side`, those that block them, and so on.
    /// `None` if anything fixed blocks one of them.
    pub(super) fn row(&self, body: Slot, side: Side) -> Option<Slots> {
        let mut row = SlotSet::new();
        row.insert(body);
        let mut next = 0;
        while let Some(&member) = row.list.get(next) {
            next += 1;
            self.entry(member)
                .position
                .towards(side, 1)
                .checked()
                .ok()?;
            for &slot in &self.blockers(member, side) {
                let other = self.entry(slot);
                if row.insert(slot) && (!other.kind.is_body() || self.role(slot) == Role::Leading) {
                    return None;
                }
            }
        }
        Some(row.list)
    }

    /// Whether all of `others` go with a body: as its stack of riders, attached, or both in turn.
    fn takes_along(&mut self, body: Slot, others: &[Slot]) -> bool {
        if others.is_empty() {
            return true;
        }
        let mut own = SlotSet::new();
        own.insert(body);
        // Each of these brings its whole stack.
        let (mut bases, mut next): (Few<_>, _) = (copy_of(&[body]), 0);
        while let Some(base) = bases.pop() {
            for (rider, _) in self.stack_on(base) {
                own.insert(rider);
            }
            while let Some(&member) = own.list.get(next) {
                next += 1;
                self.hold_clingers(member);
                let attached = self.world.attachments.attached_to(member);
                bases.extend(attached.filter(|&slot| own.insert(slot)));
            }
        }
        others.iter().all(|&other| own.contains(other))
    }

    /// Moves a body and its riders a pixel down, unless it is held.
    pub(super) fn lower(&mut self, body: Slot) -> bool {
        self.hold_clingers(body);
        let can_fall = self.can_fall(body);
        // What holds it may be hanging from it.
        if !can_fall && !self.world.attachments.is_anchor(body) {
            return false;
        }
        let (riders, down) = (self.stack_on(body), self.entry(body).down);
        if can_fall {
            self.displace(body, down, 1);
        } else if !self.shove(body, down, Force::Body) {
            return false;
        }
        self.follow(riders);
        true
    }

    fn can_fall(&self, body: Slot) -> bool {
        let (at, down) = (self.entry(body).position, self.entry(body).down);
        at.towards(down, 1).checked().is_ok()
            && self.blockers(body, down).is_empty()
            && !self.is_at_one_way(body, down)
    }

    fn stack_on(&mut self, body: Slot) -> Pending {
        let riders = self.riders(body);
        let stack = self.stack(body, riders);
        self.pending(&stack)
    }

    /// Lets each rider go down a pixel once nothing holds it, in whatever order that takes.
    pub(super) fn follow(&mut self, mut riders: Pending) {
        let mut waiting = 0;
        while waiting != riders.len() {
            waiting = riders.len();
            riders.retain_mut(|&mut (rider, was)| {
                if self.entry(rider).position == was && self.can_fall(rider) {
                    self.displace(rider, self.entry(rider).down, 1);
                }
                self.entry(rider).position == was
            });
        }
        for &(rider, _) in &riders {
            self.journal
                .push((rider, Change::Stopped(self.entry(rider).down)));
        }
    }

    /// Moves a body and its riders a pixel straight towards `side`, if the way is free.
    pub(super) fn shift(&mut self, body: Slot, side: Side) -> bool {
        let down = self.entry(body).down;
        if side == down {
            self.lower(body)
        } else if side == down.opposite() {
            self.shove(body, side, Force::Body)
        } else {
            self.level_step(body, side)
        }
    }
}
