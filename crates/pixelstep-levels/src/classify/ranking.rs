//! Which layers are the ground: by their names, and by what is drawn where.

use std::iter::once_with;

use super::beside::Beside;
use super::evidence::Evidence;
use super::options::Options;
use super::rules::{Choice, Rules, Use};
use super::scene::{Layer, LayerKind, Role, Scene, Thing};
use super::subject::Subject;
use super::words::Tier;

/// So few kinds of tile that none is likely to be decoration.
const SKETCH_TILES: usize = 6;

/// Layers, in rising order of their index, that one rule would make the ground.
type Ground = Vec<(usize, Choice)>;

/// A test for layers of tiles that can make no difference beside the values among `layers`, so that
/// a format need not read them. They are most of a file.
pub(crate) fn art_beside_values(
    layers: &[Layer],
    options: &Options,
) -> impl Fn(&Layer) -> bool + use<> {
    let grounds = layers.iter().filter(|layer| {
        let rules = Rules::new(layer, Use::Solid("").surely());
        layer.kind == LayerKind::Values
            && layer.is_plain()
            && layer.drawn().any(|thing| is_solid(&rules, layer, thing))
    });
    let is_named = |layer: &Layer| layer.tier().is_some_and(|tier| tier < Tier::HasGround);
    let best = grounds
        .map(is_named)
        .max()
        .filter(|_| !options.has_selectors());
    move |tiles| {
        let own = &tiles.labels[0];
        !own.one_way && best.is_some_and(|is_named| is_named || own.tier().is_none())
    }
}

fn is_solid(rules: &Rules, layer: &Layer, thing: &Thing) -> bool {
    matches!(
        rules.verdict(&Subject::new(layer, thing)),
        Some((Role::Solid, _))
    )
}

pub(super) fn rank(scene: &Scene, evidence: &Evidence) -> Vec<Choice> {
    let ranking = Ranking {
        layers: &scene.layers,
        tiers: scene.layers.iter().map(Layer::tier).collect(),
        evidence,
    };
    let (ground, tiles) = (ranking.ground(), ranking.tile_layers());
    let solid: Vec<_> = ground.iter().map(|&(index, _)| index).collect();
    let beside = Beside::new(&scene.layers, &solid, &tiles, evidence);
    let choose = |index| match solid.binary_search(&index) {
        Ok(at) => ground[at].1,
        Err(_) => beside.choose(index, ranking.tiers[index]),
    };
    (0..scene.layers.len()).map(choose).collect()
}

struct Ranking<'a> {
    layers: &'a [Layer],
    tiers: Vec<Option<Tier>>,
    evidence: &'a Evidence<'a>,
}

