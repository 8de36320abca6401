//! Moving a solid, a one-way or a sensor.

use super::crowd::Crowd;
use super::report::PlatformMoved;
use crate::fixed::PIXEL;
use crate::world::{Entry, Kinds, Slots};
use crate::{Error, ExactPosition, Id, Kind, Point, Velocity, World};

impl World {
    /// Moves a solid, a one-way or a sensor by one tick of `velocity`: first along its
    /// [down](crate::Collider::with_down), and then across.
    ///
    /// Nothing stops it. It carries its riders and the bodies that are [attached](Self::attach) to
    /// it. A solid pushes the bodies in its way; those with nowhere to go stay put and are reported
    /// crushed. A sensor reports the bodies that it passes over.
    ///
    /// The solids, one-ways and sensors that are attached to it move with it as one.
    ///
    /// ```
    /// use pixelstep::{Collider, Shape, World};
    ///
    /// let mut world = World::new();
    /// let lift = world.add(Collider::one_way(Shape::rect(32, 4)?).at((0, 12)))?;
    /// let rider = world.add(Collider::body(Shape::rect(8, 12)?))?;
    /// world.move_platform(lift, (5, -3))?;
    /// assert_eq!(world.position(rider)?, (5, -3).into());
    /// # Ok::<(), pixelstep::Error>(())
    /// ```
    #[inline]
    pub fn move_platform(
        &mut self,
        id: Id,
        velocity: impl Into<Velocity>,
    ) -> Result<PlatformMoved, Error> {
        self.drive(id, velocity.into())
    }

    /// As [`move_platform`](Self::move_platform), with the velocity that ends exactly at `target`.
    /// Following a path this way cannot drift.
    pub fn move_platform_to(
        &mut self,
        id: Id,
        target: impl Into<ExactPosition>,
    ) -> Result<PlatformMoved, Error> {
        let [x, y] = self.scenery(id)?.position_bits();
        let [to_x, to_y] = target.into().to_bits()?;
        self.drive(id, Velocity::from_wide_bits(to_x - x, to_y - y))
    }

    /// The position and the fraction that a move leaves a platform with.
    pub(super) fn platform_target(
        platform: &Entry,
        velocity: Velocity,
    ) -> Result<(Point, [i64; 2]), Error> {
        let ([x, y], [vx, vy]) = (platform.motion.fraction, velocity.to_bits());
        let total = [x + i64::from(vx), y + i64::from(vy)];
        let [dx, dy] = total.map(|total| (total / PIXEL) as i32);
        Ok((
            platform.position.plus(dx, dy).checked()?,
            total.map(|total| total % PIXEL),
        ))
    }

    fn drive(&mut self, id: Id, velocity: Velocity) -> Result<PlatformMoved, Error> {
        let platform = self.scenery(id)?;
        let (position, fraction) = Self::platform_target(platform, velocity.checked()?)?;
        let Point { x: dx, y: dy } = position.minus(platform.position);
        let (vehicle, mut near) = (self.rigid_group(id.slot, position, false)?, Slots::new());
        for &(part, _) in &vehicle {
            let (part, frame) = (&self.entries[part], self.entries[part].placed().frame);
            // A one-way crushes and senses nothing, so it matters only if it goes somewhere.
            if part.kind == Kind::OneWay && (dx, dy) == (0, 0) {
                continue;
            }
            let swept = frame.union(frame.shifted(dx, dy)).grown(1, 1);
            self.visit_near(part, Kinds::BODIES, swept, |body| near.push(body.id.slot));
        }
        if velocity != Velocity::ZERO {
            self.set_moving(id.slot);
        }
        let mut moved = PlatformMoved {
            position,
            ..PlatformMoved::default()
        };
        if near.is_empty() && !self.attachments.is_anchor(id.slot) {
            self.place(id.slot, position);
        } else {
            let parts = vehicle.iter().map(|&(part, _)| part).collect();
            Crowd::new(self).drive(parts, near, &mut moved);
        }
        self.note_move(id.slot);
        let motion = &mut self.entries[id.slot].motion;
        (motion.fraction, motion.velocity) = (fraction, velocity);
        self.outdate_stirred();
        Ok(moved)
    }
}
