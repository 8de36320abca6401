//! What is at a place.

use alloc::vec::Vec;

use super::Filter;
use crate::geometry::Bounds;
use crate::shape::Placed;
use crate::sort::sort;
use crate::view::{Column, Probe};
use crate::world::{Entry, Few};
use crate::{Error, Ghost, Id, Point, Rect, Shape, Side, World};

impl World {
    /// A solid that this collider would overlap at `position`, as in GameMaker; of several, the
    /// one added last. Bodies that would block it count as solids.
    pub fn place_meeting(&self, id: Id, position: impl Into<Point>) -> Result<Option<Id>, Error> {
        Ok(self.blocker(self.entry(id)?, position.into().checked()?))
    }

    /// The colliders that this one overlaps and [meets](crate::Collider::with_mask), in the order
    /// of adding.
    pub fn overlaps(&self, id: Id, filter: Filter) -> Result<Vec<Id>, Error> {
        let entry = self.entry(id)?;
        Ok(self.overlaps_entry(entry, entry.position, filter))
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
        if rect.width == 0 || rect.height == 0 {
            return Ok(Vec::new());
        }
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

    fn overlaps_entry(&self, entry: &Entry, at: Point, filter: Filter) -> Vec<Id> {
        let mut found = self.overlaps_placed(entry.shape.at(at), filter);
        found.retain(|other| self.entries[other.slot].meets(entry));
        found
    }

    fn overlaps_placed(&self, placed: Placed, filter: Filter) -> Vec<Id> {
        let mut found = Few::new();
        self.visit_filtered(filter, placed.frame, |entry| {
            if placed.overlaps(entry.placed()) {
                found.push((entry.order, entry.id));
            }
        });
        sort(&mut found);
        found.iter().map(|&(_, id)| id).collect()
    }
}

impl Ghost<'_> {
    /// Whether it would be clear of solids at `position`. This is quickest close to where it is.
    #[inline]
    pub fn fits_at(&mut self, position: impl Into<Point>) -> Result<bool, Error> {
        Ok(self.probe(position.into().checked()?).is(Column::free))
    }

    /// Whether it overlaps any sensor. This is much quicker than asking which.
    #[inline]
    pub fn is_in_sensor(&mut self) -> bool {
        let (_, body, window) = self.surroundings();
        Probe::of(body, window).is_in_sensor(window)
    }

    /// What [`World::overlaps`] would give with the ghost at `position`.
    pub fn overlaps_at(
        &self,
        position: impl Into<Point>,
        filter: Filter,
    ) -> Result<Vec<Id>, Error> {
        let at = position.into().checked()?;
        Ok(self.world.overlaps_entry(&self.state.body, at, filter))
    }

    /// What keeps it from going one pixel straight towards `side`, one-ways included. Of several
    /// colliders, it is the one that stops the most of its pixels.
    pub fn obstacle(&mut self, side: Side) -> Option<Id> {
        let (side, mut view) = (self.collider().axes().to_own(side), self.view());
        view.obstacle(view.start(), side)
    }
}
