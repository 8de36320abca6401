//! Contact points, normals and bounces.

use pixelstep::{
    Collider, Contact, Filter, Kind, Normal, Point, Rect, Rules, Shape, Side, Velocity,
};
use proptest::prelude::*;
use proptest::test_runner::{Config, TestRng, TestRunner};

use crate::support::{Scene, rect};

/// Ground is a square from -HALF to HALF.
const HALF: i32 = 96;
const SIDES: [Side; 4] = [Side::Left, Side::Right, Side::Top, Side::Bottom];
const UP: [i32; 2] = [0, -65_536];

fn square(corner: Point, size: i32, has: impl Fn(i32, i32) -> bool) -> Shape {
    let has = |x, y| has(corner.x + x as i32, corner.y + y as i32);
    let shape = Shape::from_fn(size as u32, size as u32, has).unwrap();
    shape.with_origin(-corner).unwrap()
}

/// The pixels as one collider, or as one for each tile of `size`.
fn tiles(kind: Kind, size: i32, has: impl Fn(i32, i32) -> bool) -> Scene {
    let mut scene = Scene::default();
    let starts = || (-HALF..HALF).step_by(size as usize);
    for corner in starts().flat_map(|y| starts().map(move |x| Point::new(x, y))) {
        scene.put(Collider::new(kind, square(corner, size, &has)));
    }
    scene
}

fn ground(kind: Kind, has: impl Fn(i32, i32) -> bool) -> Scene {
    tiles(kind, 2 * HALF, has)
}

#[track_caller]
fn ray(scene: &Scene, from: (i32, i32), to: (i32, i32)) -> Contact {
    let hit = scene.cast_ray(from, to, Filter::ALL).unwrap().unwrap();
    scene.ray_contact(hit, Filter::ALL).unwrap().unwrap()
}

/// The contact of a body that is shot from `from`, which a cast of its shape must agree with.
#[track_caller]
fn shoot(scene: &Scene, shape: &Shape, from: (i32, i32), way: (i32, i32)) -> Contact {
    let to = Point::from(from) + way;
    let hit = scene.cast_shape(shape, from, to, Filter::ALL).unwrap();
    let cast = scene.shape_contact(shape, hit.unwrap(), Filter::ALL);

    let mut scene = scene.clone();
    let body = scene.put(Collider::body(shape.clone()).at(from));
    let moved = scene.move_straight(body, way).unwrap();
    let side = moved.blocked_x.or(moved.blocked_y).unwrap().side;
    let contact = scene.contact(body, side).unwrap().unwrap();
    assert_eq!(scene.ghost(body).unwrap().contact(side), Some(contact));
    let id = contact.id;
    assert_eq!(
        cast.unwrap().map(|mut it| {
            it.id = id;
            it
        }),
        Some(contact)
    );
    contact
}

/// The angle between a normal and a vector.
fn degrees_off(normal: Normal, (x, y): (f32, f32)) -> f32 {
    let (cross, dot) = (
        normal.x() * y - normal.y() * x,
        normal.x() * x + normal.y() * y,
    );
    cross.atan2(dot).abs().to_degrees()
}

fn shapes() -> [Shape; 3] {
    [rect(1, 1), rect(4, 6), Shape::ellipse(7, 7).unwrap()]
}

#[test]
fn a_slope_of_any_steepness_has_its_own_normal_everywhere() {
    let steep = [(1, 1), (2, 1), (3, 1), (3, 2), (5, 2), (7, 1), (12, 1)];
    for (rise, run) in steep
        .into_iter()
        .flat_map(|(a, b)| [(a, b), (b, a)])
        .chain([(0, 1), (1, 20)])
    {
        let top = |x: i32| (-x * rise).div_euclid(run);
        let filled = |x, y| y >= top(x);
        let thin = |x, y| y == top(x) || (top(x)..top(x - 1)).contains(&y);
        let scenes = [
            ground(Kind::Solid, filled),
            ground(Kind::Solid, thin),
            tiles(Kind::Solid, 8, filled),
            ground(Kind::OneWay, filled),
            ground(Kind::OneWay, |x, y| y == top(x)),
            tiles(Kind::OneWay, 16, thin),
        ];
        for (index, scene) in scenes.iter().enumerate() {
            let falls = (-5..=-1).flat_map(|x| shapes().map(|shape| (shape, (x, -90), (0, 180))));
            // Shallow lines come at a ramp from the side.
            let dives = (0..3).filter(|_| (run..7 * run).contains(&rise));
            let dives = dives.flat_map(|y| shapes().map(|shape| (shape, (-60, y - 20), (120, 30))));
            for (shape, from, way) in falls.chain(dives) {
                let by_ray = ray(scene, from, (from.0 + way.0, from.1 + way.1));
                for contact in [by_ray, shoot(scene, &shape, from, way)] {
                    let off = degrees_off(contact.normal, (-rise as f32, -run as f32));
                    let Point { x, y } = contact.point;
                    assert!(
                        off < 0.01 && thin(x, y),
                        "{rise}:{run} in scene {index}: {contact:?}"
                    );
                }
            }
        }
    }
}

