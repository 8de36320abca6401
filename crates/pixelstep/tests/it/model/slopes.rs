//! Steps that would pass through the surface of a sloped one-way from the side.

use pixelstep::Kind;

use super::thing::dot;
use super::{Thing, Xy, towards};

pub(super) const STEEPEST: i32 = 7;

impl Thing {
    /// Whether it stops such a step on a line that has this `heading`.
    pub(super) fn stops_line(
        &self,
        body: &Self,
        at: Xy,
        way: Xy,
        heading: Xy,
        all: &[Self],
    ) -> bool {
        let (up, across) = (-dot(heading, self.down), dot(heading, way));
        (self.rise_crossed(body, at, way, all))
            .is_some_and(|rise| up <= 0 || i64::from(up) < i64::from(rise - 1) * i64::from(across))
    }

    /// Whether it stops such a step in any other move.
    pub(super) fn closes(&self, body: &Self, at: Xy, way: Xy, all: &[Self]) -> bool {
        let frame = body.frame_at(towards(at, way, 1));
        let is_in_frame = || self.pixels_at(self.at).any(|pixel| frame.contains(pixel));
        let is_in_drop = body.motion.dropping || body.motion.follows_drop;
        (self.lies_across(body, way) && !self.is_rect() && is_in_frame())
            && if self.down != body.down || body.rules.is_top_down() {
                self.rise_crossed(body, at, way, all).is_some()
            } else {
                let rise = self.steep_rise_crossed(body, at, way);
                !body.rules.is_classic()
                    && !is_in_drop
                    && rise > Some(body.rules.slope_max().into())
            }
    }

    fn lies_across(&self, body: &Self, way: Xy) -> bool {
        self.kind == Kind::OneWay && self.meets(body) && dot(way, self.down) == 0
    }

    fn rise_crossed(&self, body: &Self, at: Xy, way: Xy, all: &[Self]) -> Option<i32> {
        let rests = |on: &Self, at, depth| {
            on.kind == Kind::OneWay && on.stops(body, towards(at, self.down, depth), self.down)
        };
        let rise = |at| (1..=STEEPEST).find(|rise| rests(self, at, -rise));
        let gentle = || {
            let above = rise(towards(at, way, 1)).filter(|_| rise(at).is_none())?;
            let is_ground = |&depth: &i32| all.iter().any(|other| rests(other, at, depth));
            Some(above + (0..=STEEPEST - above).find(is_ground)?)
        };
        (self.lies_across(body, way))
            .then(|| gentle().or_else(|| self.steep_rise_crossed(body, at, way)))?
    }

    /// A steep face is several rises in a row. Places here are columns ahead of the foremost foot,
    /// and rows above it.
    fn steep_rise_crossed(&self, body: &Self, at: Xy, way: Xy) -> Option<i32> {
        let foot = (body.pixels_at(at)).max_by_key(|&it| (dot(it, self.down), dot(it, way)))?;
        let has = |column, row: i32| self.has(towards(towards(foot, way, column), self.down, -row));
        let is_empty = |column, mut rows: std::ops::Range<i32>| rows.all(|row| !has(column, row));
        // The first free row over the pixels that are in or just above a row.
        let surface = |column, row| {
            let lowest = (row..=row + STEEPEST).find(|&row| has(column, row))?;
            (lowest..).find(|&row| !has(column, row))
        };
        let above = surface(1, 0).filter(|&above| is_empty(0, 0..above))?;
        let next = surface(2, above).map_or(0, |row| row - above);
        let wall = (0..).find(|row| !has(1, -row))?.max(STEEPEST + 1 - above);
        match (0..=wall).find(|below| has(0, -below - 1)) {
            None => (above >= 2 && next >= 3 && above <= 2 * next).then_some(next),
            Some(below) => {
                let (rise, like) = (above + below, ((above + below + 1) / 2).max(2));
                let falls = is_empty(-1, -below - like..-below);
                (rise >= 2 && (next >= like || falls)).then_some(rise)
            }
        }
    }
}
