//! What would stop a ghost somewhere else.

use crate::view::Column;
use crate::{Error, Ghost, Id, Point, Side};

impl Ghost<'_> {
    /// What [`obstacle`](Self::obstacle) would give with the ghost at `position`. This is quickest
    /// close to where it is.
    #[inline(always)]
    pub fn obstacle_at(
        &mut self,
        position: impl Into<Point>,
        side: Side,
    ) -> Result<Option<Id>, Error> {
        let (axes, at) = (self.collider().axes(), position.into().checked()?);
        let is_open = side != axes.down && self.probe(at.towards(side, 1)).is(Column::free);
        if is_open && !self.window.may_gate(&self.state.body) {
            return Ok(None);
        }
        Ok(self.find_obstacle(at, side))
    }

    #[inline(never)]
    fn find_obstacle(&mut self, at: Point, side: Side) -> Option<Id> {
        let axes = self.collider().axes();
        self.view().obstacle(axes.to_own(at), axes.to_own(side))
    }
}
