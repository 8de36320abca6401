//! Which cells of a tile map layer have to be read again.
//!
//! Godot has no signal for a repainted cell. So a cell is read once in each tick in which a move
//! could touch it, and no others are read at all. A map's size then costs nothing.

use godot::prelude::*;

use super::Table;

/// For how many ticks a block that nobody is near is kept.
const MEMORY: u64 = 256;

/// 8 x 8 cells.
#[derive(Clone, Default)]
struct Block {
    /// The tick in which any was last read, and a bit for each that was.
    read_at: u64,
    read: u64,
}

#[derive(Clone, Default)]
pub struct Ledger {
    blocks: Table<Vector2i, Block>,
    tick: u64,
}

fn block_of(cell: Vector2i) -> Vector2i {
    Vector2i::new(cell.x >> 3, cell.y >> 3)
}

impl Ledger {
    /// Lists the cells from `first` to `last` that have not been read in this tick.
    pub fn need(&mut self, [first, last]: [Vector2i; 2], due: &mut Vec<Vector2i>) {
        let (from, to) = (block_of(first), block_of(last));
        for y in from.y..to.y + 1 {
            let (top, bottom) = ((first.y - y * 8).max(0), (last.y - y * 8).min(7));
            let rows = (u64::MAX << (top * 8)) & (u64::MAX >> (56 - bottom * 8));
            for x in from.x..to.x + 1 {
                let (left, right) = ((first.x - x * 8).max(0), (last.x - x * 8).min(7));
                let columns = (u8::MAX << left) & (u8::MAX >> (7 - right));
                let block = self.blocks.entry(Vector2i::new(x, y)).or_default();
                if std::mem::replace(&mut block.read_at, self.tick) != self.tick {
                    block.read = 0;
                }
                let mut bits = rows & u64::from_le_bytes([columns; 8]) & !block.read;
                block.read |= bits;
                while bits != 0 {
                    let bit = bits.trailing_zeros() as i32;
                    due.push(Vector2i::new(x * 8 + bit % 8, y * 8 + bit / 8));
                    bits &= bits - 1;
                }
            }
        }
    }

    /// Begins a tick. Now and then it forgets the blocks that nobody has lately been near, and
    /// returns true.
    pub fn advance(&mut self) -> bool {
        self.tick += 1;
        let is_time = self.tick.is_multiple_of(MEMORY);
        if is_time {
            self.blocks.retain(|_, it| it.read_at + MEMORY > self.tick);
        }
        is_time
    }

    pub fn has(&self, cell: Vector2i) -> bool {
        self.blocks.contains_key(&block_of(cell))
    }

    /// Forgets every cell.
    pub fn clear(&mut self) {
        self.blocks.clear();
    }
}
