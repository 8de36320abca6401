//! Graphs and followers.

use std::sync::Arc;
use std::sync::atomic::AtomicU32;
use std::sync::atomic::Ordering::Relaxed;

use fastrand::Rng;
use pixelstep::{Collider, Point, Rect, Rules};
use pixelstep_reach::{Follower, Graph};

use crate::random::level;
use crate::scene::{LADDER, PLAIN, Scene, WATER, rect, seeds};

fn keep() -> Scene {
    let map = r"
#......................#
#......................#
#---T--.........<-----##
#...H..........<.......#
#...H.........<........#
#...H......---.........#
#...H..................#
#...H....uU##\.........#
#.@.H../######\..^^....#
########################";
    Scene::new(map).with(|hero| hero.with_ladders(LADDER))
}

/// Plays one tick, and says whether the hero lives.
fn follow(scene: &mut Scene, graph: &Graph, follower: &mut Follower, target: Point) -> bool {
    let input = follower.input(graph, &scene.world, &scene.hero, target, scene.tick);
    scene.step(input.unwrap())
}

/// How many ticks it takes to arrive.
#[track_caller]
fn go(scene: &mut Scene, graph: &Graph, target: impl Into<Point>) -> u32 {
    go_with(Follower::new(), scene, graph, target.into())
}

#[track_caller]
fn go_with(mut follower: Follower, scene: &mut Scene, graph: &Graph, target: Point) -> u32 {
    for tick in 0..3000 {
        assert!(
            follow(scene, graph, &mut follower, target),
            "died at {:?}",
            scene.position()
        );
        if follower.has_arrived() {
            return tick;
        }
    }
    panic!("stuck at {:?} on the way to {target:?}", scene.position());
}

#[track_caller]
fn assert_near(a: Point, b: impl Into<Point>) {
    let b = b.into();
    assert!(
        a.x.abs_diff(b.x) <= 1 && a.y.abs_diff(b.y) <= 1,
        "{a:?} is not at {b:?}"
    );
}

#[test]
fn it_goes_anywhere_in_about_the_time_of_its_path() {
    for mut scene in [keep(), keep().oval()] {
        let graph = scene.search().graph().unwrap();
        for target in [
            (170, 16),
            (172, 72),
            (14, 16),
            (100, 40),
            (96, 56),
            (13, 72),
        ] {
            let path = graph.path(scene.position(), target).unwrap();
            assert!(go(&mut scene, &graph, target) <= path.ticks * 3 / 2 + 30);
            assert_near(scene.position(), target);
        }
    }
}

#[test]
fn it_recovers_from_knocks() {
    let (mut scene, mut rng) = (keep(), Rng::with_seed(1));
    scene.hazards.clear();
    let graph = scene.search().graph().unwrap();
    let (mut follower, target) = (Follower::new(), Point::new(170, 16));
    for tick in 0..900 {
        if tick < 500 && tick % 37 == 0 {
            scene
                .hero
                .set_velocity((rng.i32(-4..=4), rng.i32(-3..=1)))
                .unwrap();
        }
        follow(&mut scene, &graph, &mut follower, target);
    }
    assert!(follower.has_arrived());
    assert_near(scene.position(), target);
}

#[test]
fn it_gets_round_what_the_graph_does_not_know() {
    let mut scene = Scene::new(&format!(
        "{}#.@..............#\n{}",
        ".\n".repeat(5),
        "#".repeat(18)
    ));
    let graph = scene.search().graph().unwrap();
    let crate_ = scene.add(Collider::pushable_body(rect(12, 12)).at((40, 36)));
    scene.add_solid(Rect::new(80, 28, 8, 20));
    go(&mut scene, &graph, (120, 48));
    assert_near(scene.position(), (120, 48));
    assert_eq!(scene.world.position(crate_), Ok((40, 36).into()));
}

