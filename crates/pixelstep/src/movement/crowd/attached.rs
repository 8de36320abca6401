//! Taking attached bodies along.

use super::map::{SlotMap, SlotSet};
use super::{Change, Crowd};
use crate::world::{Few, Slot};
use crate::{Point, Side};

impl Crowd<'_> {
    /// Has the bodies that are attached to what moved in this step make up the distance. One that
    /// was pushed or carried as well has none to make up, and so is moved only once.
    #[inline(never)]
    pub(super) fn tow(&mut self) {
        let (mut starts, mut anchors) = (SlotMap::new(), SlotSet::new());
        let (mut read, mut next) = (0, 0);
        loop {
            self.note_moves(&mut read, &mut starts, &mut anchors);
            let Some(&anchor) = anchors.list.get(next) else {
                return;
            };
            next += 1;
            let mut bodies: Few<Slot> = self.world.attachments.attached_to(anchor).collect();
            bodies.retain(|&mut body| Some(body) != self.leader);
            let way = self.distance_gone(anchor, &starts);
            self.sort_front_last(&mut bodies, self.order_of_sides(anchor, way)[0]);
            for &body in bodies.iter().rev() {
                self.note_moves(&mut read, &mut starts, &mut anchors);
                if way != Point::default() && !self.is_stuck(body) {
                    self.catch_up(body, way.minus(self.distance_gone(body, &starts)));
                }
            }
        }
    }

    /// Reads on in the journal, for where each collider began and for anchors that have moved.
    fn note_moves(&self, read: &mut usize, starts: &mut SlotMap<Point>, anchors: &mut SlotSet) {
        for &(slot, change) in &self.journal[*read..] {
            if let (Change::Went(leg), None) = (change, starts.get(slot)) {
                starts.insert(slot, leg.from);
                if self.world.attachments.is_anchor(slot) {
                    anchors.insert(slot);
                }
            }
        }
        *read = self.journal.len();
    }

    fn distance_gone(&self, slot: Slot, starts: &SlotMap<Point>) -> Point {
        let position = self.entry(slot).position;
        position.minus(starts.get(slot).unwrap_or(position))
    }

    /// The two directions of `way`: across and then along the collider's down, unless only the
    /// second is needed.
    fn order_of_sides(&self, slot: Slot, way: Point) -> [Side; 2] {
        let axes = self.entry(slot).axes();
        let Point { x, y } = axes.to_own(way);
        let [across, along] = [Side::along_x(x), Side::along_y(y)].map(|side| axes.to_world(side));
        if x == 0 {
            [along, across]
        } else {
            [across, along]
        }
    }

    /// Moves a body by `way` as far as it can go, on whichever axis is free.
    fn catch_up(&mut self, body: Slot, mut way: Point) {
        while way != Point::default() {
            let sides = self.order_of_sides(body, way);
            let checkpoint = self.checkpoint();
            let gone =
                (sides.into_iter()).find(|&side| way.along(side) > 0 && self.shift(body, side));
            self.settle(checkpoint);
            match gone {
                Some(side) => way = way.towards(side, -1),
                None => return self.journal.push((body, Change::Stopped(sides[0]))),
            }
        }
    }
}
