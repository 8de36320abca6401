//! The asset loader, and how it shares extensions with other plugins' loaders.

use std::any::TypeId;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};

use bevy::asset::io::Reader;
use bevy::asset::meta::{AssetAction, AssetMeta};
use bevy::asset::{AssetLoadFailedEvent, AssetLoader, AssetPath, LoadContext};
use bevy::platform::collections::{HashMap, HashSet};
use bevy::prelude::*;
use bevy::tasks::futures::now_or_never;

use super::read::{Fetcher, read_levels};
use super::{LevelAsset, LevelSettings};

/// Other extensions belong to other loaders. A `Handle<LevelAsset>` loads those files too.
const EXTENSIONS: [&str; 6] = ["tmx", "tmj", "ldtk", "world", "yyp", "project.gmx"];

/// A `.meta` file names its loader by this type's path.
#[derive(TypePath)]
struct LevelLoader {
    extensions: Vec<&'static str>,
    /// Weak, since the server owns its loaders.
    shared: Weak<State>,
}

/// What the loader shares with the systems.
#[derive(Resource)]
pub(super) struct Shared(Arc<State>);

struct State {
    server: AssetServer,
    open: Mutex<HashMap<AssetPath<'static>, OpenProject>>,
    /// For each level whose last load failed, the files that it asked for, and whether each was there.
    failed: Mutex<HashMap<AssetPath<'static>, Vec<(AssetPath<'static>, bool)>>>,
}

/// Keeps a project and all its levels loaded while the game holds any of them. Bevy watches the
/// files of a project only while that is loaded, and would read it all again for each new label.
#[derive(Default)]
struct OpenProject {
    settings: LevelSettings,
    handles: HashSet<Handle<LevelAsset>>,
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Shared {
    pub(super) fn files_of_failed(
        &self,
        level: &AssetPath<'static>,
    ) -> Vec<(AssetPath<'static>, bool)> {
        lock(&self.0.failed).get(level).cloned().unwrap_or_default()
    }
}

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
        let shared = self.shared.upgrade().ok_or("the app has ended")?;
        let mut bytes = Vec::new();
        reader.read_to_end(&mut bytes).await?;
        let path = context.path().clone();
        // A label's settings stay with its handle, so a reload of the file comes without them.
        let settings = match lock(&shared.open).get(&path) {
            Some(open) if *settings == default() => open.settings.clone(),
            _ => settings.clone(),
        };
        let mut fetcher = Fetcher::new(&shared.server, context, bytes);
        let levels = read_levels(&settings, &mut fetcher).await;
        match levels {
            Ok(_) => lock(&shared.failed).remove(&path),
            Err(_) => lock(&shared.failed).insert(path.clone(), fetcher.asked),
        };
        let levels = levels?;
        if !levels.labelled.is_empty() {
            // Asked of a spare context, or the file would wait for itself to load.
            let mut handles = vec![context.begin_labeled_asset().load(&path)];
            for level in levels.labelled {
                let (label, level) = (level.name().to_owned(), LevelAsset::from(level));
                handles.push(context.add_labeled_asset(label, level));
            }
            let mut projects = lock(&shared.open);
            let open = projects.entry(path).or_default();
            open.settings = settings;
            open.handles.extend(handles);
        }
        Ok(levels.main.into())
    }

    fn extensions(&self) -> &[&str] {
        &self.extensions
    }
}

/// Bevy gives an untyped load to the last loader of its extension. That must be the plugin that
/// draws the file, so we claim only what nobody has yet. One that is added later wins by itself.
pub(super) fn plugin(app: &mut App) {
    let server = app.world().resource::<AssetServer>().clone();
    let is_free = |extension: &&str| {
        let loader = now_or_never(server.get_asset_loader_with_extension(extension));
        matches!(loader, Some(Err(_)))
    };
    let extensions = EXTENSIONS.into_iter().filter(is_free).collect();
    let shared = Arc::new(State {
        server,
        open: default(),
        failed: default(),
    });
    let loader = LevelLoader {
        extensions,
        shared: Arc::downgrade(&shared),
    };
    app.insert_resource(Shared(shared))
        .init_asset::<LevelAsset>()
        .register_asset_loader(loader)
        .add_systems(Last, (rescue_labels, close_unused_projects).chain());
}

/// For a path with a label, Bevy ignores the asset's type and asks the extension's last loader too.
/// Where that is another plugin's, this loads the whole project by its type, which brings the label.
fn rescue_labels(mut failed: MessageReader<AssetLoadFailedEvent<LevelAsset>>, shared: Res<Shared>) {
    let server = &shared.0.server;
    for failure in failed.read().filter(|it| it.path.label().is_some()) {
        let path = failure.path.without_label().into_owned();
        let is_ours = matches!(
            now_or_never(server.get_path_asset_loader(&path)),
            Some(Ok(loader)) if loader.asset_type_id() == TypeId::of::<LevelAsset>()
        );
        let Some(level) = server.get_id_handle(failure.id).filter(|_| !is_ours) else {
            continue;
        };
        info!(
            "{}: another plugin has the extension, so the whole project is loaded",
            failure.path
        );
        // The project came first, so the failure has hidden a level that may be there.
        if (server.get_handle::<LevelAsset>(&path))
            .is_some_and(|project| server.is_loaded(&project))
        {
            server.reload(&path);
        }
        let fresh = OpenProject {
            settings: settings_of(&level),
            handles: default(),
        };
        let mut projects = lock(&shared.0.open);
        let open = projects.entry(path.clone()).or_insert(fresh);
        open.handles.insert(level);
        drop(projects);
        // Without threads, the load runs at once and takes the lock itself.
        let project = server.load(&path);
        lock(&shared.0.open)
            .entry(path)
            .or_default()
            .handles
            .insert(project);
    }
}

/// Those that the handle was asked for with.
fn settings_of(level: &Handle<LevelAsset>) -> LevelSettings {
    let mut meta = AssetMeta::<LevelLoader, ()>::new(AssetAction::Load {
        loader: String::new(),
        settings: default(),
    });
    if let Some(change) = level.clone().untyped().meta_transform() {
        change(&mut meta);
    }
    match meta.asset {
        AssetAction::Load { settings, .. } => settings,
        _ => default(),
    }
}

fn close_unused_projects(shared: Res<Shared>) {
    let is_held = |handle: &Handle<_>| matches!(handle, Handle::Strong(shared) if Arc::strong_count(shared) > 1);
    lock(&shared.0.open).retain(|_, project| project.handles.iter().any(is_held));
}
