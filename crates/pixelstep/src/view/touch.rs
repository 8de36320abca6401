//! Which colliders a body touches. The window answers if it can, and otherwise `contact` does.

use alloc::borrow::Cow;

use super::{Column, Probe, View};
use crate::world::{Entry, Kinds, Near, ROWS, WINDOW_WIDTH};
use crate::{Id, Point, Side, World};

impl<'a, const FIXED: bool> View<'a, FIXED> {
    /// What holds the body at a position that has just been probed.
    #[cfg_attr(not(pixelstep_small), inline(always))]
    pub(crate) fn holder(&self, here: Probe) -> Option<Id> {
        if !here.is(Column::held) {
            return None;
        }
        debug_assert!(self.group.is_none());
        match here.sole_holder(self.window()) {
            None => (self.subject()).obstacle(here.at, Side::Bottom, here.is(Column::free)),
            sole => sole,
        }
    }

    /// What keeps the body at `at` from going a pixel towards `side`.
    #[cfg_attr(not(pixelstep_small), inline(always))]
    pub(crate) fn obstacle(&mut self, at: Point, side: Side) -> Option<Id> {
        debug_assert!(self.group.is_none());
        if side == Side::Bottom {
            let here = self.probe(at);
            return self.holder(here).or(self.slope_closed(at, side));
        }
        let there = self.probe_towards(at, side);
        match self.window().solid.only() {
            _ if there.is(Column::free) && !self.is_near_gates() => None,
            Some(solid) if !self.is_near_gates() && !there.is_by_moving(self.window()) => {
                Some(solid)
            }
            _ => (self.subject().obstacle(at, side, false)).or(self.slope_closed(at, side)),
        }
    }

    /// Whether a *gate* could stop the body at any position probed so far. That is a one-way whose
    /// down is not the body's, or that is too steep for it. Gates are rare, so windows only note
    /// that there are some.
    #[inline(always)]
    pub(crate) fn is_near_gates(&self) -> bool {
        !FIXED && self.near_gates
    }

    /// Whether a gate keeps the body at `at` from going towards `side`.
    #[cfg_attr(not(pixelstep_small), inline(always))]
    pub(crate) fn is_gated(&self, at: Point, side: Side) -> bool {
        let ask = |body: &Entry, at, side| {
            // One that is going the same way keeps ahead of it.
            let group = self.group.filter(|group| group.direction == side);
            let stays = |gate: &Entry| !group.is_some_and(|it| (it.comes_along)(gate.id.slot));
            (self.world).is_at_one_way(body, at, side, self.is_straight, stays)
        };
        self.is_near_gates() && self.subject().ask(at, side, ask)
    }

    /// The gate whose slope does so, if any.
    #[cfg_attr(not(pixelstep_small), inline(always))]
    pub(crate) fn slope_closed(&self, at: Point, side: Side) -> Option<Id> {
        let ask = |body: &Entry, at, side| self.world.slope_closed(body, at, side);
        (self.is_near_gates() && !self.is_straight).then(|| self.subject().ask(at, side, ask))?
    }

    /// The one-way ramp that a straight step towards `side` would pass through, if any.
    #[inline]
    pub(crate) fn ramp_crossed(&self, at: Point, side: Side, heading: Point) -> Option<Id> {
        let (world, heading) = (self.world, self.body.axes().to_world(heading));
        let ask = |body: &Entry, at, side| world.ramp_crossed(body, at, side, heading);
        (world.grid.has_any(Kinds::ONE_WAYS)).then(|| self.subject().ask(at, side, ask))?
    }

    /// The sensors that the body may be in between two positions in one column. If that names
    /// one, the body is in it, and the whole move meets no other.
    #[inline(always)]
    pub(crate) fn sensors_between(&self, from: Point, to: Point) -> Near {
        if !self.near_sensors {
            return Near::NONE;
        }
        let ((x, a), (other, b)) = (self.offset(from), self.offset(to));
        if !FIXED && (x != other || x >= WINDOW_WIDTH as u32 || a.max(b) >= ROWS as u32) {
            return Near::SEVERAL;
        }
        let column = self.window().in_sensor[x as usize % WINDOW_WIDTH];
        match column.wrapping_shr(a.min(b)).wrapping_shl(!a.abs_diff(b)) {
            0 => Near::NONE,
            _ if FIXED => self.window().sensor,
            _ => Near::SEVERAL,
        }
    }

    /// Whether a solid body is against the top of the body at `at`.
    #[cfg_attr(not(pixelstep_small), inline(always))]
    pub(crate) fn is_under_body(&self, at: Point) -> bool {
        self.world.grid.has_any(Kinds::SOLID_BODIES) && self.subject().is_under_body(at)
    }

    /// Whether a pushable body is anywhere that a step from `at` towards `side` could lead.
    #[inline(always)]
    pub(crate) fn is_near_crate(&self, at: Point, side: Side) -> bool {
        self.subject().is_near_crate(at, side)
    }

    #[inline(always)]
    fn subject(&self) -> Subject<'a> {
        Subject {
            world: self.world,
            body: self.body,
            origin: self.origin(),
            is_dropping: !FIXED && self.is_dropping,
        }
    }
}

/// All that a question to `contact` needs. Handing over this, and not the view, lets a view stay in
/// registers.
#[derive(Clone, Copy)]
struct Subject<'a> {
    world: &'a World,
    body: &'a Entry,
    origin: Point,
    is_dropping: bool,
}

impl Subject<'_> {
    #[cold]
    fn obstacle(self, at: Point, side: Side, is_known: bool) -> Option<Id> {
        self.ask(at, side, |body, at, side| {
            self.world.vote(body, at, side, is_known)
        })
    }

    #[inline(never)]
    fn is_near_crate(self, at: Point, side: Side) -> bool {
        self.ask(at, side, |body, at, side| {
            (self.world).any_near(body, Kinds::PUSHABLE, body.ahead(at, side), |_| true)
        })
    }

    #[inline(never)]
    fn is_under_body(self, at: Point) -> bool {
        self.ask(at, Side::Top, |body, at, side| {
            self.world.is_stopped(body, at, side, Kinds::SOLID_BODIES)
        })
    }

    /// Asks in the world's axes, and with any drop as it is by now.
    #[inline(never)]
    fn ask<T>(self, at: Point, side: Side, ask: impl FnOnce(&Entry, Point, Side) -> T) -> T {
        let (mut body, axes) = (Cow::Borrowed(self.body), self.body.axes());
        if body.motion.dropping != self.is_dropping {
            body.to_mut().motion.dropping = self.is_dropping;
        }
        let at = at.plus(self.origin.x, self.origin.y);
        ask(&body, axes.to_world(at), axes.to_world(side))
    }
}
