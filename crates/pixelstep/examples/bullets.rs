//! Shots that cannot skip a thin wall: a bullet that flies, and a laser that hits at once.

use pixelstep::{Collider, Error, Filter, Id, Kind, Point, Shape, World};

// Colliders meet if they share a layer. Scenery has them all.
const HERO: u32 = 0b01;
const ENEMIES: u32 = 0b10;

/// Flies a bullet for up to a second, and returns what it hit.
fn shoot(world: &mut World, from: Point, velocity: (f32, f32)) -> Result<Option<Id>, Error> {
    // A plain body would pass through other plain bodies.
    let bullet = Collider::solid_body(Shape::rect(2, 2)?)
        .at(from)
        .with_layers(ENEMIES);
    let bullet = world.add(bullet)?;
    // A muzzle can be inside something, and a bullet that starts there does not move.
    let mut target = world.place_meeting(bullet, from)?;
    let mut ticks = 0;
    while target.is_none() && ticks < 60 {
        let moved = world.move_straight(bullet, velocity)?;
        target = moved.blocked_x.or(moved.blocked_y).map(|hit| hit.id);
        ticks += 1;
    }
    world.remove(bullet)?;
    Ok(target)
}

fn main() -> Result<(), Error> {
    let mut world = World::new();
    let ground = world.add(Collider::solid(Shape::rect(400, 8)?).at((-200, 12)))?;
    let wall = world.add(Collider::solid(Shape::rect(1, 40)?).at((-90, -28)))?;
    let person = Collider::body(Shape::rect(8, 12)?);
    let hero = world.add(person.clone().with_layers(HERO))?;
    let enemy = world.add(person.at((150, 0)).with_layers(ENEMIES))?;
    let names = [
        (ground, "the ground"),
        (wall, "the 1 px wall"),
        (enemy, "the enemy"),
    ];
    let name = |target| {
        names
            .iter()
            .find(|(id, _)| Some(*id) == target)
            .map_or("nothing", |(_, name)| name)
    };

    let muzzle = world.position(hero)?.offset(3, 4);
    for (velocity, expected) in [
        ((40.0, 0.0), Some(enemy)),
        ((-500.0, 0.0), Some(wall)),
        ((6.0, 0.5), Some(ground)),
        ((6.0, -3.0), None),
    ] {
        let target = shoot(&mut world, muzzle, velocity)?;
        println!("a bullet at {velocity:?} px a tick hits {}", name(target));
        assert_eq!(target, expected);
    }

    let targets = Filter::kinds(&[Kind::Solid, Kind::Body]).with_excluded(hero);
    let hit = world
        .cast_ray(muzzle, muzzle.offset(300, 0), targets)?
        .expect("the enemy is in line");
    println!(
        "the laser hits {} at x = {}",
        name(Some(hit.id)),
        hit.point.x
    );
    assert_eq!((hit.id, hit.point), (enemy, Point::new(150, 4)));
    Ok(())
}
