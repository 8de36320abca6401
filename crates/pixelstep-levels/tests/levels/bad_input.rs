//! Damaged and oversized Tiled maps, and files that are no level at all.

use pixelstep_levels::{Level, Options, TileShape};

use crate::support::*;
use crate::tiled::encode;

#[test]
fn a_file_cut_anywhere_is_refused() {
    let xml = map(1, &(tileset("") + &layer("Ground", "1")));
    let json = crate::ldtk::project(&["wall"], &[crate::ldtk::grid("Any", &[1])]);
    for content in [xml, json] {
        load(&content);
        for length in 30..content.len() {
            refused(&content[..length], &["level: line "]);
        }
        refused(&content[..content.len() - 7], &["truncated"]);
    }
}

#[test]
fn the_file_the_place_and_the_cause_are_named() {
    let good = map(2, &layer("Ground", "1,1"));
    let data = |attributes: &str, text: &str| {
        good.replace(r#"encoding="csv">1,1"#, &format!("{attributes}>{text}"))
    };
    let base64 = r#"encoding="base64""#;
    let zlib = r#"encoding="base64" compression="zlib""#;
    for (content, cause) in [
        (
            good.replace("1,1", "1"),
            "expected 2 x 1 = 2 cells, but the data has 1",
        ),
        (
            good.replace("1,1", "1,1,1"),
            "expected 2 x 1 = 2 cells, but the data has more",
        ),
        (good.replace("1,1", "1,x"), r#"cell (1, 0) is "x""#),
        (data("", ""), "expected 2 x 1 = 2 cells, but the data has 0"),
        (data(base64, "!"), "bad base64"),
        (
            data(base64, "AAAAAAAA"),
            "bad base64 data: it ends in the middle of a cell",
        ),
        (data(zlib, &encode(&[1, 1], "")), "bad zlib data"),
        (
            data(zlib, &encode(&[0; 100_000], "zlib")),
            "expected 2 x 1 = 2 cells, but the data has more",
        ),
        (data(r#"encoding="hex""#, ""), r#"unknown encoding "hex""#),
        (
            data(&zlib.replace("zlib", "lzma"), ""),
            r#"unknown compression "lzma""#,
        ),
    ] {
        refused(
            content,
            &[&format!(
                r#"level: line 3, column 1: layer "Ground": {cause}"#
            )],
        );
    }
    refused(
        good.replace("orthogonal", "isometric"),
        &["level: line 2", "\"isometric\"", "orthogonal"],
    );
    refused(
        good.replace("tilewidth=\"4\"", "tilewidth=\"0\""),
        &["line 2", "tilewidth is 0"],
    );
    refused(
        good.replace("height=\"1\"", "height=\"-1\""),
        &["line 2", "height is \"-1\""],
    );
    refused(
        map(1, &objects("a", r#"<object x="NaN"/>"#)),
        &["line 3", "x is \"NaN\""],
    );
    refused(
        map(1, &objects("a", r#"<object id="4" x="1e30"/>"#)),
        &[r#"layer "a": object "4""#, "limit"],
    );
    refused(
        map(
            1,
            &objects("a", r#"<object><polygon points="1;2"/></object>"#),
        ),
        &["line 3", "1;2"],
    );
    refused(
        map(1, r#"<tileset source="gone&#10;.tsx"/>"#),
        &["level: line 3", "tileset gone\\n.tsx"],
    );
}

#[test]
fn a_fault_in_another_file_names_that_file() {
    let content = map(
        1,
        &(r#"<tileset source="a.tsx"/>"#.to_owned() + &layer("Collision", "1")),
    );
    let with = |tiles: &str, image: &[u8], shape| {
        let files: Files = &[
            ("m", content.as_bytes()),
            ("a.tsx", tiles.as_bytes()),
            ("sheet.png", image),
        ];
        load_files(files, &Options::default().with_shape(shape))
    };
    let auto = TileShape::Auto;
    assert_refused(
        with("<tileset/>", b"", auto),
        &["a.tsx: line 1, column 1: tilewidth is missing"],
    );
    assert_refused(
        with(&content, b"", auto),
        &["a.tsx: line 2", "not a Tiled tileset"],
    );
    assert_refused(
        with(&tileset(""), &sheet()[..50], auto),
        &["sheet.png: the PNG is truncated"],
    );
    assert_refused(
        with(&tileset(""), b"GIF89a", TileShape::Alpha),
        &["sheet.png is not a PNG"],
    );
    let level = with(&tileset(""), b"GIF89a", auto).unwrap();
    assert_eq!(
        (level.solid().pixel_count(), level.warnings().len()),
        (16, 1)
    );
}

#[test]
fn what_is_not_a_level_is_called_what_it_is() {
    refused(tileset(""), &["a Tiled tileset, not a map"]);
    refused(
        r#"{"name": "package"}"#,
        &["neither a Tiled map nor an LDtk project"],
    );
    refused(b"GIF89a\0\0", &["not a Tiled map, an LDtk project"]);
    assert_refused(
        load_files(&[("a.PNG", b"JFIF")], &Options::default()),
        &["a.PNG: the file is not a PNG"],
    );
    let folder = env!("CARGO_MANIFEST_DIR");
    assert_refused(
        Level::open(folder, &Options::default()),
        &[folder, "directory"],
    );
    assert_refused(
        Level::open("no/such.tmx", &Options::default()),
        &["no/such.tmx: cannot read"],
    );
}

#[test]
fn cycles_are_refused() {
    let template = |name| format!(r#"<template><object template="{name}"/></template>"#);
    let content = map(1, &objects("a", r#"<object template="a.tx"/>"#));
    let (a, b) = (template("b.tx"), template("./a.tx"));
    let files: Files = &[
        ("m", content.as_bytes()),
        ("a.tx", a.as_bytes()),
        ("b.tx", b.as_bytes()),
    ];
    assert_refused(
        load_files(files, &Options::default()),
        &["b.tx: line 1", "cycle", "a.tx"],
    );

    // Each turn has a new path, as it would through a symbolic link.
    let endless = Level::read("m", &Options::default(), |path| {
        Ok(if path == "m" {
            content.clone()
        } else {
            template("x/a.tx")
        }
        .into_bytes())
    });
    assert_refused(endless, &["files are nested over the limit of 16"]);
}

#[test]
fn every_limit_is_refused_by_name() {
    let nest = |open: &str, close: &str, depth| open.repeat(depth) + &close.repeat(depth);
    let many = |object: &str, count| map(1, &objects("Ground", &object.repeat(count)));
    let list = |count| {
        (0..count)
            .map(|n| format!("p{n}=1"))
            .collect::<Vec<_>>()
            .join(" ")
    };
    let heavy_tile = tileset(&format!(
        r#"<tile id="0">{}</tile>"#,
        properties(&format!("a={}", "x".repeat(1 << 20)))
    ));
    let lines: String = (0..255)
        .map(|n| format!(r#"<object x="{}" height="65000"/>"#, n * 256))
        .collect();
    let attributes: String = (0..300).map(|n| format!(" a{n}=\"\"")).collect();
    for (content, limit) in [
        (map(1 << 30, ""), "65536 px a side"),
        (
            many(r#"<object x="70000" width="1" height="1"/>"#, 1),
            "65536 px a side",
        ),
        (
            map(1, r#"<layer width="4000000000" height="4000000000"/>"#),
            "16777216 cells",
        ),
        (
            map(1, &nest("<group>", "</group>", 10_000)),
            "groups are nested over the limit of 16",
        ),
        (
            map(
                1,
                &format!(
                    "<group>{}</group>",
                    nest(
                        r#"<properties><property type="class">"#,
                        "</property></properties>",
                        99
                    )
                ),
            ),
            "properties are nested",
        ),
        (
            format!(r#"{{"layers":{}}}"#, nest("[", "]", 10_000)),
            "limit of 128 deep",
        ),
        (
            format!("{{{}\"a\":1}}", "\"a\":1,".repeat(50_000)),
            "50000 items",
        ),
        (map(1, &"<a/>".repeat(500_000)), "500000 tags"),
        (map(1, &format!("<a{attributes}/>")), "256 attributes"),
        (
            map(1, "").replace("<map", r#"<!DOCTYPE map [<!ENTITY a "b">]><map"#),
            "entities",
        ),
        (
            many(&format!("<object>{}</object>", properties(&list(4097))), 1),
            "4096 properties",
        ),
        (
            map(
                1,
                &(heavy_tile + &objects("a", &r#"<object gid="1"/>"#.repeat(200))),
            ),
            "bytes of tiles, objects and properties",
        ),
        (
            many(r#"<object width="8000" height="8000"/>"#, 17),
            "pixels of painted area",
        ),
        (
            many(
                r#"<object width="60000" height="60000"><ellipse/></object>"#,
                1,
            ),
            "pixels of outlines",
        ),
        (many(&lines, 1), "65536 blocks"),
    ] {
        refused(content, &[limit]);
    }
    refused(vec![b'#'; (64 << 20) + 1], &["64 MiB"]);
}

#[test]
fn an_old_code_page_loads_with_a_warning() {
    let content = map(
        1,
        &(tileset("") + &layer("Ground", "1") + &layer("caf~", "0")),
    );
    let bytes: Vec<_> = content
        .bytes()
        .map(|byte| if byte == b'~' { 0xe9 } else { byte })
        .collect();
    assert_warns(&load(bytes), &["not UTF-8"]);
}

#[test]
fn what_is_just_within_a_limit_loads() {
    let floor = rectangles("Ground", &[[0, 0, 4, 4]]);
    let numbered = |count, each: &dyn Fn(u32) -> String| (0..count).map(each).collect::<Vec<_>>();
    let belt = |n| {
        format!(
            r#"<object width="1" height="1">{}</object>"#,
            properties(&format!("surface_speed:int={n}"))
        )
    };
    let many = properties(&numbered(4096, &|n| format!("p{n}=1")).join(" "));
    let nested = "<group>".repeat(16) + &floor + &"</group>".repeat(16);
    for content in [
        map(16_384, &rectangles("Ground", &[[0, 0, 65_536, 4]])),
        map(1, &(floor.clone() + &"<imagelayer/>".repeat(4095))),
        map(1, &objects("Ground", &numbered(257, &belt).concat())),
        map(1, &(many + &floor)),
        map(1, &nested),
        map(
            1,
            &(floor.clone() + &objects("Things", &r#"<object name="coin"/>"#.repeat(100_000))),
        ),
    ] {
        assert!(load(&content).solid().pixel_count() > 0);
    }
}
