//! pixelstep as WebAssembly. Only the TypeScript in `src` calls it.
//!
//! That checks each argument's type and range first, since WebAssembly would coerce it. Results go
//! back as a row of numbers, from which it makes plain objects: see `reply.rs`.

mod controller;
#[cfg(feature = "levels")]
mod levels;
mod moves;
mod queries;
mod reply;
mod settings;
mod shape;
mod values;
mod world;
