//! How pixels are stored.
//!
//! A *word* is 64 rows of one column, the top row in its lowest bit. A *band* is a row of words,
//! and a *chunk* 256 words of a band. Bits below the shape's frame are always clear.

use alloc::{boxed::Box, sync::Arc, vec};
use core::cmp::Ordering;

use super::chunk::{CHUNK_WIDTH, Chunk};
use super::rows;
use super::tally::Tally;
use crate::geometry::Bounds;

const CHUNKS_PER_PAGE: usize = 256;
/// Up to this many words, chunk tables would take more room than they save.
const MAX_DENSE_WORDS: usize = 1024;

type Page = [Arc<Chunk>; CHUNKS_PER_PAGE];

static EMPTY: Chunk = Chunk::filled(0);
static FULL: Chunk = Chunk::filled(!0);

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
    empty: Option<Arc<Chunk>>,
    full: Option<Arc<Chunk>>,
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

    /// Takes time for each page and none for each pixel, since pages and chunks are shared.
    pub(super) fn full(width: u32, height: u32) -> Self {
        let mut mask = Self::empty(width, height);
        mask.tally = Tally::of_rect(width, height);
        let word = |band: usize| rows(0, height as i32 - band as i32 * 64);
        match &mut mask.storage {
            Storage::Dense(words) => {
                for (band, words) in words.chunks_mut(mask.width).enumerate() {
                    words.fill(word(band));
                }
            }
            Storage::Paged(pages) => {
                let (whole, per_band) = (height as usize / 64, mask.chunks_per_band);
                let [full, last, empty] =
                    [!0, word(whole), 0].map(|word| Arc::new(Chunk::filled(word)));
                let page = |first: usize| {
                    Arc::new(core::array::from_fn(|index| {
                        match ((first + index) / per_band).cmp(&whole) {
                            Ordering::Less => full.clone(),
                            Ordering::Equal => last.clone(),
                            Ordering::Greater => empty.clone(),
                        }
                    }))
                };
                let (alike, rest) = pages.split_at_mut(whole * per_band / CHUNKS_PER_PAGE);
                alike.fill(Some(page(0)));
                for (index, slot) in (alike.len()..).zip(rest) {
                    *slot = Some(page(index * CHUNKS_PER_PAGE));
                }
                (mask.full, mask.empty) = (Some(full), Some(empty));
            }
        }
        mask
    }

    /// `len` words of `band` from column `x`, all within one chunk. Bands outside are empty.
    #[cfg_attr(not(pixelstep_small), inline(always))]
    pub(super) fn read(&self, x: usize, band: i32, len: usize) -> &[u64] {
        let band = band as usize;
        match &self.storage {
            Storage::Dense(words) if band < self.bands => &words[band * self.width + x..][..len],
            Storage::Dense(_) => EMPTY.read(x, len),
            Storage::Paged(pages) => self.chunk(pages, x, band).read(x, len),
        }
    }

    #[inline]
    fn chunk<'a>(&self, pages: &'a [Option<Arc<Page>>], x: usize, band: usize) -> &'a Chunk {
        // A band outside lands past the last chunk, where there are none.
        let index = self.chunk_index(x, band);
        let page = pages.get(index / CHUNKS_PER_PAGE);
        (page.and_then(Option::as_deref)).map_or(&EMPTY, |page| &page[index % CHUNKS_PER_PAGE])
    }

    /// Unless `EXACT`, it may say yes when the pixel is only near. `area` must be inside the frame,
    /// and not empty.
    #[inline(never)]
    pub(super) fn has_pixel_in<const EXACT: bool>(&self, area: Bounds) -> bool {
        let (first, last) = (area.top as usize / 64, (area.bottom - 1) as usize / 64);
        let Storage::Paged(pages) = &self.storage else {
            let (x, len) = (area.left as usize, area.width() as usize);
            return (first..last + 1).any(|band| self.scan(x, band, len, area));
        };
        let mut x = area.left as usize;
        while x < area.right as usize {
            let end = (x / CHUNK_WIDTH + 1) * CHUNK_WIDTH;
            for band in first..last + 1 {
                let chunk = self.chunk(pages, x, band);
                if !chunk.is_empty()
                    && chunk.may_have_pixel_in(&area, end - CHUNK_WIDTH, band * 64)
                    && (!EXACT || self.scan(x, band, end.min(area.right as usize) - x, area))
                {
                    return true;
                }
            }
            x = end;
        }
        false
    }

    /// Whether some words of a band have a pixel in the rows of `area`.
    #[inline(never)]
    fn scan(&self, x: usize, band: usize, len: usize, area: Bounds) -> bool {
        let (words, top) = (self.read(x, band as i32, len), band as i32 * 64);
        words.iter().fold(0, |all, word| all | word) & rows(area.top - top, area.bottom - top) != 0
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
                let empty = self.empty.get_or_insert_with(|| Arc::new(EMPTY.clone()));
                let page = pages[index / CHUNKS_PER_PAGE]
                    .get_or_insert_with(|| Arc::new(core::array::from_fn(|_| empty.clone())));
                let chunk = &mut Arc::make_mut(page)[index % CHUNKS_PER_PAGE];
                let all = Arc::make_mut(chunk);
                all.write(x, words);
                if *all == EMPTY {
                    *chunk = empty.clone();
                } else if *all == FULL {
                    *chunk = self
                        .full
                        .get_or_insert_with(|| Arc::new(FULL.clone()))
                        .clone();
                }
            }
        }
    }

    #[inline]
    fn chunk_index(&self, x: usize, band: usize) -> usize {
        band.wrapping_mul(self.chunks_per_band)
            .wrapping_add(x / CHUNK_WIDTH)
    }
}

fn tally(mut x: usize, band: usize, words: &[u64]) -> Tally {
    if words == EMPTY.words() || words == FULL.words() {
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
#[inline]
pub(super) fn chunk_spans(mut start: usize, end: usize) -> impl Iterator<Item = (usize, usize)> {
    core::iter::from_fn(move || {
        (start < end).then(|| {
            let len = (CHUNK_WIDTH - start % CHUNK_WIDTH).min(end - start);
            start += len;
            (start - len, len)
        })
    })
}
