//! Where something was hit, and at what angle.

use alloc::vec::Vec;

use super::contour::Patch;
use super::{Filter, RayHit, ShapeHit};
use crate::contact::Barrier;
use crate::geometry::Bounds;
use crate::shape::rows;
use crate::world::{Entry, Few, Kinds};
use crate::{Collider, Error, Ghost, Id, Kind, Normal, Point, Rect, Shape, Side, World};

/// Where something touches a surface, and which way the surface faces there.
///
/// Colliders of the same kind make one surface, so ground in tiles is the same as ground in one
/// piece.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Contact {
    /// The collider that is touched.
    pub id: Id,
    /// The touched pixel of the surface that is nearest the middle of `area`. Of two, it is the
    /// first in reading order.
    pub point: Point,
    /// The least rectangle round all the touched pixels.
    pub area: Rect,
    /// Straight out of the surface at `point`. Of two such pixels, it is midway between theirs.
    pub normal: Normal,
}

impl World {
    /// What a body touches on one `side` now, such as the side of a [`Hit`](crate::Hit). `None` if
    /// nothing, or if the body is stuck in it.
    ///
    /// [`move_straight`](Self::move_straight) ends at its hit. [`move_body`](Self::move_body) goes
    /// on across after it lands or bumps its head, and so may have left what it hit.
    ///
    /// ```
    /// use pixelstep::{Collider, Shape, World};
    ///
    /// let mut world = World::new();
    /// world.add(Collider::solid(Shape::polygon(&[(0, 99), (99, 0), (99, 99)])?))?;
    /// let ball = world.add(Collider::body(Shape::ellipse(6, 6)?).at((50, 0)))?;
    ///
    /// let hit = world.move_straight(ball, (0, 80))?.blocked_y.unwrap();
    /// let contact = world.contact(ball, hit.side)?.unwrap();
    /// let velocity = contact.normal.bounce((0, 80), 1.0, 0.0);
    /// assert_eq!((velocity.x().round(), velocity.y().round()), (-80.0, 0.0));
    /// # Ok::<(), pixelstep::Error>(())
    /// ```
    pub fn contact(&self, body: Id, side: Side) -> Result<Option<Contact>, Error> {
        Ok(self.contact_of_body(self.body(body)?, side))
    }

    /// The surface at a hit of [`cast_ray`](Self::cast_ray), given the same `filter`. `None` if the
    /// ray began inside it, or it is no longer there.
    pub fn ray_contact(&self, hit: RayHit, filter: Filter) -> Result<Option<Contact>, Error> {
        let point = hit.point.checked()?;
        let hit = ShapeHit {
            id: hit.id,
            position: hit.face.map_or(point, |face| point.towards(face, 1)),
            face: hit.face,
        };
        self.shape_contact(&Shape::PIXEL, hit, filter)
    }

    /// As [`ray_contact`](Self::ray_contact), for a hit of [`cast_shape`](Self::cast_shape).
    pub fn shape_contact(
        &self,
        shape: &Shape,
        hit: ShapeHit,
        filter: Filter,
    ) -> Result<Option<Contact>, Error> {
        let body = Collider::body(shape.clone()).at(hit.position);
        let (body, other) = (Entry::new(body, Id::NOBODY, 0)?, self.entry(hit.id)?);
        let counts = |entry: &Entry| filter.passes(entry);
        Ok((hit.face).and_then(|face| self.contact_with(&body, face.opposite(), other, &counts)))
    }

    fn contact_of_body(&self, body: &Entry, side: Side) -> Option<Contact> {
        let at = body.position;
        let id = (self.obstacle(body, at, side))
            .or_else(|| self.ramp_crossed(body, at, side, side.unit()))?;
        self.contact_with(body, side, &self.entries[id.slot], &|other| {
            other.meets(body)
        })
    }

