use pixelstep::Point;

/// Values by name.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Properties(Vec<(String, Value)>);

impl Properties {
    /// The value with exactly this name.
    pub fn get(&self, name: &str) -> Option<&Value> {
        Some(&self.0[self.index_of(name)?].1)
    }

    /// Every name and value, sorted by name.
    pub fn iter(&self) -> impl Iterator<Item = (&str, &Value)> {
        self.0.iter().map(|(name, value)| (name.as_str(), value))
    }

    /// Of values that share a name, the first is kept.
    pub(crate) fn new(mut values: Vec<(String, Value)>) -> Self {
        crate::sort::sort_by_name(&mut values, |(name, _)| name);
        values.dedup_by(|a, b| a.0 == b.0);
        values.shrink_to_fit();
        Self(values)
    }

    /// Adds the values of `parent` that these do not override.
    pub(crate) fn inheriting(mut self, parent: &Self) -> Self {
        self.0.extend_from_slice(&parent.0);
        Self::new(self.0)
    }

    pub(crate) fn retain(&mut self, keep: impl Fn(&str, &Value) -> bool) {
        self.0.retain(|(name, value)| keep(name, value));
    }

    fn index_of(&self, name: &str) -> Option<usize> {
        (self
            .0
            .binary_search_by(|(known, _)| known.as_str().cmp(name)))
        .ok()
    }

    pub(crate) fn iter_mut(&mut self) -> impl Iterator<Item = (&str, &mut Value)> {
        self.0
            .iter_mut()
            .map(|(name, value)| (name.as_str(), value))
    }

    /// Calls `visit` with each value, however deep, that is neither a list nor a class.
    pub(crate) fn for_each_leaf(&mut self, visit: &mut impl FnMut(&mut Value)) {
        self.iter_mut()
            .for_each(|(_, value)| value.for_each_leaf(visit));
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
    /// A reference to an object, by its [`Object::id`](crate::Object::id).
    Object(String),
    /// The centre of an LDtk cell, in map pixels.
    Point(Point),
    /// A list or array.
    List(Vec<Value>),
    /// The members of a Tiled class or an LDtk tile.
    Class(Properties),
}

impl Value {
    /// The boolean. The text `true` or `false` counts too, because old Tiled maps have only text.
    pub fn as_bool(&self) -> Option<bool> {
        match self {
            Self::Bool(value) => Some(*value),
            _ => self.as_str()?.trim().to_ascii_lowercase().parse().ok(),
        }
    }

    /// The number. Text that spells a finite number counts too.
    pub fn as_f64(&self) -> Option<f64> {
        match self {
            Self::Number(value) => Some(*value),
            _ => (self.as_str()?.trim().parse().ok()).filter(|number: &f64| number.is_finite()),
        }
    }

    /// As [`as_f64`](Self::as_f64), if the number is whole and within 2^53 of 0.
    pub fn as_i64(&self) -> Option<i64> {
        let is_exact = |number: &f64| number.fract() == 0.0 && number.abs() <= (1u64 << 53) as f64;
        self.as_f64().filter(is_exact).map(|number| number as i64)
    }

    /// The string, enum, colour or file path.
    pub fn as_str(&self) -> Option<&str> {
        match self {
            Self::Text(text) => Some(text),
            _ => None,
        }
    }

    /// The [id](crate::Object::id) of the object that it refers to.
    pub fn as_object(&self) -> Option<&str> {
        match self {
            Self::Object(id) => Some(id),
            _ => None,
        }
    }

    /// The point, in map pixels.
    pub fn as_point(&self) -> Option<Point> {
        match self {
            Self::Point(point) => Some(*point),
            _ => None,
        }
    }

    /// The items of a list.
    pub fn as_list(&self) -> Option<&[Value]> {
        match self {
            Self::List(items) => Some(items),
            _ => None,
        }
    }

    /// The members of a class.
    pub fn as_class(&self) -> Option<&Properties> {
        match self {
            Self::Class(members) => Some(members),
            _ => None,
        }
    }

    fn for_each_leaf(&mut self, visit: &mut impl FnMut(&mut Self)) {
        match self {
            Self::List(items) => items.iter_mut().for_each(|item| item.for_each_leaf(visit)),
            Self::Class(members) => members.for_each_leaf(visit),
            leaf => visit(leaf),
        }
    }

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
