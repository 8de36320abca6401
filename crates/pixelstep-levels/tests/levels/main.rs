//! Loads levels through the public API.

mod bad_input;
mod corpus;
mod ldtk;
mod mask;
mod platforms;
mod rules;
mod support;
mod text;
mod tiled;
