//! What a tick tells the game of crushes, riders and sensors.

use bevy::platform::collections::HashSet;
use bevy::prelude::*;
use pixelstep::Encounter;

use crate::collider::Collider;
use crate::contacts::Hit;
use crate::link::Link;
use crate::world::{Filter, PixelWorld, SensorPairs};

/// A platform pushed a body that had nowhere to go. It is sent on every tick on which the platform
/// has a [`Velocity`](crate::Velocity) or a [`MoveTo`](crate::MoveTo) and they overlap.
#[derive(Message, Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Crushed {
    /// The body, which is now inside the platform.
    pub body: Entity,
    /// The solid that moved.
    pub platform: Entity,
}

/// Something kept a body from going along with what it rides or is
/// [attached](PixelWorld::attach) to.
#[derive(Message, Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct CarryBlocked {
    /// The body, which has fallen behind. If it was attached, it still is.
    pub body: Entity,
    /// What stopped it.
    pub hit: Hit,
}

/// Passes on what the bodies met that a move pushed, carried or swept over.
pub(crate) fn report_encounters(
    encounters: &[Encounter],
    pixels: &mut PixelWorld,
    blocks: &mut MessageWriter<CarryBlocked>,
) {
    for encounter in encounters {
        let Some(body) = pixels.entity(encounter.body) else {
            continue;
        };
        pixels.note_crossed(body, &encounter.sensors);
        let hit = encounter.blocked.and_then(|hit| Hit::new(hit, pixels));
        blocks.write_batch(hit.map(|hit| CarryBlocked { body, hit }));
    }
}

/// A body began to overlap a sensor. One that passes right through within a tick counts, and is
/// followed by a [`SensorExited`] on the same tick.
#[derive(Message, Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct SensorEntered {
    /// The body.
    pub body: Entity,
    /// The sensor.
    pub sensor: Entity,
}

/// A body no longer overlaps a sensor. Every [`SensorEntered`] gets one in the end, even if that is
/// because either entity was despawned.
#[derive(Message, Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct SensorExited {
    /// The body.
    pub body: Entity,
    /// The sensor.
    pub sensor: Entity,
}

pub(crate) fn report_sensors(
    mut pixels: ResMut<PixelWorld>,
    colliders: Query<(Entity, &Collider, &Link)>,
    mut entries: MessageWriter<SensorEntered>,
    mut exits: MessageWriter<SensorExited>,
) {
    let mut bodies: Vec<_> = colliders
        .iter()
        .filter(|(_, it, _)| it.kind.is_body())
        .collect();
    bodies.sort_unstable_by_key(|(.., link)| link.order);
    let mut inside = Vec::new();
    for (body, ..) in bodies {
        let sensors = pixels.overlaps(body, Filter::SENSORS);
        inside.extend(sensors.into_iter().map(|sensor| (body, sensor)));
    }

    let SensorPairs {
        inside: mut met,
        crossed,
    } = std::mem::take(&mut pixels.sensors);
    let mut known: HashSet<_> = met.iter().copied().collect();
    for &(body, sensor) in crossed.iter().chain(&inside) {
        if known.insert((body, sensor)) {
            met.push((body, sensor));
            entries.write(SensorEntered { body, sensor });
        }
    }
    let still: HashSet<_> = inside.iter().copied().collect();
    let left = met.iter().filter(|&pair| !still.contains(pair));
    exits.write_batch(left.map(|&(body, sensor)| SensorExited { body, sensor }));
    pixels.sensors.inside = inside;
}
