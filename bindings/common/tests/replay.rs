//! Plays `bindings/replay`, as every binding does.

use pixelstep::{Collider, Controller, Feel, Input, Shape, World};
use pixelstep_bindings::{Value, load, named, save, shape_from_alpha, with_setting};

fn list(value: &Value) -> &[Value] {
    value.as_array().unwrap()
}

fn shape(rows: &Value) -> Shape {
    let rows: Vec<_> = list(rows).iter().map(|it| it.as_str().unwrap()).collect();
    let alpha: Vec<_> = (rows.concat().bytes())
        .map(|it| if it == b'#' { 255 } else { 0 })
        .collect();
    shape_from_alpha(rows[0].len() as u32, rows.len() as u32, &alpha).unwrap()
}

fn pair<T: serde::de::DeserializeOwned>(value: &Value) -> (T, T) {
    serde_json::from_value(value.clone()).unwrap()
}

#[test]
fn the_replay_gives_its_checksums() {
    let scene: Value = serde_json::from_str(include_str!("../../replay/scene.json")).unwrap();
    let (mut world, mut ids) = (World::new(), std::collections::BTreeMap::new());
    for it in list(&scene["colliders"]) {
        let collider = Collider::new(
            named(it["kind"].as_str().unwrap()).unwrap(),
            shape(&it["rows"]),
        );
        let id = world.add(collider.at(pair::<i32>(&it["at"]))).unwrap();
        ids.insert(it["name"].as_str().unwrap(), id);
    }
    let mut feel = Feel::default();
    for (name, value) in scene["feel"].as_object().unwrap() {
        feel = with_setting(&feel, name, value.clone()).unwrap();
    }
    let mut hero = Controller::new(ids["hero"]).with_feel(feel);

    let (mut got, mut wanted, mut floors) = (Vec::new(), Vec::new(), Vec::new());
    for step in list(&scene["steps"]) {
        if let Some(brush) = step.get("carve") {
            let carved = world.carve(ids["ground"], &shape(brush), pair::<i32>(&step["at"]));
            assert!(carved.unwrap() > 0);
        }
        if step.get("reload").is_some() {
            let mut saved = load(&save(&world, &[hero]).unwrap()).unwrap();
            (world, hero) = (saved.world, saved.controllers.remove(0));
        }
        let buttons = Input::from_bits(step["buttons"].as_u64().unwrap() as u32);
        for _ in 0..step["ticks"].as_u64().unwrap() {
            world
                .move_platform(ids["lift"], pair::<f32>(&step["lift"]))
                .unwrap();
            floors.extend(hero.update(&mut world, buttons).unwrap().floor);
            world
                .move_body(ids["crate"], pair::<f32>(&scene["crate_velocity"]))
                .unwrap();
        }
        let at = world.position(ids["hero"]).unwrap();
        got.push(((at.x, at.y), format!("{:016x}", world.checksum())));
        wanted.push((
            pair(&step["hero"]),
            step["checksum"].as_str().unwrap().to_owned(),
        ));
    }
    assert_eq!(got, wanted);
    for floor in ["ground", "plank", "lift"] {
        assert!(
            floors.contains(&ids[floor]),
            "it never stood on the {floor}"
        );
    }
    assert!(
        world.position(ids["crate"]).unwrap().x > 70,
        "the crate was not pushed"
    );
}
