//! Tiled maps, in XML or JSON.

mod layer;
mod library;
mod object;
mod paths;
mod properties;
mod things;
mod tileset;
mod types;
mod world;

use pixelstep::Rect;

use self::layer::LayerReader;
use self::library::Library;
pub(super) use self::world::World;
pub(crate) use self::world::map_pattern;
use super::file_name;
use crate::classify::Context;
use crate::classify::scene::{At, Layer, Scene};
use crate::error::{Error, ErrorKind, Result, quoted};
use crate::raster::affine::{corners_of, rect_around};
use crate::source::node::Node;

/// Reads a map that is in no world.
pub(super) fn read(map: &Node, cx: &mut Context) -> Result<Scene> {
    let path = &map.document().path;
    read_map(map, &file_name(path), &mut Library::new(path, cx)?, cx)
}

fn read_map(map: &Node, name: &str, library: &mut Library, cx: &mut Context) -> Result<Scene> {
    check_kind(map)?;
    let tile_size = [map.size("tilewidth")?, map.size("tileheight")?];
    let cell_size = cx.cell_size(tile_size).map_err(|error| map.locate(error))?;
    let (mut map_size, mut bounds) = (None, None);
    if !map.flag("infinite") {
        let [columns, rows] = [map.size("width")?, map.size("height")?];
        let size = [columns * tile_size[0], rows * tile_size[1]];
        bounds = Some(cx.bounds(size).map_err(|error| map.locate(error))?);
        map_size = Some([columns as u32, rows as u32]);
    }

    let properties = properties::with_class(map, &map.string("class"), "map", &library.types, cx)?;
    let tilesets = &library.tilesets(map, cx)?;
    let reader = LayerReader {
        map_size,
        tile_size,
        cell_size,
        tilesets,
        library,
    };
    let layers = things::of(reader.read(map, cx)?, tilesets, name, cx)?;
    Ok(Scene {
        bounds: bounds.map_or_else(|| extent(&layers), Ok)?,
        tile_size: Some(cell_size[1] as u32),
        layers,
        properties,
        ..Scene::default()
    })
}

fn check_kind(map: &Node) -> Result<()> {
    match (&*map.kind(), map.text("orientation").as_deref()) {
        (kind @ ("tileset" | "template" | "world"), _) => Err(map.error(format!(
            "this is a Tiled {kind}, not a map; open a map that uses it"
        ))),
        ("map", None) | ("map" | "", Some("orthogonal")) => Ok(()),
        ("map" | "", Some(orientation)) => Err(map.locate(Error::of_kind(
            ErrorKind::Unsupported,
            format!(
                "the map's orientation is {}; only orthogonal maps can be loaded",
                quoted(orientation)
            ),
        ))),
        _ => Err(map.error("this is neither a Tiled map nor an LDtk project")),
    }
}

/// The rectangle around the tiles and objects of an infinite map.
fn extent(layers: &[Layer]) -> Result<Rect> {
    let grids = layers.iter().filter_map(|layer| layer.grid.as_ref());
    let runs = grids.flat_map(|grid| grid.runs().map(|run| grid.corners(&run)));
    let things = layers.iter().flat_map(|layer| &layer.things);
    let objects = things.filter_map(|thing| match &thing.at {
        At::Object(listed) => Some(corners_of(listed.object.bounds)),
        _ => None,
    });
    let corners = runs.chain(objects).reduce(|[a, b], [c, d]| {
        [
            [a[0].min(c[0]), a[1].min(c[1])],
            [b[0].max(d[0]), b[1].max(d[1])],
        ]
    });
    let rect = rect_around(&corners.unwrap_or_default())?;
    Ok(Rect::new(
        rect.x,
        rect.y,
        rect.width.max(1),
        rect.height.max(1),
    ))
}
