//! Running, on the ground and in the air.

use super::Input;
use super::rates::Grip;
use super::tick::Tick;

/// Speed above the top speed, from a spring or a lift, wears off this many times more slowly.
const EXCESS_SPEED_LINGER: i64 = 3;

impl Tick<'_> {
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub(super) fn run(&mut self) {
        let controller = &mut *self.controller;
        if controller.state.kick > 0 {
            if !self.grounded {
                controller.state.kick -= 1;
                return;
            }
            controller.state.kick = 0;
        }
        let top = i64::from(match controller.standing_shape {
            Some(_) => controller.feel.crouch_speed,
            None => controller.feel.run_speed,
        });
        let grip = if self.grounded {
            &controller.rates.ground
        } else {
            &controller.rates.air
        };
        let x = i64::from(self.x);
        let mut change = grip.rate(self.vx, x);
        if self.drift * x < 0 && !self.grounded {
            self.drift -= self.drift.clamp(-change, change) / EXCESS_SPEED_LINGER;
        }
        if self.vx.abs() > top && (self.vx * x > 0 || x == 0 && !self.grounded) {
            let keeps_it = controller.rates.rolls && x != 0 && controller.standing_shape.is_none();
            change = if keeps_it {
                0
            } else {
                (change / EXCESS_SPEED_LINGER).max(1)
            };
        }
        self.vx = approach(self.vx, self.steered(top), change);
    }

    /// The share of `top` that left, right and the stick ask for.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub(super) fn steered(&self, top: i64) -> i64 {
        match self.input.stick {
            0 => top * i64::from(self.x),
            _ => top * i64::from(self.input.tilt()) / i64::from(Input::FULL_TILT),
        }
    }

    /// The same for up and down.
    pub(super) fn steered_y(&self, top: i64) -> i64 {
        top * i64::from(self.input.tilt_y()) / i64::from(Input::FULL_TILT)
    }
}

impl Grip {
    /// How much a speed can change in a tick, with the direction `held`.
    #[inline(always)]
    pub(super) fn rate(&self, speed: i64, held: i64) -> i64 {
        i64::from(match held {
            0 => self.stop,
            _ if speed * held < 0 => self.turn,
            _ => self.run,
        })
    }
}

#[inline(always)]
pub(super) fn approach(speed: i64, target: i64, change: i64) -> i64 {
    target.max(speed - change).min(speed + change)
}
