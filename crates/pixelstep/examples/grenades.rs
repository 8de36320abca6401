//! Grenades that bounce and roll on ground that they blow away.

use pixelstep::{Collider, Error, Filter, Id, Point, Shape, Velocity, World};

const WIDTH: i32 = 100;
const HEIGHT: i32 = 40;
const GRAVITY: (f32, f32) = (0.0, 0.125);
const BOUNCINESS: f32 = 0.5;
const FRICTION: f32 = 0.03;
const FUSE: usize = 240;

/// Throws a grenade, and returns where it was on each tick until it went off.
fn throw(world: &mut World, ground: Id, mut velocity: Velocity) -> Result<Vec<Point>, Error> {
    let ball = Shape::ellipse(3, 3)?.with_origin((1, 1))?;
    let grenade = world.add(Collider::body(ball).at((4, 2)))?;
    let mut path = Vec::new();
    for _tick in 0..FUSE {
        velocity += GRAVITY;
        // `move_body` follows the ground, so bounces that have died down become a roll.
        let moved = world.move_body(grenade, velocity)?;
        for hit in [moved.blocked_y, moved.blocked_x].into_iter().flatten() {
            if let Some(contact) = world.contact(grenade, hit.side)? {
                velocity = contact.normal.bounce(velocity, BOUNCINESS, FRICTION);
            }
        }
        path.push(moved.position);
    }
    let blast = Shape::ellipse(21, 15)?.with_origin((10, 7))?;
    world.carve(ground, &blast, world.position(grenade)?)?;
    world.remove(grenade)?;
    Ok(path)
}

fn main() -> Result<(), Error> {
    let mut world = World::new();
    // A valley, with its bottom at x = 60.
    let valley = [(0, 8), (60, 23), (WIDTH, 3), (WIDTH, HEIGHT), (0, HEIGHT)];
    let ground = world.add(Collider::solid(Shape::polygon(&valley)?))?;

    let mut depth = 20;
    for speed in [0.25, 1.0] {
        let before = world.clone();
        let path = throw(&mut world, ground, (speed, 0.0).into())?;
        let end = path[FUSE - 1];
        println!("Thrown at {speed} px a tick, it goes off at {end:?}:");
        show(&before, &path)?;

        assert!(path.windows(2).any(|it| it[1].y < it[0].y), "it bounces");
        assert!(end.x.abs_diff(60) <= 8, "it rolls to the bottom");
        assert!(end.y >= depth, "it ends in the last one's crater");
        depth = end.y + 5;
    }
    Ok(())
}

/// A character for each pixel, with `o` for the path.
fn show(world: &World, path: &[Point]) -> Result<(), Error> {
    for y in 0..HEIGHT - 6 {
        for at in (0..WIDTH).map(|x| Point::new(x, y)) {
            let is_air = world.overlaps_point(at, Filter::SOLIDS)?.is_empty();
            let background = if is_air { ' ' } else { '#' };
            print!("{}", if path.contains(&at) { 'o' } else { background });
        }
        println!();
    }
    Ok(())
}
