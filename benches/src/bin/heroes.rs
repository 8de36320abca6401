//! Plays one level once, for a profiler, and prints the number of moves and the last checksum.

use std::error::Error;
use std::path::Path;

use pixelstep_benches::{HEROES, Loaded, Players, TICKS};

const USAGE: &str = "usage: heroes move_body|controller [LEVEL]";

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let with_controller = match arguments.first().map(String::as_str) {
        Some("move_body") => false,
        Some("controller") => true,
        _ => return Err(USAGE.into()),
    };
    let mut loaded = Loaded::new(arguments.get(1).map(Path::new)).map_err(|e| e.to_string())?;
    let mut players = Players::default();
    for _ in 0..TICKS {
        if with_controller {
            players.play_tick(|hero, wish| loaded.update(hero, wish).blocked_x.is_some());
        } else {
            players.play_tick(|hero, wish| loaded.move_body(hero, wish).blocked_x.is_some());
        }
    }
    println!("{} {:016x}", HEROES * TICKS, loaded.world.checksum());
    Ok(())
}
