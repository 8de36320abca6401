//! The options that all commands share, and loading what they describe.

use std::path::PathBuf;

use anyhow::{Context, Result};
use clap::value_parser;
use pixelstep::{MAX_SPEED, Point};
use pixelstep_levels::{Level, Selector};
use pixelstep_sandbox::{Sandbox, showcase};
use pixelstep_stage::{Character, Settings};
use serde_json::json;

use crate::input;
use crate::options::LevelFlags;

const MAX_SETTINGS_MIB: u64 = 4;
/// In a settings file, this path is relative to that file's folder.
const PROJECT: &str = "level.tiled_project";

/// A level and a hero.
#[derive(clap::Args, Default)]
pub(crate) struct Setup {
    /// A Tiled map or world, an LDtk or GameMaker project, a PNG mask or a text map [default: the built-in level]
    #[arg(value_name = "LEVEL")]
    pub(crate) path: Option<PathBuf>,
    /// A TOML file with the level options and the hero's shape, rules and feel. Flags win over it
    #[arg(long, value_name = "FILE")]
    settings: Option<PathBuf>,
    #[command(flatten)]
    level: LevelFlags,
    #[command(flatten)]
    hero: HeroArgs,
}

#[derive(clap::Args, Default)]
#[command(next_help_heading = "The hero")]
struct HeroArgs {
    /// Where its feet start [default: the level's spawn, or standable ground]
    #[arg(long, value_name = "X,Y", value_parser = point, allow_hyphen_values = true)]
    spawn: Option<Point>,
    /// Its size in pixels [default: the player object's, or else by the tile size]
    #[arg(long, value_name = "WxH", value_parser = size)]
    hero_size: Option<(u32, u32)>,
    /// How high it jumps, in pixels [default: 3.5 tiles]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..))]
    jump_height: Option<u16>,
    /// How fast it runs, in pixels a tick [default: by the tile size]
    #[arg(long, value_name = "N", value_parser = speed)]
    run_speed: Option<f32>,
    /// The steepest slope it walks, in pixels up for each pixel across [default: 2]
    #[arg(long, value_name = "N")]
    slope_max: Option<u8>,
    /// The tallest stair it walks up, in pixels [default: 0; 4 in the built-in level]
    #[arg(long, value_name = "N")]
    step_max: Option<u8>,
    /// Any key of a settings file, such as air_jumps=1, dash_ticks=8, wall_climb=true,
    /// style=top_down or roles.lock=false
    #[arg(long, value_name = "KEY=VALUE")]
    set: Vec<String>,
}

/// A level, and the sandbox that plays it.
pub(crate) struct Loaded {
    pub(crate) level: Level,
    pub(crate) sandbox: Sandbox,
    /// All the files that were read, the settings too.
    pub(crate) files: Vec<PathBuf>,
}

impl Setup {
    /// What messages call the level.
    pub(crate) fn name(&self) -> String {
        self.path
            .as_ref()
            .map_or("the built-in level".into(), |path| {
                path.display().to_string()
            })
    }

    pub(crate) fn load(&self) -> Result<Loaded> {
        let settings = self.settings()?;
        let (level, sandbox) = if let Some(path) = &self.path {
            let level = Level::open(path, &settings.options())?;
            let sandbox = Sandbox::new(&level, &settings);
            (level, sandbox)
        } else {
            (showcase::level(), showcase::sandbox(&settings))
        };
        Ok(Loaded {
            files: level
                .files()
                .iter()
                .chain(&self.settings)
                .cloned()
                .collect(),
            level,
            sandbox: sandbox.with_context(|| self.name())?,
        })
    }

    /// The level again, with a sensor of this name that has all that `selector` picks.
    pub(crate) fn level_with_sensor(&self, name: &str, selector: &Selector) -> Result<Level> {
        let path = self.path.as_ref().context("no level was named")?;
        let options = self.settings()?.options();
        Ok(Level::open(
            path,
            &options.with_sensor(name, selector.clone()),
        )?)
    }

    /// Whether a flag or the settings file gives any of these keys of the hero or its feel.
    pub(crate) fn sets(&self, keys: &[&str]) -> Result<bool> {
        let settings = self.settings()?;
        Ok(keys
            .iter()
            .any(|key| settings.get(key).is_ok_and(|it| !it.is_null())))
    }

    /// The settings file, with the flags laid over it.
    fn settings(&self) -> Result<Settings> {
        let mut settings = Settings::default();
        if let Some(path) = &self.settings {
            settings = input::read(path, "settings", MAX_SETTINGS_MIB)?;
            if let (Some(project), Some(folder)) = (settings.get(PROJECT)?.as_str(), path.parent())
            {
                settings.set(PROJECT, folder.join(project).to_string_lossy())?;
            }
        }
        settings.merge(&self.level.0);
        self.hero.change(&mut settings)?;
        Ok(settings)
    }
}

impl Loaded {
    /// Says which rule chose what, and what looks wrong, on standard error.
    pub(crate) fn explain(&self) {
        if self.level.files().is_empty() {
            return;
        }
        self.level.choices().iter().for_each(crate::terminal::note);
        for warning in self.level.warnings() {
            crate::terminal::note(format_args!("warning: {warning}"));
        }
        let start = self.sandbox.start();
        if let Some(spawn) = self.sandbox.buried_spawn() {
            crate::terminal::note(format_args!(
                "warning: the hero does not fit at {},{}, so it starts at {},{}",
                spawn.x, spawn.y, start.x, start.y
            ));
        }
    }
}

impl HeroArgs {
    fn change(&self, settings: &mut Settings) -> Result<()> {
        for assignment in &self.set {
            (settings.set_from_text(assignment)).with_context(|| format!("--set {assignment}"))?;
        }
        let flags = [
            ("spawn", json!(self.spawn.map(|at| [at.x, at.y]))),
            ("size", json!(self.hero_size)),
            ("jump_height", json!(self.jump_height)),
            ("run_speed", json!(self.run_speed)),
            ("slope_max", json!(self.slope_max)),
            ("step_max", json!(self.step_max)),
        ];
        for (key, value) in flags.into_iter().filter(|(_, value)| !value.is_null()) {
            settings.set(key, value)?;
        }
        Ok(())
    }
}

fn pair<T: std::str::FromStr>(text: &str, separators: &[char]) -> Option<(T, T)> {
    let (first, second) = text.split_once(separators)?;
    Some((first.trim().parse().ok()?, second.trim().parse().ok()?))
}

pub(crate) fn point(text: &str) -> Result<Point> {
    pair::<i32>(text, &[','])
        .map(Point::from)
        .context("expected whole pixels, such as 40,120")
}

fn size(text: &str) -> Result<(u32, u32)> {
    let sides = 1..=Character::MAX_SIZE;
    let size = pair(text, &['x', 'X', ','])
        .filter(|(width, height)| sides.contains(width) && sides.contains(height));
    size.with_context(|| {
        format!(
            "expected a size such as 8x12, with sides from 1 to {}",
            Character::MAX_SIZE
        )
    })
}

fn speed(text: &str) -> Result<f32> {
    let speed = text
        .parse()
        .ok()
        .filter(|speed| (0.0..=MAX_SPEED as f32).contains(speed));
    speed.with_context(|| format!("expected a number from 0 to {MAX_SPEED}"))
}
