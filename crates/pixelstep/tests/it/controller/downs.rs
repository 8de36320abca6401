//! Other ways down, and none. The property tests play whole turned worlds.

use pixelstep::{Feel, Rules, Side, Stance};

use super::player::{Player, on_flat};
use crate::support::{GROUND, Scene};

#[test]
fn the_buttons_turn_with_a_body_on_a_wall_and_left_stays_left_upside_down() {
    for (down, right) in [
        (Side::Bottom, (1.5, 0.0)),
        (Side::Top, (1.5, 0.0)),
        (Side::Left, (0.0, 1.5)),
        (Side::Right, (0.0, -1.5)),
    ] {
        let mut scene = Scene::default();
        for (x, y, width, height) in [(-100, -100, 200, 8), (-100, 92, 200, 8)] {
            scene.block(x, y, width, height);
            scene.block(y, x, height, width);
        }
        let mut player = Player::new(scene, 0, 0, Feel::default());
        player
            .scene
            .0
            .set_down(player.controller.body(), down)
            .unwrap();
        player.until("", |player| player.stance() == Stance::Grounded);
        let (x, y) = player.at();
        let up = down.opposite().unit();
        assert_eq!(
            player.clone().hold("j", 15).position,
            (x + 28 * up.x, y + 28 * up.y).into()
        );
        player.hold("r", 10);
        assert_eq!(player.speeds(), right);
        player.hold("d", 10);
        assert_eq!(player.rests("d").1, Stance::Crouching);
    }
}

#[test]
fn a_flip_keeps_the_velocity_in_the_world() {
    let mut player = on_flat(Feel::default());
    player.hold("rj", 10);
    let (vx, vy) = player.speeds();
    player
        .scene
        .0
        .set_down(player.controller.body(), Side::Top)
        .unwrap();
    player.hold("r", 1);
    assert_eq!(player.speeds().0, vx);
    assert!((player.speeds().1 - (vy - 0.25)).abs() < 0.01);
    player.controller.set_velocity((1, -8)).unwrap();
    player.hold("", 5);
    assert_eq!(player.speeds().1, -8.0);
}

#[test]
fn it_stands_up_after_a_flip_in_a_crawlway() {
    let mut scene = Scene::flat();
    scene.block(-50, GROUND - 40, 100, 20);
    scene.block(10, GROUND - 20, 40, 6);
    let mut player = Player::new(scene, 0, GROUND, Feel::default());
    let flip = |player: &mut Player, down| {
        player
            .scene
            .0
            .set_down(player.controller.body(), down)
            .unwrap()
    };
    flip(&mut player, Side::Top);
    player.hold("", 20);
    player.hold("d", 1);
    player.scene.block(-50, GROUND - 14, 70, 14);
    flip(&mut player, Side::Bottom);
    player.hold("", 5);
    assert_eq!(player.stance(), Stance::Crouching);
    player.until("l", |player| player.stance() == Stance::Grounded);
    assert_eq!(player.at().1, GROUND);
}

#[test]
fn a_top_down_body_runs_and_dashes_in_eight_directions_and_does_not_fall_or_jump() {
    let mut player = Player::new(Scene::flat(), 0, 0, Feel::default().with_dash_ticks(5));
    player
        .scene
        .0
        .set_rules(player.controller.body(), Rules::top_down())
        .unwrap();
    player.hold("", 1);
    assert_eq!(player.rests("j"), ((0, 0), Stance::Grounded));
    player.hold("ld", 10);
    let (vx, vy) = player.speeds();
    assert!(vx == -vy && (vx.hypot(vy) - 1.5).abs() < 0.001);
    player.hold("u", 15);
    assert_eq!(player.speeds(), (0.0, -1.5));
    for _ in 0..2 {
        player.hold("", 10);
        let (x, y) = player.at();
        assert_eq!(player.hold("x", 5).position, (x, y - 20).into());
    }
    player.hold("d", 300);
    let x = player.at().0;
    assert_eq!(player.rests("d"), ((x, GROUND), Stance::Grounded));
}
