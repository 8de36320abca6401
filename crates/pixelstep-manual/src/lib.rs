//! Keeps the manual true. Its Rust blocks and the examples are this crate's doctests, and its
//! pictures of the rules are drawn here by running the library.

mod pictures;
mod scene;
mod svg;

pub use pictures::{Picture, pictures};

#[cfg(doctest)]
include!(concat!(env!("OUT_DIR"), "/doctests.rs"));
