//! G7: the fast code gives what the plain pixel loop gives.

use pixelstep::{Filter, Id, Rect};
use proptest::prelude::*;

use super::script::{ALL_BODIES, Call, PLAIN_BODIES, Script, script};
use super::stage::{Done, Stage};
use super::tally::{CROWDS, MOVES, Tally, check};
use crate::model::{Model, State};

fn matches_the_model(script: Script, tally: &mut Tally) -> Result<(), TestCaseError> {
    let mut stage = Stage::new(&script.pieces);
    let mut model = Model::of(&stage.world);
    for call in &script.calls {
        match tally.play(&mut stage, call) {
            Done::Moved(id, v, moved) => prop_assert_eq!(model.move_body(id, v), moved.into()),
            Done::Shot(id, v, moved) => prop_assert_eq!(model.move_straight(id, v), moved.into()),
            Done::Drove(id, v, moved) => {
                prop_assert_eq!(model.move_platform(id, v), moved.crushed);
                prop_assert_eq!(stage.world.position(id)?, moved.position);
            }
            Done::Dropped(id, dropped) => prop_assert_eq!(model.drop_through(id), dropped),
            Done::Placed(id, at) => model.teleport(id, at),
            Done::Reshaped(id, shape, blocker) => {
                let at = stage.world.position(id)?;
                prop_assert!(model.set_shape(id, &shape, (at.x, at.y), blocker));
            }
            Done::Changed(id) => model.refresh(&stage.world, id),
            Done::Replaced(old, new) => model.replace(&stage.world, old, new),
            Done::Skipped => {}
        }
        for (expected, found) in model.states().into_iter().zip(State::all_in(&stage.world)) {
            prop_assert_eq!(expected, found, "after {:?}", call);
        }
    }
    Ok(())
}

#[test]
fn plain_bodies_match_the_model() {
    check(script(PLAIN_BODIES, 0.2), MOVES, matches_the_model);
}

#[test]
fn solid_bodies_and_crates_match_the_model() {
    let least = [MOVES, CROWDS].concat();
    check(script(ALL_BODIES, 0.2), &least, matches_the_model);
}

proptest! {
    #![proptest_config(super::config())]

    #[test]
    fn queries_match_the_model(script in script(ALL_BODIES, 0.0), from in (-90..90, -90..90), to in (-90..90, -90..90), size in (0..20u32, 0..70u32)) {
        let mut stage = Stage::new(&script.pieces);
        for call in script.calls.iter().filter(|call| !matches!(call, Call::Toggle(_))) {
            stage.play(call);
        }
        let model = Model::of(&stage.world);

        let rect = Rect::new(from.0, from.1, size.0, size.1);
        let inside = model.things.iter().filter(|thing| (rect.x..rect.right()).any(|x| (rect.y..rect.bottom()).any(|y| thing.has((x, y)))));
        prop_assert_eq!(stage.world.overlaps_rect(rect, Filter::ALL)?, inside.map(|thing| thing.id).collect::<Vec<_>>());

        let first = model.cast_ray(from, to).map(|(id, pixel)| (id, pixel.into()));
        prop_assert_eq!(stage.world.cast_ray(from, to, Filter::ALL)?.map(|hit| (hit.id, hit.point)), first);
    }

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
