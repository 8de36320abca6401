//! Where each body's last window waits for its next move. The view fills and reads the windows.
//!
//! A walker stays inside one window for several ticks, so most moves read no pixels at all.
//! Nothing here affects a result: it is not hashed, saved or cloned.

use alloc::vec::Vec;

use super::Entry;
use crate::hash::digest;
use crate::{Id, Point};

pub(crate) const WINDOW_WIDTH: usize = 16;

/// A bit for each position in a window: a word for each column, the top row in the lowest bit.
pub(crate) type Plane = [u32; WINDOW_WIDTH];

/// Which colliders set the bits of a plane.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Source {
    None,
    One(Id),
    Several,
}

/// What is round one body, as positions in the body's own axes.
#[derive(Clone, Debug)]
pub(crate) struct Window {
    /// Where the body would overlap a solid.
    pub blocked: Plane,
    /// Where it would stand on a one-way.
    pub on_one_way: Plane,
    /// The top-left position.
    pub corner: Point,
    pub solids: Source,
    pub one_ways: Source,
    /// Whether a one-way with another down than the body's is within a pixel of any position.
    pub has_gates: bool,
    /// The same for sensors.
    pub has_sensors: bool,
    /// The body and the [`Cache::stamp`] that it was filled for, if it is worth keeping: it is new,
    /// and has nothing in it that moves.
    pub key: Option<(Id, u64)>,
}

impl Window {
    /// One that has no position in it.
    pub(crate) const NOWHERE: Self = Self {
        blocked: [0; WINDOW_WIDTH],
        on_one_way: [0; WINDOW_WIDTH],
        corner: Point::new(i32::MIN, i32::MIN),
        solids: Source::None,
        one_ways: Source::None,
        has_gates: false,
        has_sensors: false,
        key: None,
    };
}

#[derive(Default)]
pub(crate) struct Cache {
    /// Stands for the still scenery. It is a hash of all the changes and not a count of them, so
    /// that a window that comes from a clone with another history is not mistaken for ours.
    pub stamp: u64,
    bodies: usize,
    /// Indexed by the low bits of a body's slot. Bodies that share a place only lose speed.
    windows: Vec<Window>,
}

impl Cache {
    /// The body's last window, if the still scenery is as it was then.
    #[inline]
    pub(crate) fn window(&self, body: Id) -> Option<&Window> {
        let window = self.windows.get(self.index(body))?;
        (window.key == Some((body, self.stamp))).then_some(window)
    }

    /// Keeps a window for the next move, if it is worth keeping.
    #[inline]
    pub(crate) fn keep(&mut self, window: &Window) {
        if let Some((body, _)) = window.key {
            if self.windows.is_empty() {
                self.make_room();
            }
            let index = self.index(body);
            self.windows[index].clone_from(window);
        }
    }

    /// Call this when a body has changed other than by moving.
    pub(super) fn forget(&mut self, body: Id) {
        let index = self.index(body);
        if let Some(window) = self.windows.get_mut(index) {
            window.key = None;
        }
    }

    /// Call this when still scenery has come, changed or gone, with its slot as that is now.
    pub(super) fn restamp(&mut self, entry: &Entry, is_still: bool) {
        self.stamp = digest([self.stamp, is_still.into(), entry.checksum()]);
    }

    pub(super) fn add_body(&mut self) {
        self.bodies += 1;
        self.make_room();
    }

    pub(super) fn remove_body(&mut self) {
        self.bodies -= 1;
    }

    #[inline]
    fn index(&self, body: Id) -> usize {
        body.slot as usize & self.windows.len().wrapping_sub(1)
    }

    #[cold]
    fn make_room(&mut self) {
        if self.windows.len() < self.bodies.max(1) {
            // Every body's place changes, and an old window must not come back to life.
            self.windows.clear();
            self.windows
                .resize(self.bodies.next_power_of_two(), Window::NOWHERE);
        }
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
