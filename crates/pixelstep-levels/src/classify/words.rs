//! The words that designers use, and what each says about collision.

use super::names::{Name, is_compound, is_one_of};
use crate::raster::affine::Xy;

#[rustfmt::skip]
const MARKS: &[&str] = &[
    "solid", "collide", "collides", "collision", "collisions", "collider", "collidable",
];
const ONE_WAYS: &[&str] = &["oneway", "jumpthr", "semisolid", "passthr"];
/// Each is also the name of its sensor.
const SENSORS: &[&str] = &["ladder", "water", "lava", "spike", "hazard", "kill", "acid"];
/// These mean a hazard only by themselves: a "fire flower" is none.
const HAZARDS: &[&str] = &[
    "fire", "death", "deadly", "lethal", "hurt", "damage", "danger", "thorn", "killer", "trap",
    "poison", "toxic",
];
/// These are enough to suggest a hazard, though not to make one.
const HARMS: &[&str] = &[
    "spik", "saw", "burn", "flame", "electr", "laser", "harm", "dead",
];
/// What leaves the name of a switch meaning the same. With any other word, as in `blocksWater` or
/// `lavaProof`, it is only about the thing.
#[rustfmt::skip]
const SWITCH_WORDS: &[&str] = &[
    "is", "a", "tile", "zone", "area", "platform", "collision", "collider", "player", "insta",
    "instant", "deep", "only", "top", "up", "down", "left", "right", "ough", "u",
];
/// What a sensor's word is run together with.
#[rustfmt::skip]
const PLACES: &[&str] = &[
    "zone", "area", "tile", "layer", "box", "plane", "pit", "pool", "trap", "block", "wall",
    "floor", "ceiling", "top", "up", "down", "left", "right", "deep", "insta", "is", "object",
    "collision", "collider", "player",
];
const GROUNDS: &[&str] = &["ground", "terrain", "wall", "walls"];
/// Names for the layer that has everything in it.
const MAINS: &[&str] = &["level", "world", "main"];
const MORE_GROUNDS: &[&str] = &[
    "grounds",
    "floor",
    "floors",
    "block",
    "blocks",
    "blocked",
    "blocking",
    "impassable",
];
/// What a body would be expected to stand on or bump into.
#[rustfmt::skip]
const OBSTACLES: &[&str] = &[
    "ground", "terrain", "wall", "floor", "block", "platform", "plataforma", "plateforme", "brick",
    "pipe", "bridge", "obstacle", "barrier", "ceiling", "slope", "ramp", "ledge", "plank", "crate",
    "box", "land", "blocker", "blocked", "blocking", "impassable", "geom", "geometry", "physics",
    "hitbox", "static", "boundary", "boundaries", "stair", "girder", "breakable", "destructible",
];
/// The obstacles that games place one by one.
#[rustfmt::skip]
const PIECES: &[&str] = &[
    "wall", "ground", "floor", "platform", "block", "slope", "ramp", "bridge", "ledge", "plank",
    "brick", "crate", "lift", "elevator",
];
const SIDES: &[&str] = &["left", "right", "top", "bottom", "middle", "small", "big"];
/// What ground is made of.
const STUFFS: &[&str] = &[
    "dirt", "stone", "rock", "metal", "steel", "wood", "ice", "sand", "grass", "snow", "earth",
    "mud", "concrete", "soil", "cave", "conveyor", "belt",
];
#[rustfmt::skip]
const ART: &[&str] = &[
    "bg", "back", "behind", "deco", "decor", "decoration", "decorative", "decal", "detail", "sky",
    "cloud", "shadow", "light", "lighting", "parallax", "scenery", "art", "overlay", "fog",
    "visual", "effect", "fx", "prop", "tree", "plant", "bush", "flower", "foliage", "ui", "hud",
];
/// Who and what is in a level, and the regions that a game's code looks for.
#[rustfmt::skip]
const CAST: &[&str] = &[
    "enemy", "enemies", "monster", "mob", "npc", "boss", "player", "hero", "key", "potion",
    "bottle", "door", "exit", "flag", "goal", "finish", "portal", "teleport", "checkpoint", "spawn",
    "spawner", "start", "trigger", "event", "camera", "room", "region", "sound", "music", "text",
    "sign", "path", "waypoint", "patrol", "entity", "entities",
];
const PICKUPS: &[&str] = &[
    "coin",
    "gem",
    "item",
    "pickup",
    "collectible",
    "collectable",
    "powerup",
    "bonus",
];
/// More things to pick up, whose names say nothing about collision.
#[rustfmt::skip]
const PRIZES: &[&str] = &[
    "key", "star", "diamond", "crystal", "treasure", "chest", "fruit", "cherry", "cherries", "heart",
    "potion", "gold", "silver", "strawberry", "strawberries",
];
const EXITS: &[&str] = &[
    "exit", "goal", "finish", "flag", "end", "win", "victory", "next",
];
/// These lead out of some levels, and on through others.
const DOORS: &[&str] = &["door", "portal", "teleport", "warp", "transition"];
/// What a word for an exit or a door is run together with.
#[rustfmt::skip]
const WAYS: &[&str] = &[
    "way", "er", "pole", "post", "line", "point", "zone", "area", "trigger", "level", "room", "map",
    "stage", "game", "door", "obj", "o",
];
/// What has an exit's word without being one.
#[rustfmt::skip]
const NO_EXITS: &[&str] = &[
    "checkpoint", "check", "path", "patrol", "waypoint", "button", "switch", "lever", "key", "text",
    "screen", "menu",
];
const ENEMIES: &[&str] = &["enemy", "enemies", "monster", "mob", "npc", "boss"];
/// What has an element's name without being that element.
const CARRIED: &[&str] = &[
    "item",
    "pickup",
    "powerup",
    "potion",
    "bottle",
    "key",
    "gem",
    "sound",
    "count",
    "counter",
    "proof",
    "resistant",
    "immune",
];

