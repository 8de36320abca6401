//! A body outside its world: moves that change nothing until they are committed.

use alloc::borrow::Cow;
use core::fmt;

use super::report::Moved;
use super::route::{Company, step};
use super::travel::Request;
use crate::view::{Column, Probe, View, fit};
use crate::world::{Entry, Motion, Window};
use crate::{Collider, Error, Id, Kind, Point, Rules, Side, Velocity, World};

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
    pub(crate) state: State<'w>,
    /// The world's, until the ghost needs another.
    pub(crate) window: Cow<'w, Window>,
    /// `Some` only if it is known to be in the window.
    here: Option<Here>,
}

/// What a controller asks on every tick.
#[derive(Clone, Copy)]
pub(crate) struct Here {
    pub is_blocked: bool,
    pub is_held: bool,
}

impl Here {
    #[cfg_attr(not(pixelstep_small), inline(always))]
    fn of(probe: Probe) -> Self {
        Self {
            is_blocked: probe.is(Column::blocked),
            is_held: probe.is(Column::held),
        }
    }
}

/// What a ghost has of its own.
#[derive(Clone)]
pub(crate) struct State<'w> {
    /// The world's, until the ghost changes it.
    pub body: Cow<'w, Entry>,
    pub anchor: Option<Id>,
    pub has_new_shape: bool,
    pub has_new_rules: bool,
    pub has_new_down: bool,
    pub has_new_anchor: bool,
}

