//! Arguments that come as numbers, and errors that go back as text.

use pixelstep::{Error as Refusal, Id, Kind, Point, Side};
use pixelstep_bindings::{id_from_number, known_id_to_number};
use wasm_bindgen::{JsError, JsValue};

/// These come and go as their indices. `names.ts` has the same lists.
pub(crate) const SIDES: [Side; 4] = [Side::Left, Side::Right, Side::Top, Side::Bottom];
pub(crate) const KINDS: [Kind; 6] = [
    Kind::Solid,
    Kind::OneWay,
    Kind::Sensor,
    Kind::Body,
    Kind::SolidBody,
    Kind::PushableBody,
];

pub(crate) type Result<T = ()> = std::result::Result<T, Error>;

/// It is thrown as an `Error` with this message.
pub struct Error(pub(crate) String);

impl From<Error> for JsValue {
    fn from(error: Error) -> Self {
        JsError::new(&error.0).into()
    }
}

impl From<pixelstep_bindings::Error> for Error {
    fn from(error: pixelstep_bindings::Error) -> Self {
        Self(error.to_string())
    }
}

impl From<Refusal> for Error {
    /// An id is written as the number that the game has.
    fn from(error: Refusal) -> Self {
        let message = error.to_string();
        match error {
            Refusal::StaleId(id)
            | Refusal::WrongKind { id, .. }
            | Refusal::Blocked(id)
            | Refusal::AttachedToItself(id) => {
                let name = format!("collider {}", known_id_to_number(Some(id)));
                Self(message.replace(&format!("{id:?}"), &name))
            }
            _ => Self(message),
        }
    }
}

pub(crate) fn id(number: f64) -> Result<Id> {
    Ok(id_from_number(number as u64)?)
}

/// From `x, y, x, y...`.
pub(crate) fn points(numbers: &[i32]) -> Vec<Point> {
    let (pairs, _) = numbers.as_chunks::<2>();
    pairs.iter().map(|&pair| pair.into()).collect()
}
