//! Angles, and turning by them in integers.

use crate::Error;
use crate::fixed::{PIXEL, to_fixed};

const QUARTER: i64 = 90 * PIXEL;
/// Sines and cosines are in this unit.
pub(crate) const ONE: i64 = 1 << 30;
/// One degree in radians, in 1/2^40.
const DEGREE: i64 = 19_190_098_069;

/// Clockwise on the screen, in 1/65536 of a degree, and less than a whole turn either way.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Angle(pub i32);

impl Angle {
    pub(crate) fn from_degrees(degrees: f32) -> Result<Self, Error> {
        (degrees.is_finite())
            .then(|| Self::wrapping(to_fixed(f64::from(degrees % 360.0))))
            .ok_or(Error::InvalidAngle)
    }

    pub(crate) fn wrapping(bits: i64) -> Self {
        Self((bits % (4 * QUARTER)) as i32)
    }

    pub(crate) fn reversed(self) -> Self {
        Self(-self.0)
    }

    /// The shorter way round to `other`.
    pub(crate) fn to(self, other: Self) -> Self {
        let way = i64::from(Self::wrapping(i64::from(other.0) - i64::from(self.0)).0);
        let is_long = way.abs() > 2 * QUARTER;
        Self::wrapping(way - i64::from(is_long) * way.signum() * 4 * QUARTER)
    }

    /// In [`ONE`]s.
    pub(crate) fn radians(self) -> i64 {
        i64::from(self.0) * DEGREE / (PIXEL << 10)
    }

    /// Both come from the first eighth of a turn, so every mirror image of an angle is exact.
    pub(crate) fn sin_cos(self) -> [i64; 2] {
        let bits = i64::from(self.0).rem_euclid(4 * QUARTER);
        let [sin, cos] = [bits % QUARTER, QUARTER - bits % QUARTER].map(|bits| {
            let radians = |bits| Self(bits as i32).radians();
            match 2 * bits <= QUARTER {
                true => series(radians(bits), radians(bits), 1),
                false => series(radians(QUARTER - bits), ONE, 0),
            }
        });
        (0..bits / QUARTER).fold([sin, cos], |[sin, cos], _| [cos, -sin])
    }

    /// A vector, turned by it.
    pub(crate) fn turn(self, vector: [i64; 2]) -> [i64; 2] {
        let [[sin, cos], [x, y]] = [self.sin_cos(), vector].map(|it| it.map(i128::from));
        [x * cos - y * sin, x * sin + y * cos].map(|it| (it / i128::from(ONE)) as i64)
    }
}

/// Taylor's series for the sine or the cosine of `x`, from its first term and that term's power.
fn series(x: i64, mut term: i64, mut power: i64) -> i64 {
    let mut sum = 0;
    while term != 0 {
        (sum, power) = (sum + term, power + 2);
        term = -(term * x / ONE * x / ONE) / (power * (power - 1));
    }
    sum
}
