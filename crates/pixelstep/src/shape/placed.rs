//! Reading a shape's pixels in world coordinates.

use super::mask::{CHUNK_WIDTH, Mask, chunk_spans};
use crate::geometry::Bounds;

/// How many columns an overlap test reads at a time.
const STRIDE: usize = 16;

/// A word with the rows `top..bottom` set, as far as it has them.
#[inline(always)]
pub(crate) fn rows(top: i32, bottom: i32) -> u64 {
    let from = |row: i32| u64::MAX.unbounded_shl(row.max(0) as u32);
    from(top) & !from(bottom)
}

/// 64 rows of some columns, as they are stored: split between two bands.
#[derive(Clone, Copy)]
pub(crate) struct Strip<'a> {
    pub upper: &'a [u64],
    pub lower: &'a [u64],
    /// How many rows of `upper` come before the strip.
    pub shift: u32,
}

impl<'a> Strip<'a> {
    /// `x` and `y` count from the frame's corner.
    #[inline(always)]
    fn new(mask: &'a Mask, x: usize, y: i32, len: usize) -> Self {
        Self {
            upper: mask.read(x, y >> 6, len),
            lower: mask.read(x, (y >> 6) + 1, len),
            shift: y as u32 % 64,
        }
    }

    /// The 64 rows from a word of each band.
    #[inline(always)]
    fn join(self, upper: u64, lower: u64) -> u64 {
        upper >> self.shift | lower << 1 << (63 - self.shift)
    }
}

/// A shape at a position.
#[derive(Clone, Copy)]
pub(crate) struct Placed<'a> {
    pub frame: Bounds,
    mask: Option<&'a Mask>,
}

impl<'a> Placed<'a> {
    #[inline(always)]
    pub(super) fn new(frame: Bounds, mask: Option<&'a Mask>) -> Self {
        Self { frame, mask }
    }

    pub(crate) fn rect(frame: Bounds) -> Self {
        Self::new(frame, None)
    }

    #[inline(always)]
    pub(crate) fn is_rect(self) -> bool {
        self.mask.is_none()
    }

    #[inline(always)]
    pub(crate) fn shifted(self, dx: i32, dy: i32) -> Self {
        Self::new(self.frame.shifted(dx, dy), self.mask)
    }

    /// The 64 rows from `y` down in column `x`.
    pub(crate) fn word(self, x: i32, y: i32) -> u64 {
        let mut word = [0];
        self.paint(x, y, &mut word);
        word[0]
    }

    /// The 64 rows from `y` down in `len` columns from `x`, if they are stored side by side.
    #[inline(always)]
    pub(crate) fn strip(self, x: i32, y: i32, len: usize) -> Option<Strip<'a>> {
        let mask = self.mask?;
        let inside = self.frame.left <= x && x + len as i32 <= self.frame.right;
        let x = (x - self.frame.left) as u32 as usize;
        (inside && x % CHUNK_WIDTH + len <= CHUNK_WIDTH)
            .then(|| Strip::new(mask, x, y - self.frame.top, len))
    }

    /// ORs into `words` the 64 rows from `y` down, in the columns from `x` on.
    #[inline]
    pub(crate) fn paint(self, x: i32, y: i32, words: &mut [u64]) {
        self.paint_with(x, y, words, |word| word);
    }

    /// As [`paint`](Self::paint), with only the pixels that have none above them, and 63 rows.
    #[inline]
    pub(crate) fn paint_surface(self, x: i32, y: i32, words: &mut [u64]) {
        self.paint_with(x, y - 1, words, |word| word >> 1 & !word);
    }

    #[inline(always)]
    fn paint_with(self, x: i32, y: i32, words: &mut [u64], keep: impl Fn(u64) -> u64) {
        let Bounds {
            left,
            top,
            right,
            bottom,
        } = self.frame;
        let (start, end) = (x.max(left), (x + words.len() as i32).min(right));
        if start >= end {
            return;
        }
        let mut words = &mut words[(start - x) as usize..(end - x) as usize];
        let Some(mask) = self.mask else {
            let column = keep(rows(top - y, bottom - y));
            return words.iter_mut().for_each(|word| *word |= column);
        };
        for (x, len) in chunk_spans((start - left) as usize, (end - left) as usize) {
            let (span, rest) = words.split_at_mut(len);
            let strip = Strip::new(mask, x, y - top, len);
            for (word, (&upper, &lower)) in span.iter_mut().zip(strip.upper.iter().zip(strip.lower))
            {
                *word |= keep(strip.join(upper, lower));
            }
            words = rest;
        }
    }

    /// Whether the two have a pixel in common.
    #[inline(always)]
    pub(crate) fn overlaps(self, other: Placed) -> bool {
        let Some(area) = self.frame.intersection(other.frame) else {
            return false;
        };
        match (self.mask, other.mask) {
            (None, _) => other.has_pixel_in(area),
            (_, None) => self.has_pixel_in(area),
            _ => self.meets_in(area, |x, y, words| other.paint(x, y, words)),
        }
    }

    /// `area` must be inside the frame, and not empty.
    #[inline(always)]
    pub(crate) fn has_pixel_in(self, area: Bounds) -> bool {
        match self.mask {
            Some(mask) => mask.has_pixel_in(area.shifted(-self.frame.left, -self.frame.top)),
            None => true,
        }
    }

    /// Whether its pixels in row `y` include one directly above the surface of `other`.
    pub(crate) fn stands_on(self, y: i32, other: Placed) -> bool {
        let sunk = self.shifted(0, 1);
        let row = Bounds {
            top: y + 1,
            bottom: y + 2,
            ..sunk.frame
        };
        row.intersection(other.frame)
            .is_some_and(|area| sunk.meets_in(area, |x, y, words| other.paint_surface(x, y, words)))
    }

    fn meets_in(self, area: Bounds, paint_other: impl Fn(i32, i32, &mut [u64])) -> bool {
        area.tiles(STRIDE as i32, 64).any(|tile| {
            let (mut mine, mut theirs) = ([0; STRIDE], [0; STRIDE]);
            let len = tile.width() as usize;
            self.paint(tile.left, tile.top, &mut mine[..len]);
            paint_other(tile.left, tile.top, &mut theirs[..len]);
            mine.iter().zip(theirs).fold(0, |both, (a, b)| both | a & b) & rows(0, tile.height())
                != 0
        })
    }
}
