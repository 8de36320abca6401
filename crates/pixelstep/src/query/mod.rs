//! Questions about a world. None of them changes it.

mod cast;
mod floor;
mod obstacle;
mod overlap;

pub use self::cast::{RayHit, ShapeHit};
pub use self::floor::Slope;
use crate::geometry::Bounds;
use crate::world::{Entry, Kinds};
use crate::{Id, Kind, World};

/// Which colliders a query finds. Those that are switched off are never found.
///
/// ```
/// use pixelstep::{Filter, Kind};
///
/// const ENEMIES: u32 = 0b10;
/// let targets = Filter::kinds(&[Kind::Solid, Kind::Body]).with_layers(ENEMIES);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Filter {
    kinds: Kinds,
    layers: u32,
    excluded: Option<Id>,
}

impl Filter {
    /// Every kind of collider.
    pub const ALL: Self = Self::of(Kinds::ALL);
    /// What stops a plain body from every side: solids, solid bodies and pushable bodies.
    pub const SOLIDS: Self = Self::of(Kinds::BLOCKING);
    /// Sensors.
    pub const SENSORS: Self = Self::of(Kinds::SENSORS);
    /// All three kinds of body.
    pub const BODIES: Self = Self::of(Kinds::BODIES);

    /// Colliders of these kinds.
    pub const fn kinds(kinds: &[Kind]) -> Self {
        Self::of(Kinds::of(kinds))
    }

    /// Only colliders that have one of these layer bits.
    #[must_use]
    pub const fn with_layers(self, layers: u32) -> Self {
        Self { layers, ..self }
    }

    /// Leaves out one collider, such as the one that is asking, in place of any earlier one.
    #[must_use]
    pub const fn with_excluded(self, id: Id) -> Self {
        Self {
            excluded: Some(id),
            ..self
        }
    }

    const fn of(kinds: Kinds) -> Self {
        Self {
            kinds,
            layers: u32::MAX,
            excluded: None,
        }
    }
}

impl Default for Filter {
    fn default() -> Self {
        Self::ALL
    }
}

impl World {
    fn visit_filtered<'w>(
        &'w self,
        filter: Filter,
        area: Bounds,
        mut visit: impl FnMut(&'w Entry),
    ) {
        self.grid.visit(filter.kinds, area, |slot| {
            let entry = &self.entries[slot];
            if entry.enabled
                && entry.layers & filter.layers != 0
                && Some(entry.id) != filter.excluded
            {
                visit(entry);
            }
        });
    }
}
