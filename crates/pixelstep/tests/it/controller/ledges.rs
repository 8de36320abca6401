//! Hanging from ledges.

use pixelstep::{Feel, Id, Jump, Stance};

use super::player::{Player, SIDES, block, figures};
use crate::support::Scene;

/// Each figure on each side, hanging from a block whose top is at y = 0 and that moves so fast.
fn hanging(velocity: (f32, f32), scene: impl Fn(&mut Player, Id, i32)) {
    for ((side, towards), shape) in SIDES
        .into_iter()
        .flat_map(|it| figures().map(|shape| (it, shape)))
    {
        for height in [-30, -9, 2] {
            let mut world = Scene::default();
            let ledge = block(&mut world, side, 4, 0, 60, 60);
            let feel = Feel::default().with_ledge_grab(true);
            let mut player = Player::shaped(world, shape.clone(), (0, height + 12), feel);
            // A head that starts level with the ledge must catch it as well as one that falls to it.
            let buttons = if height < 0 { "g" } else { towards };
            for _ in 0..40 {
                if player.stance() == Stance::Hanging {
                    player.scene.drive(ledge, velocity);
                }
                player.hold(buttons, 1);
            }
            assert_eq!(player.stance(), Stance::Hanging, "from {height}");
            assert_eq!(player.at().1, player.scene.at(ledge).1 + 12);
            scene(&mut player, ledge, side);
        }
    }
}

#[test]
fn it_hangs_with_no_button_and_drops_with_down() {
    hanging((0.0, 0.0), |player, _, _| {
        assert_eq!(player.rests(""), ((0, 12), Stance::Hanging));
        player.hold("d", 1);
        player.hold("g", 20);
        assert!(player.at().1 > 30);
    });
}

#[test]
fn it_climbs_up_on_to_a_still_or_moving_ledge() {
    for velocity in [(0.0, 0.0), (1.5, -0.5), (-1.0, 2.0)] {
        hanging(velocity, |player, ledge, _| {
            for tick in 0..20 {
                player.scene.drive(ledge, velocity);
                player.hold(if tick == 0 { "u" } else { "" }, 1);
            }
            if velocity.1 <= 0.0 {
                assert_eq!(player.scene.floor(player.body()), Ok(Some(ledge)));
            }
            for _ in 0..30 {
                player.scene.drive(ledge, velocity);
                player.hold("", 1);
            }
            assert_eq!(
                (player.stance(), player.at().1),
                (Stance::Grounded, player.scene.at(ledge).1)
            );
        });
    }
}

#[test]
fn it_jumps_up_or_away_and_does_not_climb_under_a_roof() {
    hanging((0.0, 0.0), |player, _, side| {
        assert_eq!(player.clone().peak("j", 20).0, 28);
        let mut kicker = player.clone();
        kicker.hold(if side > 0 { "lj" } else { "rj" }, 1);
        assert_eq!(kicker.events().jumped, Some(Jump::Wall));
        block(&mut player.scene, side, 4, -20, 60, 12);
        assert_eq!(player.rests("u").1, Stance::Hanging);
    });
}

#[test]
fn it_falls_when_the_ledge_goes_and_catches_nothing_by_default() {
    hanging((0.0, 0.0), |player, ledge, _| {
        let mut plain = player.clone();
        plain.controller.set_feel(Feel::default());
        player.scene.remove(ledge).unwrap();
        assert!([player, &mut plain].map(|it| it.hold("g", 20).position.y > 30) == [true; 2]);
    });
}
