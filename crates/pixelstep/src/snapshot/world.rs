//! Saved worlds.

use alloc::vec::Vec;
use core::num::NonZeroU32;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use super::collider::{ColliderV1, ColliderV2, ColliderV3};
use super::shape::{PixelTable, PixelsV1};
use super::{Corrupt, apart, require, verify};
use crate::hash::digest;
use crate::sort::sort;
use crate::world::Entry;
use crate::{Id, Velocity, World};

#[derive(Serialize, Deserialize)]
enum SavedWorld {
    #[serde(rename = "pixelstep_world_v1")]
    V1(#[serde(deserialize_with = "apart")] WorldOf<ColliderV1>),
    #[serde(rename = "pixelstep_world_v2")]
    V2(#[serde(deserialize_with = "apart")] WorldOf<ColliderV2>),
    /// With a hash of what the world's checksum leaves out.
    #[serde(rename = "pixelstep_world_v3")]
    V3(
        #[serde(deserialize_with = "apart")] WorldOf<ColliderV3>,
        u64,
    ),
}

/// The versions differ only in their colliders.
#[derive(Serialize, Deserialize)]
#[serde(rename = "WorldV1", bound(deserialize = "C: Deserialize<'de>"))]
struct WorldOf<C> {
    pixels: Vec<PixelsV1>,
    /// Each slot's generation, and its collider unless it is vacant.
    #[serde(deserialize_with = "apart")]
    slots: Vec<(NonZeroU32, Option<C>)>,
    /// The slots to reuse, last first.
    vacant: Vec<u32>,
    added: u64,
    checksum: u64,
}

/// Saves everything, in a versioned format that later releases open. Equal pixels are stored once.
impl Serialize for World {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut pixels = PixelTable::new(self.entries.0.len());
        let slots = self.entries.0.iter().map(|entry| {
            let collider = entry
                .is_live()
                .then(|| ColliderV3::save(self, entry, &mut pixels));
            (entry.id.generation, collider)
        });
        let world = WorldOf {
            slots: slots.collect(),
            pixels: pixels.saved,
            vacant: self.vacant.clone(),
            added: self.added,
            checksum: self.checksum(),
        };
        let rest = world.checksum_of_rest();
        SavedWorld::V3(world, rest).serialize(serializer)
    }
}

/// A truncated, corrupt or newer snapshot is an error.
impl<'de> Deserialize<'de> for World {
    #[inline(never)]
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let world = match SavedWorld::deserialize(deserializer)? {
            SavedWorld::V1(world) => world.updated().load(),
            SavedWorld::V2(world) => world.updated().load(),
            SavedWorld::V3(world, rest) => {
                let computed = world.checksum_of_rest();
                (world.load()).and_then(|world| verify(rest, computed).map(|()| world))
            }
        };
        world.map_err(de::Error::custom)
    }
}

impl<C: Into<ColliderV3>> WorldOf<C> {
    #[inline(never)]
    fn updated(self) -> WorldOf<ColliderV3> {
        let mut slots = Vec::new();
        for (generation, collider) in self.slots {
            slots.push((generation, collider.map(C::into)));
        }
        WorldOf {
            pixels: self.pixels,
            slots,
            vacant: self.vacant,
            added: self.added,
            checksum: self.checksum,
        }
    }
}

impl WorldOf<ColliderV3> {
    fn checksum_of_rest(&self) -> u64 {
        let colliders = self
            .slots
            .iter()
            .filter_map(|(_, collider)| collider.as_ref());
        digest(colliders.map(ColliderV3::checksum))
    }

    fn load(self) -> Result<World, Corrupt> {
        let slots = self.slots;
        let colliders = slots.iter().filter_map(|(_, collider)| collider.as_ref());
        let mut orders: Vec<_> = colliders.clone().map(ColliderV3::order).collect();
        let pixels = PixelsV1::load_all(self.pixels, colliders.map(ColliderV3::shape_count).sum())?;
        sort(&mut orders);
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
        let (mut reusable, mut attachments) = (Vec::new(), Vec::new());
        for (slot, (generation, collider)) in (0..u32::MAX).zip(slots) {
            let id = Id { slot, generation };
            let Some(collider) = collider else {
                reusable.extend((generation < NonZeroU32::MAX).then_some(slot));
                world.entries.0.push(Entry::vacant(id));
                continue;
            };
            attachments.extend(collider.anchor()?.map(|anchor| (id, anchor)));
            let entry = collider.load(id, &pixels)?;
            let turned_at = entry.turning.as_ref().map(|it| it.turned_at);
            world.clock = world
                .clock
                .max(entry.moved_at[0])
                .max(turned_at.unwrap_or(0));
            world.entries.0.push(entry);
            world.list(slot);
            if world.entries[slot].motion.velocity != Velocity::ZERO || turned_at.is_some() {
                world.set_moving(slot);
            }
        }
        for (body, (anchor, offset)) in attachments {
            require(
                world.attach(body, anchor).is_ok(),
                "an attachment is impossible",
            )?;
            if let Some(offset) = offset {
                world.attachments.set_offset(body.slot, offset);
            }
        }
        let mut listed = world.vacant.clone();
        sort(&mut listed);
        require(listed == reusable, "the list of vacant slots is wrong")?;
        verify(self.checksum, world.checksum())?;
        Ok(world)
    }
}
