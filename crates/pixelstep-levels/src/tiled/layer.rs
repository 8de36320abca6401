//! Layers, with their groups flattened.

use std::collections::BTreeMap;
use std::rc::Rc;

use super::library::Library;
use super::object::MapObject;
use super::properties;
use super::tileset::{Tilesets, read_image};
use crate::affine::{Affine, Xy, round};
use crate::cells::Cells;
use crate::draft::Draft;
use crate::error::{Error, Result, quoted};
use crate::labels::Labels;
use crate::limits::check_depth;
use crate::node::Node;
use crate::plan::{Chunk, Grid};
use crate::tile::Image;

pub(super) struct Layer {
    /// Its own, then those of the groups around it.
    pub(super) labels: Vec<Rc<Labels>>,
    /// From its pixels to map pixels.
    pub(super) place: Affine,
    pub(super) content: Content,
}

pub(super) enum Content {
    /// With how many there are of each global id.
    Tiles(Grid, BTreeMap<u32, u64>),
    Objects(Vec<MapObject>),
    Image(Option<Image>),
}

pub(super) struct LayerReader<'r> {
    /// The map's columns and rows, unless it is infinite.
    pub(super) map_size: Option<[u32; 2]>,
    pub(super) cell_size: Xy,
    pub(super) tilesets: &'r Tilesets,
    pub(super) library: Library,
}

impl LayerReader<'_> {
    pub(super) fn read(mut self, map: &Node, draft: &mut Draft) -> Result<Vec<Layer>> {
        let mut layers = Vec::new();
        self.read_group(map, &[], [0.0; 2], &mut layers, draft)?;
        Ok(layers)
    }

    fn read_group(
        &mut self,
        group: &Node,
        around: &[Rc<Labels>],
        [x, y]: Xy,
        layers: &mut Vec<Layer>,
        draft: &mut Draft,
    ) -> Result<()> {
        check_depth(around.len(), "groups").map_err(|error| group.locate(error))?;
        for node in group.children(&["layer", "objectgroup", "imagelayer", "group"], "layers")? {
            let node = node?;
            let name = node.string("name");
            let own = properties::read(&node, &mut draft.budget)?;
            let own = Labels::new(&name, &[&node.string("class")], &own).kept(&mut draft.budget)?;
            let labels: Vec<_> = [Rc::new(own)]
                .into_iter()
                .chain(around.iter().cloned())
                .collect();
            let [dx, dy] = node.pair("offsetx", "offsety")?;
            let offset = [x + dx, y + dy];
            let content = match &*node.kind() {
                "layer" | "tilelayer" => self.read_tiles(&node, offset, draft),
                "objectgroup" => self.read_objects(&node, draft),
                "imagelayer" => read_image(&node).map(|(image, _)| Content::Image(image)),
                "group" => {
                    self.read_group(&node, &labels, offset, layers, draft)?;
                    continue;
                }
                other => Err(Error::new(format!(
                    "unknown type of layer {}",
                    quoted(other)
                ))),
            };
            let content = content.map_err(|error| node.locate(error.of("layer", &name)))?;
            let place = Affine::IDENTITY.shift(offset).then(draft.zoom());
            layers.push(Layer {
                labels,
                place,
                content,
            });
        }
        Ok(())
    }

    fn read_objects(&mut self, layer: &Node, draft: &mut Draft) -> Result<Content> {
        let mut objects = Vec::new();
        for node in layer.children(&["object"], "objects")? {
            let mut object = MapObject::read(&node?, self.tilesets, &mut self.library, draft)?;
            object.inherit_from_tile(draft)?;
            objects.push(object);
        }
        Ok(Content::Objects(objects))
    }

    fn read_tiles(&self, layer: &Node, offset: Xy, draft: &mut Draft) -> Result<Content> {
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
            let cells = Cells::new(width, height, &mut draft.budget)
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
            let cells = read_cells(data, data, Cells::new(width, height, &mut draft.budget)?)?;
            chunks.push(Chunk {
                column: 0,
                row: 0,
                width,
                cells,
            });
        }
        let grid = Grid {
            origin: draft.zoom().apply(offset.map(round)),
            cell_size: self.cell_size,
            chunks,
        };
        let census = grid.census(&mut draft.budget)?;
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
