//! A picture of a whole level, on which a command draws marks of its own.

mod level;

use std::io::Write;

use anyhow::Result;
use pixelstep::{Point, Rect};
use pixelstep_levels::Level;
use pixelstep_sandbox::{Canvas, Ink, Sandbox};

/// A bigger level is shrunk to fit, and a smaller picture is enlarged towards half of this.
const MAX_SIDE: u32 = 4096;
const MARGIN: i32 = 12;
/// The picture is at least this wide, for the legend's sake.
const MIN_WIDTH: u32 = 420;
const LEGEND_ROW: u32 = 12;
/// How many pixels of lines a picture gets. Past that, a path is drawn as its corners.
const MAX_LINE_PIXELS: u32 = 1 << 23;

/// A colour and what it means. The legend lists those that were drawn with.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Key(pub(crate) Ink, pub(crate) &'static str);

/// All places are given in map pixels.
pub(crate) struct Map {
    canvas: Canvas,
    bounds: Rect,
    /// Level pixels to a canvas pixel.
    shrink: i32,
    legend: Vec<Key>,
    line_pixels_left: u32,
}

impl Map {
    /// The level's ground, sensors, platforms and objects, and the hero at its start.
    ///
    /// It leaves lime, orange, pink, violet and cream for other marks.
    pub(crate) fn new(level: &Level, sandbox: &Sandbox) -> Result<Self> {
        let bounds = sandbox.bounds();
        // Big tiles are shrunk as they are in play, so that marks stay bold beside them.
        let shrink =
            (bounds.width.max(bounds.height).div_ceil(MAX_SIDE)).max(sandbox.scale() as u32);
        let [width, height] =
            [bounds.width, bounds.height].map(|side| side.div_ceil(shrink) + 2 * MARGIN as u32);
        let mut map = Self {
            canvas: Canvas::new(width.max(MIN_WIDTH), height, Ink::Night),
            bounds,
            shrink: shrink as i32,
            legend: Vec::new(),
            line_pixels_left: MAX_LINE_PIXELS,
        };
        map.canvas.fill(map.rect(bounds), Ink::Cave);
        map.draw_level(level, sandbox)?;
        Ok(map)
    }

    /// Colours a piece of ground, such as a run of surface pixels. It is drawn at least 2 px deep.
    pub(crate) fn ground(&mut self, area: Rect, key: Key) {
        let (area, ink) = (self.rect(area), self.ink(key));
        let height = area.height.max(2);
        self.canvas.fill(Rect { height, ..area }, ink);
    }

    /// Draws the edge of a rectangle.
    pub(crate) fn outline(&mut self, area: Rect, key: Key) {
        let (area, ink) = (self.rect(area), self.ink(key));
        self.canvas.outline(area, ink);
    }

    /// Draws a line through the points.
    pub(crate) fn path(&mut self, points: impl IntoIterator<Item = Point>, key: Key) {
        // A path may lead far outside the picture, and a line costs its whole length.
        let near = |n: i32| n.clamp(-(MAX_SIDE as i32), 2 * MAX_SIDE as i32);
        let mut last = None;
        for point in points {
            let (Point { x, y }, ink) = (self.point(point), self.ink(key));
            let to = Point::new(near(x), near(y));
            let from = last.replace(to).unwrap_or(to);
            let length = from.x.abs_diff(to.x).max(from.y.abs_diff(to.y));
            self.line_pixels_left = self.line_pixels_left.saturating_sub(length);
            if self.line_pixels_left > 0 {
                self.canvas.line(from, to, ink);
            } else {
                self.canvas.put(to.x, to.y, ink);
            }
        }
    }

    /// Rings a place, and writes `label` beside it.
    pub(crate) fn ring(&mut self, at: Point, label: &str, key: Key) {
        let (at, ink) = (self.point(at), self.ink(key));
        self.canvas.ring(at, 7, 2, ink);
        self.canvas.text(at.x + 7, at.y - 13, label, ink);
    }

    /// Writes the picture as a PNG, with the legend under it.
    pub(crate) fn write(self, file: impl Write) -> Result<()> {
        let parts = [&self.canvas, &self.draw_legend()];
        let (width, height) = (parts[0].width(), parts[0].height() + parts[1].height());
        let zoom = (MAX_SIDE / 2 / width.max(height)).clamp(1, 3);
        let mut encoder = png::Encoder::new(file, width * zoom, height * zoom);
        encoder.set_color(png::ColorType::Indexed);
        encoder.set_palette(Ink::palette_bytes());
        let mut writer = encoder.write_header()?;
        let rows = parts.map(|part| part.zoomed(part.area(), zoom as usize));
        writer.write_image_data(&rows.concat())?;
        Ok(writer.finish()?)
    }

    fn draw_legend(&self) -> Canvas {
        let (width, mut next) = (self.canvas.width(), Point::new(MARGIN, 0));
        let mut places = Vec::new();
        for Key(_, name) in &self.legend {
            let length = 12 + name.len() as i32 * Canvas::LETTER_WIDTH;
            if next.x + length > width as i32 - MARGIN {
                next = Point::new(MARGIN, next.y + LEGEND_ROW as i32);
            }
            places.push(next);
            next.x += length + 10;
        }
        let mut canvas = Canvas::new(width, next.y as u32 + LEGEND_ROW + 2, Ink::Night);
        for (&Key(ink, name), Point { x, y }) in self.legend.iter().zip(places) {
            canvas.fill(Rect::new(x, y + 1, 8, 6), ink);
            canvas.text(x + 12, y, name, Ink::Mist);
        }
        canvas
    }

    /// The key's colour, which the legend then explains.
    fn ink(&mut self, key: Key) -> Ink {
        if !self.legend.contains(&key) {
            self.legend.push(key);
        }
        key.0
    }

    fn point(&self, at: Point) -> Point {
        let shrunk = |n: i32, edge: i32| n.saturating_sub(edge).div_euclid(self.shrink) + MARGIN;
        Point::new(shrunk(at.x, self.bounds.x), shrunk(at.y, self.bounds.y))
    }

    /// The canvas pixels that show any of `rect`.
    fn rect(&self, rect: Rect) -> Rect {
        let first = Point::new(rect.x, rect.y);
        let last = Point::new(rect.right() - 1, rect.bottom() - 1);
        let [from, to] = [first, last].map(|corner| self.point(corner));
        let [width, height] = [to.x - from.x, to.y - from.y].map(|gap| gap.max(0) as u32 + 1);
        Rect::new(from.x, from.y, width, height)
    }
}
