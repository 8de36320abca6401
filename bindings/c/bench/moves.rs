//! The benchmark that the other files here repeat in their languages. `run` describes it.

use std::time::Instant;

use pixelstep::{Collider, Shape};
use pixelstep_levels::Level;
use pixelstep_stage::{Settings, Stage};

const BODIES: usize = 100;
const TICKS: usize = 300;
const ROUNDS: usize = 40;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let settings = Settings::default();
    let level = Level::open("levels/lifts.tmx", &settings.options())?;
    let mut start = Stage::without_heroes(&level, &settings)?.world().clone();
    let body = Collider::body(Shape::rect(8, 12)?);
    let ids = (0..BODIES as i32).map(|i| start.add(body.clone().at((20 + 5 * i, 60))));
    let ids = ids.collect::<Result<Vec<_>, _>>()?;

    let (mut least, mut checksum) = ([f64::MAX; TICKS], 0);
    for _ in 0..ROUNDS {
        let (mut world, mut speeds) = (start.clone(), [1.5; BODIES]);
        for (tick, least) in least.iter_mut().enumerate() {
            let began = Instant::now();
            for (i, (&id, vx)) in ids.iter().zip(&mut speeds).enumerate() {
                let vy = if (tick + i) % 30 == 0 { -9.0 } else { 2.0 };
                if world.move_body(id, (*vx, vy))?.blocked_x.is_some() {
                    *vx = -*vx;
                }
            }
            *least = least.min(began.elapsed().as_nanos() as f64);
        }
        checksum = world.checksum();
    }
    let mean = least.iter().sum::<f64>() / (TICKS * BODIES) as f64;
    println!("{mean:.1} {checksum:016x}");
    Ok(())
}
