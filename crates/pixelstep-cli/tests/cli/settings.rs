use std::fs;

use crate::{FIELD, Folder, field};

const GAME: &str = "version = 1
[level]
scale = 2
[hero]
size = [6, 10]
[rules]
slope_max = 1
[feel]
jump_height = 40
run_speed = 1
";
const AS_FLAGS: &str = "--scale 2 --hero-size 6x10 --slope-max 1 --jump-height 40 --run-speed 1";
const LEAP: &str = "pixelstep inputs 1\n2 wait\n60 right jump\n";

fn game() -> Folder {
    Folder::with(&[("a.txt", FIELD), ("game.toml", GAME), ("in", LEAP)])
}

#[test]
fn a_file_does_what_its_flags_do() {
    let folder = game();
    for command in ["run a.txt --inputs in", "check a.txt"] {
        let with_file = folder.ok(&format!("{command} --settings game.toml"));
        assert_eq!(with_file, folder.ok(&format!("{command} {AS_FLAGS}")));
        assert_ne!(with_file, folder.ok(command));
    }
}

#[test]
fn flags_win_over_the_file_wherever_they_stand() {
    let report =
        game().ok("check a.txt --hero-size 4x4 --settings game.toml --scale 1 --set jump_height=9");
    assert!(report.contains("in tiles of 8"), "{report}");
    assert!(
        report.contains("4x4 px, jumps 9 px, slope_max 1"),
        "{report}"
    );
}

#[test]
fn a_flag_replaces_the_files_list_but_only_the_sensor_of_its_name() {
    let file = "version = 1\n[level]\nkeep_defaults = true\nignore = 'class:plank'
        sensor = ['lava=class:slope', 'water=class:ceiling']";
    let folder = Folder::with(&[("a.txt", "F/-<H\n@\n#####"), ("s", file)]);
    let report =
        folder.ok("check a.txt --settings s --ignore class:ramp --sensor lava=class:ladder");
    for line in [
        "one-way  16 px",
        "lava, 64 px",
        "water, 36 px",
        "solid    356 px",
    ] {
        assert!(report.contains(line), "{line} in {report}");
    }
    let solid = "check a.txt --settings s --solid class:ramp";
    assert_ne!(
        folder.ok(solid),
        folder.ok(&format!("{solid} --keep-defaults=false"))
    );
}

#[test]
fn every_ability_can_be_switched_on() {
    let tower = "..#\n..#\n..#\n..#\n..#\n..#\n..#\n.@#\n########\n";
    for (set, inputs, name, value) in [
        ("air_jumps=1", "1 wait\n15 jump\n1 wait\n15 jump", "y", "8"),
        ("dash_ticks=8", "4 up dash", "stance", "dashing"),
        ("wall_climb=true", "20 up grab", "stance", "wall-climbing"),
        ("style=top_down", "20 up", "stance", "grounded"),
    ] {
        let inputs = format!("pixelstep inputs 1\n{inputs}");
        let folder = Folder::with(&[("a.txt", tower), ("in", &inputs)]);
        let run = "run a.txt --inputs in --set wall_jump=false";
        let state = folder.ok(&format!("{run} --set {set}"));
        assert_eq!(field(&state, name), value, "{set}");
        let without = folder.ok(run);
        assert_ne!(field(&state, "y"), field(&without, "y"), "{set}");
    }
}

#[test]
fn the_built_in_level_takes_the_hero_and_not_the_level_options() {
    let folder = game();
    let flags = AS_FLAGS.trim_start_matches("--scale 2");
    assert_eq!(
        folder.ok("run --inputs in --settings game.toml"),
        folder.ok(&format!("run --inputs in {flags}"))
    );
}

#[test]
fn a_tiled_project_is_found_from_the_file() {
    let map =
        r#"<map orientation="orthogonal" width="1" height="1" tilewidth="8" tileheight="8"/>"#;
    let folder = Folder::with(&[("a.tmx", map)]);
    fs::create_dir(folder.path("game")).unwrap();
    fs::write(
        folder.path("game/s"),
        "version = 1\nlevel.tiled_project = 'gone'",
    )
    .unwrap();
    let error = folder.fails("check a.tmx --settings game/s");
    assert!(error.replace('\\', "/").contains("game/gone"), "{error}");
}

#[test]
fn errors_name_the_file_and_it_is_never_written_over() {
    let folder = game();
    fs::write(folder.path("bad"), "version = 1\n[feel]\nair_jump = 1").unwrap();
    for (args, message) in [
        (
            "play --settings bad",
            "bad: line 3: unknown setting \"air_jump\"",
        ),
        ("run --settings gone", "gone: cannot read the settings"),
        ("run --set air_jumps", "--set air_jumps: expected KEY=VALUE"),
        ("run --set dash=1", "unknown setting \"dash\""),
        (
            "run --settings game.toml --trace game.toml",
            "also an input",
        ),
        (
            "check a.txt --settings game.toml --png game.toml",
            "also an input",
        ),
        (
            "play --settings game.toml --record game.toml",
            "also an input",
        ),
    ] {
        let error = folder.fails(args);
        assert!(error.contains(message), "{args}: {error}");
    }
    assert_eq!(folder.read("game.toml"), GAME);
}
