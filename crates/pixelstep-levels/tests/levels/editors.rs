//! What the editors do that their files do not make plain.

use base64::Engine;
use pixelstep::{Point, Rect};
use pixelstep_levels::{ErrorKind, Level, Options, TileShape, Value};
use serde_json::{Value as Json, json};

use crate::ldtk::{any_layer, entities, grid, level};
use crate::rules::tile;
use crate::support::*;

/// With the test sheet, which has more to its definition.
fn ldtk(layer: Json, tileset: Json, layers: &[Json]) -> String {
    let merged = |mut base: Json, more: Json| {
        base.as_object_mut()
            .unwrap()
            .extend(more.as_object().unwrap().clone());
        [base]
    };
    let definitions = json!({
        "layers": merged(json!({"uid": 1}), layer),
        "entities": [{"uid": 7, "resizableX": true}],
        "tilesets": merged(json!({"uid": 2, "identifier": "Sheet", "relPath": "sheet.png", "tileGridSize": 4, "pxWid": 30}), tileset),
    });
    json!({"defs": definitions, "levels": [level("First", layers)]}).to_string()
}

fn tiles(name: &str, tiles: Json) -> Json {
    any_layer(
        name,
        "Tiles",
        json!({"__tilesetDefUid": 2, "gridTiles": tiles}),
    )
}

fn by_alpha(content: impl AsRef<[u8]>) -> Level {
    load_with(content, &Options::default().with_shape(TileShape::Alpha)).unwrap()
}

fn top(level: &Level) -> String {
    picture_of(level.solid(), Rect::new(0, 0, 12, 2))
}

#[test]
fn an_ldtk_tile_is_cut_from_its_src_and_placed_by_its_pivot() {
    let layer = tiles("Ground", json!([{"px": [0, 0], "t": 5, "src": [0, 0]}]));
    assert_eq!(
        top(&by_alpha(ldtk(json!({}), json!({}), &[layer]))),
        "###......... #..........."
    );

    // Tiles of 4 px on a grid of 2.
    let placed = |pivot: f64, flips: u32| {
        let mut layer = tiles("Ground", json!([{"px": [4, 0], "t": 0, "f": flips}]));
        layer["__gridSize"] = 2.into();
        top(&by_alpha(ldtk(
            json!({"tilePivotX": pivot}),
            json!({}),
            &[layer],
        )))
    };
    assert_eq!(placed(1.0, 0), "..###....... ..#.........");
    assert_eq!(placed(0.0, 1), "...###...... .....#......");
}

#[test]
fn an_int_grids_own_tiles_give_it_slopes() {
    let mut layer = grid("Collisions", &[1, 1, 0]);
    layer["__tilesetDefUid"] = 2.into();
    layer["autoLayerTiles"] = json!([{"px": [0, 0], "t": 0}, {"px": [8, 0], "t": 3}]);
    let content = |tags: Json| ldtk(json!({}), json!({"enumTags": tags}), &[layer.clone()]);
    let sloped = "###.####.... #...####....";
    assert_eq!(top(&load(content(json!([])))), "########.... ########....");
    assert_eq!(top(&by_alpha(content(json!([])))), sloped);
    assert_eq!(
        top(&load(content(
            json!([{"enumValueId": "Slope", "tileIds": [0]}])
        ))),
        sloped
    );
}

#[test]
fn custom_data_is_a_tiles_properties() {
    let data = json!([
        {"tileId": 3, "data": "{\"oneway\": true}"},
        {"tileId": 4, "data": "ladder"},
        {"tileId": 5, "data": "grip = 2\nsolid: false"},
    ]);
    let row: Vec<_> = (0..4)
        .map(|n| json!({"px": [4 * n, 0], "t": n + 2}))
        .collect();
    let content = ldtk(
        json!({}),
        json!({"customData": data}),
        &[tiles("Ground", row.into())],
    );
    assert_eq!(roles(&load(&content)), "#-l.");
    assert_eq!(
        roles(&load_with(&content, &solid("prop:grip=2")).unwrap()),
        "...#"
    );
}

#[test]
fn a_resizable_entitys_path_starts_at_its_centre() {
    let path = json!([{"__identifier": "path", "__value": [{"cx": 1, "cy": 3}]}]);
    let lift = entities(
        json!([{"__identifier": "MovingPlatform", "defUid": 7, "px": [0, 0], "width": 12, "height": 4,
        "fieldInstances": path, "__tile": {"tilesetUid": 2, "x": 4, "y": 4}}]),
    );
    let level = load(ldtk(json!({}), json!({}), &[lift, grid("Any", &[1])]));
    assert_eq!(
        level.platforms()[0].route.points(),
        [Point::new(100, 0), Point::new(100, 12)]
    );
    let tile = level.objects()[0].tile.as_ref().unwrap();
    assert_eq!(
        (tile.tileset.as_str(), tile.id),
        ("Sheet", 9),
        "the columns round up"
    );
    refused(
        r#"{"uniqueIdentifer": "a", "layers": []}"#,
        &["open the .ldtk file"],
    );
}

