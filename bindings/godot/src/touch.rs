//! What a move touched, in Godot's terms.

use godot::prelude::*;
use pixelstep::{Contact, Error, Hit, Id, Moved, Rect, Side};

use crate::incline::Incline;
use crate::mirror::{Character, Mirror, Source};
use crate::raster::{rect2, unit, vector};

/// One surface that was touched.
#[derive(Clone, Copy)]
pub struct Touch {
    pub source: Source,
    pub point: Vector2,
    pub normal: Vector2,
    /// How far the surface moved in the last tick.
    pub stride: Vector2,
}

/// A collider, and the side of the body that met it. Few scripts ask for more, so the rest of a
/// [`Touch`] is worked out when one does.
pub type Met = (Id, Side);

#[derive(Clone, Copy, Default)]
pub struct Touches {
    pub floor: Option<Met>,
    pub wall: Option<Met>,
    pub ceiling: Option<Met>,
    /// The motion that was asked for, and the part of it that was made.
    pub motion: Vector2,
    pub travel: Vector2,
    /// How far the floor moved in the last tick, and how far the body did in all.
    pub floor_stride: Vector2,
    pub shift: Vector2,
    pub incline: Incline,
}

impl Touches {
    #[inline(always)]
    pub fn of(
        mirror: &Mirror,
        index: usize,
        moved: &Moved,
        motion: Vector2,
        from: Vector2,
    ) -> Result<Self, Error> {
        let Character { id, build, .. } = mirror.characters[index];
        let (down, to) = (build.down, vector(moved.position));
        let met = |hit: Option<Hit>| hit.map(|it| (it.id, it.side));
        let (mut across, mut along) = (met(moved.blocked_x), met(moved.blocked_y));
        if down.unit().x != 0 {
            (across, along) = (along, across);
        }
        let mut touches = Self {
            motion,
            travel: to - from,
            wall: across,
            ..Self::default()
        };
        if build.rules.is_top_down() {
            touches.wall = across.or(along);
        } else {
            touches.floor = moved.floor.map(|floor| (floor, down));
            touches.ceiling = along.filter(|it| it.1 != down);
            // The core would stop a jump that ends against a ceiling on the next tick, and Godot on this one.
            if along.is_none() && motion.dot(unit(down)) < 0.0 && build.rules.corner_nudge() == 0 {
                let up = down.opposite();
                touches.ceiling = mirror
                    .pixels
                    .world
                    .ghost(id)?
                    .obstacle(up)
                    .map(|it| (it, up));
            }
        }
        if let Some((floor, _)) = touches.floor {
            touches.floor_stride = mirror.stride_at(floor, to);
        } else if touches.wall.is_none() && motion.dot(unit(down)) > 0.0 {
            // What it slides down is a wall to Godot.
            touches.wall = mirror
                .pixels
                .world
                .ghost(id)?
                .obstacle(down)
                .map(|it| (it, down));
        }
        touches.shift = touches.travel + touches.floor_stride;
        Ok(touches)
    }

    pub fn all(&self) -> impl Iterator<Item = Met> + use<> {
        [self.floor, self.ceiling, self.wall].into_iter().flatten()
    }
}

impl Touch {
    /// `None` if the collider has gone.
    pub fn of(mirror: &Mirror, node: InstanceId, met: Met) -> Option<Self> {
        let (world, body) = (&mirror.pixels.world, mirror.characters.get(&node)?.id);
        Self::at(
            mirror,
            met,
            world.collider(body).ok()?.frame(),
            world.contact(body, met.1).ok()?,
        )
    }

    /// For a body with this frame and this contact.
    pub fn at(
        mirror: &Mirror,
        (other, side): Met,
        frame: Rect,
        contact: Option<Contact>,
    ) -> Option<Self> {
        let (outward, frame) = (unit(side), rect2(frame));
        let (point, normal) = match contact {
            Some(contact) => {
                let normal = Vector2::new(contact.normal.x(), contact.normal.y());
                (
                    vector(contact.point) + (Vector2::ONE - outward) / 2.0,
                    normal,
                )
            }
            // It went on across after the hit.
            None => (frame.center() + outward * frame.size / 2.0, -outward),
        };
        Self::on(mirror, other, point, normal)
    }

    /// A point on a collider. `None` if that has gone.
    pub fn on(mirror: &Mirror, other: Id, point: Vector2, normal: Vector2) -> Option<Self> {
        let normal = normal.normalized_or_zero();
        Some(Self {
            source: mirror.source_at(other, point - normal / 4.0)?,
            point,
            normal,
            stride: mirror.stride_at(other, point),
        })
    }
}
