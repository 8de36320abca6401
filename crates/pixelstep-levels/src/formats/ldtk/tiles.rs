//! The tiles of a layer, placed by hand or by its rules.

use std::collections::BTreeMap;
use std::rc::Rc;

use super::Instance;
use super::definitions::Tileset;
use crate::classify::Context;
use crate::classify::labels::Labels;
use crate::classify::scene::{At, Form, Placed, Thing, Tile};
use crate::error::{Result, quoted};
use crate::raster::affine::{Affine, Xy};
use crate::raster::grid::Grid;

/// A tile, and how it is drawn.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Kind {
    pub(super) id: u32,
    flips: u8,
    /// Its corner in the image.
    source: Option<[i32; 2]>,
    is_auto: bool,
}

/// Where each kind of tile is. Tiles can be stacked and nudged off the grid.
pub(super) fn places(layer: &Instance, cx: &mut Context) -> Result<BTreeMap<Kind, Vec<Xy>>> {
    let mut places = BTreeMap::<_, Vec<_>>::new();
    for (key, is_auto) in [("gridTiles", false), ("autoLayerTiles", true)] {
        for tile in layer.node.list(key)? {
            let tile = tile?;
            cx.budget.data.spend(128)?;
            let kind = Kind {
                id: tile.whole("t")?.unwrap_or(0),
                flips: tile.whole("f")?.unwrap_or(0),
                source: tile.tuple("src")?.map(|corner| corner.map(|n| n as i32)),
                is_auto,
            };
            let place = tile
                .tuple("px")?
                .ok_or_else(|| tile.error("px is missing"))?;
            places.entry(kind).or_default().push(place);
        }
    }
    Ok(places)
}

pub(super) fn read(layer: &Instance, cx: &mut Context) -> Result<Vec<Thing>> {
    let places = places(layer, cx)?;
    places
        .iter()
        .map(|(&kind, spots)| thing(layer, kind, spots, cx))
        .collect()
}

pub(super) fn tileset<'i>(layer: &Instance<'i>) -> Result<Option<&'i Rc<Tileset>>> {
    Ok(layer
        .project
        .definitions
        .tileset(layer.node.whole("__tilesetDefUid")?))
}

pub(super) fn thing(layer: &Instance, kind: Kind, spots: &[Xy], cx: &mut Context) -> Result<Thing> {
    cx.budget.keep(0)?;
    let (tileset, grid) = (tileset(layer)?.cloned(), layer.grid_size);
    let size = tileset.as_ref().map(|tileset| tileset.sheet.tile_size[0]);
    let size = size.filter(|&size| size > 0).map_or(grid, f64::from);
    // As the editor draws it: the tile's pivot on the cell's, and mirrored about the cell.
    let pivot = layer.definition.pivot;
    let place = Affine::IDENTITY
        .shift(pivot.map(|pivot| if kind.is_auto { 0.0 } else { -pivot * size }))
        .flip([kind.flips & 1 != 0, kind.flips & 2 != 0], [grid; 2])
        .shift(pivot.map(|pivot| pivot * grid))
        .then(cx.zoom());
    let labels = tileset
        .as_ref()
        .and_then(|tileset| tileset.tags.get(&kind.id));
    let labels = labels
        .cloned()
        .unwrap_or_else(|| Rc::new(Labels::default()));
    let (needs_mark, name) = (
        tileset.as_ref().is_some_and(|tileset| tileset.has_marks),
        quoted(&layer.name),
    );
    let alpha = move |cx: &mut Context| {
        let Some((tileset, image)) = tileset
            .as_ref()
            .and_then(|tileset| Some((tileset, tileset.image.as_ref()?)))
        else {
            cx.warn(format!(
                "the tiles of layer {name} have no image file, so their whole cells are used"
            ));
            return Ok(Vec::new());
        };
        let figure = image.open(cx)?.map(|picture| {
            let mut part = tileset.sheet.part(kind.id, picture.rect().width);
            [part.x, part.y] = kind.source.unwrap_or([part.x, part.y]);
            picture.figure(part, place, cx)
        });
        figure.into_iter().collect()
    };
    Ok(Thing {
        own: vec![labels],
        tile: Some(kind.id),
        count: spots.len() as u64,
        form: Form::Tile(Box::new(Tile {
            cell: Placed::rectangle([grid; 2], cx.zoom()),
            whole: Placed::rectangle([size; 2], place),
            shapes: None,
            place,
            alpha: Box::new(alpha),
            is_mask: false,
            needs_mark,
            fault: None,
        })),
        at: At::Spots(Box::new(Grid::of_spots(
            layer.origin(cx),
            cx.options.scale.into(),
            spots,
        ))),
        ..Thing::default()
    })
}
