//! A room seen from above: a diagonal wall, a narrow door, and a crate to push onto a switch.

use pixelstep::{Collider, Error, Filter, Point, Rules, Shape, World};

const RULES: Rules = Rules::top_down().with_corner_nudge(3);

fn main() -> Result<(), Error> {
    let mut world = World::new();
    // The north-east corner is cut off, and the south wall has a door from x = 50 to 58.
    let is_room = |x, y| (4..60).contains(&x) && (4..44).contains(&y) && x < y + 36;
    let is_door = |x, y| (50..58).contains(&x) && y >= 44;
    let walls = Shape::from_fn(64, 48, |x, y| !is_room(x, y) && !is_door(x, y))?;
    world.add(Collider::solid(walls))?;
    let square = Shape::rect(8, 8)?;
    let switch = world.add(Collider::sensor(square.clone()).at((50, 80)))?;
    let barrel = Collider::pushable_body(square.clone()).with_rules(RULES);
    let barrel = world.add(barrel.at((50, 56)))?;
    let hero = world.add(Collider::body(square).with_rules(RULES).at((8, 4)))?;

    // There is no gravity: the velocity is just the way that the player is pressing.
    let mut walk = |velocity: (i32, i32), ticks| {
        for _ in 0..ticks {
            world.move_body(hero, velocity)?;
        }
        world.position(hero)
    };
    println!("East: it slides along the diagonal wall, to the east wall.");
    assert_eq!(walk((2, 0), 30)?, Point::new(52, 24));
    println!("South: it misses the door by 2 px, is nudged in, and pushes the crate.");
    assert_eq!(walk((0, 2), 24)?, Point::new(50, 72));
    assert_eq!(world.overlaps(switch, Filter::BODIES)?, [barrel]);
    Ok(())
}
