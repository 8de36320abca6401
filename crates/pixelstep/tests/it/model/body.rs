//! A body's own move.

use pixelstep::{Id, Kind, Moved, Side, Velocity};

use super::crowd::{Gait, Stop};
use super::thing::Motion;
use super::{Model, PIXEL, Thing, Xy, line};

/// A [`Moved`] that a test can build.
#[derive(Debug, Default, PartialEq)]
pub(crate) struct Outcome {
    position: Xy,
    floor: Option<Id>,
    blocked_x: Option<(Id, Side)>,
    blocked_y: Option<(Id, Side)>,
    at_ledge: bool,
    stuck: bool,
    sensors: Vec<Id>,
}

impl From<Moved> for Outcome {
    fn from(moved: Moved) -> Self {
        let [blocked_x, blocked_y] =
            [moved.blocked_x, moved.blocked_y].map(|hit| hit.map(|hit| (hit.id, hit.side)));
        let Moved {
            position,
            floor,
            at_ledge,
            stuck,
            sensors,
            ..
        } = moved;
        Self {
            position: (position.x, position.y),
            floor,
            blocked_x,
            blocked_y,
            at_ledge,
            stuck,
            sensors,
        }
    }
}

impl Model {
    pub(crate) fn move_body(&mut self, id: Id, velocity: Velocity) -> Outcome {
        self.travel(id, velocity, |walk| {
            walk.vertically();
            walk.horizontally();
        })
    }

    pub(crate) fn move_straight(&mut self, id: Id, velocity: Velocity) -> Outcome {
        self.travel(id, velocity, |walk| walk.straight())
    }

    fn travel(&mut self, id: Id, velocity: Velocity, path: fn(&mut Walk)) -> Outcome {
        let (index, [vx, vy]) = (self.index(id), velocity.to_bits());
        self.leader = Some(index);
        let mut walk = Walk {
            model: self,
            index,
            vx,
            vy,
            out: Outcome::default(),
        };
        walk.motion().velocity = [vx, vy];
        walk.motion().dropping &= vy >= 0;
        walk.arrive();
        walk.out.stuck = walk.model.is_stuck(index);
        if walk.out.stuck && !walk.body().rules.is_classic() {
            walk.motion().velocity = [0, 0];
        } else {
            path(&mut walk);
            walk.model.settle();
            if vy >= 0 && walk.model.can_stand(walk.body(), walk.body().at) {
                walk.out.floor = walk.model.holder(walk.body());
            }
        }
        walk.motion().floor = Some(walk.out.floor);
        let out = Outcome {
            position: walk.body().at,
            ..walk.out
        };
        self.leader = None;
        out
    }

    pub(crate) fn drop_through(&mut self, id: Id) -> bool {
        let index = self.index(id);
        let body = &self.things[index];
        let drops =
            self.is_on_one_way(body, body.at) && self.is_free(body, (body.at.0, body.at.1 + 1));
        if drops {
            let motion = &mut self.things[index].motion;
            (motion.dropping, motion.floor) = (true, Some(None));
        }
        drops
    }
}

struct Walk<'a> {
    model: &'a mut Model,
    index: usize,
    vx: i32,
    vy: i32,
    out: Outcome,
}

