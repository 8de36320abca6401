//! Moves along the ground: loops, lips and bumps.

use pixelstep::{Collider, Kind, Shape, Side};

use super::props::{SLOPES, block, boxy, crate_, ground, hero, oval, ramp};
use crate::turned::{Symmetry, Turned, alike_every_way, every_way};

fn runners() -> [Shape; 5] {
    [
        boxy(12, 12),
        boxy(19, 19),
        oval(16, 16),
        boxy(8, 20),
        oval(10, 24),
    ]
}

/// Runs until it has had every down and is upright again, and returns the distance.
fn lap(scene: &mut Turned, radius: u32, is_inside: bool, shape: &Shape, speed: f32) -> f32 {
    let mut rock = Shape::ellipse(2 * radius, 2 * radius).unwrap();
    if is_inside {
        let hole = std::mem::replace(
            &mut rock,
            Shape::rect(2 * radius + 8, 2 * radius + 8).unwrap(),
        );
        rock.carve(&hole, (4, 4));
    }
    let corner = -(rock.width() as i32) / 2;
    scene.put(Collider::solid(rock).at((corner, corner)));
    let id = scene.put(Collider::body(shape.clone()).at((0, if is_inside { 0 } else { -200 })));
    scene.go(id, (0, 200));
    let mut downs = vec![Side::Bottom];
    for tick in 0..400 {
        let along = scene.run(id, speed);
        let case = (radius, is_inside, shape, speed, scene.at(id));
        assert!(
            along.moved.floor.is_some() && along.blocked.is_none(),
            "{case:?}: {along:?}"
        );
        downs.extend(Some(scene.down(id)).filter(|it| Some(it) != downs.last()));
        if downs.len() == 5 {
            assert_eq!([downs[2], downs[4]], [Side::Top, Side::Bottom], "{case:?}");
            return tick as f32 * speed.abs();
        }
    }
    panic!("it never got round");
}

#[test]
fn square_round_and_tall_bodies_go_round_loops_inside_and_out() {
    for radius in (48..=96).step_by(6) {
        for (shape, speed) in runners().iter().zip([8.0, -16.0, 12.5, 3.0, -9.0]) {
            for is_inside in [true, false] {
                let scene = &mut Turned::new(Symmetry::NONE, (0, 0));
                let turns = lap(scene, radius, is_inside, shape, speed) / radius as f32;
                assert!((3.5..7.8).contains(&turns), "{radius} {shape:?}: {turns}");
            }
        }
    }
}

#[test]
fn a_tight_loop_does_not_stop_a_small_body() {
    for radius in 14..48 {
        for shape in [boxy(2, 2), boxy(6, 6), oval(8, 8), boxy(8, 12)] {
            lap(
                &mut Turned::new(Symmetry::NONE, (0, 0)),
                radius,
                true,
                &shape,
                4.0,
            );
        }
    }
}

#[test]
fn a_loop_is_alike_every_way() {
    for (shape, is_inside) in runners().iter().zip([true, false].into_iter().cycle()) {
        alike_every_way(|scene| {
            lap(scene, 50, is_inside, shape, 11.0);
            let body = scene.world.colliders().last().unwrap().0;
            scene.at(body)
        });
    }
}

#[test]
fn a_body_leaves_a_lip_at_the_ramps_angle() {
    every_way(|scene| {
        scene.put(ground());
        for (kind, slope) in [
            (Kind::Solid, (1, 1)),
            (Kind::Solid, (1, 2)),
            (Kind::OneWay, (1, 1)),
        ] {
            for (start, shape) in (0..).zip(runners().into_iter().chain([boxy(1, 1)])) {
                let mut scene = scene.clone();
                scene.put(ramp(kind, slope));
                let id = scene.land(Collider::body(shape), start - 30);
                let mut moves = (0..60).map(|_| scene.run(id, 6.0));
                let last = moves.find(|it| it.moved.floor.is_none()).unwrap();
                let angle = (-last.tangent.y()).atan2(last.tangent.x()).to_degrees();
                let expected = (slope.0 as f32).atan2(slope.1 as f32).to_degrees();
                assert!(last.moved.position.x > 90, "{slope:?} {start}: {last:?}");
                assert!((angle - expected).abs() < 8.0, "{slope:?} {start}: {angle}");
            }
        }
    });
}

#[test]
fn smooth_bumps_throw_nothing_off() {
    for (height, width) in [(8.0, 25.0), (20.0, 40.0), (4.0, 16.0)] {
        let mut scene = Turned::new(Symmetry::NONE, (0, 0));
        let is_rock = |x: u32, y: u32| y as f32 > 30.0 + height * (x as f32 / width).sin();
        scene.put(Collider::solid(Shape::from_fn(1200, 60, is_rock).unwrap()));
        for shape in runners() {
            let id = scene.land(Collider::body(shape), 30);
            assert!(
                (0..120).all(|_| scene.run(id, 8.0).moved.floor.is_some()),
                "{:?}",
                scene.at(id)
            );
        }
    }
}

#[test]
fn the_distance_is_along_the_slope_and_a_belt_adds_to_it() {
    every_way(|scene| {
        for slope @ (rise, run) in SLOPES {
            let mut scene = scene.clone();
            scene.put(ramp(Kind::Solid, slope).with_surface_speed(0.25));
            let id = scene.land(hero(), 20);
            let speed = 0.75 * scene.handedness();
            (0..50).for_each(|_| _ = scene.world.move_along_floor(id, speed).unwrap());
            let expected = 20.0 + 50.0 * run as f32 / (rise as f32).hypot(run as f32);
            assert!(
                (scene.at(id).0 as f32 - expected).abs() <= 1.0,
                "{slope:?}: {:?}",
                scene.at(id)
            );
        }
    });
}

#[test]
fn it_pushes_a_crate_until_a_wall_stops_both() {
    every_way(|scene| {
        scene.put(ground());
        scene.put(block(40, -40, 8, 40));
        let (id, load) = (scene.land(hero(), 0), scene.land(crate_(), 12));
        assert_eq!(scene.run(id, 50.0).blocked.map(|hit| hit.id), Some(load));
        assert_eq!([id, load].map(|id| scene.at(id)), [(28, 0), (36, 0)]);
    });
}
