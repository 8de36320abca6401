//! What a world's last move met.

use pixelstep::{Encounter, Id};

/// The lists of the last move, which stay until the next so that a short buffer loses nothing.
#[derive(Default)]
pub(crate) struct Met {
    pub(crate) sensors: Vec<Id>,
    pub(crate) crushed: Vec<Id>,
    pub(crate) encounters: Vec<Encounter>,
}

impl Met {
    /// Gives the counts of sensors and of encounters.
    #[inline(always)]
    pub(crate) fn keep(&mut self, sensors: Vec<Id>, encounters: Vec<Encounter>) -> (u32, u32) {
        let kept = self.sensors.len() | self.crushed.len() | self.encounters.len();
        // Most moves meet nothing, and then there is nothing to store or to free.
        if kept | sensors.capacity() | encounters.capacity() == 0 {
            std::mem::forget((sensors, encounters));
            return (0, 0);
        }
        let new = Self {
            sensors,
            crushed: Vec::new(),
            encounters,
        };
        drop(std::mem::replace(self, new));
        self.counts()
    }

    #[cold]
    #[inline(never)]
    fn counts(&self) -> (u32, u32) {
        let each =
            (self.encounters.iter()).map(|it| it.sensors.len() + usize::from(it.blocked.is_some()));
        (self.sensors.len() as u32, each.sum::<usize>() as u32)
    }
}
