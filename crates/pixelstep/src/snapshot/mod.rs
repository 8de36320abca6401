//! Saving and loading with serde.
//!
//! The types here *are* the saved format, and stay apart from the private layout so that it can
//! change. They must never be edited: a new format is a new variant of the `Saved` enums, with a
//! conversion from the old one. Loading verifies the stored checksum, which holds for old versions
//! because a setting adds nothing to a checksum until it is used.

mod collider;
mod controller;
mod settings;
mod shape;
mod world;

use core::{fmt, num::NonZeroU32};

use serde::{Deserialize, Deserializer, Serialize};

use crate::Id;

/// Declares a saved enum with the variants that a live one has today, and converts between them.
/// A new live variant then fails to compile, rather than change the format.
macro_rules! saved_enum {
    ($saved:ident for $live:ident: $($variant:ident),*) => {
        #[derive(Clone, Copy, serde::Serialize, serde::Deserialize)]
        enum $saved { $($variant),* }

        impl From<$saved> for $live {
            fn from(saved: $saved) -> Self {
                match saved { $($saved::$variant => Self::$variant),* }
            }
        }

        impl From<$live> for $saved {
            fn from(live: $live) -> Self {
                match live { $($live::$variant => Self::$variant),* }
            }
        }
    };
}
use saved_enum;

#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(rename = "Id")]
struct IdV1 {
    slot: u32,
    generation: NonZeroU32,
}

impl From<Id> for IdV1 {
    fn from(Id { slot, generation }: Id) -> Self {
        Self { slot, generation }
    }
}

impl From<IdV1> for Id {
    fn from(IdV1 { slot, generation }: IdV1) -> Self {
        Self { slot, generation }
    }
}

/// Reads a large part in a function of its own. Inlined, the parts make one that is far larger than
/// their sum.
#[inline(never)]
fn apart<'de, T: Deserialize<'de>, D: Deserializer<'de>>(deserializer: D) -> Result<T, D::Error> {
    T::deserialize(deserializer)
}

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
