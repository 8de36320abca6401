//! Ghosts agree with the world, and no window that is kept between moves goes stale.

use pixelstep::{Error, Filter, Id, Moved, Plan, World};
use proptest::collection::vec;
use proptest::prelude::*;

use super::blob::{Blob, Outline, body_blob};
use super::script::{Call, EVERYTHING, Who, edit, script, script_within, velocity};
use super::stage::{Done, Stage, standing};
use super::tally::check;
use crate::turned::SIDES;

#[test]
fn a_ghost_that_moves_alone_does_what_its_body_would() {
    let least = [("a move", 2000), ("a shot", 80), ("a move in company", 500)];
    check(script(EVERYTHING), &least, |script, tally| {
        let mut stage = Stage::new(&script.pieces);
        for call in &script.calls {
            let mut before = stage.world().clone();
            let done = stage.play(call);
            let (Done::Moved(id, velocity, moved) | Done::Shot(id, velocity, moved)) = &done else {
                continue;
            };
            let (mut ghost, is_shot) = (before.ghost(*id)?, matches!(done, Done::Shot(..)));
            prop_assert_eq!(ghost.floor(), before.floor(*id)?);
            prop_assert_eq!(ghost.floor_velocity(), before.floor_velocity(*id)?);
            // A belt adds to one of these, whichever way it runs. It does not add to a shot.
            let back = (-velocity.x(), -velocity.y());
            if !ghost.moves_alone(*velocity)? || is_shot && !ghost.moves_alone(back)? {
                tally.count_if(true, "a move in company");
                continue;
            }
            let foreseen = if is_shot {
                ghost.move_straight(*velocity)
            } else {
                ghost.move_body(*velocity)
            };
            prop_assert_eq!(&foreseen?, moved);
            before.commit(&ghost.into_plan())?;
            prop_assert_eq!(before.checksum(), stage.world().checksum());
            tally.count_if(true, if is_shot { "a shot" } else { "a move" });
        }
        Ok(())
    });
}

#[test]
fn a_ghost_knows_its_gaps_and_sensors_and_a_report_can_be_written_over() {
    let least = [
        ("a gap ends", 500),
        ("in a sensor", 50),
        ("an old report has lists", 50),
    ];
    check(script_within(EVERYTHING, 30), &least, |script, tally| {
        let (mut stage, mut report) = (Stage::new(&script.pieces), Moved::default());
        for call in &script.calls {
            let mut before = stage.world().clone();
            let Done::Moved(id, velocity, moved) = stage.play(call) else {
                continue;
            };
            tally.count_if(
                report.sensors.len() + report.encounters.len() > 0,
                "an old report has lists",
            );
            before.move_body_into(id, velocity, &mut report)?;
            prop_assert_eq!(&report, &moved);

            let (mut ghost, at) = (stage.world().ghost(id)?, moved.position);
            let is_sensed = !stage.world().overlaps(id, Filter::SENSORS)?.is_empty();
            prop_assert_eq!(ghost.is_in_sensor(), is_sensed);
            tally.count_if(is_sensed, "in a sensor");
            for side in SIDES {
                let place = |gap| at.offset(side.unit().x * gap, side.unit().y * gap);
                let found = ghost.gap(side, 18);
                let gap = (0..18).find(|&gap| ghost.obstacle_at(place(gap), side) != Ok(None));
                prop_assert_eq!(i32::from(found), gap.unwrap_or(18));
                tally.count_if(gap > Some(0), "a gap ends");
            }
        }
        Ok(())
    });
}

fn bodies(world: &World) -> Vec<Id> {
    let bodies = world.colliders().filter(|(_, it)| it.kind().is_body());
    bodies.map(|(id, _)| id).collect()
}

/// What each body would meet nearby. Ghosts read the windows that the world has kept.
fn probe(world: &World) -> Vec<Moved> {
    let moves = |id| {
        [(6, 6), (-6, -6)].map(|velocity| world.ghost(id).unwrap().move_body(velocity).unwrap())
    };
    bodies(world).into_iter().flat_map(moves).collect()
}

