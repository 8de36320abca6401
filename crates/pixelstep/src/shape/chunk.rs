//! 256 columns by 64 rows of a big shape, with a summary of where its pixels are.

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

    /// Whether any of `blocks` has a pixel.
    #[inline]
    pub(super) fn has_any(&self, blocks: u64) -> bool {
        self.summary & blocks != 0
    }
}

/// The blocks of a chunk that `len` columns from `x` are in.
#[inline]
pub(super) fn blocks_in_columns(x: usize, len: usize) -> u64 {
    let (first, last) = (x % CHUNK_WIDTH / BLOCK, (x + len - 1) % CHUNK_WIDTH / BLOCK);
    u64::MAX << (4 * first) & u64::MAX >> (60 - 4 * last)
}

/// The blocks of a chunk from the one that has row `y` of the shape on down, or on up.
#[inline]
pub(super) fn blocks_from_row(y: i32, downwards: bool) -> u64 {
    let row = y as usize % 64 / BLOCK;
    in_every_column(if downwards {
        0x10 - (1 << row)
    } else {
        (2 << row) - 1
    })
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
