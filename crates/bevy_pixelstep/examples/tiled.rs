//! A Tiled map with a belt and a lift, drawn by `bevy_ecs_tiled`. Arrows run and climb, and space
//! jumps.
//!
//! `cargo run -p bevy_pixelstep --example tiled`

mod common;

use bevy::prelude::*;
use bevy_ecs_tiled::prelude::*;
use bevy_pixelstep::prelude::*;

/// Where a platform or its art was spawned.
#[derive(Component)]
struct Start(Vec3);

fn main() -> AppExit {
    let tiled = TiledPlugin(TiledPluginConfig {
        tiled_types_export_file: None,
        ..default()
    });
    App::new()
        .add_plugins((common::plugin, tiled))
        .add_observer(note_start)
        .add_systems(Startup, load_map)
        .add_systems(Update, move_platform_art)
        .run()
}

fn load_map(mut commands: Commands, assets: Res<AssetServer>) {
    commands.spawn(common::camera(0.0, 0.0));
    commands.spawn((
        (TiledMap(assets.load("mill.tmx")), TilemapAnchor::Center),
        (LevelRoot(assets.load("mill.tmx")), LevelAnchor::Center),
    ));
}

fn note_start(
    added: On<Add, (LevelPart, TiledName)>,
    all: Query<&Transform>,
    mut commands: Commands,
) {
    if let Ok(transform) = all.get(added.entity) {
        commands
            .entity(added.entity)
            .insert(Start(transform.translation));
    }
}

/// `bevy_ecs_tiled` leaves a platform's object where it is drawn, so this takes it along.
fn move_platform_art(
    platforms: Query<(&LevelPart, &Start, &Transform)>,
    mut objects: Query<(&TiledName, &Start, &mut Transform), Without<LevelPart>>,
) {
    for (part, Start(start), platform) in &platforms {
        for (TiledName(object), Start(drawn), mut art) in &mut objects {
            if matches!(part, LevelPart::Platform(name) if name == object) {
                art.translation = drawn + platform.translation - start;
            }
        }
    }
}
