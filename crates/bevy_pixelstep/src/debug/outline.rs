//! The edges between a shape's pixels and the space around them.

use pixelstep::{Point, Shape};

/// The ends of a level or upright line along the sides of pixels, from the shape's origin.
pub(super) type Edge = [Point; 2];

/// The side of the blocks that are skipped whole when they are all ground or all air.
const BLOCK: i32 = 64;

pub(super) fn outline(shape: &Shape) -> Vec<Edge> {
    let (frame, mut edges) = (shape.frame(), Vec::new());
    // Each pixel answers for its top and left side, so the blocks reach one past the frame.
    for top in (frame.y..=frame.bottom()).step_by(BLOCK as usize) {
        for left in (frame.x..=frame.right()).step_by(BLOCK as usize) {
            if is_uniform(shape, left, top) {
                continue;
            }
            let columns = left..(left + BLOCK).min(frame.right() + 1);
            let rows = top..(top + BLOCK).min(frame.bottom() + 1);
            for y in rows.clone() {
                trace(
                    shape,
                    columns.clone().map(|x| Point::new(x, y)),
                    (1, 0),
                    &mut edges,
                );
            }
            for x in columns {
                trace(
                    shape,
                    rows.clone().map(|y| Point::new(x, y)),
                    (0, 1),
                    &mut edges,
                );
            }
        }
    }
    edges
}

/// Whether a block, with the row above it and the column to its left, is full or empty.
fn is_uniform(shape: &Shape, left: i32, top: i32) -> bool {
    const SIDE: u32 = BLOCK as u32 + 1;
    Shape::empty(SIDE, SIDE).is_ok_and(|mut window| {
        let pixels = window.fill(shape, (1 - left, 1 - top));
        pixels == 0 || pixels == u64::from(SIDE * SIDE)
    })
}

/// Follows one row or column, joining edges that continue each other.
fn trace(
    shape: &Shape,
    line: impl Iterator<Item = Point>,
    (dx, dy): (i32, i32),
    edges: &mut Vec<Edge>,
) {
    let first = edges.len();
    for at in line.filter(|&at| shape.contains(at) != shape.contains(at.offset(-dy, -dx))) {
        match edges[first..].last_mut() {
            Some([_, end]) if *end == at => *end = at.offset(dx, dy),
            _ => edges.push([at, at.offset(dx, dy)]),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn length(edges: &[Edge]) -> i32 {
        edges
            .iter()
            .map(|[from, to]| to.x - from.x + to.y - from.y)
            .sum()
    }

    #[test]
    fn a_rectangle_has_four_edges_around_its_origin() {
        let shape = Shape::rect(8, 12).unwrap().with_origin((4, 12)).unwrap();
        let corners = [
            [(-4, -12), (4, -12)],
            [(-4, 0), (4, 0)],
            [(-4, -12), (-4, 0)],
            [(4, -12), (4, 0)],
        ];
        assert_eq!(outline(&shape), corners.map(|ends| ends.map(Point::from)));
    }

    #[test]
    fn edges_on_the_borders_of_blocks_are_found_once() {
        let mut shape = Shape::rect(384, 320).unwrap();
        shape.carve(&Shape::rect(128, 64).unwrap(), (128, 128));
        assert_eq!(length(&outline(&shape)), 2 * (384 + 320) + 2 * (128 + 64));
    }
}
