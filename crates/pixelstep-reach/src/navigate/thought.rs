//! Making one plan, over as many ticks as that takes.

use std::task::{Poll, ready};

use pixelstep::Point;

use super::costs::{Costs, Flood};
use super::planner::Planner;
use super::shuffle::Shuffle;
use super::{Graph, Work};
use crate::play::{Place, Player, Script, Snapshot, distance};

/// The way to a target, which lasts from plan to plan.
#[derive(Clone)]
pub(super) struct Course {
    /// The stop nearest to the target. The costs are to another if there is no way to this one.
    pub wanted: u32,
    pub costs: Costs,
    /// A plan has to end at a place that costs less than this. It is where the last thought was too
    /// slow, so that the body does not run up to the same trouble again and again.
    pub to_beat: u32,
}

#[derive(Clone)]
pub(super) enum Decision {
    /// With the place at which it ends, and where the body then is on what holds it.
    Go(Script, Place, [i32; 2]),
    Shuffle(Script),
    /// It is as near as it can get.
    Rest,
    /// With the edge that it could not take.
    Stuck(Option<(u32, u32)>),
}

#[derive(Clone)]
pub(super) struct Thought {
    pub player: Player,
    pub start: Snapshot,
    place: Place,
    target: Point,
    may_shuffle: bool,
    step: Step,
    /// One that is waiting for the body to come to the start.
    pub decision: Option<Decision>,
}

#[derive(Clone)]
enum Step {
    /// Is there a way?
    Aim,
    /// There is none, so where is there one to?
    Flood(Flood),
    Plan(Box<Planner>),
    Shuffle(Shuffle),
}

impl Thought {
    /// `start` is the state of `player`.
    pub(super) fn new(
        player: Player,
        start: Snapshot,
        place: Place,
        target: Point,
        may_shuffle: bool,
    ) -> Self {
        Self {
            player,
            start,
            place,
            target,
            may_shuffle,
            step: Step::Aim,
            decision: None,
        }
    }

    /// What the place that it starts from costs, if it has got as far as planning from there.
    pub(super) fn cost(&self) -> Option<u32> {
        match &self.step {
            Step::Plan(planner) if self.place.is_safe() => planner.first_cost(),
            _ => None,
        }
    }

    pub(super) fn think(
        &mut self,
        graph: &Graph,
        course: &mut Course,
        avoided: &[(u32, u32)],
        work: &mut Work,
    ) -> Poll<Decision> {
        let node = graph.node_at.get(&self.place).copied();
        loop {
            let is_near = self.is_near(graph, course.costs.goal);
            let next = match &mut self.step {
                Step::Aim => match node {
                    Some(node) if ready!(course.costs.of(graph, node, work)).is_none() => {
                        Some(Step::Flood(Flood::new(graph, node)))
                    }
                    _ => self.approach(graph, course),
                },
                Step::Flood(flood) => {
                    ready!(flood.spread(graph, work));
                    let nearest =
                        graph.nearest_stop(self.target, |it| flood.is_reached[it as usize]);
                    if let (Some(goal), Some(node)) = (nearest, node) {
                        (course.costs, course.to_beat) =
                            (Costs::new(graph, goal, node, avoided), u32::MAX);
                    }
                    self.approach(graph, course)
                }
                Step::Plan(planner) => {
                    match ready!(planner.think(graph, &mut self.player, &mut course.costs, work)) {
                        Some((script, end, at)) => {
                            return Poll::Ready(Decision::Go(script, end, at));
                        }
                        // The stop may be on the last pixel of a ledge, where only one approach comes to rest.
                        None if is_near => self.shuffle(graph),
                        None => {
                            let advised = node.and_then(|node| {
                                Some((node, course.costs.next_edge(graph, node)?.to))
                            });
                            return Poll::Ready(Decision::Stuck(advised));
                        }
                    }
                }
                Step::Shuffle(shuffle) => {
                    let steps =
                        ready!(shuffle.think(&graph.stage, &mut self.player, &self.start, work));
                    return Poll::Ready(steps.map_or(Decision::Rest, Decision::Shuffle));
                }
            };
            let Some(next) = next else {
                return Poll::Ready(Decision::Rest);
            };
            self.step = next;
        }
    }

    fn is_near(&self, graph: &Graph, goal: u32) -> bool {
        let (there, stop) = (graph.places[goal as usize], graph.positions[goal as usize]);
        self.place.is_restful()
            && (there.support, there.surface) == (self.place.support, self.place.surface)
            && distance(self.start.pose.position, stop) <= 2 * graph.stage.scale.cell as u32
    }

    /// The step after the goal is known.
    fn approach(&mut self, graph: &Graph, course: &Course) -> Option<Step> {
        let (goal, here) = (course.costs.goal, self.start.pose.position);
        let is_nearer =
            distance(here, self.target) <= distance(graph.positions[goal as usize], self.target);
        if self.place == graph.places[goal as usize] || self.is_near(graph, goal) && is_nearer {
            return self.shuffle(graph);
        }
        let planner = Planner::new(&self.player, self.start.clone(), self.place, course.to_beat);
        Some(Step::Plan(planner.into()))
    }

    fn shuffle(&mut self, graph: &Graph) -> Option<Step> {
        self.player.restore(&graph.stage, &self.start).ok()?;
        let shuffle = || Step::Shuffle(Shuffle::new(&graph.stage, &self.player, self.target));
        self.may_shuffle.then(shuffle)
    }
}
