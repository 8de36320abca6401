//! Warnings for what the default rules guessed.

use std::collections::BTreeSet;
use std::vec;

use pixelstep::Rect;

use super::advice::{Advice, likely_role};
use super::evidence::Evidence;
use super::names::Name;
use super::options::TileShape;
use super::picker::Fate;
use super::rules::{Choice, Use, is_no_ground, needs_mark};
use super::scene::{LayerKind, Role, Scene, Thing, value_name};
use super::subject::Subject;
use crate::error::{LISTED, listed, quoted};
use crate::raster::affine::Affine;
use crate::source::gather;

pub(super) struct Doubts<'a> {
    pub(super) scene: &'a Scene,
    pub(super) choices: &'a [Choice],
    /// For each thing of each layer.
    pub(super) fates: &'a [Vec<Fate<'a>>],
    pub(super) evidence: &'a Evidence<'a>,
    /// The layer and the thing that mark it.
    pub(super) spawn: Option<[usize; 2]>,
    pub(super) shape: TileShape,
}

const SOLID: Fate = Fate::Ruled(Role::Solid);

pub(super) fn count<'t>(things: impl Iterator<Item = &'t Thing>) -> u64 {
    things.map(|thing| thing.count).sum()
}

impl Doubts<'_> {
    /// The layers that gave ground, and the rest.
    pub(super) fn ground_and_rest(&self) -> (Vec<usize>, Vec<usize>) {
        let is_ground = |(_, fate): (_, Fate)| match fate {
            Fate::Ruled(role) => role.is_ground(),
            fate => fate == Fate::Settled,
        };
        (0..self.scene.layers.len()).partition(|&index| {
            self.scene.layers[index].kind != LayerKind::Entities
                && self.choices[index].used != Use::Unused
                && self.things(index).any(is_ground)
        })
    }

    pub(super) fn guesses(&self) -> Vec<String> {
        let mut warnings = Vec::new();
        for index in self.ground_and_rest().0 {
            warnings.extend(self.guessed_layer(index));
            warnings.extend(self.dropped_values(index));
            warnings.extend(self.guessed_values(index));
            warnings.extend(self.unmarked_tiles(index));
            warnings.extend(self.small_outlines(index));
            warnings.extend(self.solid_cast(index));
        }
        warnings
    }

    pub(super) fn layer_advice(&self, index: usize) -> Advice {
        let has_sensor = |(_, fate)| matches!(fate, Fate::Ruled(Role::Sensor(_)));
        let is_needed = self.spawn.is_some_and(|[layer, _]| layer == index)
            || self.things(index).any(has_sensor);
        Advice::new([self.scene.layers[index].selector()]).unless_needed(is_needed)
    }

    /// By its name, or else by what all its things are called.
    pub(super) fn layer_role(&self, index: usize) -> Role<'static> {
        let layer = &self.scene.layers[index];
        let own = |thing: &Thing| likely_role(thing.own.iter().flat_map(|own| own.names()));
        let mut roles = layer.drawn().map(own);
        match (likely_role(layer.labels[0].names()), roles.next()) {
            _ if layer.labels[0].one_way => Role::OneWay,
            (Role::Solid, Some(first)) if roles.all(|role| role == first) => first,
            (role, _) => role,
        }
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
        let (role, name) = match used {
            Use::OneWay(_) => (Role::OneWay, "one-way"),
            _ => (Role::Solid, "solid"),
        };
        self.with_fate(index, Fate::Ruled(role)).next()?;
        let doubt = doubt.or(self
            .is_filled(index)
            .then_some("it fills nearly all of the map"))?;
        let advice = match self.layer_role(index) {
            likely @ Role::Sensor(_) => self.layer_advice(index).correct(likely),
            _ => self.layer_advice(index).confirm(role),
        };
        let layer = quoted(layer.name());
        Some(format!(
            "layer {layer} is {name} by a guess: {doubt}. {advice}"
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

    /// The values with this fate that pass `test`, by their likely role: what to call them, that role,
    /// and the advice for them all.
    fn values(
        &self,
        index: usize,
        fate: Fate,
        test: impl Fn(u32, &Name) -> bool,
    ) -> vec::IntoIter<(String, Role<'static>, Advice)> {
        let (layer, mut seen) = (&self.scene.layers[index], BTreeSet::new());
        let values = self
            .with_fate(index, fate)
            .filter_map(|thing| thing.value.as_ref());
        let mut by_role = Vec::<(Role, Vec<_>)>::new();
        for value in values.filter(|(number, name)| test(*number, name) && seen.insert(*number)) {
            let role = likely_role([&*value.1]);
            match by_role.iter_mut().find(|(known, _)| *known == role) {
                Some((_, alike)) => alike.push(value),
                None => by_role.push((role, vec![value])),
            }
        }
        let groups = by_role.into_iter().map(|(role, values)| {
            let noun = if values.len() == 1 { "value" } else { "values" };
            let selectors = values
                .iter()
                .map(|(number, _)| format!("{},value:{number}", layer.selector()));
            let advice = Advice::new(selectors.take(LISTED));
            let names = listed(
                values
                    .iter()
                    .map(|(number, name)| value_name(*number, &name.text)),
            );
            (
                format!("{noun} {names} in layer {}", quoted(layer.name())),
                role,
                advice,
            )
        });
        Vec::from_iter(groups).into_iter()
    }

    fn dropped_values(&self, index: usize) -> impl Iterator<Item = String> {
        let is_open = |_, name: &Name| !is_no_ground(name) && !name.is_art();
        (self.values(index, Fate::Unused, is_open)).map(|(values, role, advice)| {
            format!(
                "{values} may collide, but beside a wall only what is named as ground is solid. {}",
                advice.add(role)
            )
        })
    }

    /// Only a game's code knows what its values mean, unless their names say. The first is the
    /// ground in nearly every project.
    fn guessed_values(&self, index: usize) -> impl Iterator<Item = String> {
        let things = self.scene.layers[index].things.iter();
        let first = things
            .filter_map(|thing| Some(thing.value.as_ref()?.0))
            .min();
        let is_guess = move |number, name: &Name| {
            name.sounds_harmful() || (Some(number) != first && !name.is_stuff())
        };
        (self.values(index, SOLID, is_guess)).map(|(values, role, advice)| {
            let advice = match role {
                Role::Solid => advice.confirm(role),
                _ => advice.correct(role),
            };
            format!("{values}: solid by a guess, as no name says so. {advice}")
        })
    }

    /// In a layer that is only there for collision, every tile has a purpose.
    fn unmarked_tiles(&self, index: usize) -> Option<String> {
        let (layer, choice) = (&self.scene.layers[index], self.choices[index]);
        let is_unmarked = |tile: &&Thing| {
            let own = &tile.own[0];
            needs_mark(&Subject::new(layer, *tile))
                && own.properties.is_empty()
                && own.classes.is_empty()
        };
        let tiles = || self.with_fate(index, Fate::Unused).filter(is_unmarked);
        let unmarked = count(tiles());
        let are_most = unmarked > count(self.with_fate(index, SOLID));
        if unmarked == 0
            || !matches!(choice.used, Use::Solid(_))
            || !(are_most || layer.is_collision())
        {
            return None;
        }
        let ids: BTreeSet<u32> = gather(tiles().filter_map(|tile| tile.tile));
        let ids = Vec::from_iter(ids);
        let runs = ids.chunk_by(|a, b| a + 1 == *b).take(LISTED);
        let selectors = runs.map(|run| {
            format!(
                "{},tile:{}-{}",
                layer.selector(),
                run[0],
                run[run.len() - 1]
            )
        });
        Some(format!(
            "{unmarked} of the tiles in layer {} are not solid, as their tileset marks others. {}",
            quoted(layer.name()),
            Advice::new(selectors).add(Role::Solid)
        ))
    }

    /// Many games take a collision layer's tiles whole, and never see an outline that was once drawn
    /// on one. Ground of such tiles is full of gaps.
    fn small_outlines(&self, index: usize) -> Option<String> {
        let layer = &self.scene.layers[index];
        let is_small = |thing: &&Thing| {
            let small = || {
                let tile = thing.as_tile()?;
                let shapes = thing
                    .shapes()
                    .iter()
                    .filter_map(|(_, it)| it.figure(tile.place).ok());
                let own = shapes.map(|figure| figure.bounds).reduce(Rect::union)?;
                let whole = tile.whole.figure(Affine::IDENTITY).ok()?.bounds;
                Some(4 * own.width <= 3 * whole.width && 4 * own.height <= 3 * whole.height)
            };
            thing.listed().is_none() && small() == Some(true)
        };
        let solid = || self.with_fate(index, SOLID);
        let (small, all) = (count(solid().filter(is_small)), count(solid()));
        let are_many = 2 * small > all || (layer.is_collision() && 4 * small > all);
        (are_many && self.shape == TileShape::Auto).then(|| format!(
            "{small} of the tiles in layer {} collide by an outline much smaller than the tile, which the game may ignore. Take them whole with --shape cell or else, to keep the outlines, use --keep-defaults --solid {}",
            quoted(layer.name()),
            layer.selector()
        ))
    }

    /// Doors, coins and the like that are solid only because of the layer that they are in.
    fn solid_cast(&self, index: usize) -> Vec<String> {
        let layer = &self.scene.layers[index];
        let things = self
            .with_fate(index, SOLID)
            .filter(|thing| thing.value.is_none());
        let unmarked =
            things.filter_map(|thing| thing.own.first().filter(|own| own.marked().is_none()));
        let is_other = |name: &&Name| !name.is_blank() && is_no_ground(name);
        let names = unmarked.filter_map(|own| own.class_names().find(is_other));
        let names: BTreeSet<_> = gather(names.map(Name::typed));
        let warn = |name: String| {
            format!(
                "what has class:{name} in layer {} is solid, but is not named as ground. {}",
                quoted(layer.name()),
                Advice::new([format!("class:{name},{}", layer.selector())]).correct(None)
            )
        };
        names.into_iter().take(LISTED).map(warn).collect()
    }
}
