//! Whole-pixel points and rectangles.

use crate::Side;

/// The farthest that a position or an origin may be from zero on either axis, in pixels.
pub const MAX_COORDINATE: i32 = 1 << 28;

/// A whole-pixel position. `x` points right and `y` down.
///
/// The operators never panic: they stop at the ends of `i32`.
///
/// ```
/// use pixelstep::{Point, Side};
///
/// assert_eq!(Point::new(10, 20) + Side::Left.unit() * 4 - (0, 5), Point::new(6, 15));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Point {
    /// Pixels to the right.
    pub x: i32,
    /// Pixels down.
    pub y: i32,
}

impl Point {
    /// The point at `x`, `y`.
    #[inline]
    pub const fn new(x: i32, y: i32) -> Self {
        Self { x, y }
    }

    /// This point moved by `dx`, `dy`, stopping at the ends of `i32`.
    #[inline]
    #[must_use]
    pub const fn offset(self, dx: i32, dy: i32) -> Self {
        Self::new(self.x.saturating_add(dx), self.y.saturating_add(dy))
    }

    /// [`offset`](Self::offset) for points that are known to be in range.
    #[inline]
    pub(crate) const fn plus(self, dx: i32, dy: i32) -> Self {
        Self::new(self.x + dx, self.y + dy)
    }

    /// So many pixels towards `side`, for points that are known to be in range.
    #[inline]
    pub(crate) const fn towards(self, side: Side, pixels: i32) -> Self {
        let unit = side.unit();
        self.plus(unit.x * pixels, unit.y * pixels)
    }

    /// The distance from `other` to this point, for points that are known to be in range.
    #[inline]
    pub(crate) const fn minus(self, other: Self) -> Self {
        self.plus(-other.x, -other.y)
    }

    /// How far it is towards `side`.
    #[inline]
    pub(crate) const fn along(self, side: Side) -> i32 {
        let unit = side.unit();
        self.x * unit.x + self.y * unit.y
    }

    #[inline]
    pub(crate) fn checked(self) -> Result<Self, crate::Error> {
        let range = -MAX_COORDINATE..=MAX_COORDINATE;
        if range.contains(&self.x) && range.contains(&self.y) {
            Ok(self)
        } else {
            Err(crate::Error::OutOfRange)
        }
    }
}

impl From<(i32, i32)> for Point {
    #[inline]
    fn from((x, y): (i32, i32)) -> Self {
        Self { x, y }
    }
}

impl From<[i32; 2]> for Point {
    #[inline]
    fn from([x, y]: [i32; 2]) -> Self {
        Self { x, y }
    }
}

/// A rectangle of whole pixels.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Rect {
    /// The leftmost column.
    pub x: i32,
    /// The top row.
    pub y: i32,
    /// Columns.
    pub width: u32,
    /// Rows.
    pub height: u32,
}

impl Rect {
    /// The rectangle with its top-left pixel at `x`, `y`.
    pub const fn new(x: i32, y: i32, width: u32, height: u32) -> Self {
        Self {
            x,
            y,
            width,
            height,
        }
    }

    /// The first column past the rectangle.
    pub const fn right(self) -> i32 {
        self.x.saturating_add_unsigned(self.width)
    }

    /// The first row below the rectangle.
    pub const fn bottom(self) -> i32 {
        self.y.saturating_add_unsigned(self.height)
    }

    /// Whether `point` is one of its pixels.
    pub fn contains(self, point: impl Into<Point>) -> bool {
        let Point { x, y } = point.into();
        (self.x..self.right()).contains(&x) && (self.y..self.bottom()).contains(&y)
    }

    /// The pixels that are in both, if any.
    pub fn intersection(self, other: Self) -> Option<Self> {
        Bounds::from(self)
            .intersection(other.into())
            .map(Bounds::to_rect)
    }

    /// The least rectangle that covers both.
    #[must_use]
    pub fn union(self, other: Self) -> Self {
        Bounds::from(self).union(other.into()).to_rect()
    }
}

/// A [`Rect`] by its edges, which is how overlap tests want it. `right` and `bottom` are outside.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Bounds {
    pub left: i32,
    pub top: i32,
    pub right: i32,
    pub bottom: i32,
}

