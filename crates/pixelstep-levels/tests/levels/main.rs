//! Loads levels through the public API.

mod bad_input;
mod corpus;
mod drawn;
mod editors;
mod gamemaker;
mod guesses;
mod ldtk;
mod mask;
mod options;
mod platforms;
mod rules;
mod support;
mod text;
mod tiled;
mod types;
mod worlds;
