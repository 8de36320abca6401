//! What a world holds.

use core::{fmt, num::NonZeroU32};

use crate::hash::pair;
use crate::side::Axes;
use crate::{Point, Rules, Shape, Side, Velocity};

/// The greatest width or height of a body, in pixels.
pub const MAX_BODY_SIZE: u32 = 4096;

/// Names a collider in a [`World`](crate::World) and in that world's clones.
///
/// A removed collider's id is never given out again, so using it is an error and not a mix-up.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Id {
    pub(crate) slot: u32,
    pub(crate) generation: NonZeroU32,
}

impl Id {
    /// No world gives this out.
    pub(crate) const NOBODY: Self = Self {
        slot: u32::MAX,
        generation: NonZeroU32::MIN,
    };

    /// The id as a number, for a game's own checksums and tables.
    #[inline]
    pub fn to_bits(self) -> u64 {
        pair(self.generation.get(), self.slot)
    }

    /// The id that [`to_bits`](Self::to_bits) gave this number for. `None` if no id has it, as
    /// none has 0.
    pub const fn from_bits(bits: u64) -> Option<Self> {
        match NonZeroU32::new((bits >> 32) as u32) {
            Some(generation) => Some(Self {
                slot: bits as u32,
                generation,
            }),
            None => None,
        }
    }
}

impl fmt::Debug for Id {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Id({}v{})", self.slot, self.generation)
    }
}

/// What a collider does. Each kind has a constructor on [`Collider`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Kind {
    /// Blocks bodies from every side.
    Solid,
    /// Stops only motion towards its own [down](Collider::with_down): it holds bodies from above.
    OneWay,
    /// Blocks nothing, and is reported when a body touches it.
    Sensor,
    /// Moves by the [`Rules`], and passes through other plain bodies.
    Body,
    /// A body that blocks other bodies and carries its riders.
    SolidBody,
    /// A solid body that other bodies push.
    PushableBody,
}

impl Kind {
    /// Whether it is one of the three kinds of body.
    #[inline]
    pub const fn is_body(self) -> bool {
        matches!(self, Self::Body | Self::SolidBody | Self::PushableBody)
    }
}

impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Solid => "solid",
            Self::OneWay => "one-way",
            Self::Sensor => "sensor",
            Self::Body => "body",
            Self::SolidBody => "solid body",
            Self::PushableBody => "pushable body",
        })
    }
}

/// A [`Shape`] of some [`Kind`] at a whole-pixel position.
///
/// Build one to [`add`](crate::World::add) it, and read it back with
/// [`World::collider`](crate::World::collider).
///
/// ```
/// use pixelstep::{Collider, Shape};
///
/// const ICE: u64 = 1;
/// let rink = Collider::solid(Shape::rect(64, 4)?).at((0, 200)).with_tag(ICE);
/// # Ok::<(), pixelstep::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Collider {
    pub(crate) kind: Kind,
    pub(crate) shape: Shape,
    pub(crate) position: Point,
    pub(crate) rules: Rules,
    pub(crate) tag: u64,
    pub(crate) layers: u32,
    /// Equal to `layers` until it is set.
    pub(crate) mask: u32,
    pub(crate) mask_is_set: bool,
    /// In 1/65536 px a tick.
    pub(crate) surface_speed: i32,
    pub(crate) down: Side,
    pub(crate) enabled: bool,
}

impl Collider {
    /// A collider of any kind, at (0, 0).
    pub fn new(kind: Kind, shape: Shape) -> Self {
        Self {
            kind,
            shape,
            position: Point::default(),
            rules: Rules::default(),
            tag: 0,
            layers: u32::MAX,
            mask: u32::MAX,
            mask_is_set: false,
            surface_speed: 0,
            down: Side::Bottom,
            enabled: true,
        }
    }

    /// Ground, a wall or a lift.
    pub fn solid(shape: Shape) -> Self {
        Self::new(Kind::Solid, shape)
    }

    /// A jump-through platform or ramp. Its pixels that have none above them hold bodies.
    pub fn one_way(shape: Shape) -> Self {
        Self::new(Kind::OneWay, shape)
    }

    /// A coin, a spike or a ladder: see [`Moved::sensors`](crate::Moved::sensors).
    pub fn sensor(shape: Shape) -> Self {
        Self::new(Kind::Sensor, shape)
    }

    /// A character. Plain bodies pass through each other.
    pub fn body(shape: Shape) -> Self {
        Self::new(Kind::Body, shape)
    }

    /// A body that other bodies stand on and are stopped by. It carries its riders, and is
    /// stopped by the bodies that it blocks.
    pub fn solid_body(shape: Shape) -> Self {
        Self::new(Kind::SolidBody, shape)
    }

    /// A crate: a [solid body](Self::solid_body) that bodies push by moving into its side.
    pub fn pushable_body(shape: Shape) -> Self {
        Self::new(Kind::PushableBody, shape)
    }

