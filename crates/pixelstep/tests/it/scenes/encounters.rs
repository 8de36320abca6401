//! The game is told what its passengers meet.

use pixelstep::{Collider, Id, Kind, Side};

use super::props::*;
use crate::turned::every_way;

#[test]
fn a_rider_that_is_carried_into_a_post_is_reported() {
    every_way(|scene| {
        let post = scene.put(block(20, -30, 2, 29));
        for (kind, hero) in GROUNDS
            .into_iter()
            .flat_map(|kind| heroes().map(|hero| (kind, hero)))
        {
            for speed in [1, 7, 30] {
                let mut scene = scene.clone();
                let (lift, id) = (
                    scene.put(slab(kind, -100, 0, 120, 4)),
                    scene.put(hero.clone()),
                );
                for tick in 1..=40 / speed {
                    let moved = scene.drive(lift, (speed, 0));
                    let told: Vec<_> = moved
                        .encounters
                        .iter()
                        .map(|it| (it.body, hit(it.blocked)))
                        .collect();
                    let expected = (tick * speed > 16).then_some((id, Some((post, Side::Right))));
                    assert_eq!((told, moved.crushed), (Vec::from_iter(expected), vec![]));
                }
            }
        }
    });
}

#[test]
fn a_rider_that_a_roof_or_the_ground_takes_off_a_lift_is_reported() {
    every_way(|scene| {
        let (roof, floor) = (
            scene.put(block(-50, -20, 100, 2)),
            scene.put(block(-50, 10, 100, 2)),
        );
        let (lift, id) = (
            scene.put(slab(Kind::OneWay, -10, 0, 20, 2)),
            scene.put(hero()),
        );
        for (vy, expected) in [(-20, (roof, Side::Top)), (20, (floor, Side::Bottom))] {
            let moved = scene.clone().drive(lift, (0, vy));
            assert_eq!(
                (moved.encounters[0].body, hit(moved.encounters[0].blocked)),
                (id, Some(expected))
            );
        }
    });
}

#[test]
fn a_thin_sensor_that_passengers_cross_is_reported() {
    every_way(|scene| {
        let lift = scene.put(block(-10, 0, 20, 4));
        let stack = [scene.put(crate_()), scene.put(hero().at((0, -8)))];
        for (velocity, far, near) in [
            ((90, 0), (60, -99, 1, 200), (30, -99, 1, 200)),
            ((0, -90), (-99, -60, 200, 1), (-99, -30, 200, 1)),
            ((0, 90), (-99, 60, 200, 1), (-99, 30, 200, 1)),
        ] {
            let mut scene = scene.clone();
            let [far, near] = [far, near]
                .map(|(x, y, width, height)| scene.put(slab(Kind::Sensor, x, y, width, height)));
            let told = scene.drive(lift, velocity).encounters.into_iter();
            let told: Vec<_> = told.map(|it| (it.body, it.sensors)).collect();
            assert_eq!(told, stack.map(|id| (id, vec![near, far])));
        }
    });
}

#[test]
fn a_crate_that_is_pushed_over_a_switch_is_reported_unless_the_push_fails() {
    every_way(|scene| {
        scene.put(ground());
        let (id, load) = (scene.put(hero()), scene.put(crate_().at((8, 0))));
        let switch = scene.put(slab(Kind::Sensor, 12, -1, 1, 1));
        // Too slow for a pixel, it tries the push and takes it back.
        assert_eq!(scene.go(id, (0.5, 0.0)).encounters, []);
        let moved = scene.go(id, (2, 0));
        assert_eq!(
            (moved.encounters[0].body, &moved.encounters[0].sensors),
            (load, &vec![switch])
        );
        assert_eq!(moved.sensors, []);
    });
}

#[test]
fn a_moving_sensor_sweeps_at_any_speed_and_moves_nothing() {
    every_way(|scene| {
        let blade = scene.put(slab(Kind::Sensor, -40, -6, 1, 6));
        let bodies = [0, 20, 40]
            .map(|x| scene.put(Collider::new(BODIES[x as usize / 20], oval(8, 12)).at((x, 0))));
        scene.put(hero().at((60, -6)));
        let moved = scene.drive(blade, (5000, 0));
        let swept: Vec<(Id, _)> = moved
            .encounters
            .into_iter()
            .map(|it| (it.body, it.sensors))
            .collect();
        assert_eq!(
            (swept, moved.crushed),
            (bodies.map(|id| (id, vec![blade])).into(), vec![])
        );
        assert_eq!(bodies.map(|id| scene.at(id)), [(0, 0), (20, 0), (40, 0)]);
    });
}
