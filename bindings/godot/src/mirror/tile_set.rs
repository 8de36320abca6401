//! A tile set's collision polygons, as colliders.

use godot::classes::{TileData, TileMapLayer, TileSet, TileSetAtlasSource};
use godot::prelude::*;
use pixelstep::Collider;

use super::pixels::{belt_speed, layers_of};
use crate::raster::{self, Figure};
use crate::report::Fault;

/// What a cell is painted with, in the 16 bits that Godot keeps of each number.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Tile {
    source: i16,
    coords: [i16; 2],
    /// With the bits that flip and transpose it.
    alternative: i16,
}

const FLIP_H: i32 = TileSetAtlasSource::TRANSFORM_FLIP_H;
const FLIP_V: i32 = TileSetAtlasSource::TRANSFORM_FLIP_V;
const TRANSPOSE: i32 = TileSetAtlasSource::TRANSFORM_TRANSPOSE;

/// `None` for a source of scenes, whose nodes are found as any others are.
fn atlas(set: &Gd<TileSet>, source: i32) -> Option<Gd<TileSetAtlasSource>> {
    set.has_source(source)
        .then(|| set.get_source(source))??
        .try_cast()
        .ok()
}

impl Tile {
    pub const NONE: Self = Self {
        source: -1,
        coords: [-1; 2],
        alternative: -1,
    };

    pub fn at(layer: &Gd<TileMapLayer>, cell: Vector2i) -> Self {
        match layer.get_cell_source_id(cell) {
            -1 => Self::NONE,
            source => Self {
                source: source as i16,
                coords: layer
                    .get_cell_atlas_coords(cell)
                    .to_array()
                    .map(|it| it as i16),
                alternative: layer.get_cell_alternative_tile(cell) as i16,
            },
        }
    }

    fn data(self, set: &Gd<TileSet>) -> Option<Gd<TileData>> {
        let plain = i32::from(self.alternative) & !(FLIP_H | FLIP_V | TRANSPOSE);
        let (atlas, coords) = (
            atlas(set, self.source.into())?,
            Vector2i::from_array(self.coords.map(i32::from)),
        );
        let exists = atlas.has_tile(coords) && atlas.has_alternative_tile(coords, plain);
        exists.then(|| atlas.get_tile_data(coords, plain))?
    }

    fn flips(self) -> Transform2D {
        let has = |bit| i32::from(self.alternative) & bit != 0;
        let sign = |bit| if has(bit) { -1.0 } else { 1.0 };
        let (x, y) = (Vector2::RIGHT * sign(FLIP_H), Vector2::DOWN * sign(FLIP_V));
        let (a, b) = if has(TRANSPOSE) { (y, x) } else { (x, y) };
        Transform2D::from_cols(a, b, Vector2::ZERO)
    }

    /// Its colliders: for each physics layer, one for the solid polygons and one for the one-ways.
    pub fn draw(
        self,
        set: &Gd<TileSet>,
        transform: Transform2D,
        node: InstanceId,
    ) -> Result<Vec<Collider>, Fault> {
        let (Some(data), mut colliders) = (self.data(set), Vec::new()) else {
            return Ok(Vec::new());
        };
        for layer in 0..set.get_physics_layers_count() {
            for is_one_way in [false, true] {
                let figures: Vec<_> = (0..data.get_collision_polygons_count(layer))
                    .filter(|&it| data.is_collision_polygon_one_way(layer, it) == is_one_way)
                    .map(|it| {
                        Figure::polygon(data.get_collision_polygon_points(layer, it).as_slice())
                    })
                    .collect();
                let Some(shape) = raster::draw(&figures, transform * self.flips())? else {
                    continue;
                };
                let collider = match is_one_way {
                    true => Collider::one_way(shape).with_down(raster::side(transform.b)),
                    false => Collider::solid(shape),
                };
                let linear = data.get_constant_linear_velocity(layer);
                let speed = belt_speed(node, linear, data.get_constant_angular_velocity(layer));
                let layers = layers_of(node, set.get_physics_layer_collision_layer(layer));
                colliders.push(
                    collider
                        .with_layers(layers)
                        .with_mask(u32::MAX)
                        .with_surface_speed(speed),
                );
            }
        }
        Ok(colliders)
    }
}

/// How far any polygon reaches from the middle of its cell, along either axis.
pub fn reach(set: &Gd<TileSet>) -> f32 {
    let mut reach = 0.0f32;
    for atlas in (0..set.get_source_count()).filter_map(|it| atlas(set, set.get_source_id(it))) {
        for coords in (0..atlas.get_tiles_count()).map(|it| atlas.get_tile_id(it)) {
            let alternatives = (0..atlas.get_alternative_tiles_count(coords)).filter_map(|it| {
                atlas.get_tile_data(coords, atlas.get_alternative_tile_id(coords, it))
            });
            for data in alternatives {
                for layer in 0..set.get_physics_layers_count() {
                    for polygon in 0..data.get_collision_polygons_count(layer) {
                        for corner in data.get_collision_polygon_points(layer, polygon).as_slice() {
                            reach = reach.max(corner.x.abs()).max(corner.y.abs());
                        }
                    }
                }
            }
        }
    }
    reach
}
