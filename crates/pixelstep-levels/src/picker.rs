//! Gives each thing its role, by the user's selectors or else the format's rules, and keeps the
//! account of what was chosen and what else there is.

use std::collections::{BTreeMap, BTreeSet};

use crate::error::{Error, Result, quoted};
use crate::image::Rgb;
use crate::labels::Thing;
use crate::options::Options;
use crate::selector::Selector;

/// How many names of one kind an error lists.
pub(crate) const LISTED: usize = 32;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Role<'a> {
    Solid,
    OneWay,
    Sensor(&'a str),
}

impl Role<'_> {
    fn is_ground(self) -> bool {
        !matches!(self, Self::Sensor(_))
    }
}

/// What the default rules make of a thing, and by which rule.
pub(crate) type Verdict = Option<(Role<'static>, &'static str)>;

/// How many there are of a thing, and the singular noun for it.
pub(crate) type Count = (u64, &'static str);

#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Reason {
    Rule(&'static str),
    Selector(usize),
}

pub(crate) struct Picker<'a> {
    /// In order of precedence, each with whether it has matched.
    selectors: Vec<(Role<'a>, &'a Selector, bool)>,
    use_rules: bool,
    chosen: BTreeMap<(Role<'a>, String, &'static str, Reason), u64>,
    /// The layers and groups from which something was chosen.
    used_layers: BTreeSet<String>,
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

impl<'a> Picker<'a> {
    pub(crate) fn new(options: &'a Options) -> Self {
        let sensors = options
            .sensors
            .iter()
            .map(|(name, s)| (Role::Sensor(name), s, false));
        let one_ways = options.one_way.iter().map(|s| (Role::OneWay, s, false));
        let solids = options.solid.iter().map(|s| (Role::Solid, s, false));
        Self {
            selectors: sensors.chain(one_ways).chain(solids).collect(),
            use_rules: options.solid.is_empty(),
            chosen: BTreeMap::new(),
            used_layers: BTreeSet::new(),
            offers: Default::default(),
            tile_ids: None,
        }
    }

    /// For formats whose rules guess from names: any word from the user replaces the guesses.
    pub(crate) fn rules_are_guesses(&mut self) {
        self.use_rules &= !self
            .selectors
            .iter()
            .any(|(role, ..)| *role == Role::OneWay);
    }

    pub(crate) fn has_selectors(&self) -> bool {
        !self.selectors.is_empty()
    }

    pub(crate) fn colors(&self) -> impl Iterator<Item = Rgb> {
        self.selectors
            .iter()
            .flat_map(|(_, selector, _)| selector.colors())
    }

    /// Notes that `thing` exists, and returns the first selector that matches it.
    pub(crate) fn see(&mut self, thing: &Thing) -> Option<usize> {
        self.offer_all(thing);
        let mut first = None;
        for (index, (_, selector, matched)) in self.selectors.iter_mut().enumerate() {
            if selector.matches(thing) {
                *matched = true;
                first.get_or_insert(index);
            }
        }
        first
    }

    pub(crate) fn pick(&mut self, thing: &Thing, rules: Verdict, count: Count) -> Option<Role<'a>> {
        let (role, reason) = match self.see(thing) {
            Some(index) => (self.selectors[index].0, Reason::Selector(index)),
            None => rules
                .filter(|_| self.use_rules)
                .map(|(role, rule)| (role, Reason::Rule(rule)))?,
        };
        self.use_layers(thing);
        let mut place = String::new();
        if let Some((number, name)) = thing.value {
            place += &format!(" of value {}", value_name(number, &name.text));
        }
        if let Some(layer) = thing.layers.first() {
            place += &format!(" in layer {}", quoted(&layer.name.text));
        }
        *self
            .chosen
            .entry((role, place, count.1, reason))
            .or_default() += count.0;
        Some(role)
    }

    /// The role of an object that is a moving platform: one that is called so, or that has a path
    /// and is called a platform or would be ground.
    pub(crate) fn platform_role(
        &mut self,
        object: &Thing,
        has_path: bool,
        rules: Verdict,
    ) -> Option<Role<'a>> {
        let selected = self.see(object).map(|index| self.selectors[index].0);
        let would_be = selected.or(rules.filter(|_| self.use_rules).map(|(role, _)| role));
        let is_ground = would_be.is_some_and(Role::is_ground);
        let moves =
            object.says("movingplatform") || (has_path && (is_ground || object.says("platform")));
        let named = if object.labels().any(|labels| labels.one_way) {
            Role::OneWay
        } else {
            Role::Solid
        };
        let role = if is_ground {
            would_be
        } else {
            selected.or(Some(named))
        };
        role.filter(|role| moves && role.is_ground())
            .inspect(|_| self.use_layers(object))
    }

    /// One line for each choice. Fails if a selector matched nothing, or no ground was chosen.
    pub(crate) fn finish(self) -> Result<Vec<String>> {
        if let Some((_, selector, _)) = self.selectors.iter().find(|(.., matched)| !matched) {
            return Err(Error::new(format!(
                "{selector} matches nothing; {}",
                self.on_offer()
            )));
        }
        if self.use_rules && !self.chosen.keys().any(|(role, ..)| role.is_ground()) {
            return Err(Error::new(format!(
                "the default rules find no collision, so select what is solid; {}",
                self.on_offer()
            )));
        }
        let used = self.chosen.iter().filter(|(_, count)| **count > 0);
        let lines = used.map(|((role, place, noun, reason), count)| {
            let role = match role {
                Role::Solid => "solid".to_owned(),
                Role::OneWay => "one-way".to_owned(),
                Role::Sensor(name) => format!("sensor {}", quoted(name)),
            };
            let reason = match reason {
                Reason::Rule(rule) => format!("rule: {rule}"),
                Reason::Selector(index) => format!("selector: {}", self.selectors[*index].1),
            };
            let plural = if *count == 1 { "" } else { "s" };
            format!("{role}: {count} {noun}{plural}{place} ({reason})")
        });
        let layers = self.offers[Offer::Layer as usize].iter();
        let unused = listed(
            layers
                .filter(|name| !self.used_layers.contains(*name))
                .map(|name| quoted(name)),
        );
        let unused = (!unused.is_empty()).then(|| format!("no collision: layers {unused}"));
        Ok(lines.chain(unused).collect())
    }

    fn use_layers(&mut self, thing: &Thing) {
        for layer in thing.layers {
            if !self.used_layers.contains(&layer.name.text) {
                self.used_layers.insert(layer.name.text.clone());
            }
        }
    }

    fn offer_all(&mut self, thing: &Thing) {
        for layer in thing.layers {
            self.offer(Offer::Layer, &layer.name.text);
        }
        for own in thing.own.iter().filter(|own| own.classes.is_empty()) {
            self.offer(Offer::Class, &own.name.text);
        }
        for labels in thing.labels() {
            for class in labels.classes.iter().take(LISTED + 1) {
                self.offer(Offer::Class, &class.text);
            }
            for property in labels.properties.iter().take(LISTED + 1) {
                self.offer(Offer::Property, &property.name.text);
            }
        }
        if let Some((number, name)) = thing.value {
            self.offer(Offer::Value, &value_name(number, &name.text));
        }
        if let Some([r, g, b]) = thing.color {
            self.offer(Offer::Color, &format!("{r:02x}{g:02x}{b:02x}"));
        }
        if let Some(id) = thing.tile {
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

pub(crate) fn value_name(number: u32, name: &str) -> String {
    if name.is_empty() {
        number.to_string()
    } else {
        format!("{number} {}", quoted(name))
    }
}

/// Names joined by commas, cut short if there are many.
pub(crate) fn listed(mut names: impl Iterator<Item = String>) -> String {
    let list = names.by_ref().take(LISTED).collect::<Vec<_>>().join(", ");
    if names.next().is_some() {
        list + " and more"
    } else {
        list
    }
}
