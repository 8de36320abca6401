//! The limits on a search.

use super::Map;
use crate::play::Stage;

// What each thing takes, with room for its table to grow. These are not `size_of`, so that a
// search stops at the same point on every processor.
const GROUND_BYTES: u64 = 48;
const NODE_BYTES: u64 = 280;
const EDGE_BYTES: u64 = 48;
const WAITING_BYTES: u64 = 1000;
const MARK_BYTES: u64 = 28;

/// How much work a search may do. It is counted and not timed, so the result is the same on every
/// machine. A search can pass it by one last step.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Budget {
    ticks: u64,
    megabytes: u32,
}

impl Budget {
    /// 60 million ticks and 200 MB.
    pub const fn default() -> Self {
        Self {
            ticks: 60_000_000,
            megabytes: 200,
        }
    }

    /// Sets how many ticks it may play.
    #[must_use]
    pub const fn with_ticks(self, ticks: u64) -> Self {
        Self { ticks, ..self }
    }

    /// Sets how much memory it may take, besides the level's own.
    #[must_use]
    pub const fn with_megabytes(self, megabytes: u32) -> Self {
        Self { megabytes, ..self }
    }

    /// See [`with_ticks`](Self::with_ticks).
    pub const fn ticks(self) -> u64 {
        self.ticks
    }

    /// See [`with_megabytes`](Self::with_megabytes).
    pub const fn megabytes(self) -> u32 {
        self.megabytes
    }

    /// What is left of it.
    pub(super) fn less(self, ticks: u64, bytes: u64) -> Self {
        Self {
            ticks: self.ticks.saturating_sub(ticks),
            megabytes: (self.bytes().saturating_sub(bytes) / 1_000_000) as u32,
        }
    }

    /// Finding the ground may take half.
    pub(super) fn survey_steps(self) -> u64 {
        self.ticks.min(self.bytes() / GROUND_BYTES) / 2
    }

    pub(super) fn share(self, ticks: u64, bytes: u64) -> f32 {
        let share = |used: u64, most: u64| (used + 1) as f64 / most as f64;
        share(ticks, self.ticks).max(share(bytes, self.bytes())) as f32
    }

    fn bytes(self) -> u64 {
        u64::from(self.megabytes) * 1_000_000
    }
}

impl Default for Budget {
    fn default() -> Self {
        Self::default()
    }
}

pub(super) fn bytes(stage: &Stage, map: &Map, waiting: usize, marks: usize) -> u64 {
    let counts = [
        (stage.survey.len(), GROUND_BYTES),
        (map.nodes.len(), NODE_BYTES),
        (map.edge_count, EDGE_BYTES),
        (waiting, WAITING_BYTES),
        (marks, MARK_BYTES),
    ];
    counts
        .iter()
        .map(|&(count, each)| count as u64 * each)
        .sum()
}