const DIRECTIONS: [(&str, Xy); 4] = [
    ("left", [-1.0, 0.0]),
    ("right", [1.0, 0.0]),
    ("up", [0.0, -1.0]),
    ("down", [0.0, 1.0]),
];

pub(super) fn direction(name: &Name) -> Option<Xy> {
    let (_, direction) = DIRECTIONS.iter().find(|(word, _)| name.has_word(&[word]))?;
    Some(*direction)
}

/// Kinds of layer name, the surest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Tier {
    Collision,
    Ground,
    LikeGround,
    /// A word for ground among others, as in "Terrain_coarse".
    HasGround,
    Platforms,
}

impl Tier {
    pub(super) const ALL: [Self; 5] = [
        Self::Collision,
        Self::Ground,
        Self::LikeGround,
        Self::HasGround,
        Self::Platforms,
    ];

    pub(super) fn rule(self) -> &'static str {
        match self {
            Self::Collision => "the layer is named or marked as collision",
            Self::Ground | Self::LikeGround => "the layer is named as ground",
            Self::HasGround => "the layer's name has a word for ground",
            Self::Platforms => "the layer is named platforms, and none is named as ground",
        }
    }
}

impl Name {
    pub(super) fn is_mark(&self) -> bool {
        let key = self.key.as_str();
        MARKS.contains(&(key.strip_prefix("is").or(key.strip_prefix("has"))).unwrap_or(key))
    }

    /// Whether a property of this name can decide what collides.
    pub(crate) fn is_about_collision(&self) -> bool {
        self.is_mark() || self.is_one_way() || self.is_any(&["type", "class"])
    }

    pub(super) fn is_one_way(&self) -> bool {
        ONE_WAYS.iter().any(|word| self.says(word))
    }

