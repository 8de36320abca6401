//! The pixels with which a collider stops bodies.

use crate::geometry::Bounds;
use crate::shape::Placed;
use crate::world::Entry;
use crate::{Kind, Side};

/// All of a solid's pixels, or a one-way's *surface*: its pixels that have none of its own above
/// them, by its own down.
#[derive(Clone, Copy)]
pub(crate) struct Barrier<'a> {
    pixels: Placed<'a>,
    /// If only the surface counts, the way down.
    down: Option<Side>,
}

impl<'a> Barrier<'a> {
    #[cfg_attr(not(pixelstep_small), inline(always))]
    pub(crate) fn of(entry: &'a Entry) -> Self {
        let pixels = entry.placed();
        match entry.kind {
            Kind::OneWay if pixels.is_rect() => {
                Self::solid(Placed::rect(pixels.frame.edge(entry.down.opposite())))
            }
            Kind::OneWay => Self {
                pixels,
                down: Some(entry.down),
            },
            _ => Self::solid(pixels),
        }
    }

    #[inline]
    fn solid(pixels: Placed<'a>) -> Self {
        Self { pixels, down: None }
    }

    #[inline]
    pub(crate) fn frame(self) -> Bounds {
        self.pixels.frame
    }

    /// Whether it fills its frame.
    #[inline]
    pub(crate) fn is_rect(self) -> bool {
        self.pixels.is_rect()
    }

    /// False only if it has no pixel in `area`.
    #[inline]
    pub(crate) fn may_be_in(self, area: Bounds) -> bool {
        self.pixels.has_pixel_in(area)
    }

    pub(crate) fn towards(mut self, side: Side, pixels: i32) -> Self {
        self.pixels.frame = self.pixels.frame.towards(side, pixels);
        self
    }

    /// ORs into `words` the 63 rows from `y` down, in the columns from `x` on.
    #[inline]
    pub(crate) fn paint(self, x: i32, y: i32, words: &mut [u64]) {
        let pixels = self.pixels;
        match self.down {
            None => pixels.paint(x, y, words),
            Some(Side::Bottom) => pixels.paint_with(x, y - 1, words, |word| word >> 1 & !word),
            Some(Side::Top) => pixels.paint_with(x, y, words, |word| word & !(word >> 1)),
            Some(down) => self.paint_upright_surface(x, y, down, words),
        }
    }

    #[inline(never)]
    fn paint_upright_surface(self, x: i32, y: i32, down: Side, words: &mut [u64]) {
        const STRIDE: usize = 16;
        for (x, words) in (x..).step_by(STRIDE).zip(words.chunks_mut(STRIDE)) {
            let (mut own, mut above) = ([0; STRIDE], [0; STRIDE]);
            self.pixels.paint(x, y, &mut own);
            self.pixels.paint(x - down.unit().x, y, &mut above);
            for (word, (own, above)) in words.iter_mut().zip(own.iter().zip(above)) {
                *word |= own & !above;
            }
        }
    }

    /// Whether it shares a pixel with the `part` of `body`.
    #[inline]
    pub(crate) fn touches(self, body: Placed, part: Bounds) -> bool {
        if self.is_rect() && body.is_rect() {
            return self.frame().overlaps(part);
        }
        self.may_be_in(part)
            && (body.is_rect() && self.down.is_none()
                || part
                    .intersection(self.frame())
                    .is_some_and(|area| body.meets_in(area, |x, y, words| self.paint(x, y, words))))
    }
}
