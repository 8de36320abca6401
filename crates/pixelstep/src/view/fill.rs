//! Filling a window: finding the colliders near it, and where the body overlaps them.

use alloc::borrow::Cow;

use smallvec::SmallVec;

use super::dilate::{add_stored, dilate, offsets_overlapping};
use super::fit::{Fit, corner_for};
use super::plane::{self, ROWS};
use super::{Group, WIDTH, place_in};
use crate::contact::Barrier;
use crate::geometry::Bounds;
use crate::shape::Placed;
use crate::world::{Entry, Few, Kinds, Plane, WINDOW_WIDTH, Window};
use crate::{Id, Kind, Point, Side, World};

/// Whether the world has anything that moves and could be in a window. A plain body is only in
/// those of solid bodies.
#[inline]
pub(crate) fn has_moving(world: &World) -> bool {
    (world.grid).has_any(Kinds::MOVING & (Kinds::SCENERY | Kinds::SOLID_BODIES))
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

/// Fills a window round the body with the still scenery, extending the way that it is heading.
#[inline]
pub(crate) fn fill_still(world: &World, body: &Entry, heading: [i32; 2], window: &mut Window) {
    Fill::new(world, body, window).still(body.axes().to_own(body.position), heading);
}

/// Adds what moves to a window that has only the still scenery, as one from the cache does.
#[inline]
pub(crate) fn add_moving(world: &World, body: &Entry, window: &mut Window) {
    Fill::new(world, body, window).moving();
}

/// Gets a complete window for a move: the world's, if that will do.
#[inline(never)]
pub(crate) fn fill_for_move(
    world: &World,
    body: &Entry,
    heading: [i32; 2],
    window: &mut Cow<Window>,
) {
    let (kept, window) = (world.cache.window(body), window.to_mut());
    if Fit::of(kept, body, heading) != Fit::InWindow {
        fill_still(world, body, heading, window);
    } else {
        *window = *kept;
    }
    if has_moving(world) {
        Fill::new(world, body, window).moving();
    }
}

pub(super) struct Fill<'a> {
    pub world: &'a World,
    pub body: &'a Entry,
    pub group: Option<&'a Group<'a>>,
    pub window: &'a mut Window,
}

impl<'a> Fill<'a> {
    #[inline]
    fn new(world: &'a World, body: &'a Entry, window: &'a mut Window) -> Self {
        Self {
            world,
            body,
            group: None,
            window,
        }
    }

    /// Gets a window that has `at` in it: the world's, if that does.
    pub(super) fn round(&mut self, at: Point, heading: [i32; 2]) {
        let kept = self.world.cache.window(self.body);
        if place_in(kept, at).is_some() {
            *self.window = *kept;
        } else {
            self.still(at, heading);
        }
        if has_moving(self.world) {
            self.moving();
        }
    }

    #[inline(never)]
    fn still(&mut self, at: Point, heading: [i32; 2]) {
        // What was in the last window is likely to be in this one.
        let had_pixels = self.window.blocked[0] | self.window.blocked[WINDOW_WIDTH - 1] != 0;
        let likely = self.window.solid.only().filter(|_| had_pixels);
        *self.window = Window::EMPTY;
        self.window.corner = corner_for(at, heading);
        self.window.key = self.world.cache.key(self.body);
        self.window.is_worth_keeping = true;
        self.add_near::<false>(likely);
    }

    #[inline(never)]
    fn moving(&mut self) {
        self.add_near::<true>(None);
    }

    /// Adds the colliders that are still, or those that move. A large one is left out if it has no
    /// pixel near, but one that is `likely` to have some is not asked.
    #[inline(always)]
    fn add_near<const MOVING: bool>(&mut self, likely: Option<Id>) {
        let (world, body, mut with_pixels) = (self.world, self.body, Few::new());
        let kinds = noticed_by(body) & if MOVING { Kinds::MOVING } else { Kinds::STILL };
        let area = area(body, positions(body, self.window));
        world.visit_near(
            body,
            kinds,
            area,
            #[inline(always)]
            |other| {
                let is_near = other.placed().is_rect()
                    || other.shape.width() <= WIDTH as u32
                    || likely.is_some_and(|id| id.slot == other.id.slot)
                    || other.placed().may_have_pixel_in(area);
                if is_near && !self.add_collider::<MOVING>(other) {
                    with_pixels.push(other);
                }
            },
        );
        if !with_pixels.is_empty() {
            self.add_pixels(&with_pixels);
        }
    }

    /// Returns false if its pixels have yet to be added. It is cheaper to read them all at once.
    #[inline(always)]
    fn add_collider<const MOVING: bool>(&mut self, other: &Entry) -> bool {
        match Layer::of(other) {
            Layer::Solids => self.add_to::<MOVING>(Layer::Solids, other),
            layer => self.add_passable::<MOVING>(layer, other),
        }
    }

