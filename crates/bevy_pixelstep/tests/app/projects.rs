//! Files that hold several levels.

use bevy::prelude::*;
use bevy_pixelstep::prelude::*;

use crate::game::*;
use crate::project::*;

fn rooms() -> String {
    ldtk(&[level("Hall", 0, "1, 0"), level("Cave", 16, "0, 1")])
}

/// Which of these columns have ground at the top.
fn ground<const N: usize>(project: &Project, columns: [f32; N]) -> [bool; N] {
    columns.map(|x| !project.found_at(x + 0.5, -0.5).is_empty())
}

#[test]
fn a_labelled_level_keeps_its_settings_when_it_reloads() {
    let mut project = Project::new(&[("world.ldtk", &rooms())]);
    let double = |settings: &mut LevelSettings| settings.scale = Some(2);
    let server = project.server();
    let cave = server.load_builder().with_settings(double);
    project.spawn(LevelRoot(cave.load("world.ldtk#Cave")));
    project.spawned();
    project.tick(5);
    assert_eq!(ground(&project, [8.0, 31.0]), [false, true]);
    project.save("world.ldtk", &rooms().replace("[0, 1]", "[1, 1]"));
    project.spawned();
    assert_eq!(ground(&project, [8.0, 31.0]), [true, true]);
}

#[test]
fn saving_only_a_separate_level_file_reloads_a_labelled_level() {
    let stub = r#"{"identifier": "Cave", "iid": "Cave", "pxWid": 16, "pxHei": 8,
        "layerInstances": null, "externalRelPath": "world/Cave.ldtkl"}"#;
    let mut project = Project::new(&[
        ("world.ldtk", &ldtk(&[stub.into()])),
        ("world/Cave.ldtkl", &level("Cave", 0, "0, 1")),
    ]);
    project.open("world.ldtk#Cave");
    project.spawned();
    project.tick(5);
    project.save("world/Cave.ldtkl", &level("Cave", 0, "1, 0"));
    assert!(project.spawned().reloaded);
    assert_eq!(ground(&project, [0.0, 8.0]), [true, false]);
}

#[test]
fn saving_only_a_tileset_reloads_a_map_of_a_tiled_world() {
    let world = r#"{"type": "world", "maps": [{"fileName": "a.tmx", "x": 0, "y": 0, "width": 16, "height": 8}]}"#;
    let mut project = Project::new(&[
        ("all.world", world),
        ("a.tmx", &map("tiles.tsx", "")),
        ("tiles.tsx", &tileset(0)),
    ]);
    project.open("all.world#a.tmx");
    project.spawned();
    project.tick(5);
    assert_eq!(ground(&project, [0.0, 8.0]), [true, false]);
    project.save("tiles.tsx", &tileset(1));
    project.spawned();
    assert_eq!(ground(&project, [0.0, 8.0]), [false, true]);
}

#[test]
fn opening_a_second_level_leaves_the_first_as_it_is() {
    let mut project = Project::new(&[("world.ldtk", &rooms())]);
    project.open("world.ldtk#Hall");
    project.spawned();
    project.tick(5);
    let hall = project.found_at(0.5, -0.5);
    project.open("world.ldtk#Cave");
    project.spawned();
    assert_eq!(project.found_at(0.5, -0.5), hall);
}

#[test]
fn a_first_level_with_no_collision_does_not_cost_the_others() {
    let title = r#"{"identifier": "Title", "pxWid": 16, "pxHei": 8, "layerInstances": []}"#;
    let world = ldtk(&[title.into(), level("Cave", 16, "0, 1")]);
    let mut project = Project::new(&[("world.ldtk", &world)]);
    project.open("world.ldtk#Cave");
    project.spawned();
    assert_eq!(ground(&project, [0.0, 8.0]), [false, true]);
}

#[test]
fn a_project_is_unloaded_with_its_last_level() {
    let mut project = Project::new(&[("world.ldtk", &rooms())]);
    let root = project.open("world.ldtk#Cave");
    project.spawned();
    let loaded = |game: &Game| game.world().resource::<Assets<LevelAsset>>().len();
    project.tick(5);
    assert_eq!(loaded(&project), 3);
    project.entity(root).despawn();
    project.wait_for("the unloading", |game| (loaded(game) == 0).then_some(()));
}

#[test]
fn a_world_can_be_joined_or_put_together_from_its_levels() {
    let mut joined = Project::new(&[("world.ldtk", &rooms())]);
    let whole = |settings: &mut LevelSettings| settings.whole_world = true;
    let server = joined.server();
    let world = server.load_builder().with_settings(whole);
    joined.spawn(LevelRoot(world.load("world.ldtk")));
    joined.spawned();

    let mut parts = Project::new(&[("world.ldtk", &rooms())]);
    for (path, x) in [("world.ldtk#Hall", 0.0), ("world.ldtk#Cave", 16.0)] {
        let root = parts.open(path);
        parts.entity(root).insert(LevelAnchor::World);
        assert_eq!(parts.spawned().origin, Vec2::new(x, 0.0));
    }
    for project in [joined, parts] {
        let found = ground(&project, [0.0, 8.0, 16.0, 24.0]);
        assert_eq!(found, [true, false, false, true]);
    }
}

