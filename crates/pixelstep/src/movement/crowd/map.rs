//! A map from slots that needs no heap while it is small.

use super::Slots;
use crate::world::{Few, Slot};

/// A hash table whose length is zero or a power of two, and which is at most half full.
pub(super) struct SlotMap<V> {
    table: Few<Option<(Slot, V)>>,
    len: usize,
}

impl<V: Copy> SlotMap<V> {
    #[inline]
    pub(super) fn new() -> Self {
        Self {
            table: Few::new(),
            len: 0,
        }
    }

    #[inline]
    pub(super) fn get(&self, slot: Slot) -> Option<V> {
        if self.len == 0 {
            return None;
        }
        Some(self.table[find(&self.table, slot)]?.1)
    }

    /// Returns the value that it replaces.
    #[inline]
    pub(super) fn insert(&mut self, slot: Slot, value: V) -> Option<V> {
        if 2 * self.len == self.table.len() {
            self.grow();
        }
        let index = find(&self.table, slot);
        let old = self.table[index].replace((slot, value));
        self.len += usize::from(old.is_none());
        Some(old?.1)
    }

    #[inline]
    pub(super) fn clear(&mut self) {
        self.table.clear();
        self.len = 0;
    }

    fn grow(&mut self) {
        if self.len == 0 {
            self.table = Few::from_buf([None; _]);
            return;
        }
        let mut table = Few::from_elem(None, 4 * self.table.len());
        for &(slot, value) in self.table.iter().flatten() {
            let index = find(&table, slot);
            table[index] = Some((slot, value));
        }
        self.table = table;
    }
}

/// Where `slot` is, or would go.
#[inline]
fn find<V>(table: &[Option<(Slot, V)>], slot: Slot) -> usize {
    let mut index = (u64::from(slot).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 32) as usize;
    loop {
        index &= table.len() - 1;
        match table[index] {
            Some((other, _)) if other != slot => index += 1,
            _ => return index,
        }
    }
}

/// Slots in the order in which they were first added.
pub(super) struct SlotSet {
    pub list: Slots,
    /// Those after the first few.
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
    #[inline]
    pub(super) fn insert(&mut self, slot: Slot) -> bool {
        let is_new = !self.contains(slot);
        if is_new {
            self.list.push(slot);
            if self.list.spilled() {
                self.members.insert(slot, ());
            }
        }
        is_new
    }

    pub(super) fn contains(&self, slot: Slot) -> bool {
        let mut first = self.list.iter().take(self.list.inline_size());
        first.any(|&member| member == slot) || self.members.get(slot).is_some()
    }
}
