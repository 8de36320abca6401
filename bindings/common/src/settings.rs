//! The values of a `Feel` or of `Rules`, by the names that data files use.

use serde::{Serialize, de::DeserializeOwned};
use serde_json::{Map, Value};

use crate::Error;

/// Every setting with its value. One that follows another until it is set is null.
pub fn settings(of: &impl Serialize) -> Map<String, Value> {
    match serde_json::to_value(of) {
        Ok(Value::Object(settings)) => settings,
        _ => Map::new(),
    }
}

/// A copy with one setting changed. A whole number may come as a float, as many hosts have no other.
pub fn with_setting<T: Serialize + DeserializeOwned>(
    of: &T,
    name: &str,
    value: impl Into<Value>,
) -> Result<T, Error> {
    let (mut settings, value) = (settings(of), value.into());
    // NaN becomes null, and must not pass for it.
    if value.is_null() {
        return Err(Error(format!("{name}: the value is missing or not finite")));
    }
    let whole = value.as_f64().filter(|number| number.fract() == 0.0);
    let value = whole.map_or(value, |number| (number as i64).into());
    *(settings.get_mut(name)).ok_or_else(|| unknown(name))? = value;
    T::deserialize(Value::Object(settings)).map_err(|cause| Error(format!("{name}: {cause}")))
}

/// A copy in which one setting has its default again.
pub fn without_setting<T: Serialize + DeserializeOwned>(of: &T, name: &str) -> Result<T, Error> {
    let mut settings = settings(of);
    settings.remove(name).ok_or_else(|| unknown(name))?;
    T::deserialize(Value::Object(settings)).map_err(Error::new)
}

fn unknown(name: &str) -> Error {
    Error(format!("there is no setting `{name}`"))
}

/// A `Kind`, a `Side` or the like, by the name that data files use.
pub fn named<T: DeserializeOwned>(name: &str) -> Result<T, Error> {
    T::deserialize(Value::from(name)).map_err(Error::new)
}
