//! The fields of an entity or a level.

use crate::classify::Context;
use crate::error::Result;
use crate::level::{Properties, Value};
use crate::raster::affine::{Affine, to_point};
use crate::source::limits::properties;
use crate::source::node::Node;

/// `to_map` goes from cells to map pixels. `refer` is shown each reference to an entity.
pub(super) fn read(
    owner: &Node,
    to_map: Affine,
    refer: &dyn Fn(&Node),
    cx: &mut Context,
) -> Result<Properties> {
    let special = |object: &Node| match (object.json("cx"), object.text("entityIid")) {
        (Some(_), _) => {
            let centre = object.pair("cx", "cy")?.map(|index| index + 0.5);
            Ok(Some(Value::Point(to_point(to_map.apply(centre))?)))
        }
        (_, iid) => Ok(iid
            .inspect(|_| refer(object))
            .map(|iid| Value::Object(iid.into()))),
    };
    let mut fields = Vec::new();
    for field in owner.list("fieldInstances")? {
        let field = field?;
        if let Some(json) = field.json("__value") {
            let value = json.value(&special, 0, &mut cx.budget)?;
            fields.extend(value.map(|value| (field.string("__identifier"), value)));
        }
    }
    properties(fields)
}
