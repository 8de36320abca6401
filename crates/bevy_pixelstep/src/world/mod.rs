//! The library's world, in entities and Bevy's coordinates.

mod casts;
mod contact;
mod filter;

use bevy::ecs::entity::EntityHashMap;
use bevy::platform::collections::HashMap;
use bevy::prelude::*;
use pixelstep::{Error, Id, Shape, Slope};

pub use self::casts::{RayHit, ShapeHit};
pub use self::contact::Contact;
pub use self::filter::Filter;
use crate::coordinates::{exact_to_bevy, nearest_corner, pixel_at, to_bevy, velocity_to_bevy};

/// Answers questions about the colliders, as the last tick left them.
///
/// Positions are in world space, with `y` up. A question about an entity that has no collider yet,
/// or about a position that is NaN or out of range, finds nothing. Lists are in the order in which
/// the colliders were added.
///
/// ```
/// use bevy::prelude::*;
/// use bevy_pixelstep::prelude::*;
///
/// fn can_see(pixels: &PixelWorld, eye: Vec2, target: Vec2) -> bool {
///     pixels.cast_ray(eye, target, Filter::SOLIDS).is_none()
/// }
/// ```
#[derive(Resource, Clone, Default)]
pub struct PixelWorld {
    pub(crate) core: pixelstep::World,
    pub(crate) sensors: SensorPairs,
    ids: EntityHashMap<Id>,
    entities: HashMap<Id, Entity>,
    added: u64,
    /// How many times the platforms have moved.
    pub(crate) tick: u64,
    /// Under rollback, the colliders that were removed since the last tick began.
    leaving: Option<Vec<Id>>,
}

/// Pairs of a body and a sensor.
#[derive(Clone, Default)]
pub(crate) struct SensorPairs {
    /// Those that overlapped at the end of the last tick, in the order in which they were found.
    pub inside: Vec<(Entity, Entity)>,
    /// Those that met during this tick's moves.
    pub crossed: Vec<(Entity, Entity)>,
}

impl PixelWorld {
    /// Where the collider's origin is, in whole pixels.
    pub fn position(&self, entity: Entity) -> Option<Vec2> {
        self.core.position(self.id(entity)?).ok().map(to_bevy)
    }

    /// The position with its fraction, for a smooth camera.
    pub fn exact_position(&self, entity: Entity) -> Option<Vec2> {
        let exact = self.core.exact_position(self.id(entity)?).ok()?;
        Some(exact_to_bevy(exact))
    }

    /// A solid that this collider would overlap at `position`.
    pub fn place_meeting(&self, entity: Entity, position: Vec2) -> Option<Entity> {
        let at = nearest_corner(position).ok()?;
        self.entity(self.core.place_meeting(self.id(entity)?, at).ok()??)
    }

    /// What would carry a body now. Unlike [`Contacts::floor`](crate::Contacts::floor), it also
    /// answers for a body that has not moved since it was added or teleported.
    pub fn floor(&self, entity: Entity) -> Option<Entity> {
        self.entity(self.core.floor(self.id(entity)?).ok()??)
    }

    /// The floor that a body would have at `position`. One-ways count.
    pub fn floor_at(&self, entity: Entity, position: Vec2) -> Option<Entity> {
        let at = nearest_corner(position).ok()?;
        self.entity(self.core.floor_at(self.id(entity)?, at).ok()??)
    }

    /// The slope that a body is on, for tilting its sprite.
    pub fn floor_slope(&self, entity: Entity) -> Option<Slope> {
        self.core.floor_slope(self.id(entity)?).ok()?
    }

    /// How fast a body's floor is going, in pixels per tick, a belt's speed included; zero without
    /// a floor.
    pub fn floor_velocity(&self, entity: Entity) -> Vec2 {
        let velocity = self
            .id(entity)
            .and_then(|id| self.core.floor_velocity(id).ok());
        velocity.map_or(Vec2::ZERO, velocity_to_bevy)
    }

    /// The colliders that this one overlaps and shares a layer with.
    pub fn overlaps(&self, entity: Entity, filter: Filter) -> Vec<Entity> {
        let Some(id) = self.id(entity) else {
            return Vec::new();
        };
        self.entities_of(self.core.overlaps(id, filter.to_core(self)))
    }

    /// The colliders that have the pixel in which `point` lies.
    pub fn overlaps_point(&self, point: Vec2, filter: Filter) -> Vec<Entity> {
        let filter = filter.to_core(self);
        self.entities_of(pixel_at(point).and_then(|at| self.core.overlaps_point(at, filter)))
    }

    /// The colliders that have a pixel in `rect`, whose edges are rounded to whole pixels.
    pub fn overlaps_rect(&self, rect: Rect, filter: Filter) -> Vec<Entity> {
        let filter = filter.to_core(self);
        self.entities_of(rect_to_core(rect).and_then(|rect| self.core.overlaps_rect(rect, filter)))
    }

    /// The colliders that `shape` overlaps with its origin at `position`.
    pub fn overlaps_shape(&self, shape: &Shape, position: Vec2, filter: Filter) -> Vec<Entity> {
        let (at, filter) = (nearest_corner(position), filter.to_core(self));
        self.entities_of(at.and_then(|at| self.core.overlaps_shape(shape, at, filter)))
    }

