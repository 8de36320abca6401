//! One move of one body: spending its velocity on steps, and reporting what it met.

use super::course::Course;
use super::line::Line;
use super::report::{Hit, Moved, Side};
use super::steps::{Gait, Step, Stop};
use super::trail::sense;
use crate::fixed::PIXEL;
use crate::view::{Column, View};
use crate::world::{Footing, Motion};
use crate::{Point, Rules, Velocity};

/// The shape of a move.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Path {
    /// Vertically, then horizontally, by the rules.
    Stepped,
    /// Along the line, up to the first hit.
    Straight,
}

/// Most moves have no sensor near, no drop in progress, no slope costs and no stop at ledges. A
/// trip that is not `FULL` is compiled without the checks for those.
pub(crate) struct Trip<C, const FULL: bool> {
    course: C,
    velocity: Velocity,
    near_sensors: bool,
    motion: Motion,
    moved: Moved,
}

impl<C: Course, const FULL: bool> Trip<C, FULL> {
    /// Makes the move, and returns what it leaves for the next and what it met.
    #[inline(always)]
    pub(crate) fn run(
        course: C,
        path: Path,
        velocity: Velocity,
        near_sensors: bool,
    ) -> (Motion, Moved) {
        let motion = Motion {
            velocity,
            ..course.body().motion
        };
        let mut trip = Self {
            course,
            velocity,
            near_sensors,
            motion,
            moved: Moved::default(),
        };
        trip.go(path);
        (trip.motion, trip.moved)
    }

    #[inline(always)]
    fn go(&mut self, path: Path) {
        if FULL && self.velocity.y < 0 && self.motion.dropping {
            self.end_drop();
        }
        self.passed(self.course.position(), 0);
        self.moved.stuck = self.course.look(
            #[inline(always)]
            |view, at| view.spot(at).is(Column::blocked),
        );
        if self.moved.stuck && !self.rules().classic {
            self.motion.velocity = Velocity::ZERO;
        } else {
            match path {
                Path::Stepped => {
                    self.go_vertically();
                    self.go_horizontally();
                }
                Path::Straight => self.go_straight(),
            }
            if self.velocity.y >= 0 {
                self.moved.floor = self.course.look(
                    #[inline(always)]
                    |view, at| view.floor(at),
                );
            }
        }
        self.moved.position = self.course.position();
        self.motion.footing = self.moved.floor.map_or(Footing::Airborne, Footing::On);
    }

    #[inline(always)]
    fn rules(&self) -> Rules {
        self.course.body().rules
    }

    /// The whole pixels due on an axis, unsigned. The rest is kept for the next move.
    #[inline(always)]
    fn take_pixels(&mut self, axis: usize) -> i32 {
        let total = self.motion.fraction[axis] + i64::from(self.velocity.to_bits()[axis]);
        self.motion.fraction[axis] = total % PIXEL;
        (total.unsigned_abs() / PIXEL as u64) as i32
    }

    #[inline(always)]
    fn go_vertically(&mut self) {
        let pixels = self.take_pixels(1);
        if self.velocity.y > 0 && !self.descend(pixels) {
            self.hit(Side::Bottom);
        } else if self.velocity.y < 0 && !self.ascend(pixels) {
            self.hit(Side::Top);
        }
    }

    /// Returns false if blocked. With no pixels to go, says whether the next one would be.
    #[inline(always)]
    fn descend(&mut self, mut pixels: i32) -> bool {
        let probing = pixels == 0;
        if probing
            && !self.course.look(
                #[inline(always)]
                |view, at| view.spot(at).is(Column::held),
            )
        {
            return true;
        }
        pixels -= self.fall(pixels);
        while probing || pixels > 0 {
            let Some(way) = self.course.look(
                #[inline(always)]
                |view, at| view.slide(at),
            ) else {
                return false;
            };
            if probing {
                return true;
            }
            match self.slide_down(way, pixels) {
                0 => return false,
                fallen => pixels -= fallen,
            }
        }
        true
    }

    #[inline(always)]
    fn slide_down(&mut self, way: i32, pixels: i32) -> i32 {
        if self.shift(way) {
            self.fall(pixels)
        } else {
            0
        }
    }

    /// Returns false if blocked. With no pixels to go, says whether the next one would be.
    #[inline(always)]
    fn ascend(&mut self, pixels: i32) -> bool {
        if pixels == 0 {
            return self.course.can_rise()
                || self.nudge(self.rules().corner_nudge.into()).is_some();
        }
        let left = pixels - self.rise(pixels);
        left == 0 || self.ascend_around_corners(left)
    }

    #[inline(always)]
    fn ascend_around_corners(&mut self, mut pixels: i32) -> bool {
        let mut allowance = i32::from(self.rules().corner_nudge);
        while pixels > 0 {
            let Some(nudge) = self.nudge(allowance) else {
                return false;
            };
            for _ in 0..nudge.abs() {
                if !self.shift(nudge.signum()) {
                    return false;
                }
            }
            allowance -= nudge.abs();
            pixels -= self.rise(pixels);
        }
        true
    }

    #[inline(always)]
    fn nudge(&mut self, allowance: i32) -> Option<i32> {
        let vx = self.velocity.x;
        self.course
            .look_past_riders(|view, at| view.nudge(at, vx, allowance))
    }

