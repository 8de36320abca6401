//! Saves and restores the library's world together with the components that go with it.
//!
//! The snapshots of `bevy_ggrs` go one component at a time, which would set off the hooks that tie
//! an entity to its collider, and they leave out entities that have no `Rollback`.

use bevy::ecs::entity::{EntityHashMap, EntityHashSet};
use bevy::platform::collections::HashMap;
use bevy::prelude::*;
use bevy_ggrs::{GgrsSnapshots, RollbackFrameCount, RollbackId};

use crate::level::{OnRoute, Spawned};
use crate::link::Link;
use crate::prelude::*;

pub(super) type Snapshots = GgrsSnapshots<Snapshot>;

/// One frame.
#[derive(Clone)]
pub(super) struct Snapshot {
    pixels: PixelWorld,
    entities: Vec<Saved>,
}

/// An entity with `Rollback` is saved even if it is not ours, as it may get a collider later.
type Watched = Or<(With<Link>, With<Spawned>, With<RollbackId>)>;

macro_rules! saved {
    ($($(#[$cfg:meta])* $field:ident: $component:ty,)*) => {
        #[derive(Clone)]
        struct Saved {
            entity: Entity,
            rollback: Option<RollbackId>,
            child_of: Option<Entity>,
            $($(#[$cfg])* $field: Option<$component>,)*
        }

        impl Saved {
            fn of(entity: EntityRef) -> Self {
                Self {
                    entity: entity.id(),
                    rollback: entity.get().copied(),
                    child_of: entity.get().map(ChildOf::parent),
                    $($(#[$cfg])* $field: entity.get().cloned(),)*
                }
            }

            fn restore(self, entity: &mut EntityWorldMut, map: &mut EntityHashMap<Entity>) {
                // Setting the same parent again would change the order of its children.
                let parent = self.child_of.map(|parent| map.get_mapped(parent));
                if entity.get().map(ChildOf::parent) != parent {
                    put(entity, self.child_of.map(ChildOf), map);
                }
                $($(#[$cfg])* put(entity, self.$field, map);)*
            }
        }
    };
}

// Each comes before those that it requires, and that its hooks change.
saved! {
    root: LevelRoot,
    anchor: LevelAnchor,
    spawned: Spawned,
    part: LevelPart,
    material: LevelMaterial,
    role: LevelRole,
    on_route: OnRoute,
    collider: Collider,
    link: Link,
    transform: Transform,
    #[cfg(feature = "reach")]
    follower: Follower,
    controller: Controller,
    input: ControllerInput,
    straight: MoveStraight,
    bouncing: Bouncing,
    velocity: Velocity,
    contacts: Contacts,
    target: MoveTo,
    angle: TurnTo,
    interpolate: Interpolate,
}

fn put<C: Component>(
    entity: &mut EntityWorldMut,
    saved: Option<C>,
    map: &mut EntityHashMap<Entity>,
) {
    match saved {
        Some(mut component) => {
            C::map_entities(&mut component, map);
            entity.insert(component);
        }
        None if entity.contains::<C>() => _ = entity.remove::<C>(),
        None => {}
    }
}

pub(super) fn save(world: &mut World, watched: &mut QueryState<EntityRef<'static>, Watched>) {
    let snapshot = Snapshot {
        pixels: world.resource::<PixelWorld>().clone(),
        entities: watched.iter(world).map(Saved::of).collect(),
    };
    let frame = world.resource::<RollbackFrameCount>().0;
    world.resource_mut::<Snapshots>().push(frame, snapshot);
}

/// `bevy_ggrs` has despawned and spawned its entities by now, the latter with new ids.
pub(super) fn load(
    world: &mut World,
    watched: &mut QueryState<(Entity, Option<&RollbackId>), Watched>,
) {
    let frame = world.resource::<RollbackFrameCount>().0;
    let Snapshot {
        mut pixels,
        entities,
    } = (world.resource_mut::<Snapshots>().rollback(frame).get()).clone();

    let by_id: HashMap<_, _> = (watched.iter(world))
        .filter_map(|(entity, id)| Some((*id?, entity)))
        .collect();
    let now = |saved: &Saved| saved.rollback.and_then(|id| by_id.get(&id).copied());
    let mut map: EntityHashMap<_> = (entities.iter())
        .filter_map(|saved| Some((saved.entity, now(saved)?)))
        .collect();
    pixels.map_entities(&mut map);

    let mut strays: EntityHashSet = watched.iter(world).map(|(entity, _)| entity).collect();
    let mut has_lost = false;
    for saved in entities {
        let (id, was_ours) = (map.get_mapped(saved.entity), saved.is_ours());
        strays.remove(&id);
        match world.get_entity_mut(id) {
            Ok(mut entity) if was_ours || is_ours(&entity) => saved.restore(&mut entity, &mut map),
            Ok(_) => {}
            Err(_) => {
                has_lost = true;
                pixels.remove(id);
            }
        }
    }
    // They come back as new colliders, so that the game can go on.
    for &stray in &strays {
        if let Some(mut link) = world.get_mut::<Link>(stray) {
            link.id = None;
        }
    }
    if has_lost || !strays.is_empty() {
        error_once!(
            "a collider or a level without `Rollback` was spawned or despawned during the \
             session, and so cannot be rolled back"
        );
    }
    *world.resource_mut::<PixelWorld>() = pixels;
}

impl Saved {
    fn is_ours(&self) -> bool {
        self.link.is_some() || self.spawned.is_some()
    }
}

fn is_ours(entity: &EntityWorldMut) -> bool {
    entity.contains::<Link>() || entity.contains::<Spawned>()
}
