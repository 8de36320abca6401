//! What happened in a tick.

use pixelstep::{Id, Point};

use crate::Role;

/// Something that happened in a tick. All kinds have the same plain fields, so that a list of them
/// passes to another language as it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Event {
    /// What happened.
    pub kind: EventKind,
    /// The number of the hero that it happened to, if it was to one.
    pub hero: Option<usize>,
    /// What else was involved; each kind says what. It may no longer be in the world.
    pub collider: Option<Id>,
    /// That collider's role.
    pub role: Option<Role>,
    /// The number of the room that the collider comes from, or else of the one where it happened.
    pub room: usize,
    /// Which of that room's objects the collider was made from: see [`Stage::object`](crate::Stage::object).
    pub object: Option<usize>,
    /// Where the pickup, lock or checkpoint is, or a room's top-left corner. For any other kind, it
    /// is where the hero or the body is.
    pub position: Point,
}

/// What an [`Event`] is.
///
/// A tick's events begin with the crushes of bodies that are not heroes. Then each hero has its
/// events, from the first hero on, and then come the rooms'. Within those, they are in the order of
/// this list, except that what a sensor does directly follows the `Entered` for it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum EventKind {
    /// The hero came back at its checkpoint.
    Respawned,
    /// The hero jumped, or made a stroke. Its controller's [events](pixelstep::Controller::events) say how.
    Jumped,
    /// The hero began a dash.
    Dashed,
    /// The hero began to drop through a one-way.
    Dropped,
    /// The hero took hold of the collider, a ladder, a wall or a ledge.
    Grabbed,
    /// The hero bumped its head on the collider.
    Bumped,
    /// The hero came down on the collider. Its controller's events say how fast.
    Landed,
    /// The hero began to touch the collider, which is any sensor, however briefly.
    Entered,
    /// The hero took the collider, a pickup or a key, out of the world.
    Collected,
    /// The key that was just taken opened a lock. A lock whose room is not loaded has no collider.
    Opened,
    /// The collider became the hero's checkpoint.
    Checkpoint,
    /// The hero reached the collider, an exit.
    Finished,
    /// The hero no longer touches the collider, a sensor. Each `Entered` gets one in the end.
    Left,
    /// A lift crushed a body. The collider is that lift for a hero, and otherwise the body.
    Crushed,
    /// The hero died, and is out of the world until it respawns. The collider is the hazard or the
    /// lift that killed it. A fall, and [`Stage::kill`](crate::Stage::kill), have none.
    Died,
    /// The hero is now in the room.
    ChangedRoom,
    /// The room's colliders were taken out of the world.
    RoomUnloaded,
    /// The room's colliders were put into the world.
    RoomLoaded,
}
