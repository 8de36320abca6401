//! How names are compared.

use crate::level::{Properties, Value};

/// Longer names are cut for comparison, which bounds the work for each tile and object.
const LONGEST: usize = 200;
/// What a selector calls something whose name has no letter or digit.
const UNNAMED: &str = "unnamed";

/// A name as it is compared: without case, punctuation or a `prefix:`.
pub(crate) fn key(name: &str) -> String {
    // Most names are one plain word, and a map has thousands.
    if name.len() <= LONGEST && name.bytes().all(|byte| byte.is_ascii_alphanumeric()) {
        return name.to_ascii_lowercase();
    }
    let parts = name.rsplit(':').map(|part| {
        let letters = part.chars().take(LONGEST).filter(|c| c.is_alphanumeric());
        letters.flat_map(char::to_lowercase).collect::<String>()
    });
    let mut keys = parts.filter(|key| !key.is_empty());
    keys.next()
        .unwrap_or_else(|| name.trim().chars().take(LONGEST).collect())
}

/// The value whose name has this key, however it is spelt, or else such a member of a class value.
pub(crate) fn find<'a>(properties: &'a Properties, wanted: &str) -> Option<&'a Value> {
    let mut plain = properties
        .iter()
        .filter(|(_, value)| value.as_class().is_none());
    let own = plain
        .find(|(name, _)| key(name) == wanted)
        .map(|(_, value)| value);
    own.or_else(|| (properties.iter()).find_map(|(_, value)| find(value.as_class()?, wanted)))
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

    /// Whether `letters` are anywhere in it, other than as in "no collision" or "non-solid".
    pub(crate) fn says(&self, letters: &str) -> bool {
        position(&self.key, letters).is_some_and(|at| {
            let denies = |no: &&str| {
                self.key[..at].ends_with(no) && self.words().any(|word| starts(word, no))
            };
            !["no", "non", "not"].iter().any(denies)
        })
    }

    /// Its runs of letters, split at capitals too: "FarBG_Hills2" has "Far", "BG" and "Hills".
    pub(crate) fn words(&self) -> impl Iterator<Item = &str> {
        let mut rest = self.text.as_str();
        std::iter::from_fn(move || {
            rest = rest.trim_start_matches(|c: char| !c.is_alphabetic());
            let mut previous = rest.chars().next()?;
            let end = rest.char_indices().skip(1).find(|&(at, c)| {
                let before_small = || rest[at + c.len_utf8()..].starts_with(char::is_lowercase);
                let is_new = c.is_uppercase() && (previous.is_lowercase() || before_small());
                previous = c;
                is_new || !c.is_alphabetic()
            });
            let word;
            (word, rest) = rest.split_at(end.map_or(rest.len(), |(at, _)| at));
            Some(word)
        })
    }

    /// Whether a whole word of it is one of `words`, or the plural of one.
    pub(crate) fn has_word(&self, words: &[&str]) -> bool {
        self.words().any(|word| is_one_of(word, words))
    }

    /// Whether it is one of `cores` with nothing but `fillers` and numbers around it, however it is
    /// spaced: "KillZone2" and "killzones" are "kill" with the filler "zone".
    pub(super) fn is_only(&self, cores: &[&str], fillers: &[&str]) -> bool {
        cores
            .iter()
            .any(|core| is_compound(&self.key, core, fillers))
    }

    /// Whether a `layer:` selector with this key picks it.
    pub(super) fn is_called(&self, key: &str) -> bool {
        self.key == key || (key == UNNAMED && self.is_blank())
    }

    pub(super) fn is_blank(&self) -> bool {
        !self.key.contains(char::is_alphanumeric)
    }

    /// As a selector can have it in a shell, with no quotes.
    pub(crate) fn typed(&self) -> String {
        let is_plain = |c: char| c.is_alphanumeric() || "_- .".contains(c);
        if self.is_blank() {
            UNNAMED.to_owned()
        } else if self.text.chars().all(is_plain) {
            self.text.replace(' ', "_")
        } else {
            self.key.clone()
        }
    }
}

/// As `str::find`, which takes longer to set up than a name takes to search.
fn position(key: &str, letters: &str) -> Option<usize> {
    let (key, letters) = (key.as_bytes(), letters.as_bytes());
    (key.windows(letters.len())).position(|window| window[0] == letters[0] && window == letters)
}

fn starts(word: &str, stem: &str) -> bool {
    (word.get(..stem.len())).is_some_and(|start| start.eq_ignore_ascii_case(stem))
}

pub(super) fn is_one_of(word: &str, words: &[&str]) -> bool {
    words.iter().any(|stem| {
        starts(word, stem) && matches!(&word[stem.len()..], "" | "s" | "S" | "es" | "ES")
    })
}

/// Whether `key`, in small letters, is `core` among `fillers`, numbers and plural endings.
pub(super) fn is_compound(key: &str, core: &str, fillers: &[&str]) -> bool {
    let is_filling = |mut rest: &str| loop {
        rest = rest.trim_start_matches(|c: char| c.is_ascii_digit());
        let filler = fillers.iter().filter(|filler| rest.starts_with(**filler));
        match filler.map(|filler| filler.len()).max() {
            Some(length) => rest = &rest[length..],
            None => {
                return ["", "s"].contains(&rest.trim_end_matches(|c: char| c.is_ascii_digit()));
            }
        }
    };
    position(key, core).is_some_and(|at| {
        let (before, after) = (&key[..at], &key[at + core.len()..]);
        // "skill" is no plural before "kill".
        (before != "s" && is_filling(before))
            && (is_filling(after) || after.strip_prefix('s').is_some_and(is_filling))
    })
}
