//! Steering a body to a place, one tick at a time.

use std::collections::VecDeque;

use pixelstep::{Controller, Error, Input, Point, Stance, World};

use super::Graph;
use super::costs::Costs;
use super::planner::{Planner, shuffle};
use crate::play::{Place, Player, Script, Snapshot, distance, idle};

/// After this many ticks, a body on the ground drops its plan if the target has moved.
const STALE_TICKS: u32 = 30;
/// How long it stands still when it finds no way on, in ticks.
const PAUSE_TICKS: usize = 15;
/// How often it adjusts its place beside one target. On a belt, that would never end.
const MOST_SHUFFLES: u32 = 8;
/// How many moves that it could not make are remembered.
const MOST_AVOIDED: usize = 32;

/// Steers one body along a [`Graph`].
///
/// It rehearses each move in the world as that is, and makes it only if it works. If the body is
/// not where the rehearsal had it, as after a hit, it plans again from there. It is deterministic,
/// so a clone of it rolls back with the world.
///
/// ```
/// use pixelstep::{Collider, Controller, Shape, World};
/// use pixelstep_reach::{Follower, Search};
///
/// let mut world = World::new();
/// world.add(Collider::solid(Shape::rect(200, 8)?).at((0, 100)))?;
/// world.add(Collider::one_way(Shape::rect(40, 2)?).at((120, 80)))?;
/// let slime = world.add(Collider::body(Shape::rect(8, 8)?).at((10, 92)))?;
/// let mut controller = Controller::new(slime);
/// let graph = Search::new(&world, &controller).graph()?;
///
/// let mut follower = Follower::new();
/// for tick in 0..200 {
///     let input = follower.input(&graph, &world, &controller, (140, 72), tick)?;
///     controller.update(&mut world, input)?;
/// }
/// assert!(follower.has_arrived());
/// assert_eq!(world.position(slime)?, (140, 72).into());
/// # Ok::<(), pixelstep::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Follower {
    /// Each input, with the position that the body should be at when it is given.
    plan: VecDeque<(Point, Input)>,
    /// Where the plan ends.
    end: Option<(Point, Place)>,
    /// The target that the plan was made for, and how many ticks ago.
    target: Point,
    age: u32,
    held: Input,
    shuffles: u32,
    has_arrived: bool,
    avoided: Vec<(u32, u32)>,
}

impl Follower {
    /// One that has no plan yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// The input for this tick. Call it at the start of the tick, before the platforms move.
    ///
    /// `target` is a position for the body, and can change at any time. If there is no way there,
    /// the body goes to the nearest place to which there is one. `tick` is the tick that the
    /// platforms are at; with none, it does not matter. `world` has to be the one that the graph
    /// was built for, or a clone of it, and the body of the same size, rules and feel.
    ///
    /// # Errors
    /// If the body or one of the graph's platforms is no longer in the world.
    pub fn input(
        &mut self,
        graph: &Graph,
        world: &World,
        controller: &Controller,
        target: impl Into<Point>,
        tick: u64,
    ) -> Result<Input, Error> {
        let (position, target) = (world.position(controller.body())?, target.into());
        let is_stale = self.age >= STALE_TICKS
            && controller.stance() == Stance::Grounded
            && distance(target, self.target) > 2 * graph.stage.scale.cell as u32;
        let is_on_course = self.plan.front().is_some_and(|&(at, _)| at == position);
        let is_at_end = self.plan.is_empty() && self.end.is_some_and(|(at, _)| at == position);
        if self.has_arrived && is_at_end && target == self.target {
            return Ok(self.held);
        }
        if is_stale || !is_on_course {
            let mut player = Player::new(&graph.stage, world, controller, tick, self.held)?;
            let place = match self.end {
                Some((_, place)) if is_at_end => place,
                _ => Place::of(&graph.stage, &player),
            };
            let start = player.save()?;
            self.shuffles *= u32::from(target == self.target);
            (self.target, self.age, self.has_arrived) = (target, 0, false);
            let (script, end) = self.choose(graph, &mut player, &start, place);
            self.rehearse(graph, &mut player, &start, &script, end)?;
        }
        self.age = self.age.saturating_add(1);
        self.held = (self.plan.pop_front()).map_or_else(Input::default, |(_, input)| input);
        Ok(self.held)
    }

    /// Whether the body is at rest, as near to its target as it can get.
    pub fn has_arrived(&self) -> bool {
        self.has_arrived
    }

    fn choose(
        &mut self,
        graph: &Graph,
        player: &mut Player,
        start: &Snapshot,
        place: Place,
    ) -> (Script, Option<Place>) {
        let pause = || {
            (
                std::iter::repeat_n(idle(&start.pose), PAUSE_TICKS).collect(),
                None,
            )
        };
        let node = graph.node_at.get(&place).copied();
        let Some(mut goal) = graph.nearest_stop(self.target, |_| true) else {
            return pause();
        };
        let aim = node.or_else(|| graph.nearest_stop(start.pose.position, |_| true));
        let mut costs = Costs::new(graph, goal, aim.unwrap_or(goal), &self.avoided);
        if let Some(node) = node
            && costs.of(node).is_none()
        {
            let is_reachable = graph.reachable_from(node);
            let nearest = graph.nearest_stop(self.target, |stop| is_reachable[stop as usize]);
            goal = nearest.unwrap_or(goal);
            costs = Costs::new(graph, goal, node, &self.avoided);
        }

        let (there, here) = (graph.places[goal as usize], start.pose.position);
        let stop = graph.positions[goal as usize];
        let is_near = place.is_restful()
            && (there.support, there.surface) == (place.support, place.surface)
            && distance(here, stop) <= 2 * graph.stage.scale.cell as u32;
        if place == there || is_near && distance(here, self.target) <= distance(stop, self.target) {
            return (self.settle(graph, player, start), None);
        }

        let advised =
            node.and_then(|node| Some((node, costs.of(node).and(costs.next_edge(node))?.to)));
        if let Some((script, end)) = Planner::new(graph, player, costs).plan(start, place) {
            return (script, Some(end));
        }
        // The stop may be on the last pixel of a ledge, where only one approach comes to rest.
        if is_near {
            return (self.settle(graph, player, start), None);
        }
        match advised {
            Some(edge) if self.avoided.len() < MOST_AVOIDED => self.avoided.push(edge),
            _ => self.avoided.clear(),
        }
        pause()
    }

    /// The last few steps to the target, or else a tick of rest.
    fn settle(&mut self, graph: &Graph, player: &mut Player, start: &Snapshot) -> Script {
        self.shuffles += 1;
        let steps =
            (self.shuffles <= MOST_SHUFFLES).then(|| shuffle(graph, player, start, self.target));
        steps.flatten().unwrap_or_else(|| {
            (self.has_arrived, self.shuffles) = (true, 0);
            self.avoided.clear();
            Script::from_iter([idle(&start.pose)])
        })
    }

    /// Makes `script` the plan, and notes where the body should be on each of its ticks.
    fn rehearse(
        &mut self,
        graph: &Graph,
        player: &mut Player,
        start: &Snapshot,
        script: &Script,
        end: Option<Place>,
    ) -> Result<(), Error> {
        player.restore(&graph.stage, start)?;
        self.plan.clear();
        for input in script.inputs() {
            self.plan.push_back((player.pose.position, input));
            if player.step(&graph.stage, input).is_err() {
                break;
            }
        }
        let end = end.unwrap_or_else(|| Place::of(&graph.stage, player));
        self.end = Some((player.pose.position, end));
        Ok(())
    }
}
