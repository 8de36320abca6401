//! How a body's steps are carried out, and the usual case: alone, with all else staying put.

use super::steps::{Step, Stop, Walk};
use crate::side::Axes;
use crate::view::View;
use crate::world::Entry;
use crate::{Point, Side, World};

/// Takes a body where its move says. Positions and sides are in the body's own axes.
pub(super) trait Mover<const FIXED: bool = false> {
    fn world(&self) -> &World;

    fn body(&self) -> &Entry;

    fn axes(&self) -> Axes {
        self.body().axes()
    }

    fn position(&self) -> Point;

    fn world_position(&self) -> Point {
        self.body().position
    }

    /// False only if the body is in no sensor anywhere between two positions.
    fn may_touch_sensor(&self, from: Point, to: Point) -> bool;

    /// Asks the rules about the body's surroundings.
    fn look<T>(&mut self, ask: impl FnOnce(&mut View<FIXED>, Point) -> T) -> T;

    /// As [`look`](Self::look), leaving out the riders that the body takes along.
    fn look_past_riders<T>(&mut self, ask: impl FnOnce(&mut View<FIXED>, Point) -> T) -> T;

    /// Goes up by at most `most` pixels, and returns how many.
    fn rise(&mut self, most: i32) -> i32;

    fn can_rise(&mut self) -> bool;

    /// Goes down by at most `most` pixels, and returns how many.
    fn fall(&mut self, most: i32) -> i32;

    /// Goes one pixel straight towards `side`, if that is free.
    fn shift(&mut self, side: Side) -> bool;

    /// Works out the next step, and takes it if `wanted` says so.
    fn step(&mut self, walk: Walk, wanted: impl FnOnce(Step) -> bool) -> Result<Step, Stop>;

    /// After a level step, repeats it up to `most` times for as long as the view shows that nothing
    /// about it would differ. Returns how many times.
    fn repeat_level_step(&mut self, _dx: i32, _most: i32) -> i32 {
        0
    }

    fn end_drop(&mut self);
}

/// A move that involves no other body. It only reads the world.
pub(super) struct Solo<'v, 'a, const FIXED: bool> {
    view: &'v mut View<'a, FIXED>,
    position: Point,
}

impl<'v, 'a, const FIXED: bool> Solo<'v, 'a, FIXED> {
    #[inline(always)]
    pub(super) fn new(view: &'v mut View<'a, FIXED>) -> Self {
        let position = view.start();
        Self { view, position }
    }
}

impl<const FIXED: bool> Mover<FIXED> for Solo<'_, '_, FIXED> {
    #[inline(always)]
    fn world(&self) -> &World {
        self.view.world
    }

    #[inline(always)]
    fn body(&self) -> &Entry {
        self.view.body
    }

    #[inline(always)]
    fn axes(&self) -> Axes {
        self.view.axes()
    }

    #[inline(always)]
    fn world_position(&self) -> Point {
        self.view.to_world(self.position)
    }

    #[inline(always)]
    fn position(&self) -> Point {
        self.position
    }

    #[inline(always)]
    fn may_touch_sensor(&self, from: Point, to: Point) -> bool {
        self.view.may_touch_sensor(from, to)
    }

    #[inline(always)]
    fn look<T>(&mut self, ask: impl FnOnce(&mut View<FIXED>, Point) -> T) -> T {
        ask(self.view, self.position)
    }

    #[inline(always)]
    fn look_past_riders<T>(&mut self, ask: impl FnOnce(&mut View<FIXED>, Point) -> T) -> T {
        self.look(ask)
    }

    #[inline(always)]
    fn rise(&mut self, most: i32) -> i32 {
        let pixels = self.view.room_above(self.position, most);
        self.position.y -= pixels;
        pixels
    }

    #[inline(always)]
    fn can_rise(&mut self) -> bool {
        self.view.can_go(self.position, Side::Top)
    }

    #[inline(always)]
    fn fall(&mut self, most: i32) -> i32 {
        let pixels = self.view.room_below(self.position, most);
        self.position.y += pixels;
        pixels
    }

    #[inline(always)]
    fn shift(&mut self, side: Side) -> bool {
        let is_free = self.view.can_go(self.position, side);
        self.position = self.position.towards(side, is_free.into());
        is_free
    }

    #[inline(always)]
    fn step(&mut self, walk: Walk, wanted: impl FnOnce(Step) -> bool) -> Result<Step, Stop> {
        let step = self.view.step(self.position, walk)?;
        if wanted(step) {
            self.position = walk.end(self.position, step);
        }
        Ok(step)
    }

    #[inline(always)]
    fn repeat_level_step(&mut self, dx: i32, most: i32) -> i32 {
        // An ordinary view may have moved its window away from the rows that the step asked about.
        let steps = if FIXED {
            self.view.count_alike(self.position, dx, most)
        } else {
            0
        };
        self.position.x += dx * steps;
        steps
    }

    #[inline(always)]
    fn end_drop(&mut self) {
        self.view.set_dropping(false);
    }
}
