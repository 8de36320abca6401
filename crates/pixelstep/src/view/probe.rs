//! One position of a body, with the column of positions that it is in.

use super::place_in;
use crate::world::Window;
use crate::{Id, Point};

/// The positions in one column of the window, the top one in the lowest bit.
#[derive(Clone, Copy, PartialEq)]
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
    /// `None` if `at` is outside the window.
    #[inline(always)]
    pub(crate) fn within(window: &Window, at: Point, is_dropping: bool) -> Option<Self> {
        let (x, row) = place_in(window, at)?;
        let column = Column {
            blocked: window.blocked[x],
            on_one_way: if is_dropping { 0 } else { window.on_one_way[x] },
        };
        Some(Self { at, column, x, row })
    }

    /// For a body that is held: the one collider that could be doing that, if its window has only one.
    #[inline(always)]
    pub(crate) fn sole_holder(self, window: &Window) -> Option<Id> {
        if window.moving_columns != 0 && self.is_near_moving(window) {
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
    fn is_near_moving(self, window: &Window) -> bool {
        window.moving_columns.wrapping_shr(self.x as u32) & 1 != 0
            && self.is(|_| window.moving_rows)
    }

    #[inline]
    pub(crate) fn is_like(self, other: Self) -> bool {
        self.column == other.column && self.row == other.row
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
