use std::fs::File;
use std::io::BufReader;

use pixelstep_sandbox::Ink;
use serde_json::{Value, json};

use crate::{FIELD, Folder, map_with};

pub(crate) fn report(folder: &Folder, args: &str) -> Value {
    serde_json::from_str(&folder.ok(&format!("check --json {args}"))).unwrap()
}

/// A PNG level 80 px high, with ground `height(x)` high in each of 200 columns.
fn terrain(height: impl Fn(u32) -> u32) -> Folder {
    painted(200, 80, |x, y| 80 - y <= height(x))
}

/// A folder with the PNG level `a.png`.
pub(crate) fn painted(width: u32, height: u32, is_solid: impl Fn(u32, u32) -> bool) -> Folder {
    let folder = Folder::with(&[]);
    let pixels: Vec<u8> = (0..width * height)
        .map(|i| u8::from(!is_solid(i % width, i / width)) * 255)
        .collect();
    let encoder = png::Encoder::new(File::create(folder.path("a.png")).unwrap(), width, height);
    let mut writer = encoder.write_header().unwrap();
    writer.write_image_data(&pixels).unwrap();
    folder
}

/// Each as x, y and height.
fn snags(folder: &Folder, options: &str) -> Value {
    let findings = report(folder, &format!("a.png {options}"))["findings"]
        .as_array()
        .unwrap()
        .clone();
    findings
        .iter()
        .map(|snag| json!([snag["x"], snag["y"], snag["height"]]))
        .collect()
}

pub(crate) fn decode(folder: &Folder, name: &str) -> (png::OutputInfo, Vec<u8>) {
    let mut reader = png::Decoder::new(BufReader::new(File::open(folder.path(name)).unwrap()))
        .read_info()
        .unwrap();
    let mut bytes = vec![0; reader.output_buffer_size().unwrap()];
    (reader.next_frame(&mut bytes).unwrap(), bytes)
}

pub(crate) fn count(indices: &[u8], ink: Ink) -> usize {
    indices.iter().filter(|&&index| index == ink as u8).count()
}

#[test]
fn json_counts_what_was_loaded() {
    let folder = Folder::with(&[("a.txt", ".\n.\n.@.--H\n.###")]);
    let report = report(&folder, "a.txt");
    assert_eq!(report["solid_pixels"], 192);
    assert_eq!(report["solid_bounds"], json!([8, 24, 24, 8]));
    assert_eq!(report["one_way_pixels"], 32);
    assert_eq!(
        report["sensors"],
        json!([{ "name": "ladder", "pixels": 64 }])
    );
    assert_eq!(
        (&report["spawn"], &report["findings"]),
        (&json!([12, 24]), &json!([]))
    );
}

#[test]
fn a_step_just_too_high_is_a_snag_from_either_side() {
    let folder = terrain(|x| if (60..120).contains(&x) { 13 } else { 10 });
    assert_eq!(snags(&folder, ""), json!([[60, 67, 3], [119, 67, 3]]));
    assert_eq!(
        snags(&folder, "--hero-size 5x9"),
        json!([[60, 67, 3], [119, 67, 3]])
    );
    assert_eq!(snags(&folder, "--slope-max 3"), json!([]));
    assert_eq!(snags(&folder, "--step-max 3"), json!([]));
}

#[test]
fn a_thin_bump_and_a_lip_on_a_slope_are_snags() {
    assert_eq!(
        snags(&terrain(|x| if x == 64 { 14 } else { 10 }), ""),
        json!([[64, 66, 4], [64, 66, 4]])
    );
    assert_eq!(
        snags(&terrain(|x| 10 + x / 4 + if x > 101 { 3 } else { 0 }), ""),
        json!([[102, 42, 3]])
    );
}

#[test]
fn slopes_walls_steep_faces_and_cracks_are_not_snags() {
    let ramp = |x: u32| x.clamp(100, 112) - 100;
    assert_eq!(snags(&terrain(|x| 10 + 2 * ramp(x)), ""), json!([]));
    assert_eq!(snags(&terrain(|x| 10 + 4 * ramp(x)), ""), json!([]));
    assert_eq!(snags(&terrain(|x| 10 + 5 * ramp(x) / 2), ""), json!([]));
    assert_eq!(
        snags(&terrain(|x| if x > 100 { 26 } else { 10 }), ""),
        json!([])
    );
    assert_eq!(
        snags(
            &terrain(|x| if (100..104).contains(&x) { 6 } else { 10 }),
            ""
        ),
        json!([])
    );
}

#[test]
fn a_spawn_in_a_wall_warns_and_strict_fails() {
    let folder = Folder::with(&[("a.txt", FIELD)]);
    assert!(
        folder
            .ok("check a.txt --strict --spawn 40,33")
            .ends_with("0 warnings\n")
    );
    assert!(
        folder
            .ok("check a.txt --spawn 40,40")
            .contains("the spawn at 40,40 is inside a wall")
    );
    assert_eq!(
        report(&folder, "a.txt --spawn 40,40")["findings"][0]["kind"],
        "spawn_in_wall"
    );
    assert!(
        folder
            .fails("check a.txt --spawn 40,40 --strict --png a.png")
            .contains("a.txt: 1 warning")
    );
    assert!(folder.path("a.png").exists());
}

