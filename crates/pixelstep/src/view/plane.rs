//! Combining and turning planes of positions.

use core::ops::Range;

use crate::geometry::Bounds;
use crate::world::{Plane, ROWS, WINDOW_WIDTH};

/// A word with those bits set, as far as it has them.
#[inline]
pub(super) fn bits(range: Range<i32>) -> u32 {
    let from = |bit: i32| (u64::MAX << bit.clamp(0, ROWS)) as u32;
    from(range.start) & !from(range.end)
}

/// The positions that are in both `columns` and `rows`.
#[cfg_attr(not(pixelstep_small), inline(always))]
pub(super) fn rect(columns: Range<i32>, rows: u32) -> Plane {
    // Cutting masks out of this is branch-free.
    static EDGE: [Plane; 2] = [[0; WINDOW_WIDTH], [!0; WINDOW_WIDTH]];
    let from = |x: i32| {
        let start = WINDOW_WIDTH - x.clamp(0, WINDOW_WIDTH as i32) as usize;
        &EDGE.as_flattened()[start..][..WINDOW_WIDTH]
    };
    let (start, end) = (from(columns.start), from(columns.end));
    let mut plane = [rows; WINDOW_WIDTH];
    for x in 0..WINDOW_WIDTH {
        plane[x] &= start[x] & !end[x];
    }
    plane
}

#[inline(always)]
pub(super) fn block(area: Bounds) -> Plane {
    rect(area.left..area.right, bits(area.top..area.bottom))
}

#[inline]
pub(super) fn add(plane: &mut Plane, other: &Plane) {
    add_rows(plane, other, !0);
}

#[inline]
pub(super) fn add_rows(plane: &mut Plane, other: &Plane, rows: u32) {
    for x in 0..WINDOW_WIDTH {
        plane[x] |= other[x] & rows;
    }
}

/// The rows that have a position in any column.
#[inline]
pub(super) fn rows_in(plane: &Plane) -> u32 {
    plane.iter().fold(0, |rows, column| rows | column)
}

/// `inside` where `mask` is set, and `outside` elsewhere.
#[inline]
pub(super) fn select(mask: &Plane, mut inside: Plane, outside: &Plane) -> Plane {
    for x in 0..WINDOW_WIDTH {
        inside[x] = inside[x] & mask[x] | outside[x] & !mask[x];
    }
    inside
}

#[inline]
pub(super) fn upside_down(mut plane: Plane) -> Plane {
    for column in &mut plane {
        *column = column.reverse_bits();
    }
    plane
}

/// The top halves of two planes that lie side by side, with rows and columns exchanged.
pub(super) fn transposed(left: &Plane, right: &Plane) -> Plane {
    let mut plane: Plane = core::array::from_fn(|x| left[x] & 0xffff | right[x] << 16);
    // Exchanges the opposite corners of ever smaller squares, in both halves at once.
    for (size, mask) in [
        (8, 0x00ff_00ff),
        (4, 0x0f0f_0f0f),
        (2, 0x3333_3333),
        (1, 0x5555_5555),
    ] {
        for x in 0..WINDOW_WIDTH {
            if x & size == 0 {
                let differ = (plane[x] >> size ^ plane[x + size]) & mask;
                plane[x] ^= differ << size;
                plane[x + size] ^= differ;
            }
        }
    }
    plane
}
