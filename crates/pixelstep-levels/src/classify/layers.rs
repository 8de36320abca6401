//! What a layer's labels and things say about it, without regard to any other.

use super::labels::Labels;
use super::scene::{Form, Layer, LayerKind, Thing};
use super::words::Tier;

impl Layer {
    fn own(&self) -> &Labels {
        &self.labels[0]
    }

    pub(super) fn is_one_way(&self) -> bool {
        self.labels.iter().any(|labels| labels.one_way)
    }

    /// Whether it is named or marked as collision, or is in a group that is.
    pub(super) fn is_collision(&self) -> bool {
        (self.labels.iter()).any(|labels| labels.tier() == Some(Tier::Collision))
    }

    pub(super) fn is_scenery(&self) -> bool {
        let is_named = matches!(self.kind, LayerKind::Values | LayerKind::TaggedTiles)
            && self.own().name.is_background();
        is_named || (self.has_parallax && !self.is_collision())
    }

    pub(super) fn is_art(&self) -> bool {
        self.is_scenery() || self.own().name.is_art()
    }

    /// Nobody could climb a ladder that was solid.
    pub(super) fn is_ladder_top(&self) -> bool {
        self.own().is_ladder() && self.own().mark == Some(true)
    }

    /// Whether nothing rules it out as solid ground.
    pub(super) fn is_plain(&self) -> bool {
        let is_other = self.is_one_way() || self.is_ladder_top() || self.own().is_only_a_sensor();
        !is_other
            && !self.is_taken
            && self.own().mark != Some(false)
            && !self.is_scenery()
            && self.kind != LayerKind::Entities
    }

    /// Whether most of it is outlines with nothing to say what they are, unless it is ground.
    pub(super) fn has_outlines(&self) -> bool {
        let is_plain = |own: &Labels| {
            let is_ground = own.one_way || own.marked() == Some(true);
            is_ground
                || own
                    .names()
                    .all(|name| name.key.is_empty() || name.is_obstacle())
        };
        let is_bare =
            |thing: &&Thing| matches!(thing.form, Form::Outline(..)) && is_plain(&thing.own[0]);
        self.kind == LayerKind::Objects
            && self.is_plain()
            && 4 * self.drawn().filter(is_bare).count() > 3 * self.drawn().count()
    }

    /// The same, and its name does not say either: they are collision, or else enemies or zones.
    pub(super) fn has_bare_outlines(&self) -> bool {
        let is_told = self
            .labels
            .iter()
            .any(|labels| labels.name.is_cast() || labels.name.is_art());
        (!is_told || self.is_collision()) && self.has_outlines()
    }

    /// Whether it has an IntGrid value that is named as the wall.
    pub(super) fn has_walls(&self) -> bool {
        let mut values = self.things.iter().filter_map(|thing| thing.value.as_ref());
        values.any(|(_, name)| name.is_any(&["wall", "walls", "solid", "solids"]))
    }

    /// How surely its name, or a value's, makes it the ground.
    pub(super) fn tier(&self) -> Option<Tier> {
        let is_collision = self.is_collision();
        let said = [
            is_collision.then_some(Tier::Collision),
            self.own().tier(),
            self.has_walls().then_some(Tier::LikeGround),
        ];
        let tier = said.into_iter().flatten().min()?;
        let stays = |thing: &Thing| !thing.listed().is_some_and(|listed| listed.names_path);
        let is_fit = match self.kind {
            // Its values can be selected, though this level has none.
            LayerKind::Values => true,
            LayerKind::Image if !is_collision => false,
            // An object layer called "World" holds the cast, not the ground.
            LayerKind::Objects if !is_collision && self.own().name.is_main() => false,
            LayerKind::Objects if tier == Tier::HasGround => self.has_outlines(),
            _ => self.drawn().any(stays),
        };
        (is_fit && self.is_plain()).then_some(tier)
    }
}
