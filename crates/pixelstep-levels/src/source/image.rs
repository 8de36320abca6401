//! PNG decoding, straight to one bit a pixel.

use std::io::Cursor;
use std::rc::Rc;

use pixelstep::Rect;

use crate::error::{Error, Result};
use crate::source::limits::{Budget, check_size};

pub(crate) type Rgb = [u8; 3];

/// Interlaced images cannot be decoded a row at a time, so they need four bytes a pixel.
const INTERLACED_PIXELS: u64 = 1 << 24;

pub(crate) fn parse_rgb(text: &str) -> Option<Rgb> {
    let digits = text.strip_prefix('#').unwrap_or(text);
    let is_hex = digits.len() == 6 && digits.bytes().all(|digit| digit.is_ascii_hexdigit());
    let [_, r, g, b] = u32::from_str_radix(digits, 16)
        .ok()
        .filter(|_| is_hex)?
        .to_be_bytes();
    Some([r, g, b])
}

pub(crate) fn is_png(bytes: &[u8]) -> bool {
    bytes.starts_with(b"\x89PNG")
}

#[derive(Clone)]
pub(crate) struct Bitmap {
    width: u32,
    height: u32,
    words: Vec<u64>,
}

impl Bitmap {
    pub(crate) fn new(Rect { width, height, .. }: Rect) -> Self {
        Self {
            width,
            height,
            words: vec![0; (width as usize * height as usize).div_ceil(64)],
        }
    }

    pub(crate) fn rect(&self) -> Rect {
        Rect::new(0, 0, self.width, self.height)
    }

    pub(crate) fn set(&mut self, x: u32, y: u32) {
        let index = y as usize * self.width as usize + x as usize;
        self.words[index / 64] |= 1 << (index % 64);
    }

    /// False outside the image.
    pub(crate) fn get(&self, x: i64, y: i64) -> bool {
        let inside = (0..self.width.into()).contains(&x) && (0..self.height.into()).contains(&y);
        inside && {
            let index = y as usize * self.width as usize + x as usize;
            self.words[index / 64] >> (index % 64) & 1 == 1
        }
    }

    /// The x and y of each pixel that is set, in reading order.
    pub(crate) fn pixels(&self) -> impl Iterator<Item = (i64, i64)> {
        let width = i64::from(self.width);
        let words = self
            .words
            .iter()
            .zip((0..).step_by(64))
            .filter(|(word, _)| **word != 0);
        let set = words.flat_map(|(word, first)| {
            (0..64)
                .filter(move |bit| word >> bit & 1 == 1)
                .map(move |bit| first + bit)
        });
        set.map(move |index: i64| (index % width, index / width))
    }

    pub(crate) fn count(&self) -> u64 {
        self.words
            .iter()
            .map(|word| u64::from(word.count_ones()))
            .sum()
    }
}

/// A PNG whose size is known and paid for.
pub(crate) struct Png<'a> {
    reader: png::Reader<Cursor<&'a [u8]>>,
    pub(crate) rect: Rect,
}

fn damaged(error: png::DecodingError) -> Error {
    match error {
        png::DecodingError::IoError(_) => Error::new("the PNG is truncated"),
        error => Error::new(format!("the PNG is damaged: {error}")),
    }
}

impl<'a> Png<'a> {
    pub(crate) fn open(bytes: &'a [u8], budget: &mut Budget) -> Result<Self> {
        let mut decoder = png::Decoder::new(Cursor::new(bytes));
        decoder.set_transformations(png::Transformations::normalize_to_color8());
        decoder.set_ignore_text_chunk(true);
        decoder.set_ignore_iccp_chunk(true);
        let info = decoder.read_header_info().map_err(damaged)?;
        let rect = Rect::new(0, 0, info.width, info.height);
        let pixels = u64::from(rect.width) * u64::from(rect.height);
        check_size("the image", rect)?;
        let size = || format!("the image is {} x {} px", rect.width, rect.height);
        budget
            .image_pixels
            .spend(pixels)
            .map_err(|error| error.with_hint(&size()))?;
        if info.interlaced && pixels > INTERLACED_PIXELS {
            return Err(Error::limit(format!(
                "{}, over the limit of {INTERLACED_PIXELS} pixels for an interlaced PNG",
                size()
            )));
        }
        Ok(Self {
            reader: decoder.read_info().map_err(damaged)?,
            rect,
        })
    }

    /// Calls `visit` with the x, y, colour and alpha of each pixel.
    pub(crate) fn decode(mut self, mut visit: impl FnMut(u32, u32, Rgb, u8)) -> Result<()> {
        let channels = self.reader.output_color_type().0.samples();
        let mut visit_row = |y: u32, row: &[u8]| {
            for (x, pixel) in (0..self.rect.width).zip(row.chunks_exact(channels)) {
                let (color, alpha) = match *pixel {
                    [r, g, b, alpha] => ([r, g, b], alpha),
                    [r, g, b] => ([r, g, b], 255),
                    [grey, alpha] => ([grey; 3], alpha),
                    _ => ([pixel[0]; 3], 255),
                };
                visit(x, y, color, alpha);
            }
        };
        if self.reader.info().interlaced {
            let mut whole = vec![0; self.reader.output_buffer_size().unwrap_or_default()];
            let frame = self.reader.next_frame(&mut whole).map_err(damaged)?;
            let rows = whole.chunks(frame.line_size.max(1));
            (0..self.rect.height)
                .zip(rows)
                .for_each(|(y, row)| visit_row(y, row));
            return Ok(());
        }
        for y in 0..self.rect.height {
            let row = self.reader.next_row().map_err(damaged)?;
            visit_row(
                y,
                row.ok_or_else(|| Error::new("the PNG is truncated"))?
                    .data(),
            );
        }
        Ok(())
    }
}

/// The alpha of a tileset's image.
pub(crate) struct Alpha {
    pub(crate) opaque: Rc<Bitmap>,
    visible: Rc<Bitmap>,
}

impl Alpha {
    pub(crate) fn decode(png: Png, threshold: u8, transparent: Option<Rgb>) -> Result<Self> {
        let (mut opaque, mut visible) = (Bitmap::new(png.rect), Bitmap::new(png.rect));
        png.decode(|x, y, color, alpha| {
            if Some(color) != transparent && alpha >= threshold {
                opaque.set(x, y);
            }
            if Some(color) != transparent && alpha > 0 {
                visible.set(x, y);
            }
        })?;
        Ok(Self {
            opaque: opaque.into(),
            visible: visible.into(),
        })
    }

    /// The opaque pixels, or the visible ones if `part` is faint all over, as the marker tiles of
    /// a collision layer often are.
    pub(crate) fn opaque_or_faint(&self, part: Rect, budget: &mut Budget) -> Result<&Rc<Bitmap>> {
        budget
            .traced
            .spend(u64::from(part.width) * u64::from(part.height))?;
        let span = |start: i32, length: u32| i64::from(start)..i64::from(start) + i64::from(length);
        let is_opaque = span(part.y, part.height)
            .any(|y| span(part.x, part.width).any(|x| self.opaque.get(x, y)));
        Ok(if is_opaque {
            &self.opaque
        } else {
            &self.visible
        })
    }
}
