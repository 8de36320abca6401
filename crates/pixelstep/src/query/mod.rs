//! Questions about a world. None of them changes it.

mod cast;
mod contact;
mod contour;
mod floor;
mod obstacle;
mod overlap;

pub use self::cast::{RayHit, ShapeHit};
pub use self::contact::Contact;
pub use self::floor::Slope;
use crate::geometry::Bounds;
use crate::world::{Entry, Kinds};
use crate::{Error, Id, Kind, World};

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
    /// Filled from the front.
    excluded: [Option<Id>; Self::MAX_EXCLUSIONS],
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

    /// How many colliders [`excluding`](Self::excluding) can leave out, over all its calls.
    pub const MAX_EXCLUSIONS: usize = 8;

    /// Colliders of these kinds.
    pub const fn kinds(kinds: &[Kind]) -> Self {
        Self::of(Kinds::of(kinds))
    }

    /// Only colliders that have one of these layer bits.
    #[must_use]
    pub const fn with_layers(self, layers: u32) -> Self {
        Self { layers, ..self }
    }

    /// Leaves out these colliders, such as the one that is asking, as well as any that are left out
    /// already. It fails if that would be more than [`MAX_EXCLUSIONS`](Self::MAX_EXCLUSIONS); use
    /// layers for so many.
    ///
    /// ```
    /// use pixelstep::{Collider, Filter, Shape, World};
    ///
    /// let mut world = World::new();
    /// let mut add = || world.add(Collider::body(Shape::rect(8, 12)?));
    /// let [hero, horse, enemy] = [add()?, add()?, add()?];
    /// let others = Filter::BODIES.excluding([hero, horse])?;
    /// assert_eq!(world.overlaps_point((4, 4), others)?, [enemy]);
    /// # Ok::<(), pixelstep::Error>(())
    /// ```
    pub fn excluding(mut self, ids: impl IntoIterator<Item = Id>) -> Result<Self, Error> {
        for id in ids {
            let mut places = self.excluded.iter_mut();
            let place = places.find(|place| place.is_none_or(|other| other == id));
            *place.ok_or(Error::TooManyExclusions)? = Some(id);
        }
        Ok(self)
    }

    /// Whether it finds a collider that is of one of its kinds.
    #[inline]
    fn passes(&self, entry: &Entry) -> bool {
        let mut excluded = self.excluded.iter().map_while(|&id| id);
        entry.enabled && entry.layers & self.layers != 0 && excluded.all(|id| id != entry.id)
    }

    const fn of(kinds: Kinds) -> Self {
        Self {
            kinds,
            layers: u32::MAX,
            excluded: [None; Self::MAX_EXCLUSIONS],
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
            if filter.passes(entry) {
                visit(entry);
            }
        });
    }
}
