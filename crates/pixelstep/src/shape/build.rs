//! The ways to make a shape.

use alloc::{sync::Arc, vec, vec::Vec};

use super::{MAX_SHAPE_SIZE, Mask, Shape, rows};
use crate::geometry::Bounds;
use crate::sort::sort;
use crate::{Error, Point};

/// Runs of rows, each as (top, bottom).
type Spans = Vec<(i32, i32)>;

impl Shape {
    pub(crate) const PIXEL: Self = Self {
        last: [0, 0],
        origin: Point::new(0, 0),
        origin_is_set: false,
        mask: None,
    };

    /// A filled rectangle.
    pub fn rect(width: u32, height: u32) -> Result<Self, Error> {
        Self::sized(width.into(), height.into())
    }

    /// A frame with no pixels, to [`fill`](Self::fill).
    pub fn empty(width: u32, height: u32) -> Result<Self, Error> {
        Ok(Self::rect(width, height)?.cleared())
    }

    /// The pixels for which `has_pixel(x, y)` is true. It is called in reading order.
    pub fn from_fn(
        width: u32,
        height: u32,
        mut has_pixel: impl FnMut(u32, u32) -> bool,
    ) -> Result<Self, Error> {
        let mut shape = Self::rect(width, height)?;
        let mut band = vec![0; width as usize];
        shape.repaint(&mut |x, top, words| {
            if x == 0 {
                band.fill(0);
                for y in top as u32..height.min(top as u32 + 64) {
                    for (x, word) in (0..).zip(&mut band) {
                        *word |= u64::from(has_pixel(x, y)) << (y % 64);
                    }
                }
            }
            words.copy_from_slice(&band[x as usize..][..words.len()]);
        });
        Ok(shape)
    }

    /// A picture in text, a line for each row: `#` is a pixel and `.` is none.
    ///
    /// Blank lines around the picture and the indentation that its lines share are ignored. Short
    /// lines are padded with `.`.
    ///
    /// ```
    /// let ramp = pixelstep::Shape::from_text("..#\n.##\n###")?;
    /// assert_eq!(ramp.pixel_count(), 6);
    /// # Ok::<(), pixelstep::Error>(())
    /// ```
    pub fn from_text(text: &str) -> Result<Self, Error> {
        let text = text.trim_start_matches('\u{feff}').trim_end();
        let lines = || {
            text.lines()
                .map(str::trim_end)
                .enumerate()
                .skip_while(|(_, line)| line.is_empty())
        };
        let indents = lines().filter_map(|(_, line)| line.find(|c| c != ' ' && c != '\t'));
        let indent = indents.min().unwrap_or(0);
        let pictured = || lines().map(|(index, line)| (index, line.get(indent..).unwrap_or("")));
        for (index, line) in pictured() {
            if let Some((at, character)) = line.char_indices().find(|&(_, c)| c != '#' && c != '.')
            {
                return Err(Error::UnknownCharacter {
                    character,
                    line: index + 1,
                    column: indent + at + 1,
                });
            }
        }
        let width = pictured().map(|(_, line)| line.len()).max().unwrap_or(0);
        let mut shape = Self::sized(width as u64, pictured().count() as u64)?;
        let picture: Vec<_> = pictured().map(|(_, line)| line.as_bytes()).collect();
        shape.repaint(&mut |x, top, words| {
            for (row, line) in picture[top as usize..].iter().take(64).enumerate() {
                for (word, &pixel) in words.iter_mut().zip(line.iter().skip(x as usize)) {
                    *word |= u64::from(pixel == b'#') << row;
                }
            }
        });
        Ok(shape)
    }

