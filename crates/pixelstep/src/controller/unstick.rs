//! Getting out of a solid.

use core::cmp::Reverse;

use super::tick::Tick;
use crate::{Ghost, Point};

impl Tick<'_> {
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub(super) fn unstick(&mut self, ghost: &mut Ghost) {
        if self.controller.feel.unstick_radius > 0
            && ghost.is_stuck()
            && let Some(place) = self.way_out(ghost)
        {
            // Past the edge of the world, it stays stuck.
            ghost.teleport(place).ok();
        }
    }

    /// The highest of the nearest free places. Between left and right it takes the side that is
    /// held, or else the one that it is going to. With neither it waits, so as to favour no side.
    #[cold]
    fn way_out(&self, ghost: &Ghost) -> Option<Point> {
        let side = match self.x {
            0 => (self.vx + self.drift).signum() as i32,
            held => held,
        };
        let (from, along) = (ghost.position(), if self.is_top_down { self.y } else { 0 });
        let rank = |place: &Point| {
            let [dx, dy] = self.axes.to_own([place.x - from.x, place.y - from.y]);
            (Reverse(dy * along), dy, Reverse(dx * side))
        };
        let places = ghost.nearest_free_places(self.controller.feel.unstick_radius);
        let best = places.iter().map(rank).min()?;
        let mut tied = places.iter().filter(|place| rank(place) == best);
        tied.next().copied().filter(|_| tied.next().is_none())
    }
}
