//! G7: the fast code gives what the plain pixel loop gives.

use pixelstep::{Filter, Id, Rect, Rules, Side};
use proptest::prelude::*;
use proptest::sample::select;

use super::blob::body_blob;
use super::script::{
    ALL_BODIES, Call, EVERYTHING, Mix, PLAIN_BODIES, Script, script, script_within, yard,
};
use super::stage::{Done, Stage, standing};
use super::tally::{CROWDS, FEATURES, MOVES, Tally, all_counts, check};
use crate::model::{Met, Model};
use crate::turned::{Symmetry, xy};

const UPRIGHT: Mix = Mix {
    turned: 0.0,
    attaches: false,
    ..EVERYTHING
};

/// The world is turned any way. The model is not, and takes its shapes from an upright copy.
fn matches_the_model(
    (script, symmetry): (Script, Symmetry),
    tally: &mut Tally,
) -> Result<(), TestCaseError> {
    let mut stage = Stage::transformed(&script.pieces, symmetry, (0, 0));
    let mut upright = Stage::new(&script.pieces);
    let mut model = Model::of(upright.world());
    // These are made of other moves.
    let is_plain = |call: &&Call| {
        !matches!(
            call,
            Call::Turn(..) | Call::ReshapePlatform(..) | Call::Bounce(..) | Call::Along(..)
        )
    };
    for call in script.calls.iter().filter(is_plain) {
        let before = upright.clone();
        upright.play(call);
        match tally.play(&mut stage, call) {
            Done::Moved(id, v, moved) => prop_assert_eq!(
                model.move_body(id, v),
                moved.into(),
                "{:?} by {:?} in {}",
                id,
                v,
                before.describe()
            ),
            Done::Shot(id, v, moved) => prop_assert_eq!(model.move_straight(id, v), moved.into()),
            Done::Drove(id, v, moved) => {
                let met = moved.encounters.into_iter().map(Met::from).collect();
                prop_assert_eq!(
                    model.move_platform(id, v),
                    (moved.crushed, met),
                    "{:?} by {:?} in {}",
                    id,
                    v,
                    before.describe()
                );
                prop_assert_eq!(stage.scene.at(id), xy(moved.position));
            }
            Done::Dropped(id, dropped) => prop_assert_eq!(model.drop_through(id), dropped),
            Done::Placed(id, at) => model.teleport(id, at),
            Done::Reshaped {
                id,
                shape,
                fits,
                blocker,
            } => {
                prop_assert!(model.reshape(id, &shape, fits, stage.scene.at(id), blocker));
            }
            Done::Changed(id) if matches!(call, Call::Attach(..) | Call::Fasten(..)) => {
                let anchor = upright.world().attached_to(id)?;
                model.attach(id, anchor, matches!(call, Call::Fasten(..)));
            }
            Done::Changed(id) => model.refresh(upright.world(), id),
            Done::Replaced(old, new) => model.replace(upright.world(), old, new),
            Done::Skipped => {}
            Done::Bounced(_) | Done::Ran(_) => unreachable!("the model's scripts have none"),
        }
        for (expected, found) in model.states().into_iter().zip(stage.states()) {
            prop_assert_eq!(expected, found, "after {:?} in {}", call, before.describe());
        }
    }
    Ok(())
}

#[test]
fn plain_bodies_match_the_model() {
    let cases = (
        script(Mix {
            bodies: PLAIN_BODIES,
            ..UPRIGHT
        }),
        select(Symmetry::all()),
    );
    check(cases, &[MOVES, FEATURES].concat(), matches_the_model);
}

/// Most games have these, and chance seldom gives them.
#[test]
fn bodies_with_the_default_rules_match_the_model() {
    let cases = script(Mix {
        bodies: PLAIN_BODIES,
        ..UPRIGHT
    })
    .prop_map(|mut script| {
        for piece in script.pieces.iter_mut().filter(|it| it.kind.is_body()) {
            piece.rules = Rules::default().with_corner_nudge(piece.rules.corner_nudge());
        }
        (script, Symmetry::NONE)
    });
    let least = [
        ("move goes", 4000),
        ("move is blocked sideways", 170),
        ("move is blocked vertically", 3500),
        ("platform carries", 500),
        ("platform pushes", 70),
    ];
    check(cases, &least, matches_the_model);
}

#[test]
fn solid_bodies_and_crates_match_the_model() {
    let cases = (
        script(Mix {
            bodies: ALL_BODIES,
            ..UPRIGHT
        }),
        select(Symmetry::all()),
    );
    check(
        cases,
        &[MOVES, CROWDS, FEATURES].concat(),
        matches_the_model,
    );
}

#[test]
fn crates_on_flat_ground_match_the_model() {
    let least = [
        ("move pushes", 500),
        ("move pushes several", 50),
        ("move is blocked sideways", 500),
        ("a passenger touches a sensor", 20),
    ];
    check((yard(), Just(Symmetry::NONE)), &least, matches_the_model);
}

