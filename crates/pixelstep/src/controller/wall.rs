//! Walls: sliding down them and kicking off them.

use core::ops::Range;

use super::tick::Tick;
use super::{Controller, MOST_FOLLOWED, PIXEL, Stance};
use crate::{Ghost, Hit, Id, Kind};

impl Tick<'_> {
    /// The wall that the body would touch on `side` if it were `gap` pixels farther that way and
    /// `dy` lower. A slope that it would walk up is no wall, and a gate that stops it is one.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub(super) fn wall(&self, ghost: &mut Ghost, side: i32, [gap, dy]: [i32; 2]) -> Option<Id> {
        let at = self.axes.place(ghost, [side * gap, dy]);
        let wall = ghost.obstacle_at(at, self.axes.side(side)).ok()??;
        (!self.is_slope(ghost, side, [gap, dy]) || kind_of(ghost, wall) == Some(Kind::OneWay))
            .then_some(wall)
    }

    /// The first [wall](Self::wall) on `side` with a gap of less than `reach`, and that gap.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn nearest_wall(&self, ghost: &mut Ghost, side: i32, reach: u8) -> Option<(i32, Id)> {
        let free = ghost.gap(self.axes.side(side), reach);
        (free < reach).then(|| self.wall_among(ghost, side, free.into()..reach.into()))?
    }

    #[inline(never)]
    fn wall_among(&self, ghost: &mut Ghost, side: i32, mut gaps: Range<i32>) -> Option<(i32, Id)> {
        gaps.find_map(|gap| Some((gap, self.wall(ghost, side, [gap, 0])?)))
    }

    /// Whether the body could step up what it would touch there, and not just onto a steep face.
    #[inline(never)]
    fn is_slope(&self, ghost: &mut Ghost, side: i32, [gap, dy]: [i32; 2]) -> bool {
        let most = i32::from(ghost.collider().rules().slope_max());
        let mut fits = |across: i32, rise: i32| self.axes.fits(ghost, [side * across, dy - rise]);
        if !fits(gap + 1, most * (gap + 1)) {
            return false;
        }
        let rise = (1..most).find(|&rise| fits(1, rise)).unwrap_or(most);
        gap > 0 || (rise..=rise + most).any(|rise| fits(2, rise))
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub(super) fn slide_on_wall(&mut self, ghost: &mut Ghost) {
        let is_falling = !self.grounded && self.vy >= 0;
        if is_falling
            && self.x != 0
            && self.controller.feel.wall_slide
            && (self.wall(ghost, self.x, [0, 0]).is_some() || self.follow_wall(ghost))
        {
            self.stance = Stance::WallSliding;
        }
    }

    /// Keeps up with a wall that has just moved away, no faster than the body can run.
    #[inline(always)]
    fn follow_wall(&mut self, ghost: &mut Ghost) -> bool {
        let (side, top) = (i64::from(self.x), self.controller.feel.run_speed.into());
        // At full speed it will run into the wall by itself.
        if !(0..top).contains(&(self.vx * side)) {
            return false;
        }
        let reach = ((top + PIXEL - 1) / PIXEL).min(MOST_FOLLOWED.into()) as i32;
        let nearest = self.nearest_wall(ghost, self.x, reach as u8 + 1);
        let Some((gap, Ok(velocity))) = nearest.map(|(gap, it)| (gap, ghost.velocity_of(it)))
        else {
            return false;
        };
        let (gap, speed) = (i64::from(gap) * PIXEL, self.axes.speeds(velocity)[0] * side);
        let follows = gap - PIXEL < speed && speed <= top;
        if follows {
            // A whole pixel more, so that the fraction cannot leave it short.
            self.extra[0] += (gap + PIXEL) * side;
        }
        follows
    }

    /// Kicks off the nearest wall within reach, or else the one that it has just left.
    pub(super) fn kick_off_wall(&mut self, ghost: &mut Ghost) -> bool {
        let Controller { feel, state, .. } = &*self.controller;
        if !feel.wall_jump {
            return false;
        }
        let left = self.nearest_wall(ghost, -1, feel.wall_jump_reach);
        let right = self.nearest_wall(ghost, 1, feel.wall_jump_reach);
        let gap = |wall: Option<(i32, Id)>| wall.map_or(i32::MAX, |(gap, _)| gap);
        let nearest = left.or(right).map(|_| gap(right).cmp(&gap(left)) as i64);
        let away = nearest.or(self.has_just_left_wall().then(|| (-state.wall).into()));
        if let Some(away) = away {
            self.kick(away);
            self.drift = 0;
        }
        away.is_some()
    }

    pub(super) fn kick(&mut self, away: i64) {
        let Controller { feel, state, .. } = self.controller;
        let usual = i64::from(feel.run_speed) * 4 / 3;
        self.vx = away * feel.wall_jump_speed.map_or(usual, i64::from);
        state.kick = feel.wall_jump_lock_ticks;
    }

    pub(super) fn has_just_left_wall(&self) -> bool {
        self.controller.feel.wall_jump && self.controller.state.wall_coyote > 0
    }

    /// Counts the time since it last pressed against a wall in the air.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub(super) fn remember_wall(&mut self, hit: &Option<Hit>, has_floor: bool) {
        let Controller { feel, state, .. } = self.controller;
        if feel.wall_coyote_ticks == 0 && state.wall == 0 {
            return;
        }
        let side = match (self.stance, hit) {
            (Stance::WallClimbing | Stance::Hanging, _) => state.wall,
            (Stance::Climbing, _) => 0,
            _ if has_floor => 0,
            (Stance::WallSliding, _) => self.x as i8,
            (_, Some(hit)) if hit.side == self.axes.side(1) => 1,
            (_, Some(_)) => -1,
            (_, None) => {
                state.wall_coyote = state.wall_coyote.saturating_sub(1);
                state.wall *= i8::from(state.wall_coyote > 0);
                return;
            }
        };
        state.wall = side;
        state.wall_coyote = if side == 0 { 0 } else { feel.wall_coyote_ticks };
    }
}

pub(super) fn kind_of(ghost: &Ghost, id: Id) -> Option<Kind> {
    Some(ghost.world().collider(id).ok()?.kind())
}
