//! The movement rules: what a body does next, decided from its view. Nothing here changes anything.

use crate::view::{Column, Spot, View};
use crate::{Id, Point, Rules};

/// One pixel sideways, with the vertical moves that go with it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Step {
    /// Pixels down before crossing: negative to rise, positive to duck.
    pub before: i32,
    /// Pixels down after crossing.
    pub after: i32,
}

impl Step {
    pub(crate) const LEVEL: Self = Self {
        before: 0,
        after: 0,
    };

    #[inline(always)]
    fn rise(pixels: i32) -> Self {
        Self {
            before: -pixels,
            after: 0,
        }
    }

    #[inline(always)]
    pub(crate) fn dy(self) -> i32 {
        self.before + self.after
    }
}

/// Why a step was not taken.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Stop {
    Wall,
    Ledge,
}

/// Which way a body steps, and under what conditions.
#[derive(Clone, Copy)]
pub(crate) struct Gait {
    /// 1 for right, -1 for left.
    pub direction: i32,
    /// Whether it is walking wherever it is held.
    pub may_walk: bool,
    pub stops_at_ledges: bool,
}

impl View<'_> {
    #[inline(always)]
    fn slope_max(&self) -> i32 {
        self.rules.slope_max.into()
    }

    /// The step that the body takes from `at`.
    #[inline(always)]
    pub(crate) fn step(&mut self, at: Point, gait: Gait) -> Result<Step, Stop> {
        let next = self.spot(at.plus(gait.direction, 0));
        let step = if next.is(Column::blocked) {
            self.step_around(at, next, gait).ok_or(Stop::Wall)?
        } else {
            self.step_across(at, next, gait)
        };
        if gait.stops_at_ledges
            && gait.may_walk
            && self.leaves_floor(at, next.at.plus(0, step.dy()))
        {
            return Err(Stop::Ledge);
        }
        Ok(step)
    }

    /// The next column is blocked: go over or under.
    #[inline(always)]
    fn step_around(&mut self, at: Point, next: Spot, gait: Gait) -> Option<Step> {
        let reach = self.reach(at, gait);
        let rise = self.count_up(next, Column::free, reach + 1);
        if self.rules.classic {
            return (rise <= reach).then_some(Step::rise(rise));
        }
        if rise <= reach
            && self.room_above(at, rise) == rise
            && self
                .downhill(next.at.plus(0, -rise), -gait.direction)
                .is_none()
        {
            return Some(Step::rise(rise));
        }
        let depth = self.count_down(next, Column::free, self.slope_max() + 1);
        (depth <= self.slope_max() && self.room_below(at, depth) == depth).then_some(Step {
            before: depth,
            after: 0,
        })
    }

    /// The next column is free: follow the ground.
    #[inline(always)]
    fn step_across(&mut self, at: Point, next: Spot, gait: Gait) -> Step {
        if next.near_one_ways && !self.rules.classic {
            return self.step_among_one_ways(at, next.at, gait);
        }
        self.step_to_ground(at, next, gait).unwrap_or(Step::LEVEL)
    }

    /// A one-way ramp is entered from its foot, or where there is no other ground.
    #[cold]
    #[inline(never)]
    fn step_among_one_ways(&mut self, at: Point, next: Point, gait: Gait) -> Step {
        let ramp = self.one_way_above(at, next);
        if let Some(rise) = ramp
            && self.ankles_are_clear(at)
            && self.ankles_are_clear(next.plus(0, -rise))
        {
            return Step::rise(rise);
        }
        let next = self.spot(next);
        self.step_to_ground(at, next, gait)
            .or(ramp.map(Step::rise))
            .unwrap_or(Step::LEVEL)
    }

    /// `None` at a ledge.
    #[inline(always)]
    fn step_to_ground(&mut self, at: Point, next: Spot, gait: Gait) -> Option<Step> {
        if next.is(Column::held) || !self.rules.classic && !self.is_walking(at, gait) {
            return Some(Step::LEVEL);
        }
        let reach = self.reach(at, gait);
        let depth = self.count_down(next, Column::held, reach + 1);
        (depth <= reach).then_some(Step {
            before: 0,
            after: depth,
        })
    }

    /// The least rise at which a one-way holds the body in the next column, if the way is free.
    #[inline(always)]
    fn one_way_above(&mut self, at: Point, next: Point) -> Option<i32> {
        let above = self.spot(next.plus(0, -1));
        let rise = 1 + self.count_up(above, Column::on_one_way, self.slope_max());
        (rise <= self.slope_max()
            && self.room_above(at, rise) == rise
            && self.room_above(next, rise) == rise)
            .then_some(rise)
    }

    /// How far up or down a step looks.
    #[inline(always)]
    fn reach(&mut self, at: Point, gait: Gait) -> i32 {
        let Rules {
            slope_max,
            step_max,
            ..
        } = self.rules;
        if step_max > slope_max && self.is_walking(at, gait) {
            step_max.into()
        } else {
            slope_max.into()
        }
    }

    #[inline(always)]
    fn is_walking(&mut self, at: Point, gait: Gait) -> bool {
        gait.may_walk && self.spot(at).is(Column::held)
    }

    #[inline(never)]
    fn leaves_floor(&mut self, from: Point, to: Point) -> bool {
        self.can_stand(from) && !self.can_stand(to)
    }

    /// A foot pixel is in a surface exactly where, one pixel higher, it would stand on it.
    #[inline(never)]
    fn ankles_are_clear(&mut self, at: Point) -> bool {
        let (above, height) = (self.spot(at.plus(0, -1)), self.slope_max().max(1));
        self.count_up(above, Column::on_one_way, height) == height
    }

    /// Whether a drop through one-ways is over at `at`. The view must include them.
    pub(crate) fn has_dropped(&mut self, at: Point) -> bool {
        self.spot(at.plus(0, 1)).is(Column::blocked)
            || self.ankles_are_clear(at) && !self.spot(at).is(Column::on_one_way)
    }

    /// The way down if `at` is steep: a wall to one side and a fall to the other.
    ///
    /// The `known` side is asked first. It usually settles the matter without moving the window.
    #[inline(always)]
    fn downhill(&mut self, at: Point, known: i32) -> Option<i32> {
        let side = self.spot(at.plus(known, 0));
        let way = if side.is(Column::blocked) {
            self.is_wall(side).then_some(-known)
        } else {
            self.is_fall(side).then_some(known)
        }?;
        self.is_opposite(at.plus(-known, 0), way == known)
            .then_some(way)
    }

    #[inline(never)]
    #[cold]
    fn is_opposite(&mut self, other_side: Point, of_fall: bool) -> bool {
        let other = self.spot(other_side);
        if of_fall {
            self.is_wall(other)
        } else {
            other.is(Column::free) && self.is_fall(other)
        }
    }

    /// Blocked at every height that a slope could have.
    #[inline(always)]
    fn is_wall(&mut self, spot: Spot) -> bool {
        self.count_up(spot, Column::free, self.slope_max() + 1) > self.slope_max()
    }

    /// Unheld at every depth that a slope could have.
    #[inline(always)]
    fn is_fall(&mut self, spot: Spot) -> bool {
        !spot.is(Column::held)
            && self.count_down(spot, Column::held, self.slope_max() + 1) > self.slope_max()
    }

    /// The way that a body falling onto `at` slides, if it does.
    #[inline(always)]
    pub(crate) fn slide(&mut self, at: Point) -> Option<i32> {
        if self.rules.slide_steep {
            self.downhill(at, -self.heading)
        } else {
            None
        }
    }

    #[inline(always)]
    fn can_stand(&mut self, at: Point) -> bool {
        self.spot(at).is(Column::held) && self.slide(at).is_none()
    }

    /// The floor of a body at `at` that is not going up.
    #[inline(always)]
    pub(crate) fn floor(&mut self, at: Point) -> Option<Id> {
        if self.can_stand(at) {
            self.holder(at)
        } else {
            None
        }
    }

    /// The least sideways shift, of at most `most` and never against `vx`, that clears the ceiling.
    #[inline(never)]
    #[cold]
    pub(crate) fn nudge(&mut self, at: Point, vx: i32, most: i32) -> Option<i32> {
        if most == 0 || self.room_above(at, 1) == 1 {
            return None;
        }
        let [left, right] = [-1, 1].map(|direction| {
            for distance in 1..=most {
                let there = at.plus(direction * distance, 0);
                if direction == -vx.signum() || self.spot(there).is(Column::blocked) {
                    break;
                }
                if self.room_above(there, 1) == 1 {
                    return distance;
                }
            }
            i32::MAX
        });
        (left != right).then(|| if left < right { -left } else { right })
    }

    /// How many of `most` pixels the body can go down from `at`.
    #[inline(always)]
    pub(crate) fn room_below(&mut self, at: Point, most: i32) -> i32 {
        let spot = self.spot(at);
        self.count_down(spot, Column::held, most)
    }

    /// How many of `most` pixels the body can go up from `at`.
    #[inline(always)]
    pub(crate) fn room_above(&mut self, at: Point, most: i32) -> i32 {
        let above = self.spot(at.plus(0, -1));
        self.count_up(above, Column::blocked, most)
    }
}