    pub(super) fn sensor(&self) -> Option<&'static str> {
        let has = |sensor: &str| {
            let is_it = |word: &str| {
                is_one_of(word, &[sensor]) || is_compound(&word.to_lowercase(), sensor, PLACES)
            };
            self.says(sensor) && self.words().any(is_it)
        };
        match SENSORS.iter().find(|sensor| has(sensor)) {
            Some(_) if self.is_enemy() || self.has_word(CARRIED) => None,
            Some(sensor) => Some(sensor),
            None => self.is_any(&["climbable"]).then_some("ladder"),
        }
    }

    /// Whether a property of this name says what its owner is.
    pub(super) fn is_own_kind(&self) -> bool {
        let mut kinds = [SENSORS, HAZARDS, ONE_WAYS, &["climbable"]].into_iter();
        kinds.any(|words| self.is_only(words, SWITCH_WORDS))
    }

    pub(crate) fn sounds_harmful(&self) -> bool {
        let starts = |word: &str| {
            let word = word.to_lowercase();
            HAZARDS
                .iter()
                .chain(HARMS)
                .any(|stem| word.starts_with(stem))
        };
        self.words().any(starts) && !self.says("trapdoor")
    }

    /// Whether it says that something hurts, without saying what it is.
    pub(super) fn is_danger(&self) -> bool {
        self.is_only(HAZARDS, PLACES)
    }

    pub(super) fn is_background(&self) -> bool {
        let is_bg = |word: &str| {
            word.get(..2)
                .is_some_and(|bg| bg.eq_ignore_ascii_case("bg"))
        };
        self.says("background") || self.says("backdrop") || self.words().any(is_bg)
    }

    pub(super) fn is_art(&self) -> bool {
        self.is_background() || self.has_word(ART)
    }

    pub(super) fn is_cast(&self) -> bool {
        self.has_word(CAST) || self.is_pickup()
    }

    pub(super) fn is_pickup(&self) -> bool {
        self.has_word(PICKUPS)
    }

    pub(crate) fn is_prize(&self) -> bool {
        (self.is_pickup() || self.has_word(PRIZES)) && !self.is_art()
    }

    fn is_way(&self, words: &[&str]) -> bool {
        let is_it = |word: &str| {
            let word = word.to_lowercase();
            words.iter().any(|core| is_compound(&word, core, WAYS))
        };
        words.iter().any(|word| self.says(word))
            && self.words().any(is_it)
            && !(self.is_art() || self.is_enemy())
            && !(self.has_word(OBSTACLES) || self.has_word(NO_EXITS))
    }

    pub(super) fn is_exit(&self) -> bool {
        self.is_way(EXITS)
    }

    pub(super) fn is_door(&self) -> bool {
        self.is_way(DOORS)
    }

    pub(super) fn is_goal(&self) -> bool {
        self.is_exit() || self.is_door() || self.is_prize()
    }

    pub(super) fn is_enemy(&self) -> bool {
        self.has_word(ENEMIES)
    }

    pub(super) fn is_main(&self) -> bool {
        MAINS.iter().any(|word| self.says(word)) || self.has_word(&["map", "tilemap"])
    }

    pub(super) fn is_obstacle(&self) -> bool {
        let is_named = self.has_word(OBSTACLES) || self.tier() == Some(Tier::Collision);
        is_named && !self.is_art() && !self.is_cast()
    }

    /// Whether it names ground, or what ground is made of.
    pub(super) fn is_stuff(&self) -> bool {
        self.has_word(STUFFS) || self.has_word(OBSTACLES) || self.tier().is_some()
    }

    /// Whether it says "solid" or the like, with at most a word for ground.
    pub(super) fn is_solid(&self) -> bool {
        self.is_mark() || self.is_only(&["solid", "collider", "collision"], OBSTACLES)
    }

    /// Whether an object of this name sounds like something to stand on: its last word is one for
    /// ground, as in "BonusPlatform", or it is made of ground, as a "Snowdrift" is.
    pub(super) fn is_piece_of_ground(&self) -> bool {
        let words = self.words().filter(|word| !is_one_of(word, SIDES));
        let is_named = words.last().is_some_and(|last| is_one_of(last, PIECES));
        let is_made_of = |stuff: &&str| {
            // An ending of a letter or two makes another word: a rocket is no rock.
            let rest = self.key.strip_prefix(stuff);
            rest.is_some_and(|rest| rest.len() > 2) && !self.is_cast() && !self.is_prize()
        };
        (is_named || STUFFS.iter().any(is_made_of)) && !(self.is_art() || self.is_enemy())
    }

    /// The rung that a body stands on when it has climbed up.
    pub(super) fn is_ladder_top(&self) -> bool {
        self.is_any(&["laddertop", "topladder"])
    }

    /// How surely a layer of this name is the one to collide with.
    pub(super) fn tier(&self) -> Option<Tier> {
        let mut stem = self.key.trim_end_matches(|c: char| c.is_ascii_digit());
        for filler in ["layer", "tiles", "tile"] {
            stem = (stem.strip_suffix(filler).or(stem.strip_prefix(filler))).unwrap_or(stem);
        }
        let is_ground = |key: &str| GROUNDS.contains(&key) || MAINS.contains(&key);
        if ["collision", "collid", "solid", "colision"]
            .iter()
            .any(|word| self.says(word))
        {
            Some(Tier::Collision)
        } else if is_ground(&self.key) || self.key == "mainlayer" {
            Some(Tier::Ground)
        } else if GROUNDS.contains(&stem) || MORE_GROUNDS.contains(&stem) {
            Some(Tier::LikeGround)
        } else if ["platform", "platforms"].contains(&stem) {
            Some(Tier::Platforms)
        } else {
            let has_ground = stem == "map"
                || MAINS.contains(&stem)
                || self.has_word(GROUNDS)
                || self.has_word(MORE_GROUNDS);
            (has_ground && !self.is_art() && !self.is_cast()).then_some(Tier::HasGround)
        }
    }
}
