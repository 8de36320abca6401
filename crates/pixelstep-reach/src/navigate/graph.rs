//! The places of a level and the moves between them, thinned out for quick queries.

use std::fmt;
use std::hash::BuildHasher;
use std::sync::Arc;
use std::task::Poll;

use pixelstep::Point;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::Work;
use super::costs::{Costs, Flood};
use super::landmarks::{self, Bearings};
use crate::explore::{Edge, Map};
use crate::play::{Place, Stage, Surface, distance};
use crate::sorted::sorted;

/// How one kind of body gets about one level. Build it once, with
/// [`Search::graph`](crate::Search::graph), and share it among any number of
/// [followers](crate::Follower). Build it again when the scenery has changed much.
pub struct Graph {
    pub(super) stage: Arc<Stage>,
    pub(super) places: Vec<Place>,
    pub(super) positions: Vec<Point>,
    pub(super) node_at: FxHashMap<Place, u32>,
    pub(super) edges: Vec<Box<[Edge]>>,
    /// Each edge's first node and cost, in the order of the nodes that they lead to.
    incoming: Vec<(u32, u32)>,
    first_incoming: Vec<u32>,
    /// The nodes at which a body can safely stay on still scenery, from left to right.
    stops: Vec<(Point, u32)>,
    pub(super) bearings: Vec<Bearings>,
    is_complete: bool,
    /// Tells it from another graph, for a follower that remembers its way.
    pub(super) stamp: u64,
}

/// The way between two places, from [`Graph::path`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Path {
    /// The body's positions where it walks, lands, climbs or kicks off a wall, in order.
    pub positions: Vec<Point>,
    /// About how long it takes. Waits for platforms can differ.
    pub ticks: u32,
}

impl Graph {
    pub(crate) fn new(stage: Arc<Stage>, map: &Map, is_complete: bool) -> Self {
        let edges = thinned(map);
        let mut incoming: Vec<_> = (edges.iter().zip(0..))
            .flat_map(|(edges, from)| edges.iter().map(move |edge| (edge.to, from, edge.cost)))
            .collect();
        incoming.sort_unstable();
        let first = |node: u32| incoming.partition_point(|&(to, ..)| to < node) as u32;
        let is_stop = |place: Place| {
            place.is_restful() && place.is_safe() && !matches!(place.surface, Surface::Platform(_))
        };
        let stops = (map.nodes.iter().zip(0..))
            .filter_map(|(node, index)| is_stop(node.place).then_some((node.position.x, index)));
        let stops =
            (sorted(stops).map(|(_, node)| (map.nodes[node as usize].position, node))).collect();
        let mut graph = Self {
            stamp: FxBuildHasher.hash_one((&incoming, edges.len(), stage.game.platforms.len())),
            stage,
            places: map.nodes.iter().map(|node| node.place).collect(),
            positions: map.nodes.iter().map(|node| node.position).collect(),
            node_at: map.node_at.clone(),
            first_incoming: (0..=edges.len() as u32).map(first).collect(),
            incoming: incoming
                .iter()
                .map(|&(_, from, cost)| (from, cost))
                .collect(),
            edges,
            stops,
            bearings: Vec::new(),
            is_complete,
        };
        graph.bearings = landmarks::bearings(&graph);
        graph
    }

    /// The way between the places that are nearest to two positions of the body. `None` means that
    /// none was found.
    pub fn path(&self, from: impl Into<Point>, to: impl Into<Point>) -> Option<Path> {
        let from = self.nearest_stop(from.into(), |_| true)?;
        let mut costs = Costs::new(self, self.nearest_stop(to.into(), |_| true)?, from, &[]);
        let Poll::Ready(Some(_)) = costs.of(self, from, &mut Work::endless()) else {
            return None;
        };
        let mut path = Path {
            positions: vec![self.positions[from as usize]],
            ticks: 0,
        };
        let mut node = from;
        while let Some(edge) = costs.next_edge(self, node) {
            node = edge.to;
            path.positions.push(self.positions[node as usize]);
            path.ticks = path.ticks.saturating_add(edge.script.ticks());
        }
        Some(path)
    }

    /// Whether the search that built it ended within its [`Budget`](crate::Budget).
    pub fn is_complete(&self) -> bool {
        self.is_complete
    }

    #[inline]
    pub(super) fn incoming(&self, node: u32) -> &[(u32, u32)] {
        let first = |node: u32| self.first_incoming[node as usize] as usize;
        &self.incoming[first(node)..first(node + 1)]
    }

    /// The stop that a body at `position` stands at, or is likely to come down at.
    pub(super) fn nearest_stop(
        &self,
        position: Point,
        allowed: impl Fn(u32) -> bool,
    ) -> Option<u32> {
        let (axes, cell) = (self.stage.axes, self.stage.scale.cell as u32);
        let ground = self.stage.survey.stretch_at(position).map(Surface::Stretch);
        let gap = |stop: Point, node: u32| {
            let is_above =
                axes.to_own([stop.x, stop.y])[1] < axes.to_own([position.x, position.y])[1];
            let is_apart = match ground {
                Some(ground) => ground != self.places[node as usize].surface,
                None => is_above && !self.stage.is_top_down,
            };
            distance(stop, position)
                .saturating_mul(1 + u32::from(is_apart))
                .saturating_add(cell * u32::from(is_apart))
        };
        let mut best = None;
        let mut scan = |stops: &mut dyn Iterator<Item = &(Point, u32)>| {
            for &(stop, node) in stops {
                let to_beat = best.map_or(u32::MAX, |(gap, _)| gap);
                if stop.x.abs_diff(position.x) >= to_beat {
                    break;
                }
                if stop.y.abs_diff(position.y) < to_beat && allowed(node) {
                    let gap = gap(stop, node);
                    if gap < to_beat {
                        best = Some((gap, node));
                    }
                }
            }
        };
        let (left, right) =
            (self.stops).split_at(self.stops.partition_point(|(it, _)| it.x < position.x));
        scan(&mut right.iter());
        scan(&mut left.iter().rev());
        best.map(|(_, node)| node)
    }

    /// For each node, whether there is a way to it from `start`.
    pub(super) fn reachable_from(&self, start: u32) -> Vec<bool> {
        let mut flood = Flood::new(self, start);
        _ = flood.spread(self, &mut Work::endless());
        flood.is_reached
    }
}

/// Leaves out each edge that two cheaper ones do about as well.
fn thinned(map: &Map) -> Vec<Box<[Edge]>> {
    let (mut direct, mut is_needless) = (vec![0; map.nodes.len()], vec![false; map.nodes.len()]);
    let thin = |node: &crate::explore::Node| {
        for edge in &node.edges {
            (direct[edge.to as usize], is_needless[edge.to as usize]) = (edge.cost, false);
        }
        for first in &node.edges {
            for second in &map.nodes[first.to as usize].edges {
                let cost = direct[second.to as usize];
                is_needless[second.to as usize] |= first.cost.max(second.cost) < cost
                    && first.cost + second.cost <= cost + cost / 8 + 2;
            }
        }
        node.edges
            .iter()
            .for_each(|edge| direct[edge.to as usize] = 0);
        let kept = node.edges.iter().filter(|it| !is_needless[it.to as usize]);
        kept.cloned().collect()
    };
    map.nodes.iter().map(thin).collect()
}

impl fmt::Debug for Graph {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        (f.debug_struct("Graph"))
            .field("places", &self.places.len())
            .field("moves", &self.incoming.len())
            .finish_non_exhaustive()
    }
}
