//! A slime chases the hero through a Tiled map, by ladder and lift. Its way is drawn in pink. Arrows
//! run and climb, and space jumps.
//!
//! `cargo run -p bevy_pixelstep --example chase --features reach`

mod common;

use bevy::prelude::*;
use bevy::tasks::{AsyncComputeTaskPool, Task, futures::check_ready};
use bevy_pixelstep::Graph;
use bevy_pixelstep::prelude::*;

/// A slime whose graph is not being built yet.
#[derive(Component)]
struct Lost;

#[derive(Component)]
struct Thinking(Task<Result<Graph>>);

fn main() -> AppExit {
    App::new()
        .add_plugins(common::plugin)
        .add_systems(Startup, load_map)
        .add_systems(Update, (spawn_slime, think, finish_thinking, chase))
        .run()
}

fn load_map(mut commands: Commands, assets: Res<AssetServer>) {
    commands.spawn(common::camera(160.0, -88.0));
    commands.spawn(LevelRoot(assets.load("mill.tmx")));
}

fn spawn_slime(mut commands: Commands, mut levels: MessageReader<LevelSpawned>) -> Result {
    for _ in levels.read().filter(|level| !level.reloaded) {
        commands.spawn((
            Collider::body(Shape::ellipse(10, 8)?.with_origin((5, 8))?),
            Controller::default().with_feel(Feel::default().with_run_speed(1.0)),
            Transform::from_xyz(290.0, -64.0, 0.0),
            Interpolate,
            Lost,
        ));
    }
    Ok(())
}

/// A graph takes many frames to build, so that is done in a task.
fn think(mut commands: Commands, navigation: Navigation, slimes: Query<Entity, With<Lost>>) {
    for slime in &slimes {
        if let Some(search) = navigation.search(slime, []) {
            let task = AsyncComputeTaskPool::get().spawn(async move { Ok(search.graph()?.into()) });
            commands
                .entity(slime)
                .remove::<Lost>()
                .insert(Thinking(task));
        }
    }
}

fn finish_thinking(mut commands: Commands, mut slimes: Query<(Entity, &mut Thinking)>) -> Result {
    for (slime, mut thinking) in &mut slimes {
        if let Some(graph) = check_ready(&mut thinking.0) {
            let follower = Follower::new(graph?, Vec2::ZERO);
            commands.entity(slime).remove::<Thinking>().insert(follower);
        }
    }
    Ok(())
}

fn chase(
    hero: Single<&Transform, With<common::Hero>>,
    mut slimes: Query<(&mut Follower, &Transform)>,
    mut gizmos: Gizmos,
) {
    for (mut follower, slime) in &mut slimes {
        follower.target = hero.translation.xy();
        if let Some(path) = follower
            .graph()
            .path(slime.translation.xy(), follower.target)
        {
            let above_feet = path.positions.iter().map(|&feet| feet + Vec2::Y * 4.0);
            gizmos.linestrip_2d(above_feet, Color::srgb(1.0, 0.4, 0.8));
        }
    }
}
