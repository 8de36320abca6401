//! What would stop a ghost somewhere else.

use core::ops::Range;

use crate::view::{Column, Probe};
use crate::{Error, Ghost, Id, Point, Side};

impl Ghost<'_> {
    /// What [`obstacle`](Self::obstacle) would give with the ghost at `position`. This is quickest
    /// close to where it is.
    #[cfg_attr(not(pixelstep_small), inline(always))]
    pub fn obstacle_at(
        &mut self,
        position: impl Into<Point>,
        side: Side,
    ) -> Result<Option<Id>, Error> {
        let (axes, at) = (self.collider().axes(), position.into().checked()?);
        let is_open = side != axes.down && self.probe(at.towards(side, 1)).is(Column::free);
        if is_open && !self.window.may_gate(&self.state.body) {
            return Ok(None);
        }
        Ok(self.find_obstacle(at, side))
    }

    /// How many pixels, up to `most`, it could go straight towards `side` before it has an
    /// [`obstacle`](Self::obstacle) there.
    #[inline(always)]
    pub fn gap(&mut self, side: Side, most: u8) -> u8 {
        let (_, body, window) = self.surroundings();
        let (mut at, way) = (body.own_position(), body.axes().to_own(side));
        let mut gap = 0;
        if way != Side::Bottom && !window.may_gate(body) {
            while gap < most {
                at = at.towards(way, 1);
                if !window.has(at)
                    || Probe::new(window, at, window.offset(at), false).is(Column::blocked)
                {
                    break;
                }
                gap += 1;
            }
        }
        if gap < most {
            self.find_gap(side, gap..most)
        } else {
            gap
        }
    }

    #[inline(never)]
    fn find_gap(&mut self, side: Side, gaps: Range<u8>) -> u8 {
        let (from, most) = (self.position(), gaps.end);
        let is_stopped =
            |&gap: &u8| self.obstacle_at(from.towards(side, gap.into()), side) != Ok(None);
        { gaps }.find(is_stopped).unwrap_or(most)
    }

    #[inline(never)]
    fn find_obstacle(&mut self, at: Point, side: Side) -> Option<Id> {
        let axes = self.collider().axes();
        self.view().obstacle(axes.to_own(at), axes.to_own(side))
    }
}
