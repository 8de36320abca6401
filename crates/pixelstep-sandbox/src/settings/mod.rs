//! A game's settings file: how to load its levels, and what its hero is like.
//!
//! Settings files must open forever, so version 1 may gain keys but never change one.

mod hero;
mod level;
mod table;
mod text;

use std::fmt;

use pixelstep::{Feel, Point, Rules};
use pixelstep_levels::Level;
use serde_json::Value;

pub use self::hero::HeroSettings;
pub use self::level::{LevelSettings, Named};
use self::table::{Changes, Table};
use crate::{Hero, Sandbox, showcase};

/// How far above a level a hero may start, in pixels.
const SKY: i32 = 1024;

/// What a settings file says. It parses from, and prints as, the file's TOML.
///
/// It holds only what was set. The rest follows the level, as in [`Hero::for_level`].
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Settings {
    /// The `[level]` table.
    pub level: LevelSettings,
    /// The `[hero]` table.
    pub hero: HeroSettings,
    rules: Changes<Rules>,
    feel: Changes<Feel>,
}

impl Settings {
    /// Puts the hero into `level`, which was loaded with [`LevelSettings::options`].
    pub fn sandbox(&self, level: &Level) -> Result<Sandbox, SettingsError> {
        self.check_spawn(level)?;
        Ok(Sandbox::new(level, self.adjust(Hero::for_level(level))?)?)
    }

    /// Puts the hero into the built-in level.
    pub fn showcase(&self) -> Result<Sandbox, SettingsError> {
        self.check_spawn(&showcase::level())?;
        Ok(showcase::sandbox(self.adjust(showcase::hero())?)?)
    }

    /// Changes what is set, and leaves the rest of `hero` as it is.
    pub fn adjust(&self, mut hero: Hero) -> Result<Hero, SettingsError> {
        hero.rules = self.rules.over(hero.rules)?;
        if hero.rules.is_classic() {
            hero.rules = Rules::classic(hero.rules.slope_max());
        }
        hero.feel = self.feel.over(hero.feel)?;
        if self.feel.has("jump_height") && !self.feel.has("fall_speed") {
            let pixels = hero.feel.jump_height();
            hero = hero.with_jump_height(pixels);
        }
        Ok(self.hero.over(hero))
    }

    /// Sets a key of `[hero]`, `[rules]` or `[feel]`, such as `air_jumps`.
    pub fn set(&mut self, key: &str, value: impl Into<Value>) -> Result<(), SettingsError> {
        let [_, of_hero @ ..] = self.tables_mut();
        let found = of_hero.into_iter().find(|(_, table)| table.knows(key));
        match found {
            Some((_, table)) => Ok(table.set_named(key, value.into())?),
            None => Err(self.unknown(key).into()),
        }
    }

    /// As [`set`](Self::set), from text such as `air_jumps=1`. The value is TOML, or a bare word.
    pub fn set_from_text(&mut self, assignment: &str) -> Result<(), SettingsError> {
        let (key, value) = text::parse_assignment(assignment)?;
        self.set(key, value)
    }

    /// Sets all the rules and the whole feel, so that they are the same in every level.
    pub fn set_movement(&mut self, rules: Rules, feel: Feel) {
        (self.rules, self.feel) = (Changes::all_of(rules), Changes::all_of(feel));
    }

    /// All that is set, as an object for each table, for a form to show.
    pub fn to_json(&self) -> Value {
        let tables = self.tables().into_iter().map(|(name, table)| {
            let entries = table.entries().into_iter();
            let set = entries.filter(|(_, value)| !value.is_null());
            (name, set.collect::<Value>())
        });
        tables.collect()
    }

    /// The reverse of [`to_json`](Self::to_json). A key that is null is not set.
    pub fn from_json(json: &Value) -> Result<Self, SettingsError> {
        let mut settings = Self::default();
        for (name, table) in settings.tables_mut() {
            for (key, _) in table.entries() {
                if !json[name][&key].is_null() {
                    table.set_named(&key, json[name][&key].clone())?;
                }
            }
        }
        Ok(settings)
    }

    fn check_spawn(&self, level: &Level) -> Result<(), String> {
        let area = level.solid().frame();
        let (columns, rows) = (area.x..=area.right(), area.y - SKY..=area.bottom());
        match self.hero.spawn {
            Some(Point { x, y }) if !columns.contains(&x) || !rows.contains(&y) => Err(format!(
                "the spawn {x},{y} is outside the level, which runs from {},{} to {},{}",
                area.x,
                area.y,
                area.right(),
                area.bottom()
            )),
            _ => Ok(()),
        }
    }

    fn tables(&self) -> [(&'static str, &dyn Table); 4] {
        [
            ("level", &self.level),
            ("hero", &self.hero),
            ("rules", &self.rules),
            ("feel", &self.feel),
        ]
    }

    fn tables_mut(&mut self) -> [(&'static str, &mut dyn Table); 4] {
        [
            ("level", &mut self.level),
            ("hero", &mut self.hero),
            ("rules", &mut self.rules),
            ("feel", &mut self.feel),
        ]
    }

    /// Says that `key` is not known here, and where it belongs or what it may stand for.
    fn unknown(&self, key: &str) -> String {
        let typed: String = key.to_lowercase().chars().take(40).collect();
        let known = self.tables().into_iter().flat_map(|(name, table)| {
            (table.entries().into_iter()).map(move |(known, _)| (name, known))
        });
        let nearest = known
            .map(|(table, known)| (strsim::osa_distance(&typed, &known), table, known))
            .min_by_key(|&(distance, ..)| distance)
            .filter(|(distance, _, known)| *distance <= known.len() / 3);
        let quoted = crate::inputs::quoted(key);
        match nearest {
            Some((_, table, known)) if known == key => format!("{quoted} belongs under [{table}]"),
            Some((_, table, known)) => {
                format!("unknown setting {quoted}; did you mean {known}, under [{table}]?")
            }
            None => format!("unknown setting {quoted}"),
        }
    }
}

/// Why settings cannot be read or used.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SettingsError {
    line: Option<usize>,
    cause: String,
}

impl From<String> for SettingsError {
    fn from(cause: String) -> Self {
        Self { line: None, cause }
    }
}

impl From<pixelstep::Error> for SettingsError {
    fn from(error: pixelstep::Error) -> Self {
        error.to_string().into()
    }
}

impl fmt::Display for SettingsError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(line) = self.line {
            write!(f, "line {line}: ")?;
        }
        f.write_str(&self.cause)
    }
}

impl std::error::Error for SettingsError {}
