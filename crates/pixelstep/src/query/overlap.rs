//! What is at a place.

use alloc::vec::Vec;

use super::Filter;
use crate::geometry::Bounds;
use crate::shape::Placed;
use crate::world::Few;
use crate::{Error, Id, Point, Rect, Shape, World};

impl World {
    /// A solid that this collider would overlap at `position`, as in GameMaker; of several, the
    /// one added last. Bodies that would block it count as solids.
    pub fn place_meeting(&self, id: Id, position: impl Into<Point>) -> Result<Option<Id>, Error> {
        let entry = self.entry(id)?;
        Ok(self
            .blocker(entry, entry.shape.at(position.into().checked()?))
            .map(|blocker| blocker.id))
    }

    /// The colliders that this one overlaps and shares a layer with, in the order of adding.
    pub fn overlaps(&self, id: Id, filter: Filter) -> Result<Vec<Id>, Error> {
        let entry = self.entry(id)?;
        let mut found = self.overlaps_placed(
            entry.placed(),
            filter.with_layers(filter.layers & entry.active_layers()),
        );
        found.retain(|&other| other != id);
        Ok(found)
    }

    /// The colliders that have the pixel at `point`, in the order of adding.
    pub fn overlaps_point(
        &self,
        point: impl Into<Point>,
        filter: Filter,
    ) -> Result<Vec<Id>, Error> {
        Ok(self.overlaps_placed(Placed::rect(Bounds::pixel(point.into().checked()?)), filter))
    }

    /// The colliders that have a pixel in `rect`, in the order of adding.
    pub fn overlaps_rect(&self, rect: Rect, filter: Filter) -> Result<Vec<Id>, Error> {
        Point::new(rect.x, rect.y).checked()?;
        Point::new(rect.right(), rect.bottom()).checked()?;
        Ok(self.overlaps_placed(Placed::rect(rect.into()), filter))
    }

    /// The colliders that `shape` overlaps with its origin at `position`, in the order of adding.
    pub fn overlaps_shape(
        &self,
        shape: &Shape,
        position: impl Into<Point>,
        filter: Filter,
    ) -> Result<Vec<Id>, Error> {
        Ok(self.overlaps_placed(shape.at(position.into().checked()?), filter))
    }

    fn overlaps_placed(&self, placed: Placed, filter: Filter) -> Vec<Id> {
        let mut found = Few::new();
        self.visit_filtered(filter, placed.frame, |entry| {
            if placed.overlaps(entry.placed()) {
                found.push((entry.order, entry.id));
            }
        });
        found.sort_unstable();
        found.iter().map(|&(_, id)| id).collect()
    }
}
