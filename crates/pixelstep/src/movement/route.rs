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
use crate::hint::seldom;
use crate::view::{Column, View};
use crate::world::{Entry, Kinds, Motion, Window};
use crate::{Error, Kind, Moved, Point, Velocity, World};

/// Whom a move concerns.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Company {
    /// A plain body has stayed in its window, and is in no other that is kept up to date.
    Unseen,
    Alone,
    /// It may have pushed or carried another.
    Crowd,
}

/// Works out a move with everything else staying put, and fills in `moved`. It leaves in `window`
/// the last one that it needed.
#[cfg_attr(not(pixelstep_small), inline(always))]
#[cfg_attr(pixelstep_small, inline(never), optimize(speed))]
pub(super) fn step(
    world: &World,
    body: &Entry,
    (window, fits): (&mut Cow<Window>, bool),
    request: &Request,
    moved: &mut Moved,
) -> (Motion, Company) {
    let (motion, mut company) = 'route: {
        if fits
            && !request.is_straight
            && let Some(mut view) = View::fixed(world, body, window)
        {
            let outcome = alone(&mut view, request, moved, Company::Unseen);
            if view.is_sure() {
                break 'route outcome;
            }
        }
        seldom();
        on_refilling_view(world, body, window.to_mut(), request, moved)
    };
    if (body.kind != Kind::Body || !world.attachments.is_empty()) && company != Company::Crowd {
        seldom();
        let kept = match *window {
            Cow::Borrowed(kept) => Some(kept),
            Cow::Owned(_) => None,
        };
        company = match has_company(world, body, request, moved.position, kept) {
            true => Company::Crowd,
            false => Company::Alone,
        };
    }
    (motion, company)
}

#[inline(never)]
fn on_refilling_view(
    world: &World,
    body: &Entry,
    window: &mut Window,
    request: &Request,
    moved: &mut Moved,
) -> (Motion, Company) {
    let mut view = View::new(world, body, window);
    view.is_straight = request.is_straight;
    alone(&mut view, request, moved, Company::Alone)
}

#[inline(always)]
fn alone<const FIXED: bool>(
    view: &mut View<FIXED>,
    request: &Request,
    moved: &mut Moved,
    usually: Company,
) -> (Motion, Company) {
    view.heading = request.heading(view.axes);
    let mut solo = Solo::new(view);
    let motion = travel(&mut solo, request, moved);
    (
        motion,
        if solo.may_have_pushed {
            Company::Crowd
        } else {
            usually
        },
    )
}

/// Whether a body that has gone to `end` could take another along, or is solid and could meet a
/// plain one.
#[inline(never)]
fn has_company(
    world: &World,
    body: &Entry,
    request: &Request,
    end: Point,
    kept: Option<&Window>,
) -> bool {
    if world.attachments.is_anchor(body.id.slot) {
        return true;
    }
    let (frame, axes) = (body.placed().frame, body.axes());
    let area = match kept {
        _ if body.kind == Kind::Body => return false,
        _ if !only_falls(world, body, request) => request.reach(body, frame),
        // Those beside it or on it do not matter to a body that stands firm, as most crates do.
        Some(kept) if stands_firm(world, body, kept) => frame.union(frame.towards(body.down, 1)),
        _ => {
            // It slides no farther than it falls, and looks a slope's worth round where it lands.
            let fallen = axes.to_own(end.minus(body.position)).y;
            let [dx, dy] = axes.to_world([fallen + 1, i32::from(body.rules.slope_max) + 1]);
            (frame.union(body.shape.at(end).frame)).grown(dx.abs(), dy.abs())
        }
    };
    world.any_near(body, Kinds::BODIES, area, |_| true)
}

fn only_falls(world: &World, body: &Entry, request: &Request) -> bool {
    let ([across, along], Point { x, y }) = (request.heading(body.axes()), body.position);
    // Near the end of the range, a move in a crowd is refused, and this must be too.
    let is_far_from_end = body.position.offset(x, y).checked().is_ok();
    (across == 0 && along >= 0 && is_far_from_end && !world.has_turned_bodies)
        && (body.rules.fall_nudge == 0 && !body.rules.is_top_down())
}

fn stands_firm(world: &World, body: &Entry, window: &Window) -> bool {
    View::fixed(world, body, window).is_some_and(|mut view| {
        let at = view.start();
        view.probe(at).is(Column::held) && view.has_ground_beside(at) && view.is_sure()
    })
}

impl Request {
    #[cfg_attr(not(pixelstep_small), inline(always))]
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
