//! Moving a body: a pure function of the world and the body, and then a commit.

use alloc::borrow::Cow;

use super::crowd::Leader;
use super::report::Moved;
use super::route::{Company, step};
use super::travel::{Request, travel};
use crate::hint::seldom;
use crate::world::{Motion, Slot};
use crate::{Error, Id, Point, Velocity, World};

impl World {
    /// Moves a body by one tick of `velocity`, following its [`Rules`](crate::Rules): first along
    /// its [down](crate::Collider::with_down), and then across. Gravity is part of the velocity,
    /// and is the caller's to keep.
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
        let mut moved = Moved::default();
        self.move_body_into(id, velocity, &mut moved)?;
        Ok(moved)
    }

    /// As [`move_body`](Self::move_body), writing over the report of an earlier move. That saves a
    /// copy, and reuses the memory of its lists. After an error, the report means nothing.
    #[inline]
    pub fn move_body_into(
        &mut self,
        id: Id,
        velocity: impl Into<Velocity>,
        moved: &mut Moved,
    ) -> Result<(), Error> {
        self.make_move::<false>(id, velocity.into(), moved)
    }

    /// Moves a body along the straight line and stops at the first hit, as bullets do. It does not
    /// climb, slide or push, and belts do not take it along. One-ways stop it only on its way
    /// towards their down, and a velocity too small for a pixel is never reported blocked.
    ///
    /// To hit plain bodies, a bullet must be a [solid body](crate::Collider::solid_body). One fired
    /// from inside a wall is [`stuck`](Moved::stuck).
    pub fn move_straight(&mut self, id: Id, velocity: impl Into<Velocity>) -> Result<Moved, Error> {
        let mut moved = Moved::default();
        self.make_move::<true>(id, velocity.into(), &mut moved)?;
        Ok(moved)
    }

    /// What [`move_body`](Self::move_body) would return, without changing anything. To look more
    /// than one move ahead, use a [`ghost`](Self::ghost).
    ///
    /// If the body would push or carry others, this works on a clone of the world.
    pub fn preview_move(&self, id: Id, velocity: impl Into<Velocity>) -> Result<Moved, Error> {
        let (velocity, mut moved) = (velocity.into(), Moved::default());
        if self.ghost(id)?.make_move(velocity, false, &mut moved)? {
            Ok(moved)
        } else {
            self.clone().move_body(id, velocity)
        }
    }

    #[inline(never)]
    #[cfg_attr(pixelstep_small, optimize(speed))]
    fn make_move<const STRAIGHT: bool>(
        &mut self,
        id: Id,
        velocity: Velocity,
        moved: &mut Moved,
    ) -> Result<(), Error> {
        let body = self.body(id)?;
        let request = Request::new(self, body, velocity, STRAIGHT)?;
        let (motion, company) = self.with_window(
            id.slot,
            request.heading(body.axes()),
            #[inline(always)]
            |world, body, kept, fits| {
                let window = (&mut Cow::Borrowed(kept), fits);
                step(world, body, window, &request, moved)
            },
        );
        let position = moved.position.checked()?;
        if company == Company::Unseen {
            self.note_move(id.slot);
            let body = self.place_unseen(id.slot, position);
            body.motion = motion;
            return Ok(());
        }
        seldom();
        match company {
            Company::Crowd => self.move_in_crowd(id.slot, &request, moved)?,
            _ => self.commit_move(id.slot, position, motion),
        }
        self.note_move(id.slot);
        Ok(())
    }

    #[inline(always)]
    pub(super) fn note_move(&mut self, slot: Slot) {
        self.clock = self.clock.saturating_add(1);
        self.entries[slot].note_move(self.clock);
    }

    #[cfg_attr(not(pixelstep_small), inline(always))]
    pub(super) fn commit_move(&mut self, slot: Slot, position: Point, motion: Motion) {
        let body = self.place(slot, position);
        body.motion = motion;
        self.outdate_stirred();
    }

    #[inline(never)]
    fn move_in_crowd(
        &mut self,
        slot: Slot,
        request: &Request,
        moved: &mut Moved,
    ) -> Result<(), Error> {
        request.check_range(&self.entries[slot])?;
        let mut leader = Leader::new(self, slot, request.is_straight);
        let motion = travel(&mut leader, request, moved);
        moved.encounters = leader.finish();
        self.commit_move(slot, moved.position, motion);
        Ok(())
    }
}
