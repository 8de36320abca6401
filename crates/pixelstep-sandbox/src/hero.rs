//! The hero's size and abilities.

use pixelstep::{Controller, Error, Feel, Point, Rules, Shape};
use pixelstep_levels::Level;

/// Who plays a level, and from where.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Hero {
    /// In pixels.
    pub width: u32,
    /// In pixels.
    pub height: u32,
    /// How it takes slopes and steps.
    pub rules: Rules,
    /// How it runs and jumps.
    pub feel: Feel,
    /// Where its feet start. `None` picks some standable ground.
    pub spawn: Option<Point>,
}

impl Hero {
    /// A hero in proportion to the level's tiles, at the level's spawn.
    ///
    /// It is a whole multiple of 8x12 and jumps three and a half tiles. From 12 px tiles up, it
    /// fits through a gap of one tile.
    pub fn for_level(level: &Level) -> Self {
        let tile = level.tile_size().unwrap_or(16).clamp(8, 1024);
        let scale = ((tile + 4) / 16).max(1);
        let speed = (tile as f32 / 8.0).max(1.5);
        let feel = Feel::default()
            .with_run_speed(speed)
            .with_climb_speed(speed / 1.5)
            .with_crouch_speed(speed / 2.0)
            .with_wall_slide_speed(speed / 2.0)
            .with_ticks_to_apex(if tile < 12 { 15 } else { 20 })
            .with_unstick_radius(saturate(4 * scale));
        let hero = Self {
            width: 8 * scale,
            height: 12 * scale,
            rules: Controller::RULES.with_corner_nudge(saturate(4 * scale)),
            feel,
            spawn: level.spawn(),
        };
        hero.with_jump_height((tile * 7 / 2) as u16)
    }

    /// Sets the jump's height in pixels, and a top falling speed to match.
    #[must_use]
    pub fn with_jump_height(self, pixels: u16) -> Self {
        let take_off = 2.0 * f32::from(pixels) / f32::from(self.feel.ticks_to_apex().max(1));
        let feel = self
            .feel
            .with_jump_height(pixels)
            .with_fall_speed((take_off * 0.8).max(3.0));
        Self { feel, ..self }
    }

    /// Its standing shape, with the origin between its feet.
    pub fn shape(&self) -> Result<Shape, Error> {
        footed(self.width, self.height)
    }

    pub(crate) fn crouching_shape(&self) -> Result<Shape, Error> {
        footed(self.width, (self.height * 7).div_ceil(12))
    }

    /// How many level pixels make one pixel of its sprite, and so of the screen.
    pub fn scale(&self) -> i32 {
        (self.height / 12).max(1) as i32
    }
}

/// A box with its origin in the middle of its bottom edge.
pub(crate) fn footed(width: u32, height: u32) -> Result<Shape, Error> {
    Shape::rect(width, height)?.with_origin((width as i32 / 2, height as i32))
}

pub(crate) fn saturate(pixels: u32) -> u8 {
    u8::try_from(pixels).unwrap_or(u8::MAX)
}
