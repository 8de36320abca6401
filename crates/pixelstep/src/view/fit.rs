//! Where a new window goes, and whether a move fits in it. This affects only speed.

use super::plane::ROWS;
use super::{WIDTH, WINDOW_HEIGHT, offset_in};
use crate::world::{Entry, Window};
use crate::{Point, Velocity};

/// How many columns behind the body a new window keeps. The rules look one back, and a wall jump two.
const BEHIND: i32 = 2;
/// How many rows above and below its path a move usually looks.
const HEADROOM: i32 = 2;
/// How many rows a new window keeps above and below the body, however fast that is going.
const MARGIN: i32 = 4;

/// Which window a move is likely to stay inside.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Fit {
    InWindow,
    InNewWindow,
    /// It is too fast for any.
    Nowhere,
}

impl Fit {
    #[inline(always)]
    pub(crate) fn of(window: &Window, body: &Entry, heading: [i32; 2]) -> Self {
        if covers(window, body.axes().to_own(body.position), heading) {
            Self::InWindow
        } else if could_cover(heading) {
            Self::InNewWindow
        } else {
            Self::Nowhere
        }
    }
}

/// Whether `window` is likely to have all that a move from `at` at this velocity asks about.
#[inline(always)]
fn covers(window: &Window, at: Point, [x, y]: [i32; 2]) -> bool {
    let pixels = |speed: i32| speed >> Velocity::ONE_PIXEL.ilog2();
    let (column, row) = offset_in(window, at.plus(pixels(x), pixels(y) - HEADROOM));
    // The speeds were rounded down, and a fraction may add a pixel.
    column < (WIDTH - 1) as u32 && row < (WINDOW_HEIGHT - 1 - 2 * HEADROOM) as u32
}

/// Whether a new window would [cover](covers) a move at this velocity.
#[inline]
fn could_cover([x, y]: [i32; 2]) -> bool {
    let is_under = |speed: i32, pixels: i32| {
        (1 - pixels * Velocity::ONE_PIXEL..pixels * Velocity::ONE_PIXEL).contains(&speed)
    };
    is_under(x, WIDTH - 1 - BEHIND) && is_under(y, WINDOW_HEIGHT - 1 - MARGIN - HEADROOM)
}

/// The corner of a new window round `at`, which extends the way that the body is heading.
#[inline]
pub(super) fn corner_for(at: Point, [x, y]: [i32; 2]) -> Point {
    // A body that outruns every window looks back only as far as the rules do.
    let behind = if could_cover([x, 0]) { BEHIND } else { 1 };
    let left = if x < 0 { WIDTH - 1 - behind } else { behind };
    let above = ROWS / 2 - 2 * (y / Velocity::ONE_PIXEL);
    at.plus(-left, -above.clamp(MARGIN, WINDOW_HEIGHT - 1 - MARGIN))
}
