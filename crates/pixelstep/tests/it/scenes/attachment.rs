//! Holding on.

use pixelstep::{Collider, Kind, Rules, Side};

use super::props::*;
use crate::turned::{Turned, Xy, every_way};

const KINDS: [Kind; 6] = [
    Kind::Solid,
    Kind::OneWay,
    Kind::Sensor,
    Kind::Body,
    Kind::SolidBody,
    Kind::PushableBody,
];
/// Of one 8x8 box from another: ahead, behind, above, below and far away.
const PLACES: [Xy; 5] = [(8, 0), (-8, 0), (0, -8), (0, 8), (100, -70)];

fn carry(
    scene: &mut Turned,
    anchor: pixelstep::Id,
    velocity: (f32, f32),
) -> Vec<pixelstep::Encounter> {
    if scene.world.collider(anchor).unwrap().kind().is_body() {
        scene.go(anchor, velocity).encounters
    } else {
        let moved = scene.drive(anchor, velocity);
        assert_eq!(moved.crushed, []);
        moved.encounters
    }
}

#[test]
fn a_body_follows_any_collider_from_any_side_exactly_once() {
    every_way(|scene| {
        for (kind, body) in KINDS
            .into_iter()
            .flat_map(|kind| BODIES.map(|body| (kind, body)))
        {
            for (dx, dy) in PLACES {
                let mut scene = scene.clone();
                let anchor = scene.put(Collider::new(kind, boxy(8, 8)));
                let id = scene.put(Collider::new(body, boxy(8, 8)).at((dx, dy)));
                scene.world.attach(id, anchor).unwrap();
                for velocity in [
                    (2.5, 0.0),
                    (0.0, -3.5),
                    (-7.0, 9.0),
                    (0.5, 0.5),
                    (12.0, -6.0),
                ] {
                    let told = carry(&mut scene, anchor, velocity);
                    assert!(told.iter().all(|it| it.blocked.is_none()));
                    scene.go(id, (0, 0));
                    let (x, y) = scene.at(anchor);
                    assert_eq!(
                        scene.at(id),
                        (x + dx, y + dy),
                        "{body} at {dx}, {dy} of {kind}"
                    );
                }
                assert_eq!(scene.at(anchor), (8, 0), "{body} at {dx}, {dy} of {kind}");
            }
        }
    });
}

#[test]
fn scenery_stops_an_attached_body_and_the_game_is_told() {
    every_way(|scene| {
        let wall = scene.put(block(20, 10, 4, 40));
        for kind in KINDS {
            let mut scene = scene.clone();
            let (anchor, id) = (
                scene.put(Collider::new(kind, boxy(8, 8))),
                scene.put(hero().at((0, 30))),
            );
            scene.world.attach(id, anchor).unwrap();
            let told = carry(&mut scene, anchor, (30.0, 5.0));
            assert_eq!(
                (told[0].body, hit(told[0].blocked)),
                (id, Some((wall, Side::Right)))
            );
            assert_eq!([scene.at(anchor), scene.at(id)], [(30, 5), (16, 35)]);
            assert_eq!(carry(&mut scene, anchor, (-3.0, 0.0)), []);
            assert_eq!(scene.at(id), (13, 35));
        }
    });
}

#[test]
fn a_platform_crushes_what_holds_on_in_front_and_a_solid_body_stops() {
    every_way(|scene| {
        scene.put(block(20, -50, 4, 100));
        let id = scene.put(hero().at((8, 0)));
        let mut other = scene.clone();
        let platform = scene.put(Collider::solid(boxy(8, 8)));
        scene.world.attach(id, platform).unwrap();
        assert_eq!(
            (scene.drive(platform, (10, 0)).crushed, scene.at(id)),
            (vec![id], (16, 0))
        );

        let cart = other.put(Collider::solid_body(boxy(8, 8)));
        other.world.attach(id, cart).unwrap();
        let moved = other.go(cart, (10, 0));
        assert_eq!(
            (moved.position.x, hit(moved.blocked_x)),
            (8, Some((id, Side::Right)))
        );
    });
}

#[test]
fn a_crate_that_is_held_overhead_goes_up_and_down_any_slope() {
    every_way(|scene| {
        scene.put(ground());
        for (kind, slope) in GROUNDS
            .into_iter()
            .flat_map(|kind| SLOPES.map(|slope| (kind, slope)))
        {
            let mut scene = scene.clone();
            scene.put(ramp(kind, slope));
            let (id, load) = (
                scene.put(hero().at((-10, 0))),
                scene.put(crate_().at((-10, -12))),
            );
            scene.world.attach(load, id).unwrap();
            for speed in [[2.0; 30], [-2.0; 30]].concat() {
                assert_eq!(scene.walk(id, speed, 1).blocked_x, None, "{kind} {slope:?}");
                assert_eq!(scene.at(load), (scene.at(id).0, scene.at(id).1 - 12));
            }
            assert_eq!(scene.go(id, (3, -5)).position, (-7, -5).into());
            assert_eq!(scene.at(load), (-7, -17));
        }
    });
}

#[test]
fn what_hangs_from_a_body_is_its_floor_only_once_it_has_landed() {
    every_way(|scene| {
        scene.put(ground());
        let (balloon, id) = (
            scene.put(Collider::solid_body(boxy(8, 8)).at((0, -32))),
            scene.put(hero().at((0, -20))),
        );
        scene.world.attach(id, balloon).unwrap();
        for speed in [0.25, 5.0] {
            let moved = scene.go(balloon, (0.0, speed));
            assert_eq!((moved.floor, moved.blocked_y), (None, None));
        }
        let moved = scene.go(balloon, (0, 50));
        assert_eq!(
            (moved.position.y, moved.floor, scene.at(id)),
            (-12, Some(id), (0, 0))
        );
    });
}

