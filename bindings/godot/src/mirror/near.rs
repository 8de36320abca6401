//! Which tiles a move needs.

use godot::prelude::*;
use pixelstep::{Collider, Id};

use super::{Character, Mirror};
use crate::raster::{across, rect2, vector};

/// The motions from none to this one.
pub fn up_to(motion: Vector2) -> Rect2 {
    Rect2::new(motion.coord_min(Vector2::ZERO), motion.abs())
}

/// The motions of up to so much, either way along each axis.
pub fn either_way(reach: Vector2) -> Rect2 {
    Rect2::new(-reach, reach * 2.0)
}

/// The pixels that can matter to a body that moves by one of these motions.
fn range(body: &Collider, motions: Rect2) -> Rect2 {
    // A kept fraction can add a pixel.
    let pixels = |it: f32| if it > 0.0 { it + 1.0 } else { 0.0 };
    let [back, forth] =
        [-motions.position, motions.end()].map(|it| Vector2::new(pixels(it.x), pixels(it.y)));
    let (rules, most) = (body.rules(), back.coord_max(forth));
    let (slope, nudge) = (rules.slope_max().max(1), f32::from(rules.corner_nudge()));
    let (climb, slope) = (f32::from(slope.max(rules.step_max())), f32::from(slope));
    let down = vector(body.down().unit());
    let (down_back, down_forth) = (
        (-down).coord_max(Vector2::ZERO),
        down.coord_max(Vector2::ZERO),
    );
    let aside = if rules.is_top_down() {
        Vector2::new(most.y, most.x) * slope + Vector2::splat(slope + nudge)
    } else {
        // Each step can climb or sink, and each pixel of a fall can slide. Where it ends, it looks
        // a column to each side for steep ground.
        let (steps, fall) = (
            most.dot(across(down)),
            back.dot(down_back) + forth.dot(down_forth),
        );
        down.abs() * (steps * climb + slope) + across(down) * (fall + nudge + 1.0)
    };
    // Its floor is a pixel farther down.
    let (back, forth) = (back + aside + down_back, forth + aside + down_forth);
    rect2(body.frame()).grow_individual(back.x, back.y, forth.x, forth.y)
}

impl Mirror {
    /// Reads the tiles for a body's move by one of these motions.
    pub fn read_tiles_for(&mut self, body: Id, motions: Rect2) {
        if !self.tiles.is_empty()
            && let Ok(body) = self.pixels.world.collider(body)
        {
            self.read_tiles(range(body, motions));
        }
    }

    /// As [`read_tiles_for`](Self::read_tiles_for), for a character that may crouch or stand up first.
    pub fn read_tiles_to_crouch(&mut self, index: usize, reach: Vector2) {
        let Character { id, outfit, .. } = &self.characters[index];
        if let (Some(tall), Some(low)) = (&outfit.standing, &outfit.crouching) {
            let both = rect2(tall.frame()).merge(rect2(low.frame())).size;
            self.read_tiles_for(*id, either_way(reach + both));
        }
    }

    /// A platform must not carry or push a character into a tile that has not been read.
    pub(super) fn read_tiles_for_platforms(&mut self) {
        let mut areas = Vec::new();
        for scenery in self.scenery.values().filter(|_| !self.tiles.is_empty()) {
            areas.extend(scenery.stirred(&self.pixels));
        }
        for (body, stride) in areas {
            self.read_tiles_for(body, either_way(Vector2::splat(stride)));
        }
    }

    pub fn read_tiles(&mut self, area: Rect2) {
        for tiles in self.tiles.values_mut() {
            tiles.read(&mut self.pixels, area);
        }
    }
}
