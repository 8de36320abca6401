use std::fmt;
use std::str::FromStr;

use crate::error::{Error, quoted};
use crate::selector::Selector;

/// How to find the collision in a level. The default needs no set-up for most levels.
///
/// A tile, object or pixel has one role: a sensor's selector wins over a one-way's, and that over
/// a solid's. A selector that matches nothing makes loading fail with a list of what there is.
///
/// ```
/// use pixelstep_levels::Options;
///
/// let options = Options::default()
///     .with_solid("layer:Cave".parse()?)
///     .with_one_way("layer:Cave,tile:12-15".parse()?)
///     .with_sensor("spikes", "prop:deadly".parse()?);
/// # Ok::<(), pixelstep_levels::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Options {
    pub(crate) solid: Vec<Selector>,
    pub(crate) one_way: Vec<Selector>,
    pub(crate) sensors: Vec<(String, Selector)>,
    pub(crate) shape: TileShape,
    pub(crate) level: Option<String>,
    pub(crate) alpha_threshold: u8,
    pub(crate) scale: u32,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            solid: Vec::new(),
            one_way: Vec::new(),
            sensors: Vec::new(),
            shape: TileShape::Auto,
            level: None,
            alpha_threshold: 128,
            scale: 1,
        }
    }
}

impl Options {
    /// Makes what `selector` matches solid, and turns the default rules off. Repeatable.
    #[must_use]
    pub fn with_solid(mut self, selector: Selector) -> Self {
        self.solid.push(selector);
        self
    }

    /// Makes what `selector` matches one-way, and turns the default rules for Tiled and LDtk off.
    /// Repeatable.
    #[must_use]
    pub fn with_one_way(mut self, selector: Selector) -> Self {
        self.one_way.push(selector);
        self
    }

    /// Makes what `selector` matches part of the sensor called `name`. Repeatable.
    #[must_use]
    pub fn with_sensor(mut self, name: impl Into<String>, selector: Selector) -> Self {
        self.sensors.push((name.into(), selector));
        self
    }

    /// Sets which pixels of a tile collide.
    #[must_use]
    pub fn with_shape(mut self, shape: TileShape) -> Self {
        self.shape = shape;
        self
    }

    /// Picks a level of an LDtk project by name, `World/Name` or iid. The default is the first.
    #[must_use]
    pub fn with_level(mut self, name: impl Into<String>) -> Self {
        self.level = Some(name.into());
        self
    }

    /// Sets the least alpha at which a pixel of an image collides. The default is 128.
    #[must_use]
    pub fn with_alpha_threshold(mut self, alpha: u8) -> Self {
        self.alpha_threshold = alpha;
        self
    }

    /// Multiplies every position, size and speed. The default is 1; loading refuses 0.
    #[must_use]
    pub fn with_scale(mut self, scale: u32) -> Self {
        self.scale = scale;
        self
    }
}

/// Which pixels of a tile collide. Parses from and prints as `auto`, `cell`, `alpha` or `shapes`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum TileShape {
    /// The tile's collision shapes; else its alpha, in a layer named collision or if it is marked
    /// as a slope; else the whole cell.
    #[default]
    Auto,
    /// The whole cell.
    Cell,
    /// The opaque pixels of the tile's image.
    Alpha,
    /// The tile's collision shapes, and nothing if it has none.
    Shapes,
}

impl TileShape {
    fn name(self) -> &'static str {
        match self {
            Self::Auto => "auto",
            Self::Cell => "cell",
            Self::Alpha => "alpha",
            Self::Shapes => "shapes",
        }
    }
}

impl fmt::Display for TileShape {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

impl FromStr for TileShape {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        [Self::Auto, Self::Cell, Self::Alpha, Self::Shapes]
            .into_iter()
            .find(|shape| shape.name().eq_ignore_ascii_case(text))
            .ok_or_else(|| {
                Error::new(format!(
                    "{} is not auto, cell, alpha or shapes",
                    quoted(text)
                ))
            })
    }
}
