//! The game that every contender plays, and how it is timed.

use std::time::{Duration, Instant};

pub const TICKS: usize = 600;
pub const BODY: (i32, i32) = (12, 20);
const GRAVITY: i32 = 1;
const TOP_FALL_SPEED: i32 = 10;
const JUMP_SPEED: i32 = 10;
const TICKS_BETWEEN_JUMPS: u32 = 48;

pub struct Contact {
    pub x: i32,
    pub wall: bool,
    pub blocked_y: bool,
}

pub trait Mover {
    fn move_body(&mut self, body: usize, vx: i32, vy: i32) -> Contact;

    fn position(&self, body: usize) -> (i32, i32);

    /// And whatever else moves that is not one of the bodies.
    fn move_platforms(&mut self, _tick: usize) {}

    /// Work between ticks that is not held against it.
    fn untimed(&mut self, _tick: usize) {}
}

/// One play of the game.
pub struct Run {
    pub tick_times: Vec<Duration>,
    pub end: Vec<(i32, i32)>,
    /// Sideways, in pixels per body.
    pub distance: f64,
    pub on_ground: f64,
}

/// Bodies fall, walk at 1 to 4 px a tick or at `speed`, turn at walls, and jump now and then.
#[inline(never)]
pub fn play(mut mover: impl Mover, bodies: usize, speed: Option<i32>) -> Run {
    let mut random = fastrand::Rng::with_seed(3);
    let mut walkers: Vec<_> = (0..bodies)
        .map(|body| {
            (
                mover.position(body).0,
                speed.unwrap_or(random.i32(1..=4)) * if random.bool() { 1 } else { -1 },
                0,
            )
        })
        .collect();
    let (mut tick_times, mut distance, mut on_ground) = (Vec::with_capacity(TICKS), 0, 0);
    for tick in 0..TICKS {
        mover.untimed(tick);
        let start = Instant::now();
        mover.move_platforms(tick);
        for (body, (x, vx, vy)) in walkers.iter_mut().enumerate() {
            *vy = TOP_FALL_SPEED.min(*vy + GRAVITY);
            let contact = mover.move_body(body, *vx, *vy);
            let landed = contact.blocked_y && *vy > 0;
            distance += u64::from(contact.x.abs_diff(*x));
            on_ground += u64::from(landed);
            *x = contact.x;
            if contact.wall {
                *vx = -*vx;
            }
            if contact.blocked_y {
                *vy = if landed && random.u32(..TICKS_BETWEEN_JUMPS) == 0 {
                    -JUMP_SPEED
                } else {
                    0
                };
            }
        }
        tick_times.push(start.elapsed());
    }
    Run {
        tick_times,
        end: (0..bodies).map(|body| mover.position(body)).collect(),
        distance: distance as f64 / bodies as f64,
        on_ground: on_ground as f64 / (bodies * TICKS) as f64,
    }
}

impl Run {
    /// Every play does the same work on the same tick, so the least time is the least disturbed.
    pub fn keep_best_ticks(&mut self, other: &Self) {
        self.tick_times
            .iter_mut()
            .zip(&other.tick_times)
            .for_each(|(best, &time)| *best = time.min(*best));
    }

    pub fn nanoseconds_per_move(&self) -> f64 {
        self.tick_times.iter().sum::<Duration>().as_nanos() as f64
            / (self.end.len() * self.tick_times.len()) as f64
    }
}
