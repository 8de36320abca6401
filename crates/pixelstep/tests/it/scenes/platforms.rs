use pixelstep::{Collider, Kind, Rules, Shape, Velocity};

use crate::support::{GRAVITY, GROUND, Scene, rect};

#[test]
fn a_rising_one_way_always_catches_a_falling_body() {
    for gap in 0..=7 {
        for lift_first in [true, false] {
            let mut scene = Scene::default();
            let lift = scene.one_way(0, GROUND, 32, 1);
            let hero = scene.hero(10, GROUND - gap);
            for half_tick in 0..6 {
                if (half_tick % 2 == 0) == lift_first {
                    scene.drive(lift, (0, -3));
                } else {
                    scene.go(hero, (0, 4));
                }
            }
            assert_eq!(scene.at(hero).1 + 12, GROUND - 9);
        }
    }
}

#[test]
fn a_falling_lift_leaves_no_gap() {
    for kind in [Kind::Solid, Kind::OneWay] {
        for vy in [0.5, 5.0] {
            let mut scene = Scene::default();
            let lift = scene.put(Collider::new(kind, rect(32, 4)).at((0, GROUND)));
            let hero = scene.hero(10, GROUND);
            for _ in 0..40 {
                scene.drive(lift, (0.0, vy));
                assert_eq!(scene.walk(hero, 0.0, 1).position.y + 12, scene.at(lift).1);
            }
        }
    }
}

#[test]
fn a_rider_keeps_its_offset() {
    let mut scene = Scene::default();
    let lift = scene.block(0, GROUND, 32, 4);
    let hero = scene.hero(31, GROUND);
    for tick in 0..200 {
        let velocity = Velocity::from((if tick < 100 { 1.5 } else { -1.3 }, 0.7));
        scene.drive(lift, velocity);
        scene.walk(hero, 0.0, 1);
        let [lift_at, hero_at] = [lift, hero].map(|id| scene.exact_position(id).unwrap());
        assert_eq!(
            (hero_at.x - lift_at.x, hero_at.y - lift_at.y),
            (31.0, -12.0)
        );
        assert_eq!(scene.floor_velocity(hero).unwrap(), velocity);
    }
}

#[test]
fn two_lifts_under_one_body_carry_it_once() {
    for x in 25..32 {
        for vy in [-1, 0, 1] {
            for order in [[0, 1], [1, 0]] {
                let mut scene = Scene::default();
                let lifts = [0, 32].map(|x| scene.block(x, GROUND, 32, 4));
                let hero = scene.hero(x, GROUND);
                for tick in 1..=10 {
                    for lift in order {
                        scene.drive(lifts[lift], (2, vy));
                    }
                    assert_eq!(
                        scene.walk(hero, 0.0, 1).position,
                        (x + 2 * tick, GROUND - 12 + vy * tick).into(),
                        "{x} {vy} {order:?}"
                    );
                }
            }
        }
    }
}

#[test]
fn a_body_is_crushed_when_it_no_longer_fits() {
    let mut scene = Scene::flat();
    scene.block(100, 100, 16, 100);
    let crusher = scene.block(60, GROUND - 16, 16, 16);
    let hero = scene.hero(80, GROUND);
    for _ in 0..12 {
        let crushed = scene.drive(crusher, (2, 0));
        let gap = 100 - (scene.at(crusher).0 + 16);
        assert_eq!(crushed, if gap < 8 { vec![hero] } else { vec![] });
        assert!(scene.at(hero).0 <= 92);
    }
    assert_eq!(scene.drive(crusher, (0, 0)), [hero]);
}

#[test]
fn a_thin_fast_pusher_does_not_pass_through() {
    let mut scene = Scene::flat();
    let pusher = scene.block(0, GROUND - 20, 1, 20);
    let hero = scene.hero(20, GROUND);
    assert_eq!(scene.drive(pusher, (60, 0)), []);
    assert_eq!(scene.at(hero), (61, GROUND - 12));
}

#[test]
fn a_sideways_push_leaves_a_fall_unchanged() {
    let mut scene = Scene::flat();
    let pusher = scene.block(0, 0, 8, 200);
    let [pushed, alone] = [8, 500].map(|x| scene.hero(x, 100));
    for _ in 0..80 {
        scene.drive(pusher, (2, 0));
        assert_eq!(
            scene.go(pushed, (0.0, 1.3)).position.y,
            scene.go(alone, (0.0, 1.3)).position.y
        );
    }
    assert_eq!(scene.at(pushed).0, 168);
}

