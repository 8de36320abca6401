//! How much a follower may still do in this tick. It is counted and not timed, so that a follower is
//! the same on every machine.

use crate::play::Player;

/// Playing a tick takes about as long as looking at this many edges of the graph.
const EDGES_IN_A_TICK: u64 = 32;
/// And taking a node from a queue, this many.
const EDGES_IN_A_NODE: u64 = 6;

/// In edges.
pub(super) struct Work(u64);

impl Work {
    pub(super) fn endless() -> Self {
        Self(u64::MAX)
    }

    pub(super) fn ticks(ticks: u32) -> Self {
        Self(u64::from(ticks) * EDGES_IN_A_TICK)
    }

    pub(super) fn is_spent(&self) -> bool {
        self.0 == 0
    }

    pub(super) fn visit(&mut self, edges: usize) {
        self.0 = self.0.saturating_sub(EDGES_IN_A_NODE + edges as u64);
    }

    /// Does something with a player, and counts the ticks that it plays.
    pub(super) fn play<T>(
        &mut self,
        player: &mut Player,
        play: impl FnOnce(&mut Player) -> T,
    ) -> T {
        let before = player.played;
        let result = play(player);
        self.0 = (self.0).saturating_sub((player.played - before + 1) * EDGES_IN_A_TICK);
        result
    }
}
