//! The requests that the page makes, and what they do to the game.

use std::path::{Path, PathBuf};

use pixelstep::{Input, Point};
use pixelstep_levels::{Downloads, Level};
use pixelstep_sandbox::{Action, Buttons, Camera, Hud, View, showcase};
use pixelstep_stage::{EventKind, Settings};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::driver::{Driver, Errand};
use crate::game::Game;
use crate::guide::Guide;
use crate::paint::Stroke;
use crate::upload::{self, Progress};
use crate::{Result, code, controls, options};

const DUG_OUT: &str = "Paint covers the start, so the hero was moved to the nearest free place.";

/// Places are in the level's pixels. Options are a settings file's `[level]` table.
#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Request {
    /// Runs a tick with these buttons held. Any button takes the hero back from an errand.
    /// Replies whether it has an errand and no plan.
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
    /// The fields of the form of options.
    Options,
    Paint(Stroke),
    Repaint(Vec<Stroke>),
    Teleport([i32; 2]),
    Restart,
    Demo(bool),
    Go([i32; 2]),
    /// For the worker, and whether the overlay is wanted: see [`Guide::think`]. It replies `"ready"`
    /// when it can plan the errand.
    Think(bool),
    /// For the worker: see [`Guide::plan`].
    Plan,
    /// Takes a plan, whose inputs are the text of an inputs file.
    Follow {
        inputs: String,
        is_last: bool,
    },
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
    /// Replies with a report, the files that it `needs`, or an `error` and its `kind`.
    Load {
        path: PathBuf,
        options: Value,
        plays: bool,
    },
    ForgetFiles,
}

