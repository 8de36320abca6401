//! An enemy that walks over slopes, and turns at walls and before ledges.

use pixelstep::{Collider, Error, Id, Point, Rules, Shape, World};

const WIDTH: i32 = 10;
const SPEED: f32 = 0.5;
const GRAVITY: f32 = 0.25;

struct Enemy {
    body: Id,
    /// 1 for right, -1 for left.
    facing: i32,
    vy: f32,
}

impl Enemy {
    /// Runs one tick. If it turns, says why.
    fn update(&mut self, world: &mut World) -> Result<Option<&'static str>, Error> {
        self.vy += GRAVITY;
        let moved = world.move_body(self.body, (self.facing as f32 * SPEED, self.vy))?;
        if moved.blocked_y.is_some() {
            self.vy = 0.0;
        }
        let reason = if moved.blocked_x.is_some() && !moved.at_ledge {
            "a wall"
        } else if moved.at_ledge || moved.floor.is_some() && !self.has_ground_ahead(world)? {
            "a ledge"
        } else {
            return Ok(None);
        };
        self.facing = -self.facing;
        Ok(Some(reason))
    }

    /// `stop_at_ledges` alone would let it hang over the edge by all but a pixel.
    fn has_ground_ahead(&self, world: &World) -> Result<bool, Error> {
        let ahead = world.position(self.body)?.offset(self.facing * WIDTH, 0);
        // As far down as a 1:1 slope falls in that distance.
        for depth in 0..=WIDTH {
            if world.floor_at(self.body, ahead.offset(0, depth))?.is_some() {
                return Ok(true);
            }
        }
        Ok(false)
    }
}

fn main() -> Result<(), Error> {
    let mut world = World::new();
    // A wall up to x = 10, a hump, and a drop at x = 120.
    world.add(Collider::solid(Shape::polygon(&[
        (0, 0),
        (10, 0),
        (10, 40),
        (40, 40),
        (55, 25),
        (65, 25),
        (80, 40),
        (120, 40),
        (120, 50),
        (0, 50),
    ])?))?;
    let shape = Shape::rect(WIDTH as u32, 8)?.with_origin((WIDTH / 2, 8))?;
    let rules = Rules::default().with_stop_at_ledges(true);
    let body = world.add(Collider::body(shape).at((20, 30)).with_rules(rules))?;
    let mut enemy = Enemy {
        body,
        facing: 1,
        vy: 0.0,
    };

    let mut turns = Vec::new();
    for tick in 1..=900 {
        if let Some(reason) = enemy.update(&mut world)? {
            let Point { x, .. } = world.position(body)?;
            println!("tick {tick}: turns at {reason}, with its middle at x = {x}");
            turns.push((reason, x));
        }
    }
    assert_eq!(turns, [("a ledge", 115), ("a wall", 15)].repeat(2));
    Ok(())
}
