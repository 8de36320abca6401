//! Where something was hit, and at what angle.

use bevy::prelude::*;
use pixelstep::{Error, Normal, Shape, Side};

use super::{Filter, PixelWorld, RayHit, ShapeHit};
use crate::coordinates::{pixel_to_bevy, to_bevy, velocity_to_bevy, velocity_to_core};

/// Where something touches a surface, and which way the surface faces there.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Contact {
    /// The collider that is touched.
    pub entity: Entity,
    /// The centre of the touched pixel that is nearest the middle of `area`.
    pub point: Vec2,
    /// The least rectangle round all the touched pixels.
    pub area: Rect,
    /// Straight out of the surface at `point`, and one pixel long.
    pub normal: Vec2,
    exact_normal: Normal,
}

impl Contact {
    /// The velocity after hitting the surface, worked out in integers. `bounciness` is the share of
    /// the speed into the surface that comes back, and `friction` the share along it that is lost.
    ///
    /// A hit zeroes an axis of a body's [`Velocity`](crate::Velocity), so pass the one from before.
    pub fn bounce(&self, velocity: Vec2, bounciness: f32, friction: f32) -> Vec2 {
        let velocity = velocity_to_core(velocity);
        velocity_to_bevy(self.exact_normal.bounce(velocity, bounciness, friction))
    }
}

impl PixelWorld {
    /// What a body touches on one `side` now, such as the side of a [`Hit`](crate::Hit). `None` if
    /// nothing, or if the body is stuck in it.
    pub fn contact(&self, body: Entity, side: Side) -> Option<Contact> {
        self.contact_of(self.core.contact(self.id(body)?, side))
    }

    /// The surface at a hit of [`cast_ray`](Self::cast_ray), given the same `filter`. `None` if the
    /// ray began inside it, or it is no longer there.
    pub fn ray_contact(&self, hit: RayHit, filter: Filter) -> Option<Contact> {
        self.contact_of(self.core.ray_contact(hit.core, filter.to_core(self)))
    }

    /// As [`ray_contact`](Self::ray_contact), for a hit of [`cast_shape`](Self::cast_shape).
    pub fn shape_contact(&self, shape: &Shape, hit: ShapeHit, filter: Filter) -> Option<Contact> {
        let filter = filter.to_core(self);
        self.contact_of(self.core.shape_contact(shape, hit.core, filter))
    }

    fn contact_of(&self, found: Result<Option<pixelstep::Contact>, Error>) -> Option<Contact> {
        let pixelstep::Contact {
            id,
            point,
            area,
            normal,
            ..
        } = found.ok()??;
        let [top_left, bottom_right] = [(area.x, area.y), (area.right(), area.bottom())];
        Some(Contact {
            entity: self.entity(id)?,
            point: pixel_to_bevy(point),
            area: Rect::from_corners(to_bevy(top_left), to_bevy(bottom_right)),
            normal: Vec2::new(normal.x(), 0.0 - normal.y()),
            exact_normal: normal,
        })
    }
}
