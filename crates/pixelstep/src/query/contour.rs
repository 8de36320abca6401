//! Which way a surface faces, from the pixels round one place on it.
//!
//! This follows the surface both ways, and finds the longest straight lines of pixels that pass
//! the place. A wall or a ramp is one such line, and so is exact right up to its corners. A curve
//! has several, which are blended. Each counts for more the nearer the place is to its middle.

use core::iter::{from_fn, repeat_n};
use core::ops::Range;

use crate::geometry::Bounds;
use crate::shape::{Placed, rows};
use crate::{Normal, Point, Side};

/// How many sides of pixels are followed each way.
const REACH: i32 = 30;
/// Following them looks one pixel farther.
const PATCH_SIZE: i32 = 2 * (REACH + 1) + 1;

/// The pixels round a place, whichever colliders they belong to.
pub(super) struct Patch {
    pub area: Bounds,
    centre: Point,
    columns: [u64; PATCH_SIZE as usize],
}

impl Patch {
    pub(super) fn new(centre: Point) -> Self {
        Self {
            area: Bounds::pixel(centre).grown(REACH + 1, REACH + 1),
            centre,
            columns: [0; _],
        }
    }

    pub(super) fn add(&mut self, pixels: Placed) {
        pixels.paint(self.area.left, self.area.top, &mut self.columns);
    }

    fn has(&self, Point { x, y }: Point) -> bool {
        let (x, y) = (x - self.area.left, y - self.area.top);
        self.columns[x as usize] >> y & 1 != 0
    }

    /// The normal at the side `face` of the centre pixel, which must be open.
    pub(super) fn normal(&self, face: Side, is_one_way: bool) -> Normal {
        let Point { x, y } = face.unit();
        let mut contour = Contour::default();
        contour.insert(REACH, face);
        for sign in [-1, 1] {
            let forward = Side::towards(Point::new(y * sign, x * sign));
            let insert = |(distance, face)| contour.insert(REACH + sign * distance, face);
            if is_one_way {
                (1..=REACH)
                    .zip(self.along_top(face, forward))
                    .for_each(insert);
            } else {
                (1..=REACH)
                    .zip(self.round_edge(face, forward))
                    .for_each(insert);
            }
        }
        contour
            .normal()
            .unwrap_or(Normal::towards([x, y].map(i64::from)))
    }

    /// The open sides of pixels that come next, with a hand on the wall. It keeps to its own side
    /// of a thin wall, even a diagonal one.
    fn round_edge(&self, mut face: Side, mut forward: Side) -> impl Iterator<Item = Side> {
        let mut at = self.centre;
        from_fn(move || {
            let ahead = at.towards(forward, 1);
            if self.has(ahead.towards(face, 1)) {
                (at, face, forward) = (ahead.towards(face, 1), forward.opposite(), face);
            } else if self.has(ahead) {
                at = ahead;
            } else {
                (face, forward) = (forward, face.opposite());
            }
            Some(face)
        })
    }

    /// The same for a one-way. Its surface is a pixel for each column, and those need not touch.
    fn along_top(&self, up: Side, forward: Side) -> impl Iterator<Item = Side> {
        let (mut at, mut left) = (self.centre, REACH);
        from_fn(move || {
            let ahead = (left > 0).then(|| at.towards(forward, 1))?;
            let is_surface = |&rise: &i32| {
                self.has(ahead.towards(up, rise)) && !self.has(ahead.towards(up, rise + 1))
            };
            let Some(rise) = (0..left).flat_map(|rise| [rise, -rise]).find(is_surface) else {
                left = 0;
                return Some(repeat_n(forward, 1).chain(None));
            };
            (at, left) = (ahead.towards(up, rise), left - rise.abs() - 1);
            let riser = if rise > 0 {
                forward.opposite()
            } else {
                forward
            };
            Some(repeat_n(riser, rise.unsigned_abs() as usize).chain(Some(up)))
        })
        .flatten()
    }
}

/// A run of the sides of pixels, with the place at [`REACH`]. For each [`Side`], it has a bit
/// for each one that faces that way.
#[derive(Default)]
struct Contour([u64; 4]);

impl Contour {
    fn insert(&mut self, index: i32, face: Side) {
        self.0[face as usize] |= 1 << index;
    }

    /// Those in `range` that face left, right, up and down.
    fn faces(&self, range: &Range<i32>) -> [u64; 4] {
        [Side::Left, Side::Right, Side::Top, Side::Bottom]
            .map(|side| self.0[side as usize] & rows(range.start, range.end))
    }

    /// `None` on the tip of a spike, which no line passes.
    fn normal(&self) -> Option<Normal> {
        let known = self.0.iter().fold(0, |all, faces| all | faces);
        let (first, last) = (known.trailing_zeros() as i32, known.ilog2() as i32);
        let (mut sum, mut end) = ([0, 0], REACH + 1);
        for start in first..REACH {
            let old_end = end;
            while end <= last && self.is_straight(start..end + 1) {
                end += 1;
            }
            if end > old_end {
                // A line's first and last sides may already be round a corner.
                let [x, y] = self.normal_of_line(start + 1..end - 1).to_bits();
                let weight = (REACH - start).min(end - 1 - REACH);
                sum = [sum[0] + x * weight, sum[1] + y * weight];
            }
        }
        (sum != [0, 0]).then(|| Normal::towards(sum.map(i64::from)))
    }

    /// Whether it is what a straight edge looks like in pixels: a pattern that repeats, and that
    /// never strays a whole pixel from its own slope.
    fn is_straight(&self, range: Range<i32>) -> bool {
        let [left, right, top, bottom] = self.faces(&range);
        if left != 0 && right != 0 || top != 0 && bottom != 0 {
            return false;
        }
        let (period, upright) = (self.period(&range), (left | right) >> range.start);
        let count = |len| (upright & rows(0, len)).count_ones() as i32;
        let strays = (0..period).map(|len| count(len) * period - len * count(period));
        let (least, most) = strays.fold((0, 0), |(least, most), it| (it.min(least), it.max(most)));
        most - least < period
    }

    /// The length of the shortest pattern that makes up a straight line.
    fn period(&self, range: &Range<i32>) -> i32 {
        let [left, right, ..] = self.faces(range);
        let (upright, len) = ((left | right) >> range.start, range.end - range.start);
        let repeats = |&period: &i32| (upright ^ upright >> period) & rows(0, len - period) == 0;
        (1..len).find(repeats).unwrap_or(len)
    }

    fn normal_of_line(&self, range: Range<i32>) -> Normal {
        // One jog is a step between two flats, or the foot of a ramp, and not yet a slope.
        let is_one_jog = |faces: &u64| faces.count_ones() == 1 && faces >> REACH & 1 == 0;
        let pattern = if range.len() > 3 && self.faces(&range).iter().any(is_one_jog) {
            REACH..REACH + 1
        } else {
            range.start..range.start + self.period(&range)
        };
        let [left, right, top, bottom] = self.faces(&pattern).map(|it| i64::from(it.count_ones()));
        Normal::towards([right - left, bottom - top])
    }
}
