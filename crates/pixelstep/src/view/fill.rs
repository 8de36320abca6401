//! Filling a window: finding the colliders near it, and where the body overlaps them.

use smallvec::SmallVec;

use super::dilate::dilate;
use super::plane::{self, ROWS};
use super::{Group, WINDOW_HEIGHT, offset_in, place_in};
use crate::contact::Barrier;
use crate::geometry::Bounds;
use crate::shape::rows;
use crate::world::{Entry, Kinds, Plane, WINDOW_WIDTH, Window};
use crate::{Id, Kind, Point, Side, Velocity, World};

const WIDTH: i32 = WINDOW_WIDTH as i32;
/// How many columns behind the body a new window keeps. The rules look one back, and a wall jump two.
const BEHIND: i32 = 2;
/// How many rows above and below its path a move usually looks.
const HEADROOM: i32 = 2;
/// How many rows a new window keeps above and below the body, however fast that is going.
const MARGIN: i32 = 4;

/// Whether `window` is likely to have all that a move from `at` at this velocity asks about.
#[inline(always)]
pub(crate) fn covers(window: &Window, at: Point, [x, y]: [i32; 2]) -> bool {
    // Rounded away from zero, since there may be a fraction to add.
    let pixels = |speed: i32| (speed >> Velocity::ONE_PIXEL.ilog2()) + i32::from(speed >= 0);
    let (column, row) = offset_in(window, at.plus(pixels(x), pixels(y)));
    column < WIDTH as u32
        && row.wrapping_sub(HEADROOM as u32) < (WINDOW_HEIGHT - 2 * HEADROOM) as u32
}

/// Whether a new window would [cover](covers) a move at this velocity.
#[inline]
pub(crate) fn could_cover([x, y]: [i32; 2]) -> bool {
    x.abs() < (WIDTH - 1 - BEHIND) * Velocity::ONE_PIXEL
        && y.abs() < (WINDOW_HEIGHT - 1 - MARGIN - HEADROOM) * Velocity::ONE_PIXEL
}

/// Whether a window from the cache can be used as it is, because nothing that moves is near it.
#[inline(always)]
pub(crate) fn is_complete(world: &World, body: &Entry, window: &Window) -> bool {
    window.corner.x != Window::NOWHERE.corner.x
        && !(world.grid.has_any(noticed_by(body) & Kinds::MOVING)
            && is_near_moving(world, body, window))
}

#[inline(never)]
fn is_near_moving(world: &World, body: &Entry, window: &Window) -> bool {
    let area = area(body, positions(body, window));
    let is_near = |other: &Entry| other.placed().may_have_pixel_in(area);
    world.any_near(body, noticed_by(body) & Kinds::MOVING, area, is_near)
}

#[inline]
fn noticed_by(body: &Entry) -> Kinds {
    body.kind.blockers() | Kinds::ONE_WAYS | Kinds::SENSORS
}

/// A window's positions, in the world's axes.
#[inline]
fn positions(body: &Entry, window: &Window) -> Bounds {
    let corners = [window.corner, window.corner.plus(WIDTH - 1, ROWS - 1)];
    let [first, last] = corners.map(|corner| Bounds::pixel(body.axes().to_world(corner)));
    first.union(last)
}

/// The pixels that the body is on or beside at any of `positions`.
#[inline]
fn area(body: &Entry, positions: Bounds) -> Bounds {
    let frame = body.shape.at(Point::default()).frame;
    Bounds {
        left: positions.left + frame.left - 1,
        top: positions.top + frame.top - 1,
        right: positions.right + frame.right,
        bottom: positions.bottom + frame.bottom,
    }
}

/// Which plane of a window.
#[derive(Clone, Copy, PartialEq)]
enum Layer {
    Solids,
    OneWays,
    Sensors,
}

pub(super) struct Fill<'a> {
    pub world: &'a World,
    pub body: &'a Entry,
    pub heading: [i32; 2],
    pub may_reuse: bool,
    pub group: Option<&'a Group<'a>>,
    pub window: &'a mut Window,
}

impl<'a> Fill<'a> {
    /// Gets a window that has `at` in it: the world's, if that does.
    pub(super) fn round(&mut self, at: Point) {
        let kept = self.world.cache.window(self.body.id);
        if self.may_reuse && place_in(kept, at).is_some() {
            *self.window = *kept;
            self.add_moving();
        } else {
            self.anew(at);
        }
    }

