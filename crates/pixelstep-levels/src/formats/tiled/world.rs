//! `.world` files, which place maps side by side.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use super::library::Library;
use super::read_map;
use crate::classify::Context;
use crate::classify::scene::Scene;
use crate::error::{Error, ErrorKind, Result};
use crate::formats::{Entry, Format, Place, file_name};
use crate::raster::affine::{Xy, rect_around};
use crate::source::limits::LEVELS;
use crate::source::node::Node;

pub(crate) struct World {
    entries: Vec<Entry>,
    paths: Vec<PathBuf>,
    /// How often each name has been used.
    uses: BTreeMap<String, u32>,
    library: Library,
}

impl World {
    pub(crate) fn recognises(root: &Node) -> bool {
        let has_maps = ["maps", "patterns"]
            .iter()
            .any(|key| root.json(key).is_some());
        has_maps && root.json("layers").is_none()
    }

    pub(crate) fn open(root: &Node, cx: &mut Context) -> Result<Self> {
        let document = root.document();
        let mut world = Self {
            entries: Vec::new(),
            paths: Vec::new(),
            uses: BTreeMap::new(),
            library: Library::new(&document.path, cx)?,
        };
        for map in root.list("maps")? {
            let map = map?;
            let mut add = || {
                let name = map
                    .text("fileName")
                    .ok_or_else(|| Error::new("fileName is missing"))?;
                let path = document.resolve(&name)?;
                let size = match map.pair("width", "height")? {
                    size if size.contains(&0.0) => measure(&path, cx)?,
                    size => size,
                };
                world.add(&name, path, map.pair("x", "y")?, size, cx)
            };
            add().map_err(|error| map.locate(error))?;
        }
        if let Some(pattern) = root.list("patterns")?.next() {
            let cause = "the world names maps by a pattern; list them under \"maps\" instead";
            return Err(pattern?.locate(Error::of_kind(ErrorKind::Unsupported, cause)));
        }
        if world.entries.is_empty() {
            return Err(root.error("the world has no maps"));
        }
        Ok(world)
    }

    fn add(&mut self, name: &str, path: PathBuf, at: Xy, size: Xy, cx: &mut Context) -> Result<()> {
        if self.entries.len() == LEVELS {
            return Err(Error::limit(format!(
                "the world is over the limit of {LEVELS} maps"
            )));
        }
        cx.budget.keep(4 * name.len())?;
        let name = name.replace('\\', "/");
        let uses = self.uses.entry(name.clone()).or_default();
        *uses += 1;
        let stem = path.file_stem().unwrap_or_default().to_string_lossy();
        let corners = [at, [at[0] + size[0].abs(), at[1] + size[1].abs()]];
        self.entries.push(Entry {
            name: if *uses == 1 {
                name
            } else {
                format!("{name} ({uses})")
            },
            aliases: vec![file_name(&path), stem.into()],
            place: Some(Place {
                world: 0,
                depth: 0,
                area: rect_around(&corners.map(|corner| cx.zoom().apply(corner)))?,
            }),
        });
        self.paths.push(path);
        Ok(())
    }
}

/// The size of a map that its world gives none for. A fault in it is told when it is loaded.
fn measure(path: &Path, cx: &mut Context) -> Result<Xy> {
    let size = cx.document(path, "map").and_then(|document| {
        Node::with_root(&document, |map| {
            let (cells, tile) = (
                map.pair("width", "height")?,
                map.pair("tilewidth", "tileheight")?,
            );
            Ok([cells[0] * tile[0], cells[1] * tile[1]])
        })
    });
    match size {
        Err(error) if error.kind() != ErrorKind::Limit => Ok([0.0; 2]),
        size => size,
    }
}

impl Format for World {
    fn entries(&self) -> &[Entry] {
        &self.entries
    }

    fn scene(&mut self, index: usize, cx: &mut Context) -> Result<Scene> {
        let document = cx.document(&self.paths[index], "map")?;
        let name = &self.entries[index].name;
        Node::with_root(&document, |map| read_map(map, name, &mut self.library, cx))
    }
}
