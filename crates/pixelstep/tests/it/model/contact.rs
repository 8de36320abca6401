//! What blocks a body, and what holds it.

use pixelstep::{Id, Kind};

use super::crowd::Turn;
use super::{DOWN, Model, Thing, Xy, towards};

impl Model {
    pub(super) fn is_free(&self, body: &Thing, at: Xy) -> bool {
        !self
            .things
            .iter()
            .any(|other| other.blocks(body) && other.overlaps(body, at))
    }

    /// What would block a body that far from where it is.
    pub(super) fn blockers(&self, body: usize, (dx, dy): Xy) -> Vec<usize> {
        let body = &self.things[body];
        self.all(|other| {
            other.blocks(body) && other.overlaps(body, (body.at.0 + dx, body.at.1 + dy))
        })
    }

    pub(super) fn is_stuck(&self, body: usize) -> bool {
        !self.blockers(body, (0, 0)).is_empty()
    }

    /// Whether a pixel `height` above a foot is in a one-way's surface.
    pub(super) fn in_surface(&self, body: &Thing, at: Xy, height: i32) -> bool {
        let mut one_ways = self
            .things
            .iter()
            .filter(|other| other.kind == Kind::OneWay && other.down == DOWN && other.meets(body));
        one_ways.any(|other| {
            body.feet_at((at.0, at.1 - height))
                .any(|pixel| other.has_surface(pixel))
        })
    }

    pub(super) fn is_on_one_way(&self, body: &Thing, at: Xy) -> bool {
        !body.motion.dropping && self.in_surface(body, at, -1)
    }

    pub(super) fn is_held(&self, body: &Thing, at: Xy) -> bool {
        !self.is_free(body, (at.0, at.1 + 1)) || self.is_on_one_way(body, at)
    }

    /// Whether a one-way keeps a body at `at` from going a pixel that `way`.
    pub(super) fn is_gated(&self, body: &Thing, at: Xy, way: Xy) -> bool {
        let comes_along = |other: &Thing| other.turn == Turn::Leading && self.step_way == Some(way);
        self.things.iter().any(|other| {
            (other.kind == Kind::OneWay && !comes_along(other))
                && (other.stops(body, at, way) || self.is_closed_by(other, body, at, way))
        })
    }

    /// The last one-way whose slope does so.
    pub(super) fn slope_closed(&self, body: &Thing, at: Xy, way: Xy) -> Option<&Thing> {
        (self.things.iter()).rfind(|other| self.is_closed_by(other, body, at, way))
    }

    fn is_closed_by(&self, slope: &Thing, body: &Thing, at: Xy, way: Xy) -> bool {
        !(self.is_straight && self.leader.is_some_and(|it| self.things[it].id == body.id))
            && slope.closes(body, at, way, &self.things)
    }

    pub(super) fn can_go(&self, body: &Thing, at: Xy, way: Xy) -> bool {
        self.is_free(body, towards(at, way, 1)) && !self.is_gated(body, at, way)
    }

    pub(super) fn ankles_are_clear(&self, body: &Thing, at: Xy) -> bool {
        (0..i32::from(body.rules.slope_max().max(1)))
            .all(|height| !self.in_surface(body, at, height))
    }

    /// Each pixel votes for the last thing that claims it.
    fn elect(&self, claims: impl Fn(&Thing) -> Vec<Xy>) -> Option<Id> {
        let ballots: std::collections::HashMap<Xy, usize> = self
            .things
            .iter()
            .enumerate()
            .flat_map(|(index, thing)| claims(thing).into_iter().map(move |pixel| (pixel, index)))
            .collect();
        let tally = (0..self.things.len()).map(|index| {
            (
                ballots.values().filter(|&&vote| vote == index).count(),
                index,
            )
        });
        tally
            .filter(|&(votes, _)| votes > 0)
            .max()
            .map(|(_, index)| self.things[index].id)
    }

    pub(super) fn holder(&self, body: &Thing) -> Option<Id> {
        self.elect(|other| other.stopping(body, body.at, body.down))
    }

    pub(super) fn obstacle(&self, body: &Thing, at: Xy, way: Xy) -> Option<Id> {
        (self.elect(|other| other.stopping(body, at, way)))
            .or_else(|| Some(self.slope_closed(body, at, way)?.id))
    }

    /// A body rides its floor for as long as that holds it, and then whatever else does.
    pub(super) fn ridden_by(&self, body: &Thing) -> Option<Id> {
        let still_holds = |floor| {
            self.things
                .iter()
                .any(|other| other.id == floor && other.holds(body))
        };
        match body.motion.floor {
            _ if body.rules.is_top_down() => None,
            Some(None) => None,
            Some(Some(floor)) if still_holds(floor) => Some(floor),
            _ => self.holder(body),
        }
    }
}
