//! Sets of pixels.

mod build;
mod chunk;
mod mask;
mod placed;
mod rotate;
mod tally;
mod trace;

use alloc::sync::Arc;
use core::fmt;

pub(crate) use self::chunk::CHUNK_WIDTH;
use self::mask::{Mask, chunk_spans};
pub(crate) use self::placed::{Placed, rows};
pub use self::rotate::MAX_TURNED_SIZE;
use self::tally::Tally;
use crate::geometry::Bounds;
use crate::hash::{digest, pair};
use crate::{Error, Point, Rect};

/// The greatest width or height of a shape, in pixels.
pub const MAX_SHAPE_SIZE: u32 = 65_536;

/// A set of pixels inside a rectangular frame. Cheap to clone: clones share their pixels.
///
/// A shape's coordinates count from its *origin*, which is the frame's top-left corner unless
/// [set](Self::with_origin). A collider's position is where the origin is.
///
/// ```
/// use pixelstep::Shape;
///
/// let mut ground = Shape::rect(320, 64)?;
/// ground.carve(&Shape::ellipse(32, 32)?, (100, -16));
/// assert!(!ground.contains((116, 8)));
/// # Ok::<(), pixelstep::Error>(())
/// ```
#[derive(Clone)]
pub struct Shape {
    /// The frame's last column and row. Keeping this small makes worlds cheaper to clone.
    last: [u16; 2],
    origin: Point,
    /// An origin that was set follows the pixels through a flip; the default one stays top-left.
    origin_is_set: bool,
    /// `None` when the whole frame is filled.
    mask: Option<Arc<Mask>>,
}

impl Shape {
    /// The frame's width, in pixels.
    #[inline]
    pub fn width(&self) -> u32 {
        u32::from(self.last[0]) + 1
    }

    /// The frame's height, in pixels.
    #[inline]
    pub fn height(&self) -> u32 {
        u32::from(self.last[1]) + 1
    }

    /// The origin, from the frame's top-left corner.
    pub fn origin(&self) -> Point {
        self.origin
    }

    /// The rectangle that can hold pixels, from the origin.
    pub fn frame(&self) -> Rect {
        self.at(Point::default()).frame.to_rect()
    }

    /// The least rectangle around the pixels, from the origin; `None` if there are none.
    pub fn bounds(&self) -> Option<Rect> {
        let Some(mask) = &self.mask else {
            return Some(self.frame());
        };
        let occupied = self.spans().filter_map(|(x, band, len)| {
            let words = mask.read(x, band as i32, len);
            let rows =
                Some(words.iter().fold(0, |all, word| all | word)).filter(|&all| all != 0)?;
            Some(Bounds {
                left: (x + words.iter().position(|&word| word != 0)?) as i32,
                top: band as i32 * 64 + rows.trailing_zeros() as i32,
                right: (x + words.iter().rposition(|&word| word != 0)?) as i32 + 1,
                bottom: band as i32 * 64 + 64 - rows.leading_zeros() as i32,
            })
        });
        Some(
            occupied
                .reduce(Bounds::union)?
                .shifted(-self.origin.x, -self.origin.y)
                .to_rect(),
        )
    }

    /// How many pixels it has.
    pub fn pixel_count(&self) -> u64 {
        let area = u64::from(self.width()) * u64::from(self.height());
        self.mask.as_ref().map_or(area, |mask| mask.tally.pixels)
    }

    /// Whether it has the pixel at `point`, from the origin.
    pub fn contains(&self, point: impl Into<Point>) -> bool {
        let point = point.into();
        self.frame().contains(point) && self.at(Point::default()).word(point.x, point.y) & 1 != 0
    }

    /// Sets the origin, in pixels from the frame's top-left corner. `(4, 12)` on an 8x12 shape is
    /// between its feet, so that crouching and turning need no offsets.
    pub fn with_origin(mut self, origin: impl Into<Point>) -> Result<Self, Error> {
        self.origin = origin.into().checked()?;
        self.origin_is_set = true;
        Ok(self)
    }

    /// The shape mirrored left to right. An origin that was set is mirrored with it.
    #[must_use]
    pub fn flipped_x(&self) -> Self {
        let origin = Point::new(self.width() as i32 - self.origin.x, self.origin.y);
        self.rearranged(origin, |old, x, y, words| {
            old.paint(old.frame.right - x - words.len() as i32, y, words);
            words.reverse();
        })
    }

    /// The shape mirrored top to bottom. An origin that was set is mirrored with it.
    #[must_use]
    pub fn flipped_y(&self) -> Self {
        let origin = Point::new(self.origin.x, self.height() as i32 - self.origin.y);
        self.rearranged(origin, |old, x, y, words| {
            old.paint(x, old.frame.bottom - y - 64, words);
            words
                .iter_mut()
                .for_each(|word| *word = word.reverse_bits());
        })
    }

    /// Adds the pixels of `brush`, placed with its origin at `at`, as far as they are inside the
    /// frame. Returns how many pixels were new.
    pub fn fill(&mut self, brush: &Self, at: impl Into<Point>) -> u64 {
        self.stamp(brush, at.into(), |old, brush| old | brush)
    }

    /// Removes the pixels of `brush`, placed with its origin at `at`. Returns how many went.
    pub fn carve(&mut self, brush: &Self, at: impl Into<Point>) -> u64 {
        self.stamp(brush, at.into(), |old, brush| old & !brush)
    }

