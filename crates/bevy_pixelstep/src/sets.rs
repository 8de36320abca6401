//! The steps of a tick.

use bevy::prelude::*;

/// The steps of a tick, in the order in which they run.
///
/// Within a step, entities move in the order in which they got their
/// [`Collider`](crate::Collider), whatever other components they have.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum PixelstepSystems {
    /// Takes in new colliders, teleports and changed colliders. [`PixelWorld`](crate::PixelWorld) is
    /// then up to date, and followers choose their buttons.
    Prepare,
    /// Moves solids, one-ways and sensors, and sends [`Crushed`](crate::Crushed).
    MovePlatforms,
    /// Moves bodies, writes their [`Velocity`](crate::Velocity) and [`Contacts`](crate::Contacts),
    /// and sends [`ControllerEvents`](crate::ControllerEvents).
    MoveBodies,
    /// Writes `Transform`s, brings children along, and sends
    /// [`SensorEntered`](crate::SensorEntered) and [`SensorExited`](crate::SensorExited).
    Writeback,
}

/// The part of `Prepare` that takes in the entities' changes.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct TakeIn;

/// The systems that go by the app's own clock, which rollback replaces with its own.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Clocked {
    Easing,
    SpawnLevels,
}
