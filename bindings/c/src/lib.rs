//! pixelstep's C API. `include/pixelstep.h` is generated from this crate, comments and all.
//!
//! The C# and Lua skins are generated from the same signatures: `generate/src/api.rs` has the
//! conventions. They take only a comment's first paragraph, so what is true of C alone goes later.
//!
//! Handles are numbers in a table and are never followed, so `unsafe` is left with three jobs:
//! reading a C string, an array or an enum (all in `call`), and `no_mangle`, for which every name
//! has the prefix `pxs_`.

#![expect(non_camel_case_types, reason = "these are the header's names")]
#![expect(
    clippy::missing_safety_doc,
    reason = "the header's first comment has the one contract for all pointers"
)]
#![warn(clippy::undocumented_unsafe_blocks)]

// The header has the calls in this order, which the empty lines keep from being sorted.
pub mod call;
pub mod handle;
mod met;
pub mod status;
pub mod values;

pub mod shape;
pub mod world;

pub mod colliders;
pub mod moves;
pub mod queries;

pub mod controller;
pub mod settings;

pub mod files;
pub mod stage;

pub mod heroes;
pub mod rooms;

pub mod search;

pub mod reach;

pub mod navigation;
