//! With `bevy_ggrs`.

mod scene;

use std::collections::VecDeque;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use bevy::prelude::*;
use bevy::time::TimeUpdateStrategy;
use bevy_ggrs::RollbackFrameCount;
use bevy_ggrs::ggrs::{Message, NonBlockingSocket, SessionState};
use bevy_ggrs::prelude::*;
use bevy_pixelstep::prelude::*;

use self::scene::*;
use crate::bad_values::lines_with;
use crate::game::*;

const FRAMES: i32 = 120;

/// A session that goes back `distance` frames on every frame, and plays them again.
fn going_back(distance: usize) -> Session<Config> {
    let session = SessionBuilder::<Config>::new().with_check_distance(distance);
    Session::SyncTest(session.start_synctest_session().unwrap())
}

fn sync_test(distance: usize, more: impl FnOnce(&mut App) -> &mut App) -> Game {
    game(going_back(distance), more)
}

fn diary(game: &Game) -> &Diary {
    game.world().resource()
}

fn without_rollback() -> Game {
    let mut game = sync_test(0, |app| app);
    game.tick(FRAMES as u32);
    assert_eq!(diary(&game).ticks, FRAMES);
    game
}

fn assert_same(game: &Game, plain: &Game) {
    for frame in 1..=FRAMES {
        let [got, expected] = [game, plain].map(|game| &diary(game).frames[&frame]);
        assert_eq!(got, expected, "on frame {frame}");
    }
}

#[test]
fn rollback_on_every_frame_changes_nothing() {
    let plain = without_rollback();
    let all = diary(&plain).frames.values().flatten().cloned();
    let all = all.collect::<Vec<_>>().join("\n");
    for happening in [
        "entered coin",
        "player 0 left",
        r#"on Some("crate"#,
        "carved",
    ] {
        assert!(all.contains(happening), "{happening}");
    }
    for distance in [2, 7] {
        let mut game = sync_test(distance, |app| app);
        game.tick(FRAMES as u32);
        assert_eq!(diary(&game).mismatches, [0; 0]);
        assert!(diary(&game).ticks > FRAMES * distance as i32);
        assert_same(&game, &plain);
    }
}

/// Runs `fault` on one of the times that frame 12 is played, as state that is not rolled back would.
fn mismatches_with<M>(fault: impl IntoSystem<(), (), M>) -> Vec<i32> {
    let on_second_play = |frame: Res<RollbackFrameCount>, mut plays: Local<u8>| {
        *plays += u8::from(frame.0 == 12);
        frame.0 == 12 && *plays == 2
    };
    let fault = fault.run_if(on_second_play).before(Play);
    let mut game = sync_test(4, |app| app.add_systems(GgrsSchedule, fault));
    game.tick(20);
    diary(&game).mismatches.clone()
}

#[test]
fn rollback_catches_a_planted_desync() {
    let one_pixel = |mut parts: Query<&mut Collider, With<LevelPart>>| {
        for mut part in &mut parts {
            part.carve(&rect(1, 1), Vec2::ZERO);
        }
    };
    let coyote_time = |mut players: Query<&mut Controller>| {
        (players.iter_mut()).for_each(|mut it| it.feel = it.feel.with_coyote_ticks(7));
    };
    let least_speed = |mut crates: Query<&mut Velocity, Without<Controller>>| {
        (crates.iter_mut()).for_each(|mut it| it.x = it.x.next_up());
    };
    assert_eq!(mismatches_with(|| {}).first(), None);
    assert_eq!(mismatches_with(one_pixel).first(), Some(&12));
    assert_eq!(mismatches_with(coyote_time).first(), Some(&12));
    assert_eq!(mismatches_with(least_speed).first(), Some(&12));
}

#[test]
fn a_spawn_that_lacks_rollback_is_caught_and_explained() {
    let explained = || !lines_with("without `Rollback`").is_empty();
    assert!(!explained());
    let spawn = |mut commands: Commands| _ = commands.spawn(hero());
    assert_ne!(mismatches_with(spawn), [0; 0]);
    assert!(explained());
}

#[test]
fn rollback_takes_away_a_collider_that_an_entity_got_later() {
    let arm =
        |mut commands: Commands, frame: Res<RollbackFrameCount>, all: Query<(Entity, &Name)>| {
            for (entity, _) in all.iter().filter(|(_, name)| name.as_str() == "trap") {
                match frame.0 % 10 {
                    3 => {
                        _ = commands
                            .entity(entity)
                            .insert((hero(), Controller::default()))
                    }
                    8 => _ = commands.entity(entity).remove::<(Collider, Controller)>(),
                    _ => {}
                }
            }
        };
    let [plain, game] = [0, 7].map(|distance| {
        let mut game = sync_test(distance, |app| {
            app.add_systems(GgrsSchedule, arm.before(Play))
        });
        game.spawn((Name::new("trap"), at(100.0, -20.0), Rollback));
        game.tick(FRAMES as u32);
        game
    });
    assert_same(&game, &plain);
}

