//! The dash.

use pixelstep::{Controller, Feel, Side, Stance};

use super::player::{Player, SIDES, block, figures, input, on_flat};
use crate::support::{GROUND, Scene};

const DASHER: Feel = Feel::default().with_dash_speed(5.0).with_dash_ticks(8);

fn in_the_air() -> Player {
    Player::new(Scene::flat(), 0, 0, DASHER)
}

#[test]
fn it_goes_at_its_speed_for_its_ticks_in_eight_directions() {
    for (across, x) in [("l", -1), ("", 0), ("r", 1)] {
        for (along, y) in [("u", -1), ("", 0), ("d", 1)] {
            let mut player = in_the_air();
            player.hold(&format!("x{across}{along}"), 1);
            assert!(player.events().dashed);
            // Nothing that is pressed meanwhile changes it.
            player.hold("lj", 7);
            let end = match (x, y) {
                (0, 0) => (40, 0),
                (0, _) | (_, 0) => (40 * x, 40 * y),
                _ => (28 * x, 28 * y),
            };
            assert_eq!((player.at(), player.stance()), (end, Stance::Dashing));
            player.hold("", 1);
            assert_eq!(player.stance(), Stance::Airborne);
            assert!(player.speeds().0.abs() <= 1.5 && player.speeds().1.abs() < 2.0);
        }
    }
}

#[test]
fn with_no_direction_it_goes_the_way_that_it_faces() {
    let (mut walked, mut turned) = (on_flat(DASHER), on_flat(DASHER));
    walked.hold("l", 1);
    walked.hold("", 20);
    turned.controller.set_facing(Side::Left);
    for mut player in [walked, turned] {
        assert_eq!(player.hold("x", 8).position, (-40, GROUND).into());
    }
}

#[test]
fn a_stick_that_is_nearly_upright_aims_straight() {
    for (stick, vx) in [(0.2, 0.0), (0.7, 3.5)] {
        let mut player = in_the_air();
        player.play(input("xu").with_stick(stick));
        assert!((player.speeds().0 - vx).abs() < 0.1);
    }
}

#[test]
fn it_is_ready_at_first_and_after_a_floor_and_needs_a_new_press() {
    let mut player = in_the_air();
    player.hold("x", 10);
    player.hold("", 1);
    player.controller.set_velocity((0, 0)).unwrap();
    player.hold("x", 1);
    assert!(!player.events().dashed && !player.controller.can_dash());
    let mut refilled = player.clone();
    refilled.controller.refill();
    player.until("x", |player| player.stance() == Stance::Grounded);
    player.rests("x");
    for mut player in [player, refilled] {
        player.hold("", 1);
        player.hold("xu", 1);
        assert!(player.events().dashed);
        player.hold("", 8);
        assert!(!player.controller.can_dash());
    }
    let mut off = on_flat(DASHER.with_dash_ticks(0));
    off.hold("", 1);
    off.rests("x");
}

#[test]
fn it_slips_round_corners_and_leaves_the_rules_as_they_were() {
    for (side, button) in SIDES {
        for clip in 1..=6 {
            // By its feet, by its head, and on the way down and up by its side.
            for (x, y, buttons) in [
                (20, -clip, button),
                (20, clip - 32, button),
                (4 - clip, 10, "d"),
                (4 - clip, -42, "u"),
            ] {
                let mut scene = Scene::default();
                block(&mut scene, side, x, y, 100, 20);
                let mut player = Player::new(scene, 0, 0, DASHER);
                let (x, y) = (
                    player.hold(&format!("x{buttons}"), 8).position.x,
                    player.at().1,
                );
                assert_eq!(x.abs().max(y.abs()) == 40, clip <= 4, "{buttons} by {clip}");
                let rules = player.scene.collider(player.body()).unwrap().rules();
                assert_eq!(rules, Controller::RULES);
            }
        }
    }
}

#[test]
fn on_the_ground_it_follows_slopes_and_pushes_crates() {
    for figure in figures() {
        let mut scene = Scene::default();
        scene.terrain(|x| 20 - (x - 40).abs().min(20));
        let mut player = Player::shaped(scene, figure, (15, GROUND), DASHER);
        assert!((0..8).all(|_| player.hold("xr", 1).floor.is_some()));
        assert_eq!(player.at().0, 55);
    }
    let mut player = on_flat(DASHER);
    let crate_ = player.scene.crate_at(10, GROUND);
    player.hold("xr", 8);
    assert_eq!(player.scene.at(crate_).0, 44);
    let rules = player.scene.collider(player.body()).unwrap().rules();
    assert_eq!(rules, Controller::RULES);
}
