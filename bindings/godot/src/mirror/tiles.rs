//! A tile map layer, as colliders for the cells that a character is near.

use std::rc::Rc;

use godot::classes::tile_set::TileShape;
use godot::classes::{TileMapLayer, TileSet};
use godot::prelude::*;
use pixelstep::{Collider, Error, Id, Shape};
use rustc_hash::FxHashMap;

use super::Table;
use super::ledger::{self, Ledger, Repainted};
use super::pixels::{Pixels, STILL, Source};
use super::pose::Pose;
use super::sheets::{Sheets, Stamp};
use super::tile_set::{self, Tile};
use crate::raster::{pixel, rect2, vector, with_origin};
use crate::report::{Fault, warn};
use crate::watch::Watch;

const MOST_CELLS: f32 = (1 << 22) as f32;
/// Sums of cells that are no farther out cannot overflow.
const FARTHEST_CELL: i32 = 1 << 29;

#[derive(Clone, Default)]
struct Cell {
    colliders: Vec<Id>,
    stamps: Vec<Stamp>,
}

impl Cell {
    fn erase(&self, pixels: &mut Pixels, pose: &Pose) {
        pixels.remove(self.colliders.iter().copied());
        if let Ok(layer) = pose.position() {
            (self.stamps.iter()).for_each(|it| Sheets::erase(pixels, it, layer));
        }
    }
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
    /// The painted cells that have been read.
    cells: Table<Vector2i, Cell>,
    sheets: Sheets,
    ledger: Ledger,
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
            sheets: Sheets::default(),
            ledger: Ledger::default(),
            drawn: FxHashMap::default(),
            anchor: None,
        }
    }

    pub fn clear(&mut self, pixels: &mut Pixels) {
        pixels.remove(self.cells.drain(..).flat_map(|(_, cell)| cell.colliders));
        pixels.remove(self.anchor.take());
        self.drawn.clear();
        self.sheets.clear(pixels);
        self.ledger.clear();
    }

    /// Begins a tick, and catches up with the node.
    pub fn update(&mut self, pixels: &mut Pixels) {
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
        let repainted = self.ledger.advance(&self.node);
        self.repaint(pixels, repainted);
        if self.ledger.tidy() {
            self.cells.retain(|&at, cell| {
                let is_kept = self.ledger.has(at);
                if !is_kept {
                    cell.erase(pixels, &self.pose);
                }
                is_kept
            });
            self.sheets.tidy(pixels);
        }
    }

    fn follow(&mut self, pixels: &mut Pixels) -> Result<(), Fault> {
        let anchor = match self.anchor {
            Some(anchor) => anchor,
            None => {
                let anchor = Collider::sensor(Shape::empty(1, 1)?).at(self.pose.last_position()?);
                let anchor = *self.anchor.insert(pixels.world.add(anchor)?);
                let own = self.cells.values().flat_map(|cell| &cell.colliders);
                for id in own.copied().chain(self.sheets.colliders()) {
                    carry(pixels, id, anchor)?;
                }
                anchor
            }
        };
        Ok(self.pose.follow(pixels, anchor, self.node.instance_id())?)
    }

    /// The cell whose stamp in a sheet is nearest a point.
    pub fn cell_at(&self, sheet: Id, point: Vector2) -> Option<Vector2i> {
        let own = point - vector(self.pose.position().ok()?);
        let distance = |cell: &Cell| {
            let frame = rect2(cell.stamps.iter().find(|it| it.sheet == sheet)?.frame());
            Some(own.distance_squared_to(own.clamp(frame.position, frame.end())))
        };
        let under = floor(self.inverse * point / self.set.as_ref()?.grid?);
        if self.cells.get(&under).and_then(distance) == Some(0.0) {
            return Some(under);
        }
        let all = (self.cells.iter()).filter_map(|(&at, cell)| Some((at, distance(cell)?)));
        Some(all.min_by(|a, b| a.1.total_cmp(&b.1))?.0)
    }

    /// The part of the world that has cells.
    pub fn used_area(&self) -> Option<Rect2> {
        let (set, used) = (self.set.as_ref()?, self.node.get_used_rect());
        let [from, to] = [used.position, used.end()].map(|it| self.node.map_to_local(it));
        used.has_area()
            .then(|| self.pose.now * Rect2::from_position_end(from, to).abs().grow(set.reach))
    }

    /// Makes sure of the cells that could have a pixel in an area.
    #[inline(always)]
    pub fn read(&mut self, pixels: &mut Pixels, area: Rect2) {
        let Some([first, last]) = self.cells_in(area) else {
            return;
        };
        let span = last.to_vector2() - first.to_vector2() + Vector2::ONE;
        if span.x.max(ledger::WIDTH as f32) * span.y > MOST_CELLS {
            return self.warn(format!("more than {MOST_CELLS} cells are needed at once").into());
        }
        let repainted = self.ledger.need(&self.node, [first, last]);
        self.repaint(pixels, repainted);
    }

    #[inline(always)]
    fn repaint(&mut self, pixels: &mut Pixels, cells: Repainted) {
        for (at, tile) in cells {
            if let Err(fault) = self.repaint_cell(pixels, at, tile) {
                self.warn(fault);
            }
        }
    }

    #[cold]
    fn warn(&self, fault: Fault) {
        let node = self.node.instance_id();
        warn(node, format!("some of its tiles are left out: {fault}"));
    }

    /// The first and the last cell that could have a pixel in an area.
    #[inline(always)]
    fn cells_in(&self, area: Rect2) -> Option<[Vector2i; 2]> {
        let set = self.set.as_ref().filter(|it| it.reach > 0.0)?;
        let (middle, half) = (self.inverse * area.center(), area.size / 2.0);
        let half = self.inverse.a.abs() * half.x
            + self.inverse.b.abs() * half.y
            + Vector2::splat(set.reach);
        let (a, b) = (middle - half, middle + half);
        Some(match set.grid {
            Some(size) => {
                let [a, b] = [a, b].map(|it| it / size - Vector2::splat(0.5));
                [-floor(-a), floor(b)]
            }
            None => self.cells_off_grid(a, b),
        })
    }

    /// As [`cells_in`](Self::cells_in), between two corners in the layer's coordinates.
    #[inline(never)]
    fn cells_off_grid(&self, a: Vector2, b: Vector2) -> [Vector2i; 2] {
        let corners = [a, b, Vector2::new(a.x, b.y), Vector2::new(b.x, a.y)];
        let limit = Vector2i::splat(FARTHEST_CELL);
        let [a, b, c, d] = corners.map(|it| self.node.local_to_map(it).clamp(-limit, limit));
        [
            a.coord_min(b).coord_min(c).coord_min(d) - Vector2i::ONE,
            a.coord_max(b).coord_max(c).coord_max(d) + Vector2i::ONE,
        ]
    }

    #[cold]
    fn repaint_cell(&mut self, pixels: &mut Pixels, at: Vector2i, tile: Tile) -> Result<(), Fault> {
        if let Some(old) = self.cells.swap_remove(&at) {
            old.erase(pixels, &self.pose);
        }
        let Some(set) = self.set.as_ref().filter(|_| tile != Tile::NONE) else {
            return Ok(());
        };
        let (layer, cell) = (&self.node, self.cells.entry(at).or_default());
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
        let add = |pixels: &mut Pixels, collider: Collider, cell| {
            let source = Source {
                node,
                shape: None,
                cell,
            };
            let id = pixels.add(collider.with_tag(STILL), source)?;
            self.anchor.map_or(Ok(()), |it| carry(pixels, id, it))?;
            Ok(id)
        };
        for collider in &self.drawn[&key] {
            let add_sheet = |pixels: &mut Pixels, sheet| add(pixels, sheet, None);
            // Only in a grid can a cell be told from a point without asking Godot.
            if set.grid.is_some()
                && let Some(stamp) =
                    self.sheets
                        .stamp(pixels, collider, (corner, whole), add_sheet)?
            {
                cell.stamps.push(stamp);
            } else {
                let collider = collider.clone().at(corner.offset(whole.x, whole.y));
                cell.colliders.push(add(pixels, collider, Some(at))?);
            }
        }
        Ok(())
    }
}

/// Makes a tile a part of a layer that moves.
fn carry(pixels: &mut Pixels, id: Id, anchor: Id) -> Result<(), Error> {
    pixels.world.set_tag(id, 0)?;
    pixels.world.attach(id, anchor)
}

/// `f32::floor` is a call into the C library on x86-64, and each move needs four.
fn floor(point: Vector2) -> Vector2i {
    let floor = |it: f32| {
        let whole = it.clamp(-FARTHEST_CELL as f32, FARTHEST_CELL as f32) as i32;
        whole - i32::from(whole as f32 > it)
    };
    Vector2i::new(floor(point.x), floor(point.y))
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
