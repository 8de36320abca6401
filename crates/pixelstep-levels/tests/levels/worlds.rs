//! Many levels at once: projects, worlds, and files that come one by one.

use std::io::ErrorKind::NotFound;

use pixelstep::{Collider, Point, Rect, Shape, Side, World};
use pixelstep_levels::{Downloads, Error, ErrorKind, Level, Options, Project};
use serde_json::{Value as Json, json};

use crate::ldtk::{definitions, entities, grid, level};
use crate::support::*;

fn read(files: Files, options: &Options) -> Result<Project, Error> {
    Project::read(files[0].0, options, |path| {
        Ok(files
            .iter()
            .find(|(name, _)| path == *name)
            .ok_or(NotFound)?
            .1
            .to_vec())
    })
}

/// Levels of 16 x 4 px: two side by side, one under the second, a title and a cellar behind it.
fn ldtk(layout: &str) -> String {
    let placed = |name, [x, y, depth]: [i32; 3], layers: &[Json]| {
        let mut level = level(name, layers);
        (level["worldX"], level["worldY"], level["worldDepth"]) =
            (x.into(), y.into(), depth.into());
        level
    };
    let to = json!([{"__identifier": "to", "__value": {"entityIid": "h", "levelIid": "id-East"}}]);
    let door = entities(
        json!([{"__identifier": "Door", "iid": "d", "px": [-100, 0], "fieldInstances": to}]),
    );
    let hero = entities(json!([{"__identifier": "Hero", "iid": "h", "px": [-96, 0]}]));
    let mut west = placed("West", [-16, 8, 0], &[door, grid("Any", &[1, 0, 0, 1])]);
    west["fieldInstances"] = json!([{"__identifier": "music", "__value": "wind"}]);
    let levels = [
        west,
        placed("East", [0, 8, 0], &[hero, grid("Any", &[1, 0, 2, 0])]),
        placed("Pit", [0, 12, 0], &[grid("Any", &[0, 1, 0, 0])]),
        placed("Title", [99, 99, 0], &[]),
        placed("Cellar", [0, 12, -1], &[grid("Any", &[1; 4])]),
    ];
    json!({"defs": definitions(&["rock", "lava"]), "worldLayout": layout, "levels": levels})
        .to_string()
}

fn sides(level: &Level) -> Vec<(&str, Option<Side>)> {
    (level
        .neighbours()
        .iter()
        .map(|next| (&*next.name, next.side)))
    .collect()
}

#[test]
fn each_level_has_its_place_neighbours_and_fields() {
    let content = ldtk("Free");
    let project = read(
        &[("a", content.as_bytes())],
        &Options::default().with_scale(2),
    )
    .unwrap();
    let [west, east, pit, _] = project.levels() else {
        panic!()
    };
    assert_eq!(west.world_position(), Point::new(-32, 16));
    assert_eq!(
        sides(west),
        [("East", Some(Side::Right)), ("Pit", None)],
        "the cellar is at another depth"
    );
    assert_eq!(
        sides(east)[..2],
        [("West", Some(Side::Left)), ("Pit", Some(Side::Bottom))]
    );
    assert_eq!(sides(pit)[1..], [("East", Some(Side::Top))]);
    assert_eq!(
        west.properties().get("music").unwrap().as_str(),
        Some("wind")
    );
    let to = &west.objects()[0].references[0];
    assert_eq!(project.level(&to.level).unwrap().objects()[0].id, to.object);
    let left_out = project.left_out().map(|(name, error)| (name, error.kind()));
    assert_eq!(
        Vec::from_iter(left_out),
        [("Title", ErrorKind::NoCollision)]
    );

    let alone = load_with(
        &content,
        &Options::default().with_scale(2).with_level("East"),
    )
    .unwrap();
    assert_eq!(
        (alone.solid(), sides(&alone), alone.choices()),
        (east.solid(), sides(east), east.choices())
    );
    let row = load_with(
        ldtk("LinearHorizontal"),
        &Options::default().with_level("Pit"),
    )
    .unwrap();
    assert_eq!(row.world_position(), Point::new(32, 0));
}

#[test]
fn a_selector_need_match_in_only_one_level() {
    let content = ldtk("Free");
    let with = |text: &str| {
        read(
            &[("a", content.as_bytes())],
            &Options::default().with_sensor("exit", text.parse().unwrap()),
        )
    };
    assert_eq!(with("class:Door").unwrap().levels().len(), 4);
    assert_eq!(with("class:Gate").unwrap_err().kind(), ErrorKind::NoMatch);
}

