//! Keeping lifts in step.

use pixelstep::{Collider, Error, ExactPosition, Id, Point, World};
use pixelstep_levels::Route;

/// No lift that can be seen to move takes longer than this many ticks over one pixel.
const LONGEST_PIXEL: u64 = 4096;

/// The pixel that a lift is on at `tick`, if it has followed `route` since tick 0. Put a lift there
/// when it is added late, and it goes on in step with the rest.
///
/// ```
/// let route = pixelstep_levels::Route::back_and_forth([(0, 0), (10, 0)], 0.25)?;
/// // It takes a pixel only once it has come the whole way.
/// assert_eq!(pixelstep_stage::lift_position(&route, 7).x, 1);
/// assert_eq!(pixelstep_stage::lift_position(&route, 73).x, 2);
/// # Ok::<(), pixelstep_levels::Error>(())
/// ```
pub fn lift_position(route: &Route, tick: u64) -> Point {
    let pixel = |axis: fn(ExactPosition) -> f64| {
        let now = axis(route.exact_position(tick));
        let (low, high) = (now.floor(), now.ceil());
        let mut past = (tick.saturating_sub(LONGEST_PIXEL)..=tick)
            .rev()
            .map(|tick| axis(route.exact_position(tick)));
        let touched = past.find(|&past| past <= low || past >= high);
        touched.unwrap_or(low).max(low).min(high) as i32
    };
    Point::new(pixel(|at| at.x), pixel(|at| at.y))
}

/// Adds a lift where it is at `tick`, without carrying or pushing anything there.
pub(crate) fn add_lift(
    world: &mut World,
    collider: Collider,
    route: &Route,
    tick: u64,
) -> Result<Id, Error> {
    let is_enabled = collider.is_enabled();
    let id = world.add(collider.at(lift_position(route, tick)).with_enabled(false))?;
    // This only gives it its fraction.
    world.move_platform_to(id, route.exact_position(tick))?;
    world.set_enabled(id, is_enabled)?;
    Ok(id)
}
