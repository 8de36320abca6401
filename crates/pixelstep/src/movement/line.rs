//! The pixels of a straight line.

/// A line of `across` horizontal and `along` vertical steps. It takes one at a time, never
/// diagonally, so it cannot slip through a diagonal wall.
#[derive(Clone, Copy)]
pub(crate) struct Line {
    pub across: i32,
    pub along: i32,
}

impl Line {
    /// The vertical steps taken by the time that it leaves `column`, counting from 0.
    pub(crate) fn rows_through(self, column: i32) -> i32 {
        if column < 0 {
            return 0;
        }
        if column >= self.across {
            return self.along;
        }
        let (across, along) = (i64::from(self.across), i64::from(self.along));
        (((2 * i64::from(column) + 1) * along + across) / (2 * across)) as i32
    }
}
