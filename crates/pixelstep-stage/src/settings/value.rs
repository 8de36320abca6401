//! Reading the values of settings.

use pixelstep::Velocity;
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Map, Value};

/// Every selector is tried on everything in a level.
const MAX_SELECTORS: usize = 256;

/// What is saved as named fields, each with a default: the rules and the feel.
pub(super) trait Fields: Serialize + DeserializeOwned {}

impl<T: Serialize + DeserializeOwned> Fields for T {}

/// Has the core check the value of one field.
pub(super) fn check_field<T: Fields>(key: &str, value: Value) -> Result<Value, String> {
    let value = whole_if_exact(value);
    read::<T>(Map::from_iter([(key.into(), value.clone())]).into())?;
    Ok(shortest(value))
}

/// The texts of a list. A list of one needs no brackets.
pub(super) fn read_list(value: Value) -> Result<Vec<String>, String> {
    match value {
        Value::Null => Ok(Vec::new()),
        Value::Array(items) if items.len() > MAX_SELECTORS => {
            Err(format!("a list can have at most {MAX_SELECTORS} selectors"))
        }
        Value::Array(items) => items.into_iter().map(read).collect(),
        one => Ok(vec![read(one)?]),
    }
}

pub(super) fn fields(whole: impl Fields) -> Map<String, Value> {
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
    serde_json::from_value(whole_if_exact(value)).map_err(|error| {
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
pub(super) fn shortest(value: Value) -> Value {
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