    fn stamp(&mut self, brush: &Self, at: Point, combine: impl Fn(u64, u64) -> u64) -> u64 {
        // Farther out than this, no brush reaches any frame, and the sums below could overflow.
        const FAR: u32 = 3 * crate::MAX_COORDINATE as u32;
        if at.x.unsigned_abs().max(at.y.unsigned_abs()) > FAR {
            return 0;
        }
        let brush = brush.at(at.plus(self.origin.x, self.origin.y));
        let Some(area) = brush.frame.intersection(self.at(self.origin).frame) else {
            return 0;
        };
        let (before, height) = (self.pixel_count(), self.height() as i32);
        let mask = self.mask_mut();
        let mut buffer = [0; CHUNK_WIDTH];
        for band in area.top / 64..=(area.bottom - 1) / 64 {
            let inside = rows(0, height - band * 64);
            for (x, len) in chunk_spans(area.left as usize, area.right as usize) {
                let words = &mut buffer[..len];
                words.fill(0);
                brush.paint(x as i32, band * 64, words);
                for (word, old) in words.iter_mut().zip(mask.read(x, band, len)) {
                    *word = combine(*old, *word) & inside;
                }
                mask.write(x, band as usize, words);
            }
        }
        self.drop_full_mask();
        self.pixel_count().abs_diff(before)
    }

    fn rearranged(&self, origin: Point, paint: impl Fn(Placed, i32, i32, &mut [u64])) -> Self {
        let mut shape = self.clone();
        if self.origin_is_set {
            shape.origin = origin;
        }
        if self.mask.is_some() {
            shape.repaint(&mut |x, y, words| paint(self.at(self.origin), x, y, words));
        }
        shape
    }

    /// Replaces all pixels. `paint` gets the top-left pixel of each chunk, in reading order, and
    /// its words, cleared.
    pub(crate) fn repaint(&mut self, paint: &mut dyn FnMut(i32, i32, &mut [u64])) {
        let mut mask = Mask::empty(self.width(), self.height());
        let mut buffer = [0; CHUNK_WIDTH];
        for (x, band, len) in self.spans() {
            let (words, top) = (&mut buffer[..len], band as i32 * 64);
            words.fill(0);
            paint(x as i32, top, words);
            let inside = rows(0, self.height() as i32 - top);
            words.iter_mut().for_each(|word| *word &= inside);
            mask.write(x, band, words);
        }
        self.mask = Some(Arc::new(mask));
        self.drop_full_mask();
    }

    fn mask_mut(&mut self) -> &mut Mask {
        let mask = self
            .mask
            .take()
            .unwrap_or_else(|| Arc::new(Mask::full(self.width(), self.height())));
        Arc::make_mut(self.mask.insert(mask))
    }

    /// Rectangles take the fast paths, however they were made.
    fn drop_full_mask(&mut self) {
        if self.pixel_count() == u64::from(self.width()) * u64::from(self.height()) {
            self.mask = None;
        }
    }

    /// The first column, the band and the width of each chunk, in reading order.
    pub(crate) fn spans(&self) -> impl Iterator<Item = (usize, usize, usize)> + use<> {
        let width = self.width() as usize;
        (0..self.height().div_ceil(64) as usize)
            .flat_map(move |band| chunk_spans(0, width).map(move |(x, len)| (x, band, len)))
    }

    fn tally(&self) -> Tally {
        match &self.mask {
            Some(mask) => mask.tally,
            None => Tally::of_rect(self.width(), self.height()),
        }
    }

    /// The same pixels with the default origin, and the origin if it was set.
    #[cfg(feature = "serde")]
    pub(crate) fn split_origin(&self) -> (Self, Option<Point>) {
        (
            Self {
                origin: Point::default(),
                origin_is_set: false,
                ..self.clone()
            },
            self.origin_is_set.then_some(self.origin),
        )
    }

    /// Covers the size, the origin and the pixels, without reading the pixels.
    pub(crate) fn checksum(&self) -> u64 {
        let size = pair(self.width(), self.height()) | u64::from(self.origin_is_set) << 63;
        digest([size, pair(self.origin.x, self.origin.y), self.tally().hash])
    }

    /// The shape with its origin at `position`.
    #[inline]
    pub(crate) fn at(&self, position: Point) -> Placed<'_> {
        let frame = Bounds::new(
            position.x - self.origin.x,
            position.y - self.origin.y,
            self.width() as i32,
            self.height() as i32,
        );
        Placed::new(frame, self.mask.as_deref())
    }
}

impl PartialEq for Shape {
    fn eq(&self, other: &Self) -> bool {
        let outline = |shape: &Self| (shape.frame(), shape.origin_is_set, shape.tally());
        outline(self) == outline(other)
            && match (&self.mask, &other.mask) {
                (Some(a), Some(b)) if !Arc::ptr_eq(a, b) => self.spans().all(|(x, band, len)| {
                    a.read(x, band as i32, len) == b.read(x, band as i32, len)
                }),
                _ => true,
            }
    }
}

impl Eq for Shape {}

impl fmt::Debug for Shape {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Shape")
            .field("frame", &self.frame())
            .field("pixel_count", &self.pixel_count())
            .finish()
    }
}
