//! What the bodies in a crowd met, for the report.

use alloc::collections::{BTreeMap, BTreeSet};
use alloc::vec::Vec;

use crate::movement::trail::{Leg, may_sense, sensors_on};
use crate::world::{Entry, Few, Slot};
use crate::{Encounter, Hit, Id, Side, World};

#[derive(Default)]
pub(super) struct Log {
    /// By when the body was added.
    encounters: BTreeMap<u64, Encounter>,
    /// Each body with each of its sensors.
    touches: BTreeSet<(Slot, Slot)>,
}

impl Log {
    /// Notes the sensors on a leg of a body's way.
    pub(super) fn went(&mut self, world: &World, body: &Entry, leg: Leg) {
        if !may_sense(world, body, leg) {
            return;
        }
        let mut sensors = Few::new();
        let is_new = |sensor: Id| !self.touches.contains(&(body.id.slot, sensor.slot));
        sensors_on(world, body, &[leg], is_new, |sensor| sensors.push(sensor));
        sensors.iter().for_each(|&sensor| self.touch(body, sensor));
    }

    pub(super) fn touch(&mut self, body: &Entry, sensor: Id) {
        if self.touches.insert((body.id.slot, sensor.slot)) {
            self.encounter(body).sensors.push(sensor);
        }
    }

    /// Notes what keeps a body from going towards `side`, if it is the first thing to stop it.
    pub(super) fn stopped(&mut self, world: &World, body: &Entry, side: Side) {
        let at = body.position;
        if let Some(id) =
            (world.obstacle(body, at, side)).or_else(|| world.slope_closed(body, at, side))
        {
            self.encounter(body).blocked.get_or_insert(Hit { id, side });
        }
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
