//! What a world holds.

use core::{fmt, num::NonZeroU32, ops::BitOr};

use crate::hash::pair;
use crate::{Point, Rules, Shape};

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
    /// The id as a number, for a game's own checksums and tables.
    pub fn to_bits(self) -> u64 {
        pair(self.generation.get(), self.slot)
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
    /// Holds bodies from above only.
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

    /// What stops a collider of this kind from every side.
    #[inline]
    pub(crate) fn blockers(self) -> Kinds {
        match self {
            Self::SolidBody | Self::PushableBody => Kinds::BLOCKING | Kinds::BODIES,
            _ => Kinds::BLOCKING,
        }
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

/// A set of kinds. Each has a byte of ones, which the broad phase reads as its tiers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Kinds(pub u64);

impl Kinds {
    pub(crate) const ONE_WAYS: Self = Self::of(&[Kind::OneWay]);
    pub(crate) const SENSORS: Self = Self::of(&[Kind::Sensor]);
    pub(crate) const PLATFORMS: Self = Self::of(&[Kind::Solid, Kind::OneWay]);
    pub(crate) const BODIES: Self = Self::of(&[Kind::Body, Kind::SolidBody, Kind::PushableBody]);
    pub(crate) const SOLID_BODIES: Self = Self::of(&[Kind::SolidBody, Kind::PushableBody]);
    pub(crate) const PUSHABLE: Self = Self::of(&[Kind::PushableBody]);
    pub(crate) const BLOCKING: Self = Self::of(&[Kind::Solid, Kind::SolidBody, Kind::PushableBody]);
    pub(crate) const ALL: Self = Self(Self::PLATFORMS.0 | Self::SENSORS.0 | Self::BODIES.0);

    pub(crate) const fn of(kinds: &[Kind]) -> Self {
        let (mut set, mut rest) = (0, kinds);
        while let [kind, others @ ..] = rest {
            set |= 0xff << (8 * *kind as u32);
            rest = others;
        }
        Self(set)
    }

    #[inline]
    pub(crate) const fn has(self, kind: Kind) -> bool {
        self.0 >> (8 * kind as u32) & 1 != 0
    }
}

impl BitOr for Kinds {
    type Output = Self;

    #[inline]
    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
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

    /// Sets the layer bits. Two colliders meet only if they share one. The default is all.
    #[must_use]
    pub fn with_layers(self, layers: u32) -> Self {
        Self { layers, ..self }
    }

    /// Switches it on or off. One that is off meets nothing, and queries do not find it.
    #[must_use]
    pub fn with_enabled(self, enabled: bool) -> Self {
        Self { enabled, ..self }
    }

    /// What it does.
    pub fn kind(&self) -> Kind {
        self.kind
    }

    /// Its pixels.
    pub fn shape(&self) -> &Shape {
        &self.shape
    }

    /// Where its shape's origin is.
    pub fn position(&self) -> Point {
        self.position
    }

    /// See [`with_rules`](Self::with_rules).
    pub fn rules(&self) -> Rules {
        self.rules
    }

    /// See [`with_tag`](Self::with_tag).
    pub fn tag(&self) -> u64 {
        self.tag
    }

    /// See [`with_layers`](Self::with_layers).
    pub fn layers(&self) -> u32 {
        self.layers
    }

    /// See [`with_enabled`](Self::with_enabled).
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
}
