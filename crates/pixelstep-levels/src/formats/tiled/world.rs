//! `.world` files, which place maps side by side.

use std::collections::{BTreeSet, HashMap};
use std::path::{Path, PathBuf};

use regex_lite::{Regex, RegexBuilder};

use super::library::Library;
use super::read_map;
use crate::classify::Context;
use crate::classify::scene::Scene;
use crate::error::{Error, ErrorKind, Result, quoted};
use crate::formats::{Entry, Format, Place, file_name};
use crate::raster::affine::{Xy, rect_around};
use crate::source::files::{Document, Listing};
use crate::source::gather;
use crate::source::limits::{Budget, LEVELS};
use crate::source::node::Node;

/// Each is tried on every file in the folder.
const PATTERNS: usize = 16;

pub(crate) struct World {
    entries: Vec<Entry>,
    paths: Vec<PathBuf>,
    /// How often each name has been used.
    uses: HashMap<String, u32>,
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
            uses: HashMap::new(),
            library: Library::new(&document.path, cx)?,
        };
        // A map that is measured is read again to be loaded, and is paid for then.
        let mut measuring = Budget::default();
        for map in root.list("maps")? {
            let map = map?;
            let mut add = || {
                let name = map
                    .text("fileName")
                    .ok_or_else(|| Error::new("fileName is missing"))?;
                let path = document.resolve(&name)?;
                let size = match map.pair("width", "height")? {
                    size if size.contains(&0.0) => measure(&path, &mut measuring, cx)?,
                    size => size,
                };
                world.add(&name, path, map.pair("x", "y")?, size, cx)
            };
            add().map_err(|error| map.locate(error))?;
        }
        for (pattern, index) in root.list("patterns")?.zip(1..) {
            let pattern = pattern?;
            if index > PATTERNS {
                return Err(pattern.locate(Error::limit(format!(
                    "the world is over the limit of {PATTERNS} patterns"
                ))));
            }
            world
                .add_matches(&pattern, cx)
                .map_err(|error| pattern.locate(error))?;
        }
        if world.entries.is_empty() {
            return Err(root.error("the world has no maps"));
        }
        Ok(world)
    }

    /// A pattern's two groups are a map's column and row.
    fn add_matches(&mut self, pattern: &Node, cx: &mut Context) -> Result<()> {
        let regex = map_pattern(&pattern.string("regexp"))?;
        let list = cx.files.list.ok_or_else(|| {
            let cause = "the world names its maps by a pattern, which a read function cannot follow; use Level::open or Downloads";
            Error::of_kind(ErrorKind::Unsupported, cause)
        })?;
        let or = |key, default| pattern.number(key).map(|number| number.unwrap_or(default));
        let step = [or("multiplierX", 1.0)?, or("multiplierY", 1.0)?];
        let size = [
            or("mapWidth", step[0].abs())?,
            or("mapHeight", step[1].abs())?,
        ];
        let offset = pattern.pair("offsetX", "offsetY")?;
        let Listing {
            mut paths,
            is_whole,
        } = list(pattern.document().folder());

        paths.retain(|path| {
            regex.is_match(&file_name(path)) && !self.uses.contains_key(&file_name(path))
        });
        if paths.is_empty() && !is_whole {
            let cause = format!(
                "the world names maps by the pattern {}, and no such file has been given",
                quoted(&pattern.string("regexp"))
            );
            return Err(Error::of_kind(ErrorKind::Unsupported, cause));
        }
        for path in gather::<_, BTreeSet<PathBuf>>(paths) {
            let name = file_name(&path);
            let groups = regex.captures(&name);
            let index = |group| groups.as_ref()?.get(group)?.as_str().parse::<i32>().ok();
            if let (Some(column), Some(row)) = (index(1), index(2)) {
                let at =
                    [0, 1].map(|axis| offset[axis] + step[axis] * f64::from([column, row][axis]));
                self.add(&name, path, at, size, cx)?;
            }
        }
        Ok(())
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

/// A pattern for the names of maps' files. It must reach a name's end, or a backup would be a map.
pub(crate) fn map_pattern(text: &str) -> Result<Regex> {
    let build = |text: &str| {
        let regex = RegexBuilder::new(text).size_limit(1 << 14).build();
        regex.map_err(|error| Error::new(format!("bad regexp {}: {error}", quoted(text))))
    };
    if build(text)?.captures_len() != 3 {
        let cause = format!("the regexp {} must have two groups", quoted(text));
        return Err(Error::new(cause));
    }
    // Tiled's users leave out the start of the name, and sometimes the extension.
    build(&format!(r"(?:{text})(?:\.?(?:tmx|tmj|json|xml))?$"))
}

/// The size of a map that its world gives none for. A fault in it is told when it is loaded.
fn measure(path: &Path, budget: &mut Budget, cx: &mut Context) -> Result<Xy> {
    let size = cx.files.read(path, "map", budget).and_then(|bytes| {
        Node::with_root(&Document::new(path, &bytes), |map| {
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
