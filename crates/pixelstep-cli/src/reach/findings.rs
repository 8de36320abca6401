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
    /// Whether the route stands on the level's top edge.
    pub is_over_roof: bool,
    /// With no route, where the hero's feet came nearest.
    pub nearest: Option<Point>,
    /// Of that pixel, among the search's goals.
    index: usize,
}

impl Findings {
    pub(super) fn new(reach: &Reach, sandbox: &Sandbox, goals: Vec<Goal>) -> Self {
        let mut next = 0;
        let outcome = |Goal { name, pixels, .. }| {
            let first = next;
            next += pixels.len();
            let index = (first..next).find(|&it| reach.goals()[it].ticks.is_some());
            let goal = reach.goals()[index.unwrap_or(first)];
            Outcome {
                is_over_roof: goal.is_over_roof,
                name,
                pixel: goal.pixel,
                ticks: goal.ticks,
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
        reach.route(self.index)
    }
}
