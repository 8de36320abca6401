//! A hero's size and abilities.

use pixelstep::{Controller, Error, Feel, Point, Rules, Shape};
use pixelstep_levels::Level;

/// What a stage's heroes are like: the [`Settings`](crate::Settings), laid over what suits the level.
///
/// With nothing set, a hero is in proportion to the level's tiles. It jumps three and a half of
/// them, and is a whole multiple of 8x12 px unless the level's player object has a size.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Character {
    /// Its standing shape, with the origin between its feet.
    pub shape: Shape,
    /// Its crouching shape, if it crouches, with the same origin.
    pub crouch: Option<Shape>,
    /// Whether it climbs ladders.
    pub ladders: bool,
    /// How it takes slopes and steps.
    pub rules: Rules,
    /// How it runs and jumps, off the ice.
    pub feel: Feel,
    /// Where its feet should start, in its level's map pixels.
    pub spawn: Option<Point>,
    /// How many times as large as among 16 px tiles things are in its level; at least 1.
    pub scale: u32,
}

impl Character {
    /// The longest side that a hero may have, in pixels.
    pub const MAX_SIZE: u32 = 1024;

    pub(crate) fn for_level(level: &Level) -> Result<Self, Error> {
        let (tile, scale) = (tile_size(level), scale(level));
        let speed = (tile as f32 / 8.0).max(1.5);
        let feel = Feel::default()
            .with_run_speed(speed)
            .with_climb_speed(speed / 1.5)
            .with_crouch_speed(speed / 2.0)
            .with_wall_slide_speed(speed / 2.0)
            .with_swim_speed(scale as f32 * Feel::default().swim_speed())
            .with_stroke_speed(scale as f32 * Feel::default().stroke_speed())
            .with_ticks_to_apex(if tile < 12 { 15 } else { 20 })
            .with_jump_height((tile * 7 / 2) as u16)
            .with_unstick_radius(saturate(4 * scale));
        let size =
            (level.hero_size()).filter(|&(width, height)| width.max(height) <= Self::MAX_SIZE);
        let (width, height) = size.unwrap_or((8 * scale, 12 * scale));
        let shape = on_feet(Shape::rect(width, height)?)?;
        Ok(Self {
            crouch: Some(lower_part(&shape)?),
            shape,
            ladders: true,
            rules: Controller::RULES.with_corner_nudge(saturate(4 * scale)),
            feel: falling_to_match(feel),
            spawn: level.spawn(),
            scale,
        })
    }

    /// Of its standing shape, in pixels.
    pub fn width(&self) -> u32 {
        self.shape.width()
    }

    /// Of its standing shape, in pixels.
    pub fn height(&self) -> u32 {
        self.shape.height()
    }
}

fn tile_size(level: &Level) -> u32 {
    level.tile_size().unwrap_or(16).clamp(8, 1024)
}

pub(crate) fn scale(level: &Level) -> u32 {
    ((tile_size(level) + 4) / 16).max(1)
}

/// With a top falling speed that suits its jump.
pub(crate) fn falling_to_match(feel: Feel) -> Feel {
    let take_off = 2.0 * f32::from(feel.jump_height()) / f32::from(feel.ticks_to_apex().max(1));
    feel.with_fall_speed((take_off * 0.8).max(3.0))
}

/// The lower 7/12 of a shape that is on its feet.
pub(crate) fn lower_part(standing: &Shape) -> Result<Shape, Error> {
    let height = (standing.height() * 7).div_ceil(12);
    let corner = Point::new(standing.frame().x, -(height as i32));
    on_feet(Shape::from_fn(standing.width(), height, |x, y| {
        standing.contains(corner.offset(x as i32, y as i32))
    })?)
}

/// With its origin in the middle of its bottom edge.
pub(crate) fn on_feet(shape: Shape) -> Result<Shape, Error> {
    let feet = (shape.width() as i32 / 2, shape.height() as i32);
    shape.with_origin(feet)
}

pub(crate) fn saturate(pixels: u32) -> u8 {
    u8::try_from(pixels).unwrap_or(u8::MAX)
}
