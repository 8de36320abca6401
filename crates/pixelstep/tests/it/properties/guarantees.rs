//! G1 to G6, in worlds that mix every kind of collider.

use pixelstep::{Collider, Id, Kind, Rules, Shape, Side, World};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;

use super::script::{ALL_BODIES, Blob, Call, Outline, blob, body_blob, rules, script, velocity};
use super::stage::{Done, Stage};
use super::tally::{CROWDS, MOVES, check};
use crate::support::{GROUND, Scene, rect};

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

fn is_move(call: &&Call) -> bool {
    matches!(call, Call::Move(..) | Call::Straight(..) | Call::Drive(..))
}

/// Adds a body where it lands when dropped at `x`.
fn land(scene: &mut Scene, collider: Collider, x: i32) -> Id {
    let id = scene.put(collider.at((x, -500)));
    scene.go(id, (0, 2000));
    id
}

#[test]
fn g1_only_a_reported_crush_leads_into_a_solid() {
    let least = [MOVES, CROWDS].concat();
    check(script(ALL_BODIES, 0.0), &least, |script, tally| {
        let mut stage = Stage::new(&script.pieces);
        for call in &script.calls {
            let mut expected = free_bodies(&stage.world);
            match tally.play(&mut stage, call) {
                Done::Moved(..) | Done::Shot(..) | Done::Reshaped(..) => {}
                Done::Drove(platform, _, moved) => {
                    // Without the platform, even the crushed are free.
                    let mut without = stage.world.clone();
                    without.remove(platform)?;
                    let free = free_bodies(&without);
                    prop_assert!(expected.iter().all(|id| free.contains(id)));
                    expected.retain(|id| !moved.crushed.contains(id));
                }
                _ => continue,
            }
            let free = free_bodies(&stage.world);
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
    ];
    let cases = (script(ALL_BODIES, 0.0), 1.0..40f32, any::<bool>());
    check(cases, &least, |(script, boost, one_way_floor), tally| {
        // Bodies with a gap could straddle a bar, and only a solid can press one through a one-way.
        let mut pieces = script.pieces[1..].to_vec();
        for piece in &mut pieces {
            piece.layers = u32::MAX;
            if piece.kind.is_body() && !matches!(piece.blob.2, Outline::Oval) {
                piece.blob.2 = Outline::Rect;
            } else if piece.kind == Kind::Solid && one_way_floor {
                piece.kind = Kind::OneWay;
            }
        }
        let mut stage = Stage::new(&pieces);
        let cage = Shape::from_fn(141, 121, |x, y| {
            x % 140 == 0 || y == 0 || y == 120 && !one_way_floor
        })?;
        stage.world.add(Collider::solid(cage).at((-70, -110)))?;
        stage
            .world
            .add(Collider::one_way(rect(141, 1)).at((-70, 10)))?;
        for call in script.calls.iter().filter(is_move) {
            let call = match *call {
                Call::Move(which, (x, y)) => Call::Move(which, (x * boost, y * boost)),
                Call::Straight(which, (x, y)) => Call::Straight(which, (x * boost, y * boost)),
                ref drive => drive.clone(),
            };
            tally.play(&mut stage, &call);
            for (_, body) in stage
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
                tally.count_if(
                    frame.bottom() == 10 && one_way_floor,
                    "on the one-way floor",
                );
                tally.count_if(frame.bottom() == 10 && !one_way_floor, "on the solid floor");
            }
        }
        Ok(())
    });
}

/// What a call reported, as far as mirroring and shifting leave it alone.
fn report(done: Done, mirrored: bool) -> String {
    match done {
        Done::Moved(_, _, mut moved) | Done::Shot(_, _, mut moved) => {
            moved.position = (0, 0).into();
            let others = moved.encounters.iter_mut().map(|other| &mut other.blocked);
            for hit in others.chain([&mut moved.blocked_x]).flatten() {
                if mirrored && matches!(hit.side, Side::Left | Side::Right) {
                    hit.side = hit.side.opposite();
                }
            }
            format!("{moved:?}")
        }
        Done::Drove(_, _, moved) => format!("crushed {:?}", moved.crushed),
        Done::Placed(id, _) => format!("placed {id:?}"),
        Done::Reshaped(_, _, blocker) => format!("blocked by {blocker:?}"),
        done => format!("{done:?}"),
    }
}

#[test]
fn g3_mirrored_and_shifted_worlds_agree() {
    let least = [MOVES, CROWDS, &[("mirrored", 5000)]].concat();
    let far = || -1 << 27..1 << 27;
    let cases = (script(ALL_BODIES, 0.2), any::<bool>(), (far(), far()));
    check(cases, &least, |(script, mirrored, shift), tally| {
        let mut plain = Stage::new(&script.pieces);
        let mut other = Stage::transformed(&script.pieces, mirrored, shift);
        for call in &script.calls {
            prop_assert_eq!(
                report(tally.play(&mut plain, call), false),
                report(other.play(call), mirrored)
            );
            prop_assert_eq!(plain.positions(), other.positions());
            tally.count_if(mirrored, "mirrored");
        }
        Ok(())
    });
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
    );
    let pile = vec((body_blob(), rules(0.0), select(ALL_BODIES), 0..50), 1..7);
    let cases = (deck, pile, vec(velocity(), 1..8));
    check(cases, &least, |((deck, kind), pile, moves), tally| {
        let mut scene = Scene::default();
        let platform = scene.put(Collider::new(kind, deck.shape()));
        let mut riders = Vec::new();
        for (blob, rules, kind, x) in pile {
            let body = land(
                &mut scene,
                Collider::new(kind, blob.shape()).with_rules(rules),
                x,
            );
            let Some(floor) = scene.floor(body)? else {
                scene.remove(body)?;
                continue;
            };
            riders.push(body);
            tally.count_if(rules.slide_steep(), "a rider that can slide");
            tally.count_if(!rules.slide_steep(), "a rider that cannot slide");
            tally.count_if(floor != platform, "a rider on a rider");
        }
        let offsets = |scene: &Scene| -> Vec<_> {
            let (x, y) = scene.at(platform);
            riders
                .iter()
                .map(|&id| (scene.at(id).0 - x, scene.at(id).1 - y))
                .collect()
        };
        let start = offsets(&scene);
        for velocity in moves {
            let before = scene.at(platform);
            prop_assert_eq!(scene.drive(platform, velocity), []);
            prop_assert_eq!(&offsets(&scene), &start);
            tally.count_if(!riders.is_empty() && scene.at(platform) != before, "a ride");
        }
        Ok(())
    });
}

/// Every so many calls, a copy of the world takes over and plays beside the original.
fn copies_continue_identically(copy: fn(&World) -> World) {
    let least = [MOVES, CROWDS].concat();
    let cases = (script(ALL_BODIES, 0.2), prop_oneof![Just(1), 2..40usize]);
    check(cases, &least, |(script, lifetime), tally| {
        let mut stage = Stage::new(&script.pieces);
        for calls in script.calls.chunks(lifetime) {
            let mut twin = stage.clone();
            twin.world = copy(&stage.world);
            for call in calls {
                let checksum = stage.world.checksum();
                let done = tally.play(&mut stage, call);
                prop_assert_eq!(twin.world.checksum(), checksum);
                if let Done::Moved(id, velocity, moved) = &done {
                    prop_assert_eq!(&twin.world.preview_move(*id, *velocity)?, moved);
                }
                prop_assert_eq!(twin.play(call), done);
                prop_assert_eq!(twin.world.checksum(), stage.world.checksum());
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
