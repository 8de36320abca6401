//! The default rules: what collides in an LDtk level that comes with no instructions.

use super::Layer;
use super::definitions::{Definitions, GridValue};
use crate::labels::Labels;
use crate::names::Tier;
use crate::picker::{Role, Verdict};

/// What the rules make of a whole layer.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Use {
    Solid(&'static str),
    OneWay(&'static str),
    Sensor(&'static str),
    /// Only values that are named as a sensor count.
    Named,
    /// Only tiles that are tagged as solid, one-way or a sensor count.
    Tagged,
    Unused,
}

pub(super) fn is_wall(value: &GridValue) -> bool {
    value.name.is_any(&["wall", "walls", "solid", "solids"])
}

pub(super) fn uses(layers: &[Layer], definitions: &Definitions) -> Vec<Use> {
    let is_plain = |layer: &Layer| {
        let own = &layer.labels[0];
        layer.kind != "Entities"
            && !own.name.is_background()
            && !own.one_way
            && own.sensor.is_none()
    };
    let grids: Vec<_> = layers
        .iter()
        .filter(|layer| layer.kind == "IntGrid" && is_plain(layer))
        .collect();
    let has_walls = |layer: &Layer| definitions.values(layer.definition).values().any(is_wall);
    // Tile layers are art, unless there is no IntGrid layer to collide with.
    let can_be_ground =
        |layer: &Layer| is_plain(layer) && (layer.kind == "IntGrid" || grids.is_empty());
    let tier = |layer: &Layer| layer.labels[0].tier().filter(|_| can_be_ground(layer));
    let best = layers.iter().filter_map(tier).min();

    let use_of = |layer: &Layer| {
        let (own, is_grid) = (&layer.labels[0], layer.kind == "IntGrid");
        if own.name.is_background() || !(is_grid || grids.is_empty()) {
            return Use::Unused;
        }
        match (tier(layer), own.sensor) {
            _ if own.one_way => Use::OneWay("the layer is named as one-way"),
            (_, Some(name)) => Use::Sensor(name),
            (Some(tier), _) if Some(tier) == best => Use::Solid(tier.rule()),
            (Some(Tier::Platforms), _) => {
                Use::OneWay("the layer is named platforms, and another is the ground")
            }
            _ if !is_grid => Use::Tagged,
            _ if best.is_none() && grids.len() == 1 => Use::Solid("the only IntGrid layer"),
            _ if best.is_none() && has_walls(layer) => {
                Use::Solid("the layer has a value named as a wall")
            }
            _ => Use::Named,
        }
    };
    layers.iter().map(use_of).collect()
}

/// For a value or a tile. `may_be_solid` is false where others of its kind are singled out.
pub(super) fn verdict(layer: Use, labels: &Labels, may_be_solid: bool) -> Verdict {
    match (layer, labels.sensor) {
        (Use::Unused, _) => None,
        (_, Some(name)) => Some((Role::Sensor(name), "named as a sensor")),
        (Use::Sensor(name), _) => Some((Role::Sensor(name), "the layer is named as a sensor")),
        (Use::Named, _) => None,
        _ if labels.one_way => Some((Role::OneWay, "named as one-way")),
        (Use::OneWay(rule), _) => Some((Role::OneWay, rule)),
        (Use::Solid(rule), _) => may_be_solid.then_some((Role::Solid, rule)),
        (Use::Tagged, _) => labels
            .class_is_mark
            .then_some((Role::Solid, "the tile is tagged as solid")),
    }
}
