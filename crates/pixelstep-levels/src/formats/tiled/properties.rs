//! Custom properties, in XML and in both of the JSON layouts.

use super::types::Types;
use crate::classify::Context;
use crate::classify::names::Name;
use crate::error::{Result, quoted};
use crate::level::{Properties, Value};
use crate::source::json::Json;
use crate::source::limits::{Budget, check_depth, properties};
use crate::source::node::{Node, Nodes};

/// The class of a layer, tile or object. Tiled has called it both `type` and `class`.
pub(super) fn class(owner: &Node) -> Option<String> {
    let mut names = ["class", "type"]
        .into_iter()
        .filter_map(|key| owner.text(key));
    names.find(|class| !class.is_empty()).map(Into::into)
}

/// The properties that are written in the file, with their custom types filled in.
pub(super) fn read(owner: &Node, types: &Types, cx: &mut Context) -> Result<Properties> {
    let mut all = members(owner, 0, &mut cx.budget)?;
    if all
        .iter()
        .all(|(_, value)| !matches!(value, Value::Class(_) | Value::Number(_)))
    {
        return Ok(all);
    }
    for property in listed(owner)? {
        let property = property?;
        let Some(kind) = property.text("propertytype") else {
            continue;
        };
        let name = property.string("name");
        if let Some(value) = all.get_mut(&name) {
            types
                .resolve(value, &kind, 0, &mut cx.budget)
                .map_err(|error| property.locate(error))?;
            if matches!(value, Value::Number(_))
                && !types.has_enum(&kind)
                && Name::new(&name).is_about_collision()
            {
                cx.warn(format!(
                    "the property {} is the enum {} stored as a number, which only the map's .tiled-project can explain",
                    quoted(&name),
                    quoted(&kind)
                ));
            }
        }
    }
    Ok(all)
}

/// The same, and the defaults of `class` for the rest.
pub(super) fn with_class(
    owner: &Node,
    class: &str,
    types: &Types,
    cx: &mut Context,
) -> Result<Properties> {
    types.complete(read(owner, types, cx)?, class, &mut cx.budget)
}

/// Before Tiled 1.2, JSON properties were one object of names and values.
pub(super) fn read_old(json: Json, budget: &mut Budget) -> Result<Properties> {
    match json.value(&|_| Ok(None), 0, budget)? {
        Some(Value::Class(properties)) => Ok(properties),
        _ => Ok(Properties::default()),
    }
}

fn listed<'a>(owner: &Node<'a>) -> Result<Nodes<'a>> {
    match (owner, owner.json("properties")) {
        (_, Some(old)) if old.is_object() => Ok(Box::new(std::iter::empty())),
        (Node::Json(..), _) => owner.list("properties"),
        (Node::Xml(..), _) => owner
            .child("properties")?
            .as_ref()
            .unwrap_or(owner)
            .children(&["property"], ""),
    }
}

fn members(owner: &Node, depth: usize, budget: &mut Budget) -> Result<Properties> {
    if let Some(old) = owner.json("properties").filter(Json::is_object) {
        return read_old(old, budget);
    }
    let mut values = Vec::new();
    for property in listed(owner)? {
        let property = property?;
        values
            .extend(value(&property, depth, budget)?.map(|value| (property.string("name"), value)));
    }
    properties(values).map_err(|error| owner.locate(error))
}

pub(super) fn value(property: &Node, depth: usize, budget: &mut Budget) -> Result<Option<Value>> {
    check_depth(depth, "properties").map_err(|error| property.locate(error))?;
    if depth > 0 {
        budget.keep(0)?;
    }
    let text = || {
        property
            .text("value")
            .map_or_else(|| property.content().to_owned(), Into::into)
    };
    Ok(
        match (property.text("type").as_deref(), property.json("value")) {
            (Some("list"), _) => {
                let mut items = Vec::new();
                for item in property.children(&["item"], "value")? {
                    items.extend(value(&item?, depth + 1, budget)?);
                }
                Some(Value::List(items))
            }
            (Some("object"), _) => Some(text())
                .filter(|id| id != "0" && !id.is_empty())
                .map(Value::Object),
            (_, Some(json)) => json.value(&|_| Ok(None), depth, budget)?,
            (Some("class"), None) => Some(Value::Class(members(property, depth + 1, budget)?)),
            (Some("bool"), None) => Some(Value::Bool(text() == "true" || text() == "1")),
            (Some("int" | "float"), None) => {
                let number = text()
                    .trim()
                    .parse()
                    .ok()
                    .filter(|number: &f64| number.is_finite());
                Some(number.map_or_else(|| Value::Text(text()), Value::Number))
            }
            (_, None) => Some(Value::Text(text())),
        },
    )
}
