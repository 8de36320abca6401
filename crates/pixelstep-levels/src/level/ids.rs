//! Putting a level into a world, and taking it out.

use pixelstep::{Error, Id, Kind, Point, World};

use super::Level;

/// The colliders that [`Level::add_to`] added. Each list has the same order as the level's list of
/// that name.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct LevelIds {
    /// The plain solid ground. Belts and ground with a material are separate colliders, in
    /// [`parts`](Self::parts).
    pub solid: Id,
    /// One for each of [`Level::platforms`].
    pub platforms: Vec<Id>,
    /// Every collider that was added: one for each of [`Level::parts`].
    pub parts: Vec<Id>,
    sensors: Vec<(Id, String)>,
    materials: Vec<(Id, String)>,
}

impl LevelIds {
    /// The collider of the [sensor](crate::Part::name) with this name, if the level has one.
    ///
    /// ```
    /// use pixelstep::World;
    /// use pixelstep_levels::Level;
    ///
    /// let mut world = World::new();
    /// let ids = Level::from_text("@H\n##")?.add_to(&mut world)?;
    /// assert_eq!(ids.sensor("ladder"), Some(ids.parts[1]));
    /// assert_eq!(ids.sensor("lava"), None);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn sensor(&self, name: &str) -> Option<Id> {
        let (id, _) = self.sensors.iter().find(|(_, known)| known == name)?;
        Some(*id)
    }

    /// The [material](crate::Part::material) of one of these colliders, such as a body's floor.
    pub fn material_of(&self, id: Id) -> Option<&str> {
        let (_, name) = self.materials.iter().find(|(known, _)| *known == id)?;
        Some(name)
    }

    /// Takes the level out of `world`. A collider that the game has already removed is skipped.
    pub fn remove_from(&self, world: &mut World) {
        for &id in &self.parts {
            _ = world.remove(id);
        }
    }
}

impl Level {
    /// Adds the solid, one-ways, sensors and moving platforms to `world`. No pixel is copied.
    ///
    /// Platforms are at the start of their routes. To move them, call
    /// [`World::move_platform_to`] with [`Route::exact_position`](crate::Route::exact_position) on
    /// every tick.
    ///
    /// # Errors
    /// If the world refuses a collider; those added before it are then removed.
    pub fn add_to(&self, world: &mut World) -> Result<LevelIds, Error> {
        self.add_at(world, (0, 0))
    }

    /// As [`add_to`](Self::add_to), with the map's (0, 0) at `offset`, which is usually the
    /// [`world_position`](Self::world_position). Only the colliders are shifted. Add `offset` to
    /// the spawn and the objects yourself, and move the platforms along
    /// [shifted](crate::Route::shifted) routes.
    ///
    /// # Errors
    /// As for `add_to`.
    pub fn add_at(&self, world: &mut World, offset: impl Into<Point>) -> Result<LevelIds, Error> {
        let Point { x, y } = offset.into();
        let mut colliders = self.parts.iter().map(|part| {
            let collider = part.collider();
            let position = collider.position().offset(x, y);
            collider.at(position)
        });
        let mut parts = Vec::new();
        let added = colliders.try_for_each(|collider| world.add(collider).map(|id| parts.push(id)));
        if let Err(error) = added {
            for id in parts {
                world.remove(id)?;
            }
            return Err(error);
        }
        let mut ids = LevelIds {
            solid: parts[0],

            sensors: Vec::new(),
            platforms: Vec::new(),
            parts,
            materials: Vec::new(),
        };
        for (part, &id) in self.parts.iter().zip(&ids.parts) {
            match part.kind {
                _ if part.route.is_some() => ids.platforms.push(id),
                Kind::Sensor => ids.sensors.push((id, part.name.clone())),
                _ => {}
            }
            ids.materials
                .extend(part.material().map(|name| (id, name.to_owned())));
        }
        Ok(ids)
    }
}
