//! Saved worlds.

use alloc::vec::Vec;
use core::num::NonZeroU32;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use super::shape::{PixelTable, PixelsV1, ShapeV1};
use super::{Corrupt, require, verify};
use crate::fixed::PIXEL;
use crate::world::{Entry, Footing, Motion};
use crate::{Collider, Id, Kind, Rules, Shape, Velocity, World};

#[derive(Serialize, Deserialize)]
enum SavedWorld {
    #[serde(rename = "pixelstep_world_v1")]
    V1(WorldV1),
}

#[derive(Serialize, Deserialize)]
struct WorldV1 {
    pixels: Vec<PixelsV1>,
    /// Each slot's generation, and its collider unless it is vacant.
    slots: Vec<(NonZeroU32, Option<ColliderV1>)>,
    /// The slots to reuse, last first.
    vacant: Vec<u32>,
    added: u64,
    checksum: u64,
}

/// Fractions, velocities and costs are in 1/65536 px.
#[derive(Serialize, Deserialize)]
struct ColliderV1 {
    #[serde(with = "KindV1")]
    kind: Kind,
    order: u64,
    shape: ShapeV1,
    position: [i32; 2],
    #[serde(with = "RulesV1")]
    rules: Rules,
    tag: u64,
    layers: u32,
    enabled: bool,
    fraction: [i64; 2],
    velocity: [i32; 2],
    #[serde(with = "FootingV1")]
    footing: Footing,
    dropping: bool,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "Kind")]
enum KindV1 {
    Solid,
    OneWay,
    Sensor,
    Body,
    SolidBody,
    PushableBody,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "Rules")]
struct RulesV1 {
    classic: bool,
    slope_max: u8,
    step_max: u8,
    corner_nudge: u8,
    slide_steep: bool,
    stop_at_ledges: bool,
    uphill_cost: u32,
    downhill_cost: u32,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "Footing")]
enum FootingV1 {
    Placed,
    Airborne,
    On(Id),
}

/// Saves everything, in a versioned format that later releases open. Equal pixels are stored once.
impl Serialize for World {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut pixels = PixelTable::default();
        let slots = self
            .entries
            .0
            .iter()
            .map(|entry| {
                (
                    entry.id.generation,
                    entry.live.then(|| ColliderV1::save(entry, &mut pixels)),
                )
            })
            .collect();
        let world = WorldV1 {
            pixels: pixels.saved,
            slots,
            vacant: self.vacant.clone(),
            added: self.added,
            checksum: self.checksum(),
        };
        SavedWorld::V1(world).serialize(serializer)
    }
}

/// A truncated, corrupt or newer snapshot is an error.
impl<'de> Deserialize<'de> for World {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let SavedWorld::V1(world) = SavedWorld::deserialize(deserializer)?;
        world.load().map_err(de::Error::custom)
    }
}

impl WorldV1 {
    fn load(self) -> Result<World, Corrupt> {
        let mut orders: Vec<_> = self
            .slots
            .iter()
            .filter_map(|(_, collider)| Some(collider.as_ref()?.order))
            .collect();
        let pixels = PixelsV1::load_all(self.pixels, orders.len())?;
        orders.sort_unstable();
        orders.push(self.added);
        require(
            orders.is_sorted_by(|a, b| a < b),
            "the order of adding is inconsistent",
        )?;

        let mut world = World {
            vacant: self.vacant,
            added: self.added,
            ..World::new()
        };
        let mut reusable = Vec::new();
        for (slot, (generation, collider)) in (0..u32::MAX).zip(self.slots) {
            let id = Id { slot, generation };
            let entry =
                collider.map_or(Ok(Entry::vacant(id)), |collider| collider.load(id, &pixels))?;
            if entry.live {
                world.grid.insert(slot, entry.kind, entry.placed().frame);
            } else if generation < NonZeroU32::MAX {
                reusable.push(slot);
            }
            world.entries.0.push(entry);
        }
        let mut listed = world.vacant.clone();
        listed.sort_unstable();
        require(listed == reusable, "the list of vacant slots is wrong")?;
        verify(self.checksum, world.checksum())?;
        Ok(world)
    }
}

impl ColliderV1 {
    fn save(entry: &Entry, pixels: &mut PixelTable) -> Self {
        let Collider {
            kind,
            ref shape,
            position,
            rules,
            tag,
            layers,
            enabled,
        } = entry.collider;
        let Motion {
            fraction,
            velocity,
            footing,
            dropping,
        } = entry.motion;
        let (shape, position, velocity) = (
            pixels.save(shape),
            [position.x, position.y],
            velocity.to_bits(),
        );
        Self {
            kind,
            order: entry.order,
            shape,
            position,
            rules,
            tag,
            layers,
            enabled,
            fraction,
            velocity,
            footing,
            dropping,
        }
    }

    fn load(self, id: Id, pixels: &[Shape]) -> Result<Entry, Corrupt> {
        let Self {
            kind,
            order,
            shape,
            position,
            rules,
            tag,
            layers,
            enabled,
            fraction,
            velocity: [vx, vy],
            footing,
            dropping,
        } = self;
        require(
            rules.uphill_cost.max(rules.downhill_cost) <= Rules::MAX_COST,
            "a slope cost is past its limit",
        )?;
        let dearest_step = PIXEL
            + if kind.is_body() {
                i64::from(u8::MAX) * i64::from(Rules::MAX_COST)
            } else {
                0
            };
        let [x, y] = fraction.map(i64::saturating_abs);
        require(
            x < dearest_step && y < PIXEL,
            "a fraction is past its limit",
        )?;
        let collider = Collider {
            kind,
            shape: shape.load(pixels)?,
            position: position.into(),
            rules,
            tag,
            layers,
            enabled,
        };
        let motion = Motion {
            fraction,
            velocity: Velocity::from_bits(vx, vy).checked()?,
            footing,
            dropping,
        };
        Ok(Entry {
            motion,
            ..Entry::new(collider, id, order)?
        })
    }
}
