//! Levels as assets, and their colliders as entities.

mod loader;
mod read;
mod retry;
mod route;
mod settings;
mod spawn;

use std::sync::Arc;

use bevy::asset::AssetTrackingSystems;
use bevy::prelude::*;
use pixelstep_levels::Level;
use pixelstep_stage::{Role, Roles};

pub(crate) use self::route::{OnRoute, follow_routes};
pub use self::settings::LevelSettings;
pub(crate) use self::spawn::{Spawned, advance_clocks, spawn_levels};
use crate::sets::Clocked;

/// A Tiled map, an LDtk level, a GameMaker room, a PNG mask or a text map. Spawn it with a
/// [`LevelRoot`].
///
/// It derefs to the [`Level`], whose objects are in map pixels: see [`to_bevy`](crate::to_bevy). The
/// levels of a project or a world are labelled by name, as in `"world.ldtk#Cave"`.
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

/// Spawns a level's colliders as children, with its [`LevelAnchor`] at this entity. They are
/// replaced when the asset, the handle or the anchor changes. Each has a [`LevelPart`].
#[derive(Component, Clone, Debug, Default, PartialEq, Eq)]
#[component(on_add = spawn::take_order)]
#[require(Transform, LevelAnchor, Spawned)]
pub struct LevelRoot(pub Handle<LevelAsset>);

/// Which point of a level is at its [`LevelRoot`]. Choose the one that lines it up with its art.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Eq, Reflect)]
#[reflect(Component, Default)]
#[non_exhaustive]
pub enum LevelAnchor {
    /// The map's (0, 0), which is the top-left corner of all but an infinite map.
    #[default]
    TopLeft,
    /// The bottom-left corner of its [bounds](Level::bounds), as `bevy_ecs_ldtk` has it.
    BottomLeft,
    /// The middle of its bounds.
    Center,
    /// The (0, 0) of its world, so that the levels of one world fit together.
    World,
}

/// Says what part of a level a collider is.
#[derive(Component, Clone, Debug, PartialEq, Eq, Reflect)]
#[reflect(Component)]
#[non_exhaustive]
pub enum LevelPart {
    /// The solid ground. Each material has a collider of its own.
    Solid,
    /// One-ways that do not move.
    OneWay,
    /// All the pixels of the sensor with this name, such as `ladder` or `lava`.
    Sensor(String),
    /// The moving platform with this name. It follows its route while it has a
    /// [`MoveTo`](crate::MoveTo).
    Platform(String),
}

/// The name of a [`LevelPart`]'s material, from [`LevelSettings::materials`]. Look it up on a
/// body's [floor](crate::Contacts::floor).
#[derive(Component, Clone, Debug, PartialEq, Eq, Deref, Reflect)]
#[reflect(Component)]
pub struct LevelMaterial(pub String);

/// What a [`LevelPart`] is for, such as a hazard or ice, by [`LevelRoles`]. A ladder is climbed, and water swum. What
/// the others do is up to the game.
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq, Deref)]
pub struct LevelRole(pub Role);

/// The table that gives a level's parts their [`LevelRole`] when it is spawned. Ask it about the
/// level's objects too. It is the one that a `Stage` and the `pixelstep` program use.
#[derive(Resource, Clone, Debug, Default, Deref)]
pub struct LevelRoles(pub Roles);

/// A [`LevelRoot`]'s colliders were spawned or replaced. Spawn bodies now, and they have ground
/// under them from their first tick.
#[derive(Message, Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct LevelSpawned {
    /// The entity with the `LevelRoot`.
    pub root: Entity,
    /// Where the hero's feet go, from the root's position, if the level says.
    pub spawn: Option<Vec2>,
    /// Where the map's (0, 0) is, from the root's position. Add it to the position of an object.
    pub origin: Vec2,
    /// Whether this is a new version of the asset that was there, rather than another level.
    pub reloaded: bool,
}

pub(crate) fn plugin(app: &mut App) {
    app.add_message::<LevelSpawned>()
        .init_resource::<LevelRoles>();
    if app.world().contains_resource::<AssetServer>() {
        let spawn_levels = spawn_levels.after(AssetTrackingSystems);
        app.add_plugins((loader::plugin, retry::plugin))
            .add_observer(spawn::despawn_parts)
            .add_systems(PreUpdate, spawn_levels.in_set(Clocked::SpawnLevels));
    }
}
