//! The way that a surface faces, and bouncing off it.

use core::fmt;

use crate::Velocity;
use crate::fixed::{PIXEL, divide};

/// The direction straight out of a surface, one pixel long, in steps of 1/65536 px. On flat ground
/// it is (0, -1).
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Normal {
    x: i32,
    y: i32,
}

impl Normal {
    /// In the direction of a vector that is not zero.
    pub(crate) fn towards([x, y]: [i64; 2]) -> Self {
        // Scaled up first, so that the root of a short vector keeps its precision.
        let shift = x.abs().max(y.abs()).leading_zeros() - 34;
        let [x, y] = [x << shift, y << shift];
        let length = (x * x + y * y).isqrt();
        let [x, y] = [x, y].map(|axis| divide(axis * PIXEL, length) as i32);
        Self { x, y }
    }

    /// The raw `[x, y]`, each from -65,536 to 65,536.
    pub const fn to_bits(self) -> [i32; 2] {
        [self.x, self.y]
    }

    /// The reverse of [`to_bits`](Self::to_bits), or `None` if that is not one pixel long.
    ///
    /// ```
    /// use pixelstep::Normal;
    ///
    /// assert_eq!(Normal::from_bits(0, -65_536).map(Normal::y), Some(-1.0));
    /// assert_eq!(Normal::from_bits(i32::MIN, i32::MIN), None);
    /// ```
    pub fn from_bits(x: i32, y: i32) -> Option<Self> {
        let [across, down] = [x, y].map(|axis| u64::from(axis.unsigned_abs()).pow(2));
        // Both parts were rounded.
        ((across + down).isqrt().abs_diff(PIXEL as u64) <= 1 && across.max(down) <= 1 << 32)
            .then_some(Self { x, y })
    }

    /// Its part to the right, from -1 to 1.
    pub fn x(self) -> f32 {
        self.x as f32 / PIXEL as f32
    }

    /// Its part downwards, from -1 to 1.
    pub fn y(self) -> f32 {
        self.y as f32 / PIXEL as f32
    }

    /// What `velocity` becomes when it meets this surface. The sums are in integers.
    ///
    /// `bounciness` is the share of its speed into the surface that comes back out, and `friction`
    /// the share of its speed along the surface that is lost. So 1 and 0 make a mirror, and 0 and 0
    /// a slide. A velocity that is not heading into the surface is unchanged, and anything invalid
    /// gives an invalid one.
    pub fn bounce(self, velocity: impl Into<Velocity>, bounciness: f32, friction: f32) -> Velocity {
        let velocity = velocity.into();
        if !(velocity.is_valid() && bounciness.is_finite() && friction.is_finite()) {
            return Velocity::from((f32::NAN, f32::NAN));
        }
        let [[x, y], [vx, vy]] = [self.to_bits(), velocity.to_bits()].map(|it| it.map(i64::from));
        let outwards = divide(x * vx + y * vy, PIXEL);
        if outwards >= 0 {
            return velocity;
        }
        let [x, y] = [x, y].map(|axis| divide(axis * outwards, PIXEL));
        let inwards = Velocity::from_wide_bits(x, y);
        let along = velocity - inwards;
        along - along * friction - inwards * bounciness
    }
}

impl fmt::Debug for Normal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        (f.debug_tuple("Normal").field(&self.x()).field(&self.y())).finish()
    }
}
