//! Layers, with their groups flattened.

use std::collections::BTreeMap;
use std::rc::Rc;

use super::library::Library;
use super::object::MapObject;
use super::properties;
use super::tileset::{Tilesets, read_image};
use crate::classify::Context;
use crate::classify::labels::Labels;
use crate::error::{Error, Result, quoted};
use crate::formats::sheet::Image;
use crate::raster::affine::{Affine, Xy, round};
use crate::raster::grid::{Chunk, Grid};
use crate::source::cells::Cells;
use crate::source::limits::check_depth;
use crate::source::node::Node;

pub(super) struct MapLayer {
    /// Its own, then those of the groups around it.
    pub(super) labels: Vec<Rc<Labels>>,
    /// From its pixels to map pixels.
    pub(super) place: Affine,
    pub(super) has_parallax: bool,
    pub(super) content: Content,
}

pub(super) enum Content {
    /// With how many there are of each global id.
    Tiles(Grid, BTreeMap<u32, u64>),
    Objects(Vec<MapObject>),
    /// With the map's size along each axis on which it repeats.
    Image(Option<Image>, [Option<f64>; 2]),
}

pub(super) struct LayerReader<'r> {
    /// The map's columns and rows, unless it is infinite.
    pub(super) map_size: Option<[u32; 2]>,
    /// In the file's pixels.
    pub(super) tile_size: Xy,
    /// In map pixels.
    pub(super) cell_size: Xy,
    pub(super) tilesets: &'r Tilesets,
    pub(super) library: &'r mut Library,
}

