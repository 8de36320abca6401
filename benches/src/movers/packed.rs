//! The GameMaker loop done well: one `u64` for each row of the body, and no probe made twice.

use crate::level::{HEIGHT, Level};
use crate::workload::{BODY, Contact, Mover};

const SLOPE_MAX: i32 = 2;

/// A level at a bit a pixel.
pub trait Layout {
    fn new(level: &Level) -> Self;

    /// Tests the feet first, since that is where a hit usually is.
    fn overlaps(&self, mask: &[u64], x: i32, y: i32) -> bool;
}

fn word(level: &Level, left: i32, y: i32) -> u64 {
    (left..level.width.min(left + 64)).fold(0, |word, x| {
        word | u64::from(level.is_solid(x, y)) << (x - left)
    })
}

/// The usual bitmap: row after row, each with a word to spare.
pub struct Rows {
    words: Vec<u64>,
    stride: usize,
}

impl Layout for Rows {
    fn new(level: &Level) -> Self {
        let words = (0..HEIGHT).flat_map(|y| {
            (0..=level.width)
                .step_by(64)
                .map(move |left| word(level, left, y))
        });
        Self {
            words: words.collect(),
            stride: level.width as usize / 64 + 1,
        }
    }

    fn overlaps(&self, mask: &[u64], x: i32, y: i32) -> bool {
        let mut index = (y as usize + mask.len()) * self.stride + x as usize / 64;
        mask.iter().rev().any(|mask| {
            index -= self.stride;
            let (high, low) = (self.words[index + 1], self.words[index]);
            ((u128::from(high) << 64 | u128::from(low)) >> (x & 63)) as u64 & mask != 0
        })
    }
}

/// Strips 64 px wide that start every 32 px, so that the rows under a body are one word each and
/// next to each other. It takes twice the memory, and bodies of at most 33 px across.
pub struct Strips(Vec<u64>);

impl Layout for Strips {
    fn new(level: &Level) -> Self {
        Self(
            (0..level.width)
                .step_by(32)
                .flat_map(|left| (0..HEIGHT).map(move |y| word(level, left, y)))
                .collect(),
        )
    }

    fn overlaps(&self, mask: &[u64], x: i32, y: i32) -> bool {
        let rows = &self.0[((x >> 5) * HEIGHT + y) as usize..][..mask.len()];
        rows.iter()
            .zip(mask)
            .rev()
            .any(|(row, mask)| row >> (x & 31) & mask != 0)
    }
}

pub struct Packed<L> {
    level: L,
    mask: Vec<u64>,
    bodies: Vec<(i32, i32)>,
}

impl<L: Layout> Packed<L> {
    pub fn new(level: &Level, bodies: &[(i32, i32)]) -> Self {
        Self {
            level: L::new(level),
            mask: vec![(1 << BODY.0) - 1; BODY.1 as usize],
            bodies: bodies.to_vec(),
        }
    }

    fn place_meeting(&self, x: i32, y: i32) -> bool {
        self.level.overlaps(&self.mask, x, y)
    }
}

impl<L: Layout> Mover for Packed<L> {
    fn move_body(&mut self, body: usize, vx: i32, vy: i32) -> Contact {
        let (mut x, mut y) = self.bodies[body];
        let blocked_y = (0..vy.abs()).any(|_| {
            let blocked = self.place_meeting(x, y + vy.signum());
            y += if blocked { 0 } else { vy.signum() };
            blocked
        });
        let wall = (0..vx.abs()).any(|_| {
            let next = x + vx.signum();
            if self.place_meeting(next, y) {
                let Some(rise) = (1..=SLOPE_MAX).find(|rise| !self.place_meeting(next, y - rise))
                else {
                    return true;
                };
                y -= rise;
            } else {
                y += (0..=SLOPE_MAX)
                    .find(|depth| self.place_meeting(next, y + depth + 1))
                    .unwrap_or(0);
            }
            x = next;
            false
        });
        self.bodies[body] = (x, y);
        Contact { x, wall, blocked_y }
    }

    fn position(&self, body: usize) -> (i32, i32) {
        self.bodies[body]
    }
}
