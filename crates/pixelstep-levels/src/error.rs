use std::fmt;
use std::path::{Path, PathBuf};

pub(crate) type Result<T, E = Error> = std::result::Result<T, E>;

/// Why a level could not be loaded.
///
/// It prints as one line, `file: place: cause`, with control characters escaped.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Error(Box<Details>);

/// What kind of thing went wrong, for a program to act on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ErrorKind {
    /// A file is damaged, or is not what it should be.
    #[default]
    Invalid,
    /// A file could not be read; [`Error::unread_files`] says which.
    Unreadable,
    /// Files have yet to be fetched; [`Error::unread_files`] says which.
    Pending,
    /// A file is sound but of a kind that cannot be loaded, such as an isometric map.
    Unsupported,
    /// The level is over one of the limits.
    Limit,
    /// An option or a selector is malformed.
    BadOption,
    /// A selector matches nothing.
    NoMatch,
    /// No level has the name that was asked for.
    NoSuchLevel,
    /// The default rules find no ground.
    NoCollision,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
struct Details {
    kind: ErrorKind,
    file: Option<PathBuf>,
    place: Option<String>,
    line: Option<usize>,
    column: Option<usize>,
    cause: String,
    unread: Vec<PathBuf>,
}

impl Error {
    /// What kind of thing went wrong.
    pub fn kind(&self) -> ErrorKind {
        self.0.kind
    }

    /// The file that the cause lies in. For a missing file, it is the one that names it.
    pub fn file(&self) -> Option<&Path> {
        self.0.file.as_deref()
    }

    /// The line in [`file`](Self::file), from 1, if the cause has one.
    pub fn line(&self) -> Option<usize> {
        self.0.line
    }

    /// The column in [`line`](Self::line), in characters from 1, if the cause has one.
    pub fn column(&self) -> Option<usize> {
        self.0.column
    }

    /// Every file that is known to be needed and could not be read.
    ///
    /// A caller that fetches files asynchronously can fetch these and load again.
    /// [`Downloads`](crate::Downloads) does that in fewer rounds.
    pub fn unread_files(&self) -> &[PathBuf] {
        &self.0.unread
    }

    pub(crate) fn new(cause: impl fmt::Display) -> Self {
        Self::of_kind(ErrorKind::Invalid, cause)
    }

    pub(crate) fn limit(cause: impl fmt::Display) -> Self {
        Self::of_kind(ErrorKind::Limit, cause)
    }

    pub(crate) fn of_kind(kind: ErrorKind, cause: impl fmt::Display) -> Self {
        Self(Box::new(Details {
            kind,
            cause: cause.to_string(),
            ..Details::default()
        }))
    }

    pub(crate) fn with_unread(mut self, paths: Vec<PathBuf>) -> Self {
        self.0.unread = paths;
        self
    }

    /// Names the line and column, unless a nearer place is known.
    pub(crate) fn at_line(mut self, line: usize, column: Option<usize>) -> Self {
        if self.0.file.is_none() && self.0.place.is_none() {
            (self.0.line, self.0.column) = (Some(line), column);
        }
        match column {
            Some(column) => self.at(format_args!("line {line}, column {column}")),
            None => self.at(format_args!("line {line}")),
        }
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

/// How many names a message lists.
pub(crate) const LISTED: usize = 32;

/// Names joined by commas, cut short if there are many.
pub(crate) fn listed(mut names: impl Iterator<Item = String>) -> String {
    let list = names.by_ref().take(LISTED).collect::<Vec<_>>().join(", ");
    if names.next().is_some() {
        list + " and more"
    } else {
        list
    }
}
