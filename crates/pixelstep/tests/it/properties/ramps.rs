//! G2 on one-way ramps, which a body could get under without ever going down through a pixel.

use pixelstep::{Collider, Error, Id, Shape};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};

use super::blob::{Blob, Outline};
use super::pieces::rules;
use super::script::ALL_BODIES;
use super::stage::standing;
use super::tally::check;
use crate::turned::{Symmetry, Turned};

const REACH: i32 = 200;

#[derive(Clone, Copy, Debug)]
enum Act {
    Walk(f32, f32),
    Shoot(f32, f32),
    Reshape(Blob, bool),
}

fn figure() -> impl Strategy<Value = Blob> {
    (
        1..17u32,
        2..17u32,
        select(&[Outline::Rect, Outline::Rect, Outline::Oval][..]),
    )
        .prop_map(|(width, height, outline)| Blob(width, height, outline))
}

fn act() -> impl Strategy<Value = Act> {
    prop_oneof![
        6 => (-8.0..8f32, 0.0..1f32).prop_map(|(x, y)| Act::Walk(x, y)),
        2 => (-8.0..8f32, -6.0..9f32).prop_map(|(x, y)| Act::Walk(x, y)),
        1 => (-8.0..8f32, 0.01..4f32).prop_map(|(x, y)| Act::Shoot(x, y)),
        1 => (figure(), any::<bool>()).prop_map(|(blob, fits)| Act::Reshape(blob, fits)),
    ]
}

#[test]
fn g2_nothing_gets_under_a_one_way_ramp() {
    let least = [
        ("a push", 25),
        ("a shot stops sideways", 40),
        ("a shape is lifted", 100),
        ("a step up", 1000),
    ];
    let bodies = vec((select(ALL_BODIES), figure(), rules(0.0), -25..25), 1..5);
    let acts = vec((any::<Index>(), act()), 1..44);
    let cases = (
        1..=8i32,
        any::<bool>(),
        bodies,
        acts,
        select(Symmetry::all()),
    );
    check(
        cases,
        &least,
        |(quarters, is_thin, bodies, acts, symmetry), tally| {
            // A valley with a flat bottom, so that bodies gather.
            let top = |x: i32| -((x.abs() - 6).clamp(0, 60) * quarters / 4);
            let ramp = Shape::from_fn(2 * REACH as u32, 121, |x, y| {
                let depth = y as i32 - 120 - top(x as i32 - REACH);
                depth == 0 || depth > 0 && !is_thin
            })?;
            let mut scene = Turned::new(symmetry, (0, 0));
            let ramp = scene.put(Collider::one_way(ramp).at((-REACH, -120)));
            let mut shapes: Vec<(Id, Shape)> = Vec::new();
            for (kind, blob, rules, x) in bodies {
                let rules = rules.with_slope_max(rules.slope_max().clamp(2, 4));
                let id = scene.put(
                    Collider::new(kind, standing(blob))
                        .with_rules(rules)
                        .at((x, -300)),
                );
                scene.go(id, (0, 400));
                shapes.push((id, standing(blob)));
            }
            for (which, act) in acts {
                let index = which.index(shapes.len());
                let (id, before) = (shapes[index].0, scene.clone());
                match act {
                    Act::Walk(x, y) => {
                        tally.count_if(
                            scene.go(id, (x, y)).position.y < before.at(id).1 && y >= 0.0,
                            "a step up",
                        );
                        let is_pushed = |&(other, _): &(Id, _)| {
                            other != id
                                && scene.at(other) != before.at(other)
                                && before.world.floor(other) == Ok(Some(ramp))
                        };
                        tally.count_if(shapes.iter().any(is_pushed), "a push");
                    }
                    Act::Shoot(x, y) => tally.count_if(
                        scene
                            .shoot(id, (x, y))
                            .blocked_x
                            .is_some_and(|hit| hit.id == ramp),
                        "a shot stops sideways",
                    ),
                    Act::Reshape(blob, fits) => {
                        let shape = standing(blob);
                        // In the air, a shape may grow into a one-way as it may jump into one.
                        if scene.world.floor(id)? != Some(ramp) {
                            continue;
                        }
                        match if fits {
                            scene.fit_shape(id, &shape)
                        } else {
                            scene.set_shape(id, &shape)
                        } {
                            Ok(()) => shapes[index].1 = shape,
                            Err(error) => prop_assert!(matches!(error, Error::Blocked(_))),
                        }
                        tally.count_if(scene.at(id).1 < before.at(id).1, "a shape is lifted");
                    }
                }
                for (id, shape) in &shapes {
                    let ((x, y), kind) = (scene.at(*id), scene.world.collider(*id)?.kind());
                    let mut feet = (-8..=8).filter(|&dx| shape.contains((dx, -1)));
                    prop_assert!(
                        feet.all(|dx| y <= top(x + dx)),
                        "{kind} {id:?} is under the ramp at {x}, {y} after {act:?} of {index} among {:?}",
                        shapes
                            .iter()
                            .map(|it| before.frame(it.0))
                            .collect::<Vec<_>>()
                    );
                }
            }
            Ok(())
        },
    );
}
