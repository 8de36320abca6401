//! A layer's cells in every encoding. There must be exactly as many as the layer declares.

use std::io::{self, Read};

use base64::Engine;
use base64::engine::general_purpose::STANDARD_NO_PAD;
use flate2::bufread::{GzDecoder, ZlibDecoder};

use crate::error::{Error, Result, quoted};
use crate::source::limits::Budget;

/// A zstd frame declares how much memory it needs.
const ZSTD_WINDOW: u64 = 32 << 20;

/// The declared size of a layer or chunk, paid for.
#[derive(Clone, Copy)]
pub(crate) struct Cells {
    width: u32,
    height: u32,
}

impl Cells {
    pub(crate) fn new(width: u32, height: u32, budget: &mut Budget) -> Result<Self> {
        budget.keep(0)?;
        let spent = budget.cells.spend(u64::from(width) * u64::from(height));
        spent.map_err(|error| error.with_hint(&format!("this one is {width} x {height}")))?;
        Ok(Self { width, height })
    }

    pub(crate) fn count(self) -> usize {
        self.width as usize * self.height as usize
    }

    /// Takes no more than one cell too many.
    pub(crate) fn collect(self, cells: impl Iterator<Item = Result<u32>>) -> Result<Vec<u32>> {
        let mut all = Vec::with_capacity(self.count() + 1);
        for cell in cells.take(self.count() + 1) {
            all.push(cell?);
        }
        self.check(all.len()).map(|()| all)
    }

    fn check(self, found: usize) -> Result<()> {
        let (Self { width, height }, count) = (self, self.count());
        let found = match found.cmp(&count) {
            std::cmp::Ordering::Equal => return Ok(()),
            std::cmp::Ordering::Less => found.to_string(),
            std::cmp::Ordering::Greater => "more".to_owned(),
        };
        Err(Error::new(format!(
            "expected {width} x {height} = {count} cells, but the data has {found}"
        )))
    }

    /// Numbers between commas, or between lines that an exporter did not end with a comma.
    pub(crate) fn read_csv(self, text: &str) -> Result<Vec<u32>> {
        let numbers = text
            .as_bytes()
            .split(|&byte| byte == b',' || byte == b'\n')
            .map(<[u8]>::trim_ascii)
            .filter(|number| !number.is_empty());
        self.collect(numbers.enumerate().map(|(index, number)| {
            parse_cell(number).ok_or_else(|| {
                let width = self.width.max(1) as usize;
                Error::new(format!(
                    "cell ({}, {}) is {}, not a 32-bit whole number",
                    index % width,
                    index / width,
                    quoted(&String::from_utf8_lossy(number))
                ))
            })
        }))
    }

    pub(crate) fn read_base64(self, text: &str, compression: &str) -> Result<Vec<u32>> {
        let bytes = &decode_base64(text)?[..];
        let cells = match compression {
            "" => self.read_words(bytes),
            // Tiled takes either under either name, so exporters get away with mixing them up.
            "zlib" | "gzip" if bytes.starts_with(&[0x1f, 0x8b]) => {
                self.read_words(GzDecoder::new(bytes))
            }
            "zlib" | "gzip" => self.read_words(ZlibDecoder::new(bytes)),
            "zstd" => {
                ruzstd::decoding::StreamingDecoder::new_with_max_window_size(bytes, ZSTD_WINDOW)
                    .map_err(io::Error::other)
                    .and_then(|decoder| self.read_words(decoder))
            }
            other => return Err(Error::new(format!("unknown compression {}", quoted(other)))),
        };
        let format = if compression.is_empty() {
            "base64"
        } else {
            compression
        };
        let cells = cells.map_err(|error| Error::new(format!("bad {format} data: {error}")))?;
        self.check(cells.len()).map(|()| cells)
    }

    /// Inflates no more than one cell too many.
    fn read_words(self, reader: impl Read) -> io::Result<Vec<u32>> {
        let mut reader = reader.take(4 * (self.count() as u64 + 1));
        let (mut cells, mut block) = (Vec::with_capacity(self.count() + 1), Vec::new());
        while reader.by_ref().take(1 << 16).read_to_end(&mut block)? > 0 {
            let (words, []) = block.as_chunks() else {
                return Err(io::Error::other("it ends in the middle of a cell"));
            };
            cells.extend(words.iter().copied().map(u32::from_le_bytes));
            block.clear();
        }
        Ok(cells)
    }
}

pub(crate) fn decode_base64(text: &str) -> Result<Vec<u8>> {
    let mut digits = Vec::with_capacity(text.len());
    digits.extend(
        text.trim_ascii()
            .trim_end_matches('=')
            .bytes()
            .filter(|byte| !byte.is_ascii_whitespace()),
    );
    STANDARD_NO_PAD
        .decode(digits)
        .map_err(|error| Error::new(format!("bad base64 data: {error}")))
}

fn parse_cell(number: &[u8]) -> Option<u32> {
    // Plain digits are nearly all that a map has, and a map has millions.
    if number.len() < 10 && number.iter().all(u8::is_ascii_digit) {
        return Some(
            number
                .iter()
                .fold(0, |cell, digit| cell * 10 + u32::from(digit - b'0')),
        );
    }
    // Some exporters write every number as a float, or flipped tiles as negative numbers.
    let number = str::from_utf8(number.strip_suffix(b".0").unwrap_or(number)).ok()?;
    number
        .parse()
        .or_else(|_| number.parse().map(i32::cast_unsigned))
        .ok()
}
