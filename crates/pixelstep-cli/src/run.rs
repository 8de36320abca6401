//! `pixelstep run`

use std::io::Write;
use std::path::PathBuf;

use anyhow::{Context, Result};
use pixelstep_sandbox::{Action, Autopilot, Buttons, Inputs, Sandbox, TICKS_PER_SECOND, showcase};

use crate::args::Setup;
use crate::film::Film;
use crate::output::Claims;
use crate::progress::Progress;
use crate::{input, terminal};

const AUTOPILOT_TICKS: u64 = 20 * TICKS_PER_SECOND as u64;
const MAX_INPUTS_MIB: u64 = 16;

#[derive(clap::Args, Default)]
pub(crate) struct Args {
    /// Play these recorded inputs [default: the tour of the built-in level; in any other, the hero explores]
    #[arg(long, value_name = "FILE")]
    pub(crate) inputs: Option<PathBuf>,
    /// Run for this many ticks, 60 to the second [default: as long as the inputs, or else 1200]
    #[arg(long, value_name = "N")]
    pub(crate) ticks: Option<u32>,
    /// Write an animation
    #[arg(long, value_name = "FILE")]
    pub(crate) gif: Option<PathBuf>,
    /// Write the state after each tick, as CSV
    #[arg(long, value_name = "FILE")]
    pub(crate) trace: Option<PathBuf>,
    #[command(flatten)]
    pub(crate) setup: Setup,
}

pub(crate) fn run(args: &Args) -> Result<()> {
    let loaded = args.setup.load()?;
    let inputs = match &args.inputs {
        Some(path) => Some(input::read(path, "inputs", MAX_INPUTS_MIB)?),
        None => args.setup.path.is_none().then(showcase::tour),
    };
    let mut claims = Claims::new(loaded.files.iter().chain(&args.inputs));
    let (gif, mut trace) = (
        claims.output(args.gif.as_ref())?,
        claims.output(args.trace.as_ref())?,
    );
    loaded.explain();

    let mut sandbox = loaded.sandbox;
    let mut film = gif.map(|gif| Film::new(gif, &sandbox)).transpose()?;
    if let Some(trace) = &mut trace {
        writeln!(trace, "{}", state(&sandbox).map(|(name, _)| name).join(","))?;
    }
    let ticks = args
        .ticks
        .map(u64::from)
        .or(inputs.as_ref().map(Inputs::ticks))
        .unwrap_or(AUTOPILOT_TICKS);
    let mut autopilot = inputs.is_none().then(Autopilot::default);
    let mut actions = inputs.unwrap_or_default().into_actions();
    let mut progress = Progress::new(ticks, "tick {pos} of {len}, {eta} left")?;
    while sandbox.ticks() < ticks {
        let action = match &mut autopilot {
            Some(autopilot) => autopilot.buttons(&sandbox).map(Action::Tick),
            None => Ok(actions.next().unwrap_or(Action::Tick(Buttons::default()))),
        };
        let action = action.and_then(|action| sandbox.apply(action).map(|_| action));
        if let Action::Tick(_) =
            action.with_context(|| format!("{}: tick {}", args.setup.name(), sandbox.ticks()))?
        {
            if let Some(film) = &mut film {
                film.shoot(&sandbox)?;
            }
            if let Some(trace) = &mut trace {
                writeln!(
                    trace,
                    "{}",
                    state(&sandbox).map(|(_, value)| value).join(",")
                )?;
                if trace.is_closed_stdout() && film.is_none() {
                    return Ok(());
                }
            }
            progress.show(sandbox.ticks());
        }
    }
    drop(progress);
    // What was recorded after the last tick, such as a change of rules, is part of the end state.
    if args.ticks.is_none() {
        actions.try_for_each(|action| sandbox.apply(action).map(drop))?;
    }

    for output in film.map(Film::finish).transpose()?.into_iter().chain(trace) {
        output.commit()?;
    }
    print_state(&sandbox)
}

pub(crate) fn print_state(sandbox: &Sandbox) -> Result<()> {
    terminal::print(state(sandbox).map(|(name, value)| format!("{name}: {value}")))
}

/// The end state's lines, and the trace's columns.
fn state(sandbox: &Sandbox) -> [(&'static str, String); 10] {
    let (moved, controller) = (sandbox.moved(), sandbox.controller());
    let floor = moved
        .floor
        .map_or("none", |floor| sandbox.material(floor).name());
    [
        ("tick", sandbox.ticks().to_string()),
        ("x", moved.position.x.to_string()),
        ("y", moved.position.y.to_string()),
        ("vx", format!("{:.3}", controller.velocity().x())),
        ("vy", format!("{:.3}", controller.velocity().y())),
        ("stance", sandbox.stance_name().into()),
        ("floor", floor.into()),
        ("coins", sandbox.coins().0.to_string()),
        ("deaths", sandbox.deaths().to_string()),
        ("checksum", format!("{:016x}", sandbox.checksum())),
    ]
}
