//! A level's parts as entities.

use std::sync::Arc;

use bevy::ecs::lifecycle::HookContext;
use bevy::ecs::world::DeferredWorld;
use bevy::prelude::*;
use pixelstep::{Kind, Point};
use pixelstep_levels::{Level, Part};
use pixelstep_stage::{Role, lift_position};

use super::{
    LevelAnchor, LevelAsset, LevelMaterial, LevelPart, LevelRole, LevelRoles, LevelRoot,
    LevelSpawned, OnRoute,
};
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
    /// The tick that its lifts are at, once it has been spawned.
    clock: Option<u64>,
    #[entities]
    parts: Vec<Entity>,
}

pub(super) fn take_order(mut world: DeferredWorld, context: HookContext) {
    let order = next_order(&mut world);
    if let Some(mut spawned) = world.get_mut::<Spawned>(context.entity) {
        spawned.order = order;
    }
}

pub(crate) fn advance_clocks(mut levels: Query<&mut Spawned>) {
    for mut level in &mut levels {
        level.clock = level.clock.map(|tick| tick + 1);
    }
}

pub(crate) fn spawn_levels(
    mut commands: Commands,
    levels: If<Res<Assets<LevelAsset>>>,
    roles: Res<LevelRoles>,
    mut roots: Query<(Entity, &LevelRoot, &LevelAnchor, &mut Spawned)>,
    mut messages: MessageWriter<LevelSpawned>,
) {
    let mut roots: Vec<_> = roots.iter_mut().collect();
    roots.sort_unstable_by_key(|(.., spawned)| spawned.order);
    // A room that joins others starts in step with them. A level that is alone starts afresh.
    let clocks = roots.iter().filter_map(|(.., spawned)| spawned.clock);
    let (running, now) = (clocks.clone().count(), clocks.max().unwrap_or(0));
    for (root, LevelRoot(handle), &anchor, mut spawned) in roots {
        let Some(level) = levels.get(handle) else {
            continue;
        };
        let old = spawned.source.as_ref();
        if old.is_some_and(|(_, old, at)| Arc::ptr_eq(&old.0, &level.0) && *at == anchor) {
            continue;
        }
        let reloaded = old.is_some_and(|(id, ..)| *id == handle.id());
        let has_company = running > usize::from(spawned.clock.is_some());
        let tick = if has_company { now } else { 0 };
        spawned.clear(&mut commands);
        spawned.clock = Some(tick);
        spawned.source = Some((handle.id(), level.clone(), anchor));
        let origin = anchor.origin(level);
        let spawn = |part| spawn_part(&mut commands, root, part, roles.of_part(part), origin, tick);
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

fn spawn_part(
    commands: &mut Commands,
    root: Entity,
    part: &Part,
    role: Option<Role>,
    origin: Point,
    tick: u64,
) -> Entity {
    let name = part.name().to_owned();
    let collider = Collider {
        down: part.down(),
        surface_speed: part.surface_speed(),
        ladder: role == Some(Role::Ladder),
        water: role == Some(Role::Water),
        ..Collider::new(part.kind(), part.shape().clone())
    };
    let label = match part.kind() {
        _ if part.route().is_some() => LevelPart::Platform(name),
        Kind::Sensor => LevelPart::Sensor(name),
        Kind::OneWay => LevelPart::OneWay,
        _ => LevelPart::Solid,
    };
    let start = part
        .route()
        .map_or(Point::default(), |route| lift_position(route, tick));
    let start = to_bevy(start.offset(origin.x, origin.y));
    let transform = Transform::from_translation(start.extend(0.0));
    let mut entity = commands.spawn((label, collider, transform, ChildOf(root)));
    if let Some(role) = role {
        entity.insert(LevelRole(role));
    }
    if let Some(material) = part.material() {
        entity.insert(LevelMaterial(material.into()));
    }
    if let Some(route) = part.route() {
        entity.insert((MoveTo(start), OnRoute::new(route.clone(), origin, tick)));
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
        (self.source, self.clock) = (None, None);
        for part in self.parts.drain(..) {
            commands.entity(part).try_despawn();
        }
    }
}
