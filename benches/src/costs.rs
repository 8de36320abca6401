//! What things other than moves cost.

use std::hint::black_box;
use std::time::Instant;

use pixelstep::{Rules, Shape, World};

use crate::level::{Ground, Level};
use crate::movers::pixelstep::{Pixelstep, terrain};
use crate::races::{BODIES, WIDTH, crates_and_sensors, movers, spots};
use crate::workload::Mover;

/// The least of many tries, in microseconds. Making the input and dropping the output are not timed.
fn best<I, O>(mut input: impl FnMut() -> I, work: impl Fn(I) -> O) -> f64 {
    let times = (0..500).map(|_| {
        let input = black_box(input());
        let start = Instant::now();
        let _output = black_box(work(input));
        start.elapsed()
    });
    times.min().unwrap_or_default().as_secs_f64() * 1e6
}

pub fn print() {
    println!("| Cost | 4096x1024 level | Ten times as wide |\n|---|--:|--:|");
    let disc = Shape::ellipse(32, 32).unwrap();
    let [small, large] = [1, 10].map(|scale| {
        let level = Level::new(Ground::Hills, WIDTH * scale);
        let world = Pixelstep::on(&level)
            .with_bodies(&spots(&level, BODIES), Rules::default())
            .world;
        let ground = world.colliders().next().unwrap().0;
        let carve = |mut world: World, x| {
            assert!(world.carve(ground, &disc, (x, 230)).unwrap() > 0);
            world
        };
        let kept = allocation_counter::measure(|| std::mem::forget(terrain(&level))).bytes_current;
        let copied = allocation_counter::measure(|| drop(black_box(world.clone()))).bytes_total;
        [
            ("The level's pixels, KiB", kept as f64 / 1024.0),
            (
                "Cloning a world of 1,000 bodies, µs",
                best(|| (), |()| world.clone()),
            ),
            ("What that clone allocates, KiB", copied as f64 / 1024.0),
            ("Its checksum, µs", best(|| (), |()| world.checksum())),
            (
                "Carving a 32 px disc, µs",
                best(|| carve(world.clone(), 300), |world| carve(world, 350)),
            ),
            (
                "The same right after a clone, µs",
                best(|| world.clone(), |world| carve(world, 350)),
            ),
        ]
    });
    for ((name, small), (_, large)) in small.into_iter().zip(large) {
        println!("| {name} | {small:.1} | {large:.1} |");
    }

    let level = Level::new(Ground::Hills, WIDTH);
    let mut hills = Pixelstep::on(&level).with_bodies(&spots(&level, BODIES), Rules::default());
    let moves = || (0..100 * BODIES).for_each(|turn| _ = hills.move_body(turn % BODIES, 3, 4));
    println!(
        "\nAllocations in 100,000 moves on hills: {}.",
        allocation_counter::measure(moves).count_total
    );
    println!(
        "In movers, a body is carried or pushed on {:.0}% of its ticks.",
        100.0 * movers(1).share_displaced()
    );
    let [pushing, sensing] = crates_and_sensors()
        .shares_pushing_and_sensing()
        .map(|share| 100.0 * share);
    println!(
        "In crates and sensors, {pushing:.0}% of moves push a crate, and {sensing:.0}% end in a sensor."
    );
}
