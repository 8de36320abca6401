//! Tiled's formats and geometry.

use std::io::Write;
use std::path::{Path, PathBuf};

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use flate2::Compression;
use flate2::write::{GzEncoder, ZlibEncoder};
use pixelstep::{Point, Rect};
use pixelstep_levels::{Level, Options, TileShape, Value};
use ruzstd::encoding::{CompressionLevel, compress_to_vec};
use serde_json::json;

use crate::support::*;

const X: u32 = 1 << 31;
const Y: u32 = 1 << 30;
const DIAGONAL: u32 = 1 << 29;

pub(crate) fn encode(cells: &[u32], compression: &str) -> String {
    let bytes: Vec<_> = cells.iter().flat_map(|cell| cell.to_le_bytes()).collect();
    let mut packed = Vec::new();
    match compression {
        "zlib" => ZlibEncoder::new(&mut packed, Compression::fast())
            .write_all(&bytes)
            .unwrap(),
        "gzip" => GzEncoder::new(&mut packed, Compression::fast())
            .write_all(&bytes)
            .unwrap(),
        "zstd" => packed = compress_to_vec(&bytes[..], CompressionLevel::Fastest),
        _ => packed = bytes,
    }
    STANDARD.encode(packed)
}

fn json_map(width: u32, tilesets: serde_json::Value, layers: serde_json::Value) -> String {
    let map = json!({"orientation": "orthogonal", "width": width, "height": 1, "tilewidth": 4,
        "tileheight": 4, "tilesets": tilesets, "layers": layers});
    map.to_string()
}

fn alpha(content: &str) -> Level {
    load_with(content, &Options::default().with_shape(TileShape::Alpha)).unwrap()
}

fn tight(level: &Level) -> (Rect, String) {
    let bounds = level.solid().bounds().unwrap();
    (bounds, picture_of(level.solid(), bounds))
}

#[test]
fn every_encoding_gives_the_same_cells() {
    // The last is empty but for a flag.
    let cells = [1, 0, 2 | X | 1 << 28, Y];
    let xml = |data: String| {
        map(
            4,
            &format!(
                r#"{}<layer name="a"><data {data}</data></layer>"#,
                tileset("")
            ),
        )
    };
    let mut maps = vec![
        xml(format!(
            "encoding=\"csv\">\r\n1, 0,\r\n{},{Y}\r\n",
            cells[2]
        )),
        xml(format!(
            r#"><tile gid="1"/><tile/><tile gid="{}"/><tile gid="0"/>"#,
            cells[2]
        )),
        json_map(4, json!([]), json!([{"type": "tilelayer", "data": cells}])),
        json_map(
            4,
            json!([]),
            json!([{"type": "tilelayer", "data": cells.map(u32::cast_signed)}]),
        ),
    ];
    let gzip = encode(&cells, "gzip");
    maps.push(xml(format!(
        r#"encoding="base64" compression="zlib">{gzip}"#
    )));
    maps.push(json_map(
        4,
        json!([]),
        json!([{"type": "tilelayer", "data": cells.map(f64::from)}]),
    ));
    for compression in ["", "zlib", "gzip", "zstd"] {
        let data = encode(&cells, compression);
        maps.push(xml(format!(
            "encoding=\"base64\" compression=\"{compression}\">\n  {data}\n "
        )));
        let layer = json!({"type": "tilelayer", "encoding": "base64", "compression": compression, "data": data});
        maps.push(json_map(4, json!([]), json!([layer])).replace('/', "\\/"));
    }
    for content in maps {
        assert_eq!(roles(&load(&content)), "#.#.", "{content}");
        assert_eq!(
            roles(&load(format!(
                "\u{feff}\n{}",
                content.replace("<?xml version=\"1.0\"?>", "")
            ))),
            "#.#."
        );
    }
}

