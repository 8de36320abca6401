//! One move of one body: spending its velocity on steps, and reporting what it met.

use super::drop::Drop;
use super::line::Line;
use super::mover::Mover;
use super::report::{Hit, Moved};
use super::steps::{Step, Stop, Walk};
use super::trail::{Leg, Trail};
use crate::fixed::PIXEL;
use crate::hint::seldom;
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

impl Request {
    /// The velocity with the belt's, in the body's own axes.
    #[inline]
    pub(super) fn heading(&self, axes: Axes) -> [i32; 2] {
        let [x, y] = axes.to_own(self.velocity.to_bits());
        [x + self.belt, y]
    }
}

/// A move in progress, in the body's own axes. On a fixed view it neither drops nor goes straight.
struct Travel<'a, 't, M, const FIXED: bool> {
    mover: &'a mut M,
    /// From when it may first have touched a sensor.
    trail: &'t mut Option<Trail>,
    /// The drop that it is in, if any.
    drop: &'t mut Option<Drop>,
    /// The velocity that was asked for.
    wish: [i32; 2],
    belt: i32,
    /// Its velocity is `wish`, less the axes that have been stopped.
    motion: Motion,
    /// In the world's axes.
    moved: &'a mut Moved,
}

/// Makes the move, and returns what it leaves for the next. It writes over `moved`:
/// returning that would cost a copy at each call on the way out.
#[inline(always)]
pub(super) fn travel<const FIXED: bool>(
    mover: &mut impl Mover<FIXED>,
    request: &Request,
    moved: &mut Moved,
) -> Motion {
    let (axes, before) = (mover.body().axes(), &mover.body().motion);
    let wish @ [x, y] = axes.to_own(request.velocity.to_bits());
    let motion = Motion {
        fraction: axes.to_own(before.fraction),
        velocity: Velocity::from_bits(x, y),
        footing: Footing::Airborne,
        dropping: !FIXED && before.dropping,
        follows_drop: !FIXED && before.follows_drop,
    };
    moved.clear();
    let mut trail = None;
    let mut drop = match motion.is_in_drop() {
        true => Some(Drop::of(mover.world(), mover.body())),
        false => None,
    };
    let mut travel = Travel::<_, FIXED> {
        mover,
        trail: &mut trail,
        drop: &mut drop,
        wish,
        belt: request.belt,
        motion,
        moved,
    };
    let mut floor = None;
    travel.start();
    if travel.moved.stuck && !travel.rules().is_classic() {
        travel.motion.velocity = Velocity::ZERO;
    } else {
        floor = travel.go(request.is_straight);
    }
    travel.finish_drop(floor);
    let (mover, moved) = (travel.mover, travel.moved);
    (moved.position, moved.floor) = (mover.to_world(mover.position()), floor);
    let motion = travel.motion;
    if let Some(trail) = &trail {
        trail.sense(mover.world(), mover.body(), &mut moved.sensors);
    }
    let [x, y] = axes.to_world(motion.velocity.to_bits());
    Motion {
        fraction: axes.to_world(motion.fraction),
        velocity: Velocity::from_bits(x, y),
        footing: floor.map_or(Footing::Airborne, Footing::On),
        ..motion
    }
}

