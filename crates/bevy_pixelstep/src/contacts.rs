//! Contacts out: what the moves of one tick met.

use bevy::ecs::entity::MapEntities;
use bevy::prelude::*;
use pixelstep::{Moved, Side};

use crate::reflect::SideRemote;
use crate::world::PixelWorld;

/// What a body met on its last move. It comes with [`Velocity`](crate::Velocity).
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Eq, Reflect)]
#[reflect(Component, Clone, Default)]
#[non_exhaustive]
pub struct Contacts {
    /// What it stands on. `None` in the air, while going up, and while sliding down a steep face.
    #[entities]
    pub floor: Option<Entity>,
    /// What stopped it sideways, or would have if the velocity had been enough for a pixel.
    #[entities]
    pub blocked_x: Option<Hit>,
    /// As `blocked_x`, up or down. Landing exactly on a floor is not a block.
    #[entities]
    pub blocked_y: Option<Hit>,
    /// It stopped [at a ledge](pixelstep::Rules::with_stop_at_ledges). The blocked axis then
    /// names its floor.
    pub at_ledge: bool,
    /// It began inside a solid. See [`PixelWorld::unstick`].
    pub stuck: bool,
}

/// What stopped a body.
#[derive(Clone, Copy, Debug, PartialEq, Eq, MapEntities, Reflect)]
#[non_exhaustive]
pub struct Hit {
    /// The collider in the way.
    #[entities]
    pub entity: Entity,
    /// The side of the body that touches it.
    #[reflect(remote = SideRemote)]
    pub side: Side,
}

impl Hit {
    pub(crate) fn new(hit: pixelstep::Hit, pixels: &PixelWorld) -> Option<Self> {
        Some(Self {
            entity: pixels.entity(hit.id)?,
            side: hit.side,
        })
    }
}

impl Contacts {
    pub(crate) fn new(moved: &Moved, pixels: &PixelWorld) -> Self {
        let hit = |hit| Hit::new(hit, pixels);
        Self {
            floor: moved.floor.and_then(|id| pixels.entity(id)),
            blocked_x: moved.blocked_x.and_then(hit),
            blocked_y: moved.blocked_y.and_then(hit),
            at_ledge: moved.at_ledge,
            stuck: moved.stuck,
        }
    }
}
