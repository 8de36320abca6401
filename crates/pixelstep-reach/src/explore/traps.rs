//! Finds the places that a body can neither leave nor die in.

use petgraph::algo::kosaraju_scc;
use petgraph::graph::DiGraph;

use crate::play::Stage;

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

/// The groups of nodes from which no edge leads out, and in which the body can neither die nor
/// finish.
///
/// The group with the start is no trap. With no way to finish the largest is none either, since it
/// may be all that there is to play.
pub(crate) fn trapped(stage: &Stage, map: &super::Map, can_finish: bool) -> Vec<Vec<usize>> {
    let nodes = &map.nodes;
    let groups = components(nodes.len(), |node| {
        nodes[node].edges.iter().map(|edge| edge.to)
    });
    let mut group_of = vec![0; nodes.len()];
    for (index, group) in groups.iter().enumerate() {
        group.iter().for_each(|&node| group_of[node] = index);
    }
    let ground = |group: &Vec<usize>| {
        group
            .iter()
            .filter(|&&it| nodes[it].place.is_restful() && !stage.is_on_roof(nodes[it].position))
            .count()
    };
    let largest = (0..groups.len()).max_by_key(|&index| ground(&groups[index]));
    let is_trap = |(index, group): &(usize, Vec<usize>)| {
        let is_closed = group.iter().map(|&node| &nodes[node]).all(|node| {
            !node.has_way_out
                && (node.edges.iter()).all(|edge| group_of[edge.to as usize] == *index)
        });
        is_closed
            && ground(group) > 0
            && group_of[0] != *index
            && (can_finish || largest != Some(*index))
    };
    (groups.into_iter().enumerate().filter(is_trap))
        .map(|(_, group)| group)
        .collect()
}