#[test]
fn a_body_follows_a_crate_that_is_pushed_or_carried() {
    every_way(|scene| {
        let lift = scene.put(block(-50, 0, 100, 4));
        let (pusher, load) = (scene.put(hero().at((-8, 0))), scene.put(crate_()));
        let id = scene.put(Collider::body(boxy(4, 4)).at((6, 0)));
        scene.world.attach(id, load).unwrap();
        scene.walk(pusher, 2.0, 5);
        // It stands on the lift too, and is not carried twice.
        scene.drive(lift, (7, -3));
        scene.drive(lift, (-2, 9));
        assert_eq!([scene.at(load), scene.at(id)], [(15, 6), (21, 6)]);
    });
}

#[test]
fn a_body_climbs_a_moving_ladder_until_it_lets_go() {
    every_way(|scene| {
        let (ladder, id) = (
            scene.put(slab(Kind::Sensor, -4, -80, 8, 80)),
            scene.put(hero()),
        );
        scene.world.attach(id, ladder).unwrap();
        for _ in 0..20 {
            scene.drive(ladder, (1.5, 0.5));
            assert_eq!(scene.go(id, (0, -2)).sensors, [ladder]);
        }
        assert_eq!(scene.at(id), (30, -30));
        let let_go: [&dyn Fn(&mut Turned); 2] =
            [&|scene| scene.world.detach(id).unwrap(), &|scene| {
                scene.teleport(id, (30, -30))
            }];
        for let_go in let_go {
            let mut scene = scene.clone();
            let_go(&mut scene);
            scene.drive(ladder, (9, 9));
            assert_eq!(
                (scene.at(id), scene.world.attached_to(id)),
                ((30, -30), Ok(None))
            );
        }
        scene.world.remove(ladder).unwrap();
        assert_eq!(scene.world.attached_to(id), Ok(None));
    });
}

#[test]
fn bodies_that_hold_each_other_move_as_one() {
    every_way(|scene| {
        let pair = [0, 8].map(|x| scene.put(crate_().at((x, 0))));
        scene.world.attach(pair[0], pair[1]).unwrap();
        scene.world.attach(pair[1], pair[0]).unwrap();
        scene.go(pair[0], (5, -3));
        scene.go(pair[1], (4, 7));
        assert_eq!(pair.map(|id| scene.at(id)), [(9, 4), (17, 4)]);
    });
}

#[test]
fn a_top_down_body_slides_along_a_wall_with_a_crate_at_its_side() {
    every_way(|scene| {
        scene.put(ramp(Kind::Solid, (1, 1)));
        let rules = Rules::top_down();
        for down in [Side::Bottom, Side::Right] {
            let mut scene = scene.clone();
            let [id, load] = [(hero(), 0), (crate_(), -12)]
                .map(|(body, y)| scene.put(body.with_rules(rules).with_down(down).at((-4, y))));
            scene.world.attach(load, id).unwrap();
            scene.go(id, (20, 0));
            assert_eq!([scene.at(id), scene.at(load)], [(16, -20), (16, -32)]);
        }
    });
}

#[test]
fn a_chain_goes_once_even_if_a_link_is_pushed_and_rides_the_one_before() {
    every_way(|scene| {
        let link = |kind, at, down| Collider::new(kind, boxy(6, 6)).at(at).with_down(down);
        let chain = [
            link(Kind::Body, (0, 0), Side::Top),
            link(Kind::Body, (6, 6), Side::Right),
            link(Kind::SolidBody, (0, 6), Side::Right),
            link(Kind::Body, (-6, 0), Side::Left),
        ]
        .map(|link| scene.put(link));
        for pair in chain.windows(2) {
            scene.world.attach(pair[1], pair[0]).unwrap();
        }
        scene.go(chain[0], (0, 3));
        assert_eq!(
            chain.map(|id| scene.at(id)),
            [(0, 3), (6, 9), (0, 9), (-6, 3)]
        );
    });
}

#[test]
fn a_body_is_blocked_by_a_load_that_a_wall_has_stopped() {
    use pixelstep::{Controller, Input, Shape, Side};
    let ball = Shape::ellipse(8, 8).unwrap();
    for (wall, load_at, has_gate) in [(16, (7, 4), true), (14, (6, 5), false)] {
        let mut scene = crate::support::Scene::default();
        scene.block(wall, -50, 4, 100);
        let gate = Collider::one_way(Shape::rect(2, 24).unwrap()).at((8, 24));
        scene.put(gate.with_down(Side::Left).with_enabled(has_gate));
        let body = scene.put(Collider::solid_body(ball.clone()));
        let load = scene.put(Collider::body(ball.clone()).at(load_at));
        scene.attach(load, body).unwrap();

        let (mut hero, right) = (Controller::new(body), Input::default().with_right(true));
        for _tick in 0..8 {
            let preview = scene.preview_move(body, (3, 0)).unwrap();
            assert_eq!(preview.blocked_x.map(|hit| hit.id), Some(load));
            let (mut twin, mut clone) = (hero.clone(), scene.clone());
            let moved = hero.update(&mut scene, right);
            assert_eq!((twin.update(&mut clone, right), &twin), (moved, &hero));
        }
    }
}
