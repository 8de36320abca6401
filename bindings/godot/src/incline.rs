//! How the slope under a character shortens its moves, as it does in Godot.

use godot::prelude::*;
use pixelstep::{Error, Id};

use crate::mirror::{Character, Mirror, Motions};
use crate::raster::{across, unit, vector};

/// The slope is taken over so many pixels ahead.
const RUN: f32 = 8.0;

/// A measurement costs another move, so the slope is kept until the character strays from it.
#[derive(Clone, Copy, Default)]
pub struct Incline {
    /// The rise over the run, towards greater `x` or `y`.
    slope: f32,
    /// How far the character has sunk below that line.
    strayed: f32,
}

impl Incline {
    /// Godot slides a motion along ground that rises, unless it `keeps_speed` along any ground.
    pub fn shorten(self, motion: Vector2, down: Vector2, keeps_speed: bool) -> Vector2 {
        if self.slope == 0.0 {
            return motion;
        }
        let cosine_squared = 1.0 / (1.0 + self.slope * self.slope);
        let share = if motion.dot(down) < 0.0 {
            1.0
        } else if keeps_speed {
            cosine_squared.sqrt()
        } else if motion.dot(across(down)) * self.slope > 0.0 {
            cosine_squared
        } else {
            1.0
        };
        motion * (down.abs() + across(down) * share)
    }

    /// Whether the ground falls away faster than a motion falls.
    pub fn is_left_by(self, motion: Vector2, down: Vector2) -> bool {
        motion.dot(down) + self.slope * motion.dot(across(down)) < 0.0
    }

    /// For a character that has gone so far, and is on a floor.
    #[inline(always)]
    pub fn after(self, travel: Vector2, mirror: &mut Mirror, index: usize) -> Result<Self, Error> {
        let Character { id, build, .. } = mirror.characters[index];
        let down = unit(build.down);
        let strayed = self.strayed + travel.dot(down) + self.slope * travel.dot(across(down));
        if strayed.abs() < 1.0 {
            return Ok(Self { strayed, ..self });
        }
        if travel.dot(across(down)) == 0.0 {
            return Ok(Self {
                strayed: strayed % 1.0,
                ..self
            });
        }
        Self::measure(mirror, id, down, travel.dot(across(down)))
    }

    /// The slope ahead of a body that goes this `way` across.
    #[cold]
    fn measure(mirror: &mut Mirror, id: Id, down: Vector2, way: f32) -> Result<Self, Error> {
        let ahead = across(down) * RUN.copysign(way);
        mirror.read_tiles_for(id, Motions::up_to(ahead));
        let mut ghost = mirror.pixels.world.ghost(id)?;
        let from = vector(ghost.position());
        let path = vector(ghost.move_body((ahead.x, ahead.y))?.position) - from;
        let run = path.dot(across(down));
        Ok(Self {
            slope: if run == 0.0 {
                0.0
            } else {
                -path.dot(down) / run
            },
            strayed: 0.0,
        })
    }
}
