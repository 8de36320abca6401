//! IntGrid layers, and layers of tiles.

use std::collections::{BTreeMap, BTreeSet};

use super::Layer;
use super::definitions::{Definitions, GridValue};
use super::rules::{self, Use};
use crate::affine::{Affine, Xy, round};
use crate::cells::Cells;
use crate::draft::Draft;
use crate::error::{Error, Result, quoted};
use crate::figure::Figure;
use crate::labels::{Labels, Thing};
use crate::options::TileShape;
use crate::picker::value_name;
use crate::plan::{Chunk, Grid, Palette, Stamp};

fn grid_of(layer: &Layer, chunks: Vec<Chunk>, draft: &Draft) -> Grid {
    let origin = draft.zoom().apply(layer.offset.map(round));
    Grid {
        origin,
        cell_size: draft.zoom().apply([layer.grid_size; 2]),
        chunks,
    }
}

pub(super) fn read_values(
    layer: &Layer,
    used: Use,
    definitions: &Definitions,
    draft: &mut Draft,
) -> Result<()> {
    let (width, height) = (
        layer.node.required("__cWid")?,
        layer.node.required("__cHei")?,
    );
    let size = Cells::new(width, height, &mut draft.budget)?;
    let cells = match layer
        .node
        .json("intGridCsv")
        .and_then(|json| json.list_text())
    {
        Some(numbers) => size.read_csv(numbers)?,
        None => read_old_values(layer, size)?,
    };
    let grid = grid_of(
        layer,
        vec![Chunk {
            column: 0,
            row: 0,
            width,
            cells,
        }],
        draft,
    );
    let census = grid.census(&mut draft.budget)?;

    // A value that this level does not use is still there to select, so that one set of options
    // serves a whole project.
    let (values, unnamed) = (definitions.values(layer.definition), GridValue::default());
    let has_walls = values.values().any(rules::is_wall);
    let mut palette = Palette::new();
    for &number in values.keys().chain(census.keys()).collect::<BTreeSet<_>>() {
        draft.budget.keep(0)?;
        let value = values.get(&number).unwrap_or(&unnamed);
        let count = census.get(&number).copied().unwrap_or(0);
        let thing = Thing {
            own: &[&value.labels],
            value: Some((number, &value.name)),
            ..layer.thing()
        };
        let verdict = rules::verdict(used, &value.labels, !has_walls || rules::is_wall(value));
        if let Some(role) = draft.picker.pick(&thing, verdict, (count, "cell")) {
            let figure = Figure::rectangle(grid.cell_size, Affine::IDENTITY)?;
            palette.insert(number, vec![Stamp::new(role, figure, &mut draft.budget)?]);
        } else if count > 0 && matches!(used, Use::Solid(_)) && !draft.picker.has_selectors() {
            let (value, layer) = (
                value_name(number, &value.name.text),
                quoted(&layer.labels[0].name.text),
            );
            draft.choices.push(format!("no collision: value {value} in layer {layer} (rule: another value is named wall or solid)"));
        }
    }
    draft.plan.grids.push((grid, palette));
    Ok(())
}

/// Before LDtk 0.8, only the filled cells were listed, with values from 0.
fn read_old_values(layer: &Layer, size: Cells) -> Result<Vec<u32>> {
    if layer.node.json("intGrid").is_none() {
        return Err(Error::new("the list \"intGridCsv\" is missing"));
    }
    let mut cells = vec![0; size.count()];
    for entry in layer.node.list("intGrid")? {
        let entry = entry?;
        let cell = cells.get_mut(entry.required::<usize>("coordId")?);
        *cell.ok_or_else(|| entry.error("coordId is outside the layer"))? =
            entry.required::<u32>("v")?.saturating_add(1);
    }
    Ok(cells)
}

pub(super) fn read_tiles(
    layer: &Layer,
    used: Use,
    definitions: &Definitions,
    draft: &mut Draft,
) -> Result<()> {
    if used == Use::Unused && !draft.picker.has_selectors() {
        return Ok(());
    }
    // Tiles can be stacked and nudged off the grid, so each is placed by itself.
    let mut places = BTreeMap::<(u32, u8), Vec<Xy>>::new();
    for tile in layer
        .node
        .list("gridTiles")?
        .chain(layer.node.list("autoLayerTiles")?)
    {
        let tile = tile?;
        draft.budget.data.spend(128)?;
        let kind = (tile.required("t")?, tile.whole("f")?.unwrap_or(0));
        places.entry(kind).or_default().push(
            tile.tuple("px")?
                .ok_or_else(|| tile.error("px is missing"))?,
        );
    }

    let tileset = layer
        .node
        .whole("__tilesetDefUid")?
        .and_then(|uid| definitions.tilesets.get(&uid));
    let has_marks = tileset.is_some_and(|tileset| tileset.has_marks);
    let size = tileset.map_or(layer.grid_size, |tileset| tileset.sheet.tile_size[0].into());
    let untagged = Labels::default();
    for ((id, flips), places) in places {
        let labels = tileset
            .and_then(|tileset| tileset.tags.get(&id))
            .unwrap_or(&untagged);
        let by_alpha = match draft.options.shape {
            TileShape::Auto => labels.slope || layer.labels[0].name.says("collision"),
            option => option == TileShape::Alpha,
        };
        let thing = Thing {
            own: &[labels],
            tile: Some(id),
            ..layer.thing()
        };
        let verdict = rules::verdict(used, labels, !has_marks || labels.class_is_mark);
        let count = (
            places.len() as u64,
            if by_alpha { "tile image" } else { "whole tile" },
        );
        let Some(role) = draft.picker.pick(&thing, verdict, count) else {
            continue;
        };

        let place = Affine::IDENTITY
            .flip([flips & 1 != 0, flips & 2 != 0], [size; 2])
            .then(draft.zoom());
        let alpha = match tileset.and_then(|tileset| Some((tileset.image.as_ref()?, tileset.sheet)))
        {
            _ if !by_alpha => None,
            Some((image, sheet)) => {
                image.figure(|whole| sheet.part(id, whole.width), None, place, draft)?
            }
            None => {
                let name = quoted(&layer.labels[0].name.text);
                draft.warn(format!(
                    "the tiles of layer {name} have no image file, so their whole cells are used"
                ));
                None
            }
        };
        let figure =
            alpha.map_or_else(|| Figure::rectangle([layer.grid_size; 2], draft.zoom()), Ok)?;
        let palette = Palette::from([(1, vec![Stamp::new(role, figure, &mut draft.budget)?])]);
        let chunks = places.iter().map(|&[x, y]| Chunk {
            column: x as i32,
            row: y as i32,
            width: 1,
            cells: vec![1],
        });
        let grid = Grid {
            cell_size: draft.zoom().apply([1.0; 2]),
            ..grid_of(layer, chunks.collect(), draft)
        };
        draft.plan.grids.push((grid, palette));
    }
    Ok(())
}
