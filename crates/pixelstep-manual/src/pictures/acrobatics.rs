//! Bounces, turning platforms, loops, ropes, ledges and water.

use pixelstep::{Bounce, Collider, Controller, Error, Feel, Input, Shape, Velocity};

use super::{DEFAULT, Scenes};
use crate::scene::{GROUND, Scene, WATER, block, hero, pixels};

/// For a hero half the usual size.
const SMALL: Feel = Feel::default().with_jump_height(12).with_ticks_to_apex(10);

pub(super) fn bounces() -> Scenes {
    let throw = |mut scene: Scene, at: (i32, i32), start: (f32, f32), gravity, bounce, ticks| {
        let ball = scene.world.add(Collider::body(block(2, 2)?).at(at))?;
        let mut velocity = Velocity::from(start);
        scene.play(ticks, |scene| {
            velocity = (scene
                .world
                .move_bouncing(ball, velocity + (0.0, gravity), bounce)?)
            .velocity;
            Ok(())
        })
    };
    let mirror = Scene::new("A mirror, with no gravity", |x| (x - 21).max(0))?;
    let hops = Scene::flat("A bounciness of 0.7")?;
    let crater = |x: i32| 22 - (22 * 22 - (x - 24).pow(2)).max(0).isqrt();
    let crater = Scene::new("It comes to rest at the bottom", crater)?;
    Ok(vec![
        throw(mirror, (3, 20), (2.0, 0.0), 0.0, Bounce::new(1.0, 0.0), 20)?,
        throw(hops, (2, 4), (0.6, 0.0), 0.25, Bounce::new(0.7, 0.0), 65)?,
        throw(
            crater,
            (6, 4),
            (0.0, 0.0),
            0.25,
            Bounce::new(0.3, 0.15),
            200,
        )?,
    ])
}

pub(super) fn turning() -> Scenes {
    let turn = |mut scene: Scene, platform: Collider, degrees: f32| {
        let platform = scene.world.add(platform)?;
        scene.play(10, |scene| {
            let angle = degrees * scene.history.len() as f32 / 10.0;
            (scene.crushed).extend(scene.world.turn_platform_to(platform, angle)?.crushed);
            Ok(())
        })
    };
    let plank = Shape::rect(40, 2)?.with_origin((20, 0))?;
    let wheel = Shape::ellipse(18, 18)?.with_origin((9, 9))?;
    let blade = Shape::rect(2, 22)?.with_origin((1, 0))?;
    let with_hero = |caption, x, y| Scene::flat(caption)?.with(hero(x, y, DEFAULT)?);
    Ok(vec![
        turn(
            with_hero("A see-saw lifts", 36, 18)?,
            Collider::solid(plank).at((24, 18)),
            -25.0,
        )?,
        turn(
            with_hero("A wheel carries", 18, 9)?,
            Collider::solid(wheel).at((24, 18)),
            60.0,
        )?,
        turn(
            with_hero("A blade pushes", 17, GROUND)?,
            Collider::solid(blade).at((14, 4)),
            -30.0,
        )?,
    ])
}

/// Adds a hero, sets it up, and plays these buttons by their initials, each for so many ticks.
fn act(
    mut scene: Scene,
    body: Collider,
    feel: Feel,
    prepare: impl Fn(&Scene, &mut Controller) -> Result<(), Error>,
    script: &[(&str, u32)],
) -> Result<Scene, Error> {
    let body = scene.world.add(body)?;
    let mut hero = Controller::new(body).with_feel(feel).with_water(WATER);
    prepare(&scene, &mut hero)?;
    for &(buttons, ticks) in script {
        let held = |initial| buttons.contains(initial);
        let input =
            (Input::default().with_right(held('r')).with_up(held('u'))).with_jump(held('j'));
        scene = scene.play(ticks, |scene| {
            hero.update(&mut scene.world, input).map(drop)
        })?;
    }
    scene.rope = hero.rope(&scene.world);
    let frame = scene.world.collider(body)?.frame();
    let middle = (
        frame.x + frame.width as i32 / 2,
        frame.y + frame.height as i32 / 2,
    );
    scene
        .rope
        .extend(hero.rope_length().map(|_| pixelstep::Point::from(middle)));
    Ok(scene)
}

