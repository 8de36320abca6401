//! One move of one body: spending its velocity on steps, and reporting what it met.

use super::line::Line;
use super::mover::Mover;
use super::report::{Hit, Moved};
use super::request::Request;
use super::steps::{Step, Stop, Walk};
use crate::fixed::PIXEL;
use crate::view::Column;
use crate::world::{Entry, Footing, Motion};
use crate::{Id, Point, Side, Velocity, World};

const X: usize = 0;
const Y: usize = 1;
/// Fewer steps than this are quicker taken one by one.
const LEAST_SPRINT: i64 = 2;

/// A move in progress, in the body's own axes.
///
/// A move on a fixed view has [plain](crate::Rules::plain) rules and neither drops nor goes
/// straight, so that is compiled without the rest.
struct Travel<'a, M, S, const FIXED: bool> {
    mover: M,
    /// Is told of each straight part of the path that may be in a sensor.
    sense: S,
    /// The velocity that was asked for.
    wish: [i32; 2],
    belt: i32,
    /// Its velocity is `wish`, less the axes that have been stopped.
    motion: Motion,
    /// In the world's axes.
    moved: &'a mut Moved,
}

/// Makes the move, and returns what it leaves for the next. It fills in a default `moved` but for
/// the lists: returning that would cost a copy at each call on the way out.
#[inline(always)]
pub(super) fn travel<const FIXED: bool>(
    mover: impl Mover<FIXED>,
    request: &Request,
    moved: &mut Moved,
    sense: impl FnMut(&World, &Entry, Point, Point),
) -> Motion {
    let (axes, before) = (mover.axes(), &mover.body().motion);
    let wish @ [x, y] = axes.to_own(request.velocity.to_bits());
    let motion = Motion {
        fraction: axes.to_own(before.fraction),
        velocity: Velocity::from_bits(x, y),
        footing: Footing::Airborne,
        dropping: !FIXED && before.dropping,
    };
    let mut travel = Travel::<_, _, FIXED> {
        mover,
        sense,
        wish,
        belt: request.belt,
        motion,
        moved,
    };
    let mut floor = None;
    travel.start();
    if travel.moved.stuck && !travel.mover.rules().is_classic() {
        travel.motion.velocity = Velocity::ZERO;
    } else {
        floor = travel.go(request.is_straight);
    }
    (travel.moved.position, travel.moved.floor) = (travel.mover.world_position(), floor);
    let [x, y] = axes.to_world(travel.motion.velocity.to_bits());
    Motion {
        fraction: axes.to_world(travel.motion.fraction),
        velocity: Velocity::from_bits(x, y),
        footing: floor.map_or(Footing::Airborne, Footing::On),
        ..travel.motion
    }
}

