//! Budgets, bad calls and odd heroes.

use pixelstep::{Error, ExactPosition, Feel, Point, Rect};
use pixelstep_reach::{Budget, Follower, Search};

use crate::scene::{PLAIN, Scene};

fn long_floor() -> Scene {
    let mut scene = Scene::empty(Rect::new(0, -50, 4000, 60), Point::new(10, 0));
    scene.add_solid(Rect::new(0, 0, 4000, 10));
    scene
}

#[test]
fn a_search_that_runs_out_says_so_and_its_routes_hold() {
    let scene = long_floor();
    let search = scene.search().with_goal((40, -4)).with_goal((3990, -4));
    let budget = Budget::default();
    for budget in [budget.with_ticks(40_000), budget.with_megabytes(1)] {
        let reach = search.clone().with_budget(budget).run().unwrap();
        assert!(!reach.is_complete() && reach.traps().is_empty());
        assert_eq!(scene.replay(&reach), 1);
    }
    let reach = search
        .with_budget(budget.with_ticks(0).with_megabytes(0))
        .run()
        .unwrap();
    assert_eq!((reach.is_complete(), reach.ticks_played()), (false, 0));
}

#[test]
fn progress_rises_to_one() {
    let scene = Scene::new("#........#\n#......###\n#.@....###\n##########");
    let mut exploration = scene.search().start().unwrap();
    let mut progress = vec![exploration.progress()];
    while exploration.step() {
        progress.push(exploration.progress());
    }
    assert!(
        progress.is_sorted() && progress[0] < 1.0 && progress.ends_with(&[1.0]),
        "{progress:?}"
    );
}

#[test]
fn bad_calls_are_refused() {
    let mut scene = long_floor();
    let (body, floor) = (scene.hero.body(), scene.add_solid(Rect::new(0, 0, 1, 1)));
    let gone = scene.add_solid(Rect::new(0, 0, 1, 1));
    scene.world.remove(gone).unwrap();
    let error = |search: Search| search.run().unwrap_err();
    let at = |x: f64| {
        move |tick| ExactPosition {
            x: x * tick as f64,
            y: 0.0,
        }
    };
    let search = scene.search();
    assert_eq!(
        error(search.clone().with_hazards([gone])),
        Error::StaleId(gone)
    );
    assert_eq!(
        error(search.clone().with_platform(gone, 9, at(0.0))),
        Error::StaleId(gone)
    );
    assert_eq!(
        error(search.clone().with_platform(floor, 9, at(f64::NAN))),
        Error::OutOfRange
    );
    assert_eq!(
        error(search.clone().with_platform(floor, 9, at(1e5))),
        Error::InvalidVelocity
    );
    assert_eq!(
        error(search.clone().with_goal((i32::MIN, 0))),
        Error::OutOfRange
    );
    assert!(matches!(
        error(search.with_platform(body, 9, at(0.0))),
        Error::WrongKind { .. }
    ));
    scene.world.remove(body).unwrap();
    assert_eq!(error(scene.search()), Error::StaleId(body));
}

#[test]
fn any_feel_ends_within_the_budget() {
    let feels: [Feel; 6] = [
        PLAIN.with_run_speed(0.0),
        PLAIN.with_gravity_scale(0.0),
        PLAIN
            .with_run_speed(4096.0)
            .with_fall_speed(4096.0)
            .with_jump_height(u16::MAX),
        PLAIN
            .with_air_jumps(255)
            .with_dash_ticks(255)
            .with_dash_speed(4096.0),
        PLAIN
            .with_ticks_to_apex(0)
            .with_jump_height(0)
            .with_fall_speed(0.0),
        PLAIN.with_wind(-4096.0),
    ];
    for feel in feels {
        let scene = Scene::new("......\n.@..X.\n######").with_feel(feel);
        let everything = Rect::new(i32::MIN, i32::MIN, u32::MAX, u32::MAX);
        for search in [
            scene.search(),
            Search::new(&scene.world, &scene.hero).with_bounds(everything),
        ] {
            let search = search.with_budget(Budget::default().with_ticks(5000));
            let reach = search.with_goal(scene.goal).run().unwrap();
            assert!(reach.ticks_played() < 30_000, "{feel:?}");
            scene.replay(&reach);
            let far = (i32::MAX, i32::MIN);
            (Follower::new().input(&reach.graph(), &scene.world, &scene.hero, far, u64::MAX))
                .unwrap();
        }
    }
}
