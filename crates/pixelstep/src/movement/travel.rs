//! One move of one body: spending its velocity on steps, and reporting what it met.

use super::line::Line;
use super::mover::Mover;
use super::report::{Hit, Moved};
use super::request::Request;
use super::steps::{Step, Stop, Walk};
use crate::fixed::PIXEL;
use crate::view::Column;
use crate::world::{Entry, Footing, Motion};
use crate::{Id, Point, Rules, Side, Velocity, World};

const X: usize = 0;
const Y: usize = 1;
/// Fewer steps than this are quicker taken one by one.
const LEAST_SPRINT: i64 = 2;

/// A move in progress, in the body's own axes.
///
/// A move on a fixed view is [plain](Request::is_plain), so that is compiled without the rarer rules.
struct Travel<M, S, const FIXED: bool> {
    mover: M,
    /// Is told of each straight part of the path that may be in a sensor.
    sense: S,
    /// The velocity that was asked for.
    wish: [i32; 2],
    /// `wish`, less the axes that have been stopped.
    velocity: [i32; 2],
    belt: i32,
    fraction: [i64; 2],
    dropping: bool,
    /// For each axis that has been stopped, what by.
    hits: [Option<Hit>; 2],
    at_ledge: bool,
}

/// Makes the move, and returns what it leaves for the next. It fills in `moved` but for the lists:
/// returning that would cost a copy at each call on the way out.
#[inline(always)]
pub(super) fn travel<const FIXED: bool>(
    mover: impl Mover<FIXED>,
    request: &Request,
    moved: &mut Moved,
    sense: impl FnMut(&World, &Entry, Point, Point),
) -> Motion {
    let (axes, motion) = (mover.axes(), &mover.body().motion);
    let wish = axes.to_own(request.velocity.to_bits());
    let mut travel = Travel::<_, _, FIXED> {
        sense,
        wish,
        velocity: wish,
        belt: request.belt,
        fraction: axes.to_own(motion.fraction),
        dropping: motion.dropping,
        hits: [None, None],
        at_ledge: false,
        mover,
    };
    let (stuck, mut floor) = (travel.start(), None);
    if stuck && !travel.rules().is_classic() {
        travel.velocity = [0, 0];
    } else {
        floor = travel.go(request.is_straight);
    }
    let ([x, y], [across, along]) = (axes.to_world(travel.velocity), travel.hits);
    (moved.blocked_x, moved.blocked_y) = if axes.down.is_vertical() {
        (across, along)
    } else {
        (along, across)
    };
    (moved.position, moved.floor) = (travel.mover.world_position(), floor);
    (moved.at_ledge, moved.stuck) = (travel.at_ledge, stuck);
    Motion {
        fraction: axes.to_world(travel.fraction),
        velocity: Velocity::from_bits(x, y),
        footing: floor.map_or(Footing::Airborne, Footing::On),
        dropping: travel.is_dropping(),
    }
}

impl<M, S, const FIXED: bool> Travel<M, S, FIXED>
where
    M: Mover<FIXED>,
    S: FnMut(&World, &Entry, Point, Point),
{
    /// Returns whether the body is stuck.
    #[inline(always)]
    fn start(&mut self) -> bool {
        if self.is_dropping() && self.wish[Y] < 0 {
            self.end_drop();
        }
        let stuck = self.mover.look(
            #[inline(always)]
            |view, at| view.probe(at).is(Column::blocked),
        );
        self.arrived(self.mover.position());
        stuck
    }

    /// Returns the floor that the move ends on.
    #[inline(always)]
    fn go(&mut self, is_straight: bool) -> Option<Id> {
        if !FIXED && is_straight {
            self.go_straight();
        } else if !FIXED && self.rules().is_top_down() {
            self.go_top_down();
        } else {
            self.go_vertically();
            self.walk(X, self.rules().side_nudge.into());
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
    fn rules(&self) -> Rules {
        let rules = self.mover.body().rules;
        if FIXED { rules.plain() } else { rules }
    }

    #[inline(always)]
    fn is_dropping(&self) -> bool {
        !FIXED && self.dropping
    }

    /// The whole pixels due on an axis, unsigned. The rest is kept for the next move.
    #[inline(always)]
    fn take_pixels(&mut self, axis: usize) -> i32 {
        let total = self.fraction[axis] + i64::from(self.wish[axis]);
        self.fraction[axis] = total % PIXEL;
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
        let (mut nudge, lean) = (i32::from(self.rules().fall_nudge), self.wish[X].signum());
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
        let nudge = self.walk(Y, self.rules().corner_nudge.into());
        self.walk(X, nudge);
    }

    /// Spends the velocity on one axis on steps. Returns what is left of `nudge`.
    #[inline(always)]
    fn walk(&mut self, axis: usize, nudge: i32) -> i32 {
        let speed = self.wish[axis] + self.belt;
        // What was saved up for a costly step is not spent on going the other way.
        let fraction = &mut self.fraction[axis];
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
            stops_at_ledges: self.rules().stop_at_ledges && direction == self.wish[axis].signum(),
            nudge,
            lean: self.wish[1 - axis].signum(),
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
        self.fraction[axis] = budget * i64::from(direction);
        walk.nudge
    }

    #[inline(always)]
    fn go_straight(&mut self) {
        self.fraction[X] %= PIXEL;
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
            (self.fraction, self.velocity) = ([0, 0], [0, 0]);
            return;
        }
    }

    #[inline(always)]
    fn hit(&mut self, side: Side, stop: Stop) {
        self.at_ledge = stop == Stop::Ledge;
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
        let hit = id.map(|id| Hit {
            id,
            side: self.mover.axes().to_world(side),
        });
        if side.is_vertical() {
            (self.hits[Y], self.fraction[Y], self.velocity[Y]) = (hit, 0, 0);
        } else {
            (self.hits[X], self.fraction[X], self.velocity[X]) = (hit, 0, 0);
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
        self.dropping = false;
        self.mover.end_drop();
    }
}
