//! The pixels of a straight line.

use crate::{Point, Side};

/// A line from (0, 0). It goes a pixel at a time and never diagonally, so it cannot slip through a
/// diagonal wall.
#[derive(Clone, Copy)]
pub(crate) struct Line {
    end: Point,
    /// Which step comes first where the line goes exactly through the corner of a pixel.
    across_first: bool,
}

impl Line {
    /// At a corner, it takes the vertical step first.
    pub(crate) fn new(end: Point) -> Self {
        Self {
            end,
            across_first: false,
        }
    }

    /// The same line, going round the other side of every corner.
    pub(crate) fn twin(self) -> Self {
        Self {
            across_first: !self.across_first,
            ..self
        }
    }

    pub(crate) fn end(self) -> Point {
        self.end
    }

    /// How many steps it has.
    pub(crate) fn len(self) -> i32 {
        self.end.x.abs() + self.end.y.abs()
    }

    /// Where it is after so many steps.
    pub(crate) fn point(self, steps: i32) -> Point {
        let (across, along) = (i64::from(self.end.x.abs()), i64::from(self.end.y.abs()));
        let halves = (2 * i64::from(steps) + 1) * across + along - i64::from(!self.across_first);
        let columns = halves.checked_div(2 * (across + along)).unwrap_or(0) as i32;
        Point::new(
            columns * self.end.x.signum(),
            (steps - columns) * self.end.y.signum(),
        )
    }

    /// The direction of the step that ends at [`point(steps)`](Self::point).
    pub(crate) fn step(self, steps: i32) -> Side {
        Side::towards(self.point(steps).minus(self.point(steps - 1)))
    }

    pub(crate) fn steps(self) -> impl Iterator<Item = Side> {
        (1..=self.len()).map(move |steps| self.step(steps))
    }
}
