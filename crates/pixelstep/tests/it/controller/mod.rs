//! The controller does what its settings say.

mod basics;
mod belts;
mod calls;
mod crouch;
mod dash;
mod downs;
mod jumps;
mod ladders;
mod ledges;
mod lifts;
mod momentum;
mod player;
mod ropes;
mod settings;
mod top_down;
mod walls;
mod water;
