//! What carries the body, and the speed that it keeps from that: lifts, belts and wind.

use super::Stance;
use super::tick::Tick;
use crate::{Ghost, Hit, Velocity, World};

impl Tick<'_> {
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub(super) fn find_support(&mut self, ghost: &mut Ghost) {
        let (feel, state) = (&self.controller.feel, &self.controller.state);
        self.floor = ghost.floor();
        if self.floor.is_some() {
            self.lift = self.axes.speeds(ghost.floor_velocity());
            // An updraft that is weaker than gravity leaves it standing.
            self.grounded = self.vy >= 0
                || matches!(state.stance, Stance::Grounded | Stance::Crouching)
                    && self.vy + i64::from(self.controller.rates.rising_gravity) >= 0;
            self.carried = self.grounded;
        }
        if state.attached
            && state.stance.is_climbing()
            && let Some(Ok(velocity)) = ghost.attached_to().map(|it| ghost.velocity_of(it))
        {
            (self.lift, self.carried) = (self.axes.speeds(velocity), true);
        }
        if self.carried {
            self.drift = if feel.lift_momentum { self.lift[0] } else { 0 };
        }
    }

    /// Adds the wind, and the speed that it has kept.
    #[inline]
    pub(super) fn drift(&mut self) {
        self.extra[0] += i64::from(self.controller.feel.wind);
        self.coast();
    }

    /// Adds the speed that it has kept, unless something still carries it.
    #[inline]
    pub(super) fn coast(&mut self) {
        if !self.carried {
            self.extra[0] += self.drift;
        }
    }

    /// The vertical speed that a jump gets from what it leaves.
    #[inline]
    pub(super) fn boost(&self) -> i64 {
        if !self.controller.feel.lift_momentum {
            0
        } else if self.carried || self.stance.is_climbing() {
            self.lift[1].min(0)
        } else {
            self.controller.state.boost.into()
        }
    }

    /// The surface speed of the floor that the tick began on.
    pub(super) fn belt(&self, world: &World) -> i64 {
        self.floor.map_or(0, |floor| self.axes.belt(world, floor))
    }

    /// It has met a `wall`, or is stuck. It keeps only the speed that it spends on opposing a belt
    /// or the wind, and as much of its drift as the wall shares.
    pub(super) fn stop_running(&mut self, world: &World, wall: Option<Hit>) {
        let push = self.belt(world) + i64::from(self.controller.feel.wind);
        let opposing = (-push).clamp(self.vx.min(0), self.vx.max(0));
        let shared = match wall
            .filter(|_| self.drift != 0)
            .map(|wall| world.velocity(wall.id))
        {
            Some(Ok(velocity)) if !self.grounded => self.axes.speeds(velocity)[0],
            _ => 0,
        };
        self.vx = if wall.is_some() { opposing } else { 0 };
        self.drift = shared.clamp(self.drift.min(0), self.drift.max(0));
    }

    #[inline(always)]
    pub(super) fn keep_momentum(
        &mut self,
        has_floor: bool,
        floor_velocity: impl FnOnce() -> Velocity,
    ) {
        if self.drift != 0 {
            if self.stance.is_climbing() {
                self.drift = 0;
            } else if has_floor {
                // It skids by whatever part of its drift the new floor does not have.
                let [carried, _] = self.axes.speeds(floor_velocity());
                let skid = (self.drift - carried).clamp(self.drift.min(0), self.drift.max(0));
                (self.vx, self.drift) = (self.vx + skid, 0);
            }
        }
        let may_jump_late = !has_floor
            && self.controller.state.coyote > 0
            && (self.anchor.is_some() || !self.stance.is_climbing());
        let boost = if may_jump_late { self.boost() } else { 0 };
        let state = &mut self.controller.state;
        (state.drift, state.boost) = (self.drift as i32, boost as i32);
    }
}
