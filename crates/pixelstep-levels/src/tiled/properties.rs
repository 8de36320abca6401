//! Custom properties, in XML and in both of the JSON layouts.

use crate::error::Result;
use crate::json::Json;
use crate::limits::{Budget, check_depth};
use crate::node::Node;
use crate::object::{Properties, Value};

/// The class of a layer, tile or object. Tiled has called it both `type` and `class`.
pub(super) fn class(owner: &Node) -> Option<String> {
    let mut names = ["class", "type"]
        .into_iter()
        .filter_map(|key| owner.text(key));
    names.find(|class| !class.is_empty()).map(Into::into)
}

pub(super) fn read(owner: &Node, budget: &mut Budget) -> Result<Properties> {
    members(owner, 0, budget)
}

/// Before Tiled 1.2, JSON properties were one object of names and values.
pub(super) fn read_old(json: Json, budget: &mut Budget) -> Result<Properties> {
    match json.value(&|_| Ok(None), 0, budget)? {
        Some(Value::Class(properties)) => Ok(properties),
        _ => Ok(Properties::default()),
    }
}

fn members(owner: &Node, depth: usize, budget: &mut Budget) -> Result<Properties> {
    let properties = match (owner, owner.json("properties")) {
        (_, Some(old)) if old.is_object() => return read_old(old, budget),
        (Node::Json(..), _) => owner.list("properties")?,
        (Node::Xml(..), _) => match owner.child("properties")? {
            Some(list) => list.children(&["property"], "")?,
            None => return Ok(Properties::default()),
        },
    };
    let mut values = Vec::new();
    for property in properties {
        let property = property?;
        values
            .extend(value(&property, depth, budget)?.map(|value| (property.string("name"), value)));
    }
    Properties::read(values).map_err(|error| owner.locate(error))
}

fn value(property: &Node, depth: usize, budget: &mut Budget) -> Result<Option<Value>> {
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
