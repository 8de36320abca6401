//! What stops what. Each rule of contact is written here, once, and all is in the world's axes.

mod barrier;
mod ramp;
mod vote;

pub(crate) use self::barrier::Barrier;
pub(crate) use self::ramp::STEEPEST_RAMP;
use crate::geometry::Bounds;
use crate::world::{Entry, Footing, Kinds, Slots};
use crate::{Id, Kind, Point, Side, World};

impl Kind {
    /// What stops a collider of this kind from every side.
    #[inline]
    pub(crate) fn blockers(self) -> Kinds {
        match self {
            Self::SolidBody | Self::PushableBody => Kinds::BLOCKING | Kinds::BODIES,
            _ => Kinds::BLOCKING,
        }
    }

    /// The bodies that a collider of this kind can stop.
    #[inline]
    pub(crate) fn stopped_bodies(self) -> Kinds {
        match self {
            Self::Body => Kinds::SOLID_BODIES,
            _ => Kinds::BODIES,
        }
    }
}

impl Entry {
    /// The part of `body` that this collider could stop, where that part would be a pixel towards
    /// `side` from `at`. A solid stops all of a body. A one-way stops only the leading edge, and
    /// only on the way to the one-way's own down.
    #[inline]
    pub(crate) fn part_it_stops(&self, body: &Self, at: Point, side: Side) -> Option<Bounds> {
        let there = at.towards(side, 1);
        if self.kind == Kind::OneWay {
            let is_dropped_through = body.motion.dropping && side == body.down;
            (side == self.down && !is_dropped_through).then(|| body.edge(there, side))
        } else {
            let blocks = body.kind.blockers().has(self.kind);
            blocks.then(|| body.shape.at(there).frame)
        }
    }

    /// Whether it keeps `body` at `at` from going a pixel towards `side`.
    #[inline]
    pub(crate) fn stops(&self, body: &Self, at: Point, side: Side) -> bool {
        self.meets(body) && self.is_in_way(body, at, side)
    }

    /// As [`stops`](Self::stops), whatever their layers.
    #[inline]
    pub(crate) fn is_in_way(&self, body: &Self, at: Point, side: Side) -> bool {
        let there = body.shape.at(at.towards(side, 1));
        if self.kind == Kind::OneWay {
            there.frame.overlaps(self.placed().frame) && self.surface_stops(body, at, side)
        } else {
            self.part_it_stops(body, at, side).is_some() && there.overlaps(self.placed())
        }
    }

    #[inline(never)]
    fn surface_stops(&self, body: &Self, at: Point, side: Side) -> bool {
        let there = body.shape.at(at.towards(side, 1));
        (self.part_it_stops(body, at, side))
            .is_some_and(|part| Barrier::of(self).touches(there, part))
    }

    /// Whether it keeps `body` from going down a pixel.
    #[inline]
    pub(crate) fn holds(&self, body: &Self) -> bool {
        self.stops(body, body.position, body.down)
    }
}

impl World {
    /// Whether any collider of `kinds` keeps `body` at `at` from going a pixel towards `side`.
    pub(crate) fn is_stopped(&self, body: &Entry, at: Point, side: Side, kinds: Kinds) -> bool {
        let area = body.shape.at(at.towards(side, 1)).frame;
        self.any_near(body, kinds, area, |other| other.stops(body, at, side))
    }

    /// The colliders `among` those kinds that `entry` may not overlap, and would at `at`, in no
    /// defined order.
    #[inline]
    pub(crate) fn blockers(&self, entry: &Entry, at: Point, among: Kinds) -> Slots {
        let (placed, mut found) = (entry.shape.at(at), Slots::new());
        self.visit_near(
            entry,
            entry.kind.blockers() & among,
            placed.frame,
            |other| {
                if placed.overlaps(other.placed()) {
                    found.push(other.id.slot);
                }
            },
        );
        found
    }

    /// The one of all the [`blockers`](Self::blockers) that was added last.
    pub(crate) fn blocker(&self, entry: &Entry, at: Point) -> Option<Id> {
        let blockers = self.blockers(entry, at, Kinds::ALL);
        let blockers = blockers.iter().map(|&slot| &self.entries[slot]);
        blockers
            .max_by_key(|other| other.order)
            .map(|other| other.id)
    }

    /// A body rides its floor for as long as that holds it, and then whatever else does.
    pub(crate) fn ridden_by(&self, body: &Entry) -> Option<Id> {
        match body.motion.footing {
            _ if !body.may_ride() => None,
            Footing::On(floor) if self.entry(floor).is_ok_and(|floor| floor.holds(body)) => {
                Some(floor)
            }
            _ => self.obstacle(body, body.position, body.down),
        }
    }

    /// The surface speed of what a body rides.
    #[inline(never)]
    pub(crate) fn belt_under(&self, body: &Entry) -> i32 {
        let floor = self.ridden_by(body);
        floor.map_or(0, |floor| self.entries[floor.slot].surface_speed)
    }
}

impl Entry {
    /// Whether this collider takes along the bodies that ride it.
    #[inline]
    pub(crate) fn can_carry(&self) -> bool {
        !self.kind.is_body() || !self.rules.is_top_down()
    }

    /// Whether a body is in a drop that began on `one_way`.
    pub(crate) fn drops_through(&self, one_way: &Self) -> bool {
        let mut spots = self.drop_began.iter().flat_map(|spots| spots.iter());
        self.motion.follows_drop && spots.any(|spot| spot.one_way == one_way.id)
    }

    /// Whether a body rides what holds it.
    #[inline]
    pub(crate) fn may_ride(&self) -> bool {
        self.motion.footing != Footing::Airborne && !self.rules.is_top_down()
    }
}
