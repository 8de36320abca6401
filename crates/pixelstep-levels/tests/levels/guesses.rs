//! The default rules where names are not enough: evidence, and warnings for what stays a guess.

use pixelstep::Point;
use pixelstep_levels::{Level, Options};
use serde_json::json;

use crate::ldtk::{any_layer, entities, grid, project};
use crate::rules::{layers, tile};
use crate::support::*;

const ART: &str = "........ ........ ..##..#. ......#. ########";
const FLOOR: [u32; 4] = [0, 16, 32, 4];

/// Loads `content` again with the flags that its first warning gives.
#[track_caller]
fn follow_advice(content: &str) -> Level {
    let level = load(content);
    let (_, advice) = level.warnings()[0].split_once("--keep-defaults ").unwrap();
    let mut words = advice.split(' ');
    let (flag, selector) = (words.next().unwrap(), words.next().unwrap());
    let selector = selector.trim_end_matches(',').parse().unwrap();
    let options = Options::default().with_keep_defaults(true);
    let options = match flag {
        "--solid" => options.with_solid(selector),
        _ => options.with_one_way(selector),
    };
    load_with(content, &options).unwrap()
}

#[test]
fn rectangles_that_cover_the_drawn_tiles_are_the_ground() {
    let shapes = rectangles("zzz", &[[0, 16, 32, 8], [8, 8, 8, 4], [24, 8, 4, 8]]);
    let walkers = rectangles("Goombas", &[[0, 12, 4, 4], [16, 12, 4, 4]]);
    let view = rectangles("yyy", &[[0, 2, 32, 18]]);
    let content = drawn(&[("Tiles", ART)], &(walkers + &shapes + &view));
    let level = load(&content);
    assert_eq!(counts(&level), [256 + 32 + 32, 0]);
    assert_warns(&level, &[r#"layer "zzz" is solid by a guess"#]);
    assert_warns(&follow_advice(&content), &[]);
    assert_warns(&load(content.replace("zzz", "geom")), &[]);
}

#[test]
fn more_rectangles_join_ground_that_is_rectangles() {
    let with = |more: String| {
        load(drawn(
            &[("Tiles", ART)],
            &(rectangles("Ground", &[FLOOR]) + &more),
        ))
    };
    let level = with(
        rectangles("Pipes", &[[24, 8, 4, 8]])
            + &rectangles("Turtles", &[[0, 12, 4, 4], [8, 12, 4, 4]]),
    );
    assert_eq!(counts(&level), [128 + 32, 0]);
    assert_warns(&level, &[]);

    let level = with(rectangles("float", &[[8, 8, 4, 1], [12, 8, 4, 1]]));
    assert_eq!(counts(&level), [128, 8]);
    assert_warns(&level, &["--keep-defaults --one-way layer:float"]);

    let level = with(
        rectangles("Bricks", &[[8, 8, 4, 4]])
            + &rectangles("Coins", &[[12, 8, 4, 4], [4, 8, 4, 4]]),
    );
    assert_eq!(counts(&level), [128 + 16, 0]);
    assert_warns(&level, &[r#"layer "Coins" is not used"#]);

    let level = with(rectangles("thing", &[[24, 8, 4, 4]]));
    assert_eq!(counts(&level), [128, 0], "a lone outline may be a flag");
}

#[test]
fn platforms_that_hug_the_ground_are_its_art() {
    let ground = ("Collision", "...... ...... ...... ...... ######");
    let level = load(drawn(
        &[ground, ("platforms", "...... ...... ...... ###### ######")],
        "",
    ));
    assert_eq!(counts(&level), [96, 0]);
    assert_warns(&level, &[]);
    let level = load(drawn(
        &[ground, ("platforms", "...... .##... ...... ...... ......")],
        "",
    ));
    assert_eq!(counts(&level), [96, 32]);
    assert_warns(&level, &["one-way by a guess"]);
}

#[test]
fn a_layers_own_mark_wins_over_its_tilesets() {
    let tiles = tile(2, "", &properties("solid=true")) + &tile(3, "", &properties("solid=false"));
    let marked = layer("Rocks", "3,4,5").replace("<data", &(properties("solid=true") + "<data"));
    assert_eq!(roles(&load(map(3, &(tileset(&tiles) + &marked)))), "#.#");

    let level = load(map(2, &(tileset(&tiles) + &layer("Ground", "5,5"))));
    assert_eq!(roles(&level), "##");
    assert_warns(&level, &["none of its tiles is marked"]);
    let level = load(map(2, &(tileset(&tiles) + &layer("Colliders", "3,5"))));
    assert_warns(
        &level,
        &["1 of the tiles in layer \"Colliders\" are not solid"],
    );
}

#[test]
fn a_guess_at_the_ground_is_called_one() {
    for (names, expected, warnings) in [
        (
            &["decoration", "map", "bounce"][..],
            ".#.",
            &["\"map\" is solid by a guess", "--solid layer:bounce"][..],
        ),
        (
            &["Background", "Stuff", "Coins"],
            ".#.",
            &["\"Stuff\" is solid by a guess"],
        ),
        (&["Terrain_coarse", "Trees"], "#.", &["solid by a guess"]),
        (
            &["Ground", "Big Bricks", "Bricks BG"],
            "#..",
            &["--keep-defaults --solid layer:Big_Bricks"],
        ),
        (
            &["Collision", "doors_red", "keys_red"],
            "#..",
            &["\"doors_red\" is not used, but may be collision: it looks like a locked door"],
        ),
        (&["walls", "Locks"], "#.", &["--solid layer:Locks"]),
        (&["walls", "doors"], "#.", &[]),
        (&["backgroundLayer", "blockedLayer"], ".#", &[]),
        (&["Collision", "Ground", "Walls"], "#..", &[]),
    ] {
        let level = load(layers(names));
        assert_eq!(roles(&level), expected, "{names:?}");
        assert_warns(&level, warnings);
    }
    assert_eq!(
        roles(&follow_advice(&layers(&["Ground", "a: Big, Bricks"]))),
        "##"
    );
    assert_warns(
        &load(drawn(&[("x", "1234567")], "")),
        &["some of its tiles may be art"],
    );
    assert_warns(&load(drawn(&[("x", "3333333")], "")), &[]);
    assert_warns(
        &load(drawn(&[("Ground", &["#########"; 9].join(" "))], "")),
        &["fills nearly all"],
    );
}

#[test]
fn objects_that_may_be_in_the_wrong_layer_are_told() {
    let object =
        |class: &str, x: u32| format!(r#"<object type="{class}" x="{x}" width="4" height="4"/>"#);
    let ground = objects(
        "Collision",
        &(object("", 0) + &object("door", 4) + &object("lava", 8) + &object("exit", 16)),
    );
    let level = load(map(
        5,
        &(ground + &objects("Things", &object("OneWay", 12))),
    ));
    assert_eq!(roles(&level), "##l..");
    assert_warns(
        &level,
        &[
            "--ignore class:door",
            "--keep-defaults --one-way class:OneWay",
        ],
    );
}

#[test]
fn values_that_only_colour_the_level_give_way_to_tiles_named_as_ground() {
    let tiles = |xs: &[u32]| {
        let tiles: Vec<_> = xs.iter().map(|x| json!({"px": [x, 0], "t": 5})).collect();
        any_layer("Terrain_coarse", "Tiles", json!({"gridTiles": tiles}))
    };
    let level = load(project(
        &["red"],
        &[grid("Colours", &[1, 1, 0, 0]), tiles(&[8, 12])],
    ));
    assert_eq!(roles(&level), "..##");
    assert_warns(&level, &["solid by a guess"]);
    let empty = project(
        &["rock"],
        &[grid("Collisions", &[0; 4]), grid("Ground", &[0, 1, 0, 0])],
    );
    assert_eq!(
        roles(&load(empty)),
        ".#..",
        "a rule that gives no pixel falls through"
    );
}

#[test]
fn values_are_read_by_whole_words() {
    for (values, expected, warnings) in [
        (
            ["walls", "platforms", "Watermelon", "coin"],
            "#-..",
            &["value 3 \"Watermelon\""][..],
        ),
        (["platforms", "fire", "Door", "background"], "#h..", &[]),
        (
            ["", "", "stone", "bounce"],
            "####",
            &["values 2, 4 \"bounce\""],
        ),
    ] {
        let level = load(project(&values, &[grid("Any", &[1, 2, 3, 4])]));
        assert_eq!(roles(&level), expected, "{values:?}");
        assert_warns(&level, warnings);
    }
}

#[test]
fn an_entitys_type_can_say_that_it_collides() {
    let entity = |class: &str, x: i32| json!({"__identifier": class, "px": [x - 100, 0]});
    let cast = entities(json!([
        entity("SolidBlock", 4),
        entity("OneWayPlatform", 8),
        entity("Wall", 12)
    ]));
    let level = load(project(&[""], &[cast, grid("Any", &[1])]));
    assert_eq!(roles(&level), "##-.");
    assert_warns(&level, &["--keep-defaults --solid class:Wall"]);
}

#[test]
fn sensors_are_whole_words_that_stay_where_they_are() {
    let sensor = |attributes: &str, content: &str| {
        let object =
            format!(r#"<object x="4" width="4" height="4" {attributes}>{content}</object>"#);
        let level = load(map(
            2,
            &(tileset("") + &layer("Ground", "3,0") + &objects("a", &object)),
        ));
        sensors(&level)
            .first()
            .map(|sensor| sensor.name().to_owned())
    };
    for (name, expected) in [
        ("SkillPickup", None),
        ("Watermelon", None),
        ("water_bottle", None),
        ("LavaMonster", None),
        ("fire flower", None),
        ("Moving spike", None),
        ("killzone", Some("kill")),
        ("DEEP_WATER", Some("water")),
        ("Spikes2", Some("spike")),
        ("fire", Some("hazard")),
        ("DeathZone", Some("hazard")),
    ] {
        assert_eq!(
            sensor(&format!(r#"name="{name}""#), "").as_deref(),
            expected,
            "{name}"
        );
    }
    assert_eq!(sensor("", &properties("killable:bool=true")), None);
    assert_eq!(sensor(r#"name="spike""#, &properties("speed:int=50")), None);
}

#[test]
fn the_spawn_is_found_by_whole_words_in_objects_layers_and_tiles() {
    let spawn = |more: &str| {
        load(map(
            2,
            &(tileset(&tile(4, "level_begin", "")) + &layer("Ground", "3,0") + more),
        ))
        .spawn()
    };
    let named = |layer: &str, name: &str| {
        objects(layer, &format!(r#"<object name="{name}" x="5" y="3"/>"#))
    };
    let here = Some(Point::new(5, 3));
    for name in ["start_zone", "Initial_Spawn", "playerstart", "Player_1"] {
        assert_eq!(spawn(&named("a", name)), here, "{name}");
    }
    for name in ["multiplayer", "PlayerDeath", "enemy_spawn", "restart"] {
        assert_eq!(spawn(&named("a", name)), None, "{name}");
    }
    assert_eq!(spawn(&named("Player", "")), here);
    assert_eq!(spawn(&named("enemy_spawns", "Spawn")), None);
    assert_eq!(
        spawn(&objects(
            "a",
            r#"<object name="player"><text>Hi</text></object>"#
        )),
        None
    );
    assert_eq!(spawn(&layer("Marks", "0,5")), Some(Point::new(6, 4)));
    assert_eq!(spawn(&(layer("Marks", "0,5") + &named("a", "spawn"))), here);
}

#[test]
fn a_property_that_is_only_about_a_sensor_or_a_one_way_gives_no_role() {
    for (property, expected) in [
        ("blocksWater", "#"),
        ("lava_proof", "#"),
        ("ladderAllowed", "#"),
        ("immuneToSpikes", "#"),
        ("stopsOneWayShots", "#"),
        ("isLadder", "l"),
        ("water", "w"),
        ("is_one_way_platform", "-"),
        ("jumpThrough", "-"),
    ] {
        let tile = tile(3, "", &properties(&format!("{property}:bool=true")));
        let level = load(map(2, &(tileset(&tile) + &layer("Ground", "3,4"))));
        assert_eq!(&roles(&level)[1..], expected, "{property}");
    }
}

#[test]
fn unused_classes_are_listed_and_those_that_sound_like_ground_warn() {
    for (class, warns) in [
        ("BonusPlatform", true),
        ("Snowdrift", true),
        ("WoodenStand", true),
        ("crumbling_block_left", true),
        ("Rocket", false),
        ("WallTorch", false),
        ("PlatformEnemy", false),
    ] {
        let cast = entities(json!([{"__identifier": class, "px": [-96, 0]}]));
        let level = load(project(&[""], &[cast, grid("Any", &[1])]));
        let line = format!("left as objects: classes \"{class}\"");
        assert!(level.choices().contains(&line), "{:?}", level.choices());
        assert_eq!(level.warnings().len(), usize::from(warns), "{class}");
    }
}
