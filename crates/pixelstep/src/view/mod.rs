//! The scenery as one body meets it: a cache of what `contact` would say, and nothing more.
//!
//! The rules ask about *positions* of the body, never about pixels. A view answers from a small
//! window of positions, one bit each. Positions and sides here are in the body's own axes, so that
//! down is always `+y`.
//!
//! An ordinary view moves its window when a question falls outside it. A *fixed* one gives up then,
//! and at any rare rule, and its answers are thrown away. Most moves need neither, and without
//! them the same rules compile to a third of the instructions.

mod dilate;
mod fill;
mod find;
mod fit;
mod pair;
mod plane;
mod probe;
mod touch;
mod words;

pub(crate) use self::dilate::dilate;
use self::fill::Fill;
pub(crate) use self::fit::fit;
pub(crate) use self::probe::{Column, Probe};
use crate::hint::seldom;
use crate::side::Axes;
use crate::world::{Entry, Slot, WINDOW_WIDTH, Window};
use crate::{Point, Rules, Side, World};

const WIDTH: i32 = WINDOW_WIDTH as i32;

/// The colliders that take a step together with the body.
pub(crate) struct Group<'a> {
    /// The body's riders. It takes them along, so they are not in its way.
    pub riders: &'a [Slot],
    /// Whether a collider will move when the body does, as one that pushes or carries it will.
    pub comes_along: &'a dyn Fn(Slot) -> bool,
    /// Which way they go, in the world's axes.
    pub direction: Side,
}

enum WindowRef<'a> {
    Fixed(&'a Window),
    Movable(&'a mut Window),
}

pub(crate) struct View<'a, const FIXED: bool = false> {
    pub world: &'a World,
    pub body: &'a Entry,
    pub rules: Rules,
    pub axes: Axes,
    window: WindowRef<'a>,
    /// The body's velocity. It affects no answer: new windows extend the way that it is going.
    pub heading: [i32; 2],
    pub group: Option<&'a Group<'a>>,
    pub is_dropping: bool,
    /// Whether the move goes along a line, which has its own rule for sloped one-ways.
    pub is_straight: bool,
    /// Whether any window so far had one.
    near_gates: bool,
    near_sensors: bool,
    is_sure: bool,
}

impl<'a> View<'a> {
    /// `window` is [`Window::NOWHERE`], or else up to date.
    #[inline]
    pub(crate) fn new(world: &'a World, body: &'a Entry, window: &'a mut Window) -> Self {
        Self::with(world, body, WindowRef::Movable(window))
    }
}

impl<'a> View<'a, true> {
    /// The body must be in the window. `None` if it is dropping, or has a gate near.
    #[cfg_attr(not(pixelstep_small), inline(always))]
    pub(crate) fn fixed(world: &'a World, body: &'a Entry, window: &'a Window) -> Option<Self> {
        (!body.motion.is_in_drop() && !window.may_gate(body))
            .then(|| Self::with(world, body, WindowRef::Fixed(window)))
    }

    /// Whether it could answer every question so far.
    #[inline(always)]
    pub(crate) fn is_sure(&self) -> bool {
        self.is_sure
    }
}

impl<'a, const FIXED: bool> View<'a, FIXED> {
    #[cfg_attr(not(pixelstep_small), inline(always))]
    fn with(world: &'a World, body: &'a Entry, window: WindowRef<'a>) -> Self {
        let mut view = Self {
            world,
            body,
            rules: body.rules,
            axes: body.axes(),
            window,
            heading: [0, 0],
            group: None,
            is_dropping: !FIXED && body.motion.dropping,
            is_straight: false,
            near_gates: false,
            near_sensors: false,
            is_sure: true,
        };
        view.note_window();
        view
    }

    #[inline(always)]
    pub(crate) fn window(&self) -> &Window {
        match &self.window {
            WindowRef::Fixed(window) => window,
            WindowRef::Movable(window) => window,
        }
    }

    /// Where the body was when the view was made.
    #[inline(always)]
    pub(crate) fn start(&self) -> Point {
        self.body.own_position().minus(self.origin())
    }

