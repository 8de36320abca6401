//! A game's settings: how to load its levels, what its hero is like, and what its things do.
//!
//! Settings files must open forever, so version 1 may gain keys but never change one.

mod hero;
mod level;
mod play;
mod table;
mod text;
mod value;

use std::collections::BTreeMap;

use pixelstep::{Feel, Rules};
use pixelstep_levels::{Level, Options};
/// A setting's value: a number, a switch, text, or a list or a table of those.
pub use serde_json::Value;

pub use self::level::{LevelOption, OptionKind};
pub(crate) use self::play::Play;
use self::table::Table;
use crate::character::falling_to_match;
use crate::error::quoted;
use crate::{Character, Error, Roles};

/// What a settings file says. It parses from, and prints as, the file's TOML.
///
/// It holds only what was set, and the rest follows the level. Each value has a name, which is its
/// key, such as `air_jumps`, or its table and its key, such as `feel.air_jumps`. The keys of
/// `[level]` and `[roles]` always need their table.
///
/// ```
/// use pixelstep_stage::Settings;
///
/// let mut settings: Settings = "version = 1\n[feel]\njump_height = 40".parse()?;
/// settings.set("air_jumps", 1)?;
/// settings.set("roles.hazard", ["lava", "saw"])?;
/// assert_eq!(settings.get("feel.jump_height")?, 40);
/// assert!(settings.set("air_jumps", -1).is_err());
/// # Ok::<(), pixelstep_stage::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Settings {
    /// Each has been checked by its table.
    values: BTreeMap<String, Value>,
}

impl Settings {
    /// The name of every setting, with its table, in the order of a file.
    pub fn names() -> Vec<String> {
        let names = |table: Table| table.keys().into_iter().map(move |key| table.name_of(&key));
        Table::ALL.into_iter().flat_map(names).collect()
    }

    /// The value that is set, or null. [`Stage::get`](crate::Stage::get) has the one in force.
    ///
    /// # Errors
    /// If no setting has this name.
    pub fn get(&self, name: &str) -> Result<&Value, Error> {
        let (table, key) = Table::find(name)?;
        Ok(self.value(table, key))
    }

    /// Sets a value.
    ///
    /// # Errors
    /// If no setting has this name, or the value does not suit it. Nothing changes then.
    pub fn set(&mut self, name: &str, value: impl Into<Value>) -> Result<(), Error> {
        let (table, key) = Table::find(name)?;
        self.set_in(table, key, value.into())
    }

    /// Lets a value follow the level again.
    ///
    /// # Errors
    /// If no setting has this name.
    pub fn unset(&mut self, name: &str) -> Result<(), Error> {
        let (table, key) = Table::find(name)?;
        self.keep(table, key, Value::Null);
        Ok(())
    }

    /// As [`set`](Self::set), from text such as `air_jumps=1`. The value is TOML, or a bare word.
    ///
    /// # Errors
    /// As for `set`.
    pub fn set_from_text(&mut self, assignment: &str) -> Result<(), Error> {
        let (name, value) = text::parse_assignment(assignment).map_err(Error::settings)?;
        self.set(name, value)
    }

    /// The name and the value of each setting that is set.
    pub fn iter(&self) -> impl Iterator<Item = (&str, &Value)> {
        self.values.iter().map(|(name, value)| (&**name, value))
    }

    /// Sets all that `other` sets, as a command's flags do over a file. A list of sensors or
    /// materials replaces only the entries with its names.
    pub fn merge(&mut self, other: &Self) {
        if other.hero_shape().is_some() {
            self.unset_hero_shape();
        }
        for (name, value) in other.iter() {
            let old = self.values.remove(name).unwrap_or_default();
            (self.values).insert(name.into(), level::merged(name, &old, value));
        }
    }

    /// What to load a level with.
    pub fn options(&self) -> Options {
        LevelOption::ALL
            .iter()
            .fold(Options::default(), |options, option| {
                (option.apply(options, self.value(Table::Level, option.key())))
                    .expect("it was checked")
            })
    }

    /// The table of roles.
    pub fn roles(&self) -> Roles {
        play::roles(self)
    }

