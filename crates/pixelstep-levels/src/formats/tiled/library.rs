//! Tilesets and templates in files of their own, each read once.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use super::object::MapObject;
use super::tileset::{Tileset, Tilesets};
use super::types::Types;
use crate::classify::Context;
use crate::error::{Error, ErrorKind, Result};
use crate::source::files::unless_pending;
use crate::source::limits::check_depth;
use crate::source::node::Node;

pub(super) struct Library {
    pub(super) types: Types,
    tilesets: HashMap<PathBuf, Rc<Tileset>>,
    templates: HashMap<PathBuf, Rc<MapObject>>,
    /// The files that are being read, each named by the one before.
    open: Vec<PathBuf>,
}

impl Library {
    /// For the map or world at `path`.
    pub(super) fn new(path: &Path, cx: &mut Context) -> Result<Self> {
        Ok(Self {
            types: Types::for_map(path, cx)?,
            tilesets: HashMap::new(),
            templates: HashMap::new(),
            open: Vec::new(),
        })
    }

    /// The tilesets of a map.
    pub(super) fn tilesets(&mut self, map: &Node, cx: &mut Context) -> Result<Tilesets> {
        let mut tilesets = Tilesets::default();
        for node in map.children(&["tileset"], "tilesets")? {
            self.add_tileset(&node?, &mut tilesets, cx)?;
        }
        Ok(tilesets)
    }

    fn add_tileset(&mut self, node: &Node, to: &mut Tilesets, cx: &mut Context) -> Result<()> {
        cx.budget.keep(0)?;
        to.insert(
            node.whole("firstgid")?.unwrap_or(1),
            self.tileset(node, cx)?,
        );
        Ok(())
    }

    fn tileset(&mut self, node: &Node, cx: &mut Context) -> Result<Rc<Tileset>> {
        let Some(source) = node.text("source") else {
            return Tileset::read(node, self, cx)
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
        let opened = self.open(&path, "tileset", cx, Self::tileset);
        let tileset = match opened.map_err(|error| node.locate(error)) {
            Err(error) if can_do_without(&error, cx) => {
                cx.warn(format!(
                    "{error}; only its tiles that do not collide can be in the map"
                ));
                cx.files.skipped.get_or_insert_with(|| error.clone());
                Rc::new(Tileset::missing(error))
            }
            opened => opened?,
        };
        self.tilesets.insert(path, tileset.clone());
        Ok(tileset)
    }

    /// The template of an object, if it has one.
    pub(super) fn template(
        &mut self,
        object: &Node,
        cx: &mut Context,
    ) -> Result<Option<Rc<MapObject>>> {
        let Some(source) = object.text("template") else {
            return Ok(None);
        };
        let path = object.document().resolve(&source)?;
        if let Some(known) = self.templates.get(&path) {
            return Ok(Some(known.clone()));
        }
        let template = self.open(&path, "template", cx, |library, root, cx| {
            let mut tilesets = Tilesets::default();
            if let Some(tileset) = root.child("tileset")? {
                library.add_tileset(&tileset, &mut tilesets, cx)?;
            }
            let object = root
                .child("object")?
                .ok_or_else(|| root.error("the template has no object"))?;
            MapObject::read(&object, &tilesets, library, cx).map(Rc::new)
        });
        let template = unless_pending(template)?.unwrap_or_default();
        self.templates.insert(path, template.clone());
        Ok(Some(template))
    }

    fn open<T>(
        &mut self,
        path: &Path,
        kind: &str,
        cx: &mut Context,
        read: impl FnOnce(&mut Self, &Node, &mut Context) -> Result<T>,
    ) -> Result<T> {
        if self.open.iter().any(|open| open == path) {
            let path = path.display();
            return Err(Error::new(format!(
                "a cycle of references: the {kind} {path} leads back to itself"
            )));
        }
        check_depth(self.open.len() + 1, "files")?;
        let document = cx.document(path, kind)?;
        self.open.push(path.to_owned());
        let result = Node::with_root(&document, |root| {
            // Old JSON files do not say what they are.
            if root.kind() != kind && (!root.kind().is_empty() || root.json("layers").is_some()) {
                return Err(root.error(format!("this is not a Tiled {kind}")));
            }
            read(self, root, cx)
        });
        self.open.pop();
        result
    }
}

/// Tiled opens a map whose tileset is missing. So do we, unless the caller might yet fetch it and
/// its marks might change the result.
fn can_do_without(error: &Error, cx: &Context) -> bool {
    let is_final = cx.files.list.is_some() || cx.options.selects_only_layers();
    error.kind() == ErrorKind::Pending || (error.kind() == ErrorKind::Unreadable && is_final)
}
