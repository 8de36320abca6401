//! JSON that is parsed only as far as it is looked at, and knows its place in the file.
//!
//! A whole tree of values would take sixteen times the file's size, mostly for art that collision
//! never needs.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::iter;

use serde::Deserialize;
use serde_json::value::RawValue;

use crate::error::{Error, Result};
use crate::level::Value;
use crate::source::files::Document;
use crate::source::limits::{Budget, FIELDS, ITEMS, JSON_DEPTH, check_depth, properties};
use crate::source::node::Node;

#[derive(Clone, Copy)]
pub(crate) struct Json<'a> {
    text: &'a str,
    pub(crate) document: &'a Document,
    long_spans: &'a Spans,
}

/// From the offset of an opening bracket to the length up to and with its partner.
type Spans = BTreeMap<usize, usize>;

/// Lists and objects of this many bytes are stepped over, and not read again at each depth.
const LONG_SPAN: usize = 4 << 10;

/// Recognises the objects that stand for a value of their own, such as a point.
pub(crate) type Special<'s> = &'s dyn Fn(&Node) -> Result<Option<Value>>;

impl<'a> Json<'a> {
    /// Checks the whole document, and hands its root to `read`.
    pub(crate) fn parse<T>(document: &Document, read: impl FnOnce(Json) -> Result<T>) -> Result<T> {
        let long_spans = &long_spans(document)?;
        let raw: &RawValue = serde_json::from_str(&document.text).map_err(|error| {
            let cause = if error.is_eof() {
                "the file is truncated: the JSON ends too soon".to_owned()
            } else {
                format!("bad JSON: {}", cause_of(&error))
            };
            let column = Some(error.column().max(1));
            (Error::new(cause).at_line(error.line(), column)).in_file(&document.path)
        })?;
        read(Json {
            text: raw.get(),
            document,
            long_spans,
        })
    }

    pub(crate) fn locate(&self, error: Error) -> Error {
        self.document.locate(self.offset_of(self.text), error)
    }

    fn offset_of(&self, part: &str) -> usize {
        part.as_ptr().addr() - self.document.text.as_ptr().addr()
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

    pub(crate) fn is_string(&self) -> bool {
        self.text.starts_with('"')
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
        if !self.is_list() {
            return Err(self.locate(Error::new("expected a list")));
        }
        Ok(self.bounded(self.parts(), ITEMS)?.into_iter())
    }

    pub(crate) fn fields(self) -> Result<Vec<(Cow<'a, str>, Self)>> {
        if !self.is_object() {
            return Err(self.locate(Error::new("expected an object")));
        }
        let mut parts = self.parts();
        let fields = iter::from_fn(|| Some((parts.next()?.text(), parts.next()?)));
        self.bounded(fields, FIELDS)
    }

    /// A list's items, or an object's names and values in turn. The text is known to be valid.
    fn parts(self) -> impl Iterator<Item = Self> {
        let mut rest = &self.text[1..self.text.len() - 1];
        iter::from_fn(move || {
            rest = rest.trim_start_matches([',', ':', ' ', '\t', '\r', '\n']);
            if rest.is_empty() {
                return None;
            }
            let len = self
                .long_spans
                .get(&self.offset_of(rest))
                .copied()
                .or_else(|| {
                    let mut json = serde_json::Deserializer::from_str(rest);
                    Some(<&RawValue>::deserialize(&mut json).ok()?.get().len())
                })?;
            let text;
            (text, rest) = rest.split_at(len);
            Some(Self { text, ..self })
        })
    }

    fn bounded<T>(self, items: impl Iterator<Item = T>, limit: usize) -> Result<Vec<T>> {
        let items: Vec<T> = items.take(limit + 1).collect();
        if items.len() > limit {
            let cause = format!("this is over the limit of {limit} items");
            return Err(self.locate(Error::limit(cause)));
        }
        Ok(items)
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
                    members.extend(member(json)?.map(|value| (name.into(), value)));
                }
                Value::Class(properties(members).map_err(|error| self.locate(error))?)
            }
            text => text
                .parse()
                .map_or_else(|_| Value::Text(self.text().into()), Value::Number),
        }))
    }
}

/// Pairs the brackets, and refuses them past the limit of depth.
fn long_spans(document: &Document) -> Result<Spans> {
    let (mut spans, mut open) = (Spans::new(), Vec::new());
    let mut bytes = document.text.bytes().enumerate();
    // Most bytes are digits, commas and spaces, which come before every bracket.
    while let Some((offset, byte)) = bytes.find(|&(_, byte)| byte == b'"' || byte >= b'[') {
        match byte {
            b'"' => {
                while let Some((_, b'\\')) = bytes.find(|&(_, byte)| byte == b'"' || byte == b'\\')
                {
                    bytes.next();
                }
            }
            b'[' | b'{' if open.len() == JSON_DEPTH => {
                let cause = format!("the JSON is nested over the limit of {JSON_DEPTH} deep");
                return Err(document.locate(offset, Error::limit(cause)));
            }
            b'[' | b'{' => open.push(offset),
            b']' | b'}' => {
                if let Some(start) = open.pop().filter(|start| offset - start >= LONG_SPAN) {
                    spans.insert(start, offset + 1 - start);
                }
            }
            _ => {}
        }
    }
    Ok(spans)
}

/// The message without its place.
fn cause_of(error: &serde_json::Error) -> String {
    let mut message = error.to_string();
    message.truncate(message.rfind(" at line ").unwrap_or(message.len()));
    message
}
