//! Turns the graph's advice into inputs that have been rehearsed from the body's very state.
//!
//! An edge was found from a state like the body's, and not from the same one. So its script is tried
//! first, and if that goes wrong, other moves are.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use pixelstep::{Input, Point, Velocity};
use rustc_hash::FxHashSet;

use super::Graph;
use super::costs::Costs;
use crate::explore::Edge;
use crate::play::{
    Flown, Place, Player, Pose, Scout, Script, Snapshot, distance, idle, release_for, walks,
};

/// A plan goes on for at least this many ticks, so that plans are not made too often.
const LOOK_AHEAD: u32 = 20;
/// How many ticks may be played for one plan.
const PATIENCE: u64 = 30_000;
/// What a greater effort is thought to cost, in ticks.
const TROUBLE: u32 = 12;
/// The cost of a place from which no way is known.
const FAR: u32 = u32::MAX / 4;
/// How much longer than in the graph a move may take, in ticks.
const OVERTIME: usize = 120;

/// What is tried from a step.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Effort {
    Edge,
    PlainMoves,
    AllMoves,
}

struct Step {
    snapshot: Snapshot,
    place: Place,
    script: Script,
    /// From here to the goal.
    cost: u32,
}

pub(super) struct Planner<'a> {
    graph: &'a Graph,
    player: &'a mut Player,
    costs: Costs<'a>,
    steps: Vec<Step>,
    /// Each step comes up once for each effort, later for the greater ones.
    queue: BinaryHeap<Reverse<(u32, usize, Effort)>>,
    tried: FxHashSet<(Place, Point)>,
}

impl<'a> Planner<'a> {
    pub(super) fn new(graph: &'a Graph, player: &'a mut Player, costs: Costs<'a>) -> Self {
        Self {
            graph,
            player,
            costs,
            steps: Vec::new(),
            queue: BinaryHeap::new(),
            tried: FxHashSet::default(),
        }
    }

    /// A script that ends at a safe place that is nearer to the goal than `place` is.
    pub(super) fn plan(mut self, start: &Snapshot, place: Place) -> Option<(Script, Place)> {
        self.add(start.clone(), place, Script::default());
        let to_beat = if place.is_safe() {
            self.steps[0].cost
        } else {
            u32::MAX
        };
        while let Some(Reverse((rank, index, effort))) = self.queue.pop() {
            let step = &self.steps[index];
            let is_enough =
                effort != Effort::Edge || step.cost == 0 || step.script.ticks() >= LOOK_AHEAD;
            if step.place.is_safe()
                && step.cost < to_beat
                && is_enough
                && (step.cost == 0 || self.can_pause(index))
            {
                let step = self.steps.swap_remove(index);
                return Some((step.script, step.place));
            }
            let step = &self.steps[index];
            let has_patience = self.player.played < PATIENCE;
            match effort {
                Effort::Edge => {
                    self.queue
                        .push(Reverse((rank + TROUBLE, index, Effort::PlainMoves)));
                    let node = self.graph.node_at.get(&step.place);
                    if let Some(edge) = node.and_then(|&node| self.costs.next_edge(node)) {
                        self.try_edge(index, edge);
                    }
                }
                Effort::PlainMoves if has_patience => {
                    self.queue
                        .push(Reverse((rank + 3 * TROUBLE, index, Effort::AllMoves)));
                    self.scout(index, false);
                }
                Effort::AllMoves if has_patience && !self.graph.stage.game.has_no_air_control => {
                    self.scout(index, true)
                }
                _ => {}
            }
        }
        None
    }

    /// Whether the body could let go of the buttons there, should the next plan fail. It might slide
    /// off a ledge, or ride a platform into a ceiling.
    fn can_pause(&mut self, index: usize) -> bool {
        let (stage, saved) = (&*self.graph.stage, &self.steps[index].snapshot);
        let mut is_well = self.player.restore(stage, saved).is_ok();
        for _ in 0..2 * LOOK_AHEAD {
            let before = self.player.pose;
            is_well = is_well && self.player.step(stage, idle(&saved.pose)).is_ok();
            is_well &= self.player.pose.support == saved.pose.support;
            if !is_well || before.carrier.is_none() && self.player.pose.is_same_as(&before) {
                break;
            }
        }
        is_well
    }

