//! The library's controller as a component.

use bevy::prelude::*;
use pixelstep::{Error, Events, Feel, Id, Input, Jump, Moved, Shape, Side, Stance};

use crate::collider::{LADDER, WATER};
use crate::coordinates::{pixel_at, pixel_to_bevy, velocity_to_bevy, velocity_to_core};
use crate::movement::Velocity;
use crate::reflect::{CrouchRemote, FeelRemote, InputRemote, Tuning};
use crate::world::PixelWorld;

/// Moves a body by its [`ControllerInput`]: running, jumping, dashing, crouching and climbing.
///
/// It keeps the entity's [`Velocity`] up to date. Writing another velocity there throws the body,
/// as a spring or a hit does. Its methods act on the next tick, after any such throw.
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
#[derive(Component, Clone, Debug, Reflect)]
#[reflect(Component, Clone, Default)]
#[require(ControllerInput, Velocity, Tuning)]
pub struct Controller {
    /// Its settings. Change them at any time, as on ice or under water.
    #[reflect(remote = FeelRemote)]
    pub feel: Feel,
    /// Its [crouching shape](Self::with_crouch). With `None` it cannot crouch.
    #[reflect(remote = CrouchRemote)]
    pub crouch: Option<Shape>,
    /// Whether it climbs [ladders](crate::Collider::ladder). It does by default.
    pub ladders: bool,
    /// Whether it swims in [water](crate::Collider::water). By default it does not.
    pub swims: bool,
    /// Made on the first move, when the body's id is known.
    #[reflect(ignore)]
    core: Option<pixelstep::Controller>,
    #[reflect(ignore)]
    calls: Vec<Call>,
    #[reflect(ignore)]
    driven: Option<pixelstep::Velocity>,
}

/// A call of the game's, which waits for the next tick.
#[derive(Clone, Copy, Debug)]
enum Call {
    AddVelocity(pixelstep::Velocity),
    Jump,
    IgnoreButtons(u16),
    Refill,
    SetFacing(Side),
}

/// The buttons that a [`Controller`] sees as held. They stay held until they are changed.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Eq, Deref, DerefMut, Reflect)]
#[reflect(Component, Clone, Default)]
pub struct ControllerInput(#[reflect(remote = InputRemote)] pub Input);

/// What a [`Controller`] did on a tick, for sounds, dust and damage. It is sent only if that was
/// one of these things.
#[derive(Message, Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct ControllerEvents {
    /// The entity with the controller.
    pub body: Entity,
    /// It jumped.
    pub jumped: Option<Jump>,
    /// It came down on a floor, at this velocity.
    pub landed: Option<Vec2>,
    /// It began a dash.
    pub dashed: bool,
    /// It began to drop through a one-way.
    pub dropped: bool,
    /// It took hold of this ladder, wall or ledge.
    pub grabbed: Option<Entity>,
    /// It bumped its head on this, other than by climbing.
    pub bumped: Option<Entity>,
}

