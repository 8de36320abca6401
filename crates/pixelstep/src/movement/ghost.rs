//! A body outside its world: moves that change nothing until they are committed.

use core::fmt;

use super::body::move_alone;
use super::report::Moved;
use crate::view::View;
use crate::world::{Entry, Footing, Motion, Window};
use crate::{Collider, Error, Id, Point, Rules, Velocity, World};

/// A copy of one body that moves through a world without changing it.
///
/// Use one to look ahead, or to move many bodies on several threads. It is small and cheap to
/// clone. To it, everything else stays put: it does not push or carry, so a crate stops it. Unless
/// that [matters](Self::moves_alone), its moves give exactly what the world's would.
///
/// ```
/// use pixelstep::{Collider, Shape, World};
///
/// let mut world = World::new();
/// let ground = world.add(Collider::solid(Shape::rect(100, 8)?).at((0, 50)))?;
/// let hero = world.add(Collider::body(Shape::rect(8, 12)?))?;
///
/// // Where would this fall end?
/// let mut ghost = world.ghost(hero)?;
/// while ghost.move_body((1, 4))?.floor != Some(ground) {}
/// assert_eq!((ghost.position(), world.position(hero)?), ((10, 38).into(), (0, 0).into()));
///
/// // Make it so.
/// world.commit(&ghost.into_plan())?;
/// assert_eq!(world.position(hero)?, (10, 38).into());
/// # Ok::<(), pixelstep::Error>(())
/// ```
#[derive(Clone)]
pub struct Ghost<'w> {
    pub(crate) world: &'w World,
    pub(crate) plan: Plan,
}

/// What a [`Ghost`] did, ready for [`World::commit`].
#[derive(Clone)]
pub struct Plan {
    pub(crate) body: Entry,
    pub(crate) anchor: Option<Id>,
    has_new_shape: bool,
    has_new_rules: bool,
    has_new_anchor: bool,
    window: Window,
}

impl World {
    /// A [`Ghost`] of a body, as that is now.
    #[inline]
    pub fn ghost(&self, body: Id) -> Result<Ghost<'_>, Error> {
        let plan = Plan {
            body: self.body(body)?.clone(),
            anchor: self.attachments.anchor_of(body.slot),
            has_new_shape: false,
            has_new_rules: false,
            has_new_anchor: false,
            window: Window::NOWHERE,
        };
        Ok(Ghost { world: self, plan })
    }

    /// Puts a body where its ghost ended, with the ghost's fraction, velocity and floor. If the
    /// ghost's shape, rules or attachment were changed, the body gets those too.
    ///
    /// Nothing is pushed, carried or checked. Plain bodies do not notice each other, so any number
    /// of them can be planned at once and committed in any order. If something solid has moved
    /// since the ghost was made, the body can end inside it.
    pub fn commit(&mut self, plan: &Plan) -> Result<(), Error> {
        let Plan { body, .. } = plan;
        let slot = self.body(body.id)?.id.slot;
        if plan.has_new_shape || plan.has_new_rules || plan.has_new_anchor {
            self.commit_changes(plan)?;
        }
        let entry = self.place(slot, body.position);
        entry.motion = body.motion;
        if entry.down != body.down {
            entry.motion.turn();
        }
        if plan.window.key.is_some() && entry.has_same_view_as(body) {
            self.cache.keep(&plan.window);
        }
        Ok(())
    }

    #[inline(never)]
    fn commit_changes(&mut self, plan: &Plan) -> Result<(), Error> {
        let id = plan.body.id;
        if plan.has_new_shape {
            self.replace(self.entries[id.slot].with_shape(plan.body.shape.clone())?);
        }
        if plan.has_new_rules {
            self.entries[id.slot].rules = plan.body.rules;
        }
        if plan.has_new_anchor {
            let anchor = plan.anchor.filter(|&anchor| self.contains(anchor));
            self.attachments.set(id.slot, anchor);
        }
        Ok(())
    }

    /// Does something to a ghost, and commits it unless that fails.
    pub(super) fn with_ghost<T>(
        &mut self,
        body: Id,
        act: impl FnOnce(&mut Ghost) -> Result<T, Error>,
    ) -> Result<T, Error> {
        let mut ghost = self.ghost(body)?;
        let result = act(&mut ghost)?;
        self.commit(&ghost.into_plan()).map(|()| result)
    }
}

