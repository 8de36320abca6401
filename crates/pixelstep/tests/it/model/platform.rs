//! A platform's move.

use pixelstep::{Id, Velocity};

use super::crowd::Turn;
use super::stacks::Force;
use super::thing::dot;
use super::{Met, Model, Thing, Xy, minus};

impl Model {
    /// Returns the crushed, and the encounters.
    pub(crate) fn move_platform(&mut self, id: Id, velocity: Velocity) -> (Vec<Id>, Vec<Met>) {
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

        let parts = self.vehicle(platform);
        let mut crushed = self.look_round(&parts);
        for way in path.concat() {
            self.drive(&parts, way);
            self.end_step();
            crushed.extend(self.look_round(&parts));
        }
        self.note_move(platform);
        crushed.sort();
        crushed.dedup();
        let crushed = crushed.iter().map(|&body| self.things[body].id).collect();
        (crushed, self.take_encounters())
    }

    /// Notes the bodies in a vehicle's sensors, and returns those in its solids.
    fn look_round(&mut self, parts: &[usize]) -> Vec<usize> {
        for body in self.all(|thing| thing.kind.is_body()) {
            for sensor in self.sensors_at(body, self.things[body].at) {
                if parts.contains(&sensor) {
                    self.touch(body, sensor);
                }
            }
        }
        self.overrun_by(parts, (0, 0))
    }

    /// The bodies that would be inside a vehicle that far from where it is.
    fn overrun_by(&self, parts: &[usize], distance: Xy) -> Vec<usize> {
        self.all(|body| {
            let mut parts = parts.iter().map(|&part| &self.things[part]);
            let at = minus(body.at, distance);
            body.kind.is_body() && parts.any(|part| part.blocks(body) && part.overlaps(body, at))
        })
    }

    /// One pixel. Each body is lifted, pressed or lowered, or takes a sideways step of its own.
    fn drive(&mut self, parts: &[usize], way: Xy) {
        let is_lifted = |body: &Thing| dot(body.down, way) < 0 && !body.rules.is_top_down();
        let overrun = self.overrun_by(parts, way);
        let in_the_way = self.all(|body| {
            let lifts = |&part: &usize| {
                let part = &self.things[part];
                let began_on_it = body.drop_began.iter().any(|spot| spot.0 == part.id);
                part.holds(body) && !(body.motion.follows_drop && began_on_it)
            };
            overrun.contains(&self.index(body.id))
                || body.kind.is_body() && is_lifted(body) && parts.iter().any(lifts)
        });
        let mut riders = self.all(|body| body.kind.is_body() && !is_lifted(body));
        riders.retain(|&body| parts.iter().any(|&part| self.boards(body, part)));

        let steps = |&body: &usize| {
            self.things[body].rules.is_top_down() || dot(self.things[body].down, way) == 0
        };
        let (pushed, mut shoved): (Vec<_>, Vec<_>) = in_the_way.into_iter().partition(steps);
        let (carried, lowered): (Vec<_>, Vec<_>) = riders.into_iter().partition(steps);
        let lowered = self.stack(parts[0], &lowered);
        shoved.retain(|&body| !self.is_stuck(body));
        let (shoved, lowered) = (self.places(shoved), self.places(lowered));

        self.push_and_carry(parts, way, pushed, carried);
        parts.iter().for_each(|&part| self.displace(part, way));
        for (body, was) in shoved {
            let is_pressed = self.overrun_by(parts, (0, 0)).contains(&body);
            let force = if is_pressed {
                Force::Solid
            } else {
                Force::OneWay
            };
            let is_stopped = self.things[body].at == was && !self.shove(body, way, force);
            if is_stopped && is_lifted(&self.things[body]) {
                self.diary.stops.push((body, way));
            }
        }
        self.follow_down(lowered);
    }

    fn push_and_carry(&mut self, parts: &[usize], way: Xy, pushed: Vec<usize>, riders: Vec<usize>) {
        let riders = self.lead(parts, riders);
        for body in self.front_first(pushed, way) {
            if self.overrun_by(parts, way).contains(&body)
                && !self.pass_on(body, way, true)
                && !self.is_stuck(body)
                && !self.press_through_gate(body, way)
            {
                self.wedge(parts, way, body);
            }
        }
        for rider in self.front_first(riders, way) {
            self.pass_on(rider, way, false);
            self.note_if_left_behind(rider, way);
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
    fn wedge(&mut self, parts: &[usize], way: Xy, body: usize) {
        let (mut then, rules) = (self.clone(), self.things[body].rules);
        for _ in 0..rules.slope_max() {
            if rules.is_top_down()
                || !then.shove(body, minus((0, 0), self.things[body].down), Force::Solid)
            {
                return;
            }
            if !then.overrun_by(parts, way).contains(&body) {
                *self = then;
                return;
            }
        }
    }
}