#[test]
fn a_level_goes_into_a_world_at_an_offset_and_out_again() {
    let level = Level::from_text("H-\n##").unwrap();
    let mut world = World::new();
    let body = world
        .add(Collider::body(Shape::rect(2, 2).unwrap()).at((101, -60)))
        .unwrap();
    let ids = level.add_at(&mut world, (100, -50)).unwrap();
    let moved = world.move_body(body, (0, 30)).unwrap();
    assert_eq!(
        (moved.position, moved.floor),
        (Point::new(101, -44), Some(ids.solid))
    );
    world.remove(ids.parts[1]).unwrap();
    ids.remove_from(&mut world);
    assert_eq!(world.colliders().count(), 1);
    assert!(level.add_at(&mut world, (i32::MAX, 0)).is_err());
    assert_eq!(world.colliders().count(), 1);
}

#[test]
fn a_whole_world_is_the_levels_at_one_depth() {
    let whole = Options::default().with_whole_world(true);
    let level = load_with(ldtk("Free"), &whole).unwrap();
    assert_eq!(level.bounds(), Rect::new(-16, 8, 32, 8));
    assert_eq!(
        picture_of(level.solid(), Rect::new(-16, 11, 24, 2)),
        "####........########.... ....................####"
    );
    assert_eq!(
        sensors(&level)[0].shape().bounds(),
        Some(Rect::new(8, 8, 4, 4))
    );
    assert_eq!(
        (level.spawn(), level.objects()[0].bounds.x),
        (Some(Point::new(6, 12)), -16)
    );
    assert_warns(&level, &["\"Title\" is left out"]);
    assert_eq!(
        counts(&load_with(ldtk("Free"), &whole.clone().with_level("Cellar")).unwrap()),
        [64, 0]
    );
    assert_refused(load_with("#", &whole), &["can be joined"]);
}

