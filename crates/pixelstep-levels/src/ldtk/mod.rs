//! LDtk projects.

mod definitions;
mod entity;
mod grid;
mod rules;

use std::rc::Rc;

use crate::affine::Xy;
use crate::draft::Draft;
use crate::error::{Error, Result, quoted};
use crate::labels::{Labels, Thing};
use crate::names::key;
use crate::node::Node;
use crate::object::Properties;
use crate::picker::listed;
use definitions::Definitions;
use rules::Use;

pub(crate) fn recognises(root: &Node) -> bool {
    ["defs", "__header__", "layerInstances"]
        .iter()
        .any(|key| root.json(key).is_some())
}

/// A layer of the level that is being read.
struct Layer<'n> {
    node: Node<'n>,
    labels: [Rc<Labels>; 1],
    kind: String,
    definition: Option<i64>,
    /// In the file's pixels.
    offset: Xy,
    /// In the file's pixels.
    grid_size: f64,
}

impl<'n> Layer<'n> {
    fn read(node: Node<'n>, draft: &mut Draft) -> Result<Self> {
        let labels = Labels::new(&node.string("__identifier"), &[], &Properties::default());
        Ok(Self {
            labels: [Rc::new(labels.kept(&mut draft.budget)?)],
            kind: node.string("__type"),
            definition: node.whole("layerDefUid")?,
            offset: node.pair("__pxTotalOffsetX", "__pxTotalOffsetY")?,
            grid_size: node.size("__gridSize")?,
            node,
        })
    }

    fn thing(&self) -> Thing<'_> {
        Thing::in_layer(&self.labels)
    }
}

pub(crate) fn read(project: &Node, draft: &mut Draft) -> Result<()> {
    let definitions = project.child("defs")?.ok_or_else(|| match project.json("layerInstances") {
        Some(_) => Error::new("this is one level of an LDtk project; open the .ldtk file and pick the level by name"),
        None => Error::new("the LDtk project has no \"defs\""),
    })?;
    let definitions = Definitions::read(&definitions, draft)?;
    draft.picker.rules_are_guesses();
    draft.clip = true;
    let level = find_level(project, draft)?;
    match level
        .text("externalRelPath")
        .filter(|_| level.json("layerInstances").is_none())
    {
        None => read_level(&level, &definitions, draft),
        Some(reference) => {
            let path = project.document().resolve(&reference);
            let document = path
                .and_then(|path| draft.document(&path, "level"))
                .map_err(|error| level.locate(error))?;
            Node::with_root(&document, |level| read_level(level, &definitions, draft))
        }
    }
}

fn find_level<'n>(project: &Node<'n>, draft: &mut Draft) -> Result<Node<'n>> {
    let wanted = draft.options.level.as_deref();
    let mut names = Vec::new();
    // The index of its name, and whether that is spelt exactly as wanted.
    let mut found: Option<(Node, usize, bool)> = None;
    let mut search = |world: &Node<'n>| {
        for level in world.list("levels")? {
            let level = level?;
            let short = level.string("identifier");
            let full = world
                .text("identifier")
                .map_or(short.clone(), |world| format!("{world}/{short}"));
            draft.budget.keep(full.len())?;
            let spellings = [&short, &full, &level.string("iid")];
            let is_exact = wanted.is_none_or(|wanted| spellings.iter().any(|name| *name == wanted));
            let is_near =
                wanted.is_some_and(|wanted| spellings.iter().any(|name| key(name) == key(wanted)));
            if found
                .as_ref()
                .map_or(is_exact || is_near, |(.., was_exact)| {
                    is_exact && !was_exact
                })
            {
                found = Some((level, names.len(), is_exact));
            }
            names.push(full);
        }
        Ok::<(), Error>(())
    };
    search(project)?;
    for world in project.list("worlds")? {
        search(&world?)?;
    }

    let all = listed(names.iter().map(|name| quoted(name)));
    let (level, index, _) = found.ok_or_else(|| match wanted {
        Some(name) if !names.is_empty() => Error::new(format!(
            "there is no level named {}; there are {all}",
            quoted(name)
        )),
        _ => Error::new("the project has no levels"),
    })?;
    draft
        .choices
        .push(format!("level: {} (of {all})", quoted(&names[index])));
    draft.level_names = names;
    Ok(level)
}

fn read_level(level: &Node, definitions: &Definitions, draft: &mut Draft) -> Result<()> {
    draft
        .set_size([level.size("pxWid")?, level.size("pxHei")?])
        .map_err(|error| level.locate(error))?;
    if level.json("layerInstances").is_none() {
        return Err(level.error("the level has no \"layerInstances\""));
    }
    let mut layers = Vec::new();
    for node in level.list("layerInstances")? {
        layers.push(Layer::read(node?, draft)?);
    }
    let uses = rules::uses(&layers, definitions);
    let by_weight = layers.iter().zip(&uses).map(|(layer, used)| {
        (
            (!matches!(used, Use::Solid(_)), layer.kind != "IntGrid"),
            layer,
        )
    });
    if let Some((_, main)) = by_weight.min_by_key(|(weight, _)| *weight) {
        draft
            .set_tile_size([main.grid_size; 2])
            .map_err(|error| main.node.locate(error))?;
    }
    for (layer, used) in layers.iter().zip(uses) {
        draft.picker.see(&layer.thing());
        let result = match layer.kind.as_str() {
            "IntGrid" => grid::read_values(layer, used, definitions, draft),
            "Entities" => entity::read_all(layer, draft),
            _ => grid::read_tiles(layer, used, definitions, draft),
        };
        result.map_err(|error| {
            layer
                .node
                .locate(error.of("layer", &layer.labels[0].name.text))
        })?;
    }
    Ok(())
}
