//! The search itself: places are explored in waves, nearest first.

mod budget;
mod map;
mod traps;

use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap};
use std::fmt;
use std::sync::{Arc, Mutex};

use pixelstep::{Controller, Error, Input, World};
#[cfg(feature = "rayon")]
use rayon::prelude::*;
use rustc_hash::FxHashMap;

pub use self::budget::Budget;
pub(crate) use self::map::{Edge, Map, Node};
pub(crate) use self::traps::{components, trapped};
use crate::Reach;
use crate::play::{
    Arrival, Findings, Flown, Game, Place, Player, Region, Scout, Script, Snapshot, Stage, Target,
};

/// A wave has the places that cost up to this much more than its cheapest, in ticks.
const WAVE_DEPTH: u32 = 32;
/// It has about as many places as can be explored in this many ticks, and at most so many.
const WAVE_TICKS: u64 = 150_000;
const WAVE_PLACES: u64 = 256;
/// No more ticks than this are played from one place.
const MOST_TICKS: u64 = 500_000;
/// Many games keep the hero off the roof, so any other way is better.
const ROOF_COST: u32 = 1 << 20;

#[derive(Clone, Copy, Default)]
pub(crate) struct Options {
    pub tick: u64,
    pub budget: Budget,
}

/// A search in progress, from [`Search::start`](crate::Search::start).
pub struct Exploration {
    stage: Arc<Stage>,
    options: Options,
    map: Map,
    /// The nodes that wait to be explored, by cost, and the state that each was reached in.
    queue: BinaryHeap<Reverse<(u32, u32)>>,
    waiting: FxHashMap<u32, Box<Snapshot>>,
    flown: FxHashMap<Region, Flown>,
    /// As it was at the start.
    player: Player,
    /// Copies of that, for the threads to borrow.
    spare_players: Mutex<Vec<Player>>,
    /// The stretches to start from when nothing else is left, the last one first.
    seeds: Vec<usize>,
    wave_places: u64,
    ticks: u64,
    marks: usize,
    is_cut_short: bool,
}

/// One region's share of a wave.
#[derive(Default)]
struct Task {
    nodes: Vec<(u32, Box<Snapshot>)>,
    flown: Flown,
    findings: Vec<Findings>,
    ticks: u64,
}

impl Exploration {
    pub(crate) fn new(
        world: &World,
        controller: &Controller,
        game: Game,
        targets: Vec<Target>,
        options: Options,
    ) -> Result<Self, Error> {
        let most_steps = options.budget.survey_steps();
        let stage = Stage::new(world, controller, game, targets, options.tick, most_steps)?;
        // The game may be holding jump, and a needless tick without it does no harm.
        let held = Input::default().with_jump(true).with_dash(true);
        let player = Player::new(&stage, world, controller, options.tick, held)?;
        let mut map = Map::new(&stage);
        for target in player.covered(&stage) {
            map.routes[target] = Some((0, Script::default()));
        }
        let mut exploration = Self {
            ticks: stage.survey.steps,
            is_cut_short: !stage.is_top_down && !stage.survey.is_complete,
            stage: Arc::new(stage),
            options,
            map,
            queue: BinaryHeap::new(),
            waiting: FxHashMap::default(),
            flown: FxHashMap::default(),
            spare_players: Mutex::default(),
            seeds: Vec::new(),
            wave_places: 1,
            marks: 0,
            player,
        };
        exploration.start_from(&exploration.player.clone())?;
        Ok(exploration)
    }

    /// Goes on from the ground that is left, longest first, once the rest is explored.
    pub(crate) fn everywhere(mut self) -> Self {
        let survey = &self.stage.survey;
        self.seeds = (0..survey.first_crawlway).rev().collect();
        self.seeds.sort_by_key(|&it| survey.stretches[it].len());
        self
    }

    /// Explores a little farther, usually for a few milliseconds. Returns whether there is more to
    /// do within the budget.
    pub fn step(&mut self) -> bool {
        while self.waiting.is_empty()
            && let Some(stretch) = self.seeds.pop()
        {
            self.sow(stretch);
        }
        if self.waiting.is_empty() || self.share_of_budget() >= 1.0 {
            return false;
        }
        let mut tasks = self.next_wave();
        #[cfg(feature = "rayon")]
        tasks.par_iter_mut().for_each(|(_, task)| self.work(task));
        #[cfg(not(feature = "rayon"))]
        tasks.iter_mut().for_each(|(_, task)| self.work(task));
        let places: u64 = tasks.iter().map(|(_, task)| task.nodes.len() as u64).sum();
        let ticks: u64 = tasks.iter().map(|(_, task)| task.ticks).sum();
        self.wave_places =
            (WAVE_TICKS * places / (ticks + 1)).clamp(2, WAVE_PLACES.min(4 * places));
        for (region, task) in tasks {
            for ((node, _), findings) in task.nodes.into_iter().zip(task.findings) {
                self.record(node, findings);
            }
            (self.ticks, self.marks) = (self.ticks + task.ticks, self.marks + task.flown.len());
            self.flown.insert(region, task.flown);
        }
        true
    }

