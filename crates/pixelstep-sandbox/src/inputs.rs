//! Recorded inputs, and their text format.
//!
//! Recordings must open forever, so version 1 may gain words but never change one.

use std::fmt;
use std::str::FromStr;

use pixelstep::Input;

const HEADER: &str = "pixelstep inputs";
const VERSION: u32 = 1;

/// The buttons held during one tick, from a keyboard, a gamepad or a recording.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Buttons {
    /// Those that the controller reads.
    pub input: Input,
    /// Blasts the ground ahead, or that above or below with up or down.
    pub blast: bool,
}

impl Buttons {
    fn sticks(&mut self) -> [(&'static str, &mut i8); 2] {
        let Input { stick, stick_y, .. } = &mut self.input;
        [("stick", stick), ("stick_y", stick_y)]
    }

    fn by_name(&mut self) -> [(&'static str, &mut bool); 8] {
        let Input {
            left,
            right,
            up,
            down,
            jump,
            dash,
            grab,
            ..
        } = &mut self.input;
        [
            ("left", left),
            ("right", right),
            ("up", up),
            ("down", down),
            ("jump", jump),
            ("dash", dash),
            ("grab", grab),
            ("blast", &mut self.blast),
        ]
    }
}

impl From<Input> for Buttons {
    fn from(input: Input) -> Self {
        Self {
            input,
            blast: false,
        }
    }
}

/// Something that a player does. Only `Tick` takes time.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    /// Holds these buttons for one tick.
    Tick(Buttons),
    /// Switches to the classic rules, or back to the default ones.
    Classic(bool),
    /// Sets the hero's `slope_max`.
    SlopeMax(u8),
    /// Puts the level back as it began.
    Restart,
}

/// A recording. It parses from, and prints as, the text of an inputs file.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Inputs {
    /// Each action with how many times in a row it happens.
    runs: Vec<(Action, u32)>,
}

impl Inputs {
    /// Adds an action at the end.
    pub fn push(&mut self, action: Action) {
        match self.runs.last_mut() {
            Some((last @ Action::Tick(_), count)) if *last == action && *count < u32::MAX => {
                *count += 1
            }
            _ => self.runs.push((action, 1)),
        }
    }

    /// How many ticks it lasts.
    pub fn ticks(&self) -> u64 {
        let ticks = self
            .runs
            .iter()
            .filter(|(action, _)| matches!(action, Action::Tick(_)));
        ticks.map(|&(_, count)| u64::from(count)).sum()
    }

    /// Its actions, in order.
    pub fn into_actions(self) -> impl Iterator<Item = Action> {
        self.runs
            .into_iter()
            .flat_map(|(action, count)| std::iter::repeat_n(action, count as usize))
    }
}

impl fmt::Display for Inputs {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{HEADER} {VERSION}")?;
        for &(action, count) in &self.runs {
            match action {
                Action::Tick(mut buttons) => {
                    let held = buttons.by_name().into_iter().filter(|(_, held)| **held);
                    let mut names: Vec<_> = held.map(|(name, _)| name.to_owned()).collect();
                    for (name, &mut percent) in buttons.sticks() {
                        if percent != 0 {
                            names.push(format!("{name}={}", percent.clamp(-100, 100)));
                        }
                    }
                    let names = if names.is_empty() {
                        "wait".into()
                    } else {
                        names.join(" ")
                    };
                    writeln!(f, "{count} {names}")?;
                }
                Action::Classic(true) => writeln!(f, "rules classic")?,
                Action::Classic(false) => writeln!(f, "rules default")?,
                Action::SlopeMax(pixels) => writeln!(f, "slope-max {pixels}")?,
                Action::Restart => writeln!(f, "restart")?,
            }
        }
        Ok(())
    }
}

/// Why a text is not a recording.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct InputsError {
    line: usize,
    cause: String,
}

impl fmt::Display for InputsError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "line {}: {}", self.line, self.cause)
    }
}

impl std::error::Error for InputsError {}

