//! What ladders and walls have in common: taking hold, stopping at the top, and letting go.

use super::tick::Tick;
use super::{Controller, PIXEL, Stance};
use crate::{Ghost, Id};

impl Tick<'_> {
    /// Not on the way up, or it would undo every jump, and not while it is being thrown clear.
    pub(super) fn can_grab(&self) -> bool {
        self.grounded || self.vy >= 0 && self.controller.state.thrown == 0
    }

    pub(super) fn take_hold(&mut self, stance: Stance, anchor: Option<Id>) {
        (self.stance, self.anchor) = (stance, anchor);
        if anchor.is_none() {
            self.drift = 0;
        }
    }

    /// The whole pixels by which this tick's move would rise.
    pub(super) fn rise_due(&self, ghost: &Ghost) -> i32 {
        let fraction = self.axes.to_own(ghost.fraction())[1];
        (-(self.vy + fraction) / PIXEL) as i32
    }

    /// Rises by so many pixels and no fraction, and is then at rest.
    pub(super) fn rise_exactly(&mut self, ghost: &Ghost, pixels: i32) {
        let fraction = self.axes.to_own(ghost.fraction())[1];
        self.vy = 0;
        if pixels > 0 {
            self.extra[1] = -i64::from(pixels) * PIXEL - fraction;
        }
    }

    /// Attaches the body to this tick's anchor, or lets go of the last one.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub(super) fn hold_on(&mut self, ghost: &mut Ghost) {
        let Controller { feel, state, .. } = self.controller;
        if let Some(anchor) = self.anchor {
            state.attached = ghost.attached_to() == Some(anchor) || ghost.attach(anchor).is_ok();
        } else if state.attached {
            state.attached = false;
            ghost.detach();
        }
        if state.thrown > 0 {
            // A hard throw lasts until it is no faster than a run.
            let least = u8::from(self.vx.abs() > feel.run_speed.into());
            state.thrown = if self.grounded {
                0
            } else {
                least.max(state.thrown - 1)
            };
        }
    }
}
