//! A thing with all the labels that apply to it.

use super::labels::{Labels, Property};
use super::names::Name;
use super::scene::{Layer, Thing};
use crate::source::image::Rgb;

/// What a rule or a selector is asked about: a layer, a thing in it, or one shape of that.
#[derive(Clone, Copy)]
pub(crate) struct Subject<'a> {
    pub(super) layer: &'a Layer,
    pub(super) thing: Option<&'a Thing>,
    pub(super) shape: Option<&'a Labels>,
}

impl<'a> Subject<'a> {
    pub(super) fn new(layer: &'a Layer, thing: impl Into<Option<&'a Thing>>) -> Self {
        Self {
            layer,
            thing: thing.into(),
            shape: None,
        }
    }

    /// Its labels without its layer's, the nearest first.
    pub(super) fn own(&self) -> impl Iterator<Item = &'a Labels> + use<'a> {
        let own = self.thing.map_or(&[][..], |thing| &thing.own);
        self.shape.into_iter().chain(own.iter().map(|own| &**own))
    }

    /// All the labels that apply, the nearest first.
    pub(super) fn labels(&self) -> impl Iterator<Item = &'a Labels> + use<'a> {
        (self.own()).chain(self.layer.labels.iter().map(|layer| &**layer))
    }

    /// The names and classes in all the labels that apply, the nearest first.
    pub(super) fn names(&self) -> impl Iterator<Item = &'a Name> + use<'a> {
        self.labels().flat_map(Labels::names)
    }

    /// 0 if its own class is `class`, 1 if that class's parent is, and so on.
    pub(super) fn generation(&self, class: &str) -> Option<usize> {
        if self.own().any(|own| own.has_class(class)) {
            return Some(0);
        }
        let mut ancestors = self.thing?.ancestors.iter();
        Some(1 + ancestors.position(|ancestor| ancestor.has_class(class))?)
    }

    pub(super) fn property(&self, key: &str) -> Option<&'a Property> {
        self.labels().find_map(|labels| labels.property(key))
    }

    /// Whether it is itself marked as solid or as not solid.
    pub(super) fn marked(&self) -> Option<bool> {
        self.own().find_map(Labels::marked)
    }

    /// Whether any name or class that applies says `word`.
    pub(super) fn says(&self, word: &str) -> bool {
        self.names().any(|name| name.says(word))
    }

    pub(super) fn tile(&self) -> Option<u32> {
        self.thing?.tile
    }

    pub(super) fn value(&self) -> Option<(u32, &'a Name)> {
        let (number, name) = self.thing?.value.as_ref()?;
        Some((*number, name))
    }

    pub(super) fn color(&self) -> Option<Rgb> {
        self.thing?.color
    }
}
