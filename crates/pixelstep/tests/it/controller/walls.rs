//! Sliding down walls, kicking off them, climbing them, and getting out of them.

use pixelstep::{Collider, Feel, Id, Jump, Shape, Side, Stance};

use super::player::{Player, SIDES, block, figures, footed};
use crate::support::{GROUND, Scene, rect};

const CLIMBER: Feel = Feel::default().with_wall_climb(true);

/// In the air at (0, 0), touching a tall wall.
fn beside_wall(side: i32, feel: Feel) -> (Player, Id) {
    let mut scene = Scene::default();
    let wall = block(&mut scene, side, 4, -1000, 8, 2000);
    (Player::new(scene, 0, 0, feel), wall)
}

#[test]
fn it_keeps_sliding_on_a_wall_that_moves_no_faster_than_it_runs() {
    for (side, button) in SIDES {
        for speed in [-1.0, 0.1, 0.5, 1.0, 1.5, 2.0] {
            let (mut player, wall) = beside_wall(side, Feel::default());
            let sliding = (0..60).filter(|_| {
                player.scene.drive(wall, (speed * side as f32, 0.0));
                player.hold(button, 1);
                player.stance() == Stance::WallSliding
            });
            assert_eq!(sliding.count(), if speed > 1.5 { 0 } else { 60 }, "{speed}");
        }
    }
}

#[test]
fn a_fall_within_the_top_speed_can_still_be_slowed() {
    let (mut thrown, _) = beside_wall(1, Feel::default());
    thrown.hold("", 30);
    thrown.controller.set_velocity((2, 3)).unwrap();
    let (mut dropped, _) = beside_wall(1, Feel::default());
    dropped.scene.one_way(-10, 0, 14, 2);
    dropped.hold("dj", 1);
    assert!(dropped.events().dropped);
    dropped.hold("", 30);
    for mut player in [thrown, dropped] {
        let mut swimmer = player.clone();
        swimmer
            .controller
            .set_feel(Feel::default().with_fall_speed(1.0));
        swimmer.hold("", 1);
        player.hold("r", 1);
        assert_eq!((player.speeds().1, swimmer.speeds().1), (0.75, 1.0));
    }
}

#[test]
fn it_keeps_sliding_down_a_face_that_is_too_steep_to_stand_on() {
    for rise in [3, 5, 9] {
        let mut scene = Scene::default();
        let face = Shape::from_fn(100, 300, |x, y| x >= (299 - y) / rise).unwrap();
        scene.put(Collider::solid(face));
        let mut player = Player::new(scene, -4, 0, Feel::default().with_fall_speed(1.0));
        player.until("r", |player| player.stance() == Stance::WallSliding);
        for tick in 0..60 {
            player.hold("r", 1);
            assert_eq!(
                player.stance(),
                Stance::WallSliding,
                "{rise}:1, tick {tick}"
            );
        }
    }
}

#[test]
fn a_gate_is_a_wall_from_the_side_that_it_stops() {
    for (down, is_wall) in [(Side::Right, true), (Side::Left, false)] {
        let mut scene = Scene::default();
        scene.put(
            Collider::one_way(rect(8, 400))
                .at((4, -200))
                .with_down(down),
        );
        let mut player = Player::new(scene, 0, 0, Feel::default());
        player.hold("r", 3);
        assert_eq!(player.stance() == Stance::WallSliding, is_wall);
        player.hold("j", 1);
        assert_eq!(player.events().jumped, is_wall.then_some(Jump::Wall));
    }
}

#[test]
fn a_wall_jump_has_its_speed_reach_and_lock() {
    let feel = Feel::default()
        .with_wall_jump_speed(3.0)
        .with_wall_jump_reach(5)
        .with_wall_jump_lock_ticks(3);
    for gap in 0..7 {
        let mut scene = Scene::default();
        scene.block(4 + gap, -100, 8, 200);
        let mut player = Player::new(scene, 0, 0, feel);
        player.hold("j", 1);
        assert_eq!(player.events().jumped.is_some(), gap < 5);
        if gap < 5 {
            player.hold("rj", 3);
            assert_eq!(player.speeds().0, -3.0);
            player.hold("rj", 1);
            assert!(player.speeds().0 > -3.0);
        }
    }
}

