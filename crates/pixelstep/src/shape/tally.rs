//! A running count and hash of a shape's pixels.

use core::ops::{Add, Range, Sub};

use crate::hash::mix;

/// A sum over a shape's words, so that an edit updates it without reading the rest, and equal
/// pixels give an equal tally however they are stored.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Tally {
    pub pixels: u64,
    pub hash: u64,
}

impl Tally {
    pub(super) fn of_rect(width: u32, height: u32) -> Self {
        let (columns, whole) = (0..width as usize, height as usize / 64);
        let last = super::rows(0, height as i32 % 64);
        Self::of(!0, columns.clone(), 0..whole) + Self::of(last, columns, whole..whole + 1)
    }

    /// Of a block in which every word is `word`.
    pub(super) fn of(word: u64, columns: Range<usize>, bands: Range<usize>) -> Self {
        const BAND_SALT: u64 = 1 << 32;
        Self {
            pixels: u64::from(word.count_ones()) * columns.len() as u64 * bands.len() as u64,
            hash: mix(word)
                .wrapping_mul(weight(columns, 0))
                .wrapping_mul(weight(bands, BAND_SALT)),
        }
    }
}

/// The sum of an odd pseudo-random weight for each index. The weights are differences, so the sum
/// takes no loop.
fn weight(range: Range<usize>, salt: u64) -> u64 {
    let before = |index: usize| (mix(index as u64 + salt) << 1).wrapping_add(index as u64);
    before(range.end).wrapping_sub(before(range.start))
}

impl Add for Tally {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self {
            pixels: self.pixels + other.pixels,
            hash: self.hash.wrapping_add(other.hash),
        }
    }
}

impl Sub for Tally {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self {
            pixels: self.pixels - other.pixels,
            hash: self.hash.wrapping_sub(other.hash),
        }
    }
}
