//! The broad phase: which colliders are near a rectangle.
//!
//! Each kind and size class has a *tier*: a hashed grid whose cells are as large as its largest
//! member. A collider is listed once, in the cell of its top-left corner, so moving it is cheap.
//! The lists are threaded through flat arrays, so a clone is a few copies.

use alloc::{boxed::Box, vec, vec::Vec};

use super::Slot;
use super::edges::Edges;
use super::kinds::{Kinds, SIZE_CLASSES};
use crate::Kind;
use crate::geometry::Bounds;

const NONE: Slot = Slot::MAX;
/// Up to this many members, a tier is one list: reading it all beats looking up cells.
const MAX_UNHASHED: u32 = 8;

#[derive(Clone, Copy, Default)]
struct Node {
    edges: Edges,
    next: Slot,
    previous: Slot,
    tier: u8,
    /// That of its tier, so that a move within a cell reads nothing else.
    cell_shift: u8,
}

#[derive(Clone)]
struct Tier {
    /// The first node of each bucket. The length is a power of two.
    heads: Box<[Slot]>,
    members: u32,
    cell_shift: u32,
    /// No member reaches farther than this into the cells to the right of its own, and below it.
    overhang: (i32, i32),
}

impl Tier {
    #[inline]
    fn cell(&self, x: i32, y: i32) -> (i32, i32) {
        (x >> self.cell_shift, y >> self.cell_shift)
    }

    /// The cells of a row are in consecutive buckets, and rows start the golden ratio of the way
    /// round from each other. That keeps any `n` rows at least a third of `1 / n` apart.
    #[inline]
    fn bucket(&self, (x, y): (i32, i32)) -> usize {
        let turn = (i64::from(y) as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 32;
        let row_start = (turn * self.heads.len() as u64) >> 32;
        (row_start as usize).wrapping_add(x as usize) & (self.heads.len() - 1)
    }

    /// The cells to read for an area of so many, such that no bucket is read twice: the area
    /// itself, or if that is too large, one row that has every bucket.
    #[inline]
    fn distinct_cells(&self, columns: i32, rows: i32) -> (usize, i32) {
        let columns = columns.max(0) as usize;
        if 4 * (columns as i64 + 1) * i64::from(rows) <= self.heads.len() as i64 {
            (columns, rows)
        } else {
            (self.heads.len(), 1)
        }
    }
}

#[derive(Clone, Default)]
pub(crate) struct Grid {
    nodes: Vec<Node>,
    /// One for each bit of [`Kinds`].
    tiers: Vec<Tier>,
    /// A bit for each tier that has members.
    occupied: u64,
}

impl Grid {
    /// `kind` is one kind. It is listed as still, unless the set has it only as moving.
    pub(crate) fn insert(&mut self, slot: Slot, kind: Kinds, frame: Bounds) {
        // Cells are 16, 64, 256 ... 65,536 px. Only tiles lie close enough together to gain by the
        // smallest, since a search then reads many more cells.
        let is_tile = kind.0 & Kinds::TILES.0 != 0;
        let side = (frame.width().max(frame.height())).max(if is_tile { 16 } else { 64 }) as u32;
        let index = (kind.0.trailing_zeros() + (side.next_power_of_two().ilog2() - 3) / 2) as usize;
        while self.tiers.len() <= index {
            let cell_shift = 4 + 2 * (self.tiers.len() as u32 % SIZE_CLASSES);
            self.tiers.push(Tier {
                heads: Box::default(),
                members: 0,
                cell_shift,
                overhang: (0, 0),
            });
        }
        if self.nodes.len() <= slot as usize {
            self.nodes.resize(slot as usize + 1, Node::default());
        }
        self.nodes[slot as usize] = Node {
            edges: Edges::of(frame),
            tier: index as u8,
            cell_shift: self.tiers[index].cell_shift as u8,
            ..Node::default()
        };
        self.occupied |= 1 << index;

        let tier = &mut self.tiers[index];
        tier.members += 1;
        // A tile stays where it is, most often within one cell. Others can shift to a cell's edge.
        let last = (1 << tier.cell_shift) - 1;
        let overhang =
            |from: i32, size| (if is_tile { from & last } else { last }) + size - 1 - last;
        tier.overhang = (
            tier.overhang.0.max(overhang(frame.left, frame.width())),
            tier.overhang.1.max(overhang(frame.top, frame.height())),
        );
        // Plain bodies are many, and seldom searched for. Fewer buckets keep a clone small.
        let each = if kind.has(Kind::Body) { 2 } else { 4 };
        let buckets = if tier.members <= MAX_UNHASHED {
            1
        } else {
            (each * tier.members as usize).next_power_of_two()
        };
        if buckets > tier.heads.len() {
            for mut member in core::mem::replace(&mut tier.heads, vec![NONE; buckets].into()) {
                while let Some(&Node { next, .. }) = self.nodes.get(member as usize) {
                    self.link(member);
                    member = next;
                }
            }
        }
        self.link(slot);
    }

    pub(crate) fn remove(&mut self, slot: Slot) {
        self.unlink(slot, self.corner(slot));
        let index = self.nodes[slot as usize].tier;
        let tier = &mut self.tiers[usize::from(index)];
        tier.members -= 1;
        if tier.members == 0 {
            self.occupied &= !(1 << index);
        }
    }

