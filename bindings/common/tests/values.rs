//! The conversions, and what they refuse.

use pixelstep::{Collider, Controller, Feel, Id, Input, Rules, Shape, World};
use pixelstep_bindings::*;

#[test]
fn ids_fit_a_double() {
    let id = |generation: u64, slot: u64| Id::from_bits(generation << 32 | slot).unwrap();
    for id in [id(1, 0), id((1 << 31) - 1, (1 << 22) - 1)] {
        let number = id_to_number(id).unwrap();
        assert_eq!(id_from_number(number as f64 as u64), Ok(id));
    }
    assert!(id_to_number(id(1 << 31, 0)).is_err() && id_to_number(id(1, 1 << 22)).is_err());
    assert!(id_from_number(0).is_err() && id_from_number(1 << 53 | 1 << 22).is_err());
}

#[test]
fn settings_go_by_name() {
    let feel = Feel::default();
    assert_eq!(
        with_setting(&feel, "jump_height", 40.0),
        Ok(feel.with_jump_height(40))
    );
    assert_eq!(
        with_setting(&feel, "ticks_to_stop", 2),
        Ok(feel.with_ticks_to_stop(2))
    );
    assert_eq!(
        with_setting(&Rules::default(), "step_max", 3)
            .unwrap()
            .step_max(),
        3
    );
    for (name, value) in [
        ("jump_height", 0.5),
        ("run_speed", -1.0),
        ("jump", 1.0),
        ("ticks_to_stop", f64::NAN),
    ] {
        let error = with_setting(&feel, name, value).unwrap_err();
        assert!(error.to_string().contains(name), "{error}");
    }
}

#[test]
fn half_opaque_is_solid() {
    let shape = shape_from_alpha(2, 1, &[127, 128]).unwrap();
    assert!(!shape.contains((0, 0)) && shape.contains((1, 0)));
    assert!(shape_from_alpha(2, 2, &[0; 3]).is_err());
}

#[test]
fn a_damaged_save_is_refused() {
    let bytes = save(&World::new(), &[]).unwrap();
    assert!(bytes.starts_with(b"pixelstep world\n\x01") && load(&bytes).is_ok());
    assert!((0..bytes.len()).all(|length| load(&bytes[..length]).is_err()));
    assert!(load(&[&bytes[..], &[0]].concat()).is_err());
}

#[test]
fn events_are_listed() {
    let mut world = World::new();
    let body = world
        .add(Collider::body(Shape::rect(8, 12).unwrap()))
        .unwrap();
    let mut hero = Controller::new(body);
    hero.jump();
    hero.update(&mut world, Input::default()).unwrap();
    assert!(events(&hero).map(|it| it.name).eq(["jumped"]));
}

#[test]
fn a_save_of_version_1_opens_whole() {
    let mut world = World::new();
    let body = world
        .add(Collider::body(Shape::rect(8, 12).unwrap()))
        .unwrap();
    let mut hero = Controller::new(body);
    hero.update(&mut world, Input::default().with_right(true))
        .unwrap();
    // This file must never be written again.
    let saved = load(include_bytes!("save-v1.bin")).unwrap();
    assert_eq!(
        (saved.world.checksum(), saved.controllers),
        (world.checksum(), vec![hero])
    );
}
