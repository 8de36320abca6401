//! The GameMaker slope loop, ported with `place_meeting`, beside the one call that replaces it.

use pixelstep::{Collider, Error, Id, Point, Rules, Shape, World};

const SLOPE_MAX: u8 = 2;

/// One step event, with whole-pixel speeds. Returns the speeds, a blocked one being zero.
fn step(world: &mut World, id: Id, (mut vx, mut vy): (i32, i32)) -> Result<(i32, i32), Error> {
    let Point { mut x, mut y } = world.position(id)?;
    let meeting = |x, y| {
        world
            .place_meeting(id, (x, y))
            .is_ok_and(|solid| solid.is_some())
    };
    let heights = || 1..=i32::from(SLOPE_MAX);

    for _ in 0..vy.abs() {
        if meeting(x, y + vy.signum()) {
            vy = 0;
            break;
        }
        y += vy.signum();
    }

    for _ in 0..vx.abs() {
        let next = x + vx.signum();
        if meeting(next, y) {
            y -= heights().find(|up| !meeting(next, y - up)).unwrap_or(0);
        } else if !meeting(next, y + 1) {
            y += heights()
                .find(|down| meeting(next, y + down + 1))
                .unwrap_or(0);
        }
        if meeting(next, y) {
            vx = 0;
            break;
        }
        x = next;
    }

    world.teleport(id, (x, y))?;
    Ok((vx, vy))
}

fn main() -> Result<(), Error> {
    let mut world = World::new();
    // Up a 1:1 slope, down a 2:1 slope, and into a wall.
    world.add(Collider::solid(Shape::polygon(&[
        (0, 60),
        (30, 60),
        (60, 30),
        (80, 30),
        (95, 60),
        (130, 60),
        (130, 0),
        (140, 0),
        (140, 70),
        (0, 70),
    ])?))?;
    let hero = Collider::body(Shape::rect(8, 12)?).at((0, 30));
    let ported = world.add(hero.clone())?;
    let built_in = world.add(hero.with_rules(Rules::classic(SLOPE_MAX)))?;

    println!("tick  the loop   Rules::classic");
    let mut vy = 0;
    for tick in 1..=45 {
        let speed = (3, vy + 1);
        (_, vy) = step(&mut world, ported, speed)?;
        let ours = world.move_body(built_in, speed)?.position;
        let theirs = world.position(ported)?;
        assert_eq!(ours, theirs);
        if tick % 5 == 0 {
            println!(
                "{tick:4}  {:3}, {:2}    {:3}, {:2}",
                theirs.x, theirs.y, ours.x, ours.y
            );
        }
    }
    assert_eq!(
        world.position(ported)?,
        Point::new(122, 48),
        "it ends against the wall"
    );
    Ok(())
}
