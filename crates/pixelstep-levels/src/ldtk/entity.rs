//! Entities and their fields.

use pixelstep::Point;

use super::Layer;
use crate::affine::{Affine, rect_around, to_point};
use crate::draft::Draft;
use crate::error::Result;
use crate::figure::Figure;
use crate::labels::{Labels, Thing};
use crate::node::Node;
use crate::object::{Object, Properties, Value};
use crate::picker::Role;

pub(super) fn read_all(layer: &Layer, draft: &mut Draft) -> Result<()> {
    for entity in layer.node.list("entityInstances")? {
        let entity = entity?;
        read(&entity, layer, draft).map_err(|error| entity.locate(error))?;
    }
    Ok(())
}

fn read(entity: &Node, layer: &Layer, draft: &mut Draft) -> Result<()> {
    let to_map = Affine::IDENTITY.shift(layer.offset).then(draft.zoom());
    let centre_of =
        |cell: [f64; 2]| to_point(to_map.apply(cell.map(|index| (index + 0.5) * layer.grid_size)));
    let position = entity
        .tuple("px")?
        .ok_or_else(|| entity.error("px is missing"))?;
    let side = |key| {
        entity
            .number(key)
            .map(|side| side.unwrap_or(layer.grid_size))
    };
    let (size, pivot) = (
        [side("width")?, side("height")?],
        entity.tuple("__pivot")?.unwrap_or_default(),
    );
    let place = Affine::IDENTITY
        .shift([0, 1].map(|axis| position[axis] - pivot[axis] * size[axis]))
        .then(to_map);

    let special = |object: &Node| match (object.json("cx"), object.text("entityIid")) {
        (Some(_), _) => Ok(Some(Value::Point(centre_of(object.pair("cx", "cy")?)?))),
        (_, iid) => Ok(iid.map(|iid| Value::Object(iid.into()))),
    };
    let mut fields = Vec::new();
    for field in entity.list("fieldInstances")? {
        let field = field?;
        if let Some(json) = field.json("__value") {
            fields.extend(
                json.value(&special, 0, &mut draft.budget)?
                    .map(|value| (field.string("__identifier"), value)),
            );
        }
    }
    let properties = Properties::read(fields)?;

    // The points are cells, and the entity keeps its place within its cell.
    let own_cell = entity
        .tuple("__grid")?
        .unwrap_or(position.map(|pixel| (pixel / layer.grid_size).floor()));
    let (start, centre) = (to_point(to_map.apply(position))?, centre_of(own_cell)?);
    let named_path = properties
        .find("path")
        .map(points)
        .filter(|points| !points.is_empty());
    let has_path = named_path.is_some();
    let cells = named_path.or_else(|| {
        properties
            .iter()
            .map(|(_, value)| points(value))
            .find(|points| !points.is_empty())
    });
    let path = cells.map_or_else(Vec::new, |cells| {
        let stops = cells
            .into_iter()
            .map(|cell| Point::from((start.x + cell.x - centre.x, start.y + cell.y - centre.y)));
        [start].into_iter().chain(stops).collect()
    });

    let object = Object {
        id: entity.string("iid"),
        name: String::new(),
        class: entity.string("__identifier"),
        layer: layer.labels[0].name.text.clone(),
        bounds: rect_around(&place.corners(size))?,
        path,
        properties,
    };
    let tags: Vec<_> = (entity
        .json("__tags")
        .map(|tags| tags.items())
        .transpose()?
        .into_iter()
        .flatten())
    .map(|tag| tag.text())
    .collect();
    let classes: Vec<&str> = tags
        .iter()
        .map(|tag| &**tag)
        .chain([&*object.class])
        .collect();
    draft.budget.keep(object.bytes() + 128 * tags.len())?;
    let labels = Labels::new("", &classes, &object.properties);
    let thing = Thing {
        own: &[&labels],
        ..layer.thing()
    };

    if let Some(role) = draft.picker.platform_role(&thing, has_path, None) {
        let is_loop = object.properties.find("loop").is_some_and(Value::is_true);
        draft.add_platform(
            &object,
            role,
            vec![Figure::rectangle(size, place)?],
            is_loop,
        )?;
    } else {
        let verdict = labels
            .sensor
            .map(|name| (Role::Sensor(name), "named as a sensor"));
        if let Some(role) = draft.picker.pick(&thing, verdict, (1, "object")) {
            draft.add(role, Figure::rectangle(size, place)?)?;
        }
    }
    // Tags are shared, as "player" is by a player's weapons, so they do not make a spawn.
    let own = Labels::of_class(&object.class);
    draft.add_object(object, &own);
    Ok(())
}

fn points(value: &Value) -> Vec<Point> {
    match value {
        Value::Point(point) => vec![*point],
        Value::List(items) => items.iter().flat_map(points).collect(),
        _ => Vec::new(),
    }
}
