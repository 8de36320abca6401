//! Shifting a body round a corner that it only clips.

use super::steps::{Step, Walk};
use crate::view::View;
use crate::{Point, Side};

impl<const FIXED: bool> View<'_, FIXED> {
    #[inline(always)]
    pub(super) fn step_round_corner(&mut self, at: Point, walk: Walk) -> Option<Step> {
        let pixels = self.sidestep(at, Side::towards(walk.forward), walk.lean, walk.nudge)?;
        Some(Step {
            is_nudge: true,
            ..Step::aside(pixels)
        })
    }

    /// The shift that takes a falling body off a corner. A slope is no corner.
    #[inline(always)]
    pub(crate) fn way_past_corner(&mut self, at: Point, lean: i32, most: i32) -> Option<i32> {
        let shift = self.sidestep(at, Side::Bottom, lean, most)?;
        let is_corner = self.rarely(move |view| view.is_fall(at.plus(shift, 0)));
        is_corner.then_some(shift)
    }

    /// The least shift along the other axis, of at most `most` and never against `lean`, that
    /// clears the way `forward`. `None` if the way is clear already, or if both sides do equally.
    #[cfg_attr(not(pixelstep_small), inline(always))]
    pub(crate) fn sidestep(
        &mut self,
        at: Point,
        forward: Side,
        lean: i32,
        most: i32,
    ) -> Option<i32> {
        if most == 0 {
            return None;
        }
        self.rarely(move |view| view.search_sidestep(at, forward, lean, most))
    }

    fn search_sidestep(&mut self, at: Point, forward: Side, lean: i32, most: i32) -> Option<i32> {
        if self.can_go(at, forward) {
            return None;
        }
        let [less, more] = [-1, 1].map(|sign| {
            let side = Side::towards(Walk::towards(forward).aside(Point::default(), sign));
            for distance in 1..=most {
                if sign == -lean || !self.can_shift(at.towards(side, distance - 1), side) {
                    break;
                }
                if self.can_shift(at.towards(side, distance), forward) {
                    return distance;
                }
            }
            i32::MAX
        });
        (less != more).then(|| if less < more { -less } else { more })
    }
}
