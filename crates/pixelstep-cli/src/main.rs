//! The `pixelstep` program.
#![forbid(unsafe_code)]

mod args;
mod check;
mod film;
mod input;
mod interrupt;
mod map;
mod options;
mod output;
mod play;
mod progress;
mod reach;
mod run;
mod surface;
mod terminal;
mod watch;
mod window;

use std::path::Path;
use std::process::ExitCode;

use anyhow::Result;
use clap::{Parser, Subcommand};

use crate::window::NoDisplay;

/// Plays, replays and checks platformer levels: Tiled, LDtk, GameMaker, PNG and text.
///
/// With no arguments it plays the built-in level. Where there is no display, it writes a GIF of a
/// tour of that level instead.
#[derive(Parser)]
// The advice of two warnings can have the same switch.
#[command(name = "pixelstep", version, args_override_self = true)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    /// Play a level in a window, reloading it whenever it is saved
    Play(play::Args),
    /// Play a level with no window, and print the end state and checksum
    Run(run::Args),
    /// Say what a level loads as, and what will go wrong in it
    Check(check::Args),
    /// Find where the hero can get to: routes to the goals, ground that is out of reach, and traps
    Reach(reach::Args),
}

fn main() -> ExitCode {
    interrupt::listen();
    let outcome = match Cli::try_parse() {
        Ok(Cli {
            command: Some(Command::Play(args)),
        }) => play::play(&args),
        Ok(Cli {
            command: Some(Command::Run(args)),
        }) => run::run(&args),
        Ok(Cli {
            command: Some(Command::Check(args)),
        }) => check::check(&args),
        Ok(Cli {
            command: Some(Command::Reach(args)),
        }) => reach::reach(&args),
        Ok(Cli { command: None }) => play_or_film(),
        Err(usage) => {
            print_usage(&usage);
            return ExitCode::from(u8::from(usage.use_stderr()));
        }
    };
    match outcome {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            // The encoders' errors repeat their sources.
            let mut causes: Vec<_> = error.chain().map(ToString::to_string).collect();
            causes.dedup();
            terminal::note(format_args!("error: {}", causes.join(": ")));
            ExitCode::FAILURE
        }
    }
}

/// Clap quotes arguments among its own colours, so it makes its message again from escaped ones.
fn print_usage(usage: &clap::Error) {
    let escaped = std::env::args_os().map(|arg| terminal::printable(&arg.to_string_lossy()));
    match Cli::try_parse_from(escaped) {
        Err(escaped) => _ = escaped.print(),
        Ok(_) => terminal::note(format_args!("error: {}", usage.kind())),
    }
}

fn play_or_film() -> Result<()> {
    match play::play(&play::Args::default()) {
        Err(error) if error.is::<NoDisplay>() => {
            terminal::note(
                "There is no display for a window, so this runs the tour of the built-in level instead.",
            );
            // Nobody named this file, so it must not replace one.
            let numbered = (2u32..).map(|number| format!("pixelstep-tour-{number}.gif"));
            let mut names = std::iter::once("pixelstep-tour.gif".to_owned()).chain(numbered);
            let gif = names.find(|name| Path::new(name).symlink_metadata().is_err());
            run::run(&run::Args {
                gif: gif.map(Into::into),
                ..Default::default()
            })
        }
        outcome => outcome,
    }
}