impl<'w> Ghost<'w> {
    /// The world that it is in. The body is still there, as it was.
    #[inline]
    pub fn world(&self) -> &'w World {
        self.world
    }

    /// The body that it is a copy of.
    #[inline]
    pub fn body(&self) -> Id {
        self.plan.body.id
    }

    /// The body as the ghost has it now.
    #[inline]
    pub fn collider(&self) -> &Collider {
        &self.plan.body
    }

    /// Where it is.
    #[inline]
    pub fn position(&self) -> Point {
        self.plan.body.position
    }

    /// As [`World::move_body`].
    #[inline]
    pub fn move_body(&mut self, velocity: impl Into<Velocity>) -> Result<Moved, Error> {
        self.make_move(velocity.into(), false)
    }

    /// As [`World::move_straight`].
    pub fn move_straight(&mut self, velocity: impl Into<Velocity>) -> Result<Moved, Error> {
        self.make_move(velocity.into(), true)
    }

    /// Whether this move is out of reach of every body that it could push or carry. If it is not,
    /// [`World::move_body`] may give another result than the ghost does. If this gives
    /// `Ok(false)`, the world will not refuse that move.
    #[inline]
    pub fn moves_alone(&self, velocity: impl Into<Velocity>) -> Result<bool, Error> {
        let request = self
            .world
            .request(&self.plan.body, velocity.into(), false)?;
        self.world.moves_alone(&self.plan.body, request)
    }

    /// As [`World::drop_through`].
    pub fn drop_through(&mut self) -> bool {
        let mut view = self.view();
        let drops = view.can_drop(view.start());
        if drops {
            let motion = &mut self.plan.body.motion;
            (motion.dropping, motion.footing) = (true, Footing::Airborne);
        }
        drops
    }

    /// As [`World::teleport`].
    pub fn teleport(&mut self, position: impl Into<Point>) -> Result<(), Error> {
        self.plan.body.position = position.into().checked()?;
        self.plan.body.motion = Motion::default();
        self.detach();
        Ok(())
    }

    /// As [`World::set_rules`].
    pub fn set_rules(&mut self, rules: Rules) {
        (self.plan.body.rules, self.plan.has_new_rules) = (rules, true);
    }

    /// As [`World::attach`].
    pub fn attach(&mut self, to: Id) -> Result<(), Error> {
        self.world.check_attach(self.body(), to)?;
        (self.plan.anchor, self.plan.has_new_anchor) = (Some(to), true);
        Ok(())
    }

    /// As [`World::detach`].
    #[inline]
    pub fn detach(&mut self) {
        self.plan.has_new_anchor |= self.plan.anchor.take().is_some();
    }

    /// As [`World::attached_to`].
    #[inline]
    pub fn attached_to(&self) -> Option<Id> {
        self.plan.anchor
    }

    /// Lets go of the world, so that it can be changed.
    #[inline]
    pub fn into_plan(self) -> Plan {
        self.plan
    }

    fn make_move(&mut self, velocity: Velocity, is_straight: bool) -> Result<Moved, Error> {
        let request = self.world.request(&self.plan.body, velocity, is_straight)?;
        let mut moved = Moved::default();
        self.plan.body.motion = move_alone(&mut self.view(), request, &mut moved)?;
        self.plan.body.position = moved.position;
        Ok(moved)
    }

    /// Becomes `body`, which is itself in another shape.
    pub(super) fn become_reshaped(&mut self, body: Entry) {
        (self.plan.body, self.plan.has_new_shape) = (body, true);
        self.plan.window = Window::NOWHERE;
    }

    #[inline]
    pub(crate) fn view(&mut self) -> View<'_> {
        let mut view = View::new(self.world, &self.plan.body, &mut self.plan.window);
        view.may_reuse = !self.plan.has_new_shape;
        view
    }
}

impl fmt::Debug for Ghost<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Ghost").field(&self.plan).finish()
    }
}

impl fmt::Debug for Plan {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        (f.debug_struct("Plan"))
            .field("body", &self.body.id)
            .field("collider", &self.body.collider)
            .finish_non_exhaustive()
    }
}
