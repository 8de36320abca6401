use pixelstep::{Id, Kind, Moved, Side, Velocity};

use super::{Model, Thing, Xy};

const PIXEL: i64 = 1 << 16;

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
        let index = self.index(id);
        let [vx, vy] = velocity.to_bits().map(i64::from);
        let mut walk = Walk {
            model: self,
            body: self.0[index].clone(),
            out: Outcome::default(),
        };
        walk.body.dropping &= vy >= 0;
        walk.arrive();
        walk.out.stuck = !self.is_free(&walk.body, walk.body.at);
        if !walk.out.stuck || walk.body.rules.is_classic() {
            walk.vertically(vx, vy);
            walk.horizontally(vx, vy);
            walk.out.floor = (vy >= 0 && self.can_stand(&walk.body, walk.body.at))
                .then(|| self.holder(&walk.body))
                .flatten();
        }
        let Walk { body, out, .. } = walk;
        let position = body.at;
        self.0[index] = Thing {
            floor: Some(out.floor),
            ..body
        };
        Outcome { position, ..out }
    }

    pub(crate) fn drop_through(&mut self, id: Id) -> bool {
        let index = self.index(id);
        let body = &self.0[index];
        let drops =
            self.is_on_one_way(body, body.at) && self.is_free(body, (body.at.0, body.at.1 + 1));
        if drops {
            (self.0[index].dropping, self.0[index].floor) = (true, Some(None));
        }
        drops
    }

    fn downhill(&self, body: &Thing, (x, y): Xy) -> Option<i32> {
        let reach = || 0..=i32::from(body.rules.slope_max());
        [-1, 1].into_iter().find(|way| {
            self.is_free(body, (x + way, y))
                && reach().all(|height| !self.is_free(body, (x - way, y - height)))
                && reach().all(|depth| !self.is_held(body, (x + way, y + depth)))
        })
    }

    fn slide(&self, body: &Thing, at: Xy) -> Option<i32> {
        self.downhill(body, at).filter(|_| body.rules.slide_steep())
    }

    fn can_stand(&self, body: &Thing, at: Xy) -> bool {
        self.is_held(body, at) && self.slide(body, at).is_none()
    }

    /// Pixels down before and after crossing. The next column is looked at in `then`, where a
    /// platform that pushes or carries the body has come along.
    pub(super) fn step(
        &self,
        then: &Self,
        body: &Thing,
        way: i32,
        may_walk: bool,
    ) -> Option<(i32, i32)> {
        let ((x, y), classic) = (body.at, body.rules.is_classic());
        let walking = may_walk && self.is_held(body, body.at);
        let k = i32::from(body.rules.slope_max());
        let s = if walking {
            k.max(body.rules.step_max().into())
        } else {
            k
        };
        let free_up =
            |model: &Self, x, rise| (1..=rise).all(|height| model.is_free(body, (x, y - height)));

        if !then.is_free(body, (x + way, y)) {
            let rise = (1..=s).find(|rise| then.is_free(body, (x + way, y - rise)));
            let is_steep = |y| {
                let reach = || 0..=k;
                let wall =
                    |model: &Self, x| reach().all(|height| !model.is_free(body, (x, y - height)));
                let fall = |model: &Self, x| {
                    model.is_free(body, (x, y))
                        && reach().all(|depth| !model.is_held(body, (x, y + depth)))
                };
                fall(self, x) && wall(then, x + 2 * way) || wall(self, x) && fall(then, x + 2 * way)
            };
            if let Some(rise) =
                rise.filter(|&rise| classic || free_up(self, x, rise) && !is_steep(y - rise))
            {
                return Some((-rise, 0));
            }
            let duck = (1..=k).find(|depth| then.is_free(body, (x + way, y + depth)))?;
            return (!classic && (0..duck).all(|depth| !self.is_held(body, (x, y + depth))))
                .then_some((duck, 0));
        }
        let ramp = (1..=k)
            .find(|rise| then.is_on_one_way(body, (x + way, y - rise)))
            .filter(|&rise| !classic && free_up(self, x, rise) && free_up(then, x + way, rise));
        if let Some(rise) = ramp.filter(|rise| {
            self.ankles_are_clear(body, (x, y)) && then.ankles_are_clear(body, (x + way, y - rise))
        }) {
            return Some((-rise, 0));
        }
        if then.is_held(body, (x + way, y)) || !classic && !walking {
            return Some((0, 0));
        }
        let sink = (1..=s).find(|depth| then.is_held(body, (x + way, y + depth)));
        Some(sink.map_or((-ramp.unwrap_or(0), 0), |depth| (0, depth)))
    }
}

struct Walk<'a> {
    model: &'a Model,
    body: Thing,
    out: Outcome,
}