impl Bounds {
    #[inline]
    pub(crate) fn new(left: i32, top: i32, width: i32, height: i32) -> Self {
        Self {
            left,
            top,
            right: left + width,
            bottom: top + height,
        }
    }

    #[inline]
    pub(crate) fn pixel(at: Point) -> Self {
        Self::new(at.x, at.y, 1, 1)
    }

    #[inline]
    pub(crate) fn width(self) -> i32 {
        self.right - self.left
    }

    #[inline]
    pub(crate) fn height(self) -> i32 {
        self.bottom - self.top
    }

    #[inline]
    pub(crate) fn overlaps(self, other: Self) -> bool {
        // All four are negative. Comparisons would each become a branch that is hard to predict.
        // Edges stay near twice the coordinate limit at most, so nothing overflows.
        (self.left - other.right)
            & (other.left - self.right)
            & (self.top - other.bottom)
            & (other.top - self.bottom)
            < 0
    }

    #[inline]
    pub(crate) fn intersection(self, other: Self) -> Option<Self> {
        let both = Self {
            left: self.left.max(other.left),
            top: self.top.max(other.top),
            right: self.right.min(other.right),
            bottom: self.bottom.min(other.bottom),
        };
        (both.left < both.right && both.top < both.bottom).then_some(both)
    }

    #[inline]
    pub(crate) fn union(self, other: Self) -> Self {
        Self {
            left: self.left.min(other.left),
            top: self.top.min(other.top),
            right: self.right.max(other.right),
            bottom: self.bottom.max(other.bottom),
        }
    }

    #[inline]
    pub(crate) fn grown(self, dx: i32, dy: i32) -> Self {
        Self {
            left: self.left - dx,
            top: self.top - dy,
            right: self.right + dx,
            bottom: self.bottom + dy,
        }
    }

    #[inline]
    pub(crate) fn shifted(self, dx: i32, dy: i32) -> Self {
        Self {
            left: self.left + dx,
            top: self.top + dy,
            right: self.right + dx,
            bottom: self.bottom + dy,
        }
    }

    #[inline]
    pub(crate) fn towards(self, side: Side, pixels: i32) -> Self {
        let unit = side.unit();
        self.shifted(unit.x * pixels, unit.y * pixels)
    }

    /// Its outermost row or column on `side`.
    #[inline]
    pub(crate) fn edge(mut self, side: Side) -> Self {
        match side {
            Side::Left => self.right = self.left + 1,
            Side::Right => self.left = self.right - 1,
            Side::Top => self.bottom = self.top + 1,
            Side::Bottom => self.top = self.bottom - 1,
        }
        self
    }

    /// How far towards `side` it reaches.
    pub(crate) fn extent(self, side: Side) -> i32 {
        match side {
            Side::Left => -self.left,
            Side::Right => self.right,
            Side::Top => -self.top,
            Side::Bottom => self.bottom,
        }
    }

    /// Cuts it into pieces of at most `width` by `height`, in reading order.
    #[inline]
    pub(crate) fn tiles(self, width: i32, height: i32) -> impl Iterator<Item = Self> {
        let mut next = Point::new(self.left, self.top);
        core::iter::from_fn(move || {
            (next.y < self.bottom).then(|| {
                let (right, bottom) = (
                    self.right.min(next.x + width),
                    self.bottom.min(next.y + height),
                );
                let tile = Self {
                    left: next.x,
                    top: next.y,
                    right,
                    bottom,
                };
                next = if right < self.right {
                    Point::new(right, next.y)
                } else {
                    Point::new(self.left, bottom)
                };
                tile
            })
        })
    }

    pub(crate) fn to_rect(self) -> Rect {
        Rect::new(
            self.left,
            self.top,
            self.right.abs_diff(self.left),
            self.bottom.abs_diff(self.top),
        )
    }
}

impl From<Rect> for Bounds {
    fn from(rect: Rect) -> Self {
        Self {
            left: rect.x,
            top: rect.y,
            right: rect.right(),
            bottom: rect.bottom(),
        }
    }
}
