//! What the layers beside the ground are for.

use super::evidence::Evidence;
use super::rules::{Choice, Use};
use super::scene::{Layer, LayerKind, Thing};
use super::words::Tier;

/// Layers are given by their index.
pub(super) struct Beside<'a> {
    layers: &'a [Layer],
    ground: &'a [usize],
    tiles: &'a [usize],
    evidence: &'a Evidence<'a>,
    ground_is_values: bool,
    ground_is_outlines: bool,
}

impl<'a> Beside<'a> {
    pub(super) fn new(
        layers: &'a [Layer],
        ground: &'a [usize],
        tiles: &'a [usize],
        evidence: &'a Evidence<'a>,
    ) -> Self {
        let any = |test: fn(&Layer) -> bool| ground.iter().any(|&index| test(&layers[index]));
        Self {
            ground_is_values: any(|layer| layer.kind == LayerKind::Values),
            ground_is_outlines: any(Layer::has_bare_outlines),
            layers,
            ground,
            tiles,
            evidence,
        }
    }

    pub(super) fn choose(&self, index: usize, tier: Option<Tier>) -> Choice {
        let (layer, is_platforms) = (&self.layers[index], tier == Some(Tier::Platforms));
        if layer.is_scenery() || (self.ground_is_values && layer.has_tiles()) {
            Use::Scenery.surely()
        } else if layer.kind == LayerKind::Entities {
            Use::Unused.surely()
        } else if layer.is_one_way() {
            Use::OneWay("the layer is named or marked as one-way").surely()
        } else if layer.is_ladder_top() {
            Use::OneWay("the layer is a ladder, and is marked as solid").surely()
        } else if is_platforms
            && layer.has_tiles()
            && self.evidence.hugging(index, self.ground) > 0.6
        {
            // It is the ground's picture.
            Use::Unused.surely()
        } else if is_platforms {
            let used = Use::OneWay("the layer is named platforms, and another is the ground");
            used.doubting("platforms are solid in some games")
        } else if self.ground_is_outlines && layer.has_bare_outlines() {
            self.more_outlines(index)
        } else {
            Use::Unused.surely()
        }
    }

    /// Where the ground is drawn as outlines, so may other ground be.
    fn more_outlines(&self, index: usize) -> Choice {
        let layer = &self.layers[index];
        let tile = self
            .tiles
            .first()
            .and_then(|&tiles| self.layers[tiles].tile_size);
        let is_thin = |thing: &Thing| {
            let bounds = thing
                .listed()
                .map(|listed| listed.object.bounds)
                .unwrap_or_default();
            2 * bounds.height <= tile.unwrap_or(0) && bounds.width > 2 * bounds.height
        };
        let is_named = layer.labels[0].name.is_obstacle();
        // A lone outline over a tile is as often a flag or a door.
        let is_traced = self.evidence.traced(index, self.tiles) >= 0.7
            && (is_named || layer.drawn().count() > 1);
        match (is_named, is_traced) {
            (false, false) => Use::Unused.surely(),
            (_, true) if layer.drawn().all(is_thin) => {
                let used = Use::OneWay("its outlines are thin, and lie along drawn tiles");
                used.doubting("its name does not say so")
            }
            (_, true) => {
                let used = Use::Solid("its outlines lie on drawn tiles, as the ground's do");
                used.doubting((!is_named).then_some("its name does not say so"))
            }
            (true, false) => {
                let used = Use::Solid("it has outlines as the ground has, and an obstacle's name");
                used.doubting("no drawn tiles bear it out")
            }
        }
    }
}
