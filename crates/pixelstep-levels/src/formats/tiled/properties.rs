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
    members(owner, types, 0, cx)
}

/// The same, and for the rest the defaults of `class`, if it can be used as `usage`.
pub(super) fn with_class(
    owner: &Node,
    class: &str,
    usage: &str,
    types: &Types,
    cx: &mut Context,
) -> Result<Properties> {
    types.complete(read(owner, types, cx)?, class, usage, &mut cx.budget)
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

fn members(owner: &Node, types: &Types, depth: usize, cx: &mut Context) -> Result<Properties> {
    if let Some(old) = owner.json("properties").filter(Json::is_object) {
        return read_old(old, &mut cx.budget);
    }
    let mut values = Vec::new();
    for property in listed(owner)? {
        let property = property?;
        let value = value(&property, types, depth, cx)?;
        values.extend(value.map(|value| (property.string("name"), value)));
    }
    properties(values).map_err(|error| owner.locate(error))
}

/// Of a property, a member or an item of a list, with its custom type filled in.
pub(super) fn value(
    property: &Node,
    types: &Types,
    depth: usize,
    cx: &mut Context,
) -> Result<Option<Value>> {
    check_depth(depth, "properties").map_err(|error| property.locate(error))?;
    if depth > 0 {
        cx.budget.keep(0)?;
    }
    let mut value = written(property, types, depth, cx)?;
    if let (Some(value), Some(kind)) = (&mut value, property.text("propertytype")) {
        let resolved = types.resolve(value, &kind, depth, &mut cx.budget);
        resolved.map_err(|error| property.locate(error))?;
        let name = property.string("name");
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
    Ok(value)
}

fn written(
    property: &Node,
    types: &Types,
    depth: usize,
    cx: &mut Context,
) -> Result<Option<Value>> {
    let text = || {
        property
            .text("value")
            .map_or_else(|| property.content().to_owned(), Into::into)
    };
    Ok(
        match (property.text("type").as_deref(), property.json("value")) {
            (Some("list"), _) => {
                let items = property.children(&["item"], "value")?;
                Some(list(items, types, depth, cx)?)
            }
            (Some("object"), _) => Some(text())
                .filter(|id| id != "0" && !id.is_empty())
                .map(Value::Object),
            (_, Some(json)) => bare(json, types, depth, cx)?,
            (Some("class"), None) => Some(Value::Class(members(property, types, depth + 1, cx)?)),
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

fn list(items: Nodes, types: &Types, depth: usize, cx: &mut Context) -> Result<Value> {
    let items = items.filter_map(|item| {
        let value = item.and_then(|item| value(&item, types, depth + 1, cx));
        value.transpose()
    });
    items.collect::<Result<_>>().map(Value::List)
}

/// JSON gives the members of a class no types, though the items of a list among them have one.
fn bare(json: Json, types: &Types, depth: usize, cx: &mut Context) -> Result<Option<Value>> {
    check_depth(depth, "properties").map_err(|error| json.locate(error))?;
    if json.is_list() && json.items()?.all(|item| item.is_object()) {
        return list(
            Box::new(json.items()?.map(Node::from_json)),
            types,
            depth,
            cx,
        )
        .map(Some);
    }
    if !json.is_object() {
        return json.value(&|_| Ok(None), depth, &mut cx.budget);
    }
    let mut members = Vec::new();
    for (name, member) in json.fields()? {
        cx.budget.keep(0)?;
        members.extend(bare(member, types, depth + 1, cx)?.map(|value| (name.into(), value)));
    }
    let members = properties(members).map_err(|error| json.locate(error))?;
    Ok(Some(Value::Class(members)))
}
