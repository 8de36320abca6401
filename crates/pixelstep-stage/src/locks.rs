//! Which keys open which locks.

use std::sync::Arc;

use pixelstep_levels::{Object, Value};
use rustc_hash::FxHashMap;

use crate::role::{Words, key_item, properties};

/// The properties that pair a key with a lock by having the same value, the surest first.
const MARKS: [&[&str]; 2] = [
    &["color", "colour"],
    &["locked_with", "key", "key_id", "needs_key", "requires_key"],
];
/// The words of a name that do not tell one key or lock from another.
#[rustfmt::skip]
const PLAIN_WORDS: &[&str] = &[
    "key", "keys", "keycard", "lock", "locks", "locked", "door", "doors", "keydoor", "keyhole",
    "gate", "block", "item", "pickup", "o", "obj", "object",
];

/// A key or a lock of a level.
pub(crate) struct Thing<'a> {
    /// The name of its room.
    pub room: &'a str,
    /// A patch of tiles has none.
    pub object: Option<&'a Object>,
}

/// The keys of one lock, by their places in the list of keys.
#[derive(Clone, Debug, Default)]
pub(crate) struct Keys {
    pub keys: Arc<[usize]>,
    /// Whether it takes all of them, and not just one.
    pub needs_all: bool,
}

/// The keys of each lock. A reference pairs them, or else a property such as `color`, or else what
/// their names have in common. The keys that are left open the locks that are left.
pub(crate) fn pair(keys: &[Thing], locks: &[Thing]) -> Vec<Keys> {
    let mut paired = by_reference(keys, locks);
    let mut is_used = vec![false; keys.len()];
    for &key in paired.iter().flatten().flat_map(|it| &*it.keys) {
        is_used[key] = true;
    }

    let mut by_mark = FxHashMap::<String, Vec<usize>>::default();
    for (index, key) in keys
        .iter()
        .enumerate()
        .filter(|&(index, _)| !is_used[index])
    {
        let mark = key.mark().unwrap_or_else(|| key.name());
        by_mark.entry(mark).or_default().push(index);
    }
    let by_mark: FxHashMap<_, Arc<[usize]>> = by_mark
        .into_iter()
        .map(|(mark, keys)| (mark, keys.into()))
        .collect();
    for (lock, paired) in locks.iter().zip(&mut paired).filter(|(_, it)| it.is_none()) {
        let keys = match lock.mark() {
            Some(mark) => Some(by_mark.get(&mark).cloned().unwrap_or_default()),
            None => Some(lock.name())
                .filter(|it| !it.is_empty())
                .and_then(|it| by_mark.get(&it).cloned()),
        };
        // Many locks can share one long list.
        if let Some(keys) = keys
            .as_ref()
            .filter(|keys| keys.first().is_some_and(|&key| !is_used[key]))
        {
            keys.iter().for_each(|&key| is_used[key] = true);
        }
        *paired = keys.map(|keys| Keys {
            keys,
            needs_all: false,
        });
    }

    let left = Keys {
        keys: (0..keys.len()).filter(|&key| !is_used[key]).collect(),
        needs_all: false,
    };
    (paired
        .into_iter()
        .map(|keys| keys.unwrap_or_else(|| left.clone())))
    .collect()
}

/// A lock takes all the keys that it refers to, or else any key that refers to it.
fn by_reference(keys: &[Thing], locks: &[Thing]) -> Vec<Option<Keys>> {
    let (key_index, lock_index) = (Index::of(keys), Index::of(locks));
    let mut referrers = vec![Vec::new(); locks.len()];
    for (index, key) in keys.iter().enumerate() {
        for lock in lock_index.referred_to_by(key) {
            referrers[lock].push(index);
        }
    }
    let keys_of = |(lock, referrers): (&Thing, Vec<usize>)| {
        let wanted = key_index.referred_to_by(lock);
        let needs_all = !wanted.is_empty();
        let keys: Arc<[usize]> = if needs_all { wanted } else { referrers }.into();
        (!keys.is_empty()).then_some(Keys { keys, needs_all })
    };
    locks.iter().zip(referrers).map(keys_of).collect()
}

/// Things by their rooms and their ids.
struct Index<'a>(FxHashMap<(&'a str, &'a str), usize>);

impl<'a> Index<'a> {
    fn of(things: &[Thing<'a>]) -> Self {
        let mut index = FxHashMap::default();
        for (place, thing) in things.iter().enumerate() {
            if let Some(object) = thing.object {
                index.insert((thing.room, &*object.id), place);
            }
        }
        Self(index)
    }

    fn referred_to_by(&self, thing: &Thing<'a>) -> Vec<usize> {
        let references = thing.object.iter().flat_map(|object| &object.references);
        // In a whole world that was joined into one level, a reference still names its old level.
        let found = references.filter_map(|to| {
            [&*to.level, thing.room]
                .into_iter()
                .find_map(|room| self.0.get(&(room, &*to.object)))
        });
        found.copied().collect()
    }
}

impl Thing<'_> {
    /// What a property says that it goes with.
    fn mark(&self) -> Option<String> {
        let object = self.object?;
        let text = |value: &Value| match value {
            Value::Number(number) => Some(number.to_string()),
            // Tiled writes a colour with its alpha first, and a person does not.
            Value::Text(color) if color.len() == 9 && color.starts_with('#') => {
                color.get(3..).map(Into::into)
            }
            Value::Text(text) if value.as_bool().is_none() => Some(text.clone()),
            _ => None,
        };
        let given = MARKS
            .iter()
            .flat_map(|names| properties(object, names))
            .filter_map(text);
        let mut marks = given.chain(key_item(object).map(Into::into));
        marks.find_map(|it| Some(telling(&Words::of(&it))).filter(|it| !it.is_empty()))
    }

    /// What sets its name apart: `red` for both `RedKey` and `locked_door_red`.
    fn name(&self) -> String {
        self.object
            .map(|it| telling(&Words::of_object(it)))
            .unwrap_or_default()
    }
}

fn telling(words: &Words) -> String {
    words
        .iter()
        .filter(|word| !PLAIN_WORDS.contains(word))
        .collect()
}