    /// Lets a body fall through the one-ways under it. Returns false, and changes nothing, unless
    /// one-ways alone hold it.
    pub fn drop_through(&mut self, entity: Entity) -> bool {
        self.id(entity)
            .is_some_and(|id| self.core.drop_through(id) == Ok(true))
    }

    /// Makes a body hold on to another collider, and go wherever that goes, until it is detached or
    /// teleported. It still makes its own moves, so leave out its gravity while it hangs.
    ///
    /// Scenery that is attached to other scenery moves with it as one vehicle. Returns false, and
    /// changes nothing, for a pair that cannot be attached.
    pub fn attach(&mut self, body: Entity, to: Entity) -> bool {
        (self.id(body).zip(self.id(to))).is_some_and(|(id, to)| self.core.attach(id, to).is_ok())
    }

    /// As [`attach`](Self::attach), keeping the offset that the two have now, through teleports too.
    pub fn fasten(&mut self, body: Entity, to: Entity) -> bool {
        (self.id(body).zip(self.id(to))).is_some_and(|(id, to)| self.core.fasten(id, to).is_ok())
    }

    /// Makes a body let go, if it is [attached](Self::attach).
    pub fn detach(&mut self, body: Entity) {
        _ = self.id(body).map(|id| self.core.detach(id));
    }

    /// What a body is [attached](Self::attach) to.
    pub fn attached_to(&self, body: Entity) -> Option<Entity> {
        self.entity(self.core.attached_to(self.id(body)?).ok()??)
    }

    /// Moves a body that is inside a solid to the nearest free place within `radius` pixels, if
    /// there is one, and returns where it is then. Its `Transform` follows on the next tick.
    pub fn unstick(&mut self, entity: Entity, radius: u8) -> Option<Vec2> {
        self.core
            .unstick(self.id(entity)?, radius)
            .ok()?
            .map(to_bevy)
    }

    /// The library's own world, in which `y` points down: for its checksum, or to clone and play
    /// ahead in.
    pub fn core(&self) -> &pixelstep::World {
        &self.core
    }

    /// The entity's collider in [`core`](Self::core).
    pub fn id(&self, entity: Entity) -> Option<Id> {
        self.ids.get(&entity).copied()
    }

    /// The entity of a collider in [`core`](Self::core).
    pub fn entity(&self, id: Id) -> Option<Entity> {
        self.entities.get(&id).copied()
    }

    pub(crate) fn entities_of(&self, found: Result<Vec<Id>, Error>) -> Vec<Entity> {
        found
            .into_iter()
            .flatten()
            .filter_map(|id| self.entity(id))
            .collect()
    }

    pub(crate) fn next_order(&mut self) -> u64 {
        self.added += 1;
        self.added
    }

    /// Gives the entity this collider in place of any other.
    pub(crate) fn insert(
        &mut self,
        entity: Entity,
        collider: pixelstep::Collider,
    ) -> Result<Id, Error> {
        let id = self.core.add(collider)?;
        self.remove(entity);
        self.ids.insert(entity, id);
        self.entities.insert(id, entity);
        Ok(id)
    }

    pub(crate) fn remove(&mut self, entity: Entity) {
        if let Some(id) = self.ids.remove(&entity) {
            self.entities.remove(&id);
            match &mut self.leaving {
                Some(leaving) => leaving.extend(self.core.set_enabled(id, false).map(|()| id)),
                None => _ = self.core.remove(id),
            }
        }
    }

    /// Forgets all colliders, but not the order in which entities got theirs.
    ///
    /// The order of removals decides later ids, and a rollback changes the order of a game's
    /// queries. So from now on, a collider that is removed is only switched off until the next tick.
    #[cfg(feature = "ggrs")]
    pub(crate) fn reset_for_rollback(&mut self) {
        *self = Self {
            added: self.added,
            leaving: Some(Vec::new()),
            ..default()
        };
    }

    #[cfg(feature = "ggrs")]
    pub(crate) fn finish_removals(&mut self) {
        if let Some(leaving) = &mut self.leaving {
            leaving.sort_unstable();
            leaving.drain(..).for_each(|id| _ = self.core.remove(id));
        }
    }

    /// Follows entities that a rollback has spawned again.
    #[cfg(feature = "ggrs")]
    pub(crate) fn map_entities(&mut self, mapper: &mut impl EntityMapper) {
        for entity in self.entities.values_mut() {
            *entity = mapper.get_mapped(*entity);
        }
        self.ids = self.entities.iter().map(|(&id, &it)| (it, id)).collect();
        for (body, sensor) in &mut self.sensors.inside {
            (*body, *sensor) = (mapper.get_mapped(*body), mapper.get_mapped(*sensor));
        }
    }

    pub(crate) fn note_crossed(&mut self, body: Entity, sensors: &[Id]) {
        let sensors = sensors.iter().filter_map(|id| self.entities.get(id));
        self.sensors
            .crossed
            .extend(sensors.map(|&sensor| (body, sensor)));
    }
}

fn rect_to_core(Rect { min, max }: Rect) -> Result<pixelstep::Rect, Error> {
    let top_left = nearest_corner(Vec2::new(min.x, max.y))?;
    let bottom_right = nearest_corner(Vec2::new(max.x, min.y))?;
    let side = |from: i32, to: i32| (to - from).max(0).unsigned_abs();
    let (width, height) = (
        side(top_left.x, bottom_right.x),
        side(top_left.y, bottom_right.y),
    );
    Ok(pixelstep::Rect::new(top_left.x, top_left.y, width, height))
}
