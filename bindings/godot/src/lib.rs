//! pixelstep as a GDExtension. `docs/godot.md` is its manual.
//!
//! The classes are in `nodes`, and their doc comments are Godot's class reference. They work through
//! a `space`, which keeps a `mirror` of the scene in the core's world.

mod clock;
mod incline;
mod mirror;
mod nodes;
mod outline;
mod overlay;
mod raster;
mod report;
mod slide;
mod space;
mod touch;
mod watch;

use godot::prelude::*;

struct Pixelstep;

#[gdextension]
unsafe impl ExtensionLibrary for Pixelstep {}
