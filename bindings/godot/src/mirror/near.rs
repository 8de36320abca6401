//! Which tiles a move needs.

use godot::prelude::*;
use pixelstep::{Collider, Id, MAX_SPEED, Side};

use super::{Character, Mirror};
use crate::raster::rect2;

/// How far from a contact the pixels count towards its normal.
const CONTOUR: f32 = 31.0;

/// The moves that a body may make.
#[derive(Clone, Copy, Default)]
pub struct Motions {
    /// How far towards each side, in the order of [`Side`].
    reach: [f32; 4],
    /// Such a move neither climbs nor slides.
    is_straight: bool,
}

impl Motions {
    /// From none to this one.
    pub fn up_to(Vector2 { x, y }: Vector2) -> Self {
        Self {
            reach: [-x, x, -y, y].map(|it| if it < 0.0 { 0.0 } else { it }),
            is_straight: false,
        }
    }

    /// As [`up_to`](Self::up_to), in a straight line.
    pub fn straight(motion: Vector2) -> Self {
        Self {
            is_straight: true,
            ..Self::up_to(motion)
        }
    }

    /// Up to so much, either way along each axis.
    pub fn either_way(reach: Vector2) -> Self {
        Self::default().grow(reach)
    }

    pub fn grow(self, Vector2 { x, y }: Vector2) -> Self {
        let reach = std::array::from_fn(|side| self.reach[side] + [x, x, y, y][side]);
        Self { reach, ..self }
    }

    /// Whether the core can make them all.
    pub fn is_sound(self) -> bool {
        self.reach.iter().all(|it| it.abs() <= MAX_SPEED as f32)
    }

    /// The pixels that can matter to a body that makes one of them.
    fn range(self, body: &Collider) -> Rect2 {
        // A kept fraction can add a pixel.
        let pixels = self.reach.map(|it| if it > 0.0 { it + 1.0 } else { 0.0 });
        let most = |a: f32, b: f32| if a > b { a } else { b };
        let (x, y) = (most(pixels[0], pixels[1]), most(pixels[2], pixels[3]));
        let (rules, down) = (body.rules(), body.down());
        let (slope, nudge) = (rules.slope_max().max(1), f32::from(rules.corner_nudge()));
        let (climb, slope) = (f32::from(slope.max(rules.step_max())), f32::from(slope));
        // Each step can climb or sink, and each pixel of a fall can slide. Where it ends, it looks
        // a column to each side for steep ground.
        let (up, across) = (|steps| steps * climb + slope, |fall| fall + nudge + 1.0);
        // Its floor is a pixel farther down.
        let mut aside = match down {
            _ if rules.is_top_down() => [y, y, x, x].map(|it| (it + 1.0) * slope + nudge + 1.0),
            Side::Left => [up(y) + 1.0, up(y), across(pixels[0]), across(pixels[0])],
            Side::Right => [up(y), up(y) + 1.0, across(pixels[1]), across(pixels[1])],
            Side::Top => [across(pixels[2]), across(pixels[2]), up(x) + 1.0, up(x)],
            Side::Bottom => [across(pixels[3]), across(pixels[3]), up(x), up(x) + 1.0],
        };
        if self.is_straight {
            aside = aside.map(|it| it.min(CONTOUR));
        }
        let [left, right, top, bottom] = std::array::from_fn(|side| pixels[side] + aside[side]);
        rect2(body.frame()).grow_individual(left, top, right, bottom)
    }
}

impl Mirror {
    /// Reads the tiles for a body's move by one of these motions.
    #[inline(never)]
    pub fn read_tiles_for(&mut self, body: Id, motions: Motions) {
        if !self.tiles.is_empty()
            && let Ok(body) = self.pixels.world.collider(body)
        {
            self.read_tiles(motions.range(body));
        }
    }

    /// As [`read_tiles_for`](Self::read_tiles_for), for a character that may crouch or stand up first.
    pub fn read_tiles_to_crouch(&mut self, index: usize, reach: Vector2) {
        let Character { id, outfit, .. } = &self.characters[index];
        if let (Some(tall), Some(low)) = (&outfit.standing, &outfit.crouching) {
            let both = rect2(tall.frame()).merge(rect2(low.frame())).size;
            self.read_tiles_for(*id, Motions::either_way(reach + both));
        }
    }

    /// A platform must not carry or push a character into a tile that has not been read.
    pub(super) fn read_tiles_for_platforms(&mut self) {
        let mut areas = Vec::new();
        for scenery in self.scenery.values().filter(|_| !self.tiles.is_empty()) {
            areas.extend(scenery.stirred(&self.pixels));
        }
        for (body, stride) in areas {
            self.read_tiles_for(body, Motions::either_way(Vector2::splat(stride)));
        }
    }

    #[inline(always)]
    pub fn read_tiles(&mut self, area: Rect2) {
        for tiles in self.tiles.values_mut() {
            tiles.read(&mut self.pixels, area);
        }
    }
}
