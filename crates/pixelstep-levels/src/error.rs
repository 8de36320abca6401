use std::fmt;
use std::path::{Path, PathBuf};

pub(crate) type Result<T, E = Error> = std::result::Result<T, E>;

/// Why a level could not be loaded.
///
/// It prints as one line, `file: place: cause`, with control characters escaped.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Error(Box<Details>);

#[derive(Clone, Debug, Default, PartialEq, Eq)]
struct Details {
    file: Option<PathBuf>,
    place: Option<String>,
    cause: String,
    unread: Option<PathBuf>,
}

impl Error {
    /// The path that the read function failed on, if that is the cause.
    ///
    /// A caller that fetches files asynchronously can fetch this one and load again.
    pub fn unread_file(&self) -> Option<&Path> {
        self.0.unread.as_deref()
    }

    pub(crate) fn new(cause: impl fmt::Display) -> Self {
        Self(Box::new(Details {
            cause: cause.to_string(),
            ..Details::default()
        }))
    }

    pub(crate) fn unread(path: &Path, cause: impl fmt::Display) -> Self {
        let mut error = Self::new(cause);
        error.0.unread = Some(path.to_owned());
        error
    }

    /// Names the place, unless a nearer one is known.
    pub(crate) fn at(mut self, place: impl fmt::Display) -> Self {
        if self.0.file.is_none() {
            self.0.place.get_or_insert_with(|| place.to_string());
        }
        self
    }

    /// Names the file, unless a nearer one is known.
    pub(crate) fn in_file(mut self, path: &Path) -> Self {
        self.0.file.get_or_insert_with(|| path.to_owned());
        self
    }

    /// Says which layer, object or the like the cause lies in, unless it already has a file.
    pub(crate) fn of(mut self, kind: &str, name: &str) -> Self {
        if self.0.file.is_none() && !name.is_empty() {
            self.0.cause = format!("{kind} {}: {}", quoted(name), self.0.cause);
        }
        self
    }

    pub(crate) fn with_hint(mut self, hint: &str) -> Self {
        self.0.cause = format!("{} ({hint})", self.0.cause);
        self
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let file = self.0.file.as_ref().map(|path| path.to_string_lossy());
        for part in [file.as_deref(), self.0.place.as_deref()] {
            if let Some(part) = part.filter(|part| !part.is_empty()) {
                write!(f, "{}: ", printable(part))?;
            }
        }
        f.write_str(&printable(&self.0.cause))
    }
}

impl std::error::Error for Error {}

impl From<pixelstep::Error> for Error {
    fn from(error: pixelstep::Error) -> Self {
        Self::new(error)
    }
}

/// Escapes whatever could break a line, command a terminal or reorder the text around it.
pub(crate) fn printable(text: &str) -> String {
    let mut safe = String::with_capacity(text.len());
    for c in text.chars() {
        if c.is_control() || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}') {
            safe.extend(c.escape_default());
        } else {
            safe.push(c);
        }
    }
    safe
}

/// A name from a file in quotes, cut short if it would swamp the message.
pub(crate) fn quoted(name: &str) -> String {
    match name.char_indices().nth(80) {
        Some((end, _)) => format!("\"{}...\"", &name[..end]),
        None => format!("\"{name}\""),
    }
}
