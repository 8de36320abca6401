//! The rules of one step. Nothing here moves anything.

use super::{DOWN, Model, Thing, UP, Xy, aside, towards};

#[derive(Clone, Copy, Default)]
pub(super) struct Gait {
    /// One pixel forwards.
    pub way: Xy,
    pub may_walk: bool,
    pub stops_at_ledges: bool,
    /// It neither climbs, sinks nor pushes.
    pub level: bool,
    /// A platform is behind it, so it pushes any body, and not only the pushable.
    pub forced: bool,
    /// How far it may still be shifted round corners.
    pub nudge: i32,
    /// The sign of its velocity on the other axis.
    pub lean: i32,
}

/// The pixels to the side before and after crossing, and how many of them are a nudge.
#[derive(Clone, Copy, Default)]
pub(super) struct Step {
    pub before: i32,
    pub after: i32,
    pub nudged: i32,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Stop {
    Wall,
    /// A gate, so many pixels down.
    Gate(i32),
    /// No room to rise onto a one-way ramp.
    Roof,
    Ledge,
}

impl Model {
    fn downhill(&self, body: &Thing, (x, y): Xy) -> Option<i32> {
        let reach = || 0..=i32::from(body.rules.slope_max());
        [-1, 1].into_iter().find(|way| {
            self.can_shift(self, body, (x, y), (*way, 0))
                && reach().all(|height| !self.is_free(body, (x - way, y - height)))
                && reach().all(|depth| !self.is_held(body, (x + way, y + depth)))
        })
    }

    pub(super) fn slide(&self, body: &Thing, at: Xy) -> Option<i32> {
        self.downhill(body, at).filter(|_| body.rules.slide_steep())
    }

    /// A leaning gate is no floor.
    pub(super) fn slide_off_gate(&self, body: &Thing) -> Option<i32> {
        let way = -self.slope_closed(body, body.at, DOWN)?.down.0;
        (!self.is_held(body, body.at) && self.can_shift(self, body, body.at, (way, 0)))
            .then_some(way)
    }

    pub(super) fn can_stand(&self, body: &Thing, at: Xy) -> bool {
        self.is_held(body, at) && self.slide(body, at).is_none()
    }

    /// What is ahead is looked at in `then`, where whatever pushes or carries the body has come
    /// along.
    pub(super) fn step(&self, then: &Self, body: &Thing, gait: Gait) -> Result<Step, Stop> {
        let (at, way) = (body.at, gait.way);
        let sidestep = |most| self.sidestep(then, body, way, gait.lean, most);
        let step = if !body.rules.is_top_down() && way.1 == 0 {
            self.walk(then, body, way.0, gait.may_walk)
                .and_then(|(before, after)| {
                    if self.is_gated(body, (at.0, at.1 + before), way) {
                        return Err(Stop::Gate(before));
                    }
                    let is_open = |&depth: &i32| {
                        let at = (at.0 + way.0, at.1 + before + depth);
                        self.slope_closed(body, at, DOWN).is_none()
                    };
                    Ok((before, (0..after).take_while(is_open).count() as i32))
                })
        } else if then.can_go(body, at, way) {
            Ok((0, 0))
        } else {
            let slide =
                sidestep(body.rules.slope_max().into()).filter(|_| body.rules.is_top_down());
            slide.map(|shift| (shift, 0)).ok_or(Stop::Wall)
        };
        match step {
            Ok((before, after)) => Ok(Step {
                before,
                after,
                nudged: 0,
            }),
            Err(stop) => sidestep(gait.nudge)
                .map(|before| Step {
                    before,
                    after: 0,
                    nudged: before.abs(),
                })
                .ok_or(stop),
        }
    }

