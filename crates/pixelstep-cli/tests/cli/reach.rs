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
        json!({ "name": "", "x": 100, "y": 20, "reached": false, "ticks": null, "over_roof": false, "nearest": { "x": 76, "y": 24 } })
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

/// A floor with a deep pit at x = 64, the player at the left, and `things`.
fn yard(things: &str) -> String {
    format!(
        r#"<map orientation="orthogonal" width="10" height="12" tilewidth="16" tileheight="16">
<objectgroup name="collision"><object x="0" y="48" width="64" height="144"/><object x="96" y="48" width="64" height="144"/>
<object x="64" y="176" width="32" height="16"/></objectgroup>
<objectgroup name="cast"><object name="player" x="16" y="48"/></objectgroup>{things}</map>"#
    )
}

fn thing(layer: &str, attributes: &str) -> String {
    format!(
        r#"<objectgroup name="{layer}"><object {attributes} width="16" height="16"/></objectgroup>"#
    )
}

#[test]
fn only_a_sure_exit_makes_a_dead_end_the_end() {
    let leads_on = r#"<objectgroup><object class="Door" x="70" y="160" width="16" height="16">
<properties><property name="next_level" value="b.tmx"/></properties></object></objectgroup>"#;
    let in_pit = |class| thing("things", &format!(r#"class="{class}" x="70" y="160""#));
    for (things, args, traps) in [
        (in_pit("Door"), "", 1),
        (in_pit("Doorway"), "", 1),
        (in_pit("teleporter"), "", 1),
        (in_pit("Door"), "--goal class:Door", 0),
        (in_pit("ExitDoor"), "", 0),
        (in_pit("levelend"), "", 0),
        (leads_on.into(), "", 0),
    ] {
        let beyond = thing("things", r#"class="coin" x="140" y="32""#);
        let folder = Folder::with(&[("a.tmx", &yard(&(things.clone() + &beyond)))]);
        let report = report(&folder, &format!("a.tmx --set wall_jump=false {args}"));
        let goals = report["goals"].as_array().unwrap();
        assert_eq!(goals.len(), if args.is_empty() { 2 } else { 1 }, "{things}");
        assert!(goals.iter().all(|it| it["reached"] == true), "{things}");
        assert_eq!(report["trap_count"], traps, "{things}");
    }
}

#[test]
fn a_goal_can_be_tiles_or_lie_in_the_collision_layer() {
    let tiles = |layer: &str, tile: &str| {
        let rows = [
            "0,".repeat(18),
            "1,".into(),
            "0,".repeat(9),
            "1".into(),
            ",0".repeat(91),
        ];
        format!(
            r#"<tileset firstgid="1" tilewidth="16" tileheight="16"><tile id="0">{tile}</tile></tileset>
<layer name="{layer}"><data encoding="csv">{}</data></layer>"#,
            rows.concat()
        )
    };
    let property = |it| format!("<properties><property {it}/></properties>");
    for (things, count) in [
        (tiles("Exit", ""), 1),
        (tiles("Things", &property(r#"name="kind" value="goal""#)), 1),
        (
            tiles(
                "Things",
                &property(r#"name="finish" type="bool" value="true""#),
            ),
            1,
        ),
        (
            tiles(
                "Things",
                &property(r#"name="finish" type="bool" value="false""#),
            ),
            0,
        ),
        (tiles("Coins", ""), 2),
        (thing("collision", r#"name="end" x="128" y="32""#), 1),
        (thing("collision", r#"name="chest" x="128" y="32""#), 1),
    ] {
        let report = report(&Folder::with(&[("a.tmx", &yard(&things))]), "a.tmx");
        let goals = report["goals"].as_array().unwrap();
        assert_eq!(goals.len(), count, "{things}");
        assert!(goals.iter().all(|it| it["reached"] == true), "{things}");
    }
}

#[test]
fn with_no_goal_it_lists_selectors_that_work() {
    let things = thing("Odds and ends!", r#"class="Old statue" x="128" y="32""#);
    let folder = Folder::with(&[("a.tmx", &yard(&things))]);
    let text = folder.ok("reach a.tmx");
    let offered = text
        .lines()
        .find_map(|it| it.split_once("one of "))
        .unwrap()
        .1;
    assert_eq!(offered, "class:Old_statue layer:oddsandends");
    for selector in offered.split(' ') {
        let report = report(&folder, &format!("a.tmx --goal {selector}"));
        assert_eq!(report["goals"][0]["reached"], true);
    }
    assert!(folder.fails("reach a.tmx --record r").contains(offered));
}

#[test]
fn the_report_says_what_it_guessed() {
    let folder = Folder::with(&[("a.txt", &FIELD.replace('@', "."))]);
    assert!(folder.ok("reach a.txt").contains("the start is a guess"));
    assert_eq!(report(&folder, "a.txt")["not_used"][2], "ropes");
    for (args, guessed) in [
        ("", json!(["spawn", "size", "jump"])),
        ("--spawn 12,32 --hero-size 8x12", json!(["jump"])),
        ("--set jump_height=28", json!(["spawn", "size"])),
    ] {
        assert_eq!(
            report(&folder, &format!("a.txt {args}"))["guessed"],
            guessed
        );
    }
}

/// A key is to the left of the start, and the exit to the right, past a lock.
fn keep(key_x: u32, lock: &str) -> String {
    format!(
        r#"<map orientation="orthogonal" width="30" height="6" tilewidth="8" tileheight="8">
<objectgroup name="collision"><object id="1" y="40" width="240" height="8"/><object id="2" width="240" height="8"/></objectgroup>
<objectgroup name="things"><object id="3" name="start" x="60" y="40"/>
<object id="4" class="key" x="{key_x}" y="32" width="8" height="8"/>
<object id="5" class="locked_door" x="120" y="8" width="8" height="32">{lock}</object>
<object id="6" class="exit" x="220" y="24" width="8" height="16"/></objectgroup></map>"#
    )
}

#[test]
fn a_route_takes_the_key_first_and_replays() {
    let folder = Folder::with(&[("keep.tmx", &keep(8, ""))]);
    let report = report(&folder, "keep.tmx --strict --record route.txt");
    assert_replays(&folder, "keep.tmx", &report["goals"][0]);
    let key = &report["keys"][0];
    assert_eq!(
        [&key["name"], &key["x"], &key["on_route"]],
        [&json!("key"), &json!(12), &json!(true)]
    );
}

#[test]
fn a_key_behind_its_own_lock_and_a_lock_with_no_key_are_named() {
    let red = r#"<properties><property name="color" value="red"/></properties>"#;
    let folder = Folder::with(&[("own.tmx", &keep(160, "")), ("none.tmx", &keep(8, red))]);
    let own = folder.ok("reach own.tmx");
    assert!(
        own.contains("key at 164,36: it lies behind its own lock: locked_door at 124,24"),
        "{own}"
    );
    assert_eq!(
        report(&folder, "own.tmx")["keys"][0]["behind_own_lock"],
        true
    );
    assert_eq!(
        report(&folder, "none.tmx")["locks_without_key"][0]["x"],
        124
    );
    let reached = |args| report(&folder, args)["goals"][0]["reached"].clone();
    assert_eq!(
        [
            reached("none.tmx"),
            reached("none.tmx --set roles.lock=false")
        ],
        [false, true]
    );
}

#[test]
fn a_route_over_the_top_counts_only_for_a_goal_that_is_asked_for() {
    let wall = r#"<objectgroup name="collision"><object x="24" y="0" width="114" height="48"/></objectgroup>"#;
    let things = thing("things", r#"class="exit" x="140" y="32""#) + wall;
    let folder = Folder::with(&[("a.tmx", &yard(&things))]);
    for (args, is_reached) in [("", false), ("--goal class:exit", true)] {
        let goal = &report(&folder, &format!("a.tmx {args}"))["goals"][0];
        assert_eq!([&goal["reached"], &goal["over_roof"]], [is_reached, true]);
    }
    assert!(
        folder
            .ok("reach a.tmx")
            .contains("no route found but over the top")
    );
}

#[test]
fn a_ledge_grab_opens_a_way_and_the_report_says_what_is_not_used() {
    let level =
        "........\n........\n........\n.....###\n.....###\n.....###\n.....###\n.@...###\n########";
    let folder = Folder::with(&[("a.txt", level)]);
    let options = "a.txt --set wall_jump=false";
    let report = folder.ok(&format!("reach {options} --goal 56,20"));
    assert!(
        report.contains("0 of 1") && report.contains("ropes or turning platforms"),
        "{report}"
    );

    let options = format!("{options} --set ledge_grab=true");
    folder.ok(&format!("reach {options} --goal 56,20 --record in"));
    folder.ok(&format!("run {options} --inputs in --trace t.csv"));
    assert!(folder.read("t.csv").contains("hanging"));
}
