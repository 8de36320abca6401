//! The scenes in each picture.

mod acrobatics;
mod directions;
mod mechanics;

use pixelstep::{Collider, Error, Rules};

use crate::scene::{GROUND, Scene, block, hero, pixels};
use crate::svg;

const DEFAULT: Rules = Rules::default();
const WALK: (f32, f32) = (2.0, 0.0);
const FALL: (f32, f32) = (0.0, 0.0);

type Scenes = Result<Vec<Scene>, Error>;

/// One file of `docs/images/rules`.
pub struct Picture {
    /// The file's name, without `.svg`.
    pub name: &'static str,
    /// Its content.
    pub svg: String,
}

/// Plays and draws every scene.
pub fn pictures() -> Result<Vec<Picture>, Error> {
    let all = [
        ("slopes", slopes()?),
        ("steep", steep()?),
        ("stairs", stairs()?),
        ("ceilings", ceilings()?),
        ("one-ways", one_ways()?),
        ("classic", classic()?),
        ("paths", paths()?),
        ("platforms", platforms()?),
        ("crates", crates()?),
        ("downs", directions::downs()?),
        ("top-down", directions::top_down()?),
        ("nudges", mechanics::nudges()?),
        ("carrying", mechanics::carrying()?),
        ("normals", mechanics::normals()?),
        ("bounces", acrobatics::bounces()?),
        ("turning", acrobatics::turning()?),
        ("loops", acrobatics::loops()?),
        ("ropes", acrobatics::ropes()?),
        ("ledges", acrobatics::ledges()?),
        ("water", acrobatics::water()?),
    ];
    Ok(all
        .map(|(name, scenes)| Picture {
            name,
            svg: svg::draw(&scenes),
        })
        .into())
}

fn slopes() -> Scenes {
    let hill = |x: i32| (x - 9).min(2 * (38 - x)).clamp(0, 13);
    let cliff = |x: i32| (3 * (x - 28)).clamp(0, 18);
    let ramp = |x: i32| (x - 17).clamp(0, 16);
    let costly = DEFAULT.with_uphill_cost(1.0);
    Ok(vec![
        Scene::new("slope_max 2 walks 1:1 and 2:1", hill)?.throw(
            hero(1, GROUND, DEFAULT)?,
            WALK,
            21,
        )?,
        Scene::new("It stops at 3:1", cliff)?.throw(hero(1, GROUND, DEFAULT)?, WALK, 21)?,
        Scene::new("uphill_cost 1 halves the speed", ramp)?.throw(
            hero(1, GROUND, costly)?,
            WALK,
            28,
        )?,
    ])
}

fn steep() -> Scenes {
    let peak = |x: i32| (3 * (x - 22).min(36 - x)).clamp(0, 18);
    let valley = |x: i32| (3 * (x - 24).max(23 - x)).min(18);
    let sticky = DEFAULT.with_slide_steep(false);
    Ok(vec![
        Scene::new("A falling body slides off 3:1", peak)?.throw(
            hero(24, 7, DEFAULT)?,
            FALL,
            30,
        )?,
        Scene::new("With slide_steep off, it stands", peak)?.throw(
            hero(24, 7, sticky)?,
            FALL,
            30,
        )?,
        Scene::new("A V holds it", valley)?.throw(hero(18, 7, DEFAULT)?, FALL, 30)?,
    ])
}

fn stairs() -> Scenes {
    let stairs = |x: i32| 4 * ((x - 6) / 9).clamp(0, 3);
    let ledge = |x: i32| if x < 30 { 10 } else { 0 };
    let (nimble, careful) = (DEFAULT.with_step_max(4), DEFAULT.with_stop_at_ledges(true));
    Ok(vec![
        Scene::new("A 4 px stair is a wall", stairs)?.throw(hero(1, GROUND, DEFAULT)?, WALK, 20)?,
        Scene::new("step_max 4 climbs it", stairs)?.throw(hero(1, GROUND, nimble)?, WALK, 20)?,
        Scene::new("stop_at_ledges: the last pixel", ledge)?.throw(
            hero(1, GROUND - 10, careful)?,
            WALK,
            20,
        )?,
    ])
}

