//! One move of one body: spending its velocity on steps, and reporting what it met.

use super::line::Line;
use super::mover::Mover;
use super::report::{Hit, Moved};
use super::steps::{Step, Stop, Walk};
use super::trail::Trail;
use crate::fixed::PIXEL;
use crate::side::Axes;
use crate::view::Column;
use crate::world::{Footing, Motion};
use crate::{Id, Point, Rules, Side, Velocity};

const X: usize = 0;
const Y: usize = 1;

/// What a body is asked to do.
#[derive(Clone, Copy)]
pub(super) struct Request {
    /// In the world's axes.
    pub velocity: Velocity,
    /// The surface speed of what it stands on, in 1/65536 px a tick.
    pub belt: i32,
    /// Whether it goes along the line up to the first hit, and not by its rules.
    pub is_straight: bool,
}

/// A move in progress. All but `moved` is in the body's own axes.
struct Travel<'t, M> {
    mover: M,
    axes: Axes,
    /// An axis is zeroed when it is blocked.
    velocity: [i32; 2],
    /// The signs of the velocity that was asked for.
    lean: [i32; 2],
    belt: i32,
    fraction: [i64; 2],
    dropping: bool,
    trail: &'t mut Trail,
    moved: &'t mut Moved,
}

/// Makes the move, fills in `moved`, and returns what it leaves for the next.
#[inline(always)]
pub(super) fn travel(mover: impl Mover, request: Request, moved: &mut Moved) -> Motion {
    let (axes, motion) = (mover.body().axes(), &mover.body().motion);
    let velocity = axes.to_own(request.velocity.to_bits());
    let mut travel = Travel {
        axes,
        velocity,
        lean: [velocity[X].signum(), velocity[Y].signum()],
        belt: request.belt,
        fraction: axes.to_own(motion.fraction),
        dropping: motion.dropping,
        trail: &mut Trail::default(),
        moved,
        mover,
    };
    travel.go(request.is_straight);
    let [x, y] = axes.to_world(travel.velocity);
    Motion {
        fraction: axes.to_world(travel.fraction),
        velocity: Velocity::from_bits(x, y),
        footing: travel.moved.floor.map_or(Footing::Airborne, Footing::On),
        dropping: travel.dropping,
    }
}

