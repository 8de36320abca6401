//! Arguments that come as numbers, and errors that go back as text.

use pixelstep::{Error as Refusal, Id, Kind, Point, Side};
use pixelstep_bindings::{id_from_number, known_id_to_number};
use wasm_bindgen::{JsError, JsValue};

/// These come and go as their indices, in the order of their enums. `names.ts` has the same lists.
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

/// JavaScript's own `Error`, ready to be thrown. As one word, it costs each `?` little code.
pub struct Error(JsValue);

impl Error {
    #[inline(never)]
    pub(crate) fn new(message: &str) -> Self {
        Self(JsError::new(message).into())
    }
}

impl From<Error> for JsValue {
    fn from(error: Error) -> Self {
        error.0
    }
}

impl From<pixelstep_bindings::Error> for Error {
    fn from(error: pixelstep_bindings::Error) -> Self {
        Self::new(&error.to_string())
    }
}

impl From<Refusal> for Error {
    /// An id is written as the number that the game has.
    fn from(error: Refusal) -> Self {
        let message = error.to_string();
        let (Refusal::StaleId(id)
        | Refusal::WrongKind { id, .. }
        | Refusal::Blocked(id)
        | Refusal::AttachedToItself(id)) = error
        else {
            return Self::new(&message);
        };
        let (name, number) = (format!("{id:?}"), known_id_to_number(Some(id)));
        let with_number = (0..message.len()).find_map(|at| {
            let (before, rest) = message.split_at_checked(at)?;
            let after = rest.strip_prefix(&name)?;
            Some(format!("{before}collider {number}{after}"))
        });
        Self::new(&with_number.unwrap_or(message))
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
