//! Which layers are the ground: by their names, and by what is drawn where.

use super::evidence::Evidence;
use super::labels::Labels;
use super::options::Options;
use super::rules::{Rules, Use, has_walls};
use super::scene::{Form, Layer, LayerKind, Role, Scene, Thing};
use super::subject::Subject;
use super::words::Tier;

/// What the rules make of a layer.
#[derive(Clone, Copy)]
pub(super) struct Choice {
    pub(super) used: Use,
    /// Why it may be wrong, if it is only a guess.
    pub(super) doubt: Option<&'static str>,
}

/// Layers, by their index, that one rule would make the ground.
type Ground = Vec<(usize, Choice)>;

impl Use {
    fn surely(self) -> Choice {
        self.doubting(None)
    }

    fn doubting(self, doubt: impl Into<Option<&'static str>>) -> Choice {
        Choice {
            used: self,
            doubt: doubt.into(),
        }
    }

    pub(super) fn is_solid(self) -> bool {
        !matches!(self, Self::OneWay(_) | Self::Unused | Self::Scenery)
    }
}

/// Whether the tiles of a layer can make no difference beside values that are named as ground, so
/// that a format need not read them. They are most of a file.
pub(crate) fn is_art_beside_values(art: &Labels, values: &[&Layer], options: &Options) -> bool {
    let is_ground = |layer: &&Layer| {
        let rules = Rules::new(layer, Use::Solid(""));
        let is_named = layer.labels[0]
            .tier()
            .is_some_and(|tier| tier < Tier::HasGround);
        (is_named || has_walls(layer) || art.tier().is_none())
            && is_plain(layer)
            && layer.drawn().any(|thing| is_solid(&rules, layer, thing))
    };
    !options.has_selectors() && !art.one_way && values.iter().any(is_ground)
}

fn is_solid(rules: &Rules, layer: &Layer, thing: &Thing) -> bool {
    matches!(
        rules.verdict(&Subject::new(layer, thing)),
        Some((Role::Solid, _))
    )
}

fn is_one_way(layer: &Layer) -> bool {
    layer.labels.iter().any(|labels| labels.one_way)
}

/// Whether it is named or marked as collision, or is in a group that is.
pub(super) fn is_collision(layer: &Layer) -> bool {
    (layer.labels.iter()).any(|labels| labels.tier() == Some(Tier::Collision))
}

fn is_scenery(layer: &Layer) -> bool {
    let is_named = matches!(layer.kind, LayerKind::Values | LayerKind::TaggedTiles)
        && layer.labels[0].name.is_background();
    is_named || (layer.has_parallax && !is_collision(layer))
}

/// Whether nothing rules it out as solid ground.
fn is_plain(layer: &Layer) -> bool {
    let own = &layer.labels[0];
    let is_other = is_one_way(layer) || own.mark == Some(false) || own.is_only_a_sensor();
    !is_other && !is_scenery(layer) && !is_ladder_top(layer) && layer.kind != LayerKind::Entities
}

/// Nobody could climb a ladder that was solid.
fn is_ladder_top(layer: &Layer) -> bool {
    layer.labels[0].is_ladder() && layer.labels[0].mark == Some(true)
}

/// Whether it has outlines with nothing to say what they are: collision, or else enemies or zones.
pub(super) fn has_bare_outlines(layer: &Layer) -> bool {
    let is_bare = |thing: &&Thing| {
        let is_plain = |own: &Labels| {
            own.one_way
                || own.marked() == Some(true)
                || own
                    .names()
                    .all(|name| name.key.is_empty() || name.is_obstacle())
        };
        matches!(thing.form, Form::Outline(..)) && thing.own.iter().all(|own| is_plain(own))
    };
    layer.kind == LayerKind::Objects
        && is_plain(layer)
        && !layer
            .labels
            .iter()
            .any(|labels| labels.name.is_cast() || labels.name.is_art())
        && 4 * layer.drawn().filter(is_bare).count() > 3 * layer.drawn().count()
}

pub(super) fn rank(scene: &Scene, evidence: &Evidence) -> Vec<Choice> {
    let ranking = Ranking {
        layers: &scene.layers,
        tiers: scene.layers.iter().map(tier).collect(),
        evidence,
    };
    ranking.finish(&ranking.ground())
}

