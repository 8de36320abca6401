//! A map from slots that needs no heap while it is small.

use crate::world::{Few, Slot};

pub(super) struct SlotMap<V>(Few<(Slot, V)>);

impl<V: Copy> SlotMap<V> {
    #[inline]
    pub(super) fn new() -> Self {
        Self(Few::new())
    }

    #[inline]
    pub(super) fn get(&self, slot: Slot) -> Option<V> {
        self.find(slot).ok().map(|index| self.0[index].1)
    }

    /// Returns the value that it replaces.
    #[inline]
    pub(super) fn insert(&mut self, slot: Slot, value: V) -> Option<V> {
        match self.find(slot) {
            Ok(index) => return Some(core::mem::replace(&mut self.0[index].1, value)),
            Err(index) if index == self.0.len() => self.0.push((slot, value)),
            Err(index) => self.0.insert(index, (slot, value)),
        }
        None
    }

    #[inline]
    pub(super) fn clear(&mut self) {
        self.0.clear();
    }

    #[inline]
    fn find(&self, slot: Slot) -> Result<usize, usize> {
        self.0.binary_search_by_key(&slot, |&(key, _)| key)
    }
}

/// Slots in the order in which they were first added.
pub(super) struct SlotSet {
    pub list: Few<Slot>,
    members: SlotMap<()>,
}

impl SlotSet {
    pub(super) fn new() -> Self {
        Self {
            list: Few::new(),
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
