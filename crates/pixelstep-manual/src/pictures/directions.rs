//! Other downs, gates and top-down rules.

use pixelstep::{Collider, Error, Rules, Side, Velocity};

use super::{DEFAULT, Scenes, WALK};
use crate::scene::{GROUND, Scene, block, hero, pixels};

pub(super) fn downs() -> Scenes {
    let roof = Collider::solid(pixels(|x, y| y < 3 + ((x - 26) / 2).clamp(0, 6))?);
    let mut flip = Scene::flat("Flipped, it walks a ceiling's slopes")?.with(roof)?;
    let runner = flip.world.add(hero(1, GROUND, DEFAULT)?)?;
    let mut fall = Velocity::ZERO;
    let flip = flip.play(28, |scene| {
        if scene.history.len() == 6 {
            scene.world.set_down(runner, Side::Top)?;
        }
        fall += Velocity::from(scene.world.collider(runner)?.down().unit()) / 2;
        let moved = scene.world.move_body(runner, fall + (1.5, 0.0))?;
        if moved.blocked_y.is_some() {
            fall = Velocity::ZERO;
        }
        Ok(())
    })?;

    let wall = Collider::solid(pixels(|x, y| x >= 40 - (18 - y).clamp(0, 8))?);
    let climber = Collider::body(block(6, 4)?).at((20, GROUND - 1));
    let climb = Scene::flat("With its down to the right")?.with(wall)?;
    let climb = climb.steer(climber.with_down(Side::Right), (3.0, -1.0), 21)?;

    let gate = Collider::one_way(block(1, 16)?).at((24, GROUND));
    let mut gated =
        Scene::flat("A gate: out, but not back in")?.with(gate.with_down(Side::Left))?;
    gated.arrows.push([(20.5, 8.5), (28.5, 8.5)]);
    let walker = gated.world.add(hero(2, GROUND, DEFAULT)?)?;
    let gated = gated.play(36, |scene| {
        let vx = if scene.history.len() <= 18 { 2 } else { -2 };
        scene.world.move_body(walker, (vx, 1)).map(drop)
    })?;
    Ok(vec![flip, climb, gated])
}

pub(super) fn top_down() -> Scenes {
    let walker = |x, y| -> Result<_, Error> {
        let rules = Rules::top_down().with_corner_nudge(2);
        Ok(Collider::body(block(4, 4)?).at((x, y)).with_rules(rules))
    };
    let room = |caption, is_wall: fn(i32, i32) -> bool| {
        let is_edge = |x, y| !(2..46).contains(&x) || !(2..28).contains(&y);
        Scene::of(caption, pixels(|x, y| is_edge(x, y) || is_wall(x, y))?)
    };
    Ok(vec![
        room("Going east, it slides", |x, y| x > y + 20)?.steer(walker(4, 8)?, WALK, 17)?,
        room("Going north-east, it rests", |x, y| x > y + 20)?.steer(
            walker(8, 26)?,
            (1.0, -1.0),
            30,
        )?,
        room("corner_nudge 2 finds a door", |x, y| {
            (22..26).contains(&x) && !(14..18).contains(&y)
        })?
        .steer(walker(4, 16)?, WALK, 17)?,
    ])
}
