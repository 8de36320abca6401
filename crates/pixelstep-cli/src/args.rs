//! The options that all commands share, and loading what they describe.

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use clap::value_parser;
use pixelstep::{MAX_SPEED, Point};
use pixelstep_levels::{Level, Options, Selector, TileShape};
use pixelstep_sandbox::{Hero, Sandbox, showcase};

const MAX_HERO_SIZE: u32 = 1024;

/// A level and a hero.
#[derive(clap::Args, Default)]
pub(crate) struct Setup {
    /// A Tiled map or world, an LDtk or GameMaker project, a PNG mask or a text map [default: the built-in level]
    #[arg(value_name = "LEVEL")]
    pub(crate) path: Option<PathBuf>,
    #[command(flatten)]
    selection: Selection,
    #[command(flatten)]
    hero: HeroArgs,
}

#[derive(clap::Args, Default)]
#[command(next_help_heading = "What collides")]
#[group(requires = "path")]
struct Selection {
    /// Make this solid, in place of the default rules. SEL joins conditions with commas:
    /// layer:NAME, class:NAME, prop:KEY[=VALUE], tile:A[-B], value:N|NAME, color:RRGGBB
    #[arg(long, value_name = "SEL", verbatim_doc_comment)]
    solid: Vec<Selector>,
    /// Make this one-way, in place of the default rules
    #[arg(long, value_name = "SEL")]
    one_way: Vec<Selector>,
    /// Make this a sensor, such as ladder=layer:Vines
    #[arg(long, value_name = "NAME=SEL", value_parser = named)]
    sensor: Vec<(String, Selector)>,
    /// Keep the default rules on for all that --solid and --one-way do not match
    #[arg(long)]
    keep_defaults: bool,
    /// Leave this out, whatever the rules and the other selectors say
    #[arg(long, value_name = "SEL")]
    ignore: Vec<Selector>,
    /// Give this ground a material, such as ice=prop:ice or conveyor=class:belt
    #[arg(long, value_name = "NAME=SEL", value_parser = named)]
    material: Vec<(String, Selector)>,
    /// Which pixels of a tile collide: auto, cell, alpha or shapes [default: auto]
    #[arg(long)]
    shape: Option<TileShape>,
    /// Which level, map or room of a project or world [default: the first; in GameMaker, the first with a player and ground]
    #[arg(long, value_name = "NAME")]
    level: Option<String>,
    /// Join the levels of an LDtk project or a Tiled world into one
    #[arg(long)]
    whole_world: bool,
    /// The Tiled project that has the map's classes and enums [default: one beside or above it]
    #[arg(long, value_name = "FILE")]
    tiled_project: Option<PathBuf>,
    /// The least alpha at which a pixel collides [default: 128]
    #[arg(long, value_name = "N")]
    alpha_threshold: Option<u8>,
    /// Multiply the level's size [default: 1]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..))]
    scale: Option<u32>,
}

#[derive(clap::Args, Default)]
#[command(next_help_heading = "The hero")]
struct HeroArgs {
    /// Where its feet start [default: the level's spawn, or standable ground]
    #[arg(long, value_name = "X,Y", value_parser = point, allow_hyphen_values = true)]
    spawn: Option<Point>,
    /// Its size in pixels [default: by the tile size]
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
}