impl Ranking<'_> {
    /// By the first rule that gives any solid, or failing that the first that has any layer.
    fn ground(&self) -> Ground {
        let names = |of_values| Tier::ALL.map(move |tier| self.named(tier, of_values));
        let [collision, others @ ..] = names(false);

        let later = |rule: fn(&Self) -> Ground| once_with(move || rule(self));
        let rules = (names(true).into_iter())
            .chain(later(Self::only_values))
            .chain([collision])
            .chain(later(Self::outlines_over_tiles))
            .chain(others)
            .chain(later(Self::by_tiles))
            .chain(later(Self::likeliest));
        let mut first = Ground::new();
        for ground in rules {
            if ground
                .iter()
                .any(|&(index, choice)| self.gives_solid(index, choice.used))
            {
                return ground;
            }
            if first.is_empty() {
                first = ground;
            }
        }
        first
    }

    fn gives_solid(&self, index: usize, used: Use) -> bool {
        let layer = &self.layers[index];
        let rules = Rules::new(layer, used.surely());
        layer.drawn().any(|thing| {
            let mut shapes = thing.shapes().iter().map(|(labels, _)| Subject {
                shape: Some(labels),
                ..Subject::new(layer, thing)
            });
            is_solid(&rules, layer, thing)
                || shapes.any(|shape| matches!(rules.verdict(&shape), Some((Role::Solid, _))))
        })
    }

    fn indices(&self, test: impl Fn(usize, &Layer) -> bool) -> Vec<usize> {
        let indices = 0..self.layers.len();
        indices
            .filter(|&index| test(index, &self.layers[index]))
            .collect()
    }

    fn value_layers(&self) -> Vec<usize> {
        self.indices(|_, layer| layer.kind == LayerKind::Values && layer.is_plain())
    }

    fn tile_layers(&self) -> Vec<usize> {
        self.indices(|_, layer| {
            layer.has_tiles() && layer.is_plain() && layer.drawn().next().is_some()
        })
    }

    fn any_tile(&self, layers: &[usize], test: impl Fn(&Thing) -> bool) -> bool {
        layers
            .iter()
            .any(|&index| self.layers[index].drawn().any(&test))
    }

    fn named(&self, tier: Tier, of_values: bool) -> Ground {
        let mut layers = self.indices(|index, layer| {
            self.tiers[index] == Some(tier) && (layer.kind == LayerKind::Values) == of_values
        });
        if layers.is_empty() {
            return Ground::new();
        }
        // A loose name says less about tiles than their own shapes and marks do.
        let tiles = self.tile_layers();
        let is_told = |thing: &Thing| !thing.shapes().is_empty() || is_marked(thing);
        match tier {
            Tier::HasGround if !of_values && self.any_tile(&tiles, is_told) => layers.clear(),
            Tier::Collision => {}
            // Tiles that outlines of the same name cover are their art.
            _ => {
                let outlines = layers.iter().copied();
                let outlines: Vec<_> = outlines
                    .filter(|&index| self.layers[index].has_bare_outlines())
                    .collect();
                layers.retain(|&index| {
                    outlines.is_empty()
                        || !tiles.contains(&index)
                        || self.evidence.covered(index, &outlines) < 0.7
                });
            }
        }
        let doubt = (tier == Tier::HasGround).then_some("no layer is named just as ground");
        let rule = |index: usize| match self.layers[index].labels[0].tier() {
            own if own != Some(tier) && tier == Tier::LikeGround => {
                "the layer has a value named as a wall"
            }
            _ => tier.rule(),
        };
        let choose = |index: usize| {
            let is_marked = self.layers[index]
                .labels
                .iter()
                .any(|labels| labels.mark == Some(true));
            let used = if is_marked { Use::AllSolid } else { Use::Solid };
            (index, used(rule(index)).doubting(doubt))
        };
        layers.into_iter().map(choose).collect()
    }

    /// Unless tiles that are named as ground are elsewhere: then the values only colour the level.
    fn only_values(&self) -> Ground {
        let [only] = self.value_layers()[..] else {
            return Ground::new();
        };
        let named = self.indices(|index, layer| {
            layer.has_tiles() && self.tiers[index].is_some_and(|tier| tier != Tier::Platforms)
        });
        let overlapped = |&index: &usize| self.evidence.overlapped(index, &[only]) > 0.5;
        let agrees = named.is_empty()
            || (self.evidence.covered(only, &named) > 0.5 && named.iter().any(overlapped));
        let choice = Use::Solid("the only IntGrid layer").surely();
        agrees.then_some((only, choice)).into_iter().collect()
    }

    /// Outlines that follow the tops of the drawn tiles, and most of those, are collision.
    fn outlines_over_tiles(&self) -> Ground {
        let outlines = self.indices(|_, layer| layer.has_bare_outlines());
        if outlines
            .iter()
            .any(|&index| self.tiers[index].is_some_and(|tier| tier < Tier::HasGround))
        {
            return Ground::new();
        }
        let tiles = self.tile_layers();
        let named = tiles
            .iter()
            .copied()
            .filter(|&index| self.tiers[index].is_some());
        let named: Vec<_> = named.collect();
        let (art, least) = if named.is_empty() {
            (&tiles, 0.5)
        } else {
            (&named, 0.7)
        };
        let is_collision = |&index: &usize| {
            self.evidence.traced(index, &tiles) >= 0.5
                && art
                    .iter()
                    .any(|&art| self.evidence.covered(art, &[index]) >= least)
        };
        let choose = |index: usize| {
            let is_named = self.layers[index].labels[0].name.is_obstacle();
            let doubt = (!is_named).then_some("its name does not say so");
            (
                index,
                Use::Solid("its outlines cover the drawn tiles").doubting(doubt),
            )
        };
        outlines
            .into_iter()
            .filter(is_collision)
            .map(choose)
            .collect()
    }

    /// For a map in which no layer's name gives the ground away.
    fn by_tiles(&self) -> Ground {
        let layers = self.tile_layers();
        let are_tagged =
            (layers.iter()).any(|&index| self.layers[index].kind == LayerKind::TaggedTiles);
        let is_lone = layers.len() == 1 && !are_tagged;
        let used = if is_lone && self.any_tile(&layers, |tile| !tile.shapes().is_empty()) {
            Use::ShapedTiles("the only tile layer, and the tile has collision shapes")
        } else if is_lone {
            Use::Solid("the only tile layer")
        } else if self.any_tile(&layers, is_marked) {
            Use::MarkedTiles
        } else {
            Use::ShapedTiles("no layer is named as ground, and the tile has collision shapes")
        };
        let choose = |index: usize| {
            let layer = &self.layers[index];
            let is_meant = || {
                layer.drawn().any(is_marked)
                    || layer.drawn().count() <= SKETCH_TILES
                    || layer.labels[0].name.is_obstacle()
            };
            let doubt = match used {
                Use::Solid(_) if !is_meant() => {
                    Some("it is the only tile layer, but some of its tiles may be art")
                }
                Use::ShapedTiles(_) | Use::MarkedTiles
                    if !is_lone
                        && !layer.drawn().any(|tile| tile.own[0].class_is_mark)
                        && (layer.labels[0].name.is_art() || layer.labels[0].name.is_cast()) =>
                {
                    Some("its tiles are marked or have shapes, but it is not named as ground")
                }
                _ => None,
            };
            (index, used.doubting(doubt))
        };
        layers.into_iter().map(choose).collect()
    }

    /// The tile layers with the best name or the only one, whatever their tileset marks. Failing
    /// that, layers with an obstacle's name, or the one tile layer that is left beside the art.
    fn likeliest(&self) -> Ground {
        let name = |index: usize| &self.layers[index].labels[0].name;
        let tiles = self.tile_layers();
        // A level whose tiles are marked as one-way is likely meant to have no solid.
        if self.any_tile(&tiles, |tile| tile.own[0].one_way) {
            return Ground::new();
        }
        let among = |layers: &[usize], test: &dyn Fn(usize) -> bool| -> Vec<usize> {
            layers
                .iter()
                .copied()
                .filter(|&index| test(index))
                .collect()
        };
        let best = tiles.iter().filter_map(|&index| self.tiers[index]).min();
        let named = among(&tiles, &|index| {
            tiles.len() == 1 || (best.is_some() && self.tiers[index] == best)
        });
        let doubt = match named.is_empty() {
            true => "no layer is named as ground",
            false => "none of its tiles is marked as solid",
        };
        let outlines = self.indices(|_, layer| layer.has_bare_outlines());
        let rest = among(&tiles, &|index| {
            !name(index).is_art() && !name(index).is_cast()
        });
        let has_backdrop = tiles.iter().any(|&index| name(index).is_background());
        let guesses = [
            named,
            among(&outlines, &|index| name(index).is_obstacle()),
            among(&tiles, &|index| name(index).is_obstacle()),
            among(&rest, &|_| has_backdrop && rest.len() == 1),
        ];
        let guess = guesses.into_iter().find(|layers| !layers.is_empty());
        let choice = Use::AllSolid("the likeliest layer").doubting(doubt);
        guess
            .into_iter()
            .flatten()
            .map(|index| (index, choice))
            .collect()
    }
}

fn is_marked(tile: &Thing) -> bool {
    tile.own[0].marked() == Some(true)
}