#[test]
fn a_pushed_body_follows_slopes_and_stairs() {
    let grounds: [fn(i32) -> i32; 2] = [
        |x| (100 - x).clamp(-40, 0),
        |x| ((x - 92) / 8).clamp(0, 5) * 4,
    ];
    for height in grounds {
        let mut scene = Scene::default();
        scene.terrain(height);
        let pusher = scene.block(70, 0, 8, 300);
        let hero = scene.hero_with(80, GROUND, Rules::default().with_step_max(4));
        for _ in 0..40 {
            assert_eq!(scene.drive(pusher, (2, 0)), []);
            scene.walk(hero, 0.0, 1);
        }
        assert_eq!(scene.at(hero), (158, GROUND - 12 - height(158)));
    }
}

#[test]
fn a_rising_door_leaves_its_neighbour() {
    let mut scene = Scene::flat();
    let door = scene.block(8, GROUND - 32, 8, 32);
    let hero = scene.hero(0, GROUND);
    scene.drive(door, (0, -40));
    assert_eq!(scene.at(hero), (0, GROUND - 12));
}

#[test]
fn a_lift_sinking_through_a_ledge_leaves_its_rider_there() {
    let mut scene = Scene::default();
    let ledge = scene.one_way(0, GROUND, 64, 4);
    let lift = scene.one_way(0, GROUND - 10, 32, 4);
    let hero = scene.hero(10, GROUND - 10);
    scene.drive(lift, (3, 30));
    assert_eq!(
        (scene.at(hero), scene.floor(hero).unwrap()),
        ((10, GROUND - 12), Some(ledge))
    );
}

#[test]
fn a_wedge_lifts_a_body_that_is_against_a_wall() {
    let mut scene = Scene::flat();
    scene.block(100, 0, 8, 200);
    let wedge = scene.put(
        Collider::solid(Shape::polygon(&[(0, 0), (30, 30), (0, 30)]).unwrap())
            .at((60, GROUND - 30)),
    );
    let hero = scene.hero(92, GROUND);
    assert_eq!(scene.drive(wedge, (22, 0)), []);
    assert_eq!(scene.at(hero), (92, GROUND - 32));
}

#[test]
fn a_solid_presses_a_body_through_a_one_way_and_a_one_way_never_crushes() {
    let mut scene = Scene::flat();
    let ledge = scene.one_way(0, 100, 64, 4);
    let press = scene.block(0, 80, 64, 8);
    let hero = scene.hero(10, 100);
    assert_eq!(scene.drive(ledge, (0, -1)), []);
    scene.drive(ledge, (0, 1));
    assert_eq!(scene.drive(press, (0, 5)), []);
    assert_eq!(scene.at(hero), (10, 93));
}

#[test]
fn a_body_that_jumped_is_not_carried() {
    let mut scene = Scene::default();
    let lift = scene.block(0, GROUND, 32, 4);
    let hero = scene.hero(10, GROUND);
    scene.go(hero, (0.0, -GRAVITY));
    scene.drive(lift, (5, 0));
    assert_eq!(scene.at(hero).0, 10);
}

#[test]
fn moving_to_a_position_ends_exactly_there() {
    let mut scene = Scene::default();
    let lift = scene.block(0, 0, 32, 4);
    let hero = scene.hero(10, 0);
    for target in [(0.75, 0.0), (1.5, -2.25), (-7.0, 3.0)] {
        scene.move_platform_to(lift, target).unwrap();
        assert_eq!(scene.exact_position(lift).unwrap(), target.into());
    }
    assert_eq!((scene.at(lift), scene.at(hero)), ((-7, 3), (3, -9)));
    assert_eq!(scene.floor_velocity(hero).unwrap(), (-8.5, 5.25).into());
}

#[test]
fn removing_or_carving_the_floor_lets_a_body_fall() {
    let mut scene = Scene::default();
    let floors = [0, 100].map(|x| scene.block(x, GROUND, 32, 4));
    let heroes = [10, 110].map(|x| scene.hero(x, GROUND));
    for hero in heroes {
        scene.walk(hero, 0.0, 1);
    }
    scene.remove(floors[0]).unwrap();
    // The new collider reuses the slot, and must not inherit the rider.
    let newcomer = scene.block(500, 0, 32, 4);
    scene.drive(newcomer, (5, 0));
    assert_eq!(scene.carve(floors[1], &rect(8, 4), (110, GROUND)), Ok(32));
    assert_eq!(
        heroes.map(|hero| scene.go(hero, (0, 9)).position),
        [(10, 197).into(), (110, 197).into()]
    );
}
