//! The `[level]` table, whose keys are named after the program's flags.

use std::fmt::{self, Display};
use std::path::PathBuf;
use std::str::FromStr;

use pixelstep_levels::{Options, Selector, TileShape};
use serde_json::Value;

use super::SettingsError;
use super::table::{Table, read};

/// Every selector is tried on everything in a level.
const MAX_SELECTORS: usize = 256;

/// How to load a level. Each field is described by its builder in [`Options`].
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[expect(missing_docs)]
pub struct LevelSettings {
    pub solid: Vec<Selector>,
    pub one_way: Vec<Selector>,
    pub sensor: Vec<Named>,
    pub material: Vec<Named>,
    pub ignore: Vec<Selector>,
    pub keep_defaults: bool,
    pub shape: Option<TileShape>,
    pub level: Option<String>,
    pub whole_world: bool,
    /// In a file, it is relative to that file's folder.
    pub tiled_project: Option<PathBuf>,
    pub alpha_threshold: Option<u8>,
    pub scale: Option<u32>,
}

impl LevelSettings {
    /// What to load the level with.
    pub fn options(&self) -> Options {
        let mut options = Options::default()
            .with_shape(self.shape.unwrap_or_default())
            .with_keep_defaults(self.keep_defaults)
            .with_whole_world(self.whole_world);
        options = (self.solid.iter().cloned()).fold(options, Options::with_solid);
        options = (self.one_way.iter().cloned()).fold(options, Options::with_one_way);
        options = (self.ignore.iter().cloned()).fold(options, Options::with_ignore);
        for Named { name, selector } in &self.sensor {
            options = options.with_sensor(name, selector.clone());
        }
        for Named { name, selector } in &self.material {
            options = options.with_material(name, selector.clone());
        }
        options = (self.tiled_project.iter()).fold(options, Options::with_tiled_project);
        options = self.level.iter().fold(options, Options::with_level);
        options = (self.alpha_threshold.into_iter()).fold(options, Options::with_alpha_threshold);
        self.scale.into_iter().fold(options, Options::with_scale)
    }
}

impl Table for LevelSettings {
    fn entries(&self) -> Vec<(String, Value)> {
        let project = self.tiled_project.as_ref();
        let entries = [
            ("solid", write_list(&self.solid)),
            ("one_way", write_list(&self.one_way)),
            ("sensor", write_list(&self.sensor)),
            ("material", write_list(&self.material)),
            ("ignore", write_list(&self.ignore)),
            ("keep_defaults", self.keep_defaults.then_some(true).into()),
            ("shape", self.shape.map(|shape| shape.to_string()).into()),
            ("level", self.level.clone().into()),
            ("whole_world", self.whole_world.then_some(true).into()),
            (
                "tiled_project",
                project.map(|path| path.to_string_lossy()).into(),
            ),
            ("alpha_threshold", self.alpha_threshold.into()),
            ("scale", self.scale.into()),
        ];
        entries.map(|(key, value)| (key.into(), value)).into()
    }

    fn set(&mut self, key: &str, value: Value) -> Result<(), String> {
        match key {
            "solid" => self.solid = read_list(value)?,
            "one_way" => self.one_way = read_list(value)?,
            "sensor" => self.sensor = read_list(value)?,
            "material" => self.material = read_list(value)?,
            "ignore" => self.ignore = read_list(value)?,
            "keep_defaults" => self.keep_defaults = read(value)?,
            "shape" => self.shape = Some(parse(value)?),
            "level" => self.level = Some(read(value)?),
            "whole_world" => self.whole_world = read(value)?,
            "tiled_project" => {
                self.tiled_project = Some(read::<String>(value)?.replace('\\', "/").into());
            }
            "alpha_threshold" => self.alpha_threshold = Some(read(value)?),
            "scale" => match read(value)? {
                0 => return Err("it must be at least 1".into()),
                scale => self.scale = Some(scale),
            },
            _ => unreachable!("{key} is not among the entries"),
        }
        Ok(())
    }
}

fn write_list(items: &[impl Display]) -> Value {
    let texts = items.iter().map(ToString::to_string);
    (!items.is_empty()).then(|| Value::from_iter(texts)).into()
}

/// A list of one needs no brackets.
fn read_list<T: FromStr<Err: Display>>(value: Value) -> Result<Vec<T>, String> {
    match value {
        Value::Array(items) if items.len() > MAX_SELECTORS => {
            Err(format!("a list can have at most {MAX_SELECTORS} selectors"))
        }
        Value::Array(items) => items.into_iter().map(parse).collect(),
        one => Ok(vec![parse(one)?]),
    }
}

fn parse<T: FromStr<Err: Display>>(value: Value) -> Result<T, String> {
    (read::<String>(value)?.parse()).map_err(|error: T::Err| error.to_string())
}

/// A sensor or a material, and what has it. It parses from, and prints as, `NAME=SEL`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Named {
    /// Such as `ladder` or `ice`.
    pub name: String,
    /// What in the level it is.
    pub selector: Selector,
}

impl FromStr for Named {
    type Err = SettingsError;

    fn from_str(text: &str) -> Result<Self, SettingsError> {
        let (name, selector) = (text.split_once('='))
            .filter(|(name, _)| !name.trim().is_empty() && !name.contains(':'))
            .ok_or_else(|| "expected NAME=SEL, such as ladder=layer:Vines".to_owned())?;
        Ok(Self {
            name: name.trim().into(),
            selector: parse(selector.trim().into())?,
        })
    }
}

impl Display for Named {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}={}", self.name, self.selector)
    }
}
