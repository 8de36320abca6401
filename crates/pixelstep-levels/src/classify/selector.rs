use std::fmt;
use std::ops::RangeInclusive;
use std::str::FromStr;

use super::names::key;
use crate::error::{Error, ErrorKind, printable, quoted};
use crate::source::image::{Rgb, parse_rgb};

/// Picks tiles, objects or pixels: conditions joined by commas, all of which must hold.
///
/// | Condition | Holds for |
/// |---|---|
/// | `layer:NAME` | everything in that layer or group |
/// | `class:NAME` | that class, entity or tag; an object of that name that has no class; a GameMaker object and its descendants |
/// | `prop:KEY` | a property that is not false or 0 |
/// | `prop:KEY=VALUE` | a property with that value |
/// | `tile:A`, `tile:A-B` | tiles by their id in the tileset |
/// | `value:N`, `value:NAME` | an LDtk IntGrid value |
/// | `color:RRGGBB` | pixels of that colour in a PNG level |
///
/// Names are compared without case, punctuation or a `prefix:`.
///
/// ```
/// let selector: pixelstep_levels::Selector = "layer:Ground,prop:collides".parse()?;
/// # Ok::<(), pixelstep_levels::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Selector {
    text: String,
    pub(super) conditions: Vec<Condition>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Condition {
    Layer(String),
    Class(String),
    Property(String, Option<String>),
    Tile(RangeInclusive<u32>),
    Value(u32),
    ValueName(String),
    Color(Rgb),
}

impl Selector {
    /// Whether it asks only for layers, so that nothing about a tile can change what it matches.
    pub(crate) fn is_only_layers(&self) -> bool {
        (self.conditions.iter()).all(|condition| matches!(condition, Condition::Layer(_)))
    }

    pub(super) fn text(&self) -> &str {
        &self.text
    }

    pub(crate) fn colors(&self) -> impl Iterator<Item = Rgb> {
        self.conditions
            .iter()
            .filter_map(|condition| match condition {
                Condition::Color(color) => Some(*color),
                _ => None,
            })
    }
}

impl Condition {
    fn parse(text: &str) -> Result<Self, &'static str> {
        const KINDS: &str = "expected layer:NAME, class:NAME, prop:KEY[=VALUE], tile:A[-B], \
                             value:N|NAME or color:RRGGBB";
        let (kind, argument) = text.split_once(':').ok_or(KINDS)?;
        let argument = argument.trim();
        let name = |text: &str| {
            Some(key(text))
                .filter(|key| !key.is_empty())
                .ok_or("a name is missing")
        };
        Ok(match kind.trim().to_ascii_lowercase().as_str() {
            "layer" => Self::Layer(name(argument)?),
            "class" => Self::Class(name(argument)?),
            "prop" => match argument.split_once('=') {
                Some((property, value)) => {
                    Self::Property(name(property)?, Some(value.trim().into()))
                }
                None => Self::Property(name(argument)?, None),
            },
            "tile" => {
                let (first, last) = argument.split_once('-').unwrap_or((argument, argument));
                match (first.trim().parse(), last.trim().parse()) {
                    (Ok(first), Ok(last)) if first <= last => Self::Tile(first..=last),
                    _ => return Err("expected a tile id, or a rising range such as 4-12"),
                }
            }
            "value" => match argument.parse() {
                Ok(number) => Self::Value(number),
                Err(_) => Self::ValueName(name(argument)?),
            },
            "color" => Self::Color(parse_rgb(argument).ok_or("expected six hex digits")?),
            _ => return Err(KINDS),
        })
    }
}

impl FromStr for Selector {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let conditions = text.split(',').map(|part| {
            Condition::parse(part).map_err(|cause| {
                Error::of_kind(
                    ErrorKind::BadOption,
                    format!("bad selector {}: {cause}", quoted(part)),
                )
            })
        });
        Ok(Self {
            text: printable(text),
            conditions: conditions.collect::<Result<_, _>>()?,
        })
    }
}

impl fmt::Display for Selector {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)
    }
}
