//! Which bodies hold on to which colliders.

use alloc::collections::{BTreeMap, BTreeSet};

use super::{Slot, World};
use crate::{Error, Id};

#[derive(Clone, Default)]
pub(crate) struct Attachments {
    /// For each attached body, what it holds on to.
    anchors: BTreeMap<Slot, Id>,
    /// The same the other way round, as (anchor, body).
    bodies: BTreeSet<(Slot, Slot)>,
}

impl Attachments {
    #[inline]
    pub(crate) fn is_empty(&self) -> bool {
        self.anchors.is_empty()
    }

    #[inline]
    pub(crate) fn anchor_of(&self, body: Slot) -> Option<Id> {
        if self.is_empty() {
            return None;
        }
        self.anchors.get(&body).copied()
    }

    pub(crate) fn attached_to(&self, anchor: Slot) -> impl Iterator<Item = Slot> {
        let pairs = self.bodies.range((anchor, 0)..=(anchor, Slot::MAX));
        pairs.map(|&(_, body)| body)
    }

    #[inline]
    pub(crate) fn is_anchor(&self, slot: Slot) -> bool {
        !self.is_empty() && self.attached_to(slot).next().is_some()
    }

    /// Each attached body with its anchor.
    pub(crate) fn iter(&self) -> impl Iterator<Item = (Slot, Id)> {
        self.anchors.iter().map(|(&body, &anchor)| (body, anchor))
    }

    pub(crate) fn set(&mut self, body: Slot, anchor: Option<Id>) {
        if let Some(old) = self.anchors.remove(&body) {
            self.bodies.remove(&(old.slot, body));
        }
        if let Some(anchor) = anchor {
            self.anchors.insert(body, anchor);
            self.bodies.insert((anchor.slot, body));
        }
    }

    /// Ends every attachment that a collider has a part in.
    pub(super) fn remove(&mut self, slot: Slot) {
        self.set(slot, None);
        while let Some(body) = { self.attached_to(slot).next() } {
            self.set(body, None);
        }
    }
}

impl World {
    /// Makes a body hold on to another collider of any kind, in place of any earlier one.
    ///
    /// The body then goes wherever `to` moves or is carried, whether or not they touch, and rides
    /// nothing else. It still makes its own moves, so leave out its gravity while it hangs. If
    /// scenery stops it, it falls behind, and the move's [`Encounter`](crate::Encounter)s say so.
    ///
    /// A crate that a body holds, overhead or in front, is not in that body's way until scenery
    /// stops it.
    ///
    /// It lets go when it is teleported, and when either is removed. Teleporting `to` does not take
    /// the body along.
    ///
    /// ```
    /// use pixelstep::{Collider, Shape, World};
    ///
    /// let mut world = World::new();
    /// let rope = world.add(Collider::sensor(Shape::rect(2, 40)?))?;
    /// let hero = world.add(Collider::body(Shape::rect(8, 12)?).at((-3, 20)))?;
    /// world.attach(hero, rope)?;
    /// world.move_platform(rope, (10, -5))?;
    /// assert_eq!(world.position(hero)?, (7, 15).into());
    /// # Ok::<(), pixelstep::Error>(())
    /// ```
    pub fn attach(&mut self, body: Id, to: Id) -> Result<(), Error> {
        self.check_attach(body, to)?;
        self.attachments.set(body.slot, Some(to));
        Ok(())
    }

    /// Makes a body let go, if it is [attached](Self::attach).
    pub fn detach(&mut self, body: Id) -> Result<(), Error> {
        self.body(body)?;
        self.attachments.set(body.slot, None);
        Ok(())
    }

    /// What a body is [attached](Self::attach) to.
    pub fn attached_to(&self, body: Id) -> Result<Option<Id>, Error> {
        self.body(body)?;
        Ok(self.attachments.anchor_of(body.slot))
    }

    pub(crate) fn check_attach(&self, body: Id, to: Id) -> Result<(), Error> {
        self.body(body)?;
        self.entry(to)?;
        if body == to {
            return Err(Error::AttachedToItself(body));
        }
        Ok(())
    }
}
