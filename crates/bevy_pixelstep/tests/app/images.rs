use bevy::asset::RenderAssetUsages;
use bevy::image::{CompressedImageFormats, ImageLoader};
use bevy::prelude::*;
use bevy::render::render_resource::{Extent3d, TextureDimension, TextureFormat};
use bevy_pixelstep::prelude::*;

use crate::bad_values::logged_once;
use crate::game::*;

fn game() -> Game {
    Game::with(|app| {
        app.add_plugins((
            AssetPlugin::default(),
            ImagePlugin::default(),
            PixelstepPlugin::default(),
        ))
    })
}

fn picture(alphas: [[u8; 4]; 2]) -> Image {
    let data = alphas
        .as_flattened()
        .iter()
        .flat_map(|&alpha| [9, 9, 9, alpha])
        .collect();
    let size = Extent3d {
        width: 4,
        height: 2,
        ..default()
    };
    Image::new(
        size,
        TextureDimension::D2,
        data,
        TextureFormat::Rgba8UnormSrgb,
        RenderAssetUsages::all(),
    )
}

fn images(game: &mut Game) -> Mut<'_, Assets<Image>> {
    game.world_mut().resource_mut()
}

fn drawn(text: &str, origin: (i32, i32)) -> Shape {
    Shape::from_text(text).unwrap().with_origin(origin).unwrap()
}

#[test]
fn the_shape_follows_the_picture_as_it_arrives_and_changes() {
    let mut game = game();
    let handle = images(&mut game).reserve_handle();
    let rock = game.spawn(ImageCollider::new(handle.clone(), Collider::one_way));
    game.tick(3);
    assert!(!game.entity(rock).contains::<Collider>());
    images(&mut game)
        .insert(&handle, picture([[0, 127, 128, 255], [255; 4]]))
        .unwrap();
    game.tick(2);
    assert_eq!(
        *game.get::<Collider>(rock),
        Collider::one_way(drawn("..##\n####", (2, 1)))
    );
    assert_eq!(
        [game.found_at(0.5, 0.5), game.found_at(-0.5, 0.5)],
        [vec![rock], vec![]]
    );

    game.get::<Collider>(rock).layers = 2;
    images(&mut game)
        .insert(&handle, picture([[255, 0, 0, 0], [255; 4]]))
        .unwrap();
    game.tick(2);
    assert_eq!(
        *game.get::<Collider>(rock),
        Collider::one_way(drawn("#...\n####", (2, 1))).with_layers(2)
    );
}

#[test]
fn a_part_an_origin_and_a_threshold_can_be_chosen() {
    let mut game = game();
    let handle = images(&mut game).add(picture([[255, 255, 0, 1], [255; 4]]));
    let source = ImageCollider::new(handle, Collider::solid).with_rect(URect::new(2, 0, 4, 2));
    let rock = game.spawn(source.with_origin(IVec2::new(1, 2)).with_alpha_threshold(1));
    game.tick(1);
    assert_eq!(game.get::<Collider>(rock).shape, drawn(".#\n##", (1, 2)));
}

#[test]
fn a_picture_that_cannot_be_used_is_logged_once() {
    let mut game = game();
    let whole = images(&mut game).add(picture([[255; 4]; 2]));
    let outside = ImageCollider::new(whole, Collider::solid).with_rect(URect::new(2, 0, 9, 2));
    logged_once(&mut game, "outside", outside, "is not a part of a picture");
    let gone = images(&mut game).add(Image {
        data: None,
        ..picture([[255; 4]; 2])
    });
    logged_once(
        &mut game,
        "no pixels",
        ImageCollider::new(gone, Collider::solid),
        "bad ImageCollider",
    );
}

#[test]
fn one_png_loads_both_as_a_picture_and_as_a_level() {
    let folder = tempfile::TempDir::new().unwrap();
    let mask = picture([[0, 0, 0, 255], [255; 4]])
        .try_into_dynamic()
        .unwrap();
    mask.save(folder.path().join("mask.png")).unwrap();
    let assets = AssetPlugin {
        file_path: folder.path().to_str().unwrap().into(),
        ..default()
    };
    let mut game = Game::with(|app| {
        app.add_plugins((assets, ImagePlugin::default(), PixelstepPlugin::default()))
            .register_asset_loader(ImageLoader::new(CompressedImageFormats::NONE))
    });
    let server = game.world().resource::<AssetServer>().clone();
    game.spawn(LevelRoot(server.load("mask.png")));
    game.spawn((
        ImageCollider::new(server.load("mask.png"), Collider::solid),
        at(2.0, -1.0),
    ));
    game.wait_for("both", |game| {
        (game.found_at(3.5, -0.5).len() == 2).then_some(())
    });
    assert_eq!(game.found_at(2.5, -0.5), []);
}

/// Its four pixels have the alphas 0, 0x7f7f, 0x8080 and 0xffff.
#[test]
fn a_sixteen_bit_grey_png_keeps_its_alpha() {
    let image = Image::from_buffer(
        include_bytes!("grey_alpha_16.png"),
        bevy::image::ImageType::Extension("png"),
        CompressedImageFormats::NONE,
        true,
        default(),
        RenderAssetUsages::all(),
    );
    let mut game = game();
    let handle = images(&mut game).add(image.unwrap());
    let rock = game.spawn(ImageCollider::new(handle, Collider::solid));
    game.tick(1);
    assert_eq!(game.get::<Collider>(rock).shape, drawn("..##", (2, 0)));
}
