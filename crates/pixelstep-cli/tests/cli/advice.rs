//! A warning's advice, pasted as it stands, gives the right level.

use serde_json::{Value, json};

use crate::Folder;
use crate::check::report;

/// Each set of flags in a warning, the likeliest first.
pub(crate) fn remedies(warning: &str) -> Vec<&str> {
    let advice = warning.rfind(" with --").map(|at| &warning[at..]);
    let parts = advice.into_iter().flat_map(|it| it.split(" or "));
    parts
        .map(|part| &part[part.find("--").unwrap()..])
        .collect()
}

pub(crate) fn warnings(report: &Value) -> Vec<&str> {
    let all = report["warnings"].as_array().expect("it loads").iter();
    all.map(|it| it.as_str().unwrap()).collect()
}

/// The report with the first advice of all the warnings. Each other advice must settle its own.
#[track_caller]
fn follow(content: &str) -> Value {
    let folder = Folder::with(&[("a", content)]);
    let before = report(&folder, "a");
    let mut pasted = String::from("a");
    assert!(!warnings(&before).is_empty(), "{content}");
    for warning in warnings(&before) {
        for flags in remedies(warning) {
            assert!(
                flags
                    .chars()
                    .all(|c| c.is_alphanumeric() || " -_:,=.".contains(c)),
                "{flags}"
            );
            let output = folder
                .command(&format!("check --json a {flags}"))
                .output()
                .unwrap();
            let said = String::from_utf8_lossy(&output.stderr);
            // To ignore the only ground leaves none.
            assert!(
                output.status.success() || said.contains("no collision"),
                "{flags}: {said}"
            );
            let (subject, _) = warning.split_once(". ").unwrap();
            let after = serde_json::from_slice(&output.stdout).unwrap_or(json!({"warnings": []}));
            assert!(
                !warnings(&after).iter().any(|it| it.starts_with(subject)),
                "{flags}"
            );
        }
        pasted += &format!(" {}", remedies(warning)[0]);
    }
    let after = report(&folder, &pasted);
    assert_eq!(after["warnings"], json!([]), "{pasted}");
    assert_eq!(after["spawn"], before["spawn"], "{pasted}");
    after
}

/// In tiles of 8 px: solid, one-way, and each sensor.
fn tiles(report: &Value) -> String {
    let count = |pixels: &Value| pixels.as_u64().unwrap() / 64;
    let sensors = report["sensors"].as_array().unwrap().iter();
    let sensors =
        sensors.map(|it| format!(" {} {}", count(&it["pixels"]), it["name"].as_str().unwrap()));
    let [solid, one_way] = ["solid_pixels", "one_way_pixels"].map(|key| count(&report[key]));
    format!(
        "{solid} solid {one_way} one-way{}",
        sensors.collect::<String>()
    )
}

/// A row of eight tiles. Tile 2 is one-way, 3 a ladder and 4 the player.
fn map(tiles: &str, layers: &[(&str, &str)]) -> String {
    let layers = layers.iter().map(|(name, cells)| {
        let cells: Vec<_> = cells.chars().map(String::from).collect();
        format!(
            r#"<layer name="{name}"><data encoding="csv">{}</data></layer>"#,
            cells.join(",")
        )
    });
    format!(
        r#"<map orientation="orthogonal" width="8" height="1" tilewidth="8" tileheight="8">
<tileset firstgid="1" tilewidth="8" tileheight="8"><image source="a.bmp"/>
<tile id="1" type="one_way"/><tile id="2" type="ladder"/><tile id="3" type="player"/>{tiles}</tileset>{}</map>"#,
        layers.collect::<String>()
    )
}

#[test]
fn advice_about_layers() {
    let marked =
        r#"<tile id="4"><properties><property name="solid" value="true"/></properties></tile>"#;
    let small = r#"<tile id="0"><objectgroup><object x="1" y="1" width="3" height="3"/></objectgroup></tile>"#;
    for (own, layers, expected) in [
        ("", &[("map", "11123400")][..], "3 solid 1 one-way 1 ladder"),
        (
            "",
            &[("Ground", "11000000"), ("$(Big) bricks; *", "00111134")],
            "6 solid 0 one-way 1 ladder",
        ),
        (
            "",
            &[("Ground", "11000000"), ("Big Bricks!", "00111112")],
            "7 solid 1 one-way",
        ),
        (
            "",
            &[
                ("map", "11000000"),
                ("", "00110000"),
                ("bounce", "00001000"),
            ],
            "5 solid 0 one-way",
        ),
        (
            "",
            &[("map", "11000000"), ("Poisoned bits", "00110000")],
            "2 solid 0 one-way 2 hazard",
        ),
        (
            "",
            &[("Ground", "11000000"), ("spiky blocks", "00110000")],
            "2 solid 0 one-way 2 hazard",
        ),
        (
            "",
            &[("Ground", "11000000"), ("Platforms", "00001100")],
            "2 solid 2 one-way",
        ),
        (marked, &[("Ground", "51167200")], "5 solid 1 one-way"),
        (
            marked,
            &[("Trees", "51100000"), ("Other", "00001000")],
            "2 solid 0 one-way",
        ),
        (small, &[("Colliders", "11110000")], "4 solid 0 one-way"),
    ] {
        assert_eq!(tiles(&follow(&map(own, layers))), expected, "{layers:?}");
    }
}

#[test]
fn advice_about_values_names_them_all() {
    let project = |names: [&str; 4]| {
        let values = names.map(|name| json!({"identifier": name}));
        let layer = json!({"__identifier": "Cells", "__type": "IntGrid", "layerDefUid": 1, "__gridSize": 8,
            "__cWid": 4, "__cHei": 1, "intGridCsv": [1, 2, 3, 4]});
        json!({"defs": {"layers": [{"uid": 1, "intGridValues": values}]},
            "levels": [{"pxWid": 32, "pxHei": 8, "layerInstances": [layer]}]})
        .to_string()
    };
    for first in ["wall", "rock"] {
        let report = follow(&project([first, "bouncy", "sticky", "sawblade"]));
        assert_eq!(tiles(&report), "3 solid 0 one-way 1 hazard");
    }
}

#[test]
fn advice_about_objects() {
    let object =
        |class: &str, x: u32| format!(r#"<object type="{class}" x="{x}" width="8" height="8"/>"#);
    let things = format!(
        r#"<objectgroup name="Collision">{}</objectgroup><objectgroup name="Things">{}</objectgroup></map>"#,
        object("", 0) + &object("coin", 8),
        object("Bonus Platform", 16)
            + &object("OneWay", 24)
            + &object("hero", 32)
            + &object("PoisonedBlock", 40),
    );
    let report = follow(&map("", &[]).replace("</map>", &things));
    assert_eq!(tiles(&report), "2 solid 1 one-way 1 hazard");
}
