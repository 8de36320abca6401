//! Who plays in which scene, and what each is compared with.

use std::rc::Rc;

use pixelstep::{Collider, Rules, Shape};

use crate::level::{CRATE, Ground, HEIGHT, Level, PLATFORM};
use crate::movers::macroquad::Macroquad;
use crate::movers::packed::{Layout, Packed, Rows, Strips};
use crate::movers::pixelstep::{Pixelstep, rect};
use crate::movers::rapier::{Rapier, Scenery};
use crate::movers::turned::Turned;
use crate::workload::{BODY, Run, play};

pub const BODIES: usize = 1000;
pub const WIDTH: i32 = 4096;
const PLATFORMS: usize = 200;
const CRATES: usize = 200;
const COINS: usize = 500;
const POOLS: usize = 20;
/// Wide enough for 20,000 tiles.
const TILED_WIDTH: i32 = 19_456;

pub struct Entrant {
    /// `scene/contender`.
    pub name: String,
    /// The entrant whose time this one's is divided by.
    pub against: Option<String>,
    pub play: Box<dyn Fn() -> Run>,
}

impl Entrant {
    pub fn scene(&self) -> &str {
        self.name.split_once('/').map_or("", |(scene, _)| scene)
    }
}

pub fn entrant(
    name: impl Into<String>,
    against: Option<&str>,
    play: impl Fn() -> Run + 'static,
) -> Entrant {
    Entrant {
        name: name.into(),
        against: against.map(String::from),
        play: Box::new(play),
    }
}

fn ours(
    name: &str,
    against: Option<&str>,
    start: Pixelstep,
    bodies: usize,
    speed: Option<i32>,
) -> Entrant {
    entrant(name, against, move || play(start.clone(), bodies, speed))
}

fn packed<L: Layout + Clone + 'static>(
    name: &str,
    against: &str,
    level: &Level,
    speed: Option<i32>,
) -> Entrant {
    let bitmap = L::new((level.width, HEIGHT), |x, y| level.is_solid(x, y));
    let start = Packed::new(bitmap, BODY, &spots(level, BODIES));
    entrant(name, Some(against), move || {
        play(start.clone(), BODIES, speed)
    })
}

/// Hills with crates to push, and with coins and pools to pass through.
pub fn crates_and_sensors() -> Pixelstep {
    let level = Level::new(Ground::Hills, WIDTH);
    let sensors = |count, size, seed| {
        let spots = level.spots(count, size, 0, seed).into_iter();
        spots.map(move |spot| Collider::sensor(rect(size)).at(spot))
    };
    Pixelstep::on(&level)
        .with(sensors(COINS, (8, 8), 5))
        .with(sensors(POOLS, (64, 32), 6))
        .with_bodies(&spots(&level, BODIES), Rules::default())
        .with_crates(CRATES, &level.spots(2 * CRATES, CRATE, 0, 7))
}

/// Hills with moving solids, `scale` times the usual size.
pub fn movers(scale: usize) -> Pixelstep {
    let level = Level::new(Ground::Hills, WIDTH * scale as i32);
    Pixelstep::on(&level)
        .with_platforms(&level.shuttles(PLATFORMS * scale))
        .with_bodies(&spots(&level, BODIES * scale), Rules::default())
}

/// Above any platform, so that none starts inside one.
pub fn spots(level: &Level, bodies: usize) -> Vec<(i32, i32)> {
    level.spots(bodies, BODY, 40, 1)
}

