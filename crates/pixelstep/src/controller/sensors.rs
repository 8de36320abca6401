//! The sensors that a body is in: ladders, water and belts.

use super::tick::Tick;
use super::vector::Vector;
use crate::{Filter, Ghost, Id, Rect, Side, Velocity};

impl Tick<'_> {
    /// The box round its standing shape, if it were at `offset`. Abilities go by this, so that an
    /// oval or crouching body has the same hold as a square one.
    pub(super) fn standing_box(&self, ghost: &Ghost, offset: [i32; 2]) -> Rect {
        let standing = self.controller.standing_shape.as_ref();
        let shape = standing.unwrap_or(ghost.collider().shape());
        let mut area = shape.bounds().unwrap_or(shape.frame());
        let corner = self.axes.place(ghost, offset).offset(area.x, area.y);
        (area.x, area.y) = (corner.x, corner.y);
        area
    }

    pub(super) fn size(&self, ghost: &Ghost) -> [i32; 2] {
        let Rect { width, height, .. } = self.standing_box(ghost, [0, 0]);
        (self.axes.to_own([width as i32, height as i32])).map(i32::abs)
    }

    /// The way that a sensor's surface speed takes what is in it: across the sensor's down.
    pub(super) fn flow(&self, ghost: &Ghost, sensor: Id) -> Vector {
        let velocity = ghost.world().collider(sensor).map(|it| match it.down() {
            Side::Bottom | Side::Top => Velocity::from((it.surface_speed(), 0.0)),
            Side::Left | Side::Right => Velocity::from((0.0, it.surface_speed())),
        });
        self.axes.speeds(velocity.unwrap_or_default())
    }
}

pub(super) fn sensor_in(ghost: &Ghost, area: Rect, tag: Option<u64>) -> Option<Id> {
    let sensors = ghost.world().overlaps_rect(area, Filter::SENSORS).ok()?;
    tagged(ghost, &sensors, tag)
}

/// Of the sensors with a tag, the one that the body is attached to, or else the one added last.
pub(super) fn tagged(ghost: &Ghost, sensors: &[Id], tag: Option<u64>) -> Option<Id> {
    let body = ghost.collider();
    let found = sensors.iter().copied().filter(|&sensor| {
        ghost.world().collider(sensor).is_ok_and(|it| {
            let meets = it.mask() & body.layers() != 0 && body.mask() & it.layers() != 0;
            meets && body.is_enabled() && Some(it.tag()) == tag
        })
    });
    found.max_by_key(|&sensor| Some(sensor) == ghost.attached_to())
}