const TYPES: &str = r#"{"propertyTypes": [
    {"name": "Kind", "type": "enum", "storageType": "int", "values": ["Solid", "OneWay"]},
    {"name": "Tags", "type": "enum", "storageType": "int", "values": ["a", "b", "c"], "valuesAsFlags": true},
    {"name": "Body", "type": "class", "members": [{"name": "tags", "type": "int", "propertyType": "Tags", "value": 5}]},
    {"name": "Loop", "type": "class", "members": [{"name": "next", "type": "class", "propertyType": "Loop", "value": {}}]},
    {"name": "Lift", "type": "class", "members": [
        {"name": "speed", "type": "float", "value": 2}, {"name": "size", "type": "int", "value": 1},
        {"name": "one_way", "type": "string", "value": ""},
        {"name": "body", "type": "class", "propertyType": "Body", "value": {}}]}]}"#;

fn typed_map(class: &str) -> String {
    let kind = |n| {
        format!(
            r#"<properties><property name="collision" type="int" propertytype="Kind" value="{n}"/></properties>"#
        )
    };
    let lift = format!(
        r#"<object type="{class}">{}</object>"#,
        properties("size:int=3")
    );
    map(
        2,
        &(tileset(&(tile(2, "", &kind(0)) + &tile(3, "", &kind(1))))
            + &layer("Ground", "3,4")
            + &objects("a", &lift)),
    )
}

#[test]
fn a_tiled_project_has_the_classes_and_enums() {
    let with_project = |class| {
        let content = typed_map(class);
        let files: Files = &[
            ("m.tmx", content.as_bytes()),
            ("game.tiled-project", TYPES.as_bytes()),
        ];
        load_files(
            files,
            &Options::default().with_tiled_project("game.tiled-project"),
        )
    };
    let level = with_project("Lift").unwrap();
    assert_eq!(roles(&level), "#-");
    let get = |name| level.objects()[0].properties.get(name);
    assert_eq!(
        [get("speed"), get("size")].map(|n| n.unwrap().as_i64()),
        [Some(2), Some(3)]
    );
    assert_eq!(get("one_way"), None);
    assert_eq!(
        get("body")
            .unwrap()
            .as_class()
            .unwrap()
            .get("tags")
            .unwrap()
            .as_str(),
        Some("a,c")
    );
    assert_refused(with_project("Loop"), &["nested over the limit"]);
    assert_warns(
        &load(typed_map("Lift")),
        &["only the map's .tiled-project can explain"],
    );
}

#[test]
fn open_finds_the_project_above_a_map_and_does_without_a_tileset_of_art() {
    let root = std::path::Path::new(env!("CARGO_TARGET_TMPDIR")).join("tiled-project");
    std::fs::create_dir_all(root.join("maps")).unwrap();
    std::fs::write(root.join("game.tiled-project"), TYPES).unwrap();
    let open = |sky_layer| {
        let more = r#"<tileset firstgid="100" source="gone.tsx"/>"#.to_owned()
            + &layer(sky_layer, "100,0")
            + "</map>";
        std::fs::write(
            root.join("maps/a.tmx"),
            typed_map("").replace("</map>", &more),
        )
        .unwrap();
        Level::open(root.join("maps/a.tmx"), &Options::default())
    };
    let level = open("Sky").unwrap();
    assert_eq!(roles(&level), "#-");
    assert_warns(&level, &["gone.tsx"]);
    assert!(level.files().contains(&root.join("game.tiled-project")));
    assert_eq!(
        open("Ground").unwrap_err().unread_files(),
        [root.join("maps/gone.tsx")]
    );
}

#[test]
fn a_read_function_hears_of_a_missing_tileset_unless_it_cannot_matter() {
    let content = map(
        1,
        &(tileset("")
            + r#"<tileset firstgid="9" source="b.tsx"/>"#
            + &layer("Ground", "3")
            + &layer("Sky", "9")),
    );
    assert_eq!(
        load_with(&content, &Options::default()).unwrap_err().kind(),
        ErrorKind::Unreadable
    );
    assert_eq!(
        roles(&load_with(&content, &solid("layer:Ground")).unwrap()),
        "#"
    );
}

#[test]
fn a_class_value_is_no_boolean_but_its_members_count() {
    let physics = |members: &str| {
        format!(
            r#"<properties><property name="collision" type="class">{members}</property></properties>"#
        )
    };
    let tiles = tile(3, "", &physics(&properties("solid:bool=false"))) + &tile(4, "", &physics(""));
    assert_eq!(
        roles(&load(map(
            3,
            &(tileset(&tiles) + &layer("Ground", "3,4,5"))
        ))),
        "#.#"
    );
}

