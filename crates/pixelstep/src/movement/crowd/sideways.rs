//! Pushing rows and carrying riders. Each body takes its own step, the farthest one first.

use super::{Crowd, Force, MAX_CHAIN};
use crate::Kind;
use crate::collider::Kinds;
use crate::movement::steps::{Gait, Step, Stop};
use crate::view::{Company, View};
use crate::world::{Entry, Few, Footing, Role, Slot};

/// A step as it is passed from body to body.
#[derive(Clone, Copy)]
struct Push {
    direction: i32,
    force: Force,
    /// How many bodies have passed it on.
    depth: usize,
}

impl Crowd<'_> {
    /// Returns the bodies that were in its way.
    pub(crate) fn platform_sideways(&mut self, platform: Slot, direction: i32) -> Few<Slot> {
        let riders = self.escort(platform);
        let push = Push {
            direction,
            force: Force::Platform,
            depth: 0,
        };
        let in_the_way = self.front_first(self.pushed_by(platform, direction, 0), direction);
        for &body in &in_the_way {
            if self.would_overlap(platform, direction, body) && !self.pass_on(body, push) {
                self.wedge(platform, direction, body);
            }
        }
        self.carry(riders, push);
        self.displace(platform, direction, 0);
        in_the_way
    }

    /// A body's own step: by the rules, or `level` without pushing. If it fails, nothing has moved.
    pub(super) fn own_step(&mut self, body: Slot, gait: Gait, level: bool) -> Result<Step, Stop> {
        self.advance(
            body,
            gait,
            Push {
                direction: gait.direction,
                force: Force::Body,
                depth: 0,
            },
            level,
        )
    }

    /// Marks a collider as about to step, and returns the riders that it will take along.
    fn escort(&mut self, carrier: Slot) -> Few<Slot> {
        let mut riders = self.riders(carrier);
        self.change(carrier).role = Role::Escort;
        riders.retain(|&mut rider| self.entry(rider).role != Role::Escort);
        // The whole stack, so that a rider high up is not mistaken for an obstacle.
        let mut unmarked = riders.clone();
        while let Some(rider) = unmarked.pop() {
            if self.entry(rider).role == Role::Idle {
                self.change(rider).role = Role::Due;
                unmarked.extend(self.riders(rider));
            }
        }
        riders
    }

    fn carry(&mut self, riders: Few<Slot>, push: Push) {
        for rider in self.front_first(riders, push.direction) {
            self.pass_on(
                rider,
                Push {
                    force: Force::Body,
                    ..push
                },
            );
        }
    }

    /// Has a body that is pushed or carried take its step, unless it has had its turn.
    fn pass_on(&mut self, body: Slot, push: Push) -> bool {
        let entry = self.entry(body);
        if !matches!(entry.role, Role::Idle | Role::Due)
            || self
                .refused
                .iter()
                .any(|&(slot, force)| slot == body && force >= push.force)
        {
            return false;
        }
        let gait = Gait {
            direction: push.direction,
            may_walk: entry.motion.footing != Footing::Airborne,
            stops_at_ledges: false,
        };
        let push = Push {
            depth: push.depth + 1,
            ..push
        };
        let stepped = push.depth <= MAX_CHAIN
            && !self.is_stuck(body)
            && self.advance(body, gait, push, false).is_ok();
        if !stepped {
            self.refused.push((body, push.force));
        }
        stepped
    }

    fn advance(&mut self, body: Slot, gait: Gait, push: Push, level: bool) -> Result<Step, Stop> {
        let checkpoint = self.checkpoint();
        let riders = self.escort(body);
        let step = if level {
            let is_free = self
                .blockers(body, push.direction, 0)
                .iter()
                .all(|other| riders.contains(&other.id.slot));
            if is_free {
                Ok(Step::LEVEL)
            } else {
                Err(Stop::Wall)
            }
        } else {
            self.push_and_decide(body, &riders, gait, push)
        };
        let step = step.and_then(|step| self.take(body, riders, step, push));
        if step.is_err() {
            self.roll_back(checkpoint);
        }
        step
    }

    /// Pushes the bodies in the way, and decides the step. If one of them cannot go, or the body
    /// could not follow, none does, and they count as scenery.
    fn push_and_decide(
        &mut self,
        body: Slot,
        riders: &[Slot],
        gait: Gait,
        push: Push,
    ) -> Result<Step, Stop> {
        if self.world.grid.has_any(Kinds::SOLID_BODIES) {
            let checkpoint = self.checkpoint();
            let ahead = self.front_first(self.in_the_way(body, riders, push), push.direction);
            let gave_way = !ahead.is_empty()
                && ahead.iter().all(|&other| {
                    self.entry(other).role == Role::Stepped || self.pass_on(other, push)
                });
            if gave_way
                && let step = self.decide(body, riders, gait)
                && step != Err(Stop::Wall)
            {
                return step;
            }
            self.roll_back(checkpoint);
        }
        self.decide(body, riders, gait)
    }

    /// The bodies that block the next column, at the least height at which nothing fixed does.
    #[inline(never)]
    fn in_the_way(&self, body: Slot, riders: &[Slot], push: Push) -> Few<Slot> {
        let entry = self.entry(body);
        let gives_way = |other: &Entry| {
            let movable = match push.force {
                Force::Platform => other.kind.is_body(),
                Force::Body => other.kind == Kind::PushableBody,
            };
            other.role == Role::Due || other.role == Role::Idle && movable && !other.holds(entry)
        };
        let cleared = (0..=entry.rules.walking_reach()).find_map(|rise| {
            let mut blockers = self.blockers(body, push.direction, -rise);
            blockers.retain(|other| other.role != Role::Escort && !riders.contains(&other.id.slot));
            blockers
                .iter()
                .all(|other| gives_way(other))
                .then(|| blockers.iter().map(|other| other.id.slot).collect())
        });
        cleared.unwrap_or_default()
    }

    #[inline(never)]
    fn decide(&self, body: Slot, riders: &[Slot], gait: Gait) -> Result<Step, Stop> {
        let body = self.entry(body);
        let company = Company {
            ignored: riders,
            escorts_move: gait.direction,
        };
        let step = View::in_company(self.world, body, company).step(body.position, gait)?;
        body.position
            .plus(gait.direction, step.dy())
            .checked()
            .map(|_| step)
            .or(Err(Stop::Wall))
    }

    fn take(
        &mut self,
        body: Slot,
        riders: Few<Slot>,
        step: Step,
        push: Push,
    ) -> Result<Step, Stop> {
        let alone = riders.is_empty();
        if !alone {
            let mut pixels = 0..step.before.abs();
            if !pixels.all(|_| {
                if step.before < 0 {
                    self.shove(body, -1, Force::Body)
                } else {
                    self.lower(body)
                }
            }) {
                return Err(Stop::Wall);
            }
            self.carry(riders, push);
            // The rules did not see the riders, and one that was left behind may be in the way.
            if self
                .blockers(body, push.direction, 0)
                .iter()
                .any(|other| other.role != Role::Escort)
            {
                return Err(Stop::Wall);
            }
        }
        self.displace(body, push.direction, if alone { step.before } else { 0 });
        self.change(body).role = Role::Stepped;
        if step.after > 0 {
            self.sinks.push((body, step.after));
        }
        Ok(step)
    }

    /// Lifts a body that cannot be pushed just clear of the platform, if a slope's worth does it.
    fn wedge(&mut self, platform: Slot, direction: i32, body: Slot) {
        if self.is_stuck(body) {
            return;
        }
        let checkpoint = self.checkpoint();
        for _ in 0..self.entry(body).rules.slope_max {
            if !self.shove(body, -1, Force::Platform) {
                break;
            }
            if !self.would_overlap(platform, direction, body) {
                return;
            }
        }
        self.roll_back(checkpoint);
    }

    fn would_overlap(&self, platform: Slot, direction: i32, body: Slot) -> bool {
        self.entry(platform)
            .placed()
            .shifted(direction, 0)
            .overlaps(self.entry(body).placed())
    }

    /// Orders bodies by where they are, so that the order of adding does not matter.
    fn front_first(&self, mut bodies: Few<Slot>, direction: i32) -> Few<Slot> {
        bodies.sort_unstable_by_key(|&body| {
            let body = self.entry(body);
            let frame = body.placed().frame;
            let (front, back) = if direction > 0 {
                (-frame.right, -frame.left)
            } else {
                (frame.left, frame.right)
            };
            (front, -frame.bottom, back, frame.top, body.order)
        });
        bodies
    }
}
