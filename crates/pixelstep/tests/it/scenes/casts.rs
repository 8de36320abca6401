//! Rays and shapes along a line, and the search for a free place.

use pixelstep::{Collider, Filter, Kind, Side};

use super::props::*;
use crate::support::Scene;
use crate::turned::{every_way, xy};

#[test]
fn sight_is_mutual_past_every_corner_of_a_block() {
    every_way(|scene| {
        let block = scene.put(block(0, 0, 4, 4));
        assert_eq!(scene.ray((-4, -3), (5, 0)), scene.ray((5, 0), (-4, -3)));
        let (mut clear, mut hidden) = (0, 0);
        for from in (-4..8).map(|x| (x, -3)) {
            for to in (-3..8).flat_map(|y| [(5, y), (-2, y)]) {
                let hit = scene.ray(from, to);
                assert_eq!(hit, scene.ray(to, from));
                *(if hit == Some(block) {
                    &mut hidden
                } else {
                    &mut clear
                }) += 1;
            }
        }
        assert!(clear > 50 && hidden > 50);
    });
}

#[test]
fn a_ray_lists_each_collider_once_with_the_nearest_first() {
    let mut scene = Scene::default();
    let kinds = [Kind::Solid, Kind::Sensor, Kind::Body, Kind::OneWay];
    let ids = [0, 1, 2, 3].map(|n| scene.put(slab(kinds[n], -5, 900 - 300 * n as i32, 10, 200)));
    let all = |from, to, filter| -> Vec<_> {
        let hits = scene.cast_ray_all((0, from), (0, to), filter).unwrap();
        hits.iter().map(|hit| (hit.id, hit.point.y)).collect()
    };
    assert_eq!(
        all(-50, 2000, Filter::ALL),
        [(ids[3], 0), (ids[2], 300), (ids[1], 600), (ids[0], 900)]
    );
    assert_eq!(
        all(1000, -50, Filter::ALL),
        [(ids[0], 1000), (ids[1], 799), (ids[2], 499)]
    );
    assert_eq!(all(-50, 2000, Filter::SOLIDS), [(ids[0], 900)]);
}

#[test]
fn a_cast_shape_ends_where_a_shot_would() {
    for (kind, slope) in GROUNDS
        .into_iter()
        .flat_map(|kind| SLOPES.map(|slope| (kind, slope)))
    {
        let mut scene = Scene::default();
        let ramp = scene.put(ramp(kind, slope));
        let from = (20, surface(slope, 20) - 12);
        for shape in [boxy(1, 1), boxy(8, 12), oval(10, 10)] {
            for (dx, dy) in [(80, 3), (40, 40), (0, 500), (-3, 60)] {
                let cast = scene
                    .cast_shape(&shape, from, (from.0 + dx, from.1 + dy), Filter::ALL)
                    .unwrap()
                    .unwrap();
                let mut scene = scene.clone();
                let shot = scene.put(Collider::body(shape.clone()).at(from));
                let moved = scene.move_straight(shot, (dx, dy)).unwrap();
                assert_eq!((cast.id, cast.position), (ramp, moved.position));
                assert_eq!(
                    cast.face.map(Side::opposite),
                    moved.blocked_x.or(moved.blocked_y).map(|hit| hit.side)
                );
            }
        }
    }
}

#[test]
fn a_cast_shape_needs_a_gap_of_its_own_size_and_knows_when_it_begins_inside() {
    let mut scene = Scene::default();
    let (lintel, _) = (
        scene.put(block(100_000, -40, 4, 28)),
        scene.put(block(100_000, 0, 4, 28)),
    );
    let cast = |shape, from| {
        let hit = scene
            .cast_shape(&shape, (from, 0), (200_000, 0), Filter::ALL)
            .unwrap();
        hit.map(|hit| (hit.id, xy(hit.position), hit.face.map(Side::opposite)))
    };
    assert_eq!(cast(boxy(8, 12), 0), None);
    assert_eq!(
        cast(boxy(8, 13), 0),
        Some((lintel, (99_996, 0), Some(Side::Right)))
    );
    assert_eq!(
        cast(boxy(8, 13), 100_000),
        Some((lintel, (100_000, 0), None))
    );
}

#[test]
fn unstick_takes_a_detour_to_the_nearest_place() {
    every_way(|scene| {
        // Rock with a pocket 2 px to the right and one 3 px to the left. A pillar bars the short way.
        let mut rock = crate::support::rect(21, 21);
        for x in [12, 7] {
            rock.carve(&crate::support::rect(1, 1), (x, 10));
        }
        scene.put(Collider::solid(rock).at((-10, -10)));
        scene.put(block(1, -4, 1, 9));
        let id = scene.put(slab(Kind::Body, 0, 0, 1, 1));
        assert!(scene.world.unstick(id, 8).unwrap().is_some());
        assert_eq!(scene.at(id), (2, 0));
    });
}
