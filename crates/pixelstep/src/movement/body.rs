//! Moving a body: a pure function of the world and the body, and then a commit.

use alloc::borrow::Cow;

use super::alone::{move_otherwise, move_usually};
use super::crowd::Leader;
use super::report::Moved;
use super::request::Request;
use super::trail::Trail;
use super::travel::travel;
use crate::fixed::PIXEL;
use crate::geometry::Bounds;
use crate::view::{Fit, add_moving, fill_still, has_moving};
use crate::world::{Entry, Kinds, Slot, Window};
use crate::{Error, Id, Kind, Point, Velocity, World};

impl World {
    /// Moves a body by one tick of `velocity`, following its [`Rules`](crate::Rules): first along
    /// its [down](crate::Collider::with_down), and then across. Gravity is part of the velocity,
    /// and is the caller's to keep.
    ///
    /// ```
    /// use pixelstep::{Collider, Shape, World};
    ///
    /// let mut world = World::new();
    /// let ground = world.add(Collider::solid(Shape::rect(100, 8)?).at((0, 20)))?;
    /// let hero = world.add(Collider::body(Shape::rect(8, 12)?))?;
    /// let moved = world.move_body(hero, (1.5, 30.0))?;
    /// assert_eq!((moved.position, moved.floor), ((1, 8).into(), Some(ground)));
    /// # Ok::<(), pixelstep::Error>(())
    /// ```
    #[inline]
    pub fn move_body(&mut self, id: Id, velocity: impl Into<Velocity>) -> Result<Moved, Error> {
        let mut moved = Moved::default();
        self.make_move(id, velocity.into(), false, &mut moved)?;
        Ok(moved)
    }

    /// Moves a body along the straight line and stops at the first hit, as bullets do. It does not
    /// climb, slide or push, and belts do not take it along. One-ways stop it only on its way
    /// towards their down, and a velocity too small for a pixel is never reported blocked.
    ///
    /// To hit plain bodies, a bullet must be a [solid body](crate::Collider::solid_body). One fired
    /// from inside a wall is [`stuck`](Moved::stuck).
    pub fn move_straight(&mut self, id: Id, velocity: impl Into<Velocity>) -> Result<Moved, Error> {
        let mut moved = Moved::default();
        self.make_move(id, velocity.into(), true, &mut moved)?;
        Ok(moved)
    }

    /// What [`move_body`](Self::move_body) would return, without changing anything. To look more
    /// than one move ahead, use a [`ghost`](Self::ghost).
    ///
    /// Within reach of bodies that it might push or carry, this works on a clone of the world.
    pub fn preview_move(&self, id: Id, velocity: impl Into<Velocity>) -> Result<Moved, Error> {
        let (mut ghost, velocity) = (self.ghost(id)?, velocity.into());
        if ghost.moves_alone(velocity)? {
            ghost.move_body(velocity)
        } else {
            self.clone().move_body(id, velocity)
        }
    }

    /// Lets a body fall through the one-ways under it. Returns false, and changes nothing, unless
    /// one-ways alone hold it.
    ///
    /// The drop ends when the body is clear of them, lands on a solid or moves up.
    pub fn drop_through(&mut self, id: Id) -> Result<bool, Error> {
        self.with_ghost(id, |ghost| Ok(ghost.drop_through()))
    }

    fn make_move(
        &mut self,
        id: Id,
        velocity: Velocity,
        is_straight: bool,
        moved: &mut Moved,
    ) -> Result<(), Error> {
        let mut body = self.body(id)?;
        let request = self.request(body, velocity, is_straight)?;
        if self.has_crowds() && !self.moves_alone(body, request)? {
            self.move_in_crowd(id.slot, request, moved);
            return Ok(());
        }
        let heading = request.heading(body.axes());
        let mut window = self.cache.window(body);
        let fit = Fit::of(window, body, heading);
        if fit == Fit::InNewWindow {
            self.renew_window(id.slot, heading);
            body = &self.entries[id.slot];
            window = self.cache.window(body);
        }
        let mut window = Cow::Borrowed(window);
        if fit == Fit::Nowhere {
            window = Cow::Borrowed(&Window::NOWHERE);
        } else {
            if has_moving(self) {
                add_moving(self, body, window.to_mut());
            }
            if let Some(motion) = move_usually(self, body, &window, &request, moved) {
                self.place(id.slot, moved.position.checked()?).motion = motion;
                return Ok(());
            }
        }
        let motion = move_otherwise(self, body, &mut window, fit, request, moved);
        if window.is_worth_keeping {
            let window = *window;
            self.cache.keep(id.slot, &window);
        }
        self.place(id.slot, moved.position.checked()?).motion = motion;
        Ok(())
    }

