//! What a designer has written on a layer, tile or object, ready for rules and selectors.

use super::names::{Name, key};
use super::words::{Tier, direction};
use crate::error::Result;
use crate::level::{Properties, Value};
use crate::sort::sort_by_name;
use crate::source::limits::Budget;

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
    /// Whether it is a hazard, unless another label names a sensor.
    pub(crate) is_danger: bool,
}

pub(crate) struct Property {
    pub(crate) name: Name,
    pub(crate) is_true: bool,
    pub(super) value: Name,
    /// Whether it is inside a class value.
    is_member: bool,
}

impl Property {
    /// A class value is neither true nor false, but its members count, after all the others.
    fn all(properties: &Properties) -> Vec<Self> {
        let (mut all, mut members) = (Vec::new(), Vec::new());
        for (name, value) in properties.iter() {
            let text = match value {
                Value::Class(class) => {
                    members.extend(Self::all(class));
                    continue;
                }
                Value::Bool(value) => Name::new(&value.to_string()),
                Value::Number(value) => Name::new(&value.to_string()),
                Value::Text(text) | Value::Object(text) => Name::new(text),
                _ => Name::default(),
            };
            all.push(Self {
                name: Name::new(name),
                is_true: value.is_true(),
                value: text,
                is_member: false,
            });
        }
        all.extend(members.into_iter().map(|member| Self {
            is_member: true,
            ..member
        }));
        all
    }

    /// Whether it is only on or off. `water_level = 3` is not.
    pub(super) fn is_switch(&self) -> bool {
        self.value.is_any(&["", "true", "1"])
    }

    /// What it says its owner is: the name of a switch, as in `goal = true`, or else the value, as in
    /// `kind = goal`.
    pub(super) fn meaning(&self) -> &Name {
        if self.is_switch() {
            &self.name
        } else {
            &self.value
        }
    }

    pub(super) fn number(&self) -> Option<f64> {
        (self.value.text.trim().parse().ok()).filter(|number: &f64| number.is_finite())
    }

    pub(crate) fn equals(&self, wanted: &str) -> bool {
        let number = |text: &str| match &*text.to_ascii_lowercase() {
            "false" => Ok(0.0),
            "true" => Ok(1.0),
            text => text.parse::<f64>(),
        };
        match (number(&self.value.text), number(wanted)) {
            (Ok(value), Ok(wanted)) => value == wanted,
            _ => self.value.key == key(wanted),
        }
    }
}

impl Labels {
    pub(crate) fn new(name: &str, classes: &[&str], properties: &Properties) -> Self {
        let name = Name::new(name);
        let mut properties = Property::all(properties);
        sort_by_name(&mut properties, |it| &it.name.key);
        properties.dedup_by(|a, b| a.is_member && a.name.key == b.name.key);

        // Before tiles had classes, a property stood in for one.
        let types = properties
            .iter()
            .filter(|p| p.name.is_any(&["type", "class"]));
        let mut classes: Vec<_> = (classes.iter().map(|class| Name::new(class)))
            .chain(types.map(|property| property.value.clone()))
            .filter(|class| !class.key.is_empty())
            .collect();
        sort_by_name(&mut classes, |it| &it.key);

        let marks = || properties.iter().filter(|property| property.name.is_mark());
        // A mark's value can say how it collides, as in `collision = "one way"`.
        let kinds = || classes.iter().chain(marks().map(|mark| &mark.value));
        let flags = || properties.iter().filter(|p| p.is_true).map(|p| &p.name);
        let words = || {
            kinds()
                .chain(flags().filter(|it| it.is_own_kind()))
                .chain([&name])
        };

        let switches = properties
            .iter()
            .filter(|p| p.is_true && p.is_switch() && p.name.is_own_kind())
            .map(|p| &p.name);
        let mark = marks().map(|mark| mark.is_true).max();
        let class_is_mark = classes.iter().any(Name::is_mark);
        let is_gate = |p: &Property| p.name.key == "gate" && direction(&p.value).is_some();
        let one_way = words().any(Name::is_one_way)
            || kinds().any(|kind| kind.key == "platform")
            || properties.iter().any(is_gate)
            || words().any(Name::is_ladder_top);
        let slope = words().chain(flags()).any(|word| word.says("slope"));
        let sensors = || {
            kinds()
                .chain(switches.clone())
                .chain([&name])
                .filter(|name| !name.key.is_empty())
        };
        let (sensor, is_danger) = (
            sensors().find_map(Name::sensor),
            sensors().any(Name::is_danger),
        );
        Self {
            name,
            classes,
            properties,
            mark,
            class_is_mark,
            one_way,
            slope,
            sensor,
            is_danger,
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

    pub(super) fn names(&self) -> impl Iterator<Item = &Name> {
        self.classes.iter().chain([&self.name])
    }

    /// The names that `class:` matches it by.
    pub(super) fn class_names(&self) -> impl Iterator<Item = &Name> {
        self.names().take(self.classes.len().max(1))
    }

    pub(super) fn is_ladder(&self) -> bool {
        self.sensor == Some("ladder")
    }

    /// Whether it is a sensor that is not also marked as solid, as "Ladder collision" is.
    pub(crate) fn is_only_a_sensor(&self) -> bool {
        (self.sensor.is_some() || self.is_danger) && self.marked() != Some(true)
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
