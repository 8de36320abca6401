//! What a search has found so far.

use pixelstep::{Input, Point};
use rustc_hash::FxHashMap;

use crate::play::{Outlook, Place, Pose, Script, Stage, Surface};

/// A place, in the one state that was explored from.
pub(crate) struct Node {
    pub place: Place,
    pub position: Point,
    /// Of the way here.
    pub cost: u32,
    ticks: u64,
    /// The script that leads from another node's state to exactly this one's. That is why every
    /// route replays.
    parent: Option<(u32, Script)>,
    pub edges: Box<[Edge]>,
    pub outlook: Outlook,
    /// The first key that the way here touched. Its locks would be open by now.
    pub key: Option<u32>,
}

/// A script that leads to another node's place, though seldom to its very state.
#[derive(Clone)]
pub(crate) struct Edge {
    pub to: u32,
    pub cost: u32,
    pub script: Script,
}

pub(crate) struct Map {
    /// The first is the start.
    pub nodes: Vec<Node>,
    pub node_at: FxHashMap<Place, u32>,
    pub edge_count: usize,
    /// For each stretch of ground.
    pub is_reached: Vec<bool>,
    /// In pixels.
    pub reached_ground: usize,
    /// For each target and then each key, a node and the script from there.
    pub routes: Vec<Option<(u32, Script)>>,
}

impl Node {
    pub(super) fn new(place: Place, pose: &Pose, cost: u32, parent: Option<(u32, Script)>) -> Self {
        Self {
            place,
            position: pose.position,
            cost,
            ticks: 0,
            parent,
            edges: Box::default(),
            outlook: Outlook {
                is_unknown: true,
                ..Outlook::default()
            },
            key: pose.key,
        }
    }

    pub(crate) fn stretch(&self) -> Option<usize> {
        match self.place.surface {
            Surface::Stretch(stretch) => Some(stretch as usize),
            _ => None,
        }
    }
}

impl Edge {
    pub(super) fn new(to: u32, script: Script) -> Self {
        let cost = script.cost();
        Self { to, cost, script }
    }
}

impl Map {
    pub(super) fn new(stage: &Stage) -> Self {
        Self {
            nodes: Vec::new(),
            node_at: FxHashMap::default(),
            edge_count: 0,
            is_reached: vec![false; stage.survey.stretches.len()],
            reached_ground: 0,
            routes: vec![None; stage.targets.all.len() + stage.game.keys.len()],
        }
    }

    /// Adds a node, or replaces the one at its place.
    pub(super) fn insert(&mut self, stage: &Stage, mut node: Node) -> u32 {
        node.ticks = node.parent.as_ref().map_or(0, |way| self.length(way));
        if let Some(stretch) = node.stretch()
            && !std::mem::replace(&mut self.is_reached[stretch], true)
        {
            self.reached_ground += stage.survey.stretches[stretch].len();
        }
        let index = *(self.node_at.entry(node.place)).or_insert(self.nodes.len() as u32);
        match self.nodes.get_mut(index as usize) {
            Some(old) => *old = node,
            None => self.nodes.push(node),
        }
        index
    }

    pub(super) fn finish_node(&mut self, node: u32, edges: Box<[Edge]>, outlook: Outlook) {
        self.edge_count += edges.len();
        let node = &mut self.nodes[node as usize];
        (node.edges, node.outlook) = (edges, outlook);
    }

    /// Keeps only what routes need.
    pub(super) fn forget_edges(&mut self) {
        self.nodes
            .iter_mut()
            .for_each(|node| node.edges = Box::default());
        (self.node_at, self.edge_count) = Default::default();
    }

    pub(super) fn offer_route(&mut self, target: usize, from: u32, script: Script) {
        let cost = |(node, script): &(u32, Script)| {
            (self.nodes[*node as usize].cost).saturating_add(script.cost())
        };
        let route = (from, script);
        if (self.routes[target].as_ref()).is_none_or(|best| cost(&route) < cost(best)) {
            self.routes[target] = Some(route);
        }
    }

    pub(crate) fn route_length(&self, target: usize) -> Option<u64> {
        self.routes[target].as_ref().map(|way| self.length(way))
    }

    fn length(&self, (node, script): &(u32, Script)) -> u64 {
        self.nodes[*node as usize].ticks + u64::from(script.ticks())
    }

    /// The legs of the route to a target, the last first.
    fn legs(&self, target: usize) -> impl Iterator<Item = &(u32, Script)> {
        let parent = |(node, _): &&(u32, Script)| self.nodes[*node as usize].parent.as_ref();
        std::iter::successors(self.routes[target].as_ref(), parent)
    }

    /// The nodes that the route to a target goes through.
    pub(crate) fn stops(&self, target: usize) -> impl Iterator<Item = &Node> {
        self.legs(target)
            .map(|(node, _)| &self.nodes[*node as usize])
    }

    /// The inputs from the start to a target.
    pub(crate) fn route(&self, target: usize) -> Option<Vec<Input>> {
        self.routes.get(target)?.as_ref()?;
        let legs: Vec<_> = self.legs(target).collect();
        Some(
            legs.iter()
                .rev()
                .flat_map(|(_, script)| script.inputs())
                .collect(),
        )
    }
}
