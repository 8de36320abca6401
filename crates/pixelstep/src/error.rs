//! Why a call was refused.

use core::fmt;

use crate::{
    Filter, Id, Kind, MAX_BODY_SIZE, MAX_COORDINATE, MAX_ROPE_LENGTH, MAX_SHAPE_SIZE, MAX_SPEED,
    MAX_TURNED_SIZE,
};

/// Why a call was refused. A refused call changes nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
// With a tag of one byte, each `?` would copy the padding after it piece by piece.
#[repr(u32)]
pub enum Error {
    /// The collider was removed, or was never in this world.
    StaleId(Id),
    /// The call does not apply to this kind of collider.
    #[non_exhaustive]
    WrongKind {
        /// The collider.
        id: Id,
        /// What it is.
        kind: Kind,
    },
    /// The velocity was NaN or past [`MAX_SPEED`].
    InvalidVelocity,
    /// A position was, or would have become, NaN or past [`MAX_COORDINATE`].
    OutOfRange,
    /// A side of a shape was zero or past [`MAX_SHAPE_SIZE`].
    #[non_exhaustive]
    InvalidSize {
        /// The width asked for, in pixels.
        width: u64,
        /// The height asked for, in pixels.
        height: u64,
    },
    /// A side of a body's shape was past [`MAX_BODY_SIZE`].
    BodyTooLarge,
    /// A shape's text had a character other than `#` and `.`.
    #[non_exhaustive]
    UnknownCharacter {
        /// The character.
        character: char,
        /// Its line, from 1.
        line: usize,
        /// Its column, from 1.
        column: usize,
    },
    /// The body's new shape does not fit: it would overlap this collider.
    Blocked(Id),
    /// The world has no ids left.
    WorldFull,
    /// A collider cannot be attached to itself, or a vehicle to one of its parts.
    AttachedToItself(Id),
    /// A filter was given more than [`Filter::MAX_EXCLUSIONS`] colliders to leave out.
    TooManyExclusions,
    /// A controller was given a ghost of this body, which is not its own.
    WrongBody(Id),
    /// An angle was NaN or infinite.
    InvalidAngle,
    /// A side of a shape was past [`MAX_TURNED_SIZE`], or a platform among bodies was turned too far
    /// at once for its size.
    TooLargeToTurn,
    /// A bounciness or a friction was outside 0 to 1.
    InvalidBounce,
    /// A rope would be longer than [`MAX_ROPE_LENGTH`].
    RopeTooLong,
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::StaleId(id) => write!(
                f,
                "{id:?} is stale: it was removed, or was never in this world"
            ),
            Self::WrongKind { id, kind } => {
                write!(f, "{id:?} is the wrong kind for this call: it is a {kind}")
            }
            Self::InvalidVelocity => write!(f, "the velocity is NaN or over {MAX_SPEED} px a tick"),
            Self::OutOfRange => write!(
                f,
                "the position is out of range: coordinates must be within ±{MAX_COORDINATE} px"
            ),
            Self::InvalidSize { width, height } => {
                write!(
                    f,
                    "a shape's size cannot be {width}x{height}: each side must be 1 to {MAX_SHAPE_SIZE} px"
                )
            }
            Self::BodyTooLarge => {
                write!(f, "a body's size must be at most {MAX_BODY_SIZE} px a side")
            }
            Self::UnknownCharacter {
                character,
                line,
                column,
            } => {
                // `{:?}` would bring Unicode's tables into a web build.
                let character = character.escape_default();
                write!(
                    f,
                    "line {line}, column {column}: '{character}' is neither '#' nor '.'"
                )
            }
            Self::Blocked(id) => write!(f, "the shape does not fit: it would overlap {id:?}"),
            Self::TooManyExclusions => write!(
                f,
                "a filter can exclude at most {} colliders",
                Filter::MAX_EXCLUSIONS
            ),
            Self::WrongBody(id) => write!(
                f,
                "the ghost is of {id:?}, which is not the controller's body"
            ),
            Self::InvalidAngle => f.write_str("the angle is NaN or infinite"),
            Self::TooLargeToTurn => write!(
                f,
                "the shape is too large to turn: the limit is {MAX_TURNED_SIZE} px a side, \
                 and a large platform among bodies needs smaller turns"
            ),
            Self::InvalidBounce => f.write_str("bounciness and friction must be from 0 to 1"),
            Self::RopeTooLong => write!(f, "a rope must be at most {MAX_ROPE_LENGTH} px long"),
            Self::WorldFull => f.write_str("the world has no ids left"),
            Self::AttachedToItself(id) => write!(f, "{id:?} cannot be attached to itself"),
        }
    }
}

impl core::error::Error for Error {}
