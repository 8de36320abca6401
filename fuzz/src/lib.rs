//! What the level targets share.

use std::io::ErrorKind;
use std::path::Path;

use pixelstep::World;
use pixelstep_levels::{Level, Options, Project, TileShape};

const IMAGE: &[u8] = include_bytes!("../../levels/tiles.png");

/// Loads `input` as the level `name`, and checks what every load promises.
///
/// A `~` ends a file. The first file is the level, and the others are named `1`, `2` and so on,
/// with any extension; the last is also the Tiled project. Every `.png` is the same image.
pub fn load(name: &str, input: &[u8]) {
    let files: Vec<_> = input.split(|&byte| byte == b'~').collect();
    let read = |path: &Path| {
        let number = path
            .file_prefix()
            .and_then(|stem| stem.to_str()?.parse::<usize>().ok());
        let file = match path.extension() {
            _ if path == name => Some(files[0]),
            Some(extension) if extension == "png" => Some(IMAGE),
            Some(extension) if extension == "tiled-project" => files.last().copied(),
            _ => number.and_then(|number| files.get(number).copied()),
        };
        file.map(<[u8]>::to_vec).ok_or(ErrorKind::NotFound.into())
    };
    let options = options(input.len());
    let levels = match input.len() % 3 {
        0 => Project::read(name, &options, read).map(Project::into_levels),
        _ => Level::read(name, &options, read).map(|level| vec![level]),
    };
    match levels {
        Ok(levels) => levels.iter().for_each(check),
        Err(error) => assert_one_line(&error.to_string()),
    }
}

/// The length picks the options, so that the input stays a plain file.
fn options(length: usize) -> Options {
    let (options, ground) = (Options::default(), "layer:Ground".parse().unwrap());
    match length % 8 {
        0 => options.with_solid(ground).with_shape(TileShape::Alpha),
        1 => options.with_one_way(ground).with_shape(TileShape::Shapes),
        2 => options.with_scale(3),
        3 => options.with_whole_world(true),
        4 => options.with_tiled_project("game.tiled-project"),
        5 => options.with_material("belt", ground),
        _ => options,
    }
}

fn check(level: &Level) {
    level
        .choices()
        .iter()
        .chain(level.warnings())
        .for_each(|line| assert_one_line(line));
    let frame = level.solid().frame();
    assert_eq!(frame.intersection(level.bounds()), Some(level.bounds()));
    let mut still = level.parts().iter().filter(|part| part.route().is_none());
    assert!(still.all(|part| part.shape().frame() == frame));

    let mut world = World::new();
    let ids = level
        .add_to(&mut world)
        .expect("a world takes every level that loads");
    for (platform, id) in level.platforms().iter().zip(ids.platforms) {
        platform.route.position(u64::MAX);
        let moved = world.move_platform_to(id, platform.route.position(1));
        moved.expect("a platform can follow its route");
    }
}

fn assert_one_line(text: &str) {
    assert!(
        !text.is_empty() && !text.contains(char::is_control),
        "{text:?}"
    );
}
