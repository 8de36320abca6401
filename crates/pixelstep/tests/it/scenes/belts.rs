//! Conveyor belts.

use pixelstep::{Collider, Kind, Rules, Side};

use super::props::*;
use crate::support::Scene;
use crate::turned::{SIDES, every_way, xy};

#[test]
fn a_belt_adds_its_speed_to_a_walk_on_any_slope_and_at_any_cost() {
    let costly = Rules::default()
        .with_uphill_cost(0.75)
        .with_downhill_cost(0.25);
    every_way(|scene| {
        for (kind, slope) in GROUNDS
            .into_iter()
            .flat_map(|kind| SLOPES.map(|slope| (kind, slope)))
        {
            let mut scene = scene.clone();
            let ramp = scene.put(ramp(kind, slope));
            for (hero, rules) in heroes().into_iter().zip([costly, Rules::default()]) {
                for (own, belt) in [
                    (0.0, 0.375),
                    (0.0, -1.25),
                    (1.5, -0.25),
                    (-0.5, 1.75),
                    (1.0, -1.0),
                ] {
                    let mut still = scene.clone();
                    let id = still.land(hero.clone().with_rules(rules), 55);
                    let mut running = still.clone();
                    running
                        .world
                        .set_surface_speed(ramp, running.real_belt(belt))
                        .unwrap();
                    for _ in 0..24 {
                        assert_eq!(running.walk(id, own, 1), still.walk(id, own + belt, 1));
                    }
                    assert_eq!(running.floor_velocity(id), (belt, 0.0));
                }
            }
        }
    });
}

#[test]
fn positive_is_towards_greater_x_on_floors_and_greater_y_on_walls() {
    for down in SIDES {
        let (mut scene, (dx, dy)) = (Scene::default(), xy(down.unit()));
        scene.put(block(-50, -50, 100, 100).with_surface_speed(2.0));
        let id = scene.put(slab(Kind::Body, -2 - 52 * dx, -2 - 52 * dy, 4, 4).with_down(down));
        let (x, y) = scene.at(id);
        assert_eq!(
            scene.go(id, (dx, dy)).position,
            (x + 2 * dy.abs(), y + 2 * dx.abs()).into()
        );
        assert_eq!(
            scene.floor_velocity(id),
            Ok((2 * dy.abs(), 2 * dx.abs()).into())
        );
    }
}

#[test]
fn a_belt_takes_only_what_begins_its_move_standing_on_it() {
    every_way(|scene| {
        scene.put(ground().with_surface_speed(2.0));
        let id = scene.put(hero().at((0, -3)));
        assert_eq!(scene.go(id, (0, 5)).position, (0, 0).into());
        assert_eq!(scene.shoot(id, (1, 0)).position, (1, 0).into());
        assert_eq!(scene.go(id, (0, -4)).position, (3, -4).into());
        assert_eq!(scene.go(id, (0, -4)).position, (3, -8).into());
        assert_eq!(scene.floor_velocity(id), (0.0, 0.0));
    });
}

#[test]
fn a_belt_on_a_lift_adds_to_the_ride_and_to_the_momentum() {
    every_way(|scene| {
        let lift = scene.put(block(-50, 0, 100, 4).with_surface_speed(-0.5));
        let (load, id) = (scene.put(crate_()), scene.put(hero().at((0, -8))));
        for _ in 0..20 {
            scene.drive(lift, (2, -1));
            scene.walk(load, 0.0, 1);
            scene.walk(id, 0.0, 1);
        }
        assert_eq!([scene.at(load), scene.at(id)], [(30, -20), (30, -28)]);
        assert_eq!(
            [load, id].map(|id| scene.floor_velocity(id)),
            [(1.5, -1.0); 2]
        );
    });
}

#[test]
fn crates_queue_up_at_a_wall_at_the_end_of_a_belt() {
    every_way(|scene| {
        scene.put(block(-100, 0, 100, 4).with_surface_speed(1.5));
        scene.put(block(0, 0, 100, 4));
        let wall = scene.put(block(12, -20, 4, 20));
        for places in [[-90, -82, -74], [-74, -82, -90]] {
            let mut scene = scene.clone();
            let row = places.map(|x| scene.put(crate_().at((x, 0))));
            let mut stops = Vec::new();
            for tick in 1..=90 {
                stops = row.map(|id| scene.walk(id, 0.0, 1).blocked_x).into();
                // One that is pushed from behind gains a tick on it once, and no more.
                let lead =
                    (row.iter().zip(places)).map(|(&id, x)| scene.at(id).0 - x - tick * 3 / 2);
                assert!(lead.max() <= Some(4));
            }
            let mut ends = row.map(|id| scene.at(id).0);
            ends.sort();
            assert_eq!(ends, [-8, 0, 8]);
            assert!(
                stops
                    .iter()
                    .flatten()
                    .all(|hit| hit.side == Side::Right && hit.id != wall)
            );
        }
    });
}

#[test]
fn a_belt_takes_a_careful_walker_over_its_end() {
    every_way(|scene| {
        scene.put(block(-20, 0, 20, 4).with_surface_speed(1.0));
        let id = scene.put(
            Collider::body(boxy(8, 12)).with_rules(Rules::default().with_stop_at_ledges(true)),
        );
        assert!((0..9).any(|_| scene.go(id, (0.0, 0.25)).floor.is_none()));
    });
}
