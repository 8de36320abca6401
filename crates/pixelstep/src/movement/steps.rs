//! The movement rules: what a body does next, decided from its view. Nothing here changes anything.
//!
//! All is in the body's own axes, so down is `+y`.

use crate::view::{Column, Probe, View};
use crate::world::Kinds;
use crate::{Id, Point, Side};

/// One pixel forwards, with the moves to the side that go with it. For a body that walks, that
/// side is up or down.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Step {
    /// Pixels before crossing: negative to rise, positive to duck.
    pub before: i32,
    /// Pixels down after crossing.
    pub after: i32,
    /// Whether it rounds a corner, and so uses up some of the move's nudge.
    pub is_nudge: bool,
}

impl Step {
    pub(crate) const LEVEL: Self = Self::aside(0);

    #[inline]
    pub(super) const fn aside(pixels: i32) -> Self {
        Self {
            before: pixels,
            after: 0,
            is_nudge: false,
        }
    }

    #[inline]
    pub(crate) fn offset(self) -> i32 {
        self.before + self.after
    }
}

/// Why a step was not taken.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Stop {
    /// What is directly ahead.
    Wall,
    /// A gate, so many pixels down.
    Gate(i32),
    /// What keeps it from rising onto a one-way ramp.
    Roof,
    Ledge,
}

/// Which way a body steps, and under what conditions.
#[derive(Clone, Copy)]
pub(crate) struct Walk {
    /// One pixel forwards.
    pub forward: Point,
    /// Whether it is walking wherever it is held.
    pub may_walk: bool,
    pub stops_at_ledges: bool,
    /// How far it may still be shifted round corners.
    pub nudge: i32,
    /// The sign of its velocity on the other axis. It is never shifted against that.
    pub lean: i32,
}

impl Walk {
    /// As a body steps when it is pushed or carried.
    pub(crate) fn towards(side: Side) -> Self {
        Self {
            forward: side.unit(),
            may_walk: true,
            stops_at_ledges: false,
            nudge: 0,
            lean: 0,
        }
    }

    /// `at`, moved along the other axis.
    #[inline]
    pub(crate) fn aside(self, at: Point, pixels: i32) -> Point {
        if self.forward.y == 0 {
            at.plus(0, pixels)
        } else {
            at.plus(pixels, 0)
        }
    }

    /// Where `step` leads from `at`.
    #[inline]
    pub(crate) fn end(self, at: Point, step: Step) -> Point {
        self.aside(at.plus(self.forward.x, self.forward.y), step.offset())
    }
}

