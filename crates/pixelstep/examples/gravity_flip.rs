//! A runner that cannot jump, and crosses a pit by falling to the ceiling and back.

use pixelstep::{Collider, Error, Shape, Velocity, World};

const RUN: (f32, f32) = (2.0, 0.0);
const GRAVITY: f32 = 0.25;

fn main() -> Result<(), Error> {
    let mut world = World::new();
    let mut block = |x, y, width| world.add(Collider::solid(Shape::rect(width, 8)?).at((x, y)));
    let near_side = block(0, 60, 100)?;
    let ceiling = block(0, -8, 500)?;
    let far_side = block(220, 60, 280)?;
    let runner = world.add(Collider::body(Shape::rect(8, 12)?).at((10, 48)))?;

    let (mut fall, mut floors) = (Velocity::ZERO, Vec::new());
    for tick in 0..180 {
        if tick == 30 || tick == 140 {
            world.set_down(runner, world.collider(runner)?.down().opposite())?;
        }
        // Velocities stay in the world's axes, so gravity has to turn with the body.
        let down = world.collider(runner)?.down().unit();
        fall += Velocity::from(down) * GRAVITY;
        let moved = world.move_body(runner, fall + RUN)?;
        if moved.blocked_y.is_some() {
            fall = Velocity::ZERO;
        }
        if let Some(floor) = moved.floor
            && floors.last() != Some(&floor)
        {
            println!("tick {tick}: stands at {:?}", moved.position);
            floors.push(floor);
        }
    }
    assert_eq!(floors, [near_side, ceiling, far_side]);
    Ok(())
}
