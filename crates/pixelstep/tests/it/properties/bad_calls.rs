//! No call panics, and one that fails changes nothing.

use pixelstep::{
    Collider, Controller, Error, ExactPosition, Filter, Input, Kind, MAX_BODY_SIZE, MAX_COORDINATE,
    MAX_SPEED, Rect, Shape, Velocity, World,
};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};

use super::script::{EVERYTHING, script_within};
use super::stage::Stage;
use crate::support::{Scene, rect};
use crate::turned::{SIDES, Symmetry, Turned};

fn coordinate() -> impl Strategy<Value = i32> {
    const EDGE: i32 = MAX_COORDINATE;
    prop_oneof![
        -40..40,
        EDGE - 40..EDGE + 3,
        -EDGE - 3..40 - EDGE,
        select(&[i32::MIN, i32::MAX, EDGE, -EDGE][..])
    ]
}

fn speed() -> impl Strategy<Value = f32> {
    prop_oneof![12 => -50.0..50f32, 3 => select(&[f32::NAN, f32::INFINITY, f32::MIN, 8192.5, -0.0, f32::MIN_POSITIVE][..]), 1 => select(&[8192.0, -8192.0][..])]
}

proptest! {
    #![proptest_config(super::config())]

    #[test]
    fn wild_calls_are_refused_cleanly(
        script in script_within(EVERYTHING, 2),
        corner in (-1..=1, -1..=1),
        calls in vec((0..36, any::<Index>(), (coordinate(), coordinate()), (speed(), speed())), 1..60),
    ) {
        let shift = (corner.0 * (MAX_COORDINATE - 90), corner.1 * (MAX_COORDINATE - 90));
        let Stage { scene: Turned { mut world, .. }, mut ids } = Stage::transformed(&script.pieces, Symmetry::NONE, shift);
        for (call, which, at, v) in calls {
            let (id, before) = (*which.get(&ids), world.checksum());
            let brush = Shape::ellipse(9, 9)?.with_origin(at).unwrap_or(rect(3, 3));
            let result = match call {
                0..=2 => world.move_body(id, v).map(drop),
                3 => world.move_straight(id, v).map(drop),
                4 | 5 => world.move_platform(id, v).map(drop),
                6 => world.move_platform_to(id, ExactPosition { x: at.0.into(), y: v.1.into() }).map(drop),
                7 => world.teleport(id, at),
                8 => world.remove(id).map(drop),
                9 => world.add(Collider::new(*which.get(&[Kind::Solid, Kind::PushableBody]), brush.flipped_x()).at(at)).map(|id| ids.push(id)),
                10 => world.set_shape(id, brush),
                11 => world.carve(id, &brush, at).map(drop),
                12 => world.fill(id, &brush.flipped_y(), (at.1, at.0)).map(drop),
                13 => world.unstick(id, 5).map(drop),
                14 => world.drop_through(id).map(drop),
                15 => world.place_meeting(id, at).map(drop),
                16 => world.floor_at(id, at).and(world.floor_slope(id)).and(world.floor_velocity(id)).and(world.exact_position(id)).map(drop),
                17 => world.cast_ray(at, (at.1, at.0), Filter::ALL).and(world.cast_ray(at, shift, Filter::ALL)).map(drop),
                18 => world.overlaps_rect(Rect::new(at.0, at.1, at.1 as u32, at.0 as u32), Filter::ALL).map(drop),
                19 => world.overlaps_shape(&brush, at, Filter::ALL).and(world.overlaps_point(at, Filter::ALL)).and(world.overlaps(id, Filter::ALL)).map(drop),
                20 => world.preview_move(id, at).map(drop),
                21 => Controller::new(id).with_crouch(brush).with_ladders(0).update(&mut world, Input::from(at.0 as u16)).map(drop),
                22 => world.set_rules(id, pixelstep::Rules::default().with_uphill_cost(v.0).with_downhill_cost(v.1)),
                23 | 24 => world.attach(id, ids[at.0.unsigned_abs() as usize % ids.len()]),
                25 => world.attached_to(id).and(world.detach(id)),
                26 => world.set_down(id, *which.get(&SIDES)),
                27 => world.set_mask(id, at.0 as u32),
                28 => world.set_surface_speed(id, v.0),
                29 => world.add(Collider::solid(brush).with_surface_speed(v.0).at(shift)).map(|id| ids.push(id)),
                30 => world.fit_shape(id, brush),
                31 => world.cast_shape(&brush, at, shift, Filter::ALL).and(world.cast_ray_all(shift, at, Filter::ALL)).map(drop),
                32 => world.set_rules(id, pixelstep::Rules::top_down().with_slope_max(at.0 as u8).with_corner_nudge(at.1 as u8)),
                33 | 34 => world.ghost(id).map(|mut ghost| {
                    _ = (ghost.teleport(at), ghost.fit_shape(brush), ghost.attach(ids[0]), ghost.moves_alone(v));
                    _ = (ghost.move_body(v), ghost.move_straight(v), ghost.floor_slope(), ghost.nearest_free_places(3));
                    ghost.into_plan()
                }).and_then(|plan| world.commit(&plan)),
                _ => world.set_tag(id, 1).and(world.set_layers(id, at.0 as u32)),
            };
            prop_assert!(result.is_ok() || world.checksum() == before, "call {call} failed with {result:?} but changed the world");
            let in_range = |axis: i32| axis.abs() <= MAX_COORDINATE;
            prop_assert!(world.colliders().all(|(_, collider)| in_range(collider.position().x) && in_range(collider.position().y)));
        }
    }
}

