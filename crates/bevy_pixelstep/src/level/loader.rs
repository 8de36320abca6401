//! Reads a level, and the files that it names, through Bevy's asset sources.

use std::path::{Path, PathBuf};

use bevy::asset::io::Reader;
use bevy::asset::{AssetLoader, AssetPath, LoadContext};
use bevy::prelude::*;
use pixelstep_levels::{Downloads, Error, ErrorKind, Level, Options};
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
    fn to_options(&self) -> Result<Options, Error> {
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
        let mut files = Downloads::default();
        files.insert(context.path().path(), Ok(bytes));
        let (options, own) = (settings.to_options()?, context.path().clone());
        let first = complete(&mut files, context, |files| {
            files.level(own.path(), &options)
        })
        .await?;
        for warning in first.warnings() {
            warn!("{own}: {warning}");
        }
        if !first.level_names().is_empty() {
            for level in all_levels(&mut files, &first, options, context).await {
                for warning in level
                    .warnings()
                    .iter()
                    .filter(|_| level.name() != first.name())
                {
                    warn!("{own}#{}: {warning}", level.name());
                }
                context.add_labeled_asset(level.name().to_owned(), LevelAsset::from(level));
            }
        }
        Ok(first.into())
    }

    /// Other extensions belong to other loaders. A `Handle<LevelAsset>` loads those files too.
    fn extensions(&self) -> &[&str] {
        &["tmx", "tmj", "ldtk", "world", "yyp", "project.gmx"]
    }
}

/// The levels of the project that `first` is from, less those that do not load.
async fn all_levels(
    files: &mut Downloads,
    first: &Level,
    options: Options,
    context: &mut LoadContext<'_>,
) -> Vec<Level> {
    let (options, path) = (
        options.with_whole_world(false),
        context.path().path().to_owned(),
    );
    // One level without collision, such as a title screen, must not cost the others.
    let leave_out = |name: &str, error: &Error| warn!("the level {name:?} is left out: {error}");
    if let Ok(project) = complete(files, context, |files| files.project(&path, &options)).await {
        project
            .left_out()
            .for_each(|(name, error)| leave_out(name, error));
        return project.into_levels();
    }
    // Levels that are over a limit together may each be within it.
    let mut levels = Vec::new();
    for name in first.level_names() {
        let options = options.clone().with_level(name);
        let level = complete(files, context, |files| files.level(&path, &options)).await;
        levels.extend(level.inspect_err(|error| leave_out(name, error)));
    }
    levels
}

/// The readers cannot wait, so this fetches all the files that they miss and starts them again.
async fn complete<T>(
    files: &mut Downloads,
    context: &mut LoadContext<'_>,
    load: impl Fn(&Downloads) -> Result<T, Error>,
) -> Result<T, Error> {
    let own = context.path().clone();
    loop {
        let missing = match load(files) {
            Err(error) if error.kind() == ErrorKind::Pending => error,
            result => return result,
        };
        for path in missing.unread_files() {
            files.insert(path, fetch(path, &own, context).await);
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
