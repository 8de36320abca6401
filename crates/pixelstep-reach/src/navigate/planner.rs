//! Turns the graph's advice into inputs that have been rehearsed from the body's very state.
//!
//! An edge was found from a state like the body's, and not from the same one. So its script is tried
//! first, and if that goes wrong, other moves are.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, VecDeque};
use std::task::{Poll, ready};

use pixelstep::Point;
use rustc_hash::FxHashSet;

use super::costs::Costs;
use super::{Graph, Work};
use crate::explore::Edge;
use crate::play::{Flown, Place, Player, Scout, Script, Snapshot, Stage, Trip, idle, release_for};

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

#[derive(Clone)]
struct Step {
    snapshot: Snapshot,
    place: Place,
    script: Script,
    /// From here to the goal.
    cost: u32,
}

#[derive(Clone)]
pub(super) struct Planner {
    steps: Vec<Step>,
    /// Those whose costs have yet to be looked up.
    new_steps: VecDeque<Step>,
    /// Each step comes up once for each effort, later for the greater ones.
    queue: BinaryHeap<Reverse<(u32, usize, Effort)>>,
    tried: FxHashSet<(Place, Point)>,
    /// The step whose moves are being tried.
    scouting: Option<(usize, Trip, Flown)>,
    to_beat: u32,
    last_tick: u64,
}

impl Planner {
    /// For a script that ends at a safe place that costs less than `to_beat`, and less than `place`.
    pub(super) fn new(player: &Player, start: Snapshot, place: Place, to_beat: u32) -> Self {
        let mut planner = Self {
            steps: Vec::new(),
            new_steps: VecDeque::new(),
            queue: BinaryHeap::new(),
            tried: FxHashSet::default(),
            scouting: None,
            to_beat,
            last_tick: player.played + PATIENCE,
        };
        planner.add(start, place, Script::default());
        planner
    }

    pub(super) fn first_cost(&self) -> Option<u32> {
        self.steps.first().map(|step| step.cost)
    }

    /// The script, with the place and the exact spot at which it ends, or `None` if there is none.
    pub(super) fn think(
        &mut self,
        graph: &Graph,
        player: &mut Player,
        costs: &mut Costs,
        work: &mut Work,
    ) -> Poll<Option<(Script, Place, [i32; 2])>> {
        let stage = &*graph.stage;
        loop {
            ready!(self.scout(stage, player, work));
            ready!(self.rank_new_steps(graph, costs, work));
            if work.is_spent() {
                return Poll::Pending;
            }
            let Some(Reverse((rank, index, effort))) = self.queue.pop() else {
                return Poll::Ready(None);
            };
            let (first, step) = (&self.steps[0], &self.steps[index]);
            let is_enough =
                effort != Effort::Edge || step.cost == 0 || step.script.ticks() >= LOOK_AHEAD;
            if step.place.is_safe()
                && (step.cost < first.cost || !first.place.is_safe())
                && (step.cost < self.to_beat || step.cost == 0)
                && is_enough
                && (step.cost == 0 || work.play(player, |it| can_pause(stage, it, &step.snapshot)))
            {
                return Poll::Ready(Some((
                    step.script.clone(),
                    step.place,
                    step.snapshot.pose.at,
                )));
            }
            let (later, has_air_control) = match effort {
                Effort::Edge => {
                    (self.queue).push(Reverse((rank + TROUBLE, index, Effort::PlainMoves)));
                    let node = graph.node_at.get(&step.place);
                    if let Some(edge) = node.and_then(|&node| costs.next_edge(graph, node)) {
                        work.play(player, |it| self.try_edge(stage, it, index, edge));
                    }
                    continue;
                }
                _ if player.played >= self.last_tick => continue,
                Effort::PlainMoves => (Some(Effort::AllMoves), false),
                Effort::AllMoves if stage.game.has_no_air_control => continue,
                Effort::AllMoves => (None, true),
            };
            let trip = work.play(player, |it| {
                Trip::new(stage, it, &step.snapshot, step.place, PATIENCE)
            });
            self.scouting = Some((index, trip, Flown::new(has_air_control)));
            (self.queue).extend(later.map(|effort| Reverse((rank + 3 * TROUBLE, index, effort))));
        }
    }

