//! Shapes and platforms that turn.

use pixelstep::{Collider, Error, Kind, Shape};

use super::props::{GROUNDS, block, boxy, ground, hero, heroes, slab};
use crate::support::rect;
use crate::turned::{Symmetry, Turned, alike_every_way, every_way};

fn beam(length: u32, thickness: u32) -> Shape {
    rect(length, thickness)
        .with_origin((length as i32 / 2, thickness as i32 / 2))
        .unwrap()
}

#[test]
fn a_turned_shape_keeps_its_area_and_quarter_turns_and_mirrors_are_exact() {
    let flag = Shape::from_fn(40, 30, |x, y| y < 9 || x < 6)
        .unwrap()
        .with_origin((7, 11))
        .unwrap();
    assert_eq!(flag.rotated(180.0), Ok(flag.flipped_x().flipped_y()));
    assert_eq!(
        flag.rotated(-270.0).unwrap().rotated(630.0),
        Ok(flag.clone())
    );
    assert!(flag.rotated(90.0).unwrap().contains((10, 30)));
    for degrees in (0..360).step_by(15).map(|it| it as f32).chain([0.3, 77.7]) {
        let turned = flag.rotated(degrees).unwrap();
        assert!(
            turned.pixel_count().abs_diff(flag.pixel_count()) <= 30,
            "{degrees}"
        );
        assert_eq!(flag.flipped_x().rotated(-degrees), Ok(turned.flipped_x()));
    }
    assert_eq!(flag.rotated(f32::INFINITY), Err(Error::InvalidAngle));
    assert_eq!(rect(5000, 1).rotated(1.0), Err(Error::TooLargeToTurn));
}

#[test]
fn a_rider_keeps_its_spot_on_a_see_saw_and_has_its_speed() {
    for (kind, body) in GROUNDS
        .into_iter()
        .flat_map(|kind| heroes().map(|it| (kind, it)))
    {
        alike_every_way(|scene| {
            let see_saw = scene.put(Collider::new(kind, beam(120, 6)));
            let rider = scene.land(body.clone(), 40);
            let mut path = Vec::new();
            for degrees in (1..=30).chain((-30..30).rev()).chain(-29..=0) {
                assert_eq!(scene.turn(see_saw, degrees as f32).crushed, []);
                if degrees == 1 {
                    assert!((scene.floor_velocity(rider).1.abs() - 0.7).abs() < 0.05);
                }
                assert_eq!(scene.walk(rider, 0.0, 1).floor, Some(see_saw));
                path.push(scene.at(rider));
            }
            assert!(
                (path[29].0 - 36).abs() <= 2 && (path[119].0 - 40).abs() <= 2,
                "{path:?}"
            );
            scene.walk(rider, 0.0, 1);
            assert_eq!(scene.floor_velocity(rider), (0.0, 0.0));
            path
        });
    }
}

#[test]
fn a_wheel_carries_its_rider_over_the_top() {
    every_way(|scene| {
        let wheel = Shape::ellipse(80, 80)
            .unwrap()
            .with_origin((40, 40))
            .unwrap();
        let (wheel, rider) = (scene.put(Collider::solid(wheel)), scene.land(hero(), -14));
        for degrees in 1..=40 {
            scene.turn(wheel, degrees as f32);
            scene.walk(rider, 0.0, 1);
        }
        assert!((scene.at(rider).0 - 14).abs() <= 2, "{:?}", scene.at(rider));
    });
}

#[test]
fn a_thin_blade_never_passes_through_a_body_and_crushes_it_on_the_ground() {
    every_way(|scene| {
        scene.put(ground());
        let blade = scene.put(Collider::solid(rect(60, 1)).at((0, -30)));
        let victim = scene.put(Collider::body(boxy(4, 4)).at((45, 0)));
        scene.put(block(47, -4, 4, 4));
        scene.put(block(39, -4, 4, 4));
        assert_eq!(scene.clone().turn(blade, 20.0).crushed, []);
        assert_eq!(scene.clone().turn(blade, 80.0).crushed, [victim]);
        let free = scene.put(Collider::body(boxy(4, 4)).at((30, -50)));
        assert_eq!(scene.turn(blade, -80.0).crushed, []);
        assert!(scene.at(free).0 < 12, "{:?}", scene.at(free));
    });
}

#[test]
fn a_big_wheel_takes_its_cars_and_what_hangs_from_it_round() {
    every_way(|scene| {
        let hub = scene.put(Collider::sensor(beam(4, 4)));
        let car = scene.put(Collider::new(Kind::OneWay, beam(24, 2)).at((60, 0)));
        let (rider, hanger) = (
            scene.land(hero(), 60),
            scene.put(slab(Kind::Body, -42, -2, 4, 4)),
        );
        [car, hanger]
            .into_iter()
            .for_each(|id| scene.world.attach(id, hub).unwrap());
        for degrees in 1..=90 {
            scene.turn(hub, degrees as f32);
            scene.walk(rider, 0.0, 1);
        }
        let [car, rider, hanger] = [car, rider, hanger].map(|id| scene.at(id));
        assert!(
            car.0.abs() <= 1 && (car.1 - 60).abs() <= 1 && rider == (car.0, car.1 - 1),
            "{car:?}"
        );
        assert!(
            (hanger.0 + 2).abs() <= 2 && (hanger.1 + 42).abs() <= 2,
            "{hanger:?}"
        );
    });
}

#[test]
fn turns_start_from_the_original_with_its_edits_and_a_bad_one_changes_nothing() {
    let mut scene = Turned::new(Symmetry::NONE, (0, 0));
    let id = scene.put(Collider::solid(beam(120, 6)));
    (1..=90).for_each(|degrees| _ = scene.turn(id, degrees as f32));
    assert_eq!(scene.world.carve(id, &rect(6, 10), (-3, 50)), Ok(60));
    let before = scene.world.checksum();
    assert_eq!(
        scene.world.turn_platform_to(id, f32::NAN),
        Err(Error::InvalidAngle)
    );
    assert_eq!(
        (scene.world.checksum(), scene.world.angle(id)),
        (before, Ok(90.0))
    );
    scene.turn(id, 360.0);
    let mut expected = beam(120, 6);
    expected.carve(&rect(10, 6), (50, -3));
    assert_eq!(scene.world.collider(id).unwrap().shape(), &expected);
}
