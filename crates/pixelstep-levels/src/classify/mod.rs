//! From a format's labelled layers to a level: what collides, why, and what is only a guess.
//!
//! Each group of files uses only itself and those before it, and no two files use each other.

// What designers write.
pub(crate) mod labels;
pub(crate) mod names;
mod words;

// What users ask for.
mod context;
pub(crate) mod options;
pub(crate) mod selector;

// What a format makes, and what there is to say about it.
pub(crate) mod advice;
mod evidence;
mod landmarks;
mod layers;
mod matches;
mod objects;
pub(crate) mod scene;
mod spawn;
mod subject;

// The default rules.
mod beside;
mod ranking;
mod rules;

// Giving roles, painting, and accounting for it.
mod build;
mod doubts;
mod painter;
mod picker;
mod piece;
mod report;
mod surface;
mod unused;

pub(crate) use self::build::build;
pub(crate) use self::context::Context;
pub(crate) use self::matches::Matches;
pub(crate) use self::ranking::art_beside_values;
