//! Costs that could grow faster than the work that is needed, each at two sizes.

use std::hint::black_box;
use std::process::Command;
use std::time::{Duration, Instant};

use pixelstep::{Collider, Filter, Id, Shape, World};

use crate::movers::pixelstep::rect;

/// Makes this program push one row of crates, and end. A stack that overflows ends a process.
pub const PUSH_ROW: &str = "--push-row";

pub struct Case {
    pub name: &'static str,
    /// What the sizes count.
    of: &'static str,
    sizes: [i32; 2],
    unit: &'static str,
    measure: fn(i32) -> f64,
}

const fn timed(
    name: &'static str,
    of: &'static str,
    sizes: [i32; 2],
    measure: fn(i32) -> f64,
) -> Case {
    Case {
        name,
        of,
        sizes,
        unit: "µs",
        measure,
    }
}

pub const CASES: [Case; 9] = [
    timed(
        "A full lift, with a crate elsewhere",
        "bodies on one spot",
        [300, 3000],
        |bodies| lift(bodies, true),
    ),
    timed(
        "A full lift, with no crate",
        "bodies on one spot",
        [300, 3000],
        |bodies| lift(bodies, false),
    ),
    timed(
        "A long ray that hits at once",
        "tile colliders",
        [10_000, 100_000],
        ray,
    ),
    timed(
        "A move through sensors",
        "sensors on one spot",
        [1000, 10_000],
        sensors,
    ),
    timed(
        "The first carve of a rectangle",
        "px a side",
        [4096, 65_536],
        carve,
    ),
    timed(
        "unstick(255) of a buried oval",
        "px a side",
        [256, 4096],
        |side| {
            unstick(
                Shape::ellipse(side as u32, side as u32).unwrap(),
                side + 512,
            )
        },
    ),
    timed(
        "unstick(255) of a box sunk 300 px",
        "px a side",
        [256, 4096],
        |side| unstick(rect((side, side)), 300),
    ),
    timed("Pushing a row", "crates", [50, 256], |crates| {
        let (world, hero) = row(crates);
        best(&world, |world| push(world, hero))
    }),
    Case {
        name: "The stack for pushing a row",
        of: "crates",
        sizes: [50, 256],
        unit: "KiB",
        measure: least_stack,
    },
];

pub fn print<'a>(cases: impl Iterator<Item = &'a Case>) {
    println!(
        "| Case | Sizes | Smaller | Larger | Times the size | Times the cost |\n|---|---|--:|--:|--:|--:|"
    );
    for &Case {
        name,
        of,
        sizes: [few, many],
        unit,
        measure,
    } in cases
    {
        let [small, large] = [few, many].map(measure);
        println!(
            "| {name} | {few} and {many} {of} | {small:.1} {unit} | {large:.1} {unit} | {:.0} | {:.1} |",
            f64::from(many) / f64::from(few),
            large / small
        );
    }
}

/// The least time of the tries that fit in a moment, in microseconds. Each is on a new clone.
fn best(world: &World, work: impl Fn(&mut World)) -> f64 {
    let (began, mut least) = (Instant::now(), Duration::MAX);
    while began.elapsed() < Duration::from_millis(300) {
        let mut world = world.clone();
        let start = Instant::now();
        work(black_box(&mut world));
        least = least.min(start.elapsed());
    }
    least.as_secs_f64() * 1e6
}

/// Returns the last.
fn add(world: &mut World, colliders: impl IntoIterator<Item = Collider>) -> Id {
    colliders
        .into_iter()
        .fold(None, |_, collider| Some(world.add(collider).unwrap()))
        .unwrap()
}

