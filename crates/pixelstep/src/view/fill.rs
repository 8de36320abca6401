//! Moving a view's window: finding the colliders near it, and where the body overlaps them.

use smallvec::SmallVec;

use super::dilate::dilate;
use super::plane::{self, ROWS};
use super::{Group, View};
use crate::contact::Barrier;
use crate::geometry::Bounds;
use crate::shape::rows;
use crate::world::{Entry, Kinds, Plane, Source, WINDOW_WIDTH, Window};
use crate::{Kind, Point, Side};

const WIDTH: i32 = WINDOW_WIDTH as i32;
/// How many columns behind the body a new window keeps. The rules look one back.
const BEHIND: i32 = 1;

impl<'a> View<'a> {
    /// Moves the window so that it has `at` in it.
    #[inline]
    pub(super) fn fill(&mut self, at: Point) {
        match self.world.cache.window(self.body.id) {
            Some(kept) if self.may_reuse && super::place_in(kept, at).is_some() => {
                self.window.clone_from(kept);
                self.window.key = None;
            }
            _ => self.fill_from_pixels(at),
        }
        if self.world.grid.has_any(self.kinds() & Kinds::MOVING) && self.add(Kinds::MOVING) {
            self.window.key = None;
        }
        self.note_window();
    }

    #[inline(never)]
    fn fill_from_pixels(&mut self, at: Point) {
        let left = if self.heading.x < 0 {
            at.x + BEHIND + 1 - WIDTH
        } else {
            at.x - BEHIND
        };
        let rows_above = (ROWS / 2 - 2 * self.heading.y).clamp(5, ROWS - 6);
        *self.window = Window {
            corner: Point::new(left, at.y - rows_above),
            key: Some((self.body.id, self.world.cache.stamp)),
            ..Window::NOWHERE
        };
        self.add(Kinds::STILL);
    }

    #[inline]
    fn kinds(&self) -> Kinds {
        self.body.kind.blockers() | Kinds::ONE_WAYS | Kinds::SENSORS
    }

    /// The window's positions, in the world's axes.
    #[inline]
    fn positions(&self) -> Bounds {
        let corners = [
            self.window.corner,
            self.window.corner.plus(WIDTH - 1, ROWS - 1),
        ];
        let [first, last] = corners.map(|corner| Bounds::pixel(self.body.axes().to_world(corner)));
        first.union(last)
    }

    /// Adds the colliders that are `among` these to the window. Returns whether any was near.
    #[inline(never)]
    fn add(&mut self, among: Kinds) -> bool {
        let (body, positions) = (self.body, self.positions());
        let frame = body
            .shape
            .at(Point::new(positions.left, positions.top))
            .frame;
        let swept = frame.union(frame.shifted(positions.width() - 1, positions.height() - 1));
        let area = swept.grown(1, 1);
        let mut near = SmallVec::<[&Entry; 16]>::new();
        self.world
            .visit_near(body, self.kinds() & among, area, |other| {
                if other.placed().has_pixel_in(area) {
                    near.push(other);
                }
            });
        !near.is_empty() && {
            self.add_colliders(&near, positions);
            true
        }
    }

    #[inline(never)]
    fn add_colliders(&mut self, near: &[&'a Entry], positions: Bounds) {
        // Solids, and then one-ways.
        let mut barriers: [SmallVec<[Barrier; 8]>; 2] = Default::default();
        for &other in near {
            let is_one_way = other.kind == Kind::OneWay;
            match self.group {
                _ if other.kind == Kind::Sensor => self.window.has_sensors = true,
                _ if is_one_way && other.down != self.body.down => self.window.has_gates = true,
                Some(group) if group.riders.contains(&other.id.slot) => {}
                Some(group) if (group.comes_along)(other.id.slot) => {
                    let plane = self.with_group(Barrier::of(other), is_one_way, positions, group);
                    plane::add(self.claim(other), &plane);
                }
                _ => {
                    self.claim(other);
                    barriers[usize::from(is_one_way)].push(Barrier::of(other));
                }
            }
        }
        let [solids, one_ways] = &barriers;
        if !solids.is_empty() {
            let plane = self.turned(solids, false, positions);
            plane::add(&mut self.window.blocked, &plane);
        }
        if !one_ways.is_empty() {
            let plane = self.turned(one_ways, true, positions);
            plane::add(&mut self.window.on_one_way, &plane);
        }
    }

    /// Notes a collider as a source of the plane that it belongs in, and returns that plane.
    #[inline]
    fn claim(&mut self, other: &Entry) -> &mut Plane {
        let (source, plane) = match other.kind {
            Kind::OneWay => (&mut self.window.one_ways, &mut self.window.on_one_way),
            _ => (&mut self.window.solids, &mut self.window.blocked),
        };
        *source = match source {
            Source::None => Source::One(other.id),
            _ => Source::Several,
        };
        plane
    }

    /// The plane of a collider that comes along: ahead of the body, it has already moved.
    fn with_group(
        &self,
        barrier: Barrier,
        is_one_way: bool,
        positions: Bounds,
        group: &Group,
    ) -> Plane {
        let axes = self.body.axes();
        let Point { x, y } = axes.to_own(self.body.position).minus(self.window.corner);
        let ahead = match axes.to_own(group.direction) {
            Side::Left => plane::rect(0..x, !0),
            Side::Right => plane::rect(x + 1..WIDTH, !0),
            Side::Top => plane::rect(0..WIDTH, rows(0, y) as u32),
            Side::Bottom => plane::rect(0..WIDTH, rows(y + 1, ROWS) as u32),
        };
        let moved = barrier.towards(group.direction, 1);
        let [moved, unmoved] =
            [moved, barrier].map(|barrier| self.turned(&[barrier], is_one_way, positions));
        plane::select(&ahead, moved, &unmoved)
    }

    /// Where the body overlaps solids or stands on one-ways, turned into its own axes.
    #[inline(never)]
    fn turned(&self, barriers: &[Barrier], are_one_ways: bool, positions: Bounds) -> Plane {
        let (body, down) = (self.body, self.body.down);
        let from = |x: i32| {
            let at = Point::new(x, positions.top).towards(down, are_one_ways.into());
            let placed = body.shape.at(at);
            let part = if are_one_ways {
                body.edge(at, down)
            } else {
                placed.frame
            };
            dilate(placed, part, barriers)
        };
        let mut plane = from(positions.left);
        if !down.is_vertical() {
            plane = plane::transposed(&plane, &from(positions.left + WIDTH));
        }
        match down {
            Side::Bottom | Side::Right => plane,
            Side::Top | Side::Left => plane::upside_down(plane),
        }
    }
}
