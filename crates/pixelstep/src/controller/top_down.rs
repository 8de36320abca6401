//! A body that is seen from above runs in any direction, and has no gravity or jump.

use super::dash::on_each_axis;
use super::tick::Tick;
use super::vector::{add, length, scaled};
use super::{Input, PIXEL, Stance};
use crate::{Filter, Ghost, Moved, Point};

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
        self.ride_belt(ghost);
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
        let (top, full) = (
            i64::from(feel.run_speed),
            i64::from(Input::FULL_TILT) * PIXEL,
        );
        let tilt @ [x, y] = [self.input.tilt(), self.input.tilt_y()].map(i64::from);
        let target = if self.input.stick_y == 0 {
            let top = on_each_axis(top, [self.x, self.y]);
            [self.steered(top), self.steered_y(top)]
        } else {
            let tilt = tilt.map(|it| it * PIXEL);
            scaled(tilt, top, length(tilt).max(full))
        };
        let rate = grip.rate(self.vx * x + self.vy * y, i64::from(tilt != [0, 0]));
        let [dx, dy] = [target[0] - self.vx, target[1] - self.vy];
        let distance = length([dx, dy]).max(rate);
        // Rounding up ends a change in the ticks that were asked for.
        let share =
            |change: i64| change.signum() * ((change.abs() * rate + distance - 1) / distance);
        (self.vx, self.vy) = (self.vx + share(dx), self.vy + share(dy));
    }

    /// A belt that is seen from above is a sensor with a surface speed. Of two, the later one counts.
    fn ride_belt(&mut self, ghost: &Ghost) {
        let sensors = ghost
            .overlaps_at(ghost.position(), Filter::SENSORS)
            .unwrap_or_default();
        let mut flows = sensors.into_iter().map(|sensor| self.flow(ghost, sensor));
        self.extra = add(
            self.extra,
            flows.rfind(|&it| it != [0, 0]).unwrap_or_default(),
        );
    }

    /// On a diagonal, both axes reach their next pixel on the same tick, or the body would zigzag.
    fn keep_in_step(&mut self, [x, y]: [i64; 2]) {
        let (vx, vy) = (self.vx + self.extra[0], self.vy + self.extra[1]);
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
