//! Reads a file's levels, and the files that they name, through Bevy's asset sources.

use std::path::{Path, PathBuf};

use bevy::asset::{AssetPath, LoadContext};
use bevy::prelude::*;
use bevy::tasks::futures_lite::StreamExt;
use pixelstep_levels::{Downloads, Error, ErrorKind, Level, Options, Project};

use super::LevelSettings;

/// The levels of one file.
pub(super) struct Levels {
    /// What the path gives without a label.
    pub main: Level,
    /// Each level of a project or a world. A lone map has none.
    pub labelled: Vec<Level>,
}

pub(super) async fn read_levels(
    settings: &LevelSettings,
    files: &mut Fetcher<'_, '_>,
) -> Result<Levels, Error> {
    let (own, options) = (files.context.path().clone(), settings.to_options()?);
    files.list_folders().await;
    let project = files.complete(|it| it.project(own.path(), &options)).await;
    let found = (project.as_ref().ok()).and_then(|it| main_level(it, own.path(), settings));
    let main = match found {
        Some(level) => level.clone(),
        None => files.complete(|it| it.level(own.path(), &options)).await?,
    };
    for warning in main.warnings() {
        warn!("{own}: {warning}");
    }
    let labelled = match project {
        _ if main.level_names().is_empty() => Vec::new(),
        Ok(project) => {
            (project.left_out()).for_each(|(name, error)| leave_out(name, error));
            project.into_levels()
        }
        Err(_) => one_by_one(main.level_names(), options, files).await,
    };
    for level in labelled.iter().filter(|level| level.name() != main.name()) {
        for warning in level.warnings() {
            warn!("{own}#{}: {warning}", level.name());
        }
    }
    Ok(Levels { main, labelled })
}

/// The level that the path alone gives, if it can be told without reading the file again.
fn main_level<'a>(
    project: &'a Project,
    path: &Path,
    settings: &LevelSettings,
) -> Option<&'a Level> {
    let first = project.levels().first()?;

    match &settings.level {
        _ if settings.whole_world => None,
        Some(name) => (project.level(name)).filter(|_| !first.level_names().is_empty()),
        None if is_gamemaker(path) => None,
        // A title screen is passed over, but a broken level is not.
        None => {
            let names = first.level_names().iter();
            let passed = names.take_while(|name| *name != first.name()).count();
            let mut faults = project.left_out().take(passed);
            (faults.all(|(_, error)| error.kind() == ErrorKind::NoCollision)).then_some(first)
        }
    }
}

/// Levels that are over a limit together may each be within it.
async fn one_by_one(names: &[String], options: Options, files: &mut Fetcher<'_, '_>) -> Vec<Level> {
    let path = files.context.path().path().to_owned();
    let mut levels = Vec::new();
    for name in names {
        let options = options.clone().with_whole_world(false).with_level(name);
        let level = files.complete(|it| it.level(&path, &options)).await;
        levels.extend(level.inspect_err(|error| leave_out(name, error)));
    }
    levels
}

fn leave_out(name: &str, error: &Error) {
    warn!("the level {name:?} is left out: {error}");
}

fn is_gamemaker(path: &Path) -> bool {
    path.extension()
        .is_some_and(|it| it == "yyp" || it == "gmx")
}

/// The files of one load.
pub(super) struct Fetcher<'f, 'c> {
    server: &'f AssetServer,
    context: &'f mut LoadContext<'c>,
    files: Downloads,
    /// Each with whether it was there.
    pub asked: Vec<(AssetPath<'static>, bool)>,
}

impl<'f, 'c> Fetcher<'f, 'c> {
    /// `bytes` are those of the level's own file.
    pub(super) fn new(
        server: &'f AssetServer,
        context: &'f mut LoadContext<'c>,
        bytes: Vec<u8>,
    ) -> Self {
        let mut files = Downloads::default();
        files.insert(context.path().path(), Ok(bytes));
        Self {
            server,
            context,
            files,
            asked: Vec::new(),
        }
    }

    /// Those in which a Tiled world's maps, or a `.tiled-project`, can be.
    async fn list_folders(&mut self) {
        let own = self.context.path().path().to_owned();
        for folder in own.ancestors().skip(1) {
            if let Some(paths) = self.list(folder).await {
                self.files.insert_listing(folder, paths);
            }
        }
    }

    async fn list(&self, folder: &Path) -> Option<Vec<PathBuf>> {
        // A browser cannot, and Bevy logs an error for the attempt.
        if cfg!(target_arch = "wasm32") {
            return None;
        }
        let source = self
            .server
            .get_source(self.context.path().source().clone_owned())
            .ok()?;
        let paths = source.reader().read_directory(folder).await.ok()?;
        Some(paths.collect().await)
    }

    /// The readers cannot wait, so this fetches all the files that they miss and starts them again.
    async fn complete<T>(
        &mut self,
        load: impl Fn(&Downloads) -> Result<T, Error>,
    ) -> Result<T, Error> {
        loop {
            let missing = match load(&self.files) {
                Err(error) if error.kind() == ErrorKind::Pending => error,
                result => return result,
            };
            for path in missing.unread_files() {
                let file = self.fetch(path).await;
                if file.is_err() && is_gamemaker(self.context.path().path()) {
                    self.list_in_any_case(path).await;
                }
                self.files.insert(path, file);
            }
        }
    }

    /// Lets the reader find a GameMaker asset whose path is in the wrong case.
    async fn list_in_any_case(&mut self, path: &Path) {
        let mut folder = PathBuf::new();
        for name in path {
            let paths = self.list(&folder).await.unwrap_or_default();
            let same = (paths.iter()).filter(|it| {
                it.file_name()
                    .is_some_and(|it| it.eq_ignore_ascii_case(name))
            });
            let Some(next) = same.min_by_key(|it| !it.ends_with(name)).cloned() else {
                return;
            };
            self.files
                .insert_listing(std::mem::replace(&mut folder, next), paths);
        }
    }

    /// Reading through the context is what makes a change to the file reload the level.
    async fn fetch(&mut self, path: &Path) -> Result<Vec<u8>, String> {
        let level = self.context.path();
        let path = AssetPath::from_path_buf(path.into()).with_source(level.source().clone_owned());
        if path.is_unapproved() && !level.is_unapproved() {
            return Err("it is outside the assets folder".into());
        }
        let bytes = self.context.read_asset_bytes(&path).await;
        self.asked.push((path, bytes.is_ok()));
        bytes.map_err(|error| error.to_string())
    }
}
