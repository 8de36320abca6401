//! What it costs to get to one node from the others: A*, run backwards and only as far as asked.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::Graph;
use super::landmarks::Bearings;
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
    aim: Bearings,
    /// Pairs of nodes whose edge is not to be used.
    avoided: &'a [(u32, u32)],
    goal: u32,
    visits: Vec<Visit>,
    /// An estimate in the high half, and a node in the low one.
    queue: BinaryHeap<Reverse<u64>>,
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
            aim: graph.bearings[aim as usize],
            avoided,
            goal,
            visits,
            queue: BinaryHeap::from([Reverse(goal.into())]),
        }
    }

    /// `None` if there is no way.
    pub(super) fn of(&mut self, start: u32) -> Option<u32> {
        let bearings = |node: u32| &self.graph.bearings[node as usize];
        if bearings(start).is_cut_off_from(bearings(self.goal)) {
            return None;
        }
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
                    let estimate =
                        cost.saturating_add(self.aim.estimate(&self.graph.bearings[from as usize]));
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
}