    fn add(&mut self, snapshot: Snapshot, place: Place, script: Script) {
        if self.tried.insert((place, snapshot.pose.position)) {
            self.new_steps.push_back(Step {
                snapshot,
                place,
                script,
                cost: FAR,
            });
        }
    }

    fn rank_new_steps(&mut self, graph: &Graph, costs: &mut Costs, work: &mut Work) -> Poll<()> {
        while let Some(step) = self.new_steps.front_mut() {
            if let Some(&node) = graph.node_at.get(&step.place) {
                step.cost = ready!(costs.of(graph, node, work)).map_or(FAR, |it| it.min(FAR));
            }
            // What is rehearsed is surer than what is left, so it weighs less.
            let rank = step.cost + step.script.cost() * 3 / 4;
            (self.queue).push(Reverse((rank, self.steps.len(), Effort::Edge)));
            self.steps.extend(self.new_steps.pop_front());
        }
        Poll::Ready(())
    }

    fn try_edge(
        &mut self,
        stage: &Stage,
        player: &mut Player,
        index: usize,
        edge: &Edge,
    ) -> Option<()> {
        let from = &self.steps[index];
        let mut script = from.script.clone();
        let (first, last) = (edge.script.inputs().next()?, edge.script.inputs().last()?);
        let release = release_for(first, &from.snapshot.pose);
        let inputs = release.into_iter().chain(edge.script.inputs());
        let run_up = edge.script.ticks() - edge.script.ticks_of_last();
        player.restore(stage, &from.snapshot).ok()?;
        for (input, tick) in inputs.chain(std::iter::repeat_n(last, OVERTIME)).zip(0..) {
            let before = player.pose;
            player.step(stage, input).ok()?;
            script.push(input);
            let place = Place::arrived_at(stage, &from.snapshot.pose, &before, player);
            if let Some(place) = place.filter(|&it| tick >= run_up && it != from.place) {
                self.add(player.save().ok()?, place, script);
                break;
            }
        }
        Some(())
    }

    /// Finishes any scouting that has been begun.
    fn scout(&mut self, stage: &Stage, player: &mut Player, work: &mut Work) -> Poll<()> {
        let Some((index, trip, flown)) = &mut self.scouting else {
            return Poll::Ready(());
        };
        let wants = &|_: &Place, _| true;
        while work.play(player, |player| {
            Scout {
                stage,
                player,
                flown,
                wants,
                trip,
            }
            .advance()
        }) {
            if work.is_spent() {
                return Poll::Pending;
            }
        }
        let (before, arrivals) = (
            self.steps[*index].script.clone(),
            std::mem::take(&mut trip.findings.arrivals),
        );
        for arrival in arrivals {
            if let Some(snapshot) = arrival.snapshot {
                let mut script = before.clone();
                arrival.script.inputs().for_each(|input| script.push(input));
                self.add(*snapshot, arrival.place, script);
            }
        }
        self.scouting = None;
        Poll::Ready(())
    }
}

/// Whether the body could let go of the buttons there, should the next plan fail or be slow. It
/// might slide off a ledge, or ride a platform into a ceiling.
fn can_pause(stage: &Stage, player: &mut Player, saved: &Snapshot) -> bool {
    let mut is_well = player.restore(stage, saved).is_ok();
    for _ in 0..2 * LOOK_AHEAD {
        let before = player.pose;
        is_well = is_well && player.step(stage, idle(&saved.pose)).is_ok();
        is_well &= player.pose.support == saved.pose.support;
        if !is_well || before.carrier.is_none() && player.pose.is_same_as(&before) {
            break;
        }
    }
    is_well
}
