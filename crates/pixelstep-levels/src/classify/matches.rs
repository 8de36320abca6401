//! Which selectors have matched, and what else there is to select.

use super::options::Options;
use super::scene::{Layer, value_name};
use super::selector::Selector;
use super::subject::Subject;
use crate::error::{Error, ErrorKind, LISTED, Result, listed, quoted};

/// For all the levels so far, since a selector need match in only one.
pub(crate) struct Matches {
    unmatched: Vec<Selector>,
    offers: [Vec<String>; 5],
    tile_ids: Option<(u32, u32)>,
}

#[derive(Clone, Copy)]
enum Offer {
    Layer,
    Class,
    Property,
    Value,
    Color,
}

impl Matches {
    pub(crate) fn new(options: &Options) -> Self {
        Self {
            unmatched: options.selectors().cloned().collect(),
            offers: Default::default(),
            tile_ids: None,
        }
    }

    /// Notes all that there is in `layers`.
    pub(crate) fn see(&mut self, layers: &[Layer]) {
        for subject in subjects(layers) {
            if self.unmatched.is_empty() {
                return;
            }
            self.unmatched
                .retain(|selector| !selector.matches(&subject));
        }
        self.offer_all(layers);
    }

    /// Fails if a selector has matched nothing.
    pub(crate) fn check(&self) -> Result<()> {
        self.unmatched.first().map_or(Ok(()), |selector| {
            let cause = format!("{selector} matches nothing; {}", self.on_offer());
            Err(Error::of_kind(ErrorKind::NoMatch, cause))
        })
    }

    /// The error for a level in which the rules find no ground.
    pub(super) fn no_collision(layers: &[Layer]) -> Error {
        let mut matches = Self::new(&Options::default());
        matches.offer_all(layers);
        let cause = format!(
            "the default rules find no collision, so select what is solid; {}",
            matches.on_offer()
        );
        Error::of_kind(ErrorKind::NoCollision, cause)
    }

    fn offer_all(&mut self, layers: &[Layer]) {
        subjects(layers).for_each(|subject| self.offer_labels(&subject));
    }

    fn offer_labels(&mut self, subject: &Subject) {
        for layer in &subject.layer.labels {
            self.offer(Offer::Layer, &layer.name.text);
        }
        for own in subject.own().filter(|own| own.classes.is_empty()) {
            self.offer(Offer::Class, &own.name.text);
        }
        let ancestors = subject.thing.into_iter().flat_map(|thing| &thing.ancestors);
        for labels in subject.labels().chain(ancestors.map(|labels| &**labels)) {
            for class in labels.classes.iter().take(LISTED + 1) {
                self.offer(Offer::Class, &class.text);
            }
            for property in labels.properties.iter().take(LISTED + 1) {
                self.offer(Offer::Property, &property.name.text);
            }
        }
        if let Some((number, name)) = subject.value() {
            self.offer(Offer::Value, &value_name(number, &name.text));
        }
        if let Some([r, g, b]) = subject.color() {
            self.offer(Offer::Color, &format!("{r:02x}{g:02x}{b:02x}"));
        }
        if let Some(id) = subject.tile() {
            let (first, last) = self.tile_ids.unwrap_or((id, id));
            self.tile_ids = Some((first.min(id), last.max(id)));
        }
    }

    fn offer(&mut self, kind: Offer, name: &str) {
        let names = &mut self.offers[kind as usize];
        if !name.is_empty() && names.len() <= LISTED && !names.iter().any(|known| known == name) {
            names.push(name.to_owned());
        }
    }

    fn on_offer(&self) -> String {
        let kinds = [
            ("layers", true),
            ("classes", true),
            ("properties", true),
            ("values", false),
            ("colors", false),
        ];
        let lists = kinds
            .iter()
            .zip(&self.offers)
            .filter(|(_, names)| !names.is_empty());
        let lists = lists.map(|(&(kind, quote), names)| {
            let names = names
                .iter()
                .map(|name| if quote { quoted(name) } else { name.clone() });
            format!("{kind} {}", listed(names))
        });
        let tiles = self
            .tile_ids
            .map(|(first, last)| format!("tiles {first}-{last}"));
        match lists.chain(tiles).collect::<Vec<_>>().join("; ") {
            all if all.is_empty() => "there is nothing to select".to_owned(),
            all => format!("there are {all}"),
        }
    }
}

/// Each layer, each thing in it, and each of that thing's shapes.
fn subjects(layers: &[Layer]) -> impl Iterator<Item = Subject<'_>> {
    layers.iter().flat_map(|layer| {
        let things = layer.things.iter().flat_map(move |thing| {
            let whole = Subject::new(layer, thing);
            let shapes = thing.shapes().iter().map(|(labels, _)| Some(labels));
            [None]
                .into_iter()
                .chain(shapes)
                .map(move |shape| Subject { shape, ..whole })
        });
        [Subject::new(layer, None)].into_iter().chain(things)
    })
}
