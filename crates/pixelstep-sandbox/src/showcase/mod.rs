//! The built-in level, which shows off every rule, and a tour of it.

use pixelstep::{Error, Kind, Point, Rules, Shape, Side};
use pixelstep_levels::{Level, Route};

use crate::hero::footed;
use crate::stage::Stage;
use crate::state::Slime;
use crate::{Hero, Inputs, Material, Sandbox};

const CAPTIONS: [(i32, &str); 19] = [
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

/// The level's tiles.
pub fn level() -> Level {
    Level::from_text(include_str!("map.txt")).expect("the built-in map is valid")
}

/// The hero that the tour was recorded with.
pub fn hero() -> Hero {
    let hero = Hero::for_level(&level());
    Hero {
        rules: hero.rules.with_step_max(4).with_uphill_cost(0.4),
        ..hero
    }
}

/// Inputs that visit everything.
///
/// `cargo run --example record_tour` prints them afresh.
pub fn tour() -> Inputs {
    include_str!("tour.txt")
        .parse()
        .expect("the built-in tour is valid")
}

/// The whole level, with `hero` in it.
pub fn sandbox(hero: Hero) -> Result<Sandbox, Error> {
    let mut stage = Stage::new(&level(), hero)?;
    add_scenery(&mut stage)?;
    add_movers(&mut stage)?;
    for at in COINS {
        stage
            .start
            .world
            .add(Material::Coin.collider(Kind::Sensor, footed(6, 6)?).at(at))?;
    }
    add_far_side(&mut stage)?;
    stage.coins = COINS.len();
    stage.flags = [(396, 104), (864, 176), (1132, 64), (1488, 112)]
        .map(Point::from)
        .into();
    stage.captions = &CAPTIONS;
    Sandbox::on(stage)
}

fn add_scenery(stage: &mut Stage) -> Result<(), Error> {
    let world = &mut stage.start.world;
    let corner = Shape::rect(18, 8)?;
    let stairs = Shape::from_fn(40, 20, |x, y| y / 4 + x / 8 >= 4)?;
    let cliff = Shape::polygon(&[(0, 48), (12, 0), (12, 48)])?;
    for (shape, at) in [
        (corner, (30, 144)),
        (stairs, (208, 156)),
        (cliff, (364, 104)),
    ] {
        world.fill(stage.ground, &shape, at)?;
    }

    let rink = Shape::polygon(&[(0, 0), (80, 0), (74, 9), (6, 9)])?;
    world.carve(stage.ground, &rink, (680, 176))?;
    let rink = world.add(Material::Ice.collider(Kind::Solid, rink).at((680, 176)))?;
    stage.ice.push(rink);
    world.add(
        Material::Hazard
            .collider(Kind::Sensor, Shape::rect(112, 20)?)
            .at((424, 172)),
    )?;
    let cave = Material::Backdrop.collider(Kind::Sensor, Shape::rect(392, 88)?);
    world.add(cave.at((616, 104)).with_enabled(false))?;
    let plug = Shape::polygon(&[(6, 0), (40, 0), (40, 48), (0, 48), (0, 26), (6, 18)])?;
    stage.blastable = world.add(
        Material::Sandstone
            .collider(Kind::Solid, plug)
            .at((968, 128)),
    )?;
    Ok(())
}

/// These are past the summit, where the level once ended, so that older recordings take the same path.
fn add_far_side(stage: &mut Stage) -> Result<(), Error> {
    let world = &mut stage.start.world;
    let belt = Shape::rect(64, 7)?;
    world.carve(stage.ground, &belt, (1208, 112))?;
    let belt = Material::Belt.collider(Kind::Solid, belt);
    let gate = Material::Gate.collider(Kind::OneWay, Shape::rect(4, 56)?);
    let field = Material::Field.collider(Kind::Sensor, Shape::rect(112, 56)?);
    let lava = Material::Hazard.collider(Kind::Sensor, Shape::rect(80, 16)?);
    for collider in [
        belt.at((1208, 112)).with_surface_speed(-0.75),
        gate.at((1296, 56)).with_down(Side::Left),
        field.at((1328, 56)),
        lava.at((1344, 128)),
    ] {
        world.add(collider)?;
    }
    Ok(())
}

fn add_movers(stage: &mut Stage) -> Result<(), Error> {
    let world = &mut stage.start.world;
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
        let id = world.add(
            material
                .collider(kind, Shape::rect(width, height)?)
                .at(path[0]),
        )?;
        stage.platforms.push((
            id,
            Route::back_and_forth(path, 1.0).expect("the route is valid"),
        ));
    }
    for x in [776, 800] {
        let body = Material::Crate.collider(Kind::PushableBody, footed(15, 16)?);
        stage.crates.push(world.add(body.at((x, 176)))?);
    }
    let patrol = Rules::default().with_stop_at_ledges(true);
    let body = world.add(
        Material::Slime
            .collider(Kind::Body, footed(10, 7)?)
            .at((552, 104))
            .with_rules(patrol),
    )?;
    stage.start.slimes.push(Slime {
        body,
        facing: 1,
        squashed: 0,
    });
    Ok(())
}
