//! Changing a collider's shape.

use super::Ghost;
use super::crowd::Crowd;
use crate::angle::Angle;
use crate::geometry::Bounds;
use crate::shape::Placed;
use crate::view::Column;
use crate::{Error, Id, MAX_BODY_SIZE, PlatformMoved, Point, Shape, Side, World};

/// A change of shape moves a body by no more than about this.
const FARTHEST: i32 = MAX_BODY_SIZE as i32;

impl World {
    /// Changes a collider's shape, keeping its position. For a body, a shape that does not fit is
    /// refused with [`Error::Blocked`]. A body on a one-way is lifted if the new shape would reach
    /// through it, as a wider one does on a ramp. For any other collider this is
    /// [`reshape_platform`](Self::reshape_platform).
    ///
    /// ```
    /// use pixelstep::{Collider, Error, Shape, World};
    ///
    /// let mut world = World::new();
    /// let roof = world.add(Collider::solid(Shape::rect(64, 8)?).at((0, 184)))?;
    /// let crouching = Shape::rect(8, 6)?.with_origin((4, 6))?;
    /// let standing = Shape::rect(8, 12)?.with_origin((4, 12))?;
    /// let hero = world.add(Collider::body(crouching).at((20, 200)))?;
    /// assert_eq!(world.set_shape(hero, standing), Err(Error::Blocked(roof)));
    /// # Ok::<(), Error>(())
    /// ```
    pub fn set_shape(&mut self, id: Id, shape: Shape) -> Result<(), Error> {
        let entry = self.entry(id)?;
        if entry.kind.is_body() {
            return self.with_ghost(id, |ghost| ghost.set_shape(shape));
        }
        self.reshape_platform(id, shape).map(drop)
    }

    /// Changes the shape of a solid, a one-way or a sensor, and does to bodies what a
    /// [move](Self::move_platform) would. Its riders rise and sink with its surface. A solid pushes
    /// others out the shortest way, and crushes those that cannot go.
    ///
    /// ```
    /// use pixelstep::{Collider, Shape, World};
    ///
    /// let mut world = World::new();
    /// let piston = |height| Shape::rect(16, height)?.with_origin((0, height as i32));
    /// let id = world.add(Collider::solid(piston(4)?).at((0, 16)))?;
    /// let rider = world.add(Collider::body(Shape::rect(8, 12)?))?;
    /// assert_eq!(world.reshape_platform(id, piston(9)?)?.crushed, []);
    /// assert_eq!(world.position(rider)?, (0, -5).into());
    /// # Ok::<(), pixelstep::Error>(())
    /// ```
    pub fn reshape_platform(&mut self, id: Id, shape: Shape) -> Result<PlatformMoved, Error> {
        let mut moved = PlatformMoved {
            position: self.scenery(id)?.position,
            ..PlatformMoved::default()
        };
        let (mut crowd, mut crushed) = (Crowd::new(self), Default::default());
        crowd.reshape(id.slot, shape, Angle::default(), &mut crushed)?;
        crowd.report(crushed, &mut moved);
        self.outdate_stirred();
        Ok(moved)
    }

    /// As [`set_shape`](Self::set_shape), keeping a standing body on the ground: it is lifted or
    /// lowered as far as a walkable slope needs. Use this to crouch in a wider shape.
    pub fn fit_shape(&mut self, body: Id, shape: Shape) -> Result<(), Error> {
        self.with_ghost(body, |ghost| ghost.fit_shape(shape))
    }
}

