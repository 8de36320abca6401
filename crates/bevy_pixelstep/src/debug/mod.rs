//! Draws colliders and contacts with gizmos.

mod outline;

use bevy::color::palettes::tailwind;
use bevy::ecs::entity::EntityHashMap;
use bevy::prelude::*;
use pixelstep::{Kind, Shape, Side};

use self::outline::{Edge, outline};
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
    mut outlines: Local<EntityHashMap<(Shape, Vec<Edge>)>>,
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
        let edges = match old.remove(&entity) {
            Some((traced, edges)) if traced == *shape => edges,
            _ => outline(shape),
        };
        let origin = if eased {
            transform.translation().xy()
        } else {
            to_bevy(collider.position())
        };
        let mut line = |[from, to]: Edge, color: Srgba| {
            gizmos.line_2d(origin + to_bevy(from), origin + to_bevy(to), color);
        };
        let color = color(collider);
        edges.iter().for_each(|&edge| line(edge, color));
        if let Some(contacts) = contacts {
            let hits = [contacts.blocked_x, contacts.blocked_y]
                .into_iter()
                .flatten();
            for side in hits
                .map(|hit| hit.side)
                .chain(contacts.floor.map(|_| Side::Bottom))
            {
                line(inside_edge(shape.frame(), side), tailwind::RED_500);
            }
        }
        outlines.insert(entity, (shape.clone(), edges));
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
fn inside_edge(frame: pixelstep::Rect, side: Side) -> Edge {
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
