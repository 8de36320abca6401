//! What a body takes along: loads, branches of them, and riders with another down.

use pixelstep::{Collider, Kind, Shape, Side};

use super::props::{block, boxy, crate_, ground, hero, ramp, slab};
use crate::support::GRAVITY;
use crate::turned::every_way;

#[test]
fn branches_that_are_in_each_others_way_all_follow() {
    every_way(|scene| {
        let hook = scene.put(slab(Kind::Sensor, 0, -40, 4, 4));
        let bodies = [0, 16, 32].map(|x| scene.put(slab(Kind::SolidBody, x, 0, 16, 16)));
        for (body, to) in bodies.into_iter().zip([hook, hook, bodies[0]]) {
            scene.world.attach(body, to).unwrap();
        }
        scene.drive(hook, (5, 0));
        assert_eq!(bodies.map(|id| scene.at(id).0), [5, 21, 37]);
        scene.drive(hook, (-7, 3));
        assert_eq!(bodies.map(|id| scene.at(id)), [(-2, 3), (14, 3), (30, 3)]);
    });
}

#[test]
fn a_solid_body_carries_a_hero_that_stands_under_it() {
    every_way(|scene| {
        let ship = scene.put(slab(Kind::SolidBody, -20, -20, 40, 8));
        let hero = scene.put(hero().with_down(Side::Top));
        for velocity in [(3, 0), (0, 2), (-2, -3), (1, 1)] {
            assert_eq!(scene.go(hero, (0.0, -GRAVITY)).floor, Some(ship));
            let moved = scene.go(ship, velocity);
            assert_eq!((moved.blocked_x, moved.blocked_y), (None, None));
            assert_eq!(
                scene.at(hero),
                (moved.position.x + 20, moved.position.y + 20)
            );
        }
    });
}

#[test]
fn a_crate_is_pushed_with_the_crawler_that_is_on_its_far_side() {
    every_way(|scene| {
        scene.put(ground());
        let (hero, load) = (scene.put(hero()), scene.land(crate_(), 8));
        let crawler = scene.put(slab(Kind::Body, 12, -7, 4, 4).with_down(Side::Left));
        assert_eq!(scene.go(crawler, (-1, 0)).floor, Some(load));
        scene.walk(hero, 1.0, 20);
        assert_eq!([load, crawler].map(|id| scene.at(id)), [(28, 0), (32, -7)]);
    });
}

#[test]
fn a_crawler_on_one_load_is_no_ceiling_to_another() {
    every_way(|scene| {
        let hook = scene.put(slab(Kind::Body, 0, -2, 8, 4));
        let loads = [(0, 16), (4, 4)]
            .map(|(x, height)| scene.put(slab(Kind::SolidBody, x, -2 - height, 4, height as u32)));
        let crawler = scene.put(slab(Kind::Body, 4, -10, 4, 4).with_down(Side::Left));
        assert_eq!(scene.go(crawler, (-1, 0)).floor, Some(loads[0]));
        for load in loads {
            scene.world.attach(load, hook).unwrap();
        }
        scene.shoot(hook, (0, -5));
        assert_eq!(
            [hook, loads[1], crawler].map(|id| scene.at(id).1),
            [-7, -11, -15]
        );
    });
}

#[test]
fn a_load_keeps_its_place_overhead_through_planks() {
    every_way(|scene| {
        scene.put(ground());
        scene.put(slab(Kind::OneWay, -50, -32, 100, 2));
        let (hero, load) = (scene.put(hero()), scene.put(crate_().at((0, -12))));
        scene.world.attach(load, hero).unwrap();
        for (vy, y) in [(-25, -25), (40, 0), (-40, -40), (40, -32)] {
            scene.go(hero, (0, vy));
            assert_eq!([hero, load].map(|id| scene.at(id).1), [y, y - 12]);
        }
        assert_eq!(scene.world.drop_through(hero), Ok(true));
        scene.go(hero, (0, 50));
        assert_eq!([hero, load].map(|id| scene.at(id).1), [0, -12]);
    });
}

#[test]
fn a_fastened_load_is_teleported_too_and_comes_back_to_its_place() {
    every_way(|scene| {
        scene.put(ground());
        scene.put(block(10, -30, 4, 14));
        let (hero, load) = (scene.put(hero()), scene.put(crate_().at((0, -14))));
        scene.world.fasten(load, hero).unwrap();
        scene.walk(hero, 2.0, 10);
        assert_eq!(scene.at(load), (6, -14));
        scene.walk(hero, -2.0, 10);
        assert_eq!(scene.at(load), (0, -14));
        scene.teleport(hero, (200, -50));
        assert_eq!(scene.at(load), (200, -64));
        assert_eq!(scene.world.attached_to(load), Ok(Some(hero)));
    });
}

#[test]
fn a_hero_gets_out_from_under_a_crate_in_a_hollow() {
    let v = Shape::from_fn(80, 40, |x, y| 40 - y <= (2 * x + 1).abs_diff(80) / 2).unwrap();
    let hollows = [
        vec![Collider::solid(v).at((-40, -40))],
        vec![block(-12, -90, 8, 90), ramp(Kind::Solid, (1, 4))],
    ];
    every_way(|scene| {
        scene.put(ground());
        for hollow in &hollows {
            let mut scene = scene.clone();
            hollow.iter().for_each(|it| _ = scene.put(it.clone()));
            let hero = scene.land(hero(), 0);
            let load = scene.land(Collider::pushable_body(boxy(8, 8)), 0);
            let y = scene.at(hero).1;
            assert_eq!(scene.clone().go(hero, (0, -4)).position.y, y - 4);
            for _ in 0..25 {
                scene.go(hero, (1, 1));
                scene.go(load, (0, 1));
            }
            assert_eq!(scene.at(hero).0, 25);
        }
    });
}
