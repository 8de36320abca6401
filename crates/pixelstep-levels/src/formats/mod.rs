//! The formats. Each turns its files into [`Scene`]s, and decides nothing about collision beyond
//! what a scene can say.

mod gamemaker;
mod ldtk;
mod png;
mod sheet;
pub(crate) mod text;
mod tiled;

use std::path::Path;

use pixelstep::Rect;

pub(crate) use self::gamemaker::{is_gamemaker, parse as parse_gamemaker};
pub(crate) use self::tiled::map_pattern;
use crate::classify::Context;
use crate::classify::scene::Scene;
use crate::error::{Error, Result};
use crate::source::image::is_png;
use crate::source::node::Node;

/// An open file, with the levels that it holds or names.
pub(crate) trait Format {
    /// Its levels, in its own order. A file that is one level and no more lists none.
    fn entries(&self) -> &[Entry];

    /// Reads one level; 0 if none is listed. It is asked at most once for each.
    fn scene(&mut self, index: usize, cx: &mut Context) -> Result<Scene>;

    /// Whether the first levels are often menus. With no name given, the level that is loaded is
    /// then the first that has a spawn and ground.
    fn starts_with_menus(&self) -> bool {
        false
    }
}

/// What is known of a level before it is read.
#[derive(Default)]
pub(crate) struct Entry {
    pub(crate) name: String,
    /// Other names that pick it.
    pub(crate) aliases: Vec<String>,
    /// There is none if the levels do not make up a world.
    pub(crate) place: Option<Place>,
}

#[derive(Clone, Copy)]
pub(crate) struct Place {
    /// Which of the file's worlds it is in.
    pub(crate) world: usize,
    pub(crate) depth: i64,
    /// In the world's pixels, times the scale.
    pub(crate) area: Rect,
}

/// Takes a format for as long as its file is parsed.
pub(crate) type Visit<'v, 'a> = &'v mut dyn FnMut(&mut dyn Format, &mut Context<'a>) -> Result<()>;

/// A file that is one level.
pub(crate) struct Lone(pub(crate) Scene);

impl Format for Lone {
    fn entries(&self) -> &[Entry] {
        &[]
    }

    fn scene(&mut self, _: usize, _: &mut Context) -> Result<Scene> {
        Ok(std::mem::take(&mut self.0))
    }
}

/// What a level with a file to itself is called.
pub(crate) fn file_name(path: &Path) -> String {
    path.file_name()
        .unwrap_or_default()
        .to_string_lossy()
        .into()
}

/// Tells the formats other than GameMaker's apart by content, since exporters do not keep to
/// extensions.
pub(crate) fn open<'a>(path: &Path, cx: &mut Context<'a>, visit: Visit<'_, 'a>) -> Result<()> {
    let bytes = cx.files.read(path, "level", &mut cx.budget)?;
    if is_png(&bytes) {
        return visit(&mut Lone(png::read(&bytes, cx)?), cx);
    }
    let document = cx.text(path, &bytes);
    drop(bytes);
    let start = document.text.trim_start();
    if start.is_empty() {
        return Err(Error::new("the file is empty"));
    }
    gamemaker::refuse_packed(path)?;
    if is_gamemaker(path) {
        return visit(&mut gamemaker::Project::open(document, cx)?, cx);
    }
    // `<` is also a ramp, but no row of a text map goes on like these.
    let markup = ["{", "<?", "<!", "<map", "<tileset", "<template"];
    if markup.iter().any(|opening| start.starts_with(opening)) {
        // A lone map's tree is freed before its pixels are painted.
        let lone = Node::with_root(&document, |root| {
            if ldtk::recognises(root) {
                visit(&mut ldtk::Project::open(root, cx)?, cx).map(|()| None)
            } else if tiled::World::recognises(root) {
                visit(&mut tiled::World::open(root, cx)?, cx).map(|()| None)
            } else {
                tiled::read(root, cx).map(Some)
            }
        })?;
        drop(document);
        return lone.map_or(Ok(()), |scene| visit(&mut Lone(scene), cx));
    }
    let extension = path.extension().unwrap_or_default().to_string_lossy();
    let expected = match extension.to_lowercase().as_str() {
        "png" => "a PNG image",
        "tmx" | "xml" => "XML, so not a Tiled map",
        "json" | "tmj" | "ldtk" | "world" => "a JSON object, so not a Tiled map or an LDtk project",
        _ if start.contains('\0') => "a Tiled map, an LDtk project, a PNG image or a text map",
        _ => return visit(&mut Lone(text::read(&document.text, cx)?), cx),
    };
    Err(Error::new(format!("the file is not {expected}")))
}
