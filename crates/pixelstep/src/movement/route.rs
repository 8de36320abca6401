//! The route that a body's move takes.
//!
//! Every move is first made by [`step`], which changes nothing. It is tried on the body's kept
//! window, and made on a view that refills if it asks about anything else. Both give the same
//! result. If that shows that the body may have pushed or carried another, the world makes the
//! move again in a crowd.

use alloc::borrow::Cow;

use super::mover::Solo;
use super::travel::{Request, travel};
use crate::fixed::PIXEL;
use crate::geometry::Bounds;
use crate::view::View;
use crate::world::{Entry, Kinds, Motion, Window};
use crate::{Error, Kind, Moved, Point, Velocity, World};

/// What a move leaves, beside its report.
pub(super) struct Outcome {
    pub motion: Motion,
    /// Whether it can have pushed or carried nothing.
    pub is_alone: bool,
}

/// Works out a move with everything else staying put, and fills in a default `moved`. It leaves in
/// `window` the last one that it needed.
#[inline(always)]
pub(super) fn step(
    world: &World,
    body: &Entry,
    (window, fits): (&mut Cow<Window>, bool),
    request: &Request,
    moved: &mut Moved,
) -> Outcome {
    let kept = match fits && !request.is_straight {
        true => on_kept_window(world, body, window, request, moved),
        false => None,
    };
    let mut outcome = match kept {
        Some(outcome) => outcome,
        None => on_refilling_view(world, body, window.to_mut(), request, moved),
    };
    if body.kind != Kind::Body || !world.attachments.is_empty() {
        let kept = match *window {
            Cow::Borrowed(kept) => Some(kept),
            Cow::Owned(_) => None,
        };
        outcome.is_alone &= !has_company(world, body, request, kept);
    }
    outcome
}

#[inline(always)]
fn on_kept_window(
    world: &World,
    body: &Entry,
    window: &Window,
    request: &Request,
    moved: &mut Moved,
) -> Option<Outcome> {
    let mut view = View::fixed(world, body, window)?;
    view.heading = request.heading(body.axes());
    let outcome = alone(&mut view, request, moved);
    view.is_sure().then_some(outcome)
}

#[inline(never)]
fn on_refilling_view(
    world: &World,
    body: &Entry,
    window: &mut Window,
    request: &Request,
    moved: &mut Moved,
) -> Outcome {
    let mut view = View::new(world, body, window);
    view.is_straight = request.is_straight;
    (view.heading, *moved) = (request.heading(body.axes()), Moved::default());
    alone(&mut view, request, moved)
}

#[inline(always)]
fn alone<const FIXED: bool>(
    view: &mut View<FIXED>,
    request: &Request,
    moved: &mut Moved,
) -> Outcome {
    let mut solo = Solo::new(view);
    Outcome {
        motion: travel(&mut solo, request, moved),
        is_alone: !solo.may_have_pushed,
    }
}

/// Whether a body could take another along, or is solid and could meet a plain one.
#[inline(never)]
fn has_company(world: &World, body: &Entry, request: &Request, kept: Option<&Window>) -> bool {
    if world.attachments.is_anchor(body.id.slot) {
        return true;
    }
    let frame = body.placed().frame;
    let area = match kept {
        _ if body.kind == Kind::Body => return false,
        // Those beside it or on it do not matter to a body that rests, as most crates do.
        Some(window) if rests(world, body, request, window) => frame.towards(body.down, 1),
        _ => request.reach(body, frame),
    };
    world.any_near(
        body,
        Kinds::BODIES,
        area.union(frame.edge(body.down.opposite())),
        |_| true,
    )
}

/// Whether the window shows that a body is only pressed on to a floor that it cannot slip off.
fn rests(world: &World, body: &Entry, request: &Request, window: &Window) -> bool {
    let [across, along] = request.heading(body.axes());
    // Near the end of the range, a move in a crowd is refused, and this must be too.
    let is_far_from_end = body
        .position
        .offset(body.position.x, body.position.y)
        .checked()
        .is_ok();
    (across == 0 && along >= 0 && is_far_from_end && !world.has_turned_bodies)
        && View::fixed(world, body, window)
            .is_some_and(|mut view| view.stands_firm(view.start()) && view.is_sure())
}

impl Request {
    #[inline(always)]
    pub(super) fn new(
        world: &World,
        body: &Entry,
        velocity: Velocity,
        is_straight: bool,
    ) -> Result<Self, Error> {
        let has_belt = world.has_belts && !is_straight;
        Ok(Self {
            velocity: velocity.checked()?,
            belt: if has_belt { world.belt_under(body) } else { 0 },
            is_straight,
        })
    }

    /// A move in a crowd cannot be taken back, so it is refused if it could leave the range at all.
    pub(super) fn check_range(&self, body: &Entry) -> Result<(), Error> {
        let range = self.reach(body, Bounds::pixel(body.position));
        Point::new(range.left, range.top).checked()?;
        Point::new(range.right, range.bottom).checked().map(drop)
    }

    /// The same for a move in several legs, which may go so far in any direction.
    pub(super) fn check_range_of_legs(body: &Entry, distance: i64) -> Result<(), Error> {
        let reach = (distance / PIXEL + 256) as i32 * (2 + body.rules.walking_reach());
        let Point { x, y } = body.position;
        Point::new(x.abs() + 2 * reach, y.abs() + 2 * reach)
            .checked()
            .map(drop)
    }

    /// `start`, grown by the farthest that this move could take the body, and by as far as it looks
    /// from there.
    fn reach(&self, body: &Entry, start: Bounds) -> Bounds {
        let (axes, rules) = (body.axes(), body.rules);
        let pixels = |fraction: i64, speed: i32| {
            ((fraction.abs() + i64::from(speed).abs()) / PIXEL) as i32 + 1
        };
        let [fraction_x, fraction_y] = axes.to_own(body.motion.fraction);
        let [x, y] = self.heading(axes);
        let (across, along) = (pixels(fraction_x, x), pixels(fraction_y, y));
        let nudge = i32::from((rules.corner_nudge.max(rules.side_nudge)).max(rules.fall_nudge));
        let slide = if rules.is_top_down() {
            rules.slope_max.into()
        } else {
            1
        };
        let [dx, dy] = axes.to_world([
            across + along * slide + nudge + 2,
            along + (across + 2) * rules.walking_reach() + nudge + 2,
        ]);
        start.grown(dx.abs(), dy.abs())
    }
}
