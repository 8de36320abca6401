//! A body that is seen from above runs in eight directions, and has no gravity or jump.

use super::dash::on_each_axis;
use super::tick::Tick;
use super::{PIXEL, Stance};
use crate::{Ghost, Moved, Point};

impl Tick<'_> {
    #[inline(never)]
    pub(super) fn steer_top_down(&mut self, ghost: &Ghost) {
        let state = &mut self.controller.state;
        (state.must_jump, state.buffer, state.coyote, state.kick) = (false, 0, 0, 0);
        state.refill();
        (self.grounded, self.drift) = (true, 0);
        if self.stance == Stance::Dashing {
            return;
        }
        self.stance = Stance::Grounded;
        self.accelerate();
        self.drift();
        let fraction = self.axes.to_own(ghost.fraction());
        self.keep_in_step(fraction);
        self.hold_back();
        let due = [
            self.vx + self.extra[0] + fraction[0],
            self.vy + self.extra[1] + fraction[1],
        ];
        self.stride = Some((ghost.position(), due.map(|due| due / PIXEL)));
    }

    /// The velocity goes straight towards the one that is held, at the same rate in any direction.
    fn accelerate(&mut self) {
        let (feel, grip) = (&self.controller.feel, &self.controller.rates.ground);
        let top = on_each_axis(feel.run_speed.into(), [self.x, self.y]);
        let (x, y) = (i64::from(self.x), i64::from(self.y));
        let rate = grip.rate(self.vx * x + self.vy * y, x.abs() | y.abs());
        let [dx, dy] = [self.steered(top) - self.vx, top * y - self.vy];
        let distance = length([dx, dy]).max(rate);
        // Rounding up ends a change in the ticks that were asked for.
        let share =
            |change: i64| change.signum() * ((change.abs() * rate + distance - 1) / distance);
        (self.vx, self.vy) = (self.vx + share(dx), self.vy + share(dy));
    }

    /// On a diagonal, both axes reach their next pixel on the same tick, or the body would zigzag.
    fn keep_in_step(&mut self, [x, y]: [i64; 2]) {
        let (vx, vy) = (self.vx + self.extra[0], self.vy);
        if vx != 0 && vx.abs() == vy.abs() {
            let least = (x * vx.signum()).min(y * vy.signum());
            self.extra[0] += least * vx.signum() - x;
            self.extra[1] += least * vy.signum() - y;
        }
    }

    /// Takes off this move what the last ones went too far.
    fn hold_back(&mut self) {
        let (speed, state) = (length([self.vx, self.vy]), &mut self.controller.state);
        let repaid = speed.min(state.overrun.into());
        if speed == 0 {
            state.overrun = 0;
            return;
        }
        state.overrun -= repaid as i32;
        self.extra[0] -= self.vx * repaid / speed;
        self.extra[1] -= self.vy * repaid / speed;
    }

    /// Sliding along a diagonal wall takes a body aside as well as on. That counts as distance too.
    #[inline(never)]
    pub(super) fn note_overrun(&mut self, moved: &Moved, (from, due): (Point, [i64; 2])) {
        let way = moved.position - from;
        let gone = self
            .axes
            .to_own([way.x, way.y])
            .map(|it| i64::from(it.abs()));
        let asked = [0, 1].map(|axis| gone[axis].min(due[axis].abs()));
        let extra = length(gone.map(|it| it * PIXEL)) - length(asked.map(|it| it * PIXEL));
        let state = &mut self.controller.state;
        state.overrun = super::limited(i64::from(state.overrun) + extra);
    }
}

fn length([x, y]: [i64; 2]) -> i64 {
    (i128::from(x).pow(2) + i128::from(y).pow(2)).isqrt() as i64
}
