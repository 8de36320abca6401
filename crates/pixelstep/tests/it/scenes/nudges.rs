//! Rounding corners sideways and downwards, as a dash does.

use pixelstep::{Kind, Rules, Side};

use super::props::*;
use crate::turned::{every_way, xy};

#[test]
fn a_dash_is_nudged_over_or_under_a_corner_but_not_against_its_velocity() {
    every_way(|scene| {
        scene.put(block(10, 0, 30, 30));
        let dasher = hero().with_rules(Rules::default().with_slope_max(0).with_side_nudge(4));
        for (y, vy, end) in [
            (4, 0.0, (20, 0)),
            (5, 0.0, (6, 5)),
            (38, 0.0, (20, 42)),
            (37, 0.0, (6, 37)),
            (1, 0.1, (6, 1)),
            (41, -0.1, (6, 41)),
            (41, 0.1, (20, 42)),
        ] {
            let id = scene.put(dasher.clone().at((0, y)));
            assert_eq!(xy(scene.go(id, (20.0, vy)).position), end);
        }
    });
}

#[test]
fn one_move_has_one_allowance_and_no_nudge_goes_through_a_one_way() {
    every_way(|scene| {
        let id = scene.put(hero().with_rules(Rules::default().with_side_nudge(5)));
        let mut stairs = scene.clone();
        stairs.put(block(10, -3, 50, 30));
        let second = stairs.put(block(30, -6, 50, 30));
        assert_eq!(
            hit(stairs.go(id, (40, 0)).blocked_x),
            Some((second, Side::Right))
        );
        assert_eq!(xy(stairs.go(id, (4, 0)).position), (30, -6));

        scene.put(block(10, -30, 50, 21));
        scene.put(slab(Kind::OneWay, -50, 1, 100, 1));
        assert_eq!(xy(scene.go(id, (20, 0)).position), (6, 0));
    });
}

#[test]
fn a_dive_is_nudged_into_a_gap_at_any_speed() {
    every_way(|scene| {
        for kind in GROUNDS {
            let mut scene = scene.clone();
            scene.put(slab(kind, -54, 0, 50, 8));
            scene.put(slab(kind, 4, 0, 50, 8));
            let diver = hero().with_rules(Rules::default().with_fall_nudge(3));
            for speed in [0.5, 4.0, 5.0, 40.0] {
                for (x, vx, falls) in [
                    (3, 0.0, true),
                    (-3, 0.0, true),
                    (4, 0.0, false),
                    (2, 0.001, false),
                    (2, -0.001, true),
                ] {
                    let id = scene.put(diver.clone().at((x, -20)));
                    (0..(80.0 / speed) as usize).for_each(|_| drop(scene.go(id, (vx, speed))));
                    assert_eq!(scene.at(id), if falls { (0, 60) } else { (x, 0) });
                }
            }
        }
    });
}

#[test]
fn a_slope_is_no_corner_to_a_dive() {
    every_way(|scene| {
        for (kind, slope) in GROUNDS
            .into_iter()
            .flat_map(|kind| SLOPES.map(|slope| (kind, slope)))
        {
            let mut scene = scene.clone();
            scene.put(ramp(kind, slope));
            for (hero, vx) in heroes()
                .into_iter()
                .flat_map(|hero| [0.0, 0.001].map(|vx| (hero.clone(), vx)))
            {
                let plain = scene.land(hero.clone(), 50);
                let diver = scene.land(hero.with_rules(Rules::default().with_fall_nudge(8)), 50);
                (0..5).for_each(|_| drop(scene.go(diver, (vx, 4.0))));
                assert_eq!(scene.at(diver), scene.at(plain), "{kind} {slope:?}");
            }
        }
    });
}
