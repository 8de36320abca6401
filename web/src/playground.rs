//! The requests that the page makes, and what they do to the sandbox.

use std::path::PathBuf;

use pixelstep::{Input, Point};
use pixelstep_sandbox::{Action, Autopilot, Buttons, Camera, Hero, Hud, Sandbox, View, showcase};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::Result;
use crate::settings::{self, Control, FEEL, RULES};
use crate::upload::{Choice, Progress, Upload};

/// Places and sizes are in screen pixels.
#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Request {
    /// Runs a tick with these buttons held. Any button ends a demo.
    Tick(Vec<Button>),
    /// Replies with RGBA bytes. All other replies are JSON.
    Draw {
        width: u16,
        overlay: bool,
    },
    State,
    Stroke {
        from: [i16; 2],
        to: [i16; 2],
        radius: u8,
        erase: bool,
    },
    Teleport([i16; 2]),
    Set {
        name: String,
        value: f32,
    },
    Classic(bool),
    ResetSettings,
    Restart,
    Demo(bool),
    BuiltIn,
    /// The file's bytes come with it.
    File {
        path: PathBuf,
        error: Option<String>,
    },
    Load(Choice),
}

#[derive(Deserialize, PartialEq)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Button {
    Left,
    Right,
    Up,
    Down,
    Jump,
    Blast,
}

/// All that the page shows besides the picture.
#[derive(Serialize)]
struct State {
    x: i32,
    y: i32,
    stance: &'static str,
    ticks: u64,
    coins: (usize, usize),
    caption: Option<&'static str>,
    demo: bool,
    classic: bool,
    rules: Vec<Control>,
    feel: Vec<Control>,
    code: String,
}

enum Driver {
    Player,
    Tour(Box<dyn Iterator<Item = Action>>),
    Autopilot(Autopilot),
}

pub(crate) struct Playground {
    sandbox: Sandbox,
    view: View,
    width: u16,
    driver: Driver,
    built_in: bool,
    upload: Upload,
}

impl Playground {
    pub(crate) fn built_in() -> Result<Self> {
        Ok(Self::new(showcase::sandbox(showcase::hero())?, true))
    }

    fn new(sandbox: Sandbox, built_in: bool) -> Self {
        Self {
            view: View::new(&sandbox, Camera::Following),
            width: View::WIDTH as u16,
            sandbox,
            driver: Driver::Player,
            built_in,
            upload: Upload::default(),
        }
    }

    pub(crate) fn answer(&mut self, request: Request, file: &[u8]) -> Result<Vec<u8>> {
        let mut reply = Value::Null;
        match request {
            Request::Draw { width, overlay } => return self.draw(width, overlay),
            Request::Tick(held) => self.tick(&held)?,
            Request::State => return Ok(serde_json::to_vec(&self.state())?),
            Request::Stroke {
                from,
                to,
                radius,
                erase,
            } => self.stroke(from, to, radius, erase)?,
            Request::Teleport(to) => {
                let feet = self.level_point(to);
                self.take_over().teleport(feet)?;
            }
            Request::Set { name, value } => self.set(&name, value)?,
            Request::Classic(classic) => self.take_over().apply(Action::Classic(classic))?,
            Request::ResetSettings => {
                let Hero { rules, feel, .. } = *self.sandbox.hero();
                self.take_over().set_rules(rules)?;
                self.sandbox.set_feel(feel);
            }
            Request::Restart => self.take_over().apply(Action::Restart)?,
            Request::Demo(false) => self.driver = Driver::Player,
            Request::Demo(true) if self.built_in => {
                let driver = Driver::Tour(Box::new(showcase::tour().into_actions()));
                *self = Self {
                    driver,
                    ..Self::built_in()?
                };
            }
            Request::Demo(true) => self.driver = Driver::Autopilot(Autopilot::default()),
            Request::BuiltIn => *self = Self::built_in()?,
            Request::File { path, error } => self.upload.add(path, file, error),
            Request::Load(choice) => reply = self.load(&choice)?,
        }
        Ok(serde_json::to_vec(&reply)?)
    }

    /// The sandbox, for a change that would throw a recorded tour off its path.
    fn take_over(&mut self) -> &mut Sandbox {
        if matches!(self.driver, Driver::Tour(_)) {
            self.driver = Driver::Player;
        }
        &mut self.sandbox
    }

