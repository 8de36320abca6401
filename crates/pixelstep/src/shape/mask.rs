//! How pixels are stored.
//!
//! A *word* is 64 rows of one column, the top row in its lowest bit. A *band* is a row of words,
//! and a *chunk* 256 words of a band. Bits outside the shape's frame are always clear.

use alloc::{boxed::Box, sync::Arc, vec};

use super::rows;
use super::tally::Tally;
use crate::geometry::Bounds;

pub(crate) const CHUNK_WIDTH: usize = 256;
const CHUNKS_PER_PAGE: usize = 256;
/// Up to this many words, chunk tables would take more room than they save.
const MAX_DENSE_WORDS: usize = 1024;

type Words = [u64; CHUNK_WIDTH];
type Page = [Arc<Words>; CHUNKS_PER_PAGE];

static EMPTY: Words = [0; CHUNK_WIDTH];
static FULL: Words = [!0; CHUNK_WIDTH];

#[derive(Clone)]
enum Storage {
    Dense(Box<[u64]>),
    /// Copy-on-write at both levels: an edit after a clone copies one page and one chunk. A page
    /// that was never written is `None`.
    Paged(Box<[Option<Arc<Page>>]>),
}

#[derive(Clone)]
pub(super) struct Mask {
    width: usize,
    bands: usize,
    chunks_per_band: usize,
    storage: Storage,
    /// The chunks that all empty and all full ones share. Were empty ones `None`, reading would
    /// branch on the scenery.
    empty: Option<Arc<Words>>,
    full: Option<Arc<Words>>,
    pub tally: Tally,
}

impl Mask {
    pub(super) fn empty(width: u32, height: u32) -> Self {
        let (width, bands) = (width as usize, height.div_ceil(64) as usize);
        let chunks_per_band = width.div_ceil(CHUNK_WIDTH);
        let storage = if width * bands <= MAX_DENSE_WORDS {
            Storage::Dense(vec![0; width * bands].into())
        } else {
            Storage::Paged(vec![None; (chunks_per_band * bands).div_ceil(CHUNKS_PER_PAGE)].into())
        };
        Self {
            width,
            bands,
            chunks_per_band,
            storage,
            empty: None,
            full: None,
            tally: Tally::default(),
        }
    }

    /// `len` words of `band` from column `x`, all within one chunk. Bands outside are empty.
    #[inline(always)]
    pub(super) fn read(&self, x: usize, band: i32, len: usize) -> &[u64] {
        let band = band as usize;
        let chunk = match &self.storage {
            Storage::Dense(words) if band < self.bands => {
                return &words[band * self.width + x..][..len];
            }
            Storage::Dense(_) => &EMPTY,
            Storage::Paged(pages) => {
                // A band outside lands past the last chunk, where there are none.
                let index = self.chunk_index(x, band);
                let page = pages
                    .get(index / CHUNKS_PER_PAGE)
                    .and_then(Option::as_deref);
                page.map_or(&EMPTY, |page| &page[index % CHUNKS_PER_PAGE])
            }
        };
        &chunk[x % CHUNK_WIDTH..][..len]
    }

    /// `area` must be inside the frame, and not empty.
    pub(super) fn has_pixel_in(&self, area: Bounds) -> bool {
        for band in area.top >> 6..((area.bottom - 1) >> 6) + 1 {
            let inside = rows(area.top - band * 64, area.bottom - band * 64);
            for (x, len) in chunk_spans(area.left as usize, area.right as usize) {
                if self
                    .read(x, band, len)
                    .iter()
                    .fold(0, |all, word| all | word)
                    & inside
                    != 0
                {
                    return true;
                }
            }
        }
        false
    }

    /// Replaces words of `band` from column `x`, all within one chunk.
    pub(super) fn write(&mut self, x: usize, band: usize, words: &[u64]) {
        let old = self.read(x, band as i32, words.len());
        if old == words {
            return;
        }
        self.tally = self.tally - tally(x, band, old) + tally(x, band, words);
        let index = self.chunk_index(x, band);
        match &mut self.storage {
            Storage::Dense(all) => {
                all[band * self.width + x..][..words.len()].copy_from_slice(words)
            }
            Storage::Paged(pages) => {
                let empty = self.empty.get_or_insert_with(|| Arc::new(EMPTY));
                let page = pages[index / CHUNKS_PER_PAGE]
                    .get_or_insert_with(|| Arc::new(core::array::from_fn(|_| empty.clone())));
                let chunk = &mut Arc::make_mut(page)[index % CHUNKS_PER_PAGE];
                let all = Arc::make_mut(chunk);
                all[x % CHUNK_WIDTH..][..words.len()].copy_from_slice(words);
                if *all == EMPTY {
                    *chunk = empty.clone();
                } else if *all == FULL {
                    *chunk = self.full.get_or_insert_with(|| Arc::new(FULL)).clone();
                }
            }
        }
    }

    #[inline(always)]
    fn chunk_index(&self, x: usize, band: usize) -> usize {
        band.wrapping_mul(self.chunks_per_band)
            .wrapping_add(x / CHUNK_WIDTH)
    }
}

fn tally(mut x: usize, band: usize, words: &[u64]) -> Tally {
    if words == EMPTY || words == FULL {
        return Tally::of(words[0], x..x + words.len(), band..band + 1);
    }
    words
        .chunk_by(|a, b| a == b)
        .fold(Tally::default(), |sum, run| {
            x += run.len();
            sum + Tally::of(run[0], x - run.len()..x, band..band + 1)
        })
}

/// Splits the columns `start..end` at chunk borders, into each piece's first column and length.
#[inline(always)]
pub(crate) fn chunk_spans(mut start: usize, end: usize) -> impl Iterator<Item = (usize, usize)> {
    core::iter::from_fn(move || {
        (start < end).then(|| {
            let len = (CHUNK_WIDTH - start % CHUNK_WIDTH).min(end - start);
            start += len;
            (start - len, len)
        })
    })
}
