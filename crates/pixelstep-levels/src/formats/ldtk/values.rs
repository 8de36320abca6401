//! IntGrid layers.

use std::collections::{BTreeMap, BTreeSet};

use super::definitions::GridValue;
use super::{Instance, tiles};
use crate::classify::Context;
use crate::classify::options::TileShape;
use crate::classify::scene::{At, Form, Layer, LayerKind, Placed, Thing};
use crate::error::{Error, Result};
use crate::raster::affine::{Affine, Xy};
use crate::raster::grid::{Chunk, Grid};
use crate::source::cells::Cells;
use crate::source::gather;

pub(super) fn read(instance: &Instance, layer: &mut Layer, cx: &mut Context) -> Result<()> {
    let node = &instance.node;
    let (width, height) = (node.required("__cWid")?, node.required("__cHei")?);
    let size = Cells::new(width, height, &mut cx.budget)?;
    let cells = match node.json("intGridCsv").and_then(|json| json.list_text()) {
        Some(numbers) => size.read_csv(numbers)?,
        None => read_old_values(instance, size)?,
    };
    let mut chunk = Chunk {
        column: 0,
        row: 0,
        width,
        cells,
    };
    let drawn = take_drawn_cells(instance, &mut chunk, cx)?;
    let grid = Grid {
        origin: instance.origin(cx),
        cell_size: cx.zoom().apply([instance.grid_size; 2]),
        chunks: vec![chunk],
    };
    let census = grid.census(&mut cx.budget)?;

    // A value that this level does not use is still there to select, so that one set of options
    // serves a whole project.
    let (values, unnamed) = (&instance.definition.values, GridValue::default());
    for number in gather::<_, BTreeSet<u32>>(values.keys().chain(census.keys())) {
        cx.budget.keep(0)?;
        let value = values.get(&number).unwrap_or(&unnamed);
        layer.things.push(Thing {
            own: vec![value.labels.clone()],
            value: Some((number, value.name.clone())),
            count: census.get(&number).copied().unwrap_or(0),
            form: Form::Outline("cell", Placed::rectangle(grid.cell_size, Affine::IDENTITY)),
            at: At::Cell(number),
            ..Thing::default()
        });
    }
    layer.things.extend(drawn);
    (layer.kind, layer.grid) = (LayerKind::Values, Some(grid));
    Ok(())
}

/// Empties the cells that collide by the tiles that the layer's rules draw on them, as slopes do,
/// and returns those tiles. Each stands for the value under it.
fn take_drawn_cells(layer: &Instance, chunk: &mut Chunk, cx: &mut Context) -> Result<Vec<Thing>> {
    let (values, unnamed) = (&layer.definition.values, GridValue::default());
    let Some(tileset) = tiles::tileset(layer)? else {
        return Ok(Vec::new());
    };
    let has_slopes = || tileset.has_slopes || values.values().any(|value| value.labels.slope);
    let takes_all = cx.options.shape == TileShape::Alpha;
    if !(takes_all || (cx.options.shape == TileShape::Auto && has_slopes())) {
        return Ok(Vec::new());
    }
    let index_of = |spot: Xy| {
        let [column, row] = spot.map(|pixel| (pixel / layer.grid_size + 0.5).floor());
        let index = (row * f64::from(chunk.width) + column) as usize;
        let is_inside = (0.0..f64::from(chunk.width)).contains(&column) && row >= 0.0;
        (is_inside && index < chunk.cells.len()).then_some(index)
    };
    let (mut places, mut taken) = (BTreeMap::<_, Vec<_>>::new(), Vec::new());
    for (kind, spots) in tiles::places(layer, cx)? {
        let is_slope = tileset.tags.get(&kind.id).is_some_and(|tags| tags.slope);
        for spot in spots {
            let index = index_of(spot);
            let number = index.map_or(0, |index| chunk.cells[index]);
            let is_on_slope = values.get(&number).is_some_and(|value| value.labels.slope);
            // Over an empty cell, a rule draws grass and the like, or a slope to round off a step.
            if is_slope || is_on_slope || (takes_all && number != 0) {
                places.entry((number, kind)).or_default().push(spot);
                taken.extend(index);
            }
        }
    }
    taken.into_iter().for_each(|index| chunk.cells[index] = 0);
    let things = places.into_iter().map(|((number, kind), spots)| {
        let mut thing = tiles::thing(layer, kind, &spots, cx)?;
        if let Form::Tile(tile) = &mut thing.form {
            (tile.is_mask, tile.needs_mark) = (true, false);
        }
        if number != 0 {
            let value = values.get(&number).unwrap_or(&unnamed);
            thing.own.insert(0, value.labels.clone());
            thing.value = Some((number, value.name.clone()));
        }
        Ok(thing)
    });
    things.collect()
}

/// Before LDtk 0.8, only the filled cells were listed, with values from 0.
fn read_old_values(layer: &Instance, size: Cells) -> Result<Vec<u32>> {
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
