//! The built-in level, which shows off every rule, and a tour of it.

use pixelstep::{Kind, Point, Rules, Shape, Side};
use pixelstep_levels::{Level, Route};
use pixelstep_stage::{Error, Role, Settings};

use crate::extras::Slime;
use crate::rides::{Loop, Rides, Rope, SeeSaw};
use crate::setup::Setup;
use crate::{Inputs, Material, Sandbox};

const CAPTIONS: [(i32, &str); 23] = [
    (i32::MIN, "A jump that clips a corner is nudged past it"),
    (52, "Slopes up to slope_max, slower on the way up"),
    (192, "Stairs up to step_max"),
    (256, "One-way ramps and planks: down + jump drops through"),
    (336, "Too steep to stand on: it slides"),
    (380, "Lifts carry their riders exactly"),
    (536, "This slime turns round at ledges"),
    (608, "Ladders: up and down"),
    (630, "Sloped ceilings ease a jump down"),
    (690, "Ice is a collider with a tag"),
    (752, "Crates are pushed in rows"),
    (852, "A crush is reported"),
    (912, "Down crouches"),
    (950, "Blast the sandstone away"),
    (1010, "A rising lift picks up what stands over it"),
    (1060, "Slide down walls, and jump off them"),
    (1160, "A belt takes along what stands on it"),
    (1276, "A gate is a one-way on its side: no way back"),
    (1320, "In the field, down is up"),
    (1504, "A platform that turns carries its rider"),
    (1632, "With momentum, keep running to go round"),
    (1970, "Jump to the rope, swing, and jump off"),
    (2120, "Swim down and up. Jump is a stroke, or a leap"),
];

const COINS: [(i32, i32); 14] = [
    (25, 144),
    (92, 142),
    (124, 122),
    (156, 142),
    (228, 154),
    (308, 124),
    (460, 98),
    (500, 98),
    (620, 140),
    (720, 172),
    (892, 172),
    (936, 175),
    (988, 172),
    (1100, 84),
];

const FLAGS: [(i32, i32); 5] = [(396, 104), (864, 176), (1132, 64), (1488, 112), (2296, 112)];

/// The level's tiles.
pub fn level() -> Level {
    Level::from_text(include_str!("map.txt")).expect("the built-in map is valid")
}

/// `changes`, laid over the settings that the tour was recorded with.
pub fn settings(changes: &Settings) -> Settings {
    let usual = "version = 1\nrules = { step_max = 4, uphill_cost = 0.4 }";
    let mut settings: Settings = usual.parse().expect("the built-in settings are valid");
    settings.merge(changes);
    settings
}

/// Inputs that visit everything.
///
/// `cargo run --example record_tour` prints them afresh.
pub fn tour() -> Inputs {
    include_str!("tour.txt")
        .parse()
        .expect("the built-in tour is valid")
}

/// The whole level, with these changes to its settings.
pub fn sandbox(changes: &Settings) -> Result<Sandbox, Error> {
    let mut setup = Setup::new(&level(), &settings(changes))?;
    add_scenery(&mut setup)?;
    add_movers(&mut setup)?;
    let coin = Material::Coin.collider(Kind::Sensor, footed(6, 6)?);
    for at in COINS {
        setup.stage.add(coin.clone().at(at), Role::Pickup)?;
    }
    add_far_side(&mut setup)?;
    let flag = Material::Flag.collider(Kind::Sensor, footed(4, 40)?);
    for at in FLAGS {
        setup.stage.add(flag.clone().at(at), Role::Checkpoint)?;
    }
    add_rides(&mut setup)?;
    setup.captions = &CAPTIONS;
    Sandbox::on(setup)
}

