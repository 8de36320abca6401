//! The sandbox, as its front ends use it.

mod drawing;
mod far_side;
mod inputs;
mod materials;
mod playing;
mod settings;
mod tour;

use pixelstep_levels::Level;
use pixelstep_sandbox::{Hero, Inputs, Sandbox};

fn sandbox(map: &str) -> Sandbox {
    let level = Level::from_text(map).unwrap();
    Sandbox::new(&level, Hero::for_level(&level)).unwrap()
}

/// Plays the lines of an inputs file.
fn play(sandbox: &mut Sandbox, lines: &str) {
    let inputs: Inputs = format!("pixelstep inputs 1\n{lines}").parse().unwrap();
    inputs
        .into_actions()
        .for_each(|action| sandbox.apply(action).unwrap());
}
