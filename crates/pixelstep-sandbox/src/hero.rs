//! The hero's size and abilities.

use pixelstep::{Controller, Error, Feel, Point, Rules, Shape};
use pixelstep_levels::Level;

/// Who plays a level, and from where.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Hero {
    /// In pixels.
    pub width: u32,
    /// In pixels.
    pub height: u32,
    /// Its pixels, which are `width` by `height`. `None` is a box.
    pub pixels: Option<Shape>,
    /// What holding down does.
    pub crouch: Crouch,
    /// Whether it climbs ladders.
    pub ladders: bool,
    /// How it takes slopes and steps.
    pub rules: Rules,
    /// How it runs and jumps.
    pub feel: Feel,
    /// Where its feet start. `None` picks some standable ground.
    pub spawn: Option<Point>,
}

/// A hero's shape while it crouches.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Crouch {
    /// It does not crouch.
    Off,
    /// The lower 7/12 of its standing shape.
    Lower,
    /// This shape, standing on its feet.
    Shape(Shape),
}

impl Hero {
    /// The longest side that a hero may have, in pixels.
    pub const MAX_SIZE: u32 = 1024;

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
            pixels: None,
            crouch: Crouch::Lower,
            ladders: true,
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
        match &self.pixels {
            Some(pixels) => on_feet(pixels.clone()),
            None => footed(self.width, self.height),
        }
    }

    /// Its crouching shape, if it crouches, with the origin between its feet.
    pub fn crouching_shape(&self) -> Result<Option<Shape>, Error> {
        let shape = match &self.crouch {
            Crouch::Off => return Ok(None),
            Crouch::Shape(shape) => shape.clone(),
            Crouch::Lower => {
                let (standing, height) = (self.shape()?, (self.height * 7).div_ceil(12));
                let corner = Point::new(standing.frame().x, -(height as i32));
                Shape::from_fn(self.width, height, |x, y| {
                    standing.contains(corner.offset(x as i32, y as i32))
                })?
            }
        };
        on_feet(shape).map(Some)
    }

    /// How many level pixels make one pixel of its sprite, and so of the screen.
    pub fn scale(&self) -> i32 {
        (self.height / 12).max(1) as i32
    }
}

/// A box with its origin in the middle of its bottom edge.
pub(crate) fn footed(width: u32, height: u32) -> Result<Shape, Error> {
    on_feet(Shape::rect(width, height)?)
}

fn on_feet(shape: Shape) -> Result<Shape, Error> {
    let feet = (shape.width() as i32 / 2, shape.height() as i32);
    shape.with_origin(feet)
}

pub(crate) fn saturate(pixels: u32) -> u8 {
    u8::try_from(pixels).unwrap_or(u8::MAX)
}
