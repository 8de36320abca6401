//! The levels: storeys of ground on a 16 px grid, with walls to turn at.

pub const TILE: i32 = 16;
pub const HEIGHT: i32 = 1024;
pub const PLATFORM: (i32, i32) = (48, 8);
pub const CRATE: (i32, i32) = (16, 16);
const STOREY: i32 = 256;

#[derive(Clone, Copy, PartialEq)]
pub enum Ground {
    Blocks,
    /// Slopes of 1:2, 1:1 and 2:1.
    Hills,
}

/// A convex piece of ground: a straight top from `left` to `right`, filled down to `bottom`.
#[derive(Clone, Copy)]
pub struct Piece {
    pub left: (i32, i32),
    pub right: (i32, i32),
    pub bottom: i32,
}

impl Piece {
    fn top_at(self, x: i32) -> i32 {
        let (run, drop) = (self.right.0 - self.left.0, self.right.1 - self.left.1);
        self.left.1 + (drop * (2 * (x - self.left.0) + 1)).div_euclid(2 * run)
    }
}

/// A solid that goes back and forth.
#[derive(Clone, Copy)]
pub struct Shuttle {
    pub start: (i32, i32),
    heading: (f32, f32),
}

impl Shuttle {
    pub fn velocity(self, tick: usize) -> (f32, f32) {
        let sign = if (tick / 60).is_multiple_of(2) {
            1.0
        } else {
            -1.0
        };
        (self.heading.0 * sign, self.heading.1 * sign)
    }
}

pub struct Level {
    pub width: i32,
    pub pieces: Vec<Piece>,
    pixels: Vec<bool>,
}

impl Level {
    pub fn new(ground: Ground, width: i32) -> Self {
        let mut random = fastrand::Rng::with_seed(1);
        let mut pieces = Vec::new();
        for ceiling in (0..HEIGHT).step_by(STOREY as usize) {
            let bottom = ceiling + STOREY;
            let tops = bottom - 7 * TILE..=bottom - TILE;
            let (mut x, mut y) = (0, bottom - 3 * TILE);
            while x < width {
                let room = (1024 - x % 1024).min(width - TILE - x);
                if x % 1024 == 0 || room == 0 {
                    pieces.push(Piece {
                        left: (x, ceiling),
                        right: (x + TILE, ceiling),
                        bottom,
                    });
                    x += TILE;
                    continue;
                }
                let run = (TILE * random.i32(2..=6)).min(room);
                let drop = match ground {
                    Ground::Blocks => TILE * random.i32(-1..=1),
                    Ground::Hills => run * [0, 0, 1, -1, 2, -2, 4, -4][random.usize(..8)] / 2,
                };
                if tops.contains(&(y + drop)) {
                    let from = if ground == Ground::Blocks {
                        y + drop
                    } else {
                        y
                    };
                    pieces.push(Piece {
                        left: (x, from),
                        right: (x + run, y + drop),
                        bottom,
                    });
                    (x, y) = (x + run, y + drop);
                }
            }
        }
        pieces.push(Piece {
            left: (0, 0),
            right: (width, 0),
            bottom: TILE,
        });
        let mut pixels = vec![false; (width * HEIGHT) as usize];
        for piece in &pieces {
            for x in piece.left.0..piece.right.0 {
                (piece.top_at(x)..piece.bottom)
                    .for_each(|y| pixels[(y * width + x) as usize] = true);
            }
        }
        Self {
            width,
            pieces,
            pixels,
        }
    }

    pub fn is_solid(&self, x: i32, y: i32) -> bool {
        self.pixels[(y * self.width + x) as usize]
    }

    /// Free places for things of `size`, `lift` pixels above the ground.
    pub fn spots(&self, count: usize, size: (i32, i32), lift: i32, seed: u64) -> Vec<(i32, i32)> {
        let mut random = fastrand::Rng::with_seed(seed);
        let spots = std::iter::repeat_with(|| {
            let (x, start) = (
                random.i32(0..self.width - size.0),
                STOREY * random.i32(0..HEIGHT / STOREY) + TILE,
            );
            let ground = (start..).find(|&y| (x..x + size.0).any(|x| self.is_solid(x, y)))?;
            (ground > start).then_some((x, ground - size.1 - lift))
        });
        spots.flatten().take(count).collect()
    }

    /// Low enough to push walkers, and to be jumped onto.
    pub fn shuttles(&self, count: usize) -> Vec<Shuttle> {
        let headings = [(1.0, 0.0), (-1.5, 0.0), (0.0, -0.75), (0.75, -0.5)]
            .into_iter()
            .cycle();
        self.spots(count, PLATFORM, 2, 2)
            .into_iter()
            .zip(headings)
            .map(|(start, heading)| Shuttle { start, heading })
            .collect()
    }
}
