//! Word-wide operations on a window of positions.

use core::ops::Range;

pub(super) const WINDOW_WIDTH: usize = 8;
pub(super) const MAX_SMEAR: i32 = 32;

/// Word `x`, bit `y` is for the body moved `x` right and `y` down. Bits 0 to 32 are valid.
pub(super) type Window = [u64; WINDOW_WIDTH];

/// ORs in the first of `words`.
#[inline(always)]
pub(super) fn merge(window: &mut Window, words: &[u64]) {
    window
        .iter_mut()
        .zip(&words[..WINDOW_WIDTH])
        .for_each(|(all, word)| *all |= word);
}

/// A window with `word` in some columns.
#[inline(always)]
pub(super) fn columns(range: Range<usize>, word: u64) -> Window {
    // Cutting masks out of this is branch-free.
    static EDGE: [Window; 2] = [[0; WINDOW_WIDTH], [!0; WINDOW_WIDTH]];
    let from = |x: usize| &EDGE.as_flattened()[WINDOW_WIDTH - x..][..WINDOW_WIDTH];
    let (start, end) = (from(range.start), from(range.end));
    let mut window = [word; WINDOW_WIDTH];
    (0..WINDOW_WIDTH).for_each(|x| window[x] &= start[x] & !end[x]);
    window
}

/// For each position, the OR of the `width` columns from it on. A column is a word of `upper`
/// and one of `lower`; `join` makes them one, and must distribute over OR.
#[inline(always)]
pub(super) fn slide(
    upper: &[u64],
    lower: &[u64],
    width: usize,
    join: impl Fn(u64, u64) -> u64,
    window: &mut Window,
) {
    const LAST: usize = WINDOW_WIDTH - 1;
    let (upper, lower) = (&upper[..width + LAST], &lower[..width + LAST]);
    /// Not a closure, which the compiler may leave out of line.
    #[inline(always)]
    fn joined(words: (&[u64], &[u64]), x: usize, join: &impl Fn(u64, u64) -> u64) -> u64 {
        join(words.0[x], words.1[x])
    }
    if width < LAST {
        *window = Window::default();
        for first in 0..width {
            (0..WINDOW_WIDTH).for_each(|x| window[x] |= joined((upper, lower), first + x, &join));
        }
        return;
    }
    // All positions share the middle columns, and add a suffix of the first and a prefix of the
    // last. Two columns a turn keep this short loop from being unrolled for long ones.
    let (mut middle, mut x) = ((0, 0), LAST);
    while x < width {
        let next = (x + 1).min(width - 1);
        middle = (
            middle.0 | upper[x] | upper[next],
            middle.1 | lower[x] | lower[next],
        );
        x += 2;
    }
    let mut suffixes = [join(middle.0, middle.1); WINDOW_WIDTH];
    for x in (0..LAST).rev() {
        suffixes[x] = suffixes[x + 1] | joined((upper, lower), x, &join);
    }
    let mut prefix = 0;
    window[0] = suffixes[0];
    for x in 0..LAST {
        prefix |= joined((upper, lower), width + x, &join);
        window[x + 1] = suffixes[x + 1] | prefix;
    }
}

/// ORs into each bit the `height - 1` bits after it, by doubling.
///
/// Out of line, compilers make this vector code; inlined, they do not.
#[inline(never)]
pub(super) fn smear(window: &mut Window, height: i32) {
    let shifts = SMEAR_SHIFTS[(height - 1) as usize % SMEAR_SHIFTS.len()];
    for word in window {
        *word = shifts
            .iter()
            .fold(*word, |word, shift| word | word >> shift);
    }
}

/// For each height, 1, 2, 4, 8 and 16, cut short so that they add up to one less than it.
static SMEAR_SHIFTS: [[u8; 5]; MAX_SMEAR as usize] = {
    let mut table = [[0; 5]; MAX_SMEAR as usize];
    let mut index = 0;
    while index < table.len() * 5 {
        let (height, covered) = (index / 5 + 1, 1 << (index % 5));
        let missing = height.saturating_sub(covered);
        table[index / 5][index % 5] = if missing < covered { missing } else { covered } as u8;
        index += 1;
    }
    table
};
