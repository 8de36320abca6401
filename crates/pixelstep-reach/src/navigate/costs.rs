//! What it costs to get to one node from the others: A*, run backwards and only as far as asked.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use pixelstep::{Point, Velocity};

use super::Graph;
use crate::explore::Edge;

#[derive(Clone, Copy)]
struct Visit {
    cost: u32,
    next: u32,
    is_final: bool,
}

pub(super) struct Costs<'a> {
    graph: &'a Graph,
    /// Where the first question will be about.
    aim: Point,
    /// Pairs of nodes whose edge is not to be used.
    avoided: &'a [(u32, u32)],
    visits: Vec<Visit>,
    /// An estimate in the high half, and a node in the low one.
    queue: BinaryHeap<Reverse<u64>>,
    /// In 1/65536 ticks a pixel.
    slowness: u64,
}

impl<'a> Costs<'a> {
    pub(super) fn new(graph: &'a Graph, goal: u32, aim: u32, avoided: &'a [(u32, u32)]) -> Self {
        let unvisited = Visit {
            cost: u32::MAX,
            next: u32::MAX,
            is_final: false,
        };
        let mut visits = vec![unvisited; graph.places.len()];
        visits[goal as usize].cost = 0;
        Self {
            graph,
            aim: graph.positions[aim as usize],
            avoided,
            visits,
            queue: BinaryHeap::from([Reverse(goal.into())]),
            slowness: (Velocity::ONE_PIXEL as u64).pow(2) / graph.stage.scale.speed[0] as u64,
        }
    }

    /// `None` if there is no way.
    pub(super) fn of(&mut self, start: u32) -> Option<u32> {
        while !self.visits[start as usize].is_final {
            let node = self.queue.pop()?.0 as u32;
            let visit = &mut self.visits[node as usize];
            if std::mem::replace(&mut visit.is_final, true) {
                continue;
            }
            let rest = visit.cost;
            for &(from, cost) in self.graph.incoming(node) {
                let (visit, cost) = (&mut self.visits[from as usize], rest.saturating_add(cost));
                if cost < visit.cost && !visit.is_final && !self.avoided.contains(&(from, node)) {
                    (visit.cost, visit.next) = (cost, node);
                    let estimate = cost.saturating_add(self.estimate(from));
                    self.queue
                        .push(Reverse(u64::from(estimate) << 32 | u64::from(from)));
                }
            }
        }
        Some(self.visits[start as usize].cost)
    }

    /// The first edge of the way from a node whose cost is known.
    pub(super) fn next_edge(&self, node: u32) -> Option<&'a Edge> {
        let next = self.visits[node as usize].next;
        self.graph.edges[node as usize]
            .iter()
            .find(|edge| edge.to == next)
    }

    /// The ticks that it would take to run from the aim to a node.
    #[inline]
    fn estimate(&self, node: u32) -> u32 {
        let at = self.graph.positions[node as usize];
        let [across, down] = self
            .graph
            .stage
            .axes
            .to_own([at.x - self.aim.x, at.y - self.aim.y]);
        let pixels = across.unsigned_abs().max(down.unsigned_abs() / 2);
        ((u64::from(pixels) * self.slowness) >> 16) as u32
    }
}
