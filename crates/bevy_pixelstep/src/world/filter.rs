//! What a query finds.

use bevy::prelude::*;
use pixelstep::{Error, Kind};

use super::PixelWorld;

/// Which colliders a query finds. Those that are switched off are never found.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Filter {
    core: pixelstep::Filter,
    exclusions: [Option<Entity>; pixelstep::Filter::MAX_EXCLUSIONS],
}

impl Filter {
    /// Every kind of collider.
    pub const ALL: Self = Self::of(pixelstep::Filter::ALL);
    /// What stops a plain body from every side: solids, solid bodies and pushable bodies.
    pub const SOLIDS: Self = Self::of(pixelstep::Filter::SOLIDS);
    /// Sensors.
    pub const SENSORS: Self = Self::of(pixelstep::Filter::SENSORS);
    /// All three kinds of body.
    pub const BODIES: Self = Self::of(pixelstep::Filter::BODIES);

    /// Colliders of these kinds.
    pub const fn kinds(kinds: &[Kind]) -> Self {
        Self::of(pixelstep::Filter::kinds(kinds))
    }

    /// Only colliders that have one of these layer bits.
    #[must_use]
    pub const fn with_layers(self, layers: u32) -> Self {
        Self {
            core: self.core.with_layers(layers),
            ..self
        }
    }

    /// Leaves out entities, such as the one that is asking, as well as any that are left out already.
    ///
    /// # Errors
    /// If that makes more than [eight](pixelstep::Filter::MAX_EXCLUSIONS).
    pub fn excluding(mut self, entities: impl IntoIterator<Item = Entity>) -> Result<Self, Error> {
        for entity in entities {
            let mut places = self.exclusions.iter_mut();
            let place = places.find(|place| place.is_none_or(|it| it == entity));
            *place.ok_or(Error::TooManyExclusions)? = Some(entity);
        }
        Ok(self)
    }

    const fn of(core: pixelstep::Filter) -> Self {
        Self {
            core,
            exclusions: [None; _],
        }
    }

    pub(super) fn to_core(self, pixels: &PixelWorld) -> pixelstep::Filter {
        let ids = self.exclusions.iter().filter_map(|&it| pixels.id(it?));
        self.core
            .excluding(ids)
            .expect("both filters have as much room")
    }
}
