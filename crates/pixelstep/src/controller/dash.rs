//! The dash.

use super::tick::Tick;
use super::{Controller, PIXEL, Stance};
use crate::Ghost;

/// One over the square root of two, in 1/65536.
const DIAGONAL: i64 = 46_341;
/// With up or down held, a stick that is tilted less than this percentage aims straight.
const LEAST_TILT: i32 = 38;

impl Tick<'_> {
    #[inline(always)]
    pub(super) fn dash(&mut self, ghost: &mut Ghost) {
        if self.controller.feel.dash_ticks | self.controller.state.dash != 0 {
            self.use_dash(ghost);
        }
    }

    #[inline(never)]
    fn use_dash(&mut self, ghost: &mut Ghost) {
        let state = &mut self.controller.state;
        let pressed = self.input.dash && !state.dash_held;
        state.dash_held = self.input.dash;
        let facing = [self.x, if self.is_top_down { self.y } else { 0 }];
        if facing != [0, 0] {
            state.facing = facing.map(|sign| sign as i8);
        }
        if state.dash == 1 {
            self.end_dash(ghost);
        } else {
            state.dash = state.dash.saturating_sub(1);
        }
        if pressed && self.controller.can_dash() {
            self.start_dash();
        }
        if self.controller.state.dash > 0 {
            self.stance = Stance::Dashing;
            if !self.is_top_down {
                self.coast();
            }
            self.slip_round_corners(ghost);
        }
    }

    fn start_dash(&mut self) {
        let Controller {
            feel,
            state,
            events,
            ..
        } = self.controller;
        let aim = match [self.x, self.y] {
            [0, 0] => state.facing.map(i32::from),
            [_, y] if y != 0 && self.input.tilt().abs() < LEAST_TILT => [0, y],
            held => held,
        };
        let speed = on_each_axis(feel.dash_speed.into(), aim);
        [self.vx, self.vy] = aim.map(|sign| i64::from(sign) * speed);
        (state.dash, state.dash_used, events.dashed) = (feel.dash_ticks, true, true);
        (state.jumping, state.dropping, state.kick, state.coyote) = (false, false, 0, 0);
        self.grounded &= self.vy >= 0;
    }

    /// It comes out of a dash no faster than it runs.
    pub(super) fn end_dash(&mut self, ghost: &mut Ghost) {
        if core::mem::take(&mut self.controller.state.dash) > 0 {
            let top = i64::from(self.controller.feel.run_speed);
            (self.vx, self.vy) = (self.vx.clamp(-top, top), self.vy.clamp(-top, top));
        }
        if let Some(rules) = self.usual_rules.take() {
            ghost.set_rules(rules);
        }
    }

    fn slip_round_corners(&mut self, ghost: &mut Ghost) {
        let (usual, nudge) = (ghost.collider().rules(), self.controller.feel.dash_nudge);
        // A slanting dash that meets a floor runs along it, and does not slip off its edge.
        let fall_nudge = if self.vx == 0 { nudge } else { 0 };
        ghost.set_rules(
            (usual.with_corner_nudge(usual.corner_nudge().max(nudge)))
                .with_side_nudge(usual.side_nudge().max(nudge))
                .with_fall_nudge(usual.fall_nudge().max(fall_nudge)),
        );
        self.usual_rules = Some(usual);
    }
}

/// The speed on each axis that makes `speed` in one of the eight directions.
pub(super) fn on_each_axis(speed: i64, [x, y]: [i32; 2]) -> i64 {
    if x != 0 && y != 0 {
        speed * DIAGONAL / PIXEL
    } else {
        speed
    }
}
