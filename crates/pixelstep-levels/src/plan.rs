//! What is to be painted. It is all measured first, so a level that is too big is refused at once.

use std::collections::{BTreeMap, BTreeSet};

use pixelstep::{Point, Rect, Shape};

use crate::affine::{Xy, corners_of, rect_around, to_point};
use crate::error::Result;
use crate::figure::{Figure, check_size};
use crate::limits::Budget;
use crate::picker::Role;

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

pub(crate) struct Stamp<'a> {
    role: Role<'a>,
    figure: Figure,
}

impl<'a> Stamp<'a> {
    pub(crate) fn new(role: Role<'a>, figure: Figure, budget: &mut Budget) -> Result<Self> {
        budget.keep(size_of_val(figure.points()))?;
        budget.traced.spend(figure.cost())?;
        Ok(Self { role, figure })
    }
}

/// The stamps for each kind of cell, relative to the cell's top-left corner.
pub(crate) type Palette<'a> = BTreeMap<u32, Vec<Stamp<'a>>>;

#[derive(Default)]
pub(crate) struct Plan<'a> {
    pub(crate) grids: Vec<(Grid, Palette<'a>)>,
    /// Stamps in map pixels.
    pub(crate) loose: Vec<Stamp<'a>>,
}

/// A role, and whether this is the shape for its ramps.
type Sheet<'a> = (Role<'a>, bool);

pub(crate) struct Canvas<'a> {
    pub(crate) blank: Shape,
    pub(crate) sheets: BTreeMap<Sheet<'a>, Shape>,
}

impl<'a> Plan<'a> {
    /// Paints on shapes that hold `map` and, unless they are to `clip`, all that sticks out of it.
    pub(crate) fn paint(self, map: Rect, clip: bool, budget: &mut Budget) -> Result<Canvas<'a>> {
        let extent = self.measure(map, budget)?;
        let frame = if clip { map } else { extent };
        check_size("the level", frame)?;
        let blank = Shape::empty(frame.width, frame.height)?.with_origin((-frame.x, -frame.y))?;
        let mut canvas = Canvas {
            blank,
            sheets: BTreeMap::new(),
        };
        for (grid, palette) in self.grids {
            canvas.paint_grid(&grid, &palette)?;
        }
        for stamp in &self.loose {
            let brush = Brush::new(stamp)?;
            canvas.fill(&brush, &brush.shape, [0.0; 2])?;
        }
        Ok(canvas)
    }

    fn measure(&self, map: Rect, budget: &mut Budget) -> Result<Rect> {
        let mut meter = Meter {
            extent: corners_of(map),
            blocks: BTreeSet::new(),
            last: None,
            budget,
        };
        for (grid, palette) in &self.grids {
            for run in grid.runs() {
                for stamp in palette.get(&run.cell).into_iter().flatten() {
                    meter.add(stamp, &run, grid.cell_size[0])?;
                }
            }
        }
        let once = Run {
            cell: 0,
            length: 1,
            start: [0.0; 2],
        };
        self.loose
            .iter()
            .try_for_each(|stamp| meter.add(stamp, &once, 0.0))?;
        rect_around(&meter.extent)
    }
}

/// A shape stores its pixels in blocks of this size, however few of them are set.
const BLOCK: [i64; 2] = [256, 64];

struct Meter<'a, 'b> {
    extent: [Xy; 2],
    /// The blocks that are painted on, by column and row.
    blocks: BTreeSet<([i64; 2], Role<'a>)>,
    /// The corner blocks of the last stamp, which are most often those of the next.
    last: Option<([[i64; 2]; 2], Role<'a>)>,
    budget: &'b mut Budget,
}

impl<'a> Meter<'a, '_> {
    fn add(&mut self, stamp: &Stamp<'a>, run: &Run, cell_width: f64) -> Result<()> {
        let Rect { width, height, .. } = stamp.figure.bounds;
        // Painting a speck takes as long as painting a small tile.
        let area = u64::from(width.max(8)) * u64::from(height.max(8));
        self.budget.painted.spend(area * u64::from(run.length))?;

        let [from, mut to] =
            corners_of(stamp.figure.bounds).map(|[x, y]| [run.start[0] + x, run.start[1] + y]);
        to[0] += f64::from(run.length - 1) * cell_width;
        let [least, most] = self.extent;
        self.extent = [
            [0, 1].map(|axis| least[axis].min(from[axis])),
            [0, 1].map(|axis| most[axis].max(to[axis])),
        ];

        let block_of = |point: Xy| [0, 1].map(|axis| (point[axis] as i64).div_euclid(BLOCK[axis]));
        let corners @ [first, last] = [from, to.map(|n| n - 1.0)].map(block_of);
        if self.last.replace((corners, stamp.role)) != self.last {
            for row in first[1]..=last[1] {
                for column in first[0]..=last[0] {
                    if self.blocks.insert(([column, row], stamp.role)) {
                        self.budget.blocks.spend(1)?;
                    }
                }
            }
        }
        Ok(())
    }
}

struct Brush<'a, 's> {
    sheet: Sheet<'a>,
    figure: &'s Figure,
    shape: Shape,
}

impl<'a, 's> Brush<'a, 's> {
    fn new(Stamp { role, figure }: &'s Stamp<'a>) -> Result<Self> {
        let shape = figure.shape()?;
        let is_ramp = *role == Role::OneWay && !figure.is_full() && !has_flat_top(&shape);
        Ok(Self {
            sheet: (*role, is_ramp),
            figure,
            shape,
        })
    }
}

/// Whether the top row is most of the width; rounded corners do not make a ramp.
fn has_flat_top(shape: &Shape) -> bool {
    shape.bounds().is_none_or(|Rect { x, y, width, .. }| {
        let top = (x..x + width as i32).filter(|&x| shape.contains((x, y)));
        top.count() * 4 > width as usize * 3
    })
}

impl<'a> Canvas<'a> {
    fn paint_grid(&mut self, grid: &Grid, palette: &Palette<'a>) -> Result<()> {
        let mut brushes = BTreeMap::new();
        for (cell, stamps) in palette {
            brushes.insert(
                cell,
                stamps.iter().map(Brush::new).collect::<Result<Vec<_>>>()?,
            );
        }
        for Run {
            cell,
            length,
            start: [x, y],
        } in grid.runs()
        {
            for brush in brushes.get(&cell).into_iter().flatten() {
                let Rect { width, height, .. } = brush.figure.bounds;
                let joins_up = brush.figure.is_full() && f64::from(width) == grid.cell_size[0];
                let bar = (joins_up && length > 1)
                    .then(|| Shape::rect(width.saturating_mul(length), height));
                if let Some(Ok(bar)) = bar {
                    self.fill(brush, &bar, [x, y])?;
                    continue;
                }
                for step in 0..length {
                    self.fill(
                        brush,
                        &brush.shape,
                        [x + f64::from(step) * grid.cell_size[0], y],
                    )?;
                }
            }
        }
        Ok(())
    }

    fn fill(&mut self, brush: &Brush<'a, '_>, shape: &Shape, [x, y]: Xy) -> Result<()> {
        let bounds = brush.figure.bounds;
        let at: Point = to_point([x + f64::from(bounds.x), y + f64::from(bounds.y)])?;
        self.sheets
            .entry(brush.sheet)
            .or_insert_with(|| self.blank.clone())
            .fill(shape, at);
        Ok(())
    }
}
