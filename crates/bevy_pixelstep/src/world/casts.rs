//! Sending a ray or a shape along a line.

use bevy::prelude::*;
use pixelstep::{Shape, Side};

use super::{Filter, PixelWorld};
use crate::coordinates::{nearest_corner, pixel_at, pixel_to_bevy, to_bevy};

/// Where a ray met a collider.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct RayHit {
    /// The collider.
    pub entity: Entity,
    /// The centre of the first of its pixels on the ray.
    pub point: Vec2,
    /// The side of that pixel through which the ray entered: `Top` for a ray that comes down on
    /// the ground. `None` if it began there.
    pub face: Option<Side>,
    pub(super) core: pixelstep::RayHit,
}

/// Where a shape that was cast met a collider.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct ShapeHit {
    /// The collider.
    pub entity: Entity,
    /// The last position on the line before the shape would meet it.
    pub position: Vec2,
    /// The side of the collider that the shape touches there. `None` if the shape began inside it.
    pub face: Option<Side>,
    pub(super) core: pixelstep::ShapeHit,
}

impl PixelWorld {
    /// The first collider on the line from `from` to `to`. It meets a one-way only when it heads
    /// towards that one's down.
    pub fn cast_ray(&self, from: Vec2, to: Vec2, filter: Filter) -> Option<RayHit> {
        let (from, to) = (pixel_at(from).ok()?, pixel_at(to).ok()?);
        self.ray_hit(self.core.cast_ray(from, to, filter.to_core(self)).ok()??)
    }

    /// As [`cast_ray`](Self::cast_ray), with the first hit on every collider, the nearest first.
    pub fn cast_ray_all(&self, from: Vec2, to: Vec2, filter: Filter) -> Vec<RayHit> {
        let filter = filter.to_core(self);
        let cast = |from| self.core.cast_ray_all(from, pixel_at(to)?, filter);
        let hits = pixel_at(from).and_then(cast).unwrap_or_default();
        hits.into_iter().filter_map(|it| self.ray_hit(it)).collect()
    }

    /// The first collider that `shape` meets as its origin goes along the line from `from` to `to`.
    pub fn cast_shape(
        &self,
        shape: &Shape,
        from: Vec2,
        to: Vec2,
        filter: Filter,
    ) -> Option<ShapeHit> {
        let (from, to) = (nearest_corner(from).ok()?, nearest_corner(to).ok()?);
        let core = self.core.cast_shape(shape, from, to, filter.to_core(self));
        let core = core.ok()??;
        Some(ShapeHit {
            entity: self.entity(core.id)?,
            position: to_bevy(core.position),
            face: core.face,
            core,
        })
    }

    fn ray_hit(&self, core: pixelstep::RayHit) -> Option<RayHit> {
        Some(RayHit {
            entity: self.entity(core.id)?,
            point: pixel_to_bevy(core.point),
            face: core.face,
            core,
        })
    }
}
