//! Gravity, and cutting a jump short.

use super::tick::Tick;
use super::{Controller, Stance};

impl Tick<'_> {
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub(super) fn fall(&mut self) {
        let Controller {
            feel, rates, state, ..
        } = self.controller;
        if state.jumping && self.vy >= 0 {
            state.jumping = false;
        } else if state.jumping && feel.variable_jump && !self.input.jump {
            (state.jumping, self.vy) = (false, self.vy / 2);
        }
        if state.dropping && self.vy > feel.fall_speed.into() {
            return;
        }
        let gravity = if self.vy < 0 {
            rates.rising_gravity
        } else if self.input.jump && self.vy < feel.apex_speed.into() {
            rates.apex_gravity
        } else {
            rates.falling_gravity
        };
        let top = match self.stance {
            Stance::WallSliding => feel.wall_slide_speed,
            _ => feel.fall_speed,
        };
        self.vy = (self.vy + i64::from(gravity)).min(top.into());
    }
}
