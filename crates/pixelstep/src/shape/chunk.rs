//! 256 columns by 64 rows of a big shape, with a summary of where its pixels are.

use super::rows;

pub(crate) const CHUNK_WIDTH: usize = 256;
/// The side of the squares that the summary has a bit for.
const BLOCK: usize = 16;

#[derive(Clone, PartialEq)]
#[repr(C)] // The summary comes first, so that unequal chunks are told apart at once.
pub(super) struct Chunk {
    /// A bit for each block that has a pixel: the four of the first columns, top first, and so on.
    summary: u64,
    words: [u64; CHUNK_WIDTH],
}

impl Chunk {
    /// With `word` in every column.
    pub(super) const fn filled(word: u64) -> Self {
        Self {
            summary: in_every_column(blocks_of(word)),
            words: [word; CHUNK_WIDTH],
        }
    }

    pub(super) fn words(&self) -> &[u64] {
        &self.words
    }

    /// `x` is a column of the shape, here and below.
    #[inline]
    pub(super) fn read(&self, x: usize, len: usize) -> &[u64] {
        &self.words[x % CHUNK_WIDTH..][..len]
    }

    pub(super) fn write(&mut self, x: usize, words: &[u64]) {
        let x = x % CHUNK_WIDTH;
        self.words[x..][..words.len()].copy_from_slice(words);
        for column in x / BLOCK..(x + words.len()).div_ceil(BLOCK) {
            let words = &self.words[column * BLOCK..][..BLOCK];
            let blocks = blocks_of(words.iter().fold(0, |all, word| all | word));
            self.summary = self.summary & !(0xf << (4 * column)) | blocks << (4 * column);
        }
    }

    /// Whether the summary rules out any pixel in `len` columns from `x`, in the rows `top..bottom`.
    #[inline]
    pub(super) fn is_surely_empty(&self, x: usize, len: usize, top: i32, bottom: i32) -> bool {
        const SIDE: i32 = BLOCK as i32;
        let (left, right) = ((x % CHUNK_WIDTH) as i32, (x % CHUNK_WIDTH + len) as i32);
        let columns = rows(left / SIDE * 4, (right + SIDE - 1) / SIDE * 4);
        let blocks = rows(top / SIDE, (bottom + SIDE - 1) / SIDE);
        self.summary & columns & in_every_column(blocks) == 0
    }
}

/// A bit for each quarter of `word` that is not empty.
const fn blocks_of(word: u64) -> u64 {
    (word as u16 != 0) as u64
        | (((word >> 16) as u16 != 0) as u64) << 1
        | (((word >> 32) as u16 != 0) as u64) << 2
        | ((word >> 48 != 0) as u64) << 3
}

const fn in_every_column(blocks: u64) -> u64 {
    blocks * 0x1111_1111_1111_1111
}
