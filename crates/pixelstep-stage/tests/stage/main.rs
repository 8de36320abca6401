//! The stage, as a game uses it.

mod abilities;
mod heroes;
mod keys;
mod map;
mod roles;
mod rooms;
mod saves;
mod settings;

use pixelstep::Input;
use pixelstep_stage::{Event, EventKind, Settings, Stage};

fn settings(tables: &str) -> Settings {
    format!("version = 1\n{tables}").parse().unwrap()
}

/// Holds buttons such as `right jump` for hero 0, and returns all the events.
fn play(stage: &mut Stage, ticks: u32, buttons: &str) -> Vec<Event> {
    let has = |button| buttons.contains(button);
    let input = (Input::default()
        .with_left(has("left"))
        .with_right(has("right")))
    .with_up(has("up"))
    .with_down(has("down"))
    .with_jump(has("jump"));
    (0..ticks)
        .flat_map(|_| stage.tick(&[input]).unwrap())
        .collect()
}

fn kinds(events: &[Event]) -> Vec<EventKind> {
    events.iter().map(|event| event.kind).collect()
}

fn count(events: &[Event], kind: EventKind) -> usize {
    events.iter().filter(|event| event.kind == kind).count()
}

fn feet(stage: &Stage) -> (i32, i32) {
    let feet = stage.hero(0).unwrap().position();
    (feet.x, feet.y)
}
