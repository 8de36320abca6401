//! Scenery that is attached to a platform, and platforms that are left standing.

use pixelstep::{Error, Kind};

use super::props::{block, hero, heroes, slab};
use crate::turned::every_way;

#[test]
fn a_cage_moves_as_one_and_its_sensor_goes_with_it() {
    every_way(|scene| {
        for (kind, body) in [Kind::Solid, Kind::OneWay].into_iter().zip(heroes()) {
            let mut scene = scene.clone();
            let deck = scene.put(slab(kind, -20, 0, 40, 4));
            let rider = scene.land(body, 0);
            let parts = [
                block(-20, -20, 40, 4),
                block(6, -16, 2, 16),
                slab(Kind::Sensor, -2, -30, 4, 4),
            ];
            let parts = parts.map(|part| scene.put(part));
            for (part, whole) in parts.into_iter().zip([deck, deck, parts[0]]) {
                scene.world.attach(part, whole).unwrap();
            }
            for velocity in [(0, 5), (0, -5), (-5, 5), (5, -9), (5, 0)] {
                assert_eq!(scene.drive(deck, velocity).crushed, []);
                let (x, y) = scene.at(deck);
                assert_eq!(
                    [rider, parts[2]].map(|id| scene.at(id)),
                    [(x + 20, y), (x + 18, y - 30)]
                );
            }
            scene.teleport(deck, (100, 100));
            assert_eq!(scene.at(parts[2]), (118, 70));
        }
    });
}

#[test]
fn a_part_carries_pushes_and_crushes_and_gives_its_speed() {
    every_way(|scene| {
        let (deck, arm) = (
            scene.put(block(0, 50, 8, 8)),
            scene.put(block(-20, 0, 40, 20)),
        );
        scene.put(block(32, 0, 8, 20));
        let (rider, victim) = (scene.land(hero(), -9), scene.put(hero().at((24, 16))));
        scene.world.attach(arm, deck).unwrap();
        assert_eq!(scene.drive(deck, (4, 0)).crushed, []);
        assert_eq!([rider, victim].map(|id| scene.at(id).0), [-5, 28]);
        assert_eq!(scene.floor_velocity(rider), (4.0, 0.0));
        assert_eq!(scene.drive(deck, (1, 0)).crushed, [victim]);
    });
}

#[test]
fn a_vehicle_is_no_part_of_itself_or_of_a_body() {
    every_way(|scene| {
        let [a, b] = [0, 9].map(|x| scene.put(block(x, 0, 8, 8)));
        let body = scene.put(hero());
        scene.world.attach(a, b).unwrap();
        let before = scene.world.checksum();
        assert_eq!(scene.world.attach(b, a), Err(Error::AttachedToItself(b)));
        assert!(matches!(
            scene.world.attach(b, body),
            Err(Error::WrongKind { .. })
        ));
        assert_eq!(scene.world.checksum(), before);
    });
}

#[test]
fn a_platform_that_is_no_longer_moved_has_stopped() {
    every_way(|scene| {
        let lift = scene.put(block(-20, 0, 40, 4));
        let rider = scene.land(hero(), 0);
        for _ in 0..3 {
            scene.drive(lift, (2, -2));
            assert_eq!(scene.floor_velocity(rider), (2.0, -2.0));
            scene.walk(rider, 0.0, 1);
            assert_eq!(scene.floor_velocity(rider), (2.0, -2.0));
        }
        scene.walk(rider, 0.0, 1);
        assert_eq!(scene.floor_velocity(rider), (0.0, 0.0));
    });
}