#[test]
fn a_slope_too_shallow_to_measure_is_within_three_degrees() {
    for run in [24, 31, 45, 80] {
        let scene = ground(Kind::Solid, |x, y| y >= (-x).div_euclid(run));
        for x in -45..45 {
            let normal = ray(&scene, (x, -50), (x, 50)).normal;
            assert!(
                degrees_off(normal, (-1.0, -run as f32)) < 2.4,
                "{run} {x} {normal:?}"
            );
        }
    }
}

#[test]
fn flat_ground_is_flat_right_up_to_a_wall_a_ledge_or_a_step() {
    for height in [40, 4, 1, -1, -4, -40] {
        for kind in [Kind::Solid, Kind::OneWay] {
            let scene = ground(kind, |x, y| y >= if x < 0 { 0 } else { -height });
            for x in -40..40 {
                let normal = ray(&scene, (x, -50), (x, 50)).normal;
                assert_eq!(normal.to_bits(), UP, "{height} high, at {x}");
            }
        }
    }
}

#[test]
fn a_short_ramp_and_the_flats_beside_it_keep_their_own_normals() {
    for run in 1..=3 {
        let scene = ground(Kind::Solid, |x, y| y >= -(x / run).clamp(0, 16));
        let normal = |x| ray(&scene, (x, -50), (x, 50)).normal;
        for x in (-30..-run).chain(18 * run..80) {
            assert_eq!(normal(x).to_bits(), UP, "1:{run} at {x}");
        }
        for x in 2 * run..15 * run {
            assert!(
                degrees_off(normal(x), (-1.0, -run as f32)) < 0.01,
                "1:{run} at {x}"
            );
        }
    }
}

#[test]
fn a_thin_wall_faces_the_side_that_it_is_hit_from() {
    let scene = ground(Kind::Solid, |x, y| x == 0 && y.abs() <= 5);
    for y in -5..=5 {
        assert_eq!(ray(&scene, (-9, y), (9, y)).normal.to_bits(), [-65_536, 0]);
        assert_eq!(ray(&scene, (9, y), (-9, y)).normal.to_bits(), [65_536, 0]);
    }
    assert_eq!(ray(&scene, (0, -20), (0, 0)).normal.to_bits(), UP);

    let scene = ground(Kind::Solid, |x, y| x == y);
    assert_eq!(
        ray(&scene, (0, -9), (0, 9)).normal.to_bits(),
        [46_341, -46_341]
    );
    assert_eq!(
        ray(&scene, (0, 9), (0, -9)).normal.to_bits(),
        [-46_341, 46_341]
    );
}

#[test]
fn a_crater_faces_its_middle_and_a_boulder_away_from_it() {
    for (radius, worst, average) in [
        (6, 13.0, 6.0),
        (12, 9.0, 3.0),
        (24, 5.0, 2.5),
        (60, 3.5, 1.5),
    ] {
        let inside = |x: i32, y: i32| x * x + y * y <= radius * radius + radius;
        let (crater, boulder) = (
            ground(Kind::Solid, |x, y| !inside(x, y)),
            ground(Kind::Solid, inside),
        );
        let mut errors = Vec::new();
        for rim in (-90..90).map(|x| (x, 90)) {
            for (contact, sign) in [
                (ray(&crater, (0, 0), rim), -1),
                (ray(&boulder, rim, (0, 0)), 1),
            ] {
                let Point { x, y } = contact.point * sign;
                errors.push(degrees_off(contact.normal, (x as f32, y as f32)));
            }
        }
        let mean = errors.iter().sum::<f32>() / errors.len() as f32;
        let most = errors.into_iter().fold(0.0, f32::max);
        assert!(
            most < worst && mean < average,
            "radius {radius}: {most}, {mean}"
        );
    }
}

#[test]
fn the_point_is_the_middle_of_what_touches() {
    let ledge = tiles(Kind::Solid, 8, |x, y| y >= 0 && x < 3);
    let contact = shoot(&ledge, &rect(10, 4), (-4, -20), (0, 40));
    assert_eq!(
        (contact.point, contact.area),
        ((-1, 0).into(), Rect::new(-4, 0, 7, 1))
    );

    let valley = ground(Kind::Solid, |x, y| y >= -x.abs());
    let contact = shoot(&valley, &rect(21, 4), (-10, -40), (0, 40));
    assert_eq!((contact.point, contact.area.width), ((-10, -10).into(), 21));
    assert_eq!(contact.normal.to_bits(), UP);
}

