//! GameMaker projects.

mod bad_input;
mod corpus;
mod game;
mod masks;
mod rooms;
mod rules;
mod tiles;
