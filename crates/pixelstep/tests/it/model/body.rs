//! A body's own move.

use std::borrow::Cow;

use pixelstep::{Id, Moved, Side, Velocity};

use super::drop::Surface;
use super::steps::{Gait, Step, Stop};
use super::thing::Motion;
use super::{DOWN, Met, Model, PIXEL, Thing, UP, Xy, aside, line, towards};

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
    encounters: Vec<Met>,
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
            encounters,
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
            encounters: encounters.into_iter().map(Met::from).collect(),
        }
    }
}

impl Model {
    pub(crate) fn move_body(&mut self, id: Id, velocity: Velocity) -> Outcome {
        let floor = self.ridden_by(&self.things[self.index(id)]);
        let belt = floor.map_or(0, |floor| self.things[self.index(floor)].belt);
        self.is_straight = false;
        self.travel(id, velocity, |walk| {
            let rules = walk.body().rules;
            if rules.is_top_down() {
                let nudge = walk.step_along(1, walk.vy, rules.corner_nudge().into());
                walk.step_along(0, walk.vx, nudge);
            } else {
                walk.vertically();
                walk.step_along(0, walk.vx + belt, rules.side_nudge().into());
            }
        })
    }

    pub(crate) fn move_straight(&mut self, id: Id, velocity: Velocity) -> Outcome {
        self.is_straight = true;
        self.travel(id, velocity, |walk| walk.straight())
    }

    fn travel(&mut self, id: Id, velocity: Velocity, path: impl FnOnce(&mut Walk)) -> Outcome {
        let index = self.index(id);
        let (out, back) = self.upright(index, |model, turn| {
            (
                model.travel_upright(index, turn.velocity(velocity), path),
                turn.inverse(),
            )
        });
        let hits =
            [out.blocked_x, out.blocked_y].map(|hit| hit.map(|(id, side)| (id, back.side(side))));
        let (blocked_x, blocked_y) = back.order(hits.into());
        Outcome {
            position: self.things[index].at,
            blocked_x,
            blocked_y,
            encounters: self.take_encounters(),
            ..out
        }
    }

    fn travel_upright(
        &mut self,
        index: usize,
        velocity: Velocity,
        path: impl FnOnce(&mut Walk),
    ) -> Outcome {
        let [vx, vy] = velocity.to_bits();
        self.leader = Some(index);
        let mut walk = Walk {
            surfaces: self.surfaces(&self.things[index]),
            is_in_drop: self.things[index].motion.follows_drop,
            model: self,
            index,
            vx,
            vy,
            out: Outcome::default(),
        };
        walk.motion().velocity = [vx, vy];
        if vy < 0 {
            walk.end_drop();
        }
        walk.look();
        walk.arrive();
        walk.out.stuck = walk.model.is_stuck(index);
        if walk.out.stuck && !walk.body().rules.is_classic() {
            walk.motion().velocity = [0, 0];
        } else {
            path(&mut walk);
            if vy >= 0 && !walk.body().rules.is_top_down() {
                let model = walk.look();
                let body = &model.things[index];
                walk.out.floor = model
                    .holder(body)
                    .filter(|_| model.can_stand(body, body.at));
            }
        }
        walk.model.end_step();
        let is_through = walk.model.is_through(walk.body(), &walk.surfaces);
        if walk.out.floor.is_some() || !walk.motion().dropping && is_through {
            walk.end_drop();
        }
        walk.motion().follows_drop = walk.is_in_drop;
        walk.motion().floor = Some(walk.out.floor);
        let out = walk.out;
        self.leader = None;
        self.note_move(index);
        out
    }
}

struct Walk<'a> {
    model: &'a mut Model,
    index: usize,
    vx: i32,
    vy: i32,
    surfaces: Vec<Surface>,
    /// The body learns this when the move ends, and until then passes steep faces.
    is_in_drop: bool,
    out: Outcome,
}

