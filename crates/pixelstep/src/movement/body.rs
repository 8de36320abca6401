//! Moving a body.

use super::course::Solo;
use super::crowd::Leader;
use super::report::Moved;
use super::trip::{Path, Trip};
use crate::collider::Kinds;
use crate::fixed::PIXEL;
use crate::geometry::Bounds;
use crate::view::{Column, View};
use crate::world::{Entry, Footing, Motion};
use crate::{Error, Id, Kind, Point, Velocity, World};

/// What a move has to look out for, besides scenery.
#[derive(Clone, Copy, Default)]
struct Nearby {
    sensors: bool,
    /// Bodies that it might push or carry.
    bodies: bool,
}

impl World {
    /// Moves a body by one tick of `velocity`: vertically, then horizontally, following its
    /// [`Rules`](crate::Rules). Gravity is part of the velocity, and is the caller's to keep.
    ///
    /// ```
    /// use pixelstep::{Collider, Shape, World};
    ///
    /// let mut world = World::new();
    /// let ground = world.add(Collider::solid(Shape::rect(100, 8)?).at((0, 20)))?;
    /// let hero = world.add(Collider::body(Shape::rect(8, 12)?))?;
    /// let moved = world.move_body(hero, (1.5, 30.0))?;
    /// assert_eq!((moved.position, moved.floor), ((1, 8).into(), Some(ground)));
    /// # Ok::<(), pixelstep::Error>(())
    /// ```
    #[inline]
    pub fn move_body(&mut self, id: Id, velocity: impl Into<Velocity>) -> Result<Moved, Error> {
        self.travel(id, velocity.into())
    }

    /// Moves a body along the straight line and stops at the first hit, as bullets do. It does not
    /// climb, slide or push. One-ways stop it only on the way down, and a velocity too small for a
    /// pixel is never reported blocked.
    ///
    /// To hit plain bodies, a bullet must be a [solid body](crate::Collider::solid_body). One fired
    /// from inside a wall is [`stuck`](Moved::stuck).
    pub fn move_straight(&mut self, id: Id, velocity: impl Into<Velocity>) -> Result<Moved, Error> {
        let (body, velocity) = (self.body(id)?, velocity.into().checked()?);
        self.travel_fully(id, self.nearby(body, velocity), Path::Straight, velocity)
    }

    /// What [`move_body`](Self::move_body) would return, without changing anything.
    ///
    /// Within reach of bodies that it might push or carry, this works on a clone of the world.
    pub fn preview_move(&self, id: Id, velocity: impl Into<Velocity>) -> Result<Moved, Error> {
        let (body, velocity) = (self.body(id)?, velocity.into().checked()?);
        let nearby = self.nearby(body, velocity);
        if nearby.bodies {
            return self.clone().move_body(id, velocity);
        }
        let (_, moved) = self.plan(body, nearby, Path::Stepped, velocity);
        moved.position.checked().map(|_| moved)
    }

    /// Lets a body fall through the one-ways under it. Returns false, and changes nothing, unless
    /// one-ways alone hold it.
    ///
    /// The drop ends when the body is clear of them, lands on a solid or moves up.
    pub fn drop_through(&mut self, id: Id) -> Result<bool, Error> {
        let body = self.body(id)?;
        let (mut view, at) = (View::new(self, body), body.position);
        let drops =
            view.spot(at).is(Column::on_one_way) && view.spot(at.plus(0, 1)).is(Column::free);
        drop(view);
        if drops {
            let motion = &mut self.entries[id.slot].motion;
            (motion.dropping, motion.footing) = (true, Footing::Airborne);
        }
        Ok(drops)
    }

    fn travel(&mut self, id: Id, velocity: Velocity) -> Result<Moved, Error> {
        let (body, velocity) = (self.body(id)?, velocity.checked()?);
        let nearby = self.nearby(body, velocity);

        if nearby.sensors || nearby.bodies || body.motion.dropping || !body.rules.is_plain() {
            return self.travel_fully(id, nearby, Path::Stepped, velocity);
        }
        let (motion, moved) = Trip::<_, false>::run(
            Solo::new(&mut View::new(self, body), velocity.x),
            Path::Stepped,
            velocity,
            false,
        );
        self.arrive(id, motion, moved)
    }

    #[inline(never)]
    fn travel_fully(
        &mut self,
        id: Id,
        nearby: Nearby,
        path: Path,
        velocity: Velocity,
    ) -> Result<Moved, Error> {
        let body = &self.entries[id.slot];
        let (motion, moved) = if nearby.bodies {
            // This move cannot be taken back, so it is refused if it could leave the range at all.
            let range = reach(body, velocity, Bounds::pixel(body.position));
            Point::new(range.left, range.top).checked()?;
            Point::new(range.right, range.bottom).checked()?;
            Trip::<_, true>::run(Leader::new(self, id.slot), path, velocity, nearby.sensors)
        } else {
            self.plan(body, nearby, path, velocity)
        };
        self.arrive(id, motion, moved)
    }

    #[inline(never)]
    fn plan(
        &self,
        body: &Entry,
        nearby: Nearby,
        path: Path,
        velocity: Velocity,
    ) -> (Motion, Moved) {
        Trip::<_, true>::run(
            Solo::new(&mut View::new(self, body), velocity.x),
            path,
            velocity,
            nearby.sensors,
        )
    }

    #[inline(always)]
    fn arrive(&mut self, id: Id, motion: Motion, moved: Moved) -> Result<Moved, Error> {
        let position = moved.position.checked()?;
        self.place(id.slot, position).motion = motion;
        Ok(moved)
    }

    #[inline(always)]
    fn nearby(&self, body: &Entry, velocity: Velocity) -> Nearby {
        if !self.grid.has_any(Kinds::SENSORS | Kinds::SOLID_BODIES) {
            return Nearby::default();
        }
        let area = reach(body, velocity, body.placed().frame);
        let movable = if body.kind == Kind::Body {
            Kinds::PUSHABLE
        } else {
            Kinds::BODIES
        };
        Nearby {
            sensors: self.any_near(body, Kinds::SENSORS, area, |_| true),
            bodies: self.any_near(body, movable, area, |_| true),
        }
    }
}

/// `start`, grown by the farthest that this move could take the body, and by one step more.
fn reach(body: &Entry, velocity: Velocity, start: Bounds) -> Bounds {
    let [across, along] = [0, 1].map(|axis| {
        ((body.motion.fraction[axis].abs() + i64::from(velocity.to_bits()[axis]).abs()) / PIXEL)
            as i32
            + 1
    });
    start.grown(
        across + along + i32::from(body.rules.corner_nudge),
        along + across * body.rules.walking_reach(),
    )
}
