//! Levels from real games and small cases with answers, none of which is in the repository. To run
//! these, name the folder of real levels, beside which are the other folders:
//! `PIXELSTEP_CORPUS=folder cargo test -p pixelstep-cli corpus -- --ignored`.

use std::path::{Path, PathBuf};
use std::process::Command;

use serde_json::{Value, json};

use crate::Folder;
use crate::advice::{remedies, warnings};
use crate::check::decode;

/// The folder `name`, and the entries of its `list`.
fn entries(name: &str, list: &str) -> (PathBuf, Vec<Value>) {
    let levels = std::env::var_os("PIXELSTEP_CORPUS").expect("PIXELSTEP_CORPUS names the folder");
    let folder = Path::new(&levels).with_file_name(name);
    let list = std::fs::read(folder.join(list)).unwrap();
    let entries: Vec<Value> = serde_json::from_slice(&list).unwrap();
    assert!(!entries.is_empty());
    (folder, entries)
}

/// The report, or an object with the `error`.
fn run(folder: &Path, args: &[&str]) -> Value {
    let mut command = Command::new(env!("CARGO_BIN_EXE_pixelstep"));
    let output = command
        .args(args)
        .arg("--json")
        .current_dir(folder)
        .output()
        .unwrap();
    let error = json!({ "error": String::from_utf8_lossy(&output.stderr) });
    serde_json::from_slice(&output.stdout).unwrap_or(error)
}

fn text(value: &Value) -> &str {
    value.as_str().unwrap()
}

#[test]
#[ignore = "needs PIXELSTEP_CORPUS"]
fn most_games_are_exactly_right_and_the_rest_warn() {
    let (folder, games) = entries("games", "games.json");
    let (mut right, mut right_without_a_word) = (0, 0);
    for game in &games {
        let report = run(
            &folder.join(text(&game["folder"])),
            &["check", text(&game["level"])],
        );
        let mut fields = ["solid_pixels", "one_way_pixels", "spawn"].into_iter();
        let is_right = fields.all(|field| game[field].is_null() || game[field] == report[field]);
        let warns = !warnings(&report).is_empty();
        assert!(is_right || warns, "{game} is silently wrong: {report}");
        right += usize::from(is_right);
        right_without_a_word += usize::from(is_right && !warns);
    }
    assert!(
        right >= 10 && right_without_a_word >= 9,
        "{right}, {right_without_a_word}"
    );
}

#[test]
#[ignore = "needs PIXELSTEP_CORPUS"]
fn every_advice_settles_its_warning_and_a_confirmation_changes_nothing() {
    let mut count = 0;
    for (name, list) in [("games", "games.json"), ("gamemaker", "projects.json")] {
        let (folder, games) = entries(name, list);
        for game in &games {
            let mut args = vec!["check", text(&game["level"])];
            args.extend(
                game["room"]
                    .as_str()
                    .iter()
                    .flat_map(|room| ["--level", room]),
            );
            let folder = folder.join(text(&game["folder"]));
            let before = run(&folder, &args);
            for warning in warnings(&before) {
                let flags = remedies(warning)[0].split(' ');
                let after = run(&folder, &Vec::from_iter(args.iter().copied().chain(flags)));
                assert!(!warnings(&after).contains(&warning), "{warning}");
                let fields = ["solid_pixels", "one_way_pixels", "sensors", "spawn"];
                let is_same = fields.iter().all(|field| before[field] == after[field]);
                assert_eq!(is_same, warning.contains("Confirm"), "{warning}");
                count += 1;
            }
        }
    }
    assert!(count > 0);
}

#[test]
#[ignore = "needs PIXELSTEP_CORPUS"]
fn every_case_gives_its_answer() {
    assert_answers("cases", &["check"]);
}

#[test]
#[ignore = "needs PIXELSTEP_CORPUS"]
fn every_former_misread_gives_its_answer() {
    assert_answers("misreads", &[]);
}

#[test]
#[ignore = "needs PIXELSTEP_CORPUS"]
fn the_route_over_the_roof_of_ldtks_sample_is_found() {
    let folder = entries("cases", "cases.json").0.with_file_name("levels");
    let level = "deepnight-ldtk/app/extraFiles/samples/Typical_2D_platformer_example.ldtk";

    let args = format!("reach {level} --spawn 184,208 --goal 111,110");
    let report = run(&folder, &Vec::from_iter(args.split(' ')));
    assert_eq!(report["goals"][0]["reached"], true, "{report}");
}

/// Each case's arguments come after `command`.
fn assert_answers(name: &str, command: &[&str]) {
    let (folder, cases) = entries(name, "cases.json");
    let mut wrong = Vec::new();
    for case in &cases {
        let (name, mut args) = (text(&case["name"]), command.to_vec());
        args.extend(case["args"].as_array().unwrap().iter().map(text));
        let report = run(&folder.join(name), &args);
        for (field, expected) in case["expect"].as_object().unwrap() {
            let found = match field.split_once('.') {
                Some(("platform", field)) => report["platforms"][0][field].clone(),
                Some((list, field)) => {
                    let items = report[list].as_array().into_iter().flatten();
                    items.map(|item| item[field].clone()).collect()
                }
                None if field == "mask_is_symmetric" => {
                    is_symmetric(&folder.join(name), &args).into()
                }
                None => report[field].clone(),
            };
            let is_right = match (found.as_str(), expected.as_str()) {
                (Some(error), Some(words)) => error.contains(words),
                _ => found == *expected,
            };
            if !is_right {
                wrong.push(format!("{name}: {field} should be {expected} in {report}"));
            }
        }
    }
    assert!(wrong.is_empty(), "{wrong:#?}");
}

/// Whether the solid is its own mirror image, both ways.
fn is_symmetric(folder: &Path, args: &[&str]) -> bool {
    let scratch = Folder::with(&[]);
    run(
        folder,
        &[args, &["--mask", scratch.path("m.png").to_str().unwrap()]].concat(),
    );
    let (info, bytes) = decode(&scratch, "m.png");
    let alphas: Vec<_> = bytes.chunks(4).map(|pixel| pixel[3]).collect();
    let rows = alphas.chunks(info.width as usize);
    rows.clone().eq(rows.clone().rev()) && rows.clone().all(|row| row.iter().eq(row.iter().rev()))
}
