//! How a body's steps are carried out, and the usual case: alone, against scenery that stays put.

use super::steps::{Gait, Step, Stop};
use crate::view::{Column, View};
use crate::world::Entry;
use crate::{Point, World};

/// A body that is being moved. A [`Trip`](super::trip::Trip) says where; this takes it there.
pub(crate) trait Course {
    fn world(&self) -> &World;

    fn body(&self) -> &Entry;

    fn position(&self) -> Point;

    /// Asks the rules about the body's surroundings.
    fn look<T>(&mut self, ask: impl FnOnce(&mut View, Point) -> T) -> T;

    /// As [`look`](Self::look), leaving out the riders that the body takes along.
    fn look_past_riders<T>(&mut self, ask: impl FnOnce(&mut View, Point) -> T) -> T;

    /// Goes up by at most `most` pixels, and returns how many.
    fn rise(&mut self, most: i32) -> i32;

    fn can_rise(&mut self) -> bool;

    /// Goes down by at most `most` pixels, and returns how many.
    fn fall(&mut self, most: i32) -> i32;

    /// Goes one pixel sideways, level, if that is free.
    fn shift(&mut self, direction: i32) -> bool;

    /// Works out the next step, and takes it if `wanted` says so.
    fn step(&mut self, gait: Gait, wanted: impl FnOnce(Step) -> bool) -> Result<Step, Stop>;

    fn end_drop(&mut self);
}

/// A move that involves no other body. It only reads the world.
///
/// The view is borrowed so that it alone is handed to calls, and the rest can stay in registers.
pub(crate) struct Solo<'v, 'w> {
    view: &'v mut View<'w>,
    position: Point,
}

impl<'v, 'w> Solo<'v, 'w> {
    #[inline(always)]
    pub(crate) fn new(view: &'v mut View<'w>, vx: i32) -> Self {
        view.heading = if vx < 0 { -1 } else { 1 };
        let position = view.body.position;
        view.fill(position);
        Self { view, position }
    }
}

impl Course for Solo<'_, '_> {
    #[inline(always)]
    fn world(&self) -> &World {
        self.view.world
    }

    #[inline(always)]
    fn body(&self) -> &Entry {
        self.view.body
    }

    #[inline(always)]
    fn position(&self) -> Point {
        self.position
    }

    #[inline(always)]
    fn look<T>(&mut self, ask: impl FnOnce(&mut View, Point) -> T) -> T {
        ask(self.view, self.position)
    }

    #[inline(always)]
    fn look_past_riders<T>(&mut self, ask: impl FnOnce(&mut View, Point) -> T) -> T {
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
        self.view.spot(self.position.plus(0, -1)).is(Column::free)
    }

    #[inline(always)]
    fn fall(&mut self, most: i32) -> i32 {
        let pixels = self.view.room_below(self.position, most);
        self.position.y += pixels;
        pixels
    }

    #[inline(always)]
    fn shift(&mut self, direction: i32) -> bool {
        let free = self
            .view
            .spot(self.position.plus(direction, 0))
            .is(Column::free);
        self.position.x += if free { direction } else { 0 };
        free
    }

    #[inline(always)]
    fn step(&mut self, gait: Gait, wanted: impl FnOnce(Step) -> bool) -> Result<Step, Stop> {
        let step = self.view.step(self.position, gait)?;
        if wanted(step) {
            self.position = self.position.plus(gait.direction, step.dy());
        }
        Ok(step)
    }

    fn end_drop(&mut self) {
        self.view.end_drop();
    }
}
