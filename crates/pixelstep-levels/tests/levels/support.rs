//! Small levels in memory.

use std::io::ErrorKind;

use pixelstep::{Kind, Rect, Shape};
use pixelstep_levels::{Error, Level, Options, Part};

pub(crate) type Files<'a> = &'a [(&'a str, &'a [u8])];

/// Loads the first of `files`.
pub(crate) fn load_files(files: Files, options: &Options) -> Result<Level, Error> {
    Level::read(files[0].0, options, |path| {
        let file = files.iter().find(|(name, _)| path == *name);
        Ok(file.ok_or(ErrorKind::NotFound)?.1.to_vec())
    })
}

pub(crate) fn load_with(content: impl AsRef<[u8]>, options: &Options) -> Result<Level, Error> {
    load_files(
        &[("level", content.as_ref()), ("sheet.png", &sheet())],
        options,
    )
}

#[track_caller]
pub(crate) fn load(content: impl AsRef<[u8]>) -> Level {
    load_with(content, &Options::default()).unwrap()
}

#[track_caller]
pub(crate) fn assert_refused(result: Result<Level, Error>, words: &[&str]) {
    let message = result.expect_err(words[0]).to_string();
    assert!(
        words.iter().all(|word| message.contains(word)),
        "{message} lacks one of {words:?}"
    );
    assert!(!message.contains(char::is_control), "{message:?}");
}

#[track_caller]
pub(crate) fn refused(content: impl AsRef<[u8]>, words: &[&str]) {
    assert_refused(load_with(content, &Options::default()), words);
}

pub(crate) fn solid(selector: &str) -> Options {
    Options::default().with_solid(selector.parse().unwrap())
}

/// The pixels in `area`, with a space between rows.
pub(crate) fn picture_of(shape: &Shape, area: Rect) -> String {
    let row = |y| {
        (area.x..area.right())
            .map(|x| if shape.contains((x, y)) { '#' } else { '.' })
            .collect()
    };
    (area.y..area.bottom())
        .map(row)
        .collect::<Vec<String>>()
        .join(" ")
}

pub(crate) fn picture(shape: &Shape) -> String {
    picture_of(shape, shape.frame())
}

/// The role of each 4 px cell of the top row: `#`, `-`, a sensor's initial, or `.`.
pub(crate) fn roles(level: &Level) -> String {
    let role = |x| match sensors(level)
        .into_iter()
        .find(|sensor| sensor.shape().contains((x, 0)))
    {
        _ if level.solid().contains((x, 0)) => '#',
        _ if one_ways(level).iter().any(|shape| shape.contains((x, 0))) => '-',
        Some(sensor) => sensor.name().chars().next().unwrap(),
        None => '.',
    };
    (0..level.bounds().right()).step_by(4).map(role).collect()
}

pub(crate) fn png(
    width: u32,
    height: u32,
    data: &[u8],
    set_up: impl FnOnce(&mut png::Encoder<&mut Vec<u8>>),
) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, width, height);
    set_up(&mut encoder);
    encoder
        .write_header()
        .unwrap()
        .write_image_data(data)
        .unwrap();
    bytes
}

/// White, with `#` opaque, `+` faint and `.` clear; `m` is opaque magenta.
pub(crate) fn image(picture: &str) -> Vec<u8> {
    let rows: Vec<_> = picture.split(' ').collect();
    let pixels = rows
        .iter()
        .flat_map(|row| row.chars())
        .flat_map(|pixel| match pixel {
            '#' => [255; 4],
            '+' => [255, 255, 255, 100],
            'm' => [255, 0, 255, 255],
            _ => [0; 4],
        });
    let pixels: Vec<_> = pixels.collect();
    png(rows[0].len() as u32, rows.len() as u32, &pixels, |png| {
        png.set_color(png::ColorType::Rgba)
    })
}

