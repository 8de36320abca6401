//! Sending a ray or a shape along a line.

use alloc::vec::Vec;
use core::cmp::Reverse;
use core::ops::{ControlFlow, Range};

use super::Filter;
use crate::contact::STEEPEST_RAMP;
use crate::geometry::Bounds;
use crate::movement::Line;
use crate::sort::sort_by_key;
use crate::world::Entry;
use crate::{Collider, Error, Id, Kind, Point, Shape, Side, World};

/// A line is searched so many steps at a time, so that a near hit costs little.
const STRETCH: i32 = 64;

/// Where a ray met a collider.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct RayHit {
    /// The collider; of several at that pixel, the one added last.
    pub id: Id,
    /// The first pixel of the ray that is in the collider, or through a one-way's surface.
    pub point: Point,
    /// The side of that pixel through which the ray entered: `Top` for a ray that comes down on
    /// the ground. `None` if it began there.
    pub face: Option<Side>,
}

impl RayHit {
    /// Puts a hit together again from its fields, as a binding to another language must.
    pub const fn new(id: Id, point: Point, face: Option<Side>) -> Self {
        Self { id, point, face }
    }
}

/// Where a shape that was cast met a collider.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ShapeHit {
    /// The collider; of several met at once, the one added last.
    pub id: Id,
    /// The last position on the line before the shape would meet it.
    pub position: Point,
    /// The side of the collider that the shape touches there: `Top` for one that comes down on the
    /// ground. `None` if the shape began inside it.
    pub face: Option<Side>,
}

impl ShapeHit {
    /// Puts a hit together again from its fields, as [`RayHit::new`] does.
    pub const fn new(id: Id, position: Point, face: Option<Side>) -> Self {
        Self { id, position, face }
    }
}

/// A body that is in no world, and the line that it takes.
struct Cast {
    body: Entry,
    line: Line,
    /// A ray also takes the line's twin, so that it has the same pixels in both directions.
    twin: Option<Line>,
}

/// A step of a cast into a collider.
#[derive(Clone, Copy)]
struct Meeting {
    id: Id,
    /// The least comes first.
    rank: (i32, Reverse<u64>),
    /// Where the step ends.
    at: Point,
    /// `None` at the start of the line.
    side: Option<Side>,
}

impl World {
    /// The first collider on the line from `from` to `to`, both included.
    ///
    /// The line never steps diagonally, so it cannot slip through a thin slope. Where it goes
    /// exactly between two pixels it meets both, so sight is mutual. It meets a one-way only from
    /// above its surface, and only if it is heading down, by the one-way's own down.
    pub fn cast_ray(
        &self,
        from: impl Into<Point>,
        to: impl Into<Point>,
        filter: Filter,
    ) -> Result<Option<RayHit>, Error> {
        let cast = Cast::ray(from.into(), to.into())?;
        Ok(self.first_meeting(&cast, filter).map(Meeting::to_ray_hit))
    }

    /// As [`cast_ray`](Self::cast_ray), with the first hit on every collider, the nearest first.
    pub fn cast_ray_all(
        &self,
        from: impl Into<Point>,
        to: impl Into<Point>,
        filter: Filter,
    ) -> Result<Vec<RayHit>, Error> {
        let cast = Cast::ray(from.into(), to.into())?;
        let mut all = Vec::new();
        self.search(&cast, filter, |meeting| {
            all.push(meeting);
            ControlFlow::Continue(())
        });
        sort_by_key(&mut all, |meeting| (meeting.id, meeting.rank));
        all.dedup_by_key(|meeting| meeting.id);
        sort_by_key(&mut all, |meeting| meeting.rank);
        Ok(all.into_iter().map(Meeting::to_ray_hit).collect())
    }

    /// The first collider that `shape` meets as its origin goes along the line from `from` to `to`.
    ///
    /// It takes the path of [`move_straight`](Self::move_straight), with no body in the world and
    /// no limit on the distance. The shape can be as large as a body.
    ///
    /// ```
    /// use pixelstep::{Collider, Filter, Shape, World};
    ///
    /// let mut world = World::new();
    /// let wall = world.add(Collider::solid(Shape::rect(8, 40)?).at((60, -20)))?;
    /// let hit = world.cast_shape(&Shape::rect(8, 12)?, (0, 0), (200, 0), Filter::SOLIDS)?;
    /// assert_eq!(hit.map(|hit| (hit.id, hit.position.x)), Some((wall, 52)));
    /// # Ok::<(), pixelstep::Error>(())
    /// ```
    pub fn cast_shape(
        &self,
        shape: &Shape,
        from: impl Into<Point>,
        to: impl Into<Point>,
        filter: Filter,
    ) -> Result<Option<ShapeHit>, Error> {
        let cast = Cast::new(shape.clone(), from.into(), to.into())?;
        Ok(self
            .first_meeting(&cast, filter)
            .map(|Meeting { id, at, side, .. }| ShapeHit {
                id,
                position: side.map_or(at, |side| at.towards(side, -1)),
                face: side.map(Side::opposite),
            }))
    }

