//! Velocities and positions in 1/65536 px, and the one place where floats become them.

use crate::{Error, MAX_COORDINATE, Point};

/// The greatest speed on either axis, in pixels per tick.
pub const MAX_SPEED: i32 = 8192;

/// One pixel, in the fixed point that all fractions use.
pub(crate) const PIXEL: i64 = 1 << 16;

/// `pixels` in fixed point: to nearest, halves away from zero, saturating, and NaN as zero.
#[inline]
pub(crate) const fn to_fixed(pixels: f64) -> i64 {
    // Truncating twice the value keeps the half bit, which an added 0.5 could round away.
    let halves = (pixels * (2 * PIXEL) as f64) as i64;
    halves - halves / 2
}

/// `dividend / divisor`, to nearest and halves away from zero, so that it is the same in a mirror.
#[inline]
pub(crate) const fn divide(dividend: i64, divisor: i64) -> i64 {
    dividend / divisor + dividend % divisor * 2 / divisor
}

/// Pixels per tick, in steps of 1/65536 px. `x` points right and `y` down.
///
/// Floats are rounded to nearest, halves away from zero. NaN, or a speed past [`MAX_SPEED`], gives
/// an invalid velocity, which moves refuse with [`Error::InvalidVelocity`].
///
/// The operators work in integers, round the same way and never panic. An axis is invalid if it
/// goes past the limit or is divided by zero, and then stays invalid whatever is done to it.
///
/// ```
/// use pixelstep::Velocity;
///
/// assert_eq!(Velocity::from((1.5, -2.0)), Velocity::from_bits(98_304, -131_072));
/// assert!(!Velocity::from((f32::NAN, 0.0)).is_valid());
///
/// let mut velocity = Velocity::from((4, -2)) * 0.5;
/// velocity += (0.0, 0.25);
/// assert_eq!(velocity, (2.0, -0.75).into());
/// ```
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Velocity {
    pub(crate) x: i32,
    pub(crate) y: i32,
}

impl Velocity {
    /// Standing still.
    pub const ZERO: Self = Self::from_bits(0, 0);

    /// One pixel per tick as a raw value: 65,536.
    pub const ONE_PIXEL: i32 = PIXEL as i32;

    const MAX_BITS: i32 = MAX_SPEED * Self::ONE_PIXEL;
    pub(crate) const INVALID_BITS: i32 = i32::MIN;

    /// From raw values, in 1/65536 px per tick.
    #[inline]
    pub const fn from_bits(x: i32, y: i32) -> Self {
        Self { x, y }
    }

    /// The raw `[x, y]`, in 1/65536 px per tick.
    #[inline]
    pub const fn to_bits(self) -> [i32; 2] {
        [self.x, self.y]
    }

    /// Pixels per tick to the right; NaN if this axis is invalid.
    pub fn x(self) -> f32 {
        Self::axis_to_float(self.x)
    }

    /// Pixels per tick down; NaN if this axis is invalid.
    pub fn y(self) -> f32 {
        Self::axis_to_float(self.y)
    }

    /// Whether a move accepts it.
    #[inline]
    pub const fn is_valid(self) -> bool {
        Self::axis_is_valid(self.x) && Self::axis_is_valid(self.y)
    }

    #[inline]
    pub(crate) fn checked(self) -> Result<Self, Error> {
        if self.is_valid() {
            Ok(self)
        } else {
            Err(Error::InvalidVelocity)
        }
    }

    #[inline]
    pub(crate) fn to_wide_bits(self) -> [i64; 2] {
        self.to_bits().map(i64::from)
    }

    /// From raw values, each held to [`MAX_SPEED`].
    pub(crate) fn limited(bits: [i64; 2]) -> Self {
        let most = i64::from(Self::MAX_BITS);
        let [x, y] = bits.map(|bits| bits.clamp(-most, most) as i32);
        Self::from_bits(x, y)
    }

    /// From raw values that may not fit.
    pub(crate) fn from_wide_bits(x: i64, y: i64) -> Self {
        let narrow = |bits| i32::try_from(bits).unwrap_or(Self::INVALID_BITS);
        Self::from_bits(narrow(x), narrow(y))
    }

