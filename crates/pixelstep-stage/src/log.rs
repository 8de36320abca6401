//! Writing a tick's events.

use pixelstep::{Encounter, Id, Point};
use pixelstep_levels::Object;

use crate::room::{Origin, Source};
use crate::streaming::only_in;
use crate::{Error, Event, EventKind, Hero, Stage};

/// What a tick has seen so far.
#[derive(Default)]
pub(crate) struct Log {
    pub events: Vec<Event>,
    /// Each hero's body that a lift has crushed, with that lift.
    pub crushes: Vec<(Id, Id)>,
    /// Each body that has met a sensor other than by its own move, with that sensor.
    pub touches: Vec<(Id, Id)>,
}

impl Log {
    #[inline]
    pub(crate) fn note(&mut self, encounters: &[Encounter]) {
        for encounter in encounters {
            (self.touches).extend(
                encounter
                    .sensors
                    .iter()
                    .map(|&sensor| (encounter.body, sensor)),
            );
        }
    }
}

impl Stage {
    /// The object that an event's collider was made from, with its name and its properties.
    pub fn object(&self, event: &Event) -> Option<&Object> {
        let (room, origin) = (event.room, Origin::Object(event.object?));
        self.rooms.object(Source { room, origin })
    }

    pub(crate) fn report_controller(&self, number: usize, log: &mut Log) -> Result<(), Error> {
        let hero = self.hero(number)?;
        let did = hero.controller.events();
        let kinds = [
            (EventKind::Jumped, did.jumped.is_some(), None),
            (EventKind::Dashed, did.dashed, None),
            (EventKind::Dropped, did.dropped, None),
            (EventKind::Grabbed, did.grabbed.is_some(), did.grabbed),
            (EventKind::Bumped, did.bumped.is_some(), did.bumped),
            (EventKind::Landed, did.landed.is_some(), hero.moved.floor),
        ];
        for (kind, _, collider) in kinds.into_iter().filter(|&(_, happened, _)| happened) {
            self.report(log, kind, number, collider);
        }
        Ok(())
    }

    /// Rooms also come and go between ticks, as after a teleport, so this compares.
    pub(crate) fn report_rooms(&mut self, log: &mut Log) {
        let (loaded, reported) = (&self.things.loaded, &self.things.reported);
        if loaded == reported {
            return;
        }
        let gone = only_in(reported, loaded).map(|room| (EventKind::RoomUnloaded, room));
        let come = only_in(loaded, reported).map(|room| (EventKind::RoomLoaded, room));
        for (kind, room) in gone.chain(come) {
            let bounds = self.rooms.all[room].bounds;
            log.events
                .push(self.event(kind, None, room, Point::new(bounds.x, bounds.y)));
        }
        self.things_mut().reported = self.things.loaded.clone();
    }

    pub(crate) fn report(
        &self,
        log: &mut Log,
        kind: EventKind,
        number: usize,
        collider: Option<Id>,
    ) {
        if let Some(Hero { room, moved, .. }) = &self.heroes[number] {
            let event = self.event(kind, collider, *room, moved.position);
            log.events.push(Event {
                hero: Some(number),
                ..event
            });
        }
    }

    pub(crate) fn event(
        &self,
        kind: EventKind,
        collider: Option<Id>,
        room: usize,
        position: Point,
    ) -> Event {
        let thing = collider
            .and_then(|id| self.things.known.get(&id).copied())
            .unwrap_or_default();
        Event {
            kind,
            hero: None,
            collider,
            role: thing.role,
            room: thing.source.map_or(room, |source| source.room),
            object: thing.source.and_then(object_number),
            position,
        }
    }
}

pub(crate) fn object_number(source: Source) -> Option<usize> {
    match source.origin {
        Origin::Object(number) => Some(number),
        _ => None,
    }
}