impl Walk<'_> {
    fn body(&self) -> &Thing {
        &self.model.things[self.index]
    }

    fn motion(&mut self) -> &mut Motion {
        &mut self.model.things[self.index].motion
    }

    fn vertically(&mut self) {
        let vy = self.vy;
        let pixels = self.motion().take_pixels(1, vy).abs();
        let mut allowance = i32::from(self.body().rules.corner_nudge());
        let got_through = match (self.vy.signum(), pixels) {
            (0, _) => true,
            // Too slow for a pixel, it is still told whether the next one is blocked.
            (1, 0) => !self.model.can_stand(self.body(), self.body().at),
            (_, 0) => self.model.clone().lift(self.index) || self.nudge(allowance).is_some(),
            (1, _) => (0..pixels).all(|_| self.fall() || self.slide() && self.fall()),
            _ => (0..pixels).all(|_| self.rise_round_corners(&mut allowance)),
        };
        if !got_through {
            self.hit((0, self.vy.signum()), None);
        }
    }

    fn slide(&mut self) -> bool {
        let way = self.model.slide(self.body(), self.body().at);
        way.is_some_and(|way| self.shift(way))
    }

    fn rise_round_corners(&mut self, allowance: &mut i32) -> bool {
        while !self.rise() {
            match self.nudge(*allowance) {
                Some(shift) if (0..shift.abs()).all(|_| self.shift(shift.signum())) => {
                    *allowance -= shift.abs();
                }
                _ => return false,
            }
        }
        true
    }

    /// Its riders come along, so they are no ceiling.
    fn nudge(&self, allowance: i32) -> Option<i32> {
        let riders = self.model.clone().riders(self.index);
        self.model
            .without(&riders)
            .nudge(self.body(), self.vx, allowance)
    }

    fn horizontally(&mut self) {
        let (rules, way) = (self.body().rules, self.vx.signum());
        let gait = Gait {
            way,
            may_walk: self.vy >= 0,
            stops_at_ledges: rules.stop_at_ledges(),
            ..Gait::default()
        };
        let (vx, sign) = (i64::from(self.vx), i64::from(way));
        if self.motion().fraction[0].signum() != sign {
            self.motion().fraction[0] %= PIXEL;
        }
        self.motion().fraction[0] += vx;
        // The first step is tried even if it is not due, to tell whether it is blocked.
        let mut first = way != 0;
        while std::mem::take(&mut first) || self.motion().fraction[0] * sign >= PIXEL {
            let mut then = self.model.clone();
            let (before, after) = match then.cross(self.index, gait) {
                Ok(step) => step,
                Err(stop) => {
                    self.out.at_ledge = stop == Stop::Ledge;
                    let roof = (stop == Stop::Roof).then(|| self.roof(way));
                    return self.hit((way, 0), roof);
                }
            };
            let dy = before + after;
            let rate = if dy < 0 {
                rules.uphill_cost()
            } else {
                rules.downhill_cost()
            };
            let cost = PIXEL + (rate * PIXEL as f32) as i64 * i64::from(dy.abs());
            if self.motion().fraction[0] * sign < cost {
                return;
            }
            let (x, y) = self.body().at;
            *self.model = then;
            self.model.settle();
            self.motion().fraction[0] -= cost * sign;
            let (old, new) = ((x, y + before), (x + way, y + before));
            for at in [line((x, y), old), line(new, self.body().at)].concat() {
                self.sense(at);
            }
            self.arrive();
        }
    }

    fn straight(&mut self) {
        self.motion().fraction[0] %= PIXEL;
        let [dx, dy] =
            [(0, self.vx), (1, self.vy)].map(|(axis, v)| self.motion().take_pixels(axis, v));
        for pair in line((0, 0), (dx, dy)).windows(2) {
            let pixel = (pair[1].0 - pair[0].0, pair[1].1 - pair[0].1);
            let (body, at) = (self.body(), self.body().at);
            let is_crossed =
                |ramp: &&Thing| self.vy > 0 && pixel.1 == 0 && ramp.is_crossed(body, at, pixel.0);
            let ramp = self
                .model
                .things
                .iter()
                .rfind(is_crossed)
                .map(|ramp| ramp.id);
            let went = match pixel {
                _ if ramp.is_some() => false,
                (0, 1) => self.fall(),
                (0, _) => self.rise(),
                (way, _) => self.shift(way),
            };
            if !went {
                self.hit(pixel, ramp);
                (self.motion().fraction, self.motion().velocity) = ([0, 0], [0, 0]);
                return;
            }
        }
    }

    fn fall(&mut self) -> bool {
        self.go(Model::lower)
    }

    fn rise(&mut self) -> bool {
        self.go(Model::lift)
    }

    fn shift(&mut self, way: i32) -> bool {
        let gait = Gait {
            way,
            level: true,
            ..Gait::default()
        };
        self.go(|model, body| model.cross(body, gait).is_ok())
    }

    /// Tries one pixel.
    fn go(&mut self, attempt: impl FnOnce(&mut Model, usize) -> bool) -> bool {
        let went = attempt(self.model, self.index);
        self.model.settle();
        self.arrive();
        went
    }

    /// The lowest thing that keeps it from rising in this column or the next.
    fn roof(&self, way: i32) -> Id {
        let (body, (x, y)) = (self.body(), self.body().at);
        let mut above = (1..=256).flat_map(|height| [(x, y - height), (x + way, y - height)]);
        above.find_map(|at| self.model.obstacle(body, at)).unwrap()
    }

    /// Reports what stopped it from going one pixel that way, which is `known` or else next to it.
    fn hit(&mut self, (dx, dy): Xy, known: Option<Id>) {
        let (model, body, (x, y)) = (&*self.model, self.body(), self.body().at);
        let id = if dy > 0 || self.out.at_ledge {
            model.holder(body)
        } else {
            // With nothing beside it, it could not lift its riders onto a ramp.
            let overhead = || model.obstacle(body, (x, y - 1));
            model.obstacle(body, (x + dx, y + dy)).or_else(overhead)
        };
        let id = known.or(id).expect("whatever stops a body can be named");
        let (blocked, side, axis) = match (dx, dy) {
            (-1, _) => (&mut self.out.blocked_x, Side::Left, 0),
            (1, _) => (&mut self.out.blocked_x, Side::Right, 0),
            (_, -1) => (&mut self.out.blocked_y, Side::Top, 1),
            _ => (&mut self.out.blocked_y, Side::Bottom, 1),
        };
        *blocked = Some((id, side));
        (self.motion().fraction[axis], self.motion().velocity[axis]) = (0, 0);
    }

    fn arrive(&mut self) {
        self.sense(self.body().at);
        let (model, body, at) = (&*self.model, self.body(), self.body().at);
        if body.motion.dropping
            && (!model.is_free(body, (at.0, at.1 + 1))
                || model.ankles_are_clear(body, at) && !model.in_surface(body, at, -1))
        {
            self.motion().dropping = false;
        }
    }

    fn sense(&mut self, at: Xy) {
        for other in &self.model.things {
            if other.kind == Kind::Sensor
                && !self.out.sensors.contains(&other.id)
                && other.overlaps(&self.model.things[self.index], at)
            {
                self.out.sensors.push(other.id);
            }
        }
    }
}
