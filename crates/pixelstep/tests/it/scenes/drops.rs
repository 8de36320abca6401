//! A drop goes through the one-ways that it began on, and no others.

use pixelstep::{Collider, Id, Kind};

use super::props::{SLOPES, boxy, heroes, ramp, slab};
use crate::support::GRAVITY;
use crate::turned::{Turned, every_way};

/// Drops from rest under plain gravity, and returns what it then lands on.
fn drop(scene: &mut Turned, hero: Id, vx: f32, (plank, speed): (Id, (f32, f32))) -> Option<Id> {
    assert_eq!(scene.world.drop_through(hero), Ok(true));
    (1..=60).find_map(|tick| {
        scene.drive(plank, speed);
        scene.go(hero, (vx, GRAVITY * tick as f32)).floor
    })
}

#[test]
fn a_drop_goes_through_a_one_way_however_that_moves() {
    every_way(|scene| {
        for vy in [-3.0, -0.5, 0.0, 0.5, 1.0, 2.5, 4.0] {
            for (hero, vx) in heroes().into_iter().zip([0.0, 1.5]) {
                let mut scene = scene.clone();
                let plank = scene.put(slab(Kind::OneWay, -300, 0, 600, 4));
                let below = scene.put(slab(Kind::OneWay, -300, 300, 600, 4));
                let hero = scene.land(hero, 0);
                let floor = drop(&mut scene, hero, vx, (plank, (0.5, vy)));
                assert_eq!(floor, Some(below), "at {vy}");
            }
        }
    });
}

#[test]
fn a_drop_goes_through_a_ramp_at_any_speed_of_either() {
    every_way(|scene| {
        for slope in SLOPES {
            let low = Collider::body(boxy(10, 6));
            for hero in heroes().into_iter().chain([low]) {
                for (vx, speed) in [
                    (-1.5, 0.0),
                    (-3.0, 0.0),
                    (1.5, 0.0),
                    (0.0, 1.0),
                    (-1.0, 1.0),
                ] {
                    let mut scene = scene.clone();
                    let plank = scene.put(ramp(Kind::OneWay, slope));
                    let below = scene.put(slab(Kind::OneWay, -300, 60, 600, 4));
                    let hero = scene.land(hero.clone(), 80);
                    let floor = drop(&mut scene, hero, vx, (plank, (speed, 0.0)));
                    assert_eq!(floor, Some(below), "{slope:?} at {speed}, running at {vx}");
                }
            }
        }
    });
}

#[test]
fn the_next_one_way_holds() {
    every_way(|scene| {
        for gap in [4, 8, 20] {
            let mut scene = scene.clone();
            let plank = scene.put(slab(Kind::OneWay, -50, 0, 100, 1));
            let below = scene.put(slab(Kind::OneWay, -50, gap, 100, 1));
            let hero = scene.land(super::props::hero(), 0);
            assert_eq!(
                drop(&mut scene, hero, 0.0, (plank, (0.0, 0.0))),
                Some(below)
            );
        }
    });
}
