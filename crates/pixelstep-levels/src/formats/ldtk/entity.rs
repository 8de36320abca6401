//! Entities.

use std::cell::RefCell;
use std::rc::Rc;

use pixelstep::Point;

use super::{Instance, fields};
use crate::classify::Context;
use crate::classify::labels::Labels;
use crate::classify::names::find;
use crate::classify::scene::{At, Form, Listed, Placed, Thing};
use crate::error::Result;
use crate::level::{Object, Properties, Reference, Tile, Value};
use crate::raster::affine::{Affine, rect_around, to_point};
use crate::source::node::Node;

pub(super) fn read_all(layer: &Instance, cx: &mut Context) -> Result<Vec<Thing>> {
    let things = layer.node.list("entityInstances")?.map(|entity| {
        let entity = entity?;
        read(&entity, layer, cx).map_err(|error| entity.locate(error))
    });
    things.collect()
}

fn read(entity: &Node, layer: &Instance, cx: &mut Context) -> Result<Thing> {
    let to_map = Affine::IDENTITY.shift(layer.offset).then(cx.zoom());
    let from_cells = Affine::IDENTITY.scale([layer.grid_size; 2]).then(to_map);
    let position = entity
        .tuple("px")?
        .ok_or_else(|| entity.error("px is missing"))?;
    let side = |key| {
        entity
            .number(key)
            .map(|side| side.unwrap_or(layer.grid_size))
    };
    let size = [side("width")?, side("height")?];
    let pivot = entity.tuple("__pivot")?.unwrap_or_default();
    let corner = [0, 1].map(|axis| position[axis] - pivot[axis] * size[axis]);
    let place = Affine::IDENTITY.shift(corner).then(to_map);

    let references = RefCell::new(Vec::new());
    let refer = |to: &Node| {
        let level = layer
            .project
            .names
            .get(&to.string("levelIid"))
            .filter(|_| to.json("levelIid").is_some());
        references.borrow_mut().push(Reference {
            object: to.string("entityIid"),
            level: level
                .map_or(layer.level, String::as_str)
                .chars()
                .take(4096)
                .collect(),
        });
    };
    let properties = fields::read(entity, from_cells, &refer, cx)?;

    // The editor draws a path from the centre of a resizable entity, and from the cell of another.
    let definitions = &layer.project.definitions;
    let anchor = if definitions.is_resizable(entity.whole("defUid")?) {
        place.apply(size.map(|side| side / 2.0))
    } else {
        let cell = entity.tuple("__grid")?;
        let cell = cell.unwrap_or(position.map(|pixel| (pixel / layer.grid_size).floor()));
        from_cells.apply(cell.map(|index| index + 0.5))
    };
    let (start, anchor) = (to_point(to_map.apply(position))?, to_point(anchor)?);
    let named_path = find(&properties, "path")
        .map(points)
        .filter(|points| !points.is_empty());
    let names_path = named_path.is_some();
    let cells = named_path.or_else(|| {
        let mut fields = properties.iter().map(|(_, value)| points(value));
        fields.find(|points| !points.is_empty())
    });
    let path = cells.map_or_else(Vec::new, |cells| {
        let stops = cells
            .iter()
            .map(|cell| start.offset(cell.x - anchor.x, cell.y - anchor.y));
        [start].into_iter().chain(stops).collect()
    });

    let object = Object {
        id: entity.string("iid"),
        class: entity.string("__identifier"),
        layer: layer.name.clone(),
        bounds: rect_around(&place.corners(size))?,
        path,
        tile: tile(entity, layer)?,
        references: references.into_inner(),
        properties,
        ..Object::default()
    };
    let tags: Vec<_> = entity.items("__tags")?.map(|tag| tag.text()).collect();
    let tags: Vec<_> = tags.iter().map(|tag| &**tag).collect();
    cx.budget.keep(object.bytes() + 128 * tags.len())?;
    // Tags are shared, as "player" is by a player's weapons, so they are not its own.
    let mut own = vec![Rc::new(Labels::new(
        "",
        &[&object.class],
        &object.properties,
    ))];
    if !tags.is_empty() {
        own.push(Rc::new(Labels::new("", &tags, &Properties::default())));
    }
    let listed = Listed {
        can_move: true,
        names_path,
        is_loop: find(&object.properties, "loop").is_some_and(Value::is_true),
        is_text: false,
        object,
    };
    Ok(Thing {
        own,
        count: 1,
        form: Form::Outline("object", Placed::rectangle(size, place)),
        at: At::Object(Box::new(listed)),
        ..Thing::default()
    })
}

fn tile(entity: &Node, layer: &Instance) -> Result<Option<Tile>> {
    let Some(tile) = entity.child("__tile")? else {
        return Ok(None);
    };
    // Before LDtk 1.0, the corner was the start of a list.
    let mut old = tile
        .items("srcRect")?
        .filter_map(|number| number.text().parse().ok());
    let corner = old
        .next()
        .zip(old.next())
        .map_or(tile.pair("x", "y")?, <[f64; 2]>::from);
    let tileset = layer.project.definitions.tileset(tile.whole("tilesetUid")?);
    Ok(tileset.map(|tileset| Tile {
        tileset: tileset.name.clone(),
        id: tileset.id_at(corner),
    }))
}

fn points(value: &Value) -> Vec<Point> {
    match value {
        Value::Point(point) => vec![*point],
        Value::List(items) => items.iter().flat_map(points).collect(),
        _ => Vec::new(),
    }
}
