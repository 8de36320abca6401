//! Following the body's down. The abilities all think that `y` is down, and `x` is to the right.

use core::ops::Neg;

use super::{Controller, MOST_FOLLOWED, Stance, both_limited, limited};
use crate::{Ghost, Id, Point, Side, Velocity, World};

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

    /// A floor's surface speed, to the body's right.
    pub(super) fn belt(self, world: &World, floor: Id) -> i64 {
        let speed = world.collider(floor).map_or(0.0, |it| it.surface_speed());
        i64::from(Velocity::from((speed, 0.0)).to_bits()[0]) * self.sign_of_greater()
    }

    #[inline]
    pub(super) fn speeds(self, velocity: Velocity) -> [i64; 2] {
        let [x, y] = self.to_own(velocity.to_bits());
        [x.into(), y.into()]
    }

    #[inline]
    pub(super) fn velocity(self, [x, y]: [i64; 2]) -> Velocity {
        let [x, y] = self.to_world(both_limited([x, y]));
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
    pub(super) fn turn(&mut self, ghost: &mut Ghost) {
        let (before, old) = (self.state, self.state.axes());
        let kept = match self.feel.lift_momentum {
            true => self.speed_of_last_floor(ghost).unwrap_or([before.drift, 0]),
            false => [0, 0],
        };
        let state = &mut self.state;
        (state.down, state.loop_down) = (ghost.collider().down(), None);
        let [[x, y], [drift, boost]] =
            [before.velocity, kept].map(|own| state.axes().to_own(old.to_world(own)));
        state.throw([x, limited(i64::from(y) + i64::from(boost))]);
        state.dropping = !before.jumping && state.velocity[1] > self.feel.fall_speed;
        (state.drift, state.must_jump, state.dash) = (drift, before.must_jump, before.dash);
    }

    /// What a jump would have kept from the floor that it had by its old down, if it had one.
    fn speed_of_last_floor(&self, ghost: &mut Ghost) -> Option<[i32; 2]> {
        let axes = self.state.axes();
        if !matches!(self.state.stance, Stance::Grounded | Stance::Crouching) {
            return None;
        }
        // That floor may have sunk away since.
        let floor = (0..=MOST_FOLLOWED).find_map(|gap| {
            let below = axes.place(ghost, [0, gap]);
            ghost.obstacle_at(below, axes.down).ok()?
        })?;
        let [x, y] = axes.speeds(ghost.velocity_of(floor).ok()?);
        Some([
            limited(x + axes.belt(ghost.world(), floor)),
            limited(y.min(0)),
        ])
    }
}
