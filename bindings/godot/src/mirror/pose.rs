//! Following a node that moves.

use godot::prelude::*;
use pixelstep::{Error, Id, Point};

use super::pixels::Pixels;
use crate::raster::{pixel, vector, with_origin};

/// A node that goes farther in one tick was put there, and sweeps nobody along.
pub const LONGEST_STRIDE: f32 = 64.0;

#[derive(Clone, Copy)]
pub struct Pose {
    /// The node's transform now, and a tick ago.
    pub now: Transform2D,
    before: Transform2D,
    /// The transform in which its pixels were drawn, less the whole pixels of its position.
    pub drawn: Transform2D,
}

impl Pose {
    pub fn new(now: Transform2D) -> Self {
        let drawn = with_origin(
            now,
            now.origin - pixel(now.origin).map_or(now.origin, vector),
        );
        Self {
            now,
            before: now,
            drawn,
        }
    }

    /// Returns whether it has changed.
    pub fn advance(&mut self, now: Transform2D) -> bool {
        (self.before, self.now) = (self.now, now);
        self.before != now
    }

    /// Where its colliders belong.
    pub fn position(&self) -> Result<Point, Error> {
        pixel(self.now.origin - self.drawn.origin)
    }

    pub fn last_position(&self) -> Result<Point, Error> {
        pixel(self.before.origin - self.drawn.origin)
    }

    fn has_jumped(&self) -> bool {
        (self.now.origin - self.before.origin).length() > LONGEST_STRIDE
    }

    pub fn is_as_drawn(&self) -> bool {
        (self.now.a, self.now.b) == (self.drawn.a, self.drawn.b)
    }

    /// The degrees that it has turned since it was drawn. `None` if it was scaled or skewed too.
    pub fn turn(&self) -> Option<f32> {
        let (now, drawn) = (self.now, self.drawn);
        let angle = drawn.a.cross(now.a).atan2(drawn.a.dot(now.a));
        let is_same = |drawn: Vector2, now| (drawn.rotated(angle) - now).length() < 1e-4;
        (is_same(drawn.a, now.a) && is_same(drawn.b, now.b)).then(|| angle.to_degrees())
    }

    /// How far its last change took the point that is now at `point`.
    pub fn stride_at(&self, point: Vector2) -> Vector2 {
        if self.now == self.before || self.has_jumped() || self.now.determinant() == 0.0 {
            return Vector2::ZERO;
        }
        let (a, b) = (self.now.a - self.before.a, self.now.b - self.before.b);
        let own = self.now.affine_inverse() * point;
        Transform2D::from_cols(a, b, self.now.origin - self.before.origin) * own
    }

    /// Brings a collider, with its parts, to where the node is.
    pub fn follow(&self, pixels: &mut Pixels, id: Id, node: InstanceId) -> Result<(), Error> {
        if self.has_jumped() {
            return pixels.world.teleport(id, self.position()?);
        }
        let moved = pixels.world.move_platform_to(id, self.position()?)?;
        pixels.note_crushes(moved.crushed, node);
        Ok(())
    }
}