#[test]
fn a_second_rollback_session_owes_nothing_to_the_first() {
    let mut game = sync_test(2, |app| app);
    game.tick(31);
    game.world_mut().remove_resource::<Session<Config>>();
    let mut all =
        (game.world_mut()).query_filtered::<Entity, (With<Transform>, Without<ChildOf>)>();
    for entity in all.iter(game.world()).collect::<Vec<_>>() {
        game.entity(entity).despawn();
    }
    game.insert_resource(Diary::default());
    game.tick(2);
    start(&mut game, going_back(0));
    game.tick(FRAMES as u32);
    assert_same(&game, &without_rollback());
}

#[cfg(feature = "reach")]
#[test]
fn a_follower_that_chases_a_player_survives_rollback() {
    use crate::navigation::slime;

    let chase = |players: Query<(&Player, &Transform)>, mut slime: Single<&mut Follower>| {
        let first = players.iter().find(|(player, _)| player.0 == 0);
        slime.target = first.unwrap().1.translation.xy();
    };
    let enlist = |mut commands: Commands,
                  frame: Res<RollbackFrameCount>,
                  navigation: Navigation,
                  slime: Single<Entity, (With<Controller>, Without<Player>)>| {
        if frame.0 == 3 {
            let search = navigation.search(*slime, []).unwrap();
            let graph = search.with_air_control(false).graph().unwrap();
            (commands.entity(*slime)).insert(Follower::new(graph.into(), Vec2::ZERO));
        }
    };
    let [plain, game] = [0, 3].map(|distance| {
        let systems = (enlist, chase).chain().before(Play);
        let mut game = sync_test(distance, |app| app.add_systems(GgrsSchedule, systems));
        let body = game.spawn((Name::new("slime"), slime(), at(290.0, -64.0)));
        game.tick(FRAMES as u32);
        assert!(game.xy(body).0 < 240.0);
        game
    });
    assert_eq!(diary(&game).mismatches, [0; 0]);
    assert_same(&game, &plain);
}

#[test]
fn under_rollback_transforms_are_eased_between_ticks() {
    let mut game = sync_test(2, |app| app);
    let shot = game.spawn((hero().with_layers(0), going(6.0, 0.0), Interpolate));
    let third = Duration::from_secs(1) / 180 + Duration::from_nanos(1);
    game.insert_resource(TimeUpdateStrategy::ManualDuration(third));
    game.tick(30);
    let start = game.xy(shot).0;
    for step in 0..9 {
        assert_eq!((game.xy(shot).0 - start).round(), 2.0 * step as f32);
        game.tick(1);
    }
    assert_eq!(diary(&game).mismatches, [0; 0]);
}

/// Each message, with the number of polls for which it is still held back.
type Wire = Arc<Mutex<VecDeque<(u32, Message)>>>;

struct SlowSocket {
    peer: usize,
    out: Wire,
    back: Wire,
}

impl NonBlockingSocket<usize> for SlowSocket {
    fn send_to(&mut self, message: &Message, _: &usize) {
        self.out.lock().unwrap().push_back((8, message.clone()));
    }

    fn receive_all_messages(&mut self) -> Vec<(usize, Message)> {
        let mut wire = self.back.lock().unwrap();
        wire.iter_mut().for_each(|(wait, _)| *wait -= 1);
        let due = wire.iter().take_while(|(wait, _)| *wait == 0).count();
        (wire.drain(..due).map(|(_, it)| (self.peer, it))).collect()
    }
}

#[test]
fn two_peers_that_guess_wrong_agree_after_rollback() {
    let wires = [Wire::default(), Wire::default()];
    let mut sessions = [(0, 1), (1, 0)].map(|(me, peer)| {
        let (out, back) = (wires[me].clone(), wires[peer].clone());
        let session = SessionBuilder::<Config>::new()
            // `bevy_ggrs` lacks the snapshot for a rollback of its whole window.
            .with_max_prediction_window(32)
            .with_disconnect_timeout(Duration::from_secs(600))
            .add_player(PlayerType::Local, me)
            .and_then(|it| it.add_player(PlayerType::Remote(peer), peer))
            .and_then(|it| it.start_p2p_session(SlowSocket { peer, out, back }));
        session.unwrap()
    });
    // The handshake goes by the wall clock, and would let one peer start early.
    while (sessions.iter()).any(|it| it.current_state() != SessionState::Running) {
        sessions.iter_mut().for_each(|it| it.poll_remote_clients());
    }
    let mut peers = sessions.map(|session| game(Session::P2P(session), |app| app));
    // A session slows itself by the wall clock, so either peer can lag, and then guesses less.
    let frames = |peer: &Game| diary(peer).frames.len() as i32;
    for update in 0.. {
        if peers.iter().all(|peer| frames(peer) > FRAMES + 32) {
            break;
        }
        assert!(update < 10 * FRAMES, "a peer has stalled");
        peers.iter_mut().for_each(|peer| peer.tick(1));
    }
    let replayed: i32 = (peers.iter().map(|it| diary(it).ticks - frames(it))).sum();
    assert!(replayed > 50, "only {replayed} frames were played again");
    let plain = without_rollback();
    peers.iter().for_each(|peer| assert_same(peer, &plain));
}
