//! A rope's path: where it is tied, and the corners that it is wrapped round.

use super::vector::{Vector, add, cross, length, minus, scaled};
use super::{PIXEL, Vec};
use crate::{Error, Filter, Id, Kind, Point, World};

/// The longest rope, in pixels.
pub const MAX_ROPE_LENGTH: u32 = 4096;
pub(super) const LONGEST: i64 = MAX_ROPE_LENGTH as i64 * PIXEL;
/// A rope with so many passes through further corners.
pub(crate) const MOST_PIVOTS: usize = 64;
/// How deep in a solid a hook can be and still wrap its rope, in pixels.
const DEEPEST_HOOK: i32 = 64;
/// The most places at which one tick's sweep is tested.
const MOST_SAMPLES: i64 = 64;

/// Distances are in 1/65536 px, in the world's axes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Rope {
    pub length: i64,
    /// The hook, and then each corner.
    pub pivots: Vec<Pivot>,
    /// A pin in the free pixel that is nearest the hook. Rays cannot start in a solid.
    pub eye: Vector,
    /// Where the body's end was at the last update.
    pub end: Vector,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Pivot {
    pub id: Id,
    pub pin: Vector,
    /// The way that the rope bends there: 1 for clockwise.
    pub bend: i8,
}

impl Pivot {
    fn place(&self, world: &World) -> Vector {
        world.pin_position(self.id, self.pin).unwrap_or_default()
    }

    /// With the collider's fraction, so that a slow lift pulls smoothly.
    pub(super) fn exact_place(&self, world: &World) -> Vector {
        add(
            self.place(world),
            world.fraction(self.id).unwrap_or_default(),
        )
    }
}

/// The scenery that a body's rope wraps round.
pub(super) struct Solids<'a> {
    world: &'a World,
    filter: Filter,
}

impl<'a> Solids<'a> {
    pub(super) fn new(world: &'a World, mask: u32) -> Self {
        let filter = Filter::kinds(&[Kind::Solid]).with_layers(mask);
        Self { world, filter }
    }

    fn hit(&self, from: Point, to: Point) -> Option<(Id, Point)> {
        let hit = self.world.cast_ray(from, to, self.filter).ok()??;
        Some((hit.id, hit.point))
    }

    fn is_free(&self, at: Point) -> bool {
        self.hit(at, at).is_none()
    }

    /// Whether a pixel is diagonally outside a corner. From there, both faces are in sight.
    fn is_by_corner(&self, at: Point) -> bool {
        let is_corner = |[dx, dy]: [i32; 2]| {
            !self.is_free(at.offset(dx, dy))
                && self.is_free(at.offset(dx, 0))
                && self.is_free(at.offset(0, dy))
        };
        [[-1, -1], [-1, 1], [1, -1], [1, 1]]
            .into_iter()
            .any(is_corner)
    }
}

impl Rope {
    pub(super) fn new(solids: &Solids, anchor: Id, at: Point, end: Vector) -> Result<Self, Error> {
        let pin = solids.world.pin(anchor, at)?;
        let span = length(minus(end, middle(at)));
        if span > LONGEST {
            return Err(Error::RopeTooLong);
        }
        let eye = (0..=DEEPEST_HOOK).find_map(|depth| {
            let ways = [[0, depth], [0, -depth], [-depth, 0], [depth, 0]];
            let free = ways
                .map(|[dx, dy]| at.offset(dx, dy))
                .into_iter()
                .filter(|&it| solids.is_free(it));
            free.min_by_key(|&it| length(minus(end, middle(it))))
        });
        Ok(Self {
            length: span,
            pivots: Vec::from([Pivot {
                id: anchor,
                pin,
                bend: 0,
            }]),
            eye: solids.world.pin(anchor, eye.unwrap_or(at))?,
            end,
        })
    }

    /// The pivot that the body swings about.
    pub(super) fn pivot(&self) -> Pivot {
        self.pivots[self.pivots.len() - 1]
    }

