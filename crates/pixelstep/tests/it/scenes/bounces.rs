//! Balls bounce, roll and come to rest.

use pixelstep::{Bounce, Bounced, Collider, Error, Id, Kind, Rules, Shape, Velocity};

use super::props::{GROUNDS, SLOPES, block, boxy, ground, oval, ramp, slab, surface};
use crate::support::GRAVITY;
use crate::turned::{Symmetry, Turned, alike_every_way, every_way};

const GRENADE: Bounce = Bounce::new(0.5, 0.1);

fn ball() -> Collider {
    Collider::body(oval(7, 7))
}

/// Plays under gravity until it is at rest.
fn throw(scene: &mut Turned, id: Id, mut velocity: Velocity, bounce: Bounce) -> Bounced {
    for _ in 0..3000 {
        let bounced = scene.bounce(id, velocity + (0.0, GRAVITY), bounce);
        assert!(!bounced.stuck);
        if bounced.at_rest {
            return bounced;
        }
        velocity = bounced.velocity;
    }
    panic!(
        "{bounce:?}: still going at {:?} by {velocity:?}",
        scene.at(id)
    );
}

/// With its bottom at (0, 0).
fn crater(radius: u32) -> Collider {
    let mut rock = Shape::rect(2 * radius + 20, radius + 210).unwrap();
    rock.carve(
        &Shape::ellipse(2 * radius, 2 * radius).unwrap(),
        (10, 200 - radius as i32),
    );
    rock.carve(&Shape::rect(2 * radius, 200).unwrap(), (10, 0));
    Collider::solid(rock).at((-10 - radius as i32, -200 - radius as i32))
}

#[test]
fn a_ball_leaves_a_face_at_the_mirror_angle_and_spends_its_whole_move() {
    every_way(|scene| {
        for kind in GROUNDS {
            for start in 0..6 {
                let mut scene = scene.clone();
                scene.put(ramp(kind, (1, 1)));
                let (ball, mut velocity) = (scene.put(ball().at((20 + start, -50))), (6, 0).into());
                for _ in 0..10 {
                    velocity = scene.bounce(ball, velocity, Bounce::new(1.0, 0.0)).velocity;
                }
                assert!(
                    velocity.x().abs() < 0.01 && (velocity.y() + 6.0).abs() < 0.01,
                    "{velocity:?}"
                );
                let (x, y) = scene.at(ball);
                assert!((x - 20 - start - y - 50 - 60).abs() <= 1, "{x}, {y}");
            }
        }
    });
}

#[test]
fn grenades_settle_at_the_bottom_of_a_crater() {
    let mut scene = Turned::new(Symmetry::NONE, (0, 0));
    let bounces = [(0.0, 0.05), (0.3, 0.3), (0.5, 0.1), (0.6, 0.02), (0.8, 0.2)];
    for (radius, shape) in [
        (20, oval(7, 7)),
        (40, oval(5, 5)),
        (40, boxy(4, 4)),
        (70, boxy(1, 1)),
    ] {
        let crater = scene.put(crater(radius));
        for (x, (bounciness, friction)) in (-9..=9).zip(bounces.into_iter().cycle()) {
            let mut scene = scene.clone();
            let ball = scene.put(Collider::body(shape.clone()).at((x * radius as i32 / 12, -90)));
            let at = throw(
                &mut scene,
                ball,
                (x % 3, 0).into(),
                Bounce::new(bounciness, friction),
            )
            .position;
            assert!(at.y >= -1 && at.x.abs() <= 11, "{radius}, {x}: {at:?}");
        }
        scene.world.remove(crater).unwrap();
    }
}

#[test]
fn a_ball_rolls_down_any_slope_alike_every_way() {
    for (kind, slope) in GROUNDS
        .into_iter()
        .flat_map(|kind| SLOPES.map(|it| (kind, it)))
    {
        let end = alike_every_way(|scene| {
            scene.put(ground());
            scene.put(ramp(kind, slope));
            let ball = scene.land(ball(), 60);
            assert!(scene.at(ball).1 <= surface(slope, 60));
            let bounced = throw(scene, ball, Velocity::ZERO, GRENADE);
            (bounced.position, bounced.velocity)
        });
        assert!(
            end.0.y == 0 && end.0.x < 5 && end.1 == Velocity::ZERO,
            "{slope:?}: {end:?}"
        );
    }
}

#[test]
fn a_ball_at_rest_wakes_when_its_ground_moves_or_goes() {
    every_way(|scene| {
        let (lift, below) = (
            scene.put(slab(Kind::OneWay, -20, 0, 40, 4)),
            scene.put(block(-90, 50, 200, 8)),
        );
        let ball = scene.put(ball().at((0, -30)));
        assert_eq!(
            throw(scene, ball, Velocity::ZERO, GRENADE).position,
            (0, 0).into()
        );
        let gravity = (0.0, GRAVITY).into();
        for x in 1..=10 {
            scene.drive(lift, (1, 0));
            let bounced = scene.bounce(ball, gravity, GRENADE);
            assert_eq!((bounced.position, bounced.at_rest), ((x, 0).into(), false));
        }
        assert_eq!(
            throw(scene, ball, Velocity::ZERO, GRENADE).position,
            (10, 0).into()
        );
        scene.world.remove(lift).unwrap();
        throw(scene, ball, Velocity::ZERO, GRENADE);
        assert_eq!(scene.world.floor(ball), Ok(Some(below)));
    });
}

#[test]
fn a_fast_ball_never_leaves_a_thin_ring_or_slows_in_it() {
    alike_every_way(|scene| {
        let mut ring = Shape::ellipse(104, 104).unwrap();
        ring.carve(&Shape::ellipse(100, 100).unwrap(), (2, 2));
        scene.put(Collider::solid(ring).at((-52, -52)));
        let ball = scene.put(ball().at((9, 20)).with_rules(Rules::top_down()));
        let mut velocity = Velocity::from((120, 50));
        for _ in 0..200 {
            let bounced = scene.bounce(ball, velocity, Bounce::new(1.0, 0.0));
            velocity = bounced.velocity;
            assert!(bounced.position.x.abs().max(bounced.position.y.abs()) <= 50);
        }
        assert!(
            (velocity.x().hypot(velocity.y()) - 130.0).abs() < 1.0,
            "{velocity:?}"
        );
        scene.at(ball)
    });
}

#[test]
fn shares_outside_0_to_1_are_refused() {
    let mut scene = Turned::new(Symmetry::NONE, (0, 0));
    let ball = scene.put(ball());
    for (bounciness, friction) in [(f32::NAN, 0.0), (-0.1, 0.0), (1.5, 0.0), (0.5, 2.0)] {
        let moved = scene
            .world
            .move_bouncing(ball, (3, 3), Bounce::new(bounciness, friction));
        assert_eq!((moved, scene.at(ball)), (Err(Error::InvalidBounce), (0, 0)));
    }
}
