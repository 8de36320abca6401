//! A platform's move.

use pixelstep::{Id, Velocity};

use super::{Model, Xy};

impl Model {
    /// Returns the crushed.
    pub(crate) fn move_platform(&mut self, id: Id, velocity: Velocity) -> Vec<Id> {
        let platform = self.index(id);
        let motion = &mut self.things[platform].motion;
        motion.velocity = velocity.to_bits();
        let [dx, dy] = [0, 1].map(|axis| motion.take_pixels(axis, motion.velocity[axis]));
        let vertical = (0..dy.abs()).map(|_| (0, dy.signum()));
        let horizontal = (0..dx.abs()).map(|_| (dx.signum(), 0));

        let mut crushed = self.overrun_by(platform, (0, 0));
        for pixel in vertical.chain(horizontal) {
            match pixel {
                (0, -1) => self.platform_up(platform),
                (0, _) => self.platform_down(platform),
                (way, _) => self.platform_sideways(platform, way),
            }
            self.settle();
            crushed.extend(self.overrun_by(platform, (0, 0)));
        }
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

    fn platform_up(&mut self, platform: usize) {
        let held = self.all(|body| body.kind.is_body() && self.things[platform].holds(body));
        self.go_and_shove(platform, held, -1);
    }

    fn platform_down(&mut self, platform: usize) {
        let mut stack = self.stack(platform);
        let shoved = self.go_and_shove(platform, self.overrun_by(platform, (0, 1)), 1);
        stack.retain(|rider| !shoved.contains(rider));
        self.follow_down(stack);
    }

    /// Returns the bodies that went too.
    fn go_and_shove(&mut self, platform: usize, mut bodies: Vec<usize>, dy: i32) -> Vec<usize> {
        bodies.retain(|&body| !self.is_stuck(body));
        self.displace(platform, (0, dy));
        let mut shoved = Vec::new();
        for body in bodies {
            if !shoved.contains(&body) {
                shoved.extend(self.shove(body, dy));
            }
        }
        shoved
    }

    fn platform_sideways(&mut self, platform: usize, way: i32) {
        let riders = self.lead(platform);
        for body in self.front_first(self.overrun_by(platform, (way, 0)), way) {
            if self.overrun_by(platform, (way, 0)).contains(&body) && !self.pass_on(body, way, true)
            {
                self.wedge(platform, way, body);
            }
        }
        for rider in self.front_first(riders, way) {
            self.pass_on(rider, way, false);
        }
        self.displace(platform, (way, 0));
    }

    /// Lifts a body that cannot be pushed just clear of the platform, if a slope's worth does it.
    fn wedge(&mut self, platform: usize, way: i32, body: usize) {
        let mut then = self.clone();
        for _ in 0..self.things[body].rules.slope_max() {
            if self.is_stuck(body) || then.shove(body, -1).is_empty() {
                return;
            }
            if !then.overrun_by(platform, (way, 0)).contains(&body) {
                *self = then;
                return;
            }
        }
    }
}
