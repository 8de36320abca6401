//! The default rules: what collides in a Tiled map that comes with no instructions.

use std::rc::Rc;

use super::layer::{Content, Layer};
use super::paths::named_path;
use super::tileset::{TileRef, Tilesets};
use crate::labels::{Labels, Thing};
use crate::names::Tier;
use crate::picker::{Role, Verdict};

/// What the rules make of a whole layer.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Use {
    Solid(&'static str),
    OneWay(&'static str),
    /// Only tiles that are marked, or else have collision shapes, are solid.
    ShapedTiles(&'static str),
    MarkedTiles,
    Unused,
}

pub(super) struct Rules {
    /// For each layer.
    pub(super) uses: Vec<Use>,
    /// Where tiles are only ever marked as not solid, the rest must be.
    marks_say_solid: bool,
}

impl Rules {
    pub(super) fn new(layers: &[Layer], tilesets: &Tilesets) -> Self {
        let tiers: Vec<_> = layers.iter().filter_map(tier).collect();
        // A loose name says less about a lone tile layer than its tiles' shapes do.
        let mut tile_layers = layers
            .iter()
            .filter(|layer| matches!(layer.content, Content::Tiles(..)));
        let is_lone = tile_layers
            .next()
            .is_some_and(|layer| tier(layer).is_some())
            && tile_layers.next().is_none();
        let best = tiers
            .iter()
            .copied()
            .min()
            .filter(|_| !(is_lone && tiers == [Tier::LikeGround]));
        let mut uses: Vec<_> = (layers.iter())
            .map(|layer| match tier(layer) {
                _ if layer.labels[0].mark == Some(false) && !is_one_way(&layer.labels) => {
                    Use::Unused
                }
                _ if is_one_way(&layer.labels) => {
                    Use::OneWay("the layer is named or marked as one-way")
                }
                Some(tier) if Some(tier) == best => Use::Solid(tier.rule()),
                Some(Tier::Platforms) => {
                    Use::OneWay("the layer is named platforms, and another is the ground")
                }
                _ => Use::Unused,
            })
            .collect();
        if best.is_none() {
            guess_from_tiles(layers, tilesets, &mut uses);
        }
        Self {
            uses,
            marks_say_solid: tilesets.iter().any(|tileset| tileset.marks == Some(true)),
        }
    }

    /// For a tile in a tile layer.
    pub(super) fn for_tile(&self, layer: Use, thing: &Thing, tile: &TileRef) -> Verdict {
        let is_solid_class =
            thing.own.iter().any(|own| own.class_is_mark) && thing.marked() == Some(true);
        if thing.own.iter().any(|own| own.one_way) {
            Some((Role::OneWay, "marked as one-way"))
        } else if is_solid_class && !matches!(layer, Use::OneWay(_)) {
            Some((Role::Solid, "the tile's class marks it as solid"))
        } else {
            self.by_layer(layer, thing, Some(tile))
                .or_else(|| sensor(thing))
        }
    }

    /// For an object, which collides only in a layer that does.
    pub(super) fn for_object(&self, layer: Use, thing: &Thing, tile: Option<&TileRef>) -> Verdict {
        let is_spawn = thing
            .own
            .iter()
            .any(|own| own.spawn_rank().is_some_and(|(rank, _)| rank.is_sure()));
        if is_spawn {
            None
        } else if layer != Use::Unused && thing.own.iter().any(|own| own.one_way) {
            Some((Role::OneWay, "marked as one-way"))
        } else {
            self.by_layer(layer, thing, tile).or_else(|| sensor(thing))
        }
    }

    fn by_layer(&self, layer: Use, thing: &Thing, tile: Option<&TileRef>) -> Verdict {
        let needs_mark =
            self.marks_say_solid && tile.is_some_and(|tile| tile.tileset.marks.is_some());
        let has_shapes = tile.is_some_and(|tile| !tile.shapes().is_empty());
        let is_ladder = thing.own.iter().any(|own| own.sensor == Some("ladder"));
        match (layer, thing.marked()) {
            (Use::OneWay(rule), _) => Some((Role::OneWay, rule)),
            (Use::Unused, _) | (_, Some(false)) => None,
            (_, Some(true)) => Some((Role::Solid, "marked as solid, in a layer chosen as ground")),
            _ if needs_mark || is_ladder => None,
            (Use::Solid(rule), None) => Some((Role::Solid, rule)),
            (Use::ShapedTiles(rule), None) => has_shapes.then_some((Role::Solid, rule)),
            (Use::MarkedTiles, None) => None,
        }
    }
}

fn sensor(thing: &Thing) -> Verdict {
    let is_scenery = thing.layers.iter().any(|layer| layer.name.is_background());
    let name = thing
        .labels()
        .find_map(|labels| labels.sensor)
        .filter(|_| !is_scenery)?;
    Some((Role::Sensor(name), "named as a sensor"))
}

fn is_one_way(layers: &[Rc<Labels>]) -> bool {
    layers.iter().any(|layer| layer.one_way)
}

fn tier(layer: &Layer) -> Option<Tier> {
    let own = &layer.labels[0];
    let is_ruled_out =
        is_one_way(&layer.labels) || own.mark == Some(false) || own.is_only_a_sensor();
    let is_collision = layer
        .labels
        .iter()
        .any(|labels| labels.tier() == Some(Tier::Collision));
    let tier = if is_collision {
        Some(Tier::Collision)
    } else {
        own.tier()
    };
    tier.filter(|_| !is_ruled_out)
        .filter(|_| match &layer.content {
            Content::Tiles(_, census) => !census.is_empty(),
            // An object layer called "World" holds the cast, not the ground.
            Content::Objects(objects) => {
                (is_collision
                    || !["level", "world", "main"]
                        .iter()
                        .any(|word| own.name.says(word)))
                    && objects
                        .iter()
                        .any(|object| object.is_drawn() && named_path(object).is_none())
            }
            Content::Image(image) => is_collision && image.is_some(),
        })
}

/// For a map in which no layer's name gives the ground away.
fn guess_from_tiles(layers: &[Layer], tilesets: &Tilesets, uses: &mut [Use]) {
    let mut candidates = Vec::new();
    let (mut any_shaped, mut any_marked) = (false, false);
    for (layer, used) in layers.iter().zip(uses) {
        let own = &layer.labels[0];
        if let Content::Tiles(_, census) = &layer.content
            && *used == Use::Unused
            && !(census.is_empty() || own.mark == Some(false) || own.is_only_a_sensor())
        {
            for tile in census.keys().filter_map(|&gid| tilesets.get(gid)) {
                any_shaped |= !tile.shapes().is_empty();
                any_marked |= tile
                    .tile()
                    .is_some_and(|tile| tile.labels.marked() == Some(true));
            }
            candidates.push(used);
        }
    }
    let guess = match candidates.len() {
        1 if any_shaped => {
            Use::ShapedTiles("the only tile layer, and the tile has collision shapes")
        }
        1 => Use::Solid("the only tile layer"),
        _ if any_marked => Use::MarkedTiles,
        _ => Use::ShapedTiles("no layer is named as ground, and the tile has collision shapes"),
    };
    candidates.into_iter().for_each(|used| *used = guess);
}
