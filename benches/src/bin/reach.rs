//! Prints what a search and a follower cost, as Markdown: in the level files that are named, or else
//! in our own level and in ten of it side by side.

use std::error::Error;
use std::hint::black_box;
use std::time::{Duration, Instant};

use peak_alloc::PeakAlloc;
use pixelstep::{Collider, Point, Shape};
use pixelstep_levels::{Level, Options};
use pixelstep_reach::{Follower, Graph, Reach, Search};
use pixelstep_sandbox::Sandbox;

#[global_allocator]
static HEAP: PeakAlloc = PeakAlloc;

const QUERIES: usize = 1000;
const JOURNEYS: usize = 50;
const KEYS: usize = 10;
/// A longer search is not repeated with keys, which would take minutes.
const MOST_TICKS_FOR_KEYS: u64 = 10_000_000;
/// A search is repeated until this much time has gone by.
const TRIES_FOR: Duration = Duration::from_secs(3);

fn main() -> Result<(), Box<dyn Error>> {
    println!(
        "| Level | Search, s | On one thread | Million ticks | MB | Complete | Path, µs | Slowest path | Follower, µs a tick | Slowest tick | Arrived | With ten keys, times as long | Times the ticks |"
    );
    println!("|---|--:|--:|--:|--:|---|--:|--:|--:|--:|--:|--:|--:|");
    for path in std::env::args().skip(1) {
        let name = path.rsplit('/').next().unwrap_or_default();
        measure(name, &Level::open(&path, &Options::default())?)?;
    }
    if std::env::args().len() == 1 {
        measure("our own", &side_by_side(1)?)?;
        measure("ten of our own", &side_by_side(10)?)?;
    }
    Ok(())
}

/// Copies of our own level, without the walls between them.
fn side_by_side(copies: usize) -> Result<Level, pixelstep_levels::Error> {
    let row = |row: &str| match row.strip_prefix('#').and_then(|it| it.strip_suffix('#')) {
        Some(inside) => format!(
            "#{inside}{}#\n",
            inside.replace('@', " ").repeat(copies - 1)
        ),
        None => format!("{row}\n"),
    };
    Level::from_text(
        &include_str!("../../level.txt")
            .lines()
            .map(row)
            .collect::<String>(),
    )
}

fn measure(name: &str, level: &Level) -> Result<(), Box<dyn Error>> {
    let sandbox = Sandbox::new(level, &pixelstep_benches::usual_settings(level)?)?;
    let search = sandbox.search()?;
    let before = HEAP.current_usage();
    HEAP.reset_peak_usage();
    let reach = search.run()?;
    let megabytes = (HEAP.peak_usage() - before) as f64 / 1e6;
    let all_threads = least_time(|| search.run());
    let one_thread = rayon::ThreadPoolBuilder::new().num_threads(1).build()?;
    let one_thread = one_thread.install(|| least_time(|| search.run()));

    let (graph, pairs) = (reach.graph(), random_pairs(&reach)?);
    let query = |&(from, to): &(Point, Point)| (0..3).map(|_| time(|| graph.path(from, to))).min();
    let queries: Vec<_> = pairs.iter().filter_map(query).collect();
    let with_keys = match reach.ticks_played() {
        ..MOST_TICKS_FOR_KEYS => with_ten_keys(&sandbox, &pairs)?,
        _ => " | ".into(),
    };
    let (ticks, arrived, journeys) = follow(&sandbox, &graph, &pairs)?;
    println!(
        "| {name} | {:.2} | {:.2} | {:.1} | {megabytes:.0} | {} | {} | {} | {arrived} of {journeys} | {with_keys} |",
        all_threads.as_secs_f64(),
        one_thread.as_secs_f64(),
        reach.ticks_played() as f64 / 1e6,
        if reach.is_complete() { "yes" } else { "no" },
        mean_and_worst(&queries),
        mean_and_worst(&ticks),
    );
    Ok(())
}

