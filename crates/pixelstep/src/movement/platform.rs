//! Moving a solid or a one-way.

use alloc::vec::Vec;

use super::crowd::Crowd;
use super::report::PlatformMoved;
use crate::collider::Kinds;
use crate::fixed::PIXEL;
use crate::world::{Few, Slot};
use crate::{Error, ExactPosition, Id, Kind, Point, Velocity, World};

impl World {
    /// Moves a solid or a one-way by one tick of `velocity`: vertically, then horizontally.
    ///
    /// Nothing stops it. It carries its riders, and a solid pushes the bodies in its way; those
    /// with nowhere to go stay put and are reported crushed.
    ///
    /// Its [`velocity`](Self::velocity) stands until its next move, so stop it with a move of zero.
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
        let [x, y] = self.entry_of(id, Kinds::PLATFORMS)?.position_bits();
        let [to_x, to_y] = target.into().to_bits()?;
        self.drive(id, Velocity::from_wide_bits(to_x - x, to_y - y))
    }

    fn drive(&mut self, id: Id, velocity: Velocity) -> Result<PlatformMoved, Error> {
        let platform = self.entry_of(id, Kinds::PLATFORMS)?;
        let ([x, y], [vx, vy]) = (platform.motion.fraction, velocity.checked()?.to_bits());
        let total = [x + i64::from(vx), y + i64::from(vy)];
        let [dx, dy] = total.map(|total| (total / PIXEL) as i32);
        let position = platform.position.plus(dx, dy).checked()?;

        let frame = platform.placed().frame;
        let swept = frame.union(frame.shifted(dx, dy)).grown(0, 1);
        let mut near = Few::new();
        self.visit_near(platform, Kinds::BODIES, swept, |body| {
            near.push(body.id.slot)
        });
        let crushed = if near.is_empty() {
            self.place(id.slot, position);
            Vec::new()
        } else {
            self.drive_among_bodies(id.slot, position, near)
        };
        let motion = &mut self.entries[id.slot].motion;
        (motion.fraction, motion.velocity) = (total.map(|total| total % PIXEL), velocity);
        Ok(PlatformMoved { position, crushed })
    }

    #[inline(never)]
    fn drive_among_bodies(&mut self, slot: Slot, target: Point, mut at_risk: Few<Slot>) -> Vec<Id> {
        let mut crushed = Few::new();
        let mut crowd = Crowd::new(self);
        loop {
            let entries = &crowd.world.entries;
            let platform = &entries[slot];
            for body in at_risk.iter().map(|&body| &entries[body]) {
                if platform.kind == Kind::Solid && platform.placed().overlaps(body.placed()) {
                    crushed.push((body.order, body.id));
                }
            }
            if crushed.len() > 1 {
                crushed.sort_unstable();
                crushed.dedup();
            }
            // No step takes a body into a solid, so only those in the way can be crushed.
            at_risk = match (
                (target.x - platform.position.x).signum(),
                (target.y - platform.position.y).signum(),
            ) {
                (0, 0) => return crushed.iter().map(|&(_, id)| id).collect(),
                (dx, 0) => crowd.platform_sideways(slot, dx),
                (_, -1) => crowd.platform_up(slot),
                _ => crowd.platform_down(slot),
            };
            crowd.commit();
        }
    }
}
