//! From a format's labelled layers to a level: what collides, why, and what is only a guess.

mod beside;
mod build;
mod context;
mod doubts;
mod evidence;
pub(crate) mod labels;
mod landmarks;
mod layers;
pub(crate) mod names;
mod objects;
pub(crate) mod options;
mod painter;
mod picker;
mod piece;
mod ranking;
mod report;
mod rules;
pub(crate) mod scene;
pub(crate) mod selector;
mod spawn;
mod subject;
mod surface;
mod unused;
mod words;

pub(crate) use self::build::build;
pub(crate) use self::context::Context;
pub(crate) use self::ranking::art_beside_values;