#[test]
fn a_wall_jump_still_works_for_its_grace_time() {
    for (side, button) in SIDES {
        for late in 0..8 {
            let (mut player, wall) = beside_wall(side, Feel::default().with_wall_coyote_ticks(5));
            player.hold(button, 5);
            player.scene.remove(wall).unwrap();
            (0..late).for_each(|_| drop(player.hold("", 1)));
            player.hold("j", 1);
            assert_eq!(player.speeds().0 == -2.0 * side as f32, late < 5, "{late}");
        }
    }
}

#[test]
fn it_climbs_a_wall_and_pulls_up_over_the_top() {
    for (figure, (side, _)) in figures()
        .map(|it| SIDES.map(|side| (it.clone(), side)))
        .concat()
    {
        for speed in [0.3, 0.75, 2.5, 9.0] {
            // Upright, and leaning away too steeply to walk.
            for lean in [1000, 5] {
                let mut scene = Scene::flat();
                let wall = Shape::from_fn(400, 40, |x, y| x >= (39 - y) / lean).unwrap();
                let (wall, x) = if side > 0 {
                    (wall, 4)
                } else {
                    (wall.flipped_x(), -404)
                };
                let wall = scene.put(Collider::solid(wall).at((x, GROUND - 40)));
                let feel = CLIMBER.with_wall_climb_speed(speed);
                let mut player = Player::shaped(scene, figure.clone(), (0, GROUND), feel);
                player.hold(if side > 0 { "r" } else { "l" }, 10);
                assert_eq!(player.rests("g").1, Stance::Grounded);
                player.hold("gu", 1);
                assert_eq!(player.events().grabbed, Some(wall));
                player.until("gu", |player| player.at().1 < GROUND - 10);
                assert_eq!(player.rests("g").1, Stance::WallClimbing);
                let case = format!("{speed} {lean} {figure:?}");
                let below = player.at().1 - (GROUND - 40);
                assert_eq!(player.peak("gu", 200).0, below, "{case}");
                let ((_, y), stance) = player.rests("gu");
                assert_eq!((y, stance), (GROUND - 40, Stance::Grounded), "{case}");
            }
        }
    }
}

#[test]
fn it_climbs_down_lets_go_and_jumps() {
    let (mut off, _) = beside_wall(1, Feel::default());
    off.hold("g", 1);
    assert_eq!(off.stance(), Stance::Airborne);
    let (mut holding, _) = beside_wall(1, CLIMBER);
    holding.hold("gd", 8);
    assert_eq!(holding.rests("g"), ((0, 6), Stance::WallClimbing));
    for (buttons, jump, vx) in [
        ("", None, 0.0),
        ("gj", Some(Jump::Climbing), 0.0),
        ("glj", Some(Jump::Wall), -2.0),
    ] {
        let mut player = holding.clone();
        player.hold(buttons, 1);
        assert_eq!((player.events().jumped, player.speeds().0), (jump, vx));
        assert_eq!(player.stance(), Stance::Airborne);
        assert_eq!(player.scene.attached_to(player.body()), Ok(None));
    }
    assert_eq!(holding.peak("gj", 20).0, 28);
    assert_eq!(holding.rests("g"), ((0, -22), Stance::WallClimbing));
}

#[test]
fn a_moving_wall_takes_the_climber_along() {
    for velocity in [(3.0, 0.0), (-2.5, 0.0), (0.4, -1.5), (0.0, 5.0)] {
        let (mut player, wall) = beside_wall(1, CLIMBER);
        player.hold("g", 1);
        for tick in 1..=40 {
            player.scene.drive(wall, velocity);
            player.hold("gu", 1);
            let (x, y) = player.scene.at(wall);
            assert_eq!(player.at(), (x - 4, y + 1000 - tick * 3 / 4));
        }
    }
}

#[test]
fn a_door_that_closes_on_its_middle_lets_it_out_on_the_side_that_it_was_going_to() {
    for (buttons, speed, x) in [
        ("l", 0, -4),
        ("r", -1, 4),
        ("", 1, 4),
        ("", -1, -4),
        ("", 0, 0),
    ] {
        let mut scene = Scene::flat();
        scene.block(-1, GROUND - 40, 2, 40);
        let mut player = Player::shaped(scene, footed(rect(6, 12)), (0, GROUND), Feel::default());
        player.controller.set_velocity((speed, 0)).unwrap();
        let moved = player.hold(buttons, 1);
        assert_eq!((moved.position.x, moved.stuck), (x, x == 0));
    }
}
