//! The project's file: where each asset is, and the order of the rooms.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::path::PathBuf;

use super::asset::{Link, Values, lacks};
use crate::classify::Context;
use crate::error::{Error, ErrorKind, Result, quoted};
use crate::source::files::Document;
use crate::source::limits::check_depth;
use crate::source::node::Node;

/// The year of the last GameMaker whose files are known.
const NEWEST: u32 = 2026;
/// How Studio 2.0 to 2.2, and Studio 1.4, name no asset.
const NOTHING: [&str; 3] = ["00000000-0000-0000-0000-000000000000", "<undefined>", ""];

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Kind {
    Room,
    Object,
    Sprite,
    Tileset,
    /// A folder of the asset tree in Studio 2.0 to 2.2.
    Folder,
}

pub(super) struct Index {
    /// With no text. Paths start from its folder.
    project: Document,
    /// By GUID in Studio 2.0 to 2.2, and otherwise by name. From 2.3 on, links have their own path.
    assets: BTreeMap<(Kind, String), Link>,
}

impl Index {
    /// With the rooms, in the order in which the game has them.
    pub(super) fn read(root: &Node, cx: &mut Context) -> Result<(Self, Vec<Link>)> {
        let mut index = Self {
            project: Document::new(&root.document().path, &[]),
            assets: BTreeMap::new(),
        };
        let mut rooms = Vec::new();
        let kind = root.word(&["resourceType", "modelName"]);
        match &*kind.unwrap_or_else(|| root.kind()) {
            "assets" => index.add_elements(root, 0, &mut rooms, cx)?,
            "GMProject" => {
                warn_if_newer(root, cx);
                let others = index.add_resources(root, cx)?;
                index.add_order(root, "RoomOrderNodes", 0, &mut rooms)?;
                index.add_order(root, "RoomOrder", 0, &mut rooms)?;
                // The old order takes many files to find, and matters only to which room is first.
                if cx.options.level.is_none() {
                    rooms.extend(index.rooms_in_folders(cx)?);
                }
                rooms.extend(others);
            }
            "room" | "GMRoom" => {
                return Err(Error::new(
                    "this is one room of a GameMaker project; open the .yyp or .project.gmx file and pick the room by name",
                ));
            }
            _ => {
                return Err(Error::new(
                    "the file is not a GameMaker project; open the .yyp or .project.gmx file",
                ));
            }
        }
        let mut seen = BTreeSet::new();
        rooms.retain(|room| seen.insert(room.name.clone()));
        for room in &rooms {
            cx.budget.keep(4 * room.name.len())?;
        }
        Ok((index, rooms))
    }

    /// The asset that `node` names by the first of `keys` that it has.
    pub(super) fn link(&self, node: &Node, keys: &[&str], kind: Kind) -> Result<Option<Link>> {
        let json = keys.iter().find_map(|key| node.json(key));
        if let Some(link) = json.filter(|json| json.is_object()) {
            return self.named(&Node::from_json(link)?).map(Some);
        }
        let key = node.word(keys).filter(|key| !NOTHING.contains(&&**key));
        Ok(key.map(|key| {
            let known = self.assets.get(&(kind, key.to_string())).cloned();
            known.unwrap_or_else(|| Link {
                name: key.into(),
                path: None,
            })
        }))
    }

    /// The sprite that a variable names.
    pub(super) fn sprite(&self, name: &str) -> Option<&Link> {
        self.assets.get(&(Kind::Sprite, name.to_owned()))
    }

    pub(super) fn objects(&self) -> impl Iterator<Item = &str> {
        let objects = self
            .assets
            .iter()
            .filter(|((kind, _), _)| *kind == Kind::Object);
        objects.map(|(_, link)| link.name.as_str())
    }

    /// From an object with a name and a path.
    fn named(&self, link: &Node) -> Result<Link> {
        let path = link.text("path").ok_or_else(|| lacks(link, "path"))?;
        Ok(Link {
            name: link.string("name"),
            path: Some(self.project.resolve(&path)?),
        })
    }

    /// From a path that ends in the asset's name, and then in `ending`.
    fn at(&self, path: &str, ending: &str, cx: &mut Context) -> Result<Link> {
        let file = path.rsplit(['/', '\\']).next().unwrap_or(path);
        let path: PathBuf = self.project.resolve(path)?;
        cx.budget.keep(2 * path.as_os_str().len())?;
        Ok(Link {
            name: file.strip_suffix(ending).unwrap_or(file).to_owned(),
            path: Some(path),
        })
    }