fn tier(layer: &Layer) -> Option<Tier> {
    let (own, is_collision) = (&layer.labels[0], is_collision(layer));
    let stays = |thing: &Thing| !thing.listed().is_some_and(|listed| listed.names_path);
    let is_fit = match layer.kind {
        // Its values can be selected, though this level has none.
        LayerKind::Values => true,
        LayerKind::Image if !is_collision => false,
        // An object layer called "World" holds the cast, not the ground.
        LayerKind::Objects if !is_collision && own.name.is_main() => false,
        _ => layer.drawn().any(stays),
    };
    let tier = if is_collision {
        Some(Tier::Collision)
    } else {
        own.tier()
    };
    tier.filter(|_| is_fit && is_plain(layer))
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
            &|| self.all_that_is_not_art(),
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
        self.indices(|_, layer| layer.kind == LayerKind::Values && is_plain(layer))
    }

    fn tile_layers(&self) -> Vec<usize> {
        self.indices(|_, layer| {
            layer.has_tiles() && is_plain(layer) && layer.drawn().next().is_some()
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
            Tier::Collision => {}
            // Tiles that outlines of the same name cover are their art.
            _ => {
                let outlines = layers.iter().copied();
                let outlines: Vec<_> = outlines
                    .filter(|&index| has_bare_outlines(&self.layers[index]))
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
        let outlines = self.indices(|_, layer| has_bare_outlines(layer));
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
                    || is_sketch(layer)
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

    fn all_that_is_not_art(&self) -> Ground {
        let is_left = |&index: &usize| {
            let name = &self.layers[index].labels[0].name;
            !name.is_background() && !name.is_cast() && (!name.is_art() || name.is_obstacle())
        };
        let outlines =
            self.indices(|_, layer| has_bare_outlines(layer) && layer.labels[0].name.is_obstacle());
        let mut left = self.tile_layers();
        if self.uses_marks(&left) {
            return Ground::new();
        }
        left.retain(is_left);
        // Among several, one with an obstacle's name is likelier than the rest.
        let is_obstacle = |&index: &usize| self.layers[index].labels[0].name.is_obstacle();
        if !outlines.is_empty() {
            left = outlines;
        } else if left.iter().any(is_obstacle) {
            left.retain(is_obstacle);
        } else if left.len() > 1
            || !self
                .indices(|_, layer| layer.labels[0].name.is_background())
                .iter()
                .any(|_| true)
        {
            left.clear();
        }
        let used = Use::AllSolid("the likeliest layer that is not named as art");
        let choice = used.doubting("no layer is named as ground");
        left.into_iter().map(|index| (index, choice)).collect()
    }

    /// Gives a use to each layer that is not the ground.
    fn finish(&self, ground: &Ground) -> Vec<Choice> {
        let mut choices = vec![None; self.layers.len()];
        for &(index, choice) in ground {
            choices[index] = Some(choice);
        }
        let solid: Vec<_> = ground.iter().map(|&(index, _)| index).collect();
        let has =
            |test: &dyn Fn(&Layer) -> bool| solid.iter().any(|&index| test(&self.layers[index]));
        let has_values = has(&|layer| layer.kind == LayerKind::Values);
        let tiles = has(&has_bare_outlines).then(|| self.tile_layers());
        let other = |index: usize, layer: &Layer| {
            let is_platforms = self.tiers[index] == Some(Tier::Platforms);
            if is_scenery(layer) || (has_values && layer.has_tiles()) {
                Use::Scenery.surely()
            } else if layer.kind == LayerKind::Entities {
                Use::Unused.surely()
            } else if is_one_way(layer) {
                Use::OneWay("the layer is named or marked as one-way").surely()
            } else if is_ladder_top(layer) {
                Use::OneWay("the layer is a ladder, and is marked as solid").surely()
            } else if is_platforms
                && layer.has_tiles()
                && self.evidence.hugging(index, &solid) > 0.6
            {
                Use::Unused.surely()
            } else if is_platforms {
                let used = Use::OneWay("the layer is named platforms, and another is the ground");
                used.doubting("platforms are solid in some games")
            } else {
                let tiles = tiles.as_ref().filter(|_| has_bare_outlines(layer));
                tiles.map_or(Use::Unused.surely(), |tiles| {
                    self.more_outlines(index, tiles)
                })
            }
        };
        let all = self.layers.iter().zip(choices).enumerate();
        all.map(|(index, (layer, choice))| choice.unwrap_or_else(|| other(index, layer)))
            .collect()
    }

    /// Where the ground is drawn as outlines, so may other ground be.
    fn more_outlines(&self, index: usize, tiles: &[usize]) -> Choice {
        let layer = &self.layers[index];
        let is_thin = |thing: &Thing| {
            let bounds = thing
                .listed()
                .map(|listed| listed.object.bounds)
                .unwrap_or_default();
            let tile = tiles
                .first()
                .and_then(|&tiles| self.layers[tiles].tile_size);
            2 * bounds.height <= tile.unwrap_or(0) && bounds.width > 2 * bounds.height
        };
        if self.evidence.traced(index, tiles) < 0.7 {
            Use::Unused.surely()
        } else if layer.drawn().all(is_thin) {
            Use::OneWay("its outlines are thin, and lie along drawn tiles")
                .doubting("its name does not say so")
        } else {
            let is_named = layer.labels[0].name.is_obstacle();
            Use::Solid("its outlines lie on drawn tiles, as the ground's do")
                .doubting((!is_named).then_some("its name does not say so"))
        }
    }
}

fn is_marked(tile: &Thing) -> bool {
    tile.own
        .first()
        .is_some_and(|own| own.marked() == Some(true))
}

/// Whether it has too few kinds of tile for any to be decoration.
fn is_sketch(layer: &Layer) -> bool {
    layer.drawn().count() <= 6
}
