//! A shape's pixels in bulk: as runs along its rows, and as an outline.

use alloc::{vec, vec::Vec};

use super::{CHUNK_WIDTH, Placed, Shape, rows};
use crate::geometry::Bounds;
use crate::sort::{sort, sort_by_key};
use crate::{Point, Rect};

impl Shape {
    /// Its pixels as runs along the rows, in reading order. Each is a rectangle one pixel high,
    /// from the origin.
    ///
    /// ```
    /// use pixelstep::{Rect, Shape};
    ///
    /// let spans: Vec<_> = Shape::from_text("#.#\n###")?.row_spans().collect();
    /// assert_eq!(spans, [Rect::new(0, 0, 1, 1), Rect::new(2, 0, 1, 1), Rect::new(0, 1, 3, 1)]);
    /// # Ok::<(), pixelstep::Error>(())
    /// ```
    pub fn row_spans(&self) -> impl Iterator<Item = Rect> {
        self.row_spans_in(self.frame())
    }

    /// As [`row_spans`](Self::row_spans), cut to `area`, such as the part that is on the screen.
    /// The cost depends on the area, not on the shape.
    pub fn row_spans_in(&self, area: Rect) -> impl Iterator<Item = Rect> {
        let pixels = self.at(Point::default());
        (pixels.frame.intersection(area.into()).into_iter())
            .flat_map(|area| area.tiles(area.width(), 64))
            .flat_map(move |band| spans_of_band(pixels, band))
    }

    /// The closed loops that run between its pixels and the space round them.
    ///
    /// A loop lists its corners, which are between pixels as for [`polygon`](Self::polygon). It
    /// starts at its top-left corner, and goes clockwise round pixels and anticlockwise round a
    /// hole. Pixels that touch only at a corner are apart.
    ///
    /// ```
    /// use pixelstep::{Point, Shape};
    ///
    /// let corners = [(0, 0), (8, 0), (8, 12), (0, 12)].map(Point::from);
    /// assert_eq!(Shape::rect(8, 12)?.outline(), [corners]);
    /// # Ok::<(), pixelstep::Error>(())
    /// ```
    pub fn outline(&self) -> Vec<Vec<Point>> {
        let walls = walls(self.row_spans());
        // Along any row, the ends of the walls pair off into the level edges that join them.
        let mut ends: Vec<_> = (walls.iter().enumerate())
            .flat_map(|(index, wall)| [(wall.from, index), (wall.to, index)])
            .collect();
        sort_by_key(&mut ends, |&(end, index)| {
            (end.y, end.x, walls[index].goes_up())
        });
        let joins = ends.chunks_exact(2).map(|pair| {
            let [(end, left), (_, right)] = [pair[0], pair[1]];
            if end == walls[left].to {
                (left, right)
            } else {
                (right, left)
            }
        });
        let mut next = vec![None; walls.len()];
        joins.clone().for_each(|(from, to)| next[from] = Some(to));

        let mut loops = Vec::new();
        for (mut wall, _) in joins {
            let mut corners = Vec::new();
            while let Some(after) = next[wall].take() {
                corners.extend([walls[wall].to, walls[after].from]);
                wall = after;
            }
            if let [first, second, ..] = corners[..] {
                // The top of a hole runs to the left.
                corners.rotate_left(usize::from(second.x < first.x));
                loops.push(corners);
            }
        }
        loops
    }
}

/// The spans in up to 64 rows. It takes time for each column and each span, and none for a pixel.
fn spans_of_band(pixels: Placed, band: Bounds) -> Vec<Rect> {
    let (mut spans, mut starts, mut before) = (Vec::new(), [0; 64], 0u64);
    let mut enter_column = |x: i32, word: u64| {
        let mut changed = word ^ core::mem::replace(&mut before, word);
        while changed != 0 {
            let row = changed.trailing_zeros();
            let start = core::mem::replace(&mut starts[row as usize], x);
            if word >> row & 1 == 0 {
                let y = band.top + row as i32;
                spans.push(Rect::new(start, y, x.abs_diff(start), 1));
            }
            changed &= changed - 1;
        }
    };
    let inside = rows(0, band.height());
    for tile in band.tiles(CHUNK_WIDTH as i32, 64) {
        if pixels.is_rect() {
            enter_column(tile.left, inside);
        } else if !pixels.has_pixel_in(tile) {
            enter_column(tile.left, 0);
        } else {
            let words = &mut [0; CHUNK_WIDTH][..tile.width() as usize];
            pixels.paint(tile.left, tile.top, words);
            for (x, word) in (tile.left..).zip(words) {
                enter_column(x, *word & inside);
            }
        }
    }
    enter_column(band.right, 0);
    sort_by_key(&mut spans, |span| (span.y, span.x));
    spans
}

/// An upright edge of an outline. It goes up the left side of pixels, or down their right side.
struct Wall {
    from: Point,
    to: Point,
}

impl Wall {
    fn goes_up(&self) -> bool {
        self.to.y < self.from.y
    }
}

fn walls(spans: impl Iterator<Item = Rect>) -> Vec<Wall> {
    let mut sides: Vec<_> = spans
        .flat_map(|span| [(span.x, true, span.y), (span.right(), false, span.y)])
        .collect();
    sort(&mut sides);
    sides
        .chunk_by(|&(x, is_left, y), &below| (x, is_left, y + 1) == below)
        .map(|run| {
            let (x, is_left, y) = run[0];
            let (top, bottom) = (Point::new(x, y), Point::new(x, y + run.len() as i32));
            let (from, to) = if is_left {
                (bottom, top)
            } else {
                (top, bottom)
            };
            Wall { from, to }
        })
        .collect()
}
