//! `pixelstep check`

mod findings;
mod mask;
mod picture;
mod report;

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};

use self::report::Report;
use crate::args::{Loaded, Setup};
use crate::output::Claims;
use crate::terminal::{self, counted};

#[derive(clap::Args)]
#[command(mut_arg("path", |level| level.required(true).help("A Tiled map or world, an LDtk or GameMaker project, a PNG mask or a text map")))]
pub(crate) struct Args {
    /// Draw the level, with its surfaces, sensors and objects, and the findings
    #[arg(long, value_name = "FILE")]
    png: Option<PathBuf>,
    /// Write a PNG of solid_bounds in which exactly the solid pixels are opaque
    #[arg(long, value_name = "FILE")]
    mask: Option<PathBuf>,
    /// Print one JSON object instead of the report
    #[arg(long)]
    json: bool,
    /// Exit with status 1 if there is any warning
    #[arg(long)]
    strict: bool,
    #[command(flatten)]
    setup: Setup,
}

pub(crate) fn check(args: &Args) -> Result<()> {
    let Loaded {
        level,
        sandbox,
        files,
    } = &args.setup.load()?;
    let name = args.setup.name();
    let mut claims = Claims::new(files);
    let (mut png, mut mask) = (
        claims.output(args.png.as_ref())?,
        claims.output(args.mask.as_ref())?,
    );
    if let Some(mask) = &mut mask {
        mask::write(mask, level.solid()).with_context(|| name.clone())?;
    }
    let findings = findings::find(level, sandbox).with_context(|| name.clone())?;
    if let Some(png) = &mut png {
        let map = picture::draw(level, sandbox, &findings.listed);
        map.with_context(|| name.clone())?.write(png)?;
    }
    for output in png.into_iter().chain(mask) {
        output.commit()?;
    }

    let report = Report {
        name: &name,
        level,
        sandbox,
        findings: &findings,
    };
    terminal::print(if args.json {
        vec![serde_json::to_string(&report.json())?]
    } else {
        report.lines()
    })?;
    let warnings = report.warning_count();
    ensure!(
        !args.strict || warnings == 0,
        "{name}: {}, and --strict allows none",
        counted(warnings, "warning")
    );
    Ok(())
}
