//! The GameMaker loop done well: one `u64` for each row of the body, and no probe made twice.

use crate::workload::{Contact, Mover};

const SLOPE_MAX: i32 = 2;

/// A level at a bit a pixel.
pub trait Layout {
    fn new(size: (i32, i32), is_solid: impl Fn(i32, i32) -> bool) -> Self;

    /// Tests the feet first, since that is where a hit usually is.
    fn overlaps(&self, mask: &[u64], x: i32, y: i32) -> bool;
}

fn word(width: i32, is_solid: impl Fn(i32, i32) -> bool, left: i32, y: i32) -> u64 {
    (left..width.min(left + 64)).fold(0, |word, x| word | u64::from(is_solid(x, y)) << (x - left))
}

/// The usual bitmap: row after row, each with a word to spare.
#[derive(Clone)]
pub struct Rows {
    words: Vec<u64>,
    stride: usize,
}

impl Layout for Rows {
    fn new((width, height): (i32, i32), is_solid: impl Fn(i32, i32) -> bool) -> Self {
        let is_solid = &is_solid;
        let words = (0..height).flat_map(|y| {
            (0..=width)
                .step_by(64)
                .map(move |left| word(width, is_solid, left, y))
        });
        Self {
            words: words.collect(),
            stride: width as usize / 64 + 1,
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
#[derive(Clone)]
pub struct Strips {
    words: Vec<u64>,
    height: i32,
}

impl Strips {
    pub const WIDEST_BODY: u32 = 33;
}

impl Layout for Strips {
    fn new((width, height): (i32, i32), is_solid: impl Fn(i32, i32) -> bool) -> Self {
        let is_solid = &is_solid;
        Self {
            height,
            words: (0..width)
                .step_by(32)
                .flat_map(|left| (0..height).map(move |y| word(width, is_solid, left, y)))
                .collect(),
        }
    }

    fn overlaps(&self, mask: &[u64], x: i32, y: i32) -> bool {
        let rows = &self.words[((x >> 5) * self.height + y) as usize..][..mask.len()];
        rows.iter()
            .zip(mask)
            .rev()
            .any(|(row, mask)| row >> (x & 31) & mask != 0)
    }
}

#[derive(Clone)]
pub struct Packed<L> {
    level: L,
    mask: Vec<u64>,
    bodies: Vec<(i32, i32)>,
}

impl<L: Layout> Packed<L> {
    pub fn new(level: L, size: (i32, i32), bodies: &[(i32, i32)]) -> Self {
        Self {
            level,
            mask: vec![(1 << size.0) - 1; size.1 as usize],
            bodies: bodies.to_vec(),
        }
    }

    pub fn put(&mut self, body: usize, to: (i32, i32)) {
        self.bodies[body] = to;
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
