use pixelstep::{Collider, Error, MAX_CHAIN, Rules, Shape, Side};

use crate::support::{GRAVITY, GROUND, Scene, rect};

const ORDERS: [[usize; 3]; 6] = [
    [0, 1, 2],
    [0, 2, 1],
    [1, 0, 2],
    [1, 2, 0],
    [2, 0, 1],
    [2, 1, 0],
];

#[test]
fn a_stack_rides_a_lift_whatever_the_order_of_adding() {
    for order in ORDERS {
        let mut scene = Scene::default();
        let lift = scene.block(0, GROUND, 32, 4);
        let stack =
            order.map(|level| (level as i32, scene.crate_at(10, GROUND - 8 * level as i32)));
        for tick in 0..80 {
            assert_eq!(
                scene.drive(
                    lift,
                    if tick % 40 < 20 {
                        (1.5, -2.5)
                    } else {
                        (-0.7, 3.5)
                    }
                ),
                []
            );
            let (x, y) = scene.at(lift);
            for (level, id) in stack {
                assert_eq!(
                    scene.walk(id, 0.0, 1).position,
                    (x + 10, y - 8 - 8 * level).into()
                );
            }
        }
    }
}

#[test]
fn a_pushed_row_stops_flush_at_a_wall() {
    for order in ORDERS {
        let mut scene = Scene::flat();
        scene.block(100, 100, 1, 100);
        let row = order.map(|place| (place as i32, scene.crate_at(20 + 11 * place as i32, GROUND)));
        let hero = scene.hero(0, GROUND);
        assert_eq!(scene.walk(hero, 2.0, 30).blocked_x, None);
        let moved = scene.walk(hero, 2.0, 30);
        assert_eq!(moved.position.x, 68);
        for (place, id) in row {
            assert_eq!(scene.at(id), (76 + 8 * place, GROUND - 8));
            assert_eq!(moved.blocked_x.unwrap().id == id, place == 0);
        }
    }
}

#[test]
fn a_crate_rests_on_a_head_until_it_is_walked_from_under() {
    let mut scene = Scene::flat();
    let hero = scene.hero(0, GROUND);
    let load = scene.crate_at(2, 100);
    assert_eq!(scene.leap(load, 0.0, 0.0).pop().unwrap().floor, Some(hero));
    assert_eq!(scene.at(load), (2, GROUND - 20));
    assert_eq!(scene.go(hero, (0, -3)).blocked_y, None);
    assert_eq!(scene.at(load), (2, GROUND - 23));
    scene.leap(hero, 0.0, 0.0);
    scene.walk(hero, 2.0, 10);
    scene.leap(load, 0.0, 0.0);
    assert_eq!(scene.at(load), (2, GROUND - 8));
}

#[test]
fn a_row_moves_up_to_the_chain_limit() {
    for (crates, moves) in [(MAX_CHAIN, 2), (MAX_CHAIN + 1, 0), (1000, 0)] {
        let mut scene = Scene::flat();
        let row: Vec<_> = (1..=crates as i32)
            .map(|place| scene.crate_at(8 * place, GROUND))
            .collect();
        let hero = scene.hero(0, GROUND);
        assert_eq!(scene.walk(hero, 2.0, 1).position.x, moves);
        assert_eq!(scene.at(row[crates - 1]).0, 8 * crates as i32 + moves);
    }
}

#[test]
fn a_stack_is_pushed_over_a_hill_whole() {
    for shape in [rect(12, 16), Shape::ellipse(16, 16).unwrap()] {
        let mut scene = Scene::default();
        scene.terrain(|x| (20 - (x - 140).abs() / 2).max(0));
        let bottom = scene.put(Collider::pushable_body(shape).at((60, GROUND - 16)));
        let top = scene.crate_at(64, GROUND - 16);
        let hero = scene.hero(52, GROUND);
        for _ in 0..100 {
            assert_eq!(scene.walk(hero, 1.5, 1).blocked_x, None);
            scene.walk(bottom, 0.0, 1);
            let (x, y) = scene.at(bottom);
            assert_eq!(scene.walk(top, 0.0, 1).position, (x + 4, y - 8).into());
        }
        assert_eq!(scene.at(hero).0, 202);
    }
}

#[test]
fn a_solid_body_carries_its_rider_and_stops_rather_than_crush() {
    let mut scene = Scene::flat();
    let mule = scene.put(Collider::solid_body(rect(16, 8)).at((0, GROUND - 8)));
    let rider = scene.hero(4, GROUND - 8);
    scene.block(20, GROUND - 40, 40, 10);
    scene.walk(mule, 2.0, 10);
    assert_eq!(scene.at(rider), (24, GROUND - 20));
    let hit = scene.go(mule, (0, -30)).blocked_y.unwrap();
    assert_eq!(
        (hit.id, hit.side, scene.at(rider)),
        (rider, Side::Top, (24, GROUND - 30))
    );
    scene.go(mule, (0, 30));
    assert_eq!(scene.at(rider), (24, GROUND - 20));

    let bystander = scene.hero(80, GROUND);
    assert_eq!(scene.walk(mule, 5.0, 20).blocked_x.unwrap().id, bystander);
    assert_eq!(scene.walk(bystander, -1.0, 1).blocked_x.unwrap().id, mule);
}

