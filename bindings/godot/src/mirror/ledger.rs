//! Finding the cells of a tile map layer that have been repainted.
//!
//! Godot has no signal for that. So a tick begins by reading the cells that the last one's moves
//! needed, and a move reads any others that it needs. A map's size then costs nothing.

use godot::classes::TileMapLayer;
use godot::prelude::*;
use rustc_hash::FxHashMap;

use super::tile_set::Tile;

/// For how many ticks a strip that nobody is near is kept.
const MEMORY: u64 = 256;
/// The cells in a strip.
pub const WIDTH: i32 = 32;

/// Cells that have changed, each with its new tile.
pub type Repainted = Vec<(Vector2i, Tile)>;

/// A part of a row.
#[derive(Clone)]
struct Strip {
    /// A bit for each cell that was needed in this tick, and for each that was read in it.
    needed: u32,
    read: u32,
    /// For how many ticks none has been needed.
    idle: u64,
    /// What each had when it was last read.
    tiles: Box<[Tile; WIDTH as usize]>,
}

impl Strip {
    fn new() -> Self {
        Self {
            needed: 0,
            read: 0,
            idle: 0,
            tiles: Box::new([Tile::NONE; _]),
        }
    }

    /// Reads the cells that are needed, and have not been read.
    fn read(&mut self, layer: &Gd<TileMapLayer>, first: Vector2i, repainted: &mut Repainted) {
        let mut due = self.needed & !self.read;
        self.read |= due;
        while due != 0 {
            let bit = due.trailing_zeros() as i32;
            let cell = first + Vector2i::new(bit, 0);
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
    /// Each by its first cell.
    strips: FxHashMap<Vector2i, Strip>,
    tick: u64,
}

/// The first column of the strips that have this one.
fn start(column: i32) -> i32 {
    column & -WIDTH
}

impl Ledger {
    /// Makes sure that the cells from `first` to `last` have been read in this tick.
    #[inline(always)]
    pub fn need(&mut self, layer: &Gd<TileMapLayer>, [first, last]: [Vector2i; 2]) -> Repainted {
        let (mut x, mut repainted) = (start(first.x), Vec::new());
        while x <= last.x {
            let (before, after) = ((first.x - x).max(0), (x + WIDTH - 1 - last.x).max(0));
            let cells = (u32::MAX << before) & (u32::MAX >> after);
            for y in first.y..last.y + 1 {
                let at = Vector2i::new(x, y);
                match self.strips.get_mut(&at) {
                    Some(strip) if cells & !strip.read == 0 => strip.needed |= cells,
                    _ => self.need_unread(layer, at, cells, &mut repainted),
                }
            }
            x += WIDTH;
        }
        repainted
    }

    #[cold]
    fn need_unread(
        &mut self,
        layer: &Gd<TileMapLayer>,
        at: Vector2i,
        cells: u32,
        repainted: &mut Repainted,
    ) {
        let strip = self.strips.entry(at).or_insert_with(Strip::new);
        strip.needed |= cells;
        strip.read(layer, at, repainted);
    }

    /// Begins a tick. Cells are quicker to read in one go than a few for each move.
    pub fn advance(&mut self, layer: &Gd<TileMapLayer>) -> Repainted {
        self.tick += 1;
        let mut repainted = Vec::new();
        for (&at, strip) in &mut self.strips {
            strip.idle = if strip.needed == 0 { strip.idle + 1 } else { 0 };
            strip.read = 0;
            strip.read(layer, at, &mut repainted);
            strip.needed = 0;
        }
        // The map's order differs between processors.
        repainted.sort_unstable_by_key(|(cell, _)| cell.to_tuple());
        repainted
    }

    /// Now and then it forgets the strips that nobody has lately been near, and returns true.
    pub fn tidy(&mut self) -> bool {
        let is_time = self.tick.is_multiple_of(MEMORY);
        if is_time {
            self.strips.retain(|_, it| it.idle < MEMORY);
        }
        is_time
    }

    pub fn has(&self, cell: Vector2i) -> bool {
        (self.strips).contains_key(&Vector2i::new(start(cell.x), cell.y))
    }

    /// Forgets every cell.
    pub fn clear(&mut self) {
        self.strips.clear();
    }
}
