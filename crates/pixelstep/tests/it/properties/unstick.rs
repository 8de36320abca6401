//! `unstick` against a plain search.

use std::collections::BTreeSet;

use pixelstep::{Collider, Filter};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;

use super::blob::blob;
use super::stage::standing;
use super::tally::check;
use crate::support::Scene;
use crate::turned::{SIDES, Symmetry, xy};

#[test]
fn unstick_finds_the_nearest_place_that_can_be_reached() {
    let least = [
        ("freed", 60),
        ("no place", 15),
        ("a nearer place is walled off", 3),
    ];
    let solids = vec((blob(1..30u32, 1..30u32), (-12..12, -5..20)), 2..9);
    let cases = (solids, blob(1..6u32, 1..6u32), select(&SIDES[..]), 0..22u8);
    check(cases, &least, |(solids, body, down, radius), tally| {
        let (mut scene, shape) = (Scene::default(), standing(body));
        for (blob, at) in solids {
            scene.put(Collider::solid(standing(blob)).at(at));
        }
        let id = scene.put(Collider::body(shape.clone()).with_down(down));
        let inside = |at| scene.overlaps_shape(&shape, at, Filter::SOLIDS).unwrap();
        let (entered, radius_squared) = (inside((0, 0)), i32::from(radius).pow(2));
        let rank = |&(x, y): &(i32, i32)| {
            let (across, along) = Symmetry::to(down).inverse().xy((x, y));
            (x * x + y * y, along, across)
        };
        let (mut reached, mut open) = (BTreeSet::new(), vec![(0, 0)]);
        while let Some(at) = open.pop() {
            if rank(&at).0 <= radius_squared
                && !reached.contains(&at)
                && inside(at).iter().all(|id| entered.contains(id))
            {
                reached.insert(at);
                open.extend(SIDES.map(|side| xy(side.unit().offset(at.0, at.1))));
            }
        }
        let nearest = reached
            .into_iter()
            .filter(|&at| inside(at).is_empty())
            .min_by_key(rank);
        if let Some(nearest) = nearest {
            let mut square = (-21..22).flat_map(|x| (-21..22).map(move |y| (x, y)));
            tally.count_if(
                square.any(|at| rank(&at) < rank(&nearest) && inside(at).is_empty()),
                "a nearer place is walled off",
            );
        }
        tally.count_if(
            !entered.is_empty(),
            if nearest.is_some() {
                "freed"
            } else {
                "no place"
            },
        );
        prop_assert_eq!(scene.unstick(id, radius)?.map(xy), nearest);
        prop_assert_eq!(scene.at(id), nearest.unwrap_or((0, 0)));
        Ok(())
    });
}
