//! A layer's cells, and where they are in the map.

use std::collections::BTreeMap;

use crate::error::Result;
use crate::raster::affine::Xy;
use crate::source::limits::Budget;

/// A rectangle of cells, row by row; 0 is empty.
pub(crate) struct Chunk {
    pub(crate) column: i32,
    pub(crate) row: i32,
    pub(crate) width: u32,
    pub(crate) cells: Vec<u32>,
}

/// Equal cells side by side.
pub(crate) struct Run {
    pub(crate) cell: u32,
    pub(crate) length: u32,
    /// The top-left corner, in map pixels.
    pub(crate) start: Xy,
}

pub(crate) struct Grid {
    /// The corner of cell (0, 0), in whole map pixels.
    pub(crate) origin: Xy,
    /// In whole map pixels.
    pub(crate) cell_size: Xy,
    pub(crate) chunks: Vec<Chunk>,
}

impl Grid {
    /// A cell of 1 at each of `spots`, for tiles that are stacked or nudged off their grid.
    pub(crate) fn of_spots(origin: Xy, scale: f64, spots: &[Xy]) -> Self {
        let chunks = spots.iter().map(|&[x, y]| Chunk {
            column: x as i32,
            row: y as i32,
            width: 1,
            cells: vec![1],
        });
        Self {
            origin,
            cell_size: [scale; 2],
            chunks: chunks.collect(),
        }
    }

    pub(crate) fn runs(&self) -> impl Iterator<Item = Run> {
        let rows = self.chunks.iter().flat_map(|chunk| {
            let rows = chunk.cells.chunks(chunk.width.max(1) as usize);
            rows.zip(i64::from(chunk.row)..)
                .map(|(cells, row)| (cells, i64::from(chunk.column), row))
        });
        let runs = rows.flat_map(move |(cells, mut column, row)| {
            cells.chunk_by(u32::eq).map(move |equal| {
                let index = [column, row];
                column += equal.len() as i64;
                let start = [0, 1]
                    .map(|axis| self.origin[axis] + index[axis] as f64 * self.cell_size[axis]);
                Run {
                    cell: equal[0],
                    length: equal.len() as u32,
                    start,
                }
            })
        });
        runs.filter(|run| run.cell != 0)
    }

    /// The top-left and bottom-right corner of a run.
    pub(crate) fn corners(&self, run: &Run) -> [Xy; 2] {
        let ([x, y], [width, height]) = (run.start, self.cell_size);
        [[x, y], [x + f64::from(run.length) * width, y + height]]
    }

    /// How many there are of each kind of cell.
    pub(crate) fn census(&self, budget: &mut Budget) -> Result<BTreeMap<u32, u64>> {
        let mut counts = BTreeMap::new();
        for run in self.runs() {
            let count = counts.entry(run.cell).or_default();
            if *count == 0 {
                budget.keep(0)?;
            }
            *count += u64::from(run.length);
        }
        Ok(counts)
    }
}
