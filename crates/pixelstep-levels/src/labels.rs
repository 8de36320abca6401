//! What a designer has written on a layer, tile or object, ready for rules and selectors.

use std::rc::Rc;

use crate::error::Result;
use crate::image::Rgb;
use crate::limits::Budget;
use crate::names::{Name, SpawnRank, Tier, key};
use crate::object::{Properties, Value};

#[derive(Default)]
pub(crate) struct Labels {
    pub(crate) name: Name,
    /// Sorted by key.
    pub(crate) classes: Vec<Name>,
    /// Sorted by key.
    pub(crate) properties: Vec<Property>,
    /// The value of a property such as `solid` or `collides`.
    pub(crate) mark: Option<bool>,
    pub(crate) class_is_mark: bool,
    pub(crate) one_way: bool,
    pub(crate) slope: bool,
    pub(crate) sensor: Option<&'static str>,
}

pub(crate) struct Property {
    pub(crate) name: Name,
    pub(crate) is_true: bool,
    value: Name,
}

impl Property {
    pub(crate) fn equals(&self, wanted: &str) -> bool {
        match (self.value.text.parse::<f64>(), wanted.parse::<f64>()) {
            (Ok(value), Ok(wanted)) => value == wanted,
            _ => self.value.key == key(wanted),
        }
    }
}

impl Labels {
    pub(crate) fn new(name: &str, classes: &[&str], properties: &Properties) -> Self {
        let name = Name::new(name);
        let mut properties: Vec<_> = (properties.iter())
            .map(|(name, value)| Property {
                name: Name::new(name),
                is_true: value.is_true(),
                value: match value {
                    Value::Bool(value) => Name::new(&value.to_string()),
                    Value::Number(value) => Name::new(&value.to_string()),
                    Value::Text(text) | Value::Object(text) => Name::new(text),
                    _ => Name::default(),
                },
            })
            .collect();
        properties.sort_by(|a, b| a.name.key.cmp(&b.name.key));

        // Before tiles had classes, a property stood in for one.
        let types = properties
            .iter()
            .filter(|p| p.name.is_any(&["type", "class"]));
        let mut classes: Vec<_> = (classes.iter().map(|class| Name::new(class)))
            .chain(types.map(|property| property.value.clone()))
            .filter(|class| !class.key.is_empty())
            .collect();
        classes.sort_by(|a, b| a.key.cmp(&b.key));

        let marks = || properties.iter().filter(|property| property.name.is_mark());
        // A mark's value can say how it collides, as in `collision = "one way"`.
        let kinds = || classes.iter().chain(marks().map(|mark| &mark.value));
        let flags = || properties.iter().filter(|p| p.is_true).map(|p| &p.name);
        let words = || kinds().chain(flags()).chain([&name]);
        // `water_level = 3` makes no sensor.
        let switches = properties
            .iter()
            .filter(|p| p.value.is_any(&["", "true", "1"]))
            .map(|p| &p.name);
        let mark = marks().map(|mark| mark.is_true).max();
        let class_is_mark = classes.iter().any(Name::is_mark);
        let one_way = words().any(Name::is_one_way) || kinds().any(|kind| kind.key == "platform");
        let slope = words().any(|word| word.says("slope"));
        let sensor = kinds()
            .chain(switches)
            .chain([&name])
            .find_map(Name::sensor);
        Self {
            name,
            classes,
            properties,
            mark,
            class_is_mark,
            one_way,
            slope,
            sensor,
        }
    }

    pub(crate) fn of_class(class: &str) -> Self {
        Self::new("", &[class], &Properties::default())
    }

    /// Charges for labels that are kept until the level is loaded.
    pub(crate) fn kept(self, budget: &mut Budget) -> Result<Self> {
        let properties = self
            .properties
            .iter()
            .flat_map(|property| [&property.name, &property.value]);
        let names = self.classes.iter().chain(properties).chain([&self.name]);
        budget.keep(
            names
                .map(|name| size_of::<Name>() + 2 * name.text.len())
                .sum(),
        )?;
        Ok(self)
    }

    /// How surely it is the spawn, and by which of its names.
    pub(crate) fn spawn_rank(&self) -> Option<(SpawnRank, &str)> {
        let names = self.classes.iter().chain([&self.name]);
        names
            .filter_map(|name| Some((name.spawn_rank()?, name.text.as_str())))
            .min()
    }

    /// Whether it is a sensor that is not also marked as solid, as "Ladder collision" is.
    pub(crate) fn is_only_a_sensor(&self) -> bool {
        self.sensor.is_some() && self.marked() != Some(true)
    }

    pub(crate) fn has_class(&self, key: &str) -> bool {
        self.classes
            .binary_search_by(|class| class.key.as_str().cmp(key))
            .is_ok()
    }

    pub(crate) fn property(&self, key: &str) -> Option<&Property> {
        let index = self
            .properties
            .binary_search_by(|p| p.name.key.as_str().cmp(key));
        self.properties.get(index.ok()?)
    }

    /// Whether it is marked as solid, by a property or else by its class.
    pub(crate) fn marked(&self) -> Option<bool> {
        self.mark.or(self.class_is_mark.then_some(true))
    }

    /// How surely a layer with these labels is the one to collide with.
    pub(crate) fn tier(&self) -> Option<Tier> {
        match self.marked() {
            _ if self.one_way => None,
            Some(marked) => marked.then_some(Tier::Collision),
            None => self.name.tier(),
        }
    }
}

/// Something that may collide: a kind of tile in a layer, an object, a value or a colour.
#[derive(Clone, Copy, Default)]
pub(crate) struct Thing<'a> {
    /// Its layer, then the groups around that.
    pub(crate) layers: &'a [Rc<Labels>],
    /// Its own labels, then those that it inherits.
    pub(crate) own: &'a [&'a Labels],
    pub(crate) tile: Option<u32>,
    pub(crate) value: Option<(u32, &'a Name)>,
    pub(crate) color: Option<Rgb>,
}

impl<'a> Thing<'a> {
    pub(crate) fn in_layer(layers: &'a [Rc<Labels>]) -> Self {
        Self {
            layers,
            ..Self::default()
        }
    }

    /// Whether it is itself marked as solid or as not solid.
    pub(crate) fn marked(&self) -> Option<bool> {
        self.own.iter().find_map(|own| own.marked())
    }

    /// Whether any name or class that applies says `word`.
    pub(crate) fn says(&self, word: &str) -> bool {
        self.labels()
            .flat_map(|labels| labels.classes.iter().chain([&labels.name]))
            .any(|name| name.says(word))
    }

    /// All the labels that apply, the nearest first.
    pub(crate) fn labels(&self) -> impl Iterator<Item = &'a Labels> {
        self.own
            .iter()
            .copied()
            .chain(self.layers.iter().map(|layer| &**layer))
    }
}