/// Has the world keep a window for each body.
fn warm_up(stage: &mut Stage) {
    for id in bodies(stage.world()) {
        stage.scene.go(id, (0, 0));
    }
}

/// An edit, or the move of a platform, which is still scenery until then.
fn change() -> impl Strategy<Value = Call> {
    let which = any::<proptest::sample::Index>;
    let all_or_none = || proptest::sample::select(&[0, u32::MAX][..]);
    prop_oneof![
        8 => edit(EVERYTHING),
        1 => (which(), velocity()).prop_map(|(which, velocity)| Call::Move(Who::Platform(which), velocity)),
        1 => (which(), all_or_none()).prop_map(|(which, bits)| Call::SetMask(which, bits)),
        1 => (which(), all_or_none()).prop_map(|(which, bits)| Call::SetLayers(which, bits)),
        1 => (which(), -30..30, any::<bool>()).prop_map(|(which, x, fill)| Call::Edit(which, Blob(50, 50, Outline::Rect), (x, 10), fill)),
    ]
}

#[test]
fn no_edit_leaves_a_stale_window() {
    let least = [
        "Teleport",
        "Edit",
        "Reshape",
        "Toggle",
        "Replace",
        "SetDown",
        "SetLayers",
        "SetMask",
        "Move",
    ]
    .map(|kind| (kind, 10));
    check(
        (script_within(EVERYTHING, 2), vec(change(), 30)),
        &least,
        |(script, changes), tally| {
            let mut stage = Stage::new(&script.pieces);
            for change in changes {
                warm_up(&mut stage);
                let before = probe(stage.world());
                stage.play(&change);
                // A clone has no windows.
                let after = probe(&stage.world().clone());
                prop_assert_eq!(&probe(stage.world()), &after, "after {:?}", change);
                let name = format!("{change:?}");
                tally.count_if(before != after, name.split('(').next().unwrap());
            }
            Ok(())
        },
    );
}

fn plans(world: &World, velocity: (f32, f32), shape: Option<Blob>) -> Vec<Plan> {
    let plan = |id| {
        let mut ghost = world.ghost(id).unwrap();
        if let Some(blob) = shape {
            assert!(matches!(
                ghost.set_shape(standing(blob)),
                Ok(()) | Err(Error::Blocked(_))
            ));
        }
        ghost.move_body(velocity).unwrap();
        ghost.into_plan()
    };
    bodies(world).into_iter().map(plan).collect()
}

#[test]
fn no_plan_brings_a_stale_window() {
    let least = [("a commit", 10_000), ("a commit into another scene", 500)];
    let round = (
        change(),
        change(),
        (-3.0..3f32, -3.0..3f32),
        proptest::option::weighted(0.2, body_blob()),
    );
    check(
        (script_within(EVERYTHING, 2), vec(round, 5)),
        &least,
        |(script, rounds), tally| {
            let mut stage = Stage::new(&script.pieces);
            for (ours, theirs, velocity, shape) in rounds {
                let (early, mut twin) = (
                    plans(&stage.world().clone(), velocity, shape),
                    stage.clone(),
                );
                warm_up(&mut stage);
                stage.play(&ours);
                twin.play(&theirs);
                let foreign = plans(twin.world(), velocity, shape);
                let differs = probe(stage.world()) != probe(twin.world());
                // Late, from a clone that has diverged, and for the second time.
                for plans in [&early, &foreign, &early] {
                    for plan in plans {
                        let result = stage.scene.world.commit(plan);
                        prop_assert!(matches!(result, Ok(()) | Err(Error::StaleId(_))));
                        tally.count_if(result.is_ok(), "a commit");
                    }
                    prop_assert_eq!(probe(stage.world()), probe(&stage.world().clone()));
                    tally.count_if(differs, "a commit into another scene");
                }
            }
            Ok(())
        },
    );
}
