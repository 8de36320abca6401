//! Levels from real games and small cases with answers, none of which is in the repository. To run
//! these, name the folder of real levels, beside which are `games` and `cases`:
//! `PIXELSTEP_CORPUS=folder cargo test -p pixelstep-cli corpus -- --ignored`.

use std::path::{Path, PathBuf};
use std::process::Command;

use serde_json::{Value, json};

/// The folder `name`, and the entries of its list.
fn entries(name: &str) -> (PathBuf, Vec<Value>) {
    let levels = std::env::var_os("PIXELSTEP_CORPUS").expect("PIXELSTEP_CORPUS names the folder");
    let folder = Path::new(&levels).with_file_name(name);
    let list = std::fs::read(folder.join(name).with_extension("json")).unwrap();
    let entries: Vec<Value> = serde_json::from_slice(&list).unwrap();
    assert!(!entries.is_empty());
    (folder, entries)
}

/// The report, or an object with the `error`.
fn check(folder: &Path, args: &[Value]) -> Value {
    let mut command = Command::new(env!("CARGO_BIN_EXE_pixelstep"));
    command
        .args(["check", "--json"])
        .args(args.iter().map(|arg| arg.as_str().unwrap()));
    let output = command.current_dir(folder).output().unwrap();
    let error = json!({ "error": String::from_utf8_lossy(&output.stderr) });
    serde_json::from_slice(&output.stdout).unwrap_or(error)
}

#[test]
#[ignore = "needs PIXELSTEP_CORPUS"]
fn most_games_are_exactly_right_and_the_rest_warn() {
    let (folder, games) = entries("games");
    let (mut right, mut right_without_a_word) = (0, 0);
    for game in &games {
        let report = check(
            &folder.join(game["folder"].as_str().unwrap()),
            &[game["level"].clone()],
        );
        let mut fields = ["solid_pixels", "one_way_pixels", "spawn"].into_iter();
        let is_right = fields.all(|field| game[field].is_null() || game[field] == report[field]);
        let warns = !report["warnings"].as_array().expect("it loads").is_empty();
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
fn every_case_gives_its_answer() {
    let (folder, cases) = entries("cases");
    let mut wrong = Vec::new();
    for case in &cases {
        let name = case["name"].as_str().unwrap();
        let report = check(&folder.join(name), case["args"].as_array().unwrap());
        for (field, expected) in case["expect"].as_object().unwrap() {
            let found = match field.strip_prefix("platform.") {
                Some(field) => &report["platforms"][0][field],
                None => &report[field],
            };
            let is_right = match (found.as_str(), expected.as_str()) {
                (Some(error), Some(words)) => error.contains(words),
                _ => found == expected,
            };
            if !is_right {
                wrong.push(format!("{name}: {field} should be {expected} in {report}"));
            }
        }
    }
    assert!(wrong.is_empty(), "{wrong:#?}");
}
