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
pub(crate) use self::fill::{add_moving, fill_for_move, fill_still, has_moving};
pub(crate) use self::fit::Fit;
pub(crate) use self::plane::ROWS;
pub(crate) use self::probe::{Column, Probe};
use crate::hint::seldom;
use crate::side::Axes;
use crate::world::{Entry, Slot, WINDOW_WIDTH, Window};
use crate::{Point, Rules, Side, World};

const WIDTH: i32 = WINDOW_WIDTH as i32;
/// One row less than a plane has, since what holds the last row is not in it.
const WINDOW_HEIGHT: i32 = ROWS - 1;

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
    /// All ones, or all zeros while the body drops through one-ways.
    one_way_mask: u32,
    /// Whether any window so far had one.
    near_gates: bool,
    pub near_sensors: bool,
    is_sure: bool,
}

impl<'a> View<'a> {
    /// `window` is [`Window::NOWHERE`], or as an earlier view of this same world left it. One from
    /// the cache must have [what moves added](add_moving) first.
    #[inline]
    pub(crate) fn new(world: &'a World, body: &'a Entry, window: &'a mut Window) -> Self {
        let mut view = Self::with(world, body, WindowRef::Movable(window));
        view.set_dropping(body.motion.dropping);
        view.note_window();
        view
    }
}

impl<'a> View<'a, true> {
    /// For a body with [plain](Rules::plain) rules that is not dropping, and a window with no gates.
    #[inline(always)]
    pub(crate) fn fixed(world: &'a World, body: &'a Entry, window: &'a Window) -> Self {
        Self {
            near_sensors: window.sensor.is_any(),
            ..Self::with(world, body, WindowRef::Fixed(window))
        }
    }

    /// Call this first. Returns whether the window has the position that the questions start from.
    #[inline(always)]
    pub(crate) fn has_start(&self, at: Point) -> bool {
        (at.x as u32) < WINDOW_WIDTH as u32 && (at.y as u32) < WINDOW_HEIGHT as u32
    }

    /// Whether it could answer every question so far.
    #[inline(always)]
    pub(crate) fn is_sure(&self) -> bool {
        self.is_sure
    }
}

impl<'a, const FIXED: bool> View<'a, FIXED> {
    #[inline(always)]
    fn with(world: &'a World, body: &'a Entry, window: WindowRef<'a>) -> Self {
        Self {
            world,
            body,
            rules: if FIXED {
                body.rules.plain()
            } else {
                body.rules
            },
            axes: body.axes(),
            window,
            heading: [0, 0],
            group: None,
            one_way_mask: !0,
            near_gates: false,
            near_sensors: false,
            is_sure: true,
        }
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
        self.axes.to_own(self.body.position).minus(self.origin())
    }

    /// A position in the world's axes.
    #[inline(always)]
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
            offset_in(self.window(), at)
        }
    }

    #[inline(always)]
    pub(crate) fn is_dropping(&self) -> bool {
        !FIXED && self.one_way_mask == 0
    }

    #[inline]
    pub(crate) fn set_dropping(&mut self, dropping: bool) {
        self.one_way_mask = if dropping { 0 } else { !0 };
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
        self.near_gates |= self.window().has_gates;
        self.near_sensors |= self.window().sensor.is_any();
    }

    /// A fixed view does not check `at`. It must be the start, or a position that the view has
    /// found, looked through, or probed from beside.
    #[inline(always)]
    pub(crate) fn probe(&mut self, at: Point) -> Probe {
        if !FIXED && place_in(self.window(), at).is_none() {
            self.move_window(at);
        }
        let (x, row) = self.offset(at);
        debug_assert!(x < WINDOW_WIDTH as u32 && row < WINDOW_HEIGHT as u32 || !self.is_sure);
        let (window, x) = (self.window(), x as usize % WINDOW_WIDTH);
        let column = Column {
            blocked: window.blocked[x],
            on_one_way: window.on_one_way[x] & if FIXED { !0 } else { self.one_way_mask },
        };
        Probe { at, column, x, row }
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

    /// The position next to `at` on a `side` that is not down.
    #[inline(always)]
    pub(crate) fn probe_towards(&mut self, at: Point, side: Side) -> Probe {
        let Point { x, y } = side.unit();
        if FIXED && side.is_vertical() {
            self.has_row((at.y + y) as u32);
        }
        self.probe_beside(at.plus(0, y), x)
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
            .round(at, self.heading);
            self.note_window();
        }
    }

    /// How many of the next `most` columns from `at` towards `dx` are exactly like the column of
    /// `at` and the one before it. It looks no farther than the window.
    #[inline(always)]
    pub(crate) fn count_alike(&self, at: Point, dx: i32, most: i32) -> i32 {
        let (window, (x, _)) = (self.window(), self.offset(at));
        let column = |distance: i32| {
            let x = x.wrapping_add_signed(distance * dx) as usize;
            Some((*window.blocked.get(x)?, window.on_one_way[x]))
        };
        let (here, mut count) = (column(0), 0);
        if here.is_some() && here == column(-1) {
            while count < most && column(count + 1) == here {
                count += 1;
            }
        }
        count
    }
}

/// The column and row of `at`, which may be outside the window.
#[inline(always)]
fn offset_in(window: &Window, at: Point) -> (u32, u32) {
    let Point { x, y } = window.corner;
    (at.x.wrapping_sub(x) as u32, at.y.wrapping_sub(y) as u32)
}

/// The column and row of `at`, if the window has it.
#[inline(always)]
fn place_in(window: &Window, at: Point) -> Option<(usize, u32)> {
    let (x, row) = offset_in(window, at);
    (x < WINDOW_WIDTH as u32 && row < WINDOW_HEIGHT as u32).then_some((x as usize, row))
}