    /// A position in the world's axes.
    #[cfg_attr(not(pixelstep_small), inline(always))]
    pub(crate) fn to_world(&self, at: Point) -> Point {
        let Point { x, y } = self.origin();
        self.axes.to_world(at.plus(x, y))
    }

    /// What positions count from. A fixed view saves a subtraction on every probe.
    #[inline(always)]
    fn origin(&self) -> Point {
        if FIXED {
            self.window().corner
        } else {
            Point::default()
        }
    }

    /// The column and row of `at`, which may be outside the window.
    #[inline(always)]
    fn offset(&self, at: Point) -> (u32, u32) {
        if FIXED {
            (at.x as u32, at.y as u32)
        } else {
            self.window().offset(at)
        }
    }

    /// Asks a rule that is seldom needed, out of line. A fixed view gives up instead.
    #[inline(always)]
    pub(crate) fn rarely<T: Default>(&mut self, ask: impl FnOnce(&mut Self) -> T) -> T {
        #[cold]
        #[inline(never)]
        fn call<T>(ask: impl FnOnce() -> T) -> T {
            ask()
        }
        if FIXED {
            self.give_up();
            T::default()
        } else {
            call(|| ask(self))
        }
    }

    #[inline(always)]
    fn give_up(&mut self) {
        seldom();
        self.is_sure = false;
    }

    #[inline(always)]
    fn note_window(&mut self) {
        self.near_gates |= self.window().may_gate(self.body);
        self.near_sensors |= self.window().sensor.is_any();
    }

    /// A fixed view does not check `at`. It must be the start, or a position that the view has
    /// found, looked through, or probed from beside.
    #[cfg_attr(not(pixelstep_small), inline(always))]
    pub(crate) fn probe(&mut self, at: Point) -> Probe {
        if !FIXED && !self.window().has(at) {
            self.move_window(at);
        }
        debug_assert!(!FIXED || !self.is_sure || Window::empty(Point::default()).has(at));
        let is_dropping = !FIXED && self.is_dropping;
        Probe::new(self.window(), at, self.offset(at), is_dropping)
    }

    /// The position `dx` to the right of `at`.
    #[inline(always)]
    pub(crate) fn probe_beside(&mut self, at: Point, dx: i32) -> Probe {
        let there = at.plus(dx, 0);
        if FIXED && there.x as u32 >= WINDOW_WIDTH as u32 {
            self.give_up();
        }
        self.probe(there)
    }

    /// The position next to `at` on `side`.
    #[cfg_attr(not(pixelstep_small), inline(always))]
    pub(crate) fn probe_towards(&mut self, at: Point, side: Side) -> Probe {
        let Point { x, y } = side.unit();
        if FIXED && side.is_vertical() {
            self.has_row((at.y + y) as u32);
        }
        self.probe_beside(at.plus(0, y), x)
    }

    /// How many of the `most` columns next to a position that has just been probed, towards `dx`,
    /// are just like its own, with no sensor in its row. It looks no farther than the window.
    #[inline(always)]
    pub(crate) fn count_alike(&self, here: Probe, dx: i32, most: i32) -> i32 {
        let (window, mut x, mut count) = (self.window(), here.x, 0);
        while count < most {
            x = x.wrapping_add_signed(dx as isize);
            let is_alike = x < WINDOW_WIDTH
                && window.blocked[x] == here.column.blocked
                && window.on_one_way[x] == here.column.on_one_way
                && !here.is(|_| window.in_sensor[x]);
            if !is_alike {
                break;
            }
            count += 1;
        }
        count
    }

    #[cold]
    #[inline(never)]
    fn move_window(&mut self, at: Point) {
        if let WindowRef::Movable(window) = &mut self.window {
            let (world, body, group) = (self.world, self.body, self.group);
            Fill {
                world,
                body,
                group,
                window,
            }
            .all(at, self.heading, |kept| kept.has(at));
            self.note_window();
        }
    }
}
