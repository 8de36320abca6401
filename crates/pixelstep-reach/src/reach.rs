//! The result of a search.

use std::fmt;
use std::sync::Arc;

use pixelstep::{Input, Point, Rect};

use crate::Graph;
use crate::explore::{Map, trapped};
use crate::play::{Stage, Target, distance};

/// Where a hero can get to. Every position in it is one of the hero's body.
pub struct Reach {
    stage: Arc<Stage>,
    map: Map,
    goals: Vec<Goal>,
    traps: Vec<Trap>,
    is_trapped: Vec<bool>,
    is_complete: bool,
    ticks: u64,
}

/// A goal or an exit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Goal {
    /// The pixel to cover.
    pub pixel: Point,
    /// The length of its [route](Reach::route), if one was found.
    pub ticks: Option<u64>,
    /// Whether that route stands on the level's top edge, since no other way was found.
    pub is_over_roof: bool,
}

/// A stretch of still ground that the body could walk or crawl along.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Ground<'a> {
    /// The body's positions on it, one for each pixel of its length.
    pub positions: &'a [Point],
    /// Whether the body got there.
    pub is_reached: bool,
    /// Whether it is in a [`Trap`].
    pub is_in_trap: bool,
}

/// A place that the body can get into, and can then neither leave nor die in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Trap {
    /// The first position in it that the body came to.
    pub position: Point,
    /// Holds the positions at which the body stood or climbed in it.
    pub area: Rect,
}

impl Reach {
    pub(crate) fn new(stage: Arc<Stage>, map: Map, is_complete: bool, ticks: u64) -> Self {
        let mut reach = Self {
            goals: Vec::new(),
            traps: Vec::new(),
            is_trapped: vec![false; map.is_reached.len()],
            stage,
            map,
            is_complete,
            ticks,
        };
        let goal = |(index, target): (usize, &Target)| Goal {
            pixel: target.pixel,
            ticks: reach.map.route_length(index),
            is_over_roof: (reach.map.stops(index)).any(|it| reach.stage.is_on_roof(it.position)),
        };
        reach.goals = reach
            .stage
            .targets
            .all
            .iter()
            .enumerate()
            .map(goal)
            .collect();
        reach.find_traps();
        reach
    }

    /// The goals and the exits, in the order in which they were added.
    pub fn goals(&self) -> &[Goal] {
        &self.goals
    }

    /// The route to the goal with this index: one input for each tick, from the start until the body
    /// covers the pixel. It is short, but not always the shortest. `None` means that no route was
    /// found, not that there is none.
    pub fn route(&self, goal: usize) -> Option<Vec<Input>> {
        self.map.route(goal)
    }

    /// The position nearest to `pixel` at which the body stood or climbed.
    pub fn nearest(&self, pixel: impl Into<Point>) -> Option<Point> {
        let pixel = pixel.into();
        let held = self.map.nodes.iter().filter(|node| node.place.is_held());
        let node = held.min_by_key(|node| distance(node.position, pixel))?;
        let stretch = node.stretch().map(|it| &self.stage.survey.stretches[it]);
        let positions = stretch.into_iter().flatten().chain([&node.position]);
        positions.copied().min_by_key(|&it| distance(it, pixel))
    }

    /// All the still ground within the bounds, reached or not. A top-down body has none.
    pub fn ground(&self) -> impl Iterator<Item = Ground<'_>> {
        (self.stage.survey.stretches.iter().enumerate()).map(|(index, positions)| Ground {
            positions,
            is_reached: self.map.is_reached[index],
            is_in_trap: self.is_trapped[index],
        })
    }

    /// The traps, nearest the start first. The place where the body starts is never one. Unless an
    /// exit was reached, nor is the largest part of the level.
    pub fn traps(&self) -> &[Trap] {
        &self.traps
    }

    /// Whether the search ended within its [`Budget`](crate::Budget).
    pub fn is_complete(&self) -> bool {
        self.is_complete
    }

    /// How many of its budget's ticks the search used.
    pub fn ticks_played(&self) -> u64 {
        self.ticks
    }

    /// Builds the graph of the part of the level that was reached.
    pub fn graph(&self) -> Graph {
        Graph::new(self.stage.clone(), &self.map, self.is_complete)
    }

    fn find_traps(&mut self) {
        let mut targets = self.stage.targets.all.iter().zip(&self.goals);
        let can_finish = targets.any(|(target, goal)| target.is_exit && goal.ticks.is_some());
        let mut traps = Vec::new();
        for group in trapped(&self.stage, &self.map, can_finish) {
            let nodes = group.iter().map(|&node| &self.map.nodes[node]);
            let nodes = nodes.filter(|node| node.place.is_held());
            let pixel = |Point { x, y }| Rect::new(x, y, 1, 1);
            let area = nodes
                .clone()
                .map(|it| pixel(it.position))
                .reduce(Rect::union);
            for stretch in nodes.clone().filter_map(|node| node.stretch()) {
                self.is_trapped[stretch] = true;
            }
            if let (Some(first), Some(area)) = (nodes.min_by_key(|node| node.cost), area) {
                let position = first.position;
                traps.push((first.cost, Trap { position, area }));
            }
        }
        traps.sort_by_key(|(cost, _)| *cost);
        self.traps = traps.into_iter().map(|(_, trap)| trap).collect();
    }
}

impl fmt::Debug for Reach {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        (f.debug_struct("Reach"))
            .field("goals", &self.goals)
            .field("traps", &self.traps)
            .field("is_complete", &self.is_complete)
            .finish_non_exhaustive()
    }
}
