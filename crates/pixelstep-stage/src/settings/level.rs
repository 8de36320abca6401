//! The `[level]` table. The program's flags and the playground's fields are made from it.

use std::fmt::Display;
use std::str::FromStr;

use pixelstep_levels::{Options, Selector};

use super::Value;
use super::value::{read, read_list, whole_if_exact};

/// One way to say how a level is loaded: a key of `[level]`, with all that a form or a command
/// line needs to offer it.
#[derive(Clone, Copy, Debug)]
pub struct LevelOption {
    key: &'static str,
    kind: OptionKind,
    help: &'static str,
    example: &'static str,
    /// Takes the value, or one item of a list.
    set: fn(Options, Value) -> Result<Options, String>,
}

/// What a [`LevelOption`] takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum OptionKind {
    /// A list of [selectors](Selector).
    Selectors,
    /// A list of texts such as `ladder=layer:Vines`: a name, and a selector.
    NamedSelectors,
    /// True or false.
    Switch,
    /// One of these words. The first is the default.
    Choice(&'static [&'static str]),
    /// A whole number.
    Number,
    /// The name of something in the level's file.
    Name,
    /// A file's path.
    Path,
}

impl LevelOption {
    /// Every option.
    pub const ALL: &[Self] = &[
        Self {
            key: "solid",
            kind: OptionKind::Selectors,
            help: "Make this solid, in place of the default rules",
            example: "layer:Rock",
            set: |options, it| Ok(options.with_solid(parse(it)?)),
        },
        Self {
            key: "one_way",
            kind: OptionKind::Selectors,
            help: "Make this one-way",
            example: "layer:Clouds",
            set: |options, it| Ok(options.with_one_way(parse(it)?)),
        },
        Self {
            key: "sensor",
            kind: OptionKind::NamedSelectors,
            help: "Make this a sensor",
            example: "ladder=layer:Vines",
            set: |options, it| named(it).map(|(name, what)| options.with_sensor(name, what)),
        },
        Self {
            key: "material",
            kind: OptionKind::NamedSelectors,
            help: "Give this ground a material",
            example: "ice=prop:ice",
            set: |options, it| named(it).map(|(name, what)| options.with_material(name, what)),
        },
        Self {
            key: "ignore",
            kind: OptionKind::Selectors,
            help: "Leave this out, whatever the rules and the other selectors say",
            example: "class:coin",
            set: |options, it| Ok(options.with_ignore(parse(it)?)),
        },
        Self {
            key: "keep_defaults",
            kind: OptionKind::Switch,
            help: "Keep the default rules on for all that no selector matches",
            example: "",
            set: |options, it| Ok(options.with_keep_defaults(read(it)?)),
        },
        Self {
            key: "shape",
            kind: OptionKind::Choice(&["auto", "cell", "alpha", "shapes"]),
            help: "Which pixels of a tile collide",
            example: "",
            set: |options, it| Ok(options.with_shape(parse(it)?)),
        },
        Self {
            key: "level",
            kind: OptionKind::Name,
            help: "Which level, map or room of a project or world, if not the first; in GameMaker, the first with a player and ground",
            example: "",
            set: |options, it| Ok(options.with_level(read::<String>(it)?)),
        },
        Self {
            key: "whole_world",
            kind: OptionKind::Switch,
            help: "Join the levels of an LDtk project or a Tiled world into one",
            example: "",
            set: |options, it| Ok(options.with_whole_world(read(it)?)),
        },
        Self {
            key: "tiled_project",
            kind: OptionKind::Path,
            help: "The Tiled project that has the map's classes and enums, if not one beside or above it",
            example: "",
            set: |options, it| Ok(options.with_tiled_project(read::<String>(it)?)),
        },
        Self {
            key: "alpha_threshold",
            kind: OptionKind::Number,
            help: "The least alpha at which a pixel collides",
            example: "128",
            set: |options, it| Ok(options.with_alpha_threshold(read(it)?)),
        },
        Self {
            key: "scale",
            kind: OptionKind::Number,
            help: "Multiply every position, size and speed",
            example: "1",
            set: |options, it| match read(it) {
                Ok(0) | Err(_) => Err("expected a whole number from 1 up".into()),
                Ok(scale) => Ok(options.with_scale(scale)),
            },
        },
    ];

    /// Its key, such as `one_way`.
    pub fn key(&self) -> &'static str {
        self.key
    }

    /// What it takes.
    pub fn kind(&self) -> OptionKind {
        self.kind
    }

    /// What it does, in one line.
    pub fn help(&self) -> &'static str {
        self.help
    }

    /// An item for a list, or a number's default. Any other kind has an empty one.
    pub fn example(&self) -> &'static str {
        self.example
    }

    pub(super) fn apply(&self, options: Options, value: &Value) -> Result<Options, String> {
        match value {
            Value::Null => Ok(options),
            Value::Array(items) if self.is_list() => {
                items.iter().cloned().try_fold(options, self.set)
            }
            one => (self.set)(options, one.clone()),
        }
    }

    pub(super) fn check(key: &str, value: Value) -> Result<Value, String> {
        let option = Self::find(key).ok_or("there is no such option")?;
        let value = match (option.kind, value) {
            (_, list) if option.is_list() => read_list(list)?.into(),
            (OptionKind::Path, Value::String(path)) => path.replace('\\', "/").into(),
            (OptionKind::Choice(_), Value::String(word)) => word.to_lowercase().into(),
            (_, value) => whole_if_exact(value),
        };
        option.apply(Options::default(), &value)?;
        let is_empty = value.as_array().is_some_and(Vec::is_empty);
        Ok(if is_empty { Value::Null } else { value })
    }

    fn find(key: &str) -> Option<&'static Self> {
        Self::ALL.iter().find(|option| option.key == key)
    }

    /// Whether it takes a list, and so can be repeated.
    pub fn is_list(&self) -> bool {
        matches!(
            self.kind,
            OptionKind::Selectors | OptionKind::NamedSelectors
        )
    }
}

/// What the setting `name` becomes when `new` is laid over `old`.
pub(super) fn merged(name: &str, old: &Value, new: &Value) -> Value {
    let option = name.strip_prefix("level.").and_then(LevelOption::find);
    match (option.map(LevelOption::kind), old, new) {
        (Some(OptionKind::NamedSelectors), Value::Array(old), Value::Array(new)) => {
            let name = |entry: &Value| named(entry.clone()).map(|(name, _)| name);
            let is_kept = |old: &&Value| new.iter().all(|new| name(new) != name(old));
            new.iter()
                .chain(old.iter().filter(is_kept))
                .cloned()
                .collect()
        }
        _ => new.clone(),
    }
}

pub(super) fn parse<T: FromStr<Err: Display>>(value: Value) -> Result<T, String> {
    (read::<String>(value)?.parse()).map_err(|error: T::Err| error.to_string())
}

fn named(value: Value) -> Result<(String, Selector), String> {
    let text: String = read(value)?;
    let (name, selector) = (text.split_once('='))
        .filter(|(name, _)| !name.trim().is_empty() && !name.contains(':'))
        .ok_or("expected NAME=SEL, such as ladder=layer:Vines")?;
    Ok((name.trim().into(), parse(selector.trim().into())?))
}
