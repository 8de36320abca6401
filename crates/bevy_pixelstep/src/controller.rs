//! The library's controller as a component.

use bevy::prelude::*;
use pixelstep::{Error, Feel, Id, Input, Moved, Shape, Stance};

use crate::collider::LADDER;
use crate::coordinates::{velocity_to_bevy, velocity_to_core};
use crate::movement::Velocity;

/// Moves a body by its [`ControllerInput`]: running, jumping, wall jumps, crouching and ladders.
///
/// It keeps the entity's [`Velocity`] up to date. Writing another velocity there throws the body,
/// as a spring or a hit does.
///
/// ```
/// use bevy::prelude::*;
/// use bevy_pixelstep::prelude::*;
///
/// fn spawn_hero(mut commands: Commands) -> Result {
///     commands.spawn((
///         Collider::body(Shape::rect(8, 12)?).with_rules(Controller::RULES),
///         Controller::default().with_feel(Feel::default().with_jump_height(40)),
///     ));
///     Ok(())
/// }
/// ```
#[derive(Component, Clone, Debug, Default)]
#[require(ControllerInput, Velocity)]
pub struct Controller {
    /// Its settings. Change them at any time, as on ice or under water.
    pub feel: Feel,
    crouch: Option<Shape>,
    /// Made on the first move, when the body's id is known.
    core: Option<pixelstep::Controller>,
}

/// The buttons that a [`Controller`] sees as held. They stay held until they are changed.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Eq, Deref, DerefMut)]
pub struct ControllerInput(pub Input);

impl Controller {
    /// The rules that go with the default feel.
    pub const RULES: pixelstep::Rules = pixelstep::Controller::RULES;

    /// Sets [`feel`](Self::feel).
    #[must_use]
    pub fn with_feel(self, feel: Feel) -> Self {
        Self { feel, ..self }
    }

    /// Lets it crouch, in this shape. Give both shapes their origin at the feet. The entity's
    /// [`Collider`](crate::Collider) keeps the standing shape.
    #[must_use]
    pub fn with_crouch(self, shape: Shape) -> Self {
        let core = self.core.map(|core| core.with_crouch(shape.clone()));
        Self {
            crouch: Some(shape),
            core,
            ..self
        }
    }

    /// What it is doing, for choosing an animation.
    pub fn stance(&self) -> Stance {
        self.core
            .as_ref()
            .map_or_else(Stance::default, pixelstep::Controller::stance)
    }

    pub(crate) fn velocity(&self) -> Vec2 {
        self.core
            .as_ref()
            .map_or(Vec2::ZERO, |core| velocity_to_bevy(core.velocity()))
    }

    /// Takes on a velocity that the game wrote.
    pub(crate) fn throw(&mut self, body: Id, velocity: Vec2) -> Result<(), Error> {
        if velocity == self.velocity() {
            return Ok(());
        }
        self.core_for(body).set_velocity(velocity_to_core(velocity))
    }

    pub(crate) fn update(
        &mut self,
        world: &mut pixelstep::World,
        body: Id,
        input: Input,
    ) -> Result<Moved, Error> {
        let feel = self.feel;
        let core = self.core_for(body);
        core.set_feel(feel);
        core.update(world, input)
    }

    fn core_for(&mut self, body: Id) -> &mut pixelstep::Controller {
        self.core.take_if(|core| core.body() != body);
        self.core.get_or_insert_with(|| {
            let core = pixelstep::Controller::new(body).with_ladders(LADDER);
            match &self.crouch {
                Some(shape) => core.with_crouch(shape.clone()),
                None => core,
            }
        })
    }
}