    fn add(&mut self, snapshot: Snapshot, place: Place, script: Script) {
        if self.tried.insert((place, snapshot.pose.position)) {
            let node = self.graph.node_at.get(&place);
            let cost = node
                .and_then(|&node| self.costs.of(node))
                .map_or(FAR, |it| it.min(FAR));
            // What is rehearsed is surer than what is left, so it weighs less.
            self.queue.push(Reverse((
                cost + script.cost() * 3 / 4,
                self.steps.len(),
                Effort::Edge,
            )));
            self.steps.push(Step {
                snapshot,
                place,
                script,
                cost,
            });
        }
    }

    fn try_edge(&mut self, index: usize, edge: &Edge) -> Option<()> {
        let (stage, from) = (&*self.graph.stage, &self.steps[index]);
        let mut script = from.script.clone();
        let (first, last) = (edge.script.inputs().next()?, edge.script.inputs().last()?);
        let release = release_for(first, &from.snapshot.pose);
        let inputs = release.into_iter().chain(edge.script.inputs());
        let run_up = edge.script.ticks() - edge.script.ticks_of_last();
        self.player.restore(stage, &from.snapshot).ok()?;
        for (input, tick) in inputs.chain(std::iter::repeat_n(last, OVERTIME)).zip(0..) {
            let before = self.player.pose;
            self.player.step(stage, input).ok()?;
            script.push(input);
            let place = Place::arrived_at(stage, &from.snapshot.pose, &before, self.player);
            if let Some(place) = place.filter(|&it| tick >= run_up && it != from.place) {
                self.add(self.player.save().ok()?, place, script);
                break;
            }
        }
        Some(())
    }

    fn scout(&mut self, index: usize, has_air_control: bool) {
        let mut flown = Flown::new(has_air_control);
        let (stage, from) = (&*self.graph.stage, &self.steps[index]);
        let scout = Scout::new(
            stage,
            self.player,
            &mut flown,
            &|_, _| true,
            from.place,
            PATIENCE,
        );
        let before = from.script.clone();
        for arrival in scout.explore(&from.snapshot).arrivals {
            if let Some(snapshot) = arrival.snapshot {
                let mut script = before.clone();
                arrival.script.inputs().for_each(|input| script.push(input));
                self.add(*snapshot, arrival.place, script);
            }
        }
    }
}

/// The few steps that bring a body at rest nearest to `target`, if any bring it nearer.
pub(super) fn shuffle(
    graph: &Graph,
    player: &mut Player,
    start: &Snapshot,
    target: Point,
) -> Option<Script> {
    const MOST_TICKS: usize = 24;
    player.restore(&graph.stage, start).ok()?;
    let (stage, home) = (&*graph.stage, Place::of(&graph.stage, player));
    let mut best = (miss(&start.pose, target), None);
    for input in walks(player)
        .into_iter()
        .filter(|&it| it != Input::default())
    {
        for ticks in 1..=MOST_TICKS {
            let Some(script) = walk_and_stop(graph, player, start, input, ticks) else {
                break;
            };
            let (place, gap) = (Place::of(stage, player), miss(&player.pose, target));
            if (place.support, place.surface) != (home.support, home.surface)
                || !place.is_safe()
                || gap.0 > best.0.0
            {
                break;
            }
            if gap < best.0 {
                best = (gap, Some(script));
            }
        }
    }
    best.1
}

/// How far a body is from `target`, and then how far with its fraction. A tap that changes only the
/// fraction counts, since the next longer one may go a pixel too far.
fn miss(pose: &Pose, target: Point) -> (u32, u64) {
    let Point { x, y } = pose.position;
    let exact = |(pixels, fraction): (i64, i64)| match pixels {
        0 => 0,
        _ => (pixels * i64::from(Velocity::ONE_PIXEL) + fraction).unsigned_abs(),
    };
    let pixels = [(x, target.x), (y, target.y)].map(|(at, to)| i64::from(at) - i64::from(to));
    let exact = pixels.into_iter().zip(pose.fraction).map(exact).sum();
    (distance(pose.position, target), exact)
}

fn walk_and_stop(
    graph: &Graph,
    player: &mut Player,
    start: &Snapshot,
    input: Input,
    ticks: usize,
) -> Option<Script> {
    let mut script = Script::default();
    player.restore(&graph.stage, start).ok()?;
    for tick in 0..ticks + OVERTIME {
        let input = if tick < ticks {
            input
        } else {
            idle(&start.pose)
        };
        player.step(&graph.stage, input).ok()?;
        script.push(input);
        if tick >= ticks && player.pose.speed == [0, 0] {
            return Some(script);
        }
    }
    None
}
