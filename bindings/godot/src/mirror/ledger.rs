//! Which cells of a tile map layer have to be read again.
//!
//! Godot has no signal for a repainted cell. So a cell is read once in each tick in which a move
//! could touch it, and no others are read at all. A map's size then costs nothing. But when a crowd
//! is near much of a layer, it is quicker to check in one call that none of it has changed.

use godot::classes::TileMapLayer;
use godot::prelude::*;

use super::Table;

/// For how many ticks a block that nobody is near is kept.
const MEMORY: u64 = 256;
/// The fewest cells a tick for which reading the whole layer is tried.
const CROWD: usize = 64;
/// How many bytes of a whole layer can be read in the time of one cell.
const BYTES_A_CELL: usize = 48;

/// From a cell to its place among the blocks. One block is centred on the origin, as sheets are.
const SHIFT: Vector2i = Vector2i::splat(4);

/// 8 x 8 cells, with a bit for each.
#[derive(Clone, Default)]
struct Block {
    /// Those that were needed in this tick.
    needed: u64,
    /// Those that were read when the layer was just as in the ledger's copy.
    sure: u64,
    needed_at: u64,
}

#[derive(Clone, Default)]
pub struct Ledger {
    blocks: Table<Vector2i, Block>,
    /// The whole layer as the tick began, if that was worth reading.
    copy: Option<PackedByteArray>,
    /// The length of the last copy.
    length: usize,
}

fn block_of(cell: Vector2i) -> Vector2i {
    let place = cell + SHIFT;
    Vector2i::new(place.x >> 3, place.y >> 3)
}

fn list(block: Vector2i, mut bits: u64, cells: &mut Vec<Vector2i>) {
    while bits != 0 {
        let bit = bits.trailing_zeros() as i32;
        cells.push(block * 8 + Vector2i::new(bit % 8, bit / 8) - SHIFT);
        bits &= bits - 1;
    }
}

impl Ledger {
    /// Lists the cells from `first` to `last` that have to be read.
    pub fn need(&mut self, [first, last]: [Vector2i; 2], due: &mut Vec<Vector2i>) {
        let (from, to) = (block_of(first), block_of(last));
        let (first, last) = (first + SHIFT, last + SHIFT);
        for y in from.y..to.y + 1 {
            let (top, bottom) = ((first.y - y * 8).max(0), (last.y - y * 8).min(7));
            let rows = (u64::MAX << (top * 8)) & (u64::MAX >> (56 - bottom * 8));
            for x in from.x..to.x + 1 {
                let (left, right) = ((first.x - x * 8).max(0), (last.x - x * 8).min(7));
                let columns = (u8::MAX << left) & (u8::MAX >> (7 - right));
                let bits = rows & u64::from_le_bytes([columns; 8]);
                let at = Vector2i::new(x, y);
                let block = self.blocks.entry(at).or_default();
                list(at, bits & !(block.needed | block.sure), due);
                block.needed |= bits;
            }
        }
    }

    /// Begins a tick, and lists the cells that have to be read at once.
    pub fn advance(&mut self, layer: &Gd<TileMapLayer>, tick: u64, due: &mut Vec<Vector2i>) {
        let needed = self.blocks.values().map(|it| it.needed.count_ones());
        let needed = needed.sum::<u32>() as usize;
        let is_worth = needed >= CROWD && needed * BYTES_A_CELL >= self.length;
        let copy = is_worth.then(|| layer.get_tile_map_data_as_array());
        let is_same =
            matches!((&copy, &self.copy), (Some(a), Some(b)) if a.as_slice() == b.as_slice());
        self.length = copy.as_ref().map_or(self.length, PackedByteArray::len);
        self.copy = copy;

        for (&at, block) in &mut self.blocks {
            let needed = std::mem::take(&mut block.needed);
            if needed != 0 {
                block.needed_at = tick;
            }
            if is_same {
                // One that was read in the middle of a tick may have been painted back since.
                list(at, needed & !block.sure, due);
                block.sure |= needed;
            } else {
                block.sure = 0;
            }
        }
    }

    /// Forgets the blocks that nobody has lately been near. Returns whether there were any.
    pub fn forget(&mut self, tick: u64) -> bool {
        let before = self.blocks.len();
        if tick.is_multiple_of(MEMORY) {
            self.blocks.retain(|_, it| it.needed_at + MEMORY > tick);
        }
        self.blocks.len() < before
    }

    pub fn has(&self, cell: Vector2i) -> bool {
        self.blocks.contains_key(&block_of(cell))
    }

    /// Forgets every cell.
    pub fn clear(&mut self) {
        self.blocks.clear();
    }
}
