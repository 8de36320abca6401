//! The default rules for one thing, once its layer has a use.

use super::labels::Labels;
use super::names::Name;
use super::scene::{Layer, LayerKind, Role, Thing, Verdict};
use super::spawn::is_surely_a_start;
use super::subject::Subject;

/// What the rules make of a whole layer, and by which rule.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Use {
    /// Solid, but where a tileset marks its solid tiles, only those.
    Solid(&'static str),
    /// Solid, but for what is marked as not.
    AllSolid(&'static str),
    OneWay(&'static str),
    /// Only tiles that are marked, or else have collision shapes, are solid.
    ShapedTiles(&'static str),
    MarkedTiles,
    /// Only what its own labels give a role has one.
    Unused,
    /// Nothing in it has a role.
    Scenery,
}

/// What the rules make of a layer.
#[derive(Clone, Copy)]
pub(super) struct Choice {
    pub(super) used: Use,
    /// Why it may be wrong, if it is only a guess.
    pub(super) doubt: Option<&'static str>,
}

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

/// The rules for the things of one layer.
pub(super) struct Rules {
    used: Use,
    is_guess: bool,
    /// Whether a value is named as the wall, so that the others are ground only if their names say so.
    has_walls: bool,
    /// Whether there is other ground than what is named "platform".
    has_ground: bool,
}

fn is_platform(name: &Name) -> bool {
    name.is_any(&["platform", "platforms"])
}

/// Whether a name says that what has it is not ground.
pub(super) fn is_no_ground(name: &Name) -> bool {
    let is_cast = name.is_cast() && name.tier().is_none() && !name.is_stuff();
    is_cast
        || name.is_background()
        || name.says("deco")
        || name.is_any(&["air", "empty", "void", "none"])
}

impl Rules {
    pub(super) fn new(layer: &Layer, Choice { used, doubt }: Choice) -> Self {
        let is_ground = |thing: &Thing| {
            let is_plain = |name| !is_platform(name) && !is_no_ground(name);
            thing.value.as_ref().is_none_or(|(_, name)| is_plain(name))
                && thing.own.iter().all(|own| !own.is_only_a_sensor())
        };
        Self {
            used,
            is_guess: doubt.is_some(),
            has_walls: layer.has_walls(),
            has_ground: layer.things.iter().any(is_ground),
        }
    }

    pub(super) fn verdict(&self, subject: &Subject) -> Verdict {
        match subject.layer.kind {
            _ if self.used == Use::Scenery => None,
            LayerKind::Tiles => self.for_tile(subject),
            LayerKind::Values | LayerKind::TaggedTiles => self.for_value(subject),
            LayerKind::Objects => self.for_object(subject),
            LayerKind::Entities => for_entity(subject),
            LayerKind::Image => self.by_layer(subject),
        }
    }

    /// What it is in a layer that the user says is solid, if that is anything else. To say so of a
    /// layer that was a guess only confirms it.
    pub(super) fn in_solid_layer(&self, subject: &Subject) -> Option<Verdict> {
        let verdict = if self.is_guess && self.used.is_solid() {
            self.verdict(subject)
        } else {
            let rules = Self {
                used: Use::AllSolid(""),
                has_walls: false,
                ..*self
            };
            // The layer's own name has been overruled.
            let is_own = subject.own().any(|own| {
                own.one_way
                    || own.is_only_a_sensor()
                    || own.marked() == Some(false)
                    || is_surely_a_start(own)
                    || own.names().any(Name::is_exit)
            });
            (is_own || subject.value().is_some_and(|(_, name)| is_no_ground(name)))
                .then(|| rules.verdict(subject))?
        };
        (!matches!(verdict, Some((Role::Solid, _)))).then_some(verdict)
    }

    fn for_tile(&self, tile: &Subject) -> Verdict {
        let is_solid_class = tile.own().any(|own| own.class_is_mark) && tile.marked() == Some(true);
        if tile.own().any(|own| own.one_way) {
            Some((Role::OneWay, "marked as one-way"))
        } else if is_solid_class && !matches!(self.used, Use::OneWay(_)) {
            Some((Role::Solid, "the tile's class marks it as solid"))
        } else if tile.marked().is_none() && tile.own().any(is_surely_a_start) {
            None
        } else {
            self.by_layer(tile).or_else(|| sensor(tile, tile.labels()))
        }
    }

    /// An object collides only in a layer that does.
    fn for_object(&self, object: &Subject) -> Verdict {
        let verdict = if self.used != Use::Unused && object.own().any(|own| own.one_way) {
            Some((Role::OneWay, "marked as one-way"))
        } else {
            (self.by_layer(object)).or_else(|| still_sensor(object, object.labels()))
        };
        verdict.filter(|_| !object.own().any(is_surely_a_start))
    }

    fn by_layer(&self, subject: &Subject) -> Verdict {
        let has_shapes = subject
            .thing
            .is_some_and(|thing| !thing.shapes().is_empty());
        match (self.used, subject.marked()) {
            (Use::OneWay(rule), _) => Some((Role::OneWay, rule)),
            (Use::Unused | Use::Scenery, _) | (_, Some(false)) => None,
            (_, Some(true)) => Some((Role::Solid, "marked as solid, in a layer chosen as ground")),
            _ if subject.own().any(|own| is_open(own, subject.layer)) => None,
            (Use::AllSolid(rule), None) => Some((Role::Solid, rule)),
            _ if needs_mark(subject) => None,
            (Use::Solid(rule), None) => Some((Role::Solid, rule)),
            (Use::ShapedTiles(rule), None) => has_shapes.then_some((Role::Solid, rule)),
            (Use::MarkedTiles, None) => None,
        }
    }

    /// A value's name, or a tile's tag, says what it is, whatever its layer.
    fn for_value(&self, subject: &Subject) -> Verdict {
        let name = subject.value().map(|(_, name)| name);
        let is_one_way = match name.filter(|name| is_platform(name)) {
            Some(_) => self.has_ground,
            None => subject.own().any(|own| own.one_way),
        };
        let is_tile = subject.layer.kind == LayerKind::TaggedTiles;
        if is_one_way && (self.used != Use::Unused || is_tile || !name.is_some_and(is_platform)) {
            return Some((Role::OneWay, "named as one-way"));
        }
        let is_left_out = match name {
            Some(name) => {
                is_no_ground(name) || (self.has_walls && !name.is_stuff() && !name.says("slope"))
            }
            None => needs_mark(subject) && subject.marked() != Some(true),
        };
        match (self.used, sensor(subject, subject.labels())) {
            (Use::OneWay(rule), Some((Role::LADDER, _)) | None) => Some((Role::OneWay, rule)),
            (_, Some(sensor)) => Some(sensor),
            _ if subject.marked() == Some(false) => None,
            (Use::AllSolid(rule), _) if is_tile => Some((Role::Solid, rule)),
            (Use::Solid(rule) | Use::AllSolid(rule), _) => {
                (!is_left_out).then_some((Role::Solid, rule))
            }
            _ => (is_tile && subject.marked() == Some(true))
                .then_some((Role::Solid, "the tile is tagged as solid")),
        }
    }
}

/// An entity's type can say that it is ground, but its layer cannot.
fn for_entity(entity: &Subject) -> Verdict {
    let classes = || entity.own().flat_map(|own| &own.classes);
    match entity.marked() {
        Some(false) => None,
        _ if classes().any(Name::is_one_way) => Some((Role::OneWay, "named as one-way")),
        _ if entity
            .own()
            .take(1)
            .flat_map(|own| &own.classes)
            .any(Name::is_solid) =>
        {
            Some((Role::Solid, "named as solid"))
        }
        _ => None,
    }
    .or_else(|| still_sensor(entity, entity.own()))
}

/// Whether it is a sensor or an exit even in a solid layer. A spike tile among the ground's may be both.
fn is_open(own: &Labels, layer: &Layer) -> bool {
    let is_marker = layer.kind == LayerKind::Objects || layer.is_collision();
    matches!(own.sensor, Some("ladder" | "water"))
        || (is_marker && (own.is_only_a_sensor() || own.names().any(Name::is_exit)))
}

pub(super) fn needs_mark(subject: &Subject) -> bool {
    (subject.thing.and_then(Thing::as_tile)).is_some_and(|tile| tile.needs_mark)
}

fn sensor<'a>(subject: &Subject, mut labels: impl Iterator<Item = &'a Labels>) -> Verdict {
    let mut is_danger = false;
    let name = labels.find_map(|labels| {
        is_danger |= labels.is_danger;
        labels.sensor
    });
    let name = name.or(is_danger.then_some("hazard"))?;
    let is_scenery = (subject.layer.labels.iter()).any(|layer| layer.name.is_background());
    (!is_scenery).then_some((Role::Sensor(name), "named as a sensor"))
}

/// A spike ball that moves is the game's to place: it is not where it is drawn.
fn still_sensor<'a>(object: &Subject, labels: impl Iterator<Item = &'a Labels>) -> Verdict {
    let moves = || {
        let listed = object.thing.and_then(Thing::listed);
        let has_path = listed.is_some_and(|listed| {
            let is_entity = object.layer.kind == LayerKind::Entities;
            listed.names_path || (is_entity && !listed.object.path.is_empty())
        });
        let has_speed = |own: &Labels| own.property("speed").is_some_and(|speed| speed.is_true);
        has_path
            || object.own().any(has_speed)
            || object.names().any(|name| name.has_word(&["moving"]))
    };
    sensor(object, labels).filter(|(role, _)| matches!(role, Role::Sensor("water")) || !moves())
}
