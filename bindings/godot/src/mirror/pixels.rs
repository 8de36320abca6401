//! The core's world, and which node each of its colliders stands for.

use godot::classes::{CollisionObject2D, Engine, PhysicsServer2D};
use godot::prelude::*;
use pixelstep::{Collider, Error, Id, World};
use rustc_hash::FxHashMap;

/// The tags of the sensors that an `Area2D` becomes in each of these groups.
pub const ROLES: [(&str, u64); 3] = [
    ("pixel_ladder", LADDER),
    ("pixel_water", WATER),
    ("pixel_hazard", HAZARD),
];
pub const LADDER: u64 = 1;
pub const WATER: u64 = 2;
pub const HAZARD: u64 = 3;
/// The tag of the tiles of a layer that has never moved.
pub const STILL: u64 = 4;

// In Godot a body is stopped by whatever is in its own mask. In the core, each of two colliders
// must have the other in its mask. Two layers that we keep for ourselves bridge the difference.

/// In every character's mask. A character is on it while it moves, so that it meets all that it sees.
pub const MOVER: u32 = 1 << 31;
/// In no character's mask. Every character is on it, so that scenery meets one that has no layer.
pub const CHARACTER: u32 = 1 << 30;

/// Godot's 32 layers as the 30 that are left. The last three count as one.
pub fn fold(layers: u32) -> u32 {
    layers & !(MOVER | CHARACTER) | u32::from(layers >= CHARACTER) << 29
}

/// [`fold`] for the layers that a node is on.
pub fn layers_of(node: InstanceId, layers: u32) -> u32 {
    if layers >= CHARACTER && layers >> 29 != 0b111 {
        crate::report::warn(node, "collision layers 30, 31 and 32 count as one");
    }
    fold(layers)
}

/// A body whose processing is disabled is taken out of Godot's physics.
pub fn is_in_space(body: &Gd<CollisionObject2D>) -> bool {
    PhysicsServer2D::singleton()
        .body_get_space(body.get_rid())
        .is_valid()
}

/// A belt's speed in pixels a tick, from a constant velocity.
pub fn belt_speed(node: InstanceId, linear: Vector2, angular: f32) -> f32 {
    if linear.y != 0.0 || angular != 0.0 {
        crate::report::warn(
            node,
            "only the x of a constant velocity moves a PixelBody2D",
        );
    }
    linear.x / Engine::singleton().get_physics_ticks_per_second() as f32
}

/// Where a collider came from.
#[derive(Clone, Copy)]
pub struct Source {
    pub node: InstanceId,
    /// The `CollisionShape2D` or `CollisionPolygon2D`.
    pub shape: Option<InstanceId>,
    pub cell: Option<Vector2i>,
}

#[derive(Clone, Default)]
pub struct Pixels {
    pub world: World,
    pub sources: FxHashMap<Id, Source>,
    /// The bodies that were crushed since this was last emptied, each with its crusher.
    pub crushes: Vec<(Id, InstanceId)>,
}

impl Pixels {
    pub fn add(&mut self, collider: Collider, source: Source) -> Result<Id, Error> {
        let id = self.world.add(collider)?;
        self.sources.insert(id, source);
        Ok(id)
    }

    pub fn remove(&mut self, ids: impl IntoIterator<Item = Id>) {
        for id in ids {
            self.sources.remove(&id);
            self.world.remove(id).ok();
        }
    }

    pub fn note_crushes(&mut self, crushed: Vec<Id>, by: InstanceId) {
        self.crushes
            .extend(crushed.into_iter().map(|body| (body, by)));
    }
}
