//! Draws colliders and contacts with gizmos.

use bevy::color::palettes::tailwind;
use bevy::ecs::entity::EntityHashMap;
use bevy::prelude::*;
use pixelstep::{Kind, Point, Shape, Side};

use crate::contacts::Contacts;
use crate::coordinates::to_bevy;
use crate::interpolate::Interpolate;
use crate::link::Link;
use crate::world::PixelWorld;

/// Outlines every collider, coloured by kind, and marks the sides on which bodies have contact.
#[derive(Clone, Copy, Debug, Default)]
pub struct PixelstepDebugPlugin;

/// The group of those gizmos in the `GizmoConfigStore`: switch them off or widen the lines there.
#[derive(GizmoConfigGroup, Default, Reflect)]
#[non_exhaustive]
pub struct PixelstepGizmos;

impl Plugin for PixelstepDebugPlugin {
    fn build(&self, app: &mut App) {
        app.init_gizmo_group::<PixelstepGizmos>()
            .add_systems(PostUpdate, draw.after(TransformSystems::Propagate));
    }
}

/// A shape with its outline, which is traced again only when the shape changes.
type Traced = (Shape, Vec<Vec<Point>>);

type Drawn<'a> = (
    Entity,
    &'a Link,
    &'a GlobalTransform,
    Has<Interpolate>,
    Option<&'a Contacts>,
);

fn draw(
    mut gizmos: Gizmos<PixelstepGizmos>,
    pixels: Res<PixelWorld>,
    colliders: Query<Drawn>,
    mut outlines: Local<EntityHashMap<Traced>>,
) {
    if !gizmos.config.enabled {
        return;
    }
    // What is not moved back is of a collider that has gone.
    let mut old = std::mem::take(&mut *outlines);
    for (entity, link, transform, eased, contacts) in &colliders {
        let Some(collider) = link.id.and_then(|id| pixels.core.collider(id).ok()) else {
            continue;
        };
        let shape = collider.shape();
        let outline = match old.remove(&entity) {
            Some((traced, outline)) if traced == *shape => outline,
            _ => shape.outline(),
        };
        let origin = if eased {
            transform.translation().xy()
        } else {
            to_bevy(collider.position())
        };
        let place = |&corner: &Point| origin + to_bevy(corner);
        for corners in &outline {
            let closed = corners.iter().chain(corners.first());
            gizmos.linestrip_2d(closed.map(place), color(collider));
        }
        if let Some(contacts) = contacts {
            let hits = [contacts.blocked_x, contacts.blocked_y]
                .into_iter()
                .flatten();
            for side in hits
                .map(|hit| hit.side)
                .chain(contacts.floor.map(|_| collider.down()))
            {
                let [from, to] = inside_edge(shape.frame(), side);
                gizmos.line_2d(place(&from), place(&to), tailwind::RED_500);
            }
        }
        outlines.insert(entity, (shape.clone(), outline));
    }
}

fn color(collider: &pixelstep::Collider) -> Srgba {
    let color = match collider.kind() {
        Kind::Solid => tailwind::SLATE_300,
        Kind::OneWay => tailwind::SKY_400,
        Kind::Sensor => tailwind::AMBER_300,
        Kind::Body => tailwind::GREEN_400,
        _ => tailwind::ORANGE_400,
    };
    color.with_alpha(if collider.is_enabled() { 1.0 } else { 0.15 })
}

/// One pixel in from a side, where no other outline hides it.
fn inside_edge(frame: pixelstep::Rect, side: Side) -> [Point; 2] {
    let (left, top, right, bottom) = (
        frame.x + 1,
        frame.y + 1,
        frame.right() - 1,
        frame.bottom() - 1,
    );
    let ends = match side {
        Side::Left => [(left, top), (left, bottom)],
        Side::Right => [(right, top), (right, bottom)],
        Side::Top => [(left, top), (right, top)],
        Side::Bottom => [(left, bottom), (right, bottom)],
    };
    ends.map(Into::into)
}
