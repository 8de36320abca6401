//! The editors' fractional geometry, and its rounding to pixels.
//!
//! Only IEEE arithmetic and `libm` are used, so a level has the same pixels on every machine.

use pixelstep::{MAX_COORDINATE, Point, Rect};

use crate::error::{Error, Result};

pub(crate) type Xy = [f64; 2];

/// Maps `[x, y]` to `x * x_axis + y * y_axis + origin`. Each method adds a step after the others.
#[derive(Clone, Copy)]
pub(crate) struct Affine {
    x_axis: Xy,
    y_axis: Xy,
    origin: Xy,
}

impl Affine {
    pub(crate) const IDENTITY: Self = Self {
        x_axis: [1.0, 0.0],
        y_axis: [0.0, 1.0],
        origin: [0.0; 2],
    };

    pub(crate) fn apply(&self, point: Xy) -> Xy {
        let [x, y] = self.turn(point);
        [x + self.origin[0], y + self.origin[1]]
    }

    /// Where a direction goes.
    pub(crate) fn turn(&self, [x, y]: Xy) -> Xy {
        [0, 1].map(|axis| x * self.x_axis[axis] + y * self.y_axis[axis])
    }

    pub(crate) fn then(self, next: Self) -> Self {
        Self {
            x_axis: next.turn(self.x_axis),
            y_axis: next.turn(self.y_axis),
            origin: next.apply(self.origin),
        }
    }

    fn then_axes(self, x_axis: Xy, y_axis: Xy) -> Self {
        self.then(Self {
            x_axis,
            y_axis,
            origin: [0.0; 2],
        })
    }

    pub(crate) fn shift(self, by: Xy) -> Self {
        self.then(Self {
            origin: by,
            ..Self::IDENTITY
        })
    }

    pub(crate) fn scale(self, [x, y]: Xy) -> Self {
        self.then_axes([x, 0.0], [0.0, y])
    }

    pub(crate) fn swap_axes(self) -> Self {
        self.then_axes([0.0, 1.0], [1.0, 0.0])
    }

    /// Mirrors a box of `size` at the origin within itself.
    pub(crate) fn flip(self, flips: [bool; 2], size: Xy) -> Self {
        self.scale(flips.map(|flip| if flip { -1.0 } else { 1.0 }))
            .shift([0, 1].map(|axis| if flips[axis] { size[axis] } else { 0.0 }))
    }

    /// Clockwise, as y points down. Quarter turns are exact.
    pub(crate) fn rotate(self, degrees: f64) -> Self {
        let (mut sin, mut cos) = libm::sincos((degrees % 360.0).to_radians());
        if degrees % 90.0 == 0.0 {
            (sin, cos) = (sin.round(), cos.round());
        }
        self.then_axes([cos, sin], [-sin, cos])
    }

    pub(crate) fn inverse(self) -> Self {
        let ([a, b], [c, d]) = (self.x_axis, self.y_axis);
        let determinant = a * d - b * c;
        Self::IDENTITY.shift(self.origin.map(|n| -n)).then_axes(
            [d, -b].map(|n| n / determinant),
            [-c, a].map(|n| n / determinant),
        )
    }

    pub(crate) fn keeps_rectangles_upright(&self) -> bool {
        let ([a, b], [c, d]) = (self.x_axis, self.y_axis);
        (b == 0.0 && c == 0.0) || (a == 0.0 && d == 0.0)
    }

    /// Where the corners of a box of `size` at the origin go.
    pub(crate) fn corners(&self, [width, height]: Xy) -> [Xy; 4] {
        [[0.0, 0.0], [width, 0.0], [width, height], [0.0, height]].map(|corner| self.apply(corner))
    }
}

/// The nearest whole number, halves up, so that shifting a level does not change its rounding.
pub(crate) fn round(n: f64) -> f64 {
    (n + 0.5).floor()
}

pub(crate) fn to_point(point: Xy) -> Result<Point> {
    let [x, y] = point.map(round);
    match [x, y]
        .into_iter()
        .find(|n| n.is_nan() || n.abs() > f64::from(MAX_COORDINATE))
    {
        Some(n) => Err(Error::limit(format!(
            "the coordinate {:?} is past the limit of {MAX_COORDINATE} px",
            n as f32
        ))),
        None => Ok(Point::from((x as i32, y as i32))),
    }
}

/// The rectangle around `points`, with each side rounded.
pub(crate) fn rect_around(points: &[Xy]) -> Result<Rect> {
    let mut corners = None;
    for &point in points {
        let Point { x, y } = to_point(point)?;
        let (left, top, right, bottom) = corners.unwrap_or((x, y, x, y));
        corners = Some((left.min(x), top.min(y), right.max(x), bottom.max(y)));
    }
    let (left, top, right, bottom) = corners.unwrap_or_default();
    Ok(Rect::new(
        left,
        top,
        right.abs_diff(left),
        bottom.abs_diff(top),
    ))
}

pub(crate) fn corners_of(rect: Rect) -> [Xy; 2] {
    let [x, y] = [rect.x, rect.y].map(f64::from);
    [
        [x, y],
        [x + f64::from(rect.width), y + f64::from(rect.height)],
    ]
}
