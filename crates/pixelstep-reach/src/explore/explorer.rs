//! Maps one world: places are explored in waves, nearest first.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::sync::{Arc, Mutex};

use pixelstep::Error;
#[cfg(feature = "rayon")]
use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::{Budget, Edge, Map, Node, budget};
use crate::play::{
    Arrival, Findings, Flown, Place, Player, Region, Scout, Script, Snapshot, Stage, Trip,
};
use crate::sorted::sorted;

/// A wave has the places that cost up to this much more than its cheapest, in ticks.
const WAVE_DEPTH: u32 = 32;
/// It has about as many places as can be explored in this many ticks, and at most so many.
const WAVE_TICKS: u64 = 150_000;
const WAVE_PLACES: u64 = 256;
/// No more ticks than this are played from one place.
const MOST_TICKS: u64 = 500_000;
/// Many games keep the hero off the roof, so any other way is better.
const ROOF_COST: u32 = 1 << 20;

pub(super) struct Explorer {
    pub stage: Arc<Stage>,
    budget: Budget,
    pub map: Map,
    /// The nodes that wait to be explored, by cost, and the state that each was reached in.
    queue: BinaryHeap<Reverse<(u32, u32)>>,
    waiting: FxHashMap<u32, Box<Snapshot>>,
    flown: FxHashMap<Region, Flown>,
    /// As it was at the start.
    pub player: Player,
    /// Copies of that, for the threads to borrow.
    spare_players: Mutex<Vec<Player>>,
    /// The stretches to start from when nothing else is left, the last one first.
    seeds: Vec<usize>,
    wave_places: u64,
    pub ticks: u64,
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

impl Explorer {
    pub(super) fn new(stage: Arc<Stage>, player: Player, budget: Budget) -> Result<Self, Error> {
        let mut map = Map::new(&stage);
        for target in player.covered(&stage) {
            map.routes[target] = Some((0, Script::default()));
        }
        let mut explorer = Self {
            ticks: stage.survey.steps,
            is_cut_short: !stage.is_top_down && !stage.survey.is_complete,
            stage,
            budget,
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
        explorer.start_from(&explorer.player.clone())?;
        Ok(explorer)
    }

    /// Goes on from the ground that is left, longest first, once the rest is explored.
    pub(super) fn sow_everywhere(&mut self) {
        let survey = &self.stage.survey;
        let stretches =
            (0..survey.first_crawlway).map(|it| (survey.stretches[it].len(), Reverse(it)));
        self.seeds = sorted(stretches).map(|(_, Reverse(it))| it).collect();
    }

    /// Explores a little farther, usually for a few milliseconds. Returns whether there is more to
    /// do within the budget.
    pub(super) fn step(&mut self) -> bool {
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

    /// The share of the ground that it has reached, or of its budget that it has spent.
    pub(super) fn progress(&self) -> f32 {
        let ground = self.map.reached_ground as f32 / self.stage.survey.len().max(1) as f32;
        ground.max(self.share_of_budget()).min(1.0)
    }

    pub(super) fn is_complete(&self) -> bool {
        self.waiting.is_empty() && !self.is_cut_short
    }

    /// Whether it has stopped for want of budget.
    pub(super) fn is_spent(&self) -> bool {
        !self.waiting.is_empty()
    }

    fn share_of_budget(&self) -> f32 {
        let bytes = budget::bytes(&self.stage, &self.map, self.waiting.len(), self.marks);
        self.budget.share(self.ticks, bytes)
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
        let mut tasks = Vec::<(Region, Task)>::new();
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
                let at = tasks.partition_point(|(it, _)| *it < region);
                if tasks.get(at).is_none_or(|(it, _)| *it != region) {
                    tasks.insert(at, (region, Task::default()));
                }
                tasks[at].1.nodes.push((node, snapshot));
            }
        }
        for (region, task) in &mut tasks {
            task.flown = (self.flown.remove(region))
                .unwrap_or_else(|| Flown::new(!self.stage.game.has_no_air_control));
            self.marks -= task.flown.len();
        }
        tasks
    }

    fn work(&self, task: &mut Task) {
        let spare = (self.spare_players.lock().ok()).and_then(|mut spares| spares.pop());
        let mut player = spare.unwrap_or_else(|| self.player.clone());
        player.played = 0;
        for (node, snapshot) in &task.nodes {
            let node = &self.map.nodes[*node as usize];
            let wants =
                |place: &Place, cost: u32| self.is_news(place, node.cost.saturating_add(cost));
            let left = (self.budget.ticks()).saturating_sub(self.ticks + player.played);
            let mut trip = Trip::new(
                &self.stage,
                &mut player,
                snapshot,
                node.place,
                left.min(MOST_TICKS),
            );
            let mut scout = Scout {
                stage: &self.stage,
                player: &mut player,
                flown: &mut task.flown,
                wants: &wants,
                trip: &mut trip,
            };
            while scout.advance() {}
            task.findings.push(trip.findings);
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
        for (target, script) in findings.targets {
            self.map.offer_route(target, from, script);
        }
        let mut outlook = findings.outlook;
        outlook.is_unknown |= findings.is_cut_short;
        self.map.finish_node(from, edges, outlook);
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
            let node = Node::new(arrival.place, &snapshot.pose, cost, parent);
            let node = self.map.insert(&self.stage, node);
            self.waiting.insert(node, snapshot);
            self.queue.push(Reverse((cost, node)));
        }
        self.map.node_at.get(&arrival.place).copied()
    }
}