    /// Out of line, so that adding a solid does none of their work.
    #[inline(never)]
    fn add_passable<const MOVING: bool>(&mut self, layer: Layer, other: &Entry) -> bool {
        self.add_to::<MOVING>(layer, other)
    }

    #[inline(always)]
    fn add_to<const MOVING: bool>(&mut self, layer: Layer, other: &Entry) -> bool {
        let (barrier, group) = (Barrier::of(other), self.group.filter(|_| MOVING));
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
            _ if MOVING => {}
            Layer::Solids => self.window.solid.add(other.id),
            Layer::OneWays => self.window.one_way.add(other.id),
        }
        if !MOVING && !self.are_rects(barrier) {
            return self.add_stored(layer, other);
        }
        let overlap = self.overlap(layer, barrier.frame());
        if MOVING && layer != Layer::Sensors {
            self.note_moving(other.id, layer, overlap);
        }
        match group {
            Some(group) if (group.comes_along)(other.id.slot) => {
                self.add_with_group(other, overlap, group)
            }
            _ if self.are_rects(barrier) => self.add_plane(layer, &plane::block(overlap)),
            _ => return self.add_stored(layer, other),
        }
        true
    }

    /// Notes where a moving collider matters, before its plane is added.
    #[inline(always)]
    fn note_moving(&mut self, id: Id, layer: Layer, overlap: Bounds) {
        // A solid holds the body one row above where they overlap.
        let top = overlap.top - i32::from(layer == Layer::Solids);
        let (window, its_rows) = (&mut *self.window, plane::bits(top..overlap.bottom));
        if window.lift_rows == 0 && self.group.is_none() {
            let held = plane::rows_in(&window.blocked) >> 1 | plane::rows_in(&window.on_one_way);
            (window.lift, window.lift_rows) = (Some(id), its_rows & !held & !window.moving_rows);
        } else {
            window.lift_rows &= !its_rows;
        }
        window.moving_rows |= its_rows;
        window.moving_columns |= plane::bits(overlap.left..overlap.right) as u16;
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
        // No search may find the body held in the last row, which is not in the window.
        let rows = u32::MAX >> u32::from(layer == Layer::OneWays);
        plane::add_rows(self.plane(layer), other, rows);
    }

    #[inline(always)]
    fn plane(&mut self, layer: Layer) -> &mut Plane {
        match layer {
            Layer::Solids => &mut self.window.blocked,
            Layer::OneWays => &mut self.window.on_one_way,
            Layer::Sensors => &mut self.window.in_sensor,
        }
    }

    /// Adds a collider that comes along: ahead of the body, it has already moved.
    #[inline(never)]
    fn add_with_group(&mut self, other: &Entry, overlap: Bounds, group: &Group) {
        let (axes, layer, barrier) = (self.body.axes(), Layer::of(other), Barrier::of(other));
        let Point { x, y } = axes.to_own(self.body.position).minus(self.window.corner);
        let direction = axes.to_own(group.direction);
        let ahead = match direction {
            Side::Left => plane::rect(0..x, !0),
            Side::Right => plane::rect(x + 1..WIDTH, !0),
            Side::Top => plane::rect(0..WIDTH, plane::bits(0..y)),
            Side::Bottom => plane::rect(0..WIDTH, plane::bits(y + 1..ROWS)),
        };
        let (moved, unmoved) = if self.are_rects(barrier) {
            (
                plane::block(overlap.towards(direction, 1)),
                plane::block(overlap),
            )
        } else {
            let moved = barrier.towards(group.direction, 1);
            (
                self.dilated(layer, &[moved]),
                self.dilated(layer, &[barrier]),
            )
        };
        self.add_plane(layer, &plane::select(&ahead, moved, &unmoved));
    }

    #[inline]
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

    /// The columns and rows at which the part of the body that counts is in `frame`.
    #[inline(always)]
    fn overlap(&self, layer: Layer, frame: Bounds) -> Bounds {
        let (_, part) = self.tested(layer, Point::default());
        let Point { x, y } = self.window.corner;
        (self.body.axes().to_own(offsets_overlapping(part, frame))).shifted(-x, -y)
    }

    /// Adds a big collider in the usual case, and returns whether it is that case.
    #[inline(never)]
    fn add_stored(&mut self, layer: Layer, other: &Entry) -> bool {
        if self.body.down != Side::Bottom || layer == Layer::OneWays {
            return false;
        }
        let body = self.body.shape.at(self.window.corner);
        add_stored(self.plane(layer), body, other.placed()).is_some()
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