impl World {
    /// A [`Ghost`] of a body, as that is now.
    #[cfg_attr(not(pixelstep_small), inline(always))]
    pub fn ghost(&self, body: Id) -> Result<Ghost<'_>, Error> {
        Ok(self.ghost_of(self.body(body)?, self.cache.current(body.slot), false))
    }

    #[cfg_attr(not(pixelstep_small), inline(always))]
    pub(super) fn ghost_of<'w>(
        &'w self,
        body: &'w Entry,
        kept: &'w Window,
        is_inside: bool,
    ) -> Ghost<'w> {
        // A kept window has no plain bodies in it, and those would stop a solid one.
        let is_plain = body.kind == Kind::Body;
        Ghost {
            world: self,
            state: State {
                anchor: self.attachments.anchor_of(body.id.slot),
                body: Cow::Borrowed(body),
                has_new_shape: false,
                has_new_rules: false,
                has_new_down: false,
                has_new_anchor: false,
            },
            window: Cow::Borrowed(if is_plain { kept } else { &Window::NOWHERE }),
            here: (is_plain && is_inside).then(|| Here::of(Probe::of(body, kept))),
        }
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
        self.state.body.id
    }

    /// The body as the ghost has it now.
    #[inline]
    pub fn collider(&self) -> &Collider {
        &self.state.body
    }

    /// Where it is.
    #[inline]
    pub fn position(&self) -> Point {
        self.state.body.position
    }

    /// As [`World::move_body`].
    #[cfg_attr(not(pixelstep_small), inline(always))]
    pub fn move_body(&mut self, velocity: impl Into<Velocity>) -> Result<Moved, Error> {
        let mut moved = Moved::default();
        self.make_move(velocity.into(), false, &mut moved)?;
        Ok(moved)
    }

    /// As [`World::move_straight`].
    pub fn move_straight(&mut self, velocity: impl Into<Velocity>) -> Result<Moved, Error> {
        let mut moved = Moved::default();
        self.make_move(velocity.into(), true, &mut moved)?;
        Ok(moved)
    }

    /// Whether this move can push or carry no other body. If it can, [`World::move_body`] may give
    /// another result than the ghost does.
    pub fn moves_alone(&self, velocity: impl Into<Velocity>) -> Result<bool, Error> {
        (self.clone()).make_move(velocity.into(), false, &mut Moved::default())
    }

    /// As [`World::teleport`].
    pub fn teleport(&mut self, position: impl Into<Point>) -> Result<(), Error> {
        let (position, body) = (position.into().checked()?, self.body_mut());
        (body.position, body.motion) = (position, Motion::default());
        self.detach();
        Ok(())
    }

    /// As [`World::set_rules`].
    pub fn set_rules(&mut self, rules: Rules) {
        self.body_mut().rules = rules;
        self.state.has_new_rules = true;
    }

    /// As [`World::set_down`].
    pub fn set_down(&mut self, down: Side) {
        if down != self.collider().down {
            self.body_mut().set_down(down);
            (self.window, self.state.has_new_down) = (Cow::Borrowed(&Window::NOWHERE), true);
        }
    }

    /// As [`World::attach`].
    pub fn attach(&mut self, to: Id) -> Result<(), Error> {
        self.world.check_attach(self.body(), to)?;
        (self.state.anchor, self.state.has_new_anchor) = (Some(to), true);
        Ok(())
    }

    /// As [`World::detach`].
    #[inline]
    pub fn detach(&mut self) {
        self.state.has_new_anchor |= self.state.anchor.take().is_some();
    }

    /// As [`World::attached_to`].
    #[inline]
    pub fn attached_to(&self) -> Option<Id> {
        self.state.anchor
    }

    /// Returns whether it moved alone.
    pub(super) fn make_move(
        &mut self,
        velocity: Velocity,
        is_straight: bool,
        moved: &mut Moved,
    ) -> Result<bool, Error> {
        let (world, body) = (self.world, &*self.state.body);
        let request = Request::new(world, body, velocity, is_straight)?;
        self.here = None;
        let fits = fit(world, body, request.heading(body.axes()), &mut self.window);
        let window = (&mut self.window, fits);
        let (motion, company) = step(world, body, window, &request, moved);
        let (position, body) = (moved.position.checked()?, self.body_mut());
        (body.position, body.motion) = (position, motion);
        body.note_move(world.clock.max(body.moved_at[0]).saturating_add(1));
        Ok(company != Company::Crowd)
    }

    #[cfg_attr(not(pixelstep_small), inline(always))]
    pub(crate) fn here(&mut self) -> Here {
        self.here.unwrap_or_else(|| self.find_here())
    }

    #[inline(never)]
    fn find_here(&mut self) -> Here {
        let here = Here::of(self.probe(self.position()));
        *self.here.insert(here)
    }

    /// With a window that has the body in it.
    #[cfg_attr(not(pixelstep_small), inline(always))]
    pub(crate) fn surroundings(&mut self) -> (&World, &Entry, &Window) {
        self.here();
        (self.world, &self.state.body, &self.window)
    }

    /// What is at a position in the world's axes.
    #[cfg_attr(not(pixelstep_small), inline(always))]
    pub(crate) fn probe(&mut self, position: Point) -> Probe {
        let at = self.state.body.axes().to_own(position);
        if !self.window.has(at) {
            self.move_window(at);
        }
        let is_dropping = self.state.body.motion.dropping;
        Probe::new(&self.window, at, self.window.offset(at), is_dropping)
    }

    #[cold]
    fn move_window(&mut self, at: Point) {
        self.view().probe(at);
    }

    #[inline]
    pub(super) fn body_mut(&mut self) -> &mut Entry {
        self.here = None;
        self.state.body.to_mut()
    }

    /// Becomes `body`, which is itself in another shape.
    pub(super) fn become_reshaped(&mut self, body: Entry) {
        (self.state.body, self.state.has_new_shape) = (Cow::Owned(body), true);
        (self.window, self.here) = (Cow::Borrowed(&Window::NOWHERE), None);
    }

    #[cfg_attr(not(pixelstep_small), inline(always))]
    pub(crate) fn view(&mut self) -> View<'_> {
        self.here = None;
        let mut view = View::new(self.world, &self.state.body, self.window.to_mut());
        view.heading = view.body.axes().to_own(view.body.motion.velocity.to_bits());
        view
    }
}

impl fmt::Debug for Ghost<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Ghost")
            .field(&self.body())
            .field(self.collider())
            .finish()
    }
}
