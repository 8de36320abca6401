//! G1 to G6, in worlds that mix every kind of collider.

use pixelstep::{Collider, Id, Kind, Rules, Shape, World};
use proptest::collection::vec;
use proptest::prelude::*;

use super::script::{
    ALL_BODIES, Blob, Call, Done, Outline, Stage, blob, body_blob, rules, script, velocity,
};
use crate::support::{GROUND, Scene, rect};

fn free_bodies(world: &World) -> Vec<Id> {
    let is_free = |&(id, collider): &(Id, &Collider)| {
        collider.kind().is_body() && world.place_meeting(id, collider.position()) == Ok(None)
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

proptest! {
    #![proptest_config(super::config())]

    #[test]
    fn g1_only_a_reported_crush_leads_into_a_solid(script in script(ALL_BODIES, 0.0)) {
        let mut stage = Stage::new(&script.pieces);
        for call in &script.calls {
            let mut expected = free_bodies(&stage.world);
            match stage.play(call) {
                Ok(Done::Moved(..) | Done::Shot(..)) => {}
                Ok(Done::Drove(platform, _, moved)) => {
                    // Without the platform, even the crushed are free.
                    let mut without = stage.world.clone();
                    without.remove(platform)?;
                    prop_assert!(expected.iter().all(|id| free_bodies(&without).contains(id)));
                    expected.retain(|id| !moved.crushed.contains(id));
                }
                _ => continue,
            }
            let free = free_bodies(&stage.world);
            prop_assert!(expected.iter().all(|id| free.contains(id)), "{call:?}");
        }
    }

    #[test]
    fn g2_nothing_leaves_a_cage_one_pixel_thick(script in script(ALL_BODIES, 0.0), boost in 1.0..40f32, one_way_floor: bool) {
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
        let cage = Shape::from_fn(141, 121, |x, y| x % 140 == 0 || y == 0 || y == 120 && !one_way_floor)?;
        stage.world.add(Collider::solid(cage).at((-70, -110)))?;
        stage.world.add(Collider::one_way(rect(141, 1)).at((-70, 10)))?;
        for call in script.calls.iter().filter(is_move) {
            let call = match *call {
                Call::Move(which, (x, y)) => Call::Move(which, (x * boost, y * boost)),
                Call::Straight(which, (x, y)) => Call::Straight(which, (x * boost, y * boost)),
                ref drive => drive.clone(),
            };
            drop(stage.play(&call));
            for (_, body) in stage.world.colliders().filter(|(_, collider)| collider.kind().is_body()) {
                let frame = body.frame();
                prop_assert!(frame.x > -70 && frame.right() <= 70 && frame.y > -110 && frame.bottom() <= 10, "{frame:?} after {call:?}");
            }
        }
    }

    #[test]
    fn g3_mirrored_and_shifted_worlds_agree(script in script(ALL_BODIES, 0.2), mirrored: bool, shift in (-1 << 27..1 << 27, -1 << 27..1 << 27)) {
        let mut stages = [Stage::new(&script.pieces), Stage::transformed(&script.pieces, mirrored, shift)];
        for call in &script.calls {
            let [plain, other] = stages.each_mut().map(|stage| match stage.play(call) {
                Ok(Done::Moved(_, _, moved) | Done::Shot(_, moved)) => {
                    [vec![moved.floor, moved.blocked_x.map(|hit| hit.id), moved.blocked_y.map(|hit| hit.id)], moved.sensors.into_iter().map(Some).collect()].concat()
                }
                Ok(Done::Drove(_, _, moved)) => moved.crushed.into_iter().map(Some).collect(),
                _ => Vec::new(),
            });
            prop_assert_eq!((plain, stages[0].positions()), (other, stages[1].positions()));
        }
    }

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
    fn g5_a_pile_keeps_its_place_on_a_platform(
        deck in blob(60..90u32, 1..20u32),
        one_way: bool,
        pile in vec((body_blob(), rules(0.0), proptest::sample::select(ALL_BODIES), 0..50), 1..7),
        moves in vec(velocity(), 1..8),
    ) {
        let mut scene = Scene::default();
        let platform = scene.put(Collider::new(if one_way { Kind::OneWay } else { Kind::Solid }, deck.shape()));
        let mut riders = Vec::new();
        for (blob, rules, kind, x) in pile {
            let body = land(&mut scene, Collider::new(kind, blob.shape()).with_rules(rules.with_slide_steep(false)), x);
            if scene.floor(body)?.is_some() { riders.push(body) } else { drop(scene.remove(body)?) }
        }
        let offsets = |scene: &Scene| -> Vec<_> { riders.iter().map(|&id| (scene.at(id).0 - scene.at(platform).0, scene.at(id).1 - scene.at(platform).1)).collect() };
        let start = offsets(&scene);
        for velocity in moves {
            prop_assert_eq!(scene.drive(platform, velocity), []);
            prop_assert_eq!(&offsets(&scene), &start);
        }
    }

    #[test]
    fn g6_a_clone_and_a_preview_agree_with_the_original(script in script(ALL_BODIES, 0.2)) {
        let mut stage = Stage::new(&script.pieces);
        for call in &script.calls {
            let (mut clone, checksum) = (stage.clone(), stage.world.checksum());
            let done = stage.play(call);
            prop_assert_eq!(clone.world.checksum(), checksum);
            if let Ok(Done::Moved(id, velocity, moved)) = &done {
                prop_assert_eq!(&clone.world.preview_move(*id, *velocity)?, moved);
            }
            #[cfg(feature = "serde")]
            {
                clone.world = postcard::from_bytes(&postcard::to_allocvec(&clone.world)?)?;
            }
            prop_assert_eq!((clone.play(call), clone.world.checksum()), (done, stage.world.checksum()));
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
