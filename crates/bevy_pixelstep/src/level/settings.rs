//! The loader's settings.

use std::path::PathBuf;

use pixelstep_levels::{Error, Options};
use serde::{Deserialize, Serialize};

/// How to find the collision in a level, where the default rules do not: the loader's settings.
///
/// These are the [`Options`] of the same names, with [selectors](pixelstep_levels::Selector) as
/// text, so that a `.meta` file can hold them. All the levels of a project load together, with the
/// settings of the first one that is asked for.
///
/// ```
/// use bevy::prelude::*;
/// use bevy_pixelstep::prelude::*;
///
/// fn load_cave(assets: &AssetServer) -> Handle<LevelAsset> {
///     let rock = |settings: &mut LevelSettings| settings.solid = vec!["layer:Rock".into()];
///     assets.load_builder().with_settings(rock).load("cave.tmx")
/// }
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct LevelSettings {
    /// Selectors for what is solid.
    pub solid: Vec<String>,
    /// Selectors for what is one-way.
    pub one_way: Vec<String>,
    /// The names of sensors, each with a selector.
    pub sensors: Vec<(String, String)>,
    /// The names of materials, each with a selector.
    pub materials: Vec<(String, String)>,
    /// Selectors for what is left out.
    pub ignore: Vec<String>,
    /// Whether the default rules stay on beside `solid` and `one_way`.
    pub keep_defaults: bool,
    /// Whether the path without a label gives all the levels of a world, joined.
    pub whole_world: bool,
    /// The `.tiled-project` with a map's classes and enums, from the assets folder.
    pub tiled_project: Option<PathBuf>,
    /// Which pixels of a tile collide: `auto`, `cell`, `alpha` or `shapes`.
    pub shape: Option<String>,
    /// The level or room of a project that the path gives without a label, if not the first.
    pub level: Option<String>,
    /// The least alpha at which a pixel of an image collides.
    pub alpha_threshold: Option<u8>,
    /// Multiplies every position, size and speed.
    pub scale: Option<u32>,
}

impl LevelSettings {
    pub(super) fn to_options(&self) -> Result<Options, Error> {
        let mut options = Options::default()
            .with_keep_defaults(self.keep_defaults)
            .with_whole_world(self.whole_world);
        for selector in &self.solid {
            options = options.with_solid(selector.parse()?);
        }
        for selector in &self.one_way {
            options = options.with_one_way(selector.parse()?);
        }
        for (name, selector) in &self.sensors {
            options = options.with_sensor(name, selector.parse()?);
        }
        for (name, selector) in &self.materials {
            options = options.with_material(name, selector.parse()?);
        }
        for selector in &self.ignore {
            options = options.with_ignore(selector.parse()?);
        }
        if let Some(path) = &self.tiled_project {
            options = options.with_tiled_project(path);
        }
        if let Some(shape) = &self.shape {
            options = options.with_shape(shape.parse()?);
        }
        if let Some(name) = &self.level {
            options = options.with_level(name);
        }
        if let Some(alpha) = self.alpha_threshold {
            options = options.with_alpha_threshold(alpha);
        }
        if let Some(scale) = self.scale {
            options = options.with_scale(scale);
        }
        Ok(options)
    }
}
