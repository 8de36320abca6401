//! Prints pixelstep's speed beside its peers', as Markdown.
//!
//! With an argument, it plays once each entrant whose name ends with it, for a profiler.

mod costs;
mod level;
mod movers;
mod races;
mod workload;

use workload::Run;

const ROUNDS: usize = 7;

fn main() {
    let mut entrants = races::entrants();
    if let Some(ending) = std::env::args().nth(1) {
        entrants.retain(|entrant| entrant.name.ends_with(&ending));
        for entrant in entrants {
            println!(
                "{}: {:.0} ns",
                entrant.name,
                (entrant.play)().nanoseconds_per_move()
            );
        }
        return;
    }

    // Taking turns spreads the machine's moods over everyone.
    let mut runs: Vec<Run> = entrants.iter().map(|entrant| (entrant.play)()).collect();
    for round in 2..=ROUNDS {
        eprintln!("round {round} of {ROUNDS}");
        runs.iter_mut()
            .zip(&entrants)
            .for_each(|(run, entrant)| run.keep_best_ticks(&(entrant.play)()));
    }
    let run_of = |name: &str| {
        &runs[entrants
            .iter()
            .position(|entrant| entrant.name == name)
            .unwrap()]
    };
    for scene in ["classic hills", "classic fast"] {
        let [ours, rows, strips] = ["pixelstep", "packed loop", "packed loop, in strips"]
            .map(|contender| &run_of(&format!("{scene}/{contender}")).end);
        assert!(
            ours == rows && ours == strips,
            "in {scene}, pixelstep and the packed loop ended in different places"
        );
    }

    println!(
        "| Scene | Contender | ns a move | Times pixelstep | Mean distance, px | On the ground |\n|---|---|--:|--:|--:|--:|"
    );
    for (entrant, run) in entrants.iter().zip(&runs) {
        let time = run.nanoseconds_per_move();
        let ratio = entrant
            .against
            .map_or(1.0, |other| time / run_of(other).nanoseconds_per_move());
        let name = entrant.name.replace('/', " | ");
        println!(
            "| {name} | {time:.0} | {ratio:.2} | {:.0} | {:.0}% |",
            run.distance,
            100.0 * run.on_ground
        );
    }
    println!();
    costs::print();
}