    /// Puts the shape's origin at `position`.
    #[must_use]
    pub fn at(self, position: impl Into<Point>) -> Self {
        Self {
            position: position.into(),
            ..self
        }
    }

    /// Sets how it moves. Only bodies use their rules.
    #[must_use]
    pub fn with_rules(self, rules: Rules) -> Self {
        Self { rules, ..self }
    }

    /// Sets a number that means what the game wants: a material, an entity. The default is 0.
    #[must_use]
    pub fn with_tag(self, tag: u64) -> Self {
        Self { tag, ..self }
    }

    /// Sets the layers that it is on, a bit for each. The default is all. Without
    /// [masks](Self::with_mask), two colliders meet if they share a layer.
    #[must_use]
    pub fn with_layers(mut self, layers: u32) -> Self {
        self.set_layers(layers);
        self
    }

    /// Sets the layers that it meets. Two colliders meet if each one's mask shares a bit with the
    /// other's layers. Until it is set, the mask is the collider's own layers.
    ///
    /// ```
    /// use pixelstep::{Collider, Shape};
    ///
    /// const BULLETS: u32 = 0b10;
    /// // It hits everything but other bullets.
    /// let bullet = Collider::solid_body(Shape::rect(2, 2)?).with_layers(BULLETS).with_mask(!BULLETS);
    /// # Ok::<(), pixelstep::Error>(())
    /// ```
    #[must_use]
    pub fn with_mask(mut self, mask: u32) -> Self {
        self.set_mask(mask);
        self
    }

    /// Sets which way is down for it. The default is [`Side::Bottom`].
    ///
    /// A body stands, climbs, drops and rides by its down. A one-way stops only motion towards its
    /// down, so for an upright body one with `Side::Right` is a gate that opens to the left. A
    /// platform moves along its down's axis first. The shape is not turned.
    #[must_use]
    pub fn with_down(self, down: Side) -> Self {
        Self { down, ..self }
    }

    /// Makes it a conveyor belt: a body that begins a move standing on it goes this many pixels a
    /// tick farther. Positive is towards greater `x` on a floor or ceiling, and greater `y` on a
    /// wall. [`World::add`](crate::World::add) refuses NaN, and a speed past
    /// [`MAX_SPEED`](crate::MAX_SPEED).
    #[must_use]
    pub fn with_surface_speed(self, speed: f32) -> Self {
        Self {
            surface_speed: Velocity::from((speed, 0.0)).x,
            ..self
        }
    }

    /// Switches it on or off. One that is off meets nothing, and queries do not find it.
    #[must_use]
    pub fn with_enabled(self, enabled: bool) -> Self {
        Self { enabled, ..self }
    }

    /// What it does.
    #[inline]
    pub fn kind(&self) -> Kind {
        self.kind
    }

    /// Its pixels.
    #[inline]
    pub fn shape(&self) -> &Shape {
        &self.shape
    }

    /// Where its shape's origin is.
    #[inline]
    pub fn position(&self) -> Point {
        self.position
    }

    /// See [`with_rules`](Self::with_rules).
    #[inline]
    pub fn rules(&self) -> Rules {
        self.rules
    }

    /// See [`with_tag`](Self::with_tag).
    #[inline]
    pub fn tag(&self) -> u64 {
        self.tag
    }

    /// See [`with_layers`](Self::with_layers).
    #[inline]
    pub fn layers(&self) -> u32 {
        self.layers
    }

    /// See [`with_mask`](Self::with_mask).
    #[inline]
    pub fn mask(&self) -> u32 {
        self.mask
    }

    /// See [`with_down`](Self::with_down).
    #[inline]
    pub fn down(&self) -> Side {
        self.down
    }

    /// See [`with_surface_speed`](Self::with_surface_speed).
    pub fn surface_speed(&self) -> f32 {
        Velocity::from_bits(self.surface_speed, 0).x()
    }

    /// See [`with_enabled`](Self::with_enabled).
    #[inline]
    pub fn is_enabled(&self) -> bool {
        self.enabled
    }

    /// Its shape's frame, in world pixels.
    pub fn frame(&self) -> crate::Rect {
        let frame = self.shape.frame();
        let corner = self.position.offset(frame.x, frame.y);
        crate::Rect {
            x: corner.x,
            y: corner.y,
            ..frame
        }
    }

    #[inline]
    pub(crate) fn axes(&self) -> Axes {
        Axes { down: self.down }
    }

    pub(crate) fn set_layers(&mut self, layers: u32) {
        self.layers = layers;
        if !self.mask_is_set {
            self.mask = layers;
        }
    }

    pub(crate) fn set_mask(&mut self, mask: u32) {
        (self.mask, self.mask_is_set) = (mask, true);
    }
}
