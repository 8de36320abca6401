//! Air jumps, late jumps and the shape of a jump.

use pixelstep::{Feel, Jump, Stance};

use super::player::{Player, ladder, on_flat};
use crate::support::{GROUND, Scene};

#[test]
fn a_late_jump_off_a_rising_lift_is_as_high_as_one_in_time() {
    for late in 0..6 {
        let mut scene = Scene::default();
        let lift = scene.block(-10, GROUND, 20, 2);
        let mut player = Player::new(scene, 0, GROUND, Feel::default());
        player.scene.drive(lift, (0, -2));
        let in_time = player.clone().peak("rj", 40).0;
        while player.hold("r", 1).floor.is_some() {
            player.scene.drive(lift, (0, -2));
        }
        (0..late).for_each(|_| drop(player.hold("r", 1)));
        assert_eq!((player.peak("rj", 40).0, in_time), (66, 66), "{late}");
    }
}

#[test]
fn each_air_jump_is_a_whole_one_until_a_floor_gives_them_back() {
    let mut player = on_flat(Feel::default().with_air_jumps(2));
    for _ in 0..2 {
        for (kind, left) in [(Jump::Floor, 2), (Jump::Air, 1), (Jump::Air, 0)] {
            let (mut whole, mut short) = (player.clone(), player.clone());
            assert_eq!(whole.peak("j", 20), (28, 15));
            assert_eq!(short.peak("j", 1).0 + short.peak("", 20).0, 9);
            player.hold("j", 1);
            assert_eq!(player.events().jumped, Some(kind));
            assert_eq!(player.controller.air_jumps_left(), left);
            player.hold("j", 20);
            player.hold("", 1);
        }
        player.hold("j", 1);
        assert_eq!(player.events().jumped, None);
        player.until("", |player| player.stance() == Stance::Grounded);
    }
}

#[test]
fn late_jumps_and_wall_jumps_use_no_air_jump_and_a_ladder_gives_them_back() {
    let mut scene = Scene::default();
    scene.block(-4, GROUND, 8, 2);
    scene.block(40, 0, 8, 1000);
    let mut player = Player::new(scene, 0, GROUND, Feel::default().with_air_jumps(1));
    let jump = |player: &mut Player, stance| {
        player.until("r", |player| player.stance() == stance);
        player.hold("j", 1);
        (player.events().jumped, player.controller.air_jumps_left())
    };
    assert_eq!(jump(&mut player, Stance::Airborne), (Some(Jump::Coyote), 1));
    assert_eq!(
        jump(&mut player, Stance::WallSliding),
        (Some(Jump::Wall), 1)
    );
    assert_eq!(jump(&mut player, Stance::Airborne), (Some(Jump::Air), 0));
    ladder(&mut player.scene, -100, 0, 140, 1000);
    player.until("u", |player| player.stance() == Stance::Climbing);
    assert_eq!(player.controller.air_jumps_left(), 1);
}

#[test]
fn a_heavier_fall_and_a_lighter_apex_change_the_time_and_not_the_height() {
    let feel = Feel::default().with_fall_speed(20.0);
    let ticks = [
        feel.with_fall_gravity(2.0),
        feel,
        feel.with_apex_gravity(0.25),
    ]
    .map(|feel| {
        let mut player = on_flat(feel);
        assert_eq!(player.peak("j", 15), (28, 15));
        player.until("j", |player| player.stance() == Stance::Grounded)
    });
    assert_eq!(ticks, [11, 16, 25]);
}

#[test]
fn the_gravity_scale_weighs_on_the_rise_and_the_fall() {
    let scaled = |scale| Feel::default().with_gravity_scale(scale);
    assert_eq!(on_flat(scaled(0.5)).peak("j", 60).0, 54);
    let mut player = Player::new(Scene::flat(), 0, 0, scaled(0.0));
    assert_eq!(player.rests(""), ((0, 0), Stance::Airborne));
}
