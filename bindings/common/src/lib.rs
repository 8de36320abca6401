//! What pixelstep's bindings to other languages share, so that each only converts values.

mod events;
mod save;
mod settings;

use std::fmt;

use pixelstep::{Id, Shape};

pub use events::{Event, events};
pub use save::{Saved, load, save};
pub use serde_json::Value;
pub use settings::{named, settings, with_setting, without_setting};

/// Why a call was refused, in words for the host's own kind of error.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error(String);

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for Error {}

impl Error {
    fn new(cause: impl fmt::Display) -> Self {
        Self(cause.to_string())
    }
}

/// The pixels that are at least half opaque. `alpha` has one byte for each, in reading order.
pub fn shape_from_alpha(width: u32, height: u32, alpha: &[u8]) -> Result<Shape, Error> {
    if alpha.len() as u64 != u64::from(width) * u64::from(height) {
        let given = alpha.len();
        return Err(Error(format!(
            "{given} bytes are not {width}x{height} pixels"
        )));
    }
    let is_opaque = |x, y| alpha[y as usize * width as usize + x as usize] >= 128;
    Shape::from_fn(width, height, is_opaque).map_err(Error::new)
}

/// An id's place in its world takes this many of a number's 53 bits, and its age the rest.
const SLOT_BITS: u32 = 22;

/// An id as a number that a double holds exactly, and that is never 0. It fails in a world of more
/// than four million colliders, or once one place has been reused two billion times.
pub fn id_to_number(id: Id) -> Result<u64, Error> {
    let (generation, slot) = (id.to_bits() >> 32, id.to_bits() & u64::from(u32::MAX));
    (slot >> SLOT_BITS == 0 && generation >> (53 - SLOT_BITS) == 0)
        .then_some(known_id_to_number(Some(id)))
        .ok_or_else(|| Error::new("this world has run out of ids"))
}

/// As [`id_to_number`] without the check, for an id that has passed it. None is 0.
#[inline]
pub fn known_id_to_number(id: Option<Id>) -> u64 {
    id.map_or(0, |id| {
        id.to_bits() >> 32 << SLOT_BITS | id.to_bits() & u64::from(u32::MAX)
    })
}

/// The reverse of [`id_to_number`].
#[inline]
pub fn id_from_number(number: u64) -> Result<Id, Error> {
    let (generation, slot) = (number >> SLOT_BITS, number % (1 << SLOT_BITS));
    (Id::from_bits(generation << 32 | slot).filter(|_| number >> 53 == 0))
        .ok_or_else(|| not_an_id(number))
}

#[cold]
fn not_an_id(number: u64) -> Error {
    Error(format!("{number} is not an id"))
}
