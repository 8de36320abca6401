//! The pixels that a body can land on.

use pixelstep::{Error, Point, Shape};

/// The side of the squares that are skipped whole if empty or full.
const BLOCK: u32 = 64;

/// The shape's pixels that have none of its own above them.
pub(super) fn surface(shape: &Shape) -> Result<impl Iterator<Item = Point>, Error> {
    let area = shape.bounds().unwrap_or_default();
    // With the row above, which decides the block's top row.
    let blank = Shape::empty(BLOCK, BLOCK + 1)?;
    let steps = |from: i32, to: i32| (from..to).step_by(BLOCK as usize);
    let corners = steps(area.y, area.bottom())
        .flat_map(move |y| steps(area.x, area.right()).map(move |x| Point::new(x, y)));
    let mixed = corners.filter(move |corner| {
        let pixels = blank.clone().fill(shape, (-corner.x, 1 - corner.y));
        (1..u64::from(BLOCK * (BLOCK + 1))).contains(&pixels)
    });
    let side = BLOCK as i32;
    let pixels = mixed
        .flat_map(move |corner| (0..side * side).map(move |i| corner.offset(i / side, i % side)));
    Ok(pixels.filter(|&pixel| shape.contains(pixel) && !shape.contains(pixel.offset(0, -1))))
}

/// How the ground goes on from a surface pixel, one column to the side.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Onward {
    /// Up by more than the reach.
    Wall,
    Up,
    Level,
    Down,
    /// Down by more than the reach.
    Drop,
}

pub(super) fn onward(solid: &Shape, from: Point, dx: i32, reach: i32) -> Onward {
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
pub(super) fn is_steep(solid: &Shape, at: Point, slope_max: i32) -> bool {
    use Onward::{Down, Drop, Up, Wall};
    let sides = [-1, 1].map(|dx| onward(solid, at, dx, slope_max));
    matches!(
        sides,
        [Wall, Down | Drop] | [Down | Drop, Wall] | [Drop, Up] | [Up, Drop]
    )
}
