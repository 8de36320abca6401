use bevy::asset::AssetLoadFailedEvent;
use bevy::prelude::*;
use bevy_pixelstep::prelude::*;
use tempfile::TempDir;

use crate::game::*;

/// A game whose assets are in a folder of its own, watched for changes.
#[derive(Deref, DerefMut)]
struct Project {
    #[deref]
    game: Game,
    folder: TempDir,
}

impl Project {
    fn new(files: &[(&str, &str)]) -> Self {
        let folder = TempDir::new().unwrap();
        let root = folder.path().canonicalize().unwrap().join("assets");
        std::fs::create_dir_all(root.join("maps")).unwrap();
        for (name, text) in files {
            std::fs::write(root.join(name), text).unwrap();
        }
        let file_path = root.to_str().unwrap().into();
        let assets = AssetPlugin {
            file_path,
            watch_for_changes_override: Some(true),
            ..default()
        };
        let mut game = Game::with(|app| app.add_plugins((assets, PixelstepPlugin::default())));
        game.listen::<AssetLoadFailedEvent<LevelAsset>>();
        Self { game, folder }
    }

    fn save(&self, name: &str, text: &str) {
        std::fs::write(self.folder.path().join("assets").join(name), text).unwrap();
    }

    fn root(&self, path: &'static str) -> LevelRoot {
        LevelRoot(self.world().resource::<AssetServer>().load(path))
    }

    fn open(&mut self, path: &'static str) -> Entity {
        let root = self.root(path);
        self.spawn(root)
    }

    fn spawned(&mut self) -> LevelSpawned {
        self.wait_for("a level", |game| game.take().pop())
    }

    fn error(&mut self) -> String {
        let failed: AssetLoadFailedEvent<LevelAsset> =
            self.wait_for("an error", |game| game.take().pop());
        failed.error.to_string()
    }

    fn parts_at(&mut self, x: f32, y: f32) -> Vec<LevelPart> {
        self.found_at(x, y)
            .into_iter()
            .map(|part| self.get::<LevelPart>(part).clone())
            .collect()
    }
}

fn map(tileset: &str, objects: &str) -> String {
    format!(
        r#"<map orientation="orthogonal" width="2" height="1" tilewidth="8" tileheight="8">
  <tileset firstgid="1" source="{tileset}"/>
  <layer name="Ground" width="2" height="1"><data encoding="csv">1,2</data></layer>
  <objectgroup name="Things">{objects}</objectgroup>
</map>"#
    )
}

fn tileset(solid_tile: u32) -> String {
    format!(
        r#"<tileset name="tiles" tilewidth="8" tileheight="8" tilecount="2" columns="2">
  <tile id="{solid_tile}"><properties><property name="solid" type="bool" value="true"/></properties></tile>
</tileset>"#
    )
}

#[test]
fn a_level_spawns_its_parts_at_its_root_and_takes_them_along() {
    let mut project = Project::new(&[("cave.txt", "@H-\n###")]);
    let root = project.open("cave.txt");
    project.entity(root).insert(at(100.0, 50.0));
    let level = project.spawned();
    assert_eq!(
        (level.root, level.spawn, level.reloaded),
        (root, Some(Vec2::new(4.0, -8.0)), false)
    );
    assert_eq!(project.parts_at(100.5, 41.5), [LevelPart::Solid]);
    assert_eq!(project.parts_at(116.5, 49.5), [LevelPart::OneWay]);
    assert_eq!(
        project.parts_at(108.5, 49.5),
        [LevelPart::Sensor("ladder".into())]
    );
    let ladder = project.found_at(108.5, 49.5)[0];
    assert!(project.get::<Collider>(ladder).ladder);
    project.entity(root).remove::<LevelRoot>();
    assert_eq!(project.pixels().core().colliders().count(), 0);
}

#[test]
fn saving_reloads_and_a_broken_save_keeps_the_old_level() {
    let mut project = Project::new(&[("cave.txt", "@.\n#.")]);
    let root = project.open("cave.txt");
    project.spawned();
    let body = project.spawn((hero(), at(4.0, -8.0), Controller::default(), ChildOf(root)));

    project.save("cave.txt", "@?\n##");
    assert!(project.error().contains("line 1, column 2"));
    assert_eq!(
        [project.parts_at(0.5, -8.5), project.parts_at(8.5, -8.5)],
        [vec![LevelPart::Solid], vec![]]
    );

    project.save("cave.txt", "@.\n##");
    assert!(project.spawned().reloaded);
    assert_eq!(
        [project.parts_at(0.5, -8.5), project.parts_at(8.5, -8.5)],
        [[LevelPart::Solid], [LevelPart::Solid]]
    );
    assert_eq!(project.xy(body), (4.0, -8.0));
    assert!(project.contacts(body).floor.is_some());
}

