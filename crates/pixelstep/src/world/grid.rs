//! The broad phase: which colliders are near a rectangle.
//!
//! Each kind and size class has a *tier*: a hashed grid whose cells are as large as its largest
//! member. A collider is listed once, in the cell of its top-left corner, so moving it is cheap.
//! The lists are threaded through flat arrays, so a clone is a few copies.

use alloc::{vec, vec::Vec};

use super::Slot;
use crate::Kind;
use crate::collider::Kinds;
use crate::geometry::Bounds;

const NONE: Slot = Slot::MAX;
/// Up to this many members, a tier is one list: reading it all beats looking up cells.
const MAX_UNHASHED: usize = 8;

#[derive(Clone, Copy, Default)]
struct Node {
    frame: Bounds,
    next: Slot,
    previous: Slot,
    tier: u8,
    /// That of its tier, so that a move within a cell reads nothing else.
    cell_shift: u8,
}

#[derive(Clone)]
struct Tier {
    /// The first node of each bucket. The length is a power of two.
    heads: Vec<Slot>,
    members: usize,
    cell_shift: u32,
    /// No member is wider or taller than this, so none reaches farther out of its cell.
    extent: (i32, i32),
}

impl Tier {
    #[inline(always)]
    fn cell(&self, frame: Bounds) -> (i32, i32) {
        (frame.left >> self.cell_shift, frame.top >> self.cell_shift)
    }

    #[inline(always)]
    fn bucket(&self, (x, y): (i32, i32)) -> usize {
        // Cells of a row stay neighbours in memory, and rows scatter.
        x.wrapping_add(y.wrapping_mul(0x61c8_8647) >> 8) as usize & (self.heads.len() - 1)
    }
}

#[derive(Clone, Default)]
pub(crate) struct Grid {
    nodes: Vec<Node>,
    /// Eight for each kind, to match [`Kinds`].
    tiers: Vec<Tier>,
    /// A bit for each tier that has members.
    occupied: u64,
}

impl Grid {
    pub(crate) fn insert(&mut self, slot: Slot, kind: Kind, frame: Bounds) {
        // Cells are 16, 64, 256 ... 65,536 px.
        let side = frame.width().max(frame.height()).max(16) as u32;
        let index = kind as usize * 8 + (side.next_power_of_two().ilog2() as usize - 3) / 2;
        while self.tiers.len() <= index {
            let cell_shift = 4 + 2 * (self.tiers.len() as u32 % 8);
            self.tiers.push(Tier {
                heads: Vec::new(),
                members: 0,
                cell_shift,
                extent: (0, 0),
            });
        }
        if self.nodes.len() <= slot as usize {
            self.nodes.resize(slot as usize + 1, Node::default());
        }
        self.nodes[slot as usize] = Node {
            frame,
            tier: index as u8,
            cell_shift: self.tiers[index].cell_shift as u8,
            ..Node::default()
        };
        self.occupied |= 1 << index;

        let tier = &mut self.tiers[index];
        tier.members += 1;
        tier.extent = (
            tier.extent.0.max(frame.width()),
            tier.extent.1.max(frame.height()),
        );
        let buckets = if tier.members <= MAX_UNHASHED {
            1
        } else {
            (4 * tier.members).next_power_of_two()
        };
        if buckets > tier.heads.len() {
            for mut member in core::mem::replace(&mut tier.heads, vec![NONE; buckets]) {
                while let Some(&Node { next, .. }) = self.nodes.get(member as usize) {
                    self.link(member);
                    member = next;
                }
            }
        }
        self.link(slot);
    }

    pub(crate) fn remove(&mut self, slot: Slot) {
        self.unlink(slot);
        let index = self.nodes[slot as usize].tier;
        let tier = &mut self.tiers[usize::from(index)];
        tier.members -= 1;
        if tier.members == 0 {
            self.occupied &= !(1 << index);
        }
    }

    /// Moves a member whose size is unchanged.
    #[inline(always)]
    pub(crate) fn relocate(&mut self, slot: Slot, frame: Bounds) {
        let node = &mut self.nodes[slot as usize];
        let changed_bits = (node.frame.left ^ frame.left) | (node.frame.top ^ frame.top);
        if changed_bits >> node.cell_shift == 0 {
            node.frame = frame;
        } else {
            self.change_cell(slot, frame);
        }
    }

