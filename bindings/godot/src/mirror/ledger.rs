//! Finding the cells of a tile map layer that have been repainted.
//!
//! Godot has no signal for that. So a tick begins by reading the cells that the last one's moves
//! needed, and a move reads any others that it needs. A map's size then costs nothing.

use godot::classes::TileMapLayer;
use godot::prelude::*;
use rustc_hash::FxHashMap;

use super::tile_set::Tile;

/// For how many ticks a block that nobody is near is kept.
const MEMORY: u64 = 256;

/// Cells that have changed, each with its new tile.
pub type Repainted = Vec<(Vector2i, Tile)>;

/// 8 x 8 cells.
#[derive(Clone)]
struct Block {
    /// A bit for each cell that was needed in this tick, and for each that was read in it.
    needed: u64,
    read: u64,
    /// The last tick in which any was needed.
    needed_at: u64,
    /// What each had when it was last read.
    tiles: Box<[Tile; 64]>,
}

impl Block {
    fn new() -> Self {
        Self {
            needed: 0,
            read: 0,
            needed_at: 0,
            tiles: Box::new([Tile::NONE; 64]),
        }
    }

    /// Reads the cells that are needed, and have not been read.
    #[inline(never)]
    fn read(&mut self, layer: &Gd<TileMapLayer>, block: Vector2i, repainted: &mut Repainted) {
        let mut due = self.needed & !self.read;
        self.read |= due;
        while due != 0 {
            let bit = due.trailing_zeros() as i32;
            let cell = block * 8 + Vector2i::new(bit % 8, bit / 8);
            let (tile, known) = (Tile::at(layer, cell), &mut self.tiles[bit as usize]);
            if *known != tile {
                *known = tile;
                repainted.push((cell, tile));
            }
            due &= due - 1;
        }
    }
}

#[derive(Clone, Default)]
pub struct Ledger {
    blocks: FxHashMap<Vector2i, Block>,
    tick: u64,
}

fn block_of(cell: Vector2i) -> Vector2i {
    Vector2i::new(cell.x >> 3, cell.y >> 3)
}

impl Ledger {
    /// Makes sure that the cells from `first` to `last` have been read in this tick.
    pub fn need(&mut self, layer: &Gd<TileMapLayer>, [first, last]: [Vector2i; 2]) -> Repainted {
        let (from, to, mut repainted) = (block_of(first), block_of(last), Vec::new());
        for y in from.y..to.y + 1 {
            let (top, bottom) = ((first.y - y * 8).max(0), (last.y - y * 8).min(7));
            let rows = (u64::MAX << (top * 8)) & (u64::MAX >> (56 - bottom * 8));
            for x in from.x..to.x + 1 {
                let (left, right) = ((first.x - x * 8).max(0), (last.x - x * 8).min(7));
                let columns = (u8::MAX << left) & (u8::MAX >> (7 - right));
                let at = Vector2i::new(x, y);
                let block = self.blocks.entry(at).or_insert_with(Block::new);
                block.needed |= rows & u64::from_le_bytes([columns; 8]);
                block.needed_at = self.tick;
                if block.needed & !block.read != 0 {
                    block.read(layer, at, &mut repainted);
                }
            }
        }
        repainted
    }

    /// Begins a tick. Cells are quicker to read in one go than a few for each move.
    pub fn advance(&mut self, layer: &Gd<TileMapLayer>) -> Repainted {
        self.tick += 1;
        let mut repainted = Vec::new();
        for (&at, block) in &mut self.blocks {
            block.read = 0;
            block.read(layer, at, &mut repainted);
            block.needed = 0;
        }
        // The map's order differs between processors.
        repainted.sort_unstable_by_key(|(cell, _)| cell.to_tuple());
        repainted
    }

    /// Now and then it forgets the blocks that nobody has lately been near, and returns true.
    pub fn tidy(&mut self) -> bool {
        let is_time = self.tick.is_multiple_of(MEMORY);
        if is_time {
            self.blocks
                .retain(|_, it| it.needed_at + MEMORY > self.tick);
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
