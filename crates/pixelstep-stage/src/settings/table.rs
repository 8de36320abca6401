//! The tables of a settings file, and their keys.

use pixelstep::{Feel, Rules};

use super::value::{check_field, fields};
use super::{LevelOption, Play, Value, hero, play, unknown};
use crate::{Error, Role};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Table {
    Level,
    Hero,
    Rules,
    Feel,
    Stage,
    Roles,
}

impl Table {
    pub(super) const ALL: [Self; 6] = [
        Self::Level,
        Self::Hero,
        Self::Rules,
        Self::Feel,
        Self::Stage,
        Self::Roles,
    ];

    pub(super) fn name(self) -> &'static str {
        ["level", "hero", "rules", "feel", "stage", "roles"][self as usize]
    }

    pub(super) fn name_of(self, key: &str) -> String {
        format!("{}.{key}", self.name())
    }

    /// The table and the key of a setting's name.
    pub(super) fn find(name: &str) -> Result<(Self, &str), Error> {
        let (named, key) = name.split_once('.').unwrap_or(("", name));
        let is_meant = |table: &Self| match named {
            "" => !matches!(table, Self::Level | Self::Roles),
            _ => named == table.name(),
        };
        let table = Self::ALL
            .into_iter()
            .filter(is_meant)
            .find(|it| it.has(key));
        Ok((table.ok_or_else(|| unknown(name))?, key))
    }

    /// The core names the rules and the feel, so no list of them is kept here.
    pub(super) fn keys(self) -> Vec<String> {
        let fields = match self {
            Self::Level => return LevelOption::ALL.iter().map(|it| it.key().into()).collect(),
            Self::Hero => return hero::KEYS.map(String::from).into(),
            Self::Roles => return Role::all().map(|it| it.name().into()).collect(),
            Self::Rules => fields(Rules::default()),
            Self::Feel => fields(Feel::default()),
            Self::Stage => Play::default().fields(),
        };
        fields.into_iter().map(|(key, _)| key).collect()
    }

    pub(super) fn has(self, key: &str) -> bool {
        self.keys().iter().any(|known| known == key)
    }

    /// Checks the value of one of its keys, and gives both as they are kept.
    pub(super) fn check(self, key: &str, value: Value) -> Result<(&str, Value), String> {
        let value = match self {
            Self::Hero => return hero::check(key, value),
            Self::Level => LevelOption::check(key, value),
            Self::Rules => check_field::<Rules>(key, value),
            Self::Feel => check_field::<Feel>(key, value),
            Self::Stage => Play::check(key, value),
            Self::Roles => play::check_role(value),
        };
        Ok((key, value?))
    }
}
