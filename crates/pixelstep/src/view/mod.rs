//! The scenery as one body meets it: a cache of what `contact` would say, and nothing more.
//!
//! The rules ask about *positions* of the body, never about pixels. A view answers from a small
//! window of positions, one bit each, and moves the window when a question falls outside it.
//! Positions and sides here are in the body's own axes, so that down is always `+y`.

mod dilate;
mod fill;
mod pair;
mod plane;
mod words;

use alloc::borrow::Cow;

pub(crate) use self::dilate::dilate;
pub(crate) use self::plane::ROWS;
use crate::world::{Entry, Kinds, Slot, Source, WINDOW_WIDTH, Window};
use crate::{Id, Point, Rules, Side, World};

/// One row less than a plane has, since what holds the last row is not in it.
const WINDOW_HEIGHT: i32 = ROWS - 1;

/// The positions in one column of the window, the top one in the lowest bit.
#[derive(Clone, Copy)]
pub(crate) struct Column {
    blocked: u32,
    on_one_way: u32,
}

impl Column {
    /// The body overlaps a solid.
    #[inline]
    pub(crate) fn blocked(self) -> u32 {
        self.blocked
    }

    #[inline]
    pub(crate) fn free(self) -> u32 {
        !self.blocked
    }

    /// The body could not go down a pixel.
    #[inline]
    pub(crate) fn held(self) -> u32 {
        self.blocked >> 1 | self.on_one_way
    }

    /// A foot is directly above a one-way's surface.
    #[inline]
    pub(crate) fn on_one_way(self) -> u32 {
        self.on_one_way
    }
}

/// A position, with the part of its column that was in the window.
#[derive(Clone, Copy)]
pub(crate) struct Probe {
    pub at: Point,
    column: Column,
    row: u32,
}

impl Probe {
    #[inline]
    pub(crate) fn is(self, test: impl Fn(Column) -> u32) -> bool {
        test(self.column) >> self.row & 1 != 0
    }

    /// The rows above it, the nearest in the highest bit.
    #[inline]
    fn above(self, test: impl Fn(Column) -> u32) -> u64 {
        u64::from(test(self.column)) << 32 << (32 - self.row)
    }
}

/// The colliders that take a step together with the body.
pub(crate) struct Group<'a> {
    /// The body's riders. It takes them along, so they are not in its way.
    pub riders: &'a [Slot],
    /// Whether a collider will move when the body does, as one that pushes or carries it will.
    pub comes_along: &'a dyn Fn(Slot) -> bool,
    /// Which way they go, in the world's axes.
    pub direction: Side,
}

pub(crate) struct View<'a> {
    pub world: &'a World,
    pub body: &'a Entry,
    pub rules: Rules,
    window: &'a mut Window,
    /// New windows extend this way. Only the sign of `x` counts, and `y` is in pixels a tick.
    pub heading: Point,
    /// Whether the world's window for this body fits it. It does not fit a ghost in another shape.
    pub may_reuse: bool,
    pub group: Option<&'a Group<'a>>,
    /// All ones, or all zeros while the body drops through one-ways.
    one_way_mask: u32,
    /// Whether any window so far had one.
    near_gates: bool,
    pub near_sensors: bool,
}

impl<'a> View<'a> {
    /// `window` is [`Window::NOWHERE`], or as an earlier view of this same world left it.
    #[inline]
    pub(crate) fn new(world: &'a World, body: &'a Entry, window: &'a mut Window) -> Self {
        Self {
            world,
            body,
            rules: body.rules,
            heading: Point::new(1, 0),
            may_reuse: true,
            group: None,
            one_way_mask: if body.motion.dropping { 0 } else { !0 },
            near_gates: window.has_gates,
            near_sensors: window.has_sensors,
            window,
        }
    }

    /// Where the body was when the view was made.
    #[inline]
    pub(crate) fn start(&self) -> Point {
        self.body.axes().to_own(self.body.position)
    }

    /// Returns [`start`](Self::start), with the window round it. A probe would move the window
    /// too, but takes that to be rare.
    #[inline(always)]
    pub(crate) fn open(&mut self) -> Point {
        let start = self.start();
        if place_in(self.window, start).is_none() {
            self.fill(start);
        }
        start
    }

    #[inline]
    fn is_dropping(&self) -> bool {
        self.one_way_mask == 0
    }

    #[inline]
    pub(crate) fn set_dropping(&mut self, dropping: bool) {
        self.one_way_mask = if dropping { 0 } else { !0 };
    }

    #[inline]
    fn note_window(&mut self) {
        self.near_gates |= self.window.has_gates;
        self.near_sensors |= self.window.has_sensors;
    }

    #[inline(always)]
    pub(crate) fn probe(&mut self, at: Point) -> Probe {
        let (x, row) = place_in(self.window, at).unwrap_or_else(|| self.refill(at));
        let column = Column {
            blocked: self.window.blocked[x % WINDOW_WIDTH],
            on_one_way: self.window.on_one_way[x % WINDOW_WIDTH] & self.one_way_mask,
        };
        Probe { at, column, row }
    }

    #[cold]
    #[inline(never)]
    fn refill(&mut self, at: Point) -> (usize, u32) {
        self.fill(at);
        let Point { x, y } = at.minus(self.window.corner);
        (x as usize, y as u32)
    }

    /// How many positions from `from` down, up to `most`, come before one that passes `test`.
    #[inline(always)]
    pub(crate) fn count_down(
        &mut self,
        from: Probe,
        test: impl Fn(Column) -> u32,
        most: i32,
    ) -> i32 {
        let known = WINDOW_HEIGHT - from.row as i32;
        let bits = u64::from(test(from.column) >> from.row) | 1 << 63;
        let count = most.min(bits.trailing_zeros() as i32);
        if count <= known {
            count
        } else {
            self.count_beyond(from.at, 1, &test, known, most)
        }
    }