#[test]
fn flips_go_diagonally_first_for_images_and_shapes() {
    let shaped = r#"<tile id="0"><objectgroup><object><polygon points="0,0 3,0 3,1 1,1 1,2 0,2"/>
        </object></objectgroup></tile>"#;
    for (flags, pixels) in [
        (0, "###. #... .... ...."),
        (X, ".### ...# .... ...."),
        (Y, ".... .... #... ###."),
        (X | Y, ".... .... ...# .###"),
        (DIAGONAL, "##.. #... #... ...."),
        (DIAGONAL | X, "..## ...# ...# ...."),
        (DIAGONAL | Y, ".... #... #... ##.."),
        (DIAGONAL | X | Y, ".... ...# ...# ..##"),
    ] {
        let content = map(
            1,
            &(tileset(shaped) + &layer("Ground", &(1 | flags).to_string())),
        );
        assert_eq!(picture(alpha(&content).solid()), pixels);
        assert_eq!(picture(load(&content).solid()), pixels);
    }
}

#[test]
fn a_big_tile_sits_on_the_bottom_left_with_its_offset_unflipped() {
    let collection = |attributes: &str, gid: u32| {
        let tileset = format!(
            r#"<tileset firstgid="1" tilewidth="9" tileheight="9" {attributes}><tileoffset x="1" y="2"/>
            <tile id="7" x="8" y="0" width="8" height="2"><image source="sheet.png" width="32" height="4"/></tile>
            </tileset>"#
        );
        alpha(&map(1, &(tileset + &layer("Ground", &gid.to_string()))))
    };
    let bounds = |attributes, gid| collection(attributes, gid).solid().bounds().unwrap();
    assert_eq!(bounds("", 8), Rect::new(1, 4, 8, 2));
    assert_eq!(bounds("", 8 | X), Rect::new(1, 4, 8, 2));
    assert_eq!(bounds("", 8 | DIAGONAL), Rect::new(1, -2, 2, 8));
    assert_eq!(bounds(r#"tilerendersize="grid""#, 8).height, 4);
    assert_eq!(
        bounds(r#"tilerendersize="grid" fillmode="preserve-aspect-fit""#, 8).height,
        1
    );

    let level = collection("", 8);
    assert_eq!(
        (level.bounds(), level.solid().frame()),
        (Rect::new(0, 0, 4, 4), Rect::new(0, 0, 9, 6))
    );
}

#[test]
fn margin_spacing_and_the_transparent_colour() {
    let tileset = r#"<tileset firstgid="1" tilewidth="2" tileheight="1" margin="1" spacing="1">
        <image source="a.png" trans="ff00ff"/></tileset>"#;
    let content = map(1, &(tileset.to_owned() + &layer("Ground", "4")));
    let image = image("....... ....... ....... ....m#.");
    let options = Options::default().with_shape(TileShape::Alpha);
    let level = load_files(&[("m", content.as_bytes()), ("a.png", &image)], &options).unwrap();
    assert_eq!(level.solid().bounds(), Some(Rect::new(1, 3, 1, 1)));
}

#[test]
fn offsets_add_up_and_chunks_can_be_negative() {
    let content = map(
        9,
        r#"<group offsetx="0.4" offsety="10"><group offsetx="0.4">
        <layer name="Ground" offsety="-3"><data encoding="csv">
        <chunk x="-3" y="-1" width="3" height="1">0,1,1</chunk></data></layer>
        <layer name="Empty"><data encoding="csv"/></layer></group></group>"#,
    );
    let level = load(content.replace(
        "<map",
        r#"<!DOCTYPE map SYSTEM "map.dtd"><map infinite="1""#,
    ));
    assert_eq!(level.bounds(), Rect::new(-7, 3, 8, 4));
    assert_eq!(level.solid().bounds(), Some(level.bounds()));
}

#[test]
fn object_outlines() {
    for (object, (x, y), pixels) in [
        (r#"x="0.6" y="1.4" width="2" height="1">"#, (1, 1), "##"),
        (r#"width="3" height="1" rotation="90">"#, (-1, 0), "# # #"),
        (
            r#"width="4" height="4"><ellipse/>"#,
            (0, 0),
            ".##. #### #### .##.",
        ),
        (
            r#"width="7" height="4"><capsule/>"#,
            (0, 0),
            ".#####. ####### ####### .#####.",
        ),
        (
            r#"><polygon points="0,0 3,0 3,2 2,2 2,1 1,1 1,2 0,2"/>"#,
            (0, 0),
            "### #.#",
        ),
        (r#"y="2"><polyline points="0,0 3,0"/>"#, (0, 2), "###"),
        (r#"y="2" width="3">"#, (0, 2), "###"),
        (
            r#"><polyline points="0,0 0,2 4,2"/>"#,
            (0, 0),
            "#... #... ####",
        ),
        (
            r#"x="0.5" y="0.5"><polyline points="0,2 0,0 3,0"/>"#,
            (1, 1),
            "### #..",
        ),
        (r#"><polyline points="0,3 3,0"/>"#, (0, 0), "..# .#. #.."),
    ] {
        let (bounds, found) = tight(&load(map(
            1,
            &objects("Collision", &format!("<object {object}</object>")),
        )));
        assert_eq!(
            ((bounds.x, bounds.y), found.as_str()),
            ((x, y), pixels),
            "{object}"
        );
    }
}

#[test]
fn tile_objects_anchor_scale_and_rotate() {
    for (alignment, object, bounds) in [
        ("unspecified", r#"gid="3""#, Rect::new(20, 16, 4, 4)),
        (
            "bottomleft",
            r#"gid="3" width="8" height="2" rotation="90""#,
            Rect::new(20, 20, 2, 8),
        ),
        (
            "center",
            r#"gid="3" width="3" height="1""#,
            Rect::new(19, 20, 3, 1),
        ),
        (
            "topleft",
            r#"gid="3" width="8" height="2""#,
            Rect::new(20, 20, 8, 2),
        ),
        (
            "center",
            r#"gid="3" width="8" height="2""#,
            Rect::new(16, 19, 8, 2),
        ),
        (
            "right",
            r#"gid="2147483649" width="8" height="8""#,
            Rect::new(14, 16, 6, 4),
        ),
    ] {
        let tileset =
            tileset("").replace("name=", &format!("objectalignment=\"{alignment}\" name="));
        let content = map(
            1,
            &(tileset + &objects("Ground", &format!(r#"<object x="20" y="20" {object}/>"#))),
        );
        assert_eq!(
            alpha(&content).solid().bounds(),
            Some(bounds),
            "{alignment}"
        );
    }
}

#[test]
fn templates_and_tilesets_have_their_own_folders_and_ids() {
    let content = json_map(
        1,
        json!([]),
        json!([{"type": "objectgroup", "name": "Collision", "objects": [
            {"id": 5, "template": "..\\things\\crate.TX", "x": 0, "y": 4, "properties": [{"name": "a", "value": 1}]},
            {"id": 6, "template": "../things/./crate.TX", "x": 8, "y": 4, "name": "other"},
        ]}]),
    );
    let template = format!(
        r#"<template><tileset firstgid="10" source="../art/set.json"/>
        <object name="crate" gid="10">{}</object></template>"#,
        properties("a:int=2 b:int=2")
    );
    let tiles = tileset(&format!(
        r#"<tile id="0" class="box">{}</tile>"#,
        properties("b:int=3 c:int=3")
    ));
    let files: Files = &[
        ("game/maps/one.tmj", content.as_bytes()),
        ("game/things/crate.TX", template.as_bytes()),
        ("game/art/set.json", tiles.as_bytes()),
        ("game/art/sheet.png", &sheet()),
    ];
    let level = load_files(files, &Options::default()).unwrap();
    assert_eq!(
        picture(level.solid()),
        "###.....###. #.......#... ............ ............"
    );
    assert_eq!(
        level.files(),
        files
            .iter()
            .map(|(name, _)| PathBuf::from(name))
            .collect::<Vec<_>>()
    );
    let [first, second] = level.objects() else {
        panic!()
    };
    assert_eq!(
        [&first.id, &first.name, &first.class, &second.name],
        ["5", "crate", "box", "other"]
    );
    let values: Vec<_> = first
        .properties
        .iter()
        .map(|(_, value)| value.clone())
        .collect();
    assert_eq!(values, [1.0, 2.0, 3.0].map(Value::Number));

    // A caller that fetches asynchronously is told each file in turn.
    for fetched in 1..files.len() {
        let error = load_files(&files[..fetched], &Options::default()).unwrap_err();
        assert_eq!(error.unread_files(), [Path::new(files[fetched].0)]);
        assert!(error.to_string().contains(files[fetched].0), "{error}");
    }
}

#[test]
fn old_json_has_objects_where_new_has_lists() {
    let tileset = json!({"firstgid": 1, "tilewidth": 4, "tileheight": 4, "image": "absent.png",
        "tiles": {"1": {"type": "oneway"}}, "tileproperties": {"0": {"collides": "true"}}});
    let layer =
        json!({"type": "tilelayer", "name": "x", "data": [1, 2, 3], "properties": {"solid": true}});
    assert_eq!(
        roles(&load(json_map(3, json!([tileset]), json!([layer])))),
        "#-#"
    );
}

#[test]
fn both_formats_give_the_same_objects() {
    let xml = map(
        1,
        &(layer("a", "1")
            + r#"<objectgroup name="Cast" offsetx="10">
        <object id="1" name="bat" type="enemy" x="1" y="2" width="3" height="4"><properties>
         <property name="words">two
lines</property>
         <property name="route" type="object" value="2"/><property name="none" type="object" value="0"/>
         <property name="stats" type="class"><properties><property name="hp" type="int" value="3"/></properties></property>
         <property name="loot" type="list"><item type="bool" value="true"/><item type="float" value="0.5"/></property>
        </properties></object>
        <object id="2" x="5" y="5"><polyline points="0,0 2,-1"/></object></objectgroup>"#),
    );
    let json = json_map(
        1,
        json!([]),
        json!([{"type": "tilelayer", "data": [1]},
        {"type": "objectgroup", "name": "Cast", "offsetx": 10, "objects": [
        {"id": 1, "name": "bat", "class": "enemy", "x": 1, "y": 2, "width": 3, "height": 4, "properties": [
            {"name": "words", "type": "string", "value": "two\nlines"},
            {"name": "route", "type": "object", "value": 2}, {"name": "none", "type": "object", "value": 0},
            {"name": "stats", "type": "class", "value": {"hp": 3}},
            {"name": "loot", "type": "list", "value": [{"type": "bool", "value": true}, {"type": "float", "value": 0.5}]}]},
        {"id": 2, "x": 5, "y": 5, "polyline": [{"x": 0, "y": 0}, {"x": 2, "y": -1}]}]}]),
    );
    let level = load(xml);
    assert_eq!(level.objects(), load(json).objects());

    let bat = &level.objects()[0];
    assert_eq!(
        (bat.layer.as_str(), bat.bounds),
        ("Cast", Rect::new(11, 2, 3, 4))
    );
    assert_eq!(bat.path, [Point::new(15, 5), Point::new(17, 4)]);
    assert_eq!(
        bat.properties.get("words"),
        Some(&Value::Text("two\nlines".into()))
    );
    assert_eq!(
        bat.properties.get("route"),
        Some(&Value::Object("2".into()))
    );
    assert_eq!(
        bat.properties.get("loot"),
        Some(&Value::List(vec![Value::Bool(true), Value::Number(0.5)]))
    );
    assert_eq!(bat.properties.get("none"), None);
}

#[test]
fn an_image_layer_can_be_the_collision() {
    let content = map(
        1,
        r#"<imagelayer name="Collision" offsetx="2"><image source="a.png"/></imagelayer>"#,
    );
    let level = load_files(
        &[("m", content.as_bytes()), ("a.png", &image(".# ##"))],
        &Options::default(),
    );
    assert_eq!(
        tight(&level.unwrap()),
        (Rect::new(2, 0, 2, 2), ".# ##".to_owned())
    );
}

#[test]
fn scale_multiplies_everything() {
    let cast = objects(
        "Cast",
        r#"<object name="player" x="1" y="1" width="2" height="2"/>"#,
    );
    let content = map(2, &(tileset("") + &layer("Collision", "0,1") + &cast));
    let level = load_with(content, &Options::default().with_scale(3)).unwrap();
    assert_eq!(
        (level.bounds(), level.tile_size()),
        (Rect::new(0, 0, 24, 12), Some(12))
    );
    assert_eq!(
        (level.solid().bounds(), level.solid().pixel_count()),
        (Some(Rect::new(12, 0, 9, 6)), 36)
    );
    assert_eq!(level.spawn(), Some(Point::new(6, 9)));
}
