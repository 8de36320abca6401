//! The GameMaker loop done well: one `u64` for each row of the body, and no probe made twice.

use crate::level::{HEIGHT, Level};
use crate::workload::{BODY, Contact, Mover};

const SLOPE_MAX: i32 = 2;

pub struct Packed {
    /// A bit a pixel, in strips 64 px wide that start every 32 px. So the rows under a body are
    /// one word each, and next to each other.
    strips: Vec<u64>,
    mask: Vec<u64>,
    bodies: Vec<(i32, i32)>,
}

impl Packed {
    pub fn new(level: &Level, bodies: &[(i32, i32)]) -> Self {
        let word = |left: i32, y| (left..level.width.min(left + 64)).fold(0, |word, x| word | u64::from(level.is_solid(x, y)) << (x - left));
        let strips = (0..level.width).step_by(32).flat_map(|left| (0..HEIGHT).map(move |y| word(left, y))).collect();
        Self { strips, mask: vec![(1 << BODY.0) - 1; BODY.1 as usize], bodies: bodies.to_vec() }
    }

    /// Feet first, since that is where a hit usually is.
    fn place_meeting(&self, x: i32, y: i32) -> bool {
        let rows = &self.strips[((x >> 5) * HEIGHT + y) as usize..][..self.mask.len()];
        rows.iter().zip(&self.mask).rev().any(|(row, mask)| row >> (x & 31) & mask != 0)
    }
}

impl Mover for Packed {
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
