//! What goes into one move of one body.

use crate::Velocity;
use crate::side::Axes;

/// What a body is asked to do.
#[derive(Clone, Copy)]
pub(super) struct Request {
    /// In the world's axes.
    pub velocity: Velocity,
    /// The surface speed of what it stands on, in 1/65536 px a tick.
    pub belt: i32,
    /// Whether it goes along the line up to the first hit, and not by its rules.
    pub is_straight: bool,
}

impl Request {
    /// The velocity with the belt's, in the body's own axes.
    #[inline]
    pub(super) fn heading(&self, axes: Axes) -> [i32; 2] {
        let [x, y] = axes.to_own(self.velocity.to_bits());
        [x + self.belt, y]
    }
}
