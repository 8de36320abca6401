//! Reads a level, and the files that it names, through Bevy's asset sources.

use std::io;
use std::path::{Path, PathBuf};

use bevy::asset::io::Reader;
use bevy::asset::{AssetLoader, AssetPath, LoadContext};
use bevy::platform::collections::HashMap;
use bevy::prelude::*;
use pixelstep_levels::{Error, Level, Options};
use serde::{Deserialize, Serialize};

use super::LevelAsset;

/// How to find the collision in a level, where the default rules do not: the loader's settings.
///
/// These are the [`Options`] of the same names, with [selectors](pixelstep_levels::Selector) as
/// text, so that a `.meta` file can hold them.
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
    /// Which pixels of a tile collide: `auto`, `cell`, `alpha` or `shapes`.
    pub shape: Option<String>,
    /// The level of an LDtk project that the path gives without a label, if not the first.
    pub level: Option<String>,
    /// The least alpha at which a pixel of an image collides.
    pub alpha_threshold: Option<u8>,
    /// Multiplies every position, size and speed.
    pub scale: Option<u32>,
}

impl LevelSettings {
    fn to_options(&self) -> Result<Options, Error> {
        let mut options = Options::default();
        for selector in &self.solid {
            options = options.with_solid(selector.parse()?);
        }
        for selector in &self.one_way {
            options = options.with_one_way(selector.parse()?);
        }
        for (name, selector) in &self.sensors {
            options = options.with_sensor(name, selector.parse()?);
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

#[derive(TypePath)]
pub(super) struct LevelLoader;

impl AssetLoader for LevelLoader {
    type Asset = LevelAsset;
    type Settings = LevelSettings;
    type Error = BevyError;

    async fn load(
        &self,
        reader: &mut dyn Reader,
        settings: &LevelSettings,
        context: &mut LoadContext<'_>,
    ) -> Result<LevelAsset> {
        let mut bytes = Vec::new();
        reader.read_to_end(&mut bytes).await?;
        let mut files = Files(HashMap::from([(
            context.path().path().to_owned(),
            Ok(bytes),
        )]));
        let options = settings.to_options()?;
        let first = LevelAsset::from(files.load(&options, context).await?);
        for (index, name) in first.level_names().iter().enumerate() {
            let level = match index {
                0 if settings.level.is_none() => Ok(first.clone()),
                _ => files
                    .load(&options.clone().with_level(name), context)
                    .await
                    .map(Into::into),
            };
            // One level without collision, such as a title screen, must not cost the others.
            match level {
                Ok(level) => _ = context.add_labeled_asset(name.clone(), level),
                Err(error) => warn!("the level {name:?} is left out: {error}"),
            }
        }
        Ok(first)
    }

    /// Other extensions belong to other loaders. A `Handle<LevelAsset>` loads those files too.
    fn extensions(&self) -> &[&str] {
        &["tmx", "tmj", "ldtk"]
    }
}

/// Each file that was asked for so far, or why it could not be read.
struct Files(HashMap<PathBuf, Result<Vec<u8>, String>>);

impl Files {
    /// The readers cannot wait, so this fetches each file that they miss and starts them again.
    async fn load(
        &mut self,
        options: &Options,
        context: &mut LoadContext<'_>,
    ) -> Result<Level, Error> {
        let own = context.path().clone();
        loop {
            let mut missing = None;
            let result = Level::read(own.path(), options, |path| match self.0.get(path) {
                Some(file) => file.clone().map_err(io::Error::other),
                None => {
                    missing.get_or_insert_with(|| path.to_owned());
                    Err(io::ErrorKind::WouldBlock.into())
                }
            });
            let Some(path) = missing else {
                for warning in result.iter().flat_map(Level::warnings) {
                    warn!("{own}: {warning}");
                }
                return result;
            };
            let file = fetch(&path, &own, context).await;
            self.0.insert(path, file);
        }
    }
}

/// Reading through the context is what makes a change to the file reload the level.
async fn fetch(
    path: &Path,
    level: &AssetPath<'static>,
    context: &mut LoadContext<'_>,
) -> Result<Vec<u8>, String> {
    let path = AssetPath::from_path(path).with_source(level.source().clone_owned());
    if path.is_unapproved() && !level.is_unapproved() {
        return Err("it is outside the assets folder".into());
    }
    context
        .read_asset_bytes(path)
        .await
        .map_err(|error| error.to_string())
}
