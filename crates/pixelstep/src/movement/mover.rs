//! How a body's steps are carried out, and the usual case: alone, with all else staying put.

use super::steps::{Step, Stop, Walk};
use crate::view::View;
use crate::world::{Entry, Near};
use crate::{Id, Point, Side, World};

/// Takes a body where its move says. Positions and sides are in the body's own axes.
pub(super) trait Mover<const FIXED: bool = false> {
    fn world(&self) -> &World;

    fn body(&self) -> &Entry;

    fn position(&self) -> Point;

    fn to_world(&self, at: Point) -> Point;

    /// As [`View::sensors_between`].
    fn sensors_between(&self, from: Point, to: Point) -> Near;

    /// Asks the rules about the body's surroundings.
    fn look<T>(&mut self, ask: impl FnOnce(&mut View<FIXED>, Point) -> T) -> T;

    /// As [`look`](Self::look), leaving out the riders that the body takes along.
    fn look_past_riders<T>(&mut self, ask: impl FnOnce(&mut View<FIXED>, Point) -> T) -> T;

    /// The reason for a `stop` on the way towards `side`.
    fn culprit(&mut self, side: Side, stop: Stop) -> Option<Id>;

    /// Goes up by at most `most` pixels, and returns how many.
    fn rise(&mut self, most: i32) -> i32;

    fn can_rise(&mut self) -> bool;

    /// Goes down by at most `most` pixels, and returns how many.
    fn fall(&mut self, most: i32) -> i32;

    /// Goes one pixel straight towards `side`, if that is free.
    fn shift(&mut self, side: Side) -> bool;

    /// Takes up to `most` level steps that are known to touch no sensor, and returns how many.
    fn run_level(&mut self, walk: Walk, most: i32) -> i32;

    /// Works out the next step, and takes and returns it if `wanted` says so.
    fn step(&mut self, walk: Walk, wanted: impl Fn(Step) -> bool) -> Result<Option<Step>, Stop>;

    fn set_dropping(&mut self, dropping: bool);
}

/// A move that involves no other body. It only reads the world.
pub(super) struct Solo<'v, 'a, const FIXED: bool> {
    view: &'v mut View<'a, FIXED>,
    position: Point,
    /// Whether it has met a crate, which it takes for a wall or a ceiling.
    pub may_have_pushed: bool,
}

impl<'v, 'a, const FIXED: bool> Solo<'v, 'a, FIXED> {
    #[cfg_attr(not(pixelstep_small), inline(always))]
    pub(super) fn new(view: &'v mut View<'a, FIXED>) -> Self {
        Self {
            position: view.start(),
            view,
            may_have_pushed: false,
        }
    }
}

impl<const FIXED: bool> Mover<FIXED> for Solo<'_, '_, FIXED> {
    #[inline]
    fn world(&self) -> &World {
        self.view.world
    }

    #[inline]
    fn body(&self) -> &Entry {
        self.view.body
    }

    #[inline]
    fn position(&self) -> Point {
        self.position
    }

    #[cfg_attr(not(pixelstep_small), inline(always))]
    fn to_world(&self, at: Point) -> Point {
        self.view.to_world(at)
    }

    #[inline(always)]
    fn sensors_between(&self, from: Point, to: Point) -> Near {
        self.view.sensors_between(from, to)
    }

    #[cfg_attr(not(pixelstep_small), inline(always))]
    fn look<T>(&mut self, ask: impl FnOnce(&mut View<FIXED>, Point) -> T) -> T {
        ask(self.view, self.position)
    }

    #[inline(always)]
    fn look_past_riders<T>(&mut self, ask: impl FnOnce(&mut View<FIXED>, Point) -> T) -> T {
        self.look(ask)
    }

    #[cfg_attr(not(pixelstep_small), inline(always))]
    fn culprit(&mut self, side: Side, stop: Stop) -> Option<Id> {
        self.view.culprit(self.position, side, stop)
    }

    #[inline(always)]
    fn rise(&mut self, most: i32) -> i32 {
        let pixels = self.view.room_above(self.position, most);
        self.position.y -= pixels;
        self.may_have_pushed |= pixels < most && self.view.is_under_body(self.position);
        pixels
    }

    #[cfg_attr(not(pixelstep_small), inline(always))]
    fn can_rise(&mut self) -> bool {
        let is_free = self.view.can_go(self.position, Side::Top);
        self.may_have_pushed |= !is_free && self.view.is_under_body(self.position);
        is_free
    }

    #[cfg_attr(not(pixelstep_small), inline(always))]
    fn fall(&mut self, most: i32) -> i32 {
        let pixels = self.view.room_below(self.position, most);
        self.position.y += pixels;
        pixels
    }

    #[cfg_attr(not(pixelstep_small), inline(always))]
    fn shift(&mut self, side: Side) -> bool {
        let is_free = self.view.can_go(self.position, side);
        self.position = self.position.towards(side, is_free.into());
        is_free
    }

    #[inline(always)]
    fn run_level(&mut self, walk: Walk, most: i32) -> i32 {
        let steps = self.view.level_steps(self.position, walk, most);
        self.position.x += walk.forward.x * steps;
        steps
    }

    #[cfg_attr(not(pixelstep_small), inline(always))]
    fn step(&mut self, walk: Walk, wanted: impl Fn(Step) -> bool) -> Result<Option<Step>, Stop> {
        self.may_have_pushed |= self.view.may_push(self.position, walk);
        let step = self.view.step(self.position, walk);
        self.may_have_pushed |= step.is_err() && self.view.is_under_body(self.position);
        let step = step?;
        if !wanted(step) {
            return Ok(None);
        }
        self.position = walk.end(self.position, step);
        Ok(Some(step))
    }

    #[inline]
    fn set_dropping(&mut self, dropping: bool) {
        self.view.is_dropping = dropping;
    }
}
