//! `pixelstep reach`

mod findings;
mod goals;
mod guesses;
mod keys;
mod picture;
mod report;

use std::io::Write;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use clap::value_parser;
use pixelstep::Input;
use pixelstep_reach::{Budget, Reach};
use pixelstep_sandbox::{Action, Buttons, Inputs, Sandbox, TICKS_PER_SECOND};

use self::findings::Findings;
use self::goals::{Goal, Wanted};
use self::guesses::Guess;
use crate::args::Setup;
use crate::film::Film;
use crate::output::{Claims, Output};
use crate::progress::Progress;
use crate::terminal::{self, counted};

const MILLION: u64 = 1_000_000;

#[derive(clap::Args)]
#[command(mut_arg("path", |level| level.required(true).help("A Tiled map or world, an LDtk or GameMaker project, a PNG mask or a text map")))]
pub(crate) struct Args {
    /// A pixel for the hero to cover, or a selector of things to touch. Repeat it for more [default: all that is named like an exit, a door or a pickup]
    #[arg(long, value_name = "X,Y|SEL", allow_hyphen_values = true)]
    goal: Vec<Wanted>,
    /// Write the first goal's route as an inputs file, for run --inputs
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
    /// Write an animation of the first goal's route
    #[arg(long, value_name = "FILE")]
    gif: Option<PathBuf>,
    /// Draw the level, with the ground that was and was not reached, the routes and the traps
    #[arg(long, value_name = "FILE")]
    png: Option<PathBuf>,
    /// Print one JSON object instead of the report
    #[arg(long)]
    json: bool,
    /// Exit with status 1 if a goal has no route, there is a trap, or the budget runs out
    #[arg(long)]
    strict: bool,
    /// Give up after playing this many million ticks
    #[arg(long, value_name = "N", default_value_t = Budget::default().ticks() / MILLION, value_parser = value_parser!(u64).range(1..=MILLION))]
    budget: u64,
    /// Give up before taking more than this many megabytes
    #[arg(long, value_name = "N", default_value_t = Budget::default().megabytes(), value_parser = value_parser!(u32).range(1..))]
    memory: u32,
    #[command(flatten)]
    setup: Setup,
}

pub(crate) fn reach(args: &Args) -> Result<()> {
    let (loaded, name) = (args.setup.load()?, args.setup.name());
    let goals = goals::find(&args.goal, &args.setup, &loaded)?;
    let mut claims = Claims::new(&loaded.files);
    let record = claims.output(args.record.as_ref())?;
    let gif = claims.output(args.gif.as_ref())?;
    let png = claims.output(args.png.as_ref())?;
    let wants_route = record.is_some() || gif.is_some();
    ensure!(
        !(wants_route && goals.is_empty()),
        "{name}: there is no goal to make a route to; {}",
        goals::advice(&loaded.level)
    );
    loaded.explain();

    let sandbox = &loaded.sandbox;
    let reach = search(args, sandbox, &goals).with_context(|| name.clone())?;
    let findings = Findings::new(&reach, sandbox, goals, !args.goal.is_empty());
    let guesses = Guess::all(&args.setup, &loaded)?;
    if let Some(mut png) = png {
        let map = picture::draw(&loaded.level, sandbox, &reach, &findings);
        map.with_context(|| name.clone())?.write(&mut png)?;
        png.commit()?;
    }
    match findings.goals.first().and_then(|goal| goal.route(&reach)) {
        Some(route) => write_route(&route, sandbox, record, gif)?,
        None if wants_route => {
            terminal::note("no route was found to the first goal, so none was written")
        }
        None => {}
    }

    terminal::print(if args.json {
        vec![report::json(&loaded, &guesses, &findings).to_string()]
    } else {
        report::lines(&name, &loaded, &guesses, &findings)
    })?;
    ensure!(
        !args.strict || findings.count() == 0,
        "{name}: {}, and --strict allows none",
        counted(findings.count(), "finding")
    );
    Ok(())
}

fn search(args: &Args, sandbox: &Sandbox, goals: &[Goal]) -> Result<Reach> {
    let budget = Budget::default()
        .with_ticks(args.budget * MILLION)
        .with_megabytes(args.memory);
    let mut search = sandbox.search()?.with_budget(budget);
    for goal in goals {
        for &pixel in &goal.pixels {
            search = if goal.is_exit {
                search.with_exit(pixel)
            } else {
                search.with_goal(pixel)
            };
        }
    }
    let mut progress = Progress::new(1000, "searching, {percent}%")?;
    let mut exploration = search.start()?;
    while exploration.step() {
        progress.show((exploration.progress() * 1000.0) as u64);
    }
    Ok(exploration.finish())
}

fn write_route(
    route: &[Input],
    sandbox: &Sandbox,
    record: Option<Output>,
    gif: Option<Output>,
) -> Result<()> {
    if let Some(mut record) = record {
        let mut inputs = Inputs::default();
        route
            .iter()
            .for_each(|&input| inputs.push(Action::Tick(input.into())));
        write!(record, "{inputs}")?;
        record.commit()?;
    }
    if let Some(gif) = gif {
        let mut sandbox = sandbox.clone();
        let mut film = Film::new(gif, &sandbox)?;
        let mut progress = Progress::new(route.len() as u64, "filming, {eta} left")?;
        // It goes on for a moment, so that the arrival can be seen before the film loops.
        let rest = std::iter::repeat_n(Buttons::default(), TICKS_PER_SECOND as usize / 2);
        for buttons in route.iter().map(|&input| input.into()).chain(rest) {
            sandbox.step(buttons)?;
            film.shoot(&sandbox)?;
            progress.show(sandbox.ticks());
        }
        drop(progress);
        film.finish()?.commit()?;
    }
    Ok(())
}
