//! The plugin in a real, headless `App`.

mod bad_values;
mod colliders;
mod game;
#[cfg(feature = "image")]
mod images;
mod levels;
mod messages;
mod moves;
mod queries;
mod transforms;
