//! Where a body can stand, and where it slides instead.

use crate::view::{Column, View};
use crate::{Id, Point, Side};

impl<const FIXED: bool> View<'_, FIXED> {
    /// The way down if `at` is steep: a wall to one side and a fall to the other.
    ///
    /// The `known` side is asked first. It usually settles the matter without moving the window.
    #[cfg_attr(not(pixelstep_small), inline(always))]
    pub(super) fn downhill(&mut self, at: Point, known: i32) -> Option<i32> {
        if self.is_gentle(at, known) || self.is_gentle(at, -known) || self.has_ground_beside(at) {
            return None;
        }
        self.rarely(move |view| [-1, 1].into_iter().find(|&way| view.is_steep(at, way)))
    }

    /// Whether the window shows that there is neither a wall nor a fall `dx` beside `at`.
    #[cfg_attr(not(pixelstep_small), inline(always))]
    fn is_gentle(&mut self, at: Point, dx: i32) -> bool {
        let probe = self.probe_beside(at, dx);
        probe.sees_above(Column::free, self.slope_max())
            && probe.sees_below(Column::held, self.slope_max())
    }

    /// Whether the window shows that there is no fall on either side of `at`.
    #[cfg_attr(not(pixelstep_small), inline(always))]
    pub(super) fn has_ground_beside(&mut self, at: Point) -> bool {
        let (left, right) = (self.probe_beside(at, -1), self.probe_beside(at, 1));
        let most = self.slope_max();
        left.sees_below(Column::held, most) && right.sees_below(Column::held, most)
    }

    fn is_steep(&mut self, at: Point, way: i32) -> bool {
        self.is_wall(at.plus(-way, 0))
            && self.is_fall(at.plus(way, 0))
            && self.can_shift(at, Side::along_x(way))
    }

    /// Blocked at every height that a slope could have.
    fn is_wall(&mut self, at: Point) -> bool {
        let probe = self.probe(at);
        (self.find_up(probe, Column::free, self.slope_max())).is_none()
    }

    /// Unheld at every depth that a slope could have.
    pub(super) fn is_fall(&mut self, at: Point) -> bool {
        let probe = self.probe(at);
        (self.find_down(probe, Column::held, self.slope_max())).is_none()
    }

    /// The way that a body falling onto `at` slides, if it does.
    #[cfg_attr(not(pixelstep_small), inline(always))]
    pub(crate) fn slide(&mut self, at: Point) -> Option<i32> {
        if self.rules.slide_steep {
            // Behind the body. As a comparison, this becomes a branch that is hard to predict.
            self.downhill(at, -(self.heading[0] >> 31 | 1))
        } else {
            None
        }
    }

    /// The way that a falling body slides off a steep face or a leaning gate.
    #[cfg_attr(not(pixelstep_small), inline(always))]
    pub(super) fn way_off_face(&mut self, at: Point) -> Option<i32> {
        match self.slide_off_gate(at) {
            None => self.slide(at),
            way => way,
        }
    }

    /// A leaning gate is no floor.
    #[inline(always)]
    fn slide_off_gate(&mut self, at: Point) -> Option<i32> {
        if FIXED || self.probe(at).is(Column::held) {
            return None;
        }
        let gate = &self.world.entries[self.slope_closed(at, Side::Bottom)?.slot];
        let way = -self.axes.to_own(gate.down).unit().x;
        self.can_shift(at, Side::along_x(way)).then_some(way)
    }

    #[inline(always)]
    fn can_stand(&mut self, at: Point) -> bool {
        self.probe(at).is(Column::held) && self.slide(at).is_none()
    }

    /// The floor of a body at `at` that is not going up.
    #[cfg_attr(not(pixelstep_small), inline(always))]
    pub(crate) fn floor(&mut self, at: Point) -> Option<Id> {
        let here = self.probe(at);
        let holder = self.holder(here)?;
        (!self.rules.is_top_down() && self.slide(at).is_none()).then_some(holder)
    }

    #[inline(always)]
    pub(super) fn leaves_floor(&mut self, from: Point, to: Point) -> bool {
        self.probe(from).is(Column::held)
            && !self.can_stand(to)
            && self.rarely(move |view| view.can_stand(from))
    }
}
