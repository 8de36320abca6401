//! Settings as TOML.

use std::fmt;
use std::str::FromStr;

use serde_json::{Number, Value};
use toml::Spanned;
use toml::de::{DeString, DeTable, DeValue};
use toml_writer::TomlWrite;

use super::value::whole_if_exact;
use super::{Settings, Table, unknown};
use crate::error::{Error, quoted};

const VERSION: u32 = 1;
/// No table has this many keys, so one of the first is sure to be a mistake.
const MAX_KEYS: usize = 1024;
const TABLES: &str = "[level], [hero], [rules], [feel], [stage] and [roles]";

/// A cause, and the byte of the text that it is about.
struct Fault(usize, String);

impl FromStr for Settings {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        parse(text).map_err(|Fault(at, cause)| {
            let line_ends = text.bytes().take(at).filter(|&byte| byte == b'\n');
            Error::settings(format!("line {}: {cause}", line_ends.count() + 1))
        })
    }
}

fn parse(text: &str) -> Result<Settings, Fault> {
    let file = DeTable::parse(text).map_err(|error| {
        let at = error.span().map_or(0, |span| span.start);
        Fault(at, format!("this is not TOML: {}", error.message()))
    })?;
    check_version(file.get_ref())?;
    let mut settings = Settings::default();
    for (key, value) in in_order(file.get_ref()) {
        let name: &str = key.get_ref();
        let table = Table::ALL.into_iter().find(|table| table.name() == name);
        let cause = match (table, value.get_ref()) {
            _ if name == "version" => continue,
            (Some(table), DeValue::Table(entries)) => {
                parse_table(&mut settings, table, entries)?;
                continue;
            }
            (None, DeValue::Table(_)) => {
                format!("unknown table {}; there are {TABLES}", quoted(name))
            }
            (Some(_), _) => format!("expected a table that begins with the line [{name}]"),
            (None, _) => unknown(name).to_string(),
        };
        return Err(Fault(key.span().start, cause));
    }
    Ok(settings)
}

/// This comes first, since a newer file may have keys that this version lacks.
fn check_version(file: &DeTable) -> Result<(), Fault> {
    let Some(version) = file.get("version") else {
        let cause = format!("a settings file must begin with \"version = {VERSION}\"");
        return Err(Fault(0, cause));
    };
    let cause = match to_value(version.get_ref()) {
        Ok(number) if number == VERSION => return Ok(()),
        Ok(Value::Number(number)) => {
            format!("the file is of version {number}, and this program reads version {VERSION}")
        }
        _ => format!("the version must be a number, as in \"version = {VERSION}\""),
    };
    Err(Fault(version.span().start, cause))
}

fn parse_table(settings: &mut Settings, table: Table, entries: &DeTable) -> Result<(), Fault> {
    for (key, value) in in_order(entries) {
        let fault = |cause| Fault(key.span().start, cause);
        let key: &str = key.get_ref();
        if !table.has(key) {
            return Err(fault(unknown(key).to_string()));
        }
        if (table, key) == (Table::Hero, "shape") && entries.contains_key("size") {
            return Err(fault("a hero has a size or a shape, not both".into()));
        }
        let value = to_value(value.get_ref()).map_err(|cause| fault(format!("{key}: {cause}")))?;
        (settings.set_in(table, key, value)).map_err(|error| fault(error.to_string()))?;
    }
    Ok(())
}

/// As the file has them, so that its first mistake is the one reported.
fn in_order<'a, 'i>(
    table: &'a DeTable<'i>,
) -> Vec<(&'a Spanned<DeString<'i>>, &'a Spanned<DeValue<'i>>)> {
    let mut entries = Vec::<(&Spanned<DeString>, _)>::new();
    for entry in table.iter().take(MAX_KEYS) {
        let at = entries.partition_point(|(key, _)| key.span().start < entry.0.span().start);
        entries.insert(at, entry);
    }
    entries
}

pub(super) fn parse_assignment(text: &str) -> Result<(&str, Value), String> {
    let (key, value) = (text.split_once('=')).ok_or("expected KEY=VALUE, such as air_jumps=1")?;
    let value = match DeValue::parse(value.trim()) {
        Ok(value) => to_value(value.get_ref())?,
        // A shell takes the quotes off a word.
        Err(_) => value.trim().into(),
    };
    Ok((key.trim(), value))
}

fn to_value(toml: &DeValue) -> Result<Value, String> {
    Ok(match toml {
        DeValue::String(text) => text.as_ref().into(),
        DeValue::Boolean(switch) => (*switch).into(),
        DeValue::Integer(number) => i64::from_str_radix(number.as_str(), number.radix())
            .or(Err("the number is too big"))?
            .into(),
        DeValue::Float(number) => {
            let number = number.as_str().parse().ok().and_then(Number::from_f64);
            whole_if_exact(number.ok_or("the number must be finite")?.into())
        }
        DeValue::Datetime(_) => return Err("no setting is a date or a time".into()),
        DeValue::Array(items) => {
            let items = items.iter().map(|item| to_value(item.get_ref()));
            items.collect::<Result<_, _>>()?
        }
        DeValue::Table(entries) => entries
            .iter()
            .map(|(key, value)| Ok((key.get_ref().as_ref(), to_value(value.get_ref())?)))
            .collect::<Result<_, String>>()?,
    })
}

impl fmt::Display for Settings {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "version = {VERSION}")?;
        for table in Table::ALL {
            let mut keys = table.keys();
            keys.retain(|key| !self.value(table, key).is_null());
            if !keys.is_empty() {
                writeln!(f, "\n[{}]", table.name())?;
            }
            for key in keys {
                write!(f, "{key} = ")?;
                write_value(f, self.value(table, &key))?;
                writeln!(f)?;
            }
        }
        Ok(())
    }
}

fn write_value(f: &mut fmt::Formatter<'_>, value: &Value) -> fmt::Result {
    let separator = |index| if index == 0 { "" } else { ", " };
    match value {
        Value::String(text) => f.value(text.as_str()),
        Value::Array(items) => {
            f.write_str("[")?;
            for (index, item) in items.iter().enumerate() {
                f.write_str(separator(index))?;
                write_value(f, item)?;
            }
            f.write_str("]")
        }
        Value::Object(entries) => {
            f.write_str("{ ")?;
            for (index, (key, value)) in entries.iter().enumerate() {
                write!(f, "{}{key} = ", separator(index))?;
                write_value(f, value)?;
            }
            f.write_str(" }")
        }
        number_or_switch => write!(f, "{number_or_switch}"),
    }
}
