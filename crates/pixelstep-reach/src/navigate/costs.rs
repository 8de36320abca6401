//! What it costs to get to one node from the others: A*, run backwards and only as far as asked.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::task::Poll;

use super::landmarks::Bearings;
use super::{Graph, Work};
use crate::explore::Edge;

#[derive(Clone)]
pub(super) struct Costs {
    /// Where the first question will be about.
    aim: Bearings,
    /// Pairs of nodes whose edge is not to be used.
    avoided: Vec<(u32, u32)>,
    pub goal: u32,
    /// For each node: its cost with all bits flipped, the next node, and 1 if that is final. All
    /// zeros is unvisited, which a large graph gets from the allocator for next to nothing.
    visits: Vec<[u32; 3]>,
    /// An estimate in the high half, and a node in the low one.
    queue: BinaryHeap<Reverse<u64>>,
}

impl Costs {
    pub(super) fn new(graph: &Graph, goal: u32, aim: u32, avoided: &[(u32, u32)]) -> Self {
        let mut visits = vec![[0; 3]; graph.places.len()];
        visits[goal as usize] = [!0, u32::MAX, 0];
        Self {
            aim: graph.bearings[aim as usize],
            avoided: avoided.into(),
            goal,
            visits,
            queue: BinaryHeap::from([Reverse(goal.into())]),
        }
    }

    /// `None` if there is no way. If the work runs out first, ask again.
    pub(super) fn of(&mut self, graph: &Graph, start: u32, work: &mut Work) -> Poll<Option<u32>> {
        let bearings = |node: u32| &graph.bearings[node as usize];
        if bearings(start).is_cut_off_from(bearings(self.goal)) {
            return Poll::Ready(None);
        }
        while self.visits[start as usize][2] == 0 {
            if work.is_spent() {
                return Poll::Pending;
            }
            let Some(Reverse(node)) = self.queue.pop() else {
                return Poll::Ready(None);
            };
            let node = node as u32;
            let [rest, _, is_final] = &mut self.visits[node as usize];
            let (rest, is_new) = (!*rest, std::mem::replace(is_final, 1) == 0);
            let incoming = if is_new { graph.incoming(node) } else { &[] };
            work.visit(incoming.len());
            for &(from, cost) in incoming {
                let (visit, cost) = (&mut self.visits[from as usize], rest.saturating_add(cost));
                if cost < !visit[0] && visit[2] == 0 && !self.avoided.contains(&(from, node)) {
                    *visit = [!cost, node, 0];
                    let estimate = cost.saturating_add(self.aim.estimate(bearings(from)));
                    (self.queue).push(Reverse(u64::from(estimate) << 32 | u64::from(from)));
                }
            }
        }
        Poll::Ready(Some(!self.visits[start as usize][0]))
    }

    /// The first edge of the way from a node, if its cost is known.
    pub(super) fn next_edge<'a>(&self, graph: &'a Graph, node: u32) -> Option<&'a Edge> {
        let [_, next, is_final] = self.visits[node as usize];
        (graph.edges[node as usize].iter()).find(|edge| is_final == 1 && edge.to == next)
    }
}

/// Finds the nodes to which there is a way from one.
#[derive(Clone)]
pub(super) struct Flood {
    pub is_reached: Vec<bool>,
    left: Vec<u32>,
}

impl Flood {
    pub(super) fn new(graph: &Graph, start: u32) -> Self {
        let mut is_reached = vec![false; graph.places.len()];
        is_reached[start as usize] = true;
        Self {
            is_reached,
            left: vec![start],
        }
    }

    pub(super) fn spread(&mut self, graph: &Graph, work: &mut Work) -> Poll<()> {
        while !work.is_spent() {
            let Some(node) = self.left.pop() else {
                return Poll::Ready(());
            };
            work.visit(graph.edges[node as usize].len());
            for edge in &graph.edges[node as usize] {
                if !std::mem::replace(&mut self.is_reached[edge.to as usize], true) {
                    self.left.push(edge.to);
                }
            }
        }
        Poll::Pending
    }
}
