//! The pixels that a body can land on.

use pixelstep::{Point, Shape};

/// The shape's pixels that have none of its own above them.
pub(crate) fn surface(shape: &Shape) -> Shape {
    let mut surface = shape.clone();
    surface.carve(shape, (0, 1));
    surface
}

/// In reading order.
pub(crate) fn pixels(shape: &Shape) -> impl Iterator<Item = Point> {
    (shape.row_spans()).flat_map(|span| (span.x..span.right()).map(move |x| Point::new(x, span.y)))
}

/// How the ground goes on from a surface pixel, one column to the side.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Onward {
    /// Up by more than the reach.
    Wall,
    Up,
    Level,
    Down,
    /// Down by more than the reach.
    Drop,
}

pub(crate) fn onward(solid: &Shape, from: Point, dx: i32, reach: i32) -> Onward {
    let is_solid = |dy| solid.contains(from.offset(dx, dy));
    match (is_solid(-1), is_solid(0)) {
        (true, _) if (-reach - 1..0).all(is_solid) => Onward::Wall,
        (true, _) => Onward::Up,
        (false, true) => Onward::Level,
        (false, false) if (1..=reach).any(is_solid) => Onward::Down,
        (false, false) => Onward::Drop,
    }
}

/// Whether a surface pixel is part of a slope that is too steep, and not just a ledge or the foot
/// of a wall.
pub(crate) fn is_steep(solid: &Shape, at: Point, slope_max: i32) -> bool {
    use Onward::{Down, Drop, Up, Wall};
    let sides = [-1, 1].map(|dx| onward(solid, at, dx, slope_max));
    matches!(
        sides,
        [Wall, Down | Drop] | [Down | Drop, Wall] | [Drop, Up] | [Up, Drop]
    )
}
