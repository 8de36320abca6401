//! Maps and sets of slots, as sorted lists that need no heap while they are short.

use super::Slots;
use crate::short::Short;
use crate::world::Slot;

pub(super) struct SlotMap<V>(Short<(Slot, V), 8>);

impl<V: Copy> SlotMap<V> {
    pub(super) fn new() -> Self {
        Self(Default::default())
    }

    pub(super) fn get(&self, slot: Slot) -> Option<V> {
        Some(self.0[self.find(slot).ok()?].1)
    }

    /// Returns the value that it replaces.
    pub(super) fn insert(&mut self, slot: Slot, value: V) -> Option<V> {
        match self.find(slot) {
            Ok(index) => return Some(core::mem::replace(&mut self.0[index].1, value)),
            Err(index) => self.0.insert(index, (slot, value)),
        }
        None
    }

    pub(super) fn clear(&mut self) {
        self.0.clear();
    }

    fn find(&self, slot: Slot) -> Result<usize, usize> {
        self.0.binary_search_by_key(&slot, |&(slot, _)| slot)
    }
}

pub(super) struct SlotSet {
    /// In the order in which they were first added.
    pub list: Slots,
    members: SlotMap<()>,
}

impl SlotSet {
    pub(super) fn new() -> Self {
        Self {
            list: Slots::new(),
            members: SlotMap::new(),
        }
    }

    /// Returns whether it is new.
    pub(super) fn insert(&mut self, slot: Slot) -> bool {
        let is_new = self.members.insert(slot, ()).is_none();
        if is_new {
            self.list.push(slot);
        }
        is_new
    }

    pub(super) fn contains(&self, slot: Slot) -> bool {
        self.members.get(slot).is_some()
    }
}
