//! Adding things with roles, and asking what a collider is.

use pixelstep::{Collider, Id, Kind};
use pixelstep_levels::{Object, Part, Route};
use rustc_hash::FxHashMap;

use crate::room::{Piece, Source};
use crate::stage::Thing;
use crate::{Error, ErrorKind, Role, Stage, clock};

/// A lock that is still closed, from [`Stage::locks`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Lock {
    /// Its collider.
    pub id: Id,
    /// Those of its keys that are lying in the loaded rooms.
    pub keys: Vec<Id>,
    /// How many more of its keys it takes: one, or all that it refers to.
    pub needs: usize,
}

impl Stage {
    /// Adds a collider that the stage treats as it does the level's own of that role. It belongs to
    /// no room. A key or a lock that is added so is paired with nothing.
    ///
    /// # Errors
    /// If the world refuses it, or it is of the wrong kind: a crate is a body, ice and a lock
    /// are solid or one-way, and all else is a sensor.
    pub fn add(&mut self, collider: Collider, role: Role) -> Result<Id, Error> {
        let id = self.world.add(ready_for(collider, Some(role))?)?;
        self.note_added(id, Some(role));
        Ok(id)
    }

    /// Adds a solid, a one-way or a sensor that follows `route`, from where it is on the present
    /// tick. With a role, it can be a moving hazard, ladder or sheet of ice.
    ///
    /// # Errors
    /// If the world refuses it, or it is a body, or of the wrong kind for its role.
    pub fn add_lift(
        &mut self,
        collider: Collider,
        route: Route,
        role: Option<Role>,
    ) -> Result<Id, Error> {
        if collider.kind().is_body() {
            return Err(Error::new(ErrorKind::WrongKind, "a lift cannot be a body"));
        }
        let id = clock::add_lift(
            &mut self.world,
            ready_for(collider, role)?,
            &route,
            self.ticks,
        )?;
        self.note_added(id, role);
        self.things_mut().lifts.push((id, route.into()));
        Ok(id)
    }

    fn note_added(&mut self, id: Id, role: Option<Role>) {
        // A game may add and remove such things for ever, as it does bullets.
        if self.things.known.len().is_power_of_two() {
            self.forget_removed();
        }
        self.things_mut().note(id, role, None);
        if role == Some(Role::Water) {
            for hero in self.heroes.iter_mut().flatten() {
                hero.controller.set_water(Role::Water.tag());
            }
        }
    }

    /// What the stage does with a collider, if anything.
    pub fn role(&self, id: Id) -> Option<Role> {
        self.thing(id)?.role
    }

    /// The colliders in the world that have a role, in the order in which they were added.
    pub fn with_role(&self, role: Role) -> impl Iterator<Item = Id> {
        let ids = self.world.colliders().map(|(id, _)| id);
        ids.filter(move |&id| self.role(id) == Some(role))
    }

    /// The part of a level that a collider was made from, with its name and its material.
    pub fn part_of(&self, id: Id) -> Option<&Part> {
        self.rooms.part(self.thing(id)?.source?)
    }

    /// The object that a collider was made from, with its name and its properties.
    pub fn object_of(&self, id: Id) -> Option<&Object> {
        self.rooms.object(self.thing(id)?.source?)
    }

    /// The lifts that are in the world, in the order in which they move.
    pub fn lifts(&self) -> impl Iterator<Item = (Id, &Route)> {
        let lifts = self.things.lifts.iter().map(|(id, route)| (*id, &**route));
        lifts.filter(|&(id, _)| self.world.contains(id))
    }

    /// The locks that are in the world.
    pub fn locks(&self) -> Vec<Lock> {
        let ids = self.ids_by_source();
        let lock = |(source, piece): (Source, &Piece)| {
            let keys = piece.keys.keys.iter().map(|&key| self.rooms.keys[key]);
            let missing = keys.filter(|key| !self.things.keys.contains(key));
            Some(Lock {
                id: *ids.get(&source)?,
                needs: if piece.keys.needs_all {
                    missing.clone().count()
                } else {
                    1
                },
                keys: missing.filter_map(|key| ids.get(&key).copied()).collect(),
            })
        };
        self.rooms.with_role(Role::Lock).filter_map(lock).collect()
    }

    /// The objects of the keys that have been taken, in that order. Keys are shared by all heroes, and are kept
    /// through deaths.
    pub fn keys(&self) -> impl Iterator<Item = &Object> {
        self.things
            .keys
            .iter()
            .filter_map(|&key| self.rooms.object(key))
    }

    fn thing(&self, id: Id) -> Option<&Thing> {
        (self.things.known.get(&id)).filter(|_| self.world.contains(id))
    }

    /// Whether a collider is in the world, or a hero has yet to be told that it has left it.
    pub(crate) fn is_remembered(&self, id: Id) -> bool {
        self.world.contains(id) || self.heroes().any(|(_, hero)| hero.inside.contains(&id))
    }

    /// The level's things that are in the world.
    pub(crate) fn ids_by_source(&self) -> FxHashMap<Source, Id> {
        let mut ids = FxHashMap::default();
        for (&id, thing) in self
            .things
            .known
            .iter()
            .filter(|&(&id, _)| self.world.contains(id))
        {
            thing.source.map(|source| ids.insert(source, id));
        }
        ids
    }

    /// Drops what it knows of the colliders that are no longer in the world.
    pub(crate) fn forget_removed(&mut self) {
        let mut things = std::mem::take(self.things_mut());
        things.known.retain(|&id, _| self.is_remembered(id));
        things.lifts.retain(|&(id, _)| self.world.contains(id));
        things.crates.retain(|&id| self.world.contains(id));
        *self.things_mut() = things;
    }
}

fn ready_for(collider: Collider, role: Option<Role>) -> Result<Collider, Error> {
    let Some(role) = role else {
        return Ok(collider);
    };
    let class = |kind: Kind| (kind.is_body(), kind == Kind::Sensor);
    if class(collider.kind()) != class(role.kind()) {
        let cause = format!("a {} cannot have the role {}", collider.kind(), role.name());
        return Err(Error::new(ErrorKind::WrongKind, cause));
    }
    let tag = role.tag().unwrap_or(collider.tag());
    Ok(collider.with_tag(tag))
}
