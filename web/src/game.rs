//! A level with the designer's settings and paint on it.

use pixelstep::Point;
use pixelstep_levels::Level;
use pixelstep_sandbox::{Action, Sandbox, showcase};
use pixelstep_stage::{Character, Event, EventKind, Settings, Value};

use crate::Result;
use crate::paint::Stroke;

pub(crate) struct Game {
    pub(crate) sandbox: Sandbox,
    /// What the designer has set, but for the level options.
    pub(crate) settings: Settings,
    level: Level,
    /// What the level was loaded with. The built-in one has none.
    options: Option<Settings>,
    strokes: Vec<Stroke>,
    /// Why the settings' spawn is not used, if it is not.
    bad_spawn: Option<String>,
}

impl Game {
    /// `None` is the built-in level. Any other comes with its options.
    pub(crate) fn new(level: Option<(Level, Settings)>, settings: Settings) -> Result<Self> {
        let (level, options) = level.unzip();
        let level = level.unwrap_or_else(showcase::level);
        let (sandbox, bad_spawn) = set_up(&level, options.as_ref(), &settings)?;
        Ok(Self {
            sandbox,
            settings,
            level,
            options,
            strokes: Vec::new(),
            bad_spawn,
        })
    }

    /// The hero that these settings give in this level.
    pub(crate) fn hero(&self, settings: &Settings) -> Result<Character> {
        Ok(self.filled_in(settings)?.character(&self.level)?)
    }

    /// These settings, with all that follows this level.
    pub(crate) fn filled_in(&self, settings: &Settings) -> Result<Settings> {
        let for_showcase = self.options.is_none().then(|| showcase::settings(settings));
        Ok((for_showcase.as_ref().unwrap_or(settings)).filled_in(&self.level)?)
    }

    /// Whether this is what the built-in tour was recorded in.
    pub(crate) fn suits_the_tour(&self) -> Result<bool> {
        let is_usual = self.filled_in(&self.settings)? == self.filled_in(&Settings::default())?;
        Ok(self.options.is_none() && self.strokes.is_empty() && is_usual)
    }

    /// The hero stays where it is, unless its spawn changes. On an error, nothing changes.
    pub(crate) fn change_settings(&mut self, settings: Settings) -> Result<()> {
        let hero = self.hero(&settings)?;
        let is_lasting =
            |(name, _): &(&str, _)| !name.starts_with("rules.") && !name.starts_with("feel.");
        if !(settings.iter().filter(is_lasting)).eq(self.settings.iter().filter(is_lasting)) {
            let feet = self.sandbox.moved().position;
            let stays = settings.get("spawn")? == self.settings.get("spawn")?;
            let (mut placed, start) = (settings.clone(), self.sandbox.start());
            // Choosing a start takes a search, which is too slow for each step of a slider.
            if hero.spawn.is_none() {
                placed.set("spawn", [start.x, start.y])?;
            }
            (self.sandbox, self.bad_spawn) = set_up(&self.level, self.options.as_ref(), &placed)?;
            self.restart_at(stays.then_some(feet))?;
        }
        self.sandbox.set_rules(hero.rules)?;
        self.sandbox.set_feel(hero.feel);
        self.settings = settings;
        Ok(())
    }

    pub(crate) fn paint(&mut self, stroke: Stroke) -> Result<()> {
        stroke.apply(&mut self.sandbox)?;
        self.strokes.push(stroke);
        self.sandbox.dig_out()?;
        Ok(())
    }

    /// Replaces all the paint, while the game goes on. Says whether the hero had to be dug out.
    pub(crate) fn repaint(&mut self, strokes: Vec<Stroke>) -> Result<bool> {
        let pairs = self.strokes.iter().zip(&strokes);
        let alike = pairs.take_while(|(old, new)| old == new).count();
        for stroke in &self.strokes[alike..] {
            stroke.undo(&mut self.sandbox)?;
        }
        for stroke in &strokes {
            stroke.apply(&mut self.sandbox)?;
        }
        self.strokes = strokes;
        Ok(self.sandbox.dig_out()?)
    }

    /// Puts back all but the paint. Says whether the hero had to be dug out of that.
    pub(crate) fn restart_at(&mut self, feet: Option<Point>) -> Result<bool> {
        self.sandbox.apply(Action::Restart)?;
        for stroke in &self.strokes {
            stroke.apply(&mut self.sandbox)?;
        }
        if let Some(feet) = feet {
            self.sandbox.teleport(feet)?;
        }
        Ok(self.sandbox.dig_out()?)
    }

    /// Puts the hero where it would start in `part` of this world alone. Says where, if it fits.
    pub(crate) fn visit(&mut self, part: &Level) -> Result<Option<Point>> {
        let (alone, _) = set_up(part, Some(&Settings::default()), &self.settings)?;
        let Point { x, y } = part.world_position();
        let feet = alone.start().offset(x, y);
        Ok(self.sandbox.teleport(feet)?.then_some(feet))
    }

    /// Digs out a hero that has just come back from a death into paint. Says whether it did.
    pub(crate) fn dig_out_after(&mut self, events: &[Event]) -> Result<bool> {
        let is_back = events.iter().any(|it| it.kind == EventKind::Respawned);
        Ok(is_back && !self.strokes.is_empty() && self.sandbox.dig_out()?)
    }

    /// What is amiss with where the hero starts.
    pub(crate) fn spawn_warnings(&self) -> Vec<String> {
        let Point { x, y } = self.sandbox.start();
        let has_own = self.settings.get("spawn") != Ok(&Value::Null) && self.bad_spawn.is_none();
        let moved = match self.sandbox.buried_spawn() {
            _ if !has_own && self.level.spawn().is_none() => Some("the level has no spawn".into()),
            Some(Point { x, y }) => Some(format!("the spawn at {x}, {y} is inside a wall")),
            None => None,
        };
        let causes = self.bad_spawn.iter().chain(&moved);
        causes
            .map(|cause| format!("{cause}, so the hero starts at {x}, {y}"))
            .collect()
    }
}

/// The settings go from level to level, so a spawn that is outside this one is only passed over.
fn set_up(
    level: &Level,
    options: Option<&Settings>,
    settings: &Settings,
) -> Result<(Sandbox, Option<String>)> {
    let mut settings = settings.clone();
    options.inspect(|options| settings.merge(options));
    let build = |settings: &Settings| match options {
        Some(_) => Sandbox::new(level, settings),
        None => showcase::sandbox(settings),
    };
    match build(&settings) {
        Err(error) if !settings.get("spawn")?.is_null() => {
            settings.unset("spawn")?;
            Ok((build(&settings)?, Some(error.to_string())))
        }
        sandbox => Ok((sandbox?, None)),
    }
}