    #[inline(never)]
    pub(super) fn anew(&mut self, at: Point) {
        let [x, y] = self.heading;
        let left = if x < 0 { WIDTH - 1 - BEHIND } else { BEHIND };
        let above = ROWS / 2 - 2 * (y / Velocity::ONE_PIXEL);
        *self.window = Window::EMPTY;
        self.window.corner = at.plus(-left, -above.clamp(MARGIN, WINDOW_HEIGHT - 1 - MARGIN));
        (self.window.key, self.window.is_worth_keeping) =
            (self.world.cache.key(self.body.id), true);
        self.add(Kinds::STILL);
        self.add_moving();
    }

    #[inline(always)]
    pub(super) fn add_moving(&mut self) {
        if self
            .world
            .grid
            .has_any(noticed_by(self.body) & Kinds::MOVING)
            && self.add(Kinds::MOVING)
        {
            self.window.is_worth_keeping = false;
        }
    }

    /// Adds the colliders that are `among` these to the window. Returns whether any was near.
    #[inline(never)]
    fn add(&mut self, among: Kinds) -> bool {
        let (body, positions) = (self.body, positions(self.body, self.window));
        let (area, mut near) = (area(body, positions), SmallVec::<[&Entry; 16]>::new());
        self.world
            .visit_near(body, noticed_by(body) & among, area, |other| {
                if other.placed().may_have_pixel_in(area) {
                    near.push(other);
                }
            });
        if !near.is_empty() {
            self.add_colliders(&near, positions);
        }
        !near.is_empty()
    }

    #[inline(never)]
    fn add_colliders(&mut self, near: &[&'a Entry], positions: Bounds) {
        let mut barriers: [SmallVec<[Barrier; 8]>; 3] = Default::default();
        for &other in near {
            let layer = match other.kind {
                Kind::OneWay => Layer::OneWays,
                Kind::Sensor => Layer::Sensors,
                _ => Layer::Solids,
            };
            match self.group {
                _ if layer == Layer::OneWays && other.down != self.body.down => {
                    self.window.has_gates = true
                }
                // Steps in a group find their sensors afterwards.
                Some(_) if layer == Layer::Sensors => {}
                Some(group) if group.riders.contains(&other.id.slot) => {}
                Some(group) if (group.comes_along)(other.id.slot) => {
                    self.name(layer, other.id);
                    self.add_plane(
                        layer,
                        &self.with_group(Barrier::of(other), layer, positions, group),
                    );
                }
                _ => {
                    self.name(layer, other.id);
                    barriers[layer as usize].push(Barrier::of(other));
                }
            }
        }
        for (layer, barriers) in [Layer::Solids, Layer::OneWays, Layer::Sensors]
            .iter()
            .zip(&barriers)
        {
            if !barriers.is_empty() {
                self.add_plane(*layer, &self.turned(barriers, *layer, positions));
            }
        }
    }

    #[inline]
    fn name(&mut self, layer: Layer, id: Id) {
        match layer {
            Layer::Solids => self.window.solid.add(id),
            Layer::OneWays => self.window.one_way.add(id),
            Layer::Sensors => self.window.sensor.add(id),
        }
    }

    #[inline]
    fn add_plane(&mut self, layer: Layer, other: &Plane) {
        let plane = match layer {
            Layer::Solids => &mut self.window.blocked,
            Layer::OneWays => &mut self.window.on_one_way,
            Layer::Sensors => &mut self.window.in_sensor,
        };
        plane::add(plane, other);
    }

    /// The plane of a collider that comes along: ahead of the body, it has already moved.
    fn with_group(
        &self,
        barrier: Barrier,
        layer: Layer,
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
            [moved, barrier].map(|barrier| self.turned(&[barrier], layer, positions));
        plane::select(&ahead, moved, &unmoved)
    }

    /// Where the body overlaps `barriers`, or stands on them if they are one-ways, turned into its own axes.
    #[inline(never)]
    fn turned(&self, barriers: &[Barrier], layer: Layer, positions: Bounds) -> Plane {
        let (body, down, are_one_ways) = (self.body, self.body.down, layer == Layer::OneWays);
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
