//! Getting a window that suits a move. This affects only speed.

use alloc::borrow::Cow;

use super::WIDTH;
use super::fill::Fill;
use crate::hint::seldom;
use crate::world::{Entry, Kinds, ROWS, Slot, WINDOW_HEIGHT, Window};
use crate::{Point, Velocity, World};

/// How many columns behind the body a new window keeps. The rules look one back, and a wall jump two.
const BEHIND: i32 = 2;
/// How many rows above and below its path a move usually looks.
const HEADROOM: i32 = 2;
/// How many rows a new window keeps above and below the body, however fast that is going.
const MARGIN: i32 = 4;

impl World {
    /// Gives `act` the body, and its kept window, made ready for a move. It is also told whether
    /// the move is likely to fit in that.
    #[inline(always)]
    pub(crate) fn with_window<T>(
        &mut self,
        slot: Slot,
        heading: [i32; 2],
        act: impl FnOnce(&Self, &Entry, &Window, bool) -> T,
    ) -> T {
        let (mut body, mut window) = (&self.entries[slot], self.cache.latest(slot));
        let mut fits = window.is_current_for(slot) && covers(window, body, heading);
        if !fits {
            seldom();
            self.refit_window(slot, heading);
            (body, window) = (&self.entries[slot], self.cache.latest(slot));
            fits = could_cover(heading);
        }
        act(self, body, window, fits)
    }

    /// Gives a body that others move a kept window, in which the crowd can read the still scenery.
    #[inline]
    pub(crate) fn keep_window_ahead(&mut self, slot: Slot, forward: Point) {
        let (body, window) = (&self.entries[slot], self.cache.still(slot));
        let at = body.own_position();
        if !(window.has(at) && window.has(at.plus(forward.x, forward.y))) {
            self.refit_window(
                slot,
                [forward.x, forward.y].map(|it| it * Velocity::ONE_PIXEL),
            );
        }
    }

    #[inline(never)]
    fn refit_window(&mut self, slot: Slot, heading: [i32; 2]) {
        self.renew_window(slot, |world, window, still| {
            let body = &world.entries[slot];
            if will_do(window, body, heading) {
                Fill::new(world, body, window).with(Kinds::STIRRING, None, still);
            } else {
                let among = Kinds::STILL | Kinds::STIRRING;
                Fill::new(world, body, window).anew(body.own_position(), heading, among, still);
            }
        });
    }
}

/// As [`World::with_window`], for a window that is outside the cache.
#[inline(always)]
pub(crate) fn fit(
    world: &World,
    body: &Entry,
    heading: [i32; 2],
    window: &mut Cow<Window>,
) -> bool {
    #[inline(never)]
    fn refit(world: &World, body: &Entry, heading: [i32; 2], window: &mut Window) {
        let suits = |window: &Window| will_do(window, body, heading);
        Fill::new(world, body, window).all(body.own_position(), heading, suits);
    }
    window.has(body.own_position()) && covers(window, body, heading) || {
        refit(world, body, heading, window.to_mut());
        could_cover(heading)
    }
}

/// Whether `window` is likely to have all that a move at this velocity asks about.
#[cfg_attr(not(pixelstep_small), inline(always))]
fn covers(window: &Window, body: &Entry, [x, y]: [i32; 2]) -> bool {
    let pixels = |speed: i32| speed >> Velocity::ONE_PIXEL.ilog2();
    let (column, row) = window.offset(body.own_position().plus(pixels(x), pixels(y) - HEADROOM));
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

/// Whether a new window would be no better.
#[inline]
fn will_do(window: &Window, body: &Entry, heading: [i32; 2]) -> bool {
    window.has(body.own_position()) && (covers(window, body, heading) || !could_cover(heading))
}

/// The corner of a new window round `at`, which extends the way that the body is heading.
#[inline]
pub(super) fn corner_for(at: Point, [x, y]: [i32; 2]) -> Point {
    // A body that outruns every window looks back only as far as the rules do.
    let behind = if could_cover([x, 0]) { BEHIND } else { 1 };
    let left = match x {
        ..0 => WIDTH - 1 - behind,
        0 => WIDTH / 2,
        _ => behind,
    };
    let above = ROWS / 2 - 2 * (y / Velocity::ONE_PIXEL);
    at.plus(-left, -above.clamp(MARGIN, WINDOW_HEIGHT - 1 - MARGIN))
}
