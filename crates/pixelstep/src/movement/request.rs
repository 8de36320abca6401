//! What goes into one move of one body, and what comes out.

use alloc::vec::Vec;

use super::report::{Hit, Moved};
use crate::side::Axes;
use crate::world::{Entry, Motion};
use crate::{Id, Point, Velocity};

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
    pub(super) fn heading(self, axes: Axes) -> [i32; 2] {
        let [x, y] = axes.to_own(self.velocity.to_bits());
        [x + self.belt, y]
    }

    /// Whether the move needs none of the rarer rules.
    #[inline]
    pub(super) fn is_plain(self, body: &Entry) -> bool {
        !self.is_straight && !body.motion.dropping && body.rules.is_plain()
    }
}

/// What came of a move, in the world's axes.
#[derive(Clone, Copy)]
pub(super) struct Outcome {
    pub position: Point,
    /// What it leaves for the next.
    pub motion: Motion,
    pub floor: Option<Id>,
    /// On `x` and on `y`.
    pub hits: [Option<Hit>; 2],
    pub at_ledge: bool,
    pub stuck: bool,
    pub may_have_sensors: bool,
}

impl Outcome {
    #[inline(always)]
    pub(super) fn report(&self, sensors: Vec<Id>) -> Moved {
        Moved {
            position: self.position,
            floor: self.floor,
            blocked_x: self.hits[0],
            blocked_y: self.hits[1],
            at_ledge: self.at_ledge,
            stuck: self.stuck,
            sensors,
            encounters: Vec::new(),
        }
    }
}
