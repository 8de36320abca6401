//! What the tables of a settings file have in common.

use std::marker::PhantomData;

use pixelstep::Velocity;
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Map, Value};

/// One table of the file, such as `[feel]`.
pub(super) trait Table {
    /// All the keys that it can have. One that is not set is null.
    fn entries(&self) -> Vec<(String, Value)>;

    /// Sets a key that it [`knows`](Self::knows).
    fn set(&mut self, key: &str, value: Value) -> Result<(), String>;

    fn knows(&self, key: &str) -> bool {
        self.entries().iter().any(|(known, _)| known == key)
    }

    /// As [`set`](Self::set), with the key in the error.
    fn set_named(&mut self, key: &str, value: Value) -> Result<(), String> {
        self.set(key, value)
            .map_err(|cause| format!("{key}: {cause}"))
    }
}

/// The fields of a `T` that are set. The core names and checks them, so no list is kept here.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Changes<T> {
    set: Map<String, Value>,
    of: PhantomData<T>,
}

impl<T: Default + Serialize + DeserializeOwned> Changes<T> {
    pub(super) fn all_of(whole: T) -> Self {
        let set = fields(whole).into_iter().filter(|(_, v)| !v.is_null());
        Self {
            set: set.map(|(key, value)| (key, shortest(value))).collect(),
            of: PhantomData,
        }
    }

    pub(super) fn has(&self, key: &str) -> bool {
        self.set.contains_key(key)
    }

    pub(super) fn over(&self, base: T) -> Result<T, String> {
        let mut fields = fields(base);
        fields.extend(self.set.clone());
        read(fields.into())
    }
}

impl<T: Default + Serialize + DeserializeOwned> Table for Changes<T> {
    fn entries(&self) -> Vec<(String, Value)> {
        let entry = |(key, _)| {
            let value = self.set.get(&key).cloned().unwrap_or_default();
            (key, value)
        };
        fields(T::default()).into_iter().map(entry).collect()
    }

    fn set(&mut self, key: &str, value: Value) -> Result<(), String> {
        let value = whole_if_exact(value);
        read::<T>(Map::from_iter([(key.into(), value.clone())]).into())?;
        self.set.insert(key.into(), shortest(value));
        Ok(())
    }
}

fn fields(whole: impl Serialize) -> Map<String, Value> {
    match serde_json::to_value(whole) {
        Ok(Value::Object(fields)) => fields,
        _ => unreachable!("rules and feels are saved as named fields"),
    }
}

/// Reads a value. The error has a designer's words for Rust's types.
pub(super) fn read<T: DeserializeOwned>(value: Value) -> Result<T, String> {
    const WORDS: [(&str, &str); 7] = [
        ("u8", "a whole number from 0 to 255"),
        ("u16", "a whole number from 0 to 65535"),
        ("u32", "a whole number from 0 up"),
        ("i32", "a whole number"),
        ("f32", "a number"),
        ("f64", "a number"),
        ("a boolean", "true or false"),
    ];
    serde_json::from_value(value).map_err(|error| {
        let cause = error.to_string();
        let reworded = |(rust, plain)| Some(format!("{}{plain}", cause.strip_suffix(rust)?));
        WORDS.into_iter().find_map(reworded).unwrap_or(cause)
    })
}

/// A slider, or a person, may give 28.0 where a whole number is wanted.
pub(super) fn whole_if_exact(value: Value) -> Value {
    match value.as_f64() {
        Some(number) if number == f64::from(number as i32) => (number as i32).into(),
        _ => value,
    }
}

/// The shortest decimal that the core rounds to the same value, so that 0.4 is not 0.399993896.
fn shortest(value: Value) -> Value {
    let Some(exact) = value.as_f64() else {
        return value;
    };
    let kept = |number: f64| (f64::from(number as f32) * f64::from(Velocity::ONE_PIXEL)).round();
    let mut rounded = [1e0, 1e1, 1e2, 1e3, 1e4, 1e5]
        .into_iter()
        .map(|scale| (exact * scale).round() / scale);
    let short = rounded.find(|&short| kept(short) == kept(exact));
    whole_if_exact(short.unwrap_or(exact).into())
}