#[test]
fn a_meta_file_holds_the_settings() {
    let meta = r#"(meta_format_version: "1.0", asset: Load(
        loader: "bevy_pixelstep::level::loader::LevelLoader", settings: (scale: Some(2))))"#;
    let mut project = Project::new(&[("world.ldtk", &rooms()), ("world.ldtk.meta", meta)]);
    project.open("world.ldtk#Cave");
    project.spawned();
    assert_eq!(ground(&project, [8.0, 31.0]), [false, true]);
}

#[test]
fn a_gamemaker_project_gives_its_first_room_with_ground_and_the_others_by_label() {
    let link = |folder: &str, name: &str| {
        format!(r#"{{"name": "{name}", "path": "{folder}/{name}/{name}.yy"}}"#)
    };
    let room = |columns: &[i32]| {
        let wall = link("objects", "oWall");
        let walls: Vec<_> = (columns.iter())
            .map(|x| format!(r#"{{"name": "wall{x}", "objectId": {wall}, "x": {x}, "y": 0}}"#))
            .collect();
        format!(
            r#"{{"resourceType": "GMRoom", "roomSettings": {{"Width": 16, "Height": 8}}, "layers": [
  {{"resourceType": "GMRInstanceLayer", "name": "Instances", "instances": [{}]}}]}}"#,
            walls.join(", ")
        )
    };
    let rooms = ["rMenu", "rHall", "rCave"].map(|name| link("rooms", name));
    let all = [
        &rooms[..],
        &[link("objects", "oWall"), link("sprites", "sWall")],
    ]
    .concat();
    let list = |key: &str, links: &[String]| {
        let items: Vec<_> = (links.iter().map(|it| format!(r#"{{"{key}": {it}}}"#))).collect();
        items.join(", ")
    };
    let (resources, order) = (list("id", &all), list("roomId", &rooms));
    let game = format!(
        r#"{{"resourceType": "GMProject", "resources": [{resources}], "RoomOrderNodes": [{order}]}}"#
    );
    let wall = format!(
        r#"{{"spriteId": {}, "solid": true}}"#,
        link("sprites", "sWall")
    );
    let sprite = r#"{"width": 8, "height": 8, "collisionKind": 1, "bbox_left": 0, "bbox_top": 0,
        "bbox_right": 7, "bbox_bottom": 7, "sequence": {"xorigin": 0, "yorigin": 0}, "frames": []}"#;
    let files = [
        ("Game.yyp", &*game),
        ("objects/oWall/oWall.yy", &wall),
        ("sprites/sWall/sWall.yy", sprite),
        ("rooms/rMenu/rMenu.yy", &room(&[])),
        ("rooms/rHall/rHall.yy", &room(&[0])),
        ("rooms/rCave/rCave.yy", &room(&[8])),
    ];
    let mut respelt = files;
    respelt[2].0 = "Sprites/swall/SWALL.yy";
    for (files, path, expected) in [
        (respelt, "Game.yyp", [true, false]),
        (files, "Game.yyp", [true, false]),
        (files, "Game.yyp#rCave", [false, true]),
    ] {
        let mut project = Project::new(&files);
        project.open(path);
        project.spawned();
        assert_eq!(ground(&project, [0.0, 8.0]), expected);
    }
}

#[test]
fn a_world_can_name_maps_by_a_pattern() {
    let world = r#"{"maps": [{"fileName": "a.tmx"}], "patterns": [{"regexp": "r(\\d)_(\\d).tmx", "multiplierX": 16}]}"#;
    let (map, tiles) = (map("../t.tsx", ""), tileset(0));
    let files = [
        ("w/all.world", world),
        ("w/a.tmx", &map),
        ("w/r1_0.tmx", &map),
        ("t.tsx", &tiles),
    ];
    let mut project = Project::new(&files);
    project.open("w/all.world#r1_0.tmx");
    project.spawned();
    assert_eq!(ground(&project, [0.0, 8.0]), [true, false]);
}

#[test]
fn a_level_that_never_loaded_does_once_its_tileset_is_mended() {
    let (map, world) = (map("t.tsx", ""), r#"{"maps": [{"fileName": "a.tmx"}]}"#);
    for (tiles, path) in [
        ("t.tsx", "a.tmx"),
        ("other.tsx", "a.tmx"),
        ("t.tsx", "all.world#a.tmx"),
    ] {
        let mut project = Project::new(&[("a.tmx", &map), ("all.world", world), (tiles, "<tiles")]);
        project.open(path);
        assert!(project.error().contains("t.tsx"));
        // The watch starts with a load of its own, so one save could come too soon.
        let mut frames = 0;
        while project.take::<LevelSpawned>().is_empty() {
            if frames % 400 == 0 {
                project.save("t.tsx", &tileset(1));
            }
            frames += 1;
            assert!(frames < 20_000, "{path} was not loaded again");
            project.update();
            std::thread::sleep(std::time::Duration::from_millis(2));
        }
        assert_eq!(ground(&project, [0.0, 8.0]), [false, true]);
    }
}
