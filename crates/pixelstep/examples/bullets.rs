//! Shots that cannot skip a thin wall: bullets that fly, and a laser that hits at once.

use pixelstep::{Collider, Error, Filter, Id, Kind, Point, Shape, World};

// Scenery is on every layer, and so meets them all.
const HERO: u32 = 0b001;
const ENEMIES: u32 = 0b010;
const BULLETS: u32 = 0b100;

/// Fires a bullet for each velocity, all from one muzzle, and returns what each hit in a second.
fn shoot(world: &mut World, from: Point, shots: &[(f32, f32)]) -> Result<Vec<Option<Id>>, Error> {
    // A plain body would pass through other plain bodies. With this mask, a bullet meets neither
    // the hero nor other bullets.
    let bullet = Collider::solid_body(Shape::rect(2, 2)?)
        .with_layers(BULLETS)
        .with_mask(ENEMIES);
    let (mut bullets, mut targets) = (Vec::new(), Vec::new());
    for _ in shots {
        let bullet = world.add(bullet.clone().at(from))?;
        bullets.push(bullet);
        // A muzzle can be inside something, and a bullet that starts there does not move.
        targets.push(world.place_meeting(bullet, from)?);
    }
    for _tick in 0..60 {
        for ((&bullet, &velocity), target) in bullets.iter().zip(shots).zip(&mut targets) {
            if target.is_none() {
                let moved = world.move_straight(bullet, velocity)?;
                *target = moved.blocked_x.or(moved.blocked_y).map(|hit| hit.id);
            }
        }
    }
    for bullet in bullets {
        world.remove(bullet)?;
    }
    Ok(targets)
}

fn main() -> Result<(), Error> {
    let mut world = World::new();
    let ground = world.add(Collider::solid(Shape::rect(400, 8)?).at((-200, 12)))?;
    let wall = world.add(Collider::solid(Shape::rect(1, 40)?).at((-90, -28)))?;
    let person = Collider::body(Shape::rect(8, 12)?);
    let hero = world.add(person.clone().with_layers(HERO))?;
    // Meeting takes both: the enemy's mask must have the bullets' layer too.
    let enemy = person.with_layers(ENEMIES).with_mask(ENEMIES | BULLETS);
    let enemy = world.add(enemy.at((150, 0)))?;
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
    let shots = [(40.0, 0.0), (-500.0, 0.0), (6.0, 0.5), (6.0, -3.0)];
    let hits = shoot(&mut world, muzzle, &shots)?;
    for (velocity, &target) in shots.iter().zip(&hits) {
        println!("a bullet at {velocity:?} px a tick hits {}", name(target));
    }
    assert_eq!(hits, [Some(enemy), Some(wall), Some(ground), None]);

    let targets = Filter::kinds(&[Kind::Solid, Kind::Body]).excluding([hero])?;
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