fn lift(bodies: i32, with_crate: bool) -> f64 {
    let mut world = World::new();
    let lift = add(&mut world, [Collider::solid(rect((48, 8))).at((0, 12))]);
    let rider = add(
        &mut world,
        (0..bodies).map(|_| Collider::body(rect((8, 12)))),
    );
    if with_crate {
        add(
            &mut world,
            [Collider::pushable_body(rect((8, 8))).at((5000, 0))],
        );
    }
    best(&world, |world| {
        world.move_platform(lift, (1, -1)).unwrap();
        assert_eq!(world.position(rider).unwrap(), (1, -1).into());
    })
}

fn ray(tiles: i32) -> f64 {
    const COLUMNS: i32 = 400;
    let mut world = World::new();
    let tile =
        |index| Collider::solid(rect((16, 16))).at((index % COLUMNS * 16, index / COLUMNS * 16));
    add(&mut world, (0..tiles).map(tile));
    best(&world, |world| {
        let hit = world.cast_ray((-1, 0), (COLUMNS * 16, tiles / COLUMNS * 16), Filter::ALL);
        assert_eq!(hit.unwrap().unwrap().point, (0, 0).into());
    })
}

fn sensors(count: i32) -> f64 {
    let mut world = World::new();
    add(
        &mut world,
        (0..count).map(|_| Collider::sensor(rect((16, 16)))),
    );
    let body = add(&mut world, [Collider::body(rect((8, 12)))]);
    best(&world, |world| {
        assert_eq!(
            world.move_body(body, (2, 2)).unwrap().sensors.len(),
            count as usize
        );
    })
}

fn carve(side: i32) -> f64 {
    let mut world = World::new();
    let ground = add(&mut world, [Collider::solid(rect((side, side)))]);
    let disc = Shape::ellipse(32, 32).unwrap();
    best(&world, |world| {
        assert_eq!(
            world.carve(ground, &disc, (1000, 1000)).unwrap(),
            disc.pixel_count()
        );
    })
}

/// The body's lowest `depth` rows are in the ground of a level, whose frame reaches all round it.
fn unstick(body: Shape, depth: i32) -> f64 {
    let (mut world, side) = (World::new(), body.width() as i32);
    let mut ground = rect((side + 2048, side + 2048));
    ground.carve(&rect((side + 2048, side + 1024 - depth)), (0, 0));
    let ground = Collider::solid(ground).at((-1024, -1024));
    let body = add(&mut world, [ground, Collider::body(body)]);
    best(&world, |world| {
        assert_eq!(world.unstick(body, 255).unwrap(), None)
    })
}

/// A hero on flat ground, against a row of crates.
fn row(crates: i32) -> (World, Id) {
    let mut world = World::new();
    add(
        &mut world,
        [Collider::solid(rect((8 * crates + 64, 8))).at((0, 8))],
    );
    add(
        &mut world,
        (1..=crates).map(|index| Collider::pushable_body(rect((8, 8))).at((8 * index, 0))),
    );
    let hero = add(&mut world, [Collider::body(rect((8, 8)))]);
    (world, hero)
}

fn push(world: &mut World, hero: Id) {
    assert_eq!(
        world.move_body(hero, (1, 1)).unwrap().position,
        (1, 0).into()
    );
}

pub fn push_row_on_a_thread(crates: i32, kib: usize) {
    let (mut world, hero) = row(crates);
    let thread = std::thread::Builder::new().stack_size(kib * 1024);
    thread
        .spawn(move || push(&mut world, hero))
        .unwrap()
        .join()
        .unwrap();
}

/// In steps of 4 KiB, from the least that Linux gives a thread.
fn least_stack(crates: i32) -> f64 {
    let is_enough = |kib: &i32| {
        let child = Command::new(std::env::current_exe().unwrap())
            .args([PUSH_ROW.into(), crates.to_string(), kib.to_string()])
            .output()
            .unwrap();
        let errors = String::from_utf8_lossy(&child.stderr);
        assert!(
            child.status.success() || errors.contains("overflowed its stack"),
            "{errors}"
        );
        child.status.success()
    };
    (16..).step_by(4).find(is_enough).unwrap().into()
}
