//! Many plain bodies, moved as ghosts on several threads and then committed.

use std::time::Instant;

use pixelstep::{Id, Moved, Plan, Rules, World};
use rayon::prelude::*;

use crate::level::{Ground, Level};
use crate::movers::pixelstep::Pixelstep;
use crate::races::{BODIES, Entrant, WIDTH, entrant, spots};
use crate::workload::{Contact, Run, TICKS, Walker};

const SCALE: usize = 10;

/// Each has its own dice, so that the order of moving does not matter.
struct Unit {
    id: Id,
    walker: Walker,
    random: fastrand::Rng,
}

impl Unit {
    #[inline]
    fn play(&mut self, go: impl FnOnce(Id, (i32, i32)) -> Moved) {
        let moved = go(self.id, self.walker.velocity());
        self.walker.react(Contact::from(&moved), &mut self.random);
    }
}

pub fn entrants() -> Vec<Entrant> {
    let level = Level::new(Ground::Hills, WIDTH * SCALE as i32);
    let start = Pixelstep::on(&level).with_bodies(&spots(&level, BODIES * SCALE), Rules::default());
    let plain = "threads/pixelstep";
    let race = |name: &str, threads| {
        let start = start.clone();
        entrant(name, (name != plain).then_some(plain), move || {
            play(&start, threads)
        })
    };
    vec![
        race(plain, None),
        race("threads/pixelstep, ghosts on one thread", Some(1)),
        race("threads/pixelstep, ghosts on two threads", Some(2)),
    ]
}

/// With no `threads`, it calls `move_body`.
fn play(start: &Pixelstep, threads: Option<usize>) -> Run {
    let mut world = start.world.clone();
    let units = start.bodies.iter().map(|&id| {
        let mut random = fastrand::Rng::with_seed(id.to_bits());
        let walker = Walker::new(world.position(id).unwrap().x, None, &mut random);
        Unit { id, walker, random }
    });
    let mut units: Vec<Unit> = units.collect();
    let plans = units
        .iter()
        .map(|unit| world.ghost(unit.id).unwrap().into_plan());
    let mut plans: Vec<Plan> = plans.collect();
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads.unwrap_or(1));
    let tick = |_| {
        let start = Instant::now();
        match threads {
            None => move_in_turn(&mut world, &mut units),
            Some(_) => move_together(&mut world, &mut units, &mut plans),
        }
        start.elapsed()
    };
    let tick_times = pool
        .build()
        .unwrap()
        .install(|| (0..TICKS / 2).map(tick).collect());
    let end = units.iter().map(|unit| world.position(unit.id).unwrap());
    let end = end.map(|end| (end.x, end.y)).collect();
    Run::new(tick_times, end, units.iter().map(|unit| &unit.walker))
}

fn move_in_turn(world: &mut World, units: &mut [Unit]) {
    for unit in units {
        unit.play(|id, velocity| world.move_body(id, velocity).unwrap());
    }
}

fn move_together(world: &mut World, units: &mut [Unit], plans: &mut [Plan]) {
    units
        .par_iter_mut()
        .zip(&mut *plans)
        .for_each(|(unit, plan)| {
            let mut ghost = world.ghost(unit.id).unwrap();
            unit.play(|_, velocity| ghost.move_body(velocity).unwrap());
            *plan = ghost.into_plan();
        });
    for plan in plans {
        world.commit(plan).unwrap();
    }
}