impl Walk<'_> {
    fn body(&self) -> &Thing {
        &self.model.things[self.index]
    }

    fn motion(&mut self) -> &mut Motion {
        &mut self.model.things[self.index].motion
    }

    /// The model without what hangs under the body, which is no floor since it would fall too.
    fn look(&mut self) -> Cow<'_, Model> {
        let (model, body) = (&mut *self.model, self.index);
        model.hold_clingers(body);
        let below = model.blockers(body, DOWN);
        let may_hang = !model.attached_to(body).is_empty() && !model.is_stuck(body);
        match may_hang && !below.is_empty() && model.clone().lower(body) {
            true => Cow::Owned(model.without(&below)),
            false => Cow::Borrowed(model),
        }
    }

    fn vertically(&mut self) {
        let vy = self.vy;
        let pixels = self.motion().take_pixels(1, vy).abs();
        let rules = self.body().rules;
        let mut allowance = i32::from(if vy < 0 {
            rules.corner_nudge()
        } else {
            rules.fall_nudge()
        });
        let got_through = match (vy.signum(), pixels) {
            (0, _) => true,
            // Too slow for a pixel, it is still told whether the next one is blocked.
            (1, 0) => {
                let body = self.body().clone();
                self.look().can_go(&body, body.at, DOWN) || self.way_down(&mut allowance).is_some()
            }
            (_, 0) => self.model.clone().rise(self.index) || self.nudge(allowance).is_some(),
            (1, _) => (0..pixels).all(|_| {
                self.fall()
                    || self
                        .way_down(&mut allowance)
                        .is_some_and(|shift| self.shift_by(shift) && self.fall())
            }),
            _ => (0..pixels).all(|_| self.rise_round_corners(&mut allowance)),
        };
        if !got_through {
            self.hit((0, vy.signum()), None);
        }
    }

    /// The shift down a steep face, or else round a corner.
    fn way_down(&mut self, allowance: &mut i32) -> Option<i32> {
        let (index, lean) = (self.index, self.vx.signum());
        let model = &*self.look();
        let body = &model.things[index];
        let slide = model.slide_off_gate(body).or(model.slide(body, body.at));
        slide.or_else(|| {
            let nudge = model.sidestep(model, body, DOWN, lean, *allowance);
            let (x, y) = body.at;
            let is_corner = |&shift: &i32| {
                (0..=body.rules.slope_max().into())
                    .all(|depth: i32| !model.is_held(body, (x + shift, y + depth)))
            };
            nudge
                .filter(is_corner)
                .inspect(|shift| *allowance -= shift.abs())
        })
    }

    fn shift_by(&mut self, pixels: i32) -> bool {
        (0..pixels.abs()).all(|_| self.shift(pixels.signum()))
    }

    fn rise_round_corners(&mut self, allowance: &mut i32) -> bool {
        while !self.rise() {
            match self.nudge(*allowance) {
                Some(shift) if self.shift_by(shift) => {
                    *allowance -= shift.abs();
                }
                _ => return false,
            }
        }
        true
    }

    /// Its riders come along, so they are no ceiling.
    fn nudge(&self, allowance: i32) -> Option<i32> {
        let mut then = self.model.clone();
        let mut riders = then.riders(self.index);
        then.hold_clingers(self.index);
        then.add_load(self.index, UP, &mut riders);
        let rest = self.model.without(&riders);
        rest.sidestep(&rest, self.body(), UP, self.vx.signum(), allowance)
    }

    /// Spends a speed on steps along one axis, and returns what is left of `nudge`.
    fn step_along(&mut self, axis: usize, speed: i32, nudge: i32) -> i32 {
        let (rules, leans) = (self.body().rules, [self.vx.signum(), self.vy.signum()]);
        let way = [(speed.signum(), 0), (0, speed.signum())][axis];
        let mut gait = Gait {
            way,
            may_walk: self.vy >= 0,
            stops_at_ledges: rules.stop_at_ledges() && speed.signum() == leans[axis],
            nudge,
            lean: leans[1 - axis],
            ..Gait::default()
        };
        let sign = i64::from(speed.signum());
        if self.motion().fraction[axis].signum() != sign {
            self.motion().fraction[axis] %= PIXEL;
        }
        self.motion().fraction[axis] += i64::from(speed);
        // The first step is tried even if it is not due, to tell whether it is blocked.
        let mut first = speed != 0;
        while std::mem::take(&mut first) || self.motion().fraction[axis] * sign >= PIXEL {
            let mut then = self.model.clone();
            let Step {
                before,
                after,
                nudged,
            } = match then.or_lifting(self.index, |model| model.cross(self.index, gait)) {
                Ok(step) => step,
                Err(stop) => {
                    self.out.at_ledge = stop == Stop::Ledge;
                    self.hit(way, self.culprit(way, stop));
                    break;
                }
            };
            let rate = match before + after {
                _ if rules.is_top_down() => 0.0,
                ..0 => rules.uphill_cost(),
                _ => rules.downhill_cost(),
            };
            let cost = PIXEL + (rate * PIXEL as f32) as i64 * i64::from((before + after).abs());
            if self.motion().fraction[axis] * sign < cost {
                break;
            }
            let start = self.body().at;
            *self.model = then;
            self.model.end_step();
            self.motion().fraction[axis] -= cost * sign;
            gait.nudge -= nudged;
            let crossing = towards(start, aside(way), before);
            for at in [
                line(start, crossing),
                line(towards(crossing, way, 1), self.body().at),
            ]
            .concat()
            {
                self.sense(at);
            }
            self.arrive();
        }
        self.model.refused.take();
        gait.nudge
    }

    fn straight(&mut self) {
        self.motion().fraction[0] %= PIXEL;
        let [dx, dy] =
            [(0, self.vx), (1, self.vy)].map(|(axis, v)| self.motion().take_pixels(axis, v));
        for pair in line((0, 0), (dx, dy)).windows(2) {
            let pixel = (pair[1].0 - pair[0].0, pair[1].1 - pair[0].1);
            let (body, at) = (self.body(), self.body().at);
            let is_crossed =
                |ramp: &&Thing| ramp.stops_line(body, at, pixel, (dx, dy), &self.model.things);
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
        self.go(Model::rise)
    }

    fn shift(&mut self, way: i32) -> bool {
        self.go(|model, body| model.shift(body, (way, 0)))
    }

    /// Tries one pixel.
    fn go(&mut self, attempt: impl FnOnce(&mut Model, usize) -> bool) -> bool {
        let went = attempt(self.model, self.index);
        self.model.end_step();
        self.arrive();
        went
    }

    /// What is the reason for a stop, if that is not simply what is ahead.
    fn culprit(&self, way: Xy, stop: Stop) -> Option<Id> {
        let (model, body, (x, y)) = (&*self.model, self.body(), self.body().at);
        match stop {
            Stop::Wall => None,
            Stop::Gate(depth) => model.obstacle(body, (x, y + depth), way),
            Stop::Roof => (0..256)
                .flat_map(|height| [(x, y - height), (x + way.0, y - height)])
                .find_map(|at| model.obstacle(body, at, UP)),
            Stop::Ledge => model.holder(body),
        }
    }

    /// Reports what stopped it from going one pixel that way, which is `known` or else next to it.
    fn hit(&mut self, (dx, dy): Xy, known: Option<Id>) {
        let obstacle = |way| self.model.obstacle(self.body(), self.body().at, way);
        // With nothing beside it, it could not lift its riders onto a ramp.
        let id = obstacle((dx, dy)).or(obstacle(UP));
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
        if self.is_in_drop {
            let (body, mut surfaces) = (self.body().clone(), std::mem::take(&mut self.surfaces));
            let passes = self.look().passes(&body, &mut surfaces);
            self.surfaces = surfaces;
            match passes {
                Some(passes) => self.motion().dropping = passes,
                None => self.end_drop(),
            }
        }
    }

    fn end_drop(&mut self) {
        (self.motion().dropping, self.is_in_drop) = (false, false);
    }

    fn sense(&mut self, at: Xy) {
        for sensor in self.model.sensors_at(self.index, at) {
            let id = self.model.things[sensor].id;
            if !self.out.sensors.contains(&id) {
                self.out.sensors.push(id);
            }
        }
    }
}
