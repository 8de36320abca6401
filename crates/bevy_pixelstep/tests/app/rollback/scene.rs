//! A game for two that uses all that the plugin has to roll back.

use std::collections::BTreeMap;
use std::time::Duration;

use bevy::prelude::*;
use bevy::time::TimeUpdateStrategy;
use bevy_ggrs::prelude::*;
use bevy_ggrs::{LocalInputs, LocalPlayers, RollbackFrameCount};
use bevy_pixelstep::pixelstep::Input;
use bevy_pixelstep::pixelstep_levels::{Level, Options};
use bevy_pixelstep::prelude::*;

use crate::game::*;
use crate::project::MILL;

pub(super) type Config = GgrsConfig<Input, usize>;

/// What each frame came to when it was last played.
#[derive(Resource, Default)]
pub(super) struct Diary {
    pub frames: BTreeMap<i32, Vec<String>>,
    pub ticks: i32,
    /// How many pixels the ground began with.
    ground: Option<u64>,
    pub mismatches: Vec<i32>,
}

#[derive(Component, Clone, Copy)]
pub(super) struct Player(pub usize);

/// The frame on which it is despawned.
#[derive(Component, Clone, Copy)]
struct Expires(i32);

#[derive(Resource)]
struct Annex(Handle<LevelAsset>);

#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Play;

pub(super) fn game(session: Session<Config>, more: impl FnOnce(&mut App) -> &mut App) -> Game {
    let mut game = Game::with(|app| {
        let before = (steer, fall, drop_and_dig, open_annex).chain();
        let after = (write_diary, expire).chain();
        app.add_plugins((AssetPlugin::default(), PixelstepRollbackPlugin))
            .add_plugins(GgrsPlugin::<Config>::default())
            .init_resource::<Diary>()
            .rollback_component_with_copy::<Expires>()
            .rollback_component_with_copy::<Player>()
            .rollback_component_with_clone::<Name>()
            .add_observer(|found: On<SyncTestMismatch>, mut diary: ResMut<Diary>| {
                diary.mismatches.extend(&found.mismatched_frames);
            })
            .add_systems(ReadInputs, press_buttons)
            .add_systems(
                GgrsSchedule,
                before.in_set(Play).before(PixelstepSystems::Prepare),
            )
            .add_systems(GgrsSchedule, after.after(PixelstepSystems::Writeback));
        more(app)
    });
    start(&mut game, session);
    game
}

pub(super) fn start(game: &mut Game, session: Session<Config>) {
    let mill = Level::read("mill.tmx", &Options::default(), |_| Ok(MILL.into()));
    let mill = game.world_mut().add_asset(mill.unwrap());
    game.spawn(LevelRoot(Handle::clone(&mill)));
    game.insert_resource(Annex(mill));
    game.tick(1);

    let feel = Feel::default().with_air_jumps(1).with_dash_ticks(6);
    for (player, x) in [(0, 48.0), (1, 200.0)] {
        let controller = Controller::default().with_feel(feel).with_crouch(figure(6));
        let name = Name::new(format!("player {player}"));
        game.spawn((
            name,
            Player(player),
            hero(),
            controller,
            at(x, -144.0),
            Interpolate,
            Rollback,
        ));
    }
    for (x, y) in [(150.0, -130.0), (170.0, -130.0), (236.0, -120.0)] {
        let crate_ = Collider::pushable_body(rect(8, 8));
        game.spawn((
            Name::new(format!("crate {x}")),
            crate_,
            at(x, y),
            going(0.0, 0.0),
        ));
    }
    let ferry = (
        Collider::solid(rect(24, 4)),
        at(20.0, -60.0),
        going(0.3, -0.1),
    );
    game.spawn((Name::new("ferry"), ferry));
    let tick = Duration::from_secs(1) / 60;
    game.insert_resource(TimeUpdateStrategy::ManualDuration(tick))
        .insert_resource(session);
}

/// Each player holds some buttons for a few frames, and then others.
fn press_buttons(mut commands: Commands, local: Res<LocalPlayers>, frame: Res<RollbackFrameCount>) {
    let buttons = |&player: &usize| {
        let spell = (frame.0 as u64 / (7 + 4 * player as u64) + 1) * (player as u64 + 1);
        let bits = spell.pow(2).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 56;
        (player, Input::from(bits as u16))
    };
    commands.insert_resource(LocalInputs::<Config>(local.0.iter().map(buttons).collect()));
}

