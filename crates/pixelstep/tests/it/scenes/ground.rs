use pixelstep::{Collider, Rules, Shape, Side};

use crate::support::{GRAVITY, GROUND, Scene, rect};

/// Flat, then up by `rise` a pixel from x = 100 to a plateau `height` high.
fn ramp(rise: i32, height: i32) -> Scene {
    let mut scene = Scene::default();
    scene.terrain(|x| ((x - 99) * rise).clamp(0, height));
    scene
}

#[test]
fn seams_between_blocks_do_not_catch() {
    let mut scene = Scene::default();
    for block in 0..20 {
        scene.block(block * 16, GROUND, 16, 16);
    }
    let hero = scene.hero(0, GROUND);
    assert_eq!(scene.walk(hero, 1.5, 200).position.x, 300);
}

#[test]
fn a_shaft_takes_a_body_of_its_width_and_no_wider() {
    for (shaft, falls_in) in [(8, true), (7, false)] {
        let mut scene = Scene::default();
        scene.terrain(|x| {
            if (100..100 + shaft).contains(&x) {
                -50
            } else {
                0
            }
        });
        let hero = scene.hero(100, GROUND - 20);
        scene.leap(hero, 0.0, 0.0);
        assert_eq!(
            scene.at(hero),
            (100, GROUND - 12 + if falls_in { 50 } else { 0 })
        );
    }
}

#[test]
fn running_over_a_crest_and_back_keeps_the_floor() {
    let mut scene = ramp(1, 64);
    let hero = scene.hero(60, GROUND);
    assert_eq!(
        scene.walk(hero, 3.0, 50).position,
        (210, GROUND - 76).into()
    );
    assert_eq!(
        scene.walk(hero, -3.0, 50).position,
        (60, GROUND - 12).into()
    );
}

#[test]
fn an_idle_body_does_not_creep() {
    let mut scene = Scene::default();
    scene.terrain(|x| x / 2);
    let hero = scene.hero(100, GROUND - 53);
    assert_eq!(
        scene.walk(hero, 0.0, 600).position,
        (100, GROUND - 65).into()
    );
}

#[test]
fn a_weak_running_jump_leaves_the_ground_except_by_classic_rules() {
    for (rules, height) in [(Rules::default(), 1), (Rules::classic(2), 0)] {
        let mut scene = Scene::flat();
        let hero = scene.hero_with(0, GROUND, rules);
        let moved = scene.go(hero, (2, -1));
        assert_eq!(
            (moved.position, moved.floor),
            ((2, GROUND - 12 - height).into(), None)
        );
    }
}

#[test]
fn speed_does_not_change_the_path() {
    for (vx, ticks) in [(0.25, 160), (1.0, 40), (2.0, 20), (40.0, 1)] {
        let mut scene = ramp(1, 64);
        let hero = scene.hero(92, GROUND);
        assert_eq!(
            scene.walk(hero, vx, ticks).position,
            (132, GROUND - 52).into()
        );
    }
}

#[test]
fn a_steep_v_holds_a_body_at_its_bottom() {
    for x in [70, 96, 120] {
        let mut scene = Scene::default();
        scene.terrain(|x| ((2 * x - 199).abs() / 2 * 3).min(150));
        let hero = scene.hero(x, 30);
        scene.leap(hero, 0.0, 0.0);
        assert_eq!(scene.at(hero), (96, GROUND - 9 - 12));
    }
}

#[test]
fn a_steep_face_stops_a_walker_at_its_foot() {
    let mut scene = ramp(3, 150);
    let hero = scene.hero(80, GROUND);
    let moved = scene.walk(hero, 1.5, 30);
    assert_eq!(moved.position, (92, GROUND - 12).into());
    assert_eq!(moved.blocked_x.unwrap().side, Side::Right);
}

#[test]
fn holding_into_a_steep_face_gains_no_height() {
    let peak = |vx| {
        let mut scene = ramp(3, 150);
        let hero = scene.hero(92, GROUND);
        scene
            .leap(hero, vx, -4.0)
            .iter()
            .map(|moved| moved.position.y)
            .min()
    };
    assert_eq!(peak(1.5), peak(0.0));
}

#[test]
fn holding_into_a_steep_face_does_not_stop_a_fall() {
    let mut scene = ramp(3, 150);
    let hero = scene.hero(120, GROUND - 90);
    for _ in 0..100 {
        scene.go(hero, (1.5, 2.0));
    }
    assert_eq!(scene.at(hero), (92, GROUND - 12));
}

#[test]
fn a_thin_wall_stops_any_speed() {
    for vx in [500, pixelstep::MAX_SPEED] {
        let mut scene = Scene::flat();
        let wall = scene.block(300, 0, 1, 200);
        let hero = scene.hero(0, GROUND);
        let moved = scene.go(hero, (vx, 1));
        assert_eq!((moved.position.x, moved.blocked_x.unwrap().id), (292, wall));
    }
}

#[test]
fn stairs_need_a_step_max_of_their_height() {
    let oval = Shape::ellipse(8, 12).unwrap();
    for (shape, step_max, climbs) in [
        (rect(8, 12), 4, true),
        (oval, 4, true),
        (rect(8, 12), 3, false),
    ] {
        let mut scene = Scene::default();
        scene.terrain(|x| ((x - 92) / 8).clamp(0, 5) * 4);
        let body = scene.put(
            Collider::body(shape)
                .at((80, GROUND - 12))
                .with_rules(Rules::default().with_step_max(step_max)),
        );
        let end = scene.walk(body, 1.0, 80).position;
        assert_eq!(
            end,
            if climbs {
                (160, GROUND - 32)
            } else {
                (92, GROUND - 12)
            }
            .into()
        );
    }
}