impl LayerReader<'_> {
    pub(super) fn read(mut self, map: &Node, cx: &mut Context) -> Result<Vec<MapLayer>> {
        let mut layers = Vec::new();
        self.read_group(map, &[], ([0.0; 2], [1.0; 2]), &mut layers, cx)?;
        Ok(layers)
    }

    fn read_group(
        &mut self,
        group: &Node,
        around: &[Rc<Labels>],
        ([x, y], parallax): (Xy, Xy),
        layers: &mut Vec<MapLayer>,
        cx: &mut Context,
    ) -> Result<()> {
        check_depth(around.len(), "groups").map_err(|error| group.locate(error))?;
        for node in group.children(&["layer", "objectgroup", "imagelayer", "group"], "layers")? {
            let node = node?;
            let name = node.string("name");
            let class = node.string("class");
            let own = properties::with_class(&node, &class, "layer", &self.library.types, cx)?;
            let own = Labels::new(&name, &[&class], &own).kept(&mut cx.budget)?;
            let labels: Vec<_> = [Rc::new(own)]
                .into_iter()
                .chain(around.iter().cloned())
                .collect();
            let [dx, dy] = self.own_offset(&node)?;
            let offset = [x + dx, y + dy];
            let factor = |key| node.number(key).map(|factor| factor.unwrap_or(1.0));
            let parallax = [
                parallax[0] * factor("parallaxx")?,
                parallax[1] * factor("parallaxy")?,
            ];
            let has_parallax = parallax != [1.0; 2];
            let content = match &*node.kind() {
                "layer" | "tilelayer" => self.read_tiles(&node, offset, cx),
                "objectgroup" => self.read_objects(&node, cx),
                "imagelayer" => {
                    read_image(&node).map(|(image, _)| Content::Image(image, self.repeats(&node)))
                }
                "group" => {
                    self.read_group(&node, &labels, (offset, parallax), layers, cx)?;
                    continue;
                }
                other => Err(Error::new(format!(
                    "unknown type of layer {}",
                    quoted(other)
                ))),
            };
            let content = content.map_err(|error| node.locate(error.of("layer", &name)))?;
            let place = Affine::IDENTITY.shift(offset).then(cx.zoom());
            layers.push(MapLayer {
                has_parallax,
                labels,
                place,
                content,
            });
        }
        Ok(())
    }

    /// Old maps place a tile layer in tiles, and an image in pixels, by `x` and `y`.
    fn own_offset(&self, layer: &Node) -> Result<Xy> {
        let (offset, [x, y]) = (layer.pair("offsetx", "offsety")?, layer.pair("x", "y")?);
        Ok(match &*layer.kind() {
            "layer" | "tilelayer" => [
                offset[0] + x * self.tile_size[0],
                offset[1] + y * self.tile_size[1],
            ],
            "imagelayer" if layer.text("offsetx").is_none() => [x, y],
            _ => offset,
        })
    }

    /// An infinite map has no edge to repeat up to, so it has the image once.
    fn repeats(&self, image: &Node) -> [Option<f64>; 2] {
        [0, 1].map(|axis| {
            let cells = self
                .map_size
                .filter(|_| image.flag(["repeatx", "repeaty"][axis]))?;
            Some(f64::from(cells[axis]) * self.tile_size[axis])
        })
    }

    fn read_objects(&mut self, layer: &Node, cx: &mut Context) -> Result<Content> {
        let mut objects = Vec::new();
        for node in layer.children(&["object"], "objects")? {
            let mut object = MapObject::read(&node?, self.tilesets, self.library, cx)?;
            object.inherit(&self.library.types, cx)?;
            objects.push(object);
        }
        Ok(Content::Objects(objects))
    }

    fn read_tiles(&self, layer: &Node, offset: Xy, cx: &mut Context) -> Result<Content> {
        // XML has a <data> element, where JSON has the same fields on the layer.
        let element = if matches!(layer, Node::Xml(..)) {
            layer.child("data")?
        } else {
            None
        };
        let data = element.as_ref().unwrap_or(layer);
        let mut chunks = Vec::new();
        for chunk in data.children(&["chunk"], "chunks")? {
            let chunk = chunk?;
            let (column, row) = (chunk.required("x")?, chunk.required("y")?);
            let (width, height) = (chunk.required("width")?, chunk.required("height")?);
            let cells = Cells::new(width, height, &mut cx.budget)
                .and_then(|size| read_cells(&chunk, data, size));
            let cells =
                cells.map_err(|error| chunk.locate(error.of("layer", &layer.string("name"))))?;
            chunks.push(Chunk {
                column,
                row,
                width,
                cells,
            });
        }
        let has_cells = data.json("data").is_some() || !data.content().trim_ascii().is_empty();
        if chunks.is_empty() && (has_cells || self.map_size.is_some()) {
            let [columns, rows] = self.map_size.unwrap_or_default();
            let width = layer.whole("width")?.unwrap_or(columns);
            let height = layer.whole("height")?.unwrap_or(rows);
            let cells = read_cells(data, data, Cells::new(width, height, &mut cx.budget)?)?;
            chunks.push(Chunk {
                column: 0,
                row: 0,
                width,
                cells,
            });
        }
        let grid = Grid {
            origin: cx.zoom().apply(offset.map(round)),
            cell_size: self.cell_size,
            chunks,
        };
        let census = grid.census(&mut cx.budget)?;
        Ok(Content::Tiles(grid, census))
    }
}

/// Reads the cells in `holder`, encoded as `format` says.
fn read_cells(holder: &Node, format: &Node, size: Cells) -> Result<Vec<u32>> {
    if let Some(numbers) = holder.json("data").and_then(|json| json.list_text()) {
        return size.read_csv(numbers);
    }
    let text = holder
        .json("data")
        .map_or(holder.content().into(), |json| json.text());
    match format.string("encoding").as_str() {
        "csv" => size.read_csv(&text),
        "base64" => size.read_base64(&text, &format.string("compression")),
        "" => size.collect(
            holder
                .children(&["tile"], "")?
                .map(|tile| Ok(tile?.whole("gid")?.unwrap_or(0))),
        ),
        other => Err(Error::new(format!("unknown encoding {}", quoted(other)))),
    }
}
