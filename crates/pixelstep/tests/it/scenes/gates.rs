//! Sloped gates and steep one-ways hold from every direction that they close.

use pixelstep::{Collider, Kind, Rules, Shape, Side};

use super::props::{boxy, ground, hero, heroes};
use crate::support::GRAVITY;
use crate::turned::every_way;

/// 120 px high, with its foot at (0, 0). Its top is `run` px to the right for every 4 of height.
fn gate(run: i32) -> Collider {
    let width = 1 + (120 * run / 4).unsigned_abs();
    let left = (120 * run / 4).min(0);
    let shape = Shape::from_fn(width, 120, |x, y| {
        x as i32 + left == (119 - y as i32) * run / 4
    });
    (Collider::one_way(shape.unwrap()).at((left, -120))).with_down(Side::Right)
}

#[test]
fn a_leaning_gate_holds_a_body_that_runs_and_jumps_at_it_and_lets_it_back() {
    every_way(|scene| {
        scene.put(ground());
        for run in [-4, -1, 1, 4] {
            for (body, period) in heroes().into_iter().zip([23, 40]) {
                let mut scene = scene.clone();
                scene.put(gate(run));
                let (hero, back) = (scene.land(body.clone(), -150), scene.put(body.at((140, 0))));
                let mut vy = 0.0;
                for tick in 0..300 {
                    let moved = scene.go(hero, (2.0, vy));
                    vy = match moved.floor {
                        Some(_) if tick % period < 9 => -4.0,
                        _ if moved.blocked_y.is_some() => GRAVITY,
                        _ => vy + GRAVITY,
                    };
                    let (x, y) = scene.at(hero);
                    assert!(x <= -y * run / 4, "{run}: at {x}, {y} on tick {tick}");
                }
                assert_eq!(scene.walk(back, -2.0, 100).position.x, -60);
            }
        }
    });
}

#[test]
fn a_leaning_gate_holds_a_body_that_is_seen_from_above() {
    every_way(|scene| {
        for run in [-4, -1, 1, 4] {
            for velocity in [(1.0, 0.0), (1.5, 0.5), (1.0, -1.0), (0.0, 1.0), (0.0, -1.0)] {
                let mut scene = scene.clone();
                scene.put(gate(run));
                let start = (54 * run / 4 - 14, -48);
                let hero = scene.put(hero().at(start).with_rules(Rules::top_down()));
                for _ in 0..20 {
                    let moved = scene.go(hero, velocity).position;
                    assert!(
                        moved.x <= (6 - moved.y) * run / 4,
                        "{run} by {velocity:?}: {moved:?}"
                    );
                }
            }
        }
    });
}

#[test]
fn a_steep_one_way_stops_every_ray_shot_and_body_that_crosses_it_downwards() {
    every_way(|scene| {
        for steepness in [3, 8, 20] {
            let mut scene = scene.clone();
            let height = 16 * steepness;
            let face = Shape::from_fn(16, height, |x, y| y + (x + 1) * steepness >= height);
            let face = scene.put(Collider::new(Kind::OneWay, face.unwrap()));
            for y in (height as i32 / 2..).take(16) {
                for fall in [0, 1, 9] {
                    assert_eq!(
                        scene.ray((-9, y), (30, y + fall)),
                        Some(face),
                        "{y}, {fall}"
                    );
                    let mut scene = scene.clone();
                    let shot = scene.put(Collider::body(boxy(1, 1)).at((-9, y)));
                    let moved = scene.shoot(shot, (39, fall));
                    assert!(moved.blocked_x.or(moved.blocked_y).is_some(), "{y}, {fall}");
                }
                assert_eq!(scene.ray((30, y), (-9, y)), None);
                let mut scene = scene.clone();
                let hero = scene.put(hero().at((-9, y)));
                assert!(
                    scene.go(hero, (30, 0)).position.x < 12,
                    "{steepness} at {y}"
                );
            }
        }
    });
}