fn ceilings() -> Scenes {
    let mut sloped = Scene::flat("A sloped ceiling presses it down")?
        .with(Collider::solid(pixels(|x, y| y < (x - 12).clamp(2, 16))?))?;
    let flyer = sloped.world.add(hero(1, 11, DEFAULT)?)?;
    let jump_at_corner = |caption, rules, ticks| {
        Scene::flat(caption)?
            .with(Collider::solid(block(22, 4)?).at((0, 14)))?
            .throw(hero(20, GROUND, rules)?, (0.0, -3.25), ticks)
    };
    Ok(vec![
        sloped.play(20, |scene| scene.world.move_body(flyer, WALK).map(drop))?,
        jump_at_corner("A corner stops a jump", DEFAULT, 4)?,
        jump_at_corner(
            "corner_nudge 2 slips past it",
            DEFAULT.with_corner_nudge(2),
            12,
        )?,
    ])
}

fn one_ways() -> Scenes {
    let plank = Collider::one_way(block(24, 1)?).at((14, 15));
    let ramp = Collider::one_way(pixels(|x, y| x >= 14 && y == (GROUND + 13 - x).max(12))?);
    Ok(vec![
        Scene::flat("Up through it, and onto it")?
            .with(plank)?
            .throw(hero(10, GROUND, DEFAULT)?, (0.75, -3.25), 26)?,
        Scene::flat("Up a ramp from its foot")?
            .with(ramp.clone())?
            .throw(hero(1, GROUND, DEFAULT)?, WALK, 19)?,
        Scene::flat("Under it from behind")?.with(ramp)?.throw(
            hero(39, GROUND, DEFAULT)?,
            (-2.0, 0.0),
            19,
        )?,
    ])
}

fn classic() -> Scenes {
    let hop =
        |caption, rules| Scene::flat(caption)?.throw(hero(2, GROUND, rules)?, (2.0, -2.0), 19);
    Ok(vec![
        hop("Default rules: a weak running jump", DEFAULT)?,
        hop("Classic rules swallow it", Rules::classic(2))?,
    ])
}

fn paths() -> Scenes {
    let range = |caption| {
        let mut scene = Scene::flat(caption)?.with(Collider::solid(block(8, 8)?).at((22, 17)))?;
        let bullet = scene.world.add(Collider::body(block(2, 2)?).at((4, 4)))?;
        Ok((scene, bullet))
    };
    let (stepped, first) = range("move_body: down, then across")?;
    let (straight, second) = range("move_straight: along the line")?;
    Ok(vec![
        stepped.play(1, |scene| scene.world.move_body(first, (38, 20)).map(drop))?,
        straight.play(1, |scene| {
            scene.world.move_straight(second, (38, 20)).map(drop)
        })?,
    ])
}

fn platforms() -> Scenes {
    let lift = Collider::one_way(block(12, 2)?).at((3, 24));
    let pusher = Collider::solid(block(5, 20)?).at((2, GROUND));
    Ok(vec![
        Scene::flat("A rider keeps its place")?
            .with(hero(7, 22, DEFAULT)?)?
            .drive(lift, (2.0, -1.0), 14)?,
        Scene::new("A pushed body follows slopes", |x| {
            ((x - 16) / 2).clamp(0, 10)
        })?
        .with(hero(10, GROUND, DEFAULT)?)?
        .drive(pusher.clone(), WALK, 14)?,
        Scene::new("With nowhere to go, it is crushed", |x| {
            if x < 36 { 0 } else { 16 }
        })?
        .with(hero(10, GROUND, DEFAULT)?)?
        .drive(pusher, WALK, 13)?,
    ])
}

fn crates() -> Scenes {
    let crate_at = |x, y| Ok(Collider::pushable_body(block(6, 6)?).at((x, y)));
    let under_a_crate = |caption, walker: Collider| {
        let mut scene = Scene::flat(caption)?;
        let load = scene.world.add(crate_at(5, GROUND - 6)?)?;
        let walker = scene.world.add(walker.at((6, GROUND)))?;
        scene.play(15, |scene| {
            scene.world.move_body(walker, WALK)?;
            scene.world.move_body(load, (0, 1)).map(drop)
        })
    };
    Ok(vec![
        Scene::new("A row stops at the wall", |x| if x < 43 { 0 } else { 16 })?
            .with(crate_at(8, GROUND)?)?
            .with(crate_at(16, GROUND)?)?
            .with(crate_at(16, GROUND - 6)?)?
            .throw(hero(1, GROUND, DEFAULT)?, WALK, 20)?,
        under_a_crate(
            "A solid body carries a crate",
            Collider::solid_body(block(4, 6)?),
        )?,
        under_a_crate(
            "A plain body walks out from under it",
            Collider::body(block(4, 6)?),
        )?,
    ])
}
