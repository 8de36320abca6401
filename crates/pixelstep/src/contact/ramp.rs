//! Straight lines against one-way ramps.
//!
//! A line that goes down at a ramp can pass the surface with a sideways step, which no single
//! pixel of a one-way stops.

use super::Barrier;
use crate::world::{Entry, Kinds};
use crate::{Id, Kind, Point, Side, World};

/// A surface that rises by more than this from one column to the next is two surfaces, as the
/// planks of a staircase in 8 px tiles are.
pub(crate) const STEEPEST_RAMP: i32 = 7;

impl Entry {
    /// Whether `body`, stepping towards `side` from `at`, would pass from above this one-way's
    /// surface to under it. That counts only on a line whose `heading` is downward for the one-way.
    ///
    /// A ramp can be made of tiles, so the surface that it comes from can be another one-way's.
    /// `rests_on_any` says whether one with the same down would stop the body at a position.
    pub(crate) fn is_crossed(
        &self,
        body: &Self,
        at: Point,
        side: Side,
        heading: Point,
        rests_on_any: impl Fn(Point) -> bool,
    ) -> bool {
        let (down, next) = (self.down, at.towards(side, 1));
        if self.kind != Kind::OneWay
            || side.is_vertical() == down.is_vertical()
            || heading.along(down) <= 0
        {
            return false;
        }
        let feet = body.edge(next, down);
        let rests = |at: Point, depth| self.is_in_way(body, at.towards(down, depth), down);
        let rise = |at| (1..=STEEPEST_RAMP).find(|rise| rests(at, -rise));
        Barrier::of(self).may_be_in(feet.union(feet.towards(down, -STEEPEST_RAMP)))
            && rise(next).is_some_and(|rise| {
                (0..=STEEPEST_RAMP - rise).any(|depth| rests_on_any(at.towards(down, depth)))
            })
            && rise(at).is_none()
    }
}

impl World {
    /// The last-added one-way that [is crossed](Entry::is_crossed).
    pub(crate) fn ramp_crossed(
        &self,
        body: &Entry,
        at: Point,
        side: Side,
        heading: Point,
    ) -> Option<Id> {
        let area = body.shape.at(at).frame.grown(STEEPEST_RAMP, STEEPEST_RAMP);
        let mut last = None;
        self.visit_near(body, Kinds::ONE_WAYS, area, |ramp| {
            let rests = |at| self.is_stopped(body, at, ramp.down, Kinds::ONE_WAYS);
            if ramp.is_crossed(body, at, side, heading, rests) {
                last = last.max(Some((ramp.order, ramp.id)));
            }
        });
        last.map(|(_, id)| id)
    }
}
