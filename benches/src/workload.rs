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

/// A body that falls, walks, turns at walls, and jumps now and then.
pub struct Walker {
    x: i32,
    vx: i32,
    vy: i32,
    distance: u32,
    ticks_on_ground: u32,
}

impl Walker {
    /// It walks at `speed`, or else at 1 to 4 px a tick.
    pub fn new(x: i32, speed: Option<i32>, random: &mut fastrand::Rng) -> Self {
        Self {
            x,
            vx: speed.unwrap_or(random.i32(1..=4)) * if random.bool() { 1 } else { -1 },
            vy: 0,
            distance: 0,
            ticks_on_ground: 0,
        }
    }

    #[inline]
    pub fn velocity(&mut self) -> (i32, i32) {
        self.vy = TOP_FALL_SPEED.min(self.vy + GRAVITY);
        (self.vx, self.vy)
    }

    #[inline]
    pub fn react(&mut self, contact: Contact, random: &mut fastrand::Rng) {
        let landed = contact.blocked_y && self.vy > 0;
        self.distance += contact.x.abs_diff(self.x);
        self.ticks_on_ground += u32::from(landed);
        self.x = contact.x;
        if contact.wall {
            self.vx = -self.vx;
        }
        if contact.blocked_y {
            let jumps = landed && random.u32(..TICKS_BETWEEN_JUMPS) == 0;
            self.vy = if jumps { -JUMP_SPEED } else { 0 };
        }
    }
}

#[inline(never)]
pub fn play(mut mover: impl Mover, bodies: usize, speed: Option<i32>) -> Run {
    let mut random = fastrand::Rng::with_seed(3);
    let mut walkers: Vec<_> = (0..bodies)
        .map(|body| Walker::new(mover.position(body).0, speed, &mut random))
        .collect();
    let mut tick_times = Vec::with_capacity(TICKS);
    for tick in 0..TICKS {
        mover.untimed(tick);
        let start = Instant::now();
        mover.move_platforms(tick);
        for (body, walker) in walkers.iter_mut().enumerate() {
            let (vx, vy) = walker.velocity();
            walker.react(mover.move_body(body, vx, vy), &mut random);
        }
        tick_times.push(start.elapsed());
    }
    let end = (0..bodies).map(|body| mover.position(body)).collect();
    Run::new(tick_times, end, walkers.iter())
}

impl Run {
    pub fn new<'a>(
        tick_times: Vec<Duration>,
        end: Vec<(i32, i32)>,
        walkers: impl Iterator<Item = &'a Walker> + Clone,
    ) -> Self {
        let mean = |of: fn(&Walker) -> u32| {
            walkers.clone().map(|it| f64::from(of(it))).sum::<f64>() / end.len() as f64
        };
        Self {
            distance: mean(|walker| walker.distance),
            on_ground: mean(|walker| walker.ticks_on_ground) / tick_times.len() as f64,
            tick_times,
            end,
        }
    }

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
