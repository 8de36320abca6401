//! `PixelCollision2D`.

use godot::classes::CollisionObject2D;
use godot::prelude::*;

use crate::touch::Touch;

/// What a [PixelBody2D] ran into. It takes the place of a [KinematicCollision2D].
#[derive(GodotClass)]
#[class(no_init, tool)]
pub struct PixelCollision2D {
    touch: Touch,
    motion: Vector2,
    travel: Vector2,
    delta: f32,
}

impl PixelCollision2D {
    pub fn new(touch: Touch, motion: Vector2, travel: Vector2, delta: f32) -> Gd<Self> {
        Gd::from_object(Self {
            touch,
            motion,
            travel,
            delta,
        })
    }
}

#[godot_api]
impl PixelCollision2D {
    /// The body, tile map or ground. Null if it has been freed.
    #[func]
    fn get_collider(&self) -> Option<Gd<Object>> {
        super::public_node(self.touch.source.node).map(Gd::upcast)
    }

    /// The instance id of [method get_collider], or 0.
    #[func]
    fn get_collider_id(&self) -> i64 {
        self.get_collider()
            .map_or(0, |it| it.instance_id().to_i64())
    }

    /// The [RID] of a body. A tile has none here: use [method get_collider_cell].
    #[func]
    fn get_collider_rid(&self) -> Rid {
        let node = self.touch.source.node;
        let body = Gd::<CollisionObject2D>::try_from_instance_id(node).ok();
        let rid = body
            .map(|it| it.get_rid())
            .ok_or("it has no RID; for a tile, use get_collider_cell()");
        crate::report::or_error(node, rid).unwrap_or(Rid::Invalid)
    }

    /// The [CollisionShape2D] or [CollisionPolygon2D], or null.
    #[func]
    fn get_collider_shape(&self) -> Option<Gd<Object>> {
        Gd::try_from_instance_id(self.touch.source.shape?).ok()
    }

    /// The cell of a tile map. Zero for any other collider.
    #[func]
    fn get_collider_cell(&self) -> Vector2i {
        self.touch.source.cell.unwrap_or_default()
    }

    /// The collider's velocity at [method get_position], in pixels a second.
    #[func]
    fn get_collider_velocity(&self) -> Vector2 {
        if self.delta > 0.0 {
            self.touch.stride / self.delta
        } else {
            Vector2::ZERO
        }
    }

    /// Where they touch, in global coordinates.
    #[func]
    fn get_position(&self) -> Vector2 {
        self.touch.point
    }

    /// The way that the surface faces.
    #[func]
    fn get_normal(&self) -> Vector2 {
        self.touch.normal
    }

    /// The angle between the normal and [code]up_direction[/code], in radians.
    #[func]
    fn get_angle(&self, #[opt(default = Vector2::UP)] up_direction: Vector2) -> f32 {
        self.touch.normal.dot(up_direction).clamp(-1.0, 1.0).acos()
    }

    /// Always 0, as pixels never overlap.
    #[func]
    fn get_depth(&self) -> f32 {
        0.0
    }

    /// How far the whole move went.
    #[func]
    fn get_travel(&self) -> Vector2 {
        self.travel
    }

    /// The part of the motion that was not made.
    #[func]
    fn get_remainder(&self) -> Vector2 {
        self.motion - self.travel
    }
}
