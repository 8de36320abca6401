//! The speed that a hero keeps from floors and walls that move, or have stopped.

use pixelstep::{Feel, Id, Side, Stance};

use super::player::{Player, SIDES, block};
use crate::support::Scene;

fn on_lift(feel: Feel) -> (Player, Id) {
    let mut scene = Scene::default();
    let lift = scene.one_way(-24, 0, 48, 4);
    (Player::new(scene, 0, 0, feel), lift)
}

fn ride(player: &mut Player, lift: Id, velocity: (f32, f32), buttons: &str, ticks: usize) {
    for _ in 0..ticks {
        player.scene.drive(lift, velocity);
        player.hold(buttons, 1);
    }
}

#[test]
fn a_lift_that_is_no_longer_moved_gives_a_jump_nothing() {
    for velocity in [(2.0, 0.0), (0.0, -2.0)] {
        let (mut player, lift) = on_lift(Feel::default());
        ride(&mut player, lift, velocity, "", 10);
        player.hold("", 60);
        let x = player.at().0;
        assert_eq!((player.peak("j", 40).0, player.at().0), (28, x));
    }
}

#[test]
fn it_drops_through_a_sinking_lift() {
    for vy in [0.5, 2.5] {
        let (mut player, lift) = on_lift(Feel::default());
        ride(&mut player, lift, (0.0, vy), "", 10);
        ride(&mut player, lift, (0.0, vy), "dj", 40);
        assert!(player.at().1 > player.scene.at(lift).1 + 8);
    }
}

#[test]
fn a_dash_straight_up_lands_on_its_spot() {
    let (mut player, lift) = on_lift(Feel::default().with_dash_ticks(8));
    ride(&mut player, lift, (0.5, 0.0), "", 10);
    ride(&mut player, lift, (0.5, 0.0), "ux", 8);
    ride(&mut player, lift, (0.5, 0.0), "", 60);
    assert!((player.at().0 - player.scene.at(lift).0 - 24).abs() <= 1);
}

#[test]
fn a_flip_keeps_the_speed_of_a_lift_or_a_belt() {
    for (speed, belt) in [(2.0, 0.0), (0.0, 2.0)] {
        let (mut player, lift) = on_lift(Feel::default());
        player.scene.set_surface_speed(lift, belt).unwrap();
        ride(&mut player, lift, (speed, 0.0), "", 3);
        let (hero, x) = (player.body(), player.at().0);
        player.scene.set_down(hero, Side::Top).unwrap();
        player.hold("", 10);
        assert_eq!(player.at().0, x + 20);
    }
}

#[test]
fn it_grabs_a_wall_that_recedes_and_holds_on_again_after_a_jump() {
    for (side, towards) in SIDES {
        for speed in [0.5, 1.0, 2.0] {
            let mut scene = Scene::default();
            let wall = block(&mut scene, side, 4, -500, 16, 1000);
            let mut player = Player::new(scene, 0, 0, Feel::default().with_wall_climb(true));
            let velocity = (speed * side as f32, 0.0);
            ride(&mut player, wall, velocity, &format!("{towards}g"), 3);
            assert_eq!(player.stance(), Stance::WallClimbing, "at {speed}");
            for buttons in ["gj".to_owned(), format!("{towards}gj")] {
                let y = player.at().1;
                ride(&mut player, wall, velocity, &buttons, 30);
                assert_eq!(
                    player.stance(),
                    Stance::WallClimbing,
                    "{buttons} at {speed}"
                );
                assert!(player.at().1 < y - 20);
                ride(&mut player, wall, velocity, "g", 1);
            }
        }
    }
}
