//! Downs that change or differ, and gates. That each down alone is like any other is left to the
//! scenes that are played every way.

use pixelstep::{Collider, Filter, Kind, MAX_SPEED, Side};

use super::props::*;
use crate::support::Scene;
use crate::turned::{SIDES, Symmetry, Turned, every_way, xy};

#[test]
fn a_body_and_a_platform_go_along_their_down_first() {
    for (down, end) in [
        (Side::Bottom, (10, 10)),
        (Side::Top, (10, 10)),
        (Side::Left, (1, 10)),
        (Side::Right, (1, 10)),
    ] {
        let mut scene = Scene::default();
        scene.put(block(5, -9, 20, 14));
        let id = scene.put(
            slab(Kind::Body, 0, 0, 4, 4)
                .with_down(down)
                .with_rules(pixelstep::Rules::default().with_slope_max(0)),
        );
        assert_eq!(xy(scene.go(id, (10, 10)).position), end);

        let mut scene = Scene::default();
        let (blade, id) = (
            scene.put(slab(Kind::Sensor, 0, 0, 4, 4).with_down(down)),
            scene.put(slab(Kind::Body, 10, 0, 4, 4)),
        );
        let swept = scene.move_platform(blade, (10, 10)).unwrap().encounters;
        assert_eq!(swept.iter().any(|it| it.body == id), end.0 == 1);
    }
}

#[test]
fn gravity_flips_on_any_tick() {
    every_way(|scene| {
        let (floor, roof) = (
            scene.put(block(-50, 0, 100, 4)),
            scene.put(block(-50, -44, 100, 4)),
        );
        let id = scene.put(hero());
        scene.walk(id, 0.5, 1);
        scene.set_down(id, Side::Top);
        scene.drive(floor, (5, 0));
        let moved = scene.go(id, (0.5, -99.0));
        assert_eq!(
            (xy(moved.position), moved.floor, hit(moved.blocked_y)),
            ((1, -28), Some(roof), Some((roof, Side::Top)))
        );
        scene.drive(roof, (3, -2));
        scene.drive(roof, (0, 6));
        assert_eq!(scene.at(id), (4, -24));
    });
}

#[test]
fn a_platform_carries_bodies_on_all_four_sides() {
    every_way(|scene| {
        let block = scene.put(block(-10, -10, 20, 20));
        let stacks = SIDES
            .map(|down| {
                [12, 16].map(|distance| {
                    let (x, y) = Symmetry::to(down).xy((0, -distance));
                    scene.put(slab(Kind::PushableBody, x - 2, y - 2, 4, 4).with_down(down))
                })
            })
            .concat();
        let start: Vec<_> = stacks.iter().map(|&id| scene.at(id)).collect();
        for velocity in [(2.5, 0.0), (0.0, -3.5), (-7.0, 9.0), (12.0, -6.0)] {
            assert_eq!(scene.drive(block, velocity).crushed, []);
            let (dx, dy) = scene.at(block);
            for (&id, (x, y)) in stacks.iter().zip(&start) {
                assert_eq!(scene.at(id), (x + dx + 10, y + dy + 10));
            }
        }
    });
}

#[test]
fn a_crawler_goes_round_a_moving_block() {
    every_way(|scene| {
        let block = scene.put(block(0, 0, 16, 10));
        let id = scene.put(slab(Kind::Body, 0, -4, 4, 4));
        for holds_on in [false, true] {
            let (mut scene, mut forward) = (scene.clone(), Side::Right);
            if holds_on {
                scene.world.attach(id, block).unwrap();
            }
            // A lap has 68 px, and it takes two at each corner.
            for tick in 0..2 * 64 {
                assert_eq!(
                    scene
                        .drive(
                            block,
                            [(1.5, -2.25), (-3.0, 0.5), (0.75, 4.0)][tick / 5 % 3]
                        )
                        .crushed,
                    []
                );
                if scene.go(id, xy(forward.unit())).floor.is_none() {
                    let down = std::mem::replace(&mut forward, scene.down(id)).opposite();
                    scene.set_down(id, down);
                    assert_eq!(scene.go(id, xy(forward.unit())).floor, Some(block));
                }
            }
            let (x, y) = scene.at(block);
            assert_eq!((scene.at(id), forward), ((x, y - 4), Side::Right));
        }
    });
}

