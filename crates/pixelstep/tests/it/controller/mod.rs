//! The controller does what its settings say.

mod basics;
mod belts;
mod calls;
mod crouch;
mod dash;
mod downs;
mod jumps;
mod ladders;
mod player;
mod settings;
mod walls;
