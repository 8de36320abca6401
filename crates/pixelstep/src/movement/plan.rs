//! Committing what a ghost did.

use alloc::{borrow::Cow, boxed::Box};
use core::fmt;

use super::ghost::{Ghost, State};
use crate::view::has_moving;
use crate::world::{Motion, Window};
use crate::{Error, Id, Point, Side, World};

/// What a [`Ghost`] did, ready for [`World::commit`].
#[derive(Clone)]
pub struct Plan {
    body: Id,
    position: Point,
    motion: Motion,
    down: Side,
    /// Only if it did more than move.
    state: Option<Box<State>>,
    /// Only if it has a new one.
    window: Option<Box<Window>>,
}

impl State {
    #[inline(always)]
    fn has_more_than_moved(&self) -> bool {
        self.has_new_shape | self.has_new_rules | self.has_new_anchor
    }
}

impl Ghost<'_> {
    /// Lets go of the world, so that it can be changed.
    #[inline(always)]
    pub fn into_plan(self) -> Plan {
        let (state, body) = (&self.state, &self.state.body);
        Plan {
            body: body.id,
            position: body.position,
            motion: body.motion,
            down: body.down,
            window: match self.window {
                Cow::Owned(window) if window.is_worth_keeping => Some(Box::new(window)),
                _ => None,
            },
            state: state.has_more_than_moved().then(|| Box::new(state.clone())),
        }
    }
}

impl World {
    /// Puts a body where its ghost ended, with the ghost's fraction, velocity and floor. If the
    /// ghost's shape, rules or attachment were changed, the body gets those too.
    ///
    /// Nothing is pushed, carried or checked. Plain bodies do not notice each other, so any number
    /// of them can be planned at once and committed in any order. If something solid has moved
    /// since the ghost was made, the body can end inside it.
    #[inline(always)]
    pub fn commit(&mut self, plan: &Plan) -> Result<(), Error> {
        self.body(plan.body)?;
        if let Some(state) = &plan.state {
            self.commit_rest(state);
        }
        if let Some(window) = &plan.window {
            self.cache.keep(plan.body.slot, window);
        }
        let entry = self.place(plan.body.slot, plan.position);
        entry.motion = plan.motion;
        if entry.down != plan.down {
            entry.motion.turn();
        }
        Ok(())
    }

    /// Does something to a ghost of a body, and commits it unless that fails. This makes several
    /// changes all or nothing, and is quicker than a [`ghost`](Self::ghost) and a
    /// [`commit`](Self::commit) of your own.
    #[inline(always)]
    pub fn with_ghost<T>(
        &mut self,
        body: Id,
        act: impl FnOnce(&mut Ghost) -> Result<T, Error>,
    ) -> Result<T, Error> {
        let mut entry = self.body(body)?;
        if has_moving(self) {
            let heading = entry.axes().to_own(entry.motion.velocity.to_bits());
            self.prepare_window(body.slot, heading);
            entry = &self.entries[body.slot];
        }
        let mut ghost = self.ghost_of(entry);
        let result = act(&mut ghost)?;
        let (position, motion) = (ghost.position(), ghost.state.body.motion);
        if ghost.state.has_more_than_moved() {
            let state = ghost.state;
            self.commit_rest(&state);
        } else if let Cow::Owned(window) = ghost.window
            && window.is_worth_keeping
        {
            self.cache.keep(body.slot, &window);
        }
        self.place(body.slot, position).motion = motion;
        Ok(result)
    }

    #[inline(never)]
    fn commit_rest(&mut self, state: &State) {
        let (body, slot) = (&state.body, state.body.id.slot);
        if state.has_new_shape {
            self.replace(self.entries[slot].with_shape_of(body));
        }
        if state.has_new_rules {
            self.entries[slot].rules = body.rules;
        }
        if state.has_new_anchor {
            let anchor = state.anchor.filter(|&anchor| self.contains(anchor));
            self.attachments.set(slot, anchor);
        }
    }
}

impl fmt::Debug for Plan {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        (f.debug_struct("Plan"))
            .field("body", &self.body)
            .field("position", &self.position)
            .finish_non_exhaustive()
    }
}
