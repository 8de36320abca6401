//! The pure move: one body, with everything else staying put. Nothing here changes the world.

use alloc::{vec, vec::Vec};

use super::mover::Solo;
use super::request::{Outcome, Request};
use super::trail::Trail;
use super::travel::travel;
use crate::side::Axes;
use crate::view::{Probe, View, could_cover, covers};
use crate::world::{Entry, Window};
use crate::{Id, Side, World};

/// Whether a move should begin with a new window: it has none, or would fit in a new one only.
#[inline(always)]
pub(super) fn needs_new_window(window: &Window, body: &Entry, heading: [i32; 2]) -> bool {
    let start = body.axes().to_own(body.position);
    Probe::within(window, start, false).is_none()
        || !covers(window, start, heading) && could_cover(heading)
}

/// The quick way to move. It gives up unless the move is plain, stays in the window, and has no
/// gate and at most one sensor to touch.
#[inline(always)]
pub(super) fn move_in_window(
    world: &World,
    body: &Entry,
    window: &Window,
    request: &Request,
) -> Option<Outcome> {
    #[inline(never)]
    fn upright(world: &World, body: &Entry, window: &Window, request: &Request) -> Option<Outcome> {
        with_axes(world, body, window, request, Axes { down: Side::Bottom })
    }

    #[inline(never)]
    fn turned(world: &World, body: &Entry, window: &Window, request: &Request) -> Option<Outcome> {
        with_axes(world, body, window, request, body.axes())
    }

    match body.down {
        Side::Bottom => upright(world, body, window, request),
        _ => turned(world, body, window, request),
    }
}

#[inline(always)]
fn with_axes(
    world: &World,
    body: &Entry,
    window: &Window,
    request: &Request,
    axes: Axes,
) -> Option<Outcome> {
    let heading = request.heading(axes);
    if !covers(window, axes.to_own(body.position), heading)
        || window.has_gates
        || !request.is_plain(body)
    {
        return None;
    }
    let mut view = View::fixed(world, body, window, axes);
    view.heading = heading;
    let outcome = travel::<true, true>(Solo::new(&mut view), *request, |_, _, _, _| {});
    (view.is_sure() && (!outcome.may_have_sensors || window.sensor.only().is_some()))
        .then_some(outcome)
}

/// The sensor that a move which stayed in `window` touched.
#[inline(always)]
pub(super) fn sensor_in(window: &Window, outcome: &Outcome) -> Option<Id> {
    window.sensor.only().filter(|_| outcome.may_have_sensors)
}

#[inline(always)]
pub(super) fn list(sensor: Option<Id>) -> Vec<Id> {
    match sensor {
        Some(sensor) => vec![sensor],
        None => Vec::new(),
    }
}

/// The way to make any move. Returns what came of it, and the sensors that it touched.
#[inline(never)]
pub(super) fn move_anywhere(view: &mut View, request: &Request) -> (Outcome, Vec<Id>) {
    view.heading = request.heading(view.axes());
    let mut trail = Trail::default();
    let sense = |world: &World, body: &Entry, from, to| trail.extend(world, body, from, to);
    let outcome = if request.is_plain(view.body) {
        travel::<false, true>(Solo::new(view), *request, sense)
    } else {
        travel::<false, false>(Solo::new(view), *request, sense)
    };
    (outcome, trail.finish(view.world, view.body))
}
