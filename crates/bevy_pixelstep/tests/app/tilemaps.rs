//! Beside the crates that draw the same files.

use bevy::image::{CompressedImageFormats, ImageLoader, TextureAtlasPlugin};
use bevy::prelude::*;
use bevy_ecs_ldtk::prelude::*;
use bevy_ecs_tiled::prelude::{
    TilePos, TiledMap, TiledPlugin, TiledPluginConfig, TiledWorld, TilemapAnchor, TilemapGridSize,
    TilemapId, TilemapPlugin, TilemapSize, TilemapTileSize, TilemapType,
};
use bevy_pixelstep::prelude::*;

use crate::game::*;
use crate::project::*;

const WORLD: &str = r#"{"type": "world",
    "maps": [{"fileName": "mill.tmx", "x": 64, "y": 32, "width": 320, "height": 176}]}"#;

/// Takes the name of the plugin that draws tiles, which needs a graphics card.
struct NoDrawing;

impl Plugin for NoDrawing {
    fn build(&self, app: &mut App) {
        app.init_resource::<ClearColor>()
            .add_plugins((ImagePlugin::default(), TextureAtlasPlugin))
            .register_asset_loader(ImageLoader::new(CompressedImageFormats::NONE));
    }

    fn name(&self) -> &str {
        std::any::type_name::<TilemapPlugin>()
    }
}

fn in_both_orders(test: impl Fn(&mut Project)) {
    let files = [
        ("caves.ldtk", CAVES),
        ("mill.tmx", MILL),
        ("all.world", WORLD),
    ];
    for is_ours_first in [true, false] {
        let tiled = TiledPlugin(TiledPluginConfig {
            tiled_types_export_file: None,
            ..default()
        });
        let (ours, theirs) = (PixelstepPlugin::default(), (LdtkPlugin, tiled));
        test(&mut Project::with(&files, |assets| {
            Game::with(|app| match is_ours_first {
                true => app.add_plugins((assets, NoDrawing, ours, theirs)),
                false => app.add_plugins((assets, NoDrawing, theirs, ours)),
            })
        }));
    }
}

type Tilemap<'a> = (
    &'a GlobalTransform,
    &'a TilemapSize,
    &'a TilemapGridSize,
    &'a TilemapTileSize,
    &'a TilemapType,
    &'a TilemapAnchor,
);

/// The squares in which tiles are drawn.
fn drawn_tiles(world: &mut World) -> Vec<Rect> {
    let mut maps = world.query::<Tilemap>();
    let mut tiles = world.query::<(&TilePos, &TilemapId)>();
    let square = |(tile, map): (&TilePos, &TilemapId)| {
        let (at, size, grid, tile_size, kind, anchor) = maps.get(world, map.0).unwrap();
        let center = tile.center_in_world(size, grid, tile_size, kind, anchor);
        Rect::from_center_size(at.translation().xy() + center, Vec2::splat(16.0))
    };
    tiles.iter(world).map(square).collect()
}

/// Checks that each of the `count` tiles has collision, and that no collision is outside them.
fn assert_aligned(project: &mut Project, count: usize) {
    project.wait_for("the art and the collision", |game| {
        let has_collision = game.pixels().core().colliders().next().is_some();
        (has_collision && drawn_tiles(game.world_mut()).len() == count).then_some(())
    });
    project.tick(3);
    let tiles = drawn_tiles(project.world_mut());
    for &tile in &tiles {
        assert_ne!(project.pixels().overlaps_rect(tile, Filter::ALL), []);
    }
    for (_, collider) in project.pixels().core().colliders() {
        let (shape, at) = (collider.shape(), collider.position());
        // The lift is an object, and has no tiles.
        for span in shape.row_spans().filter(|_| shape.width() > 32) {
            for x in [span.x, span.right() - 1] {
                let pixel = bevy_pixelstep::to_bevy(at.offset(x, span.y)) + Vec2::new(0.5, -0.5);
                assert!(tiles.iter().any(|tile| tile.contains(pixel)), "{pixel}");
            }
        }
    }
}

#[test]
fn a_label_gives_our_level_whichever_loader_came_last() {
    in_both_orders(|project| {
        for path in ["caves.ldtk#Cave", "all.world#mill.tmx"] {
            let root = project.open(path);
            assert_eq!(project.spawned().root, root);
        }
    });
}

