//! What goes before and after a character's move.

use godot::prelude::*;
use pixelstep::{Error, Filter, Id, Kind, Moved, World};

use super::pixels::MOVER;
use super::{Build, Character, Mirror, Motions};
use crate::raster::vector;
use crate::report::{Fault, warn};

/// How far a character that is inside something is pushed out, in pixels.
const RECOVERY: u8 = 64;

impl Mirror {
    pub(super) fn update_character(&mut self, index: usize, mut build: Build) -> Result<(), Fault> {
        let (character, before) = (&mut self.characters[index], self.seen);
        let filter = (
            character.node.get_collision_layer(),
            character.node.get_collision_mask(),
        );
        if filter != (character.layers, character.mask) {
            self.filters.insert(filter);
            self.seen |= filter.1;
        }
        // A plain body is the fastest, and will do until some character could run into it.
        // A change of kind would stand it up, though, even where it has no room.
        let is_solid = character.build.kind == Kind::SolidBody || build.crouch.is_some();
        if build.kind == Kind::Body && (is_solid || filter.0 & self.seen != 0) {
            build.kind = Kind::SolidBody;
        }
        if build.kind == Kind::PushableBody {
            self.loads.insert(character.node.instance_id_unchecked());
        }
        let updated = character.update(&mut self.pixels, build, filter, self.tick);
        if self.seen != before {
            self.see_more();
        }
        updated
    }

    /// Takes in what is on a layer that no character's mask had before.
    #[cold]
    fn see_more(&mut self) {
        for scenery in self.scenery.values_mut().filter(|it| it.is_undrawn()) {
            scenery.update(&mut self.pixels, self.seen);
        }
        // The one that is moving cannot be asked for its properties now.
        for other in 0..self.characters.len() {
            self.look_at_character_as(other, self.characters[other].build);
        }
    }

    /// A character's index, which is most often the one that it last had.
    pub fn index_of(&self, node: InstanceId, last: usize) -> Option<usize> {
        match self.characters.get_index(last) {
            Some((&found, _)) if found == node => Some(last),
            _ => self.characters.get_index_of(&node),
        }
    }

    pub fn position(&self, index: usize) -> Result<Vector2, Error> {
        (self.pixels.world.position(self.characters[index].id)).map(vector)
    }

    /// Whether a character's move can move another.
    pub fn has_loads(&self) -> bool {
        !self.loads.is_empty()
    }

    /// Readies a character for a move by one of `motions`, runs `act`, and shows the result.
    /// `ignored` are the nodes that it passes through.
    #[inline(always)]
    pub fn with_character<T>(
        &mut self,
        index: usize,
        build: Build,
        motions: Motions,
        ignored: &[InstanceId],
        act: impl FnOnce(&mut Self, usize) -> Result<T, Error>,
    ) -> Result<T, Fault> {
        if !motions.is_sound() {
            return Err(Error::InvalidVelocity.into());
        }
        self.update_character(index, build)?;
        let Character {
            id, layers, mask, ..
        } = self.characters[index];
        let belt = self.characters[index].belt;
        self.read_tiles_for(id, motions.grow(Vector2::new(belt, 0.0)));

        let sees_more = (self.filters.iter()).any(|it| mask & it.0 != 0 && it.1 & layers == 0);
        let hidden = match sees_more || !ignored.is_empty() {
            true => Some(self.begin_exceptions(index, sees_more, ignored)?),
            false => None,
        };
        let result = act(self, index);
        if let Some(hidden) = hidden {
            self.end_exceptions(index, hidden)?;
        }

        let world = &self.pixels.world;
        self.characters[index].show(world.position(id)?);
        for load in &self.loads {
            self.characters[load].show_carried(world);
        }
        Ok(result?)
    }

    /// Lets a character meet those that do not see it, and hides the nodes that it passes through.
    #[cold]
    fn begin_exceptions(
        &mut self,
        index: usize,
        sees_more: bool,
        ignored: &[InstanceId],
    ) -> Result<Vec<Id>, Error> {
        let (character, hidden) = (&self.characters[index], self.colliders_of(ignored));
        let world = &mut self.pixels.world;
        if sees_more {
            world.set_layers(character.id, character.resting_layers() | MOVER)?;
        }
        switch(world, &hidden, false)?;
        Ok(hidden)
    }

    #[cold]
    fn end_exceptions(&mut self, index: usize, hidden: Vec<Id>) -> Result<(), Error> {
        let (character, world) = (&self.characters[index], &mut self.pixels.world);
        switch(world, &hidden, true)?;
        world.set_layers(character.id, character.resting_layers())
    }

    fn colliders_of(&self, nodes: &[InstanceId]) -> Vec<Id> {
        let is_on = |&id: &Id| {
            self.pixels
                .world
                .collider(id)
                .is_ok_and(|it| it.is_enabled())
        };
        let of = |node| {
            let body = self.characters.get(node).map(|it| it.id);
            self.scenery
                .get(node)
                .into_iter()
                .flat_map(|it| it.colliders())
                .chain(body)
        };
        nodes.iter().flat_map(of).filter(is_on).collect()
    }

    /// Makes a move. A character that is inside something is first pushed out, as in Godot.
    #[inline(always)]
    pub fn step(
        &mut self,
        index: usize,
        motions: Motions,
        mut step: impl FnMut(&mut World) -> Result<Moved, Error>,
    ) -> Result<Moved, Error> {
        let (id, node) = (
            self.characters[index].id,
            self.characters[index].node.instance_id_unchecked(),
        );
        let mut moved = step(&mut self.pixels.world)?;
        if moved.stuck {
            moved = self.recover(index, motions, &mut step)?;
        }
        let floor = moved
            .floor
            .and_then(|it| self.pixels.world.collider(it).ok());
        self.characters[index].belt = floor.map_or(0.0, |it| it.surface_speed().abs());
        if floor.is_some_and(|it| it.kind().is_body())
            || self.characters[index].build.kind == Kind::PushableBody
        {
            self.loads.insert(node);
            // It can be moved before its own next move, by whatever pushes or carries it.
            self.read_tiles_for(id, Motions::either_way(Vector2::splat(16.0)));
        } else if !self.loads.is_empty() {
            self.loads.swap_remove(&node);
        }
        Ok(moved)
    }

    #[cold]
    fn recover(
        &mut self,
        index: usize,
        motions: Motions,
        step: &mut dyn FnMut(&mut World) -> Result<Moved, Error>,
    ) -> Result<Moved, Error> {
        let id = self.characters[index].id;
        self.read_tiles_for(id, motions.grow(Vector2::splat(RECOVERY.into())));
        // Godot will push a rigid body out of the character, so that need not give way.
        let mut rigid = self.pixels.world.overlaps(id, Filter::SOLIDS)?;
        let source = |it: &Id| self.scenery.get(&self.pixels.sources.get(it)?.node);
        rigid.retain(|it| source(it).is_some_and(|it| it.is_rigid));
        let world = &mut self.pixels.world;
        world.unstick(id, 1)?;
        switch(world, &rigid, false)?;
        let again = world.unstick(id, RECOVERY).and_then(|_| step(world));
        switch(world, &rigid, true)?;
        if again.as_ref().is_ok_and(|it| it.stuck) {
            let node = self.characters[index].node.instance_id();
            warn(
                node,
                format!("it is stuck more than {RECOVERY} px inside something"),
            );
        }
        again
    }
}

fn switch(world: &mut World, colliders: &[Id], is_on: bool) -> Result<(), Error> {
    colliders
        .iter()
        .try_for_each(|&id| world.set_enabled(id, is_on))
}
