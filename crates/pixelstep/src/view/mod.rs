//! The scenery as one body meets it.
//!
//! The rules ask about *positions* of the body, never about pixels. A view answers from a small
//! window of positions, one bit each, and moves the window when a question falls outside it. A
//! typical move fills it once.

mod dilate;
mod fill;
mod pair;
mod vote;
mod window;

use self::window::WINDOW_WIDTH;
use crate::world::{Entry, Few, Slot};
use crate::{Id, Point, Rules, World};

const WINDOW_HEIGHT: i32 = 32;

/// The positions in one column of the window, the top one in the lowest bit.
#[derive(Clone, Copy)]
pub(crate) struct Column {
    blocked: u64,
    on_one_way: u64,
}

impl Column {
    /// The body overlaps a solid.
    #[inline(always)]
    pub(crate) fn blocked(self) -> u32 {
        self.blocked as u32
    }

    #[inline(always)]
    pub(crate) fn free(self) -> u32 {
        !self.blocked()
    }

    /// The body could not go down a pixel.
    #[inline(always)]
    pub(crate) fn held(self) -> u32 {
        (self.blocked >> 1 | self.on_one_way) as u32
    }

    /// A foot is directly above a one-way's surface.
    #[inline(always)]
    pub(crate) fn on_one_way(self) -> u32 {
        self.on_one_way as u32
    }
}

/// A position, with the part of its column that was in the window.
#[derive(Clone, Copy)]
pub(crate) struct Spot {
    pub at: Point,
    column: Column,
    row: u32,
    /// Whether any one-way is near enough to matter to the rules here.
    pub near_one_ways: bool,
}

impl Spot {
    #[inline(always)]
    pub(crate) fn is(self, test: impl Fn(Column) -> u32) -> bool {
        test(self.column) >> self.row & 1 != 0
    }
}

/// What a view treats specially while several colliders move together.
#[derive(Clone, Copy)]
pub(crate) struct Company<'w> {
    /// The body's riders, which it will take along.
    pub ignored: &'w [Slot],
    /// The direction in which escorts move when the body does.
    pub escorts_move: i32,
}

pub(crate) struct View<'w> {
    pub world: &'w World,
    pub body: &'w Entry,
    pub rules: Rules,
    /// Whether one-ways are passed over.
    dropping: bool,
    /// Which way the window should extend: 1 for right, -1 for left.
    pub heading: i32,
    company: Option<Company<'w>>,
    /// The window's top-left position.
    corner: Point,
    blocked: [u64; WINDOW_WIDTH],
    on_one_way: [u64; WINDOW_WIDTH],
    /// Whether one is in the window or a slope's worth above it. If not, `on_one_way` is all zeros.
    has_one_ways: bool,
    /// The one collider that reaches into the window, in the usual case.
    sole: Option<Id>,
    /// Otherwise, all that do.
    near: Few<&'w Entry>,
}

impl<'w> View<'w> {
    const NOWHERE: Point = Point::new(i32::MIN, i32::MIN);

    #[inline(always)]
    pub(crate) fn new(world: &'w World, body: &'w Entry) -> Self {
        Self {
            world,
            body,
            rules: body.rules,
            dropping: body.motion.dropping,
            heading: 1,
            company: None,
            corner: Self::NOWHERE,
            blocked: [0; WINDOW_WIDTH],
            on_one_way: [0; WINDOW_WIDTH],
            has_one_ways: false,
            sole: None,
            near: Few::new(),
        }
    }

    /// A view in which one-ways count, even if the body is dropping through them.
    pub(crate) fn with_one_ways(world: &'w World, body: &'w Entry) -> Self {
        Self {
            dropping: false,
            ..Self::new(world, body)
        }
    }

    pub(crate) fn in_company(world: &'w World, body: &'w Entry, company: Company<'w>) -> Self {
        Self {
            company: Some(company),
            ..Self::new(world, body)
        }
    }

    pub(crate) fn end_drop(&mut self) {
        (self.dropping, self.corner) = (false, Self::NOWHERE);
    }

    #[inline(always)]
    pub(crate) fn spot(&mut self, at: Point) -> Spot {
        let offset = |corner: Point| {
            (
                at.x.wrapping_sub(corner.x) as u32,
                at.y.wrapping_sub(corner.y) as u32,
            )
        };
        let (mut x, mut row) = offset(self.corner);
        if x >= WINDOW_WIDTH as u32 || row >= WINDOW_HEIGHT as u32 {
            self.refill(at);
            (x, row) = (
                offset(self.corner).0 % WINDOW_WIDTH as u32,
                WINDOW_HEIGHT as u32 / 2,
            );
        }
        let column = Column {
            blocked: self.blocked[x as usize],
            on_one_way: self.on_one_way[x as usize],
        };
        Spot {
            at,
            column,
            row,
            near_one_ways: self.has_one_ways,
        }
    }

    /// How many positions from `from` down, up to `most`, come before one that passes `test`.
    #[inline(always)]
    pub(crate) fn count_down(
        &mut self,
        from: Spot,
        test: impl Fn(Column) -> u32,
        most: i32,
    ) -> i32 {
        let known = WINDOW_HEIGHT - from.row as i32;
        let count =
            most.min((u64::from(test(from.column) >> from.row) | 1 << 63).trailing_zeros() as i32);
        if count <= known {
            count
        } else {
            self.count_beyond(from.at, 1, &test, known, most)
        }
    }

    /// How many positions from `from` up, up to `most`, come before one that passes `test`.
    #[inline(always)]
    pub(crate) fn count_up(&mut self, from: Spot, test: impl Fn(Column) -> u32, most: i32) -> i32 {
        let known = from.row as i32 + 1;
        let count =
            most.min((u64::from(test(from.column)) << (63 - from.row) | 1).leading_zeros() as i32);
        if count <= known {
            count
        } else {
            self.count_beyond(from.at, -1, &test, known, most)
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
            let Spot { column, row, .. } = self.spot(from.plus(0, count * dy));
            let (bits, known) = if dy > 0 {
                (test(column) >> row, 32 - row)
            } else {
                (test(column).reverse_bits() >> (31 - row), row + 1)
            };
            if bits != 0 {
                return most.min(count + bits.trailing_zeros() as i32);
            }
            count += known as i32;
        }
        most
    }
}
