//! Following the body's down. The abilities all think that `y` is down, and `x` is to the right.

use core::ops::Neg;

use super::{Controller, limited};
use crate::{Ghost, Point, Side, Velocity};

/// A body's own axes. On a wall they are the world's, turned. Upside down they are mirrored, so
/// that left is still left on the screen.
#[derive(Clone, Copy)]
pub(super) struct Axes {
    pub down: Side,
}

impl Axes {
    #[inline]
    pub(super) fn to_own<T: Neg<Output = T>>(self, [x, y]: [T; 2]) -> [T; 2] {
        if self.down == Side::Bottom {
            return [x, y];
        }
        self.turned([x, y])
    }

    #[cold]
    fn turned<T: Neg<Output = T>>(self, [x, y]: [T; 2]) -> [T; 2] {
        match self.down {
            Side::Left => [y, -x],
            Side::Right => [-y, x],
            _ => [x, -y],
        }
    }

    #[inline]
    pub(super) fn to_world<T: Neg<Output = T>>(self, own: [T; 2]) -> [T; 2] {
        if self.down == Side::Bottom {
            return own;
        }
        let down = if self.is_on_wall() {
            self.down.opposite()
        } else {
            self.down
        };
        Self { down }.turned(own)
    }

    #[inline]
    pub(super) fn is_on_wall(self) -> bool {
        matches!(self.down, Side::Left | Side::Right)
    }

    /// Belts and slopes count towards the world's greater `x` or `y`. This is that way's sign.
    pub(super) fn sign_of_greater(self) -> i64 {
        if self.down == Side::Right { -1 } else { 1 }
    }

    #[inline]
    pub(super) fn speeds(self, velocity: Velocity) -> [i64; 2] {
        let [x, y] = self.to_own(velocity.to_bits());
        [x.into(), y.into()]
    }

    #[inline]
    pub(super) fn velocity(self, [x, y]: [i64; 2]) -> Velocity {
        let [x, y] = self.to_world([limited(x), limited(y)]);
        Velocity::from_bits(x, y)
    }

    /// The body's left for a negative number, and otherwise its right.
    #[inline]
    pub(super) fn side(self, sign: i32) -> Side {
        let right = match self.down {
            Side::Bottom | Side::Top => Side::Right,
            Side::Left => Side::Bottom,
            Side::Right => Side::Top,
        };
        if sign < 0 { right.opposite() } else { right }
    }

    /// The place that is `offset` from the body.
    #[inline]
    pub(super) fn place(self, ghost: &Ghost, offset: [i32; 2]) -> Point {
        let [dx, dy] = self.to_world(offset);
        ghost.position().offset(dx, dy)
    }

    /// Whether the body would be clear of solids at `offset` from where it is.
    #[inline]
    pub(super) fn fits(self, ghost: &mut Ghost, offset: [i32; 2]) -> bool {
        ghost.fits_at(self.place(ghost, offset)) == Ok(true)
    }
}

impl Controller {
    /// The body has a new down. It keeps its velocity in the world, and lets go of the rest.
    #[cold]
    pub(super) fn turn(&mut self, down: Side) {
        let (velocity, before) = (self.velocity(), self.state);
        let state = &mut self.state;
        state.down = down;
        state.throw(state.axes().to_own(velocity.to_bits()));
        state.dropping = !before.jumping && state.velocity[1] > self.feel.fall_speed;
        (state.must_jump, state.dash) = (before.must_jump, before.dash);
    }
}
