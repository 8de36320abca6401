//! The default rules: what the names of objects and layers suggest.
//!
//! Objects are often named in one run of small letters, as `obj_hurtblock` is, so the words for a
//! role count anywhere in a name.

use crate::classify::advice::{Advice, likely_role};
use crate::classify::names::Name;
use crate::classify::scene::{Layer, Role, Verdict};

#[rustfmt::skip]
const SOLIDS: &[&str] = &["solid", "wall", "block", "ground", "terrain", "colli", "slope", "floor"];
/// The first row that has a word of the name decides.
#[rustfmt::skip]
const ROWS: [(&[&str], Verdict); 5] = [
    (&["background", "trigger", "onewayleft", "onewayright", "onewaydown"], None),
    (
        &["oneway", "thru", "jumpthr", "passthr", "dropthr", "fallthr", "semisolid"],
        Some((Role::OneWay, "named as one-way")),
    ),
    (&["ladder"], Some((Role::LADDER, "named as a ladder"))),
    (
        &["spike", "hazard", "hurt", "kill", "death", "damage", "lava"],
        Some((Role::Sensor("hazard"), "named as a hazard")),
    ),
    (SOLIDS, Some((Role::Solid, "named as solid"))),
];
/// Words that have a row's word in them by chance.
#[rustfmt::skip]
const LOOKALIKES: &[&str] = &[
    "skill", "thrust", "wallet", "wallpaper", "swallow", "foreground", "underground", "playground",
    "collie", "platformer",
];
/// Whole words for what is only near the ground, or about it: `oWallTorch`, `oDeathScreen`.
#[rustfmt::skip]
const BYSTANDERS: &[&str] = &[
    "enemy", "boss", "npc", "spawner", "generator", "controller", "manager", "camera", "particle",
    "effect", "fx", "bg", "back", "deco", "decor", "decoration", "torch", "light", "shadow", "sign",
    "text", "button", "lever", "screen", "counter", "menu", "cutscene", "dialogue", "pickup",
    "powerup", "upgrade", "fake",
];
/// What a body may well stand on, though many games only draw it.
#[rustfmt::skip]
const OBSTACLES: &[&str] = &[
    "box", "crate", "brick", "bridge", "ramp", "ledge", "barrier", "obstacle", "pipe", "tile",
    "ceiling", "roof", "stair", "lift", "elevator", "dirt", "stone", "conveyor", "boundary",
];
/// What leaves a word for ground meaning the same. So do words of one or two letters.
#[rustfmt::skip]
const FILLERS: &[&str] = &[
    "obj", "object", "par", "parent", "platform", "left", "right", "top", "bottom", "down", "small",
    "little", "big", "large", "half", "invisible", "invis", "moving", "move", "static", "ice",
    "collision", "collider",
];
/// What programmers put before and after the name of an object.
const PREFIXES: &[&str] = &["", "o", "ob", "obj", "object", "p", "par", "parent", "opar"];
#[rustfmt::skip]
const SUFFIXES: &[&str] = &["", "start", "spawn", "spawner", "spawnpoint", "obj", "object", "parent"];

#[derive(Clone, Copy, Default)]
pub(super) struct Guess {
    pub(super) verdict: Verdict,
    pub(super) doubt: Option<Doubt>,
}

/// Why a guess may be wrong.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Doubt {
    LooseName,
    Platform,
    PlatformOfSolid,
    SensorOfSolid,
    OnlyFlag,
    Sideways,
    Obstacle,
    NoOtherGround,
}

impl Doubt {
    fn text(self) -> &'static str {
        match self {
            Self::LooseName => "its name says more than that",
            Self::Platform => "a platform may be solid",
            Self::PlatformOfSolid => "an ancestor is named as solid, but a platform may be one-way",
            Self::SensorOfSolid => "an ancestor is named as solid",
            Self::OnlyFlag => "only its Solid flag says so",
            Self::Sideways => "it is one-way in another direction than up",
            Self::Obstacle => "its name does not settle it",
            Self::NoOtherGround => "the room has no other ground",
        }
    }
}

impl Guess {
    fn new(role: Role<'static>, rule: &'static str, doubt: impl Into<Option<Doubt>>) -> Self {
        Self {
            verdict: Some((role, rule)),
            doubt: doubt.into(),
        }
    }

    pub(super) fn is_ground(self) -> bool {
        self.verdict.is_some_and(|(role, _)| role.is_ground())
    }

    /// `name` is that of the object or the layer that `selector` picks.
    pub(super) fn warning(self, subject: &str, name: &Name, selector: String) -> Option<String> {
        let (doubt, advice, likely) = (self.doubt?, Advice::new([selector]), likely_role([name]));
        let Some((role, _)) = self.verdict else {
            let advice = match doubt {
                // A gate needs a direction, which no flag gives. As a wall it would shut the way.
                Doubt::Sideways => advice.confirm(None),
                _ => advice.add(likely),
            };
            return Some(format!(
                "{subject} may be ground, but is left out: {}. {advice}",
                doubt.text()
            ));
        };
        let (what, advice) = match (role, likely) {
            (Role::Solid, Role::Sensor(_)) => ("solid", advice.correct(likely)),
            (Role::Solid, _) => ("solid", advice.confirm(role)),
            (Role::OneWay, _) => ("one-way", advice.confirm(role)),
            (Role::Sensor(_), _) => ("a sensor", advice.confirm(role)),
        };
        Some(format!(
            "{subject} is {what} by a guess: {}. {advice}",
            doubt.text()
        ))
    }
}

fn says(name: &Name, word: &str) -> bool {
    let is_chance = |other: &&str| other.contains(word) && name.says(other);
    name.says(word) && !LOOKALIKES.iter().any(is_chance)
}

