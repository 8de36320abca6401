//! The variables that the editor lets objects declare and instances set.
//!
//! Each value is GML. A literal becomes what it says, and anything else stays text.

use std::collections::BTreeMap;

use super::asset::Values;
use crate::classify::Context;
use crate::error::Result;
use crate::level::{Properties, Value};
use crate::source::limits::properties;
use crate::source::node::Node;

#[derive(Clone)]
pub(super) struct Variable {
    name: String,
    /// What an override calls it: a GUID before 2.3, and then its name.
    id: String,
    kind: Kind,
    code: String,
}

#[derive(Clone, Copy)]
enum Kind {
    /// With or without quotes.
    Text,
    /// Choices from a list, between commas.
    Choices,
    /// As a word or as a digit.
    Boolean,
    Other,
}

pub(super) struct Override {
    id: String,
    code: String,
}

pub(super) fn declared(object: &Node, cx: &mut Context) -> Result<Vec<Variable>> {
    let variables = object.list("properties")?.map(|node| {
        let node = node?;
        let name: String = node.word(&["varName", "name"]).unwrap_or_default().into();
        let kind = match &*node.string("varType") {
            "2" => Kind::Text,
            "3" => Kind::Boolean,
            "6" if node.flag("multiselect") => Kind::Choices,
            _ => Kind::Other,
        };
        let variable = Variable {
            id: node.text("id").map_or_else(|| name.clone(), String::from),
            name,
            kind,
            code: node.string("value"),
        };
        cx.budget.keep(variable.bytes()).map(|()| variable)
    });
    variables.collect()
}

pub(super) fn overrides(owner: &Node, key: &str, cx: &mut Context) -> Result<Vec<Override>> {
    let overrides = owner.list(key)?.map(|node| {
        let node = node?;
        let id = match node.json("propertyId").filter(|id| id.is_object()) {
            Some(link) => Node::from_json(link)?.string("name"),
            None => node.string("propertyId"),
        };
        let code = node.string("value");
        cx.budget.data.spend((64 + id.len() + cost(&code)) as u64)?;
        Ok(Override { id, code })
    });
    overrides.collect()
}

pub(super) fn named<const N: usize>(values: [(&str, Value); N]) -> Properties {
    Properties::new(values.map(|(name, value)| (name.to_owned(), value)).into())
}

/// All the variables of a class, by their ids.
#[derive(Default)]
pub(super) struct Variables(BTreeMap<String, Variable>);

impl Variables {
    pub(super) fn declare(&mut self, variables: &[Variable], cx: &mut Context) -> Result<()> {
        for variable in variables {
            cx.budget.keep(variable.bytes())?;
            self.0.insert(variable.id.clone(), variable.clone());
        }
        Ok(())
    }

    /// The editor keeps the overrides of variables that are gone, and the game never has those.
    pub(super) fn set(&mut self, overrides: &[Override], cx: &mut Context) -> Result<()> {
        for Override { id, code } in overrides {
            cx.budget.keep(cost(code))?;
            if let Some(variable) = self.0.get_mut(id) {
                variable.code.clone_from(code);
            }
        }
        Ok(())
    }

    pub(super) fn properties(&self) -> Result<Properties> {
        let all = self.0.values();
        properties(all.map(|variable| variable.with(&variable.code)).collect())
    }

    /// Only those that `overrides` set.
    pub(super) fn overridden(&self, overrides: &[Override]) -> Result<Properties> {
        let set = overrides.iter();
        properties(
            set.filter_map(|Override { id, code }| Some(self.0.get(id)?.with(code)))
                .collect(),
        )
    }
}

impl Variable {
    fn bytes(&self) -> usize {
        self.name.len() + self.id.len() + cost(&self.code)
    }

    fn with(&self, code: &str) -> (String, Value) {
        let value = match self.kind {
            Kind::Text => Value::Text(string(code).unwrap_or_else(|| code.to_owned())),
            Kind::Choices => Value::List(choices(code).map(literal).collect()),
            Kind::Boolean => match literal(code) {
                Value::Number(number) => Value::Bool(number > 0.5),
                value => value,
            },
            Kind::Other => literal(code),
        };
        (self.name.clone(), value)
    }
}

/// A bare name is a reference, until the room turns out to have no such instance.
fn literal(code: &str) -> Value {
    let code = code.trim();
    let number = code.parse().ok().filter(|number: &f64| number.is_finite());
    let is_name = !code.is_empty() && code.chars().all(|c| c.is_alphanumeric() || c == '_');
    match (code, number) {
        (_, Some(number)) => Value::Number(number),
        ("true" | "True", _) => Value::Bool(true),
        ("false" | "False", _) => Value::Bool(false),
        _ if is_name => Value::Object(code.to_owned()),
        _ => Value::Text(string(code).unwrap_or_else(|| code.to_owned())),
    }
}

/// GML escapes as JSON does.
fn string(code: &str) -> Option<String> {
    serde_json::from_str(code).ok()
}

/// The most memory that a value with this code can take.
fn cost(code: &str) -> usize {
    code.len() + size_of::<Value>() * code.matches(',').count()
}

fn choices(code: &str) -> impl Iterator<Item = &str> {
    let mut in_string = false;
    let parts = code.split(move |c| {
        in_string ^= c == '"';
        c == ',' && !in_string
    });
    parts.filter(|part| !part.trim().is_empty())
}
