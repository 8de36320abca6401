//! Estimates for A*. The way between two nodes is at least as long as the difference between their
//! ways to a third. Unlike a straight line, that knows about walls and about how hard it is to go up.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::Graph;
use crate::explore::components;

/// The landmarks are the nodes that are farthest in these directions.
const DIRECTIONS: [[i64; 2]; 6] = [[1, 1], [1, -1], [-1, 1], [-1, -1], [0, 1], [0, -1]];
/// Stands for no way at all.
const NEVER: i32 = i32::MAX / 4;

/// For one node: the cost from each landmark, and minus the cost to each.
#[derive(Clone, Copy, Default)]
pub(super) struct Bearings([i32; 2 * DIRECTIONS.len()]);

impl Bearings {
    /// No more than the cost of going from here to there.
    #[inline]
    pub(super) fn estimate(&self, there: &Self) -> u32 {
        let gaps = self.0.iter().zip(there.0).map(|(here, there)| there - here);
        gaps.fold(0, i32::max) as u32
    }

    /// Whether it is plain that there is no way from here to there.
    pub(super) fn is_cut_off_from(&self, there: &Self) -> bool {
        self.estimate(there) > NEVER as u32 / 2
    }
}

pub(super) fn bearings(graph: &Graph) -> Vec<Bearings> {
    let count = graph.places.len();
    let mut bearings = vec![Bearings::default(); count];
    let groups = components(count, |node| graph.edges[node].iter().map(|edge| edge.to));
    let largest = groups.into_iter().max_by_key(Vec::len).unwrap_or_default();
    for (index, [dx, dy]) in DIRECTIONS.into_iter().enumerate() {
        let along = |&&node: &&usize| {
            let at = graph.positions[node];
            dx * i64::from(at.x) + dy * i64::from(at.y)
        };
        let Some(&landmark) = largest.iter().max_by_key(along) else {
            break;
        };
        let outgoing = |node: usize| graph.edges[node].iter().map(|edge| (edge.to, edge.cost));
        let from = costs(count, landmark, outgoing);
        let to = costs(count, landmark, |node| {
            graph.incoming(node as u32).iter().copied()
        });
        for (node, Bearings(both)) in bearings.iter_mut().enumerate() {
            (both[2 * index], both[2 * index + 1]) = (from[node], -to[node]);
        }
    }
    bearings
}

/// Dijkstra's search.
fn costs<I: Iterator<Item = (u32, u32)>>(
    count: usize,
    start: usize,
    edges: impl Fn(usize) -> I,
) -> Vec<i32> {
    let (mut costs, mut queue) = (vec![NEVER; count], BinaryHeap::from([Reverse((0, start))]));
    costs[start] = 0;
    while let Some(Reverse((cost, node))) = queue.pop() {
        for (next, more) in edges(node) {
            let (next, total) = (next as usize, i32::saturating_add_unsigned(cost, more));
            if total < costs[next] {
                costs[next] = total;
                queue.push(Reverse((total, next)));
            }
        }
    }
    costs
}
