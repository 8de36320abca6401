//! What the bodies in a crowd met, for the report.

use alloc::collections::{BTreeMap, BTreeSet};
use alloc::vec::Vec;

use crate::world::{Entry, Slot};
use crate::{Encounter, Hit, Id};

#[derive(Default)]
pub(super) struct Log {
    /// By when the body was added.
    encounters: BTreeMap<u64, Encounter>,
    /// Each body with each of its sensors.
    touches: BTreeSet<(Slot, Slot)>,
}

impl Log {
    pub(super) fn has_touch(&self, body: &Entry, sensor: Id) -> bool {
        self.touches.contains(&(body.id.slot, sensor.slot))
    }

    pub(super) fn touch(&mut self, body: &Entry, sensor: Id) {
        if self.touches.insert((body.id.slot, sensor.slot)) {
            self.encounter(body).sensors.push(sensor);
        }
    }

    pub(super) fn block(&mut self, body: &Entry, hit: Hit) {
        self.encounter(body).blocked.get_or_insert(hit);
    }

    #[inline]
    pub(super) fn take(&mut self) -> Vec<Encounter> {
        if self.encounters.is_empty() {
            return Vec::new();
        }
        core::mem::take(self).encounters.into_values().collect()
    }

    fn encounter(&mut self, body: &Entry) -> &mut Encounter {
        self.encounters.entry(body.order).or_insert(Encounter {
            body: body.id,
            blocked: None,
            sensors: Vec::new(),
        })
    }
}