    /// Sees that a body's cached window suits a move, if any can.
    #[inline]
    pub(super) fn prepare_window(&mut self, slot: Slot, heading: [i32; 2]) {
        let body = &self.entries[slot];
        if Fit::of(self.cache.window(body), body, heading) == Fit::InNewWindow {
            self.renew_window(slot, heading);
        }
    }

    /// Replaces a body's cached window. This comes before moving things are added, since the cache
    /// cannot keep those.
    #[inline(never)]
    fn renew_window(&mut self, slot: Slot, heading: [i32; 2]) {
        self.refill_window(slot, |world, window| {
            fill_still(world, &world.entries[slot], heading, window)
        });
    }

    #[inline(never)]
    fn move_in_crowd(&mut self, slot: Slot, request: Request, moved: &mut Moved) {
        self.prepare_window(slot, request.heading(self.entries[slot].axes()));
        let (mut leader, mut trail) = (Leader::new(self, slot), Trail::default());
        let motion = travel(&mut leader, &request, moved, |world, body, from, to| {
            trail.extend(world, body, from, to)
        });
        moved.encounters = leader.finish();
        self.entries[slot].motion = motion;
        moved.sensors = trail.finish(self, &self.entries[slot]);
    }

    #[inline(always)]
    pub(super) fn request(
        &self,
        body: &Entry,
        velocity: Velocity,
        is_straight: bool,
    ) -> Result<Request, Error> {
        let belt = if self.has_belts && !is_straight {
            self.belt_under(body)
        } else {
            0
        };
        Ok(Request {
            velocity: velocity.checked()?,
            belt,
            is_straight,
        })
    }

    #[inline(never)]
    fn belt_under(&self, body: &Entry) -> i32 {
        let floor = self.ridden_by(body);
        floor.map_or(0, |floor| self.entries[floor.slot].surface_speed)
    }

    /// Whether any body's move could take another along.
    #[inline]
    pub(super) fn has_crowds(&self) -> bool {
        !self.attachments.is_empty() || self.grid.has_any(Kinds::SOLID_BODIES)
    }

    /// Whether nothing is attached to the body, and no body that it might push or carry is in reach.
    pub(super) fn moves_alone(&self, body: &Entry, request: Request) -> Result<bool, Error> {
        let has_company = self.attachments.is_anchor(body.id.slot)
            || self.grid.has_any(Kinds::SOLID_BODIES) && self.has_bodies_in_reach(body, &request);
        if has_company {
            // Such a move cannot be taken back, so it is refused if it could leave the range at all.
            let range = reach(body, &request, Bounds::pixel(body.position));
            Point::new(range.left, range.top).checked()?;
            Point::new(range.right, range.bottom).checked()?;
        }
        Ok(!has_company)
    }

    fn has_bodies_in_reach(&self, body: &Entry, request: &Request) -> bool {
        let movable = match body.kind {
            Kind::Body => Kinds::PUSHABLE,
            _ => Kinds::BODIES,
        };
        let area = reach(body, request, body.placed().frame);
        self.any_near(body, movable, area, |_| true)
    }
}

/// `start`, grown by the farthest that this move could take the body, and by one step more.
fn reach(body: &Entry, request: &Request, start: Bounds) -> Bounds {
    let (axes, rules) = (body.axes(), body.rules);
    let pixels =
        |fraction: i64, speed: i32| ((fraction.abs() + i64::from(speed).abs()) / PIXEL) as i32 + 1;
    let [fraction_x, fraction_y] = axes.to_own(body.motion.fraction);
    let [x, y] = request.heading(body.axes());
    let (across, along) = (pixels(fraction_x, x), pixels(fraction_y, y));
    let nudge = i32::from(
        rules
            .corner_nudge
            .max(rules.side_nudge)
            .max(rules.fall_nudge),
    );
    let slide = if rules.is_top_down() {
        rules.slope_max.into()
    } else {
        1
    };
    let [dx, dy] = axes.to_world([
        across + along * slide + nudge,
        along + across * rules.walking_reach() + nudge,
    ]);
    start.grown(dx.abs(), dy.abs())
}
