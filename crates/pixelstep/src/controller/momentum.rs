//! What carries the body, and the speed that it keeps from that: lifts, belts and wind.

use super::Stance;
use super::tick::Tick;
use crate::{Ghost, Velocity, World};

impl Tick<'_> {
    #[inline(always)]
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
            && let Some(Ok(velocity)) = ghost.attached_to().map(|it| ghost.world().velocity(it))
        {
            (self.lift, self.carried) = (self.axes.speeds(velocity), true);
        }
        if self.carried {
            self.drift = if feel.lift_momentum { self.lift[0] } else { 0 };
        }
    }

    /// Adds the wind, and in the air the speed that it has kept.
    #[inline]
    pub(super) fn drift(&mut self) {
        self.extra[0] += i64::from(self.controller.feel.wind);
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
        let floor = self.floor.and_then(|it| world.collider(it).ok());
        let speed = floor.map_or(0.0, |floor| floor.surface_speed());
        i64::from(Velocity::from((speed, 0.0)).to_bits()[0]) * self.axes.sign_of_greater()
    }

    /// It has met a wall. It keeps only the speed that it spends on opposing a belt or the wind.
    pub(super) fn stop_running(&mut self, world: &World, is_stuck: bool) {
        let push = self.belt(world) + i64::from(self.controller.feel.wind);
        let opposing = (-push).clamp(self.vx.min(0), self.vx.max(0));
        (self.vx, self.drift) = (if is_stuck { 0 } else { opposing }, 0);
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
