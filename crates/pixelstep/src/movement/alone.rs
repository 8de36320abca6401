//! The pure move: one body, with everything else staying put. Nothing here changes the world.

use alloc::{borrow::Cow, vec};

use super::mover::Solo;
use super::request::Request;
use super::trail::Trail;
use super::travel::travel;
use crate::view::{Fit, View};
use crate::world::{Entry, Motion, Window};
use crate::{Moved, Side, World};

/// The quickest way to move, for most moves of most bodies. Returns `None` for any other, and then
/// leaves nonsense in `moved`.
#[inline(always)]
pub(super) fn move_usually(
    world: &World,
    body: &Entry,
    window: &Window,
    request: &Request,
    moved: &mut Moved,
) -> Option<Motion> {
    if !is_usual(body, window) {
        return None;
    }
    // Spelling out what is known lets the compiler leave out the rest.
    let mut view = View::fixed(world, body, window);
    (view.axes.down, view.rules, view.near_sensors) = (Side::Bottom, body.rules.usual(), false);
    debug_assert_eq!(view.rules, body.rules);
    move_in_window(view, request, moved)
}

#[inline(always)]
fn is_usual(body: &Entry, window: &Window) -> bool {
    body.down == Side::Bottom && body.rules.is_usual() && !window.sensor.is_any()
}

/// Makes any move that [`move_usually`] did not. It leaves in `window` the last one that it needed.
#[inline(always)]
pub(super) fn move_otherwise(
    world: &World,
    body: &Entry,
    window: &mut Cow<Window>,
    fit: Fit,
    request: Request,
    moved: &mut Moved,
) -> Motion {
    let motion = if fit == Fit::Nowhere || !body.rules.is_plain() || is_usual(body, window) {
        None
    } else if body.down == Side::Bottom {
        move_plainly::<true>(world, body, window, &request, moved)
    } else {
        move_plainly::<false>(world, body, window, &request, moved)
    };
    motion.unwrap_or_else(|| move_anywhere(world, body, window.to_mut(), &request, moved))
}

#[inline(never)]
fn move_plainly<const UPRIGHT: bool>(
    world: &World,
    body: &Entry,
    window: &Window,
    request: &Request,
    moved: &mut Moved,
) -> Option<Motion> {
    let mut view = View::fixed(world, body, window);
    if UPRIGHT {
        view.axes.down = Side::Bottom;
    }
    move_in_window(view, request, moved)
}

/// It fails unless the move stays in the window, and has no gate and at most one sensor to touch.
#[inline(always)]
fn move_in_window(mut view: View<true>, request: &Request, moved: &mut Moved) -> Option<Motion> {
    let is_rare = request.is_straight || view.body.motion.dropping || view.window().has_gates;
    if is_rare || !view.has_start(view.start()) {
        return None;
    }
    view.heading = request.heading(view.axes);
    let mut in_sensor = false;
    let motion = travel(Solo::new(&mut view), request, moved, |_, _, _, _| {
        in_sensor = true
    });
    if in_sensor {
        moved.sensors = vec![view.window().sensor.only()?];
    }
    view.is_sure().then_some(motion)
}

#[inline(never)]
fn move_anywhere(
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
