//! The colliders, and finding those near a place.

mod attach;
mod cache;
mod edges;
mod edit;
mod entry;
mod grid;
mod kinds;
mod turning;
mod window;

use alloc::vec::Vec;
use core::ops::{Index, IndexMut};
use core::{fmt, num::NonZeroU32};

use self::attach::Attachments;
pub(crate) use self::cache::Cache;
pub(crate) use self::entry::{Entry, Footing, Motion, Spot};
use self::grid::Grid;
pub(crate) use self::kinds::Kinds;
pub(crate) use self::turning::Turning;
pub(crate) use self::window::{Near, Plane, ROWS, WINDOW_HEIGHT, WINDOW_WIDTH, Window};
use crate::geometry::Bounds;
use crate::hash::digest;
use crate::short::Short;
use crate::sort::sort_by_key;
use crate::{Collider, Error, Id, Kind, Point, Side};

/// An index into the world's entries.
pub(crate) type Slot = u32;

/// A short list that rarely needs the heap.
pub(crate) type Few<T> = Short<T, 16>;

/// A list that is short enough to be cheap to pass on.
pub(crate) type Slots = Short<Slot, 6>;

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
    /// Counts the moves. There are no ticks, so this is what tells that a platform has been left
    /// standing while a body has gone on moving.
    pub(crate) clock: u64,
    pub(crate) attachments: Attachments,
    pub(crate) grid: Grid,
    pub(crate) cache: Cache,
    /// Whether any collider has ever had a surface speed. If not, moves need not look for one.
    pub(crate) has_belts: bool,
    /// The same for a body with a down other than `Bottom`.
    pub(crate) has_turned_bodies: bool,
}

#[derive(Clone, Default)]
pub(crate) struct Entries(pub Vec<Entry>);

impl Index<Slot> for Entries {
    type Output = Entry;

    #[inline]
    fn index(&self, slot: Slot) -> &Entry {
        &self.0[slot as usize]
    }
}

impl IndexMut<Slot> for Entries {
    #[inline]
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
        match self.vacant.pop() {
            Some(slot) => self.entries[slot] = entry,
            None => self.entries.0.push(entry),
        }
        self.list(id.slot);
        Ok(id)
    }

    /// Makes a new entry known to all that is derived from the entries.
    pub(crate) fn list(&mut self, slot: Slot) {
        let entry = &self.entries[slot];
        let frame = entry.placed().frame;
        self.grid.insert(slot, Kinds::of(&[entry.kind]), frame);
        self.has_belts |= entry.surface_speed != 0;
        if entry.kind.is_body() {
            self.cache.add_body();
            self.has_turned_bodies |= entry.down != Side::Bottom;
        }
        self.outdate(slot, frame, true);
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
        let (vacant, entry) = (Entry::vacant(id), self.entry(id)?);
        let frame = entry.placed().frame;
        if entry.kind.is_body() {
            self.cache.remove_body();
        }
        self.outdate(id.slot, frame, false);
        self.grid.remove(id.slot);
        self.attachments.remove(id.slot);
        // A slot whose generations have run out is retired, so that no id comes back.
        if id.generation < NonZeroU32::MAX {
            self.vacant.push(id.slot);
        }
        Ok(core::mem::replace(&mut self.entries[id.slot], vacant).collider)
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
        let mut live: Vec<_> = self
            .entries
            .0
            .iter()
            .filter(|entry| entry.is_live())
            .collect();
        sort_by_key(&mut live, |entry| entry.order);
        live.into_iter().map(|entry| (entry.id, &entry.collider))
    }

    /// Where the collider's origin is.
    #[inline]
    pub fn position(&self, id: Id) -> Result<Point, Error> {
        Ok(self.entry(id)?.position)
    }

    /// A hash of what affects later calls. It leaves out only how long ago each collider moved,
    /// and where a drop began: a difference in those shows as soon as it changes a move.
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
                .chain(self.vacant.iter().map(|&slot| slot.into()))
                .chain(self.attachments.words()),
        )
    }

    #[inline]
    pub(crate) fn entry(&self, id: Id) -> Result<&Entry, Error> {
        match self.entries.0.get(id.slot as usize) {
            Some(entry) if entry.id == id && entry.is_live() => Ok(entry),
            _ => Err(Error::StaleId(id)),
        }
    }

    #[inline]
    fn entry_of(&self, id: Id, is_right: impl Fn(Kind) -> bool) -> Result<&Entry, Error> {
        let entry = self.entry(id)?;
        if is_right(entry.kind) {
            Ok(entry)
        } else {
            Err(Error::WrongKind {
                id,
                kind: entry.kind,
            })
        }
    }

    #[inline]
    pub(crate) fn body(&self, id: Id) -> Result<&Entry, Error> {
        self.entry_of(id, Kind::is_body)
    }

    #[inline]
    pub(crate) fn scenery(&self, id: Id) -> Result<&Entry, Error> {
        self.entry_of(id, |kind| !kind.is_body())
    }

    /// Puts a body, or scenery that is [moving](Self::set_moving), somewhere else.
    pub(crate) fn place(&mut self, slot: Slot, position: Point) -> &mut Entry {
        let from = self.entries[slot].position;
        self.place_unseen(slot, position);
        let entry = &mut self.entries[slot];
        self.cache.follow(entry, from);
        entry
    }

    /// As [`place`](Self::place), for a plain body that stays in its window. That outdates none.
    #[inline(always)]
    pub(crate) fn place_unseen(&mut self, slot: Slot, position: Point) -> &mut Entry {
        let entry = &mut self.entries[slot];
        let Point { x, y } = position.minus(entry.position);
        entry.position = position;
        self.grid.shift(slot, x, y);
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
    #[inline]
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
}

impl fmt::Debug for World {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_map().entries(self.colliders()).finish()
    }
}
