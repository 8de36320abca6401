//! LDtk projects.

mod definitions;
mod entity;
mod fields;
mod tiles;
mod values;

use std::collections::HashMap;
use std::rc::Rc;

use self::definitions::Definitions;
use super::{Entry, Format, Place};
use crate::classify::labels::Labels;
use crate::classify::scene::{Layer, LayerKind, Scene};
use crate::classify::{Context, art_beside_values};
use crate::error::{Error, Result};
use crate::level::Properties;
use crate::raster::affine::{Affine, Xy, rect_around, round};
use crate::source::node::Node;

pub(super) fn recognises(root: &Node) -> bool {
    // The last is LDtk's own spelling.
    ["defs", "__header__", "layerInstances", "uniqueIdentifer"]
        .iter()
        .any(|key| root.json(key).is_some())
}

pub(super) struct Project<'n> {
    definitions: Definitions,
    entries: Vec<Entry>,
    levels: Vec<Node<'n>>,
    /// The names of the levels, by their iids.
    names: HashMap<String, String>,
}

impl<'n> Project<'n> {
    pub(super) fn open(root: &Node<'n>, cx: &mut Context) -> Result<Self> {
        let definitions = root.child("defs")?.ok_or_else(|| {
            let is_level = ["layerInstances", "uniqueIdentifer"].iter().any(|key| root.json(key).is_some());
            Error::new(match is_level {
                true => "this is one level of an LDtk project; open the .ldtk file and pick the level by name",
                false => "the LDtk project has no \"defs\"",
            })
        })?;
        let mut project = Self {
            definitions: Definitions::read(&definitions, cx)?,
            entries: Vec::new(),
            levels: Vec::new(),
            names: HashMap::new(),
        };
        project.add_world(root, 0, cx)?;
        for (world, index) in root.list("worlds")?.zip(1..) {
            project.add_world(&world?, index, cx)?;
        }
        if project.entries.is_empty() {
            return Err(Error::new("the project has no levels"));
        }
        Ok(project)
    }

    fn add_world(&mut self, node: &Node<'n>, world: usize, cx: &mut Context) -> Result<()> {
        // In a row or a column, levels store no position: each follows the one before.
        let axis = ["LinearHorizontal", "LinearVertical"]
            .iter()
            .position(|layout| node.string("worldLayout") == *layout);
        let (prefix, mut next) = (node.text("identifier"), [0.0; 2]);
        for level in node.list("levels")? {
            let level = level?;
            let (short, iid) = (level.string("identifier"), level.string("iid"));
            let name = prefix
                .as_ref()
                .map_or(short.clone(), |world| format!("{world}/{short}"));
            cx.budget.keep(2 * name.len() + level.bytes())?;
            let size = level.pair("pxWid", "pxHei")?;
            let at = if axis.is_some() {
                next
            } else {
                level.pair("worldX", "worldY")?
            };
            if let Some(axis) = axis {
                next[axis] += size[axis];
            }
            let area = rect_around(&Affine::IDENTITY.shift(at).then(cx.zoom()).corners(size));
            let depth = level.whole("worldDepth")?.unwrap_or(0);
            self.names.insert(iid.clone(), name.clone());
            self.entries.push(Entry {
                name,
                aliases: vec![short, iid],
                place: area.ok().map(|area| Place { world, depth, area }),
            });
            self.levels.push(level);
        }
        Ok(())
    }

    fn read_level(&self, level: &Node, name: &str, cx: &mut Context) -> Result<Scene> {
        let size = [level.size("pxWid")?, level.size("pxHei")?];
        let bounds = cx.bounds(size).map_err(|error| level.locate(error))?;
        if level.json("layerInstances").is_none() {
            return Err(level.error("the level has no \"layerInstances\""));
        }
        let (mut instances, mut layers) = (Vec::new(), Vec::new());
        for node in level.list("layerInstances")? {
            let instance = Instance::read(node?, name, self, cx)?;
            layers.push(instance.layer(cx).map_err(|error| instance.locate(error))?);
            instances.push(instance);
        }
        let is_art = art_beside_values(&layers, cx.options);
        for (layer, instance) in layers.iter_mut().zip(&instances) {
            if layer.kind == LayerKind::TaggedTiles && !is_art(layer) {
                layer.things = tiles::read(instance, cx).map_err(|error| instance.locate(error))?;
            }
        }
        let grid_size = instances.first().map_or(1.0, |first| first.grid_size);
        let to_map = Affine::IDENTITY.scale([grid_size; 2]).then(cx.zoom());
        Ok(Scene {
            bounds,
            clip: true,
            layers,
            properties: fields::read(level, to_map, &|_| {}, cx)?,
            ..Scene::default()
        })
    }
}

impl Format for Project<'_> {
    fn entries(&self) -> &[Entry] {
        &self.entries
    }

    fn scene(&mut self, index: usize, cx: &mut Context) -> Result<Scene> {
        let (level, name) = (&self.levels[index], &self.entries[index].name);
        let reference = level.text("externalRelPath");
        let Some(reference) = reference.filter(|_| level.json("layerInstances").is_none()) else {
            return self.read_level(level, name, cx);
        };
        let path = level.document().resolve(&reference);
        let document = path.and_then(|path| cx.document(&path, "level"));
        let document = document.map_err(|error| level.locate(error))?;
        Node::with_root(&document, |level| self.read_level(level, name, cx))
    }
}

/// A layer of the level that is being read.
struct Instance<'i> {
    node: Node<'i>,
    project: &'i Project<'i>,
    level: &'i str,
    name: String,
    definition: &'i definitions::Layer,
    /// In the file's pixels.
    offset: Xy,
    /// In the file's pixels.
    grid_size: f64,
}

impl<'i> Instance<'i> {
    fn read(
        node: Node<'i>,
        level: &'i str,
        project: &'i Project,
        cx: &mut Context,
    ) -> Result<Self> {
        cx.budget.data.spend(node.bytes() as u64)?;
        Ok(Self {
            project,
            level,
            name: node.string("__identifier"),
            definition: project.definitions.layer(node.whole("layerDefUid")?),
            offset: node.pair("__pxTotalOffsetX", "__pxTotalOffsetY")?,
            grid_size: node.size("__gridSize")?,
            node,
        })
    }

    /// With its values or entities, but not yet with its tiles.
    fn layer(&self, cx: &mut Context) -> Result<Layer> {
        let labels = Labels::new(&self.name, &[], &Properties::default()).kept(&mut cx.budget)?;
        let mut layer = Layer {
            labels: vec![Rc::new(labels)],
            kind: LayerKind::TaggedTiles,
            has_parallax: self.definition.has_parallax,
            tile_size: Some(cx.cell_size([self.grid_size; 2])?[1] as u32),
            ..Layer::default()
        };
        match &*self.node.string("__type") {
            "IntGrid" => values::read(self, &mut layer, cx)?,
            "Entities" => {
                (layer.kind, layer.things) = (LayerKind::Entities, entity::read_all(self, cx)?)
            }
            _ => {}
        }
        Ok(layer)
    }

    /// The corner of its first cell, in whole map pixels.
    fn origin(&self, cx: &Context) -> Xy {
        cx.zoom().apply(self.offset.map(round))
    }

    fn locate(&self, error: Error) -> Error {
        self.node.locate(error.of("layer", &self.name))
    }
}