impl Ghost<'_> {
    /// As [`World::set_shape`].
    pub fn set_shape(&mut self, shape: Shape) -> Result<(), Error> {
        let mut new = self.in_shape(shape)?;
        let lift = self.lift_for_ramp(&mut new);
        new.lower_by(-lift);
        self.become_if_free(new)
    }

    /// As [`World::fit_shape`].
    pub fn fit_shape(&mut self, shape: Shape) -> Result<(), Error> {
        let mut new = self.in_shape(shape)?;
        if self.floor().is_some() && !self.is_stuck() {
            let most = self.slope_between(&new);
            let lift = self.lift_for_ramp(&mut new);
            new.lower_by(-lift);
            let mut view = new.view();
            let start = view.start();
            let here = view.probe(start);
            let depth = if here.is(Column::blocked) {
                view.find_up(here, Column::free, most).map(|rise| -rise)
            } else {
                view.find_down(here, Column::held, most)
            };
            new.lower_by(depth.unwrap_or(0));
        }
        self.become_if_free(new)
    }

    fn in_shape(&self, shape: Shape) -> Result<Self, Error> {
        let mut new = self.clone();
        new.become_reshaped(self.state.body.with_shape(shape)?);
        Ok(new)
    }

    fn lower_by(&mut self, pixels: i32) {
        let body = self.body_mut();
        body.position = body.position.towards(body.down, pixels);
    }

    /// `new` must fit, and its feet must not have come up through anything.
    fn become_if_free(&mut self, new: Self) -> Result<(), Error> {
        let up = self.collider().down.opposite();
        if let Some(blocker) = self
            .world
            .blocker(&new.state.body, new.position().checked()?)
        {
            return Err(Error::Blocked(blocker));
        }
        let rise = self.feet().extent(up.opposite()) - new.feet().extent(up.opposite());
        if new.position() != self.position()
            && let Some(mut sole) = self.sole(self.footprint())
        {
            let mut view = sole.view();
            let room = view.room_above(view.start(), rise.max(0));
            if room < rise
                && let Some(roof) = view.obstacle(view.start().plus(0, -room), Side::Top)
            {
                return Err(Error::Blocked(roof));
            }
        }
        *self = new;
        Ok(())
    }

    fn feet(&self) -> Bounds {
        self.state.body.edge(self.position(), self.collider().down)
    }

    /// Its feet, without the empty pixels to either side that a round body has.
    fn footprint(&self) -> Bounds {
        let (feet, placed) = (self.feet(), self.state.body.placed());
        let pixels = (feet.left..feet.right)
            .flat_map(|x| (feet.top..feet.bottom).map(move |y| Point::new(x, y)));
        let own = pixels
            .map(Bounds::pixel)
            .filter(|&pixel| placed.overlaps(Placed::rect(pixel)));
        own.reduce(Bounds::union).unwrap_or(feet)
    }

    /// How far the ground under it could be higher or lower for `new`.
    fn slope_between(&self, new: &Self) -> i32 {
        let axes = self.collider().axes();
        let [left, right, bottom] = [Side::Left, Side::Right, Side::Bottom].map(|side| {
            let side = axes.to_world(side);
            (new.feet().extent(side) - self.feet().extent(side))
                .abs()
                .min(FARTHEST)
        });
        // On a slope, a round body rests on its side, which can be anywhere under its frame.
        let is_round = !(self.state.body.placed().is_rect() && new.state.body.placed().is_rect());
        let Point { x: width, .. } =
            axes.to_own(Point::new(self.feet().width(), self.feet().height()));
        let run = left.max(right) + if is_round { width / 2 } else { 0 };
        (run * i32::from(self.collider().rules.slope_max) + bottom).min(FARTHEST)
    }

    /// How far `new` must be lifted to stay on the one-way that this stands on, if any.
    fn lift_for_ramp(&mut self, new: &mut Self) -> i32 {
        let (down, mut view) = (self.collider().down, self.view());
        let start = view.start();
        if view.rules.is_top_down() || !view.probe(start).is(Column::on_one_way) {
            return 0;
        }
        let is_on_top = view.ankles_are_clear(start);
        let deeper = new.feet().extent(down) - self.feet().extent(down);
        // A sole that spans both pairs of feet finds the way up the ramp from the old to the new.
        let Some(mut sole) = self.sole(self.feet().union(new.feet().towards(down, -deeper))) else {
            return 0;
        };
        let (mut view, mut climb, most) = (sole.view(), 0, self.slope_between(new));
        while is_on_top && climb < most && !view.ankles_are_clear(start.plus(0, -climb)) {
            climb += 1;
        }
        let lift = (climb + deeper).clamp(0, FARTHEST);
        let mut view = new.view();
        let top = view.probe(start.plus(0, -lift));
        lift - view
            .find_down(top, Column::on_one_way, lift)
            .unwrap_or(lift)
    }

    /// Itself, in the shape of `area`.
    fn sole(&self, area: Bounds) -> Option<Self> {
        let origin = self.position().plus(-area.left, -area.top);
        let shape = Shape::rect(area.width() as u32, area.height() as u32).ok()?;
        self.in_shape(shape.with_origin(origin).ok()?).ok()
    }
}
