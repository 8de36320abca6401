//! A body that is seen from above runs in eight directions, and has no gravity or jump.

use super::Stance;
use super::dash::on_each_axis;
use super::run::approach;
use super::tick::Tick;

impl Tick<'_> {
    #[inline(never)]
    pub(super) fn steer_top_down(&mut self) {
        let state = &mut self.controller.state;
        (state.must_jump, state.buffer, state.coyote, state.kick) = (false, 0, 0, 0);
        state.refill();
        (self.grounded, self.drift) = (true, 0);
        if self.stance == Stance::Dashing {
            return;
        }
        self.stance = Stance::Grounded;
        let (feel, grip) = (&self.controller.feel, &self.controller.rates.ground);
        let top = on_each_axis(feel.run_speed.into(), [self.x, self.y]);
        let (x, y) = (i64::from(self.x), i64::from(self.y));
        self.vx = approach(self.vx, self.steered(top), grip.rate(self.vx, x));
        self.vy = approach(self.vy, top * y, grip.rate(self.vy, y));
        self.drift();
    }
}
