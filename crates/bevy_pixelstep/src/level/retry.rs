//! Loads a level again when a file that it failed on is mended. Bevy watches a level's other files
//! only after a load that worked.

use bevy::asset::io::Reader;
use bevy::asset::{AssetLoadFailedEvent, AssetLoader, AssetPath, LoadContext};
use bevy::platform::collections::HashMap;
use bevy::prelude::*;

use super::LevelAsset;
use super::loader::Shared;

/// Any file. Holding one gets us Bevy's events about it.
#[derive(Asset, TypePath)]
struct WatchedFile;

#[derive(TypePath)]
struct WatchedFileLoader;

impl AssetLoader for WatchedFileLoader {
    type Asset = WatchedFile;
    type Settings = ();
    type Error = BevyError;

    async fn load(
        &self,
        _: &mut dyn Reader,
        _: &(),
        _: &mut LoadContext<'_>,
    ) -> Result<WatchedFile> {
        Ok(WatchedFile)
    }
}

struct Failure {
    path: AssetPath<'static>,
    /// Each with whether it was there.
    files: Vec<(Handle<WatchedFile>, bool)>,
}

pub(super) fn plugin(app: &mut App) {
    app.init_asset::<WatchedFile>()
        .register_asset_loader(WatchedFileLoader)
        .add_systems(Last, retry);
}

fn retry(
    mut failures: Local<HashMap<AssetId<LevelAsset>, Failure>>,
    mut failed: MessageReader<AssetLoadFailedEvent<LevelAsset>>,
    mut changes: MessageReader<AssetEvent<WatchedFile>>,
    shared: Res<Shared>,
    server: Res<AssetServer>,
) {
    if !server.watching_for_changes() {
        return;
    }
    for AssetLoadFailedEvent { id, path, .. } in failed.read() {
        let files = shared.files_of_failed(&path.without_label().into_owned());
        let files = files
            .into_iter()
            .map(|(file, is_there)| (server.load(file), is_there));
        let (path, files) = (path.clone(), files.collect());
        failures.insert(*id, Failure { path, files });
    }
    failures.retain(|id, _| server.is_managed(*id) && !server.is_loaded(*id));
    let changes: Vec<_> = changes.read().collect();
    for Failure { path, files } in failures.values() {
        // A file that was there is added by our own load of it.
        let is_mended = |(file, was_there): &(Handle<_>, bool)| {
            (changes.iter()).any(|it| it.is_modified(file) || (!was_there && it.is_added(file)))
        };
        if files.iter().any(is_mended) {
            server.reload(path);
        }
    }
}
