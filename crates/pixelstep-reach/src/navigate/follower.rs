//! Steering a body to a place, one tick at a time.

use std::collections::VecDeque;
use std::fmt;
use std::sync::Arc;
use std::task::Poll;

use pixelstep::{Controller, Error, Input, Point, Stance, World};

use super::costs::Costs;
use super::thought::{Course, Decision, Thought};
use super::{Graph, Work};
use crate::play::{Place, Player, Script, distance, idle};

/// How many ticks it may rehearse in one of the game's.
const BUDGET: u32 = 800;
/// The longest that it lets go of the buttons to get time to think, in ticks.
const LONGEST_LEAD: u32 = 240;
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
/// so a clone of it rolls back with the world. It does only [so much](Self::with_budget) in a tick,
/// planning each move while it makes the one before. If that is not enough, it stands still to think.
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
#[derive(Clone)]
pub struct Follower {
    state: State,
    /// These follow from the state and the world, and are shared by clones until they change.
    course: Option<Arc<Course>>,
    thought: Option<Arc<Thought>>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
struct State {
    budget: u32,
    /// Of the graph that it last followed.
    stamp: u64,
    /// Each input, with the position that the body should be at when it is given.
    plan: VecDeque<(Point, Input)>,
    /// Where the plan ends.
    end: Option<(Point, Place)>,
    /// The target that the plan was made for, and how many ticks ago.
    target: Point,
    age: u32,
    /// What the thought is for, if there is one.
    thinking: Option<Thinking>,
    /// How long it last waited so that a plan would be in step with the platforms, if that failed.
    lead: u32,
    held: Input,
    shuffles: u32,
    has_arrived: bool,
    avoided: Vec<(u32, u32)>,
}

/// A thought always starts from the state in which the plan ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Thinking {
    /// The plan leads on, and this is the next.
    Ahead,
    /// The plan is only to wait for the thought, which has been at work for this many ticks.
    Waiting(u32),
}

/// What a follower is told on a tick.
#[derive(Clone, Copy)]
struct Now<'a> {
    graph: &'a Graph,
    world: &'a World,
    controller: &'a Controller,
    tick: u64,
}

impl Follower {
    /// One that has no plan yet.
    pub fn new() -> Self {
        Self {
            state: State {
                budget: BUDGET,
                ..State::default()
            },
            course: None,
            thought: None,
        }
    }

    /// Sets how many ticks it may rehearse in each call of [`input`](Self::input); at least 1. Default
    /// 800. Finding the way in the graph counts too. A call finishes the move that it has begun to
    /// try, and plays its plan through once. With less, the body stops to think more often.
    #[must_use]
    pub fn with_budget(mut self, ticks: u32) -> Self {
        self.state.budget = ticks.max(1);
        self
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
        let now = Now {
            graph,
            world,
            controller,
            tick,
        };
        if std::mem::replace(&mut self.state.stamp, graph.stamp) != graph.stamp {
            (self.course, self.state.end, self.state.thinking) = (None, None, None);
            self.thought = None;
            self.state.avoided.clear();
            self.state.plan.clear();
        }
        let state = &self.state;
        let is_on_course = state.plan.front().is_some_and(|&(at, _)| at == position);
        let end = (state.end).filter(|&(at, _)| state.plan.is_empty() && at == position);
        if state.has_arrived && end.is_some() && target == state.target {
            return Ok(state.held);
        }
        let is_stale = state.age >= STALE_TICKS
            && controller.stance() == Stance::Grounded
            && distance(target, state.target) > 2 * graph.stage.scale.cell as u32;
        let work = &mut Work::ticks(state.budget);
        match (state.thinking, end) {
            (Some(Thinking::Waiting(ticks)), _) if is_on_course || end.is_some() => {
                self.wait_on(now, ticks, work)?
            }
            (Some(Thinking::Ahead), Some((_, place))) => self.go_on(now, target, place, work)?,
            _ if is_stale || !is_on_course => {
                self.begin(now, target, end.map(|(_, place)| place), work)?
            }
            _ => _ = self.think(graph, work),
        }
        let state = &mut self.state;
        state.age = state.age.saturating_add(1);
        state.held = (state.plan.pop_front()).map_or_else(Input::default, |(_, input)| input);
        Ok(state.held)
    }

    /// Whether the body is at rest, as near to its target as it can get.
    pub fn has_arrived(&self) -> bool {
        self.state.has_arrived
    }