#[test]
fn saving_a_tileset_reloads_the_map_that_uses_it() {
    let mut project = Project::new(&[
        ("maps/a.tmx", &map("../tiles.tsx", "")),
        ("tiles.tsx", &tileset(0)),
    ]);
    project.open("maps/a.tmx");
    project.spawned();
    assert_eq!([0.5, 8.5].map(|x| project.found_at(x, -0.5).len()), [1, 0]);
    project.save("tiles.tsx", &tileset(1));
    project.spawned();
    assert_eq!([0.5, 8.5].map(|x| project.found_at(x, -0.5).len()), [0, 1]);
}

#[test]
fn a_file_that_is_missing_or_outside_the_assets_is_an_error_that_names_it() {
    let mut project = Project::new(&[
        ("lost.tmx", &map("nowhere.tsx", "")),
        ("nosy.tmx", &map("../tiles.tsx", "")),
        ("../tiles.tsx", &tileset(0)),
    ]);
    project.open("lost.tmx");
    assert!(project.error().contains("nowhere.tsx"));
    project.open("nosy.tmx");
    assert!(
        project
            .error()
            .contains("tiles.tsx: it is outside the assets folder")
    );
}

#[test]
fn settings_choose_the_collision() {
    let mut project = Project::new(&[("a.tmx", &map("tiles.tsx", "")), ("tiles.tsx", &tileset(0))]);
    let settings = |settings: &mut LevelSettings| {
        settings.solid = vec!["tile:1".into()];
        settings.sensors = vec![("spikes".into(), "tile:0".into())];
        settings.scale = Some(2);
    };
    let handle = project
        .world()
        .resource::<AssetServer>()
        .load_builder()
        .with_settings(settings)
        .load("a.tmx");
    project.spawn(LevelRoot(handle));
    project.spawned();
    assert_eq!(
        project.parts_at(15.5, -15.5),
        [LevelPart::Sensor("spikes".into())]
    );
    assert_eq!(project.parts_at(16.5, -15.5), [LevelPart::Solid]);
}

#[test]
fn a_moving_platform_follows_its_route_and_carries() {
    let objects = r#"
    <object id="1" name="lift" class="moving_platform" x="40" y="20" width="16" height="4">
      <properties>
        <property name="path" type="object" value="2"/>
        <property name="speed" type="float" value="1"/>
      </properties>
    </object>
    <object id="2" x="40" y="20"><polyline points="0,0 500,0"/></object>"#;
    let mut project = Project::new(&[
        ("a.tmx", &map("tiles.tsx", objects)),
        ("tiles.tsx", &tileset(0)),
    ]);
    project.open("a.tmx");
    project.spawned();
    let lift = project.found_at(48.5, -20.5)[0];
    assert_eq!(
        *project.get::<LevelPart>(lift),
        LevelPart::Platform("lift".into())
    );
    assert_eq!(project.xy(lift), (41.0, -20.0));
    let rider = project.spawn((hero(), at(48.0, -20.0)));
    project.tick(10);
    assert_eq!(
        [project.xy(lift), project.xy(rider)],
        [(51.0, -20.0), (58.0, -20.0)]
    );
}

#[test]
fn the_levels_of_an_ldtk_project_load_by_label() {
    let level = |name: &str, cells: &str| {
        format!(
            r#"{{"identifier": "{name}", "iid": "{name}", "pxWid": 16, "pxHei": 8, "layerInstances": [{{
  "__identifier": "Collisions", "__type": "IntGrid", "layerDefUid": 1, "__cWid": 2, "__cHei": 1,
  "__gridSize": 8, "__pxTotalOffsetX": 0, "__pxTotalOffsetY": 0, "intGridCsv": [{cells}]}}]}}"#
        )
    };
    let world = format!(
        r#"{{"jsonVersion": "1.5.3", "levels": [{}, {}], "defs": {{"layers": [{{"uid": 1,
  "identifier": "Collisions", "__type": "IntGrid", "intGridValues": [{{"value": 1, "identifier": "wall"}}]}}]}}}}"#,
        level("Hall", "1, 0"),
        level("Cave", "0, 1"),
    );
    let mut project = Project::new(&[("world.ldtk", &world)]);
    let root = project.open("world.ldtk#Cave");
    project.spawned();
    assert_eq!([0.5, 8.5].map(|x| project.found_at(x, -0.5).len()), [0, 1]);
    let hall = project.root("world.ldtk#Hall");
    project.entity(root).insert(hall);
    assert!(!project.spawned().reloaded);
    assert_eq!([0.5, 8.5].map(|x| project.found_at(x, -0.5).len()), [1, 0]);
    project.save("world.ldtk", &world.replace("[1, 0]", "[1, 1]"));
    assert!(project.spawned().reloaded);
    assert_eq!([0.5, 8.5].map(|x| project.found_at(x, -0.5).len()), [1, 1]);
}
