//! A platform that changes its shape does to bodies what a move would.

use pixelstep::{Collider, Shape};

use super::props::{GROUNDS, block, boxy, crate_, ground, hero, heroes};
use crate::turned::every_way;

/// A 120x7 plank about its middle, whose right end is `rise` pixels up.
fn plank(rise: i32) -> Shape {
    let has = |x: u32, y: u32| (y as i32 - 40 + (x as i32 - 60) * rise / 60).abs() <= 3;
    Shape::from_fn(120, 80, has)
        .unwrap()
        .with_origin((60, 40))
        .unwrap()
}

#[test]
fn a_rider_stays_on_a_see_saw_with_the_crate_on_its_head() {
    every_way(|scene| {
        for (kind, body) in GROUNDS
            .into_iter()
            .flat_map(|kind| heroes().map(|it| (kind, it)))
        {
            let mut scene = scene.clone();
            let see_saw = scene.put(Collider::new(kind, plank(0)));
            let (rider, load) = (scene.land(body, 40), scene.land(crate_(), 40));
            for rise in (0..30).chain((-30..30).rev().step_by(3)) {
                assert_eq!(scene.reshape(see_saw, &plank(rise)).crushed, []);
                assert_eq!(
                    scene.world.floor(rider),
                    Ok(Some(see_saw)),
                    "{kind:?} at {rise}"
                );
                let (x, y) = scene.at(rider);
                assert!(
                    (y + 3 + x * rise / 60).abs() <= 2,
                    "{kind:?} at {rise}: {x}, {y}"
                );
                assert_eq!([x, scene.at(load).1], [40, y - 12]);
            }
        }
    });
}

#[test]
fn a_solid_that_grows_pushes_and_then_crushes() {
    every_way(|scene| {
        scene.put(ground());
        scene.put(block(30, -40, 8, 40));
        let (press, hero) = (
            scene.put(Collider::solid(boxy(8, 40))),
            scene.put(hero().at((10, 0))),
        );
        assert_eq!(scene.reshape(press, &boxy(20, 40)).crushed, []);
        assert_eq!(scene.at(hero), (14, 0));
        assert_eq!(scene.reshape(press, &boxy(44, 40)).crushed, []);
        assert_eq!(scene.reshape(press, &boxy(46, 40)).crushed, [hero]);
        assert_eq!(scene.at(hero), (26, 0));
    });
}
