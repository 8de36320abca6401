//! The guarantees, in random worlds. Runs are seeded; `PROPTEST_CASES` and `PROPTEST_RNG_SEED`
//! make them longer or different. `--nocapture` shows what each one tried, and how often.

mod bad_calls;
mod blob;
mod controller;
mod copies;
mod game;
mod ghosts;
mod guarantees;
mod oracle;
mod pieces;
mod ramps;
mod riding;
mod script;
mod shapes;
mod stage;
mod tally;
mod unstick;

use proptest::test_runner::{Config, RngSeed};

fn config() -> Config {
    let config = Config {
        failure_persistence: None,
        ..Config::default()
    };
    let rng_seed = if config.rng_seed == RngSeed::Random {
        RngSeed::Fixed(1)
    } else {
        config.rng_seed
    };
    Config { rng_seed, ..config }
}
