//! Game feel. This uses only the world's public calls, so a game can copy it and make it its own.

mod feel;
mod input;
mod tick;

pub use self::feel::Feel;
pub use self::input::Input;
use crate::hash::{digest, pair};
use crate::{Id, Rules, Shape, Velocity};

/// What a controlled body is doing, for choosing an animation.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Stance {
    /// Jumping or falling.
    #[default]
    Airborne,
    /// Standing or running on a floor.
    Grounded,
    /// In its crouching shape.
    Crouching,
    /// Falling slowly against a wall.
    WallSliding,
    /// On a ladder.
    Climbing,
}

/// Turns buttons into moves: running, jumping with coyote time and a buffer, wall jumps,
/// crouching and ladders. All in integers, so it is as deterministic as the world.
///
/// ```
/// use pixelstep::{Collider, Controller, Input, Shape, World};
///
/// let mut world = World::new();
/// world.add(Collider::solid(Shape::rect(320, 16)?).at((0, 12)))?;
/// let hero = world.add(Collider::body(Shape::rect(8, 12)?).with_rules(Controller::RULES))?;
/// let mut controller = Controller::new(hero);
/// for _tick in 0..15 {
///     controller.update(&mut world, Input::default().with_jump(true))?;
/// }
/// assert_eq!(world.position(hero)?.y, -28);
/// # Ok::<(), pixelstep::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Controller {
    pub(crate) body: Id,
    pub(crate) feel: Feel,
    pub(crate) crouch_shape: Option<Shape>,
    pub(crate) ladder_tag: Option<u64>,
    /// The shape to go back to, while crouching.
    pub(crate) standing_shape: Option<Shape>,
    pub(crate) state: State,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct State {
    /// Its own, without its drift.
    pub velocity: Velocity,
    /// The sideways speed that it keeps from its last floor while in the air.
    pub drift: i32,
    pub stance: Stance,
    /// Ticks left in which a jump works without a floor.
    pub coyote: u8,
    /// Ticks left in which an early press still counts.
    pub buffer: u8,
    /// Ticks left in which left and right are ignored, after a wall jump.
    pub kick: u8,
    pub jump_held: bool,
    /// Rising from a jump that letting go would cut short.
    pub jumping: bool,
    /// Falling through a one-way or thrown downwards, and so allowed past `fall_speed`.
    pub dropping: bool,
}

impl Controller {
    /// The rules that go with the default feel: [`Rules::default`] with a 4 px corner nudge.
    pub const RULES: Rules = Rules::default().with_corner_nudge(4);

    /// Controls `body` with the default [`Feel`]. Crouching and ladders are off until set.
    pub fn new(body: Id) -> Self {
        Self {
            body,
            feel: Feel::default(),
            crouch_shape: None,
            ladder_tag: None,
            standing_shape: None,
            state: State::default(),
        }
    }

    /// Sets the feel.
    #[must_use]
    pub fn with_feel(self, feel: Feel) -> Self {
        Self { feel, ..self }
    }

    /// Lets it crouch, in this shape. Give both shapes their origin at the feet. Standing up
    /// restores the shape that it had when it crouched.
    #[must_use]
    pub fn with_crouch(self, shape: Shape) -> Self {
        Self {
            crouch_shape: Some(shape),
            ..self
        }
    }

    /// Lets it climb the sensors that have this tag. A one-way across a ladder's top gives it
    /// somewhere to stand, and down climbs through that.
    #[must_use]
    pub fn with_ladders(self, tag: u64) -> Self {
        Self {
            ladder_tag: Some(tag),
            ..self
        }
    }

    /// The body that it moves.
    pub fn body(&self) -> Id {
        self.body
    }

    /// Its settings.
    pub fn feel(&self) -> Feel {
        self.feel
    }

    /// Changes its settings, as on ice or under water.
    pub fn set_feel(&mut self, feel: Feel) {
        self.feel = feel;
    }

    /// What it is doing.
    pub fn stance(&self) -> Stance {
        self.state.stance
    }

    /// Its velocity: over its floor, or in the air with any momentum from a lift.
    pub fn velocity(&self) -> Velocity {
        let [x, y] = self.state.velocity.to_bits().map(i64::from);
        tick::velocity(x + i64::from(self.state.drift), y)
    }

    /// Throws it, as a spring or a hit does. It lets go of any ladder and ends any jump. A
    /// downward speed past the top falling speed lasts until it lands.
    pub fn set_velocity(&mut self, velocity: impl Into<Velocity>) -> Result<(), crate::Error> {
        let velocity = velocity.into().checked()?;
        let State {
            buffer, jump_held, ..
        } = self.state;
        self.state = State {
            velocity,
            buffer,
            jump_held,
            dropping: velocity.to_bits()[1] > 0,
            ..State::default()
        };
        Ok(())
    }

    /// A hash of its settings and state, the same on every processor. Combine it with
    /// [`World::checksum`](crate::World::checksum).
    pub fn checksum(&self) -> u64 {
        let State {
            velocity,
            drift,
            stance,
            coyote,
            buffer,
            kick,
            jump_held,
            jumping,
            dropping,
        } = self.state;
        let bytes = [
            stance as u8,
            coyote,
            buffer,
            kick,
            jump_held.into(),
            jumping.into(),
            dropping.into(),
            self.ladder_tag.is_some().into(),
        ];
        let shapes = [&self.crouch_shape, &self.standing_shape]
            .map(|shape| shape.as_ref().map_or(0, Shape::checksum));
        let words = [
            self.body.to_bits(),
            self.ladder_tag.unwrap_or(0),
            pair(velocity.x, velocity.y),
            pair(0, drift),
            u64::from_le_bytes(bytes),
        ];
        digest(words.into_iter().chain(shapes).chain(self.feel.to_words()))
    }
}