    #[inline(always)]
    fn go_horizontally(&mut self) {
        let (rules, direction) = (self.rules(), self.velocity.x.signum());
        let fraction = &mut self.motion.fraction[0];
        if !(1 - PIXEL..PIXEL).contains(fraction) {
            *fraction = savings_towards(direction, *fraction);
        }
        if direction == 0 {
            return;
        }
        let gait = Gait {
            direction,
            may_walk: self.velocity.y >= 0,
            stops_at_ledges: FULL && rules.stop_at_ledges,
        };
        let cost = |step: Step| {
            let rate = if step.dy() < 0 {
                rules.uphill_cost
            } else {
                rules.downhill_cost
            };
            PIXEL
                + if FULL {
                    i64::from(step.dy().unsigned_abs()) * i64::from(rate)
                } else {
                    0
                }
        };
        let mut budget = (*fraction + i64::from(self.velocity.x)) * i64::from(direction);
        // The first step is worked out even if it is not due, to report whether it is blocked.
        loop {
            let from = self.course.position();
            match self.course.step(gait, |step| cost(step) <= budget) {
                Ok(step) if cost(step) <= budget => {
                    budget -= cost(step);
                    self.passed(from, step.before);
                }
                Ok(_) => break,
                Err(stop) => {
                    self.moved.at_ledge = stop == Stop::Ledge;
                    return self.hit(Side::facing(direction));
                }
            }
            if budget < PIXEL {
                break;
            }
        }
        self.motion.fraction[0] = budget * i64::from(direction);
    }

    #[inline(never)]
    fn go_straight(&mut self) {
        self.motion.fraction[0] %= PIXEL;
        let line = Line {
            across: self.take_pixels(0),
            along: self.take_pixels(1),
        };
        let (direction, down) = (self.velocity.x.signum(), self.velocity.y > 0);
        let hit = (0..=line.across).find_map(|column| {
            let pixels = line.rows_through(column) - line.rows_through(column - 1);
            if pixels
                > if down {
                    self.fall(pixels)
                } else {
                    self.rise(pixels)
                }
            {
                return Some(if down { Side::Bottom } else { Side::Top });
            }
            (column < line.across && !self.shift(direction)).then(|| Side::facing(direction))
        });
        if let Some(side) = hit {
            self.hit(side);
            (self.motion.fraction, self.motion.velocity) = ([0, 0], Velocity::ZERO);
        }
    }

    #[inline(always)]
    fn hit(&mut self, side: Side) {
        let id = if side == Side::Bottom || self.moved.at_ledge {
            self.course.look(
                #[inline(always)]
                |view, at| view.holder(at),
            )
        } else {
            self.course.look(|view, at| culprit(view, at, side))
        };
        let hit = id.map(|id| Hit { id, side });
        match side {
            Side::Top | Side::Bottom => {
                (
                    self.moved.blocked_y,
                    self.motion.fraction[1],
                    self.motion.velocity.y,
                ) = (hit, 0, 0)
            }
            Side::Left | Side::Right => {
                (
                    self.moved.blocked_x,
                    self.motion.fraction[0],
                    self.motion.velocity.x,
                ) = (hit, 0, 0)
            }
        }
    }

    #[inline(always)]
    fn fall(&mut self, most: i32) -> i32 {
        let mut fallen = 0;
        // A drop can end at any pixel, and the next one-way must then hold.
        while FULL && self.motion.dropping && fallen < most && self.fall_at_once(1) == 1 {
            fallen += 1;
        }
        fallen + self.fall_at_once(most - fallen)
    }

    #[inline(always)]
    fn fall_at_once(&mut self, most: i32) -> i32 {
        let from = self.course.position();
        let pixels = self.course.fall(most);
        self.passed(from, 0);
        pixels
    }

    #[inline(always)]
    fn rise(&mut self, most: i32) -> i32 {
        let from = self.course.position();
        let pixels = self.course.rise(most);
        self.passed(from, 0);
        pixels
    }

    #[inline(always)]
    fn shift(&mut self, direction: i32) -> bool {
        let from = self.course.position();
        let shifted = self.course.shift(direction);
        self.passed(from, 0);
        shifted
    }

    /// The body went from `from` down by `before`, across, and then to where it is.
    #[inline(always)]
    fn passed(&mut self, from: Point, before: i32) {
        if FULL && (self.near_sensors || self.motion.dropping) {
            self.watch(from, before);
        }
    }

    #[inline(never)]
    fn watch(&mut self, from: Point, before: i32) {
        let (world, body, to) = (
            self.course.world(),
            self.course.body(),
            self.course.position(),
        );
        if self.near_sensors {
            if before != 0 {
                sense(world, body, from, from.y + before, &mut self.moved.sensors);
            }
            sense(
                world,
                body,
                Point::new(to.x, from.y + before),
                to.y,
                &mut self.moved.sensors,
            );
        }
        if self.motion.dropping && View::with_one_ways(world, body).has_dropped(to) {
            self.end_drop();
        }
    }

    #[inline(never)]
    fn end_drop(&mut self) {
        self.motion.dropping = false;
        self.course.end_drop();
    }
}

/// What was saved up for a costly step is not spent on going the other way.
#[cold]
#[inline(never)]
fn savings_towards(direction: i32, fraction: i64) -> i64 {
    if fraction * i64::from(direction) > 0 {
        fraction
    } else {
        fraction % PIXEL
    }
}

/// What stopped a body at its top or side. With nothing beside it, it could not lift its riders
/// onto a ramp.
#[inline(never)]
#[cold]
fn culprit(view: &mut View, at: Point, side: Side) -> Option<crate::Id> {
    let (dx, dy) = side.outward();
    view.obstacle(at.plus(dx, dy))
        .or_else(|| view.obstacle(at.plus(0, -1)))
}
