//! Levels as assets, and their colliders as entities.

mod loader;

use std::sync::Arc;

use bevy::asset::AssetTrackingSystems;
use bevy::prelude::*;
use pixelstep::Kind;
use pixelstep_levels::{Level, Part, Route};

pub use self::loader::LevelSettings;
use crate::collider::Collider;
use crate::coordinates::{exact_to_bevy, to_bevy};
use crate::movement::MoveTo;

/// A Tiled map, an LDtk level, a GameMaker room, a PNG mask or a text map. Spawn it with a
/// [`LevelRoot`].
///
/// It derefs to the [`Level`], whose objects are in map pixels: see [`to_bevy`]. The levels of an
/// LDtk project are labelled by name, as in `"world.ldtk#Cave"`.
#[derive(Asset, TypePath, Clone, Debug)]
pub struct LevelAsset(Arc<Level>);

impl From<Level> for LevelAsset {
    fn from(level: Level) -> Self {
        Self(Arc::new(level))
    }
}

impl std::ops::Deref for LevelAsset {
    type Target = Level;

    fn deref(&self) -> &Level {
        &self.0
    }
}

/// Spawns a level's colliders as children, with the map's top-left corner at this entity. They are
/// replaced when the asset or the handle changes. Each has a [`LevelPart`].
#[derive(Component, Clone, Debug, Default, PartialEq, Eq)]
#[require(Transform, Spawned)]
pub struct LevelRoot(pub Handle<LevelAsset>);

/// Says what part of a level a collider is.
#[derive(Component, Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum LevelPart {
    /// The solid ground. Each material has a collider of its own.
    Solid,
    /// One-ways that do not move.
    OneWay,
    /// All the pixels of the sensor with this name, such as `ladder` or `lava`.
    Sensor(String),
    /// The moving platform with this name. It follows its route by [`MoveTo`].
    Platform(String),
}

/// A [`LevelRoot`]'s colliders were spawned or replaced. Spawn bodies now, and they have ground
/// under them from their first tick.
#[derive(Message, Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct LevelSpawned {
    /// The entity with the `LevelRoot`.
    pub root: Entity,
    /// Where the hero's feet go, from the root's position, if the level says.
    pub spawn: Option<Vec2>,
    /// Whether this is a new version of the asset that was there, rather than another level.
    pub reloaded: bool,
}

/// What a root's children were made from, and those children.
#[derive(Component, Default)]
struct Spawned {
    source: Option<(AssetId<LevelAsset>, LevelAsset)>,
    parts: Vec<Entity>,
}

#[derive(Component)]
pub(crate) struct OnRoute {
    route: Route,
    tick: u64,
}

pub(crate) fn plugin(app: &mut App) {
    app.add_message::<LevelSpawned>();
    if app.world().contains_resource::<AssetServer>() {
        app.init_asset::<LevelAsset>()
            .register_asset_loader(loader::LevelLoader)
            .add_observer(despawn_parts)
            .add_systems(PreUpdate, spawn_levels.after(AssetTrackingSystems));
    }
}

fn spawn_levels(
    mut commands: Commands,
    levels: Res<Assets<LevelAsset>>,
    mut roots: Query<(Entity, &LevelRoot, &mut Spawned)>,
    mut messages: MessageWriter<LevelSpawned>,
) {
    for (root, LevelRoot(handle), mut spawned) in &mut roots {
        let Some(level) = levels.get(handle) else {
            continue;
        };
        if spawned
            .source
            .as_ref()
            .is_some_and(|(_, old)| Arc::ptr_eq(&old.0, &level.0))
        {
            continue;
        }
        let reloaded = spawned
            .source
            .as_ref()
            .is_some_and(|(id, _)| *id == handle.id());
        spawned.clear(&mut commands);
        spawned.source = Some((handle.id(), level.clone()));
        spawned.parts = spawn_parts(&mut commands, root, level);
        messages.write(LevelSpawned {
            root,
            spawn: level.spawn().map(to_bevy),
            reloaded,
        });
    }
}

fn spawn_parts(commands: &mut Commands, root: Entity, level: &Level) -> Vec<Entity> {
    let spawn = |part: &Part| {
        let (name, shape) = (part.name().to_owned(), part.shape().clone());
        let collider = match part.kind() {
            Kind::Sensor if name == "ladder" => Collider::ladder(shape),
            kind => Collider::new(kind, shape),
        };
        let label = match part.kind() {
            _ if part.route().is_some() => LevelPart::Platform(name),
            Kind::Sensor => LevelPart::Sensor(name),
            Kind::OneWay => LevelPart::OneWay,
            _ => LevelPart::Solid,
        };
        let start = to_bevy(part.collider().position());
        let transform = Transform::from_translation(start.extend(0.0));
        let mut entity = commands.spawn((label, collider, transform, ChildOf(root)));
        if let Some(route) = part.route().cloned() {
            entity.insert((MoveTo(start), OnRoute { route, tick: 0 }));
        }
        entity.id()
    };
    level.parts().iter().map(spawn).collect()
}

fn despawn_parts(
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
        for part in std::mem::take(self).parts {
            commands.entity(part).try_despawn();
        }
    }
}

pub(crate) fn follow_routes(mut platforms: Query<(&mut OnRoute, &mut MoveTo)>) {
    for (mut on_route, mut target) in &mut platforms {
        on_route.tick += 1;
        target.0 = exact_to_bevy(on_route.route.exact_position(on_route.tick));
    }
}
