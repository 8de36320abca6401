//! Which layers are the ground: by their names, and by what is drawn where.

use super::beside::Beside;
use super::evidence::Evidence;
use super::options::Options;
use super::rules::{Rules, Use, has_walls};
use super::scene::{Layer, LayerKind, Role, Scene, Thing};
use super::subject::Subject;
use super::words::Tier;

/// So few kinds of tile that none is likely to be decoration.
const SKETCH_TILES: usize = 6;

/// What the rules make of a layer.
#[derive(Clone, Copy)]
pub(super) struct Choice {
    pub(super) used: Use,
    /// Why it may be wrong, if it is only a guess.
    pub(super) doubt: Option<&'static str>,
}

/// Layers, in rising order of their index, that one rule would make the ground.
type Ground = Vec<(usize, Choice)>;

impl Use {
    pub(super) fn surely(self) -> Choice {
        self.doubting(None)
    }

    pub(super) fn doubting(self, doubt: impl Into<Option<&'static str>>) -> Choice {
        Choice {
            used: self,
            doubt: doubt.into(),
        }
    }

    pub(super) fn is_solid(self) -> bool {
        !matches!(self, Self::OneWay(_) | Self::Unused | Self::Scenery)
    }
}

/// A test for layers of tiles that can make no difference beside the values among `layers`, so that
/// a format need not read them. They are most of a file.
pub(crate) fn art_beside_values(
    layers: &[Layer],
    options: &Options,
) -> impl Fn(&Layer) -> bool + use<> {
    let grounds = layers.iter().filter(|layer| {
        let rules = Rules::new(layer, Use::Solid(""));
        layer.kind == LayerKind::Values
            && layer.is_plain()
            && layer.drawn().any(|thing| is_solid(&rules, layer, thing))
    });
    let is_named =
        |layer: &Layer| has_walls(layer) || layer.tier().is_some_and(|tier| tier < Tier::HasGround);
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
        use Tier::{Collision, Ground as Named, HasGround, LikeGround, Platforms};
        let values = |tier| self.named(tier, true);
        let others = |tier| self.named(tier, false);
        let rules: [&dyn Fn() -> Ground; 16] = [
            &|| values(Collision),
            &|| values(Named),
            &|| values(LikeGround),
            &|| self.values_with_walls(),
            &|| values(HasGround),
            &|| values(Platforms),
            &|| self.only_values(),
            &|| others(Collision),
            &|| self.outlines_over_tiles(),
            &|| others(Named),
            &|| others(LikeGround),
            &|| others(HasGround),
            &|| others(Platforms),
            &|| self.by_tiles(),
            &|| self.despite_marks(),
            &|| self.likeliest(),
        ];
        let mut first = Ground::new();
        for rule in rules {
            let ground = rule();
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
        let rules = Rules::new(layer, used);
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
        let is_lone =
            tiles == layers && layers.len() == 1 && self.layers[tiles[0]].kind == LayerKind::Tiles;
        let is_told = |thing: &Thing| !thing.shapes().is_empty() || is_marked(thing);
        match tier {
            Tier::LikeGround if is_lone && self.any_tile(&tiles, is_told) => layers.clear(),
            Tier::HasGround if !of_values && self.any_tile(&tiles, is_told) => layers.clear(),
            // Such a name is too loose to make the platforms something other than ground.
            Tier::HasGround if !of_values => {
                layers.extend(self.indices(|index, _| self.tiers[index] == Some(Tier::Platforms)));
                layers.sort_unstable();
            }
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
        let choose = |index: usize| {
            let is_marked = self.layers[index]
                .labels
                .iter()
                .any(|labels| labels.mark == Some(true));
            let used = if is_marked { Use::AllSolid } else { Use::Solid };
            (index, used(tier.rule()).doubting(doubt))
        };
        layers.into_iter().map(choose).collect()
    }

    fn values_with_walls(&self) -> Ground {
        let layers = self.value_layers();
        let rule = match layers.len() {
            1 => "the only IntGrid layer",
            _ => "the layer has a value named as a wall",
        };
        let walled = layers
            .into_iter()
            .filter(|&index| has_walls(&self.layers[index]));
        walled
            .map(|index| (index, Use::Solid(rule).surely()))
            .collect()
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

    /// Whether a tile is marked as one-way, so that a level with no solid is likely meant so.
    fn uses_marks(&self, layers: &[usize]) -> bool {
        self.any_tile(layers, |tile| tile.own[0].one_way)
    }

    /// A tileset's marks cannot be what counts if no tile in the level has one.
    fn despite_marks(&self) -> Ground {
        let tiles = self.tile_layers();
        if self.uses_marks(&tiles) {
            return Ground::new();
        }
        let best = tiles.iter().filter_map(|&index| self.tiers[index]).min();
        let is_lone = tiles.len() == 1;
        let is_ground = |&index: &usize| is_lone || (best.is_some() && self.tiers[index] == best);
        let used = Use::AllSolid(best.map_or("the only tile layer", Tier::rule));
        let choice = used.doubting("none of its tiles is marked as solid");
        tiles
            .into_iter()
            .filter(is_ground)
            .map(|index| (index, choice))
            .collect()
    }

    /// Layers with an obstacle's name, or else the one tile layer that is left beside the art.
    fn likeliest(&self) -> Ground {
        let name = |index: usize| &self.layers[index].labels[0].name;
        let tiles = self.tile_layers();
        let among = |layers: &[usize], test: &dyn Fn(usize) -> bool| -> Vec<usize> {
            layers
                .iter()
                .copied()
                .filter(|&index| test(index))
                .collect()
        };
        let outlines = self.indices(|_, layer| layer.has_bare_outlines());
        let rest = among(&tiles, &|index| {
            !name(index).is_art() && !name(index).is_cast()
        });
        let has_backdrop = tiles.iter().any(|&index| name(index).is_background());
        let guesses = [
            among(&outlines, &|index| name(index).is_obstacle()),
            among(&tiles, &|index| name(index).is_obstacle()),
            among(&rest, &|_| has_backdrop && rest.len() == 1),
        ];
        let guess = guesses.into_iter().find(|layers| !layers.is_empty());
        let used = Use::AllSolid("the likeliest layer that is not named as art");
        let choice = used.doubting("no layer is named as ground");
        let guess = guess.filter(|_| !self.uses_marks(&tiles));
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
