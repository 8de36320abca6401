//! Filling a window: finding the colliders near it, and where the body overlaps them.

use smallvec::SmallVec;

use super::dilate::{dilate, dilate_stored, offsets_overlapping};
use super::plane::{self, ROWS};
use super::{Group, WINDOW_HEIGHT, offset_in, place_in};
use crate::contact::Barrier;
use crate::geometry::Bounds;
use crate::shape::{Placed, rows};
use crate::world::{Entry, Kinds, Plane, WINDOW_WIDTH, Window};
use crate::{Kind, Point, Side, Velocity, World};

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

/// Whether the world has anything that moves and could be in this body's window.
#[inline(always)]
pub(crate) fn has_moving(world: &World, body: &Entry) -> bool {
    world.grid.has_any(noticed_by(body) & Kinds::MOVING)
}

#[inline]
fn noticed_by(body: &Entry) -> Kinds {
    body.kind.blockers() | Kinds::ONE_WAYS | Kinds::SENSORS
}

/// A window's positions, in the world's axes.
#[inline]
fn positions(body: &Entry, window: &Window) -> Bounds {
    let Point { x, y } = window.corner;
    body.axes().to_world(Bounds::new(x, y, WIDTH, ROWS))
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

impl Layer {
    #[inline]
    fn of(collider: &Entry) -> Self {
        match collider.kind {
            Kind::OneWay => Self::OneWays,
            Kind::Sensor => Self::Sensors,
            _ => Self::Solids,
        }
    }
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
        } else {
            self.still_anew(at);
        }
        self.add_moving();
    }

    /// Fills a window round `at` with the still scenery, extending the way that the body is heading.
    #[inline]
    pub(super) fn still_anew(&mut self, at: Point) {
        let [x, y] = self.heading;
        let left = if x < 0 { WIDTH - 1 - BEHIND } else { BEHIND };
        let above = ROWS / 2 - 2 * (y / Velocity::ONE_PIXEL);
        *self.window = Window::EMPTY;
        self.window.corner = at.plus(-left, -above.clamp(MARGIN, WINDOW_HEIGHT - 1 - MARGIN));
        self.window.key = self.world.cache.key(self.body.id);
        self.window.is_worth_keeping = true;
        self.add::<false>();
    }

    #[inline(always)]
    pub(super) fn add_moving(&mut self) {
        if has_moving(self.world, self.body) {
            self.add::<true>();
        }
    }

    /// Adds the colliders that are still, or those that move.
    #[inline(never)]
    fn add<const MOVING: bool>(&mut self) {
        let (world, body, positions) = (self.world, self.body, positions(self.body, self.window));
        let kinds = noticed_by(body) & if MOVING { Kinds::MOVING } else { Kinds::STILL };
        let area = area(body, positions);
        let mut with_pixels = SmallVec::<[&Entry; 16]>::new();
        world.visit_near(
            body,
            kinds,
            area,
            #[inline(always)]
            |other| {
                if other.placed().may_have_pixel_in(area) && !self.add_collider::<MOVING>(other) {
                    with_pixels.push(other);
                }
            },
        );
        if !with_pixels.is_empty() {
            self.add_pixels(&with_pixels);
        }
    }

    /// Returns false if its pixels have yet to be added. It is cheaper to read them all at once.
    #[inline(never)]
    fn add_collider<const MOVING: bool>(&mut self, other: &Entry) -> bool {
        let (layer, barrier) = (Layer::of(other), Barrier::of(other));
        let group = self.group.filter(|_| MOVING);
        self.window.is_worth_keeping &= !MOVING;
        if group.is_some_and(|group| group.riders.contains(&other.id.slot)) {
            return true;
        }
        match layer {
            Layer::OneWays if other.down != self.body.down => {
                self.window.has_gates = true;
                return true;
            }
            Layer::Sensors => self.window.sensor.add(other.id),
            _ if MOVING => self
                .window
                .add_moving(self.overlap(layer, barrier.frame()).grown(1, 1)),
            Layer::Solids => self.window.solid.add(other.id),
            Layer::OneWays => self.window.one_way.add(other.id),
        }
        let plane = match group {
            Some(group) if (group.comes_along)(other.id.slot) => {
                self.with_group(barrier, layer, group)
            }
            _ if self.are_rects(barrier) => self.block(layer, barrier.frame()),
            _ => match self.stored(layer, barrier) {
                Some(plane) => plane,
                None => return false,
            },
        };
        self.add_plane(layer, &plane);
        true
    }

    #[inline(never)]
    fn add_pixels(&mut self, colliders: &[&Entry]) {
        let mut barriers = SmallVec::<[Barrier; 8]>::new();
        for layer in [Layer::Solids, Layer::OneWays, Layer::Sensors] {
            for other in colliders.iter().filter(|other| Layer::of(other) == layer) {
                barriers.push(Barrier::of(other));
            }
            if !barriers.is_empty() {
                self.add_plane(layer, &self.dilated(layer, &barriers));
                barriers.clear();
            }
        }
    }

    #[inline(always)]
    fn add_plane(&mut self, layer: Layer, other: &Plane) {
        let plane = match layer {
            Layer::Solids => &mut self.window.blocked,
            Layer::OneWays => &mut self.window.on_one_way,
            Layer::Sensors => &mut self.window.in_sensor,
        };
        plane::add(plane, other);
    }

    /// The plane of a collider that comes along: ahead of the body, it has already moved.
    #[inline(never)]
    fn with_group(&self, barrier: Barrier, layer: Layer, group: &Group) -> Plane {
        let axes = self.body.axes();
        let Point { x, y } = axes.to_own(self.body.position).minus(self.window.corner);
        let ahead = match axes.to_own(group.direction) {
            Side::Left => plane::rect(0..x, !0),
            Side::Right => plane::rect(x + 1..WIDTH, !0),
            Side::Top => plane::rect(0..WIDTH, rows(0, y) as u32),
            Side::Bottom => plane::rect(0..WIDTH, rows(y + 1, ROWS) as u32),
        };
        let plane = |barrier: Barrier| {
            if self.are_rects(barrier) {
                self.block(layer, barrier.frame())
            } else {
                self.dilated(layer, &[barrier])
            }
        };
        plane::select(
            &ahead,
            plane(barrier.towards(group.direction, 1)),
            &plane(barrier),
        )
    }

    #[inline(always)]
    fn are_rects(&self, barrier: Barrier) -> bool {
        barrier.is_rect() && self.body.placed().is_rect()
    }

    /// The body as a layer is tested against it when it is at `at`, and the part that counts.
    #[inline(always)]
    fn tested(&self, layer: Layer, at: Point) -> (Placed<'a>, Bounds) {
        let body = self.body;
        if layer == Layer::OneWays {
            let below = at.towards(body.down, 1);
            (body.shape.at(below), body.edge(below, body.down))
        } else {
            (body.shape.at(at), body.shape.at(at).frame)
        }
    }

    /// The positions, in the body's own axes, at which the part of it that counts is in `frame`.
    #[inline(always)]
    fn overlap(&self, layer: Layer, frame: Bounds) -> Bounds {
        let (_, part) = self.tested(layer, Point::default());
        self.body.axes().to_own(offsets_overlapping(part, frame))
    }

    /// The plane of a rectangle, for a body that is one too.
    #[inline(always)]
    fn block(&self, layer: Layer, frame: Bounds) -> Plane {
        let Point { x, y } = self.window.corner;
        plane::block(self.overlap(layer, frame).shifted(-x, -y))
    }

    /// The plane of a big collider in the usual case.
    #[inline(always)]
    fn stored(&self, layer: Layer, barrier: Barrier) -> Option<Plane> {
        if self.body.down != Side::Bottom || layer == Layer::OneWays {
            return None;
        }
        dilate_stored(self.body.shape.at(self.window.corner), barrier)
    }

    /// The plane of any pixels, turned into the body's own axes.
    #[inline(never)]
    fn dilated(&self, layer: Layer, barriers: &[Barrier]) -> Plane {
        let (down, positions) = (self.body.down, positions(self.body, self.window));
        let (body, part) = self.tested(layer, Point::new(positions.left, positions.top));
        let mut plane = dilate(body, part, barriers);
        if !down.is_vertical() {
            let beside = dilate(body.shifted(WIDTH, 0), part.shifted(WIDTH, 0), barriers);
            plane = plane::transposed(&plane, &beside);
        }
        match down {
            Side::Bottom | Side::Right => plane,
            Side::Top | Side::Left => plane::upside_down(plane),
        }
    }
}
