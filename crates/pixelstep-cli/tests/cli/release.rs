//! What the program of version 0.1.0 did, which every later one must still do.
//!
//! That program wrote `transcript.txt`, `trace.csv` and `mask.png`. Never write them again.

use std::fs;
use std::path::Path;

use serde_json::{Value, json};

use crate::Folder;
use crate::check::decode;

/// `play` needs a window, so its flags are only looked up.
const PLAY_FLAGS: &str = "--record --solid --one-way --sensor --shape --level --alpha-threshold \
    --scale --spawn --hero-size --jump-height --run-speed --slope-max --step-max";

fn stored() -> Folder {
    let (folder, data) = (Folder::with(&[]), Path::new(env!("CARGO_MANIFEST_DIR")));
    for file in fs::read_dir(data.join("tests/cli/data/0.1.0")).unwrap() {
        let file = file.unwrap();
        fs::copy(file.path(), folder.path("").join(file.file_name())).unwrap();
    }
    folder
}

/// Whether `new` has all that `old` has. Lines for people may be reworded.
fn keeps(new: &Value, old: &Value) -> bool {
    match (new, old) {
        (Value::Object(new), Value::Object(old)) => old.iter().all(|(key, old)| {
            new.get(key).is_some_and(|new| match key.as_str() {
                "message" => new.is_string(),
                "choices" => new[0].is_string(),
                _ => keeps(new, old),
            })
        }),
        (Value::Array(new), Value::Array(old)) => {
            new.len() == old.len() && new.iter().zip(old).all(|(new, old)| keeps(new, old))
        }
        _ => new == old,
    }
}

#[test]
fn its_commands_give_the_same_fields_and_values() {
    let folder = stored();
    let transcript = folder.read("transcript.txt");
    let commands: Vec<_> = transcript.split("$ ").skip(1).collect();
    assert_eq!(commands.len(), 10);
    for command in commands {
        let (args, old) = command.split_once('\n').unwrap();
        let new = folder.ok(args);
        let is_kept = if args.contains("--json") {
            keeps(&new.parse().unwrap(), &old.parse().unwrap())
        } else {
            new.lines().take(10).eq(old.lines())
        };
        assert!(is_kept, "{args}\nwas: {old}\nis:  {new}");
    }
}

#[test]
fn a_lost_or_changed_field_would_be_noticed() {
    let old = json!({ "spawn": null, "findings": [{ "x": 1 }] });
    assert!(keeps(
        &json!({ "spawn": null, "findings": [{ "x": 1, "new": 2 }] }),
        &old
    ));
    assert!(!keeps(&json!({ "findings": [{ "x": 1 }] }), &old));
    assert!(!keeps(
        &json!({ "spawn": null, "findings": [{ "x": "1" }] }),
        &old
    ));
    assert!(!keeps(&json!({ "spawn": null, "findings": [] }), &old));
}

#[test]
fn its_output_files_are_the_same() {
    let folder = stored();
    folder.ok("run level.txt --inputs inputs.txt --ticks 60 --trace new.csv --gif new.gif");
    let (new, old) = (folder.read("new.csv"), folder.read("trace.csv"));
    assert_eq!(new.lines().count(), 61);
    for (new, old) in new.lines().zip(old.lines()) {
        assert!(
            new.split(',').take(10).eq(old.split(',')),
            "{new} was {old}"
        );
    }
    folder.ok("check level.txt --mask new.png --png map.png");
    assert!(decode(&folder, "new.png") == decode(&folder, "mask.png"));
    assert!(folder.path("new.gif").exists() && folder.path("map.png").exists());
}

#[test]
fn play_keeps_its_flags() {
    let help = Folder::with(&[]).ok("play --help");
    for flag in PLAY_FLAGS.split_whitespace() {
        assert!(help.contains(&format!("  {flag} <")), "{flag}");
    }
}