    /// How many positions above `from`, up to `most`, come before one that passes `test`.
    #[inline(always)]
    pub(crate) fn count_above(
        &mut self,
        from: Probe,
        test: impl Fn(Column) -> u32,
        most: i32,
    ) -> i32 {
        let known = from.row as i32;
        let count = most.min((from.above(&test) | 1).leading_zeros() as i32);
        if count <= known {
            count
        } else {
            self.count_beyond(from.at.plus(0, -1), -1, &test, known, most)
        }
    }

    /// Whether none of the `height` positions above `from` passes `test`. It beats counting.
    #[inline(always)]
    pub(crate) fn none_above(
        &mut self,
        from: Probe,
        test: impl Fn(Column) -> u32,
        height: i32,
    ) -> bool {
        if height <= from.row as i32 {
            from.above(test) >> 32 >> (32 - height) == 0
        } else {
            self.count_beyond(from.at.plus(0, -1), -1, &test, 0, height) == height
        }
    }

    /// Goes on with a count that has run out of the window.
    #[cold]
    fn count_beyond(
        &mut self,
        from: Point,
        dy: i32,
        test: &dyn Fn(Column) -> u32,
        mut count: i32,
        most: i32,
    ) -> i32 {
        while count < most {
            let Probe { column, row, .. } = self.probe(from.plus(0, count * dy));
            let bits = test(column) & u32::MAX >> 1;
            let (bits, known) = if dy > 0 {
                (bits >> row, WINDOW_HEIGHT as u32 - row)
            } else {
                (bits.reverse_bits() >> (31 - row), row + 1)
            };
            if bits != 0 {
                return most.min(count + bits.trailing_zeros() as i32);
            }
            count += known as i32;
        }
        most
    }

    /// Whether a *gate* could stop the body at any position probed so far. That is a one-way whose
    /// down is not the body's. Gates are rare, so windows only note that there are some.
    #[inline]
    pub(crate) fn is_near_gates(&self) -> bool {
        self.near_gates
    }

    /// Whether a gate keeps the body at `at` from going towards `side`, which is not down.
    #[cold]
    pub(crate) fn is_gated(&self, at: Point, side: Side) -> bool {
        let axes = self.body.axes();
        let (at, side) = (axes.to_world(at), axes.to_world(side));
        self.world.is_stopped(self.body, at, side, Kinds::ONE_WAYS)
    }

    /// What holds the body at `at`.
    #[inline(always)]
    pub(crate) fn holder(&mut self, at: Point) -> Option<Id> {
        match self.holders(at) {
            Source::None => None,
            Source::One(only) => Some(only),
            Source::Several => self.vote(at, Side::Bottom),
        }
    }

    /// What the body rides where it started.
    #[inline]
    pub(crate) fn ridden(&mut self) -> Option<Id> {
        if !self.body.may_ride() {
            return None;
        }
        match self.holders(self.start()) {
            Source::None => None,
            Source::One(only) => Some(only),
            Source::Several => self.world.ridden_by(self.body),
        }
    }

    #[inline(always)]
    fn holders(&mut self, at: Point) -> Source {
        let probe = self.probe(at);
        let on_solid = probe.is(|column| column.blocked >> 1);
        match (on_solid, probe.is(Column::on_one_way)) {
            (false, false) => Source::None,
            (true, false) => self.window.solids,
            (false, true) => self.window.one_ways,
            (true, true) => Source::Several,
        }
    }

    /// What keeps the body at `at` from going a pixel towards `side`.
    pub(crate) fn obstacle(&mut self, at: Point, side: Side) -> Option<Id> {
        if side == Side::Bottom {
            return self.holder(at);
        }
        let blocked = self.probe(at.towards(side, 1)).is(Column::blocked);
        match self.window.solids {
            _ if self.near_gates => self.vote(at, side),
            Source::One(only) if blocked => Some(only),
            _ => blocked.then(|| self.vote(at, side))?,
        }
    }

    /// The one-way ramp that a straight step towards `side` would pass through, if any.
    #[inline]
    pub(crate) fn ramp_crossed(&self, at: Point, side: Side, heading: Point) -> Option<Id> {
        if !self.world.grid.has_any(Kinds::ONE_WAYS) {
            return None;
        }
        let heading = self.body.axes().to_world(heading);
        self.ask(at, side, |body, at, side| {
            self.world.ramp_crossed(body, at, side, heading)
        })
    }

    #[inline(never)]
    fn vote(&self, at: Point, side: Side) -> Option<Id> {
        self.ask(at, side, |body, at, side| {
            self.world.obstacle(body, at, side)
        })
    }

    /// Puts a question to `contact`: in the world's axes, and with any drop as it is by now.
    fn ask<T>(&self, at: Point, side: Side, ask: impl FnOnce(&Entry, Point, Side) -> T) -> T {
        let (mut body, axes) = (Cow::Borrowed(self.body), self.body.axes());
        if body.motion.dropping != self.is_dropping() {
            body.to_mut().motion.dropping = self.is_dropping();
        }
        ask(&body, axes.to_world(at), axes.to_world(side))
    }
}

/// The column and row of `at`, if the window has it.
#[inline(always)]
fn place_in(window: &Window, at: Point) -> Option<(usize, u32)> {
    let x = at.x.wrapping_sub(window.corner.x) as u32;
    let row = at.y.wrapping_sub(window.corner.y) as u32;
    (x < WINDOW_WIDTH as u32 && row < WINDOW_HEIGHT as u32).then_some((x as usize, row))
}
