//! One scene with turning platforms, vehicles, bounces, loops, ropes, ledges and water, against one
//! stored value. It is also what the stored snapshots of version 3 hold.

use std::collections::HashSet;

use pixelstep::{Bounce, Collider, Controller, Error, Feel, Id, Input, Shape, Side, Stance, World};

use crate::game::combine;
use crate::replay::report;

const TICKS: u64 = 1200;
const WATER: u64 = 1;

/// Of every tick's checksums. Recorded games depend on it, so only the correction of a wrong result
/// may change it.
const EXPECTED: u64 = 0xa47a_eb13_06cc_4f61;

type Park = (World, Vec<Controller>);

fn park() -> Result<Park, Error> {
    let mut world = World::new();
    let mut rock = Shape::rect(240, 200)?;
    rock.carve(&Shape::ellipse(220, 180)?, (10, 10));
    let bar = |width, height| Shape::rect(width, height)?.with_origin((width as i32 / 2, 0));
    world.add(Collider::solid(rock).at((-120, -100)))?;
    let wheel = world.add(Collider::solid(bar(60, 4)?).at((30, -10)))?;
    let ball = world.add(Collider::body(Shape::ellipse(5, 5)?).at((-60, -50)))?;
    let car = world.add(Collider::one_way(bar(24, 2)?).at((65, -10)))?;
    world.add(Collider::solid(bar(30, 20)?).at((-40, 0)))?;
    world.add(Collider::one_way(bar(220, 2)?).at((0, 45)))?;
    world.add(Collider::sensor(bar(240, 40)?).at((0, 55)).with_tag(WATER))?;
    let flag = world.add(Collider::body(bar(2, 2)?).at((-60, -54)))?;
    world.attach(car, wheel)?;
    world.fasten(flag, ball)?;
    let runner = Feel::default()
        .with_run_speed(7.0)
        .with_slope_gravity(0.125)
        .with_loops(true);
    let climber = Feel::default().with_ledge_grab(true).with_jump_height(60);
    let mut heroes = Vec::new();
    for (x, feel) in [
        (-80, runner),
        (-59, climber),
        (-21, climber),
        (40, Feel::default()),
    ] {
        let body = world.add(Collider::body(Shape::rect(8, 10)?).at((x, -30)))?;
        let mut hero = Controller::new(body).with_feel(feel);
        hero.set_water((x > -30).then_some(WATER));
        heroes.push(hero);
    }
    Ok((world, heroes))
}

fn advance((world, heroes): &mut Park, tick: u64) -> Result<u64, Error> {
    let ids: Vec<Id> = world.colliders().map(|(id, _)| id).collect();
    let (wheel, ball) = (ids[1], ids[2]);
    world.turn_platform_to(wheel, 0.75 * tick as f32)?;
    let kick = if tick.is_multiple_of(150) {
        (3.0, -7.0)
    } else {
        (0.0, 0.25)
    };
    world.move_bouncing(ball, world.velocity(ball)? + kick, Bounce::new(0.7, 0.05))?;
    match tick % 200 {
        0 => heroes[3].hook(world, ids[0], (-10, -91))?,
        150 => heroes[3].unhook(),
        _ => {}
    }
    let mut digest = 0;
    for (player, hero) in (1..).zip(heroes) {
        // At first they only reach for a ledge.
        let input = match tick / 25 {
            0 => Input::default().with_grab(true),
            turn => Input::from_bits(combine(player, turn) as u32),
        };
        hero.update(world, input)?;
        digest = combine(digest, hero.checksum());
    }
    Ok(combine(digest, world.checksum()))
}

#[test]
fn every_tick_gives_the_stored_checksum() {
    let (mut park, mut digest) = (park().unwrap(), 0);
    let (mut stances, mut downs) = (HashSet::new(), HashSet::new());
    for tick in 0..TICKS {
        digest = combine(digest, advance(&mut park, tick).unwrap());
        stances.extend(park.1.iter().map(Controller::stance));
        downs.insert(park.0.collider(park.1[0].body()).unwrap().down());
    }
    report(digest);
    let new = [Stance::Hanging, Stance::Swimming, Stance::Swinging];
    assert!(stances.is_superset(&new.into()), "{stances:?}");
    assert!(downs.iter().any(|&down| down != Side::Bottom));
    assert_eq!(digest, EXPECTED, "{digest:#018x}");
}

#[cfg(feature = "serde")]
#[test]
fn version_3_opens_whole_and_plays_on() {
    const SAVED_AT_TICK: u64 = 100;
    // These files must never be written again.
    let from_json: Park = serde_json::from_str(include_str!("data/snapshot-v3.json")).unwrap();
    let from_postcard = postcard::from_bytes(include_bytes!("data/snapshot-v3.postcard")).unwrap();
    let mut parks = [park().unwrap(), from_json, from_postcard];
    for tick in 0..SAVED_AT_TICK {
        advance(&mut parks[0], tick).unwrap();
    }
    assert!(parks[1].1[3].rope_length().is_some());
    for tick in SAVED_AT_TICK..TICKS / 2 {
        let [original, json, postcard] = parks.each_mut().map(|it| advance(it, tick).unwrap());
        assert_eq!([json, postcard], [original; 2], "tick {tick}");
    }
}
