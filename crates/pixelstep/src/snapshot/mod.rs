//! Saving and loading with serde.
//!
//! The types here *are* the saved format, and stay apart from the private layout so that it can
//! change. They must never be edited: a new format is a new variant of the `Saved` enums, with a
//! conversion from the old one.

mod controller;
mod shape;
mod world;

use core::fmt;

/// Why well-formed data is not a snapshot.
struct Corrupt(&'static str);

impl fmt::Display for Corrupt {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "corrupt pixelstep snapshot: {}", self.0)
    }
}

impl From<crate::Error> for Corrupt {
    fn from(_: crate::Error) -> Self {
        Self("a size, position or velocity is past its limit")
    }
}

fn require(condition: bool, otherwise: &'static str) -> Result<(), Corrupt> {
    if condition {
        Ok(())
    } else {
        Err(Corrupt(otherwise))
    }
}

fn verify(stored: u64, computed: u64) -> Result<(), Corrupt> {
    // A fuzzer cannot guess checksums, and must get to use what it loads.
    require(
        stored == computed || cfg!(fuzzing),
        "its checksum does not match its contents",
    )
}
