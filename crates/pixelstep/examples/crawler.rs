//! A crawler that goes round and round a moving block, with every side as its floor in turn.

use pixelstep::{Collider, Error, Id, Point, Shape, Side, World};

struct Crawler {
    body: Id,
    forward: Side,
}

impl Crawler {
    fn update(&mut self, world: &mut World) -> Result<(), Error> {
        let down = world.collider(self.body)?.down();
        let moved = world.move_body(self.body, self.forward.unit())?;
        if moved.blocked_x.or(moved.blocked_y).is_some() {
            // An inside corner: the wall ahead becomes the floor.
            world.set_down(self.body, self.forward)?;
            self.forward = down.opposite();
        } else if moved.floor.is_none() {
            // An outside corner. It must touch the new floor at once, or be left behind.
            world.move_body(self.body, down.unit())?;
            world.set_down(self.body, self.forward.opposite())?;
            self.forward = down;
        }
        Ok(())
    }
}

fn main() -> Result<(), Error> {
    let mut world = World::new();
    let corners = [(0, 0), (16, 0), (16, 16), (32, 16), (32, 32), (0, 32)];
    let block = world.add(Collider::solid(Shape::polygon(&corners)?))?;
    // Shapes do not turn, so a square suits every down.
    let start = Point::new(4, -4);
    let body = world.add(Collider::body(Shape::rect(4, 4)?).at(start))?;
    let mut crawler = Crawler {
        body,
        forward: Side::Right,
    };

    let mut laps = Vec::new();
    for tick in 1..=450 {
        let velocity = if tick % 100 < 50 {
            (1.5, -0.75)
        } else {
            (-2.0, 1.25)
        };
        world.move_platform(block, velocity)?;
        crawler.update(&mut world)?;
        assert_eq!(world.floor(body)?, Some(block));
        if world.position(body)? - world.position(block)? == start {
            println!("tick {tick}: once round, at {:?}", world.position(body)?);
            laps.push(tick);
        }
    }
    assert_eq!(laps, [140, 280, 420]);
    Ok(())
}