    /// From 0 to 1: the share of the level's ground that it has reached, or of its budget that it
    /// has spent if that is more. It ends early in a level with ground that it cannot reach.
    pub fn progress(&self) -> f32 {
        let ground = self.map.reached_ground as f32 / self.stage.survey.len().max(1) as f32;
        ground.max(self.share_of_budget()).min(1.0)
    }

    /// Explores the rest, and returns the result.
    pub fn finish(mut self) -> Reach {
        while self.step() {}
        let is_complete = self.waiting.is_empty() && !self.is_cut_short;
        Reach::new(self.stage, self.map, is_complete, self.ticks)
    }

    fn share_of_budget(&self) -> f32 {
        let bytes = budget::bytes(&self.stage, &self.map, self.waiting.len(), self.marks);
        self.options.budget.share(self.ticks, bytes)
    }

    fn sow(&mut self, stretch: usize) {
        if !self.map.is_reached[stretch] {
            let positions = &self.stage.survey.stretches[stretch];
            let mut player = self.player.clone();
            if (player.teleport(&self.stage, positions[positions.len() / 2])).is_ok() {
                self.start_from(&player).ok();
            }
        }
    }

    fn start_from(&mut self, player: &Player) -> Result<(), Error> {
        let arrival = Arrival {
            place: Place::of(&self.stage, player),
            script: Script::default(),
            is_on_roof: false,
            snapshot: Some(Box::new(player.save()?)),
        };
        self.enter(None, arrival);
        Ok(())
    }

    fn next_wave(&mut self) -> Vec<(Region, Task)> {
        let mut tasks = BTreeMap::<Region, Task>::new();
        let (mut limit, mut places) = (None, 0);
        while let Some(&Reverse((cost, node))) = self.queue.peek()
            && limit.is_none_or(|limit| cost <= limit)
            && places < self.wave_places
        {
            self.queue.pop();
            if let Some(snapshot) = self.waiting.remove(&node) {
                limit.get_or_insert(cost.saturating_add(WAVE_DEPTH));
                places += 1;
                let region = self.map.nodes[node as usize].place.region();
                tasks
                    .entry(region)
                    .or_default()
                    .nodes
                    .push((node, snapshot));
            }
        }
        for (region, task) in &mut tasks {
            task.flown = (self.flown.remove(region))
                .unwrap_or_else(|| Flown::new(!self.stage.game.has_no_air_control));
            self.marks -= task.flown.len();
        }
        tasks.into_iter().collect()
    }

    fn work(&self, task: &mut Task) {
        let spare = (self.spare_players.lock().ok()).and_then(|mut spares| spares.pop());
        let mut player = spare.unwrap_or_else(|| self.player.clone());
        player.played = 0;
        for (node, snapshot) in &task.nodes {
            let node = &self.map.nodes[*node as usize];
            let wants =
                |place: &Place, cost: u32| self.is_news(place, node.cost.saturating_add(cost));
            let left = (self.options.budget.ticks()).saturating_sub(self.ticks + player.played);
            let scout = Scout::new(
                &self.stage,
                &mut player,
                &mut task.flown,
                &wants,
                node.place,
                left.min(MOST_TICKS),
            );
            task.findings.push(scout.explore(snapshot));
        }
        task.ticks = player.played;
        if let Ok(mut spares) = self.spare_players.lock() {
            spares.push(player);
        }
    }

    /// Whether a way of this cost is the first to a place, or a better one that is not too late.
    fn is_news(&self, place: &Place, cost: u32) -> bool {
        self.map.node_at.get(place).is_none_or(|&node| {
            cost < self.map.nodes[node as usize].cost && self.waiting.contains_key(&node)
        })
    }

    fn record(&mut self, from: u32, findings: Findings) {
        let edges = (findings.arrivals.into_iter())
            .filter_map(|arrival| {
                let script = arrival.script.clone();
                Some(Edge::new(self.enter(Some(from), arrival)?, script))
            })
            .collect();
        self.is_cut_short |= findings.is_cut_short;
        let mut has_way_out = findings.can_die || findings.is_cut_short;
        for (target, script) in findings.targets {
            has_way_out |= self.stage.targets.all[target].is_exit;
            self.map.offer_route(target, from, script);
        }
        self.map.finish_node(from, edges, has_way_out);
    }

    fn enter(&mut self, from: Option<u32>, arrival: Arrival) -> Option<u32> {
        let last = from.map(|from| &self.map.nodes[from as usize]);
        let mounts_roof =
            arrival.is_on_roof && last.is_some_and(|it| !self.stage.is_on_roof(it.position));
        let cost = (last.map_or(0, |it| it.cost))
            .saturating_add(arrival.script.cost() + u32::from(mounts_roof) * ROOF_COST);
        if self.is_news(&arrival.place, cost) {
            let snapshot = arrival.snapshot?;
            let parent = from.map(|from| (from, arrival.script));
            let node = Node::new(arrival.place, snapshot.pose.position, cost, parent);
            let node = self.map.insert(&self.stage, node);
            self.waiting.insert(node, snapshot);
            self.queue.push(Reverse((cost, node)));
        }
        self.map.node_at.get(&arrival.place).copied()
    }
}

impl fmt::Debug for Exploration {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        (f.debug_struct("Exploration")
            .field("progress", &self.progress()))
        .finish_non_exhaustive()
    }
}
