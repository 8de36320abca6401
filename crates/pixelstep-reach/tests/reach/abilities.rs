//! Each ability opens a way that is shut without it.

use pixelstep::{Collider, Controller, Feel, Point, Rect, Rules, Shape, Side};

use crate::scene::{LADDER, PLAIN, Scene, WATER, footed, rect};

#[track_caller]
fn needs(map: &str, ability: impl Fn(Controller) -> Controller) {
    for scene in [Scene::new(map), Scene::new(map).oval()] {
        assert!(!scene.is_finishable());
        assert!(scene.with(&ability).is_finishable());
    }
}

#[test]
fn it_takes_slopes_and_one_way_ramps() {
    let scene = Scene::new(
        r"
#...............X#
#.............<--#
#............<...#
#.........jl<....#
#......uU#J#.....#
#.@../########...#
##################",
    );
    assert!(scene.is_finishable() && scene.oval().is_finishable());
}

#[test]
fn it_drops_through_planks() {
    let map = "
#....#
#.@..#
#----#
#....#
#...X#
######";
    assert!(Scene::new(map).is_finishable());
    assert!(
        !Scene::new(map)
            .with_feel(PLAIN.with_drop_through(false))
            .is_finishable()
    );
}

#[test]
fn it_crawls_slowly_through_a_long_tunnel_and_under_spikes() {
    let crouch = |hero: Controller| {
        (hero.with_crouch(footed(rect(8, 7)))).with_feel(PLAIN.with_crouch_speed(0.1))
    };
    for roof in ["#", "^"] {
        let map = "
##############
#...######...#
#...RRRRRR...#
#.@.........X#
##############";
        needs(&map.replace('R', roof), crouch);
    }
}

#[test]
fn it_climbs_ladders_up_and_down_and_between() {
    let map = "
#.............#
#.............#
###T####H.#T###
###H####H.#H..#
#..H....H.#H###
#..H......#H..#
#..H......#H..#
#..H......#H..#
#@.H......#H.X#
###############";
    needs(map, |hero| hero.with_ladders(LADDER));
}

const SHAFT: &str = "
#......X#
#...#####
#...#
#...#
#...#
#...#
#...#
#...#
#...#
#.@.#
#####";

#[test]
fn it_kicks_off_walls_with_or_without_sliding() {
    needs(SHAFT, |hero| hero.with_feel(Feel::default()));
    needs(SHAFT, |hero| {
        hero.with_feel(Feel::default().with_wall_slide(false))
    });
}

#[test]
fn it_climbs_walls() {
    needs(SHAFT, |hero| hero.with_feel(PLAIN.with_wall_climb(true)));
}

#[test]
fn it_jumps_in_the_air_and_dashes() {
    let map = "
................
................
................
................
.@.............X
###..........###";
    needs(map, |hero| hero.with_feel(PLAIN.with_air_jumps(1)));
    needs(map, |hero| hero.with_feel(PLAIN.with_dash_ticks(10)));
}

#[test]
fn it_takes_a_belts_speed_into_a_jump() {
    let mut scene = Scene::new(".\n.\n.\n.\n.@...............X\n##..............##");
    let belt = scene.add_solid(Rect::new(16, 40, 32, 8));
    assert!(!scene.is_finishable());
    scene.world.set_surface_speed(belt, 1.5).unwrap();
    assert!(scene.is_finishable());
}

#[test]
fn it_hops_low_under_spikes() {
    let map = "
^^^^^^^^^^
..........
..........
..........
.@.......X
####...###";
    assert!(Scene::new(map).is_finishable());
    assert!(
        !Scene::new(map)
            .with_feel(PLAIN.with_variable_jump(false))
            .is_finishable()
    );
}

#[test]
fn it_follows_the_games_effects() {
    let mut scene = Scene::new(SHAFT);
    let spring = scene.add(Collider::sensor(rect(2, 2)).at((8, 78)));
    let search = scene
        .search()
        .with_exit(scene.goal)
        .with_effects(move |hero, moved| {
            if moved.sensors.contains(&spring) {
                hero.set_velocity((0, -7)).unwrap();
            }
        });
    assert!(search.run().unwrap().route(0).is_some());
}

#[test]
fn it_goes_over_a_crate_and_never_pushes_one() {
    let mut scene =
        Scene::new("#..........#\n#..........#\n#..........#\n#.@.......X#\n############");
    scene.add(Collider::pushable_body(rect(8, 12)).at((40, 20)));
    assert!(scene.is_finishable());
    scene.add_solid(Rect::new(0, 0, 96, 16));
    assert!(!scene.is_finishable());
}