    /// Whether there is any collider of `kinds` at all.
    #[inline(always)]
    pub(crate) fn has_any(&self, kinds: Kinds) -> bool {
        self.occupied & kinds.0 != 0
    }

    /// The collider of `kinds`, if there is exactly one.
    #[inline(always)]
    pub(crate) fn only(&self, kinds: Kinds) -> Option<Slot> {
        let tiers = self.occupied & kinds.0;
        let tier = self.tiers.get(tiers.trailing_zeros() as usize)?;
        match *tier.heads {
            [head] if tier.members == 1 && tiers.is_power_of_two() => Some(head),
            _ => None,
        }
    }

    /// Visits each collider of `kinds` whose frame overlaps `area`, once, in no defined order.
    #[inline(always)]
    pub(crate) fn visit(&self, kinds: Kinds, area: Bounds, mut visit: impl FnMut(Slot)) {
        let mut tiers = self.occupied & kinds.0;
        while tiers != 0 {
            let tier = &self.tiers[tiers.trailing_zeros() as usize];
            tiers &= tiers - 1;
            if let [head] = *tier.heads {
                for (slot, frame) in self.list(head) {
                    if frame.overlaps(area) {
                        visit(slot);
                    }
                }
            } else {
                self.visit_cells(tier, area, &mut visit);
            }
        }
    }

    #[inline(always)]
    fn visit_cells(&self, tier: &Tier, area: Bounds, visit: &mut impl FnMut(Slot)) {
        let (left, top) = tier.cell(area.shifted(1 - tier.extent.0, 1 - tier.extent.1));
        let (right, bottom) = (
            (area.right - 1) >> tier.cell_shift,
            (area.bottom - 1) >> tier.cell_shift,
        );
        // An area of more cells than there are buckets is cheaper to read as one row of all buckets.
        let everything =
            i64::from(right - left + 1) * i64::from(bottom - top + 1) >= tier.heads.len() as i64;
        let (columns, rows) = if everything {
            (0..tier.heads.len() as i32, 0..1)
        } else {
            (left..right + 1, top..bottom + 1)
        };
        for y in rows {
            for x in columns.clone() {
                for (slot, frame) in self.list(tier.heads[tier.bucket((x, y))]) {
                    // Two cells of the area can share a bucket.
                    if frame.overlaps(area) && (everything || tier.cell(frame) == (x, y)) {
                        visit(slot);
                    }
                }
            }
        }
    }

    #[inline(always)]
    fn list(&self, mut slot: Slot) -> impl Iterator<Item = (Slot, Bounds)> {
        core::iter::from_fn(move || {
            let node = self.nodes.get(slot as usize)?;
            Some((core::mem::replace(&mut slot, node.next), node.frame))
        })
    }

    #[inline(never)]
    fn change_cell(&mut self, slot: Slot, frame: Bounds) {
        self.unlink(slot);
        self.nodes[slot as usize].frame = frame;
        self.link(slot);
    }

    fn head_of(&mut self, slot: Slot) -> &mut Slot {
        let node = &self.nodes[slot as usize];
        let tier = &mut self.tiers[usize::from(node.tier)];
        let bucket = tier.bucket(tier.cell(node.frame));
        &mut tier.heads[bucket]
    }

    fn link(&mut self, slot: Slot) {
        let next = core::mem::replace(self.head_of(slot), slot);
        let node = &mut self.nodes[slot as usize];
        (node.previous, node.next) = (NONE, next);
        if let Some(next) = self.nodes.get_mut(next as usize) {
            next.previous = slot;
        }
    }

    fn unlink(&mut self, slot: Slot) {
        let Node { next, previous, .. } = self.nodes[slot as usize];
        match self.nodes.get_mut(previous as usize) {
            Some(previous) => previous.next = next,
            None => *self.head_of(slot) = next,
        }
        if let Some(next) = self.nodes.get_mut(next as usize) {
            next.previous = previous;
        }
    }
}
