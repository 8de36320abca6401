//! What the default rules and the selectors choose in a Tiled map.

use pixelstep::Point;
use pixelstep_levels::{Options, Selector, TileShape};

use crate::support::*;

const SHAPE: &str = r#"<objectgroup><object width="2" height="1"/></objectgroup>"#;

/// A map in which the nth layer has a plain tile in the nth cell.
pub(crate) fn layers(names: &[&str]) -> String {
    let layers = names.iter().enumerate().map(|(own, name)| {
        let cells: Vec<_> = (0..names.len())
            .map(|cell| if cell == own { "3" } else { "0" })
            .collect();
        layer(name, &cells.join(","))
    });
    map(names.len(), &(tileset("") + &layers.collect::<String>()))
}

pub(crate) fn tile(id: u32, class: &str, content: &str) -> String {
    format!(r#"<tile id="{id}" type="{class}">{content}</tile>"#)
}

#[test]
fn the_first_tier_of_names_wins() {
    for (names, expected) in [
        (
            &["Ground", "Tile Colliders", "Platforms", "solids"][..],
            ".#-#",
        ),
        (
            &[
                "Sky",
                "game:TERRAIN",
                "main_layer",
                "Ground-Demo",
                "Ground 2",
            ],
            ".##..",
        ),
        (&["Sky", "Ground Layer", "Tiles_Walls2"], ".##"),
        (&["Sky", "Platforms", "Coins"], ".#."),
        (&["Anything"], "#"),
        (&["Anything", "Jump-Through", "Ladders"], "#-l"),
        (
            &[
                "Ground",
                "Non-solid",
                "NoCollision",
                "Semisolid",
                "One way collision",
            ],
            "#..--",
        ),
        (
            &[
                "Ground",
                "Ladder collision",
                "KillZones",
                "Skills",
                "Water BG",
            ],
            "#lk..",
        ),
    ] {
        assert_eq!(roles(&load(layers(names))), expected, "{names:?}");
    }
}

#[test]
fn layers_can_be_marked_hidden_empty_or_in_a_group() {
    let marked =
        |list, name, cells| layer(name, cells).replace("<data", &(properties(list) + "<data"));
    let content = marked("collides:bool=true", "A", "3,0,0,0")
        .replace("<layer", r#"<layer visible="0""#)
        + &marked("solid=false", "Collision", "0,3,0,0")
        + &marked("pass_through=", "B", "0,0,3,0")
        + &format!(
            r#"<group name="Collision">{}</group>"#,
            layer("C", "0,0,0,3")
        );
    assert_eq!(roles(&load(map(4, &(tileset("") + &content)))), "#.-#");
    assert_eq!(
        roles(&load(map(
            1,
            &(layer("Collision", "0") + &layer("Ground", "1"))
        ))),
        "#"
    );
}

#[test]
fn marks_on_tiles() {
    let two_layers = |tiles: &[String], name| {
        let layers = layer(name, "3,4,5,0,0,0") + &layer("Trees", "0,0,0,3,4,5");
        roles(&load(map(6, &(tileset(&tiles.concat()) + &layers))))
    };
    let with = |id, list| tile(id, "", &properties(list));
    assert_eq!(
        two_layers(
            &[with(2, "collider="), with(3, "COLLIDER:bool=false")],
            "Ground"
        ),
        "#....."
    );
    assert_eq!(
        two_layers(&[with(3, "solid:bool=false")], "Ground"),
        "#.#..."
    );
    assert_eq!(
        two_layers(&[tile(2, "Collision", ""), tile(3, "Spikes", "")], "Ground"),
        "#s.#s."
    );
    assert_eq!(
        two_layers(
            &[tile(2, "platform", ""), with(3, "collision=one-way")],
            "Ground"
        ),
        "--.--."
    );
    assert_eq!(
        two_layers(
            &[with(2, "oneWay:bool=false"), with(3, "type=ladder")],
            "Ground"
        ),
        "#l#.l."
    );
    // With no layer named as ground, marks count anywhere, and failing those, shapes.
    assert_eq!(
        two_layers(&[with(2, "isSolid:int=1"), tile(3, "", SHAPE)], "Rocks"),
        "#..#.."
    );
    assert_eq!(two_layers(&[tile(3, "", SHAPE)], "Rocks"), ".#..#.");
}

#[test]
fn geometry_is_shapes_then_alpha_then_the_cell() {
    let count = |name, first_tile: &str, gid, shape| {
        let content = map(1, &(tileset(first_tile) + &layer(name, gid)));
        load_with(content, &Options::default().with_shape(shape))
            .unwrap()
            .solid()
            .pixel_count()
    };
    let (shaped, slope) = (tile(0, "", SHAPE), tile(0, "slope_left", ""));
    assert_eq!(count("Collision", &shaped, "1", TileShape::Auto), 2);
    assert_eq!(count("Collision", "", "1", TileShape::Auto), 4);
    assert_eq!(
        count("Collision", "", "2", TileShape::Auto),
        16,
        "a faint marker tile"
    );
    assert_eq!(count("Ground", &slope, "1", TileShape::Auto), 4);
    assert_eq!(count("Ground", "", "1", TileShape::Auto), 16);
    assert_eq!(count("Ground", &shaped, "1", TileShape::Cell), 16);
    assert_eq!(count("Ground", &shaped, "1", TileShape::Alpha), 4);
    assert_eq!(count("Ground", "", "2", TileShape::Alpha), 0);
    assert_eq!(count("Ground", "", "1", TileShape::Shapes), 0);
    for (name, expected) in [("Only", "#."), ("Level 1", "#."), ("Level", "##")] {
        assert_eq!(
            roles(&load(map(2, &(tileset(&shaped) + &layer(name, "1,3"))))),
            expected
        );
    }
}

#[test]
fn each_shape_of_a_tile_has_its_own_role() {
    let shapes = r#"<objectgroup><object width="4" height="1" type="one_way"/><object width="1" height="4"/></objectgroup>"#;
    let level = load(map(
        1,
        &(tileset(&tile(0, "", shapes)) + &layer("Ground", "1")),
    ));
    assert_eq!(picture(level.solid()), "#... #... #... #...");
    assert_eq!(picture(&one_ways(&level)[0]), "#### .... .... ....");
}

#[test]
fn objects_count_only_in_a_chosen_layer() {
    let at = |cell: u32, rest: &str| {
        format!(
            r#"<object x="{}" width="4" height="4" {rest}</object>"#,
            cell * 4
        )
    };
    let chosen = [
        at(0, ">"),
        at(1, r#"type="platform">"#),
        at(2, r#"name="Player">"#),
        at(3, "><text>hi</text>"),
        at(4, &format!(">{}", properties("solid:bool=false"))),
    ];
    let other = [
        at(5, r#"type="oneway">"#),
        at(6, r#"type="solid">"#),
        at(7, r#"name="lava pit">"#),
    ];
    let content = objects("Walls", &chosen.concat()) + &objects("World", &other.concat());
    assert_eq!(roles(&load(map(8, &content))), "#-.....l");
}

#[test]
fn the_likeliest_object_is_the_spawn() {
    let spawn = |names: &[&str]| {
        let cast = names
            .iter()
            .zip(0..)
            .map(|(name, x)| format!(r#"<object name="{name}" x="{x}" y="7"/>"#));
        load(map(
            1,
            &(layer("a", "1") + &objects("b", &cast.collect::<String>())),
        ))
        .spawn()
    };
    assert_eq!(spawn(&["Slime Spawn", "restart"]), None);
    assert_eq!(
        spawn(&["Slime Spawn", "Spawn_Point", "start"]),
        Some(Point::new(1, 7))
    );
    assert_eq!(spawn(&["spawn", "OurHero"]), Some(Point::new(1, 7)));
    assert_eq!(
        spawn(&["hero", "PlayerClip", "Player start"]),
        Some(Point::new(2, 7))
    );
}

#[test]
fn selectors_replace_the_rules() {
    let tiles = tile(2, "Ice", &properties("grip:float=0.50 deadly:bool=false"))
        + &tile(3, "", &properties("deadly=yes kind=Big_Saw"));
    let crates = objects(
        "Props",
        r#"<object name="crate" x="16" width="4" height="4"/>"#,
    );
    let content = map(
        5,
        &(tileset(&tiles)
            + &layer("Ground", "3,4,5,0,0")
            + &layer("Back", "0,0,0,3,0")
            + &layer("Empty", "0,0,0,0,0")
            + &crates),
    );
    let selector = |text: &str| text.parse::<Selector>().unwrap();
    for (options, expected) in [
        (solid("layer:back"), "...#."),
        (solid("class:ice"), "#..#."),
        (
            solid("class:ice, layer:Ground").with_solid(selector("class:crate")),
            "#...#",
        ),
        (solid("prop:deadly"), ".#..."),
        (
            solid("prop:grip=.5").with_solid(selector("prop:KIND=bigsaw")),
            "##.#.",
        ),
        (
            solid("layer:Ground").with_one_way(selector("tile:3-4")),
            "#--..",
        ),
        (
            solid("layer:Ground").with_one_way(selector("layer:Empty")),
            "###..",
        ),
        (Options::default().with_one_way(selector("tile:4")), "##-.."),
        (
            Options::default().with_sensor("saw", selector("prop:deadly")),
            "#s#..",
        ),
    ] {
        assert_eq!(
            roles(&load_with(&content, &options).unwrap()),
            expected,
            "{options:?}"
        );
    }
    let offer = r#"there are layers "Ground", "Back", "Empty", "Props"; classes "Ice", "crate"; properties "deadly", "grip", "kind"; tiles 2-4"#;
    assert_refused(
        load_with(&content, &solid("layer:Back,tile:4")),
        &["level: layer:Back,tile:4 matches nothing", offer],
    );
}

#[test]
fn a_bad_selector_says_what_was_expected() {
    for (text, expected) in [
        ("Ground", "layer:NAME"),
        ("layer:a,", "layer:NAME"),
        ("size:3", "layer:NAME"),
        ("layer:", "missing"),
        ("tile:9-2", "range"),
        ("color:+12345", "hex"),
    ] {
        let message = text.parse::<Selector>().unwrap_err().to_string();
        assert!(message.contains(expected), "{message}");
    }
    assert_eq!("Alpha".parse(), Ok(TileShape::Alpha));
    assert!("round".parse::<TileShape>().is_err());
}

#[test]
fn the_choices_are_told_and_a_failure_lists_what_there_is() {
    assert_eq!(
        load(layers(&["Sky&#10;", "Ground"])).choices(),
        [
            r#"solid: 1 whole tile in layer "Ground" (rule: the layer is named as ground)"#,
            r#"no collision: layers "Sky\n""#,
            "spawn: none in the level",
        ]
    );
    refused(
        layers(&["Rocks", "Trees\u{202e}"]),
        &["no collision", r#"layers "Rocks", "Trees\u{202e}""#],
    );
    let level = load(map(1, &(tileset("") + &layer("Ground", "99"))));
    assert!(
        level.warnings()[0].contains("tile id 99"),
        "{:?}",
        level.warnings()
    );
}

#[test]
fn only_the_player_itself_gives_the_heros_size() {
    let hitbox = r#"<tile id="1"><objectgroup><object x="1" y="1" width="2" height="3"/></objectgroup></tile>"#;
    for (object, expected) in [
        (r#"name="Player" width="6" height="10""#, Some((6, 10))),
        (r#"class="hero" width="4" height="4""#, Some((4, 4))),
        (
            r#"name="player" gid="1" width="8" height="8""#,
            Some((8, 8)),
        ),
        (
            r#"name="player" gid="2" width="8" height="8""#,
            Some((4, 6)),
        ),
        (r#"name="player""#, None),
        (r#"name="player" width="6.37" height="9.8""#, None),
        (r#"name="player" width="60" height="10""#, None),
        (r#"name="PlayerStart" width="6" height="10""#, None),
        (r#"name="spawn" width="6" height="10""#, None),
    ] {
        let things = objects("things", &format!(r#"<object x="0" y="0" {object}/>"#));
        let text = map(1, &(tileset(hitbox) + &layer("Ground", "1") + &things));
        let level = load(&text);
        assert!(level.spawn().is_some(), "{object}");
        assert_eq!(level.hero_size(), expected, "{object}");
        let doubled = load_with(&text, &Options::default().with_scale(2)).unwrap();
        assert_eq!(doubled.hero_size(), expected.map(|(w, h)| (2 * w, 2 * h)));
    }
}

#[test]
fn a_player_that_is_too_wide_for_the_ladder_shafts_gives_no_size() {
    for (ground, width, expected) in [
        ("3,0,3", 4, Some((4, 4))),
        ("3,0,3", 5, None),
        ("3,0,0", 9, Some((9, 4))),
    ] {
        let player = objects(
            "things",
            &format!(r#"<object name="player" width="{width}" height="4"/>"#),
        );
        let content = tileset("") + &layer("Ground", ground) + &layer("Ladders", "0,3,0") + &player;
        assert_eq!(
            load(map(3, &content)).hero_size(),
            expected,
            "{ground} {width}"
        );
    }
}