#[test]
fn attached_bodies_and_different_downs_match_the_model() {
    check(
        (script(EVERYTHING), Just(Symmetry::NONE)),
        &all_counts(),
        matches_the_model,
    );
}

/// A belt's way is the world's, so it cannot be mirrored for bodies on floors and on walls alike.
#[test]
fn they_match_it_in_a_turned_world_too() {
    let scripts = script(EVERYTHING).prop_map(Script::without_belts);
    let least = [("a turned body is moved", 200), ("a body is towed", 300)];
    check(
        (scripts, select(Symmetry::all())),
        &least,
        matches_the_model,
    );
}

#[test]
fn queries_match_the_model() {
    let least = [
        ("a ray hits several", 150),
        ("a ray hits a one-way", 60),
        ("a ray is clear", 300),
        ("a shape hits", 400),
    ];
    let point = || (-50..50, -60..20);
    let lines = proptest::collection::vec((point(), point(), body_blob()), 8);
    check(
        (script_within(UPRIGHT, 12), lines),
        &least,
        |(script, lines), tally| {
            let mut stage = Stage::new(&script.pieces);
            script.calls.iter().for_each(|call| drop(stage.play(call)));
            let (world, model) = (stage.world(), Model::of(stage.world()));
            let way = |side: Option<Side>| side.map_or((0, 0), |side| xy(side.unit()));
            for (from, to, blob) in lines {
                let rect = Rect::new(from.0, from.1, blob.0 - 1, blob.1);
                let pixels = || {
                    (rect.x..rect.right())
                        .flat_map(|x| (rect.y..rect.bottom()).map(move |y| (x, y)))
                };
                let inside = model
                    .things
                    .iter()
                    .filter(|thing| pixels().any(|pixel| thing.has(pixel)))
                    .map(|thing| thing.id);
                let inside: Vec<_> = inside
                    .filter(|&id| world.collider(id).unwrap().is_enabled())
                    .collect();
                prop_assert_eq!(world.overlaps_rect(rect, Filter::ALL)?, inside);

                let hits = world.cast_ray_all(from, to, Filter::ALL)?;
                let found: Vec<_> = hits
                    .iter()
                    .map(|hit| {
                        (
                            hit.id,
                            xy(hit.point),
                            way(hit.face.map(|face| face.opposite())),
                        )
                    })
                    .collect();
                prop_assert_eq!(found, model.cast_ray(from, to));
                prop_assert_eq!(
                    world.cast_ray(from, to, Filter::ALL)?,
                    hits.first().copied()
                );
                tally.count_if(hits.len() > 1, "a ray hits several");
                let is_one_way = |id| world.collider(id).unwrap().kind() == pixelstep::Kind::OneWay;
                tally.count_if(
                    hits.iter().any(|hit| is_one_way(hit.id)),
                    "a ray hits a one-way",
                );

                let seen = |from, to| {
                    let hits = world.cast_ray_all(from, to, Filter::SOLIDS).unwrap();
                    hits.iter()
                        .map(|hit| hit.id)
                        .collect::<std::collections::BTreeSet<_>>()
                };
                prop_assert_eq!(seen(from, to), seen(to, from), "sight is mutual");
                tally.count_if(seen(from, to).is_empty(), "a ray is clear");

                let shape = standing(blob);
                let hit = world.cast_shape(&shape, from, to, Filter::ALL)?;
                let expected = model
                    .cast_shape(&shape, from, to)
                    .first()
                    .map(|&(id, at, way)| (id, (at.0 - way.0, at.1 - way.1), way));
                prop_assert_eq!(
                    hit.map(|hit| (hit.id, xy(hit.position), way(hit.face.map(Side::opposite)))),
                    expected
                );
                tally.count_if(hit.is_some_and(|hit| hit.face.is_some()), "a shape hits");
            }
            Ok(())
        },
    );
}

proptest! {
    #![proptest_config(super::config())]

    #[test]
    fn the_broad_phase_finds_exactly_the_overlapping(
        boxes in proptest::collection::vec(((-300..300, -300..300), (0..9u32, 0..9u32), 0..3u8), 1..300),
        probe in (-300..300, -300..300, 1..400u32, 1..400u32),
    ) {
        let mut scene = crate::support::Scene::default();
        let ids: Vec<Id> = boxes.iter().map(|&((x, y), (width, height), _)| scene.block(x, y, 1 + (1 << width), 1 << height)).collect();
        for (&id, &((x, y), _, fate)) in ids.iter().zip(&boxes) {
            match fate {
                0 => drop(scene.remove(id)?),
                1 => scene.teleport(id, (y, x))?,
                _ => {}
            }
        }
        let probe = Rect::new(probe.0, probe.1, probe.2, probe.3);
        let overlapping = scene.colliders().filter(|(_, collider)| collider.frame().intersection(probe).is_some());
        prop_assert_eq!(scene.overlaps_rect(probe, Filter::ALL)?, overlapping.map(|(id, _)| id).collect::<Vec<_>>());
    }
}