impl<const FIXED: bool> View<'_, FIXED> {
    #[inline(always)]
    pub(super) fn slope_max(&self) -> i32 {
        self.rules.slope_max.into()
    }

    /// The step that the body takes from `at`.
    #[cfg_attr(not(pixelstep_small), inline(always))]
    pub(crate) fn step(&mut self, at: Point, walk: Walk) -> Result<Step, Stop> {
        if walk.forward.y != 0 || self.rules.is_top_down() {
            return self.step_without_ground(at, walk).ok_or(Stop::Wall);
        }
        let step = if self.rules.is_classic() {
            self.classic_step(at, walk).ok_or(Stop::Wall)
        } else if walk.may_walk && self.probe(at).is(Column::held) {
            self.platformer_step::<true>(at, walk)
        } else {
            self.platformer_step::<false>(at, walk)
        };
        let step = match step {
            Ok(step) if self.is_gated(at.plus(0, step.before), Side::along_x(walk.forward.x)) => {
                Err(Stop::Gate(step.before))
            }
            // A leaning gate can be in the way down to the ground.
            Ok(step) if self.is_near_gates() => Ok(Step {
                after: self.room_below(walk.end(at, Step::aside(step.before)), step.after),
                ..step
            }),
            step => step,
        };
        let step = match step {
            Ok(step) => step,
            Err(stop) => self.step_round_corner(at, walk).ok_or(stop)?,
        };
        if walk.stops_at_ledges && walk.may_walk && self.leaves_floor(at, walk.end(at, step)) {
            return Err(Stop::Ledge);
        }
        Ok(step)
    }

    /// Whether a crate could be in the way of the step from `at`.
    #[cfg_attr(not(pixelstep_small), inline(always))]
    pub(super) fn may_push(&mut self, at: Point, walk: Walk) -> bool {
        let side = Side::towards(walk.forward);
        self.world.grid.has_any(Kinds::PUSHABLE)
            && !(self.can_go(at, side) && {
                // A one-way ramp leads a body up into what is on it.
                let next = self.probe_towards(at, side);
                self.is_clear_above(next, Column::on_one_way, self.slope_max())
            })
            && self.is_near_crate(at, side)
    }

    /// How many of the next `most` columns are just like this one, so that the [step](Self::step)
    /// to each is level and meets nothing. Most in a level of tiles are so.
    #[cfg_attr(not(pixelstep_small), inline(always))]
    pub(crate) fn level_steps(&mut self, at: Point, walk: Walk, most: i32) -> i32 {
        if walk.forward.y != 0 || !FIXED && self.body.motion.is_in_drop() {
            return 0;
        }
        let here = self.probe(at);
        let alike = self.count_alike(here, walk.forward.x, most);
        let is_level = alike > 0
            && here.is(Column::free)
            && here.sees_clear_above(Column::on_one_way, self.slope_max())
            && (!self.rules.is_classic() || here.is(Column::held))
            && !self.is_near_gates();
        if is_level { alike } else { 0 }
    }

    /// Up out of the ground, or else down onto it.
    #[inline(always)]
    fn classic_step(&mut self, at: Point, walk: Walk) -> Option<Step> {
        let reach = if self.rules.step_max > self.rules.slope_max
            && walk.may_walk
            && self.probe(at).is(Column::held)
        {
            self.rules.walking_reach()
        } else {
            self.slope_max()
        };
        let next = self.probe_beside(at, walk.forward.x);
        let rise = self.find_up(next, Column::free, reach)?;
        Some(
            self.step_to_ground(next.at, rise, reach)
                .unwrap_or(Step::LEVEL),
        )
    }

    /// Follows the ground, or goes under a ceiling. A one-way ramp is entered from its foot, or
    /// where there is no other ground.
    #[inline(always)]
    fn platformer_step<const WALKING: bool>(
        &mut self,
        at: Point,
        walk: Walk,
    ) -> Result<Step, Stop> {
        let reach = if WALKING {
            self.rules.walking_reach()
        } else {
            self.slope_max()
        };
        let (here, next) = (self.probe(at), self.probe_beside(at, walk.forward.x));
        let rise = if WALKING || next.is(Column::blocked) {
            match self.find_up(next, Column::free, reach) {
                Some(rise) if self.can_climb::<WALKING>(here, next.at, rise) => rise,
                _ => return self.step_under(at, walk).ok_or(Stop::Wall),
            }
        } else {
            0
        };
        let mut ramp = 0;
        if !self.is_clear_above(next, Column::on_one_way, self.slope_max()) && rise == 0 {
            let (rise, has_room, enters) = self.rarely(move |view| view.ramp_ahead(at, next.at));
            if enters {
                return has_room.then_some(Step::aside(-rise)).ok_or(Stop::Roof);
            }
            ramp = if has_room { rise } else { 0 };
        }
        if !WALKING {
            return Ok(Step::aside(-rise));
        }
        Ok((self.step_to_ground(next.at, rise, reach)).unwrap_or(Step::aside(-ramp)))
    }

    /// Whether the body has room to go up by `rise`, and would not end on a steep face in the
    /// column of `next`. To rise by 0 is always possible.
    #[inline(always)]
    fn can_climb<const WALKING: bool>(&mut self, here: Probe, next: Point, rise: i32) -> bool {
        // With the ground that it has left a slope's worth below, the top cannot be steep.
        let is_slope = rise <= if WALKING { self.slope_max() } else { 0 };
        self.can_rise(here, rise)
            && (is_slope || (self.downhill(next.plus(0, -rise), here.at.x - next.x)).is_none())
    }

    /// Rises by `rise` into the column of `next`, and sinks to the ground there. `None` at a ledge.
    ///
    /// One of the two is always 0. Working out both saves a branch that is hard to predict.
    #[inline(always)]
    fn step_to_ground(&mut self, next: Point, rise: i32, reach: i32) -> Option<Step> {
        let top = self.probe(next.plus(0, -rise));
        Some(Step {
            after: self.find_down(top, Column::held, reach)?,
            ..Step::aside(-rise)
        })
    }

    /// The next column is blocked, and there is no way over.
    #[cfg_attr(not(pixelstep_small), inline(always))]
    fn step_under(&mut self, at: Point, walk: Walk) -> Option<Step> {
        let (next, side) = (
            self.probe(at.plus(walk.forward.x, 0)),
            Side::along_x(walk.forward.x),
        );
        let depth = self.find_down(next, Column::free, self.slope_max())?;
        let is_open = self.room_below(at, depth) == depth
            && !self.rarely(move |view| view.goes_under_ramp(at.plus(0, depth), side));
        is_open.then_some(Step::aside(depth))
    }

    /// The least rise at which a one-way holds the body at `next`, whether it has room to rise so
    /// far, and whether it comes from the ramp's foot or surface.
    fn ramp_ahead(&mut self, at: Point, next: Point) -> (i32, bool, bool) {
        let (here, there, most) = (self.probe(at), self.probe(next), self.slope_max());
        let rise = (self.find_above(there, Column::on_one_way, most)).unwrap_or(most + 1);
        let has_room = self.can_rise(here, rise) && self.can_rise(there, rise);
        let enters = self.ankles_are_clear(at) && self.ankles_are_clear(next.plus(0, -rise));
        (rise, has_room, enters)
    }

    /// How far a step from `at` would rise onto a one-way ramp, if there were room.
    pub(crate) fn rise_onto_ramp(&mut self, at: Point, walk: Walk) -> i32 {
        let (rise, _, enters) = self.ramp_ahead(at, walk.end(at, Step::LEVEL));
        if enters && rise <= self.slope_max() && !self.rules.is_classic() {
            rise
        } else {
            0
        }
    }

    /// Whether going straight towards `side` would pass the surface of a one-way ramp.
    fn goes_under_ramp(&mut self, at: Point, side: Side) -> bool {
        !side.is_vertical()
            && !self.rules.is_top_down()
            && self.rise_onto_ramp(at, Walk::towards(side)) > 0
    }

    /// Whether a slide or a nudge may take the body a pixel from `at` towards `side`.
    pub(super) fn can_shift(&mut self, at: Point, side: Side) -> bool {
        self.can_go(at, side) && !self.goes_under_ramp(at, side)
    }

    /// The reason for a `stop` at `at` on the way towards `side`.
    #[cfg_attr(not(pixelstep_small), inline(always))]
    pub(crate) fn culprit(&mut self, at: Point, side: Side, stop: Stop) -> Option<Id> {
        match (stop, self.obstacle(at, side)) {
            (Stop::Wall, Some(ahead)) => Some(ahead),
            _ => self.rarely(move |view| view.culprit_aside(at, side, stop)),
        }
    }

    fn culprit_aside(&mut self, at: Point, side: Side, stop: Stop) -> Option<Id> {
        match stop {
            // With nothing beside it, it could not lift its riders.
            Stop::Wall => self.obstacle(at, Side::Top),
            Stop::Gate(depth) => self.obstacle(at.plus(0, depth), side),
            Stop::Roof => (0..self.slope_max()).find_map(|rise| {
                let columns = [at, at.towards(side, 1)];
                columns
                    .iter()
                    .find_map(|at| self.obstacle(at.plus(0, -rise), Side::Top))
            }),
            Stop::Ledge => self.obstacle(at, Side::Bottom),
        }
    }

    /// A top-down body slides along a diagonal wall. Any other gets here only when it is pushed
    /// along its own down, and then goes straight.
    #[inline(always)]
    fn step_without_ground(&mut self, at: Point, walk: Walk) -> Option<Step> {
        let forward = Side::towards(walk.forward);
        if self.can_go(at, forward) {
            return Some(Step::LEVEL);
        }
        let most = if self.rules.is_top_down() {
            self.slope_max()
        } else {
            0
        };
        match self.sidestep(at, forward, walk.lean, most) {
            Some(pixels) => Some(Step::aside(pixels)),
            None => self.step_round_corner(at, walk),
        }
    }

    /// A foot pixel is in a surface exactly where, one pixel higher, it would stand on it.
    pub(crate) fn ankles_are_clear(&mut self, at: Point) -> bool {
        let probe = self.probe(at);
        self.is_clear_above(probe, Column::on_one_way, self.slope_max().max(1))
    }

    /// Whether the body can go a pixel from `at` towards `side`.
    #[cfg_attr(not(pixelstep_small), inline(always))]
    pub(crate) fn can_go(&mut self, at: Point, side: Side) -> bool {
        if side == Side::Bottom {
            // A fixed view must have the place that this leads to.
            self.has_row((at.y + 1) as u32);
            return !self.probe(at).is(Column::held) && self.slope_closed(at, side).is_none();
        }
        self.probe_towards(at, side).is(Column::free) && !self.is_gated(at, side)
    }

    /// How many of `most` pixels the body can go down from `at`.
    #[cfg_attr(not(pixelstep_small), inline(always))]
    pub(crate) fn room_below(&mut self, at: Point, most: i32) -> i32 {
        let probe = self.probe(at);
        let room = self.find_down(probe, Column::held, most).unwrap_or(most);
        if self.is_near_gates() {
            return self.rarely(move |view| view.room_by_gates(at, Side::Bottom, room));
        }
        room
    }

    /// How many of `most` pixels the body can go up from `at`.
    #[cfg_attr(not(pixelstep_small), inline(always))]
    pub(crate) fn room_above(&mut self, at: Point, most: i32) -> i32 {
        let probe = self.probe(at);
        let room = (self.find_above(probe, Column::blocked, most)).map_or(most, |roof| roof - 1);
        if self.is_near_gates() {
            return self.rarely(move |view| view.room_by_gates(at, Side::Top, room));
        }
        room
    }

    #[cfg_attr(not(pixelstep_small), inline(always))]
    fn can_rise(&mut self, from: Probe, pixels: i32) -> bool {
        self.is_clear_above(from, Column::blocked, pixels)
            && (!self.is_near_gates()
                || self.rarely(move |view| view.room_by_gates(from.at, Side::Top, pixels))
                    == pixels)
    }

    fn room_by_gates(&self, at: Point, side: Side, most: i32) -> i32 {
        let is_gated = |&pixels: &i32| match side {
            // The planes know the floors.
            Side::Bottom => self.slope_closed(at.plus(0, pixels), side).is_some(),
            _ => self.is_gated(at.towards(side, pixels), side),
        };
        (0..most).find(is_gated).unwrap_or(most)
    }
}
