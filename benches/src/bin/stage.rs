//! Prints what a stage costs beside the same calls made by hand, as Markdown: in the level files
//! that are named, or else in our own level.

use std::error::Error;
use std::hint::black_box;
use std::path::Path;
use std::time::{Duration, Instant};

use pixelstep::{Input, Point};
use pixelstep_benches::{Loaded, usual_settings};
use pixelstep_stage::{EventKind, Stage};

const ROUNDS: usize = 9;
const TICKS: usize = 600;

fn main() -> Result<(), Box<dyn Error>> {
    println!("| Level | Lifts | By hand, ns | Stage, ns | Ratio | Clone, ns | Save, bytes |");
    println!("|---|--:|--:|--:|--:|--:|--:|");
    for path in std::env::args().skip(1) {
        let name = path.rsplit('/').next().unwrap_or_default();
        measure(name, &Loaded::new(Some(Path::new(&path)))?)?;
    }
    if std::env::args().len() == 1 {
        measure("our own", &Loaded::new(None)?)?;
    }
    Ok(())
}

fn measure(name: &str, loaded: &Loaded) -> Result<(), Box<dyn Error>> {
    let empty = Stage::without_heroes(&loaded.level, &usual_settings(&loaded.level)?)?;
    let mut random = fastrand::Rng::with_seed(1);
    let (mut totals, mut ticks, mut save) = ([Duration::ZERO; 3], 0, 0);
    for controller in &loaded.controllers {
        let mut start = empty.clone();
        start.add_hero(loaded.world.position(controller.body())?)?;
        let (inputs, end) = wander(start.clone(), &mut random)?;
        let mut least = [Duration::MAX; 3];
        for _ in 0..ROUNDS {
            let (by_hand, feet) = play_by_hand(&start, &inputs)?;
            if feet != end.hero(0)?.position() {
                return Err("the two did not play the same game".into());
            }
            let (mut stage, clock) = (start.clone(), Instant::now());
            for &input in &inputs {
                black_box(stage.tick(&[input])?);
            }
            let (on_stage, clock) = (clock.elapsed(), Instant::now());
            black_box(stage.clone());
            let times = [by_hand, on_stage, clock.elapsed()];
            least = [0, 1, 2].map(|it| least[it].min(times[it]));
        }
        totals = [0, 1, 2].map(|it| totals[it] + least[it]);
        (ticks, save) = (ticks + inputs.len(), end.save()?.len().max(save));
    }
    let [by_hand, on_stage, clones] = totals.map(|total| total.as_secs_f64() * 1e9);
    println!(
        "| {name} | {} | {:.0} | {:.0} | {:.2} | {:.0} | {save} |",
        empty.lifts().count(),
        by_hand / ticks as f64,
        on_stage / ticks as f64,
        on_stage / by_hand,
        clones / loaded.controllers.len() as f64,
    );
    Ok(())
}

/// Runs, turns at walls and jumps, until something happens that the calls by hand leave out.
fn wander(
    mut stage: Stage,
    random: &mut fastrand::Rng,
) -> Result<(Vec<Input>, Stage), Box<dyn Error>> {
    let (mut inputs, mut right) = (Vec::new(), random.bool());
    while inputs.len() < TICKS {
        let input =
            (Input::default().with_left(!right).with_right(right)).with_jump(random.u32(..30) == 0);
        let mut next = stage.clone();
        let events = next.tick(&[input])?;
        if (events.iter()).any(|it| matches!(it.kind, EventKind::Died | EventKind::Opened)) {
            break;
        }
        right ^= next.hero(0)?.moved().blocked_x.is_some();
        inputs.push(input);
        stage = next;
    }
    Ok((inputs, stage))
}

/// Only moves the lifts and updates the controller, and does nothing about what it touches.
fn play_by_hand(start: &Stage, inputs: &[Input]) -> Result<(Duration, Point), Box<dyn Error>> {
    let (mut world, mut controller) = (start.world().clone(), start.hero(0)?.controller().clone());
    let lifts: Vec<_> = start.lifts().collect();
    let clock = Instant::now();
    for (tick, &input) in (1..).zip(inputs) {
        for &(lift, route) in &lifts {
            black_box(world.move_platform_to(lift, route.exact_position(tick))?);
        }
        black_box(controller.update(&mut world, input)?);
    }
    Ok((clock.elapsed(), world.position(controller.body())?))
}