#[test]
fn it_finds_the_same_ground_whichever_way_is_down() {
    // A floor, a step that can be jumped, and a shelf that is too high.
    let blocks = [(-40, 0, 80, 8), (10, -20, 20, 20), (-40, -60, 16, 4)];
    let lengths = [Side::Bottom, Side::Top, Side::Left, Side::Right].map(|down| {
        let turn = |(x, y, width, height): (i32, i32, u32, u32)| match down {
            Side::Bottom => Rect::new(x, y, width, height),
            Side::Top => Rect::new(x, -y - height as i32, width, height),
            Side::Right => Rect::new(y, x, height, width),
            Side::Left => Rect::new(-y - height as i32, x, height, width),
        };
        let mut scene = Scene::empty(turn((-60, -90, 120, 110)), Point::new(0, 0));
        let (body, frame) = (scene.hero.body(), turn((-4, -12, 8, 12)));
        let shape = rect(frame.width, frame.height).with_origin((-frame.x, -frame.y));
        scene.world.set_shape(body, shape.unwrap()).unwrap();
        scene.world.set_down(body, down).unwrap();
        for block in blocks {
            scene.add_solid(turn(block));
        }
        let reach = scene.search().run().unwrap();
        let mut ground: Vec<_> = reach
            .ground()
            .map(|it| (it.positions.len(), it.is_reached))
            .collect();
        ground.sort_unstable();
        ground
    });
    let expected = vec![(10, true), (23, false), (27, true), (50, true)];
    assert_eq!(lengths, [(); 4].map(|()| expected.clone()));
}

#[test]
fn a_top_down_body_walks_a_maze() {
    let maze = "
############
#..#.......#
#.@#.......#
#..#..###..#
#.....#.#..#
#.....#.D..#
#######XD..#
############";
    for (door, is_open) in [(".", true), ("#", false)] {
        let mut scene = Scene::new(&maze.replace('D', door));
        scene
            .world
            .set_rules(scene.hero.body(), Rules::top_down())
            .unwrap();
        assert_eq!(scene.is_finishable(), is_open);
    }
}

#[test]
fn it_catches_a_ledge_that_it_cannot_land_on() {
    let map = "
#...........#
#...........#
#..........X#
#......######
#......######
#......######
#......######
#.@....######
####^^^######";
    needs(map, |hero| hero.with_feel(PLAIN.with_ledge_grab(true)));
}

#[test]
fn it_swims_under_a_wall_and_over_spikes_and_leaps_out() {
    let map = "
#.........##..........#
#.........##..........#
#.........##.........X#
#.@.......##.......####
####~~~~~~##~~~~~~~####
####~~~~~~##~~~~~~~####
####~~~~~~##~~~~~~~####
####~~~~~~~~~~~~~~~####
####~~~~~~~~~~~~~~~####
####~~~~~~~~~~~~~~~####
####^^^^^^^^^^^^^^^####";
    needs(map, |hero| hero.with_water(WATER));
    let floats = PLAIN.with_buoyancy(1.25);
    needs(map, |hero| hero.with_water(WATER).with_feel(floats));
}

#[test]
fn a_pool_is_a_trap_only_for_a_hero_that_cannot_swim() {
    let scene = Scene::new(
        "
#.........#
#.........#
#.@......X#
####~~~####
####~~~####
####~~~####
####~~~####
####~~~####
###########",
    );
    let search = |scene: Scene| scene.search().with_exit(scene.goal).run().unwrap();
    assert_eq!(search(scene.clone()).traps().len(), 1);
    let swum = search(scene.with(|hero| hero.with_water(WATER)));
    assert_eq!(swum.traps(), []);
    let mut bottom = swum.ground().filter(|it| it.positions[0].y == 64);
    assert!(bottom.next().unwrap().is_reached);
}

#[test]
fn it_runs_down_a_hill_to_fly_off_a_lip() {
    let mut scene = Scene::empty(Rect::new(0, -40, 560, 240), Point::new(10, 0));
    let hill = [
        (0, 0),
        (20, 0),
        (180, 160),
        (220, 160),
        (244, 136),
        (244, 200),
        (0, 200),
    ];
    scene.add(Collider::solid(Shape::polygon(&hill).unwrap()));
    // A leap from the top of the hill must not do.
    scene.add_solid(Rect::new(200, -40, 8, 140));
    scene.add_solid(Rect::new(340, 136, 220, 64));
    scene.goal = Point::new(540, 130);
    let slippery = PLAIN.with_ticks_to_run(128).with_fall_speed(16.0);
    assert!(!scene.clone().with_feel(slippery).is_finishable());
    assert!(
        scene
            .with_feel(slippery.with_slope_gravity(0.125))
            .is_finishable()
    );
}

#[test]
fn it_backs_up_and_runs_round_half_a_loop() {
    // It starts too near the loop to get up to speed, and the goal is on a shelf over its head.
    let mut scene = Scene::empty(Rect::new(0, 0, 360, 120), Point::new(290, 104));
    let rock = scene.add_solid(Rect::new(0, 0, 360, 120));
    let world = &mut scene.world;
    world.carve(rock, &rect(292, 96), (8, 8)).unwrap();
    world
        .carve(rock, &Shape::ellipse(96, 96).unwrap(), (252, 8))
        .unwrap();
    scene.add_solid(Rect::new(8, 48, 272, 4));
    scene.goal = Point::new(20, 44);
    let runner = (PLAIN.with_run_speed(5.0).with_ticks_to_run(60))
        .with_jump_height(8)
        .with_loop_speed(4.0);
    assert!(!scene.clone().with_feel(runner).is_finishable());
    assert!(scene.with_feel(runner.with_loops(true)).is_finishable());
}
