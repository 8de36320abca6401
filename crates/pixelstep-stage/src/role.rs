//! What a level's things do, by their names.

use heck::ToSnakeCase;
use pixelstep::Kind;
use pixelstep_levels::{Object, Part, Selector, Value};

/// What the stage does with a collider.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Role {
    /// A sensor that a hero climbs.
    Ladder,
    /// A sensor in which a hero swims.
    Water,
    /// A sensor that kills a hero.
    Hazard,
    /// Ground on which a hero is slow to start and to stop.
    Ice,
    /// A body that falls, and that heroes push.
    Crate,
    /// A solid that goes when its key is taken.
    Lock,
    /// A pickup that opens locks.
    Key,
    /// A sensor at which the hero that touched it comes back after a death.
    Checkpoint,
    /// A sensor that ends the level. What happens then is up to the game.
    Exit,
    /// A sensor that goes when a hero touches it.
    Pickup,
}

/// Each role with its key in `[roles]`, and the names that have it by default. A thing has the
/// first role that fits it. Saves number the roles in this order, so new ones go at the end.
#[rustfmt::skip]
const TABLE: [(Role, &str, &[&str]); 10] = [
    (Role::Ladder, "ladder", &["ladder"]),
    (Role::Water, "water", &["water"]),
    (Role::Hazard, "hazard", &["lava", "spike", "hazard", "kill", "acid"]),
    (Role::Ice, "ice", &["ice"]),
    (Role::Crate, "crate", &[]),
    (Role::Lock, "lock", &["lock", "locked", "key_door", "keydoor", "door_key", "key_gate", "key_block", "keyhole"]),
    (Role::Key, "key", &["key", "keycard"]),
    (Role::Checkpoint, "checkpoint", &["checkpoint", "checkpointflag", "check_point", "savepoint", "save_point"]),
    (Role::Exit, "exit", &["exit"]),
    (Role::Pickup, "pickup", &["pickup"]),
];

/// What has a lock's word without being in anyone's way.
const NOT_LOCKS: &[&str] = &[
    "camera", "cam", "scroll", "screen", "trigger", "chest", "icon",
];
const DOORS: &[&str] = &["door", "gate"];
/// The properties that say what kind of item an item is.
const ITEM_KINDS: &[&str] = &["type", "kind", "item"];
/// The properties by which a plain door says that it is locked.
const LOCKED: &[&str] = &[
    "locked",
    "is_locked",
    "locked_with",
    "key",
    "needs_key",
    "requires_key",
];

impl Role {
    /// Every role.
    pub fn all() -> impl Iterator<Item = Self> {
        TABLE.into_iter().map(|(role, ..)| role)
    }

    /// Its key in a settings file's `[roles]`, such as `hazard`.
    pub fn name(self) -> &'static str {
        TABLE[self as usize].1
    }

    /// The [tag](pixelstep::Collider::with_tag) by which a controller knows a collider of this role.
    /// Only ladders and water have one, so the tags of all other colliders are the game's to use.
    pub fn tag(self) -> Option<u64> {
        matches!(self, Self::Ladder | Self::Water).then_some((1 << 48) + self as u64)
    }

    /// The kind of collider that an object with this role becomes.
    pub(crate) fn kind(self) -> Kind {
        match self {
            Self::Lock | Self::Ice => Kind::Solid,
            Self::Crate => Kind::PushableBody,
            _ => Kind::Sensor,
        }
    }

    /// Whether each thing with this role counts by itself, as coins do and spikes do not.
    pub(crate) fn is_individual(self) -> bool {
        !matches!(self, Self::Ladder | Self::Water | Self::Hazard | Self::Ice)
    }

    fn usual_names(self) -> &'static [&'static str] {
        TABLE[self as usize].2
    }
}

/// The table that gives a level's parts and objects their roles, from
/// [`Settings::roles`](crate::Settings::roles). A stage applies it by itself. It is public for
/// engines that keep a world of their own.
///
/// ```
/// use pixelstep_levels::Object;
/// use pixelstep_stage::{Role, Roles};
///
/// let mut door = Object::default();
/// door.class = "LockedDoor".into();
/// assert_eq!(Roles::default().of_object(&door), Some(Role::Lock));
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Roles {
    /// For each role, what has it in place of the usual names.
    pub(crate) given: [Option<Vec<Pattern>>; TABLE.len()],
    /// The objects that have none.
    pub(crate) ignored: Vec<Selector>,
}

/// One entry of a list in `[roles]`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Pattern {
    /// Words that a name has, as [`Words`] spells them.
    Name(String),
    Selector(Selector),
}

