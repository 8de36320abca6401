//! Saved worlds and controllers: the stored ones open forever, and damaged ones are errors.

use std::collections::BTreeSet;

use pixelstep::{Collider, Controller, Input, Shape, World};
use serde_json::{Value, json};

use crate::game::Game;
use crate::replay::step;

type Saved = (World, [Controller; 2]);

/// The scene as version 0.1.0 saved it. These files must never be written again.
const JSON_V1: &str = include_str!("data/snapshot-v1.json");
const POSTCARD_V1: &[u8] = include_bytes!("data/snapshot-v1.postcard");
const SAVED_AT_TICK: u32 = 316;
/// As version 0.1.0 played on, up to the tick on which it wrongly fell past a ladder.
const CHECKSUM_118_TICKS_LATER: u64 = 0x8d3b_d32f_79d6_37f5;

fn resume((world, players): Saved, tick: u32) -> Game {
    Game {
        world,
        players,
        tick,
    }
}

#[test]
fn version_1_opens_whole_and_plays_on() {
    let mut original = Game::new().unwrap();
    while original.tick < SAVED_AT_TICK {
        step(&mut original);
    }
    let from_json = serde_json::from_str(JSON_V1).unwrap();
    for saved in [from_json, postcard::from_bytes(POSTCARD_V1).unwrap()] {
        let mut game = resume(saved, SAVED_AT_TICK);
        assert!(game.world.colliders().eq(original.world.colliders()));
        assert_eq!(game.players, original.players);
        assert_eq!(game.checksum(), original.checksum());
        for _ in 0..118 {
            step(&mut game);
        }
        assert_eq!(game.checksum(), CHECKSUM_118_TICKS_LATER);
    }
}

#[test]
fn the_stored_world_has_all_that_is_easy_to_lose() {
    let saved: Value = serde_json::from_str(JSON_V1).unwrap();
    let world = &saved[0]["pixelstep_world_v1"];
    let slots = world["slots"].as_array().unwrap();
    let colliders = slots.iter().map(|slot| &slot[1]).filter(|it| !it.is_null());
    let any = |test: &dyn Fn(&Value) -> bool| colliders.clone().any(test);
    let rides_a_mover = |body: &Value| {
        let floor = body["footing"]["On"]["slot"].as_u64();
        floor.is_some_and(|slot| slots[slot as usize][1]["velocity"][1] != 0)
    };
    assert!(any(&|it| it["fraction"][0] != 0) && any(&|it| it["fraction"][1] != 0));
    assert!(any(&|it| it["dropping"] == true) && any(&rides_a_mover));
    assert!(slots.iter().any(|slot| slot[0] != 1));
    assert_ne!(world["vacant"], json!([]));
    assert!(world["pixels"].as_array().unwrap().len() < colliders.count());
    for block in ["Empty", "Full", "Words"] {
        assert!(JSON_V1.contains(block), "{block}");
    }
}

#[test]
fn a_game_that_is_saved_and_loaded_all_along_plays_the_same() {
    let (mut straight, mut loaded) = (Game::new().unwrap(), Game::new().unwrap());
    for tick in 0..1200 {
        if tick % 5 == 0 {
            let bytes = postcard::to_allocvec(&(&loaded.world, &loaded.players)).unwrap();
            loaded = resume(postcard::from_bytes(&bytes).unwrap(), tick);
        }
        assert_eq!(step(&mut loaded).moves, step(&mut straight).moves);
        assert_eq!(loaded.checksum(), straight.checksum());
    }
}

#[test]
fn equal_pixels_are_stored_once() {
    let mut world = World::new();
    for copy in 0..50 {
        // Built apart and given different origins, so only their pixels are alike.
        let ball = Shape::ellipse(90, 90).unwrap().with_origin((copy, 0));
        world.add(Collider::solid(ball.unwrap())).unwrap();
    }
    let saved = serde_json::to_value(&world).unwrap();
    assert_eq!(
        saved["pixelstep_world_v3"][0]["pixels"]
            .as_array()
            .unwrap()
            .len(),
        1
    );
}

/// A crouching hero on a one-way and two vacant slots: every field, in few enough bytes to try all.
fn small() -> (World, Controller) {
    let mut world = World::new();
    let plank = Shape::from_text("####\n#..#").unwrap();
    world.add(Collider::one_way(plank.clone())).unwrap();
    let [tall, low] = [3, 2].map(|height| crate::game::level::figure(2, height).unwrap());
    let hero = world.add(Collider::body(tall).at((2, 0))).unwrap();
    for id in [(); 2].map(|()| world.add(Collider::sensor(plank.clone())).unwrap()) {
        world.remove(id).unwrap();
    }
    let mut controller = Controller::new(hero).with_crouch(low).with_ladders(7);
    controller
        .update(&mut world, Input::default().with_down(true))
        .unwrap();
    (world, controller)
}

fn load_json(saved: &Value) -> Result<(World, Controller), String> {
    serde_json::from_str(&saved.to_string()).map_err(|error| error.to_string())
}

fn load_postcard(bytes: &[u8]) -> Option<(u64, u64)> {
    let (world, controller): (World, Controller) = postcard::from_bytes(bytes).ok()?;
    Some((world.checksum(), controller.checksum()))
}

#[test]
fn every_truncation_is_an_error() {
    let bytes = postcard::to_allocvec(&small()).unwrap();
    assert!(
        (0..=bytes.len()).all(|end| load_postcard(&bytes[..end]).is_some() == (end == bytes.len()))
    );
    let text = serde_json::to_string(&small()).unwrap();
    let loads = |text| serde_json::from_str::<(World, Controller)>(text).is_ok();
    assert!((0..=text.len()).all(|end| loads(&text[..end]) == (end == text.len())));
}

