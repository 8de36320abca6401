//! The `[stage]` and `[roles]` tables.

use serde_json::Map;

use super::level::parse;
use super::value::{read, read_list};
use super::{Settings, Table, Value};
use crate::role::{Pattern, Words};
use crate::{Role, Roles};

/// The `[stage]` table.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Play {
    /// From a death to the hero's return.
    pub respawn_ticks: u16,
    /// From standing to top speed on ice, and back.
    pub ice_ticks: u8,
    /// A room is loaded if it is within this many pixels of a hero's.
    pub room_margin: u32,
    /// Whether a stage of one level has a wall at each end.
    pub walls: bool,
}

impl Default for Play {
    fn default() -> Self {
        Self {
            respawn_ticks: 30,
            ice_ticks: 45,
            room_margin: 64,
            walls: true,
        }
    }
}

impl Play {
    pub(crate) fn of(settings: &Settings) -> Self {
        let mut play = Self::default();
        for key in Table::Stage.keys() {
            // A key that is not set is null, which changes nothing.
            _ = play.set(&key, settings.value(Table::Stage, &key).clone());
        }
        play
    }

    pub(super) fn fields(self) -> Map<String, Value> {
        let fields: [(&str, Value); 4] = [
            ("respawn_ticks", self.respawn_ticks.into()),
            ("ice_ticks", self.ice_ticks.into()),
            ("room_margin", self.room_margin.into()),
            ("walls", self.walls.into()),
        ];
        fields
            .into_iter()
            .map(|(key, it)| (key.into(), it))
            .collect()
    }

    pub(super) fn check(key: &str, value: Value) -> Result<Value, String> {
        let mut play = Self::default();
        play.set(key, value)?;
        Ok(play.fields()[key].take())
    }

    fn set(&mut self, key: &str, value: Value) -> Result<(), String> {
        match key {
            "respawn_ticks" => self.respawn_ticks = read(value)?,
            "ice_ticks" => self.ice_ticks = read(value)?,
            "room_margin" => self.room_margin = read(value)?,
            _ => self.walls = read(value)?,
        }
        Ok(())
    }
}

/// A role takes a list of names and selectors, or `false` for none, or `true` for the usual ones.
pub(super) fn check_role(value: Value) -> Result<Value, String> {
    match value {
        Value::Bool(true) => Ok(Value::Null),
        Value::Bool(false) => Ok(value),
        list => patterns(&list).and(read_list(list)).map(Value::from),
    }
}

pub(super) fn roles(settings: &Settings) -> Roles {
    let mut roles = Roles::default();
    for role in Role::all() {
        let value = settings.value(Table::Roles, role.name());
        roles.given[role as usize] =
            (!value.is_null()).then(|| patterns(value).unwrap_or_default());
    }
    let ignored = settings.value(Table::Level, "ignore").as_array();
    roles.ignored = (ignored
        .into_iter()
        .flatten()
        .flat_map(|it| parse(it.clone())))
    .collect();
    roles
}

fn patterns(list: &Value) -> Result<Vec<Pattern>, String> {
    let pattern = |text: String| match Words::of(&text).text() {
        _ if text.contains(':') => parse(text.into()).map(Pattern::Selector),
        "" => Err("expected a name such as \"saw\", or a selector such as \"layer:Saws\"".into()),
        name => Ok(Pattern::Name(name.into())),
    };
    read_list(list.clone())?.into_iter().map(pattern).collect()
}
