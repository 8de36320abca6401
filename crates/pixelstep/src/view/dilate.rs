//! From the scenery's pixels to the positions at which a body overlaps them, in the world's axes.
//!
//! For a rectangle: OR the words under its columns, then smear the result up by its height. Bit
//! `r` then says whether it overlaps anything `r` pixels lower. Any other shape is the union of
//! the rectangles in it.

use super::plane;
use super::words::{COLUMNS, MAX_SMEAR, MAX_SPREAD, Words};
use crate::contact::Barrier;
use crate::geometry::Bounds;
use crate::shape::{Placed, rows};
use crate::world::{Plane, ROWS, WINDOW_WIDTH};

/// The scenery's words under a patch of the body, in all its positions.
type Swath = [u64; MAX_SPREAD + WINDOW_WIDTH - 1];

/// For each distance right and down, whether the `part` of `body` then overlaps any of `barriers`.
#[inline]
pub(crate) fn dilate(body: Placed, part: Bounds, barriers: &[Barrier]) -> Plane {
    let mut plane = Plane::default();
    let mut needs_pixels = false;
    for barrier in barriers {
        if body.is_rect() && barrier.is_rect() {
            plane::add(
                &mut plane,
                &plane::block(offsets_overlapping(part, barrier.frame())),
            );
        } else {
            needs_pixels = true;
        }
    }
    if needs_pixels {
        add_pixels(&mut plane, body, part, barriers);
    }
    plane
}

/// Adds the same to `plane` in the usual case, straight from the stored words: a rectangle that is
/// not too wide, and one big collider. `None` in any other case.
#[cfg_attr(not(pixelstep_small), inline(always))]
pub(super) fn add_stored(plane: &mut Plane, body: Placed, pixels: Placed) -> Option<()> {
    let Bounds {
        left, top, bottom, ..
    } = body.frame;
    let width = body.frame.width() as usize;
    if !body.is_rect() || width > MAX_SPREAD {
        return None;
    }
    let mut y = top;
    while y < bottom {
        let strip = pixels.strip(left, y, width + WINDOW_WIDTH - 1)?;
        add_words(
            plane,
            #[inline(always)]
            |x| {
                let (upper, lower) = (
                    Words::spread(&strip.upper[x..], width),
                    Words::spread(&strip.lower[x..], width),
                );
                Words::join(upper, lower, strip.shift).smear(MAX_SMEAR.min(bottom - y))
            },
        );
        y += MAX_SMEAR;
    }
    Some(())
}

/// The distances by which `part` can be moved to overlap `frame`.
#[inline(always)]
pub(super) fn offsets_overlapping(part: Bounds, frame: Bounds) -> Bounds {
    Bounds {
        left: frame.left - part.right + 1,
        top: frame.top - part.bottom + 1,
        right: frame.right - part.left,
        bottom: frame.bottom - part.top,
    }
}

/// A body is taken in patches that are low enough for all the positions to fit in a word.
#[inline(never)]
fn add_pixels(plane: &mut Plane, body: Placed, part: Bounds, barriers: &[Barrier]) {
    let is_large = part.width() > 2 * MAX_SPREAD as i32 || part.height() > 2 * MAX_SMEAR;
    for patch in part.tiles(MAX_SPREAD as i32, MAX_SMEAR) {
        let swept = patch.union(patch.shifted(WINDOW_WIDTH as i32 - 1, ROWS - 1));
        if is_large {
            if *plane == [!0; WINDOW_WIDTH] {
                return;
            }
            if !barriers.iter().any(|barrier| barrier.may_be_in(swept)) {
                continue;
            }
        }
        let mut swath: Swath = [0; _];
        for barrier in barriers {
            if !(body.is_rect() && barrier.is_rect()) {
                barrier.paint(patch.left, patch.top, &mut swath[..swept.width() as usize]);
            }
        }
        if body.is_rect() {
            let width = usize::from(patch.width() as u8);
            add_words(plane, |x| {
                Words::spread(&swath[x..], width).smear(patch.height())
            });
        } else {
            add_ragged(plane, body, patch, &swath);
        }
    }
}

/// Takes the body's equal columns together, wherever they are: a symmetric shape costs half.
#[inline(never)]
fn add_ragged(plane: &mut Plane, body: Placed, patch: Bounds, swath: &Swath) {
    let mut columns = [0; MAX_SPREAD];
    let columns = &mut columns[..patch.width() as usize];
    body.paint(patch.left, patch.top, columns);
    let mut left = (1u64 << columns.len()) - 1;
    while left != 0 {
        let column = columns[left.trailing_zeros() as usize];
        let others = columns.iter().rev();
        let alike = others.fold(0, |alike, &other| alike << 1 | u64::from(other == column));
        left &= !alike;
        add_words(plane, |x| {
            let (mut under, mut alike) = (Words::default(), alike);
            while alike != 0 {
                under |= Words::from_words(&swath[x + alike.trailing_zeros() as usize..]);
                alike &= alike - 1;
            }
            let (mut overlaps, mut pixels) = (Words::default(), column & rows(0, patch.height()));
            while pixels != 0 {
                let top = pixels.trailing_zeros();
                let height = (pixels >> top).trailing_ones();
                pixels &= !0 << (top + height);
                overlaps |= under.smear(height as i32) >> top;
            }
            overlaps
        });
    }
}

/// `words_from` gives the columns from one on.
#[inline(always)]
fn add_words(plane: &mut Plane, words_from: impl Fn(usize) -> Words) {
    for (index, columns) in plane.chunks_exact_mut(COLUMNS).enumerate() {
        for (column, word) in columns
            .iter_mut()
            .zip(words_from(index * COLUMNS).to_words())
        {
            *column |= word as u32;
        }
    }
}
