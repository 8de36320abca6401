//! Filling a window: finding the colliders near it, and where the body overlaps them.

use smallvec::SmallVec;

use super::dilate::{add_stored, dilate, offsets_overlapping};
use super::fit::corner_for;
use super::{Group, WIDTH, plane};
use crate::contact::Barrier;
use crate::geometry::Bounds;
use crate::shape::Placed;
use crate::short::Short;
use crate::world::{Entry, Kinds, Plane, ROWS, WINDOW_WIDTH, Window};
use crate::{Id, Kind, Point, Side, World};

/// This is too hot for the heap, even in a build for size.
type Found<'a> = SmallVec<[&'a Entry; 16]>;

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
    pub group: Option<&'a Group<'a>>,
    pub window: &'a mut Window,
}

impl<'a> Fill<'a> {
    #[inline]
    pub(super) fn new(world: &'a World, body: &'a Entry, window: &'a mut Window) -> Self {
        Self {
            world,
            body,
            group: None,
            window,
        }
    }

    /// Makes a window with everything in it: from the world's if that `suits`, or else round `at`.
    #[inline]
    pub(super) fn all(&mut self, at: Point, heading: [i32; 2], suits: impl Fn(&Window) -> bool) {
        let (world, slot) = (self.world, self.body.id.slot);
        let kept = world.cache.still(slot);
        // A ghost may be in another shape than its body.
        if suits(kept) && world.entries[slot].fingerprint == self.body.fingerprint {
            *self.window = *kept;
            self.with(Kinds::MOVING, None, None);
        } else {
            self.anew(at, heading, Kinds::ALL, None);
        }
    }

    /// Makes a window round `at`, extending the way that the body is heading.
    #[inline]
    pub(super) fn anew(
        &mut self,
        at: Point,
        heading: [i32; 2],
        among: Kinds,
        still: Option<&mut Window>,
    ) {
        // What was in the last window is likely to be in this one.
        let had_pixels = self.window.blocked[0] | self.window.blocked[WINDOW_WIDTH - 1] != 0;
        let likely = self.window.solid.only().filter(|_| had_pixels);
        self.window.clear(corner_for(at, heading));
        self.with(among, likely, still);
    }

    /// Adds the colliders of those kinds. Before any that move, it copies the window to `still`.
    ///
    /// A large one is left out if it has no pixel near, but one that is `likely` to is not asked.
    #[inline(never)]
    pub(super) fn with(&mut self, among: Kinds, likely: Option<Id>, still: Option<&mut Window>) {
        let (world, body, area) = (self.world, self.body, self.window.area(self.body));
        let kinds = (body.kind.blockers() | Kinds::ONE_WAYS | Kinds::SENSORS) & among;
        let (mut scenery, mut moving) = (Found::new(), Found::new());
        world.visit_near(body, kinds, area, |other| {
            if other.placed().is_rect()
                || other.shape.width() <= WIDTH as u32
                || likely.is_some_and(|id| id.slot == other.id.slot)
                || other.placed().may_have_pixel_in(area)
            {
                let is_still = world.grid.is(other.id.slot, Kinds::STILL);
                (if is_still { &mut scenery } else { &mut moving }).push(other);
            }
        });
        self.add::<false>(&mut scenery);
        if !moving.is_empty() {
            if let Some(still) = still {
                *still = *self.window;
            }
            (self.window.has_moving, self.window.by_moving) = (true, Plane::default());
            self.add::<true>(&mut moving);
        }
    }

    #[inline]
    fn add<const MOVING: bool>(&mut self, colliders: &mut [&Entry]) {
        let mut with_pixels = 0;
        for index in 0..colliders.len() {
            if !self.add_collider::<MOVING>(colliders[index]) {
                colliders[with_pixels] = colliders[index];
                with_pixels += 1;
            }
        }
        if with_pixels > 0 {
            self.add_pixels(&colliders[..with_pixels]);
        }
    }

    /// Returns false if its pixels have yet to be added. It is cheaper to read them all at once.
    #[inline(always)]
    fn add_collider<const MOVING: bool>(&mut self, other: &Entry) -> bool {
        let layer = Layer::of(other);
        let (barrier, group) = (Barrier::of(other), self.group.filter(|_| MOVING));
        if group.is_some_and(|group| group.riders.contains(&other.id.slot)) {
            return true;
        }
        if layer == Layer::OneWays && !other.placed().is_rect() {
            self.window.has_gates |= other.is_steep;
            self.window.has_ramps = true;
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
        let columns = plane::rect(overlap.left..overlap.right, !0);
        let rows = plane::bits(overlap.top..overlap.bottom);
        // A view with a group names no collider.
        if MOVING && layer != Layer::Sensors && group.is_none() {
            // A solid holds the body one row above where they overlap.
            let above = rows >> u32::from(layer == Layer::Solids);
            self.note_moving(other.id, &columns, rows | above);
        }
        match group {
            Some(group) if (group.comes_along)(other.id.slot) => {
                self.add_with_group(other, overlap, group)
            }
            _ if self.are_rects(barrier) => self.add_rows(layer, &columns, rows),
            _ => return self.add_stored(layer, other),
        }
        true
    }

    /// Notes where a moving collider matters, before its plane is added.
    #[inline(always)]
    fn note_moving(&mut self, id: Id, columns: &Plane, rows: u32) {
        let window = &mut *self.window;
        if window.lift.is_none() {
            let held = plane::rows_in(&window.blocked) >> 1 | plane::rows_in(&window.on_one_way);
            (window.lift, window.lift_rows) = (Some(id), rows & !held);
        } else {
            window.lift_rows &= !rows;
        }
        plane::add_rows(&mut window.by_moving, columns, rows);
    }

    #[inline(never)]
    fn add_pixels(&mut self, colliders: &[&Entry]) {
        let mut barriers = Short::<Barrier, 8>::new();
        for layer in [Layer::Solids, Layer::OneWays, Layer::Sensors] {
            for other in colliders.iter().filter(|other| Layer::of(other) == layer) {
                barriers.push(Barrier::of(other));
            }
            if !barriers.is_empty() {
                self.add_rows(layer, &self.dilated(layer, &barriers), !0);
                barriers.clear();
            }
        }
    }

    #[cfg_attr(not(pixelstep_small), inline(always))]
    fn add_rows(&mut self, layer: Layer, other: &Plane, rows: u32) {
        // No search may find the body held in the last row, which is not in the window.
        let rows = rows & u32::MAX >> u32::from(layer == Layer::OneWays);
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
        let Point { x, y } = self.body.own_position().minus(self.window.corner);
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
        self.add_rows(layer, &plane::select(&ahead, moved, &unmoved), !0);
    }

    #[inline]
    fn are_rects(&self, barrier: Barrier) -> bool {
        barrier.is_rect() && self.body.placed().is_rect()
    }

    /// The body as a layer is tested against it when it is at `at`, and the part that counts.
    #[cfg_attr(not(pixelstep_small), inline(always))]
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
    #[cfg_attr(not(pixelstep_small), inline(always))]
    fn overlap(&self, layer: Layer, frame: Bounds) -> Bounds {
        let (_, part) = self.tested(layer, Point::default());
        let Point { x, y } = self.window.corner;
        (self.body.axes().to_own(offsets_overlapping(part, frame))).shifted(-x, -y)
    }

    /// Adds a big collider in the usual case, and returns whether it is that case.
    #[inline(never)]
    #[cfg_attr(pixelstep_small, optimize(speed))]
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
        let (down, positions) = (self.body.down, self.window.positions(self.body));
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
