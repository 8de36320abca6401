//! The playable level behind the `pixelstep` program and the browser playground.
//!
//! This crate is internal: any release may change any of it. It does no I/O. A front end makes a
//! [`Sandbox`] and a [`View`] of it, calls [`Sandbox::step`] and [`View::follow`] 60 times a
//! second, and shows the [`Canvas`] that [`View::draw`] returns.
#![forbid(unsafe_code)]
#![doc(hidden)]

mod autopilot;
mod draw;
mod extras;
mod inputs;
mod marker;
mod material;
mod rides;
mod sandbox;
mod search;
mod setup;
pub mod showcase;

pub use autopilot::Autopilot;
pub use draw::{Camera, Canvas, Hud, Ink, View};
pub use inputs::{Action, Buttons, Inputs, InputsError};
pub use marker::Marker;
pub use material::Material;
pub use sandbox::Sandbox;

/// How many times a second a front end steps the sandbox.
pub const TICKS_PER_SECOND: u32 = 60;