/// What one name says, if it says anything.
fn by_name(name: &Name) -> Option<Verdict> {
    let mut rows = ROWS.iter();
    let (_, verdict) = rows.find(|(words, _)| words.iter().any(|word| says(name, word)))?;
    (verdict.is_none() || !name.has_word(BYSTANDERS)).then_some(*verdict)
}

fn is_solid(name: &Name) -> bool {
    matches!(by_name(name), Some(Some((Role::Solid, _))))
}

fn is_platform(name: &Name) -> bool {
    says(name, "platform") && !name.has_word(BYSTANDERS)
}

/// Whether it is a word for ground and little else: `oSlopeLeft2`, but not `oWallTarget`.
fn is_plain(name: &Name) -> bool {
    name.words().map(Name::new).all(|word| {
        word.key.len() < 3
            || [SOLIDS, FILLERS, OBSTACLES]
                .iter()
                .any(|list| word.has_word(list))
            || SOLIDS.iter().any(|solid| is_just(&word, solid))
    })
}

/// Whether it is `core`, with only what programmers put round a name.
fn is_just(name: &Name, core: &str) -> bool {
    name.key.split_once(core).is_some_and(|(before, after)| {
        PREFIXES.contains(&before)
            && SUFFIXES.contains(&after.trim_end_matches(|c: char| c.is_ascii_digit()))
    })
}

/// `lineage` is the object's name, then its ancestors'. The first that says anything decides.
pub(super) fn for_class(lineage: &[Name], has_solid_flag: bool) -> Guess {
    if player(lineage).is_some() {
        return Guess::default();
    }
    let mut names = lineage.iter().enumerate();
    let Some((generation, verdict)) = names.find_map(|(at, name)| Some((at, by_name(name)?)))
    else {
        return for_unnamed(lineage, has_solid_flag);
    };
    let (nearer, name, further) = (
        &lineage[..generation],
        &lineage[generation],
        &lineage[generation + 1..],
    );
    let Some((role, rule)) = verdict else {
        let doubt = name.says("oneway").then_some(Doubt::Sideways);
        return Guess { verdict, doubt };
    };
    let has_solid_parent = further.iter().any(is_solid);
    let doubt = match role {
        Role::Solid if nearer.iter().any(is_platform) => Some(Doubt::PlatformOfSolid),
        // A game looks for a parent, so its children are surer than an object that stands alone.
        Role::Solid if generation > 0 || has_solid_parent || has_solid_flag => None,
        Role::Solid => (!is_plain(name)).then_some(Doubt::LooseName),
        Role::OneWay => None,
        Role::Sensor(_) => has_solid_parent.then_some(Doubt::SensorOfSolid),
    };
    let rule = if generation == 0 {
        rule
    } else {
        "by the name of an ancestor"
    };
    Guess::new(role, rule, doubt)
}

fn for_unnamed(lineage: &[Name], has_solid_flag: bool) -> Guess {
    let own = &lineage[0];
    let is_bystander = lineage.iter().any(|name| name.has_word(BYSTANDERS));
    let is_obstacle = own.has_word(OBSTACLES) && !is_bystander;
    if has_solid_flag && !is_bystander {
        let doubt = (!is_obstacle).then_some(Doubt::OnlyFlag);
        Guess::new(Role::Solid, "its Solid flag is on", doubt)
    } else if lineage.iter().any(is_platform) {
        Guess::new(Role::OneWay, "named as a platform", Doubt::Platform)
    } else if is_just(own, "water") {
        Guess::new(Role::Sensor("water"), "named as water", None)
    } else {
        // `oBossWall` is a wall, where `oWallBoss` is not.
        let is_ground = own
            .words()
            .last()
            .is_some_and(|last| Name::new(last).has_word(SOLIDS));
        Guess {
            verdict: None,
            doubt: (is_obstacle || is_ground).then_some(Doubt::Obstacle),
        }
    }
}

/// Why an instance is taken for the player, the surest first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Player {
    Named,
    Descended,
    Marker,
    Followed,
}

pub(super) fn player(lineage: &[Name]) -> Option<Player> {
    let is_any = |name: &Name, cores: &[&str]| cores.iter().any(|core| is_just(name, core));
    match lineage
        .iter()
        .position(|name| is_any(name, &["player", "hero"]))
    {
        Some(0) => Some(Player::Named),
        Some(_) => Some(Player::Descended),
        None => is_any(&lineage[0], &["spawnpoint", "startpoint"]).then_some(Player::Marker),
    }
}

/// A view follows the player, or else a camera that does.
pub(super) fn can_be_player(name: &Name) -> bool {
    !["cam", "view", "control", "follow"]
        .iter()
        .any(|word| name.says(word))
}

fn any_name(layer: &Layer, words: &[&str]) -> bool {
    let mut names = layer.labels.iter().map(|labels| &labels.name);
    names.any(|name| words.iter().any(|word| says(name, word)))
}

/// Whether a tile layer, or a group around it, is named as being there to collide.
pub(super) fn is_collision(layer: &Layer) -> bool {
    any_name(layer, &["colli", "colis", "solid"]) || layer.labels[0].name.has_word(&["col", "coll"])
}

/// Other tiles are art, unless the room has no other ground.
pub(super) fn for_tiles(layer: &Layer, has_ground: bool) -> Guess {
    let is_one_way = any_name(layer, &["semi", "oneway", "thru", "through"]);
    let role = if is_one_way {
        Role::OneWay
    } else {
        Role::Solid
    };
    if is_collision(layer) {
        Guess::new(role, "the layer is named as collision", None)
    } else if !has_ground && is_solid(&layer.labels[0].name) {
        Guess::new(role, "the layer is named as ground", Doubt::NoOtherGround)
    } else {
        Guess::default()
    }
}