/// A level, and the sandbox that plays it.
pub(crate) struct Loaded {
    pub(crate) level: Level,
    pub(crate) sandbox: Sandbox,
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
        let (level, sandbox) = if let Some(path) = &self.path {
            let level = Level::open(path, &self.selection.options())?;
            let sandbox = self.hero.adjust(Hero::for_level(&level), &level);
            let sandbox = sandbox.and_then(|hero| Ok(Sandbox::new(&level, hero)?));
            (level, sandbox)
        } else {
            let level = showcase::level();
            let sandbox = self
                .hero
                .adjust(showcase::hero(), &level)
                .and_then(|hero| Ok(showcase::sandbox(hero)?));
            (level, sandbox)
        };
        Ok(Loaded {
            level,
            sandbox: sandbox.with_context(|| self.name())?,
        })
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

impl Selection {
    fn options(&self) -> Options {
        let mut options = Options::default()
            .with_shape(self.shape.unwrap_or_default())
            .with_keep_defaults(self.keep_defaults)
            .with_whole_world(self.whole_world);
        options = self
            .solid
            .iter()
            .cloned()
            .fold(options, Options::with_solid);
        options = self
            .one_way
            .iter()
            .cloned()
            .fold(options, Options::with_one_way);
        for (name, selector) in &self.sensor {
            options = options.with_sensor(name, selector.clone());
        }
        for (name, selector) in &self.material {
            options = options.with_material(name, selector.clone());
        }
        options = self
            .ignore
            .iter()
            .cloned()
            .fold(options, Options::with_ignore);
        options = self
            .tiled_project
            .iter()
            .fold(options, Options::with_tiled_project);
        options = self.level.iter().fold(options, Options::with_level);
        options = self
            .alpha_threshold
            .into_iter()
            .fold(options, Options::with_alpha_threshold);
        self.scale.into_iter().fold(options, Options::with_scale)
    }
}

impl HeroArgs {
    fn adjust(&self, mut hero: Hero, level: &Level) -> Result<Hero> {
        if let Some(Point { x, y }) = self.spawn {
            // The sky above a level is a fair place to start.
            let area = level.solid().frame();
            ensure!(
                (area.x..=area.right()).contains(&x)
                    && (area.y - 1024..=area.bottom()).contains(&y),
                "--spawn {x},{y} is outside the level, which runs from {},{} to {},{}",
                area.x,
                area.y,
                area.right(),
                area.bottom()
            );
            hero.spawn = self.spawn;
        }
        (hero.width, hero.height) = self.hero_size.unwrap_or((hero.width, hero.height));
        hero.feel = self
            .run_speed
            .map_or(hero.feel, |speed| hero.feel.with_run_speed(speed));
        hero.rules = self
            .slope_max
            .map_or(hero.rules, |pixels| hero.rules.with_slope_max(pixels));
        hero.rules = self
            .step_max
            .map_or(hero.rules, |pixels| hero.rules.with_step_max(pixels));
        Ok(self
            .jump_height
            .map_or(hero, |pixels| hero.with_jump_height(pixels)))
    }
}

fn named(text: &str) -> Result<(String, Selector)> {
    let parts = text
        .split_once('=')
        .filter(|(name, _)| !name.is_empty() && !name.contains(':'));
    let (name, selector) = parts.context("expected NAME=SEL, such as ladder=layer:Vines")?;
    Ok((name.into(), selector.parse()?))
}

fn pair<T: std::str::FromStr>(text: &str, separators: &[char]) -> Option<(T, T)> {
    let (first, second) = text.split_once(separators)?;
    Some((first.trim().parse().ok()?, second.trim().parse().ok()?))
}

fn point(text: &str) -> Result<Point> {
    pair::<i32>(text, &[','])
        .map(Point::from)
        .context("expected whole pixels, such as 40,120")
}

fn size(text: &str) -> Result<(u32, u32)> {
    let sides = 1..=MAX_HERO_SIZE;
    let size = pair(text, &['x', 'X', ','])
        .filter(|(width, height)| sides.contains(width) && sides.contains(height));
    size.with_context(|| {
        format!("expected a size such as 8x12, with sides from 1 to {MAX_HERO_SIZE}")
    })
}

fn speed(text: &str) -> Result<f32> {
    let speed = text
        .parse()
        .ok()
        .filter(|speed| (0.0..=MAX_SPEED as f32).contains(speed));
    speed.with_context(|| format!("expected a number from 0 to {MAX_SPEED}"))
}
