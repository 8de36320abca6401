use std::collections::BTreeSet;
use std::fs::File;

use crate::{FIELD, Folder, field};

/// A hero over a lift that goes 100 px right at 2 px a tick, and goo on the floor.
const LIFT: &str = r#"<map orientation="orthogonal" width="20" height="10" tilewidth="16" tileheight="16">
<objectgroup name="collision"><object id="1" x="0" y="144" width="320" height="16"/></objectgroup>
<objectgroup name="things">
 <object id="2" name="player" x="20" y="64"><point/></object>
 <object id="3" class="MovingPlatform" x="0" y="64" width="48" height="8">
  <properties><property name="path" type="object" value="4"/><property name="speed" type="float" value="2"/></properties>
 </object>
 <object id="4" x="0" y="64"><polyline points="0,0 100,0"/></object>
 <object id="5" class="goo" x="200" y="136" width="32" height="8"/>
</objectgroup></map>"#;

#[test]
fn with_no_level_it_runs_the_tour() {
    let state = Folder::with(&[]).ok("run");
    assert_eq!([field(&state, "coins"), field(&state, "y")], ["14", "112"]);
}

#[test]
fn it_plays_typed_inputs_and_traces_each_tick() {
    let folder = Folder::with(&[
        ("a.txt", FIELD),
        ("in", "pixelstep inputs 1\n200 right\n15 jump\n"),
    ]);
    let state = folder.ok("run a.txt --inputs in --trace t.csv");
    assert_eq!(
        ["tick", "x", "y"].map(|name| field(&state, name)),
        ["215", "156", "4"]
    );
    let trace = folder.read("t.csv");
    let rows: Vec<_> = trace.lines().collect();
    assert_eq!(
        (rows.len(), rows[0]),
        (216, "tick,x,y,vx,vy,stance,floor,coins,deaths,checksum")
    );
    assert!(
        rows[200].starts_with("200,156,32,0.000,0.000,grounded,ground,0,0,"),
        "{}",
        rows[200]
    );
    assert!(rows[215].ends_with(field(&state, "checksum")));

    assert_eq!(
        field(&folder.ok("run a.txt --inputs in --ticks 300"), "y"),
        "32"
    );
    assert_eq!(
        field(&folder.ok("run a.txt --inputs in --ticks 0"), "x"),
        "12"
    );
    assert_eq!(
        field(&folder.ok("run a.txt --inputs in --jump-height 10"), "y"),
        "22"
    );
    assert_eq!(
        field(&folder.ok("run a.txt --inputs in --hero-size 20x20"), "x"),
        "150"
    );
    assert_eq!(
        field(
            &folder.ok("run a.txt --inputs in --run-speed 0 --spawn 50,32"),
            "x"
        ),
        "50"
    );
}

#[test]
fn inputs_saved_as_utf_16_play_the_same() {
    let text = "pixelstep inputs 1\r\n30 right\r\n";
    let folder = Folder::with(&[("narrow", text)]);
    let wide: Vec<u8> = format!("\u{feff}{text}")
        .encode_utf16()
        .flat_map(u16::to_le_bytes)
        .collect();
    std::fs::write(folder.path("wide"), wide).unwrap();
    assert_eq!(
        folder.ok("run --inputs wide"),
        folder.ok("run --inputs narrow")
    );
}

#[test]
fn with_no_inputs_the_hero_explores_the_same_way_each_time() {
    let folder = Folder::with(&[("a.txt", FIELD)]);
    assert_eq!(
        folder.ok("run a.txt --ticks 400 --trace t.csv"),
        folder.ok("run a.txt --ticks 400")
    );
    let trace = folder.read("t.csv");
    let columns: BTreeSet<_> = trace.lines().map(|row| row.split(',').nth(1)).collect();
    assert!(columns.len() > 80 && trace.contains("airborne"));
}

#[test]
fn a_levels_platform_follows_its_path_and_carries_the_hero() {
    let folder = Folder::with(&[("a.tmx", LIFT), ("in", "pixelstep inputs 1")]);
    for (ticks, x) in [(50, "120"), (100, "20")] {
        let state = folder.ok(&format!("run a.tmx --inputs in --ticks {ticks}"));
        assert_eq!(
            ["x", "y", "floor"].map(|name| field(&state, name)),
            [x, "64", "lift"]
        );
    }
}

#[test]
fn a_sensor_named_as_a_hazard_sends_the_hero_back() {
    let folder = Folder::with(&[("a.tmx", LIFT), ("in", "pixelstep inputs 1\n40 right")]);
    let deaths = |options: &str| {
        field(
            &folder.ok(&format!("run a.tmx --inputs in --spawn 150,144 {options}")),
            "deaths",
        )
        .to_owned()
    };
    assert_eq!(
        [
            deaths("--sensor lava=class:goo"),
            deaths("--sensor jam=class:goo")
        ],
        ["1", "0"]
    );
}

#[test]
fn the_gif_keeps_time_and_shows_the_hero_move() {
    let folder = Folder::with(&[("a.txt", FIELD), ("in", "pixelstep inputs 1\n58 right")]);
    folder.ok("run a.txt --inputs in --gif a.gif");
    let mut gif = gif::DecodeOptions::new()
        .read_info(File::open(folder.path("a.gif")).unwrap())
        .unwrap();
    assert_eq!((gif.width(), gif.height()), (768, 432));
    let (mut hundredths, mut lefts) = (0, Vec::new());
    while let Some(frame) = gif.read_next_frame().unwrap() {
        hundredths += frame.delay;
        let is_fur = |&index: &u8| index == pixelstep_sandbox::Ink::Orange as u8;
        lefts.extend(
            frame
                .buffer
                .iter()
                .position(is_fur)
                .map(|at| usize::from(frame.left) + at % usize::from(frame.width)),
        );
    }
    assert_eq!(hundredths, 100);
    assert!(lefts[lefts.len() - 1] > lefts[0] + 140, "{lefts:?}");
}

#[cfg(target_os = "linux")]
#[test]
fn with_no_arguments_and_no_display_it_films_the_tour_under_a_new_name() {
    let folder = Folder::with(&[("pixelstep-tour.gif", "mine")]);
    let output = folder.command("").env_remove("DISPLAY").output().unwrap();
    assert!(output.status.success());
    assert!(
        String::from_utf8(output.stderr)
            .unwrap()
            .contains("no display")
    );
    assert_eq!(folder.read("pixelstep-tour.gif"), "mine");
    assert!(
        std::fs::read(folder.path("pixelstep-tour-2.gif"))
            .unwrap()
            .starts_with(b"GIF89a")
    );

    let output = folder
        .command("play --record r")
        .env_remove("DISPLAY")
        .output()
        .unwrap();
    assert_eq!((output.status.code(), folder.names().len()), (Some(1), 2));
}
