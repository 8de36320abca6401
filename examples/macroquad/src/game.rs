//! The game, which knows nothing of macroquad.

use pixelstep::{Collider, Controller, Error, Feel, Id, Input, Point, Shape, World};
use pixelstep_levels::{Level, Route};

/// The tags of the colliders that the game or the drawing tells apart.
pub const HERO: u64 = 1;
pub const LADDER: u64 = 2;
pub const COIN: u64 = 3;
pub const MACHINE: u64 = 4;
pub const BOULDER: u64 = 5;

pub const COINS: [(i32, i32); 5] = [(104, 124), (180, 100), (304, 146), (306, 52), (16, 54)];
const FEEL: Feel = Feel::default().with_air_jumps(1).with_dash_ticks(8);
const GRAVITY: f32 = 0.25;

pub struct Game {
    pub world: World,
    pub coins: usize,
    hero: Controller,
    /// 1 or -1.
    facing: i32,
    lift: (Id, Route),
    wooden_crate: Id,
    boulder: Id,
    tick: u64,
}

impl Game {
    pub fn new(level: &Level) -> Result<Self, Box<dyn std::error::Error>> {
        let mut world = World::new();
        let ladder = level.add_to(&mut world)?.sensor("ladder");
        world.set_tag(ladder.ok_or("the level has no ladder")?, LADDER)?;

        let route = Route::back_and_forth([(184, 64), (88, 72)], 0.5)?;
        let lift = Collider::one_way(Shape::rect(28, 4)?).at(route.position(0));
        let lift = world.add(lift.with_tag(MACHINE))?;
        let belt = Collider::solid(Shape::rect(48, 2)?).with_surface_speed(-0.5);
        world.add(belt.at((168, 150)).with_tag(MACHINE))?;
        let wooden_crate = world.add(Collider::pushable_body(footed(12, 12)?).at((40, 64)))?;
        let boulder = Collider::solid(Shape::ellipse(32, 76)?).with_tag(BOULDER);
        let boulder = world.add(boulder.at((250, 78)))?;
        let coin = Collider::sensor(Shape::ellipse(6, 6)?.with_origin((3, 3))?).with_tag(COIN);
        for at in COINS {
            world.add(coin.clone().at(at))?;
        }

        let body = Collider::body(footed(8, 12)?).with_rules(Controller::RULES);
        let spawn = level.spawn().ok_or("the level has no spawn")?;
        let hero = Controller::new(world.add(body.at(spawn).with_tag(HERO))?)
            .with_feel(FEEL)
            .with_crouch(footed(8, 7)?)
            .with_ladders(LADDER);
        Ok(Self {
            world,
            coins: 0,
            hero,
            facing: 1,
            lift: (lift, route),
            wooden_crate,
            boulder,
            tick: 0,
        })
    }

    /// Platforms move first, and then the bodies.
    pub fn tick(&mut self, input: Input, dig: bool) -> Result<(), Error> {
        self.tick += 1;
        let (world, (lift, route)) = (&mut self.world, &self.lift);
        world.move_platform_to(*lift, route.exact_position(self.tick))?;
        let fall = world.velocity(self.wooden_crate)?.y() + GRAVITY;
        world.move_body(self.wooden_crate, (0.0, fall))?;

        let moved = self.hero.update(world, input)?;
        for sensor in moved.sensors {
            if world.collider(sensor)?.tag() == COIN {
                world.remove(sensor)?;
                self.coins += 1;
            }
        }
        if input.left != input.right {
            self.facing = if input.left { -1 } else { 1 };
        }
        if dig {
            let brush = Shape::ellipse(20, 20)?.with_origin((10, 10))?;
            let ahead = moved.position + Point::new(4 * self.facing, -7);
            world.carve(self.boulder, &brush, ahead)?;
        }
        Ok(())
    }
}

/// A box with its origin between its feet.
fn footed(width: u32, height: u32) -> Result<Shape, Error> {
    Shape::rect(width, height)?.with_origin((width as i32 / 2, height as i32))
}
