//! Getting a body out of a solid.

use alloc::{collections::BinaryHeap, vec};
use core::cmp::Reverse;

use crate::world::Few;
use crate::{Error, Id, Point, World};

impl World {
    /// Moves a body that is inside a solid to the nearest free place within `radius` pixels, and
    /// returns where it is then. `None` means that there is no such place, and it has not moved.
    ///
    /// Of equally near places the highest wins, and then the leftmost. The way there never leads
    /// through a solid that the body is not already in. A body that is free stays where it is.
    pub fn unstick(&mut self, id: Id, radius: u8) -> Result<Option<Point>, Error> {
        let body = self.body(id)?;
        let blockers = |dx, dy| -> Few<Id> {
            self.overlapped(body, body.kind.blockers(), body.placed().shifted(dx, dy))
                .iter()
                .map(|other| other.id)
                .collect()
        };
        let inside = blockers(0, 0);
        if inside.is_empty() {
            return Ok(Some(body.position));
        }
        let radius = i32::from(radius);
        let side = 2 * radius + 1;
        let mut seen = vec![false; (side * side) as usize];
        let mut nearest_first = BinaryHeap::from([Reverse((0, 0, 0))]);
        while let Some(Reverse((_, dy, dx))) = nearest_first.pop() {
            let there = blockers(dx, dy);
            if there.is_empty() {
                let position = body.position.plus(dx, dy);
                return self.teleport(id, position).map(|()| Some(position));
            }
            if !there.iter().all(|other| inside.contains(other)) {
                continue;
            }
            for (dx, dy) in [(dx, dy - 1), (dx - 1, dy), (dx + 1, dy), (dx, dy + 1)] {
                let distance = dx * dx + dy * dy;
                if distance <= radius * radius
                    && !core::mem::replace(
                        &mut seen[((dy + radius) * side + dx + radius) as usize],
                        true,
                    )
                {
                    nearest_first.push(Reverse((distance, dy, dx)));
                }
            }
        }
        Ok(None)
    }
}