#[test]
fn it_takes_a_ferry_there_and_back() {
    let mut scene = Scene::new(".\n.\n.\n.\n.@.\n###........................###");
    scene.add_platform(Collider::solid(rect(16, 4)), [(170, 40), (50, 40)], 0.7);
    let graph = scene.search().graph().unwrap();
    for target in [(230, 40), (10, 40), (226, 40)] {
        go(&mut scene, &graph, target);
        assert_near(scene.position(), target);
    }
}

#[test]
fn with_no_way_it_goes_as_near_as_it_can() {
    let mut scene = Scene::new("############\n#.....#....#\n#.@...#....#\n############");
    let graph = scene.search().graph().unwrap();
    assert_eq!(graph.path((20, 24), (70, 24)), None);
    assert!(graph.path((80, 24), (62, 24)).is_some());
    go(&mut scene, &graph, (70, 24));
    assert_near(scene.position(), (44, 24));
}

#[test]
fn a_top_down_body_goes_round_a_wall() {
    let mut scene = Scene::new("########\n#..#...#\n#.@#...#\n#......#\n#......#\n########");
    scene
        .world
        .set_rules(scene.hero.body(), Rules::top_down())
        .unwrap();
    let graph = scene.search().graph().unwrap();
    go(&mut scene, &graph, (44, 22));
    assert_near(scene.position(), (44, 22));
}

#[test]
fn a_clone_rolls_back() {
    let (mut scene, mut follower) = (keep(), Follower::new());
    let graph = scene.search().graph().unwrap();
    let target = |tick: u64| Point::new(170 - tick as i32 / 2, 16);
    let play = |scene: &mut Scene, follower: &mut Follower, ticks| {
        for _ in 0..ticks {
            follow(scene, &graph, follower, target(scene.tick));
        }
    };
    play(&mut scene, &mut follower, 45);
    let (mut saved_scene, mut saved_follower) = (scene.clone(), follower.clone());
    play(&mut scene, &mut follower, 200);
    play(&mut saved_scene, &mut saved_follower, 200);
    assert_eq!(scene.position().y, 16);
    assert_eq!(
        (scene.world.checksum(), follower),
        (saved_scene.world.checksum(), saved_follower)
    );
}

#[test]
fn it_follows_every_path_in_random_levels() {
    let mut followed = 0;
    // In level 113, a target is where the body cannot come to rest.
    for seed in seeds(6).chain([113]) {
        let mut rng = Rng::with_seed(seed);
        let mut scene = level(&mut rng);
        let reach = scene
            .search()
            .with_air_control(seed % 4 == 3)
            .run()
            .unwrap();
        let graph = reach.graph();
        for ground in reach.ground().filter(|it| it.is_reached) {
            let target = *rng.choice(ground.positions).unwrap();
            if let Some(path) = graph.path(scene.position(), target) {
                println!("seed {seed}: from {:?} to {target:?}", scene.position());
                let mut slow = scene.clone();
                go_with(Follower::new().with_budget(200), &mut slow, &graph, target);
                go(&mut scene, &graph, target);
                let end = *path.positions.last().unwrap();
                let gap = |at: Point| at.x.abs_diff(target.x).max(at.y.abs_diff(target.y));
                assert!(gap(scene.position()).max(gap(slow.position())) <= gap(end) + 8);
                followed += 1;
            }
        }
    }
    assert!(followed >= 3 * seeds(6).end);
}

#[test]
fn the_best_start_is_not_on_the_roof_or_in_a_sealed_room() {
    let scene = Scene::new(
        "
......................
......................
######################
#......#.............#
#.@....#...----......#
########.............#
########......----...#
########.............#
########.............#
#########-----########
########.............#
########.............#
######################",
    );
    let start = scene.search().graph().unwrap().best_start().unwrap();
    assert!(Rect::new(64, 24, 104, 80).contains(start), "{start:?}");
}