    /// Studio 1.4 nests its assets in folders, with the rooms in order.
    fn add_elements(
        &mut self,
        folder: &Node,
        depth: usize,
        rooms: &mut Vec<Link>,
        cx: &mut Context,
    ) -> Result<()> {
        check_depth(depth, "folders").map_err(|error| folder.locate(error))?;
        let tags = &["rooms", "room", "objects", "object", "sprites", "sprite"];
        for node in folder.children(tags, "")? {
            let node = node?;
            let kind = match &*node.kind() {
                "room" => Kind::Room,
                "object" => Kind::Object,
                "sprite" => Kind::Sprite,
                _ => {
                    self.add_elements(&node, depth + 1, rooms, cx)?;
                    continue;
                }
            };
            let ending = format!(".{}.gmx", node.kind());
            let link = self.at(&format!("{}{ending}", node.content().trim()), &ending, cx)?;
            match kind {
                Kind::Room => rooms.push(link),
                _ => _ = self.assets.insert((kind, link.name.clone()), link),
            }
        }
        Ok(())
    }

    /// Returns the rooms among them, by name.
    fn add_resources(&mut self, root: &Node, cx: &mut Context) -> Result<BTreeSet<Link>> {
        let mut rooms = BTreeSet::new();
        for resource in root.list("resources")? {
            let resource = resource?;
            let Some(value) = resource.child("Value")? else {
                let id = resource
                    .child("id")?
                    .ok_or_else(|| lacks(&resource, "id"))?;
                match id.string("path").split(['/', '\\']).next() {
                    Some("rooms") => _ = rooms.insert(self.named(&id)?),
                    Some(folder @ ("objects" | "sprites")) => {
                        let kind = if folder == "objects" {
                            Kind::Object
                        } else {
                            Kind::Sprite
                        };
                        let link = self.at(&id.string("path"), ".yy", cx)?;
                        self.assets.insert((kind, link.name.clone()), link);
                    }
                    _ => {}
                }
                continue;
            };
            let kind = match &*value.string("resourceType") {
                "GMRoom" => Kind::Room,
                "GMObject" => Kind::Object,
                "GMSprite" => Kind::Sprite,
                "GMTileSet" => Kind::Tileset,
                "GMFolder" => Kind::Folder,
                _ => continue,
            };
            let link = self.at(&value.string("resourcePath"), ".yy", cx)?;
            if kind == Kind::Room {
                rooms.insert(link.clone());
            }
            if kind == Kind::Sprite {
                self.assets.insert((kind, link.name.clone()), link.clone());
            }
            self.assets.insert((kind, resource.string("Key")), link);
        }
        Ok(rooms)
    }

    /// From 2.3 on, the order is a list of rooms, and later a tree of groups.
    fn add_order(
        &self,
        group: &Node,
        key: &str,
        depth: usize,
        rooms: &mut Vec<Link>,
    ) -> Result<()> {
        check_depth(depth, "room groups").map_err(|error| group.locate(error))?;
        for node in group.list(key)? {
            let node = node?;
            if node.json("path").is_some() {
                rooms.push(self.named(&node)?);
            }
            rooms.extend(self.link(&node, &["roomId"], Kind::Room)?);
            self.add_order(&node, "children", depth + 1, rooms)?;
        }
        Ok(())
    }

    /// Before 2.3, the order is that of the asset tree, which has a file for each folder. Projects
    /// are often shared without them.
    fn rooms_in_folders(&self, cx: &mut Context) -> Result<Vec<Link>> {
        let (mut folders, mut stack, mut rooms) = (HashMap::new(), Vec::new(), Vec::new());
        for ((_, id), link) in self.assets.range((Kind::Folder, String::new())..) {
            let folder = link.open("folder", cx, |folder, cx| {
                if folder.flag("isDefaultView") {
                    stack.push(id.clone());
                }
                let children = folder.items("children")?.map(|child| {
                    cx.budget.data.spend(64)?;
                    Ok(child.text().into_owned())
                });
                children.collect::<Result<Vec<_>>>()
            });
            match folder {
                Ok(children) => _ = folders.insert(id, children),
                Err(error) if error.kind() == ErrorKind::Limit => return Err(error),
                Err(_) => {}
            }
        }
        cx.files.check_complete()?;
        while let Some(id) = stack.pop() {
            stack.extend(folders.remove(&id).into_iter().flatten().rev());
            if let Some(room) = self.assets.get(&(Kind::Room, id)) {
                cx.budget.keep(2 * room.name.len())?;
                rooms.push(room.clone());
            }
        }
        Ok(rooms)
    }
}

fn warn_if_newer(root: &Node, cx: &mut Context) {
    let is_past = |version: &str, newest| {
        let major = version
            .split('.')
            .next()
            .and_then(|major| major.parse().ok());
        major.is_some_and(|major: u32| major > newest)
    };
    let about = root.child("MetaData").ok().flatten();
    let version = about
        .map(|about| about.string("IDEVersion"))
        .unwrap_or_default();
    if is_past(&version, NEWEST) || is_past(&root.string("resourceVersion"), 2) {
        cx.warn(format!(
            "the project is in a newer format than that of GameMaker {NEWEST}, so check the result (it was saved by {})",
            quoted(&version)
        ));
    }
}