    /// A step along the ground, as pixels down before and after crossing.
    fn walk(
        &self,
        then: &Self,
        body: &Thing,
        way: i32,
        may_walk: bool,
    ) -> Result<(i32, i32), Stop> {
        let ((x, y), classic) = (body.at, body.rules.is_classic());
        let walking = may_walk && self.is_held(body, body.at);
        let k = i32::from(body.rules.slope_max());
        let s = if walking {
            k.max(body.rules.step_max().into())
        } else {
            k
        };
        let free_up =
            |model: &Self, x, rise| (0..rise).all(|height| model.can_go(body, (x, y - height), UP));

        if !then.is_free(body, (x + way, y)) {
            let rise = (1..=s).find(|rise| then.is_free(body, (x + way, y - rise)));
            let is_steep = |y| {
                let reach = || 0..=k;
                let wall =
                    |model: &Self, x| reach().all(|height| !model.is_free(body, (x, y - height)));
                let top = x + way;
                let fall = |model: &Self, x| {
                    model.can_go(body, (top, y), (x - top, 0))
                        && then.ramp_entered(model, body, (top, y), x - top).is_none()
                        && reach().all(|depth| !model.is_held(body, (x, y + depth)))
                };
                fall(self, x) && wall(then, x + 2 * way) || wall(self, x) && fall(then, x + 2 * way)
            };
            if let Some(rise) =
                rise.filter(|&rise| classic || free_up(self, x, rise) && !is_steep(y - rise))
            {
                return Ok((-rise, 0));
            }
            return (1..=k)
                .find(|depth| then.is_free(body, (x + way, y + depth)))
                .filter(|&duck| !classic && (0..duck).all(|n| self.can_go(body, (x, y + n), DOWN)))
                .filter(|duck| self.ramp_entered(then, body, (x, y + duck), way).is_none())
                .map(|duck| (duck, 0))
                .ok_or(Stop::Wall);
        }
        let ramp = (1..=k)
            .find(|rise| then.is_on_one_way(body, (x + way, y - rise)))
            .filter(|&rise| !classic && free_up(self, x, rise) && free_up(then, x + way, rise));
        if self.ramp_entered(then, body, body.at, way).is_some() {
            return ramp.map(|rise| (-rise, 0)).ok_or(Stop::Roof);
        }
        if then.is_held(body, (x + way, y)) || !classic && !walking {
            return Ok((0, 0));
        }
        let sink = (1..=s).find(|depth| then.is_held(body, (x + way, y + depth)));
        Ok(sink.map_or((-ramp.unwrap_or(0), 0), |depth| (0, depth)))
    }

    /// The rise onto a one-way ramp that a body comes at from above its surface.
    pub(super) fn ramp_entered(
        &self,
        then: &Self,
        body: &Thing,
        (x, y): Xy,
        way: i32,
    ) -> Option<i32> {
        (1..=i32::from(body.rules.slope_max()))
            .find(|rise| then.is_on_one_way(body, (x + way, y - rise)))
            .filter(|rise| {
                !body.rules.is_classic()
                    && self.ankles_are_clear(body, (x, y))
                    && then.ankles_are_clear(body, (x + way, y - rise))
            })
    }

    /// No slide or nudge leads under a one-way ramp.
    fn can_shift(&self, then: &Self, body: &Thing, at: Xy, way: Xy) -> bool {
        let has_ramps = way.1 == 0 && !body.rules.is_top_down();
        then.can_go(body, at, way)
            && !(has_ramps && self.ramp_entered(then, body, at, way.0).is_some())
    }

    /// The least shift to the side that clears a blocked `way`. It is never against `lean`, and a
    /// tie is no shift.
    pub(super) fn sidestep(
        &self,
        then: &Self,
        body: &Thing,
        way: Xy,
        lean: i32,
        most: i32,
    ) -> Option<i32> {
        let frees = |shift: i32| {
            let side = towards((0, 0), aside(way), shift.signum());
            shift * lean >= 0
                && self.can_shift(then, body, towards(body.at, side, shift.abs()), way)
                && (0..shift.abs())
                    .all(|n| self.can_shift(self, body, towards(body.at, side, n), side))
        };
        let distance = (1..=most).find(|&distance| frees(distance) || frees(-distance))?;
        (!then.can_go(body, body.at, way) && frees(distance) != frees(-distance))
            .then(|| if frees(distance) { distance } else { -distance })
    }
}
