//! From the scenery's pixels to the positions at which a body overlaps them.
//!
//! For a rectangle: OR the words under its columns, then smear the result up by its height. Bit
//! `r` then says whether it overlaps anything `r` pixels lower. Any other shape is the union of
//! the rectangles in it.

use crate::geometry::Bounds;
use crate::shape::{Placed, rows};

pub(super) const WINDOW_WIDTH: usize = 8;

/// Word `x`, bit `y` is for the body moved `x` right and `y` down. Bits 0 to 32 are valid.
pub(super) type Window = [u64; WINDOW_WIDTH];

/// A body is taken in patches of at most this size, so that 33 positions fit in a word.
const PATCH_HEIGHT: i32 = 32;
const PATCH_WIDTH: usize = STRIP_WIDTH - (WINDOW_WIDTH - 1);
const STRIP_WIDTH: usize = 32;

/// Whether a body is a rectangle of one patch, which [`rect_overlaps`] can take.
#[inline(always)]
pub(super) fn is_small_rect(body: Placed) -> bool {
    body.is_rect()
        && body.frame.width() <= PATCH_WIDTH as i32
        && body.frame.height() <= PATCH_HEIGHT
}

/// The usual case: finds where a small rectangle overlaps one collider, straight from its stored
/// words. Returns false if they are not side by side.
#[inline(always)]
pub(super) fn rect_overlaps(body: Bounds, scenery: Placed, window: &mut Window) -> bool {
    let width = body.width() as u8 as usize;
    let Some(strip) = scenery.strip(body.left, body.top, width + WINDOW_WIDTH - 1) else {
        return false;
    };
    slide(
        strip.upper,
        strip.lower,
        width,
        |upper, lower| strip.join(upper, lower),
        window,
    );
    smear(window, body.height());
    true
}

/// Finds where the pixels of `body` within `part` overlap the scenery that `paint(x, y, words)` draws.
#[inline(always)]
pub(super) fn overlaps(
    body: Placed,
    part: Bounds,
    window: &mut Window,
    paint: impl Fn(i32, i32, &mut [u64]),
) {
    *window = Window::default();
    for patch in part.tiles(PATCH_WIDTH as i32, PATCH_HEIGHT) {
        let width = patch.width() as usize;
        let mut scenery = [0; STRIP_WIDTH];
        paint(
            patch.left,
            patch.top,
            &mut scenery[..width + WINDOW_WIDTH - 1],
        );
        if body.is_rect() {
            add_rect(&scenery, width, 0, patch.height(), window);
        } else {
            add_patch(&scenery, body, patch, window);
        }
    }
}

/// Adds each run of rows in each run of equal columns as a rectangle.
#[inline(never)]
fn add_patch(scenery: &[u64; STRIP_WIDTH], body: Placed, patch: Bounds, window: &mut Window) {
    let mut columns = [0; PATCH_WIDTH];
    let columns = &mut columns[..patch.width() as usize];
    body.paint(patch.left, patch.top, columns);
    let (mut x, inside) = (0, rows(0, patch.height()));
    for alike in columns.chunk_by(|a, b| a == b) {
        let mut pixels = alike[0] & inside;
        while pixels != 0 {
            let top = pixels.trailing_zeros();
            let height = (pixels >> top).trailing_ones();
            pixels &= !0 << (top + height);
            add_rect(&scenery[x..], alike.len(), top, height as i32, window);
        }
        x += alike.len();
    }
}

#[inline(never)]
fn add_rect(scenery: &[u64], width: usize, top: u32, height: i32, window: &mut Window) {
    let mut found = Window::default();
    slide(scenery, scenery, width, |word, _| word >> top, &mut found);
    smear(&mut found, height);
    window
        .iter_mut()
        .zip(found)
        .for_each(|(all, found)| *all |= found);
}

/// For each position, the OR of the `width` columns from it on. A column is a word of `upper`
/// and one of `lower`; `join` makes them one, and must distribute over OR.
#[inline(always)]
fn slide(
    upper: &[u64],
    lower: &[u64],
    width: usize,
    join: impl Fn(u64, u64) -> u64,
    window: &mut Window,
) {
    const LAST: usize = WINDOW_WIDTH - 1;
    let (upper, lower) = (&upper[..width + LAST], &lower[..width + LAST]);
    let column = |x: usize| join(upper[x], lower[x]);
    if width < LAST {
        *window = Window::default();
        for first in 0..width {
            (0..WINDOW_WIDTH).for_each(|x| window[x] |= column(first + x));
        }
        return;
    }
    // All positions share the middle columns, and add a suffix of the first and a prefix of the last.

    let four =
        |words: &[u64], end: usize| words[end - 4..end].iter().fold(0, |all, word| all | word);
    let (mut middle, mut end) = ((0, 0), width);
    while end >= LAST + 4 {
        middle = (middle.0 | four(upper, end), middle.1 | four(lower, end));
        end -= 4;
    }
    while end > LAST {
        end -= 1;
        middle = (middle.0 | upper[end], middle.1 | lower[end]);
    }
    let mut suffixes = [join(middle.0, middle.1); WINDOW_WIDTH];
    for x in (0..LAST).rev() {
        suffixes[x] = suffixes[x + 1] | column(x);
    }
    let mut prefix = 0;
    window[0] = suffixes[0];
    for x in 0..LAST {
        prefix |= column(width + x);
        window[x + 1] = suffixes[x + 1] | prefix;
    }
}

/// ORs into each bit the `height - 1` bits after it, by doubling.
///
/// Out of line, compilers make this vector code; inlined, they do not.
#[inline(never)]
fn smear(window: &mut Window, height: i32) {
    let shifts = SMEAR_SHIFTS[(height - 1) as usize % SMEAR_SHIFTS.len()];
    for word in window {
        *word = shifts
            .iter()
            .fold(*word, |word, shift| word | word >> shift);
    }
}

/// For each height, 1, 2, 4, 8 and 16, cut short so that they add up to one less than it.
static SMEAR_SHIFTS: [[u8; 5]; PATCH_HEIGHT as usize] = {
    let mut table = [[0; 5]; PATCH_HEIGHT as usize];
    let mut index = 0;
    while index < table.len() * 5 {
        let (height, covered) = (index / 5 + 1, 1 << (index % 5));
        let missing = height.saturating_sub(covered);
        table[index / 5][index % 5] = if missing < covered { missing } else { covered } as u8;
        index += 1;
    }
    table
};
