//! The requests that the page makes, and what they do to the game.

use std::path::{Path, PathBuf};

use pixelstep::{Input, Point};
use pixelstep_levels::{Downloads, Level};
use pixelstep_sandbox::{Action, Autopilot, Buttons, Camera, Hud, Settings, View, showcase};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::game::Game;
use crate::paint::Stroke;
use crate::upload::{self, Progress};
use crate::{Result, code, controls};

const DUG_OUT: &str = "Paint covers the start, so the hero was moved to the nearest free place.";

/// Places are in the level's pixels. Options are a settings file's `[level]` table.
#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Request {
    /// Runs a tick with these buttons held. Any button takes the hero back from a demo.
    Tick(Vec<String>),
    /// Replies with RGBA bytes. All other replies are JSON.
    Draw {
        size: [u16; 2],
        contacts: bool,
    },
    /// What changes from frame to frame.
    State,
    /// What changes with the settings or the level.
    Panel,
    Paint(Stroke),
    Repaint(Vec<Stroke>),
    Teleport([i32; 2]),
    Restart,
    Demo(bool),
    Set {
        name: String,
        value: Value,
    },
    /// Takes the hero from a settings file's text, and replies with its options.
    OpenSettings(String),
    /// Replies with a settings file's text, for the hero and these options.
    SaveSettings(Value),
    BuiltIn,
    /// The file's bytes come with this and the next.
    File {
        path: PathBuf,
        error: Option<String>,
    },
    IsTextMap,
    Load {
        path: PathBuf,
        options: Value,
    },
    ForgetFiles,
}

enum Driver {
    Player,
    Tour(Box<dyn Iterator<Item = Action>>),
    Autopilot(Autopilot),
}

pub(crate) struct Playground {
    game: Game,
    view: View,
    /// The view's, once the page has given it one.
    size: Option<[u16; 2]>,
    driver: Driver,
    files: Downloads,
    /// Something to tell the designer, once. An empty one clears the last.
    notice: Option<&'static str>,
}

impl Playground {
    pub(crate) fn new() -> Result<Self> {
        let game = Game::new(None, Settings::default())?;
        Ok(Self {
            view: View::new(&game.sandbox, Camera::Following),
            game,
            size: None,
            driver: Driver::Player,
            files: Downloads::default(),
            notice: None,
        })
    }

    pub(crate) fn answer(&mut self, request: Request, file: &[u8]) -> Result<Vec<u8>> {
        let mut reply = Value::Null;
        match request {
            Request::Draw { size, contacts } => return self.draw(size, contacts),
            Request::Tick(held) => self.tick(&held)?,
            Request::State => reply = self.state(),
            Request::Panel => reply = self.panel()?,
            Request::Paint(stroke) => self.edit().paint(stroke)?,
            Request::Repaint(strokes) => {
                self.notice = self.edit().repaint(strokes)?.then_some(DUG_OUT);
            }
            Request::Teleport([x, y]) => {
                let fits = self.edit().sandbox.teleport(Point::new(x, y))?;
                self.notice = Some(if fits {
                    ""
                } else {
                    "The hero does not fit there."
                });
            }
            Request::Restart => self.notice = self.edit().restart_at(None)?.then_some(DUG_OUT),
            Request::Demo(false) => self.driver = Driver::Player,
            Request::Demo(true) if self.game.suits_the_tour()? => {
                self.play(None)?;
                self.driver = Driver::Tour(Box::new(showcase::tour().into_actions()));
            }
            Request::Demo(true) => self.driver = Driver::Autopilot(Autopilot::default()),
            Request::Set { name, value } => {
                let game = &self.game;
                self.change_settings(controls::set(&game.settings, &game.hero()?, &name, value)?)?;
            }
            Request::OpenSettings(text) => {
                let mut settings: Settings = text.parse()?;
                reply = settings.to_json()["level"].take();
                settings.level = Default::default();
                self.change_settings(settings)?;
            }
            Request::SaveSettings(options) => {
                let mut settings = self.game.settings.clone();
                settings.level = with_options(options)?.level;
                reply = settings.to_string().into();
            }
            Request::BuiltIn => self.play(None)?,
            Request::File { path, error } => {
                self.files
                    .insert(path, error.map_or_else(|| Ok(file.into()), Err));
            }
            Request::IsTextMap => reply = upload::is_text_map(file).into(),
            Request::Load { path, options } => reply = self.load(&path, options)?,
            Request::ForgetFiles => self.files = Downloads::default(),
        }
        Ok(serde_json::to_vec(&reply)?)
    }

