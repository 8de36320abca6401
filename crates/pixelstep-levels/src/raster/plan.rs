//! What is to be painted. It is all measured first, so a level that is too big is refused at once.

use std::collections::{BTreeMap, HashMap, HashSet};

use pixelstep::{MAX_SHAPE_SIZE, Point, Rect, Shape};

use crate::error::Result;
use crate::raster::affine::{Xy, corners_of, rect_around, to_point};
use crate::raster::figure::Figure;
use crate::raster::grid::{Grid, Run};
use crate::source::limits::{Budget, check_size};

/// Which shape a figure is painted on.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Sheet {
    pub(crate) index: usize,
    /// Whether ramps get a shape of their own, as they would hide the surface of a one-way floor.
    pub(crate) keeps_ramps_apart: bool,
}

pub(crate) struct Stamp {
    sheet: Sheet,
    figure: Figure,
}

impl Stamp {
    pub(crate) fn new(sheet: Sheet, figure: Figure, budget: &mut Budget) -> Result<Self> {
        budget.keep(size_of_val(figure.points()))?;
        budget.traced.spend(figure.cost())?;
        Ok(Self { sheet, figure })
    }
}

/// The stamps for each kind of cell, relative to the cell's top-left corner.
pub(crate) type Palette = BTreeMap<u32, Vec<Stamp>>;

#[derive(Default)]
pub(crate) struct Plan {
    pub(crate) grids: Vec<(Grid, Palette)>,
    /// Stamps in map pixels.
    pub(crate) loose: Vec<Stamp>,
}

/// A sheet's index, and whether this is the shape for its ramps.
type Key = (usize, bool);

pub(crate) struct Canvas {
    pub(crate) blank: Shape,
    pub(crate) sheets: BTreeMap<Key, Shape>,
}

/// A shape with no pixels whose frame is `frame`.
pub(crate) fn blank(frame: Rect) -> Result<Shape> {
    check_size("the level", frame)?;
    Ok(Shape::empty(frame.width, frame.height)?.with_origin((-frame.x, -frame.y))?)
}

/// The figures as one shape with its origin at the top left, and where that is.
pub(crate) fn unite(figures: &[Figure], budget: &mut Budget) -> Result<(Shape, Point)> {
    let corners = figures.iter().flat_map(|figure| corners_of(figure.bounds));
    let around = rect_around(&corners.collect::<Vec<_>>())?;
    let mut shape = Shape::empty(around.width, around.height)?;
    for figure in figures {
        let area = u64::from(around.width.max(64)) * u64::from(around.height.max(64));
        budget.traced.spend(figure.cost() + area)?;
        let Rect { x, y, .. } = figure.bounds;
        shape.fill(&figure.shape()?, (x - around.x, y - around.y));
    }
    Ok((shape, Point::new(around.x, around.y)))
}

impl Plan {
    /// Paints on shapes that hold `map` and, unless they are to `clip`, all that sticks out of it.
    /// A side of `map` that no shape can have is cut down to what is painted, and to `spawn`.
    pub(crate) fn paint(
        self,
        map: &mut Rect,
        spawn: Option<Point>,
        clip: bool,
        budget: &mut Budget,
    ) -> Result<Canvas> {
        let painted = self.measure(budget)?;
        let spawn = spawn.map(|feet| Rect::new(feet.x, feet.y - 1, 1, 1));
        if let Some(used) = painted.map(|it| spawn.map_or(it, |spawn| it.union(spawn))) {
            if map.width > MAX_SHAPE_SIZE {
                (map.x, map.width) = cut(used.x, used.right());
            }
            if map.height > MAX_SHAPE_SIZE {
                (map.y, map.height) = cut(used.y, used.bottom());
            }
        }
        let frame = painted.filter(|_| !clip).map_or(*map, |it| it.union(*map));
        let mut canvas = Canvas {
            blank: blank(frame)?,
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

    /// The rectangle around all that is to be painted.
    fn measure(&self, budget: &mut Budget) -> Result<Option<Rect>> {
        let mut meter = Meter {
            extent: [[f64::INFINITY; 2], [f64::NEG_INFINITY; 2]],
            blocks: HashSet::new(),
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
        meter.last.map(|_| rect_around(&meter.extent)).transpose()
    }
}

/// The start and length of a side that holds this span, from 0 if that fits.
fn cut(from: i32, to: i32) -> (i32, u32) {
    let start = if to <= MAX_SHAPE_SIZE as i32 {
        from.min(0)
    } else {
        from
    };
    (start, to.abs_diff(start))
}

/// A shape stores its pixels in blocks of this size, however few of them are set.
const BLOCK: [i64; 2] = [256, 64];

struct Meter<'b> {
    extent: [Xy; 2],
    /// The blocks that are painted on, by column and row.
    blocks: HashSet<([i64; 2], Sheet)>,
    /// The corner blocks of the last stamp, which are most often those of the next.
    last: Option<([[i64; 2]; 2], Sheet)>,
    budget: &'b mut Budget,
}

impl Meter<'_> {
    fn add(&mut self, stamp: &Stamp, run: &Run, cell_width: f64) -> Result<()> {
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
        if self.last.replace((corners, stamp.sheet)) != self.last {
            for row in first[1]..=last[1] {
                for column in first[0]..=last[0] {
                    if self.blocks.insert(([column, row], stamp.sheet)) {
                        self.budget.blocks.spend(1)?;
                    }
                }
            }
        }
        Ok(())
    }
}

struct Brush<'s> {
    key: Key,
    figure: &'s Figure,
    shape: Shape,
}

impl<'s> Brush<'s> {
    fn new(Stamp { sheet, figure }: &'s Stamp) -> Result<Self> {
        let shape = figure.shape()?;
        let is_ramp = sheet.keeps_ramps_apart && !figure.is_full() && !has_flat_top(&shape);
        Ok(Self {
            key: (sheet.index, is_ramp),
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

impl Canvas {
    fn paint_grid(&mut self, grid: &Grid, palette: &Palette) -> Result<()> {
        let mut brushes = HashMap::new();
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

    fn fill(&mut self, brush: &Brush, shape: &Shape, [x, y]: Xy) -> Result<()> {
        let bounds = brush.figure.bounds;
        let at: Point = to_point([x + f64::from(bounds.x), y + f64::from(bounds.y)])?;
        self.sheets
            .entry(brush.key)
            .or_insert_with(|| self.blank.clone())
            .fill(shape, at);
        Ok(())
    }
}
