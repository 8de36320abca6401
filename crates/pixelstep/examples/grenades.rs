//! Grenades that bounce and roll on ground that they blow away.

use pixelstep::{Bounce, Collider, Error, Filter, Id, Point, Shape, Velocity, World};

const WIDTH: i32 = 100;
const HEIGHT: i32 = 40;
const GRAVITY: (f32, f32) = (0.0, 0.125);
const BOUNCE: Bounce = Bounce::new(0.5, 0.03);
const FUSE: usize = 240;

/// Throws a grenade, and returns where it was on each tick until it went off.
fn throw(world: &mut World, ground: Id, mut velocity: Velocity) -> Result<Vec<Point>, Error> {
    let ball = Shape::ellipse(3, 3)?.with_origin((1, 1))?;
    let grenade = world.add(Collider::body(ball).at((4, 2)))?;
    let mut path = Vec::new();
    for _tick in 0..FUSE {
        let bounced = world.move_bouncing(grenade, velocity + GRAVITY, BOUNCE)?;
        velocity = bounced.velocity;
        path.push(bounced.position);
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
