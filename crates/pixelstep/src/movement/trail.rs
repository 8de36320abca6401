//! The sensors that a moving body touches.

use alloc::vec::Vec;

use crate::collider::Kinds;
use crate::world::{Entry, Few};
use crate::{Id, Point, World};

/// Adds to `touched` the new sensors that `body` overlaps on its way from `from` up or down to
/// `to_y`: by when it first does, and then by when they were added.
pub(super) fn sense(world: &World, body: &Entry, from: Point, to_y: i32, touched: &mut Vec<Id>) {
    let (start, dy) = (body.shape.at(from), to_y - from.y);
    let mut found = Few::new();
    world.visit_near(
        body,
        Kinds::SENSORS,
        start.frame.union(start.frame.shifted(0, dy)),
        |sensor| {
            // The latest are the likeliest to be touched again.
            if touched.iter().rev().all(|&id| id != sensor.id)
                && let Some(distance) = (0..=dy.abs()).find(|distance| {
                    start
                        .shifted(0, distance * dy.signum())
                        .overlaps(sensor.placed())
                })
            {
                found.push((distance, sensor.order, sensor.id));
            }
        },
    );
    found.sort_unstable();
    touched.extend(found.iter().map(|&(.., id)| id));
}
