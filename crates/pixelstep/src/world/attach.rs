//! Which colliders hold on to which.

use alloc::vec::Vec;

use super::{Few, Slot, World};
use crate::hash::pair;
use crate::short::copy_of;
use crate::{Error, Id, Point};

/// Both lists are sorted.
#[derive(Clone, Default)]
pub(crate) struct Attachments {
    holds: Vec<Hold>,
    /// The same the other way round, as (anchor, body).
    bodies: Vec<(Slot, Slot)>,
}

#[derive(Clone, Copy)]
struct Hold {
    body: Slot,
    anchor: Id,
    /// Its place on the anchor, if it is fastened.
    offset: Option<Point>,
}

impl Attachments {
    #[inline]
    pub(crate) fn is_empty(&self) -> bool {
        self.holds.is_empty()
    }

    #[inline]
    pub(crate) fn anchor_of(&self, body: Slot) -> Option<Id> {
        if self.is_empty() {
            return None;
        }
        Some(self.holds[self.find(body).ok()?].anchor)
    }

    /// Where a fastened body belongs, from its anchor's position.
    pub(crate) fn offset_of(&self, body: Slot) -> Option<Point> {
        self.holds[self.find(body).ok()?].offset
    }

    pub(crate) fn set_offset(&mut self, body: Slot, offset: Point) {
        if let Ok(index) = self.find(body) {
            self.holds[index].offset = Some(offset);
        }
    }

    pub(crate) fn attached_to(&self, anchor: Slot) -> impl Iterator<Item = Slot> {
        let pairs = self.bodies[self.place(anchor, 0)..].iter();
        pairs.map_while(move |&(to, body)| (to == anchor).then_some(body))
    }

    #[inline]
    pub(crate) fn is_anchor(&self, slot: Slot) -> bool {
        !self.is_empty() && self.attached_to(slot).next().is_some()
    }

    /// For the checksum.
    pub(super) fn words(&self) -> impl Iterator<Item = u64> {
        self.holds.iter().flat_map(|it| {
            let offset = it.offset.map(|Point { x, y }| pair(x, y));
            ([it.body.into(), it.anchor.to_bits()].into_iter()).chain(offset)
        })
    }

    pub(crate) fn set(&mut self, body: Slot, anchor: Option<Id>) {
        let index = self.find(body).unwrap_or_else(|index| index);
        if let Some(old) = self.anchor_of(body) {
            self.holds.remove(index);
            self.bodies.remove(self.place(old.slot, body));
        }
        if let Some(anchor) = anchor {
            let hold = Hold {
                body,
                anchor,
                offset: None,
            };
            self.holds.insert(index, hold);
            (self.bodies).insert(self.place(anchor.slot, body), (anchor.slot, body));
        }
    }

    /// Ends every attachment that a collider has a part in.
    pub(super) fn remove(&mut self, slot: Slot) {
        self.set(slot, None);
        if self.is_anchor(slot) {
            self.holds.retain(|it| it.anchor.slot != slot);
            self.bodies.retain(|&(anchor, _)| anchor != slot);
        }
    }

    fn find(&self, body: Slot) -> Result<usize, usize> {
        self.holds.binary_search_by_key(&body, |it| it.body)
    }

    /// Where a pair is in `bodies`, or would be.
    fn place(&self, anchor: Slot, body: Slot) -> usize {
        self.bodies.partition_point(|&it| it < (anchor, body))
    }
}

impl World {
    /// Makes a body hold on to another collider of any kind, in place of any earlier one.
    ///
    /// The body then goes wherever `to` moves or is carried, whether or not they touch, and rides
    /// nothing else. It still makes its own moves, so leave out its gravity while it hangs. If
    /// scenery stops it, it falls behind, and the move's [`Encounter`](crate::Encounter)s say so.
    ///
    /// What a body holds is its *load*. It is not in that body's way until scenery stops it. A
    /// load that is borne above the body's feet comes down through one-ways with it.
    ///
    /// It lets go when it is teleported, and when either is removed. Teleporting `to` does not take
    /// the body along, unless it is [fastened](Self::fasten).
    ///
    /// A solid, a one-way or a sensor can be attached to another of those. It is then a *part* of
    /// it: they move and are teleported as one vehicle.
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
    pub fn attach(&mut self, id: Id, to: Id) -> Result<(), Error> {
        self.check_attach(id, to)?;
        self.attachments.set(id.slot, Some(to));
        if !self.entries[id.slot].kind.is_body() {
            self.set_moving(id.slot);
        }
        Ok(())
    }

    /// As [`attach`](Self::attach), keeping the offset that the two have now. A body is teleported
    /// with `to`. If it has fallen behind or moved by itself, it goes back to its place as soon as
    /// it can when `to` moves.
    pub fn fasten(&mut self, id: Id, to: Id) -> Result<(), Error> {
        self.attach(id, to)?;
        let (entry, anchor) = (&self.entries[id.slot], &self.entries[to.slot]);
        if entry.kind.is_body() {
            (self.attachments).set_offset(id.slot, entry.position.minus(anchor.position));
        }
        Ok(())
    }

    /// Makes a collider let go, if it is [attached](Self::attach).
    pub fn detach(&mut self, id: Id) -> Result<(), Error> {
        self.entry(id)?;
        self.attachments.set(id.slot, None);
        Ok(())
    }

    /// What a collider is [attached](Self::attach) to.
    pub fn attached_to(&self, id: Id) -> Result<Option<Id>, Error> {
        self.entry(id)?;
        Ok(self.attachments.anchor_of(id.slot))
    }

    pub(crate) fn check_attach(&self, id: Id, to: Id) -> Result<(), Error> {
        let is_body = self.entry(id)?.kind.is_body();
        if is_body {
            self.entry(to)
        } else {
            self.scenery(to)
        }?;
        // Bodies can hold each other in a ring, but a vehicle cannot be a part of itself.
        let whole = |id: &Id| self.attachments.anchor_of(id.slot).filter(|_| !is_body);
        if core::iter::successors(Some(to), whole).any(|anchor| anchor == id) {
            return Err(Error::AttachedToItself(id));
        }
        Ok(())
    }

    /// A collider and all that keeps its place on it, each with where that is when the collider is
    /// at `position`. An anchor comes before what it has on it. `bodies` is whether they count.
    pub(crate) fn rigid_group(
        &self,
        root: Slot,
        position: Point,
        bodies: bool,
    ) -> Result<Few<(Slot, Point)>, Error> {
        let (mut group, mut next): (Few<_>, _) = (copy_of(&[(root, position.checked()?)]), 0);
        while let Some(&(anchor, at)) = group.get(next).filter(|_| !self.attachments.is_empty()) {
            next += 1;
            for slot in self
                .attachments
                .attached_to(anchor)
                .filter(|&slot| slot != root)
            {
                let entry = &self.entries[slot];
                let offset = match entry.kind.is_body() {
                    true => self.attachments.offset_of(slot).filter(|_| bodies),
                    false => Some(entry.position.minus(self.entries[anchor].position)),
                };
                if let Some(Point { x, y }) = offset {
                    group.push((slot, at.offset(x, y).checked()?));
                }
            }
        }
        Ok(group)
    }
}