    fn first_meeting(&self, cast: &Cast, filter: Filter) -> Option<Meeting> {
        let mut first: Option<Meeting> = None;
        self.search(cast, filter, |meeting| {
            if first.is_none_or(|first| meeting.rank < first.rank) {
                first = Some(meeting);
            }
            ControlFlow::Break(())
        });
        first
    }

    /// Reports the first meeting with each collider in each stretch of the line. After a `Break`,
    /// it finishes the stretch and stops.
    fn search(
        &self,
        cast: &Cast,
        filter: Filter,
        mut report: impl FnMut(Meeting) -> ControlFlow<()>,
    ) {
        let (mut start, end, mut is_done) = (0, cast.line.len() + 1, false);
        // With more stretches than this, asking every collider about all the rest is cheaper.
        let mut stretches_left = self.entries.0.len() / 4;
        while start < end && !is_done {
            let steps = start..if stretches_left > 0 {
                end.min(start + STRETCH)
            } else {
                end
            };
            self.visit_filtered(filter, cast.swept(&steps), |entry| {
                let rests = |at| self.rests_on_one_way(&cast.body, at, entry.down, filter);
                if let Some(meeting) = cast.meet(entry, steps.clone(), &rests) {
                    is_done |= report(meeting).is_break();
                }
            });
            (start, stretches_left) = (steps.end, stretches_left.saturating_sub(1));
        }
    }

    fn rests_on_one_way(&self, body: &Entry, at: Point, down: Side, filter: Filter) -> bool {
        let mut rests = false;
        self.visit_filtered(filter, body.edge(at.towards(down, 1), down), |other| {
            rests |= other.kind == Kind::OneWay && other.is_in_way(body, at, down);
        });
        rests
    }
}

impl Cast {
    fn new(shape: Shape, from: Point, to: Point) -> Result<Self, Error> {
        Ok(Self {
            line: Line::new(to.checked()?.minus(from.checked()?)),
            body: Entry::new(Collider::body(shape).at(from), Id::NOBODY, 0)?,
            twin: None,
        })
    }

    fn ray(from: Point, to: Point) -> Result<Self, Error> {
        let mut ray = Self::new(Shape::PIXEL, from, to)?;
        ray.twin = Some(ray.line.twin());
        Ok(ray)
    }

    /// Holds all the pixels that the shape could meet in these steps.
    fn swept(&self, steps: &Range<i32>) -> Bounds {
        let [first, last] = [steps.start, steps.end - 1].map(|step| {
            let Point { x, y } = self.line.point(step);
            self.body.placed().frame.shifted(x, y)
        });
        // The margin is for the twin, and for a ramp that is passed between two of its pixels.
        first
            .union(last)
            .grown(STEEPEST_RAMP + 1, STEEPEST_RAMP + 1)
    }

    /// Leaps over the steps that pass no pixel of `entry`, and tests the others one by one.
    fn meet(
        &self,
        entry: &Entry,
        mut steps: Range<i32>,
        rests: &dyn Fn(Point) -> bool,
    ) -> Option<Meeting> {
        let mut leap = steps.end - steps.start;
        while !steps.is_empty() {
            leap = leap.min(steps.end - steps.start);
            if !entry
                .placed()
                .has_pixel_in(self.swept(&(steps.start..steps.start + leap)))
            {
                (steps.start, leap) = (steps.start + leap, leap.saturating_mul(2));
            } else if leap > 1 {
                leap /= 2;
            } else if let Some(meeting) = (self.meet_at(entry, self.line, steps.start, rests))
                .or_else(|| self.meet_at(entry, self.twin?, steps.start, rests))
            {
                return Some(meeting);
            } else {
                steps.start += 1;
            }
        }
        None
    }

    fn meet_at(
        &self,
        entry: &Entry,
        line: Line,
        step: i32,
        rests: &dyn Fn(Point) -> bool,
    ) -> Option<Meeting> {
        let Point { x, y } = line.point(step);
        let (at, side) = (
            self.body.position.plus(x, y),
            (step > 0).then(|| line.step(step)),
        );
        let meets = match entry.kind {
            Kind::OneWay => side.is_some_and(|side| {
                let (body, from) = (&self.body, at.towards(side, -1));
                entry.is_in_way(body, from, side)
                    || entry.stops_line(body, from, side, line.end(), rests)
            }),
            _ => self.body.shape.at(at).overlaps(entry.placed()),
        };
        meets.then_some(Meeting {
            id: entry.id,
            rank: (step, Reverse(entry.order)),
            at,
            side,
        })
    }
}

impl Meeting {
    fn to_ray_hit(self) -> RayHit {
        RayHit {
            id: self.id,
            point: self.at,
            face: self.side.map(Side::opposite),
        }
    }
}