    /// Plans from where the body is, which is at `place` if the last plan has brought it there.
    fn begin(
        &mut self,
        now: Now,
        target: Point,
        place: Option<Place>,
        work: &mut Work,
    ) -> Result<(), Error> {
        let (player, is_where_planned) = (self.player(now)?, place.is_some());
        let place = place.unwrap_or_else(|| Place::of(&now.graph.stage, &player));
        self.aim_at(target);
        self.set_course(now.graph, player.pose.position, place, is_where_planned);
        self.start_thought(player, place, Thinking::Ahead)?;
        self.decide(now, work).map(drop)
    }

    /// Goes on from the end of a plan, with what it has thought meanwhile if that still holds.
    fn go_on(
        &mut self,
        now: Now,
        target: Point,
        place: Place,
        work: &mut Work,
    ) -> Result<(), Error> {
        let here = now.world.position(now.controller.body())?;
        let is_far = distance(target, self.state.target) < distance(here, target) / 4;
        if (is_far || target == self.state.target) && self.decide(now, work)? {
            self.state.age = 0;
            return Ok(());
        }
        self.begin(now, target, Some(place), work)
    }

    fn aim_at(&mut self, target: Point) {
        let state = &mut self.state;
        state.shuffles *= u32::from(target == state.target);
        (state.target, state.age, state.lead, state.has_arrived) = (target, 0, 0, false);
    }

    /// Acts on a thought that starts from this very tick, or else stops to finish it. Says whether
    /// the world is still as the thought had it.
    fn decide(&mut self, now: Now, work: &mut Work) -> Result<bool, Error> {
        if let Some(decision) = self.think(now.graph, work) {
            return self.act_on(now, decision);
        }
        let cost = self.thought.as_deref().and_then(Thought::cost);
        if let (Some(course), Some(cost)) = (&mut self.course, cost) {
            Arc::make_mut(course).to_beat = cost;
        }
        self.wait_and_think(now, 1).map(|()| true)
    }

    /// Keeps the way that it knows, unless the target has moved by much of the distance to it.
    fn set_course(&mut self, graph: &Graph, here: Point, place: Place, is_where_planned: bool) {
        let target = self.state.target;
        let wanted = graph.nearest_stop(target, |_| true);
        let is_good = |course: &Course| {
            let drift = distance(graph.positions[course.wanted as usize], target);
            if course.wanted == course.costs.goal {
                Some(course.wanted) == wanted || drift < distance(here, target) / 4
            } else {
                // A knock may have put the body where there is a way after all.
                Some(course.wanted) == wanted && is_where_planned
            }
        };
        if !self.course.as_deref().is_some_and(is_good) {
            let aim =
                (graph.node_at.get(&place).copied()).or_else(|| graph.nearest_stop(here, |_| true));
            self.course = wanted.map(|wanted| {
                let costs = Costs::new(graph, wanted, aim.unwrap_or(wanted), &self.state.avoided);
                Arc::new(Course {
                    wanted,
                    costs,
                    to_beat: u32::MAX,
                })
            });
        }
    }

    /// Lets go of the buttons for `lead` ticks and until the body has stopped, and begins to plan
    /// from the state that it will then be in.
    fn wait_and_think(&mut self, now: Now, lead: u32) -> Result<(), Error> {
        let (stage, mut player) = (&*now.graph.stage, self.player(now)?);
        let input = idle(&player.pose);
        self.state.plan.clear();
        for tick in 1..=LONGEST_LEAD {
            self.state.plan.push_back((player.pose.position, input));
            if player.step(stage, input).is_err() {
                // Waiting would be the end of it, so it tries afresh on every tick.
                self.state.plan.truncate(1);
                (self.state.end, self.state.thinking, self.thought) = (None, None, None);
                return Ok(());
            }
            let is_sliding = Place::of(stage, &player).is_held() && player.pose.speed != [0, 0];
            if tick >= lead && !is_sliding {
                break;
            }
        }
        let place = Place::of(stage, &player);
        self.state.end = Some((player.pose.position, place));
        self.start_thought(player, place, Thinking::Waiting(0))
    }

