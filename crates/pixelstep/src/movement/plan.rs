//! Committing what a ghost did.

use alloc::{borrow::Cow, boxed::Box, sync::Arc, vec::Vec};
use core::fmt;

use super::ghost::{Ghost, State};
use crate::world::{Motion, Slot, Spot, Window};
use crate::{Error, Id, Point, Side, World};

/// What a [`Ghost`] did, ready for [`World::commit`].
#[derive(Clone)]
pub struct Plan {
    body: Id,
    position: Point,
    motion: Motion,
    moved_at: [u64; 2],
    drop_began: Option<Arc<Vec<Spot>>>,
    down: Side,
    /// Only if it did more than move.
    state: Option<Box<State<'static>>>,
    /// Only if it has a new one, with the [key](crate::world::Cache::key) that it was filled under.
    window: Option<Box<(Window, u64)>>,
}

impl State<'_> {
    fn into_owned(self) -> State<'static> {
        State {
            body: Cow::Owned(self.body.into_owned()),
            anchor: self.anchor,
            has_new_shape: self.has_new_shape,
            has_new_rules: self.has_new_rules,
            has_new_down: self.has_new_down,
            has_new_anchor: self.has_new_anchor,
        }
    }

    #[inline(always)]
    fn has_more_than_moved(&self) -> bool {
        self.has_new_shape | self.has_new_rules | self.has_new_down | self.has_new_anchor
    }
}

impl Ghost<'_> {
    /// Lets go of the world, so that it can be changed.
    #[inline]
    pub fn into_plan(self) -> Plan {
        let (state, body) = (&self.state, &self.state.body);
        Plan {
            body: body.id,
            position: body.position,
            motion: body.motion,
            moved_at: body.moved_at,
            drop_began: (body.drop_began.clone()).filter(|_| body.motion.follows_drop),
            down: body.down,
            window: match self.window {
                Cow::Owned(window) if !window.has_moving => {
                    Some(Box::new((window, self.world.cache.key(body))))
                }
                _ => None,
            },
            state: state
                .has_more_than_moved()
                .then(|| Box::new(state.clone().into_owned())),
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
    pub fn commit(&mut self, plan: &Plan) -> Result<(), Error> {
        self.body(plan.body)?;
        if let Some(state) = &plan.state {
            self.commit_rest(state);
        }
        let (body, mut motion) = (&self.entries[plan.body.slot], plan.motion);
        if body.down != plan.down {
            motion.turn();
        }
        if let Some((window, key)) = plan.window.as_deref()
            && *key == self.cache.key(body)
        {
            let is_current = !self.has_moving();
            self.cache.keep(plan.body.slot, window, is_current);
        }
        self.commit_move(plan.body.slot, plan.position, motion);
        self.commit_past(plan.body.slot, plan.moved_at, &plan.drop_began);
        Ok(())
    }

    /// Does something to a ghost of a body, and commits it unless that fails. This makes several
    /// changes all or nothing.
    #[cfg_attr(not(pixelstep_small), inline(always))]
    pub fn with_ghost<T>(
        &mut self,
        body: Id,
        act: impl FnOnce(&mut Ghost) -> Result<T, Error>,
    ) -> Result<T, Error> {
        let entry = self.body(body)?;
        let heading = entry.axes().to_own(entry.motion.velocity.to_bits());
        let mut changed = None;
        let result = self.with_window(
            body.slot,
            heading,
            #[inline(always)]
            |world, body, kept, _| {
                let mut ghost = world.ghost_of(body, kept, true);
                let result = act(&mut ghost)?;
                if matches!(ghost.state.body, Cow::Owned(_)) || ghost.state.has_new_anchor {
                    changed = Some(ghost.state.into_owned());
                } else {
                    // It owns nothing, which its drop would take a call to find out.
                    core::mem::forget(ghost.state);
                }
                Ok(result)
            },
        )?;
        if let Some(state) = changed {
            self.commit_rest(&state);
            self.commit_move(body.slot, state.body.position, state.body.motion);
            self.commit_past(body.slot, state.body.moved_at, &state.body.drop_began);
        }
        Ok(result)
    }

    fn commit_past(&mut self, slot: Slot, moved_at: [u64; 2], drop: &Option<Arc<Vec<Spot>>>) {
        self.clock = self.clock.max(moved_at[0]);
        let body = &mut self.entries[slot];
        (body.moved_at, body.drop_began) = (moved_at, drop.clone());
    }

    #[inline(never)]
    fn commit_rest(&mut self, state: &State) {
        let (body, slot) = (&state.body, state.body.id.slot);
        if state.has_new_shape {
            self.reframe(slot, |entry| entry.take_shape_of(body));
        }
        if state.has_new_down {
            self.set_down(body.id, body.down).ok();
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