#[test]
fn the_mask_is_exactly_the_solid() {
    let height = |x: u32| if x < 20 { 0 } else { 5 + x * x % 31 };
    let folder = terrain(height);
    folder.ok("check a.png --mask m.png");
    let (info, bytes) = decode(&folder, "m.png");
    assert_eq!(
        report(&folder, "a.png")["solid_bounds"],
        json!([20, 80 - info.height, info.width, info.height])
    );
    for (i, pixel) in (0..).zip(bytes.chunks(4)) {
        let is_solid = info.height - i / info.width <= height(20 + i % info.width);
        assert_eq!(pixel[3], if is_solid { 255 } else { 0 });
    }
}

#[test]
fn the_picture_marks_steep_ground_and_findings_only_where_there_are_some() {
    let folder = terrain(|x| 10 + 4 * (x.clamp(100, 110) - 100) + if x > 150 { 4 } else { 0 });
    let counts = |options: &str| {
        folder.ok(&format!("check a.png --png p.png {options}"));
        let (_, indices) = decode(&folder, "p.png");
        [Ink::Lime, Ink::Orange, Ink::Pink].map(|ink| count(&indices, ink))
    };
    let ([walkable, steep, findings], [all_walkable, no_steep, no_findings]) =
        (counts(""), counts("--slope-max 4"));
    assert!(all_walkable > walkable && steep > 0 && findings > 0);
    assert_eq!([no_steep, no_findings], [0, 0]);
}

#[test]
fn the_picture_tells_sensors_apart_and_marks_objects() {
    let inks = [Ink::Red, Ink::Water, Ink::Clay, Ink::Plum, Ink::Teal];
    for (class, expected) in ["spikes", "water", "ladder", "wind", "exit"]
        .into_iter()
        .zip(inks)
    {
        let folder = Folder::with(&[("a.tmx", &map_with(class))]);
        let sensor = if class == "wind" {
            "--sensor wind=class:wind"
        } else {
            ""
        };
        folder.ok(&format!("check a.tmx --png p.png {sensor}"));
        let (_, indices) = decode(&folder, "p.png");
        // The legend's swatch alone would be 8x6 px, three times enlarged.
        let drawn = inks
            .into_iter()
            .filter(|&ink| count(&indices, ink) > 8 * 6 * 9);
        assert_eq!(Vec::from_iter(drawn), [expected], "{class}");
    }
}

#[test]
fn a_round_hero_is_snagged_only_by_steps_that_it_cannot_roll_over() {
    for (step, is_snag) in [(3, false), (7, false), (8, true)] {
        let folder = terrain(|x| if x >= 60 { 10 + step } else { 10 });
        let hero = "--set shape={ellipse=[12,18]}";
        std::fs::write(folder.path("in"), "pixelstep inputs 1\n50 right").unwrap();
        let state = folder.ok(&format!("run a.png {hero} --spawn 30,70 --inputs in"));
        assert_eq!(crate::field(&state, "y") == "70", is_snag);
        assert_eq!(snags(&folder, hero) != json!([]), is_snag, "{step}");
    }
}

#[test]
fn a_selector_that_matches_nothing_lists_what_there_is() {
    let folder = Folder::with(&[("a.txt", FIELD)]);
    for command in ["check", "run", "play"] {
        let error = folder.fails(&format!("{command} a.txt --solid class:lava"));
        assert!(
            error.contains("class:lava") && error.contains("block"),
            "{error}"
        );
    }
}

#[test]
fn flags_correct_the_default_rules() {
    let layer = |name, cells| {
        format!(r#"<layer name="{name}"><data encoding="csv">{cells}</data></layer>"#)
    };
    let map = format!(
        r#"<map orientation="orthogonal" width="3" height="1" tilewidth="8" tileheight="8">
<tileset firstgid="1" tilewidth="8" tileheight="8"><image source="unused.png"/></tileset>{}{}</map>"#,
        layer("Ground", "1,2,0"),
        layer("Bridges", "0,0,1"),
    );
    let world = r#"{"maps": [{"fileName": "a.tmx"}, {"fileName": "a.tmx", "x": 24}]}"#;
    let folder = Folder::with(&[("a.tmx", &map), ("a.world", world)]);
    let counts = |args: &str| {
        let report = report(&folder, &format!("--strict {args}"));
        json!([
            report["solid_pixels"],
            report["one_way_pixels"],
            report["materials"]
        ])
    };
    folder.fails("check --strict a.tmx");

    assert_eq!(
        counts("a.tmx --one-way layer:Bridges"),
        json!([128, 64, []])
    );
    assert_eq!(
        counts("a.world --whole-world --ignore layer:Bridges --material ice=tile:1"),
        json!([256, 0, [{"name": "ice", "pixels": 128}]])
    );
}

#[test]
fn the_snags_of_one_tile_are_one_finding() {
    let folder = Folder::with(&[(
        "a.tmx",
        r#"<map orientation="orthogonal" width="12" height="3" tilewidth="16" tileheight="16">
<tileset firstgid="1" tilewidth="16" tileheight="16"><image source="a.png"/>
<tile id="1"><objectgroup><object y="-3" width="16" height="19"/></objectgroup></tile></tileset>
<layer name="Ground"><data encoding="csv">0,0,0,0,0,0,0,0,0,0,0,0, 0,0,0,0,0,0,0,0,0,0,0,0, 1,1,2,1,1,2,1,1,2,1,1,1</data></layer></map>"#,
    )]);
    let findings = report(&folder, "a.tmx")["findings"].clone();
    let findings = findings.as_array().unwrap().iter();
    let found = Value::from_iter(findings.map(|it| json!([it["x"], it["repeats"]])));
    assert_eq!(found, json!([[32, 2], [47, 2]]));
    assert!(
        folder
            .ok("check a.tmx")
            .contains("same spot of 2 more tiles")
    );
}
