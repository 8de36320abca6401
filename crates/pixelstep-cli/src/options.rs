//! A flag for each level option.

use clap::{Arg, ArgAction, ArgMatches, Command};
use pixelstep_stage::{Error, LevelOption, OptionKind, Settings, Value};

const SELECTORS: &str = "SEL joins conditions with commas: layer:NAME, class:NAME, prop:KEY[=VALUE], \
    tile:A[-B], value:N|NAME, color:RRGGBB";

/// The level options that were given as flags.
#[derive(Default)]
pub(crate) struct LevelFlags(pub(crate) Settings);

impl clap::Args for LevelFlags {
    fn augment_args(command: Command) -> Command {
        let command = command.next_help_heading("What collides");
        command
            .args(LevelOption::ALL.iter().map(flag))
            .after_help(SELECTORS)
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl clap::FromArgMatches for LevelFlags {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let mut flags = Self::default();
        flags.update_from_arg_matches(matches).map(|()| flags)
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        for option in LevelOption::ALL {
            let Some(given) = matches.get_many::<Value>(&name(option)) else {
                continue;
            };
            let mut all: Value = given.cloned().collect();
            let value = if option.is_list() { all } else { all[0].take() };
            let refuse = |error| clap::Error::raw(clap::error::ErrorKind::InvalidValue, error);
            self.0.set(&name(option), value).map_err(refuse)?;
        }
        Ok(())
    }
}

fn name(option: &LevelOption) -> String {
    format!("level.{}", option.key())
}

fn flag(option: &'static LevelOption) -> Arg {
    let (help, example) = (option.help(), option.example());
    let (value_name, help) = match option.kind() {
        OptionKind::Selectors => ("SEL", format!("{help}, such as {example}")),
        OptionKind::NamedSelectors => ("NAME=SEL", format!("{help}, such as {example}")),
        OptionKind::Choice(words) => (
            "WORD",
            format!("{help}: {} [default: {}]", words.join(", "), words[0]),
        ),
        OptionKind::Number => ("N", format!("{help} [default: {example}]")),
        OptionKind::Switch => ("BOOL", help.into()),
        OptionKind::Path => ("FILE", help.into()),
        _ => ("NAME", help.into()),
    };
    let flag = Arg::new(name(option))
        .long(option.key().replace('_', "-"))
        .value_name(value_name)
        .help(help)
        .requires("path")
        .value_parser(move |text: &str| parse(option, text));
    match option.kind() {
        OptionKind::Switch => {
            (flag.num_args(0..=1).require_equals(true)).default_missing_value("true")
        }
        _ if option.is_list() => flag.action(ArgAction::Append),
        _ => flag,
    }
}

fn parse(option: &LevelOption, text: &str) -> Result<Value, Error> {
    let value = match option.kind() {
        OptionKind::Number | OptionKind::Switch => text.parse().unwrap_or_else(|_| text.into()),
        _ => Value::from(text),
    };
    Settings::default()
        .set(&name(option), value.clone())
        .map(|()| value)
}
