//! Word-wide operations on eight columns at once.
//!
//! The four pairs are written out, since a web build is made for size, and unrolls no loop.

use core::ops::{BitOrAssign, Shr};

use super::pair::{self, Pair, or, shl, shr};

pub(super) const COLUMNS: usize = 8;
pub(super) const MAX_SPREAD: usize = 33;
pub(super) const MAX_SMEAR: i32 = 32;

/// Word `x`, bit `y` is for the body moved `x` right and `y` down. The low 32 bits are valid.
#[derive(Clone, Copy, Default)]
pub(super) struct Words([Pair; COLUMNS / 2]);

impl Words {
    /// From the first of `words`.
    #[inline]
    pub(super) fn from_words(words: &[u64]) -> Self {
        let words = &words[..COLUMNS];
        Self([
            pair_at(words, 0),
            pair_at(words, 2),
            pair_at(words, 4),
            pair_at(words, 6),
        ])
    }

    #[inline]
    pub(super) fn to_words(self) -> [u64; COLUMNS] {
        let [a, b, c, d] = self.0;
        let ([a0, a1], [b0, b1]) = (pair::to_words(a), pair::to_words(b));
        let ([c0, c1], [d0, d1]) = (pair::to_words(c), pair::to_words(d));
        [a0, a1, b0, b1, c0, c1, d0, d1]
    }

    /// For each position, the OR of the `width` words from it on, at most [`MAX_SPREAD`].
    #[inline(always)]
    pub(super) fn spread(words: &[u64], width: usize) -> Self {
        let words = &words[..width + COLUMNS - 1];
        if width < COLUMNS {
            let mut all = Self::default();
            for x in 0..width {
                all |= Self::from_words(&words[x..]);
            }
            return all;
        }
        // All positions share the middle columns, and add a suffix of the first and a prefix of
        // the last.
        let mut middle = two_at(words, width - 2);
        // A fixed range with a way out is unrolled into less than a counted loop.
        for pair in 3..MAX_SPREAD / 2 {
            let x = 2 * pair;
            if x + 2 >= width {
                break;
            }
            middle = or(middle, two_at(words, x));
        }
        let from_4 = or(middle, two_at(words, 4));
        let from_2 = or(from_4, two_at(words, 2));
        let from_0 = or(from_2, two_at(words, 0));
        let to_2 = two_at(words, width);
        let to_4 = or(to_2, two_at(words, width + 2));
        let to_6 = or(to_4, two_at(words, width + 4));
        Self([from_0, or(from_2, to_2), or(from_4, to_4), or(middle, to_6)])
    }

    /// 64 rows from two bands, leaving out the first `shift`.
    #[inline]
    pub(super) fn join(upper: Self, lower: Self, shift: u32) -> Self {
        let ([a, b, c, d], up) = (lower.0, 64 - shift);
        let mut both = upper >> shift;
        both |= Self([shl(a, up), shl(b, up), shl(c, up), shl(d, up)]);
        both
    }

    /// ORs into each bit the `height - 1` bits after it, by doubling.
    #[inline]
    pub(super) fn smear(mut self, height: i32) -> Self {
        for &shift in &SMEAR_SHIFTS[(height - 1) as usize % SMEAR_SHIFTS.len()] {
            self |= self >> shift;
        }
        self
    }
}

#[inline(always)]
fn pair_at(words: &[u64], x: usize) -> Pair {
    let mut both = [0; 2];
    both.copy_from_slice(&words[x..x + 2]);
    pair::from_words(both)
}

/// For the columns `x` and `x + 1`, the OR of the two words from there on.
#[cfg_attr(not(pixelstep_small), inline(always))]
fn two_at(words: &[u64], x: usize) -> Pair {
    or(pair_at(words, x), pair_at(words, x + 1))
}

impl BitOrAssign for Words {
    #[inline(always)]
    fn bitor_assign(&mut self, other: Self) {
        let ([a, b, c, d], [e, f, g, h]) = (self.0, other.0);
        self.0 = [or(a, e), or(b, f), or(c, g), or(d, h)];
    }
}

impl Shr<u32> for Words {
    type Output = Self;

    #[inline(always)]
    fn shr(self, bits: u32) -> Self {
        let [a, b, c, d] = self.0;
        Self([shr(a, bits), shr(b, bits), shr(c, bits), shr(d, bits)])
    }
}

/// For each height, 1, 2, 4, 8 and 16, cut short so that they add up to one less than it.
static SMEAR_SHIFTS: [[u32; 5]; MAX_SMEAR as usize] = {
    let mut table = [[0; 5]; MAX_SMEAR as usize];
    let mut index = 0;
    while index < table.len() * 5 {
        let (height, covered) = (index / 5 + 1, 1 << (index % 5));
        let missing = height.saturating_sub(covered);
        table[index / 5][index % 5] = if missing < covered { missing } else { covered } as u32;
        index += 1;
    }
    table
};

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_spread_of_any_width_takes_exactly_its_columns() {
        let words: [u64; MAX_SPREAD + COLUMNS] = core::array::from_fn(|x| 1 << x);
        for width in 1..=MAX_SPREAD {
            let expected = core::array::from_fn(|x| ((1 << width) - 1) << x);
            assert_eq!(Words::spread(&words, width).to_words(), expected, "{width}");
        }
    }
}
