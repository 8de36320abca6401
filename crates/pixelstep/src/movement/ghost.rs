//! A body outside its world: moves that change nothing until they are committed.

use alloc::borrow::Cow;
use core::fmt;

use super::alone::{move_otherwise, move_usually};
use super::report::Moved;
use crate::view::{Fit, Probe, View, fill_for_move, has_moving};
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
    pub(crate) state: State,
    /// The world's, until the ghost needs another.
    pub(crate) window: Cow<'w, Window>,
}

/// What a ghost has of its own.
#[derive(Clone)]
pub(crate) struct State {
    pub body: Entry,
    pub anchor: Option<Id>,
    pub has_new_shape: bool,
    pub has_new_rules: bool,
    pub has_new_anchor: bool,
}

impl World {
    /// A [`Ghost`] of a body, as that is now.
    #[inline(always)]
    pub fn ghost(&self, body: Id) -> Result<Ghost<'_>, Error> {
        Ok(self.ghost_of(self.body(body)?))
    }

    #[inline(always)]
    pub(super) fn ghost_of(&self, body: &Entry) -> Ghost<'_> {
        // With moving things to add, the first question fetches it.
        let window = if has_moving(self) {
            &Window::NOWHERE
        } else {
            self.cache.window(body)
        };
        Ghost {
            world: self,
            state: State {
                anchor: self.attachments.anchor_of(body.id.slot),
                body: body.clone(),
                has_new_shape: false,
                has_new_rules: false,
                has_new_anchor: false,
            },
            window: Cow::Borrowed(window),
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
    #[inline(always)]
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
        let (world, body, velocity) = (self.world, &self.state.body, velocity.into().checked()?);
        Ok(
            !world.has_crowds()
                || world.moves_alone(body, world.request(body, velocity, false)?)?,
        )
    }

    /// As [`World::drop_through`].
    pub fn drop_through(&mut self) -> bool {
        let mut view = self.view();
        let drops = view.can_drop(view.start());
        if drops {
            let motion = &mut self.state.body.motion;
            (motion.dropping, motion.footing) = (true, Footing::Airborne);
        }
        drops
    }

    /// As [`World::teleport`].
    pub fn teleport(&mut self, position: impl Into<Point>) -> Result<(), Error> {
        self.state.body.position = position.into().checked()?;
        self.state.body.motion = Motion::default();
        self.detach();
        Ok(())
    }

    /// As [`World::set_rules`].
    pub fn set_rules(&mut self, rules: Rules) {
        (self.state.body.rules, self.state.has_new_rules) = (rules, true);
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

    #[inline(always)]
    fn make_move(&mut self, velocity: Velocity, is_straight: bool) -> Result<Moved, Error> {
        let mut moved = Moved::default();
        self.make_move_into(velocity, is_straight, &mut moved)?;
        Ok(moved)
    }

    #[inline(never)]
    fn make_move_into(
        &mut self,
        velocity: Velocity,
        is_straight: bool,
        moved: &mut Moved,
    ) -> Result<(), Error> {
        let request = self
            .world
            .request(&self.state.body, velocity, is_straight)?;
        let (world, body) = (self.world, &mut self.state.body);
        let heading = request.heading(body.axes());
        let fit = Fit::of(&self.window, body, heading);
        if fit == Fit::InNewWindow {
            fill_for_move(world, body, heading, &mut self.window);
        }
        if fit != Fit::Nowhere
            && let Some(motion) = move_usually(world, body, &self.window, &request, moved)
        {
            (body.position, body.motion) = (moved.position.checked()?, motion);
            return Ok(());
        }
        let motion = move_otherwise(world, body, &mut self.window, fit, request, moved);
        (body.position, body.motion) = (moved.position.checked()?, motion);
        Ok(())
    }

    /// What is at a position in the world's axes.
    #[inline(always)]
    pub(crate) fn probe(&mut self, position: Point) -> Probe {
        let at = self.state.body.axes().to_own(position);
        loop {
            match Probe::within(&self.window, at, self.state.body.motion.dropping) {
                Some(probe) => return probe,
                None => self.move_window(at),
            }
        }
    }

    #[cold]
    fn move_window(&mut self, at: Point) {
        self.view().probe(at);
    }

    /// Becomes `body`, which is itself in another shape.
    pub(super) fn become_reshaped(&mut self, body: Entry) {
        (self.state.body, self.state.has_new_shape) = (body, true);
        self.window = Cow::Borrowed(&Window::NOWHERE);
    }

    #[inline(always)]
    pub(crate) fn view(&mut self) -> View<'_> {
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
