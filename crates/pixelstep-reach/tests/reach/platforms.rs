//! Things that move, and waiting for them.

use pixelstep::{Collider, Error, Point, Rect};
use pixelstep_levels::{Level, Options};
use pixelstep_reach::Search;

use crate::scene::{LADDER, Scene, rect};

const CHASM: &str = "
..............................
..............................
..............................
..............................
.@...........................X
###........................###";

#[test]
fn it_waits_for_a_ferry_and_rides_it() {
    for mut scene in [Scene::new(CHASM), Scene::new(CHASM).oval()] {
        assert!(!scene.is_finishable());
        scene.add_platform(Collider::solid(rect(16, 4)), [(170, 40), (50, 40)], 0.7);
        assert!(scene.is_finishable());
    }
}

#[test]
fn it_changes_between_platforms_with_different_periods() {
    let mut scene = Scene::new(CHASM);
    scene.add_platform(Collider::one_way(rect(12, 2)), [(40, 40), (80, 40)], 0.5);
    assert!(!scene.is_finishable());
    scene.add_platform(Collider::one_way(rect(12, 2)), [(130, 40), (190, 40)], 0.8);
    assert!(scene.is_finishable());
}

#[test]
fn it_rides_a_lift_and_a_moving_ladder() {
    let tower = format!(
        "#.....X#\n#....###\n{}#.@....#\n########",
        "#......#\n".repeat(10)
    );
    let mut scene = Scene::new(&tower).with(|hero| hero.with_ladders(LADDER));
    assert!(!scene.is_finishable());
    let ladder = Collider::sensor(rect(8, 16)).with_tag(LADDER);
    for (lift, path) in [
        (Collider::one_way(rect(16, 2)), [(8, 20), (8, 100)]),
        (ladder, [(20, 0), (20, 80)]),
    ] {
        let mut scene = scene.clone();
        scene.add_platform(lift, path, 0.6);
        assert!(scene.is_finishable());
    }
    scene.add_platform(Collider::one_way(rect(16, 2)), [(8, 70), (8, 100)], 0.6);
    assert!(!scene.is_finishable());
}

#[test]
fn it_times_its_run_under_crushers_and_saws() {
    let corridor = "#..............#\n#..............#\n#.@...........X#\n################";
    let mut scene = Scene::new(corridor);
    scene.add_solid(Rect::new(0, -8, 128, 8));
    scene.add_platform(Collider::solid(rect(24, 40)), [(32, -24), (32, -16)], 0.1);
    assert!(!scene.is_finishable());

    let mut scene = Scene::new(corridor);
    scene.add_solid(Rect::new(0, -8, 128, 8));
    scene.add_platform(Collider::solid(rect(24, 40)), [(32, -16), (32, -44)], 0.5);
    let saw = scene.add_platform(Collider::sensor(rect(16, 40)), [(72, -44), (72, -16)], 0.7);
    scene.hazards.push(saw);
    assert!(scene.is_finishable());
}

#[test]
fn it_starts_at_any_tick() {
    let mut scene = Scene::new(CHASM);
    scene.add_platform(Collider::solid(rect(16, 4)), [(170, 43), (50, 36)], 0.37);
    for _ in 0..777 {
        scene.step(Default::default());
    }
    assert!(scene.is_finishable());
}

#[test]
fn levels_bring_their_bounds_and_platforms_to_wherever_they_are_put() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../../levels/lifts.tmx");
    let lifts = Level::open(path, &Options::default()).unwrap();
    let porch = Level::from_text("@\n###").unwrap();
    let mut scene = Scene::empty(
        Rect::new(0, 0, 9000, 9000),
        Point::new(5000 + 460, 3000 + 192),
    );
    let ids = lifts.add_at(&mut scene.world, (5000, 3000)).unwrap();
    let porch_ids = porch.add_to(&mut scene.world).unwrap();
    let routes = lifts
        .platforms()
        .iter()
        .map(|it| it.route.shifted((5000, 3000)).unwrap());
    scene.platforms = ids.platforms.iter().copied().zip(routes).collect();
    let search = |scene: &Scene| {
        let search = Search::new(&scene.world, &scene.hero).with_air_control(false);
        (search
            .with_level(&lifts, &ids)
            .with_level(&porch, &porch_ids))
        .with_exit((5600, 3074))
        .run()
    };
    assert_eq!(scene.replay(&search(&scene).unwrap()), 1);
    porch_ids.remove_from(&mut scene.world);
    assert_eq!(search(&scene).unwrap_err(), Error::StaleId(porch_ids.solid));
}
