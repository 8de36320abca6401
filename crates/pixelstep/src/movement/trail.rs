//! The sensors that a moving body touches.

use alloc::vec::Vec;

use crate::geometry::Bounds;
use crate::sort::sort;
use crate::world::{Entry, Few, Kinds};
use crate::{Id, Point, Side, World};

/// A part of a path that lies along one axis, in the world's axes. Both ends are on it.
#[derive(Clone, Copy, Default)]
pub(super) struct Leg {
    pub from: Point,
    pub to: Point,
}

/// A body's path. It is kept a stretch at a time, so that one search finds the sensors on each.
#[derive(Default)]
pub(super) struct Trail {
    legs: [Leg; 16],
    len: usize,
}

impl Trail {
    #[inline(never)]
    pub(super) fn extend(&mut self, world: &World, body: &Entry, leg: Leg, touched: &mut Vec<Id>) {
        let last = self.legs[..self.len].last();
        if leg.from == leg.to && last.is_some_and(|last| last.to == leg.to) {
            return;
        }
        if self.len == self.legs.len() {
            self.sense(world, body, touched);
            self.len = 0;
        }
        self.legs[self.len] = leg;
        self.len += 1;
    }

    /// Adds the new sensors on the last stretch, in the order in which the body reached them.
    #[inline(never)]
    pub(super) fn sense(&self, world: &World, body: &Entry, touched: &mut Vec<Id>) {
        let mut known = touched.clone();
        sort(&mut known);
        let is_new = |id| known.binary_search(&id).is_err();
        sensors_on(world, body, &self.legs[..self.len], is_new, |id| {
            touched.push(id)
        });
    }
}

/// False only if a body is in no sensor on a leg. Its last window usually knows.
pub(super) fn may_sense(world: &World, body: &Entry, leg: Leg) -> bool {
    let window = world.cache.still(body.id.slot);
    let is_known = |at| window.has(body.axes().to_own(at));
    world.grid.has_any(
        if is_known(leg.from) && is_known(leg.to) && !window.sensor.is_any() {
            Kinds::SENSORS & Kinds::MOVING
        } else {
            Kinds::SENSORS
        },
    )
}

/// Reports the sensors that are `wanted` and that `body` overlaps on `legs`: by when it first does,
/// and then by when they were added.
pub(super) fn sensors_on(
    world: &World,
    body: &Entry,
    legs: &[Leg],
    wanted: impl Fn(Id) -> bool,
    mut report: impl FnMut(Id),
) {
    let ends = |leg: &Leg| Bounds::pixel(leg.from).union(Bounds::pixel(leg.to));
    let Some(way) = legs.iter().map(ends).reduce(Bounds::union) else {
        return;
    };
    let frame = |x, y| body.shape.at(Point::new(x, y)).frame;
    let area = frame(way.left, way.top).union(frame(way.right - 1, way.bottom - 1));
    let mut found = Few::new();
    world.visit_near(body, Kinds::SENSORS, area, |sensor| {
        let pixels = sensor.placed();
        if !wanted(sensor.id) || !pixels.may_have_pixel_in(area) {
            return;
        }
        let first_touch = legs.iter().enumerate().find_map(|(index, leg)| {
            let side = Side::towards(leg.to.minus(leg.from));
            let touches = |&distance: &i32| {
                body.shape
                    .at(leg.from.towards(side, distance))
                    .overlaps(pixels)
            };
            let distance = (0..=leg.to.minus(leg.from).along(side)).find(touches)?;
            Some((index, distance, sensor.order, sensor.id))
        });
        if let Some(first_touch) = first_touch {
            found.push(first_touch);
        }
    });
    sort(&mut found);
    found.iter().for_each(|&(.., id)| report(id));
}
