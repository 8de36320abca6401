//! A level's parts as entities.

use std::sync::Arc;

use bevy::ecs::lifecycle::HookContext;
use bevy::ecs::world::DeferredWorld;
use bevy::prelude::*;
use pixelstep::{Kind, Point};
use pixelstep_levels::{Level, Part};

use super::{LevelAnchor, LevelAsset, LevelMaterial, LevelPart, LevelRoot, LevelSpawned, OnRoute};
use crate::collider::Collider;
use crate::coordinates::to_bevy;
use crate::link::next_order;
use crate::movement::MoveTo;

/// What a root's children were made from, and those children.
#[derive(Component, Clone, Default)]
#[component(clone_behavior = Ignore)]
pub(crate) struct Spawned {
    /// Levels that are ready together are spawned in the order in which their roots were.
    order: u64,
    source: Option<(AssetId<LevelAsset>, LevelAsset, LevelAnchor)>,
    #[entities]
    parts: Vec<Entity>,
}

pub(super) fn take_order(mut world: DeferredWorld, context: HookContext) {
    let order = next_order(&mut world);
    if let Some(mut spawned) = world.get_mut::<Spawned>(context.entity) {
        spawned.order = order;
    }
}

pub(crate) fn spawn_levels(
    mut commands: Commands,
    levels: If<Res<Assets<LevelAsset>>>,
    mut roots: Query<(Entity, &LevelRoot, &LevelAnchor, &mut Spawned)>,
    mut messages: MessageWriter<LevelSpawned>,
) {
    let mut roots: Vec<_> = roots.iter_mut().collect();
    roots.sort_unstable_by_key(|(.., spawned)| spawned.order);
    for (root, LevelRoot(handle), &anchor, mut spawned) in roots {
        let Some(level) = levels.get(handle) else {
            continue;
        };
        let old = spawned.source.as_ref();
        if old.is_some_and(|(_, old, at)| Arc::ptr_eq(&old.0, &level.0) && *at == anchor) {
            continue;
        }
        let reloaded = old.is_some_and(|(id, ..)| *id == handle.id());
        spawned.clear(&mut commands);
        spawned.source = Some((handle.id(), level.clone(), anchor));
        let origin = anchor.origin(level);
        let spawn = |part| spawn_part(&mut commands, root, part, origin);
        spawned.parts = level.parts().iter().map(spawn).collect();
        messages.write(LevelSpawned {
            root,
            spawn: (level.spawn()).map(|spawn| to_bevy(spawn.offset(origin.x, origin.y))),
            origin: to_bevy(origin),
            reloaded,
        });
    }
}

impl LevelAnchor {
    /// Where the map's (0, 0) is, from the root.
    fn origin(self, level: &Level) -> Point {
        let bounds = level.bounds();
        match self {
            Self::TopLeft => Point::default(),
            Self::BottomLeft => Point::new(-bounds.x, -bounds.bottom()),
            Self::Center => Point::new(
                -bounds.x.midpoint(bounds.right()),
                -bounds.y.midpoint(bounds.bottom()),
            ),
            Self::World => level.world_position(),
        }
    }
}

fn spawn_part(commands: &mut Commands, root: Entity, part: &Part, origin: Point) -> Entity {
    let name = part.name().to_owned();
    let collider = Collider {
        down: part.down(),
        surface_speed: part.surface_speed(),
        ladder: part.kind() == Kind::Sensor && name == "ladder",
        ..Collider::new(part.kind(), part.shape().clone())
    };
    let label = match part.kind() {
        _ if part.route().is_some() => LevelPart::Platform(name),
        Kind::Sensor => LevelPart::Sensor(name),
        Kind::OneWay => LevelPart::OneWay,
        _ => LevelPart::Solid,
    };
    let start = to_bevy(part.collider().position().offset(origin.x, origin.y));
    let transform = Transform::from_translation(start.extend(0.0));
    let mut entity = commands.spawn((label, collider, transform, ChildOf(root)));
    if let Some(material) = part.material() {
        entity.insert(LevelMaterial(material.into()));
    }
    if let Some(route) = part.route() {
        entity.insert((MoveTo(start), OnRoute::new(route.clone(), origin)));
    }
    entity.id()
}

pub(super) fn despawn_parts(
    event: On<Remove, LevelRoot>,
    mut commands: Commands,
    mut roots: Query<&mut Spawned>,
) {
    if let Ok(mut spawned) = roots.get_mut(event.entity) {
        spawned.clear(&mut commands);
    }
}

impl Spawned {
    fn clear(&mut self, commands: &mut Commands) {
        self.source = None;
        for part in self.parts.drain(..) {
            commands.entity(part).try_despawn();
        }
    }
}