#[test]
fn there_is_no_contact_in_the_air_or_inside_a_solid() {
    let mut scene = ground(Kind::Solid, |_, y| y >= 0);
    let [standing, buried] = [(20, 0), (40, 3)].map(|(x, y)| scene.hero(x, y));
    let touches = |body| SIDES.map(|side| scene.contact(body, side).unwrap().is_some());
    assert_eq!(touches(standing), [false, false, false, true]);
    assert_eq!(touches(buried), [false; 4]);

    let hit = |from| scene.cast_ray(from, (0, 9), Filter::ALL).unwrap().unwrap();
    let (inside, outside) = (hit((0, 5)), hit((0, -5)));
    assert_eq!(scene.ray_contact(inside, Filter::ALL), Ok(None));
    scene.carve(outside.id, &rect(9, 9), (-4, -4)).unwrap();
    assert_eq!(scene.ray_contact(outside, Filter::ALL), Ok(None));
}

#[test]
fn only_what_could_be_hit_is_part_of_the_surface() {
    // A floor, with a ramp on it that begins under the ray.
    let ramp = square(Point::new(0, -40), 40, |x, y| y >= -x);
    let mut scene = ground(Kind::Solid, |x, y| y >= (-x).max(0));
    let ramp = scene.put(Collider::solid(ramp).with_layers(0b10));
    let body = scene.put(Collider::body(rect(1, 1)).at((6, -1)).with_layers(0b01));
    assert_eq!(
        scene
            .contact(body, Side::Bottom)
            .unwrap()
            .unwrap()
            .normal
            .to_bits(),
        UP
    );
    for filter in [
        Filter::SOLIDS.with_layers(0b01),
        Filter::SOLIDS.excluding([ramp]).unwrap(),
    ] {
        let hit = scene.cast_ray((0, -9), (0, 9), filter).unwrap().unwrap();
        let normal = |filter| scene.ray_contact(hit, filter).unwrap().unwrap().normal;
        assert!(normal(filter).x().abs() < normal(Filter::SOLIDS).x().abs());
    }

    // The floor under a filled one-way ramp.
    let mut scene = ground(Kind::OneWay, |_, y| y == 0);
    scene.put(Collider::one_way(square(Point::new(0, -40), 40, |x, y| {
        y >= -x
    })));
    assert_eq!(ray(&scene, (9, -3), (9, 9)).normal.to_bits(), UP);
}

/// One of the eight ways to turn and mirror about the middle of the pixel (0, 0).
fn turn(way: u8, Point { x, y }: Point) -> Point {
    let (x, y) = if way & 4 == 0 { (x, y) } else { (y, x) };
    Point::new(
        if way & 1 == 0 { x } else { -x },
        if way & 2 == 0 { y } else { -y },
    )
}

fn turn_shape(way: u8, shape: &Shape, half: i32) -> Shape {
    let back = (0..8).find(|&back| turn(back, turn(way, (1, 2).into())) == (1, 2).into());
    square(Point::new(-half, -half), 2 * half + 1, |x, y| {
        shape.contains(turn(back.unwrap(), Point::new(x, y)))
    })
}

