//! Turning a solid, a one-way or a sensor.

use alloc::sync::Arc;

use super::crowd::Crowd;
use crate::angle::{Angle, ONE};
use crate::geometry::Bounds;
use crate::world::{Entry, Few, Kinds, Turning};
use crate::{Error, Id, PlatformMoved, Velocity, World};

/// The most pixels that one turn may draw, over all its stages.
const MOST_DRAWN: i64 = 1 << 27;
/// What a stage costs beside its drawing, in pixels.
const STAGE_COST: i64 = 4096;

impl World {
    /// Turns a solid, a one-way or a sensor about its origin, to so many degrees clockwise from its
    /// original shape. It goes the shorter way round.
    ///
    /// It carries, pushes and crushes as a [move](Self::move_platform) does, and a rider's
    /// [`floor_velocity`](Self::floor_velocity) is that of the spot that it stands on. What is
    /// [attached](Self::attach) goes round with it and stays upright, as a big wheel's cars do.
    ///
    /// ```
    /// use pixelstep::{Collider, Shape, World};
    ///
    /// let mut world = World::new();
    /// let see_saw = world.add(Collider::solid(Shape::rect(120, 6)?.with_origin((60, 0))?))?;
    /// let rider = world.add(Collider::body(Shape::rect(8, 12)?).at((40, -12)))?;
    /// world.turn_platform_to(see_saw, 20.0)?;
    /// assert_eq!(world.floor(rider)?, Some(see_saw));
    /// assert!(world.position(rider)?.y > 0);
    /// # Ok::<(), pixelstep::Error>(())
    /// ```
    pub fn turn_platform_to(&mut self, id: Id, degrees: f32) -> Result<PlatformMoved, Error> {
        let (platform, angle) = (self.scenery(id)?, Angle::from_degrees(degrees)?);
        let (from, position) = (platform.angle(), platform.position);
        let (original, spin) = (self.original_shape(id)?.clone(), from.to(angle));
        let stages = self.stages_of_turn(platform, spin)?;
        let last = match spin == Angle::default() {
            true => platform.shape.clone(),
            false => original.turned(angle)?,
        };
        let parts = self.orbits(platform, spin)?;

        self.set_moving(id.slot);
        let mut moved = PlatformMoved {
            position,
            ..PlatformMoved::default()
        };
        let mut crowd = Crowd::new(self);
        let (mut before, mut crushed) = (from, Default::default());
        for stage in 1..=stages {
            let now = Angle::wrapping(i64::from(from.0) + i64::from(spin.0) * stage / stages);
            let shape = if stage < stages {
                original.turned(now)?
            } else {
                last.clone()
            };
            crowd.reshape(id.slot, shape, before.to(now), &mut crushed)?;
            before = now;
        }
        crowd.report(crushed, &mut moved);
        self.entries[id.slot].turning = Some(Arc::new(Turning {
            original,
            angle,
            spin,
            turned_at: self.clock,
        }));
        self.outdate_stirred();
        for (part, velocity) in parts {
            moved.merge(self.move_platform(part, velocity)?, self);
        }
        Ok(moved)
    }

    /// How many stages keep its tip from passing through a body that is within its reach.
    fn stages_of_turn(&self, platform: &Entry, spin: Angle) -> Result<i64, Error> {
        let frame = platform.shape.frame();
        let farthest = |a: i32, b: i32| i64::from(a.abs().max(b.abs())).pow(2);
        let radius =
            (farthest(frame.x, frame.right()) + farthest(frame.y, frame.bottom())).isqrt() + 2;
        // No angle may take its origin out of range, half way through.
        crate::Point::new(radius as i32 + 2, 0).checked()?;
        let reach = Bounds::pixel(platform.position).grown(radius as i32, radius as i32);
        let mut thinnest = None::<u32>;
        self.visit_near(platform, Kinds::BODIES, reach, |body| {
            let size = body.shape.width().min(body.shape.height());
            thinnest = Some(thinnest.map_or(size, |it| it.min(size)));
        });
        let stages = thinnest.map_or(1, |size| {
            1 + radius * spin.radians().abs() / ONE / i64::from((size / 2).clamp(1, 4))
        });
        let side = i64::from(frame.width) + i64::from(frame.height);
        (stages == 1 || stages.saturating_mul(side * side / 2 + STAGE_COST) <= MOST_DRAWN)
            .then_some(stages)
            .ok_or(Error::TooLargeToTurn)
    }

    /// Each of a platform's parts, with the move that takes it round.
    fn orbits(&self, platform: &Entry, spin: Angle) -> Result<Few<(Id, Velocity)>, Error> {
        let attached = self.attachments.attached_to(platform.id.slot);
        let parts = attached.map(|slot| &self.entries[slot]);
        (parts.filter(|part| !part.kind.is_body()))
            .map(|part| {
                let [x, y] = platform.swept(spin, part.position_bits());
                let velocity = Velocity::from_wide_bits(x, y).checked()?;
                Self::platform_target(part, velocity)
                    .and_then(|(position, _)| self.rigid_group(part.id.slot, position, false))?;
                Ok((part.id, velocity))
            })
            .collect()
    }
}