pub(crate) struct Playground {
    game: Game,
    view: View,
    /// The view's, once the page has given it one.
    size: Option<[u16; 2]>,
    driver: Driver,
    guide: Guide,
    /// Counts the changes that outdate a search.
    search: u32,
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
            driver: Driver::default(),
            guide: Guide::default(),
            search: 0,
            files: Downloads::default(),
            notice: None,
        })
    }

    pub(crate) fn answer(&mut self, request: Request, file: &[u8]) -> Result<Vec<u8>> {
        let mut reply = Value::Null;
        match request {
            Request::Draw { size, contacts } => return self.draw(size, contacts),
            Request::Tick(held) => reply = self.tick(&held)?.into(),
            Request::State => reply = self.state(),
            Request::Panel => reply = self.panel()?,
            Request::Options => reply = options::fields(),
            Request::Paint(stroke) => self.edit().paint(stroke)?,
            Request::Repaint(strokes) => {
                self.notice = self.edit().repaint(strokes)?.then_some(DUG_OUT);
            }
            Request::Teleport([x, y]) => {
                let feet = Point::new(x, y);
                self.notice = Some("The hero does not fit there.");
                if self.game.sandbox.teleport(feet)? {
                    self.start_afresh(Some(feet));
                    self.notice = Some("");
                }
            }
            Request::Restart => {
                self.notice = self.game.restart_at(None)?.then_some(DUG_OUT);
                self.start_afresh(None);
            }
            Request::Demo(false) => self.driver = Driver::default(),
            Request::Demo(true) if self.game.suits_the_tour()? => {
                self.play(None)?;
                self.driver = Driver::replaying(showcase::tour());
            }
            Request::Demo(true) => self.driver = Driver::on(Errand::Explore),
            Request::Go([x, y]) => self.driver = Driver::on(Errand::GoTo(Point::new(x, y))),
            Request::Think(overlay) => reply = self.think(overlay)?,
            Request::Plan => {
                if let Some(errand) = self.driver.unplanned() {
                    reply = self.guide.plan(&self.game.sandbox, errand)?;
                }
            }
            Request::Follow { inputs, is_last } => self.driver.follow(inputs.parse()?, is_last),
            Request::Set { name, value } => {
                self.change_settings(controls::set(&self.game, &name, value)?)?;
            }
            Request::OpenSettings(text) => {
                let mut settings: Settings = text.parse()?;
                reply = options::take(&mut settings)?;
                self.change_settings(settings)?;
            }
            Request::SaveSettings(options) => {
                let mut settings = self.game.settings.clone();
                settings.merge(&options::read(&options)?);
                reply = settings.to_string().into();
            }
            Request::BuiltIn => self.play(None)?,
            Request::File { path, error } => {
                self.files
                    .insert(path, error.map_or_else(|| Ok(file.into()), Err));
            }
            Request::IsTextMap => reply = upload::is_text_map(file).into(),
            Request::Load {
                path,
                options,
                plays,
            } => reply = self.load(&path, options, plays)?,
            Request::ForgetFiles => self.files = Downloads::default(),
        }
        Ok(reply.to_string().into_bytes())
    }

    /// The game, for a change that outdates the search and any plan.
    fn edit(&mut self) -> &mut Game {
        self.driver.drop_script();
        self.search_again(self.guide.origin());
        &mut self.game
    }

    /// Gives the player the hero, which has been put at `feet` or else at its start.
    fn start_afresh(&mut self, feet: Option<Point>) {
        self.driver = Driver::default();
        self.search_again(feet);
    }

    fn search_again(&mut self, origin: Option<Point>) {
        (self.guide, self.search) = (Guide::from(origin), self.search + 1);
    }

    fn think(&mut self, overlay: bool) -> Result<Value> {
        let errand = self.driver.unplanned();
        let mut thought = self.guide.think(&self.game.sandbox, errand, overlay)?;
        if thought.is_object() {
            thought["search"] = self.search.into();
        } else if errand.is_some() {
            thought = "ready".into();
        }
        Ok(thought)
    }

    fn change_settings(&mut self, settings: Settings) -> Result<()> {
        self.edit().change_settings(settings)?;
        if self.game.sandbox.scale().unsigned_abs() != self.view.shrink() {
            self.reset_view();
        }
        Ok(())
    }

    fn play(&mut self, level: Option<(Level, Settings)>) -> Result<()> {
        self.game = Game::new(level, self.game.settings.clone())?;
        self.start_afresh(None);
        self.reset_view();
        Ok(())
    }

    fn reset_view(&mut self) {
        (self.view, self.size) = (View::new(&self.game.sandbox, Camera::Following), None);
    }

    /// On an error, the level that is being played stays.
    fn load(&mut self, path: &Path, options: Value, plays: bool) -> Result<Value> {
        let options = options::read(&options)?;
        let (level, warning) = match upload::load(&self.files, path, &options) {
            Ok(Progress::Needs(paths)) => return Ok(json!({ "needs": paths })),
            Ok(Progress::Loaded(level, warning)) => (level, warning),
            Err(error) => {
                let kind = format!("{:?}", error.kind());
                return Ok(json!({ "error": error.to_string(), "kind": kind }));
            }
        };
        let report = json!({
            "name": level.name(),
            "levels": level.level_names(),
            "choices": level.choices(),
            "warnings": Vec::from_iter(warning.iter().chain(level.warnings())),
        });
        if plays {
            let picked = upload::picked_in_world(&self.files, path, &options);
            self.play(Some((*level, options)))?;
            if let Some(picked) = picked {
                let feet = self.game.visit(&picked)?;
                self.start_afresh(feet);
            }
        }
        Ok(report)
    }

    fn tick(&mut self, held: &[String]) -> Result<bool> {
        let is_held = |name| held.iter().any(|button| button == name);
        let input = Input::default()
            .with_left(is_held("left"))
            .with_right(is_held("right"))
            .with_up(is_held("up"))
            .with_down(is_held("down"))
            .with_jump(is_held("jump"))
            .with_dash(is_held("dash"))
            .with_grab(is_held("grab"));
        let blast = is_held("blast");
        if !held.is_empty() {
            self.driver = Driver::default();
        }
        let action = self
            .driver
            .next()
            .unwrap_or(Action::Tick(Buttons { input, blast }));
        let events = self.game.sandbox.apply(action)?;
        let has_opened = events.iter().any(|it| it.kind == EventKind::Opened);
        if has_opened || matches!(action, Action::Tick(Buttons { blast: true, .. })) {
            self.search_again(self.guide.origin());
        }
        if self.game.dig_out_after(&events)? {
            self.notice = Some(DUG_OUT);
        }
        self.view.follow(&self.game.sandbox);
        Ok(self.driver.unplanned().is_some())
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
            "demo": self.driver.is_demo(),
            "target": self.driver.target().map(|Point { x, y }| [x, y]),
            "needs_plan": self.driver.unplanned().is_some(),
            "search": self.search,
            "corner": [corner.x, corner.y],
            "shrink": self.view.shrink(),
            "notice": self.notice.take(),
        })
    }

    fn panel(&self) -> Result<Value> {
        let (game, hero) = (&self.game, self.game.hero(&self.game.settings)?);
        let all = game.filled_in(&game.settings)?;
        Ok(json!({
            "style": all.get("style")?,
            "controls": controls::all(game)?,
            "code": code::of(&hero.shape, hero.rules, hero.feel)?,
            "is_changed": game.settings != Settings::default(),
            "warnings": game.spawn_warnings(),
        }))
    }
}