/// As two cells: how many times the time and the ticks a search takes with ten keys on the ground.
/// Their locks are in nobody's way, which is the worst case: all of the level is open each time.
fn with_ten_keys(sandbox: &Sandbox, pairs: &[(Point, Point)]) -> Result<String, Box<dyn Error>> {
    let (mut stage, dot) = (sandbox.stage().clone(), Shape::rect(2, 2)?);
    let budget = pixelstep_reach::Budget::default()
        .with_ticks(u64::MAX)
        .with_megabytes(2000);
    let plain = Search::on_stage(&stage, 0)?.with_budget(budget);
    let (sky, mut locks) = (stage.bounds().y - 4096, Vec::new());
    for &(feet, _) in &pairs[..KEYS] {
        let key = stage
            .world_mut()
            .add(Collider::sensor(dot.clone()).at(feet.offset(0, -3)))?;
        locks.push((
            stage
                .world_mut()
                .add(Collider::solid(dot.clone()).at((feet.x, sky)))?,
            key,
        ));
    }
    let keyed = Search::on_stage(&stage, 0)?.with_budget(budget);
    let keyed =
        (locks.into_iter()).fold(keyed, |search, (lock, key)| search.with_lock(lock, [key]));
    let [(without, few), (with, many)] = [plain, keyed].map(|search| {
        let ticks = std::cell::Cell::new(0);
        let time = least_time(|| search.run().map(|it| ticks.set(it.ticks_played())));
        (time.as_secs_f64(), ticks.get() as f64)
    });
    Ok(format!("{:.1} | {:.1}", with / without, many / few))
}

/// Places on the ground that was reached.
fn random_pairs(reach: &Reach) -> Result<Vec<(Point, Point)>, &'static str> {
    let reached = reach.ground().filter(|ground| ground.is_reached);
    let places: Vec<_> = reached.flat_map(|ground| ground.positions).collect();
    let mut random = fastrand::Rng::with_seed(1);
    let mut place = || random.choice(&places).map(|&&place| place);
    let pairs: Option<_> = (0..QUERIES).map(|_| place().zip(place())).collect();
    pairs.ok_or("no ground was reached")
}

/// The follower's time on each tick, and how many of how many journeys ended at their target.
fn follow(
    start: &Sandbox,
    graph: &Graph,
    pairs: &[(Point, Point)],
) -> Result<(Vec<Duration>, usize, usize), pixelstep_stage::Error> {
    let (mut times, mut arrived, mut journeys) = (Vec::new(), 0, 0);
    let paths = pairs
        .iter()
        .filter_map(|&(from, to)| Some((from, to, graph.path(from, to)?)));
    for (from, to, path) in paths.take(JOURNEYS) {
        let (mut sandbox, mut follower) = (start.clone(), Follower::new());
        // A crawlway has no room to put it down in.
        if !sandbox.teleport(from)? {
            continue;
        }
        while !follower.has_arrived() && sandbox.ticks() < 3 * u64::from(path.ticks) + 600 {
            // A tick counts at the least of three tries, so that the machine's own stalls do not.
            let try_copy = |mut copy| time(|| sandbox.buttons_to(to, graph, &mut copy));
            let tries = [follower.clone(), follower.clone()].map(try_copy);
            let clock = Instant::now();
            let buttons = sandbox.buttons_to(to, graph, &mut follower)?;
            times.push(tries.into_iter().fold(clock.elapsed(), Duration::min));
            sandbox.step(buttons)?;
        }
        let end = sandbox.moved().position;
        journeys += 1;
        arrived +=
            usize::from(end.x.abs_diff(to.x).max(end.y.abs_diff(to.y)) <= sandbox.hero().width());
    }
    Ok((times, arrived, journeys))
}

fn time<T>(work: impl FnOnce() -> T) -> Duration {
    let clock = Instant::now();
    black_box(work());
    clock.elapsed()
}

fn least_time<T>(work: impl Fn() -> T) -> Duration {
    let (clock, mut least) = (Instant::now(), Duration::MAX);
    while clock.elapsed() < TRIES_FOR {
        least = least.min(time(&work));
    }
    least
}

/// As two cells, in microseconds.
fn mean_and_worst(times: &[Duration]) -> String {
    let mean = times.iter().sum::<Duration>().as_secs_f64() * 1e6 / times.len() as f64;
    format!(
        "{mean:.0} | {}",
        times.iter().max().unwrap_or(&Duration::ZERO).as_micros()
    )
}