    fn tick(&mut self, held: &[Button]) -> Result<()> {
        let is_held = |button| held.contains(&button);
        let input = Input::default()
            .with_left(is_held(Button::Left))
            .with_right(is_held(Button::Right))
            .with_up(is_held(Button::Up))
            .with_down(is_held(Button::Down))
            .with_jump(is_held(Button::Jump));
        let demo = match &mut self.driver {
            Driver::Tour(actions) if held.is_empty() => actions.next(),
            Driver::Autopilot(pilot) if held.is_empty() => {
                Some(Action::Tick(pilot.buttons(&self.sandbox)?))
            }
            _ => None,
        };
        if demo.is_none() {
            self.driver = Driver::Player;
        }
        let buttons = Buttons {
            input,
            blast: is_held(Button::Blast),
        };
        self.sandbox.apply(demo.unwrap_or(Action::Tick(buttons)))?;
        self.view.follow(&self.sandbox);
        Ok(())
    }

    fn draw(&mut self, width: u16, overlay: bool) -> Result<Vec<u8>> {
        if width != self.width {
            self.width = width;
            self.view.resize(&self.sandbox, width, View::HEIGHT as u16);
        }
        let hud = Hud {
            hide_status: true,
            overlay,
            ..Hud::default()
        };
        let mut bytes = Vec::new();
        self.view.draw(&self.sandbox, &hud)?.write_rgba(&mut bytes);
        Ok(bytes)
    }

    fn state(&self) -> State {
        let sandbox = &self.sandbox;
        let (rules, feel, start) = (sandbox.rules(), sandbox.feel(), sandbox.hero());
        let Point { x, y } = sandbox.moved().position;
        State {
            x,
            y,
            stance: sandbox.stance_name(),
            ticks: sandbox.ticks(),
            coins: sandbox.coins(),
            caption: sandbox.caption(),
            demo: !matches!(self.driver, Driver::Player),
            classic: rules.is_classic(),
            rules: settings::rule_controls(rules, start.rules),
            feel: settings::feel_controls(feel, start.feel),
            code: settings::code(rules, feel),
        }
    }

    fn level_point(&self, [x, y]: [i16; 2]) -> Point {
        self.view.to_level(Point::new(x.into(), y.into()))
    }

    /// Stamps the brush all along the line, so that a fast mouse leaves no gaps.
    fn stroke(&mut self, from: [i16; 2], to: [i16; 2], radius: u8, erase: bool) -> Result<()> {
        let (from, to) = (self.level_point(from), self.level_point(to));
        let radius = u32::from(radius) * self.view.shrink();
        let length = from.x.abs_diff(to.x).max(from.y.abs_diff(to.y));
        let steps = i64::from(length.div_ceil(self.view.shrink()).max(1));
        let stamp = if erase {
            Sandbox::erase
        } else {
            Sandbox::paint
        };
        for step in 0..=steps {
            let along = |from: i32, to: i32| from + (i64::from(to - from) * step / steps) as i32;
            stamp(
                self.take_over(),
                Point::new(along(from.x, to.x), along(from.y, to.y)),
                radius,
            )?;
        }
        Ok(())
    }

    fn set(&mut self, name: &str, value: f32) -> Result<()> {
        let sandbox = self.take_over();
        if let Some(rules) = settings::set(RULES, sandbox.rules(), name, value) {
            return Ok(sandbox.set_rules(rules)?);
        }
        let feel = settings::set(FEEL, sandbox.feel(), name, value);
        sandbox.set_feel(feel.ok_or_else(|| format!("there is no setting called {name}"))?);
        Ok(())
    }

    /// On an error, the level that is being played stays.
    fn load(&mut self, choice: &Choice) -> Result<Value> {
        let level = match self.upload.load(choice)? {
            Progress::Needs(path) => return Ok(json!({ "needs": path })),
            Progress::Loaded(level) => level,
        };
        *self = Self::new(Sandbox::new(&level, Hero::for_level(&level))?, false);
        Ok(json!({
            "levels": level.level_names(),
            "choices": level.choices(),
            "warnings": level.warnings(),
        }))
    }
}
