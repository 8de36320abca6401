//! Draws what does not move, from tiles that are shaded once.

use pixelstep::{Collider, Point, World};
use rustc_hash::FxHashMap;

use super::lens::Lens;
use super::{Canvas, Ink, texture};
use crate::Material;

/// A tile's side, in screen pixels.
const SIDE: i32 = 96;
const MAX_TILES: usize = 1024;

#[derive(Default)]
pub(super) struct Scenery {
    /// What the tiles show, from back to front.
    colliders: Vec<Collider>,
    tiles: FxHashMap<(i32, i32), Canvas>,
}

impl Scenery {
    pub(super) fn draw(&mut self, canvas: &mut Canvas, lens: Lens, world: &World) {
        let mut colliders = Vec::<Collider>::new();
        for (_, collider) in (world.colliders()).filter(|(_, it)| Material::of(it).is_scenery()) {
            let depth = colliders.partition_point(|it| it.tag() <= collider.tag());
            colliders.insert(depth, collider.clone());
        }
        // Shapes that share their pixels, or whose hashes differ, compare at once.
        if colliders != self.colliders || self.tiles.len() > MAX_TILES {
            self.tiles.clear();
        }
        self.colliders = colliders;

        let is_cover = |collider: &&Collider| {
            matches!(
                Material::of(collider),
                Material::Hazard | Material::Water | Material::Ice
            ) || collider.surface_speed() != 0.0
        };
        let covers: Vec<_> = self.colliders.iter().filter(is_cover).collect();
        let span = |from: i32, length: u32| {
            from.div_euclid(SIDE)..=(from + length as i32 - 1).div_euclid(SIDE)
        };
        for row in span(lens.corner.y, canvas.height()) {
            for column in span(lens.corner.x, canvas.width()) {
                let corner = Point::new(column * SIDE, row * SIDE);
                let tile = self.tiles.entry((column, row)).or_insert_with(|| {
                    let mut tile = Canvas::new(SIDE as u32, SIDE as u32, Ink::Clear);
                    for collider in &self.colliders {
                        texture::draw(
                            &mut tile,
                            Lens { corner, ..lens },
                            collider,
                            if Material::of(collider) == Material::Ground {
                                &covers
                            } else {
                                &[]
                            },
                        );
                    }
                    tile
                });
                canvas.blit(tile, corner.offset(-lens.corner.x, -lens.corner.y));
            }
        }
    }
}
