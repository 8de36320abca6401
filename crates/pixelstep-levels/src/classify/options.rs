use std::fmt;
use std::path::PathBuf;
use std::str::FromStr;

use super::selector::Selector;
use crate::error::{Error, ErrorKind, quoted};

/// How to find the collision in a level. The default needs no set-up for most levels.
///
/// A tile, object or pixel has one role. If several selectors match it, ignoring wins, then sensor,
/// then one-way, then solid. Only a ladder can be both a sensor and a one-way. If a selector
/// matches nothing, loading fails with a list of what could be selected.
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
    pub(crate) materials: Vec<(String, Selector)>,
    pub(crate) ignore: Vec<Selector>,
    pub(crate) keep_defaults: bool,
    pub(crate) whole_world: bool,
    pub(crate) tiled_project: Option<PathBuf>,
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
            materials: Vec::new(),
            ignore: Vec::new(),
            keep_defaults: false,
            whole_world: false,
            tiled_project: None,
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

    /// Makes what `selector` matches one-way. Repeatable.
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

    /// Gives the material `name` to the solids and one-ways that `selector` matches. They become
    /// [parts](crate::Part) of their own. This does not make anything solid. A material named
    /// `belt` or `conveyor` also carries what stands on it. Repeatable.
    #[must_use]
    pub fn with_material(mut self, name: impl Into<String>, selector: Selector) -> Self {
        self.materials.push((name.into(), selector));
        self
    }

    /// Leaves out what `selector` matches, whatever the rules and other selectors say: it does not
    /// collide or move, and is not the spawn. Objects are still listed. Repeatable.
    #[must_use]
    pub fn with_ignore(mut self, selector: Selector) -> Self {
        self.ignore.push(selector);
        self
    }

    /// Keeps the default rules on beside [`with_solid`](Self::with_solid). A selector of whole layers
    /// then says only that they are ground: a one-way, a ladder or the spawn in one stays what it is.
    #[must_use]
    pub fn with_keep_defaults(mut self, keep: bool) -> Self {
        self.keep_defaults = keep;
        self
    }

    /// Joins the levels of an LDtk project or a Tiled world into one, in the world's coordinates.
    /// The spawn comes from the level that would be loaded without this option, if it has one. Only
    /// levels in the same world and at the same depth as that one are joined.
    #[must_use]
    pub fn with_whole_world(mut self, join: bool) -> Self {
        self.whole_world = join;
        self
    }

    /// Sets the path of the `.tiled-project` that has a map's classes and enums.
    /// [`Level::read`](crate::Level::read) passes this path to your function.
    /// [`Level::open`](crate::Level::open) finds one beside or above the map by itself.
    #[must_use]
    pub fn with_tiled_project(mut self, path: impl Into<PathBuf>) -> Self {
        self.tiled_project = Some(path.into());
        self
    }

    /// Sets which pixels of a tile collide.
    #[must_use]
    pub fn with_shape(mut self, shape: TileShape) -> Self {
        self.shape = shape;
        self
    }

    /// Picks a level of an LDtk project by name, `World/Name` or iid, a map of a Tiled world by its
    /// file's name, or a GameMaker room by name. The default is the first level. In GameMaker, it
    /// is the first room with a player and ground.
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

    pub(crate) fn selectors(&self) -> impl Iterator<Item = &Selector> {
        let sensors = self.sensors.iter().map(|(_, selector)| selector);
        let materials = self.materials.iter().map(|(_, selector)| selector);
        (sensors.chain(&self.one_way).chain(&self.solid)).chain(materials.chain(&self.ignore))
    }

    /// Whether layers alone decide what collides, so that nothing about a tile can.
    pub(crate) fn selects_only_layers(&self) -> bool {
        !self.solid.is_empty()
            && !self.keep_defaults
            && self.selectors().all(Selector::is_only_layers)
    }

    pub(crate) fn has_selectors(&self) -> bool {
        self.selectors().next().is_some()
    }
}

/// Which pixels of a tile collide. Parses from and prints as `auto`, `cell`, `alpha` or `shapes`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum TileShape {
    /// The tile's collision shapes, if it has any. Otherwise its alpha, if it is marked as a slope
    /// or its layer is named as collision. Otherwise its whole box, at the size and place that it is drawn.
    #[default]
    Auto,
    /// The whole cell of the grid, however the tile is drawn.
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
                Error::of_kind(
                    ErrorKind::BadOption,
                    format!("{} is not auto, cell, alpha or shapes", quoted(text)),
                )
            })
    }
}
