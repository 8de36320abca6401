//! What a search found, in the level's own terms.

use std::cmp::Reverse;

use pixelstep::{Input, Point, Rect};
use pixelstep_reach::{Key, Reach, Trap};
use pixelstep_sandbox::Sandbox;

use super::goals::Goal;

pub(super) struct Findings {
    pub start: Point,
    pub goals: Vec<Outcome>,
    /// The ground that was not reached, the longest first: its box, and its length in pixels.
    pub unreached: Vec<(Rect, usize)>,
    /// In pixels.
    pub reached_length: usize,
    pub keys: Vec<Key>,
    pub traps: Vec<Trap>,
    pub is_complete: bool,
}

pub(super) struct Outcome {
    pub name: String,
    /// The pixel that the route covers, or else the goal's middle.
    pub pixel: Point,
    pub ticks: Option<u64>,
    /// Whether the only route stands on the level's top edge.
    pub is_over_roof: bool,
    /// With no route, where the hero's feet came nearest.
    pub nearest: Option<Point>,
    /// Of that pixel, among the search's goals.
    index: usize,
}

impl Findings {
    /// The level's own goals are meant to be reached within it. With `are_asked_for`, any way will do.
    pub(super) fn new(
        reach: &Reach,
        sandbox: &Sandbox,
        goals: Vec<Goal>,
        are_asked_for: bool,
    ) -> Self {
        let mut next = 0;
        let outcome = |Goal { name, pixels, .. }| {
            let first = next;
            next += pixels.len();
            let best = (first..next).filter(|&it| reach.goals()[it].ticks.is_some());
            let best = best.min_by_key(|&it| reach.goals()[it].is_over_roof);
            let goal = reach.goals()[best.unwrap_or(first)];
            let index = best.filter(|_| are_asked_for || !goal.is_over_roof);
            Outcome {
                is_over_roof: goal.is_over_roof,
                name,
                pixel: goal.pixel,
                ticks: index.and(goal.ticks),
                nearest: index.map_or_else(|| reach.nearest(goal.pixel), |_| None),
                index: index.unwrap_or(first),
            }
        };
        let (reached, unreached): (Vec<_>, Vec<_>) = reach.ground().partition(|it| it.is_reached);
        let mut unreached: Vec<_> = (unreached.iter())
            .filter_map(|ground| {
                let pixels = ground
                    .positions
                    .iter()
                    .map(|it| Rect::new(it.x, it.y, 1, 1));
                Some((pixels.reduce(Rect::union)?, ground.positions.len()))
            })
            .collect();
        unreached.sort_by_key(|&(_, length)| Reverse(length));
        Self {
            start: sandbox.start(),
            goals: goals.into_iter().map(outcome).collect(),
            unreached,
            reached_length: reached.iter().map(|it| it.positions.len()).sum(),
            keys: reach.keys().into(),
            traps: reach.traps().into(),
            is_complete: reach.is_complete(),
        }
    }

    /// What `--strict` objects to. Most levels have roofs and ledges that are only for show, so
    /// ground that was not reached does not count.
    pub(super) fn count(&self) -> usize {
        let missed = self.goals.iter().filter(|goal| goal.ticks.is_none());
        missed.count() + self.traps.len() + usize::from(!self.is_complete)
    }

    pub(super) fn unreached_length(&self) -> usize {
        self.unreached.iter().map(|&(_, length)| length).sum()
    }
}

impl Outcome {
    pub(super) fn route(&self, reach: &Reach) -> Option<Vec<Input>> {
        self.ticks.and_then(|_| reach.route(self.index))
    }
}
