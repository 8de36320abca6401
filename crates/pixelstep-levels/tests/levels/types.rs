//! Tiled's classes, lists and templates, as Tiled itself resolves them.

use pixelstep::{Point, Rect};
use pixelstep_levels::{Level, Options, Value};
use serde_json::{Value as Json, json};

use crate::rules::tile;
use crate::support::*;

fn with_types(types: Json, map: &str) -> Level {
    let project = json!({ "propertyTypes": types }).to_string();
    let files = [("map", map.as_bytes()), ("project", project.as_bytes())];
    load_files(&files, &Options::default().with_tiled_project("project")).unwrap()
}

fn class(name: &str, uses: &[&str], one_way: bool) -> Json {
    let members = json!([{"name": "one_way", "type": "bool", "value": one_way}]);
    json!({"name": name, "type": "class", "useAs": uses, "members": members})
}

/// A JSON map with a floor, a path with the id 2, and `object`.
fn json_map(object: Json) -> String {
    let path = json!({"id": 2, "polyline": [{"x": 0, "y": 0}, {"x": 9, "y": 0}]});
    let layers = json!([
        {"type": "objectgroup", "name": "Things", "objects": [object, path]},
        {"type": "objectgroup", "name": "Ground", "objects": [{"y": 8, "width": 4, "height": 4}]},
    ]);
    json!({"orientation": "orthogonal", "width": 1, "height": 3, "tilewidth": 4, "tileheight": 4, "layers": layers})
        .to_string()
}

#[test]
fn an_objects_class_replaces_its_tiles_but_not_what_is_written_on_the_tile() {
    let uses = ["object", "tile"];
    let types = json!([class("Plank", &uses, true), class("Block", &uses, false)]);
    let tiles = tile(0, "Block", "")
        + &tile(1, "Plank", "")
        + &tile(2, "Block", &properties("one_way:bool=false"));
    let all = [(1, ""), (1, "Plank"), (2, ""), (2, "Block"), (3, "Plank")]
        .into_iter()
        .zip(0..);
    let all = all.map(|((gid, class), at)| {
        format!(
            r#"<object gid="{gid}" type="{class}" x="{}" y="4"/>"#,
            4 * at
        )
    });
    let content = map(
        5,
        &(tileset(&tiles) + &objects("Ground", &all.collect::<String>())),
    );
    assert_eq!(roles(&with_types(types, &content)), "#--##");
}

#[test]
fn a_class_applies_only_to_what_it_can_be_used_as() {
    let content = map(
        2,
        &(tileset(&tile(1, "Twin", "")) + &layer("Ground", "1,2")),
    );
    for (types, expected) in [
        (json!([class("Twin", &["tile"], true)]), "#-"),
        (json!([class("Twin", &["layer"], true)]), "##"),
        (
            json!([
                class("Twin", &["tile"], true),
                class("Twin", &["layer"], false)
            ]),
            "#-",
        ),
    ] {
        assert_eq!(roles(&with_types(types, &content)), expected);
    }
}

#[test]
fn a_path_and_a_speed_can_be_members_of_a_class_value() {
    let members = json!([{"name": "path", "type": "object", "value": 0}, {"name": "speed", "type": "float", "value": 2}]);
    let types =
        json!([{"name": "Motion", "type": "class", "useAs": ["property"], "members": members}]);
    let in_json = json_map(
        json!({"type": "moving_platform", "width": 4, "height": 4, "properties": [
        {"name": "motion", "type": "class", "propertytype": "Motion", "value": {"path": 2}}]}),
    );
    let things = format!(
        r#"<object type="moving_platform" width="4" height="4"><properties>
<property name="motion" type="class" propertytype="Motion">{}</property></properties></object>
<object id="2"><polyline points="0,0 9,0"/></object>"#,
        properties("path:object=2")
    );
    for content in [
        in_json,
        map(1, &(objects("Things", &things) + &layer("Ground", "1"))),
    ] {
        let level = with_types(types.clone(), &content);
        let route = &level.platforms()[0].route;
        assert_eq!(route.points(), [Point::new(0, 0), Point::new(9, 0)]);
        assert_eq!(route.speed(), 2.0);
        assert_eq!(level.objects()[0].references[0].object, "2");
    }
}

#[test]
fn the_items_of_a_list_have_their_custom_types() {
    let types =
        json!([{"name": "Loot", "type": "enum", "storageType": "int", "values": ["coin", "gem"]}]);
    let items = json!([{"type": "int", "propertytype": "Loot", "value": 1}, {"type": "object", "value": 2}]);
    let in_json = json_map(json!({"properties": [
        {"name": "drops", "type": "list", "value": items},
        {"name": "inner", "type": "class", "value": {"drops": items}},
    ]}));
    let list = r#"<property name="drops" type="list"><item type="int" propertytype="Loot" value="1"/><item type="object" value="2"/></property>"#;
    let object = format!(
        r#"<object width="4" height="4"><properties>{list}<property name="inner" type="class"><properties>{list}</properties></property></properties></object>"#
    );
    let expected = Value::List(vec![Value::Text("gem".into()), Value::Object("2".into())]);
    for content in [in_json, map(1, &objects("Ground", &object))] {
        let level = with_types(types.clone(), &content);
        let own = &level.objects()[0].properties;
        let inner = own.get("inner").unwrap().as_class().unwrap();
        assert_eq!([own.get("drops"), inner.get("drops")], [Some(&expected); 2]);
    }
}

#[test]
fn only_a_size_with_an_area_replaces_a_templates() {
    let template = br#"<template><object width="8" height="4"/></template>"#;
    for (size, [width, height]) in [
        ("", [8, 4]),
        (r#"width="2" height="3""#, [2, 3]),
        (r#"width="0" height="0""#, [8, 4]),
        (r#"width="2""#, [8, 4]),
    ] {
        let content = map(
            2,
            &objects("Ground", &format!(r#"<object template="t" {size}/>"#)),
        );
        let files = [("map", content.as_bytes()), ("t", template)];
        let level = load_files(&files, &Options::default()).unwrap();
        assert_eq!(
            level.solid().bounds(),
            Some(Rect::new(0, 0, width, height)),
            "{size}"
        );
    }
}
