//! A thing with all the labels that apply to it, and which selectors match that.

use super::labels::{Labels, Property};
use super::names::Name;
use super::scene::{Layer, Thing};
use super::selector::{Condition, Selector};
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

impl Selector {
    pub(crate) fn matches(&self, thing: &Subject) -> bool {
        self.conditions
            .iter()
            .all(|condition| condition.holds(thing))
    }

    /// How many generations up the class is by which it matches `thing`, if it names a class.
    pub(crate) fn generation(&self, thing: &Subject) -> Option<usize> {
        let generations = self
            .conditions
            .iter()
            .filter_map(|condition| match condition {
                Condition::Class(name) => thing.generation(name),
                _ => None,
            });
        generations.min()
    }

    /// Whether it may match a tile of `layer` that has nothing but an id.
    pub(crate) fn may_match_bare_tile(&self, layer: &Layer) -> bool {
        let whole = Subject::new(layer, None);
        (self.conditions.iter())
            .all(|condition| matches!(condition, Condition::Tile(_)) || condition.holds(&whole))
    }
}

impl Condition {
    fn holds(&self, thing: &Subject) -> bool {
        match self {
            Self::Layer(name) => thing
                .layer
                .labels
                .iter()
                .any(|layer| layer.name.is_called(name)),
            Self::Class(name) => {
                let is_named = |own: &Labels| own.classes.is_empty() && own.name.key == *name;
                thing.labels().any(|labels| labels.has_class(name))
                    || thing.own().any(is_named)
                    || thing.generation(name).is_some()
            }
            Self::Property(name, value) => thing
                .property(name)
                .is_some_and(|found| value.as_ref().map_or(found.is_true, |v| found.equals(v))),
            Self::Tile(ids) => thing.tile().is_some_and(|id| ids.contains(&id)),
            Self::Value(wanted) => thing.value().is_some_and(|(number, _)| number == *wanted),
            Self::ValueName(wanted) => thing.value().is_some_and(|(_, name)| name.key == *wanted),
            Self::Color(color) => thing.color() == Some(*color),
        }
    }
}
