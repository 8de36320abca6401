//! Dropping through a one-way.

use super::PIXEL;
use super::tick::Tick;
use crate::Ghost;

impl Tick<'_> {
    /// Starts a drop if down is held. It keeps the downward speed that a sinking lift or a ramp
    /// was giving it.
    pub(super) fn drop_through(&mut self, ghost: &mut Ghost) -> bool {
        if !self.controller.feel.drop_through || self.y <= 0 {
            return false;
        }
        let slope = ghost.floor_slope();
        if !ghost.drop_through() {
            return false;
        }
        if self.controller.feel.lift_momentum {
            // A sloping belt would throw it back onto itself.
            self.drift -= self.belt(ghost.world());
        }
        let speed = self.vx + i64::from(self.controller.feel.wind);
        // With its fraction, a tick can go a pixel farther than the speed says.
        let across = (speed + speed.signum() * PIXEL) * self.axes.sign_of_greater();
        let descent = slope.map_or(0, |slope| {
            -across * i64::from(slope.rise) / i64::from(slope.run)
        });
        self.vy = PIXEL + self.lift[1].max(0) + descent.max(0);
        self.controller.state.dropping = true;
        true
    }
}