pub fn entrants() -> Vec<Entrant> {
    let [blocks, hills] =
        [Ground::Blocks, Ground::Hills].map(|ground| Rc::new(Level::new(ground, WIDTH)));
    let on = |level: &Level, rules| Pixelstep::on(level).with_bodies(&spots(level, BODIES), rules);
    let rapier = |scene, against, level: &Rc<Level>, platforms, (setup, scenery)| {
        let level = level.clone();
        entrant(
            format!("{scene}/Rapier, {setup}"),
            Some(against),
            move || {
                play(
                    Rapier::new(
                        &level,
                        scenery,
                        &spots(&level, BODIES),
                        &level.shuttles(platforms),
                    ),
                    BODIES,
                    None,
                )
            },
        )
    };
    let (convex, segments) = (
        ("convex pieces", Scenery::ConvexPieces),
        ("segments", Scenery::Segments),
    );
    let shaped = |shape: Shape| {
        let spots = hills.spots(BODIES, (shape.width() as i32, shape.height() as i32), 2, 1);
        Pixelstep::on(&hills).with_shaped_bodies(&spots, Rules::default(), &shape)
    };
    let ledges = hills
        .spots(PLATFORMS, PLATFORM, 16, 4)
        .into_iter()
        .map(|spot| Collider::one_way(rect(PLATFORM)).at(spot));
    let wide = Level::new(Ground::Hills, TILED_WIDTH);
    let tiles = Pixelstep::on_tiles(&wide);
    let tiles_name = format!(
        "wide hills/pixelstep, {} tile colliders",
        tiles.world.colliders().count()
    );
    let (default, classic, plain) = (Rules::default(), Rules::classic(2), Some("hills/pixelstep"));

    let turned = |name: &str, is_sideways| {
        let start = Turned::new(&on(&hills, default), is_sideways);
        entrant(name, plain, move || play(start.clone(), BODIES, None))
    };

    vec![
        ours("hills/pixelstep", None, on(&hills, default), BODIES, None),
        packed::<Rows>("hills/packed loop", "hills/pixelstep", &hills, None),
        packed::<Strips>(
            "hills/packed loop, in strips",
            "hills/pixelstep",
            &hills,
            None,
        ),
        rapier("hills", "hills/pixelstep", &hills, 0, segments),
        rapier("hills", "hills/pixelstep", &hills, 0, convex),
        ours(
            "hills/pixelstep, one-ways nearby",
            plain,
            on(&hills, default).with(ledges),
            BODIES,
            None,
        ),
        ours(
            "hills/pixelstep, oval body",
            plain,
            shaped(Shape::ellipse(12, 20).unwrap()),
            BODIES,
            None,
        ),
        ours(
            "hills/pixelstep, 24x96 body",
            plain,
            shaped(rect((24, 96))),
            BODIES,
            None,
        ),
        turned("turned hills/pixelstep, upside down", false),
        turned("turned hills/pixelstep, sideways", true),
        ours(
            "hills/pixelstep, top-down rules",
            plain,
            on(&hills, Rules::top_down()),
            BODIES,
            None,
        ),
        ours(
            "classic hills/pixelstep",
            None,
            on(&hills, classic),
            BODIES,
            None,
        ),
        packed::<Rows>(
            "classic hills/packed loop",
            "classic hills/pixelstep",
            &hills,
            None,
        ),
        packed::<Strips>(
            "classic hills/packed loop, in strips",
            "classic hills/pixelstep",
            &hills,
            None,
        ),
        ours(
            "classic fast/pixelstep",
            None,
            on(&hills, classic),
            BODIES,
            Some(64),
        ),
        packed::<Rows>(
            "classic fast/packed loop",
            "classic fast/pixelstep",
            &hills,
            Some(64),
        ),
        packed::<Strips>(
            "classic fast/packed loop, in strips",
            "classic fast/pixelstep",
            &hills,
            Some(64),
        ),
        ours("blocks/pixelstep", None, on(&blocks, default), BODIES, None),
        rapier("blocks", "blocks/pixelstep", &blocks, 0, convex),
        entrant(
            "blocks/macroquad-platformer",
            Some("blocks/pixelstep"),
            move || {
                play(
                    Macroquad::new(&blocks, &spots(&blocks, BODIES)),
                    BODIES,
                    None,
                )
            },
        ),
        ours("movers/pixelstep", None, movers(1), BODIES, None),
        rapier("movers", "movers/pixelstep", &hills, PLATFORMS, segments),
        rapier("movers", "movers/pixelstep", &hills, PLATFORMS, convex),
        ours(
            "movers/pixelstep, ten times everything",
            Some("movers/pixelstep"),
            movers(10),
            10 * BODIES,
            None,
        ),
        ours(
            "crates and sensors/pixelstep",
            plain,
            crates_and_sensors(),
            BODIES,
            None,
        ),
        ours(
            "wide hills/pixelstep",
            None,
            on(&wide, default),
            BODIES,
            None,
        ),
        ours(
            &tiles_name,
            Some("wide hills/pixelstep"),
            tiles.with_bodies(&spots(&wide, BODIES), default),
            BODIES,
            None,
        ),
    ]
}
