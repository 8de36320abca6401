//! `pixelstep reach`

use serde_json::{Value, json};

use crate::{FIELD, Folder, field, map_with};

/// A floor at y = 24 with a deep pit, and a sealed room to the right of it.
const PIT: &str = "\
###############
#.........#...#
#.@.......#...#
####..#########
####..#########
####..#########
####..#########
####..#########
####..#########
###############
";

fn report(folder: &Folder, args: &str) -> Value {
    serde_json::from_str(&folder.ok(&format!("reach --json {args}"))).unwrap()
}

/// Replays `route.txt`, and checks that the 8x12 hero ends alive on the goal's pixel.
#[track_caller]
fn assert_replays(folder: &Folder, level: &str, goal: &Value) {
    let state = folder.ok(&format!("run {level} --inputs route.txt"));
    let [tick, x, y] = ["tick", "x", "y"].map(|it| field(&state, it).parse::<i64>().unwrap());
    assert_eq!(
        (json!(tick), field(&state, "deaths")),
        (goal["ticks"].clone(), "0")
    );
    assert!(
        (x - 4..x + 4).contains(&goal["x"].as_i64().unwrap()),
        "{state}"
    );
    assert!(
        (y - 12..y).contains(&goal["y"].as_i64().unwrap()),
        "{state}"
    );
}

#[test]
fn a_recorded_route_replays_to_its_goal() {
    let folder = Folder::with(&[("pit.txt", PIT)]);
    let args = "pit.txt --goal 78,12 --goal 100,20 --record route.txt --gif a.gif --png a.png";
    let report = report(&folder, args);
    assert_eq!(report["complete"], true);
    assert_replays(&folder, "pit.txt", &report["goals"][0]);
    assert_eq!(
        report["goals"][1],
        json!({ "name": "", "x": 100, "y": 20, "reached": false, "ticks": null, "nearest": { "x": 76, "y": 24 } })
    );
    assert_eq!(
        report["unreached"],
        json!([{ "x": 92, "y": 24, "width": 17, "height": 1 }])
    );
    assert_eq!(folder.names(), ["a.gif", "a.png", "pit.txt", "route.txt"]);
}

#[test]
fn a_route_over_ice_and_lifts_replays() {
    let level = concat!(env!("CARGO_MANIFEST_DIR"), "/../../levels");
    let folder = Folder::with(&[]);
    for name in ["lifts.tmx", "tiles.tsx", "tiles.png"] {
        std::fs::copy(format!("{level}/{name}"), folder.path(name)).unwrap();
    }
    let level = "lifts.tmx --material ice=layer:Ground --jump-height 20 --set wall_jump=false";
    let report = report(
        &folder,
        &format!("{level} --goal 600,74 --record route.txt"),
    );
    assert_replays(&folder, level, &report["goals"][0]);
}

#[test]
fn only_strict_fails_on_a_finding() {
    let folder = Folder::with(&[("pit.txt", PIT)]);
    folder.ok("reach pit.txt --goal 70,20 --strict");
    assert!(
        folder
            .ok("reach pit.txt --goal 100,20")
            .contains("100,20: no route found")
    );
    assert!(
        folder
            .fails("reach pit.txt --goal 100,20 --strict")
            .contains("1 finding")
    );

    let trapped = "pit.txt --goal 70,20 --set wall_jump=false";
    assert_eq!(report(&folder, trapped)["traps"][0]["y"], 72);
    assert!(
        folder
            .fails(&format!("reach {trapped} --strict"))
            .contains("1 finding")
    );
}

#[test]
fn goals_are_exits_and_pickups_or_what_a_selector_picks() {
    for (class, args, count) in [
        ("Exit", "", 1),
        ("gold_coin", "", 1),
        ("statue", "", 0),
        ("statue", "--goal class:Statue", 1),
    ] {
        let folder = Folder::with(&[("map.tmx", &map_with(class))]);
        let report = report(&folder, &format!("map.tmx {args}"));
        let goals = report["goals"].as_array().unwrap();
        assert_eq!(goals.len(), count, "{class}");
        for goal in goals {
            let found = [&goal["name"], &goal["x"], &goal["y"], &goal["reached"]];
            assert_eq!(json!(found), json!([class, 112, 48, true]));
        }
    }
    let folder = Folder::with(&[("planks.txt", ".\n.\n...-..--\n.@\n########")]);
    let goals = &report(&folder, "planks.txt --goal class:plank")["goals"];
    assert_eq!(
        json!([goals[0]["x"], goals[1]["x"], goals[2]]),
        json!([28, 56, null])
    );
}

#[test]
fn a_top_down_hero_with_no_spawn_starts_inside_the_level() {
    let rooms = "#######\n#..#..#\n#..#..#\n#.....#\n#.....#\n#######\n";
    let folder = Folder::with(&[("rooms.txt", rooms)]);
    let args = "rooms.txt --set style=top_down --goal 12,12 --goal 44,12 --strict";
    assert_eq!(report(&folder, args)["start"]["y"], 40);
}

#[test]
fn a_search_that_runs_out_is_not_complete() {
    let folder = Folder::with(&[("long.txt", &format!(".\n.\n.@\n{}", "#".repeat(3000)))]);
    assert_eq!(report(&folder, "long.txt --memory 1")["complete"], false);
    assert!(
        folder
            .ok("reach long.txt --memory 1")
            .contains("the budget ran out")
    );
    folder.fails("reach long.txt --memory 1 --strict");
}

#[test]
fn with_no_route_an_old_recording_stays() {
    let folder = Folder::with(&[("pit.txt", PIT), ("route.txt", "old")]);
    folder.ok("reach pit.txt --goal 100,20 --record route.txt --gif a.gif");
    assert_eq!(folder.read("route.txt"), "old");
    assert_eq!(folder.names(), ["pit.txt", "route.txt"]);
}

#[test]
fn bad_goals_are_named() {
    let folder = Folder::with(&[("field.txt", FIELD)]);
    for (args, cause) in [
        ("--goal 12", "whole pixels"),
        ("--goal 1,2000000000", "at most"),
        ("--goal kind:door", "bad selector"),
        ("--goal class:door", "error: field.txt: class:door matches"),
        ("--record route.txt", "no goal"),
        ("--goal 1,1 --record field.txt", "also an input"),
    ] {
        let error = folder.fails(&format!("reach field.txt {args}"));
        assert!(error.contains(cause), "{args}: {error}");
    }
}
