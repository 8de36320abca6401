//! A picture in memory.

use std::convert::Infallible;

use embedded_graphics::mono_font::{MonoTextStyle, iso_8859_1::FONT_5X8};
use embedded_graphics::prelude::{
    self as graphics, DrawTarget, Drawable, OriginDimensions, Pixel, Primitive, Size,
};
use embedded_graphics::primitives::{Circle, Line, PrimitiveStyle};
use embedded_graphics::text::{Baseline, Text};
use pixelstep::{Point, Rect};

use super::Ink;

/// Rows of [`Ink`]. Whatever is drawn outside it is left out.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Canvas {
    width: u32,
    height: u32,
    pixels: Vec<Ink>,
}

impl Canvas {
    /// The width of a character of [`text`](Self::text), in pixels.
    pub const LETTER_WIDTH: i32 = 5;

    /// A canvas of one colour.
    pub fn new(width: u32, height: u32, ink: Ink) -> Self {
        Self {
            width,
            height,
            pixels: vec![ink; width as usize * height as usize],
        }
    }

    /// In pixels.
    pub fn width(&self) -> u32 {
        self.width
    }

    /// In pixels.
    pub fn height(&self) -> u32 {
        self.height
    }

    /// In reading order.
    pub fn pixels(&self) -> &[Ink] {
        &self.pixels
    }

    /// Replaces `bytes` with red, green, blue and alpha for each pixel.
    pub fn write_rgba(&self, bytes: &mut Vec<u8>) {
        bytes.clear();
        bytes.extend(
            self.pixels
                .iter()
                .flat_map(|ink| (ink.rgb() << 8 | 0xff).to_be_bytes()),
        );
    }

    /// The palette indices of `area`, in reading order, with each pixel `zoom` times the size.
    pub fn zoomed(&self, area: Rect, zoom: usize) -> Vec<u8> {
        let mut indices = Vec::new();
        for y in area.y..area.bottom() {
            let start = indices.len();
            for &ink in &self.pixels[self.index(area.x, y)..][..area.width as usize] {
                indices.resize(indices.len() + zoom, ink as u8);
            }
            let row = start..indices.len();
            (1..zoom).for_each(|_| indices.extend_from_within(row.clone()));
        }
        indices
    }

    /// Its own rectangle.
    pub fn area(&self) -> Rect {
        Rect::new(0, 0, self.width, self.height)
    }

    /// Sets one pixel.
    pub fn put(&mut self, x: i32, y: i32, ink: Ink) {
        if (x as u32) < self.width && (y as u32) < self.height {
            let index = self.index(x, y);
            self.pixels[index] = ink;
        }
    }

    /// Fills a rectangle.
    pub fn fill(&mut self, area: Rect, ink: Ink) {
        if let Some(area) = area.intersection(self.area()) {
            for y in area.y..area.bottom() {
                let start = self.index(area.x, y);
                self.pixels[start..][..area.width as usize].fill(ink);
            }
        }
    }

    /// Draws a rectangle's outermost pixels.
    pub fn outline(&mut self, area: Rect, ink: Ink) {
        for y in [area.y, area.bottom() - 1] {
            self.fill(
                Rect {
                    y,
                    height: 1,
                    ..area
                },
                ink,
            );
        }
        for x in [area.x, area.right() - 1] {
            self.fill(
                Rect {
                    x,
                    width: 1,
                    ..area
                },
                ink,
            );
        }
    }

    /// Draws a line with both its ends.
    pub fn line(&mut self, from: Point, to: Point, ink: Ink) {
        let line = Line::new(convert(from), convert(to));
        let Ok(()) = line
            .into_styled(PrimitiveStyle::with_stroke(ink, 1))
            .draw(self);
    }

    /// Draws a circle, `thickness` pixels inwards from its edge.
    pub fn ring(&mut self, centre: Point, radius: u32, thickness: u32, ink: Ink) {
        let mut style = PrimitiveStyle::with_stroke(ink, thickness);
        style.stroke_alignment = embedded_graphics::primitives::StrokeAlignment::Inside;
        let Ok(()) = Circle::with_center(convert(centre), 2 * radius + 1)
            .into_styled(style)
            .draw(self);
    }

    /// Writes a line 8 px high from its top-left corner, and returns the column after it.
    pub fn text(&mut self, x: i32, y: i32, text: &str, ink: Ink) -> i32 {
        // The font's full stop is a cross, which reads as a plus sign in a number.
        for (column, _) in (0..).zip(text.chars()).filter(|&(_, letter)| letter == '.') {
            self.put(x + column * Self::LETTER_WIDTH + 2, y + 6, ink);
        }
        let text = &text.replace('.', " ");
        let style = MonoTextStyle::new(&FONT_5X8, ink);
        let Ok(end) =
            Text::with_baseline(text, graphics::Point::new(x, y), style, Baseline::Top).draw(self);
        end.x
    }

    /// Copies all of `other` that is not clear, with its top-left corner at `at`.
    pub(super) fn blit(&mut self, other: &Self, at: Point) {
        let Some(area) = Rect {
            x: at.x,
            y: at.y,
            ..other.area()
        }
        .intersection(self.area()) else {
            return;
        };
        for y in area.y..area.bottom() {
            let (to, from) = (self.index(area.x, y), other.index(area.x - at.x, y - at.y));
            for (to, &from) in self.pixels[to..][..area.width as usize]
                .iter_mut()
                .zip(&other.pixels[from..])
            {
                if !matches!(from, Ink::Clear) {
                    *to = from;
                }
            }
        }
    }

    fn index(&self, x: i32, y: i32) -> usize {
        y as usize * self.width as usize + x as usize
    }
}

fn convert(point: Point) -> graphics::Point {
    graphics::Point::new(point.x, point.y)
}

impl OriginDimensions for Canvas {
    fn size(&self) -> Size {
        Size::new(self.width, self.height)
    }
}

impl DrawTarget for Canvas {
    type Color = Ink;
    type Error = Infallible;

    fn draw_iter<I: IntoIterator<Item = Pixel<Ink>>>(
        &mut self,
        pixels: I,
    ) -> Result<(), Infallible> {
        pixels
            .into_iter()
            .for_each(|Pixel(at, ink)| self.put(at.x, at.y, ink));
        Ok(())
    }
}
