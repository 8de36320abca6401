//! The words that designers use for collision, and how names are compared.

/// Longer names are cut for comparison, which bounds the work for each tile and object.
const LONGEST: usize = 200;

const MARKS: [&str; 7] = [
    "solid",
    "collide",
    "collides",
    "collision",
    "collisions",
    "collider",
    "collidable",
];
const ONE_WAYS: [&str; 4] = ["oneway", "jumpthr", "semisolid", "passthr"];
const SENSORS: [&str; 7] = ["ladder", "water", "lava", "spike", "hazard", "kill", "acid"];

/// A name as it is compared: without case, punctuation or a `prefix:`.
pub(crate) fn key(name: &str) -> String {
    let parts = name.rsplit(':').map(|part| {
        let letters = part.chars().take(LONGEST).filter(|c| c.is_alphanumeric());
        letters.flat_map(char::to_lowercase).collect::<String>()
    });
    let mut keys = parts.filter(|key| !key.is_empty());
    keys.next()
        .unwrap_or_else(|| name.trim().chars().take(LONGEST).collect())
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Name {
    pub(crate) text: String,
    pub(crate) key: String,
}

impl Name {
    pub(crate) fn new(text: &str) -> Self {
        let text: String = text.chars().take(LONGEST).collect();
        Self {
            key: key(&text),
            text,
        }
    }

    pub(crate) fn is_any(&self, keys: &[&str]) -> bool {
        keys.contains(&self.key.as_str())
    }

    /// Whether the name says `word`, other than as in "no collision" or "non-solid".
    pub(crate) fn says(&self, word: &str) -> bool {
        self.key.match_indices(word).any(|(at, _)| {
            !["no", "non", "not"]
                .iter()
                .any(|no| self.key[..at].ends_with(no) && self.has_word(no))
        })
    }

    /// Whether a word of the name starts with `stem`: "FarBg" has "bg", and "Subgrid" has not.
    fn has_word(&self, stem: &str) -> bool {
        let mut previous = ' ';
        self.text.char_indices().any(|(at, c)| {
            let starts = !previous.is_alphabetic() || (previous.is_lowercase() && c.is_uppercase());
            previous = c;
            starts
                && (self.text.get(at..at + stem.len()))
                    .is_some_and(|s| s.eq_ignore_ascii_case(stem))
        })
    }

    pub(crate) fn is_mark(&self) -> bool {
        let key = self.key.as_str();
        MARKS.contains(
            &key.strip_prefix("is")
                .or(key.strip_prefix("has"))
                .unwrap_or(key),
        )
    }

    pub(crate) fn is_one_way(&self) -> bool {
        ONE_WAYS.iter().any(|word| self.says(word))
    }

    pub(crate) fn sensor(&self) -> Option<&'static str> {
        let mut said = SENSORS.into_iter().filter(|word| self.says(word));
        // Not across punctuation, as in "black_illusion".
        said.find(|word| self.text.to_lowercase().replace("skill", "").contains(word))
    }

    pub(crate) fn is_background(&self) -> bool {
        self.says("background") || self.says("backdrop") || self.has_word("bg")
    }

    /// How surely a layer of this name is the one to collide with.
    pub(crate) fn tier(&self) -> Option<Tier> {
        const GROUNDS: [&str; 8] = [
            "ground",
            "terrain",
            "wall",
            "walls",
            "level",
            "world",
            "main",
            "mainlayer",
        ];
        const MORE_GROUNDS: [&str; 5] = ["grounds", "floor", "floors", "block", "blocks"];
        let mut stem = self.key.trim_end_matches(|c: char| c.is_ascii_digit());
        for filler in ["layer", "tiles", "tile"] {
            stem = stem
                .strip_suffix(filler)
                .or(stem.strip_prefix(filler))
                .unwrap_or(stem);
        }
        if ["collision", "collid", "solid"]
            .iter()
            .any(|word| self.says(word))
        {
            Some(Tier::Collision)
        } else if self.is_any(&GROUNDS) {
            Some(Tier::Ground)
        } else if GROUNDS.contains(&stem) || MORE_GROUNDS.contains(&stem) {
            Some(Tier::LikeGround)
        } else {
            ["platform", "platforms"]
                .contains(&stem)
                .then_some(Tier::Platforms)
        }
    }

    /// How surely an object of this name or class is the spawn.
    pub(crate) fn spawn_rank(&self) -> Option<SpawnRank> {
        use SpawnRank::{HasHero, HasPlayer, Hero, Player, Spawn};
        let ranks = [("player", Player, HasPlayer), ("hero", Hero, HasHero)];
        let Some((who, only, among_others)) =
            ranks.into_iter().find(|(who, ..)| self.key.contains(who))
        else {
            return self
                .is_any(&["spawn", "spawnpoint", "start"])
                .then_some(Spawn);
        };
        let fillers = [
            "",
            "1",
            "main",
            "start",
            "spawn",
            "spawnpoint",
            "startpoint",
        ];
        Some(
            if fillers.contains(&self.key.replacen(who, "", 1).as_str()) {
                only
            } else {
                among_others
            },
        )
    }
}

/// Kinds of name for the spawn, the surest first: "Player start" beats "Player death zone".
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum SpawnRank {
    Player,
    HasPlayer,
    Hero,
    HasHero,
    Spawn,
}

impl SpawnRank {
    /// Whether the name can mean nothing else, as "Player wall" can.
    pub(crate) fn is_sure(self) -> bool {
        !matches!(self, Self::HasPlayer | Self::HasHero)
    }
}

/// Kinds of layer name, the surest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Tier {
    Collision,
    Ground,
    LikeGround,
    Platforms,
}

impl Tier {
    pub(crate) fn rule(self) -> &'static str {
        match self {
            Self::Collision => "the layer is named or marked as collision",
            Self::Ground | Self::LikeGround => "the layer is named as ground",
            Self::Platforms => "the layer is named platforms, and none is named as ground",
        }
    }
}
