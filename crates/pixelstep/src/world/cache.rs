//! Where each body's window waits for its next move.
//!
//! A walker stays inside one window for several ticks, so most moves read no pixels at all. What
//! changes or moves outdates the windows that it touches, so a body pays only for what is near it.
//! Plain bodies are in no kept window, not even a solid body's, and so outdate none.
//!
//! Nothing here affects a result: it is not hashed, saved or cloned.

use alloc::vec::Vec;

use super::{Entry, Kinds, Plane, ROWS, Slot, WINDOW_WIDTH, Window, World};
use crate::geometry::Bounds;
use crate::hash::{digest, pair};
use crate::{Id, Kind, Point};

const NOBODY: Slot = Id::NOBODY.slot;

/// A window that starts on a cache line.
#[derive(Clone, Copy)]
#[repr(align(64))]
struct Aligned(Window);

#[derive(Default)]
pub(crate) struct Cache {
    /// Indexed by the low bits of a body's slot. Bodies that share a place only lose speed. A body
    /// is always inside its window, so a search for bodies finds the windows near a place.
    windows: Vec<Aligned>,
    /// For each window that has moving things in it, the same without them.
    stills: Vec<Aligned>,
    bodies: usize,
    /// Where things have moved during this call.
    stirred: Option<Bounds>,
    /// Stands for the still scenery. It is a hash of all the changes and not a count of them, so
    /// that a plan from a clone with another history is not mistaken for ours.
    stamp: u64,
}

impl Cache {
    /// The body's window if all in it is up to date, and otherwise [`Window::NOWHERE`].
    #[inline]
    pub(crate) fn current(&self, body: Slot) -> &Window {
        debug_assert!(self.stirred.is_none());
        let window = self.latest(body);
        if window.is_current_for(body) {
            window
        } else {
            &Window::NOWHERE
        }
    }

    /// The body's window with only the still scenery, or else [`Window::NOWHERE`].
    #[inline]
    pub(crate) fn still(&self, body: Slot) -> &Window {
        match self.latest(body) {
            window if window.owner != body => &Window::NOWHERE,
            window if window.has_moving => &self.stills[self.index(body)].0,
            window => window,
        }
    }

    /// Whatever is in the body's place, which is up to date right after a [`World::renew_window`].
    #[inline]
    pub(crate) fn latest(&self, body: Slot) -> &Window {
        (self.windows.get(self.index(body))).map_or(&Window::NOWHERE, |window| &window.0)
    }

    /// Stands for a body in the still scenery as that is now.
    pub(crate) fn key(&self, body: &Entry) -> u64 {
        self.stamp ^ body.fingerprint
    }

    /// Keeps a window that has only the still scenery.
    pub(crate) fn keep(&mut self, body: Slot, window: &Window, is_current: bool) {
        let index = self.place_for(body);
        let kept = &mut self.windows[index].0;
        *kept = *window;
        (kept.owner, kept.current_for) = (body, if is_current { body } else { NOBODY });
    }

    /// Call this when a collider has come from `from`.
    pub(super) fn follow(&mut self, entry: &Entry, from: Point) {
        if entry.kind != Kind::Body && entry.position != from {
            let swept = entry.placed().frame.union(entry.shape.at(from).frame);
            self.stirred = Some(self.stirred.map_or(swept, |area| area.union(swept)));
        }
        if !self.latest(entry.id.slot).has(entry.own_position()) {
            self.forget(entry.id.slot);
        }
    }

    pub(super) fn add_body(&mut self) {
        self.bodies += 1;
    }

    pub(super) fn remove_body(&mut self) {
        self.bodies -= 1;
    }

    fn forget(&mut self, body: Slot) {
        if let Some(window) = self.owned_by(body) {
            (window.owner, window.current_for) = (NOBODY, NOBODY);
        }
    }

    #[inline]
    fn owned_by(&mut self, body: Slot) -> Option<&mut Window> {
        let index = self.index(body);
        Some(&mut self.windows.get_mut(index)?.0).filter(|window| window.owner == body)
    }

    #[inline]
    fn index(&self, body: Slot) -> usize {
        body as usize & self.windows.len().wrapping_sub(1)
    }

    #[inline]
    fn place_for(&mut self, body: Slot) -> usize {
        if self.windows.len() < self.bodies {
            self.make_room();
        }
        self.index(body)
    }

