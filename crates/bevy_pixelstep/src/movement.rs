//! Velocity in: how a game asks for a move.

use bevy::prelude::*;

use crate::contacts::Contacts;

/// Moves a collider on every tick, in pixels per tick, with `y` up.
///
/// A body follows its [`Rules`](pixelstep::Rules), and an axis on which it is blocked is set to
/// zero. Gravity is the game's to add. A solid or a one-way carries and pushes bodies, and nothing
/// stops it. A sensor takes along only the bodies that hold on to it.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Deref, DerefMut, Reflect)]
#[reflect(Component, Default)]
#[require(Contacts)]
pub struct Velocity(pub Vec2);

/// Moves a solid, a one-way or a sensor to this translation on the next tick, whatever its
/// [`Velocity`]. Unlike a change of `Transform` it carries and pushes bodies, and a platform that
/// follows a path this way cannot drift.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Deref, DerefMut, Reflect)]
#[reflect(Component, Default)]
pub struct MoveTo(pub Vec2);

/// Makes a body follow its [`Velocity`] in a straight line and stop at the first hit, as bullets do.
#[derive(Component, Clone, Copy, Debug, Default, Reflect)]
#[reflect(Component, Default)]
#[require(Velocity)]
pub struct MoveStraight;

/// Turns a solid, a one-way or a sensor about its origin to so many degrees anticlockwise, carrying
/// and pushing bodies. It also sets the rotation of the `Transform`, so that a sprite follows.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Deref, DerefMut, Reflect)]
#[reflect(Component, Default)]
pub struct TurnTo(pub f32);

/// Makes a body bounce and roll by its [`Velocity`], as a ball does. Gravity is the game's to add.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Reflect)]
#[reflect(Component, Default)]
#[require(Velocity)]
pub struct Bouncing {
    /// The share of its speed into a surface that comes back out, from 0 to 1.
    pub bounciness: f32,
    /// The share of its speed along a surface that it loses, from 0 to 1.
    pub friction: f32,
    pub(crate) at_rest: bool,
}

impl Bouncing {
    /// With these shares.
    pub fn new(bounciness: f32, friction: f32) -> Self {
        Self {
            bounciness,
            friction,
            at_rest: false,
        }
    }

    /// Whether it lies still on still ground.
    pub fn is_at_rest(&self) -> bool {
        self.at_rest
    }
}
