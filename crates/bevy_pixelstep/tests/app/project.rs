//! A game with an assets folder, and small levels to put in it.

use bevy::asset::AssetLoadFailedEvent;
use bevy::prelude::*;
use bevy_pixelstep::prelude::*;
use tempfile::TempDir;

use crate::game::*;

const TILES: &[u8] = include_bytes!("../../assets/tiles.png");
pub(crate) const MILL: &str = include_str!("../../assets/mill.tmx");
pub(crate) const CAVES: &str = include_str!("../../assets/caves.ldtk");

/// A game whose assets are in a folder of its own, watched for changes.
#[derive(Deref, DerefMut)]
pub(crate) struct Project {
    #[deref]
    game: Game,
    folder: TempDir,
}

impl Project {
    pub(crate) fn new(files: &[(&str, &str)]) -> Self {
        Self::with(files, |assets| {
            Game::with(|app| app.add_plugins((assets, PixelstepPlugin::default())))
        })
    }

    pub(crate) fn with(files: &[(&str, &str)], game: impl FnOnce(AssetPlugin) -> Game) -> Self {
        let folder = TempDir::new().unwrap();
        let root = folder.path().canonicalize().unwrap().join("assets");
        std::fs::create_dir_all(&root).unwrap();
        std::fs::write(root.join("tiles.png"), TILES).unwrap();
        for (name, text) in files {
            std::fs::create_dir_all(root.join(name).parent().unwrap()).unwrap();
            std::fs::write(root.join(name), text).unwrap();
        }
        let file_path = root.to_str().unwrap().into();
        let assets = AssetPlugin {
            file_path,
            watch_for_changes_override: Some(true),
            ..default()
        };
        let mut game = game(assets);
        game.listen::<AssetLoadFailedEvent<LevelAsset>>();
        Self { game, folder }
    }

    pub(crate) fn save(&self, name: &str, text: &str) {
        std::fs::write(self.folder.path().join("assets").join(name), text).unwrap();
    }

    pub(crate) fn server(&self) -> AssetServer {
        self.world().resource::<AssetServer>().clone()
    }

    pub(crate) fn root(&self, path: &'static str) -> LevelRoot {
        LevelRoot(self.server().load(path))
    }

    pub(crate) fn open(&mut self, path: &'static str) -> Entity {
        let root = self.root(path);
        self.spawn(root)
    }

    pub(crate) fn spawned(&mut self) -> LevelSpawned {
        self.wait_for("a level", |game| game.take().pop())
    }

    pub(crate) fn error(&mut self) -> String {
        let failed: AssetLoadFailedEvent<LevelAsset> =
            self.wait_for("an error", |game| game.take().pop());
        failed.error.to_string()
    }

    pub(crate) fn parts_at(&mut self, x: f32, y: f32) -> Vec<LevelPart> {
        self.found_at(x, y)
            .into_iter()
            .map(|part| self.get::<LevelPart>(part).clone())
            .collect()
    }
}

/// An LDtk level of two cells, `x` px from the left of its world.
pub(crate) fn level(name: &str, x: i32, cells: &str) -> String {
    format!(
        r#"{{"identifier": "{name}", "iid": "{name}", "pxWid": 16, "pxHei": 8,
  "worldX": {x}, "worldY": 0, "layerInstances": [{{
  "__identifier": "Collisions", "__type": "IntGrid", "layerDefUid": 1, "__cWid": 2, "__cHei": 1,
  "__gridSize": 8, "__pxTotalOffsetX": 0, "__pxTotalOffsetY": 0, "intGridCsv": [{cells}]}}]}}"#
    )
}

pub(crate) fn ldtk(levels: &[String]) -> String {
    format!(
        r#"{{"jsonVersion": "1.5.3", "worldLayout": "Free", "levels": [{}], "defs": {{"layers": [{{"uid": 1,
  "identifier": "Collisions", "__type": "IntGrid", "intGridValues": [{{"value": 1, "identifier": "wall"}}]}}]}}}}"#,
        levels.join(", ")
    )
}

pub(crate) fn map(tileset: &str, objects: &str) -> String {
    format!(
        r#"<map orientation="orthogonal" width="2" height="1" tilewidth="8" tileheight="8">
  <tileset firstgid="1" source="{tileset}"/>
  <layer name="Ground" width="2" height="1"><data encoding="csv">1,2</data></layer>
  <objectgroup name="Things">{objects}</objectgroup>
</map>"#
    )
}

pub(crate) fn tileset(solid_tile: u32) -> String {
    format!(
        r#"<tileset name="tiles" tilewidth="8" tileheight="8" tilecount="2" columns="2">
  <tile id="{solid_tile}"><properties><property name="solid" type="bool" value="true"/></properties></tile>
</tileset>"#
    )
}