impl<M, S, const FIXED: bool> Travel<'_, M, S, FIXED>
where
    M: Mover<FIXED>,
    S: FnMut(&World, &Entry, Point, Point),
{
    #[inline(always)]
    fn start(&mut self) {
        if self.is_dropping() && self.wish[Y] < 0 {
            self.end_drop();
        }
        self.moved.stuck = self.mover.look(
            #[inline(always)]
            |view, at| view.probe(at).is(Column::blocked),
        );
        self.arrived(self.mover.position());
    }

    /// Returns the floor that the move ends on.
    #[inline(always)]
    fn go(&mut self, is_straight: bool) -> Option<Id> {
        if !FIXED && is_straight {
            self.go_straight();
        } else if !FIXED && self.mover.rules().is_top_down() {
            self.go_top_down();
        } else {
            self.go_vertically();
            self.walk(X, self.mover.rules().side_nudge.into());
        }
        if self.wish[Y] < 0 {
            return None;
        }
        self.mover.look(
            #[inline(always)]
            |view, at| view.floor(at),
        )
    }

    #[inline(always)]
    fn is_dropping(&self) -> bool {
        !FIXED && self.motion.dropping
    }

    /// The whole pixels due on an axis, unsigned. The rest is kept for the next move.
    #[inline(always)]
    fn take_pixels(&mut self, axis: usize) -> i32 {
        let total = self.motion.fraction[axis] + i64::from(self.wish[axis]);
        self.motion.fraction[axis] = total % PIXEL;
        (total.unsigned_abs() / PIXEL as u64) as i32
    }

    #[inline(always)]
    fn go_vertically(&mut self) {
        let pixels = self.take_pixels(Y);
        if self.wish[Y] > 0 && !self.descend(pixels) {
            self.hit(Side::Bottom, Stop::Wall);
        } else if self.wish[Y] < 0 && !self.ascend(pixels) {
            self.hit(Side::Top, Stop::Wall);
        }
    }

    /// Returns false if blocked. With no pixels to go, says whether the next one would be.
    #[inline(always)]
    fn descend(&mut self, pixels: i32) -> bool {
        let mut left = pixels;
        if pixels == 0 {
            if !self.mover.look(
                #[inline(always)]
                |view, at| view.probe(at).is(Column::held),
            ) {
                return true;
            }
        } else {
            left -= self.fall(pixels);
        }
        let (mut nudge, lean) = (
            i32::from(self.mover.rules().fall_nudge),
            self.wish[X].signum(),
        );
        while pixels == 0 || left > 0 {
            let way_round = self.mover.look(
                #[inline(always)]
                |view, at| match view.slide(at) {
                    None => (view.way_past_corner(at, lean, nudge))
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
        let mut nudge = i32::from(self.mover.rules().corner_nudge);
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

    #[inline(always)]
    fn way_past_ceiling(&mut self, nudge: i32) -> Option<i32> {
        let lean = self.wish[X].signum();
        (self.mover).look_past_riders(
            #[inline(always)]
            |view, at| view.sidestep(at, Side::Top, lean, nudge),
        )
    }

    #[inline(always)]
    fn go_top_down(&mut self) {
        let nudge = self.walk(Y, self.mover.rules().corner_nudge.into());
        self.walk(X, nudge);
    }

    /// Spends the velocity on one axis on steps. Returns what is left of `nudge`.
    #[inline(always)]
    fn walk(&mut self, axis: usize, nudge: i32) -> i32 {
        let speed = self.wish[axis] + self.belt;
        // What was saved up for a costly step is not spent on going the other way.
        let fraction = &mut self.motion.fraction[axis];
        if !(1 - PIXEL..PIXEL).contains(fraction) && fraction.signum() != speed.signum().into() {
            *fraction %= PIXEL;
        }
        if speed == 0 {
            return nudge;
        }
        let direction = speed >> 31 | 1;
        let mut budget = (*fraction + i64::from(speed)) * i64::from(direction);
        let mut walk = Walk {
            forward: if axis == X {
                (direction, 0)
            } else {
                (0, direction)
            }
            .into(),
            may_walk: self.wish[Y] >= 0,
            // A belt can take it over the edge.
            stops_at_ledges: self.mover.rules().stop_at_ledges
                && direction == self.wish[axis].signum(),
            nudge,
            lean: self.wish[1 - axis].signum(),
        };
        let costs = self.mover.rules().slope_costs();
        let cost = |step: Step| {
            let rate = if step.offset() < 0 { costs.0 } else { costs.1 };
            PIXEL + i64::from(step.offset().unsigned_abs()) * i64::from(rate)
        };
        // The first step is worked out even if it is not due, to report whether it is blocked.
        loop {
            let from = self.mover.position();
            match self.mover.step(walk, |step| cost(step) <= budget) {
                Ok(Some(step)) => {
                    budget -= cost(step);
                    if !FIXED && step.is_nudge {
                        walk.nudge -= step.before.abs();
                    }
                    let crossing = walk.aside(from, step.before);
                    self.passed(from, crossing);
                    self.arrived(walk.end(crossing, Step::LEVEL));
                    if !FIXED && budget >= LEAST_SPRINT * PIXEL {
                        let steps = self.mover.sprint(walk, (budget / PIXEL) as i32);
                        budget -= i64::from(steps) * PIXEL;
                    }
                }
                Ok(None) => break,
                Err(stop) => {
                    self.hit(
                        if axis == X {
                            Side::along_x(speed)
                        } else {
                            Side::along_y(speed)
                        },
                        stop,
                    );
                    return walk.nudge;
                }
            }
            if budget < PIXEL {
                break;
            }
        }
        self.motion.fraction[axis] = budget * i64::from(direction);
        walk.nudge
    }

    #[inline(always)]
    fn go_straight(&mut self) {
        self.motion.fraction[X] %= PIXEL;
        let line = Line::new(Point::new(
            self.take_pixels(X) * self.wish[X].signum(),
            self.take_pixels(Y) * self.wish[Y].signum(),
        ));
        let heading = self.wish.map(i32::signum).into();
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
            (self.motion.fraction, self.motion.velocity) = ([0, 0], Velocity::ZERO);
            return;
        }
    }

    #[inline(always)]
    fn hit(&mut self, side: Side, stop: Stop) {
        self.moved.at_ledge = stop == Stop::Ledge;
        let id = self.mover.look(
            #[inline(always)]
            |view, at| match (stop, view.obstacle(at, side)) {
                (Stop::Wall, Some(id)) => Some(id),
                _ => view.rarely(move |view| view.culprit(at, side, stop)),
            },
        );
        self.report_hit(side, id);
    }

    #[inline(always)]
    fn report_hit(&mut self, side: Side, id: Option<Id>) {
        if side.is_vertical() {
            (self.motion.fraction[Y], self.motion.velocity.y) = (0, 0);
        } else {
            (self.motion.fraction[X], self.motion.velocity.x) = (0, 0);
        }
        let side = self.mover.axes().to_world(side);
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
        while self.is_dropping() && fallen < most && self.shift(Side::Bottom) {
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
        if self.mover.may_touch_sensor(from, to) {
            (self.sense)(self.mover.world(), self.mover.body(), from, to);
        }
    }

    /// The body has come straight from `from` to where it is.
    #[inline(always)]
    fn arrived(&mut self, from: Point) {
        self.passed(from, self.mover.position());
        if self.is_dropping() && self.mover.look(|view, at| view.has_dropped(at)) {
            self.end_drop();
        }
    }

    #[inline(always)]
    fn end_drop(&mut self) {
        self.motion.dropping = false;
        self.mover.end_drop();
    }
}
