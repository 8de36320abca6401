//! Remembers which of many areas are near, so that a tick need not look at them all.

use pixelstep::{Point, Rect};

use super::axes::grown;

const RADIUS: u32 = 256;

#[derive(Clone, Default)]
pub(super) struct Nearby {
    covered: Option<Rect>,
    found: Vec<(usize, Rect)>,
}

impl Nearby {
    /// The indices of the areas that `point` is in. The areas must be the same on every call.
    #[inline]
    pub(super) fn containing(
        &mut self,
        point: Point,
        areas: impl Iterator<Item = Rect>,
    ) -> impl Iterator<Item = usize> {
        if !self.covered.is_some_and(|covered| covered.contains(point)) {
            let covered = grown(Rect::new(point.x, point.y, 1, 1), RADIUS);
            let is_near = |(_, area): &(usize, Rect)| area.intersection(covered).is_some();
            self.found = areas.enumerate().filter(is_near).collect();
            self.covered = Some(covered);
        }
        (self.found.iter()).filter_map(move |&(index, area)| area.contains(point).then_some(index))
    }
}
