//! Ground that is blown away under a body, and then heaped back on top of it.

use pixelstep::{Collider, Error, Filter, Id, Shape, World};

const WIDTH: u32 = 48;
const HEIGHT: u32 = 14;

fn main() -> Result<(), Error> {
    let mut world = World::new();
    // The frame includes the sky, since nothing can be filled outside it.
    let ground = world.add(Collider::solid(Shape::from_fn(WIDTH, HEIGHT, |_, y| {
        y >= 6
    })?))?;
    let worm = Shape::rect(2, 3)?.with_origin((1, 3))?;
    let worm = world.add(Collider::body(worm).at((24, 6)))?;
    // With its origin in the middle, a brush is centred on the point that it is given.
    let blast = Shape::ellipse(24, 10)?.with_origin((12, 5))?;

    let removed = world.carve(ground, &blast, world.position(worm)?)?;
    let fallen = world.move_body(worm, (0, 20))?;
    println!("The blast takes {removed} px, and the worm falls into the crater:");
    show(&world, worm)?;
    assert_eq!(removed, blast.pixel_count() / 2);
    assert_eq!((fallen.position.y, fallen.floor), (11, Some(ground)));

    let heap = Shape::ellipse(12, 6)?.with_origin((6, 3))?;
    let added = world.fill(ground, &heap, fallen.position)?;
    assert!(world.move_body(worm, (0, 1))?.stuck, "the heap buries it");
    let freed = world.unstick(worm, 8)?;
    println!("A heap of {added} px buries it, and `unstick` lifts it out:");
    show(&world, worm)?;
    assert_eq!(freed, Some((24, 8).into()));
    Ok(())
}

fn show(world: &World, worm: Id) -> Result<(), Error> {
    for y in 0..HEIGHT as i32 {
        for x in 0..WIDTH as i32 {
            print!(
                "{}",
                match world.overlaps_point((x, y), Filter::ALL)?[..] {
                    [] => ' ',
                    [id] if id == worm => '@',
                    _ => '#',
                }
            );
        }
        println!();
    }
    Ok(())
}
