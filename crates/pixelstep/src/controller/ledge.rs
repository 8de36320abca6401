//! Hanging from a ledge, and pulling up on to it.

use super::state::THROWN_TICKS;
use super::tick::Tick;
use super::{PIXEL, Stance};
use crate::{Filter, Ghost, Id, Kind, Point};

/// The free rows that hands need above a ledge.
const HAND_ROOM: i32 = 4;
/// How far above or below its head a ledge can be and still be held.
const ARM: i32 = 2;

impl Tick<'_> {
    pub(super) fn hang(&mut self, ghost: &mut Ghost) {
        if !self.controller.feel.ledge_grab || self.stance != Stance::Airborne {
            return;
        }
        let state = &mut self.controller.state;
        let (side, pull) = (i32::from(state.wall), core::mem::take(&mut state.pull));
        if state.stance != Stance::Hanging {
            self.catch_ledge(ghost);
        } else if self.y > 0 {
            state.thrown = THROWN_TICKS;
        } else if pull > 0 {
            self.pull_on_to_ledge(ghost, side, pull.into());
        } else if let Some(ledge) = self.reach_ledge(ghost, side, 0, ARM) {
            self.hold_ledge(side, Some(ledge));
            let [_, height] = self.size(ghost);
            if self.y < 0 && self.axes.fits(ghost, [side, -height]) {
                self.pull_on_to_ledge(ghost, side, height);
            }
        }
    }

    fn catch_ledge(&mut self, ghost: &mut Ghost) {
        if self.grounded || self.y > 0 || !self.can_grab() || self.controller.is_crouching() {
            return;
        }
        let fall = ARM + (self.vy / PIXEL) as i32;
        let [left, right] = [-1, 1].map(|side| {
            let mut hung =
                (self.x == side || self.x == 0 && self.input.grab).then(|| ghost.clone())?;
            let gap = self
                .wall_in_reach(&mut hung, side)
                .map_or(0, |(gap, _)| gap);
            Some((side, self.reach_ledge(&mut hung, side, gap, fall)?, hung))
        });
        if let Some((side, ledge, hung)) = left.xor(right) {
            *ghost = hung;
            self.controller.events.grabbed = Some(ledge);
            self.hold_ledge(side, Some(ledge));
        }
    }

    /// Puts its head level with a ledge that is `gap` to one side and at most `fall` lower, if there
    /// is one and its feet would then be off the ground.
    fn reach_ledge(&self, ghost: &mut Ghost, side: i32, gap: i32, fall: i32) -> Option<Id> {
        let (area, [dx, dy]) = (
            self.standing_box(ghost, [side * (gap + 1), 0]),
            self.axes.to_world([side, -1]),
        );
        let hand = Point::new(
            if dx > 0 { area.right() - 1 } else { area.x },
            if dy > 0 { area.bottom() - 1 } else { area.y },
        );
        let [from, to] = [-HAND_ROOM, fall].map(|row| {
            let [dx, dy] = self.axes.to_world([0, row]);
            hand.offset(dx, dy)
        });
        let holds =
            Filter::kinds(&[Kind::Solid, Kind::SolidBody]).with_layers(ghost.collider().mask());
        let hit = (ghost
            .world()
            .cast_ray(from, to, holds.excluding([ghost.body()]).ok()?))
        .ok()??;
        let [_, row] = self
            .axes
            .to_own([hit.point.x - hand.x, hit.point.y - hand.y]);
        let hangs = (row >= -ARM && self.axes.fits(ghost, [side * gap, row]))
            && (row.min(0)..=row).all(|dy| {
                ghost.obstacle_at(self.axes.place(ghost, [side * gap, dy]), self.axes.down)
                    == Ok(None)
            });
        if hangs && (gap, row) != (0, 0) {
            ghost
                .teleport(self.axes.place(ghost, [side * gap, row]))
                .ok()?;
        }
        hangs.then_some(hit.id)
    }

    fn hold_ledge(&mut self, side: i32, ledge: Option<Id>) {
        self.take_hold(Stance::Hanging, ledge);
        let state = &mut self.controller.state;
        (state.wall, state.kick, state.jumping, state.dropping) = (side as i8, 0, false, false);
        (self.vx, self.vy) = (0, 0);
    }

    /// Rises by some of the `rows` that are left, and with the last of them steps over the edge.
    fn pull_on_to_ledge(&mut self, ghost: &mut Ghost, side: i32, rows: i32) {
        let speed = (i64::from(self.controller.feel.climb_speed) + PIXEL - 1) / PIXEL;
        let rise = rows.min(speed.max(1) as i32);
        if self.axes.fits(ghost, [0, -rise]) {
            self.hold_ledge(side, self.anchor.or(ghost.attached_to()));
            self.rise_exactly(ghost, rise);
            self.controller.state.pull = (rows - rise) as u16;
            if rise == rows {
                self.extra[0] = i64::from(side * (self.size(ghost)[0] / 2 + 1)) * PIXEL;
            }
        }
    }
}
