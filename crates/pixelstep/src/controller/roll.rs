//! Momentum on slopes, and loops.
//!
//! The state always has the true velocity. For a tick on the ground, `vx` is the speed along it and
//! `vy` the speed into it, so that running and jumping work as on the flat.

use super::tick::Tick;
use super::vector::{Vector, dot, length, scaled};
use super::{PIXEL, Stance, limited};
use crate::{Error, Ghost, Moved, MovedAlong, Side, Velocity};

/// A tick's move along the ground.
#[derive(Clone, Copy)]
pub(super) struct Roll {
    pub speed: f32,
    pub may_turn: bool,
}

impl Tick<'_> {
    pub(super) fn begin_roll(&mut self, ghost: &mut Ghost) {
        let velocity = [self.vx, self.vy];
        // A level throw, as a booster gives, is along the ground too.
        let is_along = core::mem::take(&mut self.controller.state.rolling) || self.vy == 0;
        let rolls = is_along && self.may_roll();
        if !(rolls && self.is_fast(length(velocity)) && ghost.floor().is_some()) {
            self.stand_upright(ghost);
        }
        let Some(Some(tangent)) = rolls.then(|| ghost.floor_tangent()) else {
            return;
        };
        let tangent = self.own_tangent(tangent);
        (self.vx, self.vy) = (length(velocity) * dot(velocity, tangent).signum(), 0);
        self.ground = Some(tangent);
        if self.controller.state.loop_down.is_some() {
            (self.y, self.input.grab) = (0, false);
        }
        if self.x == 0 {
            // Braking comes after this, and so holds it on a gentle slope.
            self.vx += self.pull_of_slope(tangent);
        }
    }

    fn may_roll(&self) -> bool {
        self.controller.rates.rolls && !self.is_top_down && self.controller.rope.is_none()
    }

    fn is_fast(&self, speed: i64) -> bool {
        self.controller.feel.loops && speed.abs() >= self.controller.feel.loop_speed.into()
    }

    fn pull_of_slope(&self, [_, fall]: Vector) -> i64 {
        i64::from(self.controller.feel.slope_gravity) * fall / PIXEL
    }

    /// The sign of a speed along the ground that goes to the body's right.
    fn sense(&self) -> i64 {
        if self.axes.down == Side::Top { -1 } else { 1 }
    }

    fn own_tangent(&self, tangent: Velocity) -> Vector {
        self.axes.speeds(tangent).map(|it| it * self.sense())
    }

    fn stand_upright(&mut self, ghost: &mut Ghost) {
        if self.controller.state.loop_down.take().is_some() {
            ghost.set_down(self.axes.down);
        }
    }

    /// Goes on along the ground, or turns the velocity back into the body's axes to leave it.
    pub(super) fn end_roll(&mut self, ghost: &mut Ghost, tangent @ [x, y]: Vector) {
        if self.grounded && self.stance == Stance::Airborne {
            self.vx += self.pull_of_slope(tangent) * i64::from(self.x != 0);
            let speed = limited((self.vx + self.extra[0]) * self.sense());
            self.roll = Some(Roll {
                speed: Velocity::from_bits(speed, 0).x(),
                may_turn: self.is_fast(self.vx),
            });
            return;
        }
        self.stand_upright(ghost);
        if self.stance == Stance::Airborne && !self.controller.events.dropped {
            (self.vx, self.vy) = (
                dot([self.vx, -self.vy], [x, y]),
                dot([self.vx, self.vy], [y, x]),
            );
        }
    }

    /// Takes the velocity from a move along the ground.
    pub(super) fn rolled(&mut self, along: Result<MovedAlong, Error>) -> Result<Moved, Error> {
        let MovedAlong {
            moved,
            tangent,
            blocked,
            ..
        } = along?;
        let speed = if blocked.is_some() { 0 } else { self.vx };
        let velocity = scaled(self.own_tangent(tangent), speed, PIXEL);
        ([self.vx, self.vy], self.ground) = (velocity, Some(velocity));
        self.controller.state.dropping = self.vy > self.controller.feel.fall_speed.into();
        Ok(moved)
    }

    /// After any move: lays the velocity along the floor, or lets go of a loop that has ended.
    pub(super) fn finish_roll(&mut self, ghost: &mut Ghost) {
        let down = ghost.collider().down();
        self.controller.state.loop_down = (down != self.axes.down).then_some(down);
        let stands = matches!(
            self.controller.state.stance,
            Stance::Grounded | Stance::Crouching
        );
        let Some(tangent) = ghost.floor_tangent().filter(|_| stands && self.may_roll()) else {
            return self.stand_upright(ghost);
        };
        let tangent = self.own_tangent(tangent);
        let velocity = match (self.roll.and(self.ground), self.controller.events.landed) {
            (Some(velocity), _) => velocity,
            (_, Some(fall)) => scaled(
                tangent,
                dot([self.vx, self.axes.speeds(fall)[1]], tangent),
                PIXEL,
            ),
            _ => scaled(tangent, self.vx, PIXEL),
        };
        (
            self.controller.state.velocity,
            self.controller.state.rolling,
        ) = (velocity.map(limited), true);
    }
}
