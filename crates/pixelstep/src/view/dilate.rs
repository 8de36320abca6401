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

/// Where `body` overlaps the scenery that `paint(x, y, words)` draws.
#[inline(always)]
pub(super) fn overlaps(body: Placed, paint: impl Fn(i32, i32, &mut [u64])) -> Window {
    let frame = body.frame;
    if body.is_rect() && frame.width() <= PATCH_WIDTH as i32 && frame.height() <= PATCH_HEIGHT {
        let width = frame.width() as usize;
        let mut scenery = [0; STRIP_WIDTH];
        paint(
            frame.left,
            frame.top,
            &mut scenery[..width + WINDOW_WIDTH - 1],
        );
        smear(slide(&scenery, width), frame.height() as u32)
    } else {
        part_overlaps(body, frame, paint)
    }
}

/// As [`overlaps`], for the body's pixels in row `y` alone.
pub(super) fn row_overlaps(body: Placed, y: i32, paint: impl Fn(i32, i32, &mut [u64])) -> Window {
    part_overlaps(
        body,
        Bounds {
            top: y,
            bottom: y + 1,
            ..body.frame
        },
        paint,
    )
}

#[inline(never)]
fn part_overlaps(body: Placed, part: Bounds, paint: impl Fn(i32, i32, &mut [u64])) -> Window {
    let mut window = Window::default();
    let mut add = |found: Window| {
        window
            .iter_mut()
            .zip(found)
            .for_each(|(all, found)| *all |= found)
    };
    for patch in part.tiles(PATCH_WIDTH as i32, PATCH_HEIGHT) {
        let width = patch.width() as usize;
        let mut scenery = [0; STRIP_WIDTH];
        paint(
            patch.left,
            patch.top,
            &mut scenery[..width + WINDOW_WIDTH - 1],
        );
        if scenery == [0; STRIP_WIDTH] {
            continue;
        }
        if body.is_rect() {
            add(smear(slide(&scenery, width), patch.height() as u32));
            continue;
        }
        let mut columns = [0; PATCH_WIDTH];
        body.paint(patch.left, patch.top, &mut columns[..width]);
        let mut x = 0;
        for alike in columns[..width].chunk_by(|a, b| a == b) {
            let under = slide(&scenery[x..], alike.len());
            x += alike.len();
            let mut pixels = alike[0] & rows(0, patch.height());
            while pixels != 0 {
                let top = pixels.trailing_zeros();
                let height = (pixels >> top).trailing_ones();
                pixels &= !0 << (top + height);
                add(smear(under.map(|word| word >> top), height));
            }
        }
    }
    window
}

/// For each position, the OR of the `width` words from it on.
#[inline(always)]
fn slide(words: &[u64], width: usize) -> Window {
    const LAST: usize = WINDOW_WIDTH - 1;
    let words = &words[..width + LAST];
    let mut window = Window::default();
    if width < LAST {
        for shifted in words.windows(WINDOW_WIDTH) {
            window
                .iter_mut()
                .zip(shifted)
                .for_each(|(all, word)| *all |= word);
        }
        return window;
    }
    // All positions share the middle words, and add a suffix of the first and a prefix of the last.
    window[LAST] = words[LAST..width].iter().fold(0, |all, word| all | word);
    for x in (0..LAST).rev() {
        window[x] = window[x + 1] | words[x];
    }
    let mut prefix = 0;
    for (all, word) in window[1..].iter_mut().zip(&words[width..width + LAST]) {
        prefix |= word;
        *all |= prefix;
    }
    window
}

/// ORs into each bit the `height - 1` bits after it, by doubling.
#[inline(always)]
fn smear(mut window: Window, height: u32) -> Window {
    let mut covered = 1;
    while covered < height {
        let shift = covered.min(height - covered);
        window = window.map(|word| word | word >> shift);
        covered += shift;
    }
    window
}