    /// What the heroes are like in `level`.
    ///
    /// # Errors
    /// If the settings contradict each other.
    pub fn character(&self, level: &Level) -> Result<Character, Error> {
        let mut character = Character::for_level(level)?;
        character.rules = self.over::<Rules>(Table::Rules, character.rules)?;
        if character.rules.is_classic() {
            character.rules = Rules::classic(character.rules.slope_max());
        }
        character.feel = self.over::<Feel>(Table::Feel, character.feel)?;
        let is_set = |key| !self.value(Table::Feel, key).is_null();
        if is_set("jump_height") && !is_set("fall_speed") {
            character.feel = falling_to_match(character.feel);
        }
        self.shape_hero(character)
    }

    /// These settings, with all that follows the level filled in. Only what follows another
    /// setting, as `ticks_to_stop` does, and the level options and roles, can still be unset.
    ///
    /// # Errors
    /// As for [`character`](Self::character).
    pub fn filled_in(&self, level: &Level) -> Result<Self, Error> {
        let (mut all, character) = (self.clone(), self.character(level)?);
        all.set_all(Table::Rules, value::fields(character.rules));
        all.set_all(Table::Feel, value::fields(character.feel));
        all.set_all(Table::Stage, Play::of(self).fields());
        all.fill_in_hero(&character)?;
        Ok(all)
    }

    /// Whether a running stage cannot take a change to this setting.
    pub(crate) fn is_fixed(name: &str) -> bool {
        matches!(
            Table::find(name),
            Ok((Table::Level | Table::Roles, _) | (Table::Stage, "walls"))
        )
    }

    /// All but the level options, which are about files.
    pub(crate) fn with_options_of(mut self, other: &Self) -> Self {
        let is_option = |name: &str| name.starts_with("level.");
        self.values.retain(|name, _| !is_option(name));
        for (name, value) in other.iter().filter(|(name, _)| is_option(name)) {
            self.values.insert(name.into(), value.clone());
        }
        self
    }

    fn value(&self, table: Table, key: &str) -> &Value {
        self.values.get(&table.name_of(key)).unwrap_or(&Value::Null)
    }

    fn set_in(&mut self, table: Table, key: &str, value: Value) -> Result<(), Error> {
        let checked = match value {
            // This is also what NaN and infinity become.
            Value::Null => Err("expected a value, and a number must be finite".into()),
            value => table.check(key, value),
        };
        let (key, value) = checked.map_err(|cause| Error::settings(format!("{key}: {cause}")))?;
        self.keep(table, key, value);
        Ok(())
    }

    fn keep(&mut self, table: Table, key: &str, value: Value) {
        if table == Table::Hero && hero::SHAPE_KEYS.contains(&key) {
            self.unset_hero_shape();
        }
        match value {
            Value::Null => self.values.remove(&table.name_of(key)),
            value => self.values.insert(table.name_of(key), value),
        };
    }

    fn set_all(&mut self, table: Table, fields: serde_json::Map<String, Value>) {
        for (key, value) in fields.into_iter().filter(|(_, value)| !value.is_null()) {
            (self.values).insert(table.name_of(&key), value::shortest(value));
        }
    }

    /// `base`, with the fields that a table sets.
    fn over<T: value::Fields>(&self, table: Table, base: T) -> Result<T, Error> {
        let mut fields = value::fields(base);
        for (key, field) in &mut fields {
            let set = self.value(table, key);
            if !set.is_null() {
                field.clone_from(set);
            }
        }
        value::read(fields.into()).map_err(Error::settings)
    }
}

/// Says that `key` is not known here, and where it belongs or what it may stand for.
fn unknown(key: &str) -> Error {
    let typed: String = key.to_lowercase().chars().take(40).collect();
    let typed = typed.rsplit('.').next().unwrap_or_default();
    let known = (Table::ALL.into_iter()).flat_map(|table| {
        table
            .keys()
            .into_iter()
            .map(move |known| (table.name(), known))
    });
    let nearest = known
        .map(|(table, known)| (strsim::osa_distance(typed, &known), table, known))
        .min_by_key(|&(distance, ..)| distance)
        .filter(|(distance, _, known)| *distance <= known.len() / 3);
    let quoted = quoted(key);
    Error::settings(match nearest {
        Some((_, table, known)) if known == key => format!("{quoted} belongs under [{table}]"),
        Some((_, table, known)) => {
            format!("unknown setting {quoted}; did you mean {known}, under [{table}]?")
        }
        None => format!("unknown setting {quoted}"),
    })
}
