//! What moves return.

use alloc::vec::Vec;

use crate::{Id, Point};

/// A side of a body or of a pixel.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Side {
    /// Towards lesser `x`.
    Left,
    /// Towards greater `x`.
    Right,
    /// Towards lesser `y`.
    Top,
    /// Towards greater `y`.
    Bottom,
}

impl Side {
    #[inline]
    pub(crate) fn facing(direction: i32) -> Self {
        if direction < 0 {
            Self::Left
        } else {
            Self::Right
        }
    }

    pub(crate) fn outward(self) -> (i32, i32) {
        match self {
            Self::Left => (-1, 0),
            Self::Right => (1, 0),
            Self::Top => (0, -1),
            Self::Bottom => (0, 1),
        }
    }
}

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
    /// What it stands on. `None` in the air, while going up, and while sliding down a steep face.
    pub floor: Option<Id>,
    /// What stopped it sideways, or would have if the velocity had been enough for a pixel.
    pub blocked_x: Option<Hit>,
    /// As `blocked_x`, up or down. Landing exactly on a floor is not a block.
    pub blocked_y: Option<Hit>,
    /// It stopped [at a ledge](crate::Rules::with_stop_at_ledges); `blocked_x` then names its floor.
    pub at_ledge: bool,
    /// It began inside a solid. See [`World::unstick`](crate::World::unstick).
    pub stuck: bool,
    /// The sensors that it overlapped anywhere from the start of the move to the end, in the order
    /// in which it reached them.
    pub sensors: Vec<Id>,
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
}
