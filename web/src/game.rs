//! A level with the designer's settings and paint on it.

use pixelstep::Point;
use pixelstep_levels::Level;
use pixelstep_sandbox::{Action, Hero, Sandbox, Settings, showcase};

use crate::Result;
use crate::paint::Stroke;

pub(crate) struct Game {
    pub(crate) sandbox: Sandbox,
    /// What the designer has set of the hero. Its `level` table is empty.
    pub(crate) settings: Settings,
    /// The hero that suits the level, before the settings.
    pub(crate) base: Hero,
    /// `None` is the built-in one.
    level: Option<Level>,
    strokes: Vec<Stroke>,
    /// Why the settings' spawn is not used, if it is not.
    bad_spawn: Option<String>,
}

impl Game {
    pub(crate) fn new(level: Option<Level>, settings: Settings) -> Result<Self> {
        let (sandbox, bad_spawn) = set_up(level.as_ref(), &settings)?;
        Ok(Self {
            sandbox,
            settings,
            base: level.as_ref().map_or_else(showcase::hero, Hero::for_level),
            level,
            strokes: Vec::new(),
            bad_spawn,
        })
    }

    pub(crate) fn hero(&self) -> Result<Hero> {
        Ok(self.settings.adjust(self.base.clone())?)
    }

    /// Whether this is what the built-in tour was recorded in.
    pub(crate) fn suits_the_tour(&self) -> Result<bool> {
        Ok(self.level.is_none() && self.strokes.is_empty() && self.hero()? == self.base)
    }

    /// The hero stays where it is, unless its spawn changes. On an error, nothing changes.
    pub(crate) fn change_settings(&mut self, settings: Settings) -> Result<()> {
        let hero = settings.adjust(self.base.clone())?;
        if settings.hero != self.settings.hero {
            let feet = self.sandbox.moved().position;
            let stays = settings.hero.spawn == self.settings.hero.spawn;
            let mut placed = settings.clone();
            // Choosing a start takes a search, which is too slow for each step of a slider.
            if hero.spawn.is_none() {
                placed.hero.spawn = Some(self.sandbox.start());
            }
            (self.sandbox, self.bad_spawn) = set_up(self.level.as_ref(), &placed)?;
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

    /// Replaces all the paint, and leaves the hero where it is if it fits there.
    pub(crate) fn repaint(&mut self, strokes: Vec<Stroke>) -> Result<bool> {
        self.strokes = strokes;
        self.restart_at(Some(self.sandbox.moved().position))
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

    /// Runs a tick. Says whether the hero came back from a death into paint, and was dug out.
    pub(crate) fn tick(&mut self, action: Action) -> Result<bool> {
        let sandbox = &mut self.sandbox;
        let was_dead = !sandbox.world().collider(sandbox.body())?.is_enabled();
        sandbox.apply(action)?;
        Ok(was_dead && !self.strokes.is_empty() && sandbox.dig_out()?)
    }

    /// What is amiss with where the hero starts.
    pub(crate) fn spawn_warnings(&self) -> Vec<String> {
        let Point { x, y } = self.sandbox.start();
        let has_own = self.settings.hero.spawn.is_some() && self.bad_spawn.is_none();
        let moved = match self.sandbox.buried_spawn() {
            _ if !has_own && self.base.spawn.is_none() => Some("the level has no spawn".into()),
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
fn set_up(level: Option<&Level>, settings: &Settings) -> Result<(Sandbox, Option<String>)> {
    let build = |settings: &Settings| match level {
        Some(level) => settings.sandbox(level),
        None => settings.showcase(),
    };
    match build(settings) {
        Err(error) if settings.hero.spawn.is_some() => {
            let mut settings = settings.clone();
            settings.hero.spawn = None;
            Ok((build(&settings)?, Some(error.to_string())))
        }
        sandbox => Ok((sandbox?, None)),
    }
}