impl<M: Mover<FIXED>, const FIXED: bool> Travel<'_, '_, M, FIXED> {
    #[inline(always)]
    fn rules(&self) -> &Rules {
        &self.mover.body().rules
    }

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
    #[cfg_attr(not(pixelstep_small), inline(always))]
    fn go(&mut self, is_straight: bool) -> Option<Id> {
        if !FIXED && is_straight {
            self.go_straight();
        } else {
            let nudge = if self.rules().is_top_down() {
                self.walk(Y, self.rules().corner_nudge.into())
            } else {
                self.go_vertically();
                self.rules().side_nudge.into()
            };
            self.walk(X, nudge);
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
        !FIXED && self.drop.is_some()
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
                |view, at| !view.can_go(at, Side::Bottom),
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
                |view, at| match view.way_off_face(at) {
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

    #[cfg_attr(not(pixelstep_small), inline(always))]
    fn way_past_ceiling(&mut self, nudge: i32) -> Option<i32> {
        let lean = self.wish[X].signum();
        (self.mover).look_past_riders(
            #[inline(always)]
            |view, at| view.sidestep(at, Side::Top, lean, nudge),
        )
    }

    /// Spends the velocity on one axis on steps. Returns what is left of `nudge`.
    #[cfg_attr(not(pixelstep_small), inline(always))]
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
            stops_at_ledges: self.rules().stop_at_ledges && direction == self.wish[axis].signum(),
            nudge,
            lean: self.wish[1 - axis].signum(),
        };
        let level = self.mover.run_level(walk, (budget / PIXEL) as i32);
        budget -= i64::from(level) * PIXEL;
        // The first step is worked out even if it is not due, to report whether it is blocked.
        let mut is_first = level == 0;
        while core::mem::take(&mut is_first) || budget >= PIXEL {
            let (from, rules) = (self.mover.position(), *self.rules());
            let cost = |step: Step| PIXEL + rules.slope_cost(step.offset());
            match self.mover.step(walk, |step| cost(step) <= budget) {
                Ok(Some(step)) => {
                    budget -= cost(step);
                    if step.is_nudge {
                        walk.nudge -= step.before.abs();
                    }
                    let crossing = walk.aside(from, step.before);
                    if step.before != 0 {
                        self.passed(from, crossing);
                    }
                    self.arrived(walk.end(crossing, Step::LEVEL));
                }
                Ok(None) => break,
                Err(stop) => {
                    self.hit(Side::towards(walk.forward), stop);
                    return walk.nudge;
                }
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
        let heading = line.end();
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

    #[cfg_attr(not(pixelstep_small), inline(always))]
    fn hit(&mut self, side: Side, stop: Stop) {
        self.moved.at_ledge = stop == Stop::Ledge;
        let id = self.mover.culprit(side, stop);
        self.report_hit(side, id);
    }

    #[cfg_attr(not(pixelstep_small), inline(always))]
    fn report_hit(&mut self, side: Side, id: Option<Id>) {
        if side.is_vertical() {
            (self.motion.fraction[Y], self.motion.velocity.y) = (0, 0);
        } else {
            (self.motion.fraction[X], self.motion.velocity.x) = (0, 0);
        }
        let side = self.mover.body().axes().to_world(side);
        let hit = id.map(|id| Hit { id, side });
        if side.is_vertical() {
            self.moved.blocked_y = hit;
        } else {
            self.moved.blocked_x = hit;
        }
    }

    #[cfg_attr(not(pixelstep_small), inline(always))]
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

    #[cfg_attr(not(pixelstep_small), inline(always))]
    fn shift_across(&mut self, pixels: i32) -> bool {
        for _ in 0..pixels.abs() {
            if !self.shift(Side::along_x(pixels)) {
                return false;
            }
        }
        true
    }

    #[cfg_attr(not(pixelstep_small), inline(always))]
    fn shift(&mut self, side: Side) -> bool {
        let shifted = self.mover.shift(side);
        self.arrived(self.mover.position());
        shifted
    }

    /// The body has gone straight from `from` to `to`.
    #[cfg_attr(not(pixelstep_small), inline(always))]
    fn passed(&mut self, from: Point, to: Point) {
        let (mover, sensors) = (&*self.mover, self.mover.sensors_between(from, to));
        if let Some(sensor) = sensors.only() {
            if self.moved.sensors.is_empty() {
                seldom();
                self.moved.sensors.push(sensor);
            }
        } else if sensors.is_any() {
            seldom();
            let (from, to) = (mover.to_world(from), mover.to_world(to));
            let trail = self.trail.get_or_insert_default();
            trail.extend(
                mover.world(),
                mover.body(),
                Leg { from, to },
                &mut self.moved.sensors,
            );
        }
    }

    /// The body has come straight from `from` to where it is.
    #[cfg_attr(not(pixelstep_small), inline(always))]
    fn arrived(&mut self, from: Point) {
        self.passed(from, self.mover.position());
        if !FIXED && let Some(drop) = self.drop {
            match self.mover.look(|view, at| drop.passes(view, at)) {
                Some(passes) => self.set_dropping(passes),
                None => self.end_drop(),
            }
        }
    }

    #[inline(always)]
    fn finish_drop(&mut self, floor: Option<Id>) {
        let (world, at) = (self.mover.world(), self.mover.position());
        if !FIXED
            && let Some(drop) = self.drop
            && (floor.is_some() || !self.motion.dropping && drop.is_through(world, at))
        {
            self.end_drop();
        }
    }

    #[inline(always)]
    fn end_drop(&mut self) {
        (*self.drop, self.motion.follows_drop) = (None, false);
        self.set_dropping(false);
    }

    #[inline(always)]
    fn set_dropping(&mut self, dropping: bool) {
        self.motion.dropping = dropping;
        self.mover.set_dropping(dropping);
    }
}
