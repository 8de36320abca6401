//! Looking up and down a column of positions. A search that leaves the window goes on in the next.

use super::{Column, Probe, View};
use crate::Point;
use crate::hint::seldom;
use crate::world::{ROWS, WINDOW_HEIGHT};

impl<const FIXED: bool> View<'_, FIXED> {
    /// The least distance down from `from`, of 0 to `most`, at which a position passes `test`.
    #[cfg_attr(not(pixelstep_small), inline(always))]
    pub(crate) fn find_down(
        &mut self,
        from: Probe,
        test: impl Fn(Column) -> u32,
        most: i32,
    ) -> Option<i32> {
        let bits = from.and_below(&test);
        if bits & first_rows(most) != 0 {
            Some(bits.trailing_zeros() as i32)
        } else if self.has_row(from.row.wrapping_add_signed(most)) {
            None
        } else {
            self.find_beyond(from.at, 1, &test, WINDOW_HEIGHT - from.row as i32, most)
        }
    }

    /// The least distance up from `from`, of 0 to `most`, at which a position passes `test`.
    #[cfg_attr(not(pixelstep_small), inline(always))]
    pub(crate) fn find_up(
        &mut self,
        from: Probe,
        test: impl Fn(Column) -> u32,
        most: i32,
    ) -> Option<i32> {
        self.find_up_in(from.and_above(&test), from, test, most)
    }

    /// As [`find_up`](Self::find_up), from a distance of 1.
    #[cfg_attr(not(pixelstep_small), inline(always))]
    pub(crate) fn find_above(
        &mut self,
        from: Probe,
        test: impl Fn(Column) -> u32,
        most: i32,
    ) -> Option<i32> {
        self.find_up_in(from.and_above(&test) & u32::MAX >> 1, from, test, most)
    }

    /// Whether [`find_above`](Self::find_above) finds nothing. This is quicker if so.
    #[cfg_attr(not(pixelstep_small), inline(always))]
    pub(crate) fn is_clear_above(
        &mut self,
        from: Probe,
        test: impl Fn(Column) -> u32,
        most: i32,
    ) -> bool {
        from.sees_clear_above(&test, most) || {
            seldom();
            self.find_above(from, test, most).is_none()
        }
    }

    #[inline(always)]
    fn find_up_in(
        &mut self,
        bits: u32,
        from: Probe,
        test: impl Fn(Column) -> u32,
        most: i32,
    ) -> Option<i32> {
        if bits > past_rows(most) {
            Some(bits.leading_zeros() as i32)
        } else if self.has_row(from.row.wrapping_sub(most as u32)) {
            None
        } else {
            self.find_beyond(from.at, -1, &test, from.row as i32 + 1, most)
        }
    }

    /// Whether an answer that depends on the rows from a probe's to `row` is complete. A fixed view
    /// has no other, and gives up if not.
    #[inline(always)]
    pub(crate) fn has_row(&mut self, row: u32) -> bool {
        let has_row = row < WINDOW_HEIGHT as u32;
        if FIXED && !has_row {
            self.give_up();
        }
        FIXED || has_row
    }

    /// Goes on with a search that has run out of the window, from `distance` on.
    #[cold]
    fn find_beyond(
        &mut self,
        from: Point,
        dy: i32,
        test: &dyn Fn(Column) -> u32,
        mut distance: i32,
        most: i32,
    ) -> Option<i32> {
        while distance <= most {
            let probe = self.probe(from.plus(0, distance * dy));
            let (found, known) = if dy > 0 {
                let known = WINDOW_HEIGHT as u32 - probe.row;
                (probe.and_below(test).trailing_zeros(), known)
            } else {
                (probe.and_above(test).leading_zeros(), probe.row + 1)
            };
            distance += found.min(known) as i32;
            if found < known {
                break;
            }
        }
        (distance <= most).then_some(distance)
    }
}

impl Probe {
    /// Whether its own window shows a position, itself or up to `most` above, that passes `test`.
    #[inline(always)]
    pub(crate) fn sees_above(self, test: impl Fn(Column) -> u32, most: i32) -> bool {
        self.and_above(test) > past_rows(most)
    }

    /// The same, below.
    #[inline(always)]
    pub(crate) fn sees_below(self, test: impl Fn(Column) -> u32, most: i32) -> bool {
        self.and_below(test) & first_rows(most) != 0
    }

    /// Whether its own window shows that none of the `most` positions above it passes `test`.
    #[inline(always)]
    pub(crate) fn sees_clear_above(self, test: impl Fn(Column) -> u32, most: i32) -> bool {
        // Turning the test round makes the rows outside the window count as found.
        !self.and_above(|column| !test(column)) & u32::MAX >> 1 <= past_rows(most)
    }
}

/// The bits of [`Probe::and_below`] that are at most `most` away.
#[inline(always)]
fn first_rows(most: i32) -> u32 {
    MASKS[(most as usize).min(MASKS.len() - 1)][0]
}

/// The bits of [`Probe::and_above`] that are more than `most` away.
#[inline(always)]
fn past_rows(most: i32) -> u32 {
    MASKS[(most as usize).min(MASKS.len() - 1)][1]
}

/// Those two, for any distance that rules can have. Working them out costs more than most moves'
/// searches do.
static MASKS: [[u32; 2]; 256] = {
    let mut masks = [[u32::MAX, 0]; _];
    let mut most = 0;
    while most < ROWS as usize {
        masks[most] = [!(!1 << most), u32::MAX >> 1 >> most];
        most += 1;
    }
    masks
};
