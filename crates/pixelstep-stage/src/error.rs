//! Why a call was refused.

use std::fmt;

/// Why a call was refused. It prints as one line that names the cause.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error {
    kind: ErrorKind,
    message: String,
}

/// What an [`Error`] is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// A setting is unknown or out of range, or a settings file is malformed.
    Settings,
    /// The level has no spawn, or the hero fits nowhere near the place where it was to be put.
    NoPlace,
    /// No hero has this number.
    NoSuchHero,
    /// No room has this name or number.
    NoSuchRoom,
    /// A collider is of the wrong kind for its role.
    WrongKind,
    /// The level is past one of the stage's limits.
    Limit,
    /// The bytes are not a save, or are a damaged one.
    BadSave,
    /// The save is from a later release.
    NewerSave,
    /// The save is of another level, or of this one before it was edited.
    OtherLevel,
    /// The world refused a call.
    World(pixelstep::Error),
}

impl Error {
    pub(crate) fn new(kind: ErrorKind, message: impl Into<String>) -> Self {
        let message = message.into();
        Self { kind, message }
    }

    pub(crate) fn settings(message: impl Into<String>) -> Self {
        Self::new(ErrorKind::Settings, message)
    }

    /// What it is about.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }
}

impl From<pixelstep::Error> for Error {
    fn from(error: pixelstep::Error) -> Self {
        Self::new(ErrorKind::World(error), error.to_string())
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl std::error::Error for Error {}

/// In quotes, escaped, and cut short if it would swamp the message.
pub(crate) fn quoted(text: &str) -> String {
    format!("{:?}", text.chars().take(40).collect::<String>())
}
