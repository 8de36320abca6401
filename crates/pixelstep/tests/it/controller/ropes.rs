//! Swinging on a rope.

use pixelstep::{Error, Feel, Id, Stance};

use super::player::{Player, SIDES, block};
use crate::support::Scene;

/// With its middle at `(x, y)` from the corner of the pixel that it is hooked to, in a roof.
fn hooked(side: i32, (x, y): (i32, i32)) -> (Player, Id) {
    let mut scene = Scene::default();
    let roof = scene.block(-300, -9, 600, 10);
    let mut player = Player::new(scene, side * x, y + 6, Feel::default());
    player
        .controller
        .hook(&player.scene, roof, (side.min(0), 0))
        .unwrap();
    (player, roof)
}

fn reach(player: &Player) -> f32 {
    (player.at().0 as f32).hypot(player.at().1 as f32 - 6.0)
}

/// The least `y` that it has on each side.
fn tops(player: &mut Player, buttons: &str, ticks: usize) -> [i32; 2] {
    let path: Vec<_> = (0..ticks)
        .map(|_| player.hold(buttons, 1).position)
        .collect();
    [-1, 1].map(|side| {
        path.iter()
            .filter(|it| it.x * side > 0)
            .map(|it| it.y)
            .min()
            .unwrap()
    })
}

#[test]
fn a_swing_keeps_its_height_and_is_the_same_in_a_mirror() {
    let ends = SIDES.map(|(side, _)| {
        let (mut player, _) = hooked(side, (-64, 48));
        player.hold("", 2000);
        assert!(
            tops(&mut player, "", 150)
                .iter()
                .all(|top| (top - 54).abs() <= 1)
        );
        assert!((reach(&player) - 80.0).abs() < 2.0 && player.stance() == Stance::Swinging);
        (player.at().0 * side, player.at().1)
    });
    assert_eq!(ends[0], ends[1]);
}

#[test]
fn pumping_goes_higher_and_a_release_keeps_the_speed() {
    let (mut player, _) = hooked(1, (0, 80));
    for _ in 0..240 {
        player.hold(if player.speeds().0 < 0.0 { "l" } else { "r" }, 1);
    }
    assert!(tops(&mut player, "", 150)[0] < 66);
    player.until("", |it| it.at().0 > 10 && it.speeds().0 > 2.0);
    let (x, y) = player.speeds();
    player.controller.unhook();
    assert_eq!(
        (player.speeds(), player.stance()),
        ((x, y), Stance::Airborne)
    );
    player.hold("", 30);
    assert_eq!(player.speeds().0, x);
}

#[test]
fn it_reels_in_and_out_and_falls_freely_while_slack() {
    let (mut player, _) = hooked(1, (0, 80));
    player.hold("u", 30);
    player.hold("", 30);
    assert!((reach(&player) - 50.0).abs() < 2.0, "{}", reach(&player));
    player.hold("d", 50);
    player.hold("", 30);
    assert!((reach(&player) - 100.0).abs() < 2.0, "{}", reach(&player));
    player.controller.set_velocity((0, -4)).unwrap();
    assert_eq!(player.peak("", 20).0 / 3, 10);
    player.hold("", 30);
    assert!((reach(&player) - 100.0).abs() < 2.0);
    player.hold("u", 200);
    assert!(reach(&player) < 14.0 && player.speeds().1.abs() < 1.0);
}

#[test]
fn it_wraps_once_round_a_corner_and_unwraps_at_its_old_height() {
    for (side, _) in SIDES {
        let (mut player, _) = hooked(side, (-70, 70));
        block(&mut player.scene, side, 8, 20, 30, 16);
        let mut most = 0;
        for _ in 0..600 {
            player.hold("", 1);
            let rope = player.controller.rope(&player.scene);
            most = most.max(rope.len());
            assert!(
                rope.len() == 1 || rope[1].y == 36 && player.at().0 * side > 0,
                "{rope:?}"
            );
        }
        assert_eq!(most, 2);
        let top = tops(&mut player, "", 150);
        assert!(top.iter().all(|top| (top - 76).abs() <= 3), "{top:?}");
    }
}

#[test]
fn it_follows_an_anchor_that_moves_or_turns_and_lets_go_of_one_that_is_removed() {
    let (mut player, roof) = hooked(1, (0, 40));
    for _ in 0..100 {
        player.scene.drive(roof, (0.0, -0.5));
        player.hold("", 1);
    }
    assert!((player.at().1 + 4).abs() <= 1, "{:?}", player.at());
    player.scene.turn_platform_to(roof, -1.0).unwrap();
    assert_eq!(player.controller.rope(&player.scene), [(0, -55).into()]);
    player.scene.remove(roof).unwrap();
    player.hold("", 1);
    assert_eq!(
        (player.controller.rope_length(), player.stance()),
        (None, Stance::Airborne)
    );
}

#[test]
fn a_bad_hook_changes_nothing() {
    let (mut player, roof) = hooked(1, (0, 40));
    let (before, body) = (player.controller.clone(), player.body());
    let mut hook = |anchor, x| player.controller.hook(&player.scene, anchor, (x, 0));
    assert_eq!(hook(roof, 5000), Err(Error::RopeTooLong));
    assert_eq!(hook(roof, i32::MAX), Err(Error::OutOfRange));
    assert_eq!(hook(body, 0), Err(Error::AttachedToItself(body)));
    assert_eq!(player.controller, before);
}
