//! GameMaker projects: `.yyp` from Studio 2.0 on, and `.project.gmx` from Studio 1.4.
//!
//! Only a game's code says what collides, and none is read, so this format guesses by rules of its
//! own.

mod asset;
mod cast;
mod class;
mod index;
mod instance;
mod library;
mod room;
mod rules;
mod sprite;
mod tiles;
mod variables;

use std::path::Path;
use std::rc::Rc;

use self::asset::Link;
pub(crate) use self::asset::parse;
use self::index::Index;
use self::library::Library;
use super::{Entry, Format};
use crate::classify::Context;
use crate::classify::labels::Labels;
use crate::classify::scene::{Layer, Scene, Thing};
use crate::error::{Error, ErrorKind, Result};
use crate::source::files::Document;

fn extension(path: &Path) -> String {
    let extension = path.extension().unwrap_or_default();
    extension.to_string_lossy().to_lowercase()
}

/// By its extension, which GameMaker insists on. Its JSON cannot be parsed to look inside.
pub(crate) fn is_gamemaker(path: &Path) -> bool {
    matches!(&*extension(path), "yyp" | "yy" | "gmx")
}

/// Refuses the kinds of project that are one binary file.
pub(super) fn refuse_packed(path: &Path) -> Result<()> {
    let cause = match &*extension(path) {
        "yyz" | "gmz" => {
            "this is a packed GameMaker project; unpack it, and open the .yyp or .project.gmx"
        }
        "gmk" | "gm81" | "gm6" => {
            "this project is from before GameMaker: Studio; import it into Studio 1.4 first"
        }
        _ => return Ok(()),
    };
    Err(Error::of_kind(ErrorKind::Unsupported, cause))
}

pub(super) struct Project {
    entries: Vec<Entry>,
    rooms: Vec<Link>,
    library: Library,
    /// Whether selectors have yet to see all the objects.
    is_unseen: bool,
}

impl Project {
    pub(super) fn open(document: Document, cx: &mut Context) -> Result<Self> {
        let (index, rooms) = parse(document, |root| Index::read(root, cx))?;
        if rooms.is_empty() {
            return Err(Error::new("the project has no rooms"));
        }
        let entry = |room: &Link| Entry {
            name: room.name.clone(),
            ..Entry::default()
        };
        Ok(Self {
            entries: rooms.iter().map(entry).collect(),
            rooms,
            library: Library::new(index),
            is_unseen: cx.options.has_selectors(),
        })
    }

    /// All the objects, with no instances. One set of selectors then serves for every room, and
    /// only a misspelt one matches nothing.
    fn catalogue(&self, cx: &mut Context) -> Result<Layer> {
        let things = self.library.index.objects().map(|name| {
            Ok(Thing {
                own: vec![Rc::new(Labels::of_class(name).kept(&mut cx.budget)?)],
                ..Thing::default()
            })
        });
        Ok(Layer {
            things: things.collect::<Result<_>>()?,
            ..Layer::default()
        })
    }
}

impl Format for Project {
    fn entries(&self) -> &[Entry] {
        &self.entries
    }

    fn scene(&mut self, index: usize, cx: &mut Context) -> Result<Scene> {
        let link = &self.rooms[index];
        let mut scene = link.open("room", cx, |root, cx| {
            room::read(root, &link.name, &mut self.library, cx)
        })?;
        if std::mem::take(&mut self.is_unseen) {
            scene.layers.push(self.catalogue(cx)?);
        }
        Ok(scene)
    }

    fn starts_with_menus(&self) -> bool {
        true
    }
}
