//! The component that puts an entity in the world.

use bevy::prelude::*;
use pixelstep::{Kind, Rules, Shape, Side};

use crate::coordinates::nearest_corner;
use crate::link::{self, Link};
use crate::reflect::{KindRemote, RulesRemote, ShapeRemote, SideRemote};

/// The library's tags. Games need no tags of their own, as they have components.
pub(crate) const LADDER: u64 = 1;
pub(crate) const WATER: u64 = 2;

/// A [`Shape`] of some [`Kind`], with its origin at the entity's [`Transform`].
///
/// A shape is laid out like a picture, with its origin at the top-left corner unless set. Use
/// [`centered`](Self::centered) to line it up with a sprite. Rotation and scale are ignored, but
/// see [`TurnTo`](crate::TurnTo).
///
/// Changes to the fields take effect on the next tick, and so does a change to the `Transform`,
/// which is a teleport. A body keeps its old shape for as long as a new one does not fit.
///
/// ```
/// use bevy::prelude::*;
/// use bevy_pixelstep::prelude::*;
///
/// fn spawn_lift(mut commands: Commands) -> Result {
///     commands.spawn((
///         Collider::one_way(Shape::rect(32, 4)?).centered(),
///         Transform::from_xyz(100.0, 0.0, 0.0),
///         Velocity(Vec2::new(0.0, 0.5)),
///     ));
///     Ok(())
/// }
/// ```
#[derive(Component, Clone, Debug, PartialEq, Reflect)]
#[reflect(Component, Clone)]
#[component(on_add = link::on_add_collider, on_remove = link::on_remove_collider)]
#[require(Transform, Link)]
#[non_exhaustive]
pub struct Collider {
    /// What it does.
    #[reflect(remote = KindRemote)]
    pub kind: Kind,
    /// Its pixels.
    #[reflect(remote = ShapeRemote)]
    pub shape: Shape,
    /// How it treats slopes, stairs, ceilings and ledges, if it is a body.
    #[reflect(remote = RulesRemote)]
    pub rules: Rules,
    /// The layers that it is on, as bits. The default is all.
    pub layers: u32,
    /// The layers that it meets; `None` for its own. Two colliders meet if each one's mask shares
    /// a bit with the other's layers.
    pub mask: Option<u32>,
    /// The side on which a body has its floor, or towards which a one-way stops motion. The
    /// default is `Side::Bottom`.
    #[reflect(remote = SideRemote)]
    pub down: Side,
    /// How fast it carries what stands on it, as a belt does, in pixels per tick. Positive is to
    /// the right on a floor or a ceiling, and downwards on a wall.
    pub surface_speed: f32,
    /// A collider that is off meets nothing, and queries do not find it.
    pub enabled: bool,
    /// Whether a [`Controller`](crate::Controller) can climb it, if it is a sensor.
    pub ladder: bool,
    /// Whether a [`Controller`](crate::Controller) can swim in it, if it is a sensor and no ladder.
    #[reflect(default)]
    pub water: bool,
}

/// A `surface_speed` of NaN is refused, so a collider that is in use equals itself.
impl Eq for Collider {}

impl Collider {
    /// A collider of any kind.
    pub fn new(kind: Kind, shape: Shape) -> Self {
        Self {
            kind,
            shape,
            rules: Rules::default(),
            layers: u32::MAX,
            mask: None,
            down: Side::Bottom,
            surface_speed: 0.0,
            enabled: true,
            ladder: false,
            water: false,
        }
    }

    /// Ground, a wall or a lift.
    pub fn solid(shape: Shape) -> Self {
        Self::new(Kind::Solid, shape)
    }

    /// A jump-through platform or ramp.
    pub fn one_way(shape: Shape) -> Self {
        Self::new(Kind::OneWay, shape)
    }

    /// A coin or a spike: see [`SensorEntered`](crate::SensorEntered).
    pub fn sensor(shape: Shape) -> Self {
        Self::new(Kind::Sensor, shape)
    }

    /// A sensor that a [`Controller`](crate::Controller) climbs.
    pub fn ladder(shape: Shape) -> Self {
        Self {
            ladder: true,
            ..Self::sensor(shape)
        }
    }

    /// A sensor that a [`Controller`](crate::Controller) swims in, if it
    /// [can](crate::Controller::swims).
    pub fn water(shape: Shape) -> Self {
        Self {
            water: true,
            ..Self::sensor(shape)
        }
    }

    /// A character. Plain bodies pass through each other.
    pub fn body(shape: Shape) -> Self {
        Self::new(Kind::Body, shape)
    }

    /// A body that other bodies stand on and are stopped by.
    pub fn solid_body(shape: Shape) -> Self {
        Self::new(Kind::SolidBody, shape)
    }

    /// A crate: a solid body that other bodies push.
    pub fn pushable_body(shape: Shape) -> Self {
        Self::new(Kind::PushableBody, shape)
    }

    /// Puts the shape's origin in its middle, where a sprite has its own. On a side of odd length
    /// that is half a pixel to the left or up.
    #[must_use]
    pub fn centered(self) -> Self {
        let middle = [self.shape.width(), self.shape.height()].map(|side| (side / 2) as i32);
        let shape = self.shape.clone().with_origin(middle).unwrap_or(self.shape);
        Self { shape, ..self }
    }

    /// Sets [`rules`](Self::rules).
    #[must_use]
    pub fn with_rules(self, rules: Rules) -> Self {
        Self { rules, ..self }
    }

    /// Sets [`layers`](Self::layers).
    #[must_use]
    pub fn with_layers(self, layers: u32) -> Self {
        Self { layers, ..self }
    }

    /// Sets [`mask`](Self::mask).
    #[must_use]
    pub fn with_mask(self, mask: u32) -> Self {
        let mask = Some(mask);
        Self { mask, ..self }
    }

    /// Sets [`down`](Self::down).
    #[must_use]
    pub fn with_down(self, down: Side) -> Self {
        Self { down, ..self }
    }

    /// Sets [`surface_speed`](Self::surface_speed).
    #[must_use]
    pub fn with_surface_speed(self, surface_speed: f32) -> Self {
        Self {
            surface_speed,
            ..self
        }
    }

    /// Sets [`enabled`](Self::enabled).
    #[must_use]
    pub fn with_enabled(self, enabled: bool) -> Self {
        Self { enabled, ..self }
    }

    /// Removes the pixels of `brush`, whose origin is `offset` from the entity's position, and
    /// returns how many went. The cost depends on the brush, not on the collider.
    pub fn carve(&mut self, brush: &Shape, offset: Vec2) -> u64 {
        nearest_corner(offset).map_or(0, |at| self.shape.carve(brush, at))
    }

    /// As [`carve`](Self::carve), but adds pixels, as far as they are inside the shape's frame.
    pub fn fill(&mut self, brush: &Shape, offset: Vec2) -> u64 {
        nearest_corner(offset).map_or(0, |at| self.shape.fill(brush, at))
    }

    pub(crate) fn tag(&self) -> u64 {
        match self {
            Self { ladder: true, .. } => LADDER,
            Self { water: true, .. } => WATER,
            _ => 0,
        }
    }

    pub(crate) fn to_core(&self) -> pixelstep::Collider {
        let core = pixelstep::Collider::new(self.kind, self.shape.clone())
            .with_rules(self.rules)
            .with_layers(self.layers)
            .with_enabled(self.enabled)
            .with_down(self.down)
            .with_surface_speed(self.surface_speed)
            .with_tag(self.tag());
        match self.mask {
            Some(mask) => core.with_mask(mask),
            None => core,
        }
    }
}
