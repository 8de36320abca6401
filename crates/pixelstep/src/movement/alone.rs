//! The pure move: one body, with everything else staying put. Nothing here changes the world.

use alloc::vec;

use super::mover::Solo;
use super::request::Request;
use super::trail::Trail;
use super::travel::travel;
use crate::view::View;
use crate::world::{Entry, Motion, Window};
use crate::{Moved, Side, World};

/// The quick way to move. Returns `None`, and leaves nonsense in `moved`, unless the move needs
/// none of the rarer rules, stays in `window`, and has no gate and at most one sensor to touch.
#[inline(always)]
pub(super) fn move_in_window(
    world: &World,
    body: &Entry,
    window: &Window,
    request: &Request,
    moved: &mut Moved,
) -> Option<Motion> {
    if request.is_straight || body.motion.dropping || window.has_gates {
        None
    } else if body.down == Side::Bottom && body.rules.is_usual() && !window.sensor.is_any() {
        move_on_fixed_view::<true>(world, body, window, request, moved)
    } else {
        move_plainly(world, body, window, *request, moved)
    }
}

#[inline(never)]
fn move_plainly(
    world: &World,
    body: &Entry,
    window: &Window,
    request: Request,
    moved: &mut Moved,
) -> Option<Motion> {
    (body.rules.is_plain())
        .then(|| move_on_fixed_view::<false>(world, body, window, &request, moved))?
}

/// Most moves are `USUAL`. Spelling out what that implies lets the compiler leave out the rest.
#[inline(always)]
fn move_on_fixed_view<const USUAL: bool>(
    world: &World,
    body: &Entry,
    window: &Window,
    request: &Request,
    moved: &mut Moved,
) -> Option<Motion> {
    let mut view = View::fixed(world, body, window);
    if USUAL {
        (view.axes.down, view.rules, view.near_sensors) = (Side::Bottom, body.rules.usual(), false);
    }
    if !view.has_start(view.start()) {
        return None;
    }
    view.heading = request.heading(view.axes);
    let mut in_sensor = false;
    let motion = travel(Solo::new(&mut view), request, moved, |_, _, _, _| {
        in_sensor = true
    });
    if in_sensor {
        moved.sensors = vec![window.sensor.only()?];
    }
    view.is_sure().then_some(motion)
}

/// Makes any move. It leaves in `window` the last one that it needed.
#[inline(never)]
pub(super) fn move_anywhere(
    world: &World,
    body: &Entry,
    window: &mut Window,
    request: &Request,
    moved: &mut Moved,
) -> Motion {
    let (mut view, mut trail) = (View::new(world, body, window), Trail::default());
    (view.heading, *moved) = (request.heading(body.axes()), Moved::default());
    let motion = travel(
        Solo::new(&mut view),
        request,
        moved,
        |world, body, from, to| trail.extend(world, body, from, to),
    );
    moved.sensors = trail.finish(world, body);
    motion
}
