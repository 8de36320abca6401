//! JSON that is parsed only as far as it is looked at, and knows its place in the file.
//!
//! A whole tree of values would take sixteen times the file's size, mostly for art that collision
//! never needs.

use std::borrow::Cow;
use std::fmt;

use serde::de::{self, Deserializer, MapAccess, SeqAccess, Visitor};
use serde_json::value::RawValue;

use crate::error::{Error, Result};
use crate::files::Document;
use crate::limits::{Budget, FIELDS, ITEMS, JSON_DEPTH, check_depth};
use crate::node::Node;
use crate::object::{Properties, Value};

#[derive(Clone, Copy)]
pub(crate) struct Json<'a> {
    text: &'a str,
    pub(crate) document: &'a Document,
}

/// Recognises the objects that stand for a value of their own, such as a point.
pub(crate) type Special<'s> = &'s dyn Fn(&Node) -> Result<Option<Value>>;

impl<'a> Json<'a> {
    pub(crate) fn parse(document: &'a Document) -> Result<Self> {
        if let Some(offset) = too_deep(&document.text) {
            let cause = format!("the JSON is nested over the limit of {JSON_DEPTH} deep");
            return Err(document.locate(offset, Error::new(cause)));
        }
        let raw: &RawValue = serde_json::from_str(&document.text).map_err(|error| {
            let cause = if error.is_eof() {
                "the file is truncated: the JSON ends too soon".to_owned()
            } else {
                format!("bad JSON: {}", cause_of(&error))
            };
            let place = format!("line {}, column {}", error.line(), error.column().max(1));
            Error::new(cause).at(place).in_file(&document.path)
        })?;
        Ok(Self {
            text: raw.get(),
            document,
        })
    }

    pub(crate) fn locate(&self, error: Error) -> Error {
        self.document.locate(
            self.text.as_ptr().addr() - self.document.text.as_ptr().addr(),
            error,
        )
    }

    pub(crate) fn is_null(&self) -> bool {
        self.text == "null"
    }

    pub(crate) fn is_list(&self) -> bool {
        self.text.starts_with('[')
    }

    pub(crate) fn is_object(&self) -> bool {
        self.text.starts_with('{')
    }

    /// A string's content, or else the value as it is written.
    pub(crate) fn text(&self) -> Cow<'a, str> {
        match self
            .text
            .strip_prefix('"')
            .and_then(|rest| rest.strip_suffix('"'))
        {
            Some(escaped) if escaped.contains('\\') => {
                serde_json::from_str::<String>(self.text).map_or(escaped.into(), Cow::Owned)
            }
            Some(plain) => plain.into(),
            None => self.text.into(),
        }
    }

    /// What is between the brackets of a list.
    pub(crate) fn list_text(&self) -> Option<&'a str> {
        self.text.strip_prefix('[')?.strip_suffix(']')
    }

    pub(crate) fn items(self) -> Result<impl Iterator<Item = Self>> {
        let items = self.visit(|json| json.deserialize_seq(Items))?;
        Ok(items.into_iter().map(move |raw| Self {
            text: raw.get(),
            ..self
        }))
    }

    pub(crate) fn fields(self) -> Result<Vec<(String, Self)>> {
        let fields = self.visit(|json| json.deserialize_map(Fields))?;
        Ok(fields
            .into_iter()
            .map(|(name, raw)| {
                (
                    name,
                    Self {
                        text: raw.get(),
                        ..self
                    },
                )
            })
            .collect())
    }

    fn visit<T>(
        self,
        visit: impl FnOnce(
            &mut serde_json::Deserializer<serde_json::de::StrRead<'a>>,
        ) -> serde_json::Result<T>,
    ) -> Result<T> {
        visit(&mut serde_json::Deserializer::from_str(self.text))
            .map_err(|error| self.locate(Error::new(cause_of(&error))))
    }

    /// As the value of a property; null is none.
    pub(crate) fn value(
        self,
        special: Special,
        depth: usize,
        budget: &mut Budget,
    ) -> Result<Option<Value>> {
        check_depth(depth, "properties").map_err(|error| self.locate(error))?;
        let mut member = |json: Self| {
            budget.keep(0)?;
            json.value(special, depth + 1, budget)
        };
        Ok(Some(match self.text {
            "null" => return Ok(None),
            "true" | "false" => Value::Bool(self.text == "true"),
            _ if self.is_list() => Value::List(
                self.items()?
                    .filter_map(|item| member(item).transpose())
                    .collect::<Result<_>>()?,
            ),
            _ if self.is_object() => {
                if let Some(value) = special(&Node::from_json(self)?)? {
                    return Ok(Some(value));
                }
                let mut members = Vec::new();
                for (name, json) in self.fields()? {
                    members.extend(member(json)?.map(|value| (name, value)));
                }
                Value::Class(Properties::read(members).map_err(|error| self.locate(error))?)
            }
            text => text
                .parse()
                .map_or_else(|_| Value::Text(self.text().into()), Value::Number),
        }))
    }
}

/// Where the brackets first go past the limit. Each level reads its text again, so depth is time.
fn too_deep(text: &str) -> Option<usize> {
    let (mut depth, mut in_string, mut is_escaped) = (0usize, false, false);
    text.bytes().position(|byte| {
        match byte {
            _ if is_escaped => is_escaped = false,
            b'\\' => is_escaped = true,
            b'"' => in_string = !in_string,
            b'[' | b'{' if !in_string => depth += 1,
            b']' | b'}' if !in_string => depth = depth.saturating_sub(1),
            _ => {}
        }
        depth > JSON_DEPTH
    })
}

/// The message without its place, or any long text that it quotes from the file.
fn cause_of(error: &serde_json::Error) -> String {
    let message = error.to_string();
    let message = message
        .rsplit_once(" at line ")
        .map_or(&*message, |(cause, _)| cause);
    match message.rsplit_once(", expected ") {
        Some((_, expected)) => format!("expected {expected}"),
        None => message.to_owned(),
    }
}

fn collect_bounded<T, E: de::Error>(
    limit: usize,
    mut next: impl FnMut() -> Result<Option<T>, E>,
) -> Result<Vec<T>, E> {
    let mut items = Vec::new();
    while let Some(item) = next()? {
        if items.len() == limit {
            return Err(E::custom(format!(
                "this is over the limit of {limit} items"
            )));
        }
        items.push(item);
    }
    Ok(items)
}

struct Items;

impl<'de> Visitor<'de> for Items {
    type Value = Vec<&'de RawValue>;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a list")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<Self::Value, A::Error> {
        collect_bounded(ITEMS, || list.next_element())
    }
}

struct Fields;

impl<'de> Visitor<'de> for Fields {
    type Value = Vec<(String, &'de RawValue)>;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut object: A) -> Result<Self::Value, A::Error> {
        collect_bounded(FIELDS, || object.next_entry())
    }
}