#[test]
fn every_flipped_bit_is_an_error() {
    let bytes = postcard::to_allocvec(&small()).unwrap();
    for bit in 0..bytes.len() * 8 {
        let mut damaged = bytes.clone();
        damaged[bit / 8] ^= 1 << (bit % 8);
        assert_eq!(load_postcard(&damaged), None, "bit {bit}");
    }
}

/// The JSON pointer of every number, switch and name.
fn leaves(value: &Value, path: &str) -> Vec<String> {
    let below = |key: &str, value| leaves(value, &format!("{path}/{key}"));
    match value {
        Value::Null => Vec::new(),
        Value::Array(items) => (0..)
            .zip(items)
            .flat_map(|(index, item)| below(&index.to_string(), item))
            .collect(),
        Value::Object(fields) => fields
            .iter()
            .flat_map(|(key, value)| below(key, value))
            .collect(),
        _ => vec![path.to_owned()],
    }
}

#[test]
fn the_checksum_covers_every_saved_field() {
    let saved = serde_json::to_value(small()).unwrap();
    let mut caught_sooner = BTreeSet::new();
    for path in leaves(&saved, "") {
        let mut damaged = saved.clone();
        let leaf = damaged.pointer_mut(&path).unwrap();
        *leaf = match &*leaf {
            Value::Bool(on) => json!(!on),
            _ if path.contains("facing") || path.ends_with("/wall") => json!(-1),
            Value::Number(number) => json!(number.as_u64().map_or(0, |number| number ^ 2)),
            _ if path.ends_with("down") => json!("Top"),
            _ if path.ends_with("kind") => json!("Sensor"),
            _ => json!("Airborne"),
        };
        let error = load_json(&damaged).expect_err(&path);
        if !error.contains("its checksum does not match") {
            let field = path.rsplit('/').find(|part| part.parse::<u32>().is_err());
            caught_sooner.insert(field.unwrap().to_owned());
        }
    }
    // These must agree with other fields, or not be zero.
    assert_eq!(
        Vec::from_iter(caught_sooner),
        ["height", "pixels", "vacant", "width"]
    );
}

#[test]
fn an_inconsistent_snapshot_names_its_fault() {
    let world = |path: &str| format!("/0/pixelstep_world_v3/0/{path}");
    let controller = |path: &str| format!("/1/pixelstep_controller_v3/base/{path}");
    let vast = json!({"width": 65536, "height": 65536, "blocks": ["Full"]});
    let faults = [
        (world("pixels/0"), vast, "pixels do not fit its size"),
        (world("pixels/1/width"), json!(u32::MAX), "past its limit"),
        (world("pixels/1/width"), json!(5000), "past its limit"),
        (world("slots/0/1"), Value::Null, "pixels that no shape uses"),
        (
            world("slots/1/1/base/base/shape/pixels"),
            json!(9),
            "pixels are missing",
        ),
        (
            world("slots/1/1/base/base/order"),
            json!(0),
            "order of adding",
        ),
        (
            world("slots/1/1/base/base/position/0"),
            json!(i32::MIN),
            "past its limit",
        ),
        (
            world("slots/1/1/base/base/velocity/0"),
            json!(i32::MIN),
            "past its limit",
        ),
        (
            world("slots/1/1/base/base/fraction/1"),
            json!(i64::MIN),
            "a fraction",
        ),
        (
            world("slots/1/1/base/base/rules/uphill_cost"),
            json!(u32::MAX),
            "a slope cost",
        ),
        (world("added"), json!(1), "order of adding"),
        (world("vacant"), json!([2, 2]), "vacant slots"),
        (world("vacant"), json!([3, 2]), "its checksum"),
        (controller("feel/run_speed"), json!(-1), "a speed"),
        (controller("state/drift"), json!(i32::MAX), "past its limit"),
        (
            controller("more_feel/wall_jump_speed"),
            json!(-1),
            "a speed",
        ),
        (controller("state/boost"), json!(i32::MIN), "a speed"),
        (controller("state/wall"), json!(-128), "a direction"),
    ];
    for (path, value, fault) in faults {
        let mut damaged = serde_json::to_value(small()).unwrap();
        *damaged.pointer_mut(&path).unwrap() = value;
        let error = load_json(&damaged).expect_err(&path);
        assert!(
            error.starts_with("corrupt pixelstep snapshot") && error.contains(fault),
            "{path}: {error}"
        );
    }
}

#[test]
fn a_newer_version_is_an_error() {
    for kind in ["world", "controller"] {
        let newer = JSON_V1.replace(&format!("{kind}_v1"), &format!("{kind}_v4"));
        let error = serde_json::from_str::<Saved>(&newer)
            .unwrap_err()
            .to_string();
        assert!(
            error.contains(&format!("unknown variant `pixelstep_{kind}_v4`")),
            "{error}"
        );
    }
    // In a binary format, the version is the variant's number.
    let newer = [&[3], &POSTCARD_V1[1..]].concat();
    assert!(postcard::from_bytes::<Saved>(&newer).is_err());
}

#[test]
fn a_vast_declared_length_is_an_error_and_not_an_allocation() {
    let vast = postcard::to_allocvec(&(0u8, u32::MAX)).unwrap();
    assert!(postcard::from_bytes::<World>(&vast).is_err());
}
