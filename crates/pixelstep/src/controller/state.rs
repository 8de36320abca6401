//! What one tick leaves for the next.

use super::axes::Axes;
use crate::Side;

/// For how long a body that is thrown off a ladder or a wall cannot grab one, in ticks.
pub(super) const THROWN_TICKS: u8 = 12;

/// What a controlled body is doing, for choosing an animation.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Stance {
    /// Jumping or falling.
    #[default]
    Airborne,
    /// Standing or running on a floor, or anywhere for a top-down body.
    Grounded,
    /// In its crouching shape.
    Crouching,
    /// Falling slowly against a wall.
    WallSliding,
    /// On a ladder.
    Climbing,
    /// Holding on to a wall.
    WallClimbing,
    /// In a dash.
    Dashing,
    /// Hanging from a ledge, or pulling itself up on to it.
    Hanging,
    /// In water.
    Swimming,
    /// In the air on a rope.
    Swinging,
}

impl Stance {
    #[inline]
    pub(super) fn is_climbing(self) -> bool {
        matches!(self, Self::Climbing | Self::WallClimbing | Self::Hanging)
    }
}

/// Speeds and directions are in the body's own [`Axes`]. A field that cannot affect a result any
/// more goes back to its start, so that a search meets fewer states.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct State {
    /// The velocity that the body gives itself, without the speed kept from a lift.
    pub velocity: [i32; 2],
    /// The sideways speed that it keeps from its last floor while in the air.
    pub drift: i32,
    /// The vertical speed of the rising lift that it has just left, for a jump in coyote time.
    pub boost: i32,
    /// How much farther a top-down body has gone than its speed allows, by sliding along walls.
    pub overrun: i32,
    /// The way that gravity pulled at the last update. That is the body's down, except in a loop.
    pub down: Side,
    /// The down that a loop has given the body.
    pub loop_down: Option<Side>,
    /// Pixels still to rise, on the way up on to a ledge.
    pub pull: u16,
    pub stance: Stance,
    /// Ticks left in which a jump works without a floor.
    pub coyote: u8,
    /// Ticks left in which an early press still counts.
    pub buffer: u8,
    /// Ticks left in which left and right are ignored, after a wall jump.
    pub kick: u8,
    /// Ticks left in which a wall jump works without a wall.
    pub wall_coyote: u8,
    /// Ticks left in which it cannot grab a ladder or a wall.
    pub thrown: u8,
    /// Ticks left in which all the buttons are ignored.
    pub ignored: u16,
    /// Ticks left of a dash, counting the last update's.
    pub dash: u8,
    pub air_jumps_used: u8,
    /// The side of the wall that it holds, or has just left: -1, 1, or 0 for none.
    pub wall: i8,
    /// The way that a dash goes with no direction held.
    pub facing: [i8; 2],
    pub jump_held: bool,
    pub dash_held: bool,
    pub dash_used: bool,
    /// The game has called for a jump.
    pub must_jump: bool,
    /// Rising from a jump that letting go would cut short.
    pub jumping: bool,
    /// Falling through a one-way or thrown downwards, and so allowed past `fall_speed`.
    pub dropping: bool,
    /// The body's attachment is the controller's doing, and not the game's.
    pub attached: bool,
    /// Its velocity lies along the ground, which it follows even upwards.
    pub rolling: bool,
}

impl State {
    pub(crate) const START: Self = Self {
        velocity: [0, 0],
        drift: 0,
        boost: 0,
        overrun: 0,
        down: Side::Bottom,
        loop_down: None,
        pull: 0,
        stance: Stance::Airborne,
        coyote: 0,
        buffer: 0,
        kick: 0,
        wall_coyote: 0,
        thrown: 0,
        ignored: 0,
        dash: 0,
        air_jumps_used: 0,
        wall: 0,
        facing: [1, 0],
        jump_held: false,
        dash_held: false,
        dash_used: false,
        must_jump: false,
        jumping: false,
        dropping: false,
        attached: false,
        rolling: false,
    };

    #[inline]
    pub(super) fn axes(&self) -> Axes {
        Axes { down: self.down }
    }

    /// Ends whatever it was doing, and sends it off at `velocity`.
    pub(super) fn throw(&mut self, velocity: [i32; 2]) {
        if self.stance.is_climbing() && velocity != [0, 0] {
            self.thrown = THROWN_TICKS;
        }
        *self = Self {
            velocity,
            dropping: velocity[1] > 0,
            stance: Stance::Airborne,
            drift: 0,
            boost: 0,
            overrun: 0,
            coyote: 0,
            kick: 0,
            wall: 0,
            wall_coyote: 0,
            dash: 0,
            must_jump: false,
            jumping: false,
            pull: 0,
            rolling: false,
            ..*self
        };
    }

    #[inline]
    pub(super) fn refill(&mut self) {
        (self.air_jumps_used, self.dash_used) = (0, false);
    }
}
