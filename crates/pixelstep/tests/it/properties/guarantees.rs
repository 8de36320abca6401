//! G1 to G4 and G6, in worlds that mix every kind of collider.

use std::iter::successors;

use pixelstep::{Collider, Id, Kind, Rules, Side, World};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;

use super::blob::{Blob, Outline, body_blob};
use super::pieces::rules;
use super::script::{Call, EVERYTHING, GUARANTEED, Who, script, velocity};
use super::stage::{Done, Stage};
use super::tally::{all_counts, check};
use crate::support::{GROUND, Scene, rect};
use crate::turned::{SIDES, Symmetry};

fn free_bodies(world: &World) -> Vec<Id> {
    let is_free = |&(id, collider): &(Id, &Collider)| {
        collider.kind().is_body()
            && world
                .place_meeting(id, collider.position())
                .unwrap()
                .is_none()
    };
    world
        .colliders()
        .filter(is_free)
        .map(|(id, _)| id)
        .collect()
}

/// Adds a body where it lands when dropped at `x`.
fn land(scene: &mut Scene, collider: Collider, x: i32) -> Id {
    let id = scene.put(collider.at((x, -500)));
    scene.go(id, (0, 2000));
    id
}

#[test]
fn g1_only_a_reported_crush_leads_into_a_solid() {
    let least = all_counts();
    check(script(GUARANTEED), &least, |script, tally| {
        let mut stage = Stage::new(&script.pieces);
        for call in &script.calls {
            let mut expected = free_bodies(stage.world());
            match tally.play(&mut stage, call) {
                Done::Moved(..) | Done::Shot(..) | Done::Reshaped { .. } => {}
                Done::Bounced(_) | Done::Ran(_) => {}
                Done::Drove(platform, _, moved) => {
                    // Without the platform and its parts, even the crushed are free.
                    let (world, mut without) = (stage.world(), stage.world().clone());
                    for (id, _) in world.colliders().filter(|(_, it)| !it.kind().is_body()) {
                        let mut wholes = successors(Some(id), |&it| world.attached_to(it).unwrap());
                        if wholes.any(|whole| whole == platform) {
                            without.remove(id)?;
                        }
                    }
                    let free = free_bodies(&without);
                    prop_assert!(expected.iter().all(|id| free.contains(id)));
                    expected.retain(|id| !moved.crushed.contains(id));
                }
                _ => continue,
            }
            let free = free_bodies(stage.world());
            prop_assert!(expected.iter().all(|id| free.contains(id)), "{call:?}");
        }
        Ok(())
    });
}

#[test]
fn g2_nothing_leaves_a_cage_one_pixel_thick() {
    let least = [
        ("move is blocked sideways", 900),
        ("shot is blocked sideways", 100),
        ("shot is blocked vertically", 100),
        ("move pushes", 130),
        ("move carries", 130),
        ("platform carries", 200),
        ("platform pushes", 15),
        ("at a wall", 8000),
        ("at the roof", 300),
        ("on the one-way floor", 9000),
        ("on the solid floor", 9000),
        ("a gate stops", 300),
        ("a body is towed", 100),
    ];
    let cases = (script(GUARANTEED), 1.0..40f32, any::<bool>());
    check(cases, &least, |(script, boost, of_one_ways), tally| {
        // Bodies with a gap could straddle a bar, and only a solid can press one through a one-way.
        let mut pieces = script.pieces[1..].to_vec();
        for piece in &mut pieces {
            (piece.layers, piece.mask) = (u32::MAX, None);
            // Half of all scenery is turned, and would carry too little.
            piece.down = if piece.kind.is_body() || piece.at.0 % 2 == 0 {
                piece.down
            } else {
                Side::Bottom
            };
            if piece.kind.is_body() && !matches!(piece.blob.2, Outline::Oval) {
                piece.blob.2 = Outline::Rect;
            } else if piece.kind == Kind::Solid && of_one_ways {
                piece.kind = Kind::OneWay;
            }
        }
        let mut stage = Stage::new(&pieces);
        let bars = [
            (-70, -110, 1, 121),
            (70, -110, 1, 121),
            (-70, -110, 141, 1),
            (-70, 10, 141, 1),
        ];
        for (down, (x, y, width, height)) in SIDES.into_iter().zip(bars) {
            let kind = if of_one_ways {
                Kind::OneWay
            } else {
                Kind::Solid
            };
            stage.scene.put(
                Collider::new(kind, rect(width, height))
                    .at((x, y))
                    .with_down(down),
            );
        }
        for call in &script.calls {
            let call = match *call {
                Call::Move(who @ Who::Body(_), (x, y)) => Call::Move(who, (x * boost, y * boost)),
                Call::Straight(which, (x, y)) => Call::Straight(which, (x * boost, y * boost)),
                Call::Bounce(which, (x, y)) => Call::Bounce(which, (x * boost, y * boost)),
                Call::Along(which, speed) => Call::Along(which, speed * boost),
                Call::Move(..)
                | Call::Turn(..)
                | Call::SetDown(Who::Body(_), _)
                | Call::SetRules(..)
                | Call::Attach(..) => call.clone(),
                _ => continue,
            };
            tally.play(&mut stage, &call);
            for (_, body) in stage
                .scene
                .world
                .colliders()
                .filter(|(_, collider)| collider.kind().is_body())
            {
                let frame = body.frame();
                prop_assert!(
                    frame.x > -70 && frame.right() <= 70 && frame.y > -110 && frame.bottom() <= 10,
                    "{frame:?} after {call:?}"
                );
                tally.count_if(frame.x == -69 || frame.right() == 70, "at a wall");
                tally.count_if(frame.y == -109, "at the roof");
                tally.count_if(frame.bottom() == 10 && of_one_ways, "on the one-way floor");
                tally.count_if(frame.bottom() == 10 && !of_one_ways, "on the solid floor");
            }
        }
        Ok(())
    });
}

