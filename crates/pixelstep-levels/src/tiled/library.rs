//! Tilesets and templates in files of their own, each read once.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use super::object::MapObject;
use super::tileset::{Tileset, Tilesets};
use crate::draft::Draft;
use crate::error::{Error, Result};
use crate::limits::check_depth;
use crate::node::Node;

#[derive(Default)]
pub(super) struct Library {
    tilesets: BTreeMap<PathBuf, Rc<Tileset>>,
    templates: BTreeMap<PathBuf, Rc<MapObject>>,
    /// The files that are being read, each named by the one before.
    open: Vec<PathBuf>,
}

impl Library {
    /// The tilesets of a map.
    pub(super) fn tilesets(&mut self, map: &Node, draft: &mut Draft) -> Result<Tilesets> {
        let mut tilesets = Tilesets::default();
        for node in map.children(&["tileset"], "tilesets")? {
            self.add_tileset(&node?, &mut tilesets, draft)?;
        }
        Ok(tilesets)
    }

    fn add_tileset(&mut self, node: &Node, to: &mut Tilesets, draft: &mut Draft) -> Result<()> {
        draft.budget.keep(0)?;
        to.insert(
            node.whole("firstgid")?.unwrap_or(1),
            self.tileset(node, draft)?,
        );
        Ok(())
    }

    fn tileset(&mut self, node: &Node, draft: &mut Draft) -> Result<Rc<Tileset>> {
        let Some(source) = node.text("source") else {
            return Tileset::read(node, self, draft)
                .map(Rc::new)
                .map_err(|error| node.locate(error));
        };
        // Tiled's own tilesets, such as the one for automapping, are inside the program.
        if source.starts_with(":/") || source.starts_with("qrc:") {
            return Ok(Rc::default());
        }
        let path = node
            .document()
            .resolve(&source)
            .map_err(|error| node.locate(error))?;
        if let Some(known) = self.tilesets.get(&path) {
            return Ok(known.clone());
        }
        let tileset = self
            .open(&path, "tileset", draft, Self::tileset)
            .map_err(|error| node.locate(error))?;
        self.tilesets.insert(path, tileset.clone());
        Ok(tileset)
    }

    /// The template of an object, if it has one.
    pub(super) fn template(
        &mut self,
        object: &Node,
        draft: &mut Draft,
    ) -> Result<Option<Rc<MapObject>>> {
        let Some(source) = object.text("template") else {
            return Ok(None);
        };
        let path = object.document().resolve(&source)?;
        if let Some(known) = self.templates.get(&path) {
            return Ok(Some(known.clone()));
        }
        let template = self.open(&path, "template", draft, |library, root, draft| {
            let mut tilesets = Tilesets::default();
            if let Some(tileset) = root.child("tileset")? {
                library.add_tileset(&tileset, &mut tilesets, draft)?;
            }
            let object = root
                .child("object")?
                .ok_or_else(|| root.error("the template has no object"))?;
            MapObject::read(&object, &tilesets, library, draft).map(Rc::new)
        })?;
        self.templates.insert(path, template.clone());
        Ok(Some(template))
    }

    fn open<T>(
        &mut self,
        path: &Path,
        kind: &str,
        draft: &mut Draft,
        read: impl FnOnce(&mut Self, &Node, &mut Draft) -> Result<T>,
    ) -> Result<T> {
        if self.open.iter().any(|open| open == path) {
            let path = path.display();
            return Err(Error::new(format!(
                "a cycle of references: the {kind} {path} leads back to itself"
            )));
        }
        check_depth(self.open.len() + 1, "files")?;
        let document = draft.document(path, kind)?;
        self.open.push(path.to_owned());
        let result = Node::with_root(&document, |root| {
            // Old JSON files do not say what they are.
            if root.kind() != kind && (!root.kind().is_empty() || root.json("layers").is_some()) {
                return Err(root.error(format!("this is not a Tiled {kind}")));
            }
            read(self, root, draft)
        });
        self.open.pop();
        result
    }
}
