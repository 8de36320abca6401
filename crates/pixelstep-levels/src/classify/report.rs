//! The account of what was chosen, and of what else there is to select.

use std::collections::{BTreeMap, BTreeSet};

use super::options::Options;
use super::picker::{Pick, Reason};
use super::scene::{Layer, Role};
use super::selector::Selector;
use super::subject::Subject;
use crate::error::{Error, ErrorKind, LISTED, Result, listed, quoted};
use crate::level::Surface;

/// How many there are of a thing, and the singular noun for it.
pub(super) type Count = (u64, &'static str);

/// What was chosen in one level.
#[derive(Default)]
pub(super) struct Report<'a> {
    chosen: BTreeMap<(Role<'a>, String, &'static str, Reason<'a>), u64>,
    /// The layers and groups from which something was chosen.
    used_layers: BTreeSet<String>,
}

impl<'a> Report<'a> {
    pub(super) fn add(
        &mut self,
        subject: &Subject,
        (role, reason): Pick<'a>,
        surface: &Surface,
        count: Count,
    ) {
        self.use_layer(subject.layer);
        let mut place = String::new();
        if let Some((number, name)) = subject.value() {
            place += &format!(" of value {}", value_name(number, &name.text));
        }
        // Where classes have ancestors, they and not the layers say what a thing is.
        if let Some(listed) = subject
            .thing
            .filter(|thing| thing.verdict.is_some() || !thing.ancestors.is_empty())
            .and_then(|thing| thing.listed())
        {
            place += &format!(" of class {}", quoted(&listed.object.class));
        }
        if !subject.layer.labels.is_empty() {
            place += &format!(" in layer {}", quoted(subject.layer.name()));
        }
        place += &describe(surface);
        *self
            .chosen
            .entry((role, place, count.1, reason))
            .or_default() += count.0;
    }

    pub(super) fn use_layer(&mut self, layer: &Layer) {
        for labels in &layer.labels {
            if !self.used_layers.contains(&labels.name.text) {
                self.used_layers.insert(labels.name.text.clone());
            }
        }
    }

    pub(super) fn has_ground(&self) -> bool {
        self.chosen.keys().any(|(role, ..)| role.is_ground())
    }

    /// One line for each choice, and one for the layers that went unused.
    pub(super) fn lines(&self, layers: &[Layer]) -> Vec<String> {
        let used = self.chosen.iter().filter(|(_, count)| **count > 0);
        let lines = used.map(|((role, place, noun, reason), count)| {
            let reason = match reason {
                Reason::Rule(rule) => format!("rule: {rule}"),
                Reason::Selector(selector) => format!("selector: {selector}"),
            };
            let plural = if *count == 1 { "" } else { "s" };
            format!(
                "{}: {count} {noun}{plural}{place} ({reason})",
                role_name(*role)
            )
        });
        let mut seen = BTreeSet::new();
        let names = layers
            .iter()
            .flat_map(|layer| &layer.labels)
            .map(|labels| &labels.name.text);
        let unused = names.filter(|name| {
            !name.is_empty() && !self.used_layers.contains(*name) && seen.insert(*name)
        });
        let unused = listed(unused.map(|name| quoted(name)));
        let unused = (!unused.is_empty()).then(|| format!("no collision: layers {unused}"));
        lines.chain(unused).collect()
    }
}

pub(super) fn role_name(role: Role) -> String {
    match role {
        Role::Solid => "solid".to_owned(),
        Role::OneWay => "one-way".to_owned(),
        Role::Sensor(name) => format!("sensor {}", quoted(name)),
    }
}

/// What follows the name of ground that is not plain.
pub(super) fn describe(surface: &Surface) -> String {
    let mut text = String::new();
    if let Some(material) = &surface.material {
        text += &format!(", of material {}", quoted(material));
    }
    if surface.speed != 0 {
        text += &format!(", carrying at {} px a tick", surface.pixels_a_tick());
    }
    if surface.gate.is_some() {
        text += ", as a gate";
    }
    text
}

pub(super) fn value_name(number: u32, name: &str) -> String {
    if name.is_empty() {
        number.to_string()
    } else {
        format!("{number} {}", quoted(name))
    }
}

/// Which selectors have matched, and what they could have.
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
    pub(super) fn new(options: &Options) -> Self {
        Self {
            unmatched: options.selectors().cloned().collect(),
            offers: Default::default(),
            tile_ids: None,
        }
    }

    /// Notes all that there is in `layers`.
    pub(super) fn see(&mut self, layers: &[Layer]) {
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
