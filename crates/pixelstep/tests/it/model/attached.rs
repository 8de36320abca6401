//! Bodies that hold on, and the parts of a vehicle.

use pixelstep::{Id, Kind};

use super::stacks::closure;
use super::thing::{Hold, dot};
use super::{Model, Thing, Xy, minus, towards};

/// A body that is behind its anchor, and the way that it cannot go.
type Stopped = (usize, usize, Xy);

impl Model {
    pub(crate) fn attach(&mut self, id: Id, to: Option<Id>, fastens: bool) {
        let thing = self.index(id);
        self.things[thing].anchor = to.map(|to| {
            let offset = minus(self.things[thing].at, self.things[self.index(to)].at);
            let is_fastened = fastens && self.things[thing].kind.is_body();
            (
                to,
                if is_fastened {
                    Hold::At(offset)
                } else {
                    Hold::Loose
                },
            )
        });
    }

    pub(super) fn anchor(&self, thing: usize) -> Option<usize> {
        self.things[thing].anchor.map(|(id, _)| self.index(id))
    }

    pub(super) fn attached_to(&self, anchor: usize) -> Vec<usize> {
        self.all(|thing| {
            thing
                .anchor
                .is_some_and(|it| it.0 == self.things[anchor].id)
        })
    }

    /// A platform and its parts, in the order of adding.
    pub(super) fn vehicle(&self, platform: usize) -> Vec<usize> {
        let mut parts = closure(platform, |part| {
            let mut parts = self.attached_to(part);
            parts.retain(|&it| !self.things[it].kind.is_body());
            parts
        });
        parts.sort();
        parts
    }

    /// A part goes as fast as itself and all that it is a part of, as far as those `count`.
    pub(super) fn velocity(
        &self,
        thing: usize,
        counts: impl Fn(&Thing) -> bool + Copy,
    ) -> [i32; 2] {
        let it = &self.things[thing];
        let whole = self.anchor(thing).filter(|_| !it.kind.is_body());
        let [x, y] = whole.map_or([0, 0], |whole| self.velocity(whole, counts));
        let [own_x, own_y] = it
            .motion
            .velocity
            .map(|speed| i32::from(counts(it)) * speed);
        [x + own_x, y + own_y]
    }

    /// A rider of a solid body that has another down holds on until the step ends.
    pub(super) fn hold_clingers(&mut self, carrier: usize) {
        let it = self.things[carrier].clone();
        let clingers = self.all(|body| {
            matches!(it.kind, Kind::SolidBody | Kind::PushableBody)
                && !it.rules.is_top_down()
                && (body.kind.is_body() && body.anchor.is_none() && it.holds(body))
                && dot(body.down, it.down) <= 0
                && (body.kind == Kind::Body || dot(body.down, it.down) == 0)
        });
        for body in clingers {
            if self.leader != Some(body) && self.boards(body, carrier) {
                self.things[body].anchor = Some((it.id, Hold::Clinging));
            }
        }
    }

    /// A body's load steps before it, as its riders do, if any of that could block it.
    pub(super) fn add_load(&self, bearer: usize, way: Xy, riders: &mut Vec<usize>) {
        let load = closure(bearer, |member| {
            let mut load = self.attached_to(member);
            load.retain(|&it| self.leader != Some(it));
            load
        });
        if (load[1..].iter()).any(|&it| self.things[it].blocks(&self.things[bearer])) {
            riders.retain(|rider| !load[1..].contains(rider));
            riders.extend(&load[1..]);
        }
        let has_gone = |rider| {
            let mut legs = self.diary.legs.iter();
            legs.any(|&(thing, from, to)| thing == rider && dot(minus(to, from), way) > 0)
        };
        riders.retain(|&rider| self.attached_to(bearer).is_empty() || !has_gone(rider));
    }

    /// Whether a load goes down with its bearer, through one-ways too.
    pub(super) fn passes_planks(&self, load: usize, way: Xy) -> bool {
        let Some((id, hold)) = self.things[load].anchor else {
            return false;
        };
        let bearer = self.index(id);
        let feet = |body: usize| {
            let body = &self.things[body];
            body.pixels_at(body.at).map(|pixel| dot(pixel, way)).max()
        };
        (self.things[bearer].kind.is_body() && self.things[bearer].down == way)
            && self.leader != Some(load)
            && match hold {
                Hold::Loose => feet(load) < feet(bearer),
                Hold::At(_) => true,
                Hold::Clinging => false,
            }
    }

