//! Between Bevy's coordinates, where `y` points up, and the library's, where it points down.

use bevy::prelude::*;
use pixelstep::{Error, MAX_COORDINATE, Point};

/// A point of the library or of a level, where `y` points down, in Bevy's coordinates.
///
/// ```
/// use bevy::math::Vec2;
///
/// assert_eq!(bevy_pixelstep::to_bevy((16, 40)), Vec2::new(16.0, -40.0));
/// ```
pub fn to_bevy(point: impl Into<Point>) -> Vec2 {
    let Point { x, y } = point.into();
    // Subtracting gives 0 where negating would give -0.
    Vec2::new(x as f32, 0.0 - y as f32)
}

/// The centre of a pixel.
pub(crate) fn pixel_to_bevy(pixel: Point) -> Vec2 {
    to_bevy(pixel) + Vec2::new(0.5, -0.5)
}

/// The nearest corner between pixels. Halves always go the same way, so tiles leave no gaps.
pub(crate) fn nearest_corner(position: Vec2) -> Result<Point, Error> {
    floored(f64::from(position.x) + 0.5, 0.5 - f64::from(position.y))
}

/// The pixel that holds `point`.
pub(crate) fn pixel_at(point: Vec2) -> Result<Point, Error> {
    floored(point.x.into(), (-point.y).into())
}

fn floored(x: f64, y: f64) -> Result<Point, Error> {
    let in_range = |axis: f64| axis.abs() <= f64::from(MAX_COORDINATE);
    if in_range(x) && in_range(y) {
        Ok(Point::new(x.floor() as i32, y.floor() as i32))
    } else {
        Err(Error::OutOfRange)
    }
}

pub(crate) fn velocity_to_core(velocity: Vec2) -> pixelstep::Velocity {
    (velocity.x, -velocity.y).into()
}

pub(crate) fn velocity_to_bevy(velocity: pixelstep::Velocity) -> Vec2 {
    Vec2::new(velocity.x(), 0.0 - velocity.y())
}

pub(crate) fn exact_to_bevy(position: pixelstep::ExactPosition) -> Vec2 {
    Vec2::new(position.x as f32, -position.y as f32)
}
