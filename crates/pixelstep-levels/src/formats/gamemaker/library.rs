//! The assets that rooms have needed so far. Each file is read once.

use std::collections::HashMap;
use std::rc::Rc;

use super::asset::Link;
use super::class::{Class, Definition};
use super::index::Index;
use super::sprite::Sprite;
use super::tiles::Tileset;
use crate::classify::Context;
use crate::error::{Error, ErrorKind, Result};

/// An asset, or why its file is not to be had. That is an error only for what collides.
pub(super) type Found<T> = Result<Rc<T>, Rc<Error>>;

pub(super) struct Library {
    pub(super) index: Index,
    classes: HashMap<Link, Rc<Class>>,
    definitions: HashMap<Link, Found<Definition>>,
    sprites: HashMap<Link, Found<Sprite>>,
    tilesets: HashMap<Link, Found<Tileset>>,
}

impl Library {
    pub(super) fn new(index: Index) -> Self {
        Self {
            index,
            classes: HashMap::new(),
            definitions: HashMap::new(),
            sprites: HashMap::new(),
            tilesets: HashMap::new(),
        }
    }

    pub(super) fn class(&mut self, link: &Link, cx: &mut Context) -> Result<Rc<Class>> {
        if let Some(known) = self.classes.get(link) {
            return Ok(known.clone());
        }
        let class = Rc::new(Class::read(link, self, cx)?);
        self.classes.insert(link.clone(), class.clone());
        Ok(class)
    }

    pub(super) fn definition(
        &mut self,
        link: &Link,
        cx: &mut Context,
    ) -> Result<Found<Definition>> {
        once(&mut self.definitions, link, || {
            link.open("object", cx, |root, cx| {
                Definition::read(root, &self.index, cx)
            })
        })
    }

    pub(super) fn sprite(&mut self, link: &Link, cx: &mut Context) -> Result<Found<Sprite>> {
        once(&mut self.sprites, link, || {
            link.open("sprite", cx, |root, cx| Sprite::read(root, &link.name, cx))
        })
    }

    pub(super) fn tileset(&mut self, link: &Link, cx: &mut Context) -> Result<Found<Tileset>> {
        once(&mut self.tilesets, link, || {
            link.open("tile set", cx, |root, _| Tileset::read(root, &self.index))
        })
    }
}

/// Fails at once only for a limit.
fn once<T>(
    known: &mut HashMap<Link, Found<T>>,
    link: &Link,
    read: impl FnOnce() -> Result<T>,
) -> Result<Found<T>> {
    if !known.contains_key(link) {
        known.insert(link.clone(), read().map(Rc::new).map_err(Rc::new));
    }
    match known[link].clone() {
        Err(error) if error.kind() == ErrorKind::Limit => Err(Error::clone(&error)),
        found => Ok(found),
    }
}

/// What a thing whose asset is not to be had draws.
pub(super) fn fail<T>(error: &Error, selector: &str) -> Result<Vec<T>> {
    Err(error
        .clone()
        .with_hint(&format!("--ignore {selector} does without it")))
}
