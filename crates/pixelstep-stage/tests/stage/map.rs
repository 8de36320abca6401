//! Small Tiled maps, of 320x96 px in tiles of 8.

use pixelstep_levels::{Level, Project};
use pixelstep_stage::{Settings, Stage};

use crate::settings;

/// An object. `properties` is like `color=red key:object=7`.
pub(crate) fn object(
    id: u32,
    class: &str,
    [x, y, width, height]: [i32; 4],
    properties: &str,
) -> String {
    let property = |text: &str| {
        let (name, value) = text.split_once('=').unwrap();
        let (name, kind) = name.split_once(':').unwrap_or((name, "string"));
        format!(r#"<property name="{name}" type="{kind}" value="{value}"/>"#)
    };
    let properties: String = properties.split_whitespace().map(property).collect();
    format!(
        r#"<object id="{id}" class="{class}" x="{x}" y="{y}" width="{width}" height="{height}"><properties>{properties}</properties></object>"#
    )
}

/// A small thing on the floor.
pub(crate) fn item(id: u32, class: &str, x: i32, properties: &str) -> String {
    object(id, class, [x, 72, 8, 8], properties)
}

/// A thing as tall as the room.
pub(crate) fn door(id: u32, class: &str, x: i32, properties: &str) -> String {
    object(id, class, [x, 0, 8, 80], properties)
}

/// A lift of 24x4 that goes by `(dx, dy)` and back.
pub(crate) fn lift(id: u32, [x, y]: [i32; 2], [dx, dy]: [i32; 2], speed: f32) -> String {
    let path = id + 1000;
    object(
        id,
        "moving_platform",
        [x, y, 24, 4],
        &format!("path:object={path} speed:float={speed}"),
    ) + &format!(
        r#"<object id="{path}" x="{x}" y="{y}"><polyline points="0,0 {dx},{dy}"/></object>"#
    )
}

pub(crate) fn floor(from: i32, to: i32) -> String {
    object(900 + from as u32, "", [from, 80, to - from, 16], "")
}

pub(crate) const PLAYER: &str = r#"<object id="99" name="player" x="20" y="80"/>"#;

pub(crate) fn map(ground: &str, things: &str) -> String {
    format!(
        r#"<map orientation="orthogonal" width="40" height="12" tilewidth="8" tileheight="8">
<objectgroup name="collision">{ground}</objectgroup><objectgroup name="things">{things}</objectgroup></map>"#
    )
}

pub(crate) fn level(ground: &str, things: &str, settings: &Settings) -> Level {
    Level::read("yard.tmx", &settings.options(), |_| {
        Ok(map(ground, things).into())
    })
    .unwrap()
}

/// A level with its player at 20,80.
pub(crate) fn stage(ground: &str, things: &[String], tables: &str) -> Stage {
    let settings = settings(tables);
    Stage::new(
        &level(ground, &(things.concat() + PLAYER), &settings),
        &settings,
    )
    .unwrap()
}

/// The same, with a floor from end to end.
pub(crate) fn yard(things: &[String], tables: &str) -> Stage {
    stage(&floor(0, 320), things, tables)
}

/// Maps named `0`, `1` and so on, each at its place.
pub(crate) fn world(maps: &[([i32; 2], String)]) -> Vec<Level> {
    let entry = |(index, ([x, y], _)): (usize, &([i32; 2], String))| {
        format!(r#"{{"fileName":"{index}.tmx","x":{x},"y":{y},"width":320,"height":96}}"#)
    };
    let entries: Vec<_> = maps.iter().enumerate().map(entry).collect();
    let read = |path: &std::path::Path| {
        Ok(
            match path.file_stem().unwrap().to_str().unwrap().parse::<usize>() {
                Ok(index) => maps[index].1.clone().into(),
                Err(_) => format!(r#"{{"type":"world","maps":[{}]}}"#, entries.join(",")).into(),
            },
        )
    };
    let project = Project::read("all.world", &Default::default(), read).unwrap();
    assert_eq!(project.left_out().count(), 0);
    project.into_levels()
}

/// Rooms with floors, side by side, with these things in them. The first has the player.
pub(crate) fn row(things: &[String]) -> Vec<Level> {
    let room = |(index, things): (i32, &String)| {
        let player = if index == 0 { PLAYER } else { "" };
        (
            [320 * index, 0],
            map(&floor(0, 320), &format!("{things}{player}")),
        )
    };
    world(&Vec::from_iter((0..).zip(things).map(room)))
}
