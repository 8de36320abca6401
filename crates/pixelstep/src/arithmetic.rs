//! Operators on points and velocities. None of them panics.

use core::ops::{Add, AddAssign, Div, DivAssign, Mul, MulAssign, Neg, Sub, SubAssign};

use crate::fixed::{PIXEL, divide, to_fixed};
use crate::{Point, Velocity};

impl<T: Into<Point>> Add<T> for Point {
    type Output = Self;

    #[inline]
    fn add(self, other: T) -> Self {
        let Self { x, y } = other.into();
        self.offset(x, y)
    }
}

impl<T: Into<Point>> Sub<T> for Point {
    type Output = Self;

    #[inline]
    fn sub(self, other: T) -> Self {
        let Self { x, y } = other.into();
        Self::new(self.x.saturating_sub(x), self.y.saturating_sub(y))
    }
}

impl Mul<i32> for Point {
    type Output = Self;

    #[inline]
    fn mul(self, factor: i32) -> Self {
        Self::new(self.x.saturating_mul(factor), self.y.saturating_mul(factor))
    }
}

impl Velocity {
    /// Works out each axis from its raw values in the two velocities, unless one is invalid.
    #[inline]
    fn combine(self, other: Self, axis: impl Fn(i64, i64) -> Option<i64>) -> Self {
        let [x, y] = [(self.x, other.x), (self.y, other.y)].map(|(a, b)| {
            (Self::axis_is_valid(a) && Self::axis_is_valid(b))
                .then(|| i32::try_from(axis(a.into(), b.into())?).ok())
                .flatten()
                .unwrap_or(Self::INVALID_BITS)
        });
        Self::from_bits(x, y)
    }

    #[inline]
    fn map(self, axis: impl Fn(i64) -> Option<i64>) -> Self {
        self.combine(Self::ZERO, |bits, _| axis(bits))
    }
}

impl<T: Into<Velocity>> Add<T> for Velocity {
    type Output = Self;

    #[inline]
    fn add(self, other: T) -> Self {
        self.combine(other.into(), i64::checked_add)
    }
}

impl<T: Into<Velocity>> Sub<T> for Velocity {
    type Output = Self;

    #[inline]
    fn sub(self, other: T) -> Self {
        self.combine(other.into(), i64::checked_sub)
    }
}

impl Mul<i32> for Velocity {
    type Output = Self;

    #[inline]
    fn mul(self, factor: i32) -> Self {
        self.map(|bits| bits.checked_mul(factor.into()))
    }
}

/// The factor is first rounded to 1/65536.
impl Mul<f32> for Velocity {
    type Output = Self;

    #[inline]
    fn mul(self, factor: f32) -> Self {
        let factor = factor.is_finite().then(|| to_fixed(factor.into()));
        self.map(|bits| Some(divide(bits.checked_mul(factor?)?, PIXEL)))
    }
}

impl Div<i32> for Velocity {
    type Output = Self;

    #[inline]
    fn div(self, divisor: i32) -> Self {
        self.map(|bits| (divisor != 0).then(|| divide(bits, divisor.into())))
    }
}

/// The operators that follow from those above.
macro_rules! derived_operators {
    ($type:ty: $($assign:ident $method:ident from $operator:ident $symbol:tt),*) => {
        impl Neg for $type {
            type Output = Self;

            #[inline]
            fn neg(self) -> Self {
                self * -1
            }
        }

        $(impl<T> $assign<T> for $type where Self: $operator<T, Output = Self> {
            #[inline]
            fn $method(&mut self, other: T) {
                *self = *self $symbol other;
            }
        })*
    };
}

derived_operators!(Point:
    AddAssign add_assign from Add +,
    SubAssign sub_assign from Sub -,
    MulAssign mul_assign from Mul *
);
derived_operators!(Velocity:
    AddAssign add_assign from Add +,
    SubAssign sub_assign from Sub -,
    MulAssign mul_assign from Mul *,
    DivAssign div_assign from Div /
);
