//! Where each body's last window waits for its next move. The view fills and reads the windows.
//!
//! A walker stays inside one window for several ticks, so most moves read no pixels at all.
//! Nothing here affects a result: it is not hashed, saved or cloned.

use alloc::vec::Vec;

use super::{Entry, Slot, World};
use crate::hash::{digest, pair};
use crate::{Id, Point};

pub(crate) const WINDOW_WIDTH: usize = 16;

/// A bit for each position in a window: a word for each column, the top row in the lowest bit.
pub(crate) type Plane = [u32; WINDOW_WIDTH];

/// How many colliders of one kind are near a window, and which if there is only one.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Near(Option<Id>);

impl Near {
    const NONE: Self = Self(None);

    #[inline]
    pub(crate) fn add(&mut self, id: Id) {
        self.0 = Some(if self.is_any() { Id::NOBODY } else { id });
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

/// What is round one body, as positions in the body's own axes.
#[derive(Clone, Copy, Debug)]
#[repr(C)] // What every move reads lies together.
pub(crate) struct Window {
    /// The [`Cache::key`] that it was filled under.
    pub key: u64,
    /// The top-left position.
    pub corner: Point,
    /// Of the still solids.
    pub solid: Near,
    /// Of the still one-ways that have the body's down.
    pub one_way: Near,
    pub sensor: Near,
    /// One moving collider, and the rows in which nothing else holds the body.
    pub lift: Option<Id>,
    pub lift_rows: u32,
    /// The rows and columns in which the body can be in anything that moves, or be held by it.
    pub moving_rows: u32,
    pub moving_columns: u16,
    /// Whether a one-way with another down is within a pixel of any position.
    pub has_gates: bool,
    /// Whether it was filled from the pixels, and has nothing in it that moves.
    pub is_worth_keeping: bool,
    /// Pads the above to a cache line, so that each plane has one of its own.
    _padding: u32,
    /// Where the body would overlap a solid.
    pub blocked: Plane,
    /// Where it would stand on a one-way.
    pub on_one_way: Plane,
    /// Where it would overlap a sensor.
    pub in_sensor: Plane,
}

impl Window {
    /// One that has no position in it.
    pub(crate) const NOWHERE: Self = Self {
        corner: Point::new(i32::MIN, i32::MIN),
        ..Self::EMPTY
    };

    pub(crate) const EMPTY: Self = Self {
        key: 0,
        corner: Point::new(0, 0),
        solid: Near::NONE,
        one_way: Near::NONE,
        sensor: Near::NONE,
        lift: None,
        lift_rows: 0,
        moving_rows: 0,
        moving_columns: 0,
        has_gates: false,
        is_worth_keeping: false,
        _padding: 0,
        blocked: [0; WINDOW_WIDTH],
        on_one_way: [0; WINDOW_WIDTH],
        in_sensor: [0; WINDOW_WIDTH],
    };
}

/// A window that starts on a cache line.
#[derive(Clone, Copy)]
#[repr(align(64))]
struct Aligned(Window);

#[derive(Default)]
pub(crate) struct Cache {
    /// Stands for the still scenery. It is a hash of all the changes and not a count of them, so
    /// that a window that comes from a clone with another history is not mistaken for ours.
    stamp: u64,
    bodies: usize,
    /// Indexed by the low bits of a body's slot. Bodies that share a place only lose speed.
    windows: Vec<Aligned>,
}

impl Cache {
    /// Stands for a body in the still scenery as that is now.
    #[inline]
    pub(crate) fn key(&self, body: &Entry) -> u64 {
        self.stamp ^ body.fingerprint
    }

    /// The body's last window, or [`Window::NOWHERE`] if it or the still scenery has changed since.
    #[inline]
    pub(crate) fn window(&self, body: &Entry) -> &Window {
        match self.windows.get(self.index(body.id.slot)) {
            Some(Aligned(window)) if window.key == self.key(body) => window,
            _ => &Window::NOWHERE,
        }
    }

    /// Keeps a window that is worth keeping for the body's next move.
    #[inline]
    pub(crate) fn keep(&mut self, body: Slot, window: &Window) {
        let index = self.place_for(body);
        self.windows[index].0 = *window;
        self.windows[index].0.is_worth_keeping = false;
    }

    /// Call this when still scenery has come, changed or gone, with its slot as that is now.
    pub(super) fn restamp(&mut self, entry: &Entry, is_still: bool) {
        let position = pair(entry.position.x, entry.position.y);
        self.stamp = digest([
            self.stamp,
            position,
            entry.fingerprint ^ u64::from(is_still),
        ]);
    }

    pub(super) fn add_body(&mut self) {
        self.bodies += 1;
        self.make_room();
    }

    pub(super) fn remove_body(&mut self) {
        self.bodies -= 1;
    }

    #[inline]
    fn index(&self, body: Slot) -> usize {
        body as usize & self.windows.len().wrapping_sub(1)
    }

    #[inline]
    fn place_for(&mut self, body: Slot) -> usize {
        if self.windows.is_empty() {
            self.make_room();
        }
        self.index(body)
    }

    #[cold]
    fn make_room(&mut self) {
        if self.windows.len() < self.bodies.max(1) {
            self.windows
                .resize(self.bodies.next_power_of_two(), Aligned(Window::NOWHERE));
        }
    }
}

impl World {
    /// Has `fill` write a body's cached window in place. The cache is empty meanwhile.
    #[inline]
    pub(crate) fn refill_window(&mut self, body: Slot, fill: impl FnOnce(&Self, &mut Window)) {
        let index = self.cache.place_for(body);
        let mut windows = core::mem::take(&mut self.cache.windows);
        fill(self, &mut windows[index].0);
        windows[index].0.is_worth_keeping = false;
        self.cache.windows = windows;
    }
}

/// Most clones are snapshots that never move again, so a clone starts with no windows.
impl Clone for Cache {
    fn clone(&self) -> Self {
        Self {
            windows: Vec::new(),
            ..*self
        }
    }
}
