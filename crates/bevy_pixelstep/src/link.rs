//! What ties an entity to its collider in the library's world.

use bevy::ecs::entity_disabling::DefaultQueryFilters;
use bevy::ecs::lifecycle::HookContext;
use bevy::ecs::name::NameOrEntityItem;
use bevy::ecs::world::DeferredWorld;
use bevy::prelude::*;
use pixelstep::{Error, Id, Point, Side};

use crate::world::PixelWorld;

/// A cloned entity does not get it, and so has a collider of its own.
#[derive(Component, Clone, Default)]
#[component(clone_behavior = Ignore)]
pub(crate) struct Link {
    /// `None` before the first tick, and while the library refuses the collider.
    pub id: Option<Id>,
    /// Counts up as `Collider`s are added. Queries go by archetype, so they are sorted by this.
    pub order: u64,
    /// The entity's own translation, the sum of its ancestors' and its position in the library,
    /// when they last agreed. Whichever differs later has moved.
    pub translation: Vec2,
    pub offset: Vec2,
    pub position: Point,
    /// The `Collider`'s down when it was last passed on. A loop turns only the library's.
    pub down: Option<Side>,
    /// The `Collider` has a shape that the library does not have yet.
    pub shape_pending: bool,
    /// It is a platform that was given a move on the last tick.
    pub driven: bool,
    logged: Vec<&'static str>,
}

impl Link {
    /// Logs an error the first time that this entity's `component` causes one.
    pub(crate) fn check<T>(
        &mut self,
        who: &NameOrEntityItem,
        component: &'static str,
        result: Result<T, Error>,
    ) -> Option<T> {
        if let Err(error) = &result
            && !self.logged.contains(&component)
        {
            self.logged.push(component);
            log_bad_value(who, component, error);
        }
        result.ok()
    }
}

pub(crate) fn log_bad_value(
    who: &NameOrEntityItem,
    component: &str,
    cause: &dyn std::fmt::Display,
) {
    let name = who
        .name
        .map(|name| format!(" ({:?})", name.as_str()))
        .unwrap_or_default();
    error!(
        "entity {}{name} has a bad {component}, which is ignored: {cause}",
        who.entity
    );
}

pub(crate) fn next_order(world: &mut DeferredWorld) -> u64 {
    (world.get_resource_mut::<PixelWorld>()).map_or(0, |mut pixels| pixels.next_order())
}

pub(crate) fn on_add_collider(mut world: DeferredWorld, context: HookContext) {
    let order = next_order(&mut world);
    if let Some(mut link) = world.get_mut::<Link>(context.entity) {
        *link = Link { order, ..default() };
    }
}

pub(crate) fn on_remove_collider(mut world: DeferredWorld, context: HookContext) {
    unlink(&mut world, context.entity);
}

/// Queries skip disabled entities, so their colliders go too. They come back as new ones.
///
/// This runs before the first tick, when every plugin has registered its disabling components.
pub(crate) fn watch_disabling_components(world: &mut World) {
    let filters = world.resource::<DefaultQueryFilters>();
    for component in filters.disabling_ids().collect::<Vec<_>>() {
        let on_add = |event: On<Add>, mut world: DeferredWorld| unlink(&mut world, event.entity);
        world.spawn(Observer::new(on_add).with_component(component));
    }
}

fn unlink(world: &mut DeferredWorld, entity: Entity) {
    let linked = world
        .get_mut::<Link>(entity)
        .and_then(|mut link| link.id.take());
    if linked.is_some()
        && let Some(mut pixels) = world.get_resource_mut::<PixelWorld>()
    {
        pixels.remove(entity);
    }
}