#[test]
fn each_anchor_lines_up_with_that_of_bevy_ecs_tiled() {
    for anchors in [
        (LevelAnchor::TopLeft, TilemapAnchor::TopLeft),
        (LevelAnchor::BottomLeft, TilemapAnchor::BottomLeft),
        (LevelAnchor::Center, TilemapAnchor::Center),
    ] {
        in_both_orders(|project| {
            let art = TiledMap(project.server().load("mill.tmx"));
            let collision = project.root("mill.tmx");
            project.spawn((art, collision, anchors, at(30.0, -7.0)));
            assert_aligned(project, 85);
        });
    }
}

#[test]
fn a_tiled_world_lines_up() {
    in_both_orders(|project| {
        let whole = |settings: &mut LevelSettings| settings.whole_world = true;
        let server = project.server();
        project.spawn((
            TiledWorld(server.load("all.world")),
            TilemapAnchor::TopLeft,
            LevelRoot(server.load_builder().with_settings(whole).load("all.world")),
        ));
        assert_aligned(project, 85);
    });
}

fn draw_cave(project: &mut Project) {
    let ldtk_handle = project.server().load("caves.ldtk").into();
    project.insert_resource(LevelSelection::Identifier("Cave".into()));
    project.spawn(LdtkWorldBundle {
        ldtk_handle,
        ..default()
    });
}

#[test]
fn an_ldtk_level_lines_up_alone_and_in_its_world() {
    let in_world = LevelSpawnBehavior::UseWorldTranslation {
        load_level_neighbors: false,
    };
    for (anchor, level_spawn_behavior) in [
        (LevelAnchor::BottomLeft, default()),
        (LevelAnchor::World, in_world),
    ] {
        in_both_orders(|project| {
            project.insert_resource(LdtkSettings {
                level_spawn_behavior,
                ..default()
            });
            draw_cave(project);
            let collision = project.root("caves.ldtk#Cave");
            project.spawn((collision, anchor));
            assert_aligned(project, 51);
        });
    }
}

#[test]
fn saving_reloads_the_art_and_the_collision_with_its_settings() {
    in_both_orders(|project| {
        project.insert_resource(LdtkSettings {
            set_clear_color: SetClearColor::FromEditorBackground,
            ..default()
        });
        draw_cave(project);
        let no_planks =
            |settings: &mut LevelSettings| settings.ignore = vec!["layer:OneWay".into()];
        let server = project.server();
        let cave = server.load_builder().with_settings(no_planks);
        project.spawn(LevelRoot(cave.load("caves.ldtk#Cave")));
        project.spawned();
        project.wait_for("the art", |game| drawn_tiles(game.world_mut()).pop());

        project.save("caves.ldtk", &CAVES.replace("#121421", "#000000"));
        assert!(project.spawned().reloaded);
        project.wait_for("the new art", |game| {
            (game.world().resource::<ClearColor>().0 == Color::srgb(0.0, 0.0, 0.0)).then_some(())
        });
        assert_eq!(project.parts_at(0.5, -0.5), [LevelPart::Solid]);
        assert_eq!(project.parts_at(70.5, -48.5), []);
    });
}

#[test]
fn an_untyped_load_goes_to_the_plugin_that_draws() {
    in_both_orders(|project| {
        let root = project.open("caves.ldtk#Cave");
        for (path, expected) in [
            ("caves.ldtk", std::any::TypeId::of::<LdtkProject>()),
            (
                "mill.tmx",
                std::any::TypeId::of::<bevy_ecs_tiled::prelude::TiledMapAsset>(),
            ),
        ] {
            let untyped = project.server().load_builder().load_untyped(path);
            let loaded = project.wait_for(path, |game| {
                let all = game
                    .world()
                    .resource::<Assets<bevy::asset::LoadedUntypedAsset>>();
                Some(all.get(&untyped)?.handle.type_id())
            });
            assert_eq!(loaded, expected, "{path}");
        }
        assert_eq!(project.spawned().root, root);
        let level = project.get::<LevelRoot>(root).0.clone();
        assert!(project.server().is_loaded(&level));
    });
}
