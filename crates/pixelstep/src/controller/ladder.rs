//! Ladders.

use super::sensors::{sensor_in, tagged};
use super::tick::Tick;
use super::wall::kind_of;
use super::{PIXEL, Stance};
use crate::{Filter, Ghost, Id, Kind, Velocity};

impl Tick<'_> {
    #[inline(always)]
    pub(super) fn climb_ladder(&mut self, ghost: &mut Ghost) {
        let was_on = self.controller.state.stance == Stance::Climbing;
        if (was_on || self.y != 0) && self.controller.ladder_tag.is_some() {
            self.use_ladder(ghost, was_on);
        }
    }

    #[inline(never)]
    fn use_ladder(&mut self, ghost: &mut Ghost, was_on: bool) {
        if self.stance != Stance::Airborne {
            return;
        }
        let mut shift = None;
        let ladder = if self.grounded && self.y > 0 {
            self.ladder_down(ghost, &mut shift)
        } else if was_on {
            self.ladder_held(ghost)
        } else {
            self.ladder_to_grab(ghost)
        };
        if let Some(ladder) = ladder {
            let anchor = self.follow(ghost, ladder, was_on);
            self.take_hold(Stance::Climbing, anchor);
            self.controller.events.grabbed = (!was_on).then_some(ladder);
        } else if was_on && self.y < 0 && self.plank_above(ghost, 0).is_some_and(|rise| rise > 0) {
            let anchor = ghost.attached_to();
            self.take_hold(
                Stance::Climbing,
                anchor.filter(|_| self.controller.state.attached),
            );
        } else {
            return;
        }
        self.controller.state.air_jumps_used = 0;
        let speed = i64::from(self.controller.feel.climb_speed);
        (self.vx, self.vy) = (self.steered(speed), i64::from(self.y) * speed);
        if self.y < 0 {
            self.stop_at_top(ghost);
            let nudge = ghost.collider().rules().corner_nudge().into();
            shift = self.way_round(ghost).filter(|shift| shift.abs() > nudge);
        }
        if let Some(shift) = shift {
            self.vx = (i64::from(shift) * PIXEL).clamp(-speed, speed);
        }
    }

    fn ladder_to_grab(&self, ghost: &Ghost) -> Option<Id> {
        if !self.can_grab() {
            return None;
        }
        let touched = ghost.overlaps_at(ghost.position(), Filter::SENSORS).ok()?;
        tagged(ghost, &touched, self.controller.ladder_tag)?;
        self.ladder_at(ghost, [0, 0])
    }

    /// It also holds on with its feet level with the top, unless it can stand there.
    fn ladder_held(&self, ghost: &Ghost) -> Option<Id> {
        match (self.grounded, self.y) {
            (true, 0) => None,
            (true, _) => self.ladder_at(ghost, [0, 0]),
            (false, _) => (self.ladder_at(ghost, [0, 0])).or_else(|| self.ladder_at(ghost, [0, 1])),
        }
    }

    /// Climbs down from a floor: through a one-way, or by a `shift` to the ladder's hole.
    fn ladder_down(&mut self, ghost: &mut Ghost, shift: &mut Option<i32>) -> Option<Id> {
        self.ladder_at(ghost, [0, 1])?;
        // A ladder that stands on a ramp reaches a little below the feet of a body beside it.
        let [width, height] = self.size(ghost);
        let buried = (ghost.floor_slope()).map_or(0, |it| 2 * width * it.rise.abs() / it.run);
        let is_one_way = self.axes.fits(ghost, [0, 1]);
        let ladder = self.ladder_at(ghost, [0, height + if is_one_way { buried } else { 0 }])?;
        if ghost.drop_through() {
            // A whole pixel at once, to be on the ladder by the next tick.
            self.extra[1] = PIXEL;
        } else {
            *shift = Some(self.way_round(ghost)?);
        }
        self.grounded = false;
        Some(ladder)
    }

    /// The ladder, if it moves and so needs holding on to. A still one is not attached to, so that
    /// the world stays as it is. When one starts to move, the body makes up that first move.
    fn follow(&self, ghost: &mut Ghost, ladder: Id, was_on: bool) -> Option<Id> {
        let world = ghost.world();
        if ghost.attached_to() == Some(ladder) {
            return Some(ladder);
        }
        let velocity = ghost.velocity_of(ladder).ok()?;
        if velocity == Velocity::ZERO && world.fraction(ladder) == Ok([0, 0]) {
            return None;
        }
        if was_on && !self.controller.state.attached {
            let [x, y] = velocity.to_bits().map(|bits| bits / Velocity::ONE_PIXEL);
            ghost.move_straight((x, y)).ok();
        }
        Some(ladder)
    }

    /// Ends the climb with the feet level with the ladder's top, or on a one-way just above that.
    fn stop_at_top(&mut self, ghost: &mut Ghost) {
        let due = self.rise_due(ghost).max(0);
        if let Some(top) = (0..=due).find(|&rise| self.ladder_at(ghost, [0, -rise]).is_none()) {
            let top = top + self.plank_above(ghost, top).unwrap_or(0);
            if top <= due {
                self.rise_exactly(ghost, top);
            }
        }
    }

    /// How much more than `rise` the body must go up to stand on a one-way, up to half its height.
    fn plank_above(&self, ghost: &mut Ghost, rise: i32) -> Option<i32> {
        (0..=self.size(ghost)[1] / 2).find_map(|more| {
            let at = self.axes.place(ghost, [0, -rise - more]);
            let floor = ghost.obstacle_at(at, self.axes.down).ok()??;
            Some((kind_of(ghost, floor) == Some(Kind::OneWay)).then_some(more))
        })?
    }

    /// If the edge of a hole is in the way, the least sideways shift that lets the climb go on.
    /// Left and right win over it, and a tie is no shift.
    fn way_round(&self, ghost: &mut Ghost) -> Option<i32> {
        if self.x != 0 || self.axes.fits(ghost, [0, self.y]) {
            return None;
        }
        let [width, height] = self.size(ghost);
        let ahead = if self.y > 0 { height } else { -1 };
        let [left, right] = [-1, 1].map(|side| {
            for distance in 1..=width {
                let dx = side * distance;
                if !self.axes.fits(ghost, [dx, 0]) {
                    break;
                }
                if self.axes.fits(ghost, [dx, self.y]) {
                    let is_hole = self.ladder_at(ghost, [dx, ahead]).is_some();
                    return if is_hole { distance } else { i32::MAX };
                }
            }
            i32::MAX
        });
        (left != right).then_some(if left < right { -left } else { right })
    }

    fn ladder_at(&self, ghost: &Ghost, offset: [i32; 2]) -> Option<Id> {
        let area = self.standing_box(ghost, offset);
        sensor_in(ghost, area, self.controller.ladder_tag)
    }
}
