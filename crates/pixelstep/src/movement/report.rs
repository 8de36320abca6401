//! What moves return.

use alloc::vec::Vec;

use crate::{Id, Point, Side};

/// What stopped a body.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Hit {
    /// The collider in the way; of several, the one that most of the body's pixels ran into.
    pub id: Id,
    /// The side of the body that touches it.
    pub side: Side,
}

/// The result of moving a body.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Moved {
    /// Where the body is now.
    pub position: Point,
    /// What it stood on when the move ended. `None` in the air, while going up, and while sliding
    /// down a steep face. [`World::floor`](crate::World::floor) says what it rides by now.
    pub floor: Option<Id>,
    /// What stopped it along the world's `x`, or would have if the velocity had been enough for a pixel.
    pub blocked_x: Option<Hit>,
    /// As `blocked_x`, along the world's `y`. Landing exactly on a floor is not a block.
    pub blocked_y: Option<Hit>,
    /// It stopped [at a ledge](crate::Rules::with_stop_at_ledges). The blocked axis then names
    /// its floor.
    pub at_ledge: bool,
    /// It began inside a solid. See [`World::unstick`](crate::World::unstick).
    pub stuck: bool,
    /// The sensors that it overlapped anywhere from the start of the move to the end, in the order
    /// in which it reached them.
    pub sensors: Vec<Id>,
    /// What the bodies that it pushed or carried met, in the order in which they were added.
    pub encounters: Vec<Encounter>,
}

/// The result of moving a platform.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct PlatformMoved {
    /// Where the platform is now.
    pub position: Point,
    /// The bodies that it overlapped during the move because they had nowhere to go, in the order
    /// in which they were added.
    pub crushed: Vec<Id>,
    /// What the bodies that it pushed or carried met, in the order in which they were added. A
    /// moving sensor also lists each body that it overlapped anywhere on its way.
    pub encounters: Vec<Encounter>,
}

/// What a body met during the move of another collider. A body that met nothing has none.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Encounter {
    /// The body.
    pub body: Id,
    /// The first thing that kept it from going along with what it rides or is attached to.
    pub blocked: Option<Hit>,
    /// The sensors that it overlapped, in the order in which it reached them.
    pub sensors: Vec<Id>,
}
