//! The four directions, and the axes that go with each way down.

use core::ops::Neg;

use crate::Point;
use crate::geometry::Bounds;

/// A side of a body or of a pixel, or the direction towards that side. It is always in the
/// world's axes, whichever way is [down](crate::Collider::with_down).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Side {
    /// Towards lesser `x`.
    Left,
    /// Towards greater `x`.
    Right,
    /// Towards lesser `y`.
    Top,
    /// Towards greater `y`.
    Bottom,
}

impl Side {
    /// The side across from it. Flipping gravity turns a down into its opposite.
    #[inline]
    #[must_use]
    pub const fn opposite(self) -> Self {
        match self {
            Self::Left => Self::Right,
            Self::Right => Self::Left,
            Self::Top => Self::Bottom,
            Self::Bottom => Self::Top,
        }
    }

    /// One pixel in this direction.
    #[inline]
    pub const fn unit(self) -> Point {
        match self {
            Self::Left => Point::new(-1, 0),
            Self::Right => Point::new(1, 0),
            Self::Top => Point::new(0, -1),
            Self::Bottom => Point::new(0, 1),
        }
    }

    /// Whether it is `Top` or `Bottom`.
    #[inline]
    pub(crate) const fn is_vertical(self) -> bool {
        self as u8 & 2 != 0
    }

    /// Whether it is `Right` or `Bottom`.
    #[inline]
    const fn is_positive(self) -> bool {
        self as u8 & 1 != 0
    }

    /// `Left` for a negative number, and otherwise `Right`.
    #[inline]
    pub(crate) fn along_x(sign: i32) -> Self {
        if sign < 0 { Self::Left } else { Self::Right }
    }

    /// `Top` for a negative number, and otherwise `Bottom`.
    #[inline]
    pub(crate) fn along_y(sign: i32) -> Self {
        if sign < 0 { Self::Top } else { Self::Bottom }
    }

    /// The direction of a distance that lies along one axis.
    #[inline]
    pub(crate) fn towards(Point { x, y }: Point) -> Self {
        if x == 0 {
            Self::along_y(y)
        } else {
            Self::along_x(x)
        }
    }
}

/// A collider's own axes: `y` points down for it, and `x` along its floor, towards the world's
/// greater `x` or `y`. The rules are the same in a mirror, so it does not matter that two of the
/// four are mirror images.
#[derive(Clone, Copy)]
pub(crate) struct Axes {
    pub down: Side,
}

impl Axes {
    #[cfg_attr(not(pixelstep_small), inline(always))]
    pub(crate) fn to_own<T: Turn>(self, world: T) -> T {
        if self.is_upright() {
            world
        } else {
            self.flipped(self.swapped(world))
        }
    }

    #[cfg_attr(not(pixelstep_small), inline(always))]
    pub(crate) fn to_world<T: Turn>(self, own: T) -> T {
        if self.is_upright() {
            own
        } else {
            self.swapped(self.flipped(own))
        }
    }

    /// Nearly all bodies are, and a branch that is never taken costs less than turning by nothing.
    #[inline]
    fn is_upright(self) -> bool {
        if self.down != Side::Bottom {
            crate::hint::seldom();
            return false;
        }
        true
    }

    #[inline]
    fn swapped<T: Turn>(self, value: T) -> T {
        if self.down.is_vertical() {
            value
        } else {
            value.swap()
        }
    }

    #[inline]
    fn flipped<T: Turn>(self, value: T) -> T {
        if self.down.is_positive() {
            value
        } else {
            value.flip()
        }
    }
}

/// What [`Axes`] can convert.
pub(crate) trait Turn {
    /// With `x` and `y` exchanged.
    fn swap(self) -> Self;

    /// With `y` negated.
    fn flip(self) -> Self;
}

impl<T: Neg<Output = T>> Turn for [T; 2] {
    #[inline]
    fn swap(self) -> Self {
        let [x, y] = self;
        [y, x]
    }

    #[inline]
    fn flip(self) -> Self {
        let [x, y] = self;
        [x, -y]
    }
}

impl Turn for Point {
    #[inline]
    fn swap(self) -> Self {
        Self::new(self.y, self.x)
    }

    #[inline]
    fn flip(self) -> Self {
        Self::new(self.x, -self.y)
    }
}

impl Turn for Bounds {
    #[inline]
    fn swap(self) -> Self {
        Self::new(self.top, self.left, self.height(), self.width())
    }

    #[inline]
    fn flip(self) -> Self {
        Self::new(self.left, 1 - self.bottom, self.width(), self.height())
    }
}

impl Turn for Side {
    #[inline]
    fn swap(self) -> Self {
        [Self::Top, Self::Bottom, Self::Left, Self::Right][self as usize]
    }

    #[inline]
    fn flip(self) -> Self {
        [Self::Left, Self::Right, Self::Bottom, Self::Top][self as usize]
    }
}
