//! Holding on to a wall, climbing it, and pulling up over its top.

use super::tick::Tick;
use super::wall::kind_of;
use super::{MOST_FOLLOWED, PIXEL, Stance};
use crate::{Ghost, Id, Kind};

impl Tick<'_> {
    #[inline(always)]
    pub(super) fn climb_wall(&mut self, ghost: &mut Ghost) {
        if self.input.grab && self.controller.feel.wall_climb {
            self.grab_wall(ghost);
        }
    }

    #[inline(never)]
    fn grab_wall(&mut self, ghost: &mut Ghost) {
        let state = self.controller.state;
        if self.stance != Stance::Airborne || self.grounded && self.y >= 0 {
            return;
        }
        if state.stance == Stance::WallClimbing {
            let side = state.wall.into();
            match self.handhold(ghost, side, 0) {
                Some(wall) => self.climb(ghost, side, wall),
                None => self.pull_up(ghost, side),
            }
        } else if self.can_grab()
            && let Some((side, gap, wall)) = self.wall_to_grab(ghost)
        {
            if gap > 0 {
                let [x, y] = self.axes.to_world([side * gap, 0]);
                ghost.move_straight((x, y)).ok();
            }
            self.controller.events.grabbed = Some(wall);
            self.climb(ghost, side, wall);
        }
    }

    /// The wall on the side that is held, or with none held, on the only side that has one.
    fn wall_to_grab(&self, ghost: &mut Ghost) -> Option<(i32, i32, Id)> {
        let [left, right] = [-1, 1].map(|side| {
            let (gap, wall) = self.wall_in_reach(ghost, side)?;
            (self.x != -side).then_some((side, gap, wall))
        });
        left.xor(right)
    }

    /// A wall that it touches, or would but for that wall's last move, with the gap in pixels.
    pub(super) fn wall_in_reach(&self, ghost: &mut Ghost, side: i32) -> Option<(i32, Id)> {
        let is_free = |gap: &i32| self.axes.fits(ghost, [side * (gap + 1), 0]);
        let gap = (0..MOST_FOLLOWED).take_while(is_free).count() as i32;
        let wall = self
            .wall(ghost, side, [gap, 0])
            .filter(|&it| is_handhold(ghost, it))?;
        let speed = self.axes.speeds(ghost.velocity_of(wall).ok()?)[0] * i64::from(side);
        // Their fractions can part the two by a pixel more.
        (gap == 0 || speed > 0 && i64::from(gap - 2) * PIXEL < speed).then_some((gap, wall))
    }

    fn handhold(&self, ghost: &mut Ghost, side: i32, dy: i32) -> Option<Id> {
        (self.wall(ghost, side, [0, dy])).filter(|&wall| is_handhold(ghost, wall))
    }

    fn climb(&mut self, ghost: &mut Ghost, side: i32, wall: Id) {
        self.take_hold(Stance::WallClimbing, Some(wall));
        let state = &mut self.controller.state;
        (state.wall, state.kick, state.jumping) = (side as i8, 0, false);
        let speed = i64::from(self.controller.feel.wall_climb_speed);
        (self.vx, self.vy) = (0, i64::from(self.y) * speed);
        if self.y != 0 {
            // Pressing against the wall follows it where it leans away.
            self.extra[0] = i64::from(side) * (speed + 2 * PIXEL);
        }
        let due = self.rise_due(ghost);
        if let Some(top) = (1..=due).find(|&rise| self.handhold(ghost, side, -rise).is_none()) {
            self.rise_exactly(ghost, top);
            self.extra[0] = i64::from(side) * 2 * PIXEL;
        }
    }

    /// The wall has ended. If that is its top, the body steps onto it.
    fn pull_up(&mut self, ghost: &mut Ghost, side: i32) {
        let has_top = (0..=1).any(|dy| !self.axes.fits(ghost, [side, dy]));
        if self.vy <= 0 && has_top && self.floor.is_none() {
            self.take_hold(Stance::WallClimbing, ghost.attached_to());
            self.vx = i64::from(side) * i64::from(self.controller.feel.run_speed);
            self.extra[0] = i64::from(side) * 2 * PIXEL - self.vx;
        }
        self.vy = self.vy.max(0);
    }

    /// A jump with the direction away from the wall held is a wall jump.
    pub(super) fn kick_off_held_wall(&mut self) -> bool {
        if !matches!(self.stance, Stance::WallClimbing | Stance::Hanging) {
            return false;
        }
        let away = -i32::from(self.controller.state.wall);
        let kicks = self.controller.feel.wall_jump && self.x == away;
        if kicks {
            self.kick(away.into());
        }
        self.extra[0] = 0;
        kicks
    }
}

/// A gate has no top to pull up onto, and a crate would be pushed away.
fn is_handhold(ghost: &Ghost, wall: Id) -> bool {
    matches!(kind_of(ghost, wall), Some(Kind::Solid | Kind::SolidBody))
}
