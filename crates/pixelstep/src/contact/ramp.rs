//! Sloped one-ways.
//!
//! A step across a one-way's down can pass from above its surface to under it, which no single
//! pixel of it stops. *Above* and *column* here are by the one-way's own down.

use super::Barrier;
use crate::geometry::Bounds;
use crate::world::{Entry, Kinds};
use crate::{Id, Kind, Point, Side, World};

/// A lone rise of more than this from one column to the next parts two surfaces, as it does the
/// planks of a staircase in 8 px tiles. Several in a row are a steep face.
pub(crate) const STEEPEST_RAMP: i32 = 7;

impl Entry {
    /// If `body`, stepping towards `side` from `at`, would pass from above this one-way's surface
    /// to under it: by how much the surface rises there.
    ///
    /// A ramp can be made of tiles, so the surface that it comes from can be another one-way's.
    /// `rests_on_any` says whether one with the same down would stop the body at a position.
    fn rise_crossed(
        &self,
        body: &Self,
        at: Point,
        side: Side,
        rests_on_any: impl Fn(Point) -> bool,
    ) -> Option<i32> {
        let (down, next) = (self.down, at.towards(side, 1));
        let feet = body.edge(next, down);
        if !self.lies_across(side)
            || !Barrier::of(self).may_be_in(feet.union(feet.towards(down, -STEEPEST_RAMP)))
        {
            return None;
        }
        let rests = |at: Point, depth| self.is_in_way(body, at.towards(down, depth), down);
        let rise = |at| (1..=STEEPEST_RAMP).find(|rise| rests(at, -rise));
        let gentle = || {
            let above = rise(next).filter(|_| rise(at).is_none())?;
            let mut depths = 0..=STEEPEST_RAMP - above;
            Some(above + depths.find(|&depth| rests_on_any(at.towards(down, depth)))?)
        };
        gentle().or_else(|| self.steep_rise_crossed(body, at, side))
    }

    /// Whether such a step crosses it the closed way, on a line that has this `heading`.
    pub(crate) fn stops_line(
        &self,
        body: &Self,
        at: Point,
        side: Side,
        heading: Point,
        rests_on_any: impl Fn(Point) -> bool,
    ) -> bool {
        // A line that comes up from underneath weaves through the surface on its way out.
        let [up, across] = [self.down.opposite(), side].map(|way| i64::from(heading.along(way)));
        (self.rise_crossed(body, at, side, rests_on_any))
            .is_some_and(|rise| up <= 0 || up < i64::from(rise - 1) * across)
    }

    fn lies_across(&self, side: Side) -> bool {
        self.kind == Kind::OneWay && side.is_vertical() != self.down.is_vertical()
    }

    /// As [`rise_crossed`](Self::rise_crossed) for a steep face, which the foremost foot meets.
    fn steep_rise_crossed(&self, body: &Self, at: Point, side: Side) -> Option<i32> {
        let (down, up, feet) = (self.down, self.down.opposite(), body.edge(at, self.down));
        if !self.is_steep || !self.lies_across(side) {
            return None;
        }
        let front = feet.edge(side);
        let mut toes = (0..feet.width().max(feet.height()))
            .map(|back| Point::new(front.left, front.top).towards(side, -back));
        let foot = toes.find(|&toe| body.shape.at(at).has_pixel_in(Bounds::pixel(toe)))?;

        let has = |pixel: Point| self.placed().has_pixel_in(Bounds::pixel(pixel));
        let run = |from: Point, way, filled| {
            (0..).find(|&n| has(from.towards(way, n)) != filled || !filled && n > STEEPEST_RAMP)
        };
        // How many rows there are from a pixel up to the surface that is over it.
        let depth = |pixel: Point| {
            let gap = run(pixel, up, false).filter(|&gap| gap <= STEEPEST_RAMP)?;
            Some(gap + run(pixel.towards(up, gap), up, true)?)
        };
        let is_empty = |from: Point, way, rows| (0..rows).all(|n| !has(from.towards(way, n)));
        let ahead = foot.towards(side, 1);
        let above = depth(ahead).filter(|&above| !has(foot) && is_empty(foot, up, above))?;
        let next_rise = depth(ahead.towards(side, 1).towards(up, above)).unwrap_or(0);

        let wall = run(ahead, down, true)?.max(STEEPEST_RAMP + 1 - above);
        let Some(below) = (0..=wall).find(|&below| has(foot.towards(down, below + 1))) else {
            // This is the face's first column.
            return (above >= 2 && next_rise >= 3 && above <= 2 * next_rise).then_some(next_rise);
        };
        let (rise, behind) = (
            above + below,
            foot.towards(down, below + 1).towards(side, -1),
        );
        let like = ((rise + 1) / 2).max(2);
        (rise >= 2 && (next_rise >= like || is_empty(behind, down, like))).then_some(rise)
    }

