//! The colliders, and changing them other than by moves.

mod entry;
mod grid;

use alloc::vec::Vec;
use core::ops::{Index, IndexMut};
use core::{fmt, num::NonZeroU32};

use smallvec::SmallVec;

pub(crate) use self::entry::{Entry, Footing, Motion, Role};
use self::grid::Grid;
use crate::collider::Kinds;
use crate::geometry::Bounds;
use crate::hash::digest;
use crate::shape::Placed;
use crate::{Collider, Error, Id, Point, Rules, Shape};

/// An index into the world's entries.
pub(crate) type Slot = u32;

/// A short list that rarely needs the heap.
pub(crate) type Few<T> = SmallVec<[T; 16]>;

/// Holds colliders, moves them and answers questions about them.
///
/// There is no global step: the game calls [`move_platform`](Self::move_platform) and
/// [`move_body`](Self::move_body) in the order that it wants. A call that returns an error has
/// changed nothing. A clone shares all pixels with the original and continues identically, so it
/// serves as a snapshot for rollback.
#[derive(Clone, Default)]
pub struct World {
    pub(crate) entries: Entries,
    /// Vacant slots, reused from the end.
    pub(crate) vacant: Vec<Slot>,
    /// How many colliders were ever added.
    pub(crate) added: u64,
    pub(crate) grid: Grid,
}

#[derive(Clone, Default)]
pub(crate) struct Entries(pub Vec<Entry>);

impl Index<Slot> for Entries {
    type Output = Entry;

    #[inline(always)]
    fn index(&self, slot: Slot) -> &Entry {
        &self.0[slot as usize]
    }
}

impl IndexMut<Slot> for Entries {
    #[inline(always)]
    fn index_mut(&mut self, slot: Slot) -> &mut Entry {
        &mut self.0[slot as usize]
    }
}

impl World {
    /// An empty world.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a collider. It may overlap others.
    pub fn add(&mut self, collider: Collider) -> Result<Id, Error> {
        let id = self.next_id().ok_or(Error::WorldFull)?;
        let entry = Entry::new(collider, id, self.added)?;
        self.added += 1;
        self.grid.insert(id.slot, entry.kind, entry.placed().frame);
        match self.vacant.pop() {
            Some(slot) => self.entries[slot] = entry,
            None => self.entries.0.push(entry),
        }
        Ok(id)
    }

    fn next_id(&self) -> Option<Id> {
        self.added.checked_add(1)?;
        let (slot, generation) = match self.vacant.last() {
            Some(&slot) => (slot, self.entries[slot].id.generation.checked_add(1)?),
            None => (Slot::try_from(self.entries.0.len()).ok()?, NonZeroU32::MIN),
        };
        (slot < Slot::MAX).then_some(Id { slot, generation })
    }

    /// Takes a collider out and returns it. Bodies that stood on it fall on their next move.
    pub fn remove(&mut self, id: Id) -> Result<Collider, Error> {
        self.entry(id)?;
        self.grid.remove(id.slot);
        // A slot whose generations have run out is retired, so that no id comes back.
        if id.generation < NonZeroU32::MAX {
            self.vacant.push(id.slot);
        }
        Ok(core::mem::replace(&mut self.entries[id.slot], Entry::vacant(id)).collider)
    }

    /// Whether `id` names a collider here.
    pub fn contains(&self, id: Id) -> bool {
        self.entry(id).is_ok()
    }

    /// The collider as it is now.
    #[inline]
    pub fn collider(&self, id: Id) -> Result<&Collider, Error> {
        Ok(&self.entry(id)?.collider)
    }

    /// All colliders, in the order in which they were added.
    pub fn colliders(&self) -> impl Iterator<Item = (Id, &Collider)> {
        let mut live: Vec<_> = self.entries.0.iter().filter(|entry| entry.live).collect();
        live.sort_unstable_by_key(|entry| entry.order);
        live.into_iter().map(|entry| (entry.id, &entry.collider))
    }