fn steer(inputs: Res<PlayerInputs<Config>>, mut players: Query<(&Player, &mut ControllerInput)>) {
    for (player, mut input) in &mut players {
        input.0 = inputs[player.0].0;
    }
}

fn fall(mut bodies: Query<(&Collider, &mut Velocity)>) {
    for (collider, mut velocity) in &mut bodies {
        if collider.kind == Kind::PushableBody {
            velocity.y = (velocity.y - 0.25).max(-3.0);
        }
    }
}

/// Grab drops a crate and a coin, and down digs.
fn drop_and_dig(
    mut commands: Commands,
    frame: Res<RollbackFrameCount>,
    players: Query<(&Player, &ControllerInput, &Transform)>,
    mut parts: Query<(&mut Collider, &LevelPart)>,
) {
    let mut players: Vec<_> = players.iter().collect();
    players.sort_by_key(|(player, ..)| player.0);
    for (Player(player), input, transform) in players {
        let (Vec2 { x, y }, frame) = (transform.translation.xy(), frame.0);
        if input.grab && frame % 3 == 0 {
            let expires = Expires(frame / 4 * 4 + 4 + 8 * (frame % 2));
            let name = |what| Name::new(format!("{what} {frame} of {player}"));
            let crate_ = (Collider::pushable_body(rect(4, 4)), at(x + 5.0, y + 6.0));
            let crate_ =
                commands.spawn((name("crate"), crate_, going(1.0, 0.0), expires, Rollback));
            let coin = (
                Collider::sensor(rect(4, 4)),
                at(-6.0, 0.0),
                ChildOf(crate_.id()),
            );
            commands.spawn((name("coin"), coin, Rollback));
        }
        for (mut ground, part) in &mut parts {
            if input.down && frame % 16 == 0 && *part == LevelPart::Solid {
                ground.carve(&rect(10, 1), Vec2::new(x - 5.0, y));
            }
        }
    }
}

/// A second level, with a lift of its own, comes and goes.
fn open_annex(mut commands: Commands, frame: Res<RollbackFrameCount>, annex: Res<Annex>) {
    if frame.0 % 50 == 10 {
        let root = (LevelRoot(annex.0.clone()), at(400.0, 0.0));
        commands.spawn((root, Expires(frame.0 + 3 + frame.0 / 10), Rollback));
    }
}

/// In the query's order, which a rollback changes, and in both of the ways that there are.
fn expire(mut commands: Commands, frame: Res<RollbackFrameCount>, all: Query<(Entity, &Expires)>) {
    for (entity, _) in all.iter().filter(|(_, expires)| expires.0 == frame.0) {
        match frame.0 % 8 {
            0 => commands.entity(entity).despawn_rollback(),
            _ => commands.entity(entity).despawn(),
        }
    }
}

fn write_diary(
    mut diary: ResMut<Diary>,
    (frame, pixels): (Res<RollbackFrameCount>, Res<PixelWorld>),
    bodies: Query<(&Name, &Transform, &Contacts)>,
    names: Query<&Name>,
    mut entered: MessageReader<SensorEntered>,
    mut exited: MessageReader<SensorExited>,
) {
    let name = |entity| match (names.get(entity), pixels.id(entity)) {
        (Ok(name), _) => name.to_string(),
        (_, id) => format!("{id:?}"),
    };
    let mut lines: Vec<_> = (bodies.iter())
        .map(|(who, at, met)| format!("{who} at {} on {:?}", at.translation, met.floor.map(name)))
        .collect();
    lines.sort();
    lines.extend(
        (entered.read()).map(|it| format!("{} entered {}", name(it.body), name(it.sensor))),
    );
    lines.extend((exited.read()).map(|it| format!("{} left {}", name(it.body), name(it.sensor))));
    let (_, ground) = pixels.core().colliders().next().unwrap();
    let left = ground.shape().pixel_count();
    let carved = *diary.ground.get_or_insert(left) - left;
    lines.extend((carved > 0).then(|| format!("carved {carved}")));
    lines.push(format!("checksum {}", pixels.core().checksum()));
    diary.frames.insert(frame.0, lines);
    diary.ticks += 1;
}