    /// The same for a body's own step, or one that it is made to take. A gate holds like a wall.
    /// A body climbs a one-way that has its down, and so is held only by a face that is too steep.
    fn closes(&self, world: &World, body: &Self, at: Point, side: Side) -> bool {
        let pixels = self.placed();
        // The view knows of those that have a pixel so near.
        (self.lies_across(side) && !pixels.is_rect())
            && pixels.has_pixel_in(body.shape.at(at.towards(side, 1)).frame)
            && if self.down != body.down || body.rules.is_top_down() {
                let rests = |at| world.is_stopped(body, at, self.down, Kinds::ONE_WAYS);
                self.rise_crossed(body, at, side, rests).is_some()
            } else {
                !(body.rules.is_classic() || body.motion.is_in_drop())
                    && (self.steep_rise_crossed(body, at, side))
                        .is_some_and(|rise| rise > body.rules.slope_max.into())
            }
    }
}

impl World {
    /// The last-added one-way that [stops a line](Entry::stops_line).
    pub(crate) fn ramp_crossed(
        &self,
        body: &Entry,
        at: Point,
        side: Side,
        heading: Point,
    ) -> Option<Id> {
        self.last_one_way(body, at, |ramp| {
            let rests = |at| self.is_stopped(body, at, ramp.down, Kinds::ONE_WAYS);
            ramp.stops_line(body, at, side, heading, rests)
        })
    }

    /// The last-added one-way whose slope keeps a body from stepping towards `side`.
    pub(crate) fn slope_closed(&self, body: &Entry, at: Point, side: Side) -> Option<Id> {
        self.last_one_way(body, at, |ramp| ramp.closes(self, body, at, side))
    }

    /// Whether any one-way that `counts` keeps `body` at `at` from going a pixel towards `side`. On
    /// a straight move, [another rule](Self::ramp_crossed) says which slopes do.
    pub(crate) fn is_at_one_way(
        &self,
        body: &Entry,
        at: Point,
        side: Side,
        is_straight: bool,
        counts: impl Fn(&Entry) -> bool,
    ) -> bool {
        let area = body.shape.at(at.towards(side, 1)).frame;
        self.any_near(body, Kinds::ONE_WAYS, area, |one_way| {
            (one_way.is_in_way(body, at, side)
                || !is_straight && one_way.closes(self, body, at, side))
                && counts(one_way)
        })
    }

    fn last_one_way(&self, body: &Entry, at: Point, test: impl Fn(&Entry) -> bool) -> Option<Id> {
        let area = (body.shape.at(at).frame).grown(STEEPEST_RAMP + 1, STEEPEST_RAMP + 1);
        let mut last = None;
        self.visit_near(body, Kinds::ONE_WAYS, area, |ramp| {
            if test(ramp) {
                last = last.max(Some((ramp.order, ramp.id)));
            }
        });
        last.map(|(_, id)| id)
    }
}
