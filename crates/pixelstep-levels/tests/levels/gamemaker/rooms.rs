//! Which room is loaded, from which files, and its objects.

use std::path::Path;

use pixelstep::Rect;
use pixelstep_levels::{Downloads, ErrorKind, Level, Options, Project, Value};
use serde_json::{Value as Json, json};

use super::game::{GENERATIONS, Game, Generation, at, instance, layer};
use crate::support::{assert_refused, assert_warns, roles, solid};

fn game() -> Game {
    let room = |objects: &[&str]| {
        let instances: Vec<_> = objects.iter().map(|object| at(object, [0, 0])).collect();
        [layer("Instances", &instances)]
    };
    Game::new()
        .object("oPlayer", json!({}))
        .room("rTitle", &room(&["oPlayer"]))
        .room("rMenu", &room(&["oWall"]))
        .room("rWoods", &room(&["oWall", "oPlayer"]))
        .room("rCave", &room(&["oWall", "oPlayer"]))
}

#[test]
fn the_first_room_with_a_player_and_ground_is_loaded() {
    for generation in GENERATIONS {
        let saved = game().save(generation);
        let level = saved.load(&Options::default()).unwrap();
        assert_eq!(level.level_names(), ["rTitle", "rMenu", "rWoods", "rCave"]);
        assert!(level.choices()[0].contains(r#""rWoods", the first with a spawn and ground"#));
        let named = |name| saved.load(&Options::default().with_level(name));
        assert_eq!(named("r_cave").unwrap().name(), "rCave");
        assert_refused(named("rSky"), &["no level named", "rCave"]);
    }
}

#[test]
fn with_no_player_it_is_the_first_with_ground() {
    let options = Options::default().with_ignore("class:oPlayer".parse().unwrap());
    for level in [
        game().load(&options),
        game()
            .room("rWoods", &[])
            .room("rCave", &[])
            .load(&Options::default()),
    ] {
        assert!(level.choices()[0].contains(r#""rMenu", the first with ground"#));
        assert_eq!(level.spawn(), None);
    }
}

#[test]
fn rooms_that_do_not_load_are_passed_over_with_a_warning() {
    let saved = game()
        .save(Generation::Current)
        .without("rooms/rMenu/rMenu.yy");
    let level = saved
        .replacing("rooms/rWoods/rWoods.yy", "layers", "other")
        .load(&Options::default())
        .unwrap();
    assert_eq!(level.name(), "rCave");
    assert_warns(
        &level,
        &[r#""rMenu" and 1 more were passed over: cannot read the room"#],
    );
}

#[test]
fn with_no_ground_anywhere_the_fullest_room_says_what_to_select() {
    let game = Game::new()
        .object("oRock", json!({}))
        .room("rTitle", &[])
        .with(&[at("oRock", [0, 0])])
        .room("rEnd", &[]);
    let saved = game.save(Generation::Current);
    assert_refused(
        saved.load(&Options::default()),
        &["no collision", "oRock", "level \"rOne\""],
    );
    assert_refused(
        saved.load(&solid("class:oRok")),
        &["matches nothing", "oRock"],
    );
    assert_eq!(saved.load(&solid("class:oRock")).unwrap().name(), "rOne");
}

#[test]
fn a_project_has_all_its_rooms_that_have_ground() {
    let saved = game().save(Generation::Current);
    let project = Project::read(saved.project(), &Options::default(), |path| {
        saved.read(path)
    })
    .unwrap();
    let names: Vec<_> = project.levels().iter().map(Level::name).collect();
    assert_eq!(names, ["rMenu", "rWoods", "rCave"]);
    assert_eq!(
        project.left_out().map(|(name, _)| name).collect::<Vec<_>>(),
        ["rTitle"]
    );
}

#[test]
fn rooms_in_no_order_go_by_name() {
    let names = ["rCave", "rMenu", "rTitle", "rWoods"];
    let old = game().save(Generation::Studio2).without("views/root.yy");
    assert_eq!(old.load(&Options::default()).unwrap().level_names(), names);
    let new = game()
        .save(Generation::Current)
        .replacing("Game.yyp", "RoomOrderNodes", "Other");
    assert_eq!(new.load(&Options::default()).unwrap().level_names(), names);
}

#[test]
fn layers_nest_and_ignored_instances_are_not_there() {
    let ignored = instance("oWall", [4, 0], json!({"ignore": true}));
    let mut hidden = layer("Inner", &[at("oWall", [0, 0]), ignored]);
    hidden["visible"] = json!(false);
    let layers = [
        json!({"name": "Group", "layers": [hidden]}),
        layer("Other", &[at("oWall", [8, 0])]),
    ];
    let game = Game::new().room("rOne", &layers);
    let level = game.load(&Options::default());
    assert_eq!(
        (roles(&level).as_str(), level.objects().len()),
        ("#.#.....", 2)
    );
    assert_eq!(roles(&game.load(&solid("layer:Group"))), "#.......");
}

fn with_art() -> Game {
    let tiles = json!({"SerialiseWidth": 1, "SerialiseHeight": 1, "TileSerialiseData": [1]});
    let instances = [
        at("oSlope", [0, 0]),
        at("oSlope", [4, 0]),
        at("oCoin", [8, 0]),
        at("oWall", [12, 0]),
    ];
    game()
        .sprite("sSlope", &["#.", ".#"], json!({"collisionKind": 0}))
        .sprite("sCoin", &["#"], json!({"collisionKind": 0}))
        .object("oSlope", json!({"spriteId": "sSlope"}))
        .object("oCoin", json!({"spriteId": "sCoin"}))
        .room(
            "rOne",
            &[
                layer("Instances", &instances),
                json!({"name": "Art", "tilesetId": "tsArt", "tiles": tiles}),
            ],
        )
}

#[test]
fn only_the_files_that_the_room_needs_are_read_and_each_once() {
    let saved = with_art().save(Generation::Current);
    for options in [Options::default(), solid("class:oSlope")] {
        let mut asked = Vec::new();
        let read = |path: &Path| {
            asked.push(path.file_name().unwrap().to_str().unwrap().to_owned());
            saved.read(path)
        };
        Level::read(saved.project(), &options.with_level("rOne"), read).unwrap();
        assert_eq!(
            asked.join(" "),
            "Game.yyp rOne.yy oSlope.yy sSlope.yy oCoin.yy sCoin.yy oWall.yy sBlock.yy sSlope_0.png sSlope_1.png"
        );
    }
}

#[test]
fn downloads_take_a_round_for_each_kind_of_file() {
    let saved = with_art().save(Generation::Current);
    let (mut downloads, mut rounds) = (Downloads::default(), Vec::new());
    let level = loop {
        match downloads.level(saved.project(), &Options::default().with_level("rOne")) {
            Err(error) if error.kind() == ErrorKind::Pending => {
                rounds.push(error.unread_files().len());
                for path in error.unread_files() {
                    downloads.insert(path, saved.read(path).map_err(|error| error.to_string()));
                }
            }
            level => break level.unwrap(),
        }
    };
    assert_eq!(
        (rounds, level.solid().pixel_count()),
        (vec![1, 1, 3, 3, 2], 20)
    );
    assert_warns(&level, &[]);
}

#[test]
fn a_path_in_the_wrong_case_is_found_on_disk() {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("gamemaker-case");
    for (path, bytes) in with_art().save(Generation::Current).0 {
        let path = folder.join(path.replace("sSlope", "sslope").replace("rOne/", "RONE/"));
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, bytes).unwrap();
    }
    let level = Level::open(
        folder.join("Game.yyp"),
        &Options::default().with_level("rOne"),
    );
    assert_eq!(level.unwrap().solid().pixel_count(), 20);
}

#[test]
fn an_instance_is_an_object() {
    let pose = json!({"name": "inst_A", "scaleX": -2, "rotation": 90});
    let game = Game::new().with(&[instance("oWall", [8, 4], pose)]);
    for generation in GENERATIONS {
        let level = game.save(generation).load(&Options::default()).unwrap();
        let [object] = level.objects() else {
            panic!("{:?}", level.objects())
        };
        assert_eq!(
            [&object.id, &object.name, &object.class],
            ["inst_A", "inst_A", "oWall"]
        );
        assert_eq!(object.bounds, Rect::new(8, 4, 4, 8));
        assert_eq!(
            (object.flip_x, object.flip_y, object.rotation),
            (true, false, -90.0)
        );
        let numbers = ["x", "y", "image_xscale", "image_yscale", "image_index"]
            .map(|name| object.properties.get(name).unwrap().as_f64().unwrap());
        assert_eq!(numbers, [8.0, 4.0, -2.0, 1.0, 0.0]);
    }
}

#[test]
fn variables_come_from_the_instance_its_object_and_their_parents() {
    let declare = |name: &str, kind: u8, code: &str| json!({"name": name, "varType": kind, "value": code, "multiselect": name == "keys"});
    let set = |name: &str, code: &str| -> Json { json!({"propertyId": name, "value": code}) };
    let declared = [
        declare("hp", 1, "3"),
        declare("pace", 0, "0.5"),
        declare("icy", 3, "False"),
        declare("label", 2, "12"),
        declare("greeting", 2, r#""a,]\n""#),
        declare("target", 4, "noone"),
        declare("sum", 4, "1 + 2"),
        declare("keys", 6, r#""red, or pink", 2"#),
    ];
    let own =
        json!({"properties": [set("icy", "True"), set("target", "inst_4_0"), set("gone", "1")]});
    let game = Game::new()
        .object("oBase", json!({"properties": declared}))
        .object(
            "oWall",
            json!({"parentObjectId": "oBase", "overriddenProperties": [set("hp", "-7")]}),
        )
        .with(&[instance("oWall", [0, 0], own), at("oWall", [4, 0])]);
    for generation in [Generation::Current, Generation::Studio2] {
        let level = game.save(generation).load(&solid("prop:icy")).unwrap();
        assert_eq!(roles(&level), "#.......");
        let [first, second] = level.objects() else {
            panic!("{:?}", level.objects())
        };
        let text = |text: &str| Value::Text(text.into());
        for (name, value) in [
            ("hp", Value::Number(-7.0)),
            ("pace", Value::Number(0.5)),
            ("icy", Value::Bool(true)),
            ("label", text("12")),
            ("greeting", text("a,]\n")),
            ("sum", text("1 + 2")),
            ("target", Value::Object(second.id.clone())),
            (
                "keys",
                Value::List(vec![text("red, or pink"), Value::Number(2.0)]),
            ),
        ] {
            assert_eq!(first.properties.get(name), Some(&value), "{name}");
        }
        assert_eq!(first.properties.get("gone"), None);
        assert_eq!(
            [&first.references[0].object, &first.references[0].level],
            ["inst_4_0", "rOne"]
        );
        assert_eq!(second.properties.get("target"), Some(&text("noone")));
    }
}

#[test]
fn instances_can_be_materials_and_conveyors() {
    let belt = json!({"parentObjectId": "oWall", "properties": [{"name": "surface_speed", "varType": 0, "value": "-2"}]});
    let game = Game::new()
        .object("oIce", json!({"parentObjectId": "oWall"}))
        .object("oBelt", belt)
        .with(&[at("oWall", [0, 0]), at("oIce", [4, 0]), at("oBelt", [8, 0])]);
    let level = game.load(&Options::default().with_material("ice", "class:oIce".parse().unwrap()));
    assert_eq!(
        (roles(&level).as_str(), level.parts().len()),
        ("###.....", 3)
    );
    assert!(
        level
            .choices()
            .iter()
            .any(|line| line.contains("carrying at -2 px"))
    );
}

#[test]
fn a_path_in_the_wrong_case_is_found_among_downloads() {
    let mut files = pixelstep_levels::Downloads::default();
    for (path, bytes) in with_art().save(Generation::Current).0 {
        files.insert(
            path.replace("sSlope", "sslope").replace("rOne/", "RONE/"),
            Ok(bytes),
        );
    }
    let level = files.level("Game.yyp", &Options::default().with_level("rOne"));
    assert_eq!(level.unwrap().solid().pixel_count(), 20);
}

#[test]
fn a_variable_that_is_named_as_a_built_in_one_sets_it() {
    for (name, declared, own, [x, y, width, height]) in [
        ("image_xscale", "3", None, [8, 4, 12, 4]),
        ("image_yscale", "1", Some("2"), [8, 4, 4, 8]),
        ("image_angle", "90", None, [8, 0, 4, 4]),
        ("x", "20", None, [20, 4, 4, 4]),
        ("sprite_index", "sThin", None, [8, 4, 2, 1]),
        ("sprite_index", "sBlock", Some("sThin"), [8, 4, 2, 1]),
        ("mask_index", "sThin", None, [8, 4, 2, 1]),
        ("mask_index", "sThin", Some("-1"), [8, 4, 4, 4]),
        ("sprite_index", "choose(sThin, sBlock)", None, [8, 4, 4, 4]),
    ] {
        let own = Vec::from_iter(own.map(|code| json!({"propertyId": name, "value": code})));
        let game = Game::new()
            .sprite("sThin", &["##"], json!({}))
            .object(
                "oWall",
                json!({"properties": [{"name": name, "varType": 4, "value": declared}]}),
            )
            .with(&[instance("oWall", [8, 4], json!({"properties": own}))]);
        for generation in [Generation::Current, Generation::Studio2] {
            let level = game.save(generation).load(&Options::default()).unwrap();
            let expected = Rect::new(x, y, width as u32, height as u32);
            assert_eq!(level.solid().bounds(), Some(expected), "{name} {declared}");
        }
    }
}

#[test]
fn a_boolean_is_the_same_as_a_digit_and_as_a_word() {
    let with = |code: &str, x| {
        instance(
            "oWall",
            [x, 0],
            json!({"properties": [{"propertyId": "open", "value": code}]}),
        )
    };
    let game = Game::new()
        .object(
            "oWall",
            json!({"properties": [{"name": "open", "varType": 3, "value": "0"}]}),
        )
        .with(&[
            at("oWall", [0, 0]),
            with("False", 4),
            with("1", 8),
            with("True", 12),
        ]);
    for (selector, expected) in [
        ("prop:open=false", "##......"),
        ("prop:open=0", "##......"),
        ("prop:open=true", "..##...."),
    ] {
        let level = game.load(&solid(selector));
        assert_eq!(roles(&level), expected, "{selector}");
        assert_eq!(
            level.objects()[2].properties.get("open"),
            Some(&Value::Bool(true))
        );
    }
}

#[test]
fn a_diamond_and_an_ellipse_are_their_own_mirror_images() {
    for (kind, side) in [2, 3]
        .into_iter()
        .flat_map(|kind| (3..=30).map(move |side| (kind, side)))
    {
        let frame = vec!["#".repeat(side); side].join(" ");
        let game = Game::new().sprite("sBlock", &[&frame], json!({"collisionKind": kind}));
        let level = game.with(&[at("oWall", [0, 0])]).load(&Options::default());
        let (solid, last) = (level.solid(), side as i32 - 1);
        for (x, y) in (0..=last).flat_map(|x| (0..=last).map(move |y| (x, y))) {
            let mirrored = [(last - x, y), (x, last - y)].map(|at| solid.contains(at));
            assert_eq!(mirrored, [solid.contains((x, y)); 2], "{kind} {side}");
        }
    }
}
