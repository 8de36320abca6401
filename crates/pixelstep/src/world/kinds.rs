//! Sets of kinds, as the broad phase reads them.

use core::ops::{BitAnd, BitOr};

use crate::Kind;

/// The broad phase has a tier for each of so many sizes of each kind.
pub(super) const SIZE_CLASSES: u32 = 7;
/// How far the bits of moving scenery are from those of still scenery.
const MOVING_SHIFT: u32 = 6 * SIZE_CLASSES;

/// A set of kinds, with a bit for each tier of the broad phase.
///
/// Solids, one-ways and sensors are *scenery*. Each is *still* until it is first moved as a
/// platform, and *moving* from then on. That changes no result, only what is cached together.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Kinds(pub(super) u64);

impl Kinds {
    pub(crate) const ONE_WAYS: Self = Self::of(&[Kind::OneWay]);
    pub(crate) const SENSORS: Self = Self::of(&[Kind::Sensor]);
    pub(crate) const SCENERY: Self = Self::of(&[Kind::Solid, Kind::OneWay, Kind::Sensor]);
    pub(crate) const BODIES: Self = Self::of(&[Kind::Body, Kind::SolidBody, Kind::PushableBody]);
    pub(crate) const SOLID_BODIES: Self = Self::of(&[Kind::SolidBody, Kind::PushableBody]);
    pub(crate) const PUSHABLE: Self = Self::of(&[Kind::PushableBody]);
    pub(crate) const BLOCKING: Self = Self::of(&[Kind::Solid, Kind::SolidBody, Kind::PushableBody]);
    pub(crate) const ALL: Self = Self(Self::SCENERY.0 | Self::BODIES.0);
    pub(crate) const STILL: Self = Self(Self::SCENERY.0 & ((1 << MOVING_SHIFT) - 1));
    /// What a game may build its level of, one for each tile.
    pub(super) const TILES: Self = Self(Self::STILL.0 & Self::of(&[Kind::Solid, Kind::OneWay]).0);
    /// Moving scenery, and bodies.
    pub(crate) const MOVING: Self = Self(Self::ALL.0 & !Self::STILL.0);
    /// The same without plain bodies: what outdates windows by moving.
    pub(crate) const STIRRING: Self = Self(Self::MOVING.0 & !Self::of(&[Kind::Body]).0);

    #[inline]
    pub(crate) const fn of(kinds: &[Kind]) -> Self {
        let (mut set, mut rest) = (0, kinds);
        while let [kind, others @ ..] = rest {
            let tiers = ((1 << SIZE_CLASSES) - 1) << (SIZE_CLASSES * *kind as u32);
            set |= tiers;
            if !kind.is_body() {
                set |= tiers << MOVING_SHIFT;
            }
            rest = others;
        }
        Self(set)
    }

    #[inline]
    pub(crate) const fn has(self, kind: Kind) -> bool {
        self.0 & 1 << (SIZE_CLASSES * kind as u32) != 0
    }
}

impl BitOr for Kinds {
    type Output = Self;

    #[inline]
    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl BitAnd for Kinds {
    type Output = Self;

    #[inline]
    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}