impl Roles {
    /// The role of a sensor by its name, or of ground by its material.
    pub fn of_part(&self, part: &Part) -> Option<Role> {
        let is_sensor = part.kind() == Kind::Sensor;
        let name = if is_sensor {
            part.name()
        } else {
            part.material()?
        };
        let words = Words::of(name);
        Role::all()
            .filter(|&role| is_sensor != (role == Role::Ice))
            .find(|&role| match &self.given[role as usize] {
                Some(given) => given
                    .iter()
                    .any(|it| matches!(it, Pattern::Name(name) if words.is(name))),
                None => role.usual_names().iter().any(|name| words.is(name)),
            })
    }

    /// The role of an object, by its class and its name or, with neither, by its layer.
    pub fn of_object(&self, object: &Object) -> Option<Role> {
        if self.ignored.iter().any(|it| object.matches(it)) {
            return None;
        }
        let names = Words::of_object(object);
        // The loader has made parts of the objects with these roles' usual names.
        let is_part = |role: Role| !role.is_individual() && names.has_any(role.usual_names());
        let is_given = |&role: &Role| {
            let mut given = self.given[role as usize].iter().flatten();
            given.any(|pattern| match pattern {
                Pattern::Name(name) => names.has(name) && !is_part(role),
                Pattern::Selector(selector) => object.matches(selector),
            })
        };
        let is_usual = |&role: &Role| match role {
            Role::Lock => is_named_as_lock(&names) || is_locked_door(object),
            Role::Key => names.has_any(role.usual_names()) || key_item(object).is_some(),
            Role::Checkpoint => names.has_any(role.usual_names()),
            Role::Exit => object.is_exit(),
            Role::Pickup => object.is_pickup(),
            _ => false,
        };
        // What a role that is switched off would have had does not fall to the next: a lock that
        // the game handles itself is no key for being called `key_door`.
        let usual = || Role::all().find(is_usual);
        (Role::all().find(is_given))
            .or_else(|| usual().filter(|&it| self.given[it as usize].is_none()))
    }

    /// Whether an object is a lock only because a property says that it is locked.
    pub(crate) fn is_doubtful_lock(&self, object: &Object) -> bool {
        self.given[Role::Lock as usize].is_none() && !is_named_as_lock(&Words::of_object(object))
    }
}

fn is_named_as_lock(names: &Words) -> bool {
    names.has_any(Role::Lock.usual_names()) && !names.has_any(NOT_LOCKS)
}

fn is_locked_door(object: &Object) -> bool {
    let says_locked = |value: &Value| match value {
        Value::List(keys) => !keys.is_empty(),
        Value::Text(key) if value.as_bool().is_none() => {
            !["", "none"].contains(&&*key.to_lowercase())
        }
        _ => value.as_bool() != Some(false) && value.as_f64() != Some(0.0),
    };
    Words::of_object(object).has_any(DOORS) && properties(object, LOCKED).any(says_locked)
}

/// The kind of an item such as LDtk's `Item` with a `type` of `KeyA`, if it is a key.
pub(crate) fn key_item(object: &Object) -> Option<&str> {
    let is_key = |kind: &&str| Words::of(kind).has_any(Role::Key.usual_names());
    let kind = properties(object, ITEM_KINDS)
        .filter_map(Value::as_str)
        .find(is_key);
    kind.filter(|_| object.is_pickup())
}

/// The values of the properties with these names, however they are spelt.
pub(crate) fn properties<'a>(
    object: &'a Object,
    names: &'a [&str],
) -> impl Iterator<Item = &'a Value> {
    let is_named = |name: &str| names.contains(&&*name.to_snake_case());
    (object.properties.iter()).filter_map(move |(name, value)| is_named(name).then_some(value))
}

/// A name as small words and numbers, each between two `_`: `objRedKey2` is `_obj_red_key_2_`.
pub(crate) struct Words(String);

impl Words {
    pub(crate) fn of(name: &str) -> Self {
        let mut words = String::from("_");
        for letter in name.to_snake_case().chars() {
            let is_new = letter.is_numeric() != words.ends_with(char::is_numeric);
            if is_new && letter != '_' && !words.ends_with('_') {
                words.push('_');
            }
            words.push(letter);
        }
        Self(words + "_")
    }

    pub(crate) fn of_object(object: &Object) -> Self {
        let is_bare = object.class.is_empty() && object.name.is_empty();
        let name = if is_bare { &object.layer } else { &object.name };
        // Two `_` between them keep a class `key` and a name `door_3` from reading as `key_door`.
        Self(Self::of(&object.class).0 + &Self::of(name).0)
    }

    /// As a [`Pattern::Name`] has them.
    pub(crate) fn text(&self) -> &str {
        self.0.trim_matches('_')
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = &str> {
        self.0.split('_').filter(|word| !word.is_empty())
    }

    fn is(&self, name: &str) -> bool {
        self.text().trim_end_matches('s') == name.trim_end_matches('s')
    }

    fn has(&self, name: &str) -> bool {
        self.0.contains(&format!("_{name}_")) || self.0.contains(&format!("_{name}s_"))
    }

    fn has_any(&self, names: &[&str]) -> bool {
        names.iter().any(|name| self.has(name))
    }
}
