//! G7: the fast code gives what the plain pixel loop gives.

use pixelstep::{Filter, Id, Kind, Rect, World};
use proptest::prelude::*;

use super::script::{ALL_BODIES, Call, Done, PLAIN_BODIES, Stage, script};
use crate::model::Model;

fn positions(world: &World) -> Vec<(Id, (i32, i32))> {
    world
        .colliders()
        .map(|(id, collider)| (id, (collider.position().x, collider.position().y)))
        .collect()
}

/// The pixels of a ray: whichever axis is next to cross the true line goes first, vertical on a tie.
fn ray(from: (i32, i32), to: (i32, i32)) -> Vec<(i32, i32)> {
    let (dx, dy) = (to.0 - from.0, to.1 - from.1);
    let next = |&(x, y): &(i32, i32)| {
        let across_first =
            (2 * (x - from.0).abs() + 1) * dy.abs() < (2 * (y - from.1).abs() + 1) * dx.abs();
        ((x, y) != to).then_some(if across_first {
            (x + dx.signum(), y)
        } else {
            (x, y + dy.signum())
        })
    };
    std::iter::successors(Some(from), next).collect()
}

proptest! {
    #![proptest_config(super::config())]

    #[test]
    fn every_call_matches_the_model(script in script(PLAIN_BODIES, 0.2)) {
        let mut stage = Stage::new(&script.pieces);
        let mut model = Model::of(&stage.world);
        for call in script.calls.iter().filter(|call| !matches!(call, Call::Straight(..))) {
            match stage.play(call) {
                Ok(Done::Moved(id, velocity, moved)) => prop_assert_eq!(model.move_body(id, velocity), moved.into()),
                Ok(Done::Drove(id, velocity, moved)) => prop_assert_eq!(model.move_platform(id, velocity), moved.crushed),
                Ok(Done::Dropped(id, dropped)) => prop_assert_eq!(model.drop_through(id), dropped),
                Ok(Done::Placed(id)) => model.refresh(&stage.world, id, false),
                Ok(Done::Changed(id)) => model.refresh(&stage.world, id, true),
                Ok(Done::Replaced(old, new)) => [old, new].into_iter().for_each(|id| model.refresh(&stage.world, id, false)),
                Ok(Done::Shot(..)) | Err(_) => {}
            }
            prop_assert_eq!(model.0.iter().map(|thing| (thing.id, thing.at)).collect::<Vec<_>>(), positions(&stage.world));
        }
    }

    #[test]
    fn among_solid_bodies_a_move_that_disturbs_none_matches_the_model(script in script(ALL_BODIES, 0.2)) {
        let mut stage = Stage::new(&script.pieces);
        let mut model = Model::of(&stage.world);
        for call in script.calls.iter().filter(|call| !matches!(call, Call::Drop(..) | Call::Edit(..) | Call::Replace(..))) {
            let before = stage.world.clone();
            match stage.play(call) {
                Ok(Done::Moved(id, velocity, moved)) => {
                    let changed = positions(&before).into_iter().zip(positions(&stage.world)).any(|(old, new)| old.0 != id && old != new);
                    let has_rider = |world: &World| stage.ids.iter().any(|&other| world.floor(other) == Ok(Some(id)));
                    // A push too slow for a pixel disturbs nothing, but is not blocked either.
                    let frame = stage.world.collider(id)?.frame();
                    let beside = Rect::new(frame.x - 1, frame.y - 255, frame.width + 2, frame.height + 255);
                    let crates = stage.world.overlaps_rect(beside, Filter::kinds(&[Kind::PushableBody]))?;
                    let leans = (moved.blocked_x.is_none() || moved.at_ledge) && crates.iter().any(|&other| other != id);
                    if !changed && !leans && !has_rider(&before) && !has_rider(&stage.world) {
                        model.catch_up(&before);
                        prop_assert_eq!(model.move_body(id, velocity), moved.into());
                    }
                }
                Ok(Done::Changed(id)) => model.refresh(&stage.world, id, false),
                _ => {}
            }
        }
    }

    #[test]
    fn queries_match_the_model(script in script(ALL_BODIES, 0.0), from in (-90..90, -90..90), to in (-90..90, -90..90), size in (0..20u32, 0..70u32)) {
        let mut stage = Stage::new(&script.pieces);
        for call in script.calls.iter().filter(|call| !matches!(call, Call::Toggle(_))) {
            drop(stage.play(call));
        }
        let model = Model::of(&stage.world);

        let rect = Rect::new(from.0, from.1, size.0, size.1);
        let inside = model.0.iter().filter(|thing| (rect.x..rect.right()).any(|x| (rect.y..rect.bottom()).any(|y| thing.has((x, y)))));
        prop_assert_eq!(stage.world.overlaps_rect(rect, Filter::ALL)?, inside.map(|thing| thing.id).collect::<Vec<_>>());

        let pixels = ray(from, to);
        let first = pixels.iter().enumerate().find_map(|(step, &pixel)| {
            let came_down = step > 0 && pixels[step - 1].1 < pixel.1;
            let met = model.0.iter().rfind(|thing| if thing.kind == Kind::OneWay { came_down && thing.has_surface(pixel) } else { thing.has(pixel) });
            met.map(|thing| (thing.id, pixel.into()))
        });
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