    /// Has the bodies that hold on to what moved in this step make up the distance.
    pub(super) fn tow(&mut self) {
        let (mut done, mut stopped, mut any_arrived) = (Vec::new(), Vec::<Stopped>::new(), false);
        loop {
            let mut movers = self.diary.legs.iter().map(|leg| leg.0);
            let pairs = if let Some(anchor) = movers.find(|thing| !done.contains(thing)) {
                done.push(anchor);
                self.in_tow(anchor)
            } else if std::mem::take(&mut any_arrived) {
                stopped.drain(..).map(|it| (it.0, it.1)).collect()
            } else if stopped.iter().any(|it| self.tow_together(it, &stopped)) {
                any_arrived = true;
                continue;
            } else {
                break;
            };
            for (body, anchor) in pairs {
                match self.catch_up(body, anchor) {
                    Ok(()) => any_arrived = true,
                    Err(way) => stopped.push((body, anchor, way)),
                }
            }
        }
        let stops = stopped.into_iter().map(|(body, _, way)| (body, way));
        self.diary.stops.extend(stops);
    }

    fn in_tow(&self, anchor: usize) -> Vec<(usize, usize)> {
        let Some(&way) = self.ways(anchor, self.gone(anchor)).first() else {
            return Vec::new();
        };
        let mut bodies = self.attached_to(anchor);
        bodies.retain(|&body| {
            self.things[body].kind.is_body() && self.leader != Some(body) && !self.is_stuck(body)
        });
        let bodies = self.front_first(bodies, way).into_iter();
        bodies.map(|body| (body, anchor)).collect()
    }

    /// How far a thing has gone in this step.
    fn gone(&self, thing: usize) -> Xy {
        let first = self.diary.legs.iter().find(|leg| leg.0 == thing);
        first.map_or((0, 0), |leg| minus(self.things[thing].at, leg.1))
    }

    /// The ways that a `distance` has in it: across a thing's down, and then along it.
    fn ways(&self, thing: usize, (dx, dy): Xy) -> Vec<Xy> {
        let mut ways = vec![(dx.signum(), 0), (0, dy.signum())];
        ways.retain(|&way| way != (0, 0));
        ways.sort_by_key(|&way| dot(way, self.things[thing].down).abs());
        ways
    }

    fn catch_up(&mut self, body: usize, anchor: usize) -> Result<(), Xy> {
        let mut left = match self.things[body].anchor {
            Some((_, Hold::At(offset))) => minus(
                towards(self.things[anchor].at, offset, 1),
                self.things[body].at,
            ),
            _ => minus(self.gone(anchor), self.gone(body)),
        };
        while let ways @ [first, ..] = &self.ways(body, left)[..] {
            let gone = ways.iter().find(|&&way| self.shift(body, way));
            self.settle();
            left = minus(left, *gone.ok_or(*first)?);
        }
        Ok(())
    }

    /// Bodies that block each other, each waiting for the other, go a pixel on as the load of one.
    fn tow_together(&mut self, &(body, _, way): &Stopped, stopped: &[Stopped]) -> bool {
        let chain = |thing| closure(thing, |link| Vec::from_iter(self.anchor(link)));
        let is_stopped = |link: &usize| stopped.iter().any(|it| (it.0, it.2) == (*link, way));
        let row = self.column(body, way).unwrap_or_default().into_iter();
        let others: Vec<_> = (row.filter_map(|member| chain(member).into_iter().find(is_stopped)))
            .filter(|&other| other != body)
            .collect();
        let anchors = self.anchor(body).map(chain).unwrap_or_default();
        if others.is_empty() || anchors.iter().any(|it| *it == body || others.contains(it)) {
            return false;
        }
        let before: Vec<_> = self.things.iter().map(|thing| thing.anchor).collect();
        for other in others {
            self.things[other].anchor = Some((self.things[body].id, Hold::Clinging));
        }
        let went = self.shift(body, way);
        self.settle();
        for (thing, anchor) in self.things.iter_mut().zip(before) {
            thing.anchor = anchor;
        }
        went
    }
}
