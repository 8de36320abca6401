//! The asset loader, and what it does about Bevy's handling of labels.

use std::any::TypeId;
use std::marker::PhantomData;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use bevy::asset::io::Reader;
use bevy::asset::{AssetLoader, AssetPath, LoadContext};
use bevy::platform::collections::{HashMap, HashSet};
use bevy::prelude::*;
use bevy::tasks::futures::now_or_never;

use super::read::read_levels;
use super::{LevelAsset, LevelSettings};

/// Other extensions belong to other loaders. A `Handle<LevelAsset>` loads those files too.
const EXTENSIONS: [&str; 6] = ["tmx", "tmj", "ldtk", "world", "yyp", "project.gmx"];
/// Those of them that can have labels.
const PROJECTS: [&str; 4] = ["ldtk", "world", "yyp", "project.gmx"];

/// `A` is the asset of the path without a label.
struct Loader<A> {
    extensions: Vec<&'static str>,
    open: OpenProjects,
    asset: PhantomData<A>,
}

/// A `.meta` file names its loader by this path.
impl<A: FileAsset> TypePath for Loader<A> {
    fn type_path() -> &'static str {
        A::LOADER
    }

    fn short_type_path() -> &'static str {
        A::LOADER.rsplit("::").next().unwrap_or_default()
    }
}

trait FileAsset: Asset + From<LevelAsset> {
    const LOADER: &str;
}

impl FileAsset for LevelAsset {
    const LOADER: &str = "bevy_pixelstep::level::loader::LevelLoader";
}

impl<A: FileAsset> AssetLoader for Loader<A> {
    type Asset = A;
    type Settings = LevelSettings;
    type Error = BevyError;

    async fn load(
        &self,
        reader: &mut dyn Reader,
        settings: &LevelSettings,
        context: &mut LoadContext<'_>,
    ) -> Result<A> {
        let mut bytes = Vec::new();
        reader.read_to_end(&mut bytes).await?;
        let path = context.path().clone();
        // A label's settings stay with its handle, so a reload of the file comes without them.
        let settings = match self.open.lock().get(&path) {
            Some(open) if *settings == default() => open.settings.clone(),
            _ => settings.clone(),
        };
        let levels = read_levels(bytes, &settings, context).await?;
        if !levels.labelled.is_empty() {
            // Asked of a spare context, or the file would wait for itself to load.
            let own = context.begin_labeled_asset().load::<A>(&path).untyped();
            let mut handles = vec![own];
            for level in levels.labelled {
                let (label, level) = (level.name().to_owned(), LevelAsset::from(level));
                handles.push(context.add_labeled_asset(label, level).untyped());
            }
            let mut projects = self.open.lock();
            let open = projects.entry(path).or_default();
            open.settings = settings;
            open.handles.extend(handles);
        }
        Ok(LevelAsset::from(levels.main).into())
    }

    fn extensions(&self) -> &[&str] {
        &self.extensions
    }
}

/// Keeps a project and all its levels loaded while the game holds any of them. Bevy watches the
/// files of a project only while that is loaded, and would read it all again for each new label.
#[derive(Resource, Clone, Default)]
struct OpenProjects(Arc<Mutex<HashMap<AssetPath<'static>, OpenProject>>>);

#[derive(Default)]
struct OpenProject {
    settings: LevelSettings,
    handles: HashSet<UntypedHandle>,
}

impl OpenProjects {
    fn lock(&self) -> MutexGuard<'_, HashMap<AssetPath<'static>, OpenProject>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

fn close_unused_projects(open: Res<OpenProjects>) {
    let is_held = |handle: &UntypedHandle| matches!(handle, UntypedHandle::Strong(shared) if Arc::strong_count(shared) > 1);
    (open.lock()).retain(|_, project| project.handles.iter().any(is_held));
}

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<OpenProjects>()
        .add_systems(Last, close_unused_projects);
    register::<LevelAsset>(app, EXTENSIONS.into());
}

/// What the second loader gives, since Bevy warns of two loaders for one type.
#[derive(Asset, TypePath)]
struct LevelProject;

impl FileAsset for LevelProject {
    const LOADER: &str = "bevy_pixelstep::level::loader::LabelLoader";
}

impl From<LevelAsset> for LevelProject {
    fn from(_: LevelAsset) -> Self {
        Self
    }
}

/// For a path with a label, Bevy ignores the asset's type and takes the extension's last loader.
/// So where another plugin's came after ours, this registers ours once more.
pub(crate) fn claim_labels(app: &mut App) {
    let (Some(server), true) = (
        app.world().get_resource::<AssetServer>(),
        app.world().contains_resource::<OpenProjects>(),
    ) else {
        return;
    };
    let is_lost = |extension: &&str| {
        let last = now_or_never(server.get_asset_loader_with_extension(extension));
        !matches!(last, Some(Ok(last)) if last.asset_type_id() == TypeId::of::<LevelAsset>())
    };
    let lost: Vec<_> = PROJECTS.into_iter().filter(is_lost).collect();
    if !lost.is_empty() {
        register::<LevelProject>(app, lost);
    }
}

fn register<A: FileAsset>(app: &mut App, extensions: Vec<&'static str>) {
    let open = app.world().resource::<OpenProjects>().clone();
    app.init_asset::<A>().register_asset_loader(Loader::<A> {
        extensions,
        open,
        asset: PhantomData,
    });
}
