//! What bodies meet while another's move takes them along.

use pixelstep::{Encounter, Id, Kind, Side};

use super::axes::side;
use super::{Model, Xy, line};
use crate::turned::Symmetry;

/// An [`Encounter`] that a test can build.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Met {
    body: Id,
    blocked: Option<(Id, Side)>,
    sensors: Vec<Id>,
}

impl From<Encounter> for Met {
    fn from(encounter: Encounter) -> Self {
        Self {
            body: encounter.body,
            blocked: encounter.blocked.map(|hit| (hit.id, hit.side)),
            sensors: encounter.sensors,
        }
    }
}

#[derive(Clone, Default)]
pub(super) struct Diary {
    /// Each thing that has moved in this step, from where and to where.
    pub legs: Vec<(usize, Xy, Xy)>,
    /// Each body that could not come along in this step, and which way.
    pub stops: Vec<(usize, Xy)>,
    /// What the steps before came to.
    pub met: Vec<Met>,
}

impl Diary {
    pub(super) fn turn_by(&mut self, by: Symmetry) {
        for (_, from, to) in &mut self.legs {
            (*from, *to) = (by.xy(*from), by.xy(*to));
        }
        self.stops.iter_mut().for_each(|it| it.1 = by.xy(it.1));
        let hits = self.met.iter_mut().filter_map(|it| it.blocked.as_mut());
        hits.for_each(|hit| hit.1 = by.side(hit.1));
    }
}

impl Model {
    /// Sums up a step, once everything has moved.
    pub(super) fn close_diary(&mut self) {
        let bodies = self.all(|thing| thing.kind.is_body());
        let leader = self.leader;
        let counts = |body| bodies.contains(&body) && leader != Some(body);
        for (body, from, to) in std::mem::take(&mut self.diary.legs) {
            for at in line(from, to).into_iter().filter(|_| counts(body)) {
                for sensor in self.sensors_at(body, at) {
                    self.touch(body, sensor);
                }
            }
        }
        for (body, way) in std::mem::take(&mut self.diary.stops) {
            let obstacle = self.obstacle(&self.things[body], self.things[body].at, way);
            if let Some(id) = obstacle.filter(|_| counts(body)) {
                self.met(body).blocked.get_or_insert((id, side(way)));
            }
        }
    }

    pub(super) fn sensors_at(&self, body: usize, at: Xy) -> Vec<usize> {
        self.all(|other| other.kind == Kind::Sensor && other.overlaps(&self.things[body], at))
    }

    pub(super) fn touch(&mut self, body: usize, sensor: usize) {
        let (sensor, met) = (self.things[sensor].id, self.met(body));
        if !met.sensors.contains(&sensor) {
            met.sensors.push(sensor);
        }
    }

    /// In the order in which the bodies were added.
    pub(super) fn take_encounters(&mut self) -> Vec<Met> {
        let mut met = std::mem::take(&mut self.diary.met);
        met.sort_by_key(|it| self.index(it.body));
        met
    }

    fn met(&mut self, body: usize) -> &mut Met {
        let (body, all) = (self.things[body].id, &mut self.diary.met);
        if all.iter().all(|it| it.body != body) {
            all.push(Met {
                body,
                blocked: None,
                sensors: Vec::new(),
            });
        }
        all.iter_mut().find(|it| it.body == body).unwrap()
    }
}
