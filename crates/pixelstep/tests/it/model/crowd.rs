//! One pixel sideways, for a body and all that it pushes and carries. Each takes its own step, the
//! farthest one first.

use pixelstep::Kind;

use super::stacks::{Force, closure};
use super::steps::{Gait, Step, Stop};
use super::thing::{Hold, dot};
use super::{Model, Thing, Xy, aside, towards};

/// How far a thing has got with the sideways step that is under way.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Turn {
    Idle,
    /// It rides something that is stepping.
    Due,
    /// It steps once those that it pushes and carries have. They see it as coming along.
    Leading,
    Stepped,
}

impl Model {
    /// A body's step. If it fails, nothing has changed.
    pub(super) fn cross(&mut self, body: usize, gait: Gait) -> Result<Step, Stop> {
        let mut then = self.clone();
        let step = then.upright(body, |model, turn| {
            let way = turn.xy(gait.way);
            model.try_to_cross(body, Gait { way, ..gait })
        })?;
        *self = then;
        Ok(step)
    }

    fn try_to_cross(&mut self, body: usize, gait: Gait) -> Result<Step, Stop> {
        // One that goes along its own down carries only what holds on to it.
        let mut riders = if gait.way.1 == 0 {
            self.riders(body)
        } else {
            self.hold_clingers(body);
            Vec::new()
        };
        self.add_load(body, gait.way, &mut riders);
        let mut riders = self.lead(&[body], riders);
        let step @ Step { before, after, .. } = if !gait.level {
            self.push_and_decide(body, &riders, gait)?
        } else if self.without(&riders).blockers(body, gait.way).is_empty()
            && !self.any_is_gated(&[body], gait.way)
        {
            Step::default()
        } else {
            return Err(Stop::Wall);
        };
        let to_side = towards((0, 0), aside(gait.way), before.signum());
        if riders.is_empty() {
            if before != 0 {
                self.displace(body, towards((0, 0), to_side, before.abs()));
            }
        } else {
            let goes = |_| match gait.way.1 {
                0 => self.shift(body, to_side),
                _ => self.shove(body, to_side, Force::Body),
            };
            if !(0..before.abs()).all(goes) {
                return Err(Stop::Wall);
            }
            if self.is_lifting && self.leader == Some(body) {
                riders.retain(|&rider| self.anchor(rider).is_some());
            }
            for rider in self.front_first(riders, gait.way) {
                self.take_along(rider, gait.way, false);
                self.note_if_left_behind(rider, gait.way);
            }
            // A rider that was left behind may be in the way.
            let blockers = self.blockers(body, gait.way);
            if blockers
                .iter()
                .any(|&other| self.things[other].turn != Turn::Leading)
            {
                return Err(Stop::Wall);
            }
        }
        self.displace(body, gait.way);
        self.things[body].turn = Turn::Stepped;
        self.sinks.push((body, after));
        Ok(step)
    }

    pub(super) fn note_if_left_behind(&mut self, rider: usize, way: Xy) {
        if matches!(self.things[rider].turn, Turn::Idle | Turn::Due) {
            self.diary.stops.push((rider, way));
        }
    }

    pub(super) fn end_step(&mut self) {
        self.settle();
        self.tow();
        for thing in &mut self.things {
            thing.anchor.take_if(|it| it.1 == Hold::Clinging);
        }
        self.close_diary();
    }

    /// Bodies sink only once all have crossed.
    pub(super) fn settle(&mut self) {
        self.refused.take();
        for (body, depth) in std::mem::take(&mut self.sinks) {
            (0..depth).all(|_| self.lower(body));
        }
        self.things
            .iter_mut()
            .for_each(|thing| thing.turn = Turn::Idle);
    }

    /// Begins a step, which makes the whole stack of `riders` due. Returns those that will come.
    pub(super) fn lead(&mut self, carriers: &[usize], mut riders: Vec<usize>) -> Vec<usize> {
        for &carrier in carriers {
            self.things[carrier].turn = Turn::Leading;
        }
        riders.retain(|&rider| self.things[rider].turn != Turn::Leading);
        for &rider in &riders {
            closure(rider, |member| {
                if self.things[member].turn != Turn::Idle {
                    return Vec::new();
                }
                self.things[member].turn = Turn::Due;
                self.riders(member)
            });
        }
        riders
    }

