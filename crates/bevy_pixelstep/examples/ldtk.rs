//! Two LDtk levels, drawn by `bevy_ecs_ldtk`. Each gets its collision when it is drawn. Arrows run
//! and climb, and space jumps.
//!
//! `cargo run -p bevy_pixelstep --example ldtk`

mod common;

use bevy::prelude::*;
use bevy_ecs_ldtk::prelude::*;
use bevy_pixelstep::prelude::*;

/// Keeps the collision of all the levels loaded.
#[derive(Resource)]
struct Collision(#[expect(dead_code, reason = "it is only held")] Handle<LevelAsset>);

fn main() -> AppExit {
    App::new()
        .add_plugins((common::plugin, LdtkPlugin))
        .insert_resource(LevelSelection::index(0))
        .insert_resource(LdtkSettings {
            level_spawn_behavior: LevelSpawnBehavior::UseWorldTranslation {
                load_level_neighbors: true,
            },
            ..default()
        })
        .add_systems(Startup, load_world)
        .add_systems(Update, add_collision)
        .run()
}

fn load_world(mut commands: Commands, assets: Res<AssetServer>) {
    commands.spawn(common::camera(192.0, -88.0));
    commands.spawn(LdtkWorldBundle {
        ldtk_handle: assets.load("caves.ldtk").into(),
        ..default()
    });
    let by_alpha = |settings: &mut LevelSettings| settings.shape = Some("alpha".into());
    let collision = assets.load_builder().with_settings(by_alpha);
    commands.insert_resource(Collision(collision.load("caves.ldtk")));
}

/// The root is a child of the drawn level, so the two come and go together.
fn add_collision(
    mut commands: Commands,
    mut events: MessageReader<LevelEvent>,
    levels: Query<(Entity, &LevelIid, &Name)>,
    assets: Res<AssetServer>,
) {
    for event in events.read() {
        for (level, iid, name) in &levels {
            if matches!(event, LevelEvent::Spawned(spawned) if spawned == iid) {
                let root = LevelRoot(assets.load(format!("caves.ldtk#{name}")));
                commands.spawn((root, LevelAnchor::BottomLeft, ChildOf(level)));
            }
        }
    }
}
