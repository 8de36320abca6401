//! Slope gravity and loops.

use pixelstep::{Collider, Feel, Shape, Side, Stance};

use super::player::{Player, SIDES, footed};
use crate::support::{GROUND, Scene, rect};

const RUNNER: Feel = Feel::default()
    .with_run_speed(6.0)
    .with_ticks_to_run(128)
    .with_air_ticks_to_run(64)
    .with_ticks_to_turn(12)
    .with_fall_speed(16.0)
    .with_slope_gravity(0.125);

fn speed(player: &Player) -> f32 {
    player.speeds().0.hypot(player.speeds().1)
}

fn down(player: &Player) -> Side {
    player.scene.collider(player.body()).unwrap().down()
}

fn balls() -> [Shape; 2] {
    [rect(16, 16), Shape::ellipse(16, 16).unwrap()].map(footed)
}

/// Standing at the bottom of a ring of radius 64, and pushed sideways.
fn in_ring(shape: Shape, speed: i32) -> Player {
    let (mut scene, mut rock) = (Scene::default(), rect(140, 140));
    rock.carve(&Shape::ellipse(128, 128).unwrap(), (6, 6));
    scene.put(Collider::solid(rock).at((-70, -70)));
    let mut player = Player::shaped(scene, shape, (0, 50), RUNNER.with_loops(true));
    player.hold("", 30);
    player.controller.set_velocity((speed, 0)).unwrap();
    player
}

#[test]
fn it_speeds_up_downhill_and_slows_uphill() {
    for shape in balls() {
        let mut scene = Scene::default();
        scene.terrain(|x| 150 - x / 2);
        let mut player = Player::shaped(scene, shape, (300, GROUND - 4), RUNNER);
        player.hold("", 2);
        let mut climber = player.clone();
        player.hold("r", 65);
        assert!(
            speed(&player) > 6.2 && player.stance() == Stance::Grounded,
            "{:?}",
            player.speeds()
        );
        assert!((player.speeds().0 - 2.0 * player.speeds().1).abs() < 0.01);
        climber.controller.add_velocity((-4, 0)).unwrap();
        climber.hold("l", 1);
        let before = speed(&climber);
        climber.hold("l", 30);
        assert!(speed(&climber) < before - 0.2 && climber.stance() == Stance::Grounded);
    }
}

#[test]
fn it_flies_off_a_lip_at_the_ramps_angle() {
    for (shape, start) in balls().into_iter().cycle().zip(0..8) {
        let mut scene = Scene::default();
        scene.terrain(|x| (x - 300).clamp(0, 40));
        let mut player = Player::shaped(scene, shape, (200 + start, GROUND), RUNNER);
        player.hold("", 1);
        player.controller.add_velocity((6, 0)).unwrap();
        player.until("r", |it| it.stance() == Stance::Airborne);
        let (x, y) = player.speeds();
        assert!(x > 3.0 && (x + y).abs() < 0.9, "{x}, {y}");
        assert!(player.peak("r", 30).0 > 15);
    }
}

#[test]
fn it_goes_round_a_loop_while_it_is_fast_and_falls_off_when_it_is_not() {
    for ((sign, forwards), shape) in SIDES.into_iter().zip(balls()) {
        let mut player = in_ring(shape.clone(), 8 * sign);
        let mut downs = vec![Side::Bottom];
        for _ in 0..60 {
            assert!(player.hold(forwards, 1).floor.is_some());
            downs.extend(Some(down(&player)).filter(|it| Some(it) != downs.last()));
            if down(&player) == Side::Top {
                assert!(player.speeds().0 * (sign as f32) < 0.0);
            }
        }
        assert_eq!([downs[2], downs[4]], [Side::Top, Side::Bottom]);

        let mut slow = in_ring(shape, 6 * sign);
        slow.until("", |it| down(it) != Side::Bottom);
        slow.until("", |it| it.stance() == Stance::Airborne);
        assert_eq!(down(&slow), Side::Bottom);
        slow.hold("", 600);
        assert!(slow.rests("").0.1 > 54);
    }
}

#[test]
fn a_jump_from_a_wall_goes_away_from_it_upright() {
    let mut player = in_ring(balls()[1].clone(), 8);
    player.until("r", |it| it.at().1 <= 10);
    assert_eq!(down(&player), Side::Right);
    player.hold("j", 1);
    assert!(
        player.speeds().0 < -2.0 && player.speeds().1 < -4.0,
        "{:?}",
        player.speeds()
    );
    assert_eq!(
        (down(&player), player.stance()),
        (Side::Bottom, Stance::Airborne)
    );
}

#[test]
fn a_ghost_goes_round_as_the_body_does() {
    let mut player = in_ring(balls()[0].clone(), 8);
    let (mut world, mut twin) = (player.scene.0.clone(), player.controller.clone());
    for _ in 0..90 {
        let mut ghost = world.ghost(twin.body()).unwrap();
        let moved = twin
            .update_ghost(&mut ghost, super::player::input("r"))
            .unwrap();
        world.commit(&ghost.into_plan()).unwrap();
        assert_eq!(player.hold("r", 1), moved);
        assert_eq!(
            (world.checksum(), &twin),
            (player.scene.checksum(), &player.controller)
        );
    }
}