    #[cfg_attr(not(pixelstep_small), inline(always))]
    pub(crate) fn shift(&mut self, slot: Slot, dx: i32, dy: i32) {
        debug_assert!((dx, dy) == (0, 0) || !self.is(slot, Kinds::TILES));
        let node = &mut self.nodes[slot as usize];
        let (left, top) = node.edges.corner();
        node.edges.shift(dx, dy);
        if (left ^ (left + dx) | top ^ (top + dy)) >> node.cell_shift != 0 {
            self.change_cell(slot, (left, top));
        }
    }

    /// Whether there is any collider of `kinds` at all.
    #[inline]
    pub(crate) fn has_any(&self, kinds: Kinds) -> bool {
        self.occupied & kinds.0 != 0
    }

    /// Whether a member is of `kinds`.
    #[inline]
    pub(crate) fn is(&self, slot: Slot, kinds: Kinds) -> bool {
        kinds.0 >> self.nodes[slot as usize].tier & 1 != 0
    }

    /// Visits each collider of `kinds` whose frame overlaps `area`, once, in no defined order.
    #[inline(always)]
    pub(crate) fn visit(&self, kinds: Kinds, area: Bounds, mut visit: impl FnMut(Slot)) {
        if cfg!(pixelstep_small) {
            self.visit_tiers(kinds, area, &mut visit as &mut dyn FnMut(Slot));
        } else {
            self.visit_tiers(kinds, area, visit);
        }
    }

    #[cfg_attr(not(pixelstep_small), inline(always))]
    fn visit_tiers(&self, kinds: Kinds, area: Bounds, mut visit: impl FnMut(Slot)) {
        let mut tiers = self.occupied & kinds.0;
        while tiers != 0 {
            let tier = &self.tiers[tiers.trailing_zeros() as usize];
            tiers &= tiers - 1;
            if let [head] = *tier.heads {
                self.visit_list(head, &area, &mut visit);
            } else {
                self.visit_cells(tier, &area, &mut visit);
            }
        }
    }

    #[inline(always)]
    fn visit_list(&self, mut slot: Slot, area: &Bounds, mut visit: impl FnMut(Slot)) {
        while let Some(node) = self.nodes.get(slot as usize) {
            if node.edges.overlap(area) {
                visit(slot);
            }
            slot = node.next;
        }
    }

    /// One copy for all callers keeps the program small.
    #[inline(never)]
    fn visit_cells(&self, tier: &Tier, area: &Bounds, visit: &mut dyn FnMut(Slot)) {
        let (left, top) = tier.cell(area.left - tier.overhang.0, area.top - tier.overhang.1);
        let (right, bottom) = tier.cell(area.right - 1, area.bottom - 1);
        let (columns, rows) = tier.distinct_cells(right - left + 1, bottom - top + 1);
        for y in top..top + rows {
            let first = tier.bucket((left, y));
            for bucket in first..first + columns {
                self.visit_list(
                    tier.heads[bucket & (tier.heads.len() - 1)],
                    area,
                    &mut *visit,
                );
            }
        }
    }

    #[inline(never)]
    fn change_cell(&mut self, slot: Slot, old_corner: (i32, i32)) {
        self.unlink(slot, old_corner);
        self.link(slot);
    }

    fn corner(&self, slot: Slot) -> (i32, i32) {
        self.nodes[slot as usize].edges.corner()
    }

    fn head_of(&mut self, slot: Slot, (x, y): (i32, i32)) -> &mut Slot {
        let tier = &mut self.tiers[usize::from(self.nodes[slot as usize].tier)];
        let bucket = tier.bucket(tier.cell(x, y));
        &mut tier.heads[bucket]
    }

    fn link(&mut self, slot: Slot) {
        let next = core::mem::replace(self.head_of(slot, self.corner(slot)), slot);
        let node = &mut self.nodes[slot as usize];
        (node.previous, node.next) = (NONE, next);
        if let Some(next) = self.nodes.get_mut(next as usize) {
            next.previous = slot;
        }
    }

    fn unlink(&mut self, slot: Slot, corner: (i32, i32)) {
        let Node { next, previous, .. } = self.nodes[slot as usize];
        match self.nodes.get_mut(previous as usize) {
            Some(previous) => previous.next = next,
            None => *self.head_of(slot, corner) = next,
        }
        if let Some(next) = self.nodes.get_mut(next as usize) {
            next.previous = previous;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_bucket_is_read_twice() {
        for buckets in [64, 1024, 16_384] {
            let tier = Tier {
                heads: vec![NONE; buckets as usize].into(),
                members: 0,
                cell_shift: 4,
                overhang: (0, 0),
            };
            for rows in (1..buckets / 4).filter(|rows| rows % 97 < 3 || *rows < 40) {
                for (top, columns) in [-1 << 24, -3, 12_345]
                    .into_iter()
                    .flat_map(|top| [(top, buckets / 4 / rows - 1), (top, buckets / rows)])
                {
                    let (columns, rows) = tier.distinct_cells(columns, rows);
                    let mut read = vec![false; tier.heads.len()];
                    for y in top..top + rows {
                        for x in 0..columns as i32 {
                            assert!(!core::mem::replace(
                                &mut read[tier.bucket((x - 7, y))],
                                true
                            ));
                        }
                    }
                }
            }
        }
    }
}