#[test]
fn a_platform_pushes_a_row_of_any_bodies_and_crushes_the_nearest() {
    let mut scene = Scene::flat();
    scene.block(60, 100, 4, 100);
    let pusher = scene.block(0, GROUND - 16, 8, 16);
    let near = scene.hero(10, GROUND);
    let middle = scene.put(Collider::solid_body(rect(8, 8)).at((20, GROUND - 8)));
    let far = scene.hero(30, GROUND);
    assert_eq!(scene.drive(pusher, (28, 0)), []);
    assert_eq!(scene.drive(pusher, (2, 0)), [near]);
    assert_eq!([near, middle, far].map(|id| scene.at(id).0), [36, 44, 52]);
}

#[test]
fn a_cart_keeps_a_tightly_packed_load() {
    let mut scene = Scene::default();
    let tub = Shape::from_fn(18, 30, |x, y| x == 0 || x == 17 || y == 29).unwrap();
    let cart = scene.put(Collider::solid(tub).at((-1, GROUND - 29)));
    let places = [(0, 0), (8, 0), (0, 8), (8, 8), (4, 16)];
    let load = places.map(|(x, height)| scene.crate_at(x, GROUND - height));
    for velocity in [(7, -3), (-12, 8), (5, -5)] {
        assert_eq!(scene.drive(cart, velocity), []);
    }
    assert_eq!(
        load.map(|id| scene.at(id)),
        places.map(|(x, height)| (x, GROUND - height - 8))
    );
}

#[test]
fn a_preview_tells_what_a_push_would_do() {
    let mut scene = Scene::flat();
    let load = scene.crate_at(8, GROUND);
    let hero = scene.hero(0, GROUND);
    let preview = scene.preview_move(hero, (5.0, GRAVITY)).unwrap();
    assert_eq!((preview.position.x, scene.at(load).0), (5, 8));
    assert_eq!(scene.go(hero, (5.0, GRAVITY)), preview);
}

#[test]
fn standing_up_in_a_tunnel_names_the_roof() {
    let mut scene = Scene::flat();
    let roof = scene.block(0, GROUND - 16, 64, 8);
    let [low, tall] =
        [6, 12].map(|height| rect(8, height).with_origin((4, height as i32)).unwrap());
    let hero = scene.put(Collider::body(low).at((20, GROUND)));
    assert_eq!(
        scene.set_shape(hero, tall.clone()),
        Err(Error::Blocked(roof))
    );
    scene.walk(hero, 2.0, 30);
    assert_eq!(scene.set_shape(hero, tall), Ok(()));
    assert_eq!(scene.walk(hero, -2.0, 30).position, (68, GROUND).into());
}

#[test]
fn a_body_that_could_not_follow_a_crate_steps_onto_it() {
    let mut scene = Scene::default();
    scene.block(-50, 0, 100, 8);
    scene.block(8, -1, 20, 1);
    scene.block(9, -2, 20, 1);
    // With the pebble gone, the first stair would be too steep to stand on.
    let pebble = scene.put(Collider::pushable_body(rect(1, 1)).at((8, -2)));
    let rules = Rules::default().with_slope_max(0).with_step_max(2);
    let hero = scene.put(Collider::body(rect(8, 12)).at((0, -12)).with_rules(rules));
    let moved = scene.go(hero, (1, 0));
    assert_eq!((scene.at(hero), moved.floor), ((1, -14), Some(pebble)));
    assert_eq!(scene.at(pebble), (8, -2));
}

#[test]
fn the_longest_row_is_pushed_on_a_small_stack() {
    let mut scene = Scene::flat();
    let row: Vec<_> = (1..=MAX_CHAIN as i32)
        .map(|place| scene.crate_at(8 * place, GROUND))
        .collect();
    let (hero, pusher) = (scene.hero(0, GROUND), scene.block(-8, GROUND - 8, 8, 8));
    let small = std::thread::Builder::new().stack_size(32 * 1024);
    let push = move || {
        scene.go(hero, (2, 0));
        scene.remove(hero).unwrap();
        assert_eq!(scene.drive(pusher, (13, 0)), []);
        scene.at(row[MAX_CHAIN - 1]).0
    };
    assert_eq!(
        small.spawn(push).unwrap().join().unwrap(),
        8 * MAX_CHAIN as i32 + 5
    );
}

#[test]
fn a_body_is_not_crushed_by_a_jam_that_has_cleared() {
    let mut scene = Scene::default();
    for (x, y, width, height) in [(-10, 0, 30, 1), (4, -2, 10, 2), (6, -7, 8, 5)] {
        scene.block(x, y, width, height);
    }
    let platform = scene.block(-2, -12, 2, 12);
    scene.put(Collider::pushable_body(rect(4, 4)).at((0, -4)));
    let body = scene.put(Collider::body(rect(6, 4)).at((0, -8)));
    assert_eq!(scene.drive(platform, (1, 0)), []);
    assert_eq!(scene.at(body), (1, -11));
}
