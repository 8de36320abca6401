//! The text files that the program reads itself.

use std::error::Error;
use std::fs::File;
use std::io::Read;
use std::path::Path;
use std::str::FromStr;

use anyhow::{Context, Result, ensure};

/// Parses a file of `what`, such as "inputs", that is at most `max_mib` long.
pub(crate) fn read<T>(path: &Path, what: &str, max_mib: u64) -> Result<T>
where
    T: FromStr<Err: Error + Send + Sync + 'static>,
{
    let parse = || {
        let mut bytes = Vec::new();
        let read = File::open(path)
            .and_then(|file| file.take((max_mib << 20) + 1).read_to_end(&mut bytes));
        ensure!(
            read.with_context(|| format!("cannot read the {what}"))? as u64 <= max_mib << 20,
            "the {what} are over the limit of {max_mib} MiB"
        );
        // Windows PowerShell's `>` writes UTF-16, which this knows by its byte order mark.
        Ok(encoding_rs::UTF_8.decode(&bytes).0.parse()?)
    };
    parse().with_context(|| path.display().to_string())
}
