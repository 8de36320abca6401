//! The core's copy of a scene, which it keeps in step with the nodes.

mod character;
mod ledger;
mod moves;
mod near;
mod outfit;
mod pixels;
mod pose;
mod rope;
mod scenery;
mod sheets;
mod tile_set;
mod tiles;

use godot::classes::{Area2D, CollisionObject2D, PhysicsBody2D, TileMapLayer};
use godot::prelude::*;
use indexmap::{IndexMap, IndexSet};
use pixelstep::Id;
use rustc_hash::FxBuildHasher;

pub use character::{Build, Character};
pub use near::Motions;
pub use outfit::Outfit;
pub use pixels::{HAZARD, Pixels, Source};
pub use scenery::Subject;

use crate::nodes::{PixelBody2D, PixelGround2D};
use crate::raster::motion;
use crate::report::{self, warn};
use scenery::Scenery;
use tiles::Tiles;

/// A map that goes round in the same order on every machine.
type Table<K, V> = IndexMap<K, V, FxBuildHasher>;

#[derive(Clone, Default)]
pub struct Mirror {
    pub pixels: Pixels,
    pub characters: Table<InstanceId, Character>,
    pub scenery: Table<InstanceId, Scenery>,
    pub tiles: Table<InstanceId, Tiles>,
    /// The characters that another can move: crates, and those that stand on a character.
    loads: IndexSet<InstanceId, FxBuildHasher>,
    /// Each pair of layers and mask that a character has had.
    filters: IndexSet<(u32, u32), FxBuildHasher>,
    /// The layers that have been in any character's mask. Scenery on no such layer is not drawn.
    seen: u32,
    /// It counts from 1, so that nothing new seems to have been read already.
    tick: u64,
}

impl Mirror {
    pub fn new() -> Self {
        Self {
            tick: 1,
            ..Self::default()
        }
    }

    /// Takes in a node, if it is of a class that matters.
    pub fn add(&mut self, node: Gd<Node2D>) {
        let id = node.instance_id();
        if self.has(id) {
            return;
        }
        let subject = match_class! { node.clone(),
            body @ PixelBody2D => return self.add_character(body),
            layer @ TileMapLayer => {
                let mut tiles = Tiles::new(layer);
                tiles.update(&mut self.pixels);
                self.tiles.insert(id, tiles);
                return;
            },
            body @ PhysicsBody2D => Subject::Body(body.clone().upcast(), body.try_cast().ok()),
            ground @ PixelGround2D => Subject::Ground(ground),
            area @ Area2D => match pixels::ROLES.iter().find(|(group, _)| area.is_in_group(*group)) {
                Some(&(_, tag)) => Subject::Area(area.upcast(), tag),
                None => return,
            },
            _ => return,
        };
        let (mut scenery, seen) = (Scenery::new(node, subject), self.seen);
        scenery.update(&mut self.pixels, seen);
        self.scenery.insert(id, scenery);
    }

    fn add_character(&mut self, body: Gd<PixelBody2D>) {
        let (id, build) = (body.instance_id(), body.bind().build());
        let character = Character::new(body.upcast::<CollisionObject2D>(), build, &mut self.pixels);
        if let Some(character) = report::or_error(id, character) {
            let (index, _) = self.characters.insert_full(id, character);
            self.look_at_character_as(index, build);
        }
    }

    /// Lets a node go. It may have been freed.
    pub fn remove(&mut self, node: InstanceId) {
        if let Some(character) = self.characters.swap_remove(&node) {
            self.pixels.remove([character.id]);
            self.pixels.remove(character.hook.map(|it| it.anchor));
            self.loads.swap_remove(&node);
        } else if let Some(mut scenery) = self.scenery.swap_remove(&node) {
            scenery.clear(&mut self.pixels);
        } else if let Some(mut tiles) = self.tiles.swap_remove(&node) {
            tiles.clear(&mut self.pixels);
        }
    }

    pub fn has(&self, node: InstanceId) -> bool {
        self.characters.contains_key(&node)
            || self.scenery.contains_key(&node)
            || self.tiles.contains_key(&node)
    }

    pub fn nodes(&self) -> impl Iterator<Item = InstanceId> {
        (self
            .characters
            .keys()
            .chain(self.scenery.keys())
            .chain(self.tiles.keys()))
        .copied()
    }

    /// Begins a tick: moves the platforms to where their nodes are, and reads all other changes.
    pub fn advance(&mut self) {
        // A character that moves looks at itself then.
        for index in 0..self.characters.len() {
            if self.characters[index].read_at < self.tick {
                self.look_at_character(index);
            }
        }
        self.tick += 1;
        for tiles in self.tiles.values_mut() {
            tiles.update(&mut self.pixels);
        }
        self.read_tiles_for_platforms();
        let seen = self.seen;
        for scenery in self.scenery.values_mut() {
            scenery.update(&mut self.pixels, seen);
        }
        for character in self.characters.values_mut() {
            character.show_carried(&self.pixels.world);
        }
    }

    pub fn look_at_characters(&mut self) {
        (0..self.characters.len()).for_each(|index| self.look_at_character(index));
    }

    /// Reads a character that is not making a move of its own, and so is read again when it does.
    fn look_at_character(&mut self, index: usize) {
        let node = self.characters[index].node.clone();
        let build = node.cast::<PixelBody2D>().bind().build();
        self.look_at_character_as(index, build);
    }

    fn look_at_character_as(&mut self, index: usize, build: Build) {
        let Character { node, read_at, .. } = &self.characters[index];
        let (node, read_at) = (node.clone(), *read_at);
        if let Err(fault) = self.update_character(index, build) {
            warn(node.instance_id(), fault);
        }
        let character = &mut self.characters[index];
        character.read_at = read_at;
        if !pixels::is_in_space(&node) {
            self.pixels.world.set_enabled(character.id, false).ok();
        }
    }

    /// Where a collider came from. The cell of a sheet is the one at a point inside it.
    pub fn source_at(&self, collider: Id, point: Vector2) -> Option<Source> {
        let source = *self.pixels.sources.get(&collider)?;
        let in_sheet = || self.tiles.get(&source.node)?.cell_at(collider, point);
        Some(Source {
            cell: source.cell.or_else(in_sheet),
            ..source
        })
    }

    /// How far a collider's node took a point on the last tick.
    pub fn stride_at(&self, collider: Id, point: Vector2) -> Vector2 {
        let world = &self.pixels.world;
        let Ok(found) = world.collider(collider) else {
            return Vector2::ZERO;
        };
        let belt = Vector2::new(found.surface_speed(), 0.0);
        if found.tag() == pixels::STILL {
            return belt;
        }
        let Some(Source { node, .. }) = self.pixels.sources.get(&collider) else {
            return Vector2::ZERO;
        };
        let pose = (self.scenery.get(node).map(|it| &it.pose))
            .or_else(|| Some(&self.tiles.get(node)?.pose));
        let own = || world.velocity(collider).map_or(Vector2::ZERO, motion);
        pose.map_or_else(own, |pose| pose.stride_at(point)) + belt
    }
}
