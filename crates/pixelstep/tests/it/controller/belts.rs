//! Belts and wind.

use pixelstep::{Collider, Feel, Shape};

use super::player::{Player, SIDES, block, on_flat};
use crate::support::{GROUND, Scene, rect};

fn on_belt(speed: f32) -> Player {
    let mut scene = Scene::default();
    let belt = Collider::solid(rect(2000, 8)).at((-1000, GROUND));
    scene.put(belt.with_surface_speed(speed));
    Player::new(scene, 0, GROUND, Feel::default())
}

#[test]
fn a_jump_keeps_a_belts_speed_and_lands_without_a_skid() {
    for speed in [2.0, -0.75] {
        let mut player = on_belt(speed);
        for tick in 1..=60 {
            let x = player.hold("j", 1).position.x;
            assert_eq!(x, (speed * tick as f32) as i32, "tick {tick}");
        }
        assert_eq!((player.at().1, player.speeds()), (GROUND, (0.0, 0.0)));
    }
}

#[test]
fn it_can_run_from_or_stay_at_a_wall_whichever_way_it_is_pushed() {
    for (side, towards) in SIDES {
        let away = if side > 0 { "l" } else { "r" };
        let pushed = |speed: f32| {
            let speed = speed * side as f32;
            [on_belt(speed), on_flat(Feel::default().with_wind(speed))].map(|mut player| {
                block(&mut player.scene, side, 4, GROUND - 40, 8, 40);
                player
            })
        };
        for mut player in pushed(1.0) {
            player.hold("", 5);
            player.hold(away, 26);
            assert_eq!(
                (player.at().0, player.speeds().0),
                (-10 * side, -1.5 * side as f32)
            );
        }
        for mut player in pushed(-1.0) {
            player.hold(towards, 20);
            assert_eq!(player.rests(towards).0, (0, GROUND));
        }
    }
}

#[test]
fn a_drop_outruns_a_sloping_belt() {
    let mut scene = Scene::default();
    let ramp = Shape::from_fn(200, 400, |x, y| y / 2 == x).unwrap();
    scene.put(Collider::one_way(ramp).with_surface_speed(3.0));
    let mut player = Player::new(scene, 14, 20, Feel::default());
    assert!(player.hold("", 5).floor.is_some());
    player.hold("dj", 1);
    assert!((0..40).all(|_| player.hold("", 1).floor.is_none()));
}