#[test]
fn images_repeat_and_can_be_embedded() {
    let dots = image("#.. ... ... ...");
    let content = map(
        2,
        r#"<imagelayer name="Collision" repeatx="1" offsetx="4"><image source="a.png"/></imagelayer>"#,
    );
    let level = load_files(
        &[("m", content.as_bytes()), ("a.png", &dots)],
        &Options::default(),
    )
    .unwrap();
    assert_eq!(
        picture(level.solid()),
        ".#..#..# ........ ........ ........"
    );

    let base64 = base64::engine::general_purpose::STANDARD.encode(&dots);
    let embedded = format!(
        r#"<imagelayer name="Collision" x="2"><image><data encoding="base64">{base64}</data></image></imagelayer>"#
    );
    assert_eq!(
        load(map(1, &embedded)).solid().bounds(),
        Some(Rect::new(2, 0, 1, 1))
    );
    let uri = format!(
        r#"<imagelayer name="Collision"><image source="data:image/png;base64,{base64}"/></imagelayer>"#
    );
    assert_eq!(counts(&load(map(1, &uri))), [1, 0]);
}

#[test]
fn an_images_real_size_wins() {
    let stale = r#"<tileset firstgid="1" tilewidth="2" tileheight="2"><tile id="0"><image source="a.png" width="2" height="2"/></tile></tileset>"#;
    let content = map(1, &(stale.to_owned() + &layer("Collision", "1")));
    let level = load_files(
        &[("m", content.as_bytes()), ("a.png", &image("### ### ##."))],
        &Options::default(),
    );
    assert_eq!(picture(level.unwrap().solid()), ".... ###. ###. ##..");
}

#[test]
fn old_layers_have_a_position_and_parallax_layers_are_scenery() {
    let old =
        r#"<layer name="Ground" x="2" width="1" height="1"><data encoding="csv">3</data></layer>"#;
    assert_eq!(roles(&load(map(3, &(tileset("") + old)))), "..#");
    let far = format!(
        r#"<group parallaxx="0.5">{}</group>"#,
        layer("Ground", "3,0") + &layer("Water", "3,0")
    );
    assert_eq!(
        roles(&load(map(2, &(tileset("") + &far + &layer("Near", "0,3"))))),
        ".#"
    );
}

#[test]
fn a_tile_object_keeps_its_flips_rotation_tile_and_offset() {
    let object = format!(
        r#"<object gid="2147483651" y="4" width="8" height="4">{}</object><object rotation="90"/>"#,
        properties("to:object=7")
    );
    let level = load(map(
        4,
        &(tileset(r#"<tileoffset x="1" y="0"/>"#) + &objects("Ground", &object)),
    ));
    let [flipped, turned] = level.objects() else {
        panic!()
    };
    assert_eq!(level.solid().bounds(), Some(Rect::new(2, 0, 8, 4)));
    assert_eq!(
        (flipped.flip_x, flipped.flip_y, turned.rotation),
        (true, false, 90.0)
    );
    let (tile, to) = (flipped.tile.as_ref().unwrap(), &flipped.references[0]);
    assert_eq!(
        (&*tile.tileset, tile.id, &*to.object, &*to.level),
        ("sheet", 2, "7", level.name())
    );
}

#[test]
fn values_convert_only_where_that_is_plain() {
    let text = |text: &str| Value::Text(text.into());
    assert_eq!(
        [
            Value::Bool(true),
            text("False"),
            text("yes"),
            Value::Number(1.0)
        ]
        .map(|value| value.as_bool()),
        [Some(true), Some(false), None, None]
    );
    assert_eq!(
        [Value::Number(1.5), text(" 2 "), text("inf")].map(|value| value.as_f64()),
        [Some(1.5), Some(2.0), None]
    );
    assert_eq!(
        [1.5, -3.0, 1e300].map(|number| Value::Number(number).as_i64()),
        [None, Some(-3), None]
    );
    assert_eq!(
        (text("7").as_object(), Value::Object("7".into()).as_str()),
        (None, None)
    );
}

#[test]
fn an_error_has_a_kind_a_file_and_a_line() {
    let error = |content: &str, options: &Options| load_with(content, options).unwrap_err();
    let (good, plain) = (map(1, &layer("Ground", "1")), &Options::default());
    let damaged = error(&good.replace(">1<", ">x<"), plain);
    assert_eq!(
        (
            damaged.kind(),
            damaged.file(),
            damaged.line(),
            damaged.column()
        ),
        (ErrorKind::Invalid, Some("level".as_ref()), Some(3), Some(1))
    );
    assert_eq!(error("#\n#?", plain).line(), Some(2));
    for (error, kind) in [
        (
            error(&good.replace("orthogonal", "isometric"), plain),
            ErrorKind::Unsupported,
        ),
        (error(&map(1 << 30, ""), plain), ErrorKind::Limit),
        (error(&map(1, ""), plain), ErrorKind::NoCollision),
        (error(&good, &solid("layer:x")), ErrorKind::NoMatch),
        (
            error(&good, &Options::default().with_level("x")),
            ErrorKind::NoSuchLevel,
        ),
        (
            error(&good, &Options::default().with_scale(0)),
            ErrorKind::BadOption,
        ),
    ] {
        assert_eq!(error.kind(), kind, "{error}");
    }
}