pub(super) fn loops() -> Scenes {
    let feel = SMALL
        .with_run_speed(3.0)
        .with_ticks_to_run(100)
        .with_slope_gravity(0.125);
    let run = |scene, x, y, speed: f32, feel, ticks| {
        let push = |_: &Scene, hero: &mut Controller| hero.set_velocity((speed, 0.0));
        act(
            scene,
            Collider::body(block(2, 2)?).at((x, y)),
            feel,
            push,
            &[("r", ticks)],
        )
    };
    let ring = || pixels(|x, y| (2 * x - 47).pow(2) * 4 + (2 * y - 29).pow(2) * 7 > 73 * 73);
    let lip = Scene::new("A lip throws it at its angle", |x| (x - 6).clamp(0, 13))?;
    let looper = feel.with_loops(true).with_loop_speed(1.5);
    Ok(vec![
        run(lip, 0, GROUND, 3.0, feel.with_air_ticks_to_run(200), 19)?,
        run(
            Scene::of("Fast enough, it goes round", ring()?)?,
            23,
            28,
            3.5,
            looper,
            26,
        )?,
        run(
            Scene::of("Too slow, it falls off", ring()?)?,
            23,
            28,
            2.4,
            looper.with_run_speed(0.01),
            26,
        )?,
    ])
}

pub(super) fn ropes() -> Scenes {
    let swing = |caption, peg: i32, script| {
        let scenery = pixels(|x, y| y < 2 || (27..27 + peg).contains(&x) && (7..11).contains(&y))?;
        let hook = |scene: &Scene, hero: &mut Controller| {
            let mut roofs = scene.world.colliders().take(1);
            roofs.try_for_each(|(roof, _)| hero.hook(&scene.world, roof, (24, 1)))
        };
        act(
            Scene::of(caption, scenery)?,
            hero(4, 18, DEFAULT)?,
            SMALL,
            hook,
            script,
        )
    };
    Ok(vec![
        swing("A swing keeps its height", 0, &[("", 30)])?,
        swing("It wraps round a corner", 5, &[("", 24)])?,
        swing("Up reels it in", 0, &[("", 8), ("u", 9), ("", 6)])?,
    ])
}

pub(super) fn ledges() -> Scenes {
    let climb = |caption, script| {
        let cliff = Scene::new(caption, |x| if x < 26 { 0 } else { 17 })?;
        act(
            cliff,
            hero(5, GROUND, DEFAULT)?,
            SMALL.with_ledge_grab(true),
            |_, _| Ok(()),
            script,
        )
    };
    Ok(vec![
        climb("A jump that falls short hangs", &[("r", 6), ("rj", 16)])?,
        climb(
            "Up climbs on to the ledge",
            &[("r", 6), ("rj", 16), ("u", 8), ("r", 8)],
        )?,
    ])
}

pub(super) fn water() -> Scenes {
    let swim = |caption, y, feel: Feel, script| {
        let pool = Collider::sensor(block(48, 14)?)
            .at((0, GROUND))
            .with_tag(WATER);
        let scene = Scene::flat(caption)?.with(pool)?;
        act(
            scene,
            hero(2, y, DEFAULT)?,
            feel.with_run_speed(1.0),
            |_, _| Ok(()),
            script,
        )
    };
    let cork = SMALL.with_buoyancy(1.5).with_jump_height(9);
    Ok(vec![
        swim("It slows, and sinks", 6, SMALL, &[("r", 34)])?,
        swim("A buoyancy of 1.5 floats", 6, cork, &[("r", 42)])?,
        swim(
            "A stroke, and a leap",
            GROUND,
            cork,
            &[("r", 2), ("rj", 1), ("r", 4), ("rj", 14)],
        )?,
    ])
}
