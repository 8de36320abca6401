//! The pure move: one body, with everything else staying put. Nothing here changes the world.

use alloc::borrow::Cow;
use alloc::vec;

use super::mover::Solo;
use super::request::Request;
use super::trail::Trail;
use super::travel::travel;
use crate::side::Axes;
use crate::view::{View, could_cover};
use crate::world::{Entry, Motion, Window};
use crate::{Moved, Side, World};

/// Makes any move, fills in `moved`, and returns what the move leaves for the next. It is quickest
/// if `window` covers the move, and otherwise leaves another there.
#[inline]
pub(super) fn move_alone(
    world: &World,
    body: &Entry,
    window: &mut Cow<Window>,
    request: &Request,
    moved: &mut Moved,
) -> Motion {
    match body.down {
        Side::Bottom => move_in_window::<true>(world, body, window, request, moved),
        _ => move_in_window::<false>(world, body, window, request, moved),
    }
}

/// The quick way to move. It starts again the slow way unless the move is plain, stays in the
/// window, and has no gate and at most one sensor to touch.
#[inline(never)]
fn move_in_window<const UPRIGHT: bool>(
    world: &World,
    body: &Entry,
    window: &mut Cow<Window>,
    request: &Request,
    moved: &mut Moved,
) -> Motion {
    let axes = if UPRIGHT {
        Axes { down: Side::Bottom }
    } else {
        body.axes()
    };
    let (fixed, heading) = (&**window, request.heading(axes));
    if could_cover(heading) && !fixed.has_gates && request.is_plain(body) {
        let (mut view, mut in_sensor) = (View::fixed(world, body, fixed, axes), false);
        view.heading = heading;
        view.begin_at(view.start());
        let motion = travel(Solo::new(&mut view), request, moved, |_, _, _, _| {
            in_sensor = true
        });
        match (view.is_sure(), in_sensor, fixed.sensor.only()) {
            (true, false, _) => return motion,
            (true, true, Some(sensor)) => {
                moved.sensors = vec![sensor];
                return motion;
            }
            _ => {}
        }
    }
    move_anywhere(world, body, window, request, moved)
}

#[inline(never)]
fn move_anywhere(
    world: &World,
    body: &Entry,
    window: &mut Cow<Window>,
    request: &Request,
    moved: &mut Moved,
) -> Motion {
    let (mut view, mut trail) = (View::new(world, body, window.to_mut()), Trail::default());
    view.heading = request.heading(body.axes());
    let motion = travel(
        Solo::new(&mut view),
        request,
        moved,
        |world, body, from, to| trail.extend(world, body, from, to),
    );
    moved.sensors = trail.finish(world, body);
    motion
}