    /// The surface is made of `hit`, and of the colliders like it that `count`.
    fn contact_with(
        &self,
        body: &Entry,
        mut side: Side,
        hit: &Entry,
        counts: &dyn Fn(&Entry) -> bool,
    ) -> Option<Contact> {
        let (mut at, is_one_way) = (body.position, hit.kind == Kind::OneWay);
        if is_one_way && side != hit.down {
            // It would pass under a ramp, so what it hit is where it would have stood.
            let height = hit.placed().frame.width().max(hit.placed().frame.height());
            let mut above = (1..=height).map(|rise| at.towards(side, 1).towards(hit.down, -rise));
            (at, side) = (
                above.find(|&at| hit.is_in_way(body, at, hit.down))?,
                hit.down,
            );
        }
        let is_inside = |other: &Entry| !is_one_way && body.placed().overlaps(other.placed());
        let surface = |area| {
            let mut parts = Few::new();
            self.grid.visit(Kinds::of(&[hit.kind]), area, |slot| {
                let part = &self.entries[slot];
                if counts(part) && (!is_one_way || part.down == hit.down) && !is_inside(part) {
                    parts.push(part);
                }
            });
            parts
        };
        if is_inside(hit) {
            return None;
        }

        let there = at.towards(side, 1);
        let front = if is_one_way {
            body.edge(there, side)
        } else {
            body.shape.at(there).frame
        };
        let touched = shared_pixels(&body.shape, there, front, &surface(front));
        let area = (touched.iter().map(|&pixel| Bounds::pixel(pixel))).reduce(Bounds::union)?;
        let off_middle = |pixel: &Point| {
            let [x, y] = [
                2 * (pixel.x - area.left) + 1 - area.width(),
                2 * (pixel.y - area.top) + 1 - area.height(),
            ];
            x * x + y * y
        };
        let nearest = touched.iter().map(off_middle).min()?;
        let middle = || touched.iter().filter(|pixel| off_middle(pixel) == nearest);

        let sum = middle().fold([0, 0], |sum, &pixel| {
            let (mut patch, open) = (Patch::new(pixel), Bounds::pixel(pixel.towards(side, -1)));
            // A body can be on a one-way floor and inside the ramp that stands on it.
            (surface(patch.area).iter().map(|part| part.placed()))
                .filter(|pixels| !pixels.has_pixel_in(open))
                .for_each(|pixels| patch.add(pixels));
            let [x, y] = patch.normal(side.opposite(), is_one_way).to_bits();
            [sum[0] + i64::from(x), sum[1] + i64::from(y)]
        });
        Some(Contact {
            id: hit.id,
            point: *middle().min_by_key(|pixel| (pixel.y, pixel.x))?,
            area: area.to_rect(),
            normal: Normal::towards(sum),
        })
    }
}

impl Ghost<'_> {
    /// As [`World::contact`].
    pub fn contact(&self, side: Side) -> Option<Contact> {
        self.world.contact_of_body(&self.state.body, side)
    }
}

/// The pixels in `area` at which `shape`, placed at `at`, is in the barrier of one of `colliders`.
fn shared_pixels(shape: &Shape, at: Point, area: Bounds, colliders: &[&Entry]) -> Vec<Point> {
    const STRIDE: usize = 16;
    let mut pixels = Vec::new();
    for tile in area.tiles(STRIDE as i32, 63) {
        let (mut own, mut theirs, len) = ([0; STRIDE], [0; STRIDE], tile.width() as usize);
        shape.at(at).paint(tile.left, tile.top, &mut own[..len]);
        for collider in colliders {
            Barrier::of(collider).paint(tile.left, tile.top, &mut theirs[..len]);
        }
        for (x, (own, theirs)) in (tile.left..).zip(own.into_iter().zip(theirs)) {
            let mut both = own & theirs & rows(0, tile.height());
            while both != 0 {
                pixels.push(Point::new(x, tile.top + both.trailing_zeros() as i32));
                both &= both - 1;
            }
        }
    }
    pixels
}
