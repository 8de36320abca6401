//! One position of a body, with the column of positions that it is in.

use crate::world::{Entry, WINDOW_WIDTH, Window};
use crate::{Id, Point};

/// The positions in one column of the window, the top one in the lowest bit.
#[derive(Clone, Copy)]
pub(crate) struct Column {
    pub(super) blocked: u32,
    pub(super) on_one_way: u32,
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
        self.on_solid() | self.on_one_way
    }

    #[inline]
    pub(crate) fn on_solid(self) -> u32 {
        self.blocked >> 1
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
    pub(super) column: Column,
    pub(super) x: usize,
    pub(super) row: u32,
}

impl Probe {
    /// The position `at`, which is in this column and row of the window.
    #[cfg_attr(not(pixelstep_small), inline(always))]
    pub(crate) fn new(window: &Window, at: Point, (x, row): (u32, u32), is_dropping: bool) -> Self {
        let x = x as usize % WINDOW_WIDTH;
        let column = Column {
            blocked: window.blocked[x],
            on_one_way: if is_dropping { 0 } else { window.on_one_way[x] },
        };
        Self { at, column, x, row }
    }

    /// Where a body is, which must be in the window.
    #[cfg_attr(not(pixelstep_small), inline(always))]
    pub(crate) fn of(body: &Entry, window: &Window) -> Self {
        let at = body.own_position();
        Self::new(window, at, window.offset(at), body.motion.dropping)
    }

    /// For a body that is held: the one collider that could be doing that, if its window has only one.
    #[cfg_attr(not(pixelstep_small), inline(always))]
    pub(crate) fn sole_holder(self, window: &Window) -> Option<Id> {
        if self.is_by_moving(window) {
            window.lift.filter(|_| self.is(|_| window.lift_rows))
        } else if !self.is(Column::on_one_way) {
            window.solid.only()
        } else if !self.is(Column::on_solid) {
            window.one_way.only()
        } else {
            None
        }
    }

    #[inline]
    pub(crate) fn is_in_sensor(self, window: &Window) -> bool {
        self.is(|_| window.in_sensor[self.x])
    }

    #[inline]
    pub(super) fn is_by_moving(self, window: &Window) -> bool {
        window.has_moving && self.is(|_| window.by_moving[self.x])
    }

    #[inline]
    pub(crate) fn is(self, test: impl Fn(Column) -> u32) -> bool {
        self.and_below(test) & 1 != 0
    }

    /// Its own row in the lowest bit, and then those below it.
    #[inline]
    pub(super) fn and_below(self, test: impl Fn(Column) -> u32) -> u32 {
        test(self.column).wrapping_shr(self.row)
    }

    /// Its own row in the highest bit, and then those above it.
    #[inline]
    pub(super) fn and_above(self, test: impl Fn(Column) -> u32) -> u32 {
        test(self.column).wrapping_shl(!self.row)
    }
}
