//! Saved worlds.

use alloc::vec::Vec;
use core::num::NonZeroU32;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use super::collider::{ColliderV1, ColliderV2};
use super::shape::{PixelTable, PixelsV1};
use super::{Corrupt, require, verify};
use crate::world::Entry;
use crate::{Id, Velocity, World};

#[derive(Serialize, Deserialize)]
enum SavedWorld {
    #[serde(rename = "pixelstep_world_v1")]
    V1(WorldOf<ColliderV1>),
    #[serde(rename = "pixelstep_world_v2")]
    V2(WorldOf<ColliderV2>),
}

/// The versions differ only in their colliders.
#[derive(Serialize, Deserialize)]
#[serde(rename = "WorldV1")]
struct WorldOf<C> {
    pixels: Vec<PixelsV1>,
    /// Each slot's generation, and its collider unless it is vacant.
    slots: Vec<(NonZeroU32, Option<C>)>,
    /// The slots to reuse, last first.
    vacant: Vec<u32>,
    added: u64,
    checksum: u64,
}

/// Saves everything, in a versioned format that later releases open. Equal pixels are stored once.
impl Serialize for World {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut pixels = PixelTable::default();
        let slots = self.entries.0.iter().map(|entry| {
            let anchor = self.attachments.anchor_of(entry.id.slot);
            let collider = entry
                .is_live()
                .then(|| ColliderV2::save(entry, anchor, &mut pixels));
            (entry.id.generation, collider)
        });
        let world = WorldOf {
            slots: slots.collect(),
            pixels: pixels.saved,
            vacant: self.vacant.clone(),
            added: self.added,
            checksum: self.checksum(),
        };
        SavedWorld::V2(world).serialize(serializer)
    }
}

/// A truncated, corrupt or newer snapshot is an error.
impl<'de> Deserialize<'de> for World {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let world = match SavedWorld::deserialize(deserializer)? {
            SavedWorld::V1(world) => world.load(),
            SavedWorld::V2(world) => world.load(),
        };
        world.map_err(de::Error::custom)
    }
}

impl<C: Into<ColliderV2>> WorldOf<C> {
    fn load(self) -> Result<World, Corrupt> {
        let slots = self.slots.into_iter();
        let slots: Vec<(_, Option<ColliderV2>)> =
            (slots.map(|(generation, collider)| (generation, collider.map(C::into)))).collect();
        let colliders = slots.iter().filter_map(|(_, collider)| collider.as_ref());
        let mut orders: Vec<_> = colliders.map(ColliderV2::order).collect();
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
        let (mut reusable, mut attachments) = (Vec::new(), Vec::new());
        for (slot, (generation, collider)) in (0..u32::MAX).zip(slots) {
            let id = Id { slot, generation };
            let Some(collider) = collider else {
                reusable.extend((generation < NonZeroU32::MAX).then_some(slot));
                world.entries.0.push(Entry::vacant(id));
                continue;
            };
            attachments.extend(collider.anchor().map(|anchor| (id, anchor)));
            let entry = collider.load(id, &pixels)?;
            world.entries.0.push(entry);
            world.list(slot);
            if world.entries[slot].motion.velocity != Velocity::ZERO {
                world.set_moving(slot);
            }
        }
        for (body, anchor) in attachments {
            require(
                world.attach(body, anchor).is_ok(),
                "an attachment is impossible",
            )?;
        }
        let mut listed = world.vacant.clone();
        listed.sort_unstable();
        require(listed == reusable, "the list of vacant slots is wrong")?;
        verify(self.checksum, world.checksum())?;
        Ok(world)
    }
}
