//! From the scenery's pixels to the positions at which a body overlaps them.
//!
//! For a rectangle: OR the words under its columns, then smear the result up by its height. Bit
//! `r` then says whether it overlaps anything `r` pixels lower. Any other shape is the union of
//! the rectangles in it.

use super::window::{self, WINDOW_WIDTH, Window, merge, slide, smear};
use crate::geometry::Bounds;
use crate::shape::{Placed, rows};

/// A body is taken in patches of at most this size, so that 33 positions fit in a word.
const PATCH_HEIGHT: i32 = window::MAX_SMEAR;
const PATCH_WIDTH: usize = SWATH_WIDTH - (WINDOW_WIDTH - 1);
const SWATH_WIDTH: usize = 32;

/// The scenery's words under a patch in all its positions.
type Swath = [u64; SWATH_WIDTH];

/// The usual case, a small rectangle and one big collider, straight from the stored words.
/// Returns false, having done nothing, in any other case.
#[inline(always)]
pub(super) fn try_lone_solid(body: Placed, solid: Placed, window: &mut Window) -> bool {
    let frame = body.frame;
    let done = body.is_rect()
        && frame.width() <= PATCH_WIDTH as i32
        && frame.height() <= PATCH_HEIGHT
        && try_slide_stored(frame, solid, window);
    if done {
        smear(window, frame.height());
    }
    done
}

/// Finds where `body` overlaps any of `solids`.
#[inline(always)]
pub(super) fn solids<'a>(
    body: Placed,
    solids: impl Iterator<Item = Placed<'a>> + Clone,
    window: &mut Window,
) {
    *window = Window::default();
    for patch in body.frame.tiles(PATCH_WIDTH as i32, PATCH_HEIGHT) {
        let mut under = Window::default();
        // Rectangles against rectangles, or against stored words, need no copy of the pixels.
        let mut swath = None;
        for solid in solids.clone() {
            let mut found = Window::default();
            if body.is_rect() && solid.is_rect() {
                merge(&mut under, &slide_block(patch, solid.frame));
            } else if body.is_rect() && try_slide_stored(patch, solid, &mut found) {
                merge(&mut under, &found);
            } else {
                solid.paint(
                    patch.left,
                    patch.top,
                    columns_under(patch, swath.get_or_insert_with(Swath::default)),
                );
            }
        }
        if body.is_rect() {
            if let Some(swath) = &swath {
                merge(&mut under, &slide_swath(patch, swath));
            }
            smear(&mut under, patch.height());
            merge(window, &under);
        } else if let Some(swath) = &swath {
            add_ragged(body, patch, swath, window);
        }
    }
}

/// Finds where the pixels of `body` in row `feet` are directly above the surface of any of `one_ways`.
#[inline(always)]
pub(super) fn one_ways<'a>(
    body: Placed,
    feet: i32,
    one_ways: impl Iterator<Item = Placed<'a>> + Clone,
    window: &mut Window,
) {
    for patch in (Bounds {
        top: feet,
        bottom: feet + 1,
        ..body.frame
    })
    .tiles(PATCH_WIDTH as i32, 1)
    {
        let mut swath = None;
        for one_way in one_ways.clone() {
            if body.is_rect() && one_way.is_rect() {
                let Bounds { top, .. } = one_way.frame;
                merge(
                    window,
                    &slide_block(
                        patch,
                        Bounds {
                            top: top - 1,
                            bottom: top,
                            ..one_way.frame
                        },
                    ),
                );
            } else {
                one_way.paint_surface(
                    patch.left,
                    feet + 1,
                    columns_under(patch, swath.get_or_insert_with(Swath::default)),
                );
            }
        }
        match &swath {
            Some(swath) if body.is_rect() => merge(window, &slide_swath(patch, swath)),
            Some(swath) => add_ragged(body, patch, swath, window),
            None => {}
        }
    }
}

#[inline(always)]
fn columns_under(patch: Bounds, swath: &mut Swath) -> &mut [u64] {
    &mut swath[..patch.width() as usize + WINDOW_WIDTH - 1]
}

#[inline(always)]
fn try_slide_stored(patch: Bounds, solid: Placed, window: &mut Window) -> bool {
    let width = usize::from(patch.width() as u8);
    let Some(strip) = solid.strip(patch.left, patch.top, width + WINDOW_WIDTH - 1) else {
        return false;
    };
    slide(
        strip.upper,
        strip.lower,
        width,
        |upper, lower| strip.join(upper, lower),
        window,
    );
    true
}

#[inline(never)]
fn slide_swath(patch: Bounds, swath: &Swath) -> Window {
    let mut window = Window::default();
    slide(
        swath,
        swath,
        usize::from(patch.width() as u8),
        |word, _| word,
        &mut window,
    );
    window
}

#[inline(always)]
fn slide_block(patch: Bounds, block: Bounds) -> Window {
    let column = rows(block.top - patch.top, block.bottom - patch.top);
    let [first, end] = [block.left - patch.right + 1, block.right - patch.left]
        .map(|x| x.clamp(0, WINDOW_WIDTH as i32) as usize);
    window::columns(first..end, column)
}

/// Takes the body's equal columns together, wherever they are: a symmetric shape costs half.
#[inline(never)]
fn add_ragged(body: Placed, patch: Bounds, swath: &Swath, window: &mut Window) {
    let mut columns = [0; PATCH_WIDTH];
    let width = PATCH_WIDTH.min(patch.width() as usize);
    body.paint(patch.left, patch.top, &mut columns[..width]);
    let mut left = (1u32 << width) - 1;
    while left != 0 {
        let column = columns[left.trailing_zeros() as usize];
        let mut alike = columns[..width]
            .iter()
            .rev()
            .fold(0, |alike, &other| alike << 1 | u32::from(other == column));
        left &= !alike;
        let mut under = Window::default();
        while alike != 0 {
            merge(&mut under, &swath[alike.trailing_zeros() as usize..]);
            alike &= alike - 1;
        }
        let mut pixels = column & rows(0, patch.height());
        while pixels != 0 {
            let top = pixels.trailing_zeros();
            let height = (pixels >> top).trailing_ones();
            pixels &= !0 << (top + height);
            let mut found = under;
            smear(&mut found, height as i32);
            window
                .iter_mut()
                .zip(&found)
                .for_each(|(all, found)| *all |= found >> top);
        }
    }
}
