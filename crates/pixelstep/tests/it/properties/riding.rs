//! G5: what rides or holds on keeps its offset.

use pixelstep::{Collider, Id, Kind, Rules};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;

use super::blob::{Blob, Outline, blob, body_blob};
use super::pieces::rules;
use super::script::{ALL_BODIES, velocity};
use super::tally::check;
use crate::turned::{SIDES, Symmetry, Turned, Xy};

fn offsets(scene: &Turned, from: Id, bodies: &[Id]) -> Vec<Xy> {
    let (x, y) = scene.at(from);
    bodies
        .iter()
        .map(|&id| (scene.at(id).0 - x, scene.at(id).1 - y))
        .collect()
}

#[test]
fn g5_a_pile_keeps_its_place_on_a_platform() {
    let least = [
        ("a ride", 400),
        ("a rider on a rider", 100),
        ("a rider that can slide", 300),
        ("a rider that cannot slide", 60),
    ];
    let deck = (
        blob(60..90u32, 1..20u32),
        select(&[Kind::Solid, Kind::OneWay][..]),
        select(&SIDES[..]),
        -3.0..3f32,
    );
    let pile = vec((body_blob(), rules(0.0), select(ALL_BODIES), 0..50), 1..7);
    let cases = (deck, pile, vec(velocity(), 1..8), select(Symmetry::all()));
    check(
        cases,
        &least,
        |((deck, kind, down, belt), pile, moves, symmetry), tally| {
            let mut scene = Turned::new(symmetry, (0, 0));
            // A belt acts in a body's own move, and a solid holds whatever its down.
            let platform = scene.put(Collider::new(kind, deck.shape()).with_surface_speed(belt));
            if kind == Kind::Solid {
                scene.set_down(platform, down);
            }
            let mut riders = Vec::new();
            for (blob, rules, kind, x) in pile {
                let body = scene.put(
                    Collider::new(kind, blob.shape())
                        .with_rules(rules)
                        .at((x, -500)),
                );
                let Some(floor) = scene.go(body, (0, 2000)).floor else {
                    scene.world.remove(body)?;
                    continue;
                };
                riders.push(body);
                tally.count_if(rules.slide_steep(), "a rider that can slide");
                tally.count_if(!rules.slide_steep(), "a rider that cannot slide");
                tally.count_if(floor != platform, "a rider on a rider");
            }
            let start = offsets(&scene, platform, &riders);
            for velocity in moves {
                let before = scene.at(platform);
                let moved = scene.drive(platform, velocity);
                prop_assert_eq!((moved.crushed, moved.encounters), (vec![], vec![]));
                prop_assert_eq!(&offsets(&scene, platform, &riders), &start);
                tally.count_if(!riders.is_empty() && scene.at(platform) != before, "a ride");
            }
            Ok(())
        },
    );
}

#[test]
fn g5_a_cluster_keeps_its_shape_in_the_open() {
    const KINDS: &[Kind] = &[
        Kind::Solid,
        Kind::OneWay,
        Kind::Sensor,
        Kind::Body,
        Kind::SolidBody,
        Kind::PushableBody,
    ];
    let least = [
        ("a platform tows", 200),
        ("a body tows", 200),
        ("a chain", 90),
    ];
    let member = |kinds| {
        let outline = select(&[Outline::Rect, Outline::Rect, Outline::Oval][..]);
        (
            select(kinds),
            outline,
            select(&SIDES[..]),
            proptest::bool::weighted(0.2),
        )
            .prop_map(|(kind, outline, down, is_top_down)| {
                let rules = if is_top_down {
                    Rules::top_down()
                } else {
                    Rules::default()
                };
                Collider::new(kind, Blob(6, 6, outline).shape())
                    .with_down(down)
                    .with_rules(rules)
            })
    };
    let members = vec((member(ALL_BODIES), (-1..=1, -1..=1)), 1..7);
    let moves = vec(((-9..9, -9..9), any::<bool>()), 1..8);
    check(
        (member(KINDS), members, any::<bool>(), moves),
        &least,
        |(root, members, is_chain, moves), tally| {
            let (mut scene, is_body) = (Turned::new(Symmetry::NONE, (0, 0)), root.kind().is_body());
            let mut ids = vec![scene.put(root)];
            for (member, (column, row)) in members {
                let at = (6 * column, 6 * row);
                if ids.iter().all(|&id| scene.at(id) != at) {
                    // All hold the first, or each the one before. Branches can block each other.
                    let anchor = ids[if is_chain { ids.len() - 1 } else { 0 }];
                    ids.push(scene.put(member.at(at)));
                    scene.world.attach(ids[ids.len() - 1], anchor)?;
                    tally.count_if(anchor != ids[0], "a chain");
                }
            }
            let (root, start) = (ids[0], offsets(&scene, ids[0], &ids));
            for (velocity, is_straight) in moves {
                let (x, y) = scene.at(root);
                if is_body {
                    let moved = if is_straight {
                        scene.shoot(root, velocity)
                    } else {
                        scene.go(root, velocity)
                    };
                    prop_assert_eq!(
                        (moved.floor, moved.blocked_x, moved.blocked_y),
                        (None, None, None)
                    );
                } else {
                    prop_assert_eq!(scene.drive(root, velocity).crushed, []);
                }
                prop_assert_eq!(scene.at(root), (x + velocity.0, y + velocity.1));
                prop_assert_eq!(&offsets(&scene, root, &ids), &start);
                tally.count_if(
                    ids.len() > 1,
                    if is_body {
                        "a body tows"
                    } else {
                        "a platform tows"
                    },
                );
            }
            Ok(())
        },
    );
}
