//! Contacts out: what the moves of one tick met.

use bevy::ecs::entity::MapEntities;
use bevy::platform::collections::HashSet;
use bevy::prelude::*;
use pixelstep::{Encounter, Moved, Side};

use crate::collider::Collider;
use crate::link::Link;
use crate::reflect::SideRemote;
use crate::world::{Filter, PixelWorld};

/// What a body met on its last move. It comes with [`Velocity`](crate::Velocity).
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Eq, Reflect)]
#[reflect(Component, Clone, Default)]
#[non_exhaustive]
pub struct Contacts {
    /// What it stands on. `None` in the air, while going up, and while sliding down a steep face.
    #[entities]
    pub floor: Option<Entity>,
    /// What stopped it sideways, or would have if the velocity had been enough for a pixel.
    #[entities]
    pub blocked_x: Option<Hit>,
    /// As `blocked_x`, up or down. Landing exactly on a floor is not a block.
    #[entities]
    pub blocked_y: Option<Hit>,
    /// It stopped [at a ledge](pixelstep::Rules::with_stop_at_ledges). The blocked axis then
    /// names its floor.
    pub at_ledge: bool,
    /// It began inside a solid. See [`PixelWorld::unstick`].
    pub stuck: bool,
}

/// What stopped a body.
#[derive(Clone, Copy, Debug, PartialEq, Eq, MapEntities, Reflect)]
#[non_exhaustive]
pub struct Hit {
    /// The collider in the way.
    #[entities]
    pub entity: Entity,
    /// The side of the body that touches it.
    #[reflect(remote = SideRemote)]
    pub side: Side,
}

impl Hit {
    pub(crate) fn new(hit: pixelstep::Hit, pixels: &PixelWorld) -> Option<Self> {
        Some(Self {
            entity: pixels.entity(hit.id)?,
            side: hit.side,
        })
    }
}

impl Contacts {
    pub(crate) fn new(moved: &Moved, pixels: &PixelWorld) -> Self {
        let hit = |hit| Hit::new(hit, pixels);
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

/// Pairs of a body and a sensor.
#[derive(Clone, Default)]
pub(crate) struct SensorPairs {
    /// Those that overlapped at the end of the last tick, in the order in which they were found.
    pub inside: Vec<(Entity, Entity)>,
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
