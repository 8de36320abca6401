//! The movement rules: what a body does next, decided from its view. Nothing here changes anything.

use crate::view::{Column, View};
use crate::{Id, Point};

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
        self.body.rules.slope_max.into()
    }

    /// The step that the body takes from `at`.
    #[inline(always)]
    pub(crate) fn step(&mut self, at: Point, gait: Gait) -> Result<Step, Stop> {
        let next = at.plus(gait.direction, 0);
        let step = if self.is(Column::blocked, next) {
            self.step_around(at, next, gait).ok_or(Stop::Wall)?
        } else {
            self.step_across(at, next, gait)
        };
        if gait.stops_at_ledges && self.leaves_floor(at, next.plus(0, step.dy()), gait) {
            return Err(Stop::Ledge);
        }
        Ok(step)
    }

    /// The next column is blocked: go over or under.
    #[inline(always)]
    fn step_around(&mut self, at: Point, next: Point, gait: Gait) -> Option<Step> {
        let reach = self.reach(at, gait);
        let rise = self.first_up(Column::free, next, reach + 1);
        if self.body.rules.classic {
            return rise.map(Step::rise);
        }
        if let Some(rise) = rise
            && self.is_free_above(at, rise)
            && self
                .downhill(next.plus(0, -rise), -gait.direction)
                .is_none()
        {
            return Some(Step::rise(rise));
        }
        self.duck(at, next)
    }

    #[inline(never)]
    fn duck(&mut self, at: Point, next: Point) -> Option<Step> {
        let depth = self.first_down(Column::free, next, self.slope_max() + 1)?;
        self.first_down(Column::held, at, depth)
            .is_none()
            .then_some(Step {
                before: depth,
                after: 0,
            })
    }

    /// The next column is free: follow the ground.
    #[inline(always)]
    fn step_across(&mut self, at: Point, next: Point, gait: Gait) -> Step {
        let classic = self.body.rules.classic;
        let ramp = if self.may_meet_one_ways() && !classic {
            self.one_way_above(at, next)
        } else {
            None
        };
        if let Some(rise) = ramp
            && self.ankles_are_clear(at)
            && self.ankles_are_clear(next.plus(0, -rise))
        {
            return Step::rise(rise);
        }
        let reach = self.reach(at, gait);
        match self.first_down(Column::held, next, reach + 1) {
            Some(0) => Step::LEVEL,
            _ if !classic && !self.is_walking(at, gait) => Step::LEVEL,
            Some(depth) => Step {
                before: 0,
                after: depth,
            },
            None => ramp.map_or(Step::LEVEL, Step::rise),
        }
    }

    /// The least rise at which a one-way holds the body in the next column, if the way is free.
    #[inline(never)]
    fn one_way_above(&mut self, at: Point, next: Point) -> Option<i32> {
        let rise = 1 + self.first_up(Column::on_one_way, next.plus(0, -1), self.slope_max())?;
        (self.is_free_above(at, rise) && self.is_free_above(next, rise)).then_some(rise)
    }

    /// How far up or down a step looks.
    #[inline(always)]
    fn reach(&mut self, at: Point, gait: Gait) -> i32 {
        let rules = self.body.rules;
        if rules.step_max > rules.slope_max && self.is_walking(at, gait) {
            rules.step_max.into()
        } else {
            rules.slope_max.into()
        }
    }

    #[inline(always)]
    fn is_walking(&mut self, at: Point, gait: Gait) -> bool {
        gait.may_walk && self.is(Column::held, at)
    }

    #[inline(never)]
    fn leaves_floor(&mut self, from: Point, to: Point, gait: Gait) -> bool {
        gait.may_walk && self.can_stand(from) && !self.can_stand(to)
    }

    #[inline(always)]
    fn is_free_above(&mut self, at: Point, pixels: i32) -> bool {
        self.first_up(Column::blocked, at.plus(0, -1), pixels)
            .is_none()
    }

    /// A foot pixel is in a surface exactly where, one pixel higher, it would stand on it.
    fn ankles_are_clear(&mut self, at: Point) -> bool {
        self.first_up(Column::on_one_way, at.plus(0, -1), self.slope_max().max(1))
            .is_none()
    }

    /// Whether a drop through one-ways is over at `at`. The view must include them.
    pub(crate) fn has_dropped(&mut self, at: Point) -> bool {
        self.is(Column::blocked, at.plus(0, 1))
            || self.ankles_are_clear(at) && !self.is(Column::on_one_way, at)
    }

    /// The way down if `at` is steep: a wall to one side and a fall to the other.
    ///
    /// The `known` side is asked first. It usually settles the matter without moving the window.
    #[inline(always)]
    fn downhill(&mut self, at: Point, known: i32) -> Option<i32> {
        let (side, other) = (at.plus(known, 0), at.plus(-known, 0));
        if self.is_fall(side) {
            self.is_wall(other).then_some(known)
        } else {
            (self.is_wall(side) && self.is_fall(other)).then_some(-known)
        }
    }

    /// Blocked at every height that a slope could have.
    #[inline(always)]
    fn is_wall(&mut self, at: Point) -> bool {
        self.first_up(Column::free, at, self.slope_max() + 1)
            .is_none()
    }

    /// Free, and unheld at every depth that a slope could have.
    #[inline(always)]
    fn is_fall(&mut self, at: Point) -> bool {
        self.first_down(
            |column| column.blocked() | column.held(),
            at,
            self.slope_max() + 1,
        )
        .is_none()
    }

    /// The way that a body falling onto `at` slides, if it does.
    #[inline(always)]
    pub(crate) fn slide(&mut self, at: Point) -> Option<i32> {
        if self.body.rules.slide_steep {
            self.downhill(at, -self.heading)
        } else {
            None
        }
    }

    #[inline(always)]
    fn can_stand(&mut self, at: Point) -> bool {
        self.is(Column::held, at) && self.slide(at).is_none()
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
    pub(crate) fn nudge(&mut self, at: Point, vx: i32, most: i32) -> Option<i32> {
        if most == 0 || self.is(Column::free, at.plus(0, -1)) {
            return None;
        }
        let [left, right] = [-1, 1].map(|direction| {
            for distance in 1..=most {
                let there = at.plus(direction * distance, 0);
                if direction == -vx.signum() || self.is(Column::blocked, there) {
                    break;
                }
                if self.is(Column::free, there.plus(0, -1)) {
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
        self.first_down(Column::held, at, most).unwrap_or(most)
    }

    /// How many of `most` pixels the body can go up from `at`.
    #[inline(always)]
    pub(crate) fn room_above(&mut self, at: Point, most: i32) -> i32 {
        self.first_up(Column::blocked, at.plus(0, -1), most)
            .unwrap_or(most)
    }
}
