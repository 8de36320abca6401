//! What happened in a tick.

use crate::{Id, Velocity};

/// What happened in one [`update`](crate::Controller::update), for sounds, dust and damage.
///
/// ```
/// use pixelstep::{Collider, Controller, Input, Shape, World};
///
/// let mut world = World::new();
/// world.add(Collider::solid(Shape::rect(320, 16)?).at((0, 100)))?;
/// let mut hero = Controller::new(world.add(Collider::body(Shape::rect(8, 12)?))?);
/// while hero.update(&mut world, Input::default())?.floor.is_none() {}
/// assert_eq!(hero.events().landed, Some((0, 3).into()));
/// # Ok::<(), pixelstep::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Events {
    /// It jumped.
    pub jumped: Option<Jump>,
    /// It came down on a floor, at this velocity in the world's axes.
    pub landed: Option<Velocity>,
    /// It began a dash.
    pub dashed: bool,
    /// It began to drop through a one-way.
    pub dropped: bool,
    /// It took hold of this ladder, wall or ledge.
    pub grabbed: Option<Id>,
    /// It bumped its head on this, other than by climbing.
    pub bumped: Option<Id>,
}

/// A kind of jump.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Jump {
    /// From a floor.
    Floor,
    /// Just after leaving a floor, a ladder or a wall that it held.
    Coyote,
    /// From a ladder, or straight up from a wall or a ledge that it held.
    Climbing,
    /// Away from a wall.
    Wall,
    /// One of its [air jumps](crate::Feel::with_air_jumps).
    Air,
    /// The game called [`Controller::jump`](crate::Controller::jump).
    Forced,
    /// A stroke under water.
    Stroke,
    /// Out of the water, from its surface.
    Leap,
}