    /// The step of a body that is pushed or carried, unless it has had its turn. One that has
    /// failed gets another only by force, even if what stopped it has moved since.
    pub(super) fn take_along(&mut self, body: usize, way: Xy, forced: bool) -> bool {
        let Thing { turn, motion, .. } = self.things[body];
        let gait = Gait {
            way,
            may_walk: motion.floor != Some(None),
            forced,
            ..Gait::default()
        };
        let has_failed = |forced| self.refused.borrow().contains(&(body, forced));
        if !matches!(turn, Turn::Idle | Turn::Due) || has_failed(forced) || has_failed(true) {
            return false;
        }
        let stepped = !self.is_stuck(body) && self.cross(body, gait).is_ok();
        if !stepped {
            self.refused.borrow_mut().push((body, forced));
        }
        stepped
    }

    /// The step of a body that a platform pushes or carries. Earlier failures are forgotten.
    pub(super) fn pass_on(&mut self, body: usize, way: Xy, forced: bool) -> bool {
        self.refused.take();
        self.take_along(body, way, forced)
    }

    /// If one of the bodies in the way cannot go, or this one could not follow, none does, and
    /// they are scenery.
    fn push_and_decide(&mut self, body: usize, riders: &[usize], gait: Gait) -> Result<Step, Stop> {
        let mut then = self.clone();
        let ahead = self.front_first(self.in_the_way(body, riders, gait), gait.way);
        let gave_way = ahead.into_iter().all(|other| {
            then.things[other].turn == Turn::Stepped
                || then.take_along(other, gait.way, gait.forced)
        });
        if gave_way && matches!(then.decide(body, riders, gait), Ok(_) | Err(Stop::Ledge)) {
            *self = then;
        }
        self.decide(body, riders, gait)
    }

    /// What blocks the next column, at the least shift to the side at which all of that can be pushed.
    fn in_the_way(&self, body: usize, riders: &[usize], gait: Gait) -> Vec<usize> {
        let rules = self.things[body].rules;
        let walks = !rules.is_top_down() && gait.way.1 == 0;
        let gives_way = |&other: &usize| {
            let other = &self.things[other];
            let pushable = other.kind == Kind::PushableBody || gait.forced && other.kind.is_body();
            let is_floor = walks && other.holds(&self.things[body]);
            other.turn == Turn::Due || other.turn == Turn::Idle && pushable && !is_floor
        };
        let rest = self.without(riders).without(&self.leading_others(body));
        let movable = |shift| {
            let blockers = rest.blockers(body, towards(gait.way, aside(gait.way), shift));
            blockers.iter().all(gives_way).then_some(blockers)
        };
        let found = if walks {
            let ramp =
                self.ramp_entered(self, &self.things[body], self.things[body].at, gait.way.0);
            let reach = rules.slope_max().max(rules.step_max());
            (ramp.unwrap_or(0)..=reach.into()).find_map(|rise| movable(-rise))
        } else {
            let reach = if rules.is_top_down() {
                rules.slope_max()
            } else {
                0
            };
            let allowed = |shift: i32| movable(shift).filter(|_| shift * gait.lean >= 0);
            movable(0).or_else(|| (1..=reach.into()).find_map(|n: i32| allowed(n).xor(allowed(-n))))
        };
        found.unwrap_or_default()
    }

    fn decide(&self, body: usize, riders: &[usize], gait: Gait) -> Result<Step, Stop> {
        let mut now = self.without(riders);
        now.step_way = Some(gait.way);
        let mut then = now.clone();
        for other in self.leading_others(body) {
            then.displace(other, gait.way);
        }
        let (body, (x, y)) = (&self.things[body], self.things[body].at);
        let step = now.step(&then, body, gait)?;
        let at_ledge = gait.stops_at_ledges
            && gait.may_walk
            && !body.rules.is_top_down()
            && now.can_stand(body, (x, y))
            && !then.can_stand(body, (x + gait.way.0, y + step.before + step.after));
        if at_ledge { Err(Stop::Ledge) } else { Ok(step) }
    }

    fn leading_others(&self, body: usize) -> Vec<usize> {
        self.all(|other| other.turn == Turn::Leading && other.id != self.things[body].id)
    }

    /// By where they are, so that the order of adding settles only a perfect tie.
    pub(super) fn front_first(&self, mut bodies: Vec<usize>, way: Xy) -> Vec<usize> {
        // Unless they agree on a down across the way, none is lower than another.
        let downs: Vec<_> = bodies.iter().map(|&body| self.things[body].down).collect();
        let agree = downs
            .iter()
            .all(|&down| down == downs[0] && dot(down, way) == 0);
        bodies.sort_by_key(|&body| {
            let Thing { at, down, .. } = self.things[body];
            let frame = self.things[body].frame_at(at);
            let corners = [(frame.x, frame.y), (frame.right(), frame.bottom())];
            let [a, b] = corners.map(|corner| -dot(corner, way));
            let [c, d] = corners.map(|corner| i32::from(agree) * dot(corner, down));
            (a.min(b), -c.max(d), a.max(b), c.min(d), body)
        });
        bodies
    }
}
