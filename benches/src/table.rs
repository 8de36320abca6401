//! Runs the races, and prints the table of moves.

use crate::races::Entrant;
use crate::workload::Run;

const ROUNDS: usize = 5;

pub fn print(entrants: &[Entrant]) {
    // Taking turns spreads the machine's moods over everyone.
    let mut runs: Vec<Run> = entrants.iter().map(|entrant| (entrant.play)()).collect();
    for round in 2..=ROUNDS {
        eprintln!("round {round} of {ROUNDS}");
        runs.iter_mut()
            .zip(entrants)
            .for_each(|(run, entrant)| run.keep_best_ticks(&(entrant.play)()));
    }
    let run_of = |name: &str| {
        &runs[entrants
            .iter()
            .position(|entrant| entrant.name == name)
            .unwrap()]
    };

    println!(
        "| Scene | Contender | ns a move | Times pixelstep | Mean distance, px | On the ground |\n|---|---|--:|--:|--:|--:|"
    );
    for (entrant, run) in entrants.iter().zip(&runs) {
        let ours = entrant.against.as_deref().map_or(run, run_of);
        let must_agree = ["classic ", "turned ", "threads"]
            .iter()
            .any(|scene| entrant.scene().starts_with(scene));
        assert!(
            !must_agree || run.end == ours.end,
            "{} did not end in the same places as pixelstep",
            entrant.name
        );
        let time = run.nanoseconds_per_move();
        println!(
            "| {} | {time:.0} | {:.2} | {:.0} | {:.0}% |",
            entrant.name.replace('/', " | "),
            time / ours.nanoseconds_per_move(),
            run.distance,
            100.0 * run.on_ground
        );
    }

    // Rapier counts at its better set-up in each level.
    for kind in [", busy", ", quiet", ", bare moves"] {
        let mut scenes: Vec<&str> = entrants.iter().map(Entrant::scene).collect();
        scenes.retain(|scene| scene.ends_with(kind));
        scenes.dedup();
        let mean = |contender: &str| {
            let logs = scenes.iter().map(|scene| {
                let prefix = format!("{scene}/{contender}");
                let rows = entrants
                    .iter()
                    .zip(&runs)
                    .filter(|(entrant, _)| entrant.name.starts_with(&prefix));
                rows.map(|(_, run)| run.nanoseconds_per_move().ln())
                    .reduce(f64::min)
            });
            Some((logs.sum::<Option<f64>>()? / scenes.len() as f64).exp())
        };
        for contender in ["pixelstep", "packed loop, in strips", "Rapier"] {
            if let (2.., Some(time), Some(ours)) =
                (scenes.len(), mean(contender), mean("pixelstep"))
            {
                println!(
                    "| geometric mean{kind} | {contender} | {time:.0} | {:.2} | | |",
                    time / ours
                );
            }
        }
    }
}
