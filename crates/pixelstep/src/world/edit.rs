//! Changing a collider other than by a move.

use alloc::sync::Arc;

use super::{Entry, Kinds, Motion, Slot, World};
use crate::{Error, Id, Point, Rules, Shape, Side, Velocity};

impl World {
    /// Puts a collider somewhere, overlapping or not, without pushing or carrying anything. It
    /// forgets its fraction, its velocity, its floor, any drop in progress, and what it was
    /// attached to. Its [parts](Self::attach) and what is [fastened](Self::fasten) to it come too.
    pub fn teleport(&mut self, id: Id, position: impl Into<Point>) -> Result<(), Error> {
        self.entry(id)?;
        for (slot, position) in self.rigid_group(id.slot, position.into(), true)? {
            self.reframe(slot, |entry| {
                (entry.position, entry.motion) = (position, Motion::default());
            });
        }
        self.attachments.set(id.slot, None);
        Ok(())
    }

    /// Changes a body's rules.
    pub fn set_rules(&mut self, id: Id, rules: Rules) -> Result<(), Error> {
        self.body(id)?;
        self.entries[id.slot].rules = rules;
        Ok(())
    }

    /// Changes a collider's [tag](crate::Collider::with_tag).
    pub fn set_tag(&mut self, id: Id, tag: u64) -> Result<(), Error> {
        self.entry(id)?;
        self.entries[id.slot].tag = tag;
        Ok(())
    }

    /// Changes a collider's [layers](crate::Collider::with_layers).
    pub fn set_layers(&mut self, id: Id, layers: u32) -> Result<(), Error> {
        self.change(id, |entry| entry.set_layers(layers))
    }

    /// Changes a collider's [mask](crate::Collider::with_mask).
    pub fn set_mask(&mut self, id: Id, mask: u32) -> Result<(), Error> {
        self.change(id, |entry| entry.set_mask(mask))
    }

    /// Switches a collider [on or off](crate::Collider::with_enabled), as for a door.
    pub fn set_enabled(&mut self, id: Id, enabled: bool) -> Result<(), Error> {
        if self.entry(id)?.enabled == enabled {
            return Ok(());
        }
        self.change(id, |entry| entry.enabled = enabled)
    }

    /// Changes which way is [down](crate::Collider::with_down) for a collider. A body then rides
    /// whatever holds it that way, and any drop in progress ends.
    pub fn set_down(&mut self, id: Id, down: Side) -> Result<(), Error> {
        if self.entry(id)?.down == down {
            return Ok(());
        }
        self.has_turned_bodies |= self.entries[id.slot].kind.is_body();
        self.change(id, |entry| entry.set_down(down))
    }

    /// Changes a collider's [surface speed](crate::Collider::with_surface_speed), in pixels a tick.
    pub fn set_surface_speed(&mut self, id: Id, speed: f32) -> Result<(), Error> {
        self.entry(id)?;
        let speed = Velocity::from((speed, 0.0)).checked()?.x;
        self.entries[id.slot].surface_speed = speed;
        self.has_belts |= speed != 0;
        Ok(())
    }

    /// Removes from a collider the pixels of `brush`, placed at `at` in the world. Returns how
    /// many went. The cost depends on the brush, not on the collider.
    pub fn carve(&mut self, id: Id, brush: &Shape, at: impl Into<Point>) -> Result<u64, Error> {
        self.edit_pixels(id, brush, at.into(), Shape::carve)
    }

    /// Adds to a collider the pixels of `brush`, placed at `at` in the world, as far as they are
    /// inside its shape's frame. Returns how many were new. A body that they bury is stuck.
    pub fn fill(&mut self, id: Id, brush: &Shape, at: impl Into<Point>) -> Result<u64, Error> {
        self.edit_pixels(id, brush, at.into(), Shape::fill)
    }

    fn edit_pixels(
        &mut self,
        id: Id,
        brush: &Shape,
        at: Point,
        edit: fn(&mut Shape, &Shape, Point) -> u64,
    ) -> Result<u64, Error> {
        let position = self.entry(id)?.position;
        let entry = &mut self.entries[id.slot];
        let offset = at.checked()?.minus(position);
        if let Some(turning) = &mut entry.turning {
            // The next turn starts from the original, so that must have the edit too.
            let about_pivot = brush.clone().with_origin(brush.origin().minus(offset))?;
            let unturned = about_pivot.turned(turning.angle.reversed())?;
            edit(
                &mut Arc::make_mut(turning).original,
                &unturned,
                Point::default(),
            );
        }
        let pixels = edit(&mut entry.shape, brush, offset);
        if pixels > 0 {
            entry.measure(brush.at(at).frame);
            entry.take_fingerprint();
            self.outdate(id.slot, brush.at(at).frame, true);
        }
        Ok(pixels)
    }

    /// Makes a change that can give a collider another frame.
    pub(crate) fn reframe(&mut self, slot: Slot, change: impl FnOnce(&mut Entry)) {
        let among = if self.grid.is(slot, Kinds::STILL) {
            Kinds::STILL
        } else {
            Kinds::MOVING
        };
        self.relist(slot, among, change);
    }

    /// Call this before moving scenery, to take it out of the still scenery.
    #[inline]
    pub(crate) fn set_moving(&mut self, slot: Slot) {
        if self.grid.is(slot, Kinds::STILL) {
            self.relist(slot, Kinds::MOVING, |_| {});
        }
    }

    fn relist(&mut self, slot: Slot, among: Kinds, change: impl FnOnce(&mut Entry)) {
        self.outdate(slot, self.entries[slot].placed().frame, false);
        self.grid.remove(slot);
        let entry = &mut self.entries[slot];
        change(entry);
        let (kind, frame) = (Kinds::of(&[entry.kind]), entry.placed().frame);
        self.grid.insert(slot, kind & among, frame);
        self.outdate(slot, frame, true);
    }

    fn change(&mut self, id: Id, change: impl FnOnce(&mut Entry)) -> Result<(), Error> {
        let frame = self.entry(id)?.placed().frame;
        let entry = &mut self.entries[id.slot];
        change(entry);
        entry.take_fingerprint();
        self.outdate(id.slot, frame, true);
        Ok(())
    }
}
