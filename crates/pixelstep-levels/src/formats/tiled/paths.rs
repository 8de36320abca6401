//! The polylines and polygons of a map, as paths that objects refer to.

use std::collections::{BTreeSet, HashMap};

use pixelstep::Point;

use super::layer::{Content, MapLayer};
use super::object::MapObject;
use crate::classify::names::find;
use crate::level::Value;
use crate::raster::affine::{Affine, to_point};
use crate::raster::figure::Outline;

#[derive(Clone, Default)]
pub(super) struct Path {
    /// In map pixels.
    pub(super) points: Vec<Point>,
    pub(super) is_loop: bool,
}

#[derive(Default)]
pub(super) struct Paths {
    by_id: HashMap<String, Path>,
    /// The ids that a `path` property names.
    followed: BTreeSet<String>,
}

/// The id of the object that the `path` property refers to.
pub(super) fn named_path(object: &MapObject) -> Option<&String> {
    find(&object.properties, "path").and_then(referred_id)
}

fn referred_id(value: &Value) -> Option<&String> {
    let Value::Object(id) = value else {
        return None;
    };
    Some(id)
}

impl Path {
    /// `layer` goes from the layer's pixels to map pixels.
    fn drawn_by(object: &MapObject, layer: Affine) -> Option<Self> {
        let place = object.place().then(layer);
        // A point past the limits is reported with the object's bounds.
        let points = object
            .outline
            .points()
            .iter()
            .map(|&point| to_point(place.apply(point)).ok());
        let points = points
            .collect::<Option<Vec<_>>>()
            .filter(|points| !points.is_empty())?;
        Some(Self {
            points,
            is_loop: matches!(object.outline, Outline::Polygon(_)),
        })
    }
}

impl Paths {
    pub(super) fn new(layers: &[MapLayer]) -> Self {
        let mut paths = Self::default();
        for layer in layers {
            let Content::Objects(objects) = &layer.content else {
                continue;
            };
            for object in objects {
                paths.followed.extend(named_path(object).cloned());
                let own = Path::drawn_by(object, layer.place);
                paths
                    .by_id
                    .extend(own.map(|path| (object.id.clone(), path)));
            }
        }
        paths
    }

    /// Whether the object is a track for another to follow, and so no ground.
    pub(super) fn is_followed(&self, object: &MapObject) -> bool {
        self.followed.contains(&object.id)
    }

    /// The path that the object names, or else draws, or else refers to by another property.
    pub(super) fn of(&self, object: &MapObject, layer: Affine) -> Path {
        let by_id = |id| self.by_id.get(id).cloned();
        let referred = || {
            object
                .properties
                .iter()
                .find_map(|(_, value)| by_id(referred_id(value)?))
        };
        match named_path(object) {
            Some(id) => by_id(id),
            None => Path::drawn_by(object, layer).or_else(referred),
        }
        .unwrap_or_default()
    }
}