#[test]
fn it_steers_a_long_fall_onto_a_small_ledge() {
    let mut scene = Scene::empty(Rect::new(-40, -40, 400, 500), Point::new(0, 0));
    scene.add_solid(Rect::new(-8, 0, 16, 8));
    scene.add_solid(Rect::new(137, 420, 4, 8));
    scene.goal = Point::new(138, 419);
    assert!(scene.is_finishable());
    let graph = scene.search().graph().unwrap();
    go(&mut scene, &graph, (138, 420));
    assert_near(scene.position(), (138, 420));
}

#[test]
fn on_level_ground_it_stops_on_the_very_pixel() {
    let mut scene = Scene::new(".\n.\n.@\n############");
    let graph = scene.search().with_air_control(false).graph().unwrap();
    let mut rng = Rng::with_seed(1);
    for _ in 0..100 {
        // This leaves it with an odd fraction of a pixel.
        scene
            .world
            .move_body(scene.hero.body(), (rng.f32() - 0.5, 0.0))
            .unwrap();
        let target = Point::new(rng.i32(10..86), 24);
        go(&mut scene, &graph, target);
        assert_eq!(scene.position(), target);
    }
}

#[test]
fn it_rehearses_little_more_than_its_budget_in_a_tick() {
    let mut scene = keep();
    let played = Arc::new(AtomicU32::new(0));
    let counter = played.clone();
    let search = (scene.search()).with_effects(move |_, _| _ = counter.fetch_add(1, Relaxed));
    let graph = search.graph().unwrap();
    // The graph does not know this, so the follower has to think hard.
    scene.add_solid(Rect::new(46, 52, 4, 20));
    let most = |budget| {
        let (mut scene, mut follower) = (scene.clone(), Follower::new().with_budget(budget));
        let work = (0..1500).map(|_| {
            played.store(0, Relaxed);
            assert!(follow(&mut scene, &graph, &mut follower, (172, 72).into()));
            played.load(Relaxed)
        });
        let most = work.max().unwrap();
        assert_near(scene.position(), (172, 72));
        most
    };
    let (bounded, free) = (most(100), most(u32::MAX));
    assert!(bounded < 300 && free > 600, "{bounded} and {free}");
}

#[test]
fn a_slow_thinker_still_catches_a_ferry_and_rolls_back_in_mid_thought() {
    let mut scene = Scene::new(".\n.\n.\n.\n.@.\n###........................###");
    scene.add_platform(Collider::solid(rect(16, 4)), [(170, 40), (50, 40)], 0.7);
    let (graph, target) = (scene.search().graph().unwrap(), Point::new(230, 40));
    let mut follower = Follower::new().with_budget(100);
    for _ in 0..300 {
        let (mut other_scene, mut other) = (scene.clone(), follower.clone());
        for _ in 0..7 {
            assert!(follow(&mut scene, &graph, &mut follower, target));
        }
        (0..7).for_each(|_| _ = follow(&mut other_scene, &graph, &mut other, target));
        assert_eq!(
            (other_scene.world.checksum(), &other),
            (scene.world.checksum(), &follower)
        );
    }
    assert_near(scene.position(), target);
}

#[test]
fn it_can_be_given_another_graph_on_the_way() {
    let mut scene = keep();
    let graphs = [true, false].map(|it| scene.search().with_air_control(it).graph().unwrap());
    let mut follower = Follower::new();
    for tick in 0..600 {
        assert!(follow(
            &mut scene,
            &graphs[tick / 100 % 2],
            &mut follower,
            (14, 16).into()
        ));
    }
    assert_near(scene.position(), (14, 16));
}

#[test]
fn it_swims_across_a_pool_and_pulls_itself_up_a_ledge() {
    let map = "
#.....#.........#
#.....#.........#
#.....#.........#
#.....#.......###
#.....#.......###
#.....#.......###
#.@...#.......###
###~~~#~~~#######
###~~~~~~~#######
###~~~~~~~#######
#################";
    let mut scene = Scene::new(map).with(|hero| hero.with_water(WATER));
    scene = scene.with_feel(PLAIN.with_ledge_grab(true));
    let graph = scene.search().graph().unwrap();
    go(&mut scene, &graph, (120, 24));
    assert_near(scene.position(), (120, 24));
}
