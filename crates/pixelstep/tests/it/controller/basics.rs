//! Running, jumping and the abilities that are on from the start.

use pixelstep::{Collider, Feel, Input, Shape, Stance};

use super::player::{LADDER, Player, on_flat};
use crate::support::{GROUND, Scene, rect};

#[test]
fn a_held_jump_reaches_its_height_on_its_tick() {
    for height in [1, 2, 7, 28, 33, 100, 1000] {
        for ticks in [1, 2, 9, 15, 40, 255] {
            let mut player = on_flat(
                Feel::default()
                    .with_jump_height(height)
                    .with_ticks_to_apex(ticks),
            );
            let (reached, when) = player.peak("rj", usize::from(ticks) + 20);
            assert_eq!(reached, i32::from(height), "in {ticks} ticks");
            assert_eq!(when, usize::from(ticks), "to {height} px");
        }
    }
}

#[test]
fn letting_go_cuts_a_jump_unless_that_is_off() {
    let height = |feel| {
        let mut player = on_flat(feel);
        player.peak("j", 1).0 + player.peak("", 30).0
    };
    assert_eq!(
        [true, false].map(|on| height(Feel::default().with_variable_jump(on))),
        [9, 28]
    );
}

#[test]
fn running_reaches_its_speed_in_its_ticks_and_stops_again() {
    let mut player = on_flat(Feel::default());
    for (buttons, ticks, speed) in [
        ("r", 5, 1.25),
        ("r", 1, 1.5),
        ("r", 9, 1.5),
        ("", 6, 0.0),
        ("lr", 3, 0.0),
    ] {
        player.hold(buttons, ticks);
        assert_eq!(player.controller.velocity().x(), speed);
    }
}

#[test]
fn coyote_time_lasts_its_ticks_and_gives_a_whole_jump() {
    for late in 0..8 {
        let mut scene = Scene::default();
        scene.block(-20, GROUND, 40, 1);
        let mut player = Player::new(scene, 0, GROUND, Feel::default().with_wall_jump(false));
        while player.hold("r", 1).floor.is_some() {}
        (0..late).for_each(|_| drop(player.hold("r", 1)));
        assert_eq!(player.peak("rj", 20).0 == 28, late < 6, "{late} ticks late");
    }
}

#[test]
fn an_early_press_waits_its_ticks_and_holding_does_not_bounce() {
    let falling = || Player::new(Scene::flat(), 0, GROUND - 60, Feel::default());
    let mut probe = falling();
    let landing = (1..).find(|_| probe.hold("", 1).floor.is_some()).unwrap();
    for early in 1..8 {
        let mut player = falling();
        player.hold("", landing - early);
        player.hold("j", early);
        assert_eq!(
            player.peak("j", 20).0 == 28,
            early <= 5,
            "{early} ticks early"
        );
        player.hold("j", 40);
        assert_eq!(player.peak("j", 20).0, 0);
    }
}

#[test]
fn a_drop_outruns_sinking_lifts_and_ramps() {
    for (drop_through, sink) in [(true, 0), (true, 5), (false, 0)] {
        let mut scene = Scene::default();
        let lift = scene.one_way(-50, GROUND, 100, 4);
        let mut player = Player::new(
            scene,
            0,
            GROUND,
            Feel::default().with_drop_through(drop_through),
        );
        for tick in 0..12 {
            player.scene.drive(lift, (0, sink));
            player.hold(if tick == 2 { "dj" } else { "" }, 1);
        }
        assert_eq!(
            player.at().1 > player.scene.at(lift).1,
            drop_through,
            "sinking at {sink}"
        );
    }
    let mut scene = Scene::default();
    scene.put(Collider::one_way(
        Shape::from_fn(200, 400, |x, y| y / 2 == x).unwrap(),
    ));
    let mut player = Player::new(scene, 14, 20, Feel::default());
    assert!(player.hold("r", 20).floor.is_some());
    player.hold("rdj", 1);
    assert!((0..40).all(|_| player.hold("r", 1).floor.is_none()));
}

#[test]
fn a_jump_keeps_a_lifts_upward_and_sideways_speed_but_not_its_fall() {
    let take_off = |lift_velocity: (f32, f32), on| {
        let mut scene = Scene::default();
        let lift = scene.block(-50, GROUND, 100, 4);
        let mut player = Player::new(scene, 0, GROUND, Feel::default().with_lift_momentum(on));
        player.scene.drive(lift, lift_velocity);
        player.hold("j", 1);
        player.controller.velocity()
    };
    let plain = take_off((0.0, 0.0), true).y();
    assert_eq!(take_off((2.5, -1.5), true), (2.5, plain - 1.5).into());
    assert_eq!(take_off((-2.5, 1.5), true), (-2.5, plain).into());
    assert_eq!(take_off((2.5, -1.5), false), (0.0, plain).into());
}

