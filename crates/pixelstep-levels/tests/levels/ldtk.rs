use pixelstep::{Point, Rect};
use pixelstep_levels::{Options, TileShape, Value};
use serde_json::{Value as Json, json};

use crate::support::*;

pub(crate) fn any_layer(name: &str, kind: &str, own: Json) -> Json {
    let mut layer = json!({"__identifier": name, "__type": kind, "__gridSize": 4, "__cHei": 1, "layerDefUid": 1});
    layer
        .as_object_mut()
        .unwrap()
        .extend(own.as_object().unwrap().clone());
    layer
}

pub(crate) fn grid(name: &str, cells: &[u32]) -> Json {
    any_layer(
        name,
        "IntGrid",
        json!({"__cWid": cells.len(), "intGridCsv": cells}),
    )
}

pub(crate) fn entities(entities: Json) -> Json {
    any_layer(
        "Entities",
        "Entities",
        json!({"entityInstances": entities, "__pxTotalOffsetX": 100}),
    )
}

pub(crate) fn level(name: &str, layers: &[Json]) -> Json {
    json!({"identifier": name, "iid": format!("id-{name}"), "pxWid": 16, "pxHei": 4, "layerInstances": layers})
}

/// The values are numbered from 1, and listed backwards.
pub(crate) fn definitions(values: &[&str]) -> Json {
    let values = values.iter().enumerate().rev().map(|(index, name)| {
        json!({"value": index + 1, "identifier": Some(name).filter(|name| !name.is_empty()), "groupUid": index % 2})
    });
    json!({
        "layers": [{"uid": 1, "intGridValues": values.collect::<Vec<_>>(),
            "intGridValuesGroups": [{"uid": 1, "identifier": "even"}]}],
        "tilesets": [{"uid": 2, "relPath": "art\\..\\sheet.png", "tileGridSize": 4,
            "enumTags": [{"enumValueId": "Solid", "tileIds": [0]}, {"enumValueId": "Spikes", "tileIds": [2]}]}],
    })
}

pub(crate) fn project(values: &[&str], layers: &[Json]) -> String {
    json!({"defs": definitions(values), "levels": [level("First", layers)]}).to_string()
}

