//! The controller does what its settings say.

mod basics;
mod belts;
mod calls;
mod crouch;
mod dash;
mod downs;
mod jumps;
mod ladders;
mod lifts;
mod player;
mod settings;
mod top_down;
mod walls;