#[test]
fn a_gate_stops_only_what_goes_its_way_at_any_speed() {
    every_way(|scene| {
        for (down, thickness) in [Side::Left, Side::Right, Side::Top]
            .into_iter()
            .zip([1, 6, 3])
        {
            let (mut scene, turn) = (scene.clone(), Symmetry::to(down));
            let frame = turn.rect(pixelstep::Rect::new(-50, 0, 100, thickness));
            let gate = scene.put(
                slab(Kind::OneWay, frame.x, frame.y, frame.width, frame.height).with_down(down),
            );
            let (near, far) = (turn.xy((0, -30)), turn.xy((0, 30)));
            assert_eq!(
                (scene.ray(near, far), scene.ray(far, near)),
                (Some(gate), None)
            );
            for (kind, shape) in BODIES.into_iter().zip([boxy(8, 8), oval(8, 8), boxy(2, 2)]) {
                for speed in [0.75, 3.0, 41.0, MAX_SPEED as f32] {
                    for travel in [Turned::go, Turned::shoot] {
                        let mut scene = scene.clone();
                        let [there, back] =
                            [speed, -speed].map(|speed| turn.velocity((0.0, speed)));
                        let id = scene.put(Collider::new(kind, shape.clone()).at(near));
                        let moves =
                            (0..(70.0 / speed) as usize + 1).map(|_| travel(&mut scene, id, there));
                        let stop = moves
                            .filter_map(|moved| moved.blocked_x.or(moved.blocked_y))
                            .last();
                        assert_eq!(hit(stop), Some((gate, down)));
                        assert_eq!(turn.inverse().rect(scene.frame(id)).bottom(), 0);
                        scene.teleport(id, far);
                        for _ in 0..=(70.0 / speed) as usize {
                            let moved = travel(&mut scene, id, back);
                            assert_eq!(
                                (moved.blocked_x, moved.blocked_y, moved.floor),
                                (None, None, None)
                            );
                        }
                    }
                }
            }
            let [from, to] = [near, far].map(|at| scene.real(at));
            let cast = |from, to| {
                scene
                    .world
                    .cast_shape(&oval(8, 8), from, to, Filter::ALL)
                    .unwrap()
                    .map(|hit| hit.id)
            };
            assert_eq!((cast(from, to), cast(to, from)), (Some(gate), None));
        }
    });
}

#[test]
fn a_gate_stops_walkers_on_slopes_and_their_crates_and_holds_nothing() {
    every_way(|scene| {
        let gate = scene.put(slab(Kind::OneWay, 60, -200, 2, 200).with_down(Side::Right));
        for (kind, slope) in GROUNDS
            .into_iter()
            .flat_map(|kind| SLOPES.map(|slope| (kind, slope)))
        {
            let mut scene = scene.clone();
            scene.put(ramp(kind, slope));
            let id = scene.land(hero(), 61);
            scene.walk(id, -3.0, 10);
            let moved = scene.walk(id, 3.0, 20);
            assert_eq!(
                (moved.position.x, hit(moved.blocked_x)),
                (56, Some((gate, Side::Right)))
            );
        }
        scene.put(ground());
        let (id, load) = (scene.put(hero()), scene.put(crate_().at((20, 0))));
        assert_eq!(
            hit(scene.walk(id, 3.0, 30).blocked_x),
            Some((load, Side::Right))
        );
        assert_eq!(scene.at(load), (56, 0));
        // Only a solid presses a body through a one-way.
        let press = scene.put(block(30, -8, 4, 8));
        assert_eq!(scene.drive(press, (40, 0)).crushed, []);
        assert_eq!([scene.at(id), scene.at(load)], [(78, 0), (86, 0)]);
    });
}

#[test]
fn a_drop_goes_through_floors_and_not_through_gates() {
    every_way(|scene| {
        scene.put(slab(Kind::OneWay, -50, 0, 100, 4));
        let gate = scene.put(slab(Kind::OneWay, 10, -50, 1, 100).with_down(Side::Right));
        let id = scene.put(hero());
        assert_eq!(scene.world.drop_through(id), Ok(true));
        let moved = scene.go(id, (20, 1));
        assert_eq!(
            (xy(moved.position), hit(moved.blocked_x)),
            ((6, 1), Some((gate, Side::Right)))
        );
    });
}

#[test]
fn bodies_with_opposite_downs_stand_on_each_other_and_neither_is_carried() {
    every_way(|scene| {
        let (upper, lower) = (
            scene.put(crate_()),
            scene.put(crate_().at((0, 8)).with_down(Side::Top)),
        );
        assert_eq!(scene.go(upper, (0, 3)).floor, Some(lower));
        assert_eq!(scene.go(lower, (2, -3)).floor, Some(upper));
        assert_eq!([scene.at(upper), scene.at(lower)], [(0, 0), (2, 8)]);
    });
}