    /// A grid of `columns` by `rows` cells, each `cell` (width, height) pixels. `tile(column, row)`
    /// gives the shape whose origin goes at that cell's top-left corner, if any.
    ///
    /// ```
    /// use pixelstep::Shape;
    ///
    /// let block = Shape::rect(16, 16)?;
    /// let ramp = Shape::polygon(&[(0, 16), (16, 0), (16, 16)])?;
    /// let map = [[0, 2, 1], [1, 1, 1]];
    /// let tiles = [None, Some(&block), Some(&ramp)];
    /// let level = Shape::from_tiles(3, 2, (16, 16), |x, y| tiles[map[y as usize][x as usize]])?;
    /// assert!(level.contains((31, 0)) && !level.contains((16, 0)));
    /// # Ok::<(), pixelstep::Error>(())
    /// ```
    pub fn from_tiles<'a>(
        columns: u32,
        rows: u32,
        cell: (u32, u32),
        mut tile: impl FnMut(u32, u32) -> Option<&'a Self>,
    ) -> Result<Self, Error> {
        let pixels = |cells, size| u64::from(cells) * u64::from(size);
        let mut shape = Self::sized(pixels(columns, cell.0), pixels(rows, cell.1))?.cleared();
        for row in 0..rows {
            for column in 0..columns {
                if let Some(tile) = tile(column, row) {
                    shape.fill(tile, ((column * cell.0) as i32, (row * cell.1) as i32));
                }
            }
        }
        Ok(shape)
    }

    /// The ellipse that touches all four sides of the frame.
    pub fn ellipse(width: u32, height: u32) -> Result<Self, Error> {
        let mut shape = Self::rect(width, height)?;
        let (w, h) = (u128::from(width), u128::from(height));
        shape.paint_columns(&mut |x, spans| {
            // In half pixels from the middle. The middle columns and rows are always whole.
            let across = (2 * x as u128 + 1).abs_diff(w);
            let reach = if across <= 1 {
                h
            } else {
                ((w * w - across * across) * h * h).isqrt() / w
            };
            let margin = ((h - reach).min(h - 1) / 2) as i32;
            spans.push((margin, height as i32 - margin));
        });
        Ok(shape)
    }

    /// The pixels whose centres are inside or on the edge of a polygon, which may be concave.
    ///
    /// The corners are between pixels, counted from the shape's origin: `(0, 0)`, `(4, 0)`,
    /// `(4, 4)`, `(0, 4)` is a 4x4 square.
    pub fn polygon<P: Into<Point> + Copy>(corners: &[P]) -> Result<Self, Error> {
        let corners: Vec<Point> = corners
            .iter()
            .map(|&corner| corner.into().checked())
            .collect::<Result<_, _>>()?;
        let frame = corners
            .iter()
            .map(|corner| Bounds::new(corner.x, corner.y, 0, 0))
            .reduce(Bounds::union)
            .unwrap_or_default();
        let mut shape = Self::sized(frame.width() as u64, frame.height() as u64)?;
        let mut crossings = Vec::new();
        shape.paint_columns(&mut |x, spans| {
            let edges = corners.iter().zip(corners.iter().cycle().skip(1));
            crossings.clear();
            crossings.extend(edges.filter_map(|(&a, &b)| crossing(a, b, frame.left + x)));
            sort(&mut crossings);
            spans.extend(
                crossings
                    .chunks_exact(2)
                    .map(|pair| (pair[0].0 - frame.top, pair[1].1 - frame.top)),
            );
        });
        if (frame.left, frame.top) == (0, 0) {
            Ok(shape)
        } else {
            shape.with_origin((-frame.left, -frame.top))
        }
    }

    fn sized(width: u64, height: u64) -> Result<Self, Error> {
        let sides = 1..=u64::from(MAX_SHAPE_SIZE);
        if !sides.contains(&width) || !sides.contains(&height) {
            return Err(Error::InvalidSize { width, height });
        }
        Ok(Self {
            last: [width, height].map(|side| (side - 1) as u16),
            ..Self::PIXEL
        })
    }

    fn cleared(self) -> Self {
        Self {
            mask: Some(Arc::new(Mask::empty(self.width(), self.height()))),
            ..self
        }
    }

    /// Replaces all pixels with the spans that `column` lists for each x.
    fn paint_columns(&mut self, column: &mut dyn FnMut(i32, &mut Spans)) {
        let mut columns = vec![Vec::new(); self.width() as usize];
        (0..)
            .zip(&mut columns)
            .for_each(|(x, spans)| column(x, spans));
        self.repaint(&mut |x, y, words| {
            for (word, spans) in words.iter_mut().zip(&columns[x as usize..]) {
                *word = spans
                    .iter()
                    .fold(0, |all, (top, bottom)| all | rows(top - y, bottom - y));
            }
        });
    }
}

/// Where an edge crosses the centre line of column `x`: the first row whose centre is on or below
/// it, and the first whose centre is below it.
fn crossing(a: Point, b: Point, x: i32) -> Option<(i32, i32)> {
    let (a, b) = if a.x <= b.x { (a, b) } else { (b, a) };
    (a.x..b.x).contains(&x).then(|| {
        let (dx, dy) = (i64::from(b.x - a.x), i64::from(b.y - a.y));
        let below_a = dy * i64::from(2 * (x - a.x) + 1) - dx;
        let floor = a.y + below_a.div_euclid(2 * dx) as i32;
        (floor + i32::from(below_a % (2 * dx) != 0), floor + 1)
    })
}