    #[cold]
    fn make_room(&mut self) {
        (self.windows).resize(self.bodies.next_power_of_two(), Aligned(Window::NOWHERE));
    }
}

impl World {
    /// Whether it has anything that moves and could be in a window. A plain body is only in those
    /// of solid bodies.
    #[inline]
    pub(crate) fn has_moving(&self) -> bool {
        self.grid.has_any(Kinds::STIRRING)
    }

    /// What could stop `body` at `at` on its way to `there`, which is the same place or the next.
    /// Its last window usually rules out the still scenery.
    #[inline]
    pub(crate) fn suspects(&self, body: &Entry, at: Point, there: Point) -> Kinds {
        let window = self.cache.still(body.id.slot);
        let [at, there] = [at, there].map(|it| body.axes().to_own(it));
        let is_out_of = |plane: &Plane, at| {
            let (x, row) = window.offset(at);
            window.has(at) && plane[x as usize] >> row & 1 == 0
        };
        // A ghost may be in another shape than its body.
        let is_clear = is_out_of(&window.blocked, there)
            && (there.y <= at.y || is_out_of(&window.on_one_way, at))
            && (at == there || !window.has_gates)
            && self.entries[body.id.slot].fingerprint == body.fingerprint;
        if is_clear { Kinds::MOVING } else { Kinds::ALL }
    }

    /// Has `fill` bring a body's window up to date in place. That gets it with only the still
    /// scenery, or else with no positions, and a place for a copy of it so. The cache is empty
    /// meanwhile.
    #[inline]
    pub(crate) fn renew_window(
        &mut self,
        slot: Slot,
        fill: impl FnOnce(&Self, &mut Window, Option<&mut Window>),
    ) {
        let index = self.cache.place_for(slot);
        if self.cache.stills.len() < self.cache.windows.len() && self.has_moving() {
            (self.cache.stills).resize(self.cache.windows.len(), Aligned(Window::NOWHERE));
        }
        let mut windows = core::mem::take(&mut self.cache.windows);
        let mut stills = core::mem::take(&mut self.cache.stills);
        let window = &mut windows[index].0;
        if window.owner != slot {
            window.corner = Window::NOWHERE.corner;
        } else if window.has_moving {
            *window = stills[index].0;
        }
        fill(
            self,
            window,
            stills.get_mut(index).map(|still| &mut still.0),
        );
        (window.owner, window.current_for) = (slot, slot);
        (self.cache.windows, self.cache.stills) = (windows, stills);
    }

    /// Call this at the end of any call that has placed a collider.
    #[inline]
    pub(crate) fn outdate_stirred(&mut self) {
        if let Some(area) = self.cache.stirred {
            self.cache.stirred = None;
            self.outdate_windows(area, false);
        }
    }

    /// Call this when a collider has come to or changed in `area`, or unless it `remains`, before
    /// it leaves there.
    pub(super) fn outdate(&mut self, slot: Slot, area: Bounds, remains: bool) {
        let (entry, is_still) = (&self.entries[slot], self.grid.is(slot, Kinds::STILL));
        if is_still {
            let position = pair(entry.position.x, entry.position.y);
            let settings = entry.fingerprint ^ u64::from(remains);
            self.cache.stamp = digest([self.cache.stamp, position, settings]);
        }
        self.cache.forget(slot);
        if entry.kind != Kind::Body {
            // A one-way's surface depends on the pixels beside it.
            self.outdate_windows(area.grown(1, 1), is_still);
        }
    }

    /// Outdates what moves in the windows that `area` touches, or all of them if it `is_still`
    /// scenery that has changed.
    #[inline(never)]
    fn outdate_windows(&mut self, area: Bounds, is_still: bool) {
        if self.cache.windows.is_empty() {
            return;
        }
        let across = if self.has_turned_bodies {
            ROWS
        } else {
            WINDOW_WIDTH as i32
        };
        (self.grid).visit(Kinds::BODIES, area.grown(across, ROWS), |slot| {
            if let Some(window) = self.cache.owned_by(slot)
                && (is_still || window.is_current_for(slot))
                && window.area(&self.entries[slot]).overlaps(area)
            {
                window.current_for = NOBODY;
                if is_still {
                    window.owner = NOBODY;
                }
            }
        });
    }
}

/// Most clones are snapshots that never move again, so a clone starts with no windows.
impl Clone for Cache {
    fn clone(&self) -> Self {
        Self {
            windows: Vec::new(),
            stills: Vec::new(),
            ..*self
        }
    }
}