    /// How much longer it is than its path to `end`.
    pub(super) fn slack(&self, world: &World, end: Vector) -> i64 {
        let (mut slack, mut to) = (self.length, end);
        for from in self.pivots.iter().rev().map(|it| it.exact_place(world)) {
            (slack, to) = (slack - length(minus(to, from)), from);
        }
        slack
    }

    /// The pixels at which it is tied and bends.
    pub(super) fn corners(&self, world: &World) -> impl Iterator<Item = Point> {
        let pivots = self.pivots.iter().filter(|it| world.contains(it.id));
        pivots.map(|it| pixel(it.place(world), [0, 0]))
    }

    /// Follows the body's end to a new place, wrapping and unwrapping on the way.
    pub(super) fn sweep(&mut self, solids: &Solids, end: Vector) {
        let (start, way, slack) = (
            self.end,
            minus(end, self.end),
            self.slack(solids.world, end),
        );
        let samples = (length(way) / PIXEL + 1).min(MOST_SAMPLES);
        for sample in 1..=samples {
            let to = add(start, scaled(way, sample, samples));
            self.unwrap(solids.world, to);
            if self.pivots.len() < MOST_PIVOTS {
                self.pivots.extend(self.corner_met(solids, to));
            }
            self.end = to;
        }
        // Corners are at whole pixels. The rope must not jerk by what that rounds off.
        self.length += slack - self.slack(solids.world, end);
    }

    fn unwrap(&mut self, world: &World, end: Vector) {
        while let [.., before, last] = self.pivots[..]
            && bend(before.place(world), last.place(world), end) == -last.bend
        {
            self.pivots.pop();
        }
    }

    /// The corner that the last stretch meets first, as its end goes to `end`.
    fn corner_met(&self, solids: &Solids, end: Vector) -> Option<Pivot> {
        let (world, pivot) = (solids.world, self.pivot());
        let from = pivot.place(world);
        let pin = if self.pivots.len() == 1 {
            self.eye
        } else {
            pivot.pin
        };
        let (eye, hand) = (
            pixel(Pivot { pin, ..pivot }.place(world), end),
            pixel(end, from),
        );
        let hits = [solids.hit(eye, hand)?, solids.hit(hand, eye)?];
        let (stretch, side) = (minus(end, from), bend(from, end, self.end));
        let near = hits.into_iter().flat_map(|(id, hit)| {
            (0..25).map(move |index| (id, hit.offset(index % 5 - 2, index / 5 - 2)))
        });
        let corners = near.filter_map(|(id, at)| {
            let (arm, reach) = (minus(middle(at), from), length(minus(middle(at), from)));
            let angle = cross(stretch, scaled(arm, PIXEL, reach)) * i64::from(side);
            let is_met = angle > 0 && at != eye && reach < length(stretch);
            (is_met && solids.is_by_corner(at) && solids.hit(eye, at).is_none()).then_some((
                (angle, reach),
                id,
                at,
            ))
        });
        let (_, id, at) = corners.max_by_key(|&(rank, ..)| rank)?;
        let pin = world.pin(id, at).ok()?;
        Some(Pivot {
            id,
            pin,
            bend: -side,
        })
    }
}

/// The way that a path through three points bends.
fn bend(a: Vector, b: Vector, c: Vector) -> i8 {
    cross(minus(b, a), minus(c, b)).signum() as i8
}

fn middle(Point { x, y }: Point) -> Vector {
    [x, y].map(|it| i64::from(it) * PIXEL + PIXEL / 2)
}

/// The pixel that a point is in. Between two, it is the one on the side of `towards`.
fn pixel(point: Vector, towards: Vector) -> Point {
    let [x, y] = [0, 1].map(|axis| {
        (point[axis] - i64::from(towards[axis] < point[axis])).div_euclid(PIXEL) as i32
    });
    Point::new(x, y)
}