#[test]
fn a_jump_on_a_moving_lift_comes_down_on_the_same_spot() {
    let mut scene = Scene::default();
    let lift = scene.block(-16, GROUND, 32, 4);
    let mut player = Player::new(scene, 0, GROUND, Feel::default());
    for _ in 0..60 {
        player.scene.drive(lift, (1, 0));
        player.hold("j", 1);
    }
    assert_eq!(player.at(), (60, GROUND));
}

#[test]
fn walls_slow_a_fall_and_kick_back_unless_that_is_off() {
    for on in [true, false] {
        let mut scene = Scene::default();
        scene.block(4, 0, 8, 1000);
        let mut player = Player::new(
            scene,
            0,
            100,
            Feel::default().with_wall_slide(on).with_wall_jump(on),
        );
        player.hold("r", 30);
        assert_eq!(
            player.controller.velocity().y(),
            if on { 0.75 } else { 3.0 }
        );
        assert_eq!(player.controller.stance() == Stance::WallSliding, on);
        assert_eq!(player.peak("rj", 15).0 == 28, on);
        assert_eq!(player.at().0 < -15, on);
    }
}

#[test]
fn a_crouch_lasts_until_there_is_room_to_stand() {
    let mut scene = Scene::flat();
    scene.block(10, GROUND - 16, 20, 8);
    let mut player = Player::new(scene, 0, GROUND, Feel::default());
    assert_eq!(player.hold("r", 20).position.x, 6);
    player.hold("rd", 20);
    player.hold("", 5);
    assert_eq!(player.controller.stance(), Stance::Crouching);
    player.hold("r", 60);
    assert_eq!(player.controller.stance(), Stance::Grounded);
    assert_eq!(
        player
            .scene
            .collider(player.controller.body())
            .unwrap()
            .shape()
            .height(),
        12
    );
}

#[test]
fn a_ladder_is_climbed_onto_its_top_and_down_again() {
    for speed in [0.25, 1.0, 1.75, 5.0] {
        let mut scene = Scene::flat();
        scene.put(
            Collider::sensor(rect(8, 40))
                .at((-4, GROUND - 40))
                .with_tag(LADDER),
        );
        scene.one_way(-20, GROUND - 40, 40, 2);
        let mut player = Player::new(scene, 0, GROUND, Feel::default().with_climb_speed(speed));
        let halfway = player.hold("u", 4).position;
        assert_eq!(
            (player.hold("", 20).position, player.controller.stance()),
            (halfway, Stance::Climbing)
        );
        player.hold("u", 200);
        assert_eq!(
            (player.at(), player.controller.stance()),
            ((0, GROUND - 40), Stance::Grounded)
        );
        player.hold("d", 3);
        assert_eq!(player.controller.stance(), Stance::Climbing);
        player.hold("d", 200);
        assert_eq!(
            (player.at(), player.controller.stance()),
            ((0, GROUND), Stance::Crouching)
        );
    }
}

#[test]
fn it_unsticks_itself_unless_that_is_off() {
    for (radius, stuck) in [(4, false), (0, true)] {
        let mut player = Player::new(
            Scene::flat(),
            0,
            GROUND + 3,
            Feel::default().with_unstick_radius(radius),
        );
        assert_eq!(player.hold("", 1).stuck, stuck);
    }
}

#[test]
fn a_spring_is_not_cut_short_like_a_jump() {
    let mut player = on_flat(Feel::default());
    player.controller.set_velocity((0, -6)).unwrap();
    assert_eq!(player.peak("", 40).0, 69);
    assert!(player.controller.set_velocity((f32::NAN, 0.0)).is_err());
}

#[test]
fn a_ground_pound_keeps_its_speed() {
    let mut player = Player::new(Scene::flat(), 0, 0, Feel::default());
    player.controller.set_velocity((0, 8)).unwrap();
    assert_eq!(player.hold("", 10).position.y, 80);
}

#[test]
fn a_failed_update_changes_nothing() {
    let mut player = Player::new(
        Scene::default(),
        0,
        pixelstep::MAX_COORDINATE,
        Feel::default(),
    );
    player.controller.set_velocity((0, 3)).unwrap();
    let before = (player.scene.checksum(), player.controller.clone());
    assert!(
        player
            .controller
            .update(&mut player.scene, Input::default().with_jump(true))
            .is_err()
    );
    assert_eq!((player.scene.checksum(), player.controller), before);
}

#[test]
fn extreme_settings_do_not_overflow() {
    for speed in [f32::NAN, -1.0, f32::INFINITY] {
        for (height, ticks) in [(0, 0), (u16::MAX, 1), (1, u8::MAX)] {
            let feel = Feel::default()
                .with_run_speed(speed)
                .with_fall_speed(speed)
                .with_jump_height(height)
                .with_ticks_to_apex(ticks);
            let mut player = on_flat(feel.with_ticks_to_run(ticks).with_air_ticks_to_run(ticks));
            assert!(!player.hold("rj", 5).stuck && player.controller.velocity().is_valid());
        }
    }
}
