//! What is round one body, as a bit for each of its positions. The view fills and reads this.

use super::{Entry, Slot};
use crate::geometry::Bounds;
use crate::{Id, Point};

pub(crate) const WINDOW_WIDTH: usize = 16;
/// How many rows a plane has.
pub(crate) const ROWS: i32 = u32::BITS as i32;
/// One row less than a plane has, since what holds the last row is not in it.
pub(crate) const WINDOW_HEIGHT: i32 = ROWS - 1;

/// A bit for each position in a window: a word for each column, the top row in the lowest bit.
pub(crate) type Plane = [u32; WINDOW_WIDTH];

/// How many colliders of one kind are near, and which if there is only one.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Near(Option<Id>);

impl Near {
    pub(crate) const NONE: Self = Self(None);
    pub(crate) const SEVERAL: Self = Self(Some(Id::NOBODY));

    #[inline]
    pub(crate) fn add(&mut self, id: Id) {
        *self = if self.is_any() {
            Self::SEVERAL
        } else {
            Self(Some(id))
        };
    }

    #[inline]
    pub(crate) fn only(self) -> Option<Id> {
        self.0.filter(|id| id.slot != Id::NOBODY.slot)
    }

    #[inline]
    pub(crate) fn is_any(self) -> bool {
        self.0.is_some()
    }
}

/// Positions are in the body's own axes.
#[derive(Clone, Copy, Debug)]
#[repr(C)] // What every move reads lies together.
pub(crate) struct Window {
    /// The top-left position.
    pub corner: Point,
    /// Of the still solids.
    pub solid: Near,
    /// Of the still one-ways that have the body's down.
    pub one_way: Near,
    pub sensor: Near,
    /// The first moving collider that could hold the body, and the rows in which nothing else does.
    pub lift: Option<Id>,
    pub lift_rows: u32,
    /// Whether a one-way with another down, or a steep one, is within a pixel of any position.
    pub has_gates: bool,
    /// The same for any one-way that may slope. To a top-down body that is a gate too.
    pub has_ramps: bool,
    /// Whether it has more in it than the still scenery.
    pub has_moving: bool,
    /// The body that the cache keeps it for.
    pub(super) owner: Slot,
    /// The same while all that moves is as it shows, and otherwise nobody.
    pub(super) current_for: Slot,
    /// Pads the above to a cache line, so that each plane has one of its own.
    _padding: [u32; 2],
    /// Where the body would overlap a solid.
    pub blocked: Plane,
    /// Where it would stand on a one-way.
    pub on_one_way: Plane,
    /// Where it would overlap a sensor.
    pub in_sensor: Plane,
    /// Where it could be in anything that moves, or be held by it.
    pub by_moving: Plane,
}

impl Window {
    /// One that has no position in it.
    pub(crate) const NOWHERE: Self = Self::empty(Point::new(i32::MIN, i32::MIN));

    #[inline]
    pub(crate) const fn empty(corner: Point) -> Self {
        Self {
            corner,
            solid: Near::NONE,
            one_way: Near::NONE,
            sensor: Near::NONE,
            lift: None,
            lift_rows: 0,
            has_gates: false,
            has_ramps: false,
            has_moving: false,
            owner: Id::NOBODY.slot,
            current_for: Id::NOBODY.slot,
            _padding: [0; 2],
            blocked: [0; WINDOW_WIDTH],
            on_one_way: [0; WINDOW_WIDTH],
            in_sensor: [0; WINDOW_WIDTH],
            by_moving: [0; WINDOW_WIDTH],
        }
    }

    /// Empties it, but for what counts only while it [has moving things](Self::has_moving).
    #[inline]
    pub(crate) fn clear(&mut self, corner: Point) {
        let by_moving = self.by_moving;
        *self = Self {
            by_moving,
            ..Self::empty(corner)
        };
    }

    /// Whether it is the one that the cache keeps for this body, and all in it is up to date.
    #[inline]
    pub(crate) fn is_current_for(&self, body: Slot) -> bool {
        self.current_for == body
    }

    /// Whether a one-way near it could stop the body where its planes do not show that.
    #[inline]
    pub(crate) fn may_gate(&self, body: &Entry) -> bool {
        self.has_gates || self.has_ramps && body.rules.is_top_down()
    }

    /// The column and row of `at`, which may be outside.
    #[inline]
    pub(crate) fn offset(&self, at: Point) -> (u32, u32) {
        let Point { x, y } = self.corner;
        (at.x.wrapping_sub(x) as u32, at.y.wrapping_sub(y) as u32)
    }

    #[inline]
    pub(crate) fn has(&self, at: Point) -> bool {
        let (x, row) = self.offset(at);
        x < WINDOW_WIDTH as u32 && row < WINDOW_HEIGHT as u32
    }

    /// Its positions, in the world's axes.
    #[inline]
    pub(crate) fn positions(&self, body: &Entry) -> Bounds {
        let Point { x, y } = self.corner;
        (body.axes()).to_world(Bounds::new(x, y, WINDOW_WIDTH as i32, ROWS))
    }

    /// The pixels that the body is on or beside at any of its positions. It depends on no others.
    #[inline]
    pub(crate) fn area(&self, body: &Entry) -> Bounds {
        let (positions, frame) = (self.positions(body), body.shape.at(Point::default()).frame);
        Bounds {
            left: positions.left + frame.left - 1,
            top: positions.top + frame.top - 1,
            right: positions.right + frame.right,
            bottom: positions.bottom + frame.bottom,
        }
    }
}
