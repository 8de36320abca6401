//! 256 columns by 64 rows of a big shape, with a summary of where its pixels are.

use crate::geometry::Bounds;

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

    #[inline]
    pub(super) fn is_empty(&self) -> bool {
        self.summary == 0
    }

    /// Whether a block that `area` touches has a pixel. The chunk is at `x` and `y`, and overlaps it.
    #[inline(never)] // Most chunks that are asked about are empty, and need none of these sums.
    pub(super) fn may_have_pixel_in(&self, area: &Bounds, x: usize, y: usize) -> bool {
        let area = area.shifted(-(x as i32), -(y as i32));
        let [left, top] = [area.left, area.top].map(|edge| edge.max(0) as usize / BLOCK);
        let right = ((area.right - 1) as usize).min(CHUNK_WIDTH - 1) / BLOCK;
        let bottom = ((area.bottom - 1) as usize).min(63) / BLOCK;
        let columns = u64::MAX << (4 * left) & u64::MAX >> (60 - 4 * right);
        self.summary & columns & in_every_column((2 << bottom) - (1 << top)) != 0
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
