//! From the scenery's pixels to the positions at which a body overlaps them.
//!
//! For a rectangle: OR the words under its columns, then smear the result up by its height. Bit
//! `r` then says whether it overlaps anything `r` pixels lower. Any other shape is the union of
//! the rectangles in it.

use super::window::{self, WINDOW_WIDTH, Window};
use crate::geometry::Bounds;
use crate::shape::{Placed, rows};

/// A body is taken in patches of at most this size, so that 33 positions fit in a word.
const PATCH_HEIGHT: i32 = window::MAX_SMEAR;
const PATCH_WIDTH: usize = window::MAX_SLIDE;

/// The scenery's words under a patch in all its positions.
type Swath = [u64; PATCH_WIDTH + WINDOW_WIDTH - 1];

/// The usual case, a small rectangle and one big collider, straight from the stored words.
/// `None` in any other case.
#[inline(always)]
pub(super) fn lone_solid(body: Placed, solid: Placed) -> Option<Window> {
    if !is_one_block(body) {
        return None;
    }
    Some(slide_stored(body.frame, solid)?.smear(body.frame.height()))
}

/// Where `body` overlaps any of `solids`.
#[inline(always)]
pub(super) fn solids<'a>(body: Placed, solids: impl Iterator<Item = Placed<'a>> + Clone) -> Window {
    if is_one_block(body) {
        block(body.frame, solids)
    } else {
        patches(body, solids)
    }
}

#[inline(always)]
fn is_one_block(body: Placed) -> bool {
    body.is_rect()
        && body.frame.width() <= PATCH_WIDTH as i32
        && body.frame.height() <= PATCH_HEIGHT
}

#[inline(never)]
fn patches<'a>(body: Placed, solids: impl Iterator<Item = Placed<'a>> + Clone) -> Window {
    let mut window = Window::default();
    for patch in body.frame.tiles(PATCH_WIDTH as i32, PATCH_HEIGHT) {
        window |= if body.is_rect() {
            block(patch, solids.clone())
        } else {
            let mut swath = Swath::default();
            for solid in solids.clone() {
                solid.paint(patch.left, patch.top, columns_under(patch, &mut swath));
            }
            ragged(body, patch, &swath)
        };
    }
    window
}

/// Where a filled patch overlaps any of `solids`.
#[inline(always)]
fn block<'a>(patch: Bounds, solids: impl Iterator<Item = Placed<'a>>) -> Window {
    let mut under = Window::default();
    // Rectangles and stored words need no copy of the pixels.
    let mut swath = None;
    for solid in solids {
        if solid.is_rect() {
            under |= slide_block(patch, solid.frame);
        } else if let Some(found) = slide_stored(patch, solid) {
            under |= found;
        } else {
            let swath = swath.get_or_insert_with(Swath::default);
            solid.paint(patch.left, patch.top, columns_under(patch, swath));
        }
    }
    if let Some(swath) = &swath {
        under |= slide_swath(patch, swath);
    }
    under.smear(patch.height())
}

/// Where the pixels of `body` in row `feet` are directly above the surface of any of `one_ways`.
#[inline(always)]
pub(super) fn one_ways<'a>(
    body: Placed,
    feet: i32,
    one_ways: impl Iterator<Item = Placed<'a>> + Clone,
) -> Window {
    let soles = Bounds {
        top: feet,
        bottom: feet + 1,
        ..body.frame
    };
    let mut window = Window::default();
    for patch in soles.tiles(PATCH_WIDTH as i32, 1) {
        let mut swath = None;
        for one_way in one_ways.clone() {
            if body.is_rect() && one_way.is_rect() {
                let Bounds { top, .. } = one_way.frame;
                let above = Bounds {
                    top: top - 1,
                    bottom: top,
                    ..one_way.frame
                };
                window |= slide_block(patch, above);
            } else {
                let swath = swath.get_or_insert_with(Swath::default);
                one_way.paint_surface(patch.left, feet + 1, columns_under(patch, swath));
            }
        }
        match &swath {
            Some(swath) if body.is_rect() => window |= slide_swath(patch, swath),
            Some(swath) => window |= ragged(body, patch, swath),
            None => {}
        }
    }
    window
}

#[inline(always)]
fn columns_under(patch: Bounds, swath: &mut Swath) -> &mut [u64] {
    &mut swath[..patch.width() as usize + WINDOW_WIDTH - 1]
}

#[inline(always)]
fn slide_stored(patch: Bounds, solid: Placed) -> Option<Window> {
    let width = usize::from(patch.width() as u8);
    let strip = solid.strip(patch.left, patch.top, width + WINDOW_WIDTH - 1)?;
    let (upper, lower) = (
        Window::slide(strip.upper, width),
        Window::slide(strip.lower, width),
    );
    Some(upper >> strip.shift | lower << (64 - strip.shift))
}

#[inline(never)]
fn slide_swath(patch: Bounds, swath: &Swath) -> Window {
    Window::slide(swath, usize::from(patch.width() as u8))
}

#[inline(always)]
fn slide_block(patch: Bounds, block: Bounds) -> Window {
    let column = rows(block.top - patch.top, block.bottom - patch.top);
    let [first, end] = [block.left - patch.right + 1, block.right - patch.left]
        .map(|x| x.clamp(0, WINDOW_WIDTH as i32) as usize);
    Window::columns(first..end, column)
}

/// Takes the body's equal columns together, wherever they are: a symmetric shape costs half.
#[inline(never)]
fn ragged(body: Placed, patch: Bounds, swath: &Swath) -> Window {
    let mut window = Window::default();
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
            under |= Window::from_words(&swath[alike.trailing_zeros() as usize..]);
            alike &= alike - 1;
        }
        let mut pixels = column & rows(0, patch.height());
        while pixels != 0 {
            let top = pixels.trailing_zeros();
            let height = (pixels >> top).trailing_ones();
            pixels &= !0 << (top + height);
            window |= under.smear(height as i32) >> top;
        }
    }
    window
}
