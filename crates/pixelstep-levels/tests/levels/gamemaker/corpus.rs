//! Rooms from real GameMaker projects, which are not ours to ship. They are in the folder
//! `gamemaker`, beside the one that `PIXELSTEP_CORPUS` names.

use std::path::PathBuf;

use pixelstep::Shape;
use pixelstep_levels::{Level, Options, Selector};
use serde_json::Value as Json;

fn folder() -> PathBuf {
    let levels = std::env::var_os("PIXELSTEP_CORPUS").expect("PIXELSTEP_CORPUS names the folder");
    PathBuf::from(levels).join("../gamemaker")
}

fn projects() -> Vec<Json> {
    let answers = std::fs::read(folder().join("projects.json")).unwrap();
    let projects: Vec<Json> = serde_json::from_slice(&answers).unwrap();
    assert!(projects.len() >= 10);
    projects
}

fn open(project: &Json, options: Options) -> Level {
    let [folder_name, file, room] =
        ["folder", "level", "room"].map(|key| project[key].as_str().unwrap());
    Level::open(
        folder().join(folder_name).join(file),
        &options.with_level(room),
    )
    .unwrap()
}

fn selectors(project: &Json, role: &str) -> impl Iterator<Item = Selector> {
    let names = project["how"][role].as_array().into_iter().flatten();
    names.map(|name| match name.as_str().unwrap() {
        layer if layer.contains(':') => layer.parse().unwrap(),
        class => format!("class:{class}").parse().unwrap(),
    })
}

/// How the room differs from the answers, if it does.
fn difference(project: &Json, level: &Level) -> Option<String> {
    let inside = |shapes: &[Shape]| {
        let room = level.bounds();
        let mut union = Shape::empty(room.width, room.height).unwrap();
        shapes
            .iter()
            .for_each(|shape| _ = union.fill(shape, (0, 0)));
        union.pixel_count()
    };
    let counts = [
        inside(std::slice::from_ref(level.solid())),
        inside(&crate::support::one_ways(level)),
    ];
    let expected = ["solid_pixels", "one_way_pixels"].map(|key| project[key].as_u64().unwrap());
    let percent = if project["exact"] == true { 0 } else { 3 };
    let is_near =
        |role: usize| counts[role].abs_diff(expected[role]) * 100 <= expected[role] * percent;
    (!is_near(0) || !is_near(1))
        .then(|| format!("{}: {counts:?}, not {expected:?}", project["folder"]))
}

#[test]
#[ignore = "needs PIXELSTEP_CORPUS"]
fn selectors_give_every_rooms_own_collision() {
    let differences = projects().into_iter().filter_map(|project| {
        let mut options = Options::default();
        options = selectors(&project, "solid").fold(options, Options::with_solid);
        options = selectors(&project, "one_way").fold(options, Options::with_one_way);
        options = selectors(&project, "hazard").fold(options, |options, selector| {
            options.with_sensor("hazard", selector)
        });
        let level = open(&project, options);
        difference(&project, &level)
    });
    assert_eq!(differences.collect::<Vec<_>>(), [""; 0]);
}

#[test]
#[ignore = "needs PIXELSTEP_CORPUS"]
fn the_default_rules_are_right_or_warn() {
    let mut wrong = Vec::new();
    for project in projects() {
        let level = open(&project, Options::default());
        if let Some(difference) = difference(&project, &level) {
            assert!(!level.warnings().is_empty(), "no warning for {difference}");
            wrong.push(difference);
        }
    }

    assert!(wrong.len() <= 3, "{wrong:#?}");
}

#[test]
#[ignore = "needs PIXELSTEP_CORPUS"]
fn the_spawn_is_at_the_players_feet() {
    for project in projects() {
        let level = open(&project, Options::default());
        let at = |object: &&pixelstep_levels::Object| {
            let position = ["x", "y"].map(|key| object.properties.get(key).unwrap().as_f64());
            object.class == project["how"]["player"][0]
                && position == [0, 1].map(|axis| project["player_xy"][axis].as_f64())
        };
        let feet = level.objects().iter().find(at).map(|player| {
            (
                player.bounds.x + player.bounds.width as i32 / 2,
                player.bounds.bottom(),
            )
                .into()
        });
        assert_eq!(
            feet.is_none(),
            project["player_xy"].is_null(),
            "{}",
            project["folder"]
        );
        assert_eq!(level.spawn(), feet, "{}", project["folder"]);
    }
}
