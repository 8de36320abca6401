//! Changing a collider's shape.

use super::Ghost;
use crate::{Error, Id, Shape, World};

impl World {
    /// Changes a collider's shape, keeping its position. For a body, a shape that does not fit is
    /// refused with [`Error::Blocked`].
    ///
    /// ```
    /// use pixelstep::{Collider, Error, Shape, World};
    ///
    /// let mut world = World::new();
    /// let roof = world.add(Collider::solid(Shape::rect(64, 8)?).at((0, 184)))?;
    /// let crouching = Shape::rect(8, 6)?.with_origin((4, 6))?;
    /// let standing = Shape::rect(8, 12)?.with_origin((4, 12))?;
    /// let hero = world.add(Collider::body(crouching).at((20, 200)))?;
    /// assert_eq!(world.set_shape(hero, standing), Err(Error::Blocked(roof)));
    /// # Ok::<(), Error>(())
    /// ```
    pub fn set_shape(&mut self, id: Id, shape: Shape) -> Result<(), Error> {
        let entry = self.entry(id)?;
        if entry.kind.is_body() {
            return self.with_ghost(id, |ghost| ghost.set_shape(shape));
        }
        self.replace(entry.with_shape(shape)?);
        Ok(())
    }
}

impl Ghost<'_> {
    /// As [`World::set_shape`].
    pub fn set_shape(&mut self, shape: Shape) -> Result<(), Error> {
        let body = self.plan.body.with_shape(shape)?;
        if let Some(blocker) = self.world.blocker(&body, body.position) {
            return Err(Error::Blocked(blocker));
        }
        self.become_reshaped(body);
        Ok(())
    }
}
