//! Warnings for what the default rules guessed, and for what they may have missed.

use std::collections::BTreeSet;

use super::evidence::Evidence;
use super::labels::Labels;
use super::names::Name;
use super::ranking::{Choice, has_bare_outlines, is_collision};
use super::report::value_name;
use super::rules::{Use, is_no_ground, needs_mark};
use super::scene::{Layer, LayerKind, Role, Scene, Thing};
use super::subject::Subject;
use super::words::Tier;
use crate::error::{LISTED, listed, quoted};

/// What became of a thing.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum Fate<'a> {
    #[default]
    Unused,
    Ruled(Role<'a>),
    /// A selector matched it, or it moves: there is nothing to doubt.
    Settled,
}

pub(super) struct Doubts<'a> {
    pub(super) scene: &'a Scene,
    pub(super) choices: &'a [Choice],
    /// For each thing of each layer.
    pub(super) fates: &'a [Vec<Fate<'a>>],
    pub(super) evidence: &'a Evidence<'a>,
}

const SOLID: Fate = Fate::Ruled(Role::Solid);

/// The flag that adds `selector` to the default rules.
fn to_add(selector: &str, is_one_way: bool) -> String {
    let flag = if is_one_way { "one-way" } else { "solid" };
    format!("--keep-defaults --{flag} {selector}")
}

fn selector_of(layer: &Layer) -> String {
    format!("layer:{}", layer.labels[0].name.typed())
}

