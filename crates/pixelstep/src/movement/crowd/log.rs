//! What the bodies in a crowd met, for the report.

use alloc::vec::Vec;

use crate::movement::trail::{Leg, may_sense, sensors_on};
use crate::world::{Entry, Few, Slot};
use crate::{Encounter, Hit, Id, Side, World};

#[derive(Default)]
pub(super) struct Log {
    /// Sorted by `order`.
    pages: Vec<Page>,
}

/// What one body met.
struct Page {
    /// When the body was added.
    order: u64,
    encounter: Encounter,
    /// The encounter's sensors, sorted.
    known: Vec<Slot>,
}

impl Log {
    /// Notes the sensors on a leg of a body's way.
    pub(super) fn went(&mut self, world: &World, body: &Entry, leg: Leg) {
        if !may_sense(world, body, leg) {
            return;
        }
        let mut sensors = Few::new();
        let known = (self.find(body)).map_or(&[][..], |index| &self.pages[index].known);
        let is_new = |sensor: Id| known.binary_search(&sensor.slot).is_err();
        sensors_on(world, body, &[leg], is_new, |sensor| sensors.push(sensor));
        sensors.iter().for_each(|&sensor| self.touch(body, sensor));
    }

    pub(super) fn touch(&mut self, body: &Entry, sensor: Id) {
        let page = self.page(body);
        if let Err(index) = page.known.binary_search(&sensor.slot) {
            page.known.insert(index, sensor.slot);
            page.encounter.sensors.push(sensor);
        }
    }

    /// Notes what keeps a body from going towards `side`, if it is the first thing to stop it.
    pub(super) fn stopped(&mut self, world: &World, body: &Entry, side: Side) {
        let at = body.position;
        if let Some(id) =
            (world.obstacle(body, at, side)).or_else(|| world.slope_closed(body, at, side))
        {
            (self.page(body).encounter.blocked).get_or_insert(Hit { id, side });
        }
    }

    #[inline]
    pub(super) fn take(&mut self) -> Vec<Encounter> {
        if self.pages.is_empty() {
            return Vec::new();
        }
        self.pages.drain(..).map(|it| it.encounter).collect()
    }

    fn find(&self, body: &Entry) -> Result<usize, usize> {
        self.pages.binary_search_by_key(&body.order, |it| it.order)
    }

    fn page(&mut self, body: &Entry) -> &mut Page {
        let index = self.find(body).unwrap_or_else(|index| {
            let page = Page {
                order: body.order,
                encounter: Encounter {
                    body: body.id,
                    blocked: None,
                    sensors: Vec::new(),
                },
                known: Vec::new(),
            };
            self.pages.insert(index, page);
            index
        });
        &mut self.pages[index]
    }
}
