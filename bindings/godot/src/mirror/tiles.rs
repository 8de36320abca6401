//! A tile map layer, as a collider for each cell that a character is near.
//!
//! Godot has no signal for a repainted cell. So the cells that a move could touch are read again
//! on each tick, and no others are read at all. A map's size then costs nothing.

use std::rc::Rc;

use godot::classes::tile_set::TileShape;
use godot::classes::{TileMapLayer, TileSet};
use godot::prelude::*;
use pixelstep::{Collider, Id, Shape};
use rustc_hash::FxHashMap;

use super::Table;
use super::pixels::{Pixels, Source};
use super::pose::Pose;
use super::tile_set::{self, Tile};
use crate::raster::{pixel, vector, with_origin};
use crate::report::{Fault, warn};
use crate::watch::Watch;

/// For how many ticks a cell that nobody is near is kept.
const MEMORY: u64 = 256;
const MOST_CELLS: i64 = 1 << 22;

#[derive(Clone, Default)]
struct Cell {
    tile: Option<Tile>,
    colliders: Vec<Id>,
    read_at: u64,
}

/// What is known of the tile set in use.
#[derive(Clone)]
struct Set {
    set: Gd<TileSet>,
    watch: Watch,
    edits: u64,
    reach: f32,
    /// The size of a cell, if they are in plain rows and columns.
    grid: Option<Vector2>,
}

#[derive(Clone)]
pub struct Tiles {
    pub node: Rc<Gd<TileMapLayer>>,
    pub pose: Pose,
    set: Option<Set>,
    /// From the world to the layer.
    inverse: Transform2D,
    cells: Table<Vector2i, Cell>,
    /// Each tile's colliders, at each fraction of a pixel at which it was met.
    drawn: FxHashMap<(Tile, Vector2i), Vec<Collider>>,
    /// Once the layer has moved, the collider that all its cells are parts of.
    anchor: Option<Id>,
}

impl Tiles {
    pub fn new(node: Gd<TileMapLayer>) -> Self {
        let map = node.get_parent().filter(|it| it.is_class("TileMap"));
        if map
            .unwrap_or_else(|| node.clone().upcast())
            .has_method("_tile_data_runtime_update")
        {
            warn(
                node.instance_id(),
                "a PixelBody2D meets its tiles as they are in the tile set, without _tile_data_runtime_update",
            );
        }
        Self {
            pose: Pose::new(node.get_global_transform()),
            node: Rc::new(node),
            set: None,
            inverse: Transform2D::IDENTITY,
            cells: Table::default(),
            drawn: FxHashMap::default(),
            anchor: None,
        }
    }

    pub fn clear(&mut self, pixels: &mut Pixels) {
        pixels.remove(self.cells.drain(..).flat_map(|(_, cell)| cell.colliders));
        pixels.remove(self.anchor.take());
        self.drawn.clear();
    }

    /// Catches up with the node, but not with its cells.
    pub fn update(&mut self, pixels: &mut Pixels, tick: u64) {
        let now = self.node.get_global_transform();
        let is_on = self.node.is_enabled() && self.node.is_collision_enabled();
        let set = self
            .node
            .get_tile_set()
            .filter(|_| is_on && now.determinant() != 0.0);
        let known = self
            .set
            .as_ref()
            .map(|it| (&it.set, it.watch.changes() == it.edits));
        if known != set.as_ref().map(|it| (it, true)) {
            self.clear(pixels);
            self.set = set.map(Set::new);
        }
        if self.pose.advance(now) && (!self.pose.is_as_drawn() || self.follow(pixels).is_err()) {
            if !self.cells.is_empty() {
                warn(
                    self.node.instance_id(),
                    "a tile map that turns or scales carries no PixelBody2D",
                );
            }
            self.clear(pixels);
            self.pose = Pose::new(now);
        }
        if self.set.is_some() {
            self.inverse = now.affine_inverse();
        }
        if tick.is_multiple_of(MEMORY) {
            self.cells.retain(|_, cell| {
                let is_recent = cell.read_at + MEMORY > tick;
                if !is_recent {
                    pixels.remove(cell.colliders.drain(..));
                }
                is_recent
            });
        }
    }

    fn follow(&mut self, pixels: &mut Pixels) -> Result<(), Fault> {
        let anchor = match self.anchor {
            Some(anchor) => anchor,
            None => {
                let anchor = Collider::sensor(Shape::empty(1, 1)?).at(self.pose.last_position()?);
                let anchor = *self.anchor.insert(pixels.world.add(anchor)?);
                for &id in self.cells.values().flat_map(|cell| &cell.colliders) {
                    pixels.world.attach(id, anchor)?;
                }
                anchor
            }
        };
        Ok(self.pose.follow(pixels, anchor, self.node.instance_id())?)
    }