#[test]
fn values_by_their_names() {
    for (values, expected) in [
        (["dirt", "", "Ladders", "One_way"], "##l-"),
        (["dirt", "Walls", "deepWater", "platform"], "##w-"),
        (["walls", "ice", "conveyor_left", "zone"], "###."),
        (["skill", "lava", "wallspikes", "acid"], "#lsa"),
    ] {
        assert_eq!(
            roles(&load(project(&values, &[grid("Any", &[1, 2, 3, 4])]))),
            expected
        );
    }
    let level = load(project(&["goo", "wall"], &[grid("Any", &[1, 2])]));
    assert!(
        level.warnings()[0].starts_with(r#"value 1 "goo" in layer "Any" may collide"#),
        "{:?}",
        level.warnings()
    );
}

#[test]
fn layers_by_their_names() {
    let of = |names: &[&str]| {
        let layers = names
            .iter()
            .enumerate()
            .map(|(own, name)| grid(name, &[0, 1, 2, 3].map(|cell| u32::from(cell == own))));
        project(&[""], &layers.collect::<Vec<_>>())
    };
    assert_eq!(
        roles(&load(of(&["Pipes", "Collisions", "Ground", "Platforms"]))),
        ".#.-"
    );
    assert_eq!(
        roles(&load(of(&["Bg_walls", "Rocks", "Water", "OneWays"]))),
        ".#w-"
    );
    refused(
        of(&["Pipes", "Rocks"]),
        &["no collision", r#"layers "Pipes", "Rocks""#, "values 1"],
    );
}

#[test]
fn selectors_pick_values_groups_and_entities() {
    let door = entities(
        json!([{"__identifier": "Door", "__tags": ["heavy"], "px": [-88, 0], "width": 4, "height": 4}]),
    );
    let content = project(
        &["dirt", "stone", "ladder", "unused"],
        &[door, grid("Collisions", &[1, 2, 3])],
    );
    let roles_with = |options: Options| roles(&load_with(&content, &options).unwrap());
    assert_eq!(
        roles_with(solid("value:3").with_one_way("value:Dirt".parse().unwrap())),
        "-.#."
    );
    assert_eq!(
        roles_with(solid("class:even").with_one_way("value:unused".parse().unwrap())),
        ".#.."
    );
    assert_eq!(roles_with(solid("class:heavy")), "...#");
    assert_refused(
        load_with(&content, &solid("value:9")),
        &["matches nothing", r#"values 1 "dirt", 2 "stone""#],
    );
}

#[test]
fn a_layer_has_its_own_grid_and_offset_and_is_clipped() {
    let mut layer = grid("Collisions", &[1, 0, 1]);
    layer["__gridSize"] = 6.into();
    layer["__pxTotalOffsetX"] = 1.into();
    layer["pxOffsetX"] = 1.into();
    let level = load(project(&[""], &[grid("Other", &[0]), layer]));
    assert_eq!(picture(level.solid()), [".######......###"; 4].join(" "));
    assert_eq!(level.tile_size(), Some(6));
}

#[test]
fn old_projects_list_only_the_filled_cells() {
    let layer = any_layer(
        "Any",
        "IntGrid",
        json!({"__cWid": 4, "intGrid": [{"coordId": 1, "v": 0}, {"coordId": 3, "v": 1}]}),
    );
    let content = json!({"defs": {"layers": [{"uid": 1, "intGridValues": [{"identifier": "rock"}, {"identifier": "lava"}]}]},
        "levels": [level("First", &[layer])]});
    assert_eq!(roles(&load(content.to_string())), ".#.l");
}

#[test]
fn tiles_collide_where_there_is_no_int_grid() {
    let tiles =
        json!([{"px": [0, 0], "t": 0, "f": 1}, {"px": [4, 0], "t": 2}, {"px": [8, 0], "t": 3}]);
    let content = project(
        &[],
        &[any_layer(
            "Art",
            "Tiles",
            json!({"__tilesetDefUid": 2, "gridTiles": tiles}),
        )],
    );
    assert_eq!(roles(&load(&content)), "#s..");
    let level = load_with(
        &content,
        &solid("tile:0").with_shape(TileShape::Alpha).with_scale(2),
    )
    .unwrap();
    assert_eq!(
        picture_of(level.solid(), Rect::new(0, 1, 8, 2)),
        "..###### ......##"
    );
}

#[test]
fn entities_have_pivots_and_fields() {
    let field = |name: &str, value: Json| json!({"__identifier": name, "__value": value});
    let cast = entities(json!([
        {"__identifier": "Sword", "__tags": ["player"], "px": [0, 0]},
        {"__identifier": "Hero", "iid": "h", "px": [6, 8], "__grid": [1, 1], "__pivot": [0.5, 1], "width": 4, "height": 6,
         "fieldInstances": [field("life", json!(3)), field("pet", json!({"entityIid": "p"})), field("none", Json::Null),
            field("patrol", json!([{"cx": 3, "cy": 1}, null]))]},
    ]));
    let level = load(project(&[""], &[cast, grid("Any", &[1])]));
    let hero = &level.objects()[1];
    assert_eq!(
        (hero.id.as_str(), hero.class.as_str(), hero.bounds),
        ("h", "Hero", Rect::new(104, 2, 4, 6))
    );
    assert_eq!(level.spawn(), Some(Point::new(106, 8)));
    assert_eq!(hero.path, [Point::new(106, 8), Point::new(114, 8)]);
    let patrol = Value::List(vec![Value::Point(Point::new(114, 6))]);
    assert_eq!(
        hero.properties.iter().collect::<Vec<_>>(),
        [
            ("life", &Value::Number(3.0)),
            ("patrol", &patrol),
            ("pet", &Value::Object("p".into()))
        ]
    );
}

#[test]
fn levels_in_worlds_and_in_files_of_their_own() {
    let inside = |name, cells| level(name, &[grid("Any", cells)]);
    let outside = json!({"identifier": "Cave", "layerInstances": null, "externalRelPath": "game\\Cave.ldtkl"});
    let content = json!({"defs": definitions(&[""]), "levels": [], "worlds": [
        {"identifier": "Up", "levels": [inside("Level_1_0", &[1]), inside("Level_10", &[0, 1])]},
        {"identifier": "Down", "levels": [inside("Level_10", &[0, 0, 1]), outside]},
    ]});
    let (content, cave) = (
        content.to_string(),
        inside("Cave", &[0, 0, 0, 1]).to_string(),
    );
    let files: Files = &[
        ("a/game.LDTK", content.as_bytes()),
        ("a/game/Cave.ldtkl", cave.as_bytes()),
    ];
    let named = |name: &str| Options::default().with_level(name);
    let first = load_files(files, &Options::default()).unwrap();
    assert_eq!(roles(&first), "#...");
    assert_eq!(
        first.level_names(),
        ["Up/Level_1_0", "Up/Level_10", "Down/Level_10", "Down/Cave"]
    );
    for (name, expected) in [
        ("Level_10", ".#.."),
        ("id-Level_10", ".#.."),
        ("Down/Level_10", "..#."),
        ("cave", "...#"),
    ] {
        assert_eq!(
            roles(&load_files(files, &named(name)).unwrap()),
            expected,
            "{name}"
        );
    }
    assert_refused(
        load_files(files, &named("Moon")),
        &[
            r#"a/game.LDTK: there is no level named "Moon""#,
            "Down/Cave",
        ],
    );
    assert_refused(
        load_files(&files[..1], &named("Cave")),
        &["a/game.LDTK: line 1", "cannot read", "Cave.ldtkl"],
    );
    assert_refused(load_with("#", &named("Cave")), &["only an LDtk project"]);
    refused(&cave, &["open the .ldtk file"]);
}

#[test]
fn a_wrong_cell_count_names_the_layer() {
    let mut layer = grid("Collisions", &[1, 1, 1]);
    layer["__cWid"] = 4.into();
    refused(
        project(&[""], &[layer]),
        &[
            "level: line 1, column",
            r#"layer "Collisions": expected 4 x 1 = 4 cells, but the data has 3"#,
        ],
    );
}

#[test]
fn long_lists_are_stepped_over_whatever_their_strings_hold() {
    let plain = project(&["wall"], &[grid("Any", &[1, 0, 1])]);
    let ballast = json!(vec![json!({"a\"]": ["}\\", ",:"]}); 2000]);
    let padded = plain.replace('{', &format!("{{\r\n\t\"art\" : {ballast} ,"));
    assert_eq!(roles(&load(&padded)), roles(&load(plain)));
}