impl FromStr for Inputs {
    type Err = InputsError;

    fn from_str(text: &str) -> Result<Self, InputsError> {
        let text = text
            .trim_start_matches('\u{feff}')
            .replace("\r\n", "\n")
            .to_lowercase();
        let mut lines = (1..)
            .zip(text.split(['\n', '\r']).map(words))
            .filter(|(_, words)| !words.is_empty());
        let (line, header) = lines.next().unwrap_or((1, Vec::new()));
        check_header(&header).map_err(|cause| InputsError { line, cause })?;
        let runs = lines
            .map(|(line, words)| parse_run(&words).map_err(|cause| InputsError { line, cause }));
        Ok(Self {
            runs: runs.collect::<Result<_, _>>()?,
        })
    }
}

fn words(line: &str) -> Vec<&str> {
    line.split('#')
        .take(1)
        .flat_map(str::split_whitespace)
        .collect()
}

fn check_header(words: &[&str]) -> Result<(), String> {
    match words {
        ["pixelstep", "inputs", version] if version.parse() == Ok(VERSION) => Ok(()),
        ["pixelstep", "inputs", version] => Err(format!(
            "the file is of version {}, and this program reads version {VERSION}",
            quoted(version)
        )),
        _ => Err(format!(
            "an inputs file must begin with \"{HEADER} {VERSION}\""
        )),
    }
}

fn parse_run(words: &[&str]) -> Result<(Action, u32), String> {
    let action = match words {
        ["restart"] => Action::Restart,
        ["rules", "classic"] => Action::Classic(true),
        ["rules", "default"] => Action::Classic(false),
        ["rules", ..] => return Err("expected \"rules classic\" or \"rules default\"".into()),
        ["slope-max", pixels @ ..] => {
            let pixels = pixels.join(" ").parse();
            Action::SlopeMax(pixels.map_err(|_| "expected \"slope-max N\" with N from 0 to 255")?)
        }
        [count, names @ ..] if count.starts_with(|c: char| c.is_ascii_digit() || c == '-') => {
            let count = count.parse().map_err(|_| {
                format!(
                    "{} is not a whole number of ticks from 0 to {}",
                    quoted(count),
                    u32::MAX
                )
            })?;
            return Ok((Action::Tick(parse_buttons(names)?), count));
        }
        _ => {
            return Err(format!(
                "expected ticks and buttons such as \"30 right jump\", or rules, slope-max or restart, not {}",
                quoted(&words.join(" "))
            ));
        }
    };
    Ok((action, 1))
}

fn parse_buttons(names: &[&str]) -> Result<Buttons, String> {
    let mut buttons = Buttons::default();
    let names = names.join(" ").replace("=+", "=");
    let names = names.split([' ', ',', '+']);
    for name in names.filter(|name| !["", "wait"].contains(name)) {
        let (word, percent) = name.split_once('=').unwrap_or((name, ""));
        if let Some((_, stick)) = buttons.sticks().into_iter().find(|(it, _)| *it == word) {
            *stick = parse_stick(word, percent)?;
            continue;
        }
        let Some((_, held)) = buttons
            .by_name()
            .into_iter()
            .find(|(known, _)| *known == name)
        else {
            let known = Buttons::default()
                .by_name()
                .map(|(name, _)| name)
                .join(", ");
            return Err(format!(
                "unknown button {}; there are {known}, stick=N, stick_y=N and wait",
                quoted(name)
            ));
        };
        *held = true;
    }
    Ok(buttons)
}

fn parse_stick(name: &str, text: &str) -> Result<i8, String> {
    let percent = text.parse().ok();
    (percent.filter(|percent| (-100..=100).contains(percent)))
        .ok_or_else(|| format!("expected \"{name}=N\" with N a whole percentage from -100 to 100"))
}

/// In quotes, escaped, and cut short if it would swamp the message.
fn quoted(text: &str) -> String {
    format!("{:?}", text.chars().take(40).collect::<String>())
}
