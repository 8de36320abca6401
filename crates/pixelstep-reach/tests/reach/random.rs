//! Seeded levels with a little of everything.

use fastrand::Rng;
use pixelstep::{Collider, Feel, Point, Rect, Shape, Side};
use pixelstep_reach::{Budget, Reach};

use crate::scene::{LADDER, Scene, WATER, footed, rect, seeds};

pub(crate) fn level(rng: &mut Rng) -> Scene {
    let mut scene = Scene::empty(Rect::new(0, 0, 160, 104), Point::new(10, 96));
    if rng.bool() {
        scene = scene.oval();
    }
    scene.add_solid(Rect::new(0, 96, 160, 8));
    for _ in 0..8 {
        let (at, length) = ((rng.i32(24..140), rng.i32(20..92)), rng.u32(8..32));
        let ramp = Shape::from_fn(length, length / 2 + 1, |x, y| x / 2 + y >= length / 2).unwrap();
        let ramp = if rng.bool() { ramp.flipped_x() } else { ramp };
        let path = [at, (at.0 + rng.i32(0..40), at.1 - rng.i32(-9..30))];
        let speed = rng.u8(20..150) as f32 / 100.0;
        match rng.u8(..10) {
            0 => scene.add(Collider::solid(ramp).at(at)),
            1 => scene.add(Collider::one_way(ramp).at(at)),
            2 => scene.add(
                Collider::solid(rect(length, 4))
                    .with_surface_speed(speed - 0.8)
                    .at(at),
            ),
            3 => scene.add(
                Collider::sensor(rect(8, 2 * length))
                    .with_tag(LADDER)
                    .at(at),
            ),
            4 => scene.add(
                Collider::one_way(rect(2, length))
                    .with_down(Side::Left)
                    .at(at),
            ),
            5 => scene.add_hazard(Rect::new(at.0, at.1, 8, 6)),
            6 => scene.add_platform(Collider::one_way(ramp), path, speed),
            7 => scene.add_platform(Collider::solid(rect(length, 6)), path, speed),
            _ => scene.add_solid(Rect::new(at.0, at.1, length, rng.u32(2..30))),
        };
    }
    let feel = Feel::default()
        .with_run_speed(rng.u8(100..250) as f32 / 100.0)
        .with_wall_jump(rng.bool())
        .with_wall_climb(rng.u8(..4) == 0)
        .with_air_jumps(u8::from(rng.u8(..6) == 0))
        .with_dash_ticks(if rng.u8(..6) == 0 { 6 } else { 0 });
    scene.with(|hero| (hero.with_feel(feel).with_ladders(LADDER)).with_crouch(footed(rect(8, 7))))
}

fn search_for_a_grid_of_goals(scene: &Scene, ticks: u64) -> Reach {
    let pixels = (0..16).flat_map(|x| (0..8).map(move |y| (10 * x + 3, 12 * y + 5)));
    let search = pixels.fold(scene.search(), |search, pixel| search.with_goal(pixel));
    search
        .with_budget(Budget::default().with_ticks(ticks))
        .run()
        .unwrap()
}

#[test]
fn every_route_replays() {
    let routes = seeds(8).map(|seed| {
        println!("seed {seed}");
        let scene = level(&mut Rng::with_seed(seed));
        scene.replay(&search_for_a_grid_of_goals(&scene, 100_000))
    });
    let routes: Vec<_> = routes.collect();
    assert!(
        routes.iter().sum::<usize>() > 40 * routes.len(),
        "{routes:?}"
    );
}

#[test]
fn every_route_replays_with_ledges_water_and_momentum() {
    for seed in seeds(8) {
        println!("seed {seed}");
        let rng = &mut Rng::with_seed(seed);
        let mut scene = level(rng);
        let pool = Collider::sensor(rect(50, 40)).with_surface_speed(rng.f32() - 0.5);
        scene.add(pool.with_tag(WATER).at((rng.i32(0..110), rng.i32(20..60))));
        let bend = Shape::from_fn(24, 24, |x, y| x * x + y * y >= 24 * 24).unwrap();
        scene.add(Collider::solid(bend).at((scene.position().x + 16, scene.position().y - 24)));
        let feel = (scene.hero.feel().with_ledge_grab(true))
            .with_slope_gravity(0.125 * f32::from(rng.u8(..2)))
            .with_loops(rng.bool())
            .with_loop_speed(0.75);
        let scene = scene.with(|hero| hero.with_feel(feel).with_water(WATER));
        assert!(scene.replay(&search_for_a_grid_of_goals(&scene, 100_000)) > 0);
    }
}

#[test]
fn the_result_is_the_same_on_any_number_of_threads() {
    let scene = level(&mut Rng::with_seed(3));
    let [one, five] = [1, 5].map(|threads| {
        let pool = rayon::ThreadPoolBuilder::new()
            .num_threads(threads)
            .build()
            .unwrap();
        let reach = pool.install(|| search_for_a_grid_of_goals(&scene, 100_000));
        (
            (0..reach.goals().len())
                .map(|goal| reach.route(goal))
                .collect::<Vec<_>>(),
            reach.traps().to_vec(),
            reach.ticks_played(),
        )
    });
    assert!(one.0.iter().flatten().count() > 40);
    assert_eq!(one, five);
}
