//! What would stop a ghost somewhere else.

use crate::{Error, Ghost, Id, Point, Side};

impl Ghost<'_> {
    /// What [`obstacle`](Self::obstacle) would give with the ghost at `position`. This is quickest
    /// close to where it is.
    #[inline]
    pub fn obstacle_at(
        &mut self,
        position: impl Into<Point>,
        side: Side,
    ) -> Result<Option<Id>, Error> {
        let axes = self.collider().axes();
        let at = axes.to_own(position.into().checked()?);
        Ok(self.view().obstacle(at, axes.to_own(side)))
    }
}
