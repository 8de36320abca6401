//! The same calls give the same results: on every processor, in a clone, and after a save and load.
//!
//! CI also runs these in a release build, on aarch64 and on wasm32.

mod acrobatics;
mod checksum;
#[path = "../../examples/rollback/game.rs"]
mod game;
mod mechanics;
#[cfg(not(target_family = "wasm"))]
#[path = "../../examples/rollback/netcode.rs"]
mod netcode;
mod replay;
#[cfg(not(target_family = "wasm"))]
mod rollback;
#[cfg(feature = "serde")]
mod snapshot;
#[cfg(feature = "serde")]
mod version_2;
