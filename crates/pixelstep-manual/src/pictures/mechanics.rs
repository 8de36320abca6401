//! Nudges, belts, holding on and normals.

use pixelstep::{Collider, Error, Filter, Point};

use super::{DEFAULT, FALL, Scenes};
use crate::scene::{GROUND, Scene, block, hero};

pub(super) fn nudges() -> Scenes {
    let dash = |caption, rules| {
        Scene::flat(caption)?
            .with(Collider::solid(block(12, 14)?).at((22, GROUND)))?
            .steer(hero(2, 17, rules)?, (3.0, 0.0), 12)
    };
    let shaft = |x| if (22..28).contains(&x) { 0 } else { 12 };
    let diver = hero(20, 7, DEFAULT.with_fall_nudge(2))?;
    Ok(vec![
        dash("A corner stops a dash", DEFAULT)?,
        dash("side_nudge 4 slips past it", DEFAULT.with_side_nudge(4))?,
        Scene::new("fall_nudge 2 finds a shaft", shaft)?.steer(diver, (0.0, 2.0), 10)?,
    ])
}

pub(super) fn carrying() -> Scenes {
    let belt = Collider::solid(block(26, 2)?).at((3, 14));
    let mut conveyor =
        Scene::flat("A belt moves an idle body")?.with(belt.with_surface_speed(1.5))?;
    conveyor.arrows.push([(12.0, 16.5), (20.0, 16.5)]);
    let hang = |scene: Result<Scene, Error>| {
        let mut scene = scene?;
        let rope = scene
            .world
            .add(Collider::sensor(block(2, 14)?).at((5, 14)))?;
        let body = scene.world.add(hero(4, 17, DEFAULT)?)?;
        scene.world.attach(body, rope)?;
        scene.play(17, |scene| {
            scene.world.move_platform(rope, (2, 0)).map(drop)
        })
    };
    let post = |x| if (26..30).contains(&x) { 16 } else { 0 };
    Ok(vec![
        conveyor.throw(hero(4, 12, DEFAULT)?, FALL, 30)?,
        hang(Scene::flat("Attached to a moving sensor"))?,
        hang(Scene::new("Scenery can still stop it", post))?,
    ])
}

pub(super) fn normals() -> Scenes {
    let survey = |caption, height: fn(i32) -> i32| {
        let mut scene = Scene::new(caption, height)?;
        for x in (2..48).step_by(4) {
            if let Some(hit) = scene.world.cast_ray((x, 0), (x, 30), Filter::ALL)?
                && let Some(contact) = scene.world.ray_contact(hit, Filter::ALL)?
            {
                let (Point { x, y }, normal) = (contact.point, contact.normal);
                let (x, y) = (x as f32 + 0.5, y as f32);
                (scene.arrows).push([(x, y), (x + 4.0 * normal.x(), y + 4.0 * normal.y())]);
            }
        }
        Ok(scene)
    };
    let ramps = |x: i32| {
        if x < 44 {
            (x - 7).min(12 - (x - 27) / 2).clamp(0, 12)
        } else {
            0
        }
    };
    let crater = |x: i32| 16 - (18 * 18 - (x - 24).pow(2)).max(0).isqrt().max(4) + 4;

    Ok(vec![
        survey("Straight edges are exact", ramps)?,
        survey("A curve is followed", crater)?,
    ])
}
