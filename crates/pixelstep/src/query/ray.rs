//! The first pixel along a line.

use core::cmp::Reverse;

use super::Filter;
use crate::geometry::Bounds;
use crate::movement::Line;
use crate::shape::rows;
use crate::world::Entry;
use crate::{Error, Id, Kind, Point, Side, World};

/// Where a ray met a collider.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct RayHit {
    /// The collider; of several at that pixel, the one added last.
    pub id: Id,
    /// The first of its pixels on the ray.
    pub point: Point,
    /// The side of that pixel through which the ray entered: `Top` for a ray that comes down on
    /// the ground. `None` if it began there.
    pub face: Option<Side>,
}

struct Ray {
    from: Point,
    line: Line,
    /// 1 or -1 for each axis.
    sign: Point,
}

impl World {
    /// The first collider on the line from `from` to `to`, both included.
    ///
    /// The line never steps diagonally, so it cannot slip through a thin slope. It meets a one-way
    /// only by going down into its surface.
    pub fn cast_ray(
        &self,
        from: impl Into<Point>,
        to: impl Into<Point>,
        filter: Filter,
    ) -> Result<Option<RayHit>, Error> {
        let (from, to) = (from.into().checked()?, to.into().checked()?);
        let sign = |from, to| if to < from { -1 } else { 1 };
        let ray = Ray {
            from,
            line: Line {
                across: (to.x - from.x).abs(),
                along: (to.y - from.y).abs(),
            },
            sign: Point::new(sign(from.x, to.x), sign(from.y, to.y)),
        };
        let mut first = None;
        self.visit_filtered(
            filter,
            Bounds::pixel(from).union(Bounds::pixel(to)),
            |entry| {
                if let Some(hit) = ray.meet(entry) {
                    let rank = (
                        hit.point.x.abs_diff(from.x) + hit.point.y.abs_diff(from.y),
                        Reverse(entry.order),
                    );
                    if first.is_none_or(|(best, _)| rank < best) {
                        first = Some((rank, hit));
                    }
                }
            },
        );
        Ok(first.map(|(_, hit)| hit))
    }
}

impl Ray {
    fn meet(&self, entry: &Entry) -> Option<RayHit> {
        let (placed, one_way) = (entry.placed(), entry.kind == Kind::OneWay);
        if one_way && self.sign.y < 0 {
            return None;
        }
        let (first_column, last_column) = steps_within(
            self.from.x,
            self.sign.x,
            placed.frame.left,
            placed.frame.right,
        );
        let (first_row, last_row) = steps_within(
            self.from.y,
            self.sign.y,
            placed.frame.top,
            placed.frame.bottom,
        );
        (first_column.max(0)..=last_column.min(self.line.across)).find_map(|column| {
            let x = self.from.x + column * self.sign.x;
            let entered = self.line.rows_through(column - 1);
            let last = self.line.rows_through(column).min(last_row);
            let row = ((entered + i32::from(one_way)).max(first_row)..=last)
                .step_by(63)
                .find_map(|row| {
                    let y = self.from.y + row * self.sign.y;
                    let mut word = [0];
                    match self.sign.y {
                        _ if one_way => placed.paint_surface(x, y, &mut word),
                        1 => placed.paint(x, y, &mut word),
                        _ => word[0] = placed.word(x, y - 63).reverse_bits(),
                    }
                    let pixels = word[0] & rows(0, last + 1 - row);
                    (pixels != 0).then(|| row + pixels.trailing_zeros() as i32)
                })?;
            let face = if row > entered {
                Some(if self.sign.y > 0 {
                    Side::Top
                } else {
                    Side::Bottom
                })
            } else {
                (column > 0).then(|| Side::facing(-self.sign.x))
            };
            Some(RayHit {
                id: entry.id,
                point: Point::new(x, self.from.y + row * self.sign.y),
                face,
            })
        })
    }
}

/// The first and last number of steps from `from` that land in `low..high`.
fn steps_within(from: i32, sign: i32, low: i32, high: i32) -> (i32, i32) {
    if sign > 0 {
        (low - from, high - 1 - from)
    } else {
        (from - (high - 1), from - low)
    }
}
