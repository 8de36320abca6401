//! What a game can do to a controller, and learn from it.

use std::collections::HashSet;

use pixelstep::{Error, Events, Feel, Jump, MAX_COORDINATE, Stance};

use super::player::{Player, footed, input, on_flat};
use crate::support::{GROUND, Scene, rect};

#[test]
fn adding_velocity_changes_nothing_else() {
    let mut player = on_flat(Feel::default());
    let first = player.peak("j", 1).0;
    player.controller.add_velocity((1, 0)).unwrap();
    assert_eq!(player.speeds().0, 1.0);
    assert_eq!(first + player.peak("", 30).0, 9);

    let mut scene = Scene::default();
    scene.block(-4, GROUND, 8, 2);
    let mut player = Player::new(scene, 0, GROUND, Feel::default());
    player.until("r", |player| player.stance() == Stance::Airborne);
    let before = player.controller.clone();
    player.controller.add_velocity((0, 0)).unwrap();
    let refused = player.controller.add_velocity((f32::NAN, 0.0));
    assert_eq!(
        (refused, &player.controller),
        (Err(Error::InvalidVelocity), &before)
    );
    player.controller.add_velocity((0.5, 0.5)).unwrap();
    assert_eq!(player.peak("j", 20).0, 28);
}

#[test]
fn an_updraft_that_is_weaker_than_gravity_leaves_it_standing() {
    let mut player = on_flat(Feel::default());
    player.hold("", 1);
    for _ in 0..20 {
        player.controller.add_velocity((0.0, -0.2)).unwrap();
        player.hold("d", 1);
        assert_eq!(
            (player.stance(), player.events()),
            (Stance::Crouching, Events::default())
        );
    }
}

#[test]
fn a_called_jump_works_anywhere_with_the_usual_heights() {
    let mut falling = Player::new(Scene::flat(), 0, 0, Feel::default().with_dash_ticks(9));
    falling.hold("j", 20);
    let mut dashing = falling.clone();
    dashing.hold("xj", 2);
    for mut player in [falling, dashing] {
        player.controller.jump();
        assert_eq!(player.clone().peak("j", 20), (28, 15));
        let first = player.peak("", 1).0;
        assert_eq!(player.events().jumped, Some(Jump::Forced));
        assert_eq!(first + player.peak("", 20).0, 9);
    }
}

#[test]
fn ignored_buttons_do_nothing_for_their_ticks_and_are_no_presses_afterwards() {
    let mut player = on_flat(Feel::default().with_dash_ticks(9));
    player.controller.ignore_buttons(10);
    player.hold("rjxd", 10);
    assert_eq!((player.at(), player.speeds()), ((0, GROUND), (0.0, 0.0)));
    player.hold("rjx", 1);
    assert_eq!(
        (player.speeds(), player.stance()),
        ((0.25, 0.0), Stance::Grounded)
    );
}

#[test]
fn each_event_is_told_once() {
    let mut scene = Scene::flat();
    let roof = scene.block(-50, GROUND - 30, 100, 8);
    let mut player = Player::new(scene, 0, GROUND, Feel::default());
    let mut events = Vec::new();
    for _ in 0..60 {
        player.hold("j", 1);
        let it = player.events();
        if it != Events::default() {
            events.push((
                it.jumped,
                it.bumped,
                it.landed.map(|speed| speed.y().round()),
            ));
        }
    }
    let expected = [
        (Some(Jump::Floor), None, None),
        (None, Some(roof), None),
        (None, None, Some(2.0)),
    ];
    assert_eq!(events, expected);
}

#[test]
fn controllers_that_will_behave_alike_are_equal_and_hash_alike() {
    let (mut still, mut jumped) = (on_flat(Feel::default()), on_flat(Feel::default()));
    still.hold("", 1);
    jumped.hold("j", 1);
    let mut seen = HashSet::from([still.controller]);
    assert!(seen.insert(jumped.controller.clone()));
    jumped.until("", |player| player.events().landed.is_some());
    jumped.hold("", 1);
    assert!(!seen.insert(jumped.controller));
}

#[test]
fn a_failed_update_of_a_ghost_changes_nothing() {
    let mut player = Player::new(
        Scene::default(),
        0,
        MAX_COORDINATE,
        Feel::default().with_dash_ticks(3),
    );
    let other = player.scene.hero(0, 0);
    player.controller.set_crouch(Some(footed(rect(8, 6))));
    let before = (player.scene.checksum(), player.controller.clone());
    for body in [other, player.body()] {
        let mut ghost = player.scene.ghost(body).unwrap();
        assert!(
            player
                .controller
                .update_ghost(&mut ghost, input("xd"))
                .is_err()
        );
        let plan = ghost.into_plan();
        player.scene.commit(&plan).unwrap();
        assert_eq!((player.scene.checksum(), player.controller.clone()), before);
    }
}

#[test]
fn a_driven_tick_keeps_the_stance_and_the_velocity_true() {
    let mut player = on_flat(Feel::default());
    let drive = |it: &mut Player, velocity| it.controller.drive(&mut it.scene, velocity);
    drive(&mut player, (3.0, -5.0)).unwrap();
    assert_eq!(
        (player.at(), player.speeds()),
        ((3, GROUND - 5), (3.0, -5.0))
    );
    assert_eq!(player.stance(), Stance::Airborne);
    assert!(player.clone().peak("", 30).0 > 40);
    assert_eq!(
        drive(&mut player, (f32::NAN, 0.0)),
        Err(Error::InvalidVelocity)
    );
    drive(&mut player, (1.0, 9.0)).unwrap();
    assert_eq!(
        (player.stance(), player.speeds()),
        (Stance::Grounded, (1.0, 0.0))
    );
    assert_eq!(player.events().landed, Some((1, 9).into()));
}
