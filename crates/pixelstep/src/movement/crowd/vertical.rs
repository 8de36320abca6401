//! Lifting, pressing and lowering stacks.

use super::{Crowd, Force, in_order};
use crate::collider::Kinds;
use crate::world::{Few, Role, Slot};
use crate::{Kind, Point};

/// Bodies, each with where it was before the step: one that has left there has had its move.
type Pending = Few<(Slot, Point)>;

impl Crowd<'_> {
    /// Returns the bodies that were in its way.
    pub(crate) fn platform_up(&mut self, platform: Slot) -> Few<Slot> {
        let load = self.load(platform);
        let lifted = self.movable(&load);
        self.displace(platform, 0, -1);
        self.shove_each(&lifted, -1);
        load
    }

    /// Returns the bodies that were in its way.
    pub(crate) fn platform_down(&mut self, platform: Slot) -> Few<Slot> {
        let riders = self.stack(platform);
        let in_the_way = self.pushed_by(platform, 0, 1);
        let pressed = self.movable(&in_the_way);
        self.displace(platform, 0, 1);
        self.shove_each(&pressed, 1);
        self.follow(riders);
        in_the_way
    }

    /// The bodies that a platform would overlap `dx`, `dy` on. A one-way pushes none.
    pub(super) fn pushed_by(&self, platform: Slot, dx: i32, dy: i32) -> Few<Slot> {
        let platform = self.entry(platform);
        if platform.kind == Kind::OneWay {
            return Few::new();
        }
        let there = platform.placed().shifted(dx, dy);
        in_order(self.world.overlapped(platform, Kinds::BODIES, there))
    }

    fn movable(&self, bodies: &[Slot]) -> Pending {
        bodies
            .iter()
            .filter(|&&body| !self.is_stuck(body))
            .map(|&body| (body, self.entry(body).position))
            .collect()
    }

    fn shove_each(&mut self, bodies: &Pending, dy: i32) {
        for &(body, was) in bodies {
            if self.entry(body).position == was {
                self.shove(body, dy, Force::Platform);
            }
        }
    }

    /// Moves a body a pixel up or down, through one-ways, with the bodies in its way. All move or
    /// none. By a body's force, those in the way must be its own stack of riders.
    pub(super) fn shove(&mut self, body: Slot, dy: i32, force: Force) -> bool {
        let mut group = Few::from_slice(&[body]);
        let mut next = 0;
        while let Some(&member) = group.get(next) {
            next += 1;
            if self.entry(member).position.plus(0, dy).checked().is_err() {
                return false;
            }
            for other in self.blockers(member, 0, dy) {
                if !group.contains(&other.id.slot) {
                    if !other.kind.is_body() || other.role == Role::Escort {
                        return false;
                    }
                    group.push(other.id.slot);
                }
            }
        }
        let moves = force == Force::Platform || group.len() == 1 || {
            let stack = self.stack(body);
            group[1..]
                .iter()
                .all(|member| stack.iter().any(|(rider, _)| rider == member))
        };
        if moves {
            group
                .iter()
                .for_each(|&member| self.displace(member, 0, dy));
        }
        moves
    }

    /// Moves a body and its riders a pixel down, unless it is held.
    pub(super) fn lower(&mut self, body: Slot) -> bool {
        let can_fall = self.can_fall(body);
        if can_fall {
            let riders = self.stack(body);
            self.displace(body, 0, 1);
            self.follow(riders);
        }
        can_fall
    }

    fn can_fall(&self, body: Slot) -> bool {
        let body = self.entry(body);
        let kinds = body.kind.blockers() | Kinds::ONE_WAYS;
        let below = body.placed().frame.shifted(0, 1);
        body.position.plus(0, 1).checked().is_ok()
            && !self
                .world
                .any_near(body, kinds, below, |other| other.holds(body))
    }

    /// The riders of a collider, their riders, and so on.
    fn stack(&mut self, carrier: Slot) -> Pending {
        let mut stack = self.riders(carrier);
        let mut next = 0;
        while let Some(&member) = stack.get(next) {
            next += 1;
            for rider in self.riders(member) {
                if rider != carrier && !stack.contains(&rider) {
                    stack.push(rider);
                }
            }
        }
        stack.retain(|&mut rider| self.entry(rider).role != Role::Escort);
        self.movable(&stack)
    }

    /// Lets each rider go down a pixel once nothing holds it, in whatever order that takes.
    fn follow(&mut self, mut riders: Pending) {
        loop {
            let waiting = riders.len();
            riders.retain(|&mut (rider, was)| {
                if self.entry(rider).position == was && self.can_fall(rider) {
                    self.displace(rider, 0, 1);
                }
                self.entry(rider).position == was
            });
            if riders.len() == waiting {
                return;
            }
        }
    }
}
