//! Choosing where to start in a level that does not say.

use std::cmp::Reverse;

use pixelstep::Point;

use super::Graph;
use crate::explore::components;
use crate::play::Surface;
use crate::sorted::sorted;

/// Only so many of the largest parts of a level are compared.
const CANDIDATES: usize = 48;

impl Graph {
    /// A position for the body from which it can reach about as much ground as from any other.
    /// Among those, it is in the largest part of the level that the body can roam. So it is not in a
    /// sealed room, nor on a ledge with no way back. `None` if there is no ground.
    pub fn best_start(&self) -> Option<Point> {
        let survey = &self.stage.survey;
        let stretch = |node: usize| match self.places[node].surface {
            Surface::Stretch(it) if (it as usize) < survey.first_crawlway => Some(it as usize),
            _ => None,
        };
        let stretches = |nodes: &mut dyn Iterator<Item = usize>| {
            let mut found: Vec<_> = sorted(nodes.filter_map(stretch)).collect();
            found.dedup();
            found
        };
        let length =
            |found: &[usize]| -> usize { found.iter().map(|&it| survey.stretches[it].len()).sum() };

        let groups = components(self.places.len(), |node| {
            self.edges[node].iter().map(|edge| edge.to)
        });
        // A lone node may be a landing that slides off its ledge.
        let parts = (groups.iter().enumerate())
            .filter(|(_, group)| group.iter().any(|&node| self.places[node].is_restful()))
            .map(|(index, group)| (index, stretches(&mut group.iter().copied())));
        let parts: Vec<_> = sorted(parts.map(|(index, own)| (Reverse(length(&own)), index, own)))
            .map(|(_, index, own)| (groups[index][0], own))
            .take(CANDIDATES)
            .collect();
        let reach = |&(node, _): &(usize, _)| {
            let is_reached = self.reachable_from(node as u32);
            length(&stretches(
                &mut (0..is_reached.len()).filter(|&it| is_reached[it]),
            ))
        };
        let reaches: Vec<_> = parts.iter().map(reach).collect();
        let most = reaches.iter().max()?;
        let (_, own) = &parts[reaches.iter().position(|reach| reach * 10 >= most * 9)?];
        let ground =
            (own.iter().map(|&it| &survey.stretches[it])).min_by_key(|it| Reverse(it.len()))?;
        Some(ground[(ground.len() / 2).min(4 * self.stage.scale.cell as usize)])
    }
}