    /// Where the collider's origin is.
    #[inline]
    pub fn position(&self, id: Id) -> Result<Point, Error> {
        Ok(self.entry(id)?.position)
    }

    /// Puts a collider somewhere, overlapping or not, without pushing or carrying anything. It
    /// forgets its fraction, its velocity, its floor and any drop in progress.
    pub fn teleport(&mut self, id: Id, position: impl Into<Point>) -> Result<(), Error> {
        self.entry(id)?;
        self.place(id.slot, position.into().checked()?).motion = Motion::default();
        Ok(())
    }

    /// Changes a body's rules.
    pub fn set_rules(&mut self, id: Id, rules: Rules) -> Result<(), Error> {
        self.body(id)?;
        self.entries[id.slot].rules = rules;
        Ok(())
    }

    /// Changes a collider's [tag](Collider::with_tag).
    pub fn set_tag(&mut self, id: Id, tag: u64) -> Result<(), Error> {
        self.entry_mut(id).map(|entry| entry.tag = tag)
    }

    /// Changes a collider's [layer bits](Collider::with_layers).
    pub fn set_layers(&mut self, id: Id, layers: u32) -> Result<(), Error> {
        self.entry_mut(id).map(|entry| entry.layers = layers)
    }

    /// Switches a collider [on or off](Collider::with_enabled), as for a door.
    pub fn set_enabled(&mut self, id: Id, enabled: bool) -> Result<(), Error> {
        self.entry_mut(id).map(|entry| entry.enabled = enabled)
    }

    /// Changes a collider's shape, keeping its position. For a body, a shape that does not fit is
    /// refused with [`Error::Blocked`].
    ///
    /// ```
    /// use pixelstep::{Collider, Error, Shape, World};
    ///
    /// let mut world = World::new();
    /// let roof = world.add(Collider::solid(Shape::rect(64, 8)?).at((0, 184)))?;
    /// let crouching = Shape::rect(8, 6)?.with_origin((4, 6))?;
    /// let standing = Shape::rect(8, 12)?.with_origin((4, 12))?;
    /// let hero = world.add(Collider::body(crouching).at((20, 200)))?;
    /// assert_eq!(world.set_shape(hero, standing), Err(Error::Blocked(roof)));
    /// # Ok::<(), Error>(())
    /// ```
    pub fn set_shape(&mut self, id: Id, shape: Shape) -> Result<(), Error> {
        let entry = self.entry(id)?;
        let feet = entry::feet(entry.kind, &shape)?;
        let placed = shape.at(entry.position);
        if entry.kind.is_body()
            && let Some(blocker) = self.blocker(entry, placed)
        {
            return Err(Error::Blocked(blocker.id));
        }
        let (kind, frame) = (entry.kind, placed.frame);
        self.grid.remove(id.slot);
        self.grid.insert(id.slot, kind, frame);
        let entry = &mut self.entries[id.slot];
        (entry.shape, entry.feet) = (shape, feet);
        Ok(())
    }

    /// Removes from a collider the pixels of `brush`, placed at `at` in the world. Returns how
    /// many went. The cost depends on the brush, not on the collider.
    pub fn carve(&mut self, id: Id, brush: &Shape, at: impl Into<Point>) -> Result<u64, Error> {
        self.edit(id, at.into(), |shape, at| shape.carve(brush, at))
    }

    /// Adds to a collider the pixels of `brush`, placed at `at` in the world, as far as they are
    /// inside its shape's frame. Returns how many were new. A body that they bury is stuck.
    pub fn fill(&mut self, id: Id, brush: &Shape, at: impl Into<Point>) -> Result<u64, Error> {
        self.edit(id, at.into(), |shape, at| shape.fill(brush, at))
    }

