//! A platform's move.

use pixelstep::{Id, Kind, Velocity};

use super::crowd::Turn;
use super::{Model, Thing, UP, Xy};

impl Model {
    /// Returns the crushed.
    pub(crate) fn move_platform(&mut self, id: Id, velocity: Velocity) -> Vec<Id> {
        let platform = self.index(id);
        let motion = &mut self.things[platform].motion;
        motion.velocity = velocity.to_bits();
        let [dx, dy] = [0, 1].map(|axis| motion.take_pixels(axis, motion.velocity[axis]));
        let vertical = vec![(0, dy.signum()); dy.unsigned_abs() as usize];
        let horizontal = vec![(dx.signum(), 0); dx.unsigned_abs() as usize];
        let path = if self.things[platform].down.0 == 0 {
            [vertical, horizontal]
        } else {
            [horizontal, vertical]
        };

        let mut crushed = self.overrun_by(platform, (0, 0));
        for way in path.concat() {
            if way.1 == 0 {
                self.push_and_carry(platform, way, self.overrun_by(platform, way));
                self.displace(platform, way);
            } else {
                self.lift_or_lower(platform, way);
            }
            self.settle();
            crushed.extend(self.overrun_by(platform, (0, 0)));
        }
        self.note_move(platform);
        crushed.sort();
        crushed.dedup();
        crushed.iter().map(|&body| self.things[body].id).collect()
    }

    /// The bodies that would be inside a platform that far from where it is.
    fn overrun_by(&self, platform: usize, (dx, dy): Xy) -> Vec<usize> {
        let platform = &self.things[platform];
        self.all(|body| {
            body.kind.is_body()
                && platform.blocks(body)
                && platform.overlaps(body, (body.at.0 - dx, body.at.1 - dy))
        })
    }

    /// Top-down bodies take a step of their own, as they do sideways.
    fn lift_or_lower(&mut self, platform: usize, way: Xy) {
        let (mut pushed, mut shoved) = (
            self.overrun_by(platform, way),
            self.overrun_by(platform, way),
        );
        let mut lowered = Vec::new();
        if way == UP {
            let lift = &self.things[platform];
            let is_dropping = |body: &Thing| {
                body.motion.follows_drop && body.drop_began.iter().any(|spot| spot.0 == lift.id)
            };
            shoved = self.all(|body| body.kind.is_body() && lift.holds(body) && !is_dropping(body));
        } else {
            lowered = self.stack(platform);
        }
        pushed.retain(|&body| self.things[body].rules.is_top_down());
        shoved.retain(|&body| !self.things[body].rules.is_top_down() && !self.is_stuck(body));
        let before = self.things.clone();
        self.push_and_carry(platform, way, pushed);
        self.displace(platform, way);
        for body in shoved {
            if self.things[body].at == before[body].at {
                self.shove(body, way, self.things[platform].kind == Kind::Solid);
            }
        }
        lowered.retain(|&rider| self.things[rider].at == before[rider].at);
        self.follow_down(lowered);
    }

    fn push_and_carry(&mut self, platform: usize, way: Xy, pushed: Vec<usize>) {
        let riders = self.lead(platform, way);
        for body in self.front_first(pushed, way) {
            if self.overrun_by(platform, way).contains(&body)
                && !self.pass_on(body, way, true)
                && !self.is_stuck(body)
                && !self.press_through_gate(body, way)
            {
                self.wedge(platform, way, body);
            }
        }
        for rider in self.front_first(riders, way) {
            self.pass_on(rider, way, false);
        }
    }

    fn press_through_gate(&mut self, body: usize, way: Xy) -> bool {
        let row = self
            .column(body, way)
            .filter(|row| self.any_is_gated(row, way));
        for &member in row.iter().flatten() {
            self.displace(member, way);
            self.things[member].turn = Turn::Stepped;
        }
        row.is_some()
    }

    /// Lifts a body that cannot be pushed just clear of the platform, if a slope's worth does it.
    fn wedge(&mut self, platform: usize, way: Xy, body: usize) {
        let (mut then, rules) = (self.clone(), self.things[body].rules);
        for _ in 0..rules.slope_max() {
            if rules.is_top_down() || !then.shove(body, UP, true) {
                return;
            }
            if !then.overrun_by(platform, way).contains(&body) {
                *self = then;
                return;
            }
        }
    }
}
