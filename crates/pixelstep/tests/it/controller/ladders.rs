//! Ladders: their tops, feet and holes, and those that move.

use pixelstep::{Collider, Feel, Jump, Shape, Stance};

use super::player::{LADDER, Player, SIDES, block, figures, ladder};
use crate::support::{GROUND, Scene, rect};

const TOP: i32 = GROUND - 40;
const SPEEDS: [f32; 5] = [0.3, 1.0, 2.5, 7.0, 30.0];

/// Each figure at each climbing speed.
fn climbers(scene: &Scene, at: (i32, i32)) -> Vec<Player> {
    let feels = SPEEDS.map(|speed| Feel::default().with_climb_speed(speed));
    let players = figures()
        .map(|shape| feels.map(|feel| Player::shaped(scene.clone(), shape.clone(), at, feel)));
    players.concat()
}

fn with_ladder() -> Scene {
    let mut scene = Scene::flat();
    ladder(&mut scene, -8, TOP, 16, 40);
    scene
}

#[test]
fn down_at_the_foot_of_a_ladder_does_not_go_through_the_one_way_that_it_stands_on() {
    let mut scene = Scene::default();
    scene.one_way(-50, GROUND, 100, 4);
    ladder(&mut scene, -8, TOP, 16, 40);
    for mut player in climbers(&scene, (0, GROUND - 20)) {
        player.hold("d", 100);
        assert_eq!(player.rests("d"), ((0, GROUND), Stance::Crouching));
    }
    // On a ramp, the ladder's foot is level with the lowest ground under it.
    let mut scene = Scene::default();
    let ramp = Shape::from_fn(100, 50, |x, y| y == 49 - x / 2).unwrap();
    scene.put(Collider::one_way(ramp).at((-50, GROUND - 25)));
    ladder(&mut scene, -8, TOP, 16, 44);
    for mut player in climbers(&scene, (0, GROUND - 20)) {
        player.hold("d", 100);
        assert_eq!(player.rests("d").1, Stance::Crouching);
    }
}

#[test]
fn a_climb_at_any_speed_ends_on_the_one_way_at_the_top_without_a_hop() {
    // The one-way is level with the top, or lies on it. Its edge may be all that is held.
    for (plank, x) in [(TOP, 0), (TOP - 4, 0), (TOP, 11)] {
        let mut scene = with_ladder();
        scene.one_way(-20, plank, 40, 4);
        for mut player in climbers(&scene, (x, GROUND)) {
            assert_eq!(player.peak("u", 200).0, GROUND - plank);
            assert_eq!(player.rests("u"), ((x, plank), Stance::Grounded));
        }
    }
}

#[test]
fn it_holds_still_at_a_bare_top_and_can_step_off_jump_or_climb_down() {
    let mut scene = with_ladder();
    for (side, _) in SIDES {
        block(&mut scene, side, 8, TOP, 400, 8);
    }
    for mut player in climbers(&scene, (0, GROUND)) {
        assert_eq!(player.peak("u", 200).0, 40);
        for buttons in ["u", ""] {
            assert_eq!(player.rests(buttons), ((0, TOP), Stance::Climbing));
        }
        for (side, button) in SIDES {
            let mut player = player.clone();
            player.until(button, |player| player.at().0 * side > 12);
            player.hold("", 2);
            assert_eq!((player.at().1, player.stance()), (TOP, Stance::Grounded));
        }
        assert_eq!(player.clone().peak("j", 20).0, 28);
        player.hold("d", 200);
        assert_eq!(player.at(), (0, GROUND));
    }
}

#[test]
fn falling_into_a_shaft_with_down_held_climbs() {
    for mut player in climbers(&with_ladder(), (0, TOP - 30)) {
        player.until("d", |player| player.at().1 > TOP);
        player.hold("d", 1);
        assert_eq!(player.stance(), Stance::Climbing);
        assert!(player.events().grabbed.is_some());
    }
}