#[test]
fn g3_turned_mirrored_and_shifted_worlds_agree() {
    let names: Vec<_> = Symmetry::all().iter().map(|it| format!("{it:?}")).collect();
    let mut least = all_counts();
    least.extend(names.iter().map(|name| (name.as_str(), 1500)));
    let far = || -1 << 27..1 << 27;
    let cases = (script(EVERYTHING), select(Symmetry::all()), (far(), far()));
    check(cases, &least, |(script, symmetry, shift), tally| {
        // One speed serves a belt's floor and its wall, so a mirror cannot reverse only one.
        let (sx, sy) = symmetry.signs;
        let script = if sx == sy {
            script
        } else {
            script.without_belts()
        };
        let mut plain = Stage::new(&script.pieces);
        let mut other = Stage::transformed(&script.pieces, symmetry, shift);
        for call in &script.calls {
            prop_assert_eq!(tally.play(&mut plain, call), other.play(call));
            prop_assert_eq!(plain.states(), other.states(), "after {:?}", call);
        }
        tally.add(&format!("{symmetry:?}"), script.calls.len());
        Ok(())
    });
}

/// Every so many calls, a copy of the world takes over and plays beside the original.
fn copies_continue_identically(copy: fn(&World) -> World) {
    let least = all_counts();
    let cases = (script(EVERYTHING), prop_oneof![Just(1), 2..40usize]);
    check(cases, &least, |(script, lifetime), tally| {
        let mut stage = Stage::new(&script.pieces);
        for calls in script.calls.chunks(lifetime) {
            let mut twin = stage.clone();
            twin.scene.world = copy(stage.world());
            for call in calls {
                let checksum = stage.scene.world.checksum();
                let done = tally.play(&mut stage, call);
                prop_assert_eq!(twin.scene.world.checksum(), checksum);
                if let Done::Moved(id, velocity, moved) = &done {
                    prop_assert_eq!(&twin.scene.world.preview_move(*id, *velocity)?, moved);
                }
                prop_assert_eq!(twin.play(call), done);
                prop_assert_eq!(twin.scene.world.checksum(), stage.scene.world.checksum());
            }
        }
        Ok(())
    });
}

#[test]
fn g6_a_clone_and_its_previews_agree_with_the_original() {
    copies_continue_identically(World::clone);
}

#[cfg(feature = "serde")]
#[test]
fn g6_a_loaded_snapshot_and_its_previews_agree_with_the_original() {
    copies_continue_identically(|world| {
        postcard::from_bytes(&postcard::to_allocvec(world).unwrap()).unwrap()
    });
}

proptest! {
    #![proptest_config(super::config())]

    #[test]
    fn g4_walkable_ground_is_never_lost(body in body_blob(), rules in rules(0.0), seed: u64, walk in vec(prop_oneof![Just(0.0), -6.0..6f32], 1..40)) {
        let mut scene = Scene::default();
        let shape = body.shape();
        prop_assume!(shape.pixel_count() > 0);
        scene.put(Collider::solid(Blob(600, 300, Outline::Hills(seed, rules.slope_max().into())).shape()));
        let body = land(&mut scene, Collider::body(shape).with_rules(rules), 256);
        for vx in walk {
            let before = scene.at(body);
            prop_assert_eq!(scene.walk(body, vx, 1).blocked_x, None);
            prop_assert!(vx != 0.0 || scene.at(body) == before);
        }
    }

    #[test]
    fn the_order_of_adding_crates_does_not_matter(
        (crates, order) in vec((4..12u32, 4..12u32, 10..70), 2..7).prop_flat_map(|crates| {
            let order: Vec<usize> = (0..crates.len()).collect();
            (Just(crates), Just(order).prop_shuffle())
        }),
        moves in vec((0..8usize, velocity()), 1..30),
    ) {
        let mut piled = Scene::flat();
        let crates: Vec<Collider> = crates.iter().map(|&(width, height, x)| {
            let id = land(&mut piled, Collider::pushable_body(rect(width, height)).with_rules(Rules::default()), x);
            piled.collider(id).unwrap().clone()
        }).collect();
        let mut worlds = [(0..crates.len()).collect(), order].map(|order: Vec<usize>| {
            let mut scene = Scene::flat();
            let pusher = scene.block(0, GROUND - 14, 4, 14);
            let mut ids: Vec<_> = order.into_iter().map(|index| (index, scene.put(crates[index].clone()))).collect();
            ids.sort();
            ids.iter().for_each(|&(_, id)| drop(scene.go(id, (0, 0))));
            (scene, pusher, ids)
        });
        for (which, velocity) in moves {
            let [plain, shuffled] = worlds.each_mut().map(|(scene, pusher, ids)| {
                // Floor ties are allowed to differ, so the comparison ends when one could arise.
                let may_tie = |scene: &Scene| ids.iter().any(|&(_, id)| {
                    let frame = scene.collider(id).unwrap().frame();
                    scene.overlaps_rect(pixelstep::Rect { y: frame.bottom(), height: 1, ..frame }, pixelstep::Filter::ALL).unwrap().len() > 1
                });
                let tied_before = may_tie(scene);
                match ids.get(which) {
                    Some(&(_, id)) => drop(scene.go(id, velocity)),
                    None => drop(scene.drive(*pusher, (velocity.0.abs(), 0.0))),
                }
                (!tied_before && !may_tie(scene)).then(|| ids.iter().map(|&(_, id)| scene.at(id)).collect::<Vec<_>>())
            });
            if plain.is_none() || shuffled.is_none() {
                break;
            }
            prop_assert_eq!(plain, shuffled);
        }
    }
}
