//! A small game. Arrows run, crouch and climb, space jumps, and X blasts the ground.
//!
//! `cargo run -p bevy_pixelstep --example platformer`

use bevy::camera::ScalingMode;
use bevy::prelude::*;
use bevy_pixelstep::prelude::*;

#[derive(Component)]
struct Coin;

fn main() -> AppExit {
    App::new()
        .add_plugins(DefaultPlugins)
        .add_plugins((PixelstepPlugin::default(), PixelstepDebugPlugin))
        .insert_resource(Time::<Fixed>::from_hz(60.0))
        .insert_resource(ClearColor(Color::srgb(0.07, 0.08, 0.13)))
        .add_systems(Startup, load_level)
        .add_systems(Update, (populate, collect_coins, blast))
        .add_systems(FixedUpdate, (read_keys, fall, move_lift))
        .run()
}

fn load_level(mut commands: Commands, assets: Res<AssetServer>) {
    let mut projection = OrthographicProjection::default_2d();
    projection.scaling_mode = ScalingMode::FixedVertical {
        viewport_height: 184.0,
    };
    commands.spawn((Camera2d, Projection::from(projection), at(160.0, -88.0)));
    commands.spawn(LevelRoot(assets.load("hills.txt")));
}

fn populate(mut commands: Commands, mut levels: MessageReader<LevelSpawned>) -> Result {
    for level in levels.read().filter(|level| !level.reloaded) {
        let on_feet = |height: u32| Shape::rect(8, height)?.with_origin((4, height as i32));
        commands.spawn((
            Collider::body(on_feet(12)?).with_rules(Controller::RULES),
            Controller::default().with_crouch(on_feet(6)?),
            Transform::from_translation(level.spawn.unwrap_or_default().extend(0.0)),
            Interpolate,
        ));
        let lift = Collider::one_way(Shape::rect(24, 3)?).centered();
        commands.spawn((lift, MoveTo::default(), at(200.0, -150.0), Interpolate));
        let crate_ = Collider::pushable_body(Shape::rect(10, 10)?).centered();
        commands.spawn((crate_, Velocity::default(), at(240.0, -120.0), Interpolate));
        let coin = Collider::sensor(Shape::ellipse(6, 6)?).centered();
        for (x, y) in [
            (44.0, -144.0),
            (128.0, -96.0),
            (90.0, -54.0),
            (280.0, -46.0),
        ] {
            commands.spawn((Coin, coin.clone(), at(x, y)));
        }
    }
    Ok(())
}

fn at(x: f32, y: f32) -> Transform {
    Transform::from_xyz(x, y, 0.0)
}

fn read_keys(keys: Res<ButtonInput<KeyCode>>, mut input: Single<&mut ControllerInput>) {
    input.left = keys.pressed(KeyCode::ArrowLeft);
    input.right = keys.pressed(KeyCode::ArrowRight);
    input.up = keys.pressed(KeyCode::ArrowUp);
    input.down = keys.pressed(KeyCode::ArrowDown);
    input.jump = keys.pressed(KeyCode::Space);
}

/// The controller has gravity of its own.
fn fall(mut crates: Query<&mut Velocity, Without<Controller>>) {
    for mut velocity in &mut crates {
        velocity.y = (velocity.y - 0.25).max(-3.0);
    }
}

fn move_lift(time: Res<Time>, mut lift: Single<&mut MoveTo, Without<LevelPart>>) {
    lift.0 = Vec2::new(200.0, -105.0 - 45.0 * time.elapsed_secs().cos());
}

fn collect_coins(
    mut commands: Commands,
    mut entered: MessageReader<SensorEntered>,
    coins: Query<(), With<Coin>>,
    hero: Single<Entity, With<Controller>>,
) {
    for touch in entered.read() {
        if touch.body == *hero && coins.contains(touch.sensor) {
            commands.entity(touch.sensor).try_despawn();
        }
    }
}

fn blast(
    keys: Res<ButtonInput<KeyCode>>,
    hero: Single<&Transform, With<Controller>>,
    mut parts: Query<(&mut Collider, &LevelPart)>,
) -> Result {
    for (mut ground, part) in &mut parts {
        if *part == LevelPart::Solid && keys.just_pressed(KeyCode::KeyX) {
            let disc = Shape::ellipse(20, 14)?.with_origin((10, 7))?;
            ground.carve(&disc, hero.translation.xy());
        }
    }
    Ok(())
}
