//! Warnings for what the default rules guessed.

use std::collections::BTreeSet;

use super::evidence::Evidence;
use super::names::Name;
use super::ranking::Choice;
use super::report::value_name;
use super::rules::{Use, is_no_ground, needs_mark};
use super::scene::{Layer, LayerKind, Role, Scene, Thing};
use super::subject::Subject;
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

/// The flags that add `selector` to the default rules.
pub(super) fn to_add(selector: &str, is_one_way: bool) -> String {
    let flag = if is_one_way { "one-way" } else { "solid" };
    format!("--keep-defaults --{flag} {selector}")
}

pub(super) fn selector_of(layer: &Layer) -> String {
    format!("layer:{}", layer.labels[0].name.typed())
}

pub(super) fn count<'t>(things: impl Iterator<Item = &'t Thing>) -> u64 {
    things.map(|thing| thing.count).sum()
}

impl Doubts<'_> {
    pub(super) fn warnings(&self) -> Vec<String> {
        let is_ground = |(_, fate): (_, Fate)| match fate {
            Fate::Ruled(role) => role.is_ground(),
            fate => fate == Fate::Settled,
        };
        let (ground, rest): (Vec<_>, Vec<_>) = (0..self.scene.layers.len()).partition(|&index| {
            self.scene.layers[index].kind != LayerKind::Entities
                && self.choices[index].used != Use::Unused
                && self.things(index).any(is_ground)
        });
        let mut warnings = Vec::new();
        for &index in &ground {
            warnings.extend(self.guessed_layer(index));
            warnings.extend(self.dropped_values(index));
            warnings.extend(self.guessed_values(index));
            warnings.extend(self.unmarked_tiles(index));
            warnings.extend(self.solid_cast(index));
        }
        warnings.extend(self.unused(&rest, &ground));
        warnings
    }

    pub(super) fn things(&self, index: usize) -> impl Iterator<Item = (&Thing, Fate<'_>)> {
        let things = self.scene.layers[index].things.iter();
        let all = things.zip(self.fates[index].iter().copied());
        all.filter(|(thing, _)| thing.is_drawn())
    }

    pub(super) fn with_fate<'s>(
        &'s self,
        index: usize,
        wanted: Fate<'s>,
    ) -> impl Iterator<Item = &'s Thing> {
        (self.things(index)).filter_map(move |(thing, fate)| (fate == wanted).then_some(thing))
    }

    fn guessed_layer(&self, index: usize) -> Option<String> {
        let (layer, Choice { used, doubt }) = (&self.scene.layers[index], self.choices[index]);
        let (role, [name, other]) = match used {
            Use::OneWay(_) => (Role::OneWay, ["one-way", "solid"]),
            _ => (Role::Solid, ["solid", "one-way"]),
        };
        self.with_fate(index, Fate::Ruled(role)).next()?;
        let doubt = doubt.or(self
            .is_filled(index)
            .then_some("it fills nearly all of the map"))?;
        Some(format!(
            "layer {} is {name} by a guess: {doubt}. Confirm it with {}, or use --{other} or --ignore",
            quoted(layer.name()),
            to_add(&selector_of(layer), role == Role::OneWay)
        ))
    }

    /// A layer with sky and back walls in it leaves no room to play.
    fn is_filled(&self, index: usize) -> bool {
        let (layer, bounds) = (&self.scene.layers[index], self.scene.bounds);
        let (cells, side) = (
            count(self.with_fate(index, SOLID)),
            layer.tile_size.unwrap_or(0),
        );
        let area = u64::from(bounds.width) * u64::from(bounds.height);
        layer.has_tiles()
            && !layer.is_collision()
            && cells > 64
            && cells * u64::from(side).pow(2) > area / 10 * 9
    }

    /// What to call the values with this fate that pass `test`, and a selector for the first.
    fn values(
        &self,
        index: usize,
        fate: Fate,
        test: impl Fn(u32, &Name) -> bool,
    ) -> Option<(String, String)> {
        let (layer, mut seen) = (&self.scene.layers[index], BTreeSet::new());
        let values = self
            .with_fate(index, fate)
            .filter_map(|thing| thing.value.as_ref());
        let values: Vec<_> = values
            .filter(|(number, name)| test(*number, name) && seen.insert(*number))
            .collect();
        let selector = format!("{},value:{}", selector_of(layer), values.first()?.0);
        let names = listed(
            values
                .iter()
                .map(|(number, name)| value_name(*number, &name.text)),
        );
        let noun = if values.len() == 1 { "value" } else { "values" };
        Some((
            format!("{noun} {names} in layer {}", quoted(layer.name())),
            selector,
        ))
    }

    fn dropped_values(&self, index: usize) -> Option<String> {
        let (values, selector) = self.values(index, Fate::Unused, |_, name| {
            !is_no_ground(name) && !name.is_art()
        })?;
        Some(format!(
            "{values} may be ground, but only the value named as a wall is solid. Add one with {}, or use --ignore",
            to_add(&selector, false)
        ))
    }

    /// Only a game's code knows what its values mean, unless their names say. The first is the
    /// ground in nearly every project.
    fn guessed_values(&self, index: usize) -> Option<String> {
        let things = self.scene.layers[index].things.iter();
        let first = things
            .filter_map(|thing| Some(thing.value.as_ref()?.0))
            .min();
        let (values, selector) = self.values(index, SOLID, |number, name| {
            Some(number) != first && !name.is_stuff()
        })?;
        Some(format!(
            "{values}: solid by a guess, as no name says so. Confirm one with {}, or use --one-way, --sensor or --ignore",
            to_add(&selector, false)
        ))
    }

    /// In a layer that is only there for collision, every tile has a purpose.
    fn unmarked_tiles(&self, index: usize) -> Option<String> {
        let layer = &self.scene.layers[index];
        let is_unmarked = |tile: &&Thing| {
            let own = &tile.own[0];
            needs_mark(&Subject::new(layer, *tile))
                && own.properties.is_empty()
                && own.classes.is_empty()
        };
        let unmarked = count(self.with_fate(index, Fate::Unused).filter(is_unmarked));
        let are_most = unmarked > count(self.with_fate(index, SOLID));
        let is_ground = matches!(self.choices[index].used, Use::Solid(_));
        (unmarked > 0 && is_ground && (are_most || layer.is_collision())).then(|| format!(
            "{unmarked} of the tiles in layer {} are not solid, as their tileset marks others. Add them with {}",
            quoted(layer.name()),
            to_add(&selector_of(layer), false)
        ))
    }

    /// Exits, coins and the like that are solid only because of the layer that they are in.
    fn solid_cast(&self, index: usize) -> Vec<String> {
        let things = self
            .with_fate(index, SOLID)
            .filter(|thing| thing.value.is_none());
        let unmarked =
            things.filter_map(|thing| thing.own.first().filter(|own| own.marked().is_none()));
        let names = unmarked.filter_map(|own| own.class_names().find(|name| is_no_ground(name)));
        let names: BTreeSet<_> = names.map(Name::typed).collect();
        let warn = |name: String| {
            format!(
                "what has class:{name} in layer {} is solid, but is not named as ground. Leave it out with --ignore class:{name}, or confirm it with {}",
                quoted(self.scene.layers[index].name()),
                to_add(&format!("class:{name}"), false)
            )
        };
        names.into_iter().take(LISTED).map(warn).collect()
    }
}
