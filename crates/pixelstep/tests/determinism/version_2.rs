//! The stored snapshots of version 2: seven heroes, each caught in the middle of something.

use pixelstep::{Controller, Input, Stance, World};
use serde_json::Value;

use crate::game::combine;

type Saved = (World, Vec<Controller>);

/// These files must never be written again.
const JSON: &str = include_str!("data/snapshot-v2.json");
const POSTCARD: &[u8] = include_bytes!("data/snapshot-v2.postcard");
/// Of every tick, with random buttons and stick.
const DIGEST_OF_600_TICKS: u64 = 0xa357_cf7c_44ec_8553;

#[test]
fn version_2_opens_whole_and_plays_on() {
    let from_json: Saved = serde_json::from_str(JSON).unwrap();
    for (mut world, mut heroes) in [from_json, postcard::from_bytes(POSTCARD).unwrap()] {
        let stances: Vec<_> = heroes.iter().map(Controller::stance).collect();
        assert_eq!(stances[..2], [Stance::WallClimbing, Stance::Dashing]);
        assert_eq!(heroes[0].feel().wall_jump_speed(), Some(2.5));
        let mut digest = 0;
        for tick in 0..600 {
            for (player, hero) in (1..).zip(&mut heroes) {
                let input = Input::from(combine(player, tick / 9) as u16);
                hero.update(&mut world, input).unwrap();
                digest = combine(digest, hero.checksum());
            }
            digest = combine(digest, world.checksum());
        }
        assert_eq!(digest, DIGEST_OF_600_TICKS, "{digest:#018x}");
    }
}

#[test]
fn the_stored_version_2_uses_every_field_that_version_1_lacks() {
    let old: Saved = serde_json::from_str(include_str!("data/snapshot-v1.json")).unwrap();
    let unused = serde_json::to_value(Controller::new(old.1[0].body())).unwrap();
    let (old, new): (_, Value) = (serde_json::to_value(old).unwrap(), JSON.parse().unwrap());
    let uses_all = |unused: &Value, items: &Value, path: &str| {
        for (field, unused) in unused.as_object().unwrap() {
            let mut items = items.as_array().unwrap().iter();
            let is_used = items.any(|item| item.pointer(path).unwrap()[field] != *unused);
            assert!(is_used, "{field}");
        }
    };
    uses_all(
        &old[0]["pixelstep_world_v3"][0]["slots"][0][1]["base"],
        &new[0]["pixelstep_world_v2"]["slots"],
        "/1",
    );
    for part in ["more_feel", "state"] {
        uses_all(
            &unused["pixelstep_controller_v3"]["base"][part],
            &new[1],
            &format!("/pixelstep_controller_v2/{part}"),
        );
    }
}
