//! Finds the places that a body cannot leave.

use petgraph::algo::kosaraju_scc;
use petgraph::graph::DiGraph;

use super::Map;
use crate::play::{Outlook, Stage};

/// The groups of nodes that all lead to each other. Edges from a group go only to earlier groups.
pub(crate) fn components<I: Iterator<Item = u32>>(
    count: usize,
    next: impl Fn(usize) -> I,
) -> Vec<Vec<usize>> {
    let mut graph = DiGraph::<(), ()>::with_capacity(count, count);
    for _ in 0..count {
        graph.add_node(());
    }
    graph
        .extend_with_edges((0..count).flat_map(|from| next(from).map(move |to| (from as u32, to))));
    let groups = kosaraju_scc(&graph).into_iter();
    groups
        .map(|group| group.iter().map(|node| node.index()).collect())
        .collect()
}

/// A group of nodes from which no edge leads out, but to certain death.
pub(crate) struct DeadEnd {
    pub nodes: Vec<usize>,
    /// What can happen from any of them.
    pub outlook: Outlook,
    /// How many of them the body can rest at.
    pub ground: usize,
    pub has_start: bool,
}

/// How the parts of a map lead to each other.
pub(crate) struct Layout {
    /// For each node, its group. Edges go only to groups with lower numbers.
    pub group_of: Vec<usize>,
    pub dead_ends: Vec<DeadEnd>,
    /// The most ground that any group has.
    pub largest: usize,
}

impl Layout {
    pub(super) fn of(stage: &Stage, Map { nodes, .. }: &Map) -> Self {
        let groups = components(nodes.len(), |node| {
            nodes[node].edges.iter().map(|edge| edge.to)
        });
        let mut layout = Self {
            group_of: vec![0; nodes.len()],
            dead_ends: Vec::new(),
            largest: 0,
        };
        // A group that leads only to death, as a run at some spikes does, is no way out of another.
        let mut doomed = Vec::<Option<Outlook>>::new();
        for (index, group) in groups.into_iter().enumerate() {
            group.iter().for_each(|&node| layout.group_of[node] = index);
            let (mut outlook, mut ground, mut is_closed) = (Outlook::default(), 0, true);
            for node in group.iter().map(|&node| &nodes[node]) {
                outlook = outlook.or(node.outlook);
                ground += usize::from(node.place.is_restful() && !stage.is_on_roof(node.position));
                for edge in node
                    .edges
                    .iter()
                    .filter(|it| layout.group_of[it.to as usize] != index)
                {
                    let fate = doomed[layout.group_of[edge.to as usize]];
                    (outlook, is_closed) = (
                        outlook.or(fate.unwrap_or_default()),
                        is_closed && fate.is_some(),
                    );
                }
            }
            let is_of_use = outlook.can_finish || outlook.has_checkpoint || outlook.key.is_some();
            doomed.push((is_closed && outlook.can_die && !is_of_use).then_some(outlook));
            // A key that cannot be avoided on the way in is as good as one that lies here.
            if group.iter().all(|&node| nodes[node].key.is_some()) {
                outlook.key = outlook.key.or(nodes[group[0]].key);
            }
            layout.largest = layout.largest.max(ground);
            if is_closed && ground > 0 {
                layout.dead_ends.push(DeadEnd {
                    has_start: group.contains(&0),
                    nodes: group,
                    outlook,
                    ground,
                });
            }
        }
        layout
    }
}
