//! One hero and one crate on flat ground, with one small thing that must not be overlooked.

use pixelstep::{Collider, Kind};

use super::props::{block, boxy, crate_, ground, hero, slab};
use crate::turned::every_way;

#[test]
fn a_crate_reports_the_sensor_that_it_is_pushed_out_of() {
    every_way(|scene| {
        scene.put(ground());
        let sensor = scene.put(slab(Kind::Sensor, 4, -18, 1, 1));
        let (hero, load) = (
            scene.put(hero()),
            scene.land(Collider::pushable_body(boxy(8, 20)), 8),
        );
        let moved = scene.walk(hero, 3.0, 1);
        let met: Vec<_> = (moved.encounters.iter().map(|it| (it.body, &it.sensors[..]))).collect();
        assert_eq!(met, [(load, &[sensor][..])]);
    });
}

#[test]
fn a_crate_is_pushed_up_on_to_a_low_lift() {
    every_way(|scene| {
        scene.put(ground());
        let lift = scene.put(slab(Kind::OneWay, 12, -2, 20, 1));
        scene.drive(lift, (1, 0));
        let (hero, load) = (scene.put(hero()), scene.land(crate_(), 8));
        scene.walk(hero, 3.0, 1);
        assert_eq!(scene.at(load), (11, -2));
    });
}

#[test]
fn a_crate_on_the_last_pixel_of_a_ledge_slips_off_only_with_a_hero_behind_it() {
    every_way(|scene| {
        scene.put(block(-50, 0, 55, 8));
        let load = scene.land(crate_(), 8);
        assert_eq!(scene.go(load, (0, 1)).position, (8, 0).into());
        scene.put(hero());
        assert_eq!(scene.go(load, (0, 1)).position, (9, 1).into());
    });
}