    #[inline]
    pub(crate) const fn axis_is_valid(bits: i32) -> bool {
        -Self::MAX_BITS <= bits && bits <= Self::MAX_BITS
    }

    #[inline]
    fn axis_from_float(pixels: f32) -> i32 {
        if pixels.abs() <= MAX_SPEED as f32 {
            // As `to_fixed`, at a third of the cost. Adding 1.5 * 2^52 leaves the nearest integer
            // in the low bits, and a hair on the scale first tips the halves away from zero.
            const SCALE: f64 = PIXEL as f64 + 1.0 / (1 << 24) as f64;
            const ROUNDER: f64 = (3u64 << 51) as f64;
            (f64::from(pixels) * SCALE + ROUNDER).to_bits() as i32
        } else {
            Self::INVALID_BITS
        }
    }

    fn axis_to_float(bits: i32) -> f32 {
        if Self::axis_is_valid(bits) {
            bits as f32 / PIXEL as f32
        } else {
            f32::NAN
        }
    }
}

impl core::fmt::Debug for Velocity {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        f.debug_tuple("Velocity")
            .field(&self.x())
            .field(&self.y())
            .finish()
    }
}

impl From<(f32, f32)> for Velocity {
    #[inline]
    fn from((x, y): (f32, f32)) -> Self {
        Self::from_bits(Self::axis_from_float(x), Self::axis_from_float(y))
    }
}

impl From<[f32; 2]> for Velocity {
    #[inline]
    fn from([x, y]: [f32; 2]) -> Self {
        (x, y).into()
    }
}

impl From<(i32, i32)> for Velocity {
    #[inline]
    fn from((x, y): (i32, i32)) -> Self {
        Self::from_bits(
            x.saturating_mul(Self::ONE_PIXEL),
            y.saturating_mul(Self::ONE_PIXEL),
        )
    }
}

/// Whole pixels per tick.
impl From<Point> for Velocity {
    #[inline]
    fn from(Point { x, y }: Point) -> Self {
        (x, y).into()
    }
}

/// A position with its fraction, in pixels. An `f64` holds every such position exactly.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct ExactPosition {
    /// Pixels to the right.
    pub x: f64,
    /// Pixels down.
    pub y: f64,
}

impl ExactPosition {
    pub(crate) fn from_bits([x, y]: [i64; 2]) -> Self {
        Self {
            x: x as f64 / PIXEL as f64,
            y: y as f64 / PIXEL as f64,
        }
    }

    pub(crate) fn to_bits(self) -> Result<[i64; 2], Error> {
        let in_range = |axis: f64| axis.abs() <= MAX_COORDINATE.into();
        if in_range(self.x) && in_range(self.y) {
            Ok([to_fixed(self.x), to_fixed(self.y)])
        } else {
            Err(Error::OutOfRange)
        }
    }
}

impl From<Point> for ExactPosition {
    fn from(Point { x, y }: Point) -> Self {
        Self {
            x: x.into(),
            y: y.into(),
        }
    }
}

impl From<(i32, i32)> for ExactPosition {
    fn from(point: (i32, i32)) -> Self {
        Point::from(point).into()
    }
}

impl From<(f32, f32)> for ExactPosition {
    fn from((x, y): (f32, f32)) -> Self {
        Self {
            x: x.into(),
            y: y.into(),
        }
    }
}

#[cfg(feature = "mint")]
mod mint_conversions {
    use super::{ExactPosition, Point, Velocity};

    impl From<mint::Vector2<f32>> for Velocity {
        fn from(vector: mint::Vector2<f32>) -> Self {
            (vector.x, vector.y).into()
        }
    }

    impl From<Velocity> for mint::Vector2<f32> {
        fn from(velocity: Velocity) -> Self {
            [velocity.x(), velocity.y()].into()
        }
    }

    impl From<mint::Point2<i32>> for Point {
        fn from(point: mint::Point2<i32>) -> Self {
            Self::new(point.x, point.y)
        }
    }

    impl From<Point> for mint::Point2<i32> {
        fn from(point: Point) -> Self {
            [point.x, point.y].into()
        }
    }

    impl From<ExactPosition> for mint::Point2<f64> {
        fn from(position: ExactPosition) -> Self {
            [position.x, position.y].into()
        }
    }
}
