//! The sandbox, as its front ends use it.

mod drawing;
mod far_side;
mod inputs;
mod materials;
mod playing;
mod tour;

use pixelstep_levels::Level;
use pixelstep_sandbox::{Inputs, Sandbox};
use pixelstep_stage::Settings;

fn sandbox(map: &str) -> Sandbox {
    let level = Level::from_text(map).unwrap();
    Sandbox::new(&level, &Settings::default()).unwrap()
}

/// Plays the lines of an inputs file.
fn play(sandbox: &mut Sandbox, lines: &str) {
    let inputs: Inputs = format!("pixelstep inputs 1\n{lines}").parse().unwrap();
    inputs
        .into_actions()
        .for_each(|action| drop(sandbox.apply(action).unwrap()));
}