#[test]
fn uphill_cost_slows_the_way_up_only() {
    let mut scene = ramp(1, 100);
    let hero = scene.hero_with(92, GROUND, Rules::default().with_uphill_cost(1.0));
    assert_eq!(scene.walk(hero, 2.0, 40).position.x, 132);
    assert_eq!(scene.walk(hero, -2.0, 10).position.x, 112);
}

#[test]
fn a_step_dearer_than_a_tick_is_saved_up_for() {
    let mut scene = ramp(1, 100);
    let hero = scene.hero_with(92, GROUND, Rules::default().with_uphill_cost(0.4));
    assert_eq!(scene.walk(hero, 1.0, 70).position.x, 92 + 50);
}

#[test]
fn savings_are_not_spent_on_the_way_back() {
    let mut scene = ramp(1, 100);
    let hero = scene.hero_with(92, GROUND, Rules::default().with_uphill_cost(10.0));
    assert_eq!(scene.walk(hero, 1.0, 9).position.x, 92);
    assert_eq!(scene.walk(hero, -1.0, 1).position.x, 91);
}

#[test]
fn a_corner_within_the_nudge_is_passed() {
    for (overlap, passes) in [(3, true), (4, true), (5, false)] {
        let mut scene = Scene::flat();
        let roof = scene.block(108 - overlap, 170, 40, 16);
        let hero = scene.hero_with(100, GROUND, Rules::default().with_corner_nudge(4));
        let moved = scene.go(hero, (0, -6));
        assert_eq!(moved.blocked_y.map(|hit| hit.id), (!passes).then_some(roof));
        assert_eq!(
            moved.position,
            if passes {
                (100 - overlap, 182)
            } else {
                (100, 186)
            }
            .into()
        );
    }
}

#[test]
fn ice_is_the_floor_once_most_of_the_feet_are_on_it() {
    let mut scene = Scene::default();
    let ground = scene.block(0, GROUND, 300, 16);
    let ice = scene.block(100, GROUND, 50, 2);
    let hero = scene.hero(94, GROUND);
    let floors = [0; 3].map(|_| scene.walk(hero, 1.0, 1).floor.unwrap());
    assert_eq!(floors, [ground, ice, ice]);
}

#[test]
fn a_tiny_velocity_is_reported_blocked_but_an_exact_landing_is_not() {
    let mut scene = Scene::flat();
    scene.block(8, 0, 8, 200);
    let hero = scene.hero(0, GROUND - 3);
    let landed = scene.go(hero, (0.01, 3.0));
    assert!(landed.floor.is_some() && landed.blocked_y.is_none() && landed.blocked_x.is_some());
    assert_eq!(
        scene.go(hero, (0.0, 0.01)).blocked_y.unwrap().side,
        Side::Bottom
    );
}

#[test]
fn a_sloped_ceiling_is_slid_along() {
    let mut scene = Scene::default();
    scene.put(Collider::solid(
        Shape::polygon(&[(0, 0), (100, 0), (100, 100)]).unwrap(),
    ));
    let hero = scene.hero(0, 20);
    let moved = scene.go(hero, (30, 0));
    assert_eq!((moved.position, moved.blocked_x), ((30, 38).into(), None));
}

#[test]
fn a_patroller_stops_at_a_ledge_and_not_on_a_slope() {
    let mut scene = Scene::default();
    let ground = scene.terrain(|x| if x < 200 { (100 - x).max(0) } else { -50 });
    let guard = scene.hero_with(50, GROUND - 50, Rules::default().with_stop_at_ledges(true));
    let moved = scene.walk(guard, 3.0, 100);
    assert_eq!(
        (
            moved.position.x,
            moved.at_ledge,
            moved.blocked_x.unwrap().id
        ),
        (199, true, ground)
    );
}

#[test]
fn a_buried_body_is_stuck_and_stays() {
    let mut scene = Scene::flat();
    let hero = scene.hero(0, GROUND + 1);
    let moved = scene.go(hero, (3.0, -5.0));
    assert_eq!(
        (moved.stuck, moved.position),
        (true, (0, GROUND - 11).into())
    );
}

#[test]
fn layers_and_switches_decide_what_blocks() {
    let mut scene = Scene::flat();
    let fence = scene.put(Collider::solid(rect(1, 200)).at((20, 0)).with_layers(0b10));
    let [hero, enemy] = [0b01, 0b10]
        .map(|layers| scene.put(Collider::body(rect(8, 12)).at((0, 188)).with_layers(layers)));
    assert_eq!(
        [hero, enemy].map(|id| scene.go(id, (50.0, GRAVITY)).position.x),
        [50, 12]
    );
    scene.set_enabled(fence, false).unwrap();
    assert_eq!(scene.go(enemy, (50.0, GRAVITY)).position.x, 62);
}

#[test]
fn a_huge_slope_max_follows_any_two_cliffs_in_one_move() {
    let heights = || (-70..=70).filter(|height: &i32| height % 16 == 0 || height.abs() % 16 == 15);
    for (first, second) in heights().flat_map(|first| heights().map(move |second| (first, second)))
    {
        let mut scene = Scene::default();
        for (x, height) in [(0, 0), (1, first), (2, second)] {
            scene.block(x, GROUND - height, 1, 200);
        }
        let rules = Rules::default().with_slope_max(255);
        let body = scene.put(
            Collider::body(rect(1, 1))
                .at((0, GROUND - 1))
                .with_rules(rules),
        );
        assert_eq!(
            scene.walk(body, 2.0, 1).position,
            (2, GROUND - second - 1).into()
        );
    }
}