    /// One more tick of a wait for a thought that has taken `ticks` so far.
    fn wait_on(&mut self, now: Now, ticks: u32, work: &mut Work) -> Result<(), Error> {
        let decision = self.think(now.graph, work);
        self.state.thinking = Some(Thinking::Waiting(ticks + u32::from(decision.is_none())));
        if !self.state.plan.is_empty() {
            return Ok(());
        }
        let Some(decision) = decision else {
            let mut player = self.player(now)?;
            let script = Script::from_iter([idle(&player.pose)]);
            self.rehearse(now.graph, &mut player, &script);
            return Ok(());
        };
        if !self.act_on(now, decision)? {
            // The platforms have moved on meanwhile, so it allows for the time that thinking takes.
            let lead = (ticks + ticks / 2 + 4).max(2 * self.state.lead);
            if lead < LONGEST_LEAD {
                self.state.lead = lead;
                return self.wait_and_think(now, lead);
            }
            self.act_on(now, Decision::Stuck(None))?;
        }
        self.state.lead = 0;
        Ok(())
    }

    fn start_thought(
        &mut self,
        player: Player,
        place: Place,
        purpose: Thinking,
    ) -> Result<(), Error> {
        let (start, may_shuffle) = (player.save()?, self.state.shuffles < MOST_SHUFFLES);
        let thought = Thought::new(player, start, place, self.state.target, may_shuffle);
        (self.state.thinking, self.thought) = (Some(purpose), Some(thought.into()));
        Ok(())
    }

    /// Takes the thought farther, and gives its decision once it has one.
    fn think(&mut self, graph: &Graph, work: &mut Work) -> Option<Decision> {
        let Some(course) = &mut self.course else {
            return Some(Decision::Stuck(None));
        };
        let thought = self.thought.as_mut()?;
        if thought.decision.is_none() {
            let (thought, course) = (Arc::make_mut(thought), Arc::make_mut(course));
            if let Poll::Ready(decision) = thought.think(graph, course, &self.state.avoided, work) {
                thought.decision = Some(decision);
            }
        }
        thought.decision.clone()
    }

    /// Makes a decision the plan. Says whether it works in the world as that now is.
    fn act_on(&mut self, now: Now, decision: Decision) -> Result<bool, Error> {
        let mut player = self.player(now)?;
        let (state, rest) = (&mut self.state, idle(&player.pose));
        (state.thinking, self.thought) = (None, None);
        let script = match decision {
            Decision::Go(script, place, at) => {
                if !self.rehearse(now.graph, &mut player, &script) || player.pose.at != at {
                    return Ok(false);
                }
                if let Some(course) = self.course.as_mut().filter(|it| it.to_beat != u32::MAX) {
                    Arc::make_mut(course).to_beat = u32::MAX;
                }
                self.state.end = Some((player.pose.position, place));
                return self
                    .start_thought(player, place, Thinking::Ahead)
                    .map(|()| true);
            }
            Decision::Shuffle(script) => {
                state.shuffles += 1;
                return Ok(self.rehearse(now.graph, &mut player, &script));
            }
            Decision::Rest => {
                (state.has_arrived, state.shuffles) = (true, 0);
                state.avoided.clear();
                Script::from_iter([rest])
            }
            Decision::Stuck(edge) => {
                match edge {
                    Some(edge) if state.avoided.len() < MOST_AVOIDED => state.avoided.push(edge),
                    _ => state.avoided.clear(),
                }
                std::iter::repeat_n(rest, PAUSE_TICKS).collect()
            }
        };
        self.course = None;
        self.rehearse(now.graph, &mut player, &script);
        Ok(true)
    }

    /// Makes `script` the plan, and notes where the body should be on each of its ticks. Says
    /// whether the body lives through it.
    fn rehearse(&mut self, graph: &Graph, player: &mut Player, script: &Script) -> bool {
        self.state.plan.clear();
        let is_well = script.inputs().all(|input| {
            self.state.plan.push_back((player.pose.position, input));
            player.step(&graph.stage, input).is_ok()
        });
        self.state.end = Some((player.pose.position, Place::of(&graph.stage, player)));
        is_well
    }

    fn player(&self, now: Now) -> Result<Player, Error> {
        Player::new(
            &now.graph.stage,
            now.world,
            now.controller,
            now.tick,
            self.state.held,
        )
    }
}

impl Default for Follower {
    fn default() -> Self {
        Self::new()
    }
}

impl PartialEq for Follower {
    fn eq(&self, other: &Self) -> bool {
        self.state == other.state
    }
}

impl Eq for Follower {}

impl fmt::Debug for Follower {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Follower").field(&self.state).finish()
    }
}