impl Doubts<'_> {
    pub(super) fn warnings(&self) -> Vec<String> {
        let indices = 0..self.scene.layers.len();
        let is_ground = |fate: &Fate| {
            matches!(fate, Fate::Ruled(role) if role.is_ground()) || *fate == Fate::Settled
        };
        let (ground, rest): (Vec<_>, Vec<_>) = indices.partition(|&index| {
            self.scene.layers[index].kind != LayerKind::Entities
                && self.choices[index].used != Use::Unused
                && self.things(index).any(|(_, fate)| is_ground(&fate))
        });
        let mut warnings = Vec::new();
        for &index in &ground {
            warnings.extend(self.guess(index));
            warnings.extend(self.odd_values(index));
            warnings.extend(self.unmarked_tiles(index));
        }
        for &index in rest.iter().take(4 * LISTED) {
            match self.unused_layer(index, &ground) {
                Some(warning) => warnings.push(warning),
                None => warnings.extend(self.unused_things(index)),
            }
        }
        warnings
    }

    fn things(&self, index: usize) -> impl Iterator<Item = (&Thing, Fate<'_>)> + Clone {
        let things = self.scene.layers[index].things.iter();
        let all = things.zip(self.fates[index].iter().copied());
        all.filter(|(thing, _)| thing.is_drawn())
    }

    fn with_fate<'s>(
        &'s self,
        index: usize,
        wanted: Fate<'s>,
    ) -> impl Iterator<Item = &'s Thing> + Clone {
        (self.things(index)).filter_map(move |(thing, fate)| (fate == wanted).then_some(thing))
    }

    fn guess(&self, index: usize) -> Option<String> {
        let (layer, Choice { used, doubt }) = (&self.scene.layers[index], self.choices[index]);
        let is_one_way = matches!(used, Use::OneWay(_));
        let role = if is_one_way {
            Role::OneWay
        } else {
            Role::Solid
        };
        self.with_fate(index, Fate::Ruled(role)).next()?;
        let doubt = doubt.or_else(|| {
            self.is_filled(index)
                .then_some("it fills nearly all of the map")
        })?;
        let (name, selector) = (quoted(layer.name()), selector_of(layer));
        let (role, other) = if is_one_way {
            ("one-way", "solid")
        } else {
            ("solid", "one-way")
        };
        Some(format!(
            "layer {name} is {role} by a guess: {doubt}. Confirm it with {}, or use --{other} or --ignore instead",
            to_add(&selector, is_one_way)
        ))
    }

    /// A layer with sky and back walls in it leaves no room to play.
    fn is_filled(&self, index: usize) -> bool {
        let (layer, bounds) = (&self.scene.layers[index], self.scene.bounds);
        let side = u64::from(layer.tile_size.unwrap_or(0));
        let cells: u64 = self.with_fate(index, SOLID).map(|tile| tile.count).sum();
        let area = u64::from(bounds.width) * u64::from(bounds.height);
        layer.has_tiles()
            && !is_collision(layer)
            && cells > 64
            && cells * side * side > area / 10 * 9
    }

    /// Only a game's code knows what its values mean, unless their names say.
    fn odd_values(&self, index: usize) -> Vec<String> {
        let layer = &self.scene.layers[index];
        let values = |fate| {
            self.with_fate(index, fate)
                .filter_map(|thing| thing.value.as_ref())
        };
        let names = |values: &[&(u32, std::rc::Rc<Name>)]| {
            let names = listed(
                values
                    .iter()
                    .map(|(number, name)| value_name(*number, &name.text)),
            );
            let noun = if values.len() == 1 { "value" } else { "values" };
            let selector = format!("{},value:{}", selector_of(layer), values[0].0);
            (
                format!("{noun} {names} in layer {}", quoted(layer.name())),
                selector,
            )
        };
        let mut warnings = Vec::new();
        let dropped: Vec<_> = values(Fate::Unused)
            .filter(|(_, name)| !is_no_ground(name) && !name.is_art())
            .collect();
        if !dropped.is_empty() && self.choices[index].used.is_solid() {
            let (names, selector) = names(&dropped);
            warnings.push(format!(
                "{names} may be ground, but only the value named as a wall is solid. Add one with {}, or silence this with --ignore",
                to_add(&selector, false)
            ));
        }
        let first = values(SOLID).map(|(number, _)| *number).min();
        let mut unknown: Vec<_> = values(SOLID)
            .filter(|(_, name)| !name.is_obstacle() && !name.is_stuff())
            // The first value is the ground in nearly every project.
            .filter(|(number, _)| Some(*number) != first)
            .collect();
        unknown.dedup_by_key(|(number, _)| *number);
        if !unknown.is_empty() {
            let (names, selector) = names(&unknown);
            warnings.push(format!(
                "{names} solid by a guess: nothing in the name says so. Confirm one with {}, or use --one-way, --sensor or --ignore instead",
                to_add(&selector, false)
            ).replacen(" solid by", if unknown.len() == 1 { " is solid by" } else { " are solid by" }, 1));
        }
        warnings
    }

    /// In a layer that is only there for collision, every tile has a purpose.
    fn unmarked_tiles(&self, index: usize) -> Option<String> {
        let layer = &self.scene.layers[index];
        let is_unmarked = |tile: &&Thing| {
            needs_mark(&Subject::new(layer, *tile))
                && tile.own[0].properties.is_empty()
                && tile.own[0].classes.is_empty()
        };
        let count: u64 = self
            .with_fate(index, Fate::Unused)
            .filter(is_unmarked)
            .map(|tile| tile.count)
            .sum();
        let solid: u64 = self.with_fate(index, SOLID).map(|tile| tile.count).sum();
        let is_odd = count > 0
            && (is_collision(layer)
                || (count > solid && matches!(self.choices[index].used, Use::Solid(_))));
        is_odd.then(|| format!(
            "{count} of the tiles in layer {} are not solid, as their tileset marks others. Add them with {}",
            quoted(layer.name()),
            to_add(&selector_of(layer), false)
        ))
    }

    fn unused_layer(&self, index: usize, ground: &[usize]) -> Option<String> {
        let layer = &self.scene.layers[index];
        let own = &layer.labels[0];
        let unused = self.with_fate(index, Fate::Unused);
        let count: u64 = unused.clone().map(|thing| thing.count).sum();
        let all: u64 = self.things(index).map(|(thing, _)| thing.count).sum();
        if 2 * count <= all || own.marked() == Some(false) || own.is_only_a_sensor() {
            return None;
        }
        let any_ground = |test: &dyn Fn(usize, &Layer) -> bool| {
            ground
                .iter()
                .any(|&index| test(index, &self.scene.layers[index]))
        };
        // Beside a layer that is made for collision, tiles are art, whatever they are called.
        let is_explicit = any_ground(&|index, layer| {
            self.choices[index].used.is_solid() && (is_collision(layer) || !layer.has_tiles())
        });
        let is_loose = any_ground(&|index, layer| {
            let choice = self.choices[index];
            choice.used.is_solid() && layer.has_tiles() && choice.doubt.is_some()
        });
        let is_other = own.name.is_art() || own.name.is_cast() || layer.has_parallax;
        let is_named = own.name.is_obstacle()
            || own.one_way
            || own.tier().is_some_and(|tier| tier != Tier::HasGround);
        let is_told =
            |tile: &&Thing| !tile.shapes().is_empty() || tile.own[0].marked() == Some(true);
        let why = match layer.kind {
            LayerKind::Objects if has_bare_outlines(layer) && is_named => {
                "it has plain outlines and an obstacle's name"
            }
            LayerKind::Objects
                if has_bare_outlines(layer) && (is_loose || self.lies_on_tiles(index)) =>
            {
                "it has plain outlines"
            }
            LayerKind::Objects if own.name.is_obstacle() && !own.name.is_main() => {
                "it has an obstacle's name"
            }
            LayerKind::Values if !own.one_way && any_ground(&|_, layer| is_collision(layer)) => {
                return None;
            }
            LayerKind::Values
                if is_named
                    || unused.clone().any(|value| {
                        value
                            .value
                            .as_ref()
                            .is_some_and(|(_, name)| name.is_obstacle())
                    }) =>
            {
                "it or a value has an obstacle's name"
            }
            LayerKind::Tiles | LayerKind::TaggedTiles => match () {
                () if own.one_way => "it is named as one-way",
                () if is_explicit => return None,
                () if is_named => "it has an obstacle's name",
                () if is_other => return None,
                () if 2 * unused.filter(is_told).map(|tile| tile.count).sum::<u64>() > count => {
                    "its tiles are marked as solid or have shapes"
                }
                () if is_loose => "the ground is a guess",
                () => return None,
            },
            _ => return None,
        };
        (self.evidence.overlapped(index, ground) < 0.9).then(|| format!(
            "layer {} is not used, but may be collision: {why}. Add it with {}, or silence this with --ignore",
            quoted(layer.name()),
            to_add(&selector_of(layer), own.one_way)
        ))
    }

    fn lies_on_tiles(&self, index: usize) -> bool {
        let layers = &self.scene.layers;
        let tiles = (0..layers.len()).filter(|&index| layers[index].has_tiles());
        self.evidence.traced(index, &tiles.collect::<Vec<_>>()) >= 0.5
    }

    /// Objects that say that they collide, in a layer that does not.
    fn unused_things(&self, index: usize) -> Vec<String> {
        let layer = &self.scene.layers[index];
        let mut seen = BTreeSet::new();
        let objects = self
            .with_fate(index, Fate::Unused)
            .filter(|thing| thing.listed().is_some());
        let claims = objects.filter_map(|object| claim(&object.own[0]));
        let distinct = claims.filter(|(selector, _)| seen.insert(selector.clone()));
        let warn = |(selector, is_one_way): (String, bool)| {
            format!(
                "the objects with {selector} in layer {} are not used, but may be collision. Add them with {}, or silence this with --ignore",
                quoted(layer.name()),
                to_add(&selector, is_one_way)
            )
        };
        distinct.take(LISTED).map(warn).collect()
    }
}

/// The selector for an object whose labels say that it is ground, and whether it is a one-way.
fn claim(own: &Labels) -> Option<(String, bool)> {
    const GROUND: &[&str] = &[
        "wall", "ground", "floor", "platform", "block", "slope", "bridge",
    ];
    let is_ground = |name: &&Name| {
        name.is_one_way()
            || name.is_mark()
            || name.is_only(
                GROUND,
                &[
                    "solid",
                    "static",
                    "invisible",
                    "left",
                    "right",
                    "small",
                    "big",
                ],
            )
    };
    let class = if own.classes.is_empty() {
        Some(&own.name).filter(is_ground)
    } else {
        own.classes.iter().find(is_ground)
    };
    let is_set = |property: &&super::labels::Property| {
        property.is_true && (property.name.is_mark() || property.name.is_one_way())
    };
    let selector = match class {
        _ if own.marked() == Some(false) => return None,
        Some(class) => format!("class:{}", class.typed()),
        None if own.names().any(Name::is_cast) => return None,
        None => format!("prop:{}", own.properties.iter().find(is_set)?.name.typed()),
    };
    Some((selector, own.one_way))
}
