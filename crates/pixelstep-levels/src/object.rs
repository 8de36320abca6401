use pixelstep::{Point, Rect};

use crate::error::{Error, Result};
use crate::limits::PROPERTIES;

/// A Tiled object or an LDtk entity.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Object {
    /// Tiled's object id or LDtk's iid, as a [`Value::Object`] refers to it.
    pub id: String,
    /// Its name in Tiled; empty in LDtk.
    pub name: String,
    /// Its class in Tiled, or else its tile's; its entity's identifier in LDtk.
    pub class: String,
    /// The name of its layer.
    pub layer: String,
    /// The rectangle around it, in map pixels. A point has no width or height.
    pub bounds: Rect,
    /// Its path in map pixels, or nothing. In Tiled, the corners of its own polyline or polygon,
    /// or of the one that it refers to. In LDtk, its position followed by where it would be
    /// in each cell of its point field. Among several references or fields, `path` wins.
    pub path: Vec<Point>,
    /// Its properties or fields, with those that it inherits from a template and a tile.
    pub properties: Properties,
}

impl Object {
    /// Roughly the memory that it owns.
    pub(crate) fn bytes(&self) -> usize {
        let names = self.id.len() + self.name.len() + self.class.len() + self.layer.len();
        names + size_of_val(&self.path[..]) + self.properties.bytes()
    }
}

/// Values by name.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Properties(Vec<(String, Value)>);

impl Properties {
    /// The value with exactly this name.
    pub fn get(&self, name: &str) -> Option<&Value> {
        let index = self
            .0
            .binary_search_by(|(known, _)| known.as_str().cmp(name));
        Some(&self.0[index.ok()?].1)
    }

    /// Every name and value, sorted by name.
    pub fn iter(&self) -> impl Iterator<Item = (&str, &Value)> {
        self.0.iter().map(|(name, value)| (name.as_str(), value))
    }

    pub(crate) fn read(values: Vec<(String, Value)>) -> Result<Self> {
        if values.len() > PROPERTIES {
            return Err(Error::new(format!(
                "this is over the limit of {PROPERTIES} properties"
            )));
        }
        Ok(Self::new(values))
    }

    /// Of values that share a name, the first is kept.
    fn new(mut values: Vec<(String, Value)>) -> Self {
        values.sort_by(|a, b| a.0.cmp(&b.0));
        values.dedup_by(|a, b| a.0 == b.0);
        values.shrink_to_fit();
        Self(values)
    }

    /// Adds the values of `parent` that these do not override.
    pub(crate) fn inheriting(mut self, parent: &Self) -> Self {
        self.0.extend_from_slice(&parent.0);
        Self::new(self.0)
    }

    /// The value whose name has this key, however it is spelt.
    pub(crate) fn find(&self, key: &str) -> Option<&Value> {
        self.iter()
            .find(|(name, _)| crate::names::key(name) == key)
            .map(|(_, value)| value)
    }

    /// Roughly the memory that they own.
    pub(crate) fn bytes(&self) -> usize {
        self.iter()
            .map(|(name, value)| 2 * size_of::<String>() + name.len() + value.bytes())
            .sum()
    }
}

/// The value of a property.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Value {
    /// True or false.
    Bool(bool),
    /// An integer or a float.
    Number(f64),
    /// A string, enum, colour or file path, as the editor wrote it.
    Text(String),
    /// A reference to an object, by its [`Object::id`].
    Object(String),
    /// The centre of an LDtk cell, in map pixels.
    Point(Point),
    /// A list or array.
    List(Vec<Value>),
    /// The members of a Tiled class or an LDtk tile.
    Class(Properties),
}

impl Value {
    /// Old maps have only strings, where a property that is merely there counts as set.
    pub(crate) fn is_true(&self) -> bool {
        match self {
            Self::Bool(value) => *value,
            Self::Number(value) => *value != 0.0,
            Self::Text(text) => !["false", "no", "none", "off", "0"]
                .iter()
                .any(|no| no.eq_ignore_ascii_case(text.trim())),
            _ => true,
        }
    }

    fn bytes(&self) -> usize {
        size_of::<Self>()
            + match self {
                Self::Text(text) | Self::Object(text) => text.len(),
                Self::List(items) => items.iter().map(Self::bytes).sum(),
                Self::Class(members) => members.bytes(),
                Self::Bool(_) | Self::Number(_) | Self::Point(_) => 0,
            }
    }
}
