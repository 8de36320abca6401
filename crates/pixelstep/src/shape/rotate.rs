//! Turning a shape.

use super::Shape;
use crate::angle::{Angle, ONE};
use crate::{Error, Point};

/// The greatest width or height of a shape that can be turned, in pixels.
pub const MAX_TURNED_SIZE: u32 = 4096;

impl Shape {
    /// Turned clockwise on the screen about its origin, in a frame that holds it all. It has each
    /// pixel whose middle is in the turned shape, so quarter turns lose nothing. Any other turn
    /// roughens the edges a little, so always turn the original.
    ///
    /// ```
    /// let bar = pixelstep::Shape::rect(10, 2)?.rotated(90.0)?;
    /// assert_eq!(bar.frame(), pixelstep::Rect::new(-2, 0, 2, 10));
    /// # Ok::<(), pixelstep::Error>(())
    /// ```
    pub fn rotated(&self, degrees: f32) -> Result<Self, Error> {
        self.turned(Angle::from_degrees(degrees)?)
    }

    pub(crate) fn turned(&self, angle: Angle) -> Result<Self, Error> {
        if self.width().max(self.height()) > MAX_TURNED_SIZE {
            return Err(Error::TooLargeToTurn);
        }
        if angle == Angle::default() {
            return Ok(self.clone());
        }
        let (old, [sin, cos]) = (self.at(Point::default()), angle.sin_cos());
        let span = |per_x: i64, per_y: i64| {
            let [a, b] = [old.frame.left, old.frame.right].map(|x| i64::from(x) * per_x);
            let [c, d] = [old.frame.top, old.frame.bottom].map(|y| i64::from(y) * per_y);
            let first = (a.min(b) + c.min(d)).div_euclid(ONE);
            (first, -(-a.max(b) - c.max(d)).div_euclid(ONE) - first)
        };
        let ((left, width), (top, height)) = (span(cos, -sin), span(sin, cos));
        let has = |x: i64, y: i64| self.contains((x as i32, y as i32));
        // A middle that is exactly between two pixels is in both, so as to favour no side.
        let pixels = |halves: i64| [halves - 1, halves].map(|it| it.div_euclid(2 * ONE));
        let shape = Self::from_fn(width as u32, height as u32, |x, y| {
            let (x, y) = (2 * (left + i64::from(x)) + 1, 2 * (top + i64::from(y)) + 1);
            let ([a, b], [c, d]) = (pixels(x * cos + y * sin), pixels(y * cos - x * sin));
            has(a, c) || (a, c) != (b, d) && (has(a, d) || has(b, c) || has(b, d))
        })?;
        shape.with_origin((-left as i32, -top as i32))
    }
}