    fn edit(
        &mut self,
        id: Id,
        at: Point,
        edit: impl FnOnce(&mut Shape, Point) -> u64,
    ) -> Result<u64, Error> {
        let entry = self.entry_mut(id)?;
        let at = at.checked()?.plus(-entry.position.x, -entry.position.y);
        let changed = edit(&mut entry.shape, at);
        entry.feet = entry::feet(entry.kind, &entry.shape)?;
        Ok(changed)
    }

    /// A hash of everything that affects what later calls return.
    ///
    /// It is the same on every processor, in a clone and in a loaded snapshot. It takes time for
    /// each collider but none for their pixels, so it can run on every tick.
    pub fn checksum(&self) -> u64 {
        let entries = self.entries.0.iter().map(Entry::checksum);
        let counts = [self.added, self.entries.0.len() as u64];
        digest(
            counts
                .into_iter()
                .chain(entries)
                .chain(self.vacant.iter().map(|&slot| slot.into())),
        )
    }

    #[inline(always)]
    pub(crate) fn entry(&self, id: Id) -> Result<&Entry, Error> {
        self.entries
            .0
            .get(id.slot as usize)
            .filter(|entry| entry.id == id && entry.live)
            .ok_or(Error::StaleId(id))
    }

    fn entry_mut(&mut self, id: Id) -> Result<&mut Entry, Error> {
        self.entry(id)?;
        Ok(&mut self.entries[id.slot])
    }

    #[inline(always)]
    pub(crate) fn entry_of(&self, id: Id, kinds: Kinds) -> Result<&Entry, Error> {
        let entry = self.entry(id)?;
        if kinds.has(entry.kind) {
            Ok(entry)
        } else {
            Err(Error::WrongKind {
                id,
                kind: entry.kind,
            })
        }
    }

    #[inline(always)]
    pub(crate) fn body(&self, id: Id) -> Result<&Entry, Error> {
        self.entry_of(id, Kinds::BODIES)
    }

    #[inline(always)]
    pub(crate) fn place(&mut self, slot: Slot, position: Point) -> &mut Entry {
        let entry = &mut self.entries[slot];
        entry.position = position;
        self.grid.relocate(slot, entry.placed().frame);
        entry
    }

    /// Visits the colliders of `kinds` that `entry` can meet and whose frames overlap `area`, in
    /// no defined order.
    #[inline(always)]
    pub(crate) fn visit_near<'w>(
        &'w self,
        entry: &Entry,
        kinds: Kinds,
        area: Bounds,
        mut visit: impl FnMut(&'w Entry),
    ) {
        self.grid.visit(
            kinds,
            area,
            #[inline(always)]
            |slot| {
                let other = &self.entries[slot];
                if other.meets(entry) {
                    visit(other);
                }
            },
        );
    }

    /// Whether any collider that [`visit_near`](Self::visit_near) finds passes `test`.
    pub(crate) fn any_near(
        &self,
        entry: &Entry,
        kinds: Kinds,
        area: Bounds,
        test: impl Fn(&Entry) -> bool,
    ) -> bool {
        let mut found = false;
        self.visit_near(entry, kinds, area, |other| found = found || test(other));
        found
    }

    /// The colliders of `kinds` that `entry` would overlap as `placed`, in no defined order.
    pub(crate) fn overlapped(&self, entry: &Entry, kinds: Kinds, placed: Placed) -> Few<&Entry> {
        let mut found = Few::new();
        self.visit_near(entry, kinds, placed.frame, |other| {
            if placed.overlaps(other.placed()) {
                found.push(other);
            }
        });
        found
    }

    /// The last-added collider that blocks `entry` as `placed`.
    pub(crate) fn blocker(&self, entry: &Entry, placed: Placed) -> Option<&Entry> {
        self.overlapped(entry, entry.kind.blockers(), placed)
            .iter()
            .copied()
            .max_by_key(|other| other.order)
    }
}

impl fmt::Debug for World {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_map().entries(self.colliders()).finish()
    }
}
