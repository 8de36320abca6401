//! Prints pixelstep's speed beside its peers', as Markdown.

mod costs;
mod figures;
mod growth;
mod level;
mod loaded;
mod movers;
mod races;
mod table;
mod threads;
mod workload;

use std::path::Path;
use std::process::ExitCode;

use pixelstep_benches::Loaded;
use races::Entrant;

const USAGE: &str = "\
usage: pixelstep-benches [ROW | --scene TEXT] [--levels FILE...]

  ROW               play once each row whose name ends with this, for a profiler
  --scene TEXT      race only in the scenes whose names have this in them; `costs` and `growth`
                    name the other two tables
  --levels FILE...  load these levels instead of our own";

fn main() -> ExitCode {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let arguments: Vec<&str> = arguments.iter().map(String::as_str).collect();
    let mut parts = arguments.splitn(2, |&argument| argument == "--levels");
    match run(
        parts.next().unwrap_or_default(),
        parts.next().unwrap_or_default(),
    ) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("{error}");
            ExitCode::FAILURE
        }
    }
}

fn run(choice: &[&str], levels: &[&str]) -> Result<(), Box<dyn std::error::Error>> {
    match *choice {
        [] => {
            table::print(&entrants(levels)?);
            println!();
            costs::print();
            println!();
            growth::print(growth::CASES.iter());
        }
        ["--scene", "costs"] => costs::print(),
        ["--scene", "growth"] => growth::print(growth::CASES.iter()),
        ["--scene", text] => {
            let mut entrants = entrants(levels)?;
            let chosen = entrants
                .iter()
                .filter(|entrant| entrant.scene().contains(text));
            let needed =
                chosen.flat_map(|entrant| [Some(entrant.name.clone()), entrant.against.clone()]);
            let needed: Vec<String> = needed.flatten().collect();
            entrants.retain(|entrant| needed.contains(&entrant.name));
            if entrants.is_empty() {
                return Err(format!("no scene's name has {text:?} in it").into());
            }
            table::print(&entrants);
        }
        [growth::PUSH_ROW, crates, kib] => {
            growth::push_row_on_a_thread(crates.parse()?, kib.parse()?)
        }
        [row] if !row.starts_with('-') => {
            let cases = growth::CASES.iter().filter(|case| case.name.ends_with(row));
            if cases.clone().next().is_some() {
                growth::print(cases);
                return Ok(());
            }
            let mut entrants = entrants(levels)?;
            entrants.retain(|entrant| entrant.name.ends_with(row));
            if entrants.is_empty() {
                return Err(format!("no row's name ends with {row:?}").into());
            }
            for Entrant { name, play, .. } in entrants {
                println!("{name}: {:.0} ns", play().nanoseconds_per_move());
            }
        }
        _ => return Err(USAGE.into()),
    }
    Ok(())
}

fn entrants(levels: &[&str]) -> Result<Vec<Entrant>, Box<dyn std::error::Error>> {
    let mut entrants = Vec::new();
    if levels.is_empty() {
        entrants.extend(loaded::entrants("level.txt", &Loaded::new(None)?));
    }
    for (index, path) in levels.iter().map(Path::new).enumerate() {
        let name = path.file_name().unwrap_or_default();
        if levels[..index]
            .iter()
            .any(|other| Path::new(other).file_name() == Some(name))
        {
            return Err(format!(
                "two levels are named {}, and rows go by name",
                name.display()
            )
            .into());
        }
        entrants.extend(loaded::entrants(
            &name.to_string_lossy(),
            &Loaded::new(Some(path))?,
        ));
    }
    entrants.extend(races::entrants());
    entrants.extend(threads::entrants());
    Ok(entrants)
}
