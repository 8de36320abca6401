//! Saved shapes.

use alloc::{vec, vec::Vec};

use serde::{Deserialize, Serialize};

use super::{Corrupt, require};
use crate::shape::CHUNK_WIDTH;
use crate::{Point, Shape};

const BLOCK_WIDTH: usize = 256;
const _: () = assert!(
    BLOCK_WIDTH == CHUNK_WIDTH,
    "blocks are converted a chunk at a time"
);

/// 256 columns by 64 rows, or fewer columns at the right edge.
#[derive(Serialize, Deserialize)]
enum BlockV1 {
    Empty,
    Full,
    /// A word for each column, the top row in the lowest bit.
    Words(Vec<u64>),
}

/// Pixels, which several shapes may share.
#[derive(Serialize, Deserialize)]
pub(super) struct PixelsV1 {
    width: u32,
    height: u32,
    /// In reading order; `None` for a filled rectangle. Every block is listed, so a snapshot
    /// cannot ask for memory out of proportion to its length.
    blocks: Option<Vec<BlockV1>>,
}

#[derive(Serialize, Deserialize)]
pub(super) struct ShapeV1 {
    /// An index into the snapshot's pixels.
    pixels: u32,
    /// If it was set.
    origin: Option<[i32; 2]>,
}

/// Collects the pixels of the shapes being saved, each once.
pub(super) struct PixelTable {
    pub saved: Vec<PixelsV1>,
    /// Each with its index in `saved`, in buckets by checksum.
    known: Vec<Vec<(u32, Shape)>>,
}

impl PixelTable {
    /// It is quick for about so many shapes, and right for any number.
    pub(super) fn new(shapes: usize) -> Self {
        Self {
            saved: Vec::new(),
            known: (0..=shapes).map(|_| Vec::new()).collect(),
        }
    }

    pub(super) fn save(&mut self, shape: &Shape) -> ShapeV1 {
        let (pixels, origin) = shape.split_origin();
        let bucket = pixels.checksum() as usize % self.known.len();
        let alike = &mut self.known[bucket];
        let known = alike
            .iter()
            .find(|(_, other)| *other == pixels)
            .map(|&(index, _)| index);
        let pixels = known.unwrap_or_else(|| {
            let index = self.saved.len() as u32;
            self.saved.push(PixelsV1::save(&pixels));
            alike.push((index, pixels));
            index
        });
        ShapeV1 {
            pixels,
            origin: origin.map(|Point { x, y }| [x, y]),
        }
    }
}

impl PixelsV1 {
    fn save(shape: &Shape) -> Self {
        let placed = shape.at(Point::default());
        let blocks = shape.spans().map(|(x, band, len)| {
            let mut words = vec![0; len];
            placed.paint(x as i32, band as i32 * 64, &mut words);
            match () {
                () if words.iter().all(|&word| word == 0) => BlockV1::Empty,
                () if words == [!0; BLOCK_WIDTH] => BlockV1::Full,
                () => BlockV1::Words(words),
            }
        });
        Self {
            width: shape.width(),
            height: shape.height(),
            blocks: (!placed.is_rect()).then(|| blocks.collect()),
        }
    }

    pub(super) fn load_all(saved: Vec<Self>, shapes: usize) -> Result<Vec<Shape>, Corrupt> {
        require(saved.len() <= shapes, "it has pixels that no shape uses")?;
        saved.into_iter().map(Self::load).collect()
    }

    fn load(self) -> Result<Shape, Corrupt> {
        let mut shape = Shape::rect(self.width, self.height)?;
        let Some(blocks) = self.blocks else {
            return Ok(shape);
        };
        let mut spans = shape.spans();
        let fits = blocks.iter().all(|block| {
            spans.next().is_some_and(|(_, band, len)| {
                let rows_left = self.height - band as u32 * 64;
                let inside = |word: &u64| word.unbounded_shr(rows_left) == 0;
                match block {
                    BlockV1::Empty => true,
                    BlockV1::Full => len == BLOCK_WIDTH && inside(&!0),
                    BlockV1::Words(words) => words.len() == len && words.iter().all(inside),
                }
            })
        });
        require(
            fits && spans.next().is_none(),
            "a shape's pixels do not fit its size",
        )?;
        let mut blocks = blocks.into_iter();
        shape.repaint(&mut |_, _, words| match blocks.next() {
            Some(BlockV1::Full) => words.fill(!0),
            Some(BlockV1::Words(saved)) => words.copy_from_slice(&saved),
            Some(BlockV1::Empty) | None => {}
        });
        Ok(shape)
    }
}

impl ShapeV1 {
    pub(super) fn load(self, pixels: &[Shape]) -> Result<Shape, Corrupt> {
        let shape = pixels
            .get(self.pixels as usize)
            .ok_or(Corrupt("a shape's pixels are missing"))?
            .clone();
        Ok(match self.origin {
            Some(origin) => shape.with_origin(origin)?,
            None => shape,
        })
    }
}