fn add_scenery(setup: &mut Setup) -> Result<(), Error> {
    let stage = &mut setup.stage;
    let corner = Shape::rect(18, 8)?;
    let stairs = Shape::from_fn(40, 20, |x, y| y / 4 + x / 8 >= 4)?;
    let cliff = Shape::polygon(&[(0, 48), (12, 0), (12, 48)])?;
    for (shape, at) in [
        (corner, (30, 144)),
        (stairs, (208, 156)),
        (cliff, (364, 104)),
    ] {
        stage.world_mut().fill(setup.ground, &shape, at)?;
    }

    let rink = Shape::polygon(&[(0, 0), (80, 0), (74, 9), (6, 9)])?;
    stage.world_mut().carve(setup.ground, &rink, (680, 176))?;
    stage.add(
        Material::Ice.collider(Kind::Solid, rink).at((680, 176)),
        Role::Ice,
    )?;
    let lava = Material::Hazard.collider(Kind::Sensor, Shape::rect(112, 20)?);
    stage.add(lava.at((424, 172)), Role::Hazard)?;
    let world = stage.world_mut();
    let cave = Material::Backdrop.collider(Kind::Sensor, Shape::rect(392, 88)?);
    world.add(cave.at((616, 104)).with_enabled(false))?;
    let plug = Shape::polygon(&[(6, 0), (40, 0), (40, 48), (0, 48), (0, 26), (6, 18)])?;
    setup.blastable = world.add(
        Material::Sandstone
            .collider(Kind::Solid, plug)
            .at((968, 128)),
    )?;
    Ok(())
}

/// These are past the summit, where the level once ended, so that older recordings take the same path.
fn add_far_side(setup: &mut Setup) -> Result<(), Error> {
    let stage = &mut setup.stage;
    let belt = Shape::rect(64, 7)?;
    stage.world_mut().carve(setup.ground, &belt, (1208, 112))?;
    let belt = Material::Belt.collider(Kind::Solid, belt);
    let gate = Material::Gate.collider(Kind::OneWay, Shape::rect(4, 56)?);
    let field = Material::Field.collider(Kind::Sensor, Shape::rect(112, 56)?);
    let lava = Material::Hazard.collider(Kind::Sensor, Shape::rect(80, 16)?);
    for collider in [
        belt.at((1208, 112)).with_surface_speed(-0.75),
        gate.at((1296, 56)).with_down(Side::Left),
        field.at((1328, 56)),
    ] {
        stage.world_mut().add(collider)?;
    }
    stage.add(lava.at((1344, 128)), Role::Hazard)?;
    Ok(())
}

fn add_rides(setup: &mut Setup) -> Result<(), Error> {
    let world = setup.stage.world_mut();
    setup.extras.rides = Some(Rides {
        see_saw: SeeSaw::add(world, Point::new(1572, 112))?,
        track: Loop::add(world, Point::new(1800, 112))?,
        rope: Rope::add(world, Point::new(2048, 28))?,
    });
    for (x, width) in [(2008, 96), (2144, 112)] {
        let water = Material::Water.collider(Kind::Sensor, Shape::rect(width, 60)?);
        world.add(water.at((x, 116)))?;
    }
    let hero = setup.stage.hero_mut(0)?.controller_mut();
    hero.set_water(Some(Material::Water.tag()));
    Ok(())
}

fn add_movers(setup: &mut Setup) -> Result<(), Error> {
    let stage = &mut setup.stage;
    let platforms = [
        (
            Material::Lift,
            Kind::Solid,
            (28, 6),
            [(424, 104), (508, 104)],
        ),
        (
            Material::Crusher,
            Kind::Solid,
            (24, 24),
            [(880, 104), (880, 152)],
        ),
        (
            Material::Lift,
            Kind::OneWay,
            (24, 4),
            [(1024, 177), (1024, 124)],
        ),
    ];
    for (material, kind, (width, height), path) in platforms {
        let route = Route::back_and_forth(path, 1.0).expect("the route is valid");
        stage.add_lift(
            material.collider(kind, Shape::rect(width, height)?),
            route,
            None,
        )?;
    }
    for x in [776, 800] {
        let body = Material::Crate.collider(Kind::PushableBody, footed(15, 16)?);
        stage.add(body.at((x, 176)), Role::Crate)?;
    }
    let patrol = Rules::default().with_stop_at_ledges(true);
    let body = stage.world_mut().add(
        Material::Slime
            .collider(Kind::Body, footed(10, 7)?)
            .at((552, 104))
            .with_rules(patrol),
    )?;
    setup.extras.slimes.push(Slime {
        body,
        facing: 1,
        squashed: 0,
    });
    Ok(())
}

/// A box with its origin in the middle of its bottom edge.
fn footed(width: u32, height: u32) -> Result<Shape, pixelstep::Error> {
    Shape::rect(width, height)?.with_origin((width as i32 / 2, height as i32))
}