#[test]
fn a_ladder_held_by_one_pixel_draws_the_body_into_its_hole() {
    for (hole, (side, _)) in [8, 10, 16]
        .into_iter()
        .flat_map(|hole| SIDES.map(|it| (hole, it)))
    {
        let mut scene = Scene::flat();
        ladder(&mut scene, -hole / 2, TOP, hole as u32, 40);
        for (side, _) in SIDES {
            block(&mut scene, side, hole / 2, TOP, 40, 16);
        }
        let edge = side * (hole / 2 + 3);
        for mut player in climbers(&scene, (edge, GROUND)) {
            player.hold("u", 250);
            assert_eq!(player.at().1, TOP, "up a hole of {hole}");
        }
        for mut player in climbers(&scene, (edge, TOP)) {
            player.hold("d", 250);
            assert_eq!(player.at().1, GROUND, "down a hole of {hole}");
        }
    }
}

#[test]
fn a_throw_clears_the_ladder_and_it_can_be_grabbed_again_afterwards() {
    for buttons in ["u", "d"] {
        for speed in [3, -3, 2] {
            let mut player = Player::new(with_ladder(), 0, GROUND, Feel::default());
            player.hold("u", 30);
            player.controller.set_velocity((speed, 0)).unwrap();
            for _ in 0..20 {
                player.hold(buttons, 1);
                assert_ne!(player.stance(), Stance::Climbing);
            }
            assert!(player.at().0.abs() >= 12);
            let back = if speed > 0 { "lu" } else { "ru" };
            player.until(back, |player| player.stance() == Stance::Climbing);
        }
    }
}

#[test]
fn a_moving_ladder_takes_the_climber_along_from_its_first_move() {
    for velocity in [(2.0, 0.0), (-0.75, -1.5), (0.3, 0.4)] {
        let mut scene = Scene::default();
        let rope = ladder(&mut scene, -1, -40, 2, 80);
        let mut player = Player::new(scene, 0, 0, Feel::default());
        player.hold("u", 5);
        assert_eq!(player.scene.attached_to(player.body()), Ok(None));
        for tick in 0..40 {
            player.scene.drive(rope, velocity);
            player.hold(if tick < 20 { "" } else { "u" }, 1);
            let (x, y) = player.scene.at(rope);
            assert_eq!(player.at(), (x + 1, y + 35 - (tick - 19).max(0)));
        }
        player.hold("j", 1);
        assert_eq!(player.events().jumped, Some(Jump::Climbing));
        assert!((player.speeds().0 - velocity.0).abs() < 0.001);
        assert_eq!(player.scene.attached_to(player.body()), Ok(None));
    }
}

#[test]
fn the_games_own_attachment_is_left_alone() {
    let mut scene = with_ladder();
    let hook = scene.put(Collider::sensor(rect(1, 1)));
    let mut player = Player::new(scene, 0, GROUND, Feel::default());
    player
        .scene
        .0
        .attach(player.controller.body(), hook)
        .unwrap();
    player.hold("u", 5);
    player.hold("j", 5);
    assert_eq!(player.scene.attached_to(player.body()), Ok(Some(hook)));
}

#[test]
fn a_ladder_that_is_masked_out_or_switched_off_is_not_climbed() {
    let mut scene = Scene::flat();
    let rungs = Collider::sensor(rect(16, 40)).at((-8, TOP));
    let rungs = scene.put(rungs.with_tag(LADDER).with_layers(2));
    let mut climber = Player::new(scene, 0, GROUND, Feel::default());
    climber.hold("u", 20);
    let changes: [&dyn Fn(&mut Player); 3] = [
        &|it| it.controller.set_ladders(None),
        &|it| it.scene.0.set_mask(it.controller.body(), !2).unwrap(),
        &|it| it.scene.set_enabled(rungs, false).unwrap(),
    ];
    for change in changes {
        let mut player = climber.clone();
        change(&mut player);
        player.hold("u", 40);
        assert_eq!(player.rests("u"), ((0, GROUND), Stance::Grounded));
    }
}