fn room() -> String {
    let lift = format!(
        r#"<object id="1" type="moving_platform" width="4" height="1">{}</object>"#,
        properties("path:object=2")
    );
    let cast = objects(
        "a",
        &(lift + r#"<object id="2"><polyline points="0,0 0,3"/></object>"#),
    );
    map(
        2,
        &(properties("dark:bool=true")
            + r#"<tileset firstgid="1" source="../t.tsx"/>"#
            + &layer("Ground", "3,0")
            + &cast),
    )
}

#[test]
fn a_tiled_world_places_its_maps() {
    let world = |x: i32| {
        let maps = json!([{"fileName": "rooms\\a.tmx"}, {"fileName": "rooms/a.tmx", "x": x, "width": 8, "height": 4}]);
        json!({"type": "world", "maps": maps}).to_string()
    };
    let (near, far, room, tiles) = (world(8), world(70_000), room(), tileset(""));
    let files: Files = &[
        ("g.world", near.as_bytes()),
        ("rooms/a.tmx", room.as_bytes()),
        ("t.tsx", tiles.as_bytes()),
    ];
    let project = read(files, &Options::default()).unwrap();
    let first = &project.levels()[0];
    assert_eq!(sides(first), [("rooms/a.tmx (2)", Some(Side::Right))]);
    assert_eq!(
        first.properties().get("dark").unwrap().as_bool(),
        Some(true)
    );
    assert_eq!(first.files().len(), 3);
    assert_eq!(
        load_files(files, &Options::default().with_level("a"))
            .unwrap()
            .name(),
        "rooms/a.tmx"
    );

    let whole = Options::default().with_whole_world(true);
    let level = load_files(files, &whole).unwrap();
    assert_eq!(roles(&level), "#.#.");
    assert_eq!(
        level.platforms()[1].route.points(),
        [Point::new(8, 0), Point::new(8, 3)]
    );
    let [.., lift, path] = level.objects() else {
        panic!()
    };
    assert_eq!(
        lift.properties.get("path").unwrap().as_object(),
        Some("rooms/a.tmx (2)#2")
    );
    assert_eq!(
        (&*path.id, &path.id),
        ("rooms/a.tmx (2)#2", &lift.references[0].object)
    );

    assert_refused(
        load_files(&files[..1], &whole),
        &["cannot read the map rooms/a.tmx"],
    );
    assert_refused(
        load_files(&[("g", far.as_bytes()), files[1], files[2]], &whole),
        &["65536 px a side"],
    );
    refused(r#"{"type": "world", "maps": []}"#, &["no maps"]);
    let many = json!({"maps": vec![json!({"fileName": "a", "width": 1, "height": 1}); 4097]});
    refused(many.to_string(), &["limit of 4096 maps"]);
}

#[test]
fn downloads_take_a_round_for_each_depth_and_not_for_each_file() {
    let tilesets =
        (0..5).map(|n| format!(r#"<tileset firstgid="{}" source="{n}/t.tsx"/>"#, 10 * n + 1));
    let templates = (0..5).map(|n| format!(r#"<object template="{n}.tx"/>"#));
    let content = tilesets.collect::<String>()
        + &layer("Collision", "3,13,23,33,43")
        + &objects("a", &templates.collect::<String>());
    let (mut downloads, mut rounds) = (Downloads::default(), Vec::new());
    let level = loop {
        let error = match downloads.level("m.tmx", &Options::default()) {
            Ok(level) => break level,
            Err(error) => error,
        };
        assert_eq!(error.kind(), ErrorKind::Pending, "{error}");
        rounds.push(error.unread_files().len());
        for path in error.unread_files() {
            let file = match path.extension().unwrap().to_str().unwrap() {
                "tmx" => map(5, &content).into_bytes(),
                "tsx" => tileset("").into_bytes(),
                "tx" => br#"<template><object name="coin"/></template>"#.to_vec(),
                _ => sheet(),
            };
            downloads.insert(path, Ok(file));
        }
    };
    assert_eq!((rounds, roles(&level).as_str()), (vec![1, 10, 5], "#####"));
    assert_eq!(level.objects()[4].name, "coin");
    assert_warns(&level, &[]);
}

#[test]
fn a_pattern_places_the_maps_whose_names_match() {
    let world = |regexp| {
        json!({"patterns": [{"regexp": regexp, "multiplierX": 4, "multiplierY": 4, "offsetY": -4}]})
            .to_string()
    };
    let load = |regexp| {
        let mut files = Downloads::default();
        files.insert("w/g.world", Ok(world(regexp).into()));
        for name in ["w/r-1_0.tmx", "w/r1_1.tmx", "w/other.tmx", "r0_0.tmx"] {
            files.insert(name, Ok(map(1, &layer("Ground", "1")).into()));
        }
        files.level("w/g.world", &Options::default().with_whole_world(true))
    };
    let level = load(r"r(-?\d+)_(\d+)\.tmx").unwrap();
    assert_eq!(
        (level.bounds(), counts(&level)),
        (Rect::new(-4, -4, 12, 8), [32, 0])
    );
    assert_refused(load("r(.)"), &["two groups"]);
    assert_refused(load("(("), &["bad regexp"]);
    refused(world("(a)(b)"), &["use Level::open or Downloads"]);
}

fn cell() -> Result<Vec<u8>, String> {
    Ok(map(1, &rectangles("Ground", &[[0, 0, 4, 4]])).into())
}

#[test]
fn a_world_can_have_as_many_maps_as_the_limit_says() {
    let world = |count: u32| {
        let map = |n| json!({"fileName": format!("{n}.tmx"), "x": n % 64 * 4, "y": n / 64 * 4});
        let world = json!({"maps": Vec::from_iter((0..count).map(map))}).to_string();
        Level::read(
            "a.world",
            &Options::default().with_whole_world(true),
            |path| {
                Ok(if path.ends_with("a.world") {
                    world.clone().into()
                } else {
                    cell().unwrap()
                })
            },
        )
    };
    assert_eq!(world(4096).unwrap().solid().pixel_count(), 4096 * 16);
    assert_refused(world(4097), &["limit of 4096 maps"]);
}

#[test]
fn a_pattern_finds_maps_and_not_their_backups_or_else_says_so() {
    let world = json!({
        "maps": [{"fileName": "start.tmx", "x": -4}],
        "patterns": [{"regexp": r"r(\d)_(\d)\.tmx", "multiplierX": 4}],
    });
    let mut files = Downloads::default();
    files.insert("a.world", Ok(world.to_string().into()));
    files.insert("start.tmx", cell());
    let options = Options::default().with_whole_world(true);
    assert_refused(
        files.level("a.world", &options),
        &["no such file has been given"],
    );

    let beside = ["r0_0.tmx", "r0_0.tmx.meta", "r1_0.tmx~", "r1_0.tmx.bak"];
    files.insert_listing("", beside.map(Into::into));
    let error = files.level("a.world", &options).unwrap_err();
    assert_eq!(error.unread_files(), [std::path::Path::new("r0_0.tmx")]);
    files.insert("r0_0.tmx", cell());
    let level = files.level("a.world", &options).unwrap();
    assert_eq!(level.level_names(), ["start.tmx", "r0_0.tmx"]);
}
