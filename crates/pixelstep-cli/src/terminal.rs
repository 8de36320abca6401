//! Printing that survives a closed pipe, and keeps text from files as text.

use std::fmt::Display;
use std::io::{self, ErrorKind, Write};

use anyhow::{Context, Result};

/// Prints lines of the result. A reader that has gone away is no error.
pub(crate) fn print(lines: impl IntoIterator<Item = String>) -> Result<()> {
    let text: String = lines
        .into_iter()
        .map(|line| printable(&line) + "\n")
        .collect();
    match io::stdout().write_all(text.as_bytes()) {
        Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(()),
        outcome => outcome.context("cannot write to standard output"),
    }
}

/// Prints one line to standard error.
pub(crate) fn note(line: impl Display) {
    _ = writeln!(io::stderr(), "{}", printable(&line.to_string()));
}

/// Escapes whatever could break a line, command a terminal or reorder the text around it. The
/// escapes are JSON's, so JSON stays valid.
pub(crate) fn printable(text: &str) -> String {
    let mut safe = String::with_capacity(text.len());
    for c in text.chars() {
        if c.is_control() || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}') {
            safe += &format!("\\u{:04x}", u32::from(c));
        } else {
            safe.push(c);
        }
    }
    safe
}

/// Such as "1 snag" or "2 snags".
pub(crate) fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
