//! How a body's steps are carried out, and the usual case: alone, with all else staying put.

use super::steps::{Step, Stop, Walk};
use crate::side::Axes;
use crate::view::View;
use crate::world::{Entry, Window};
use crate::{Point, Rules, Side, World};

/// Takes a body where its move says. Positions and sides are in the body's own axes.
pub(super) trait Mover<const FIXED: bool = false> {
    fn world(&self) -> &World;

    fn body(&self) -> &Entry;

    fn axes(&self) -> Axes {
        self.body().axes()
    }

    fn rules(&self) -> Rules {
        self.body().rules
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

    /// Works out the next step, and takes and returns it if `wanted` says so.
    fn step(&mut self, walk: Walk, wanted: impl FnOnce(Step) -> bool)
    -> Result<Option<Step>, Stop>;

    /// Takes up to `most` steps in a quicker way, and returns how many. Each
    /// uses up one pixel of the distance, and none meets anything new.
    fn sprint(&mut self, _walk: Walk, _most: i32) -> i32 {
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
    #[inline]
    fn world(&self) -> &World {
        self.view.world
    }

    #[inline]
    fn body(&self) -> &Entry {
        self.view.body
    }

    #[inline]
    fn axes(&self) -> Axes {
        self.view.axes
    }

    #[inline]
    fn rules(&self) -> Rules {
        self.view.rules
    }

    #[inline(always)]
    fn world_position(&self) -> Point {
        self.view.to_world(self.position)
    }

    #[inline]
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
    fn step(
        &mut self,
        walk: Walk,
        wanted: impl FnOnce(Step) -> bool,
    ) -> Result<Option<Step>, Stop> {
        let step = self.view.step(self.position, walk)?;
        if !wanted(step) {
            return Ok(None);
        }
        self.position = walk.end(self.position, step);
        Ok(Some(step))
    }

    #[inline(always)]
    fn sprint(&mut self, walk: Walk, most: i32) -> i32 {
        let (world, body, mut steps) = (self.view.world, self.view.body, 0);
        if FIXED || !body.rules.is_plain() || self.view.is_dropping() {
            return 0;
        }
        loop {
            self.view.probe_beside(self.position, walk.forward.x);
            let window = self.view.window();
            if window.has_gates || window.sensor.is_any() {
                return steps;
            }
            let taken = cross_window(world, body, window, &mut self.position, walk, most - steps);
            steps += taken;
            if taken == 0 || steps == most {
                return steps;
            }
        }
    }

    #[inline]
    fn end_drop(&mut self) {
        self.view.set_dropping(false);
    }
}

/// Takes up to `most` plain steps on a fixed view, for as long as that is sure. Returns how many.
#[inline(never)]
fn cross_window(
    world: &World,
    body: &Entry,
    window: &Window,
    position: &mut Point,
    walk: Walk,
    most: i32,
) -> i32 {
    let mut view = View::fixed(world, body, window);
    // Spelling out what plain rules imply lets the compiler leave out the rest.
    let walk = Walk {
        forward: Point::new(walk.forward.x, 0),
        stops_at_ledges: false,
        nudge: 0,
        ..walk
    };
    let (mut at, mut steps) = (position.minus(window.corner), 0);
    if !view.has_start(at) {
        return 0;
    }
    while steps < most
        && let Ok(step) = view.step(at, walk)
        && view.is_sure()
    {
        (at, steps) = (walk.end(at, step), steps + 1);
        if step == Step::LEVEL {
            let alike = view.count_alike(at, walk.forward.x, most - steps);
            (at.x, steps) = (at.x + walk.forward.x * alike, steps + alike);
        }
    }
    *position = at.plus(window.corner.x, window.corner.y);
    steps
}