impl Default for Controller {
    fn default() -> Self {
        Self {
            feel: Feel::default(),
            crouch: None,
            ladders: true,
            swims: false,
            core: None,
            calls: Vec::new(),
            driven: None,
        }
    }
}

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
        let crouch = Some(shape);
        Self { crouch, ..self }
    }

    /// Lets it [swim](Self::swims).
    #[must_use]
    pub fn with_water(self) -> Self {
        Self {
            swims: true,
            ..self
        }
    }

    /// Ties a rope from the middle of the body to `anchor`, at the pixel that holds `at`.
    ///
    /// Returns false, and changes nothing, if either has not had a tick, or the rope would be longer
    /// than [`MAX_ROPE_LENGTH`](pixelstep::MAX_ROPE_LENGTH).
    pub fn hook(&mut self, pixels: &PixelWorld, anchor: Entity, at: Vec2) -> bool {
        match (&mut self.core, pixels.id(anchor), pixel_at(at)) {
            (Some(core), Some(anchor), Ok(at)) => core.hook(&pixels.core, anchor, at).is_ok(),
            _ => false,
        }
    }

    /// Lets go of any rope, keeping its speed.
    pub fn unhook(&mut self) {
        self.core.iter_mut().for_each(pixelstep::Controller::unhook);
    }

    /// The points to draw its rope through, from the hook to the last corner. Without one there are
    /// none.
    pub fn rope(&self, pixels: &PixelWorld) -> Vec<Vec2> {
        let corners = self.core.iter().flat_map(|core| core.rope(&pixels.core));
        corners.map(pixel_to_bevy).collect()
    }

    /// Moves it by this velocity on the next tick, in place of its buttons and gravity.
    ///
    /// # Errors
    /// As [`add_velocity`](Self::add_velocity).
    pub fn drive(&mut self, velocity: Vec2) -> Result<(), Error> {
        self.driven = Some(checked(velocity)?);
        Ok(())
    }

    /// What it is doing, for choosing an animation.
    pub fn stance(&self) -> Stance {
        (self.core.as_ref()).map_or_else(Stance::default, pixelstep::Controller::stance)
    }

    /// Whether it is in its crouching shape, which it can also be in a dash.
    pub fn is_crouching(&self) -> bool {
        (self.core.as_ref()).is_some_and(pixelstep::Controller::is_crouching)
    }

    /// How many [air jumps](Feel::with_air_jumps) it has left.
    pub fn air_jumps_left(&self) -> u8 {
        match &self.core {
            Some(core) => self.ahead(core.body()).air_jumps_left(),
            None => self.feel.air_jumps(),
        }
    }

    /// Whether it has a [dash](Feel::with_dash_ticks) to use.
    pub fn can_dash(&self) -> bool {
        match &self.core {
            Some(core) => self.ahead(core.body()).can_dash(),
            None => self.feel.dash_ticks() > 0,
        }
    }

    /// Adds to its velocity, as an updraft or a recoil does. Unlike a throw, this changes nothing
    /// else: a short hop stays short, and a climber holds on.
    ///
    /// # Errors
    /// If the velocity is NaN or over [`MAX_SPEED`](pixelstep::MAX_SPEED).
    pub fn add_velocity(&mut self, velocity: Vec2) -> Result<(), Error> {
        self.calls.push(Call::AddVelocity(checked(velocity)?));
        Ok(())
    }

    /// Makes it jump wherever it is, as after a stomp on an enemy. Holding the button takes it
    /// higher, as in any jump.
    pub fn jump(&mut self) {
        self.calls.push(Call::Jump);
    }

    /// Makes it act as if no button were held for this many ticks, as during a knock-back.
    pub fn ignore_buttons(&mut self, ticks: u16) {
        self.calls.push(Call::IgnoreButtons(ticks));
    }

    /// Gives back its air jumps and its dash, as a floor does.
    pub fn refill(&mut self) {
        self.calls.push(Call::Refill);
    }

    /// Sets which way a dash goes with no direction held. It is `Side::Right` at first.
    pub fn set_facing(&mut self, side: Side) {
        self.calls.push(Call::SetFacing(side));
    }

    pub(crate) fn velocity(&self) -> Vec2 {
        (self.core.as_ref()).map_or(Vec2::ZERO, |core| velocity_to_bevy(core.velocity()))
    }

    #[cfg(feature = "ggrs")]
    pub(crate) fn checksum(&self) -> Option<u64> {
        self.core.as_ref().map(pixelstep::Controller::checksum)
    }

    /// Forgets the body's id, and what it was doing.
    #[cfg(feature = "ggrs")]
    pub(crate) fn unlink(&mut self) {
        self.core = None;
    }

    pub(crate) fn events(&self, body: Entity, pixels: &PixelWorld) -> Option<ControllerEvents> {
        let events = self.core.as_ref()?.events();
        (events != Events::default()).then(|| ControllerEvents {
            body,
            jumped: events.jumped,
            landed: events.landed.map(velocity_to_bevy),
            dashed: events.dashed,
            dropped: events.dropped,
            grabbed: events.grabbed.and_then(|id| pixels.entity(id)),
            bumped: events.bumped.and_then(|id| pixels.entity(id)),
        })
    }

    /// Takes on a velocity that the game wrote.
    pub(crate) fn throw(&mut self, body: Id, velocity: Vec2) -> Result<(), Error> {
        if velocity == self.velocity() {
            return Ok(());
        }
        core_for(&mut self.core, body).set_velocity(velocity_to_core(velocity))
    }

    pub(crate) fn update(
        &mut self,
        world: &mut pixelstep::World,
        body: Id,
        input: Input,
    ) -> Result<Moved, Error> {
        match self.driven.take() {
            Some(velocity) => self.catch_up(body).drive(world, velocity),
            None => self.catch_up(body).update(world, input),
        }
    }

    /// A copy of the library's controller, as the next tick will find it.
    pub(crate) fn ahead(&self, body: Id) -> pixelstep::Controller {
        self.clone().catch_up(body).clone()
    }

    /// Passes the fields and the waiting calls on to the library's controller.
    fn catch_up(&mut self, body: Id) -> &mut pixelstep::Controller {
        let core = core_for(&mut self.core, body);
        core.set_feel(self.feel);
        core.set_crouch(self.crouch.clone());
        core.set_ladders(self.ladders.then_some(LADDER));
        core.set_water(self.swims.then_some(WATER));
        for call in self.calls.drain(..) {
            match call {
                Call::AddVelocity(checked) => _ = core.add_velocity(checked),
                Call::Jump => core.jump(),
                Call::IgnoreButtons(ticks) => core.ignore_buttons(ticks),
                Call::Refill => core.refill(),
                Call::SetFacing(side) => core.set_facing(side),
            }
        }
        core
    }
}

fn checked(velocity: Vec2) -> Result<pixelstep::Velocity, Error> {
    (Some(velocity_to_core(velocity)).filter(|it| it.is_valid())).ok_or(Error::InvalidVelocity)
}

fn core_for(core: &mut Option<pixelstep::Controller>, body: Id) -> &mut pixelstep::Controller {
    core.take_if(|core| core.body() != body);
    core.get_or_insert_with(|| pixelstep::Controller::new(body))
}