    /// The part of the world that has cells.
    pub fn used_area(&self) -> Option<Rect2> {
        let (set, used) = (self.set.as_ref()?, self.node.get_used_rect());
        let [from, to] = [used.position, used.end()].map(|it| self.node.map_to_local(it));
        used.has_area()
            .then(|| self.pose.now * Rect2::from_position_end(from, to).abs().grow(set.reach))
    }

    /// Makes sure of the cells that could have a pixel in an area.
    pub fn read(&mut self, pixels: &mut Pixels, area: Rect2, tick: u64) {
        if let Err(fault) = self.try_read(pixels, area, tick) {
            warn(
                self.node.instance_id(),
                format!("some of its tiles are left out: {fault}"),
            );
        }
    }

    fn try_read(&mut self, pixels: &mut Pixels, area: Rect2, tick: u64) -> Result<(), Fault> {
        let Some(set) = self.set.as_ref().filter(|it| it.reach > 0.0) else {
            return Ok(());
        };
        let area = (self.inverse * area).grow(set.reach);
        let cells = match set.grid {
            Some(size) => {
                let [first, last] =
                    [area.position, area.end()].map(|it| it / size - Vector2::splat(0.5));
                [first.ceil().to_vector2i(), last.floor().to_vector2i()]
            }
            None => {
                let (a, b) = (area.position, area.end());
                let corners = [a, b, Vector2::new(a.x, b.y), Vector2::new(b.x, a.y)];
                let [a, b, c, d] = corners.map(|it| self.node.local_to_map(it));
                let first = a.coord_min(b).coord_min(c).coord_min(d);
                [
                    first - Vector2i::ONE,
                    a.coord_max(b).coord_max(c).coord_max(d) + Vector2i::ONE,
                ]
            }
        };
        let [first, last] = cells;
        let span = |from: i32, to: i32| i64::from(to) - i64::from(from) + 1;
        if span(first.x, last.x).saturating_mul(span(first.y, last.y)) > MOST_CELLS {
            return Err(format!("more than {MOST_CELLS} cells are needed at once").into());
        }
        for y in first.y..=last.y {
            for x in first.x..=last.x {
                self.read_cell(pixels, Vector2i::new(x, y), tick)?;
            }
        }
        Ok(())
    }

    fn read_cell(&mut self, pixels: &mut Pixels, at: Vector2i, tick: u64) -> Result<(), Fault> {
        let (cell, layer) = (self.cells.entry(at).or_default(), &self.node);
        if std::mem::replace(&mut cell.read_at, tick) == tick {
            return Ok(());
        }
        let tile = Some(layer.get_cell_source_id(at))
            .filter(|&it| it != -1)
            .map(|source| Tile {
                source,
                coords: layer.get_cell_atlas_coords(at),
                alternative: layer.get_cell_alternative_tile(at),
            });
        if std::mem::replace(&mut cell.tile, tile) == tile {
            return Ok(());
        }
        pixels.remove(cell.colliders.drain(..));
        let (Some(tile), Some(set)) = (tile, &self.set) else {
            return Ok(());
        };

        let (node, middle) = (
            layer.instance_id(),
            self.pose.drawn * layer.map_to_local(at),
        );
        let (whole, corner) = (pixel(middle)?, self.pose.position()?);
        let fraction = middle - vector(whole);
        let key = (tile, (fraction * 256.0).round().to_vector2i());
        if !self.drawn.contains_key(&key) {
            let transform = with_origin(self.pose.drawn, key.1.to_vector2() / 256.0);
            self.drawn
                .insert(key, tile.draw(&set.set, transform, node)?);
        }
        for collider in &self.drawn[&key] {
            let collider = collider.clone().at(corner.offset(whole.x, whole.y));
            let id = pixels.add(
                collider,
                Source {
                    node,
                    shape: None,
                    cell: Some(at),
                },
            )?;
            cell.colliders.push(id);
            if let Some(anchor) = self.anchor {
                pixels.world.attach(id, anchor)?;
            }
        }
        Ok(())
    }
}

impl Set {
    fn new(set: Gd<TileSet>) -> Self {
        let watch = Watch::new();
        watch.resource(set.clone().upcast());
        let is_grid = set.get_tile_shape() == TileShape::SQUARE;
        Self {
            reach: tile_set::reach(&set),
            grid: is_grid.then(|| set.get_tile_size().to_vector2()),
            edits: watch.changes(),
            watch,
            set,
        }
    }
}