impl<M: Mover> Travel<'_, M> {
    #[inline(always)]
    fn go(&mut self, is_straight: bool) {
        if self.dropping && self.lean[Y] < 0 {
            self.end_drop();
        }
        self.arrived(self.mover.position());
        self.moved.stuck = self
            .mover
            .look(|view, at| view.probe(at).is(Column::blocked));
        if self.moved.stuck && !self.rules().is_classic() {
            self.velocity = [0, 0];
        } else {
            if is_straight {
                self.go_straight();
            } else if self.rules().is_top_down() {
                self.go_top_down();
            } else {
                self.go_vertically();
                self.walk(X, self.rules().side_nudge.into());
            }
            if self.lean[Y] >= 0 {
                self.moved.floor = self.mover.look(
                    #[inline(always)]
                    |view, at| view.floor(at),
                );
            }
        }
        self.moved.position = self.axes.to_world(self.mover.position());
        if self.mover.is_near_sensors() {
            self.moved.sensors = self.trail.finish(self.mover.world(), self.mover.body());
        }
    }

    #[inline]
    fn rules(&self) -> &Rules {
        &self.mover.body().rules
    }

    /// The whole pixels due on an axis, unsigned. The rest is kept for the next move.
    #[inline]
    fn take_pixels(&mut self, axis: usize) -> i32 {
        let total = self.fraction[axis] + i64::from(self.velocity[axis]);
        self.fraction[axis] = total % PIXEL;
        (total.unsigned_abs() / PIXEL as u64) as i32
    }

    #[inline(always)]
    fn go_vertically(&mut self) {
        let pixels = self.take_pixels(Y);
        if self.lean[Y] > 0 && !self.descend(pixels) {
            self.hit(Side::Bottom, Stop::Wall);
        } else if self.lean[Y] < 0 && !self.ascend(pixels) {
            self.hit(Side::Top, Stop::Wall);
        }
    }

    /// Returns false if blocked. With no pixels to go, says whether the next one would be.
    #[inline(always)]
    fn descend(&mut self, pixels: i32) -> bool {
        let mut left = pixels;
        if pixels == 0 {
            if !self.mover.look(|view, at| view.probe(at).is(Column::held)) {
                return true;
            }
        } else {
            left -= self.fall(pixels);
        }
        let (mut nudge, lean) = (i32::from(self.rules().fall_nudge), self.lean[X]);
        while pixels == 0 || left > 0 {
            let way_round = self.mover.look(
                #[inline(always)]
                |view, at| match view.slide(at) {
                    None => (view.sidestep(at, Side::Bottom, lean, nudge))
                        .inspect(|shift| nudge -= shift.abs()),
                    slide => slide,
                },
            );
            match way_round {
                None => return false,
                Some(_) if pixels == 0 => return true,
                Some(shift) if !self.shift_across(shift) => return false,
                Some(_) => match self.fall(left) {
                    0 => return false,
                    fallen => left -= fallen,
                },
            }
        }
        true
    }

    /// Returns false if blocked. With no pixels to go, says whether the next one would be.
    #[inline(always)]
    fn ascend(&mut self, pixels: i32) -> bool {
        let mut nudge = i32::from(self.rules().corner_nudge);
        if pixels == 0 {
            return self.mover.can_rise() || self.way_past_ceiling(nudge).is_some();
        }
        let mut left = pixels;
        loop {
            let from = self.mover.position();
            left -= self.mover.rise(left);
            self.arrived(from);
            if left == 0 {
                return true;
            }
            match self.way_past_ceiling(nudge) {
                Some(shift) if self.shift_across(shift) => nudge -= shift.abs(),
                _ => return false,
            }
        }
    }

    #[inline]
    fn way_past_ceiling(&mut self, nudge: i32) -> Option<i32> {
        let lean = self.lean[X];
        (self.mover).look_past_riders(|view, at| view.sidestep(at, Side::Top, lean, nudge))
    }

    #[inline(always)]
    fn go_top_down(&mut self) {
        let mut nudge = self.rules().corner_nudge.into();
        for axis in [Y, X] {
            nudge = self.walk(axis, nudge);
        }
    }

    /// Spends the velocity on one axis on steps. Returns what is left of `nudge`.
    #[inline(always)]
    fn walk(&mut self, axis: usize, nudge: i32) -> i32 {
        let speed = self.velocity[axis] + self.belt;
        let direction = speed.signum();
        // What was saved up for a costly step is not spent on going the other way.
        let fraction = &mut self.fraction[axis];
        if !(1 - PIXEL..PIXEL).contains(fraction) && fraction.signum() != direction.into() {
            *fraction %= PIXEL;
        }
        if direction == 0 {
            return nudge;
        }
        let mut budget = (*fraction + i64::from(speed)) * i64::from(direction);
        let mut walk = Walk {
            forward: if axis == X {
                (direction, 0)
            } else {
                (0, direction)
            }
            .into(),
            may_walk: self.lean[Y] >= 0,
            // A belt can take it over the edge.
            stops_at_ledges: self.rules().stop_at_ledges && direction == self.lean[axis],
            nudge,
            lean: self.lean[1 - axis],
        };
        let costs = self.rules().slope_costs();
        let cost = |step: Step| {
            let rate = if step.offset() < 0 { costs.0 } else { costs.1 };
            PIXEL + i64::from(step.offset().unsigned_abs()) * i64::from(rate)
        };
        // The first step is worked out even if it is not due, to report whether it is blocked.
        loop {
            let from = self.mover.position();
            match self.mover.step(walk, |step| cost(step) <= budget) {
                Ok(step) if cost(step) <= budget => {
                    budget -= cost(step);
                    if step.is_nudge {
                        walk.nudge -= step.before.abs();
                    }
                    let crossing = walk.aside(from, step.before);
                    self.passed(from, crossing);
                    self.arrived(walk.end(crossing, Step::LEVEL));
                }
                Ok(_) => break,
                Err(stop) => {
                    self.hit(Side::towards(walk.forward), stop);
                    return walk.nudge;
                }
            }
            if budget < PIXEL {
                break;
            }
        }
        self.fraction[axis] = budget * i64::from(direction);
        walk.nudge
    }

    #[inline(always)]
    fn go_straight(&mut self) {
        self.fraction[X] %= PIXEL;
        let line = Line::new(Point::new(
            self.take_pixels(X) * self.lean[X],
            self.take_pixels(Y) * self.lean[Y],
        ));
        let heading = self.lean.into();
        for side in line.steps() {
            if let Some(ramp) = self
                .mover
                .look(|view, at| view.ramp_crossed(at, side, heading))
            {
                self.report_hit(side, Some(ramp));
            } else if !self.shift(side) {
                self.hit(side, Stop::Wall);
            } else {
                continue;
            }
            (self.fraction, self.velocity) = ([0, 0], [0, 0]);
            return;
        }
    }

    #[inline(always)]
    fn hit(&mut self, side: Side, stop: Stop) {
        self.moved.at_ledge = stop == Stop::Ledge;
        let id = self.mover.look(
            #[inline(always)]
            |view, at| match side {
                Side::Bottom => view.holder(at),
                _ => view.culprit(at, side, stop),
            },
        );
        self.report_hit(side, id);
    }

    #[inline(always)]
    fn report_hit(&mut self, side: Side, id: Option<Id>) {
        if side.is_vertical() {
            (self.fraction[Y], self.velocity[Y]) = (0, 0);
        } else {
            (self.fraction[X], self.velocity[X]) = (0, 0);
        }
        let side = self.axes.to_world(side);
        let hit = id.map(|id| Hit { id, side });
        if side.is_vertical() {
            self.moved.blocked_y = hit;
        } else {
            self.moved.blocked_x = hit;
        }
    }

    #[inline(always)]
    fn fall(&mut self, most: i32) -> i32 {
        let mut fallen = 0;
        // A drop can end at any pixel, and the next one-way must then hold.
        while self.dropping && fallen < most && self.shift(Side::Bottom) {
            fallen += 1;
        }
        let from = self.mover.position();
        fallen += self.mover.fall(most - fallen);
        self.arrived(from);
        fallen
    }

    #[inline(always)]
    fn shift_across(&mut self, pixels: i32) -> bool {
        for _ in 0..pixels.abs() {
            if !self.shift(Side::along_x(pixels)) {
                return false;
            }
        }
        true
    }

    #[inline(always)]
    fn shift(&mut self, side: Side) -> bool {
        let shifted = self.mover.shift(side);
        self.arrived(self.mover.position());
        shifted
    }

    /// The body has gone straight from `from` to `to`.
    #[inline(always)]
    fn passed(&mut self, from: Point, to: Point) {
        if self.mover.is_near_sensors() {
            self.trail
                .extend(self.mover.world(), self.mover.body(), from, to);
        }
    }

    /// The body has come straight from `from` to where it is.
    #[inline(always)]
    fn arrived(&mut self, from: Point) {
        self.passed(from, self.mover.position());
        if self.dropping && self.mover.look(|view, at| view.has_dropped(at)) {
            self.end_drop();
        }
    }

    #[inline]
    fn end_drop(&mut self) {
        self.dropping = false;
        self.mover.end_drop();
    }
}