#[test]
fn contacts_turn_and_mirror_with_the_world_and_never_face_away() {
    let blobs = prop::collection::vec((1..30u32, 1..30u32, -30..10, -5..15), 1..12);
    let case = (blobs, any::<bool>(), 1..8u32, 1..8u32, -15..15, -15..15);
    let config = Config {
        failure_persistence: None,
        ..Config::with_cases(300)
    };
    let rng = TestRng::deterministic_rng(config.rng_algorithm);
    let compared = std::cell::Cell::new(0);
    let result =
        TestRunner::new_with_rng(config, rng).run(&case, |(blobs, one_way, w, h, x, vx)| {
            let mut pixels = square(Point::new(-45, -45), 91, |_, _| false);
            for (width, height, x, y) in blobs {
                pixels.fill(&Shape::ellipse(width, height).unwrap(), (x, y));
            }
            let (kind, shape) = (
                if one_way { Kind::OneWay } else { Kind::Solid },
                Shape::ellipse(w, h).unwrap(),
            );
            let play = |way| {
                let turn_side = |side: Side| {
                    SIDES
                        .into_iter()
                        .find(|it| it.unit() == turn(way, side.unit()))
                        .unwrap()
                };
                let (mut scene, down) = (Scene::default(), turn_side(Side::Bottom));
                scene.put(Collider::new(kind, turn_shape(way, &pixels, 45)).with_down(down));
                let body = Collider::body(turn_shape(way, &shape, 8)).with_down(down);
                let body = scene.put(body.at(turn(way, Point::new(x, -20))));
                let velocity = turn(way, Point::new(vx, 60));
                scene.move_straight(body, (velocity.x, velocity.y)).unwrap();
                SIDES.map(|side| scene.contact(body, turn_side(side)).unwrap())
            };
            let upright = play(0);
            for way in 1..8 {
                for ((upright, turned), side) in upright.into_iter().zip(play(way)).zip(SIDES) {
                    prop_assert_eq!(upright.is_some(), turned.is_some());
                    let Some((upright, turned)) = upright.zip(turned) else {
                        continue;
                    };
                    let normal = Point::from(upright.normal.to_bits());
                    prop_assert_eq!(turn(way, normal), turned.normal.to_bits().into());
                    let out = -if one_way { Side::Bottom } else { side }.unit();
                    prop_assert!(normal.x * out.x + normal.y * out.y > 0);

                    let Rect {
                        x,
                        y,
                        width,
                        height,
                    } = upright.area;
                    let [a, b] = [(x, y), (x + width as i32 - 1, y + height as i32 - 1)]
                        .map(|it| turn(way, it.into()));
                    prop_assert_eq!(
                        Rect::new(a.x, a.y, 1, 1).union(Rect::new(b.x, b.y, 1, 1)),
                        turned.area
                    );
                    // The point may be another pixel that is as near the middle.
                    let off_middle = |point: Point| {
                        let Point { x, y } = point * 2 - a - b;
                        x * x + y * y
                    };
                    prop_assert_eq!(
                        off_middle(turn(way, upright.point)),
                        off_middle(turned.point)
                    );
                    compared.set(compared.get() + 1);
                }
            }
            Ok(())
        });
    result.unwrap();
    assert!(compared.get() > 1500, "{compared:?}");
}

#[test]
fn a_bounce_keeps_the_shares_that_it_is_told_to() {
    let floor = ray(&ground(Kind::Solid, |_, y| y >= 0), (0, -9), (0, 9)).normal;
    assert_eq!(floor.bounce((4, 6), 1.0, 0.0), (4, -6).into());
    assert_eq!(floor.bounce((4, 6), 0.5, 0.25), (3, -3).into());
    assert_eq!(floor.bounce((4, 6), 0.0, 0.0), (4, 0).into());
    assert_eq!(floor.bounce((4, -6), 0.5, 0.25), (4, -6).into());
    assert_eq!(floor.bounce((8192, 8192), 1.0, 0.0), (8192, -8192).into());
    for (velocity, bounciness) in [
        ((f32::NAN, -1.0), 1.0),
        ((0.0, 1.0), f32::NAN),
        ((0.0, 8000.0), 2.0),
    ] {
        assert!(!floor.bounce(velocity, bounciness, 0.0).is_valid());
    }

    let ramp = |sign: i32| ray(&ground(Kind::Solid, |x, y| y >= sign * x), (0, -9), (0, 9)).normal;
    let [x, y] = ramp(1).bounce((1.3, 5.0), 0.7, 0.1).to_bits();
    assert_eq!(
        ramp(-1).bounce((-1.3, 5.0), 0.7, 0.1),
        Velocity::from_bits(-x, y)
    );
    let slide = ramp(1).bounce((0, 4), 0.0, 0.0);
    assert!((slide.x() - 2.0).abs() < 0.001 && (slide.y() - 2.0).abs() < 0.001);
}

#[test]
fn a_ricochet_in_a_round_room_keeps_going_at_its_speed() {
    let mut scene = ground(Kind::Solid, |x, y| x * x + y * y > 40 * 40);
    let ball = Collider::body(Shape::ellipse(3, 3).unwrap()).with_rules(Rules::top_down());
    let ball = scene.put(ball);
    for start in (0..36).step_by(5) {
        scene.teleport(ball, (3, start)).unwrap();
        let (mut velocity, mut path) = (Velocity::from((2.4, 1.8)), Vec::new());
        for _tick in 0..1000 {
            let moved = scene.go(ball, velocity);
            for hit in [moved.blocked_y, moved.blocked_x].into_iter().flatten() {
                if let Some(contact) = scene.contact(ball, hit.side).unwrap() {
                    velocity = contact.normal.bounce(velocity, 1.0, 0.0);
                }
            }
            path.push(moved.position);
        }
        assert!(!path.windows(8).any(|it| it == [it[0]; 8]), "from {start}");
        assert!((velocity.x().hypot(velocity.y()) - 3.0).abs() < 0.01);
    }
}