/// Eight 4 px tiles. The first has no symmetry, and the second is faint.
pub(crate) fn sheet() -> Vec<u8> {
    let rows = ["###.++++", "#...++++", "....++++", "....++++"];
    image(&rows.map(|row| row.to_owned() + &"#".repeat(24)).join(" "))
}

/// A Tiled map of one row of 4 px tiles.
pub(crate) fn map(width: usize, content: &str) -> String {
    format!(
        r#"<?xml version="1.0"?>
<map orientation="orthogonal" width="{width}" height="1" tilewidth="4" tileheight="4">
{content}
</map>"#
    )
}

pub(crate) fn tileset(tiles: &str) -> String {
    format!(
        r#"<tileset firstgid="1" name="sheet" tilewidth="4" tileheight="4">
<image source="sheet.png" width="32" height="4"/>{tiles}</tileset>"#
    )
}

pub(crate) fn layer(name: &str, cells: &str) -> String {
    format!(r#"<layer name="{name}"><data encoding="csv">{cells}</data></layer>"#)
}

pub(crate) fn objects(name: &str, objects: &str) -> String {
    format!(r#"<objectgroup name="{name}">{objects}</objectgroup>"#)
}

/// Properties from `name:type=value`, joined by spaces.
pub(crate) fn properties(list: &str) -> String {
    let properties = list.split(' ').map(|property| {
        let (name, value) = property.split_once('=').unwrap();
        let (name, kind) = name.split_once(':').unwrap_or((name, "string"));
        format!(r#"<property name="{name}" type="{kind}" value="{value}"/>"#)
    });
    format!(
        "<properties>{}</properties>",
        properties.collect::<String>()
    )
}

/// A Tiled map of 4 px tiles. A layer is its name and its rows, joined by spaces, in which `#` is
/// a plain tile and a digit that global id.
pub(crate) fn drawn(layers: &[(&str, &str)], more: &str) -> String {
    let rows: Vec<_> = layers[0].1.split(' ').collect();
    let layers = layers.iter().map(|(name, rows)| {
        let cells = rows.replace(' ', "").replace('#', "3").replace('.', "0");
        layer(
            name,
            &cells
                .chars()
                .map(String::from)
                .collect::<Vec<_>>()
                .join(","),
        )
    });
    let content = tileset("") + &layers.collect::<String>() + more;
    map(rows[0].len(), &content).replacen(
        r#" height="1""#,
        &format!(r#" height="{}""#, rows.len()),
        1,
    )
}

/// A layer of plain rectangles, each as x, y, width and height.
pub(crate) fn rectangles(name: &str, all: &[[u32; 4]]) -> String {
    let all = all.iter().map(|[x, y, width, height]| {
        format!(r#"<object x="{x}" y="{y}" width="{width}" height="{height}"/>"#)
    });
    objects(name, &all.collect::<String>())
}

/// The solid and the one-way pixels.
pub(crate) fn counts(level: &Level) -> [u64; 2] {
    let one_ways = one_ways(level).into_iter().map(|it| it.pixel_count());
    [level.solid().pixel_count(), one_ways.sum()]
}

/// There must be one warning for each of `words`, with those words in it.
#[track_caller]
pub(crate) fn assert_warns(level: &Level, words: &[&str]) {
    let warnings = level.warnings();
    let mut pairs = warnings.iter().zip(words);
    assert!(
        warnings.len() == words.len() && pairs.all(|(warning, words)| warning.contains(words)),
        "{warnings:#?} should have {words:?}"
    );
}

/// The shapes of the one-ways that do not move.
pub(crate) fn one_ways(level: &Level) -> Vec<Shape> {
    let still = level.parts().iter().filter(|part| part.route().is_none());
    let one_ways = still.filter(|part| part.kind() == Kind::OneWay);
    one_ways.map(|part| part.shape().clone()).collect()
}

pub(crate) fn sensors(level: &Level) -> Vec<&Part> {
    let parts = level.parts().iter();
    parts.filter(|part| part.kind() == Kind::Sensor).collect()
}
