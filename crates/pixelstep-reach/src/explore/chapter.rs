//! What the body can do between taking one key and taking the next.

use std::sync::Arc;

use pixelstep::{Id, Input};

use super::Map;
use super::traps::Layout;
use crate::play::{Player, Stage};

/// How the body came to the start of a chapter.
#[derive(Clone, Default)]
pub(crate) struct Past {
    /// The number of the chapter before.
    pub parent: Option<usize>,
    pub route: Vec<Input>,
    pub is_over_roof: bool,
    /// The keys that it holds, in the order in which it took them, and the tick of the route for each.
    pub keys: Vec<Id>,
    pub key_ticks: Vec<u64>,
}

/// The map of one set of open locks, from the state in which the last key was taken.
pub(crate) struct Chapter {
    pub past: Past,
    pub stage: Arc<Stage>,
    pub map: Map,
    pub layout: Layout,
    /// As it is at the start.
    pub(super) player: Player,
}

impl Chapter {
    /// The map's number for the route to the key with this number in the stage.
    pub(super) fn target_of_key(&self, key: usize) -> usize {
        self.stage.targets.all.len() + key
    }

    pub(super) fn reaches(&self, key: Id) -> bool {
        let key = self.stage.game.keys.iter().position(|&it| it == key);
        key.is_some_and(|key| self.map.routes[self.target_of_key(key)].is_some())
    }

    /// The number of the key to take next: of those that leave the most ways open, the nearest.
    /// Each call leaves out the keys that are `passed`.
    pub(super) fn next_key(&self, passed: &[usize]) -> Option<usize> {
        let rank = |key: usize| {
            let target = self.target_of_key(key);
            let &(node, _) = self.map.routes[target].as_ref()?;
            let depth = usize::MAX - self.layout.group_of[node as usize];
            Some((depth, self.map.route_length(target), key))
        };
        let keys = (0..self.stage.game.keys.len()).filter(|key| !passed.contains(key));
        keys.filter_map(rank).min().map(|(.., key)| key)
    }

    /// Whether the route to a target, from the very start, stands on the level's top edge.
    pub(crate) fn is_over_roof(&self, target: usize) -> bool {
        self.past.is_over_roof
            || (self.map.stops(target)).any(|it| self.stage.is_on_roof(it.position))
    }

    pub(crate) fn reaches_exit(&self) -> bool {
        let mut targets = self.stage.targets.all.iter().zip(&self.map.routes);
        targets.any(|(target, route)| target.is_exit && route.is_some())
    }
}
