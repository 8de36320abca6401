//! Reading a shape's pixels in world coordinates.

use super::CHUNK_WIDTH;
use super::mask::{Mask, chunk_spans};
use crate::Side;
use crate::geometry::Bounds;

/// How many columns an overlap test reads at a time.
const STRIDE: usize = 16;

/// A word with the rows `top..bottom` set, as far as it has them.
#[inline]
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
    #[cfg_attr(not(pixelstep_small), inline(always))]
    fn new(mask: &'a Mask, x: usize, y: i32, len: usize) -> Self {
        Self {
            upper: mask.read(x, y >> 6, len),
            lower: mask.read(x, (y >> 6) + 1, len),
            shift: y as u32 % 64,
        }
    }
}

/// A shape at a position. Its frame is never empty.
#[derive(Clone, Copy)]
pub(crate) struct Placed<'a> {
    pub frame: Bounds,
    mask: Option<&'a Mask>,
}

impl<'a> Placed<'a> {
    #[inline]
    pub(super) fn new(frame: Bounds, mask: Option<&'a Mask>) -> Self {
        Self { frame, mask }
    }

    #[inline]
    pub(crate) fn rect(frame: Bounds) -> Self {
        Self::new(frame, None)
    }

    #[inline]
    pub(crate) fn is_rect(self) -> bool {
        self.mask.is_none()
    }

    #[inline]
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
        if inside && x % CHUNK_WIDTH + len <= CHUNK_WIDTH {
            Some(Strip::new(mask, x, y - self.frame.top, len))
        } else {
            None
        }
    }

    /// ORs into `words` the 64 rows from `y` down, in the columns from `x` on.
    #[inline]
    pub(crate) fn paint(self, x: i32, y: i32, words: &mut [u64]) {
        self.paint_with(x, y, words, |word| word);
    }

    /// As [`paint`](Self::paint), with each word put through `keep` first.
    #[inline]
    pub(crate) fn paint_with(self, x: i32, y: i32, words: &mut [u64], keep: impl Fn(u64) -> u64) {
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
            let Strip {
                upper,
                lower,
                shift,
            } = Strip::new(mask, x, y - top, len);
            for (word, (&upper, &lower)) in span.iter_mut().zip(upper.iter().zip(lower)) {
                *word |= keep(upper >> shift | lower << 1 << (63 - shift));
            }
            words = rest;
        }
    }

    /// Whether the two have a pixel in common.
    #[cfg_attr(not(pixelstep_small), inline(always))]
    pub(crate) fn overlaps(self, other: Placed) -> bool {
        self.frame.overlaps(other.frame)
            && (self.is_rect() && other.is_rect() || self.pixels_overlap(other))
    }

    #[inline(never)]
    fn pixels_overlap(self, other: Placed) -> bool {
        match (self.mask, other.mask) {
            (None, _) => other.has_pixel_in(self.frame),
            (_, None) => self.has_pixel_in(other.frame),
            _ => self.meets_in(other.frame, |x, y, words| other.paint(x, y, words)),
        }
    }

    /// This is quick wherever a big shape is empty, however large the area.
    #[inline]
    pub(crate) fn has_pixel_in(self, area: Bounds) -> bool {
        self.search::<true>(area)
    }

    /// False only if it has no pixel in `area`. It reads none of a big shape's pixels.
    #[inline]
    pub(crate) fn may_have_pixel_in(self, area: Bounds) -> bool {
        self.search::<false>(area)
    }

    #[inline]
    fn search<const EXACT: bool>(self, area: Bounds) -> bool {
        let Some(mask) = self.mask else {
            return area.intersection(self.frame).is_some();
        };
        area.intersection(self.frame).is_some_and(|area| {
            mask.has_pixel_in::<EXACT>(area.shifted(-self.frame.left, -self.frame.top))
        })
    }

    /// False only if, in and round `area`, no surface pixel has both a rise of two or more to one
    /// side of it and a drop of as much to the other. `down` is `Top` or `Bottom`.
    pub(crate) fn may_be_steep_in(self, area: Bounds, down: Side) -> bool {
        const MARGIN: i32 = 9;
        let Some(area) = area.grown(MARGIN, MARGIN).intersection(self.frame) else {
            return false;
        };
        let mut tiles = area.tiles(CHUNK_WIDTH as i32, 64 - 2 * MARGIN);
        tiles.any(|tile| {
            if !self.may_have_pixel_in(tile) {
                return false;
            }
            let words = &mut [0; CHUNK_WIDTH + 2][..tile.width() as usize + 2];
            self.paint(tile.left - 1, tile.top - MARGIN, words);
            if down == Side::Top {
                words
                    .iter_mut()
                    .for_each(|word| *word = word.reverse_bits());
            }
            let rises = |word: u64| (2..MARGIN).fold(0, |rises, rise| rises | word << rise);
            let drops = |word: u64| !(word | word >> 1);
            words.windows(3).any(|three| {
                let (left, surface, right) = (three[0], three[1] & !(three[1] << 1), three[2]);
                let between = rises(left) & drops(right) | drops(left) & rises(right);
                surface & between & rows(MARGIN, 64 - MARGIN) != 0
            })
        })
    }

    /// Whether it has a pixel in `area` that `paint_other` paints too. That need give only 63 rows.
    pub(crate) fn meets_in(self, area: Bounds, paint_other: impl Fn(i32, i32, &mut [u64])) -> bool {
        let Some(area) = area.intersection(self.frame) else {
            return false;
        };
        area.tiles(STRIDE as i32, 63).any(|tile| {
            let (mut mine, mut theirs) = ([0; STRIDE], [0; STRIDE]);
            let len = tile.width() as usize;
            self.paint(tile.left, tile.top, &mut mine[..len]);
            paint_other(tile.left, tile.top, &mut theirs[..len]);
            mine.iter().zip(theirs).fold(0, |both, (a, b)| both | a & b) & rows(0, tile.height())
                != 0
        })
    }
}
