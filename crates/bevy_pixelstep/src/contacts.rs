//! Contacts out: what the moves of one tick met.

use bevy::platform::collections::HashSet;
use bevy::prelude::*;
use pixelstep::{Moved, Side};

use crate::collider::Collider;
use crate::link::Link;
use crate::world::{Filter, PixelWorld};

/// What a body met on its last move. It comes with [`Velocity`](crate::Velocity).
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Contacts {
    /// What it stands on. `None` in the air, while going up, and while sliding down a steep face.
    pub floor: Option<Entity>,
    /// What stopped it sideways, or would have if the velocity had been enough for a pixel.
    pub blocked_x: Option<Hit>,
    /// As `blocked_x`, up or down. Landing exactly on a floor is not a block.
    pub blocked_y: Option<Hit>,
    /// It stopped [at a ledge](pixelstep::Rules::with_stop_at_ledges); `blocked_x` then names its
    /// floor.
    pub at_ledge: bool,
    /// It began inside a solid. See [`PixelWorld::unstick`].
    pub stuck: bool,
}

/// What stopped a body.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Hit {
    /// The collider in the way.
    pub entity: Entity,
    /// The side of the body that touches it.
    pub side: Side,
}

impl Contacts {
    pub(crate) fn new(moved: &Moved, pixels: &PixelWorld) -> Self {
        let hit = |hit: pixelstep::Hit| {
            Some(Hit {
                entity: pixels.entity(hit.id)?,
                side: hit.side,
            })
        };
        Self {
            floor: moved.floor.and_then(|id| pixels.entity(id)),
            blocked_x: moved.blocked_x.and_then(hit),
            blocked_y: moved.blocked_y.and_then(hit),
            at_ledge: moved.at_ledge,
            stuck: moved.stuck,
        }
    }
}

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

/// Pairs of a body and a sensor.
#[derive(Default)]
pub(crate) struct SensorPairs {
    /// Those that overlapped at the end of the last tick, in the order in which they were found.
    inside: Vec<(Entity, Entity)>,
    /// Those that met during this tick's moves.
    pub crossed: Vec<(Entity, Entity)>,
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
