//! Plays one level once, for a profiler, and prints the number of moves and the last checksum.

use std::error::Error;
use std::path::Path;

use pixelstep_benches::{Extra, HEROES, Loaded, Players, TICKS};

const USAGE: &str = "usage: heroes move_body|quiet|rules|coins|lifts|crates|digging|busy [LEVEL]";

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let game = arguments.first().ok_or(USAGE)?;
    let with_controller = game != "move_body";
    let extras = Extra::of_game(if with_controller { game } else { "quiet" }).ok_or(USAGE)?;
    let loaded = Loaded::new(arguments.get(1).map(Path::new)).map_err(|e| e.to_string())?;
    let mut loaded = loaded.with(extras)?;
    let mut players = Players::default();
    for tick in 0..TICKS {
        loaded.extras.play_tick(&mut loaded.world, tick);
        if with_controller {
            players.play_tick(|hero, wish| loaded.update(hero, wish).blocked_x.is_some());
        } else {
            players.play_tick(|hero, wish| loaded.move_body(hero, wish).blocked_x.is_some());
        }
    }
    println!("{} {:016x}", HEROES * TICKS, loaded.world.checksum());
    Ok(())
}