    /// The game, for a change that would throw a recorded tour off its path.
    fn edit(&mut self) -> &mut Game {
        if matches!(self.driver, Driver::Tour(_)) {
            self.driver = Driver::Player;
        }
        &mut self.game
    }

    fn change_settings(&mut self, settings: Settings) -> Result<()> {
        self.edit().change_settings(settings)?;
        if self.game.sandbox.hero().scale().unsigned_abs() != self.view.shrink() {
            self.reset_view();
        }
        Ok(())
    }

    fn play(&mut self, level: Option<Level>) -> Result<()> {
        self.game = Game::new(level, self.game.settings.clone())?;
        self.driver = Driver::Player;
        self.reset_view();
        Ok(())
    }

    fn reset_view(&mut self) {
        (self.view, self.size) = (View::new(&self.game.sandbox, Camera::Following), None);
    }

    /// On an error, the level that is being played stays.
    fn load(&mut self, path: &Path, options: Value) -> Result<Value> {
        let (level, warning) = match upload::load(&self.files, path, &with_options(options)?.level)?
        {
            Progress::Needs(paths) => return Ok(json!({ "needs": paths })),
            Progress::Loaded(level, warning) => (level, warning),
        };
        let report = json!({
            "name": level.name(),
            "levels": level.level_names(),
            "choices": level.choices(),
            "warnings": Vec::from_iter(warning.iter().chain(level.warnings())),
        });
        self.play(Some(*level))?;
        Ok(report)
    }

    fn tick(&mut self, held: &[String]) -> Result<()> {
        let is_held = |name| held.iter().any(|button| button == name);
        let input = Input::default()
            .with_left(is_held("left"))
            .with_right(is_held("right"))
            .with_up(is_held("up"))
            .with_down(is_held("down"))
            .with_jump(is_held("jump"))
            .with_dash(is_held("dash"))
            .with_grab(is_held("grab"));
        let demo = match &mut self.driver {
            Driver::Tour(actions) if held.is_empty() => actions.next(),
            Driver::Autopilot(pilot) if held.is_empty() => {
                Some(Action::Tick(pilot.buttons(&self.game.sandbox)?))
            }
            _ => None,
        };
        if demo.is_none() {
            self.driver = Driver::Player;
        }
        let blast = is_held("blast");
        if self
            .game
            .tick(demo.unwrap_or(Action::Tick(Buttons { input, blast })))?
        {
            self.notice = Some(DUG_OUT);
        }
        self.view.follow(&self.game.sandbox);
        Ok(())
    }

    fn draw(&mut self, size: [u16; 2], contacts: bool) -> Result<Vec<u8>> {
        let sandbox = &self.game.sandbox;
        if self.size.replace(size) != Some(size) {
            self.view.resize(sandbox, size[0], size[1]);
        }
        let hud = Hud {
            hide_status: true,
            overlay: contacts,
            ..Hud::default()
        };
        let mut bytes = Vec::new();
        self.view.draw(sandbox, &hud)?.write_rgba(&mut bytes);
        Ok(bytes)
    }

    fn state(&mut self) -> Value {
        let sandbox = &self.game.sandbox;
        let (feet, corner) = (
            sandbox.moved().position,
            self.view.to_level(Point::default()),
        );
        json!({
            "feet": [feet.x, feet.y],
            "stance": sandbox.stance_name(),
            "ticks": sandbox.ticks(),
            "coins": sandbox.coins(),
            "caption": sandbox.caption(),
            "demo": !matches!(self.driver, Driver::Player),
            "corner": [corner.x, corner.y],
            "shrink": self.view.shrink(),
            "notice": self.notice.take(),
        })
    }

    fn panel(&self) -> Result<Value> {
        let (game, hero) = (&self.game, self.game.hero()?);
        Ok(json!({
            "style": json!(hero.rules)["style"],
            "controls": controls::all(&game.settings, &hero, &game.base),
            "code": code::of(hero.rules, hero.feel),
            "is_changed": game.settings != Settings::default(),
            "warnings": game.spawn_warnings(),
        }))
    }
}

fn with_options(options: Value) -> Result<Settings> {
    Ok(Settings::from_json(&json!({ "level": options }))?)
}
