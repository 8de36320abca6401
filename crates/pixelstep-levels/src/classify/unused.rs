//! Warnings for what looks like collision and is not used.

use std::collections::BTreeSet;

use super::advice::{Advice, likely_role};
use super::doubts::{Doubts, count};
use super::labels::{Labels, Property};
use super::names::Name;
use super::picker::Fate;
use super::scene::{Layer, LayerKind, Role, Thing};
use super::words::Tier;
use crate::error::{LISTED, quoted};
use crate::source::gather;

/// What kind of layers the rules made solid.
struct Ground<'a> {
    layers: &'a [usize],
    is_named_collision: bool,
    /// Whether it is made of anything but tiles, which are then art whatever they are called.
    is_abstract: bool,
    is_outlines: bool,
    is_guessed_tiles: bool,
}

impl Doubts<'_> {
    pub(super) fn unused(&self) -> Vec<String> {
        let (ground, rest) = &self.ground_and_rest();
        let any = |test: &dyn Fn(&Layer, bool) -> bool| {
            let mut solid = ground
                .iter()
                .filter(|&&index| self.choices[index].used.is_solid());
            solid.any(|&index| {
                test(
                    &self.scene.layers[index],
                    self.choices[index].doubt.is_some(),
                )
            })
        };
        let ground = Ground {
            layers: ground,
            is_named_collision: any(&|layer, _| layer.is_collision()),
            is_abstract: any(&|layer, _| !layer.has_tiles()),
            is_outlines: any(&|layer, _| layer.has_outlines()),
            is_guessed_tiles: any(&|layer, is_guess| layer.has_tiles() && is_guess),
        };
        let warn = |&index: &usize| match self.unused_layer(index, &ground) {
            Some(warning) => vec![warning],
            None => self.unused_objects(index),
        };
        rest.iter().flat_map(warn).take(LISTED).collect()
    }

    fn unused_layer(&self, index: usize, ground: &Ground) -> Option<String> {
        let layer = &self.scene.layers[index];
        let own = &layer.labels[0];
        let is_used = 2 * count(self.with_fate(index, Fate::Unused)) <= count(layer.drawn());
        if is_used || own.marked() == Some(false) || own.is_only_a_sensor() {
            return None;
        }
        let is_named =
            own.name.is_obstacle() || own.tier().is_some_and(|tier| tier != Tier::HasGround);
        let why = match layer.kind {
            LayerKind::Entities | LayerKind::Image => None,
            _ if own.one_way => Some("it is named as one-way"),
            LayerKind::Objects => self.why_objects(index, ground),
            _ if self.is_locked_door(&own.name) => Some("it looks like a locked door"),
            _ if ground.is_named_collision && !layer.is_collision() => None,
            LayerKind::Values => self.why_values(index, is_named),
            _ if ground.is_abstract => None,
            _ if is_named => Some("it has an obstacle's name"),
            _ => self.why_tiles(index, ground),
        }?;
        (self.evidence.overlapped(index, ground.layers) < 0.9).then(|| {
            format!(
                "layer {} is not used, but may be collision: {why}. {}",
                quoted(layer.name()),
                self.layer_advice(index).add(self.layer_role(index))
            )
        })
    }

    /// A plain door is a way out, unless the level has keys.
    fn is_locked_door(&self, name: &Name) -> bool {
        let is_keys = |layer: &Layer| layer.labels[0].name.has_word(&["key"]);
        let has_keys = || self.scene.layers.iter().any(is_keys);
        !name.is_art()
            && (name.has_word(&["lock", "locked"])
                || name.has_word(&["door", "gate"]) && has_keys())
    }

    fn why_objects(&self, index: usize, ground: &Ground) -> Option<&'static str> {
        let layers = &self.scene.layers;
        let (layer, name) = (&layers[index], &layers[index].labels[0].name);
        let lies_on_tiles = || {
            let tiles = (0..layers.len()).filter(|&index| layers[index].has_tiles());
            self.evidence.traced(index, &tiles.collect::<Vec<_>>()) >= 0.5
        };
        let is_several = layer.drawn().nth(1).is_some();
        if name.is_obstacle() && !name.is_main() {
            Some("it has an obstacle's name")
        } else if is_several
            && layer.has_bare_outlines()
            && (ground.is_guessed_tiles || lies_on_tiles())
        {
            Some("it has plain outlines")
        } else {
            // Blocks with a coin in them are set into rows of bricks.
            let may_be_blocks =
                ground.is_outlines && is_several && layer.has_outlines() && name.is_pickup();
            (may_be_blocks && self.evidence.in_row(index, ground.layers) >= 0.2)
                .then_some("its outlines are in a row with the ground's")
        }
    }

    fn why_values(&self, index: usize, is_named: bool) -> Option<&'static str> {
        let mut values = self
            .with_fate(index, Fate::Unused)
            .filter_map(|thing| thing.value.as_ref());
        (is_named || values.any(|(_, name)| name.is_obstacle()))
            .then_some("it or a value has an obstacle's name")
    }

    fn why_tiles(&self, index: usize, ground: &Ground) -> Option<&'static str> {
        let layer = &self.scene.layers[index];
        let name = &layer.labels[0].name;
        let is_told =
            |tile: &&Thing| !tile.shapes().is_empty() || tile.own[0].marked() == Some(true);
        if name.is_art() || name.is_cast() || layer.has_parallax {
            None
        } else if 2 * count(self.with_fate(index, Fate::Unused).filter(is_told))
            > count(layer.drawn())
        {
            Some("its tiles are marked as solid or have shapes")
        } else {
            ground.is_guessed_tiles.then_some("the ground is a guess")
        }
    }

    /// Objects that say that they collide, in a layer that does not.
    fn unused_objects(&self, index: usize) -> Vec<String> {
        let objects = self
            .with_fate(index, Fate::Unused)
            .filter(|thing| thing.listed().is_some() && !self.scene.layers[index].is_art());
        let claims: BTreeSet<_> = gather(objects.filter_map(|object| claim(&object.own[0])));
        let warn = |(selector, role): (String, Role)| {
            let layer = &self.scene.layers[index];
            format!(
                "the objects with {selector} in layer {} are not used, but may be collision. {}",
                quoted(layer.name()),
                Advice::new([format!("{selector},{}", layer.selector())]).add(role)
            )
        };
        claims.into_iter().map(warn).collect()
    }
}

/// The selector for an object whose labels say that it is ground, and its likely role.
fn claim(own: &Labels) -> Option<(String, Role<'static>)> {
    let is_ground =
        |name: &&Name| name.is_one_way() || name.is_solid() || name.is_piece_of_ground();
    let is_set = |property: &&Property| {
        property.is_true && (property.name.is_mark() || property.name.is_one_way())
    };
    let selector = match own.class_names().find(is_ground) {
        _ if own.marked() == Some(false) => return None,
        Some(class) => format!("class:{}", class.typed()),
        None => {
            let property = own.properties.iter().find(is_set);
            let property = property.filter(|_| !own.names().any(Name::is_cast))?;
            format!("prop:{}", property.name.typed())
        }
    };
    let role = if own.one_way {
        Role::OneWay
    } else {
        likely_role(own.names())
    };
    Some((selector, role))
}
