//! Swimming.

use pixelstep::{Collider, Feel, Id, Jump, Stance};

use super::player::{Player, figures};
use crate::support::{GROUND, Scene, rect};

const WATER: u64 = 9;

/// Above a pool whose surface is at y = 0.
fn pools(feel: Feel) -> [(Player, Id); 2] {
    figures().map(|shape| {
        let mut scene = Scene::flat();
        let pool = Collider::sensor(rect(2000, GROUND as u32)).at((-1000, 0));
        let pool = scene.put(pool.with_tag(WATER));
        let mut player = Player::shaped(scene, shape, (0, -10), feel);
        player.controller.set_water(Some(WATER));
        (player, pool)
    })
}

#[test]
fn a_dive_slows_to_the_waters_speed_and_a_current_takes_it_along() {
    for (mut player, pool) in pools(Feel::default()) {
        player.controller.set_velocity((0, 4)).unwrap();
        player.scene.set_surface_speed(pool, -0.5).unwrap();
        player.hold("", 90);
        let (x, y) = player.speeds();
        assert!(x == -0.5 && (y - 0.44).abs() < 0.01, "{x}, {y}");
        assert_eq!(player.stance(), Stance::Swimming);
        player.hold("r", 90);
        assert_eq!(player.speeds().0, 0.5);
    }
}

#[test]
fn a_buoyant_body_floats_still() {
    for (mut player, _) in pools(Feel::default().with_buoyancy(1.5)) {
        player.hold("", 300);
        for _ in 0..100 {
            assert!((7..=9).contains(&player.hold("", 1).position.y));
            assert_eq!(player.stance(), Stance::Swimming);
        }
    }
}

#[test]
fn strokes_take_it_up_from_the_bottom_and_it_leaps_out() {
    for (mut player, _) in pools(Feel::default()) {
        player.until("d", |it| it.at().1 == GROUND);
        player.hold("j", 1);
        assert_eq!(player.events().jumped, Some(Jump::Stroke));
        let leapt = (0..60).any(|_| {
            player.hold("", 7);
            player.hold("j", 1);
            player.events().jumped == Some(Jump::Leap)
        });
        assert!(leapt);
        player.hold("j", 14);
        assert!(player.at().1 <= -16 && player.stance() == Stance::Airborne);
    }
}

#[test]
fn it_wades_through_shallows_at_a_run() {
    for (mut player, pool) in pools(Feel::default()) {
        player.scene.teleport(pool, (-1000, GROUND - 5)).unwrap();
        player.hold("r", 120);
        assert_eq!(
            (player.stance(), player.speeds()),
            (Stance::Grounded, (1.5, 0.0))
        );
    }
}
