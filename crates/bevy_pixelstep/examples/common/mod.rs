//! The window, the hero and the keys that several examples share.

use bevy::camera::ScalingMode;
use bevy::prelude::*;
use bevy::sprite::Anchor;
use bevy_pixelstep::prelude::*;

#[derive(Component)]
pub(crate) struct Hero;

pub(crate) fn plugin(app: &mut App) {
    app.add_plugins(DefaultPlugins.set(ImagePlugin::default_nearest()))
        .add_plugins((PixelstepPlugin::default(), PixelstepDebugPlugin))
        .insert_resource(Time::<Fixed>::from_hz(60.0))
        .insert_resource(ClearColor(Color::srgb(0.07, 0.08, 0.13)))
        .add_systems(Update, spawn_hero)
        .add_systems(FixedUpdate, read_keys);
}

/// A camera that shows 240 px from top to bottom.
pub(crate) fn camera(x: f32, y: f32) -> impl Bundle {
    let mut projection = OrthographicProjection::default_2d();
    projection.scaling_mode = ScalingMode::FixedVertical {
        viewport_height: 240.0,
    };
    let at = Transform::from_xyz(x, y, 0.0);
    (Camera2d, Projection::from(projection), Msaa::Off, at)
}

fn spawn_hero(
    mut commands: Commands,
    mut levels: MessageReader<LevelSpawned>,
    transforms: TransformHelper,
    heroes: Query<(), With<Hero>>,
) -> Result {
    let spawns = levels
        .read()
        .filter_map(|level| Some((level.root, level.spawn?)));
    if let Some((root, spawn)) = spawns.last().filter(|_| heroes.is_empty()) {
        let feet = transforms
            .compute_global_transform(root)?
            .translation()
            .xy()
            + spawn;
        let shape = Shape::rect(8, 12)?.with_origin((4, 12))?;
        commands.spawn((
            Hero,
            Collider::body(shape).with_rules(Controller::RULES),
            Controller::default().with_feel(Feel::default().with_air_jumps(1)),
            Sprite::from_color(Color::srgb(0.9, 0.3, 0.4), Vec2::new(8.0, 12.0)),
            Anchor::BOTTOM_CENTER,
            Transform::from_translation(feet.extend(10.0)),
            Interpolate,
        ));
    }
    Ok(())
}

fn read_keys(keys: Res<ButtonInput<KeyCode>>, mut input: Single<&mut ControllerInput, With<Hero>>) {
    input.left = keys.pressed(KeyCode::ArrowLeft);
    input.right = keys.pressed(KeyCode::ArrowRight);
    input.up = keys.pressed(KeyCode::ArrowUp);
    input.down = keys.pressed(KeyCode::ArrowDown);
    input.jump = keys.pressed(KeyCode::Space);
}
