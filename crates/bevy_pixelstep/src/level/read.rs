//! Reads a file's levels, and the files that they name, through Bevy's asset sources.

use std::path::Path;

use bevy::asset::{AssetPath, LoadContext};
use bevy::prelude::*;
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
    bytes: Vec<u8>,
    settings: &LevelSettings,
    context: &mut LoadContext<'_>,
) -> Result<Levels, Error> {
    let (own, options) = (context.path().clone(), settings.to_options()?);
    let mut files = Downloads::default();
    files.insert(own.path(), Ok(bytes));
    let project = complete(&mut files, context, |it| it.project(own.path(), &options)).await;
    let found = (project.as_ref().ok()).and_then(|it| main_level(it, own.path(), settings));
    let main = match found {
        Some(level) => level.clone(),
        None => complete(&mut files, context, |it| it.level(own.path(), &options)).await?,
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
        Err(_) => one_by_one(main.level_names(), options, &mut files, context).await,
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
    let is_gamemaker = path
        .extension()
        .is_some_and(|it| it == "yyp" || it == "gmx");
    match &settings.level {
        _ if settings.whole_world => None,
        Some(name) => (project.level(name)).filter(|_| !first.level_names().is_empty()),
        None if is_gamemaker => None,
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
async fn one_by_one(
    names: &[String],
    options: Options,
    files: &mut Downloads,
    context: &mut LoadContext<'_>,
) -> Vec<Level> {
    let path = context.path().path().to_owned();
    let mut levels = Vec::new();
    for name in names {
        let options = options.clone().with_whole_world(false).with_level(name);
        let level = complete(files, context, |files| files.level(&path, &options)).await;
        levels.extend(level.inspect_err(|error| leave_out(name, error)));
    }
    levels
}

fn leave_out(name: &str, error: &Error) {
    warn!("the level {name:?} is left out: {error}");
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