impl Walk<'_> {
    fn vertically(&mut self, vx: i64, vy: i64) {
        let total = self.body.fraction[1] + vy;
        self.body.fraction[1] = total % PIXEL;
        let pixels = (total / PIXEL).abs();
        let mut allowance = i32::from(self.body.rules.corner_nudge());
        for _ in 0..pixels.max(vy.signum().abs()) {
            let (model, body, (x, y)) = (self.model, &self.body, self.body.at);
            let shift = match vy > 0 {
                true if model.is_held(body, body.at) => model.slide(body, body.at),
                false if !model.is_free(body, (x, y - 1)) => self.nudge(vx, allowance),
                _ => Some(0),
            };
            let Some(shift) = shift else {
                let hit = if vy > 0 {
                    (model.holder(body), Side::Bottom)
                } else {
                    (model.obstacle(body, (x, y - 1)), Side::Top)
                };
                (self.out.blocked_y, self.body.fraction[1]) = (Some((hit.0.unwrap(), hit.1)), 0);
                return;
            };
            if pixels > 0 {
                allowance -= shift.abs();
                for _ in 0..shift.abs() {
                    self.go(shift.signum(), 0);
                    self.arrive();
                }
                self.go(0, vy.signum() as i32);
                self.arrive();
            }
        }
    }

    fn nudge(&self, vx: i64, allowance: i32) -> Option<i32> {
        let (x, y) = self.body.at;
        let free = |x, y| self.model.is_free(&self.body, (x, y));
        let frees = |shift: i32| {
            i64::from(shift) * vx >= 0
                && free(x + shift, y - 1)
                && (1..=shift.abs()).all(|n| free(x + n * shift.signum(), y))
        };
        let distance = (1..=allowance).find(|&distance| frees(distance) || frees(-distance))?;
        (frees(distance) != frees(-distance))
            .then(|| if frees(distance) { distance } else { -distance })
    }

    fn horizontally(&mut self, vx: i64, vy: i64) {
        let (model, rules, way) = (self.model, self.body.rules, vx.signum());
        if self.body.fraction[0].signum() != way {
            self.body.fraction[0] %= PIXEL;
        }
        self.body.fraction[0] += vx;
        let mut first = way != 0;
        while std::mem::take(&mut first) || self.body.fraction[0] * way >= PIXEL {
            let (body, (x, y), dx) = (&self.body, self.body.at, way as i32);
            let step = model.step(model, body, dx, vy >= 0);
            self.out.at_ledge = rules.stop_at_ledges()
                && vy >= 0
                && step.is_some_and(|(before, after)| {
                    model.can_stand(body, body.at)
                        && !model.can_stand(body, (x + dx, y + before + after))
                });
            let Some((before, after)) = step.filter(|_| !self.out.at_ledge) else {
                let id = if self.out.at_ledge {
                    model.holder(body)
                } else {
                    model.obstacle(body, (x + dx, y))
                }
                .unwrap();
                (self.out.blocked_x, self.body.fraction[0]) = (
                    Some((id, if way > 0 { Side::Right } else { Side::Left })),
                    0,
                );
                return;
            };
            let dy = before + after;
            let rate = if dy < 0 {
                rules.uphill_cost()
            } else {
                rules.downhill_cost()
            };
            let cost = PIXEL + (rate * PIXEL as f32) as i64 * i64::from(dy.abs());
            if self.body.fraction[0] * way < cost {
                return;
            }
            self.body.fraction[0] -= cost * way;
            (0..before.abs()).for_each(|_| self.go(0, before.signum()));
            self.go(dx, 0);
            (0..after).for_each(|_| self.go(0, 1));
            self.arrive();
        }
    }

    /// One pixel. By the default rules it never enters a solid, nor goes down through a floor.
    fn go(&mut self, dx: i32, dy: i32) {
        let (from, to) = (self.body.at, (self.body.at.0 + dx, self.body.at.1 + dy));
        assert!(self.body.rules.is_classic() || self.model.is_free(&self.body, to));
        assert!(dy <= 0 || !self.model.is_held(&self.body, from));
        self.body.at = to;
        self.sense();
    }

    fn arrive(&mut self) {
        self.sense();
        let (model, body, at) = (self.model, &self.body, self.body.at);
        if body.dropping
            && (!model.is_free(body, (at.0, at.1 + 1))
                || model.ankles_are_clear(body, at) && !model.in_surface(body, at, -1))
        {
            self.body.dropping = false;
        }
    }

    fn sense(&mut self) {
        for sensor in self
            .model
            .0
            .iter()
            .filter(|other| other.kind == Kind::Sensor)
        {
            if !self.out.sensors.contains(&sensor.id) && sensor.overlaps(&self.body, self.body.at) {
                self.out.sensors.push(sensor.id);
            }
        }
    }
}
