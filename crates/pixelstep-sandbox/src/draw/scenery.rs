//! Draws what does not move, from tiles that are shaded once.

use std::collections::BTreeMap;

use pixelstep::{Collider, Point, World};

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
    tiles: BTreeMap<(i32, i32), Canvas>,
}

impl Scenery {
    pub(super) fn draw(&mut self, canvas: &mut Canvas, lens: Lens, world: &World) {
        let colliders = world.colliders().map(|(_, collider)| collider);
        let mut colliders: Vec<_> = colliders
            .filter(|collider| Material::of(collider).is_scenery())
            .cloned()
            .collect();
        colliders.sort_by_key(Collider::tag);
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
