//! Jumping: from a floor, late, early, off a wall and in the air.

use super::rates::launch;
use super::tick::Tick;
use super::{Controller, Jump, Stance};
use crate::Ghost;

impl Tick<'_> {
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub(super) fn jump(&mut self, ghost: &mut Ghost) {
        let Controller { feel, state, .. } = self.controller;
        let coyote = state.coyote;
        state.coyote = if self.grounded || self.stance.is_climbing() {
            feel.coyote_ticks
        } else {
            coyote.saturating_sub(1)
        };
        if self.jump_pressed || state.buffer > 0 || state.must_jump {
            state.buffer = if self.jump_pressed {
                feel.buffer_ticks
            } else {
                state.buffer.saturating_sub(1)
            };
            self.try_jump(ghost, coyote > 0);
        }
    }

    #[inline(never)]
    fn try_jump(&mut self, ghost: &mut Ghost, in_coyote_time: bool) {
        if core::mem::take(&mut self.controller.state.must_jump) {
            self.end_dash(ghost);
            self.take_off(ghost, Jump::Forced, self.boost());
        } else if self.stance == Stance::Dashing {
            return;
        } else if self.drop_through(ghost) {
            self.controller.events.dropped = true;
        } else if self.stance == Stance::Swimming {
            if !self.stroke(ghost) {
                return;
            }
        } else if self.kick_off_held_wall() {
            self.take_off(ghost, Jump::Wall, self.boost());
        } else if self.stance.is_climbing() {
            self.take_off(ghost, Jump::Climbing, self.boost());
        } else if self.grounded {
            self.take_off(ghost, Jump::Floor, self.boost());
        } else if in_coyote_time && !self.has_just_left_wall() {
            self.take_off(ghost, Jump::Coyote, self.boost());
        } else if self.kick_off_wall(ghost) {
            self.take_off(ghost, Jump::Wall, 0);
        } else if self.controller.air_jumps_left() > 0 {
            self.controller.state.air_jumps_used += 1;
            self.take_off(ghost, Jump::Air, 0);
        } else {
            return;
        }
        (self.grounded, self.stance, self.anchor) = (false, Stance::Airborne, None);
        let state = &mut self.controller.state;
        (state.buffer, state.coyote, state.wall_coyote, state.wall) = (0, 0, 0, 0);
    }

    pub(super) fn take_off(&mut self, ghost: &Ghost, kind: Jump, boost: i64) {
        let (speed, shortfall) = launch(&self.controller.feel);
        self.vy = boost - speed;
        // What is left over from falling would otherwise come off the jump's height.
        self.extra[1] = -shortfall - self.axes.to_own(ghost.fraction())[1];
        self.controller.state.jumping = true;
        self.controller.events.jumped = Some(kind);
    }
}
