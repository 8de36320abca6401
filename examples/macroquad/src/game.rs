//! The game, which knows nothing of macroquad.

use std::error::Error;

use pixelstep::{Collider, Id, Input, Point, Shape};
use pixelstep_levels::{Level, Route};
use pixelstep_stage::{Role, Stage};

/// The tags of the colliders that the drawing tells apart, and that have no role.
pub const MACHINE: u64 = 1;
pub const BOULDER: u64 = 2;

pub const COINS: [(i32, i32); 5] = [(104, 124), (180, 100), (304, 146), (306, 52), (16, 54)];
const SETTINGS: &str = "
version = 1
stage.walls = false
feel = { air_jumps = 1, dash_ticks = 8 }
";

pub struct Game {
    pub stage: Stage,
    /// 1 or -1.
    facing: i32,
    boulder: Id,
}

impl Game {
    pub fn new(level: &Level) -> Result<Self, Box<dyn Error>> {
        let mut stage = Stage::new(level, &SETTINGS.parse()?)?;
        let route = Route::back_and_forth([(184, 64), (88, 72)], 0.5)?;
        let lift = Collider::one_way(Shape::rect(28, 4)?).with_tag(MACHINE);
        stage.add_lift(lift, route, None)?;
        stage.add(
            Collider::pushable_body(Shape::rect(12, 12)?).at((34, 52)),
            Role::Crate,
        )?;
        let coin = Collider::sensor(Shape::ellipse(6, 6)?.with_origin((3, 3))?);
        for at in COINS {
            stage.add(coin.clone().at(at), Role::Pickup)?;
        }

        let world = stage.world_mut();
        let belt = Collider::solid(Shape::rect(48, 2)?).with_surface_speed(-0.5);
        world.add(belt.at((168, 150)).with_tag(MACHINE))?;
        let boulder = Collider::solid(Shape::ellipse(32, 76)?).with_tag(BOULDER);
        let boulder = world.add(boulder.at((250, 78)))?;
        Ok(Self {
            stage,
            facing: 1,
            boulder,
        })
    }

    pub fn tick(&mut self, input: Input, dig: bool) -> Result<(), Box<dyn Error>> {
        self.stage.tick(&[input])?;
        if input.left != input.right {
            self.facing = if input.left { -1 } else { 1 };
        }
        if dig {
            let brush = Shape::ellipse(20, 20)?.with_origin((10, 10))?;
            let ahead = self.stage.hero(0)?.position() + Point::new(4 * self.facing, -7);
            self.stage.world_mut().carve(self.boulder, &brush, ahead)?;
        }
        Ok(())
    }
}
