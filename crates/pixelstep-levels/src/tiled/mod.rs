//! Tiled maps, in XML or JSON.

mod layer;
mod library;
mod object;
mod paint;
mod paths;
mod properties;
mod rules;
mod tileset;

use pixelstep::Rect;

use crate::affine::{corners_of, rect_around};
use crate::draft::Draft;
use crate::error::{Result, quoted};
use crate::node::Node;
use layer::{Content, Layer, LayerReader};
use library::Library;

pub(crate) fn read(map: &Node, draft: &mut Draft) -> Result<()> {
    check_kind(map)?;
    draft.picker.rules_are_guesses();
    let tile_size = [map.size("tilewidth")?, map.size("tileheight")?];
    let cell_size = draft
        .set_tile_size(tile_size)
        .map_err(|error| map.locate(error))?;
    let is_infinite = map
        .text("infinite")
        .is_some_and(|flag| flag == "1" || flag == "true");
    let mut map_size = None;
    if !is_infinite {
        let [columns, rows] = [map.size("width")?, map.size("height")?];
        draft
            .set_size([columns * tile_size[0], rows * tile_size[1]])
            .map_err(|error| map.locate(error))?;
        map_size = Some([columns as u32, rows as u32]);
    }

    let mut library = Library::default();
    let tilesets = library.tilesets(map, draft)?;
    let layers = LayerReader {
        map_size,
        cell_size,
        tilesets: &tilesets,
        library,
    }
    .read(map, draft)?;
    let mut extent = if is_infinite {
        tile_extent(&layers)
    } else {
        Vec::new()
    };
    paint::paint(layers, &tilesets, draft)?;

    if is_infinite {
        extent.extend(
            draft
                .objects
                .iter()
                .flat_map(|object| corners_of(object.bounds)),
        );
        let Rect {
            x,
            y,
            width,
            height,
        } = rect_around(&extent)?;
        draft.bounds = Rect::new(x, y, width.max(1), height.max(1));
    }
    Ok(())
}

fn check_kind(map: &Node) -> Result<()> {
    match (&*map.kind(), map.text("orientation").as_deref()) {
        (kind @ ("tileset" | "template" | "world"), _) => Err(map.error(format!(
            "this is a Tiled {kind}, not a map; open a map that uses it"
        ))),
        ("map", None) | ("map" | "", Some("orthogonal")) => Ok(()),
        ("map" | "", Some(orientation)) => Err(map.error(format!(
            "the map's orientation is {}; only orthogonal maps can be loaded",
            quoted(orientation)
        ))),
        _ => Err(map.error("this is neither a Tiled map nor an LDtk project")),
    }
}

/// Two corners for each tile layer that has any tile.
fn tile_extent(layers: &[Layer]) -> Vec<[f64; 2]> {
    let extents = layers.iter().filter_map(|layer| {
        let Content::Tiles(grid, _) = &layer.content else {
            return None;
        };
        let [width, height] = grid.cell_size;
        let runs = grid.runs().map(|run| {
            let [x, y] = run.start;
            [[x, y], [x + f64::from(run.length) * width, y + height]]
        });
        runs.reduce(|[a, b], [c, d]| {
            [
                [a[0].min(c[0]), a[1].min(c[1])],
                [b[0].max(d[0]), b[1].max(d[1])],
            ]
        })
    });
    extents.flatten().collect()
}