#[test]
fn errors_name_their_cause() {
    let mut scene = Scene::default();
    let (wall, hero, gone) = (
        scene.block(0, 0, 1, 1),
        scene.hero(0, MAX_COORDINATE),
        scene.hero(0, 0),
    );
    scene.remove(gone).unwrap();
    scene.hero(0, 0);
    assert_eq!(scene.position(gone), Err(Error::StaleId(gone)));
    assert!(matches!(
        scene.move_body(wall, (0, 0)),
        Err(Error::WrongKind {
            kind: Kind::Solid,
            ..
        })
    ));
    assert!(matches!(
        scene.move_platform(hero, (0, 0)),
        Err(Error::WrongKind {
            kind: Kind::Body,
            ..
        })
    ));
    assert_eq!(
        scene.move_body(hero, (MAX_SPEED + 1, 0)),
        Err(Error::InvalidVelocity)
    );
    assert_eq!(scene.attach(hero, hero), Err(Error::AttachedToItself(hero)));
    assert_eq!(scene.attach(hero, gone), Err(Error::StaleId(gone)));
    assert!(matches!(
        scene.attach(wall, hero),
        Err(Error::WrongKind { .. })
    ));
    assert_eq!(
        scene.set_surface_speed(wall, f32::NAN),
        Err(Error::InvalidVelocity)
    );
    assert_eq!(
        scene.add(Collider::solid(rect(1, 1)).with_surface_speed(9000.0)),
        Err(Error::InvalidVelocity)
    );
    assert_eq!(
        scene.cast_shape(&rect(MAX_BODY_SIZE + 1, 1), (0, 0), (1, 1), Filter::ALL),
        Err(Error::BodyTooLarge)
    );
    assert_eq!(scene.move_body(hero, (0, 13)), Err(Error::OutOfRange));
    assert_eq!(
        scene.add(Collider::body(rect(MAX_BODY_SIZE + 1, 1))),
        Err(Error::BodyTooLarge)
    );
    assert_eq!(
        Shape::rect(0, 5).unwrap_err().to_string(),
        "a shape's size cannot be 0x5: each side must be 1 to 65536 px"
    );
    assert_eq!(
        Shape::from_text("\n ##\n #\u{1b}").unwrap_err().to_string(),
        r"line 3, column 3: '\u{1b}' is neither '#' nor '.'"
    );
}

#[test]
fn a_body_is_not_towed_out_of_range() {
    for side in SIDES {
        let (mut scene, unit) = (Scene::default(), side.unit());
        let edge = (unit.x * MAX_COORDINATE, unit.y * MAX_COORDINATE);
        let (rope, body) = (
            scene.block(0, 0, 1, 1),
            scene.put(Collider::body(rect(1, 1)).at(edge)),
        );
        scene.attach(body, rope).unwrap();
        scene.drive(rope, (unit.x, unit.y));
        assert_eq!(scene.at(body), edge);
    }
}

#[test]
fn floats_round_to_nearest_with_halves_away_from_zero() {
    let halves = (0..24)
        .flat_map(|power| [0.5, 1.5, 2.5].map(|half| ((1 << power) as f32 - 1.0 + half) / 65536.0));
    let spread = (0..=8192f32.to_bits())
        .rev()
        .step_by(9973)
        .map(f32::from_bits);
    for pixels in halves
        .flat_map(|half| [half.next_down(), half, half.next_up()])
        .chain(spread)
    {
        let rounded = (f64::from(pixels) * 65536.0).round() as i32;
        assert_eq!(
            Velocity::from((pixels, -pixels)).to_bits(),
            [rounded, -rounded],
            "{pixels}"
        );
    }
}

#[test]
fn a_world_can_cross_threads() {
    let world = World::new();
    let checksum = std::thread::scope(|scope| scope.spawn(|| world.checksum()).join().unwrap());
    assert_eq!(
        std::thread::spawn(move || world.checksum()).join().unwrap(),
        checksum
    );
}
